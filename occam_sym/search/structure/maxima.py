"""Finds where the maximal inequality bounds the mean of a maximum."""

from collections.abc import Iterator
from itertools import product

from occam_sym.kernel.logic import generalise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders, parts
from occam_sym.search.core.session import Symbol, right
from occam_sym.search.structure import arithmetic
from occam_sym.search.structure.binders import mass
from occam_sym.search.structure.independent_sums import sub_gaussian_moment
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.reshaping import needed_bounds
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.term import ONE, ZERO, Term, apply


def maximal_inequality(scope: Scope, goal: Term, search: Prover) -> Iterator[Theorem | None]:
    """Bound the mean of a maximum. The variance proxy is solved from the bound that the goal needs."""
    for mean, is_small, bound in needed_bounds(scope, goal, ("integral",)):
        x, domain, largest = mean.args
        if is_small and largest.op == "Sup" and scope.is_probability(domain):
            h = scope.session.fresh(largest.args[0])
            size = Term("integral", [h, largest.args[1], ONE])
            known = mass(scope, largest.args[1])
            count = scope.normal.of(right(known) if known else size)
            values: dict[str, Symbol] = {"D": domain, "C": largest.args[1], "X": (h, x, body_at(largest, h))}
            yield from _signs_of_radii(scope, largest, bound)
            if largest.args[2].op == "abs" and scope.session.has("maximal_size"):
                logarithm = apply("log", 2 * count)
                variance = scope.supposing(logarithm > 0).normal.of(bound**2 / (2 * logarithm))
                sizes: dict[str, Symbol] = values | {"X": (h, x, body_at(largest, h).args[0]), "v": variance}
                yield searched(scope, scope.session.use("maximal_size", **sizes, N=count), search)
            for name, guess in _rates(scope, bound, count):
                if isinstance(rate := guess.get("t"), Term):
                    _learn_moments(scope, mean, rate, search)
                if scope.session.has(name):
                    yield searched(scope, scope.session.use(name, **values, **guess, N=count), search)


def _learn_moments(scope: Scope, mean: Term, rate: Term, search: Prover) -> None:
    """A fact about a centred member also bounds the exponential moment of the member itself."""
    h, inside = scope.entering(mean.args[2])
    moment = mean.with_args([*mean.args[:2], apply("exp", rate * body_at(mean.args[2], h))])
    if theorem := sub_gaussian_moment(inside, moment, search):
        inside.learn(theorem)


def _signs_of_radii(scope: Scope, largest: Term, bound: Term) -> Iterator[Theorem | None]:
    """A bound on the norm of each member of a class is nonnegative, because the class has a member."""
    (h, inside), domain = scope.entering(largest), largest.args[1]
    radii = [factor for factor, _ in parts(bound)[1] if factor.op == "var" and not scope.quick(factor >= 0)]
    for radius, clause in product(radii, list(scope.clauses())):
        if len(clause.binders) == 1 and radius in clause.pattern.args:
            fact = inside.instance(clause, {clause.binders[0][0]: h})
            sign = fact and arithmetic.consequence(inside, radius >= 0, [fact])
            if sign and (
                sign := scope.apply("at_some_point", generalise(h, domain, sign), D=domain, P=radius >= 0)
            ):
                scope.learn(sign)
                yield sign


def _rates(scope: Scope, bound: Term, count: Term) -> Iterator[tuple[str, dict[str, Symbol]]]:
    logarithm = scope.normal.of(apply("log", count))
    positive = scope.supposing(logarithm > 0)
    variance = positive.normal.of(bound**2 / (2 * logarithm))
    if logarithm not in outside_binders(variance):
        yield "maximal_inequality", {"v": variance}
    # The bound may also be log(N)/t + t*v/2, with its rate t not yet chosen.
    rest = scope.normal.of(replace(bound, {logarithm: ZERO}))
    slope = scope.normal.of(replace(bound, {logarithm: ONE}) - rest)
    if scope.normal.of(slope * logarithm + rest) is bound and scope.quick(slope > 0):
        yield "maximal_at_rate", {"t": scope.normal.of(1 / slope), "v": scope.normal.of(2 * rest * slope)}
