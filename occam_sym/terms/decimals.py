"""Exact numbers as digits, for plain text and LaTeX alike."""

from decimal import Decimal, localcontext
from fractions import Fraction

from flint import fmpz


def decimal_text(value: Fraction) -> str:
    """A number with a finite decimal expansion, in full; any other as a quotient in brackets."""
    # Python limits the digits of str(int).
    top, bottom = (str(fmpz(value.numerator)), str(fmpz(value.denominator)))
    if value.denominator == 1:
        return top
    if pow(10, value.denominator.bit_length(), value.denominator):
        return f"({top}/{bottom})"
    with localcontext(prec=len(top) + value.denominator.bit_length()):
        return str(Decimal(top) / Decimal(bottom)).lower()
