"""Numbers exactly as the user gave them. `1e-1000000000` is never expanded."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

from flint import arb, fmpz

from occam_sym.balls.precision import extra_precision
from occam_sym.balls.unit import Split
from occam_sym.reference._ties import ball_of
from occam_sym.tails.subnormals import with_subnormals

_DECIMAL = re.compile(r"([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:[eE]([+-]?\d{1,100}))?", re.ASCII)
_RATIO = re.compile(r"([+-]?)(\d+)\s*/\s*(0*[1-9]\d*)", re.ASCII)
_LONGEST_TEXT = 50_000
_EXPANDED_EXPONENT = 10_000


@dataclass(frozen=True)
class Exact:
    """`mantissa * base**exponent`. The exponent is 0 unless the number is astronomically far from 1."""

    mantissa: Fraction
    base: int = 2
    exponent: int = 0

    @classmethod
    def scaled(cls, mantissa: int, base: int, exponent: int) -> "Exact":
        if mantissa == 0:
            return cls(Fraction(0))
        if abs(exponent) <= _EXPANDED_EXPONENT + mantissa.bit_length():
            return cls(mantissa * Fraction(base) ** exponent)
        while mantissa % base == 0:  # so that equal numbers compare equal
            mantissa, exponent = mantissa // base, exponent + 1
        return cls(Fraction(mantissa), base, exponent)

    @property
    def fraction(self) -> Fraction | None:
        return None if self.exponent else self.mantissa

    @property
    def size(self) -> int:
        """Bits needed to write the mantissa."""
        return self.mantissa.numerator.bit_length() + self.mantissa.denominator.bit_length()

    def at_most(self, limit: int) -> bool:
        """For a number that is not negative, and a limit from 1 to 2^10000."""
        return self.exponent < 0 if self.exponent else self.mantissa <= limit

    def ball(self) -> arb:
        if not self.exponent:
            return ball_of(self.mantissa)
        with extra_precision(self.exponent.bit_length()):
            return ball_of(self.mantissa) * arb(self.base) ** self.exponent

    def split(self) -> Split:
        return Split.of(self.ball()) if self.exponent else Split(self.ball(), ball_of(1 - self.mantissa))


def decimal_parts(text: str) -> tuple[int, int] | None:
    """The digits as an integer, and the power of ten of the last one."""
    match = _DECIMAL.fullmatch(text.strip()) if len(text) <= _LONGEST_TEXT else None
    if match is None:
        return None
    sign, whole, decimals, exponent = match.groups()
    return _integer(sign, whole + decimals), int(exponent or 0) - len(decimals)


@with_subnormals
def exact(value: Any) -> Exact | None:
    """None if `value` is not a finite real number."""
    if isinstance(value, Exact):
        return value
    if isinstance(value, str | Decimal):
        return _from_text(str(value))
    if isinstance(value, Rational):
        return Exact(Fraction(int(value.numerator), int(value.denominator)))
    if hasattr(value, "_mpf_"):  # mpmath's numbers and SymPy's floats
        negative, mantissa, exponent, _ = value._mpf_
        if mantissa == 0 and exponent != 0:
            return None
        return Exact.scaled(int(-mantissa if negative else mantissa), 2, int(exponent))
    if hasattr(value, "as_integer_ratio"):
        try:
            return Exact(Fraction(*value.as_integer_ratio()))
        except (ValueError, OverflowError):
            return None
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        return exact(value.item())
    return None


def _from_text(text: str) -> Exact | None:
    if parts := decimal_parts(text):
        return Exact.scaled(parts[0], 10, parts[1])
    if len(text) <= _LONGEST_TEXT and (match := _RATIO.fullmatch(text.strip())):
        sign, top, bottom = match.groups()
        return Exact(Fraction(_integer(sign, top), _integer("", bottom)))
    return None


def _integer(sign: str, digits: str) -> int:
    size = int(fmpz(digits))  # int() refuses long strings
    return -size if sign == "-" else size
