"""For a step that fails its trial: the one small edit after which it holds on every instance."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from occam_sym.checking.slips import edits
from occam_sym.checking.slips.edits import Edit, Kind, Place
from occam_sym.search.refuter.trial import Bench, Trial, trial
from occam_sym.search.refuter.trial.clauses import symbols_of
from occam_sym.search.refuter.trial.fitting import balancing, fitted_factors
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term, apply, var

_LARGEST_CLAIM = 400
_MOST_STRANGERS = 2
_MOST_TRIALS = 4
_UNKNOWN = var("#c")
_FACTORS = [Fraction(2), Fraction(1, 2), Fraction(4), Fraction(1, 4)]
_LIKELIEST: tuple[Kind, ...] = (
    *("sign", "constant", "factor", "index", "exponent"),
    *("symbol", "relation", "extra", "missing"),
)


class NearMiss(NamedTuple):
    edit: Edit
    problem: Problem  # mended
    trial: Trial
    is_identity: bool  # whether its sides are equal on every instance


def near_misses(bench: Bench) -> Iterator[NearMiss]:
    """The likeliest first. An edit that only loosens a bound until anything passes is none."""
    claim = bench.claim
    if claim.size > _LARGEST_CLAIM or _strangers(bench) > _MOST_STRANGERS:
        return
    proposed: dict[Term, Edit] = {}
    for edit in _edits(bench, edits.places_of(claim)):
        proposed.setdefault(edit.claim, edit)
    proposed.pop(claim, None)
    passed = [proposed[variant] for variant in bench.screen(list(proposed))]
    identities = set(bench.screen([_as_equation(edit.claim) for edit in passed]))

    def unlikelihood(edit: Edit) -> tuple[bool, int, bool]:
        return _as_equation(edit.claim) not in identities, _LIKELIEST.index(edit.kind), edit.side == 0

    plausible = [
        edit for edit in passed if _as_equation(edit.claim) in identities or _may_be_meant(edit, bench)
    ]
    for edit in sorted(plausible, key=unlikelihood)[:_MOST_TRIALS]:
        mended = replace(bench.problem, claim=edit.claim, assumptions=tuple(bench.facts), laws=())
        found = trial(mended)
        if found.tested:
            yield NearMiss(edit, mended, found, _as_equation(edit.claim) in identities)


def comparison_in(claim: Term) -> Term:
    return comparison_in(claim.args[-1]) if claim.op in ("ForAll", "Implies") else claim


def _as_equation(claim: Term) -> Term:
    if claim.op in ("ForAll", "Implies"):
        return claim.with_args([*claim.args[:-1], _as_equation(claim.args[-1])])
    return apply("==", *claim.args) if claim.op in RELATIONS else claim


def _strangers(bench: Bench) -> int:
    """How many symbols stand on one side only, with no fact to tie them to the other. One edit mends few."""
    comparison = comparison_in(bench.claim)
    if comparison.op not in RELATIONS:
        return 0
    left, right = (bench.plan.behind(symbols_of(side)) & symbols_of(bench.claim) for side in comparison.args)
    tied = {
        key for c in (*bench.plan.checked, *bench.plan.built_in) if len(c.symbols) > 1 for key in c.symbols
    }
    return len((left ^ right) - tied)


def _may_be_meant(edit: Edit, bench: Bench) -> bool:
    """Of an inequality with slack: it is turned round, or its sides meet somewhere."""
    if edit.kind in ("extra", "missing"):
        return False
    return edit.kind == "relation" or not bench.claim.free or bench.least_slack(edit.claim) < 0.02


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
    is_equation = comparison_in(claim).op == "=="
    for place in numbers:
        value = place.term.value
        nearby = (value + 1, value - 1, *(value * factor for factor in _FACTORS))
        for number in nearby[: 2 if place.is_index else 0 if is_equation else None]:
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
    value = balancing(bench, claim, _UNKNOWN.name, start)
    if value and value != start:
        yield edit(value)


def _fitted(bench: Bench, places: list[Place]) -> Iterator[Edit]:
    """One factor that two terms have both lost, as when a bracket is multiplied out."""
    for factors in fitted_factors(bench):
        [factor, *others] = set(factors.values())
        found = [next(place for place in places if place.term is term) for term in factors]
        if len(found) == 2 and not others and factor and found[0].side == found[1].side:
            first = edits.with_factor(found[0], factor)
            second = next(
                p for p in edits.places_of(first.claim) if p.term is found[1].term and p.side == first.side
            )
            yield replace(first, claim=edits.with_factor(second, factor).claim)
