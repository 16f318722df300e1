"""The steps from one inequality in the unknown to an easier one. Each is tried in a scope of its own."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import sympy

from occam_sym.kernel.logic import gather
from occam_sym.kernel.theorem import Theorem
from occam_sym.relaxation.algebra import atoms, coefficients, difference, factors, reduced
from occam_sym.relaxation.logarithms import as_kl, cancelled, expanded_log, gathered, in_logs, is_compound
from occam_sym.relaxation.replacements import BOUNDS, CLASSIC, Bound
from occam_sym.relaxation.scope import DeadEnd, Scope, Task
from occam_sym.relaxation.solving import as_fact, chained, rewritten, root, solve, without_other_factors
from occam_sym.syntax import parse
from occam_sym.terms.binding import replace
from occam_sym.terms.signature import INEQUALITIES
from occam_sym.terms.term import ZERO, Term, conjuncts, var


@dataclasses.dataclass(frozen=True)
class Move:
    """One step towards a closed form. `reason` is empty if it loses nothing. A classic step is known by name."""

    reason: str
    make: Callable[[Scope, Theorem], Theorem]
    is_classic: bool = False
    is_last_resort: bool = False  # not tried where a step that loses nothing could be made


def moves(task: Task, fact: Theorem, given: Sequence[Term]) -> Iterator[Move]:
    algebra, x = task.algebra, task.unknown
    whole = difference(fact.conclusion)
    varying = [atom for atom in algebra.atoms(whole) if x.name in atom.free]
    symbols = {algebra.expression(atom) for atom in varying}
    parts = [f for f, n in factors(algebra.expression(whole))[1] if n > 0 and f.free_symbols & symbols]
    if len(parts) > 1:
        yield from (Move("", partial(without_other_factors, kept=part)) for part in parts)
    if varying == [x]:
        yield Move("", partial(solve, atom=x, side=1 if task.is_upper else -1))
        yield from _degree_lowerings(task, whole, given)
    logs = [atom for atom in algebra.atoms(whole) if atom.op == "log"]
    for atom in varying:
        if atom.op == "exp":
            yield Move("", partial(cancelled, atom=atom))
        if atom.op in ("exp", "pow"):
            yield from (Move("", partial(in_logs, atom=atom, side=side)) for side in (1, -1))
        if atom.op in ("log", "log2", "sqrt", "pow"):
            yield from (Move("", partial(_undone, atom=atom, side=side)) for side in (1, -1))
        for other in logs if atom.op == "log" else ():
            yield Move("", partial(as_kl if other in varying else gathered, atom=atom, other=other))
    for atom in varying:
        options = list(replacements(atom))
        if atom.op == "log":
            options.append(
                Move("the tangent of log that halves the slope", partial(_half_absorbed, atom=atom))
            )
        is_last_resort = atom.op == "exp" or (atom.op == "log" and len(logs) > 1)
        yield from (dataclasses.replace(move, is_last_resort=is_last_resort) for move in options)


def replacements(atom: Term) -> Iterator[Move]:
    for bound in BOUNDS.get(atom.op, ("", []))[1]:
        make = partial(_replaced, atom=atom, bound=bound)
        yield Move(bound.name.format(atom.op), make, bound.lemma in CLASSIC)


def through(scope: Scope, isolated: Theorem, bound: Theorem, side: int) -> Theorem:
    """The fact with an atom replaced by its bound on that `side`."""
    return chained(scope, *[isolated, bound][::side])


def _replaced(scope: Scope, fact: Theorem, atom: Term, bound: Bound) -> Theorem:
    isolated = solve(scope, fact, atom, -bound.side)
    values = dict(zip(BOUNDS[atom.op][0].split(), atom.args, strict=True))
    for case in conjuncts(parse(bound.case or "True")):
        case = replace(case, {var(name): value for name, value in values.items()})
        if scope.task.unknown.name in atom.free or case.op == "==":
            scope.establish(case)
    lemma = scope.use(bound.lemma, **values)
    part = scope.detached(gather(conjuncts(lemma.conclusion)[bound.part], lemma))
    return through(scope, isolated, solve(scope, as_fact(scope, part), atom, bound.side), bound.side)


def _undone(scope: Scope, fact: Theorem, atom: Term, side: int) -> Theorem:
    """Apply the inverse function to both sides, or write a logarithm in simpler ones."""
    x = scope.task.unknown
    isolated = solve(scope, fact, atom, side)
    b = isolated.conclusion.args[side > 0]
    if (atom.op == "log2" and x.name in b.free) or (atom.op == "log" and is_compound(atom.args[0], x)):
        return rewritten(scope, isolated, expanded_log(scope, atom))
    if x.name in b.free and atom.op != "sqrt":
        raise DeadEnd
    if atom.op == "pow":
        if x.name in atom.args[1].free:
            raise DeadEnd
        return root(scope, isolated, side)
    return scope.use(f"{atom.op}_at_{'most' if side > 0 else 'least'}", isolated, x=atom.args[0], b=b)


def _degree_lowerings(task: Task, whole: Term, given: Sequence[Term]) -> Iterator[Move]:
    """Above degree 2, one factor x of the leading term gives way to an end of its range."""
    algebra, x = task.algebra, task.unknown
    expression, symbol = algebra.expression(whole), algebra.expression(x)
    lead, *rest = coefficients(expression, symbol)
    if len(rest) < 3 or not any(rest[:-1]):
        return
    ranges = [f.args for f in given if f.op in INEQUALITIES and x in f.args]
    ends = [end for sides in ranges for end in sides if x.name not in end.free]
    below = sympy.denom(reduced(expression))
    for end in dict.fromkeys([*ends, ZERO]):
        slack = algebra.term(lead * symbol ** (len(rest) - 1) * (symbol - algebra.expression(end)) / below)
        yield Move(f"the range of {x.name}", partial(_dropped, slack=slack))


def _dropped(scope: Scope, fact: Theorem, slack: Term) -> Theorem:
    a, b = fact.conclusion.args
    return scope.glue(Term("add", [a, -slack]) <= b, [fact, scope.establish(slack >= 0)], [a, b, slack])


def _half_absorbed(scope: Scope, fact: Theorem, atom: Term) -> Theorem:
    """A line below a logarithm, as in `m <= a*log(m) + b`. The best tangent has no elementary formula."""
    algebra, x = scope.task.algebra, scope.task.unknown
    isolated = solve(scope, fact, atom, -1)
    lines = [atom.args[0], isolated.conclusion.args[0]]
    if any(x.name in a.free and a is not x for line in lines for a in atoms(line)):
        raise DeadEnd
    inner, outer = (algebra.expression(line).diff(algebra.expression(x)) for line in lines)
    if outer == 0 or x.name in (touching := algebra.tidy(2 * inner / outer)).free:
        raise DeadEnd
    tangent = scope.use("log_concave", x=touching, y=atom.args[0])
    return through(scope, isolated, solve(scope, tangent, atom, 1), 1)
