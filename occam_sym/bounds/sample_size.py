"""The smallest sample on which a bound reaches a target."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from occam_sym.bounds import evaluating
from occam_sym.bounds.certified import exact_input
from occam_sym.bounds.entry import Entry
from occam_sym.bounds.formula import bad_value, takes
from occam_sym.bounds.rewriting import smallest_size
from occam_sym.bounds.roots import LARGEST_DRAW
from occam_sym.errors import InputError
from occam_sym.reference._exact import exact

LARGEST_SAMPLE = 10**15
_MOST_SCANNED = 200_000
_DIGITS = 40


def errors_at_rate(rate: Fraction, sizes: Iterable[int]) -> list[int]:
    """The count of errors at this rate. It is rounded up, which is the safe side."""
    return [-(-rate.numerator * m // rate.denominator) for m in sizes]


def smallest_sample(bound: Entry, target: Any, given: Mapping[str, Any]) -> int | None:
    """The least m that reaches the target, or None if none up to LARGEST_SAMPLE does. `given` has a count k or a
    rate q.
    """
    if "upper" not in bound.sides:
        raise InputError(f"{bound.name} is a lower bound, and a target is for an upper one")
    goal = exact_input("target", target, 1)
    fixed = {name: given[name] for name in takes(bound, given)}
    kept = math.ceil(exact_input("kept", fixed.get("kept", 0), LARGEST_SAMPLE))
    rate = exact_input("q", given["q"], 1) if "q" in given and "q" not in fixed else None
    if rate is not None and bound.guarantee.guards and rate:
        raise bad_value("q", given["q"], f"it must be 0 for {bound.name}", is_particular=True)

    def reaches(m: int) -> bool:
        errors: dict[str, Any] = {} if rate is None else {"k": errors_at_rate(rate, [m - kept])[0]}
        value = evaluating.value(bound, {"m": m, **fixed, **errors}, digits=_DIGITS)
        upper = exact(value.hi if value.exact is None else value.exact)
        return upper is not None and (upper.exponent < 0 if upper.exponent else upper.mantissa <= goal)

    least = kept + max(smallest_size(bound), math.ceil(exact_input("k", fixed.get("k", 0), LARGEST_SAMPLE)))
    most = int(exact_input("population", fixed.get("population", LARGEST_SAMPLE), 10**18))
    most = min(most, LARGEST_DRAW if "population" in fixed else LARGEST_SAMPLE)
    if reaches(least):
        return least
    if not reaches(most):
        return None
    m = bisect_left(range(most + 1), True, lo=least, key=reaches)
    if not rate:
        return m
    # A whole number of errors makes the bound a sawtooth, so a somewhat smaller m may do too. A tooth is 1/m
    # high and 1/rate long, and the bound falls by about (goal - rate)/(2m) an example.
    window = min(_MOST_SCANNED, math.ceil(16 / (goal - rate) + 2 / rate)) if goal > rate else _MOST_SCANNED
    sizes = range(max(least, m - window), m)
    errors = np.array(errors_at_rate(rate, (size - kept for size in sizes)))
    near = evaluating.floats(bound, {"m": np.array(sizes), "k": errors, **fixed}) <= float(goal) * (1 + 1e-12)
    return next((size for size, hopeful in zip(sizes, near, strict=True) if hopeful and reaches(size)), m)
