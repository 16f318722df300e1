"""Integrals, series, derivatives and suprema by numerical methods. Each gives a value and its error."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from occam_sym.search.refuter.trial.floats import NO_VALUE, value_or_none

Function = Callable[[float], float]
Estimate = tuple[float, float]

_DOUBLINGS = (8, 16, 32, 64, 128, 256)
_FEWEST_TERMS, _FEWEST_IN_A_PEAK = 32, 4
_FAR = 1e7


def _estimate(value: float, error: float, size: float) -> Estimate:
    if not (math.isfinite(value) and error <= 1e-3 * size):
        raise ArithmeticError("the method does not converge")
    return value, error


def integral(f: Function, low: float, high: float) -> Estimate:
    from scipy.integrate import quad  # it takes longer to import than most papers take to try

    if low > high:
        raise ValueError("an interval is the wrong way round")
    sizes: list[tuple[float, float]] = []  # of each point and its value
    has_overflowed = False

    def watched(x: float) -> float:
        nonlocal has_overflowed
        try:
            y = f(x)
        except OverflowError:
            if abs(x) < 20:
                raise
            has_overflowed = True
            return 0.0  # as in exp(x)*exp(-x*x)
        sizes.append((abs(x), abs(y)))
        return y

    value, error, _, *trouble = quad(watched, low, high, epsabs=1e-13, epsrel=1e-8, limit=25, full_output=1)
    largest = max((y for _, y in sizes), default=0.0)
    if has_overflowed and math.prod(max(sizes, default=(1.0, 1.0))) > 1e-8 * abs(value):
        raise ArithmeticError("the integrand overflows before it has died away")
    if high - low == math.inf and math.prod(max(sizes, default=(0.0,))) > max(abs(value), 1e-6 * largest):
        raise ArithmeticError("the integrand has not died away at the farthest point")
    if high - low == math.inf and sum(y > largest / 30 for _, y in sizes) < _FEWEST_IN_A_PEAK:
        raise ArithmeticError("a narrow peak was all but missed")
    if (trouble and error > 1e-4 * abs(value)) or (not largest and high - low > 100):
        raise ArithmeticError("the integral does not converge")
    return _estimate(value, error, max(abs(value), 1e-3 * largest))


def rough_integral(f: Function, low: float, high: float) -> Estimate:
    """For a function with kinks or jumps. The error is widened, since a kink past the last node does not show."""
    value, error = integral(f, low, high)
    if math.isfinite(low) and high == math.inf:
        # A kink far out is missed too, so the ray is integrated again on a logarithmic scale.
        again, _ = integral(lambda u: f(low + math.exp(u)) * math.exp(u), -25, 20)
        value, error = _estimate(value, max(error, abs(again - value)), abs(value))
    return value, max(error, 9e-4 * abs(value))


def series(f: Function, first: int) -> Estimate:
    """A tail that falls like a power is extrapolated from blocks of doubling length."""
    sums, sizes, start, found = [], [], first, 0.0
    for count in _DOUBLINGS:
        end = max(first, 0) + count
        terms = [f(float(n)) for n in range(start, end)]
        found, start = found + sum(terms), end
        sums.append(found)
        sizes.append(sum(map(abs, terms)))
        last, before = sum(map(abs, terms[-4:])), sum(map(abs, terms[-8:-4]))
        is_over = count >= _FEWEST_TERMS and any(sizes) and last <= min(1e-14 * sum(sizes), before)
        if is_over and abs(value_or_none(partial(f, 3.0 * end)) or 0.0) <= last:
            return _estimate(found, 1e-13 * sum(sizes), sum(sizes))
    if sizes[-1] > 0.8 * sizes[-2] or not any(sizes):  # terms that underflow may yet rise
        raise ArithmeticError("the series does not converge")
    once = _accelerated(sums)
    twice = _accelerated(once)
    return _estimate(twice[-1], abs(twice[-1] - twice[-2]) + 0.1 * abs(twice[-1] - once[-1]), abs(found))


def _accelerated(sums: Sequence[float]) -> list[float]:
    """Aitken's method."""
    steps = [b - a for a, b in pairwise(sums)]
    return [s - b * b / (b - a) if a != b else s for s, (a, b) in zip(sums[2:], pairwise(steps), strict=True)]


def derivative(f: Function, x: float) -> Estimate:
    h = 1e-3 * (min(abs(x), 10.0) or 0.1)
    far_left, left, middle, right, far_right = (f(x + n * h) for n in range(-2, 3))
    near, far = (right - left) / (2 * h), (far_right - far_left) / (4 * h)
    kink = abs(far_left - 4 * left + 6 * middle - 4 * right + far_right) / h
    noise = (1e-13 * abs(middle) + 2e-16) / h + 1e-3 * abs(near - far) + kink
    curvature = abs(left - 2 * middle + right) / h
    return _estimate((4 * near - far) / 3, noise, abs(near) + abs(middle) + curvature)


def maximum(f: Callable[[list[float]], tuple[float, list[float]]], starts: Sequence[list[float]]) -> Estimate:
    """Compass search from the best start. `f` moves a point into the domain, and gives its value and that point."""

    def tried(x: list[float]) -> tuple[float, list[float]]:
        try:
            return f(x)
        except NO_VALUE:
            return -math.inf, x

    best, at = max(map(tried, starts))
    if best == -math.inf:
        raise ArithmeticError("no point of the domain was found")
    step, history = 0.3 * (max(map(abs, at)) or 0.3), [best]
    for _ in range(60):
        before, drops, size = best, [0.0] * len(at), abs(best)
        for n in range(len(at)):
            around = []
            for change in (step, -step):
                value, point = tried([*at[:n], at[n] + change, *at[n + 1 :]])
                size = max(size, abs(value)) if value > -math.inf else size
                if value > best:
                    best, at = value, point
                    break
                around.append(best - value)
            # On a parabola, the peak is higher by at most this. At an edge of the domain, one side has no drop.
            drops[n] = (
                sum(around) / 8 if len(around) == 2 and 0 < min(around) <= max(around) < math.inf else 0.0
            )
        reach = max(map(abs, at))
        if reach > _FAR:
            break
        step *= 1.7 if best > before else 0.25
        history.append(best)
        if step < (1e-5 if len(at) == 1 else 3e-3) * (reach or 1e-2):
            if len(at) == 1 and _creeps(tried, best, at[0]):
                break
            error = (1e-6 if len(at) == 1 else 3e-4) * abs(best) + 1e-12 * size + 4 * sum(drops)
            return _estimate(best, error, max(abs(best), 1e-2))
    if len(at) == 1 and _creeps(tried, best, at[0]):
        raise ArithmeticError("the value creeps on towards an open end")
    return _estimate(best, 10 * (best - history[-4:][0]) + 1e-5 * abs(best), abs(best))


def _creeps(tried: Callable[[list[float]], tuple[float, list[float]]], best: float, x: float) -> bool:
    """Whether the value changes like a logarithm beside x, so that it may still have far to go, as `x**0.01` has."""
    for side in (max(abs(x), 1), -max(abs(x), 1)):
        near, far = (best - tried([x + side * distance])[0] for distance in (1e-7, 1e-4))
        if 1e-12 * abs(best) < far / 10 < near < far < math.inf:
            return True
    return False


def root(gap: Function, start: float, step: float, is_enough: Callable[[float], bool]) -> float:
    """Take secant steps until the gap is small enough or stops shrinking. The result is near the last point tried."""
    a, gap_a, b = start, gap(start), start + step
    bracket: tuple[float, float] | None = None
    flat = 0
    for _ in range(16):
        try:
            gap_b = gap(b)
        except NO_VALUE:
            b = (a + b) / 2
            continue
        if is_enough(gap_b):
            return b
        if (gap_a > 0) != (gap_b > 0):
            bracket = a, gap_a
        if gap_b == gap_a:
            flat += 1
            if flat > 3:
                return b
            after = start - 3 * (b - start)
        else:
            after = b - gap_b * (b - a) / (gap_b - gap_a)
            reach = 30 * (abs(b - start) + abs(step))
            after = max(b - reach, min(b + reach, after))
        if bracket and not min(b, bracket[0]) < after < max(b, bracket[0]):
            after = (b + bracket[0]) / 2
        elif not bracket and abs(gap_b) > abs(gap_a):
            flat += 1
            if flat > 3:
                return b
        a, gap_a, b = b, gap_b, after
    return b


def limit(f: Function, point: float | None = None, side: float = 0) -> Estimate:
    """The limit at infinity or at a point, by extrapolation. Convergence slower than a power raises an error."""
    if point is None:
        return _extrapolated([f(float(4**k)) for k in range(3, 10)])
    signs = [side] if side else [1, -1]
    found = [_extrapolated([f(point + sign / 2**k) for k in range(4, 11)]) for sign in signs]
    (value, error), (other, other_error) = found[0], found[-1]
    return _estimate(value, error + other_error + abs(value - other), max(abs(value), 1e-2))


def _extrapolated(values: Sequence[float]) -> Estimate:
    steps = [abs(b - a) for a, b in pairwise(values)]
    size = max(abs(values[-1]), 1e-2 * max(map(abs, values)))
    if max(steps[-2:]) <= 1e-9 * size:
        return values[-1], 1e-8 * size
    if any(after > 0.75 * before for before, after in pairwise(steps[-4:])):
        raise ArithmeticError("the values do not settle")
    once = _accelerated(values)
    return _estimate(once[-1], 2 * abs(once[-1] - once[-2]) + 1e-7 * size, size)
