"""The named functions in floats, and vectors as single numbers."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import arb, fmpq

from occam_sym.balls.functions import FUNCTIONS as EXACT_FUNCTIONS
from occam_sym.terms.functions import FUNCTIONS as RECORDS

# What an evaluation raises where a term is undefined or overflows.
NO_VALUE = (ArithmeticError, ValueError)

TIE = 1e-9  # two values this close, relative to their size, are equal
CANCELLED = 1e-12  # a sum this small, relative to its terms, is 0
_DOUBT = 1e-10  # of a value that was solved for, relative to its size


class Unsupported(ArithmeticError):
    """No instance gives this term a value."""


class TooMuchWork(Exception):
    """One instance has used up its share of the budget."""


class Coded(float):
    """A vector as a single number, so that it can be an argument. Rounding the entries barely moves that number."""

    __slots__ = ("depth", "entries", "first")
    depth: int
    entries: Sequence[float]
    first: int


def coded(entries: Sequence[float], first: int = 1) -> Coded:
    depth = 1 + (entries[0].depth if entries and type(entries[0]) is Coded else 0)
    # The weights differ with the depth, or a matrix and its transpose would share a code.
    code = Coded(sum([x * math.sin(k * k + 0.7 * depth) for k, x in enumerate(entries, 1)], math.e))
    code.entries, code.first, code.depth = entries, first, depth
    return code


def flattened(values: Sequence[float]) -> list[float]:
    return [y for x in values for y in (flattened(x.entries) if type(x) is Coded else [x])]


def whole(x: float) -> int:
    n = round(x)
    if n != x and abs(n - x) > TIE:
        raise ValueError("not an integer")
    return n


def is_whole(x: float) -> bool:
    return abs(round(x) - x) <= TIE


def order(x: float, y: float, tie: float = TIE) -> int:
    """The sign of `x - y`."""
    gap = x - y
    if gap - gap:  # it is not finite
        if gap != gap:
            raise OverflowError
        return 1 if gap > 0 else -1
    return 0 if abs(gap) <= tie * abs(x) else 1 if gap > 0 else -1


def total(terms: Sequence[float]) -> float:
    found = sum(terms)
    return 0.0 if not terms or abs(found) < CANCELLED * max(map(abs, terms)) else found


def value_or_none(run: Callable[[], Any]) -> Any:
    try:
        return run()
    except NO_VALUE:
        return None


def rational(x: float) -> fmpq:
    return fmpq(*x.as_integer_ratio())


@lru_cache(maxsize=4096)
def simple_fraction(x: float) -> fmpq | None:
    """The short decimal or fraction that `x` is the rounding of."""
    for near in (Fraction(f"{x:.6e}"), Fraction(x).limit_denominator(5000)):
        if abs(near - Fraction(x)) <= 1e-14 * abs(x):
            return fmpq(near.numerator, near.denominator)
    return None


def ball_of(x: float) -> fmpq | arb:
    """The number that `x` stands for: a simple fraction, or else any that is very near."""
    exact = simple_fraction(x)
    return arb(x, _DOUBT * abs(x)) if exact is None else exact


def _kl(q: float, p: float) -> float:
    if not (0 <= q <= 1 and 0 <= p <= 1):
        raise ValueError("kl is of two probabilities")
    return total([a * math.log(a / b) for a, b in ((q, p), (1 - q, 1 - p)) if a])


def _log(x: float) -> float:
    return 0.0 if abs(x - 1) < CANCELLED else math.log(x)


def _binomial(n: float, k: float) -> float:
    if n > 1000:
        return _by_balls("binomial")(n, k)
    return float(math.comb(whole(n), whole(k))) if k >= 0 else 0.0


def _by_balls(op: str) -> Callable[..., float]:
    return lambda *xs: float(arb(EXACT_FUNCTIONS[op](*(rational(float(x)) for x in xs))))


FUNCTIONS: dict[str, Callable[..., float]] = {
    **{op: _by_balls(op) for op in RECORDS},  # slow, so most are replaced below
    **{op: getattr(math, op) for op in ("log2", "exp", "sqrt", "cosh", "sinh", "tanh", "sin", "cos")},
    "log": _log,
    "pow": math.pow,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": lambda x: float(math.floor(x + TIE)),
    "ceil": lambda x: float(math.ceil(x - TIE)),
    "factorial": lambda x: math.gamma(whole(x) + 1),
    "binomial": _binomial,
    "kl": _kl,
    "Phi": lambda x: math.erfc(-x / math.sqrt(2)) / 2,
    "Gamma": lambda x: math.gamma(max(x, 0.0)),
}

# The work of one call, in steps of plain arithmetic.
COSTS = {"kl_inv": 600, "Bin": 400, "Bin_inv": 2500}
