"""Arithmetic on arrays of intervals, rounded outward.

Assumed of NumPy: + - * / and sqrt round correctly, and its other functions err by at most 8 ulps.
An end is finite, or NaN where nothing is known. Where a whole block has one sign, shortcuts give the very floats
that the general rule would, so that a result never depends on its neighbours.
"""

from collections.abc import Callable
from functools import cached_property, reduce
from typing import Any

import numpy as np

ROUNDING = 2.0**-52  # multiplying a normal float by 1 + ROUNDING moves it by at least one ulp
LIBRARY_ERROR = 10 * ROUNDING
LARGEST_COUNT = 2.0**53
SMALLEST_NORMAL = float(np.finfo(float).smallest_normal)
_TINY, _HUGE = 2 * SMALLEST_NORMAL, float(np.finfo(float).max) / 2
# Built from its bits, this is ten times the smallest subnormal even under flush-to-zero.
_UNDERFLOW = float(np.uint64(10).view(float))


class Ends:
    """The lower and upper ends of an array of intervals. For exact floats, `lo` and `hi` are the same array."""

    def __init__(self, lo: Any, hi: Any, least: float | None = None) -> None:
        self.lo, self.hi = lo, hi
        if least is not None:
            self.least = least

    @cached_property
    def least(self) -> float:
        """The least lower end, or a number with its sign. It is NaN if any end is."""
        return float(np.minimum.reduce(self.lo, axis=None, initial=np.inf))

    @property
    def is_whole(self) -> Any:
        return (self.lo == self.hi) & (self.lo == np.floor(self.lo))

    def where(self, is_known: Any) -> "Ends":
        if np.all(is_known):
            return self
        return Ends(np.where(is_known, self.lo, np.nan), np.where(is_known, self.hi, np.nan))

    def __neg__(self) -> "Ends":
        lo = -self.hi
        return Ends(lo, lo if self.lo is self.hi else -self.lo)


UNKNOWN = Ends(np.float64(np.nan), np.float64(np.nan))


def outward(lo: Any, hi: Any, error: float, is_exact_zero: Callable[[], Any] | None = None) -> Ends:
    """Widen the ends by a relative `error`.

    An operation that can underflow passes `is_exact_zero`, which marks the zeros that are exact and need no
    widening.
    """
    least = float(np.minimum.reduce(lo, axis=None, initial=np.inf))
    most = float(np.maximum.reduce(hi, axis=None, initial=-np.inf))
    can_underflow = is_exact_zero is not None
    if is_exact_zero is not None and least == 0 and not np.any((lo < _TINY) & ~is_exact_zero()):
        can_underflow = False
    if least >= _TINY * can_underflow and most < _HUGE:
        return Ends(lo * (1 - error), hi * (1 + error), least)
    if most <= -_TINY * can_underflow and least > -_HUGE:
        return Ends(lo * (1 + error), hi * (1 - error), least)
    low, high = lo * (1 - np.copysign(error, lo)), hi * (1 + np.copysign(error, hi))
    if is_exact_zero is not None:
        inexact = ~is_exact_zero()
        # A result that underflows keeps its sign, even as a zero.
        if np.any(tiny := inexact & (np.abs(lo) < _TINY)):
            low = np.where(tiny, np.maximum(lo - _UNDERFLOW, np.where(np.signbit(lo), -1, 0)), low)
        if np.any(tiny := inexact & (np.abs(hi) < _TINY)):
            high = np.where(tiny, np.minimum(hi + _UNDERFLOW, np.where(np.signbit(hi), 0, 1)), high)
    ends = Ends(low, high)
    return ends if least > -_HUGE and most < _HUGE else ends.where((lo > -_HUGE) & (hi < _HUGE))


def add(x: Ends, y: Ends) -> Ends:
    lo = x.lo + y.lo
    return outward(lo, lo if _are_floats(x, y) else x.hi + y.hi, ROUNDING)


def multiply(x: Ends, y: Ends) -> Ends:
    return outward(*_corners(np.multiply, x, y), ROUNDING, lambda: _is_zero(x) | _is_zero(y))


def divide(x: Ends, y: Ends) -> Ends:
    y = y if y.least > 0 else y.where((y.lo > 0) | (y.hi < 0))
    return outward(*_corners(np.divide, x, Ends(y.hi, y.lo, y.least)), ROUNDING, lambda: _is_zero(x))


def power(x: Ends, y: Ends) -> Ends:
    """The power of a positive base, or of 0 with a positive exponent. Elsewhere the ends are NaN."""
    values = [np.power(a, b) for a in _distinct(x) for b in _distinct(y)]
    ends = outward(*_extremes(values), LIBRARY_ERROR, lambda: _is_zero(x))
    return ends.where(((x.lo > 0) | ((x.lo == 0) & (y.lo > 0))) & np.isfinite(x.hi + y.lo + y.hi))


def absolute(x: Ends) -> Ends:
    lo = np.maximum(np.maximum(x.lo, -x.hi), 0.0)
    return Ends(lo, lo if x.lo is x.hi else np.maximum(-x.lo, x.hi))


def rising(function: Callable[[Any], Any], x: Ends, root: float = np.nan) -> Ends:
    """A rising function of NumPy's, which is exactly 0 at `root`."""
    lo = function(x.lo)
    hi = lo if x.lo is x.hi else function(x.hi)
    if function is np.sqrt:
        return outward(lo, hi, ROUNDING)
    return outward(lo, hi, LIBRARY_ERROR, lambda: np.equal(x.lo, root) & np.equal(x.hi, root))


def add_exactly(x: Ends, y: Ends) -> Ends:
    """As `add`, but a sum that is a float stays one. Knuth's two-sum gives the rounding error."""

    def is_exact(a: Any, b: Any) -> Any:
        rounded = a + b
        part = rounded - a
        return (a - (rounded - part)) + (b - part) == 0

    wide = add(x, y)
    return Ends(
        np.where(is_exact(x.lo, y.lo), x.lo + y.lo, wide.lo),
        np.where(is_exact(x.hi, y.hi), x.hi + y.hi, wide.hi),
    )


def multiply_exactly(x: Ends, y: Ends) -> Ends:
    """As `multiply`, but products of counts stay whole."""
    value = x.lo * y.lo
    return _unless(x.is_whole & y.is_whole & (np.abs(value) < LARGEST_COUNT), value, multiply(x, y))


def divide_exactly(x: Ends, y: Ends) -> Ends:
    """As `divide`, but whole quotients of counts stay whole."""
    value = x.lo / y.lo
    are_counts = x.is_whole & y.is_whole & (np.abs(x.lo) < LARGEST_COUNT)
    return _unless(are_counts & (value == np.floor(value)) & (value * y.lo == x.lo), value, divide(x, y))


def _unless(is_exact: Any, value: Any, wide: Ends) -> Ends:
    return Ends(np.where(is_exact, value, wide.lo), np.where(is_exact, value, wide.hi))


def _are_floats(x: Ends, y: Ends) -> bool:
    return x.lo is x.hi and y.lo is y.hi


def _is_zero(x: Ends) -> Any:
    return np.equal(x.lo, 0) if x.lo is x.hi else np.equal(x.lo, 0) & np.equal(x.hi, 0)


def _distinct(x: Ends) -> list[Any]:
    return [x.lo] if x.lo is x.hi else [x.lo, x.hi]


def _corners(operation: Callable[[Any, Any], Any], x: Ends, y: Ends) -> tuple[Any, Any]:
    if not _are_floats(x, y) and x.least > 0 and y.least > 0:
        return operation(x.lo, y.lo), operation(x.hi, y.hi)
    values = [operation(a, b) for a in _distinct(x) for b in _distinct(y)]
    lo, hi = _extremes(values)
    if len(values) > 1 and not (x.least >= 0 and y.least >= 0) and not (np.all(lo) and np.all(hi)):
        # NumPy takes the two zeros for equal, but their signs say on which side an underflow lies.
        signs = [np.signbit(value) for value in values]
        lo = np.where((lo == 0) & reduce(np.logical_or, signs), -0.0, lo)
        hi = np.where((hi == 0) & ~reduce(np.logical_and, signs), 0.0, hi)
    elif len(values) > 1 and x.least >= 0 and y.least >= 0:
        lo, hi = np.abs(lo), np.abs(hi)
    return lo, hi


def _extremes(values: list[Any]) -> tuple[Any, Any]:
    return reduce(np.minimum, values), reduce(np.maximum, values)
