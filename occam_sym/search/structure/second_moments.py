"""Means of squares: of a bounded variable, of a conditional mean, and of a sum whose terms have the same moments."""

from collections.abc import Iterator, Sequence
from itertools import islice

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import atoms, outside_binders
from occam_sym.search.core.session import Symbol
from occam_sym.search.core.unifying import as_pattern, unified
from occam_sym.search.structure.deviations import bounding, slope
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.reshaping import needed_bounds
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics.bounded_variables import known_mean, ranges
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import GIVEN, ONE, SAMPLE, ZERO, Term, apply, larger_and_smaller, subterms


def _mean(s: Term, term: Term) -> Term:
    return Term("integral", [s, SAMPLE, term])


def _moments(scope: Scope, variable: Term, s: Term) -> tuple[Term, Term]:
    """The mean of a variable and of its square, as far as the facts give them."""
    u, v = (known_mean(scope, _mean(s, power)) for power in (variable, variable**2))
    for centre in (_mean(s, variable), u) if v.op == "integral" else ():
        if (spread := known_mean(scope, _mean(s, (variable - centre) ** 2))).op != "integral":
            return u, spread + u**2
    point, inside = scope.entering(_mean(s, variable))
    has_two_values = any(clause.pattern.op == "Or" for clause in scope.clauses())
    for a, b in islice(ranges(inside, replace(variable, {s: point}), point), has_two_values):
        return u, (a + b) * u - a * b
    return u, v


def _like_terms(scope: Scope, total: Term, s: Term) -> dict[str, Symbol] | None:
    """The values for a lemma on `total`, if it adds up independent variables whose moments need not have an index."""
    if total.op != "integral" or total.args[1].op != "range" or total.args[1].args[0] is not ONE:
        return None
    if not any(clause.pattern.op == "IndependentFamily" for clause in scope.clauses()):
        return None
    i, at_index = scope.entering(total)
    variable = body_at(total, i)
    moments = _moments(at_index, variable, s) if variable.op in FREE_FUNCTIONS else None
    if moments is None:
        return None
    has_one_law = any(t.op in FREE_FUNCTIONS and t.args[0] is ONE for f in scope.stated for t in subterms(f))
    if not has_one_law and any(i.name in moment.free for moment in moments):
        return None
    u, v = (replace(moment, {i: ONE}) for moment in moments)
    return {"m": total.args[1].args[1], "X": (i, s, variable), "u": u, "v": v}


def of_means(scope: Scope, means: Sequence[Term], search: Prover) -> Iterator[Theorem | None]:
    for mean in means if scope.session.has("cantelli") else ():
        if not scope.is_probability(mean.args[1]):
            continue
        s, inside = scope.entering(mean)
        body = body_at(mean, s)
        is_a_square = body.op == "pow" and body.args[1].value == 2
        inner = body.args[0] if is_a_square or body.op == "abs" else ZERO
        if inner.op == "integral" and inner.args[1].name == GIVEN and mean.args[1] is SAMPLE:
            name = "square_of_conditional_mean" if is_a_square else "size_of_conditional_mean"
            yield scope.apply(name, X=inner.args[::2], Y=inner.args[1].args[0].args[::2])
        elif is_a_square and inner.op in FREE_FUNCTIONS:
            for a, b in islice(ranges(inside, inner, s), 1):
                yield scope.apply("square_below_chord", D=mean.args[1], X=(s, inner), a=a, b=b)
        elif is_a_square and mean.args[1] is SAMPLE and (values := _like_terms(scope, inner, s)):
            yield searched(scope, scope.session.use("moments_of_like_sum", **values), search)


def of_signed_vectors(scope: Scope, goal: Term, search: Prover) -> Iterator[Theorem | None]:
    """The mean length of a sum of vectors with random signs. Their radius is solved from the bound that is needed."""
    means = [t for t in outside_binders(goal) if t.op == "integral" and t.args[1] is SAMPLE]
    if len(means) != 1 or means[0].args[2].op != "sqrt" or not scope.session.has("signs_norm_in_ball"):
        return
    shape = scope.session.use("signs_norm_in_ball").conclusion.args[1].args[0]
    for _, is_small, bound in islice(needed_bounds(scope, goal, ("integral",)), 1):
        for values in islice(unified(as_pattern(shape), means[0], {}), 2 * is_small):
            radius = scope.normal.of(bound / apply("sqrt", values["m"][-1]))
            yield searched(scope, scope.session.use("signs_norm_in_ball", **values, r=radius), search)


def tail(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    """Prove `atom <= bound` by Chebyshev's inequality for a sum, or by Cantelli's for one variable."""
    s, inside = scope.entering(atom)
    large, level = larger_and_smaller(body_at(atom, s))
    is_two_sided = large.op == "abs"
    excess = inside.normal.of(large.args[0] if is_two_sided else large - level)
    drawn = [t for t in atoms(excess) if s.name in t.free]
    if len(drawn) != 1 or not scope.session.has("cantelli") or any(t.op == "exp" for t in subterms(bound)):
        return None
    if is_two_sided and s.name not in level.free and (values := _like_terms(scope, drawn[0], s)):
        lemma = scope.session.use("weak_law", **values, c=slope(inside, excess, drawn[0]), r=level)
        return bounding(scope, atom, lemma, bound, search)
    moments = _moments(scope, drawn[0], s) if drawn[0].op in FREE_FUNCTIONS and not is_two_sided else None
    if moments is None or slope(inside, excess, drawn[0]) is not ONE:
        return None
    u, v = moments
    r = scope.normal.of(-replace(excess, {drawn[0]: u}))
    lemma = scope.session.use("cantelli", D=SAMPLE, X=(s, drawn[0]), u=u, v=v - u**2, r=r)
    return bounding(scope, atom, lemma, bound, search)
