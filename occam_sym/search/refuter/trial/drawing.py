"""Random values: the mood of an instance, a number within its limits, and a function given by a formula."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from occam_sym.search.refuter.trial.floats import TIE, flattened

_SIMPLE = (1.0, 2.0, 0.5, 3.0, 1.0, 2.0, 0.25, 4.0, 0.75, 0.1)
_INSIDE = 1e-3  # how far from an open end a value stands


@dataclass(frozen=True)
class Mood:
    size: int  # about how long a sum is, and how many points a set has
    is_signed: bool = False  # whether a value that nothing limits may be negative
    is_simple: bool = False
    is_alike: bool = False  # whether a function tends to one value, where Jensen and its kin are tight
    spread: float = 0.0  # of the symbols' sizes, in powers of ten
    scale: float = 1.0
    edges: float = 0.1  # the chance that a value stands at a constant end of its range
    tight: float = 0.3  # the chance that an earlier inequality is met with equality


MOODS = (
    Mood(2, is_simple=True, edges=0.0),
    Mood(3, is_signed=True, edges=0.0),
    Mood(2, tight=1.0, scale=0.3),
    Mood(2, is_signed=True, is_simple=True, edges=0.4, tight=0.7),
    Mood(2, spread=1.5, tight=0.7),
    Mood(3, is_alike=True, tight=1.0, edges=0.3),
    Mood(4, edges=0.0, tight=0.0),
    Mood(2, is_signed=True, spread=1.0, tight=0.7),
    Mood(1, tight=0.8, edges=0.4, spread=0.5),
    Mood(3, scale=0.1, spread=0.5, edges=0.3),
    Mood(2, scale=20.0, spread=1.0, tight=0.8),
)
# A bound that lacks a factor of the dimension holds on short sums.
LONG_MOODS = (
    Mood(12, is_alike=True, tight=1.0),
    Mood(60, is_alike=True, tight=1.0, edges=1.0),
    Mood(60, edges=0.0),
)


class Room:
    """The values that the facts leave to one unknown."""

    __slots__ = ("high", "high_is_linked", "is_integer", "low", "low_is_linked")

    def __init__(self, is_integer: bool) -> None:
        self.is_integer, self.low, self.high = is_integer, -math.inf, math.inf
        self.low_is_linked = self.high_is_linked = False

    def narrow(self, end: float, direction: int, is_open: bool, is_linked: bool) -> None:
        """An end that would leave no room is ignored, and its fact is then found broken and repaired."""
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
        """An infinite `x` asks for that end, wherever it now lies."""
        x = self.low if x < self.low else self.high if x > self.high else x
        if x - x:
            raise OverflowError
        return float(round(x)) if self.is_integer else x


def draw(room: Room, mood: Mood, scale: float, rng: Random) -> float:
    """A value, or an infinity for an end of the room."""
    low, high, chance = room.low, room.high, rng.random()
    has_low, has_high = low > -math.inf, high < math.inf
    if room.low_is_linked or room.high_is_linked:
        if chance < mood.tight:
            is_high = room.high_is_linked and (not room.low_is_linked or rng.random() < 0.5)
            return math.inf if is_high else -math.inf
    elif chance < mood.edges and (has_low or has_high):
        return math.inf if has_high and (not has_low or rng.random() < 0.5) else -math.inf
    sign = -1 if mood.is_signed and rng.random() < 0.45 else 1
    if mood.is_simple:
        for _ in range(4):
            x = rng.choice(_SIMPLE) * sign
            if low <= x <= high and (x >= 1 or x <= -1 or not room.is_integer):
                return x
    size = scale * (0.05 + 3 * rng.random() ** 2)
    if room.is_integer:
        size = size * size + 3 * rng.random()
    if low < 0 < high and (sign > 0 or not has_low):
        low, has_low, high, has_high = (0.0, True, high, has_high) if sign > 0 else (low, has_low, 0.0, True)
    if has_low and has_high:
        share = size / (1 + size) if mood.spread else rng.random()
        return _short(low + (high - low) * share, min(share, 1 - share) * (high - low))
    size *= max(1.0, abs(low if has_low else high) / 4)
    return _short(low + size if has_low else high - size, size)


def draw_small(room: Room, mood: Mood, longest: int, rng: Random) -> float:
    """An integer that counts the terms of a sum, or picks one of them."""
    low = max(room.low, 1.0) if room.high >= 1 else max(room.low, room.high - 2)
    if room.high <= low + 6:
        return float(rng.randint(int(low), int(room.high)))
    if longest > mood.size > 1 and mood.spread:
        return low + int(longest ** rng.random())
    return max(low, mood.size) + (rng.random() < 0.25 and not mood.is_simple)


def _short(x: float, unit: float) -> float:
    return round(x, 2 - math.floor(math.log10(unit))) if unit > 0 else x


class Formula:
    """A smooth function of any arguments, for an unknown that is differentiated, integrated or said to be convex."""

    def __init__(self, rng: Random) -> None:
        self.kind = rng.choice(("square", "square", "cone", "line", "growth", "wave", "step"))
        self.scale = rng.choice((1, 1, 1, -1)) * (0.3 + rng.random())
        self.shift = rng.random()
        self._weights = [(0.2 + rng.random(), 2 * rng.random() - 1) for _ in range(7)]

    def at(self, arguments: Sequence[float], room: Room) -> float:
        pairs = [(x, *self._weights[n % 7]) for n, x in enumerate(flattened(arguments))]
        if self.kind in ("square", "cone"):
            y = sum([w * (x - centre) ** 2 for x, w, centre in pairs])
            y = math.sqrt(1 + y) if self.kind == "cone" else y
        else:
            y = sum([w * (x - centre) for x, w, centre in pairs])
            y = {"line": float, "growth": math.exp, "wave": math.sin, "step": math.tanh}[self.kind](y)
        y = self.scale * y + self.shift
        if room.low > -math.inf and room.high < math.inf:
            return room.nearest(room.low + (room.high - room.low) * (1 + math.tanh(y / 2)) / 2)
        if room.low > -math.inf:
            return room.nearest(room.low + math.hypot(y, 0.1))
        return room.nearest(room.high - math.hypot(y, 0.1) if room.high < math.inf else y)
