"""Goals about limits, and about what holds for every large enough value."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from occam_sym.kernel.logic import gather
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import CONNECTIVES, comparisons, names, outside_binders
from occam_sym.search.core.session import part
from occam_sym.search.structure.eventually import Asymptotics, NoLimit
from occam_sym.search.structure.growth import Growth
from occam_sym.search.structure.matching import functions
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, canonical, replace
from occam_sym.terms.signature import FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import REALS, TRUE, ZERO, Term, conjuncts


def growth_over(scope: Scope, domain: Term) -> Growth:
    return Growth(Asymptotics(scope, domain))


def evaluated(scope: Scope, limit: Term) -> Theorem | None:
    """Prove that the limit exists, with its value. An explicit sequence is first tried as a function on the reals."""
    key = "limit", canonical(Term("Limit", limit.args))
    if key not in scope.notes:
        scope.notes[key] = _evaluated(scope, limit)
    known: Theorem | None = scope.notes[key]
    return known


def _evaluated(scope: Scope, limit: Term) -> Theorem | None:
    domain = limit.args[1]
    for over in dict.fromkeys([REALS, domain]) if domain.op in ("reals", "from") else ():
        with suppress(NoLimit, Rejected):
            growth = growth_over(scope, over)
            found = growth.limit(body_at(limit, growth.x))
            if over is domain:
                return found.theorem
            asymptotics = Asymptotics(scope, domain)
            unbounded = asymptotics.eventually(gather(TRUE))
            return asymptotics.law(
                "limit_on_part", found.theorem, unbounded, F=limit.args[::2], c=found.value
            )
    return None


def values(scope: Scope, formulas: Sequence[Term]) -> Iterator[Theorem | None]:
    for term in outside_binders(*formulas):
        if term.op == "Limit":
            theorem = evaluated(scope, term)
            yield theorem and part(theorem, 1)


def exists(scope: Scope, goal: Term) -> Theorem | None:
    theorem = evaluated(scope, goal)
    return theorem and gather(goal, theorem)


def _with_bounds(inside: Scope, gap: Term) -> Term:
    """With each unknown sequence replaced by the formula that a fact bounds it by."""
    bounds: dict[Term, Term] = {}
    for formula in (fact.conclusion for fact in inside.relevant([gap], [1]) if functions(gap)):
        if (
            formula.op in RELATIONS
            and formula.args[0].op in FREE_FUNCTIONS
            and not functions(formula.args[1])
        ):
            bounds[formula.args[0]] = max(
                bounds.get(formula.args[0], ZERO), formula.args[1], key=lambda t: t.size
            )
    return replace(gap, bounds)


def in_the_end(scope: Scope, goal: Term, search: Prover) -> Theorem | None:
    """Prove an `Eventually`, by finding the eventual sign of the difference of the sides of each comparison in it."""
    if goal.args[1].op not in ("reals", "from"):
        return None
    with suppress(NoLimit, Rejected):
        growth = growth_over(scope, goal.args[1])
        body, asymptotics = body_at(goal, growth.x), growth.asymptotics
        proofs = []
        for conjunct in conjuncts(body):
            theorem = asymptotics.inside.quick(conjunct)
            for comparison in () if theorem else comparisons(conjunct):
                with suppress(NoLimit, Rejected):
                    growth.sign(_with_bounds(asymptotics.inside, comparison.args[0] - comparison.args[1]))
            is_plain = conjunct.op in CONNECTIVES or "ForAll" not in names(conjunct)
            theorem = (
                theorem
                or (asymptotics.inside.quick(conjunct) if is_plain else None)
                or search(asymptotics.inside, conjunct)
            )
            if theorem is None:
                return None
            proofs.append(theorem)
        return gather(goal, asymptotics.eventually(gather(body, *proofs)))
    return None
