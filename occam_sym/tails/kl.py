"""The inverse of the relative entropy, on its safe side.

With `r = 1-q`, the unknown is `w = log(r/(1-p))`, in which kl is convex.
"""

import math

from occam_sym.tails.rounding import NO_RESULT, TINY, U, halley_step, safe_side
from occam_sym.tails.start import kl_guess

_MOST_STEPS = 40


def kl_bound(q: float, c: float, upper: bool) -> float:
    """`kl_inv(q, c)` from above, or `1 - kl_inv(1-q, c)` from below; or NO_RESULT."""
    if c == 0.0:
        return q
    q, r = (q, 1.0 - q) if upper else (1.0 - q, q)
    # 1-p is at most r exp(-c/r).
    if c >= (38.0 if upper else 800.0) * r:
        return 1.0 if upper else 0.0
    if min(c, r) < TINY or 0.0 < q < TINY:
        return NO_RESULT
    w, gain, step, doubt = _root(q, r, c / r)
    # The last step is small, so exp(-step) is 1 - change to within step^3/5.
    change = step - 0.5 * step * step
    doubt += 0.2 * abs(step * step * step)
    if upper:
        rest = r - r * gain
        p = q + r * (gain + (1.0 - gain) * change)
        return safe_side(p, 9.0 * U * p + rest * doubt, True)
    rest = r * math.exp(-w) * (1.0 - change)
    return safe_side(rest, rest * (8.0 * U + doubt), False)


def _root(q: float, r: float, rate: float) -> tuple[float, float, float, float]:
    """A w near the root, `1 - exp(-w)`, the step that is left, and the error of their sum."""
    if q == 0.0:
        return rate, -math.expm1(-rate), 0.0, 0.0
    if rate < U * q:  # kl is lost in rounding, but the root lies between `normal` and `normal + 2 rate`
        normal = math.sqrt(2.0 * q) * math.sqrt(rate)
        return normal, -math.expm1(-normal), 0.0, 2.1 * rate + 5.0 * U * normal
    odds, per_odds = q / r, r / q
    w = kl_guess(q, r, rate)
    for _ in range(_MOST_STEPS):
        gain = -math.expm1(-w)
        entropy = odds * math.log1p(per_odds * gain)
        gap = entropy - (w - rate)
        per_gain = 1.0 / gain
        p = q + r * gain
        per_slope = p * per_gain
        newton = gap * per_slope
        step = halley_step(newton, (1.0 - gain) * q * per_gain / p)
        size = abs(newton)
        scale = min(w, 1.0)
        if size < 4e-6 * scale:
            remainder = size * (size / scale) * (size / scale)
            noise = U * ((2.0 * rate + abs(w - rate) + 14.0 * entropy) * per_slope + 20.0 * size)
            return w, gain, step, 1.05 * (noise + remainder)
        w = max(w + step, 0.125 * w)
    return w, 0.0, 0.0, math.inf
