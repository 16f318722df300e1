"""Checking arguments. An error names the argument and its value."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from flint import arb

from occam_sym.balls.precision import extra_precision
from occam_sym.balls.unit import Split, magnitude
from occam_sym.errors import InputError
from occam_sym.reference._exact import Exact, exact

MOST_DIGITS = 10_000
MOST_EXPONENT_BITS = 10_000
_LARGEST_POWER = 1000
_LARGEST = 10**_LARGEST_POWER
_LONGEST_SHOWN = 60
_MOST_EXPANDED_BITS = 100_000


def refusal(name: str, value: Any, demand: str) -> InputError:
    try:
        shown = repr(value) if isinstance(value, str | list | tuple) else str(value)
    except ValueError:  # an integer too long for str()
        shown = "a number with thousands of digits"
    if len(shown) > _LONGEST_SHOWN:
        shown = shown[:_LONGEST_SHOWN] + "..."
    return InputError(f"{name} = {shown}, but {name} must be {demand}")


def integer(name: str, value: Any) -> int:
    number = exact(value)
    if number is None or number.exponent < 0 or number.mantissa.denominator != 1:
        raise refusal(name, value, "an integer")
    if number.exponent or abs(number.mantissa) > _LARGEST:
        raise refusal(name, value, f"at most 1e{_LARGEST_POWER} in size")
    return int(number.mantissa)


def sample_size(value: Any) -> int:
    m = integer("m", value)
    if m < 1:
        raise refusal("m", value, "at least 1")
    return m


def counts(m: Any, k: Any) -> tuple[int, int]:
    examples, errors = sample_size(m), integer("k", k)
    if not 0 <= errors <= examples:
        raise refusal("k", k, f"between 0 and m = {examples}")
    return examples, errors


def digit_count(value: Any) -> int:
    digits = integer("digits", value)
    if not 1 <= digits <= MOST_DIGITS:
        raise refusal("digits", value, f"between 1 and {MOST_DIGITS}")
    return digits


def probability(name: str, value: Any) -> Exact:
    number = exact(value)
    if number is None or number.mantissa < 0 or not number.at_most(1):
        raise refusal(name, value, "a number in [0, 1]")
    return number


def penalty(name: str, value: Any) -> Exact | None:
    """A number that is not negative; None stands for infinity."""
    number = exact(value)
    if number is None and _is_infinity(value):
        return None
    if number is None or number.mantissa < 0:
        raise refusal(name, value, "a number that is at least 0")
    if not number.at_most(_LARGEST):
        raise refusal(name, value, f"at most 1e{_LARGEST_POWER}, or infinite")
    return number


def _is_infinity(value: Any) -> bool:
    try:
        return float(value) == math.inf and str(value).strip(" +").lower() in ("inf", "infinity", "oo")
    except (TypeError, ValueError):
        return False


@dataclass(frozen=True)
class Level:
    """`delta * 2**-bits * exp(-nats)`."""

    delta: Exact
    bits: Exact
    nats: Exact

    @classmethod
    def read(cls, delta: Any, bits: Any, nats: Any) -> "Level":
        share, in_bits, in_nats = probability("delta", delta), penalty("bits", bits), penalty("nats", nats)
        if in_bits is None or in_nats is None or share.mantissa == 0:
            zero = Exact(Fraction(0))
            return cls(zero, zero, zero)
        return cls(share, in_bits, in_nats)

    @property
    def fraction(self) -> Fraction | None:
        """The level, if it is a rational of modest size."""
        delta, bits = self.delta.fraction, self.bits.fraction
        if delta is None or bits is None or self.nats.mantissa or bits.denominator != 1:
            return None
        return delta / (1 << int(bits)) if bits <= _MOST_EXPANDED_BITS else None

    def split(self) -> Split:
        with extra_precision(max(magnitude(self.bits.ball() + self.nats.ball()), 0)):
            return self.delta.split().mirrored().stretched(self._nats()).mirrored()

    def _nats(self) -> arb:
        return self.bits.ball() * arb.const_log2() + self.nats.ball()
