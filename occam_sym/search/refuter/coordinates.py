"""A variable's position relative to the interval that its bounds leave it, so that it follows when they move."""

import math
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from flint import fmpq, fmpz

from occam_sym.balls.values import ONE, ZERO
from occam_sym.terms.term import Term

LOW, HIGH = "<low", "<high"
FARTHEST = 4000.0  # in bits

Strategy = Literal["simple", "typical", "extreme", "tight"]

_SIMPLE_INTEGERS = [fmpq(n) for n in (1, 2, 0, 3, 4, 5, -1, 10, -2, 100)]
_SIMPLE_REALS = [fmpq(x) for x in "1 1/2 0 2 -1 1/4 3/4 1/3 2/3 3 1/10 -2 -1/2 3/2 4 1/20 10 9/10".split()]  # noqa: SIM905
_CENTRES = [ZERO, ONE, fmpq(1, 2)]
_MANTISSA_BITS = 36
_JUST_INSIDE = 24.0


class Coordinate(NamedTuple):
    """A step of `2**reach` from `anchor`, which is an end, an earlier variable or a number.

    Towards an end, `2**reach` is the ratio of the step to what is left, so a reach of infinity is that end.
    """

    anchor: str | fmpq | Term
    sign: int = 1
    reach: float = -math.inf


@dataclass(slots=True)
class Room:
    """An interval with rational ends, None where it has none."""

    is_integer: bool
    low: fmpq | None = None
    high: fmpq | None = None
    low_is_open: bool = False
    high_is_open: bool = False
    linked: tuple[str, ...] = ()  # the ends that depend on other variables

    def narrow(self, end: fmpq, direction: int, is_open: bool) -> bool:
        """Whether this end is the tightest so far."""
        if self.is_integer:
            end *= direction
            end, is_open = fmpq(end.floor() + 1 if is_open else end.ceil()) * direction, False
        if direction > 0 and (self.low is None or end > self.low or (is_open and end == self.low)):
            self.low, self.low_is_open = end, is_open
        elif direction < 0 and (self.high is None or end < self.high or (is_open and end == self.high)):
            self.high, self.high_is_open = end, is_open
        else:
            return False
        return True

    def holds(self, x: fmpq) -> bool:
        low, high = self.low, self.high
        return bool(
            (low is None or (x > low if self.low_is_open else x >= low))
            and (high is None or (x < high if self.high_is_open else x <= high))
            and (not self.is_integer or x.q == 1)
        )

    def place(self, anchor: fmpq, sign: int, reach: float) -> fmpq | None:
        """The point at a coordinate's step from `anchor`; just inside, if that is an open end."""
        end = self.high if sign > 0 else self.low
        if reach == -math.inf and self.holds(anchor):
            return anchor
        if reach == math.inf and end is not None and self.holds(end):
            return end
        if math.isinf(reach):
            reach = math.copysign(_JUST_INSIDE, reach)
        step = power_of_two(reach)
        x = anchor + sign * step if end is None else anchor + (end - anchor) * step / (1 + step)
        if self.is_integer:
            x = fmpq(x.round())
        return x if self.holds(x) else None

    def coordinate_of(self, x: fmpq) -> Coordinate:
        """The coordinate that gives about `x`, from the nearest of the ends and 0."""
        anchors = [(LOW, self.low), (HIGH, self.high), (ZERO, ZERO if self.holds(ZERO) else None)]
        name, anchor = min(
            (pair for pair in anchors if pair[1] is not None), key=lambda pair: abs(x - pair[1])
        )
        sign = -1 if name is HIGH or x < anchor else 1
        end = self.high if sign > 0 else self.low
        if x == anchor:
            return Coordinate(name, sign)
        return Coordinate(name, sign, log2(abs(x - anchor)) - (0 if end is None else log2(abs(end - x))))


def power_of_two(exponent: float) -> fmpq:
    exponent = max(-FARTHEST, min(exponent, FARTHEST))
    shift = math.floor(exponent) - _MANTISSA_BITS
    mantissa = round(2 ** (exponent - shift))
    return fmpq(mantissa << shift) if shift >= 0 else fmpq(mantissa, fmpz(1) << -shift)


def log2(x: fmpq) -> float:
    return math.log2(int(x.p)) - math.log2(int(x.q))


def random_coordinate(rng: Random, strategy: Strategy, room: Room, earlier: list[str]) -> Coordinate:
    ends = [Coordinate(LOW)] * (room.low is not None) + [Coordinate(HIGH, -1)] * (room.high is not None)
    if strategy == "tight" and room.linked and rng.random() < 0.8:
        return Coordinate(LOW) if rng.choice(room.linked) is LOW else Coordinate(HIGH, -1)
    chance = rng.random()
    if (
        strategy == "tight"
        and len(ends) == 2
        and not (room.low_is_open or room.high_is_open)
        and chance > 0.6
    ):
        return rng.choice(ends)  # bounded random variables are at their worst on two points
    if strategy == "simple" or chance < 0.15:
        simple = _SIMPLE_INTEGERS if room.is_integer else _SIMPLE_REALS
        for _ in range(4 if chance > 0.05 else 0):
            x = simple[int(len(simple) * rng.random() ** 2)]
            if room.holds(x):
                return Coordinate(x)
        if ends:
            end = rng.choice(ends)
            is_open = room.low_is_open if end.anchor is LOW else room.high_is_open
            return end._replace(reach=0.0) if is_open or rng.random() < 0.3 else end
    start = rng.choice(ends or [Coordinate(ZERO, 1), Coordinate(ZERO, -1)])
    if chance < 0.32 and ends:
        return start
    if chance < 0.44 and not room.is_integer:
        anchor = rng.choice(earlier if earlier and chance < 0.4 else _CENTRES)
        return Coordinate(
            anchor, rng.choice((-1, 1)), -rng.expovariate(0.2) if rng.random() < 0.8 else -math.inf
        )
    if chance < 0.55 and room.holds(ZERO) and room.low != 0:
        start = Coordinate(ZERO, rng.choice((-1, 1)))
    is_bounded = len(ends) == 2
    if strategy == "extreme" and rng.random() < 0.6:
        far = 4 * 2 ** (5 * rng.random() ** 1.5 + 4.5 * (rng.random() < 0.08))
        is_large = not is_bounded and (room.is_integer or rng.random() < 0.5)
        return start._replace(reach=far if is_large else -far)
    return start._replace(reach=rng.gauss(2 if room.is_integer and not is_bounded else 0, 2.2))
