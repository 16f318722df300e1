"""The reference functions: check the arguments, settle ties, and raise the precision until it suffices."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias, TypeVar

import mpmath
from flint import arb, ctx

from occam_sym.balls.binomial import tail_at, tail_root
from occam_sym.balls.kl import kl_at, kl_root
from occam_sym.balls.precision import ONE_AT_A_TIME, extra_precision, working_precision
from occam_sym.balls.unit import Split, magnitude
from occam_sym.errors import InputError
from occam_sym.reference import _arguments
from occam_sym.reference._enclosure import (
    Enclosure,
    Probability,
    bits_for,
    enclosure_of,
    exact_enclosure,
    probability_of,
)
from occam_sym.reference._exact import Exact
from occam_sym.reference._ties import rational_root, rational_tail

Number: TypeAlias = int | float | str | Fraction | Decimal
Balls = TypeVar("Balls", bound=tuple[arb, ...])

_ATTEMPTS = 3
_GUARD_BITS = 16


def bin_inv(
    m: Number, k: Number, delta: Number, *, bits: Number = 0, nats: Number = 0, digits: int = 50
) -> Probability:
    """The largest p with `Bin(m, k, p) >= delta * 2**-bits * exp(-nats)`: the exact upper bound."""
    examples, errors = _arguments.counts(m, k)
    return _bin_inv(examples, errors, _arguments.Level.read(delta, bits, nats), digits)


def bin_inv_lower(
    m: Number, k: Number, delta: Number, *, bits: Number = 0, nats: Number = 0, digits: int = 50
) -> Probability:
    """`1 - bin_inv(m, m - k, ...)`: the exact lower bound."""
    examples, errors = _arguments.counts(m, k)
    return _bin_inv(examples, examples - errors, _arguments.Level.read(delta, bits, nats), digits).complement


def _bin_inv(m: int, k: int, level: _arguments.Level, digits: int) -> Probability:
    digits, fraction = _arguments.digit_count(digits), level.fraction
    with ONE_AT_A_TIME:
        tie = Fraction(1) if k == m else None if fraction is None else rational_root(m, k, fraction)
        if tie is not None:
            return probability_of(tie, digits)
        return probability_of(_certified(lambda: tail_root(m, k, level.split()), digits), digits)


def bin_tail(m: Number, k: Number, p: Number, *, digits: int = 50) -> Probability:
    """`Bin(m, k, p)`: the probability of at most k errors in m examples. k may be any integer."""
    examples, errors = _arguments.sample_size(m), _arguments.integer("k", k)
    rate, digits = _arguments.probability("p", p), _arguments.digit_count(digits)

    def both_tails() -> Split:
        with extra_precision(examples.bit_length()):
            at = rate.split()
        lower = tail_at(examples, errors, at, ctx.prec)
        if lower < 0.75:
            return Split.of(lower)
        return Split(lower, tail_at(examples, examples - errors - 1, at.mirrored(), ctx.prec))

    with ONE_AT_A_TIME:
        if not 0 <= errors < examples:
            return probability_of(Fraction(errors >= 0), digits)
        tie = None if rate.fraction is None else rational_tail(examples, errors, rate.fraction)
        return probability_of(_certified(both_tails, digits) if tie is None else tie, digits)


def kl(q: Number, p: Number, *, digits: int = 50) -> Enclosure:
    """The relative entropy, in nats, of a coin of bias q from one of bias p. It may be infinite."""
    seen, true = _arguments.probability("q", q), _arguments.probability("p", p)
    digits = _arguments.digit_count(digits)

    def entropy() -> tuple[arb]:
        with extra_precision(2 * (seen.size + true.size)):  # all that can cancel where q is near p
            return (kl_at(seen.split(), true.split(), true.ball() - seen.ball()),)

    with ONE_AT_A_TIME:
        if seen == true:
            return exact_enclosure(Fraction(0), digits)
        if true.fraction in (0, 1):
            return Enclosure(mpmath.inf, mpmath.inf, digits, None)
        return enclosure_of(_certified(entropy, digits)[0], digits)


def kl_inv(q: Number, c: Number, *, digits: int = 50) -> Probability:
    """The largest p in [q, 1] with `kl(q, p) <= c`."""
    return _kl_inv(_arguments.probability("q", q), _arguments.penalty("c", c), digits, mirrored=False)


def kl_inv_lower(q: Number, c: Number, *, digits: int = 50) -> Probability:
    """`1 - kl_inv(1 - q, c)`: the smallest p in [0, q] with `kl(q, p) <= c`."""
    return _kl_inv(_arguments.probability("q", q), _arguments.penalty("c", c), digits, mirrored=True)


def _kl_inv(q: Exact, c: Exact | None, digits: int, mirrored: bool) -> Probability:
    digits, end = _arguments.digit_count(digits), Fraction(not mirrored)

    def root(budget: Exact) -> Split:
        start = q.split().mirrored() if mirrored else q.split()
        # The complement is about exp(-c/(1-q)), so that exponent is needed to absolute accuracy.
        exponent_bits = max(magnitude(budget.ball() / start.rest), 0)
        if exponent_bits > _arguments.MOST_EXPONENT_BITS:
            raise InputError(
                f"c/{'q' if mirrored else '(1-q)'} must be below 2**{_arguments.MOST_EXPONENT_BITS}"
            )
        with extra_precision(exponent_bits):
            if mirrored:
                return kl_root(q.split().mirrored(), budget.ball()).mirrored()
            return kl_root(q.split(), budget.ball())

    with ONE_AT_A_TIME:
        if c is None or q.fraction == end:
            return probability_of(end, digits)
        if c.mantissa == 0 and q.fraction is not None:
            return probability_of(q.fraction, digits)
        return probability_of(_certified(lambda: root(c), digits), digits)


def _certified(compute: Callable[[], Balls], digits: int) -> Balls:
    wanted = bits_for(digits)
    for attempt in range(_ATTEMPTS):
        with working_precision((wanted + _GUARD_BITS) << attempt):
            balls = compute()
        if all(ball.rel_accuracy_bits() >= wanted for ball in balls):
            return balls
    raise InputError(f"these arguments are too extreme to certify {digits} digits")
