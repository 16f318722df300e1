"""A strict claim may fail only where its sides are equal. This guesses such a point from a nearby one."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random

from flint import fmpq

from occam_sym.search.refuter.climbing import climb
from occam_sym.search.refuter.coordinates import Coordinate
from occam_sym.search.refuter.objective import Objective, Trial
from occam_sym.terms.term import PI, E, Term, apply

_NEARLY_TOUCHING = -0.1  # a relative gap of about 1e-4
_LARGEST_DENOMINATOR = 12
_TOLERANCE = 1e-3
_TRIES = 40


def snapped(objective: Objective, near: Trial, rng: Random) -> Trial:
    """Round one variable after another, and let the remaining variables make up for each rounding."""
    if near.refutes or objective.goal.op not in ("<=", "==", ">=") or near.margin.relative < _NEARLY_TOUCHING:
        return near
    pinned: dict[str, Coordinate] = {}
    for name in list(near.point.rooms):
        value = near.point.values[name]
        if type(value) is not fmpq or value.height_bits() > 900 or name not in near.point.rooms:
            continue
        x = float(value)
        guesses = [*_closed_forms(x), fmpq(*_simple(x).as_integer_ratio())]
        for guess in guesses:
            trial = objective.at(near.point.plan, near.point.coordinates | pinned | {name: Coordinate(guess)})
            if trial and trial.refutes:
                return trial
        if trial:
            pinned[name] = Coordinate(guesses[-1])
            near = climb(objective, trial, rng, _TRIES, pinned=pinned)
            if near.refutes:
                break
    return near


def _simple(x: float) -> Fraction:
    return Fraction(x).limit_denominator(_LARGEST_DENOMINATOR)


def _closed_forms(x: float) -> Iterator[Term]:
    size = abs(x)
    if not 1 / 100 < size < 100 or abs(_simple(size) - size) < _TOLERANCE**2:
        return
    forms: tuple[tuple[float, Callable[[Fraction], Term]], ...] = (
        (size**2, lambda r: apply("sqrt", r)),
        (math.log(size), lambda r: E if r == 1 else apply("exp", r)),
        (math.exp(size), lambda r: apply("log", r)),
        (size / math.e, lambda r: r * E),
        (size / math.pi, lambda r: PI if r == 1 else r * PI),
    )
    for inner, form in forms:
        r = _simple(inner)
        if 0 < abs(r) < 100 and abs(r - inner) < _TOLERANCE:
            yield form(r) if x > 0 else -form(r)
