"""Finds the one small edit after which a step that fails its trial holds on every instance."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from math import ceil, floor
from typing import NamedTuple

from occam_sym.checking.paper.cache import remembered
from occam_sym.checking.paper.slips import edits
from occam_sym.checking.paper.slips.edits import Edit, Kind, Place
from occam_sym.search.refuter.trial import Bench, Failure
from occam_sym.search.refuter.trial.clauses import symbol_key, symbols_of
from occam_sym.search.refuter.trial.fitting import balancing, fitted_factors
from occam_sym.terms.binding import core_of, with_core
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import ZERO, Term, apply, subterms, var

_LARGEST_CLAIM = 250
_WORK = 1_500_000  # after which no more constants are solved for
_LARGEST_FACTOR = 100
_MOST_TRIALS, _MOST_MISSES = 6, 3
_MEETS = 0.02  # the relative gap at which the sides of an inequality count as having met
_MAY_MEET = 0.3  # the same, on instances that were drawn for another claim
_UNKNOWN = var("#c")
_FACTORS = [Fraction(2), Fraction(1, 2), Fraction(4), Fraction(1, 4)]
_OF_NUMBERS: tuple[Kind, ...] = ("sign", "constant", "factor", "exponent", "limit")
_LIKELIEST: tuple[Kind, ...] = (
    *("strictness", "sign", "constant", "factor", "limit", "index", "exponent"),
    *("symbol", "relation", "extra", "missing"),
)


class NearMiss(NamedTuple):
    edit: Edit
    problem: Problem  # mended
    is_identity: bool  # whether its sides are equal on every instance
    failure: Failure  # of the step as it stands


@remembered
def near_misses(problem: Problem, is_pinned: bool, strays: frozenset[str] = frozenset()) -> list[NearMiss]:
    """The near misses of a problem, the likeliest first.

    Unless the step `is_pinned`, only those edits are tried that a missed fact is unlikely to explain. `strays`
    names the variables that nothing in the text introduces.
    """
    bench = Bench(problem)
    claim = bench.claim
    may_be_a_slip = _plausibility(bench, strays) if claim.size <= _LARGEST_CLAIM and not is_pinned else None
    if (
        claim.size > _LARGEST_CLAIM
        or not (is_pinned or may_be_a_slip)
        or not (failure := bench.run().failure)
    ):
        return []
    proposed: dict[Term, Edit] = {}
    for edit in filter(may_be_a_slip, _edits(bench, edits.places_of(claim))):
        proposed.setdefault(edit.claim, edit)
    proposed.pop(claim, None)
    return list(islice(_passing(bench, proposed, failure), _MOST_MISSES))


@remembered
def may_be_a_slip_of_the_pen(problem: Problem) -> bool:
    return _plausibility(Bench(problem), frozenset()) is not None


def _plausibility(bench: Bench, strays: frozenset[str]) -> Callable[[Edit], bool] | None:
    """A test for the edits that may undo a slip of the pen, or None if no edit may.

    A step that uses a definition or a lemma brings in a symbol, or loses one. A slip does neither, unless it keeps
    two terms from cancelling or puts a stray letter in the place of another.
    """
    claim, places = bench.claim, edits.places_of(bench.claim)
    one_sided = _one_sided_symbols(claim, bench)
    unexplained = one_sided - _related_symbols(bench)
    if not symbols_of(claim) and any(place.term.value.denominator > 1 for place in places):
        return None  # a decimal may be rounded
    if one_sided and core_of(claim).op not in RELATIONS:
        return None
    if unexplained & strays and len(unexplained - strays) <= 1:
        return lambda edit: (
            edit.kind in ("symbol", "index") and not unexplained & _one_sided_symbols(edit.claim, bench)
        )
    uses = Counter(symbol_key(p.term) for p in places if p.term.op in ("var", *FREE_FUNCTIONS))
    if unexplained and (core_of(claim).op != "==" or any(uses[key] == 1 for key in unexplained)):
        return None
    # A fact that ties the sides together may be misapplied, so then only a number or a sign can be blamed.
    return lambda edit: (
        (not one_sided or (edit.kind in _OF_NUMBERS and edit.around.isdisjoint(RELATIONS)))
        and _is_a_slip_of_the_pen(edit, claim)
    )


def _passing(bench: Bench, proposed: dict[Term, Edit], failure: Failure) -> Iterator[NearMiss]:
    """Each edit gets a trial of its own, whose instances then screen the edits that are left."""
    left = [proposed[variant] for variant in bench.screen(list(proposed))]
    identities = _identities(left, bench)
    left = [edit for edit in left if edit in identities or _may_be_meant(edit, bench, _MAY_MEET)]

    def unlikelihood(edit: Edit) -> tuple[bool, bool, bool, bool, int]:
        """Edits of the left side rank lower, since that side was checked a step earlier."""
        is_turned = (
            edit.kind in ("relation", "strictness") and bench.claim.op != "==" and bool(bench.claim.free)
        )
        order = _LIKELIEST.index(edit.kind)
        return edit not in identities, not _is_a_rounding(edit), not is_turned, edit.side == 0, order

    for _ in range(_MOST_TRIALS):
        if not left:
            return
        left.remove(edit := min(left, key=unlikelihood))
        mended = replace(bench.problem, claim=edit.claim, assumptions=tuple(bench.facts), laws=())
        own = Bench(mended)
        is_tested = own.run().tested
        identities &= _identities([other for other in (edit, *left) if other in identities], own)
        if is_tested and (edit in identities or _may_be_meant(edit, own, _MEETS)):
            yield NearMiss(edit, mended, edit in identities, failure)
        surviving = set(own.screen([other.claim for other in left]))
        left = [other for other in left if other.claim in surviving]


def _identities(variants: list[Edit], bench: Bench) -> set[Edit]:
    equations = set(bench.screen([as_equation(edit.claim) for edit in variants]))
    return {edit for edit in variants if as_equation(edit.claim) in equations}


def as_equation(claim: Term) -> Term:
    core = core_of(claim)
    return with_core(claim, apply("==", *core.args)) if core.op in RELATIONS else claim


def _one_sided_symbols(claim: Term, bench: Bench) -> frozenset[str]:
    """The symbols that stand on one side only, except those that count the terms of a sum."""
    comparison = core_of(claim)
    if comparison.op not in (*RELATIONS, "Equivalent"):
        return symbols_of(claim)
    left, right = map(symbols_of, comparison.args)
    return frozenset(key for key in left ^ right if not bench.model.symbol(key).is_count)


def _related_symbols(bench: Bench) -> frozenset[str]:
    """The symbols that a fact relates to another."""
    clauses = (*bench.plan.checked, *bench.plan.built_in)
    return frozenset(key for clause in clauses if len(clause.symbols) > 1 for key in clause.symbols)


def _is_a_slip_of_the_pen(edit: Edit, claim: Term) -> bool:
    """False for an edit that a sound step would explain: a term that vanishes, or a factor that was bounded."""
    comparison = core_of(claim)
    if edit.kind in ("extra", "missing"):
        return comparison.op == "==" and "add" not in (edit.old.op, edit.new.op)
    if edit.kind == "relation":
        is_arithmetic = not any(key.startswith("#") for key in symbols_of(claim))
        return edit.old is comparison and (comparison.op != "==" or is_arithmetic)
    if comparison.op != "==" and edit.kind in _OF_NUMBERS and not edit.around.isdisjoint(FREE_FUNCTIONS):
        return False  # the function may be monotone, convex or a norm
    is_an_addend = edit.kind == "constant" and edit.around <= {"add", "neg"}
    if comparison.op != "==" and is_an_addend and any(term.op == "integral" for term in subterms(claim)):
        return False  # some number makes up for any sum over the few points of an instance
    if edit.new is ZERO or (edit.kind == "limit" and edit.old is ZERO):
        return False
    if edit.kind in ("symbol", "index", "limit"):
        return comparison.op == "==" or edit.old.op == "var"
    return edit.kind != "strictness"


def _is_a_rounding(edit: Edit) -> bool:
    is_decimal = edit.old.op == edit.new.op == "num" and edit.old.value.denominator > 1
    return is_decimal and abs(edit.new.value - edit.old.value) == _last_digit(edit.old.value)


def _last_digit(value: Fraction) -> Fraction:
    return next((Fraction(1, 10**n) for n in range(30) if (value * 10**n).denominator == 1), Fraction(1))


def _may_be_meant(edit: Edit, bench: Bench, gap: float) -> bool:
    """Whether an edit of an inequality is plausible. One that only loosens the bound until anything passes is not."""
    if edit.kind in ("relation", "strictness") or _is_a_rounding(edit) or not symbols_of(bench.claim):
        return True
    return edit.kind in ("constant", "factor") and bench.least_slack(edit.claim) < gap


def _edits(bench: Bench, places: list[Place]) -> Iterator[Edit]:
    claim = bench.claim
    yield from edits.signs(places)
    numbers, scalable = edits.numbers(places), edits.scalable(places)
    for place in numbers:
        if not place.is_index:
            yield from _balanced(
                bench, place.put(_UNKNOWN), place.term.value, partial(edits.with_number, place)
            )
    for place in scalable:
        yield from _balanced(
            bench, place.put(_UNKNOWN * place.term), Fraction(1), partial(edits.with_factor, place)
        )
    yield from _fitted(bench, places)
    is_equation = core_of(claim).op == "=="
    for place in numbers:
        value = place.term.value
        unit = _last_digit(value)
        nearby = (
            value + unit,
            value - unit,
            Fraction(ceil(value)),
            Fraction(floor(value)),
            *(value * factor for factor in _FACTORS),
        )
        for number in nearby[: 2 if place.is_index or is_equation else None]:
            if number >= 0 and (number.denominator == 1 or value.denominator > 1):
                yield edits.with_number(place, number)
    if not is_equation:
        yield from (edits.with_factor(place, factor) for factor in _FACTORS[:2] for place in scalable)
    yield from edits.relations(places)
    yield from edits.exponents(places)
    yield from edits.symbols(
        claim, places, {name: bench.model.symbol(name).is_integer for name in _names(places)}
    )
    yield from edits.extras(places)
    yield from edits.omissions(places)


def _names(places: list[Place]) -> set[str]:
    return {name for place in places for name in place.term.free}


def _balanced(bench: Bench, claim: Term, start: Fraction, edit: Callable[[Fraction], Edit]) -> Iterator[Edit]:
    value = balancing(bench, claim, _UNKNOWN.name, start) if bench.model.spent < _WORK else None
    if value and value != start and 1 / _LARGEST_FACTOR < abs(value / (start or value)) < _LARGEST_FACTOR:
        yield edit(value)


def _fitted(bench: Bench, places: list[Place]) -> Iterator[Edit]:
    """Edits for one factor that two terms have both lost, as when a bracket is multiplied out."""
    for factors in fitted_factors(bench):
        [factor, *others] = set(factors.values())
        found = [next(place for place in places if place.term is term) for term in factors]
        if len(found) == 2 and not others and factor and found[0].side == found[1].side:
            first = edits.with_factor(found[0], factor)
            second = next(
                p for p in edits.places_of(first.claim) if p.term is found[1].term and p.side == first.side
            )
            yield replace(first, claim=edits.with_factor(second, factor).claim)
