"""The inverse of the binomial tail, on its safe side. See hazard.py for `a`, `b`, `lead` and `y`."""

import math

from occam_sym.tails.hazard import hazard
from occam_sym.tails.rounding import NO_RESULT, U, halley_step, safe_side
from occam_sym.tails.start import binomial_guess, normal_quantile
from occam_sym.tails.stirling import stirling_error

_LOG_TWO = 0.6931471805599453
_TWO_PI = 2 * math.pi
_MOST_STEPS = 40
_SMALLEST_Y = 1e-280
# With changes this small, a first-order error bound is right to within 5%.
_SMALL = 1 / 512

# The log of the smaller tail, its error, its normal quantile, and whether it is the tail above k.
Level = tuple[float, float, float, bool]


def prepared_level(delta: float, bits: float, nats: float) -> Level:
    """`delta * 2**-bits * exp(-nats)`, in the form that `binomial_bound` takes."""
    log_level = math.log(delta) - (bits * _LOG_TWO + nats) if delta > 0.0 else -math.inf
    if log_level < -1e30:
        return -math.inf, 0.0, 0.0, False
    if log_level <= -_LOG_TWO:
        return log_level, -5.0 * U * log_level, normal_quantile(log_level), False
    if log_level > -1e-250:
        is_one = delta == 1.0 and bits == 0.0 and nats == 0.0
        return -math.inf if is_one else math.nan, 0.0, 0.0, True
    log_rest = math.log(-math.expm1(log_level))
    return log_rest, U * (9.0 - 4.0 * log_rest), normal_quantile(log_rest), True


def binomial_bound(m: float, k: float, level: Level, upper: bool) -> float:
    """`Bin_inv(m, k, level)` from above, or `1 - Bin_inv(m, m-k, level)` from below; or NO_RESULT."""
    log_level, log_error, z, mirrored = level
    a = m - k if upper else k
    if a == 0.0:
        return 1.0 if upper else 0.0
    b = (m - a) + 1.0
    if mirrored:
        a, b = b, a
    wants_p = upper != mirrored
    # (1-p)^a <= Bin, so 1-p is at most exp(log_level / a).
    if log_level < -746.0 * a and not mirrored:
        return 1.0 if upper else 0.0
    if log_level < -38.0 * a and upper and not mirrored:
        return 1.0
    if log_level == -math.inf:
        return 0.0 if upper else 1.0
    if log_level > -600.0 * a:
        p, q, doubt = _root(a, b, log_level, log_error, z)
        value = p if wants_p else q
        return safe_side(value, 6.0 * U * value + q * doubt, upper)
    return NO_RESULT


def _root(a: float, b: float, log_level: float, log_error: float, z: float) -> tuple[float, float, float]:
    """p, 1-p and the error of `-log(1-p)`, in which the log of the tail is concave."""
    n = a + b
    per_n = 1.0 / n
    root_factor = math.sqrt(a * b / (_TWO_PI * n))
    stirling = stirling_error(n) - stirling_error(a) - stirling_error(b)
    lead, y = binomial_guess(a, b, z)
    for _ in range(_MOST_STEPS):
        if y < 0.5 * a:  # hold exactly whichever of the two the other cannot recover
            y = max(y, _SMALLEST_Y)
            lead = a - y
        else:
            lead = max(lead, -0.5)
            y = a - lead
        x = b + lead
        rate, rate_error = hazard(a, b, lead, y, 2.0 * U)

        from_a = a * (math.log(y / a) if y < 0.5 * a else math.log1p(-lead / a))
        from_b = b * math.log1p(lead / b)
        from_rate = math.log(root_factor / rate)
        first_sum = from_a - log_level
        gap = (first_sum + from_b) + (from_rate + stirling)
        rounding = 7.0 * (abs(from_a) + abs(from_b)) + abs(first_sum) + 6.0 * abs(from_rate) + 2.0 * abs(gap)
        gap_error = U * (rounding + 9.0) + rate_error + log_error

        p, q, per_p = x * per_n, y * per_n, n / x
        per_slope = p / rate
        newton = gap * per_slope
        bend = (rate - lead - q) * per_p
        step = halley_step(newton, bend)
        gain = -math.expm1(-max(step, -600.0))

        size, step_error = abs(newton), rate_error + 12.0 * U
        curvature = (b - 1.0) * q * per_p * per_p
        most_bend = max(curvature * per_slope, abs(bend))
        bend_error = step_error * (rate + abs(lead) + 1.0) * per_p
        noise = gap_error * per_slope + size * (step_error + 0.5 * bend_error * size)
        remainder = (most_bend * most_bend + curvature) * size * size * size * 0.5
        reach = (size + noise) * max(most_bend, per_p)
        if remainder < 2.0 * U * p and reach < _SMALL and rate_error < _SMALL:
            return (x + y * gain) / n, (y - y * gain) / n, 1.05 * (noise + remainder)
        lead, y = lead + y * gain, y - y * gain if gain < 0.5 else y * math.exp(-step)
    return 0.5, 0.5, math.inf
