"""The tactics for a comparison, in the order of trying. The facts that one tactic derives are kept for the next."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core import engine
from occam_sym.search.core.forms import names, outside_binders
from occam_sym.search.core.session import backwards, joined, rewritten, right
from occam_sym.search.prover import TacticSearch
from occam_sym.search.structure import (
    arithmetic,
    conditioning,
    descent,
    divergences,
    general_norms,
    independent_sums,
    integral_test,
    integrals,
    laws,
    limits,
    martingales,
    maxima,
    named,
    nests,
    norms,
    pairs,
    peaks,
    potentials,
    products,
    ratios,
    reshaping,
    second_moments,
    shapes,
    stepwise,
    substitution,
    symmetrization,
    tail_bounds,
    termwise,
)
from occam_sym.search.structure.comparison import MOST_DEPTH, Comparison
from occam_sym.search.structure.handing_over import by_elementary_search
from occam_sym.search.structure.matching import functions
from occam_sym.terms.binding import canonical
from occam_sym.terms.signature import BINDERS, EXTREMA
from occam_sym.terms.term import Term, apply, subterms

Method = Callable[[Comparison], Theorem | None]

_ELEMENTARY_WORK, _MOST_SUMMED = 150, 4
_ELEMENTARY_SEARCHES = (TacticSearch(0), TacticSearch(3, 1))


@dataclass(frozen=True)
class Tactic:
    method: Method
    for_equations: bool = True
    is_opened: bool | None = None  # whether it needs the binders multiplied out, or as they are written

    def fits(self, c: Comparison) -> bool:
        is_in_view = self.is_opened in (None, c.scope.style.opens_binders)
        return is_in_view and (self.for_equations or c.goal.op != "==")


def _adding(
    source: Callable[[Comparison], Iterable[Theorem | None]], effort: engine.Effort = engine.LIGHT
) -> Method:
    """The tactic that adds the facts from `source`, and then tries arithmetic."""
    return lambda c: c.with_facts(source(c), effort)


def _as_an_identity(c: Comparison) -> Theorem | None:
    return None if c.target.free or functions(c.target) else arithmetic.consequence(c.scope, c.goal, [])


def _by_near_facts(c: Comparison) -> Theorem | None:
    facts = c.scope.relevant([c.goal, c.target], [1, 0])
    return c.with_facts([*facts, *_about_binders(c, facts)], anyway=True)


def _by_far_facts(c: Comparison) -> Theorem | None:
    facts = c.scope.relevant([c.goal, c.target], [2, 1, 0])
    extra = _about_binders(c, facts)
    if "Sup" in names(c.goal):  # the body at a point may call for more
        facts += c.scope.relevant([c.goal, c.target, *(t.conclusion for t in extra)], [0])
    has_sharper_lemmas = any(t.op in ("log", "exp") for t in outside_binders(c.target))
    return c.with_facts([*facts, *extra], engine.BRIEF, anyway=has_sharper_lemmas)


def _about_binders(c: Comparison, facts: list[Theorem]) -> list[Theorem]:
    return arithmetic.about_binders(c.scope, [c.goal, c.target, *(t.conclusion for t in facts)], True)


def _values_of_integrals(c: Comparison) -> Iterable[Theorem | None]:
    """Each integral is evaluated only once, so that one try gets the full depth of search."""
    return integrals.values(c.scope, c.formulas, replace(c.onward, effort=1, depth=MOST_DEPTH))


def _by_telescoping(c: Comparison) -> Theorem | None:
    split = None if c.scope.style.opens_binders else c.with_facts(nests.by_shifts(c.scope, c.sums()))
    return split or c.with_facts(nests.aligned(c.scope, c.sums()))


def _by_pairs(c: Comparison) -> Theorem | None:
    done: set[Term] = set()
    for small, large in pairs.likely_pairs(c.goal, c.facts):
        if done.isdisjoint((small, large)) and c.scope.normal.of(small) not in c.scope.compared:
            found = pairs.compared(c.scope, small, large, c.goal.op == "==", c.onward)
            done |= {small, large} if found else set()
            if theorem := c.with_facts([found]):
                return theorem
    return None


def _by_terms(c: Comparison) -> Theorem | None:
    return termwise.by_terms(c.scope, c.goal, c.facts, c.onward)


def _by_bodies(c: Comparison) -> Theorem | None:
    """With two sums, first compare one with the other. With more, first compare all their terms at once."""
    if len(c.sums(with_facts=False)) > 2:
        return _by_terms(c) or _by_pairs(c)
    return _by_pairs(c) or _by_terms(c)


def _by_steps(c: Comparison) -> Theorem | None:
    is_tried = c.scope.style.opens_binders and not c.scope.style.rewrites
    return None if is_tried else stepwise.by_steps(c.scope, c.goal, replace(c.onward, effort=2, is_flat=True))


def _over_one_domain(c: Comparison) -> Theorem | None:
    """Sums over several domains are brought over one, and then compared by their terms."""
    scope, sums = c.scope, c.sums(with_facts=False)
    domains = list(dict.fromkeys(canonical(t.args[1]) for t in sums))
    if len(domains) < 2:
        return None
    options = [list(nests.over_a_wider_domain(scope, sums))]
    options += [list(filter(None, (nests.outermost(scope, t, domain) for t in sums))) for domain in domains]
    normal = scope.normal.formula(c.goal)
    for equations in filter(None, options):
        restated = joined(normal, rewritten(right(normal), *equations))
        if theorem := termwise.by_terms(scope, right(restated), c.facts, c.onward):
            return backwards(restated, theorem)
    return None


def _under_one_mean(c: Comparison) -> Theorem | None:
    """A mean at a random index against a sum of means: the sum goes inside, and the two means are compared."""
    sums = c.sums(with_facts=False)
    for mean in filter(_has_a_random_index, sums):
        others = [t for t in sums if t is not mean]
        for equation in filter(None, (nests.outermost(c.scope, t, canonical(mean.args[1])) for t in others)):
            rises = (mean, 1) in pairs.polarities(c.goal)
            small, large = (right(equation), mean) if rises else (mean, right(equation))
            if theorem := c.with_facts([equation, pairs.compared(c.scope, small, large, False, c.onward)]):
                return theorem
    return None


def _has_a_random_index(mean: Term) -> bool:
    """An extremum has one, as has `X[N[t]]`."""
    if not names(mean.args[2]).isdisjoint(EXTREMA):
        return True
    indices = (index for entry in subterms(mean) if entry.op == "item" for index in entry.args)
    return mean.args[1].op == "measure" and any(index.op == "item" for index in indices)


def _by_summed_facts(c: Comparison) -> Theorem | None:
    sums = [t for t in outside_binders(*c.formulas) if t.op == "integral" and t not in c.scope.compared]
    sums.sort(key=lambda t: t.args[1].op != "range")
    found = list(filter(None, termwise.summed_facts(c.scope, sums[:_MOST_SUMMED])))
    if not found:
        return None
    found += arithmetic.about_binders(c.scope, [t.conclusion for t in found], False)
    return c.with_facts(found) or _by_telescoping(c)


def _by_elementary_search(c: Comparison) -> Theorem | None:
    session = c.scope.session
    if c.onward.effort:
        with session.at_most(_ELEMENTARY_WORK * c.onward.effort):
            session.round_ends = session.allowed
            tries = (
                by_elementary_search(c.scope, c.goal, c.facts, search) for search in _ELEMENTARY_SEARCHES
            )
            return next(filter(None, tries), None)
    return None


def _both_ways(c: Comparison) -> Theorem | None:
    if c.goal.op != "==" or "Sup" not in names(c.target):
        return None
    a, b = c.goal.args
    both = c.onward(c.scope, apply("And", a <= b, a >= b))
    return both and c.scope.session.glue(c.goal, [both], [a, b])


_OF_BINDERS = [
    Tactic(_adding(lambda c: limits.values(c.scope, c.formulas))),
    Tactic(_adding(lambda c: norms.inequalities(c.scope, c.goal, c.formulas[1:])), for_equations=False),
    Tactic(_adding(lambda c: nests.in_one_order(c.scope, c.sums())), is_opened=True),
    Tactic(_adding(lambda c: conditioning.by_the_past(c.scope, c.sums())), is_opened=True),
    Tactic(_adding(lambda c: independent_sums.moments(c.scope, c.goal, c.onward)), is_opened=True),
    Tactic(_adding(lambda c: second_moments.of_means(c.scope, c.sums(with_facts=False), c.onward))),
    Tactic(
        _adding(lambda c: second_moments.of_signed_vectors(c.scope, c.goal, c.onward)), for_equations=False
    ),
    Tactic(_adding(lambda c: martingales.against_the_start(c.scope, c.sums(with_facts=False), c.onward))),
    Tactic(_adding(lambda c: martingales.variances(c.scope, c.sums(with_facts=False), c.onward))),
    Tactic(_adding(lambda c: laws.means_by_tails(c.scope, c.goal, c.onward)), for_equations=False),
    Tactic(
        _adding(lambda c: symmetrization.bounds(c.scope, c.target, c.onward)),
        for_equations=False,
        is_opened=True,
    ),
    Tactic(ratios.without_divisors, for_equations=False),
    Tactic(_under_one_mean, for_equations=False),
    Tactic(_by_telescoping),
    Tactic(_adding(lambda c: substitution.between(c.scope, c.goal))),
    Tactic(_adding(_values_of_integrals)),
    Tactic(_adding(lambda c: integral_test.against_sums(c.scope, c.goal, c.onward)), for_equations=False),
    Tactic(_adding(lambda c: integrals.adjacent(c.scope, c.sums()))),
    Tactic(_adding(lambda c: laws.two_values(c.scope, c.formulas))),
    Tactic(
        _adding(lambda c: products.upper_bounds(c.scope, c.goal, c.onward)),
        for_equations=False,
        is_opened=True,
    ),
    Tactic(
        _adding(lambda c: tail_bounds.bounds(c.scope, c.goal, c.onward)), for_equations=False, is_opened=True
    ),
    Tactic(_adding(lambda c: divergences.inequalities(c.scope, c.formulas)), for_equations=False),
    Tactic(_adding(lambda c: named.instances(c.scope, [c.goal, c.target], c.onward))),
    Tactic(_adding(lambda c: maxima.maximal_inequality(c.scope, c.goal, c.onward)), for_equations=False),
    Tactic(_adding(lambda c: peaks.values(c.scope, [c.target], replace(c.onward, effort=1))), is_opened=True),
    Tactic(_adding(lambda c: peaks.at_likely_points(c.scope, c.goal), engine.BRIEF), for_equations=False),
    Tactic(
        _adding(lambda c: potentials.bounds(c.scope, c.goal, replace(c.onward, effort=2)), engine.BRIEF),
        for_equations=False,
        is_opened=False,
    ),
    Tactic(_by_steps),
    Tactic(_by_bodies),
    Tactic(lambda c: reshaping.by_isolating(c.scope, c.goal, c.facts, c.onward), for_equations=False),
    Tactic(_over_one_domain),
    Tactic(_adding(lambda c: laws.moment_bounds(c.scope, c.goal), engine.BRIEF), for_equations=False),
    Tactic(_by_summed_facts),
]


def methods(c: Comparison) -> Iterable[Method]:
    yield from (_as_an_identity, _by_near_facts)
    if c.scope.style.opens_binders:
        yield _adding(lambda c: general_norms.instances(c.scope, c.goal))
        yield _adding(lambda c: peaks.under_sums(c.scope, c.goal))
        yield _adding(lambda c: laws.products_of_means(c.scope, c.sums(with_facts=False)))
        yield shapes.by_tangent
        yield _adding(lambda c: descent.gradient_steps(c.scope, c.goal), engine.BRIEF)
        yield _adding(lambda c: descent.steepest_rises(c.scope, c.goal), engine.BRIEF)
        yield _adding(lambda c: descent.quadratic_growth(c.scope, c.goal))
        yield _adding(lambda c: descent.inner_products(c.scope, c.goal), engine.BRIEF)
    if c.onward.depth < 0 or c.scope.style.screen.fails(c.scope.closed(c.goal)):
        return
    yield _by_far_facts
    if not c.scope.style.opens_binders and (
        tail_bounds.is_a_tail(c.scope, c.goal)
        or divergences.is_a_test(c.goal)
        or divergences.changes_measure(c.goal)
    ):
        return  # the premises of a named bound need the means multiplied out
    yield lambda c: divergences.by_masses(c.scope, c.goal, c.onward)
    if not c.onward.is_flat:
        if any(not names(formula).isdisjoint(BINDERS) for formula in (c.goal, c.target)):
            yield from (tactic.method for tactic in _OF_BINDERS if tactic.fits(c))
        yield _adding(lambda c: shapes.at_each_pair(c.scope, c.goal))
        yield from (shapes.by_one_pair, shapes.by_support)
        yield lambda c: stepwise.by_induction(c.scope, c.goal, c.onward)
    yield from (_by_elementary_search, _both_ways)
