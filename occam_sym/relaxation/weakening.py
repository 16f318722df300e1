"""From a closed form to simpler and weaker ones."""

from collections.abc import Collection, Iterator
from functools import partial

import sympy

from occam_sym.kernel.theorem import Theorem
from occam_sym.relaxation.algebra import Expr, difference, reduced, square_part
from occam_sym.relaxation.moves import Move, replacements, through
from occam_sym.relaxation.scope import DeadEnd, Scope, Task
from occam_sym.relaxation.solving import equation, shortest_root, solve
from occam_sym.terms.term import Term

IMPLICIT = ("kl_inv", "Bin_inv", "Bin")  # a form with one of these is not yet closed
_SPLITTING = "splitting the root"


def weakenings(task: Task, fact: Theorem, written: Collection[Term], via: Collection[str]) -> Iterator[Move]:
    """The author's own roots and exponentials, which are among the `written` terms, are left as they are."""
    for atom in task.algebra.atoms(difference(fact.conclusion)):
        if atom.op in (*IMPLICIT, "kl"):
            yield from replacements(atom)
        elif atom.op in ("exp", "max") and atom not in written:
            yield next(replacements(atom))  # the plainest
        elif atom.op == "sqrt" and atom not in written:
            radicand = task.algebra.expression(atom.args[0])
            for a in _square_terms(radicand):
                yield Move(_SPLITTING, partial(_split, root=atom, a=a), is_classic=_SPLITTING not in via)
                for completed in _completions(radicand, a):
                    yield Move("completing the square", partial(_completed, root=atom, a=completed))


def _square_terms(radicand: Expr) -> list[Expr]:
    """Each term a for which `a**2` is one of several summands under the root."""
    top, bottom = sympy.fraction(reduced(radicand))
    terms = [term / bottom for term in top.as_ordered_terms()]
    return [a for term in terms if len(terms) > 1 and sympy.cancel((a := square_part(term)) ** 2 - term) == 0]


def _completions(radicand: Expr, a: Expr) -> list[Expr]:
    """`a + b/(2*a)` for the radicand `a**2 + b`, if that brings no new divisor."""
    completed = sympy.cancel((radicand + a**2) / (2 * a))
    return [completed] if sympy.denom(completed).free_symbols <= sympy.denom(a).free_symbols else []


def _split(scope: Scope, fact: Theorem, root: Term, a: Expr) -> Theorem:
    algebra, [u] = scope.task.algebra, root.args
    isolated = solve(scope, fact, root, -1)
    # The factor in front of the root may cancel against what is left under it.
    factor = sympy.cancel(algebra.expression(difference(fact.conclusion)).diff(algebra.expression(root)))
    factor = -factor if not factor.has(algebra.expression(root)) else sympy.S.One
    outer, d = shortest_root(scope, factor**2 * (algebra.expression(u) - a**2))
    first, s = algebra.tidy(a), algebra.tidy(algebra.expression(outer) / factor)
    _require(scope, first >= 0, d >= 0)
    same = equation(scope, u, Term("add", [first**2, s**2 * d]))
    return through(scope, isolated, scope.use("root_split", same, a=first, s=s, d=d, u=u), 1)


def _completed(scope: Scope, fact: Theorem, root: Term, a: Expr) -> Theorem:
    algebra, [u] = scope.task.algebra, root.args
    isolated = solve(scope, fact, root, -1)
    whole, d = algebra.tidy(a), algebra.term(sympy.factor(a**2 - algebra.expression(u)))
    _require(scope, whole >= 0, d >= 0)
    same = equation(scope, u, Term("add", [whole**2, -d]))
    return through(scope, isolated, scope.use("root_completed", same, a=whole, d=d, u=u), 1)


def _require(scope: Scope, *formulas: Term) -> None:
    """Prove the conditions or give up, since a simpler form is not worth a further assumption."""
    if not all(map(scope.prove, formulas)):
        raise DeadEnd
