"""Random values: the strategy of an instance, a number within its limits, and a smooth function."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from occam_sym.search.refuter.trial.floats import TIE, flattened

_SIMPLE = (1.0, 2.0, 0.5, 3.0, 1.0, 2.0, 0.25, 4.0, 0.75, 0.1)
_INSIDE = 1e-3  # how far from an open end a value stands


@dataclass(frozen=True)
class Strategy:
    """How the values of one instance are drawn. Each strategy is good at exposing some kind of false claim."""

    size: int  # about how long a sum is, and how many points a set has
    is_signed: bool = False  # whether a value that nothing limits may be negative
    is_simple: bool = False
    is_alike: bool = (
        False  # whether a function tends to one value, where inequalities like Jensen's are tight
    )
    spread: float = 0.0  # of the symbols' sizes, in powers of ten
    scale: float = 1.0
    edges: float = 0.1  # the chance that a value stands at a constant end of its range
    tight: float = 0.3  # the chance that an earlier inequality is met with equality
    is_extreme: bool = False  # whether each value of a bounded function stands at an end of its range


STRATEGIES = (
    Strategy(2, is_simple=True, edges=0.0),
    Strategy(3, is_signed=True, edges=0.0),
    Strategy(2, tight=1.0, scale=0.3),
    Strategy(2, is_signed=True, is_simple=True, edges=0.4, tight=0.7),
    Strategy(2, spread=1.5, tight=0.7),
    Strategy(3, is_alike=True, tight=1.0, edges=0.3),
    Strategy(4, edges=0.0, tight=0.0),
    Strategy(2, is_signed=True, spread=1.0, tight=0.7),
    Strategy(1, tight=0.8, edges=0.4, spread=0.5),
    Strategy(3, scale=0.1, spread=0.5, edges=0.3),
    Strategy(2, scale=20.0, spread=1.0, tight=0.8),
)
# A bound that lacks a factor of the dimension holds on short sums.
LONG_STRATEGIES = (
    Strategy(12, is_alike=True, tight=1.0),
    Strategy(60, is_alike=True, tight=1.0, edges=1.0),
    Strategy(60, edges=0.0),
)


class AllowedRange:
    """The values that the facts leave to one unknown. An end is *linked* if it depends on other unknowns."""

    __slots__ = ("high", "high_is_linked", "is_integer", "low", "low_is_linked")

    def __init__(self, is_integer: bool) -> None:
        self.is_integer, self.low, self.high = is_integer, -math.inf, math.inf
        self.low_is_linked = self.high_is_linked = False

    def narrow(self, end: float, direction: int, is_open: bool, is_linked: bool) -> None:
        """Move one end inwards, unless that would leave no value. Its fact is then found broken later, and repaired."""
        if self.is_integer:
            end *= direction
            end = direction * float(math.floor(end + TIE) + 1 if is_open else math.ceil(end - TIE))
        elif is_open:
            width = self.high - end if direction > 0 else end - self.low
            end += direction * _INSIDE * min(abs(end) or 0.1, abs(width))
        if self.low <= end <= self.high:
            if direction > 0:
                self.low, self.low_is_linked = end, is_linked
            else:
                self.high, self.high_is_linked = end, is_linked

    def nearest(self, x: float) -> float:
        """The allowed value nearest to x. An infinite x stands for that end, wherever it now lies."""
        x = self.low if x < self.low else self.high if x > self.high else x
        if x - x:
            raise OverflowError
        return float(round(x)) if self.is_integer else x


def draw(allowed: AllowedRange, strategy: Strategy, scale: float, rng: Random) -> float:
    """A value, or an infinity that stands for an end of the range."""
    low, high, chance = allowed.low, allowed.high, rng.random()
    has_low, has_high = low > -math.inf, high < math.inf
    if allowed.low_is_linked or allowed.high_is_linked:
        if chance < strategy.tight:
            is_high = allowed.high_is_linked and (not allowed.low_is_linked or rng.random() < 0.5)
            return math.inf if is_high else -math.inf
    elif chance < strategy.edges and (has_low or has_high):
        return math.inf if has_high and (not has_low or rng.random() < 0.5) else -math.inf
    sign = -1 if strategy.is_signed and rng.random() < 0.45 else 1
    if strategy.is_simple:
        for _ in range(4):
            x = rng.choice(_SIMPLE) * sign
            if low <= x <= high and (x >= 1 or x <= -1 or not allowed.is_integer):
                return x
    size = scale * (0.05 + 3 * rng.random() ** 2)
    if allowed.is_integer:
        size = size * size + 3 * rng.random()
    if low < 0 < high and (sign > 0 or not has_low):
        low, has_low, high, has_high = (0.0, True, high, has_high) if sign > 0 else (low, has_low, 0.0, True)
    if has_low and has_high:
        share = size / (1 + size) if strategy.spread else rng.random()
        return _short(low + (high - low) * share, min(share, 1 - share) * (high - low))
    size *= max(1.0, abs(low if has_low else high) / 4)
    return _short(low + size if has_low else high - size, size)


def draw_small(allowed: AllowedRange, strategy: Strategy, longest: int, rng: Random) -> float:
    """An integer that counts the terms of a sum, or picks one of them."""
    low = max(allowed.low, 1.0) if allowed.high >= 1 else max(allowed.low, allowed.high - 2)
    if allowed.high <= low + 6:
        return float(rng.randint(int(low), int(allowed.high)))
    if longest > strategy.size > 1 and strategy.spread:
        return low + int(longest ** rng.random())
    return max(low, strategy.size) + (rng.random() < 0.25 and not strategy.is_simple)


def _short(x: float, unit: float) -> float:
    return round(x, 2 - math.floor(math.log10(unit))) if unit > 0 else x


class SmoothFunction:
    """A smooth function of any arguments, for an unknown that is differentiated, integrated or said to be convex."""

    def __init__(self, rng: Random) -> None:
        self.kind = rng.choice(("square", "square", "cone", "line", "growth", "wave", "step"))
        self.scale = rng.choice((1, 1, 1, -1)) * (0.3 + rng.random())
        self.shift = rng.random()
        self._weights = [(0.2 + rng.random(), 2 * rng.random() - 1) for _ in range(7)]

    def at(self, arguments: Sequence[float], allowed: AllowedRange) -> float:
        pairs = [(x, *self._weights[n % 7]) for n, x in enumerate(flattened(arguments))]
        if self.kind in ("square", "cone"):
            y = sum([w * (x - centre) ** 2 for x, w, centre in pairs])
            y = math.sqrt(1 + y) if self.kind == "cone" else y
        else:
            y = sum([w * (x - centre) for x, w, centre in pairs])
            y = {"line": float, "growth": math.exp, "wave": math.sin, "step": math.tanh}[self.kind](y)
        y = self.scale * y + self.shift
        if allowed.low > -math.inf and allowed.high < math.inf:
            return allowed.nearest(allowed.low + (allowed.high - allowed.low) * (1 + math.tanh(y / 2)) / 2)
        if allowed.low > -math.inf:
            return allowed.nearest(allowed.low + math.hypot(y, 0.1))
        return allowed.nearest(allowed.high - math.hypot(y, 0.1) if allowed.high < math.inf else y)
