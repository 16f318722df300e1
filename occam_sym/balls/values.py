"""A real number as an exact rational or a finite Arb ball, and the two ways in which there may be none."""

from typing import TypeAlias

from flint import arb, ctx, fmpq

from occam_sym.balls.unit import magnitude

Value: TypeAlias = fmpq | arb

ZERO, ONE = fmpq(0), fmpq(1)

_EXACT_BITS_PER_BIT = 32


class Undefined(ArithmeticError):
    """The term or formula certainly has no value at this point."""


class Undecided(ArithmeticError):
    """The balls cannot tell; more precision may."""


class OutOfReach(Undecided):
    """Past the limit of work, or about something that has no given value: more precision will not help."""


class Tie(Undecided):
    """The formula is certainly defined, but the balls of two sides overlap."""


def exact_bits() -> int:
    """Rationals longer than this become balls. It grows with the precision, so any tie is settled at last."""
    bits: int = _EXACT_BITS_PER_BIT * ctx.prec
    return bits


def tidy(x: Value) -> Value:
    """`x` as a rational if it is exact and short, and else as a finite ball."""
    if type(x) is fmpq:
        return x if x.height_bits() <= _EXACT_BITS_PER_BIT * ctx.prec else arb(x)
    if not x.is_finite():
        raise Undecided("a value is too large to enclose")
    if x.is_exact() and abs(magnitude(x)) + x.bits() < exact_bits():
        return x.fmpq()
    return x


def sign(x: Value) -> int | None:
    """The sign of x, or None where the ball contains 0 and other numbers too."""
    return 1 if x > 0 else -1 if x < 0 else 0 if x == 0 else None


def order(x: Value, y: Value) -> int | None:
    """The sign of `x - y`."""
    return 1 if x > y else -1 if x < y else 0 if x == y else None


def require(holds: bool, fails: bool, what: str) -> None:
    """Both are asked for, because a ball comparison that is false says nothing."""
    if not holds:
        raise Undefined(what) if fails else Undecided(f"cannot tell whether {what}")


def require_unit(x: Value, name: str) -> None:
    if not 0 <= x <= 1:
        require(False, x < 0 or x > 1, f"{name} is outside [0, 1]")


def is_integer(x: Value) -> bool | None:
    if type(x) is fmpq:
        return bool(x.q == 1)
    return True if x.is_integer() else None if x.contains_integer() else False


def integer(x: Value, name: str) -> int:
    whole = is_integer(x)
    require(whole is True, whole is False, f"{name} is not an integer")
    if type(x) is fmpq:
        return int(x.p)
    if magnitude(x) > exact_bits():
        raise Undecided(f"{name} is too large")
    return int(x.unique_fmpz())
