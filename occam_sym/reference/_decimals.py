"""Decimals rounded to a chosen side, however large or small the number."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

from flint import arb, fmpz

from occam_sym.balls.precision import working_precision
from occam_sym.balls.unit import magnitude
from occam_sym.reference._exact import Exact, exact

_SMALLEST_PLAIN_POWER = -4
_LARGEST_PLAIN_POWER = 20


class Rounded(NamedTuple):
    """`figures * 10**last`."""

    figures: int
    last: int

    def trimmed(self) -> "Rounded":
        """The same number without trailing zeros."""
        text = str(fmpz(self.figures))
        zeros = len(text) - len(text.rstrip("0")) if self.figures else 0
        return Rounded(self.figures // 10**zeros, self.last + zeros)

    def __str__(self) -> str:
        if self.figures == 0:
            return "0"
        sign, text = "-" * (self.figures < 0), str(fmpz(abs(self.figures)))
        power = len(text) + self.last - 1
        if _SMALLEST_PLAIN_POWER <= power < 0:
            return f"{sign}0.{'0' * (-power - 1)}{text}"
        if 0 <= power < max(len(text), _LARGEST_PLAIN_POWER):
            whole, decimals = text[: power + 1].ljust(power + 1, "0"), text[power + 1 :]
            return f"{sign}{whole}.{decimals}".rstrip(".")
        return f"{sign}{text[0]}.{text[1:]}".rstrip(".") + f"e{fmpz(power)}"

    def latex(self) -> str:
        figures, _, power = str(self).partition("e")
        return rf"{figures} \times 10^{{{power}}}" if power else figures


def round_up(value: Any, digits: int) -> Rounded:
    """A decimal of `digits` significant digits that is not below `value`: the safe side for an upper bound."""
    return _rounded(value, digits, upward=True)


def round_down(value: Any, digits: int) -> Rounded:
    """A decimal of `digits` significant digits that is not above `value`."""
    return _rounded(value, digits, upward=False)


def _rounded(value: Any, digits: int, upward: bool) -> Rounded:
    number = exact(value)
    if number is None:
        raise ValueError(f"{value} has no decimal digits")
    if number.mantissa == 0:
        return Rounded(0, 0)
    negative = number.mantissa < 0
    size = Exact(abs(number.mantissa), number.base, number.exponent)
    away = upward != negative
    with working_precision(64 + size.exponent.bit_length()):
        power = int((size.ball().log() / arb.const_log10()).mid().floor().unique_fmpz())
    last = power - digits - 1  # two figures too many, since the power may be one out
    figures = _in_units(size, last, digits, away)
    while figures >= 10**digits:
        figures, last = -(-figures // 10) if away else figures // 10, last + 1
    return Rounded(-figures if negative else figures, last)


def _in_units(size: Exact, last: int, digits: int, away: bool) -> int:
    """`size / 10**last`, rounded to an integer."""
    if size.exponent == 0 or size.base == 10:
        scaled = size.mantissa * Fraction(10) ** (size.exponent - last)
        return math.ceil(scaled) if away else math.floor(scaled)
    with working_precision(64):
        scale_bits = magnitude(size.ball()).bit_length()
    with working_precision(4 * digits + 128 + scale_bits):
        ball = size.ball() * arb(10) ** -last
        return int((ball.upper().ceil() if away else ball.lower().floor()).unique_fmpz())
