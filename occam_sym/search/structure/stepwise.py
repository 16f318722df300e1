"""A goal about sums up to T, from how it changes as T grows by one: telescoping, and potentials."""

from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders, tidied
from occam_sym.search.core.linearity import limits
from occam_sym.search.core.session import backwards, rewritten, right
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import replace
from occam_sym.terms.term import ZERO, Term, apply


def _ending_in(term: Term, end: Term) -> list[Term]:
    ranged = (t for t in outside_binders(term) if t.op in ("integral", "Product") and t.args[1].op == "range")
    return [t for t in ranged if end.name in t.args[1].args[1].free and end.name not in t.args[2].free]


def by_steps(scope: Scope, goal: Term, search: Prover) -> Theorem | None:
    if goal.op not in ("<=", ">=", "=="):
        return None
    small, large = goal.args if goal.op == "<=" else goal.args[::-1]
    surplus = large - small
    for term in sorted(outside_binders(surplus), key=lambda t: -t.size):
        if term.op != "integral" or term.args[1].op != "range" or term in scope.compared:
            continue
        first, last = term.args[1].args
        end = next((t for t in outside_binders(last) if t.op == "var"), None)
        if end is None or constant(offset := tidied(last - end)) is None or end.name in first.free:
            continue
        # Without T outside the sums, a step would only compare their terms, as `termwise.py` does.
        sums = _ending_in(surplus, end)
        is_inner = any(end.name in t.args[2].free for t in outside_binders(surplus) if t.op == "integral")
        rest = replace(surplus, dict.fromkeys(sums, ZERO))
        is_curved = any(t.op in ("sqrt", "log") and _ending_in(t, end) for t in outside_binders(surplus))
        if term in sums and not is_inner and (end.name in rest.free or is_curved):
            starts = (tidied(first - offset - n) for n in (1, 0))
            tries = (_from(scope, goal, surplus, end, start, search) for start in starts)
            return next(filter(None, tries), None)
    return None


def _from(scope: Scope, goal: Term, surplus: Term, end: Term, start: Term, search: Prover) -> Theorem | None:
    is_equation = goal.op == "=="
    lemma = "constant_by_steps" if is_equation else "rises_by_steps"
    if not scope.session.has(lemma) or not scope.quick(start <= end):
        return None
    general = scope.session.use(lemma, a=start, b=end, G=(end, surplus))
    steps = general.conclusion.args[0].args[-1]
    base = search(scope, apply("==" if is_equation else ">=", replace(surplus, {end: start}), 0))
    if base is None:
        return None

    def step(inside: Scope, claim: Term) -> Theorem | None:
        spelled = _with_last_terms(inside, claim, _ending_in(claim.args[0], inside.points[-1][0]))
        theorem = search(inside, right(spelled))
        return theorem and backwards(spelled, theorem)

    each = scope.for_all(steps, lambda x: replace(steps.args[2], {steps.args[0]: x}), step)  # type: ignore[arg-type]
    ends = each and scope.discharged(general, [each])
    if ends is None:
        return None
    return scope.session.glue(goal, [ends, base], [*goal.args, ends.conclusion.args[1]])


def _with_last_terms(scope: Scope, claim: Term, sums: list[Term]) -> Theorem:
    """`claim`, with the last term taken out of each of the `sums`."""
    names = ("sum_last" if t.op == "integral" else "product_last" for t in sums)
    equations = (scope.apply(name, **limits(t), F=t.args[::2]) for name, t in zip(names, sums, strict=True))
    return rewritten(claim, *filter(None, equations))
