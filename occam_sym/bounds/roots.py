"""The bounds that have no closed form: each is the least number at which a test rejects."""

import math
from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from itertools import islice

import numpy as np
from flint import arb, arb_poly, ctx, fmpq

from occam_sym.bounds.losses import Losses
from occam_sym.bounds.settings import BETS, CUSHION
from occam_sym.errors import InputError
from occam_sym.floats._ends import Ends
from occam_sym.floats._intervals import Intervals
from occam_sym.reference import Enclosure
from occam_sym.reference._closed import ball_around
from occam_sym.reference._enclosure import bits_for, enclosure_of, exact_enclosure
from occam_sym.reference._formulas import between, value_of
from occam_sym.syntax import parse
from occam_sym.terms.binding import replace
from occam_sym.terms.term import Term, apply, as_term, var

_FLOAT_DIGITS = 11
_BLOCK, _RUN, _DEGREE = 1 << 14, 32, 24
_LOG_OF_A_BET = parse("log(1 - loss/top)")
_MOST_COMBINATIONS = 20_000  # of the sample size, up to which a tie is settled in whole numbers
LARGEST_DRAW = 10**9


def betting(level: Term, losses: Losses, digits: int) -> Enclosure:
    """The least u at which the mixed wealth reaches 1/level, or 1."""
    values = {var("m"): as_term(losses.count), var("delta"): level}
    cushions = [replace(parse(CUSHION), values | {var("j"): as_term(j)}) for j in range(1, BETS + 1)]
    # The last attempt is for a level near 1 with tiny losses, where the root is tiny too.
    attempts = [(_sums_in_floats, 25)] * (digits <= _FLOAT_DIGITS) + [
        (_sums_in_balls, 25),
        (_sums_in_balls, 1200),
    ]
    for sums_of, spare_digits in attempts:
        with ctx.workprec(bits_for(working := digits + spare_digits)):
            tops = [1 + ball_around(value_of(cushion, working)) for cushion in cushions]
            needed = arb(BETS).log() - ball_around(value_of(apply("log", level), working))
            sums = sums_of(losses, tops)
            if found := _wealth_root(tops, sums, losses.count, needed, digits, sums_of is _sums_in_balls):
                return found
    raise InputError("these inputs are too extreme to certify")


def _wealth_root(
    tops: list[arb], sums: list[arb], m: int, needed: arb, digits: int, are_sharp: bool
) -> Enclosure | None:
    """The mean at which the log of the wealth reaches `needed`, or None if the sums are not known well enough.

    That log is convex and rises with the mean. If the sums `are_sharp`, a tie at the mean 1 gives 1.
    """

    def surplus(u: arb) -> tuple[arb, arb]:
        wealths = [
            (total - m * (-u / top).log1p() - needed).exp() for top, total in zip(tops, sums, strict=True)
        ]
        slopes = sum(m * wealth / (top - u) for top, wealth in zip(tops, wealths, strict=True))
        return sum(wealths, arb(0)).log(), slopes / sum(wealths, arb(0))

    if not (at_one := surplus(arb(1))[0]) > 0:
        return exact_enclosure(Fraction(1), digits) if at_one < 0 or are_sharp else None
    if needed.overlaps(arb(BETS).log()) and all(total.is_zero() for total in sums):
        return exact_enclosure(Fraction(0), digits)
    # One bet alone is rich enough from here on, so Newton's method approaches the root from above.
    u = min(
        arb(1),
        *((-top * ((total - needed) / m).expm1()).mid() for top, total in zip(tops, sums, strict=True)),
    )
    gap = arb(10) ** -(digits + 1)
    for _ in range(200):
        excess, slope = surplus(u)
        u = (u - (step := (excess / slope).mid())).mid()
        if abs(step) < u * gap / 100:
            break
    low, high = (u * (1 - gap)).mid(), min((u * (1 + gap)).mid(), arb(1))
    if surplus(low)[0] < 0 < surplus(high)[0]:
        return between(enclosure_of(low, digits), enclosure_of(high, digits), digits)
    return None


def _sums_in_floats(losses: Losses, tops: list[arb]) -> list[arb]:
    """For each bet, the sum of `log(1 - loss/top)`. The terms have one sign, so rounding errors stay relative."""
    ends = [Ends(np.nextafter(float(top), 0), np.nextafter(float(top), np.inf)) for top in tops]
    lows, highs = [[0.0] for _ in tops], [[0.0] for _ in tops]
    for start in range(0, losses.count, _BLOCK):
        x = losses.nearest_floats[start : start + _BLOCK]
        loss, runs = Ends(np.nextafter(x, 0), np.nextafter(x, 2)), np.arange(0, x.size, _RUN)
        for top, low, high in zip(ends, lows, highs, strict=True):
            logs = Intervals({"loss": loss, "top": top}, careful=False).ends(_LOG_OF_A_BET)
            low.append(math.fsum(np.add.reduceat(logs.lo, runs).tolist()))
            high.append(math.fsum(np.add.reduceat(np.minimum(logs.hi, 0), runs).tolist()))
    rounding = arb(1, (_RUN + 2) * 2.0**-53)
    return [
        arb(math.fsum(low)).union(arb(math.fsum(high))) * rounding
        for low, high in zip(lows, highs, strict=True)
    ]


def _sums_in_balls(losses: Losses, tops: list[arb]) -> list[arb]:
    """The product of `cushion + 1 - loss` over a few losses is one polynomial, which serves every bet."""
    if not any(map(any, losses.groups.values())):
        return [arb(0)] * len(tops)
    cushions, products = [top - 1 for top in tops], [arb(1)] * len(tops)
    roots = (arb(n - d) / d for d, group in losses.groups.items() for n in group)
    while chunk := list(islice(roots, _DEGREE)):
        values = arb_poly.from_roots(chunk).evaluate(cushions, algorithm="iter")
        products = [product * value for product, value in zip(products, values, strict=True)]
    return [product.log() - losses.count * top.log() for product, top in zip(products, tops, strict=True)]


def hypergeometric(*arguments: Term, losses: Losses | None, digits: int) -> Enclosure:
    """The largest share of errors in the population at which the tail is above the level."""
    *counts, level = arguments
    size, m, k = (int(value_of(count, 20).exact or 0) for count in counts)
    if m > LARGEST_DRAW or size > 10**18:
        raise InputError(f"hypergeometric takes at most {LARGEST_DRAW:,} examples, of at most 1e18")
    risk = value_of(level, 40)
    if risk.exact == 1:
        return exact_enclosure(Fraction(k, size), digits)

    def rejects(if_in_doubt: bool) -> Callable[[int], bool]:
        def test(errors: int) -> bool:
            if (errors, ctx.prec) not in tails:
                tails[errors, ctx.prec] = _hypergeometric_tail(size, errors, m, k)
            tail = tails[errors, ctx.prec]
            if not tail.overlaps(ball_around(risk)):
                return bool(tail < ball_around(risk))
            if risk.exact is None or m > _MOST_COMBINATIONS:
                return if_in_doubt
            return _samples_with_at_most(k, m, errors, size) <= risk.exact * math.comb(size, m)

        return test

    tails: dict[tuple[int, int], arb] = {}
    with ctx.workprec(200):
        # Beyond the last candidate the sample would hold more than k errors, and the tail is 0.
        candidates = range(size - (m - k) + 1)
        low, high = (max(bisect_left(candidates, True, k, key=rejects(x)) - 1, k) for x in (True, False))
    least, most = (exact_enclosure(Fraction(errors, size), digits) for errors in (low, high))
    return between(least, most, digits)


def _samples_with_at_most(k: int, m: int, errors: int, size: int) -> int:
    """The number of samples of m examples with at most k errors. Each term comes from the one before it."""
    fewest = max(m - (size - errors), 0)
    ways, total = math.comb(errors, fewest) * math.comb(size - errors, m - fewest), 0
    for j in range(fewest, k + 1):
        total += ways
        ways = ways * (errors - j) * (m - j) // ((j + 1) * (size - errors - m + j + 1))
    return total


def _hypergeometric_tail(size: int, errors: int, m: int, k: int) -> arb:
    """The chance of at most k errors. It is summed away from the mode, where the ratios of terms only shrink."""
    if k < m - (size - errors) or k >= min(errors, m):
        return arb(k >= min(errors, m))
    if (k + 1) * (size + 2) > (m + 1) * (errors + 1):
        return 1 - _hypergeometric_tail(size, size - errors, m, m - k - 1)
    term = total = (
        _log_binomial(errors, k) + _log_binomial(size - errors, m - k) - _log_binomial(size, m)
    ).exp()
    negligible = total * arb(2) ** -120
    for j in range(k, 0, -1):
        ratio = fmpq(j * (size - errors - m + j), (errors - j + 1) * (m - j + 1))
        if ratio == 0:
            break
        if j % 16 == 0 and ratio < 1 and (rest := term * ratio / (1 - ratio)) < negligible:
            return total + rest.union(arb(0))
        term *= ratio
        total += term
    return total


def _log_binomial(n: int, k: int) -> arb:
    return arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()
