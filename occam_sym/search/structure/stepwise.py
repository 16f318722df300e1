"""A goal about sums up to T, from how it changes as T grows by one: telescoping, and potentials."""

from functools import partial
from itertools import combinations
from typing import cast

from occam_sym.kernel.logic import chain
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.forms import outside_binders, tidied
from occam_sym.search.core.linearity import limits
from occam_sym.search.core.session import backwards, joined, rewritten, right
from occam_sym.search.structure.matching import entries, functions
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.term import ONE, ZERO, Term, apply, subterms


def _ending_in(term: Term, end: Term) -> list[Term]:
    ranged = (t for t in outside_binders(term) if t.op in ("integral", "Product") and t.args[1].op == "range")
    return [t for t in ranged if end.name in t.args[1].args[1].free and end.name not in t.args[2].free]


def _is_sequential(scope: Scope, term: Term) -> bool:
    """Whether each term depends on the earlier ones, through a partial sum or a recurrence."""
    inner = (t for t in subterms(term) if t.op in ("integral", "Product"))
    if term.op == "integral" and any(term.args[0].name in t.args[1].free for t in inner):
        return True
    return any(c.is_recurrence and functions(c.pattern) & functions(term) for c in scope.clauses())


def by_steps(scope: Scope, goal: Term, search: Prover) -> Theorem | None:
    """Prove the goal at the start, and prove that the gap between its sides never shrinks as T grows by one."""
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
        is_sequential = any(_is_sequential(scope, t) for t in (term, rest))
        if term in sums and not is_inner and is_sequential and (end.name in rest.free or is_curved):
            starts = (tidied(first - offset - n) for n in (1, 0))
            tries = (_from_start(scope, goal, surplus, end, start, search) for start in starts)
            return next(filter(None, tries), None)
    return None


def _from_start(
    scope: Scope, goal: Term, surplus: Term, end: Term, start: Term, search: Prover
) -> Theorem | None:
    is_equation = goal.op == "=="
    lemma = "constant_by_steps" if is_equation else "rises_by_steps"
    if not scope.session.has(lemma) or not scope.quick(start <= end):
        return None
    general = scope.session.use(lemma, a=start, b=end, G=(end, surplus))
    steps = general.conclusion.args[0].args[-1]
    base = search(scope, apply("==" if is_equation else ">=", replace(surplus, {end: start}), 0))
    if base is None:
        return None

    each = scope.for_all(steps, partial(body_at, steps), partial(_step, search))
    ends = each and scope.discharged(general, [each])
    if ends is None:
        return None
    return scope.session.glue(goal, [ends, base], [*goal.args, ends.conclusion.args[1]])


def by_induction(scope: Scope, goal: Term, search: Prover) -> Theorem | None:
    """Prove a goal about the term at T of a recurrence, by induction on T."""
    recurring = {t.name for clause in scope.clauses() if clause.is_recurrence for t in clause.triggers}
    for body in (t.args[2] for t in outside_binders(goal) if t.op == "Product"):  # it may telescope
        recurring |= {
            a.name for a, b in combinations(dict.fromkeys(subterms(body)), 2) if a.name == b.name != ""
        }
    indices = [a for entry in entries(goal) if entry.name in recurring for a in entry.args]
    ends = [t for t in outside_binders(*indices) if t.op == "var" and t.name in goal.free]
    end = next((t for t in ends if t not in dict(scope.points) and scope.is_integer(t)), None)
    if end is None or not scope.session.has("induction_between"):
        return None
    for start in (ZERO, ONE):
        general = scope.session.use("induction_between", a=start, b=end, P=(end, goal))
        steps = general.conclusion.args[0].args[-1]
        base = scope.quick(start <= end) and search(scope, replace(goal, {end: start}))
        if base and (each := scope.for_all(steps, partial(body_at, steps), partial(_step, search))):
            return scope.discharged(general, [base, each])
    return None


def _step(search: Prover, inside: Context, claim: Term) -> Theorem | None:
    """Prove the induction step `claim`, after writing out the last term of each sum."""
    point = cast(Scope, inside).points[-1][0]
    spelled = chain(claim)
    for _ in range(2):  # the last term may have a partial sum of its own
        spelled = joined(spelled, _with_last_terms(inside, right(spelled), point))
    theorem = search(inside, right(spelled))
    return theorem and backwards(spelled, theorem)


def _with_last_terms(inside: Context, claim: Term, point: Term) -> Theorem:
    sums = _ending_in(claim, point)
    last = max((constant(tidied(t.args[1].args[1] - point)) or 0 for t in sums), default=0)
    sums = [t for t in sums if constant(tidied(t.args[1].args[1] - point)) == max(last, 0)]
    names = ("sum_last" if t.op == "integral" else "product_last" for t in sums)
    equations = (inside.apply(name, **limits(t), F=t.args[::2]) for name, t in zip(names, sums, strict=True))
    return rewritten(claim, *filter(None, equations))
