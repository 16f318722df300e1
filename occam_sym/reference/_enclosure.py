"""A certified value: two mpmath numbers with the truth between them."""

import math
import sys
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import mpmath
from flint import arb
from mpmath.libmp import from_man_exp

from occam_sym.balls.precision import working_precision
from occam_sym.balls.unit import Split
from occam_sym.reference._decimals import Rounded, round_down, round_up
from occam_sym.reference._ties import ball_of
from occam_sym.tails.subnormals import with_subnormals

Mpf: TypeAlias = Any
_SPARE_BITS = 20


def bits_for(digits: int) -> int:
    return math.ceil(digits * math.log2(10)) + _SPARE_BITS


def to_mpf(exact: arb) -> Mpf:
    """The same number, whatever mpmath's working precision is."""
    mantissa, exponent = exact.man_exp()
    return mpmath.mp.make_mpf(from_man_exp(int(mantissa), int(exponent)))


@dataclass(frozen=True, repr=False)
class Enclosure:
    """`lo <= value <= hi`, to `digits` significant digits. `exact` is the value, if it is known as a rational."""

    lo: Mpf
    hi: Mpf
    digits: int
    exact: Fraction | None

    @property
    def mid(self) -> Mpf:
        return mpmath.ldexp(mpmath.fadd(self.lo, self.hi, prec=bits_for(self.digits) + 16), -1)

    @property
    @with_subnormals
    def float_above(self) -> float:
        """The least float that is not below `hi`."""
        nearest = _nearby_float(self.hi)
        return nearest if nearest >= self.hi else math.nextafter(nearest, math.inf)

    @property
    @with_subnormals
    def float_below(self) -> float:
        """The greatest float that is not above `lo`."""
        nearest = _nearby_float(self.lo)
        return nearest if nearest <= self.lo else math.nextafter(nearest, -math.inf)

    def decimals(self, digits: int | None = None) -> tuple[str, str]:
        """Both ends as text, each rounded outward."""
        if self.lo == mpmath.inf:
            return "inf", "inf"
        low, high = self._rounded(digits or self.digits)
        return str(low), str(high)

    def _rounded(self, digits: int) -> tuple[Rounded, Rounded]:
        ends = (self.lo, self.hi) if self.exact is None else (self.exact, self.exact)
        low, high = round_down(ends[0], digits), round_up(ends[1], digits)
        return (low.trimmed(), high.trimmed()) if low == high else (low, high)

    def __repr__(self) -> str:
        low, high = self.decimals()
        return f"{low} exactly" if low == high else f"[{low}, {high}]"

    def _repr_latex_(self) -> str:
        if self.lo == mpmath.inf:
            return r"$\infty$"
        low, high = self._rounded(self.digits)
        return f"${low.latex()}$" if low == high else rf"$\left[{low.latex()},\ {high.latex()}\right]$"


@dataclass(frozen=True, repr=False)
class Probability(Enclosure):
    """An enclosure of p that also knows 1 - p to as many significant digits."""

    _rest: Enclosure

    @property
    def complement(self) -> "Probability":
        own = Enclosure(self.lo, self.hi, self.digits, self.exact)
        return Probability(self._rest.lo, self._rest.hi, self.digits, self._rest.exact, own)


def _nearby_float(value: Mpf) -> float:
    """One of the two floats around `value`."""
    if abs(value) > sys.float_info.max:
        return math.inf if value > 0 else -math.inf
    return float(value) if abs(value) >= math.ulp(0.0) else 0.0


def enclosure_of(ball: arb, digits: int) -> Enclosure:
    with working_precision(bits_for(digits) + 8):
        low, high = (ball, ball) if ball.is_exact() else (ball.lower(), ball.upper())
    return Enclosure(to_mpf(low), to_mpf(high), digits, None)


def exact_enclosure(value: Fraction, digits: int) -> Enclosure:
    dyadic = value.denominator.bit_count() == 1
    with working_precision(bits_for(digits) + 8 + dyadic * value.numerator.bit_length()):
        ends = enclosure_of(ball_of(value), digits)
    return Enclosure(ends.lo, ends.hi, digits, value)


def probability_of(value: Split | Fraction, digits: int) -> Probability:
    if isinstance(value, Fraction):
        own, rest = (exact_enclosure(x, digits) for x in (value, 1 - value))
    else:
        own, rest = (enclosure_of(x, digits) for x in value)
    own, rest = (Enclosure(x.lo, min(x.hi, mpmath.mp.one), digits, x.exact) for x in (own, rest))
    return Probability(own.lo, own.hi, digits, own.exact, rest)
