"""The mean of the largest deviation of a class, against the mean of its largest correlation with random signs."""

from collections.abc import Iterator
from itertools import permutations

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.independence import as_function, random_parts
from occam_sym.search.core.integrability import size_bound
from occam_sym.search.core.linearity import linear_parts, separated
from occam_sym.search.core.session import Symbol
from occam_sym.search.structure.deviations import slope
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.term import ONE, SAMPLE, Term, apply, total


def compared_means(scope: Scope, target: Term) -> list[Term]:
    """The two means of suprema, if the target has just two and the facts have two independent samples."""
    means = [t for t in outside_binders(target) if t.op == "integral" and t.args[1] is SAMPLE]
    largest = [mean for mean in means if mean.args[2].op == "Sup"]
    fits = len(largest) == 2 and any(clause.pattern.op == "Independent" for clause in scope.clauses())
    return largest if fits else []


def bounds(scope: Scope, target: Term, search: Prover) -> Iterator[Theorem | None]:
    for deviation, average in permutations(compared_means(scope, target), 2):
        if same(deviation.args[2].args[1], average.args[2].args[1]):
            lemma = _lemma(scope, deviation, average)
            yield lemma and searched(scope, lemma, search)


def _drawn_sums(body: Term, s: Term) -> list[Term]:
    return [
        t
        for t in outside_binders(body)
        if t.op == "integral" and t.args[1].op == "range" and s.name in t.free
    ]


def _lemma(scope: Scope, deviation: Term, average: Term) -> Theorem | None:
    s, at_outcome = scope.entering(deviation)
    h, at_member = at_outcome.entering(body_at(deviation, s))
    left, right = (body_at(body_at(mean, s), h) for mean in (deviation, average))
    is_two_sided = left.op == right.op == "abs"
    left, right = (left.args[0], right.args[0]) if is_two_sided else (left, right)
    sums = _drawn_sums(left, s)
    if not sums or sums[0].args[1].args[0] is not ONE:
        return None
    i, inside = at_member.entering(sums[0])
    value, signed = (
        inside.normal.of(total(slope(at_member, side, t) * body_at(t, i) for t in _drawn_sums(side, s)))
        for side in (left, right)
    )
    drawn = (c * piece for c, piece in linear_parts(inside, value, s) if piece is not ONE)
    value = inside.normal.of(total(drawn))
    points = random_parts(value, s)
    signs = [variable for variable in random_parts(signed, s) if variable not in points]
    if len(points) != 1 or len(signs) != 1:
        return None
    correlated = slope(inside, signed, signs[0])
    ratio = inside.normal.of(separated(value, s)[0] / separated(correlated, s)[0])
    e = ONE if scope.quick(ratio >= 0) else -ONE
    member = inside.normal.of(e * correlated)
    function = as_function(member, points[0], s)
    if function is None or not ratio.free.isdisjoint((s.name, h.name, i.name)):
        return None
    domain = deviation.args[2].args[1]
    values: dict[str, Symbol] = {"C": domain, "m": sums[0].args[1].args[1], "e": e, "a": e * ratio}
    values |= {"X": (i, s, signs[0]), "Z": (i, s, points[0]), "G": (h, i, *function)}
    values |= {"L": (h, s, left), "R": (h, s, right), "B": (i, s, _envelope(inside, member, h, domain))}
    return scope.session.use("symmetrization_of_sizes" if is_two_sided else "symmetrization", **values)


def _envelope(inside: Scope, member: Term, h: Term, domain: Term) -> Term:
    """A bound on the size of every member: one that the facts give, or else the supremum."""
    if known := size_bound(inside, member, h):
        return known.conclusion.args[1]
    other = inside.session.fresh(h)
    return Term("Sup", [other, domain, inside.normal.of(apply("abs", replace(member, {h: other})))])
