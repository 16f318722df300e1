"""Suprema in closed form, from a point at which they are attained."""

from collections.abc import Iterator, Sequence

from occam_sym.kernel.calculus import Derivative
from occam_sym.kernel.logic import gather, membership
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import names, outside_binders
from occam_sym.search.core.linearity import linear_parts, written_parts
from occam_sym.search.core.session import backwards, part, rewritten, right
from occam_sym.search.structure import vector_suprema
from occam_sym.search.structure.arithmetic import at_point, critical_points
from occam_sym.search.structure.binders import with_body
from occam_sym.search.structure.integrals import is_explicit
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, canonical
from occam_sym.terms.term import (
    REALS,
    TRUE,
    Term,
    apply,
    conjuncts,
    larger_and_smaller,
    subterms,
    unrestricted,
)

_MOST_POINTS = 3


def values(scope: Scope, formulas: Sequence[Term], search: Prover) -> Iterator[Theorem | None]:
    for term in outside_binders(*formulas):
        if term.op == "Sup":
            theorem = _attained(scope, term, search)
            yield theorem and part(theorem, 1)


def under_sums(scope: Scope, goal: Term) -> Iterator[Theorem]:
    """Rewrite a sum or a mean of suprema over balls, with each supremum replaced by its value."""
    for total in (t for t in outside_binders(goal) if t.op == "integral" and "where" in names(t.args[2])):
        x, inside = scope.entering(total)
        body = body_at(total, x)
        known = (vector_suprema.over_a_ball(inside, t) for t in outside_binders(body) if t.op == "Sup")
        found = [part(theorem, 1) for theorem in known if theorem]
        if found:
            yield with_body(total, x, rewritten(body, *found))


def at_likely_points(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    """For a lower bound on a supremum of `x*t - F[x]`, as in Chernoff's method.

    If the bound is the value, the best x is its slope in t. If it is near a parabola, that is about twice bound/t.
    """
    large, bound = larger_and_smaller(goal)
    if (
        large.op != "Sup"
        or not is_explicit(large)
        or unrestricted(large.args[1]).op not in ("reals", "interval")
    ):
        return
    x, inside = scope.entering(large)
    for t, piece in linear_parts(inside, body_at(large, x), x) + written_parts(body_at(large, x), x):
        if piece is x and (t := scope.normal.of(t)).op == "var":
            above = scope.apply("sup_above", D=large.args[1], F=large.args[::2])
            for point in (2 * bound / t, Derivative(bound, t, of_unknowns=True).slope):
                yield above and at_point(scope, above, scope.normal.of(point))
            return


def exists(scope: Scope, goal: Term, search: Prover) -> Theorem | None:
    if goal.op == "HasInf":
        duality = scope.session.use("has_inf", D=goal.args[1], F=goal.args[::2])
        theorem = exists(scope, right(duality), search)
        return theorem and backwards(duality, theorem)
    theorem = _attained(scope, Term("Sup", goal.args), search)
    return theorem and gather(goal, theorem)


def _attained(scope: Scope, sup: Term, search: Prover) -> Theorem | None:
    """Prove that the supremum exists, with its value."""
    if unrestricted(sup.args[1]).op not in ("reals", "interval") or not scope.session.has("sup_attained"):
        return None
    key = "peak", canonical(sup)
    if key not in scope.notes:
        scope.notes[key] = None
        lemmas = _lemmas(scope, sup) if _is_explicit_in_entries(sup) else ()
        tries = filter(None, (searched(scope, lemma, search) for lemma in lemmas))
        scope.notes[key] = vector_suprema.over_a_ball(scope, sup) or next(tries, None)
    known: Theorem | None = scope.notes[key]
    return known


def _is_explicit_in_entries(sup: Term) -> bool:
    return not any(t.name and t.args and sup.args[0].name in t.free for t in subterms(sup.args[2]))


def _lemmas(scope: Scope, sup: Term) -> Iterator[Theorem]:
    x = scope.session.fresh(sup.args[0])
    domain, body = sup.args[1], body_at(sup, x)
    if (indices := vector_suprema.indices_of(x, body)) is not None:
        points = vector_suprema.stationary_vector(scope, x, body, indices) if domain is REALS else []
    else:
        points = (
            [*critical_points(scope, sup)[:_MOST_POINTS], *_best_end(scope, sup, x)]
            if is_explicit(sup)
            else []
        )
    for point in points:
        yield scope.session.use("sup_attained", D=domain, F=(x, body), y=point)


def _best_end(scope: Scope, sup: Term, x: Term) -> list[Term]:
    """The end of the interval at which the body is larger, which is where a linear function peaks."""
    limits = [c for c in conjuncts(membership(x, sup.args[1])) if c.op == "<="]
    if len(limits) == 1 and limits[0].args[0] is apply("abs", x):
        ends = [-limits[0].args[1], limits[0].args[1]]
    else:
        ends = [end for limit in limits for end in limit.args if end is not x]
    if len(ends) != 2 or any(x.name in end.free for end in ends):
        return []
    low, high = ends
    return [apply("Piecewise", high, body_at(sup, high) >= body_at(sup, low), low, TRUE)]
