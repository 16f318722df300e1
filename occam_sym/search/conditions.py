"""What a claim needs in order to be defined, one requirement at a time."""

from collections.abc import Iterator
from dataclasses import replace

from occam_sym.kernel.meaning import defined
from occam_sym.kernel.statement import goal
from occam_sym.search.core.forms import names
from occam_sym.terms.binding import canonical, for_all
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import BINDERS
from occam_sym.terms.term import ZERO, Term, apply, conjuncts


def requirements(problem: Problem) -> list[Term]:
    """The laws' ranges, then the claim's own conditions, inner ones first."""
    of_claim = conjuncts(goal(replace(problem, laws=())))
    of_laws = [part for part in conjuncts(goal(problem)) if part not in of_claim]
    found = dict.fromkeys(piece for part in [*of_laws, defined(problem.claim)] for piece in _pieces(part))
    # Once X is integrable, so is c*X: asking for the smaller first spares the user the larger condition.
    return sorted(found, key=lambda piece: piece.size if "Integrable" in names(piece) else 0)


def for_exchange(problem: Problem) -> list[Term]:
    """The condition for Fubini's theorem, if the claim nests two infinite sums or means in both orders.

    The condition is that the double sum converges absolutely.
    """
    nests = list(_nests(problem.claim, ()))
    orders = {tuple(canonical(binder.args[1]) for binder in pair) for _, *pair in nests}
    found: list[Term] = []
    for around, outer, inner in nests:
        first, second = (canonical(binder.args[1]) for binder in (outer, inner))
        is_turned = (second, first) in orders and (first is not second or len(nests) > 1)
        if is_turned and outer.args[0].name not in inner.args[1].free and not found:
            condition = inner.with_args([*inner.args[:2], apply("abs", inner.args[2])])
            for binder in reversed(around[around.index(outer) + 1 :]):
                condition = binder.with_args([*binder.args[:2], condition])
            condition = Term("Integrable", [*outer.args[:2], condition])
            found.append(for_all(((b.args[0], b.args[1]) for b in around[: around.index(outer)]), condition))
    return found


def _nests(term: Term, around: tuple[Term, ...]) -> Iterator[tuple[tuple[Term, ...], Term, Term]]:
    """Each infinite sum or mean that lies in another: all enclosing sums, the nearest infinite one, and itself."""
    if term.op == "integral" and term.args[1].op != "range":
        infinite = [binder for binder in around if binder.args[1].op != "range"]
        yield from ((around, outer, term) for outer in infinite[-1:])
    for arg in term.args if term.op == "integral" or term.op not in BINDERS else ():
        yield from _nests(arg, (*around, term) if term.op == "integral" else around)


def _pieces(formula: Term) -> list[Term]:
    if formula.op in ("ForAll", "Implies"):
        return [formula.with_args([*formula.args[:-1], piece]) for piece in _pieces(formula.args[-1])]
    return [piece for part in conjuncts(formula) for piece in ([part] if part is formula else _pieces(part))]


def plainest(requirement: Term) -> Term:
    """A simpler condition that suffices. It covers the usual case of a power or of kl, and has no unused quantifier."""
    args = requirement.args
    if requirement.op == "Or":
        return args[0]
    if requirement.op == "!=" and args[1] is ZERO and args[0].op == "add" and len(args[0].args) == 2:
        first, second = args[0].args  # `n != 1` is plainer than `n - 1 != 0`
        if second.op == "neg":
            return apply("!=", *((second.args[0], first) if not first.free else (first, second.args[0])))
    if requirement.op == "ForAll":
        inner = plainest(args[2])
        return requirement.with_args([*args[:2], inner]) if args[0].name in inner.free else inner
    if requirement.op == "Implies":
        return requirement.with_args([args[0], plainest(args[1])])
    return requirement


def under(problem: Problem, conditions: list[Term]) -> Problem:
    whole = {c.args[0].name for c in conditions if c.op == "Integer" and c.args[0].op == "var"}
    rest = [c for c in conditions if not (c.op == "Integer" and c.args[0].op == "var")]
    return replace(problem, assumptions=(*problem.assumptions, *rest), integers=problem.integers | whole)
