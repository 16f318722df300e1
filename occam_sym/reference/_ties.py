"""Rational values of `Bin` and `Bin_inv`. Balls alone never tell such a value from its neighbours."""

from fractions import Fraction

from flint import arb, fmpq, fmpz

from occam_sym.balls.binomial import tail_root
from occam_sym.balls.precision import working_precision
from occam_sym.balls.unit import Split

_HALF = Fraction(1, 2)
_MOST_BITS = 200_000
_MOST_BIT_OPERATIONS = 10**8
_SPARE_BITS = 8


def ball_of(x: Fraction) -> arb:
    return arb(fmpq(x.numerator, x.denominator))


def fraction_of(exact: arb) -> Fraction:
    mantissa, exponent = exact.man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def rational_tail(m: int, k: int, p: Fraction) -> Fraction | None:
    """`Bin(m, k, p)` exactly, or None where that would take long."""
    if k < 0 or k >= m:
        return Fraction(k >= m)
    if p in (0, 1):
        return 1 - p
    if 2 * k + 1 == m and p == _HALF:  # by symmetry
        return _HALF
    if 2 * k >= m:
        other = rational_tail(m, m - k - 1, 1 - p)
        return None if other is None else 1 - other
    size = m * p.denominator.bit_length()
    if size > _MOST_BITS or size * k > _MOST_BIT_OPERATIONS:
        return None
    hits, misses = p.numerator, p.denominator - p.numerator
    total = term = fmpz(misses) ** m
    for j in range(k):
        term = term * ((m - j) * hits) // ((j + 1) * misses)
        total += term
    value = fmpq(total, fmpz(p.denominator) ** m)
    return Fraction(int(value.p), int(value.q))


def rational_root(m: int, k: int, level: Fraction) -> Fraction | None:
    """`Bin_inv(m, k, level)` if it is found to be rational. None proves nothing."""
    if k >= m or level == 0:
        return Fraction(1)
    if level == 1:
        return Fraction(0)
    if 2 * k + 1 == m and level == _HALF:
        return _HALF
    if m == 1:
        return 1 - level
    # A root with denominator b gives the level the denominator b^m, but for a small common factor.
    level_bits = level.denominator.bit_length()
    if level_bits > _MOST_BITS or m > level_bits + 4 * _SPARE_BITS:
        return None
    root_bits = level_bits // m + _SPARE_BITS
    with working_precision(2 * root_bits + 32):
        root = tail_root(m, k, Split(ball_of(level), ball_of(1 - level))).p
        candidate = fraction_of(root.mid()).limit_denominator(2**root_bits)
        if root.overlaps(ball_of(candidate)) and rational_tail(m, k, candidate) == level:
            return candidate
    return None
