"""The inverses in plain mpmath, at the caller's precision.

They are a second opinion on the certified values: only the reading of the arguments is shared, and nothing here
is certified. The unknown is the log odds x of p, in which kl is convex and the log of the binomial tail is concave.
"""

from collections.abc import Callable
from itertools import count
from typing import Any, TypeAlias

from mpmath import mp

from occam_sym.errors import InputError
from occam_sym.reference import _arguments
from occam_sym.reference._exact import Exact

__all__ = ["bin_inv", "bin_inv_lower", "kl_inv", "kl_inv_lower"]

Mpf: TypeAlias = Any
_GUARD_BITS = 30


def bin_inv(m: Any, k: Any, delta: Any, *, bits: Any = 0, nats: Any = 0) -> Mpf:
    """The largest p with `Bin(m, k, p) >= delta * 2**-bits * exp(-nats)`."""
    m, k = _arguments.counts(m, k)
    return _rate(_tail_root(m, k, _arguments.Level.read(delta, bits, nats)))


def bin_inv_lower(m: Any, k: Any, delta: Any, *, bits: Any = 0, nats: Any = 0) -> Mpf:
    """`1 - bin_inv(m, m - k, ...)`, with all its digits."""
    m, k = _arguments.counts(m, k)
    return _rate(mp.fneg(_tail_root(m, m - k, _arguments.Level.read(delta, bits, nats)), exact=True))


def kl_inv(q: Any, c: Any) -> Mpf:
    """The largest p in [q, 1] with `kl(q, p) <= c`."""
    return _kl_inverse(_arguments.probability("q", q), _arguments.penalty("c", c), 1)


def kl_inv_lower(q: Any, c: Any) -> Mpf:
    """`1 - kl_inv(1 - q, c)`, with all its digits."""
    return _kl_inverse(_arguments.probability("q", q), _arguments.penalty("c", c), -1)


def _kl_inverse(q: Exact, c: Exact | None, side: int) -> Mpf:
    if c is None:
        return mp.mpf(side > 0)
    with mp.extraprec(_GUARD_BITS):
        seen, rest = _with_complement(q)[::side]
    # The log odds can be as large as c/rest, and p needs their digits after the point.
    with mp.extraprec(_GUARD_BITS + _whole_bits(_number(c) / (rest or 1))):
        seen, rest = _with_complement(q)[::side]
        x = side * _kl_root(seen, rest, _number(c))
    return _rate(x)


def _kl_root(q: Mpf, rest: Mpf, c: Mpf) -> Mpf:
    """The log odds above those of q at which kl is c. `rest` is 1 - q."""
    if not rest or not q:
        return mp.log(mp.expm1(c)) if rest else mp.inf
    start = mp.log(q / rest)
    # Where the gap u is small, kl is about q*rest*u**2/2, and its two terms cancel to that.
    low, high = mp.zero, 1 + (c - rest * mp.log(rest) - q * mp.log(q)) / rest - start
    tolerance = mp.eps * (1 + abs(start) + high)
    with mp.extraprec(mp.prec):
        while high - low > tolerance:
            u = (low + high) / 2
            rare, gap = (q, u) if q < rest else (rest, -u)
            kl = mp.log1p(rare * mp.expm1(gap)) - rare * gap
            low, high = (u, high) if kl < c else (low, u)
    return start + low


def _tail_root(m: int, k: int, level: _arguments.Level) -> Mpf:
    """The log odds at which the tail meets the level."""
    if k == m or not level.delta.mantissa:
        return mp.inf
    wanted = mp.prec + _GUARD_BITS
    with mp.workprec(wanted + m.bit_length() + _whole_bits(_cost(level))):
        cost = _cost(level)
        if cost >= mp.ln2:
            return _beta_root(k + 1, m - k, cost, wanted)
        return -_beta_root(m - k, k + 1, -mp.log(-mp.expm1(-cost)), wanted) if cost else -mp.inf


def _cost(level: _arguments.Level) -> Mpf:
    """The log of 1/level."""
    delta, rest = _with_complement(level.delta)
    own = mp.log(delta) if delta < rest else mp.log1p(-rest)
    return _number(level.bits) * mp.ln2 + _number(level.nats) - own


def _beta_root(a: int, b: int, cost: Mpf, wanted: int) -> Mpf:
    """The x beyond which the log odds of a Beta(a, b) variable lie with probability `exp(-cost)`, at most 1/2."""
    m, log_beta = a + b - 1, mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)
    # Chernoff's bound starts beyond the root, and from there Newton's method on a concave function cannot overshoot.
    with mp.workprec(60 + m.bit_length()):
        x = _kl_root(mp.mpf(a - 1) / m, mp.mpf(b) / m, cost / m)
    bits = 40
    while True:
        log_density = -a * mp.log1p(mp.exp(-x)) - b * mp.log1p(mp.exp(x)) - log_beta
        ratio = _tail_over_density(a, b, x, bits)
        step = (log_density + mp.log(ratio) + cost) * ratio
        x += step
        correct = -mp.mag(step / ratio) if step else wanted
        if bits == wanted and 2 * correct >= wanted:
            return x
        bits = min(max(bits, 4 * correct), wanted)


def _tail_over_density(a: int, b: int, x: Mpf, bits: int) -> Mpf:
    """The beta tail divided by its density at x, by quadrature, so that the work hardly depends on a and b."""
    sign = 1 if x < 0 else -1  # the smaller of p and 1 - p carries the digits
    small, weight = 1 / (1 + mp.exp(abs(x))), a if x < 0 else -b
    width = 1 / (abs(weight - sign * (a + b) * small) + mp.sqrt((a + b) * small))

    def density(t: Mpf) -> Mpf:
        with mp.extraprec((a + b).bit_length()):
            u = t * width
            return mp.exp(weight * u - (a + b) * mp.log(1 + small * (mp.exp(sign * u) - 1)))

    with mp.workprec(bits):
        return width * mp.quad(density, _until_negligible(density), method="gauss-legendre")


def _until_negligible(density: Callable[[Mpf], Mpf]) -> list[int]:
    last = next(n for n in count(1) if density(mp.mpf(2**n)) < mp.eps)
    return [0, *(2**n for n in range(1, last + 1))]


def _number(value: Exact) -> Mpf:
    return (
        mp.mpf(value.mantissa.numerator) / value.mantissa.denominator * mp.mpf(value.base) ** value.exponent
    )


def _with_complement(value: Exact) -> tuple[Mpf, Mpf]:
    return _number(value), 1 - _number(value) if value.exponent else _number(Exact(1 - value.mantissa))


def _whole_bits(value: Mpf) -> int:
    bits = max(int(mp.mag(value)), 0) if value else 0
    if bits > _arguments.MOST_EXPONENT_BITS:
        raise InputError("these arguments are too extreme: the result's exponent is too long to write down")
    return bits


def _rate(log_odds: Mpf) -> Mpf:
    with mp.extraprec(_GUARD_BITS):
        p = 1 / (1 + mp.exp(mp.fneg(log_odds, exact=True)))
    return +p
