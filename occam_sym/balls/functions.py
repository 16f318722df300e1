"""The named functions and powers: defined where docs/syntax.md says, and exact wherever that is cheap."""

from collections.abc import Callable
from functools import reduce

from flint import arb, fmpq, fmpz

from occam_sym.balls import binomial as binomial_balls
from occam_sym.balls import kl as kl_balls
from occam_sym.balls.unit import magnitude
from occam_sym.balls.values import (
    ONE,
    ZERO,
    OutOfReach,
    Undecided,
    Undefined,
    Value,
    exact_bits,
    integer,
    is_integer,
    order,
    require,
    require_unit,
    tidy,
)


def divide(x: Value, y: Value) -> Value:
    require(y > 0 or y < 0, y == 0, "a denominator is 0")
    return x / y


def power(x: Value, y: Value) -> Value:
    if type(x) is fmpq and type(y) is fmpq and (exact := _exact_power(x, y)) is not None:
        return exact
    if x > 0:
        return ONE if x == 1 else arb(x) ** y
    if x >= 0 and y > 0:
        return ZERO if x == 0 else arb(0).union(x.upper() ** y)
    if x == 0:
        require(y == 0, y < 0, "0 has a negative exponent")
        return ONE
    whole = is_integer(y)
    require(whole is True, whole is False and x < 0, "a negative base has an exponent that is no integer")
    n = integer(y, "an exponent")
    if x < 0:
        size = arb(-x) ** n
        return -size if n % 2 else size
    require(n >= 0, False, "0 has a negative exponent")
    size = x.abs_upper() ** n
    return ONE if n == 0 else size.union(-size if n % 2 else arb(0))


def _exact_power(x: fmpq, y: fmpq) -> fmpq | None:
    n, degree, bits = y.p, y.q, x.height_bits()
    if x == 0 or bits * abs(n) > exact_bits() * degree:
        return None
    if degree == 1:
        return x**n
    if x < 0 or degree > bits:
        return None
    root = fmpq(x.p.root(int(degree)), x.q.root(int(degree)))
    return root**n if root**degree == x else None


def sqrt(x: Value) -> Value:
    require(x >= 0, x < 0, "a root is taken of a negative number")
    if type(x) is fmpq and x.p.is_square() and x.q.is_square():
        return fmpq(x.p.isqrt(), x.q.isqrt())
    return arb(x).sqrt()


def log(x: Value) -> Value:
    require(x > 0, x <= 0, "a logarithm is taken of a number that is not positive")
    if type(x) is fmpq and 1 < 2 * x < 4:  # subtracting first keeps every digit of a value near 1
        return arb(x - 1).log1p()
    return arb(x).log()


def log2(x: Value) -> Value:
    ball = arb(x)
    if ball > 0 and ball.is_exact() and ball.bits() == 1:
        return fmpq(ball.man_exp()[1])
    return log(x) / arb.const_log2()


def floor(x: Value) -> Value:
    return fmpq(x.floor()) if type(x) is fmpq else x.floor()


def _extreme(wanted: int, of_balls: Callable[[arb, arb], arb]) -> Callable[..., Value]:
    def pick(x: Value, y: Value) -> Value:
        found = order(x, y)
        return of_balls(arb(x), arb(y)) if found is None else x if found == wanted else y

    return lambda *values: reduce(pick, values)


def factorial(x: Value) -> Value:
    n = integer(x, "the argument of factorial")
    require(n >= 0, True, "the argument of factorial is negative")
    if n * n.bit_length() <= exact_bits():
        return fmpq(fmpz.fac_ui(n))
    return _log_factorial(n).exp()


def _log_factorial(n: int) -> arb:
    return arb(n + 1).lgamma()


def binomial(top: Value, bottom: Value) -> Value:
    n, k = integer(top, "n in binomial(n, k)"), integer(bottom, "k in binomial(n, k)")
    if n < 0:
        raise OutOfReach("binomial(n, k) has no agreed value for a negative n")
    k = min(k, n - k)
    if k < 0:
        return ZERO
    if min(n, k * n.bit_length()) <= exact_bits():
        return fmpq(fmpz(n - k + 1).rising(k) // fmpz.fac_ui(k))
    return (_log_factorial(n) - _log_factorial(k) - _log_factorial(n - k)).exp()


def kl_or_infinity(q: Value, p: Value) -> Value | None:
    """The relative entropy, or None where it is infinite."""
    require_unit(q, "q in kl(q, p)")
    require_unit(p, "p in kl(q, p)")
    if q == p:
        return ZERO
    if (p == 0 or p == 1) and order(q, p) is not None:
        return None
    if q == 0 or q == 1:
        share = p if q == 1 else 1 - p
        require(share > 0, False, "kl is infinite")
        return -log(share) if q == 1 or type(p) is fmpq else -(-p).log1p()
    if type(q) is fmpq and type(p) is fmpq:
        return q * log(q / p) + (1 - q) * log((1 - q) / (1 - p))
    return tidy(kl_balls.kl(arb(q), arb(p)))


def kl(q: Value, p: Value) -> Value:
    value = kl_or_infinity(q, p)
    if value is None:
        raise Undefined("kl is infinite, and is not one whole side of a comparison")
    return value


def _trivial_kl_inv(q: Value, c: Value) -> Value | None:
    require_unit(q, "q in kl_inv(q, c)")
    require(c >= 0, c < 0, "c in kl_inv(q, c) is negative")
    return q if c == 0 or q == 1 else None


def kl_inv(q: Value, c: Value) -> Value:
    trivial = _trivial_kl_inv(q, c)
    return kl_balls.kl_inverse(arb(q), arb(c)) if trivial is None else trivial


def order_against_kl_inv(x: fmpq, q: Value, c: Value) -> int | None:
    """The sign of `x - kl_inv(q, c)`, without inverting: kl(q, .) rises strictly from 0 to infinity on [q, 1]."""
    if _trivial_kl_inv(q, c) is None and q < 1 and c > 0:
        if x <= q or x >= 1:
            return 1 if x >= 1 else -1
        if x > q:
            return order(kl(q, x), c)
    return order(x, kl_inv(q, c))


def _counts(trials: Value, errors: Value, name: str) -> tuple[int, int]:
    m, k = integer(trials, f"m in {name}"), integer(errors, f"k in {name}")
    require(m >= 1, True, f"m in {name} is below 1")
    return m, k


def tail(trials: Value, errors: Value, p: Value) -> Value:
    m, k = _counts(trials, errors, "Bin(m, k, p)")
    require_unit(p, "p in Bin(m, k, p)")
    if k < 0 or k >= m:
        return ZERO if k < 0 else ONE
    if type(p) is fmpq and m * p.height_bits() <= exact_bits() and min(k, m - k) ** 2 <= exact_bits():
        return _exact_tail(m, k, p) if 2 * k < m else 1 - _exact_tail(m, m - k - 1, 1 - p)
    return binomial_balls.tail(m, k, arb(p))


def _exact_tail(m: int, k: int, p: fmpq) -> fmpq:
    hit, miss = p.p, p.q - p.p
    total = term = fmpz(1)
    for j in range(1, k + 1):
        term = term * hit * (m - j + 1) // j
        total = total * miss + term
    return fmpq(total * miss ** (m - k), p.q**m)


def _trivial_tail_inverse(trials: Value, errors: Value, d: Value) -> Value | None:
    m, k = _counts(trials, errors, "Bin_inv(m, k, delta)")
    require(0 <= k <= m, True, "k in Bin_inv(m, k, delta) is outside 0..m")
    require_unit(d, "delta in Bin_inv(m, k, delta)")
    return ONE if k == m or d == 0 else ZERO if d == 1 else None


def tail_inverse(trials: Value, errors: Value, d: Value) -> Value:
    trivial = _trivial_tail_inverse(trials, errors, d)
    if trivial is not None:
        return trivial
    m, k = _counts(trials, errors, "Bin_inv(m, k, delta)")
    if type(d) is fmpq and k in (0, m - 1):
        root = _exact_power(d if k == 0 else 1 - d, fmpq(1, m))
        if root is not None:
            return 1 - root if k == 0 else root
    return binomial_balls.tail_inverse(m, k, arb(d))


def order_against_tail_inverse(x: fmpq, m: Value, k: Value, d: Value) -> int | None:
    """The sign of `x - Bin_inv(m, k, d)`, without inverting: for k < m the tail falls strictly from 1 to 0."""
    if _trivial_tail_inverse(m, k, d) is None and d > 0:
        return -1 if x < 0 else 1 if x > 1 else order(d, tail(m, k, x))
    return order(x, tail_inverse(m, k, d))


def _of_moderate(function: Callable[[arb], arb]) -> Callable[[Value], Value]:
    def value(x: Value) -> Value:
        ball = arb(x)
        if magnitude(ball) > exact_bits():
            raise Undecided("a value is too large to enclose")
        return function(ball)

    return value


def gamma(x: Value) -> Value:
    require(x > 0, x <= 0, "the argument of the gamma function is not positive")
    return factorial(x - 1) if type(x) is fmpq and x.q == 1 else _of_moderate(arb.gamma)(x)


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "div": divide,
    "pow": power,
    "sqrt": sqrt,
    "log": log,
    "log2": log2,
    "exp": lambda x: arb(x).exp(),
    "cosh": _of_moderate(arb.cosh),
    "sinh": _of_moderate(arb.sinh),
    "tanh": _of_moderate(arb.tanh),
    "sin": _of_moderate(arb.sin),
    "cos": _of_moderate(arb.cos),
    "Phi": _of_moderate(lambda x: (-x / arb(2).sqrt()).erfc() / 2),
    "Gamma": gamma,
    "abs": abs,
    "floor": floor,
    "ceil": lambda x: -floor(-x),
    "min": _extreme(-1, arb.min),
    "max": _extreme(1, arb.max),
    "factorial": factorial,
    "binomial": binomial,
    "kl": kl,
    "kl_inv": kl_inv,
    "Bin": tail,
    "Bin_inv": tail_inverse,
}

ORDER_AGAINST: dict[str, Callable[..., int | None]] = {
    "kl_inv": order_against_kl_inv,
    "Bin_inv": order_against_tail_inverse,
}

# The work of one call, in steps of plain arithmetic.
COSTS = {"factorial": 2, "binomial": 4, "kl": 8, "kl_inv": 100, "Bin": 6, "Bin_inv": 300}


def cost_of(op: str, first_argument: Value) -> int:
    """A tail costs more with each bit of m."""
    if op in ("Bin", "Bin_inv") and type(first_argument) is fmpq:
        bits: int = first_argument.height_bits()
        return COSTS[op] + min(bits * bits, 25 * bits)
    return COSTS[op]
