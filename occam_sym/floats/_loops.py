"""The kernels over one block of values. They run as they stand, or compiled by `_compiled`.

Arguments out of range get NO_RESULT, and so reach the reference, which words every refusal.
"""

import math
from collections.abc import Callable
from typing import Any

from occam_sym.tails.binomial import binomial_bound, prepared_level
from occam_sym.tails.kl import kl_bound
from occam_sym.tails.rounding import NO_RESULT

Loop = Callable[[Any, Any, bool], None]

LARGEST_COUNT = 2.0**53


def binomial_loop(columns: Any, out: Any, upper: bool) -> None:
    m, k, delta, bits, nats = columns
    given, level = (math.nan, 0.0, 0.0), (0.0, 0.0, 0.0, False)
    for i in range(len(out)):
        if _are_counts(m[i], k[i]) and 0.0 <= delta[i] <= 1.0 and bits[i] >= 0.0 and nats[i] >= 0.0:
            if (delta[i], bits[i], nats[i]) != given:  # neighbours mostly share their level
                given = (delta[i], bits[i], nats[i])
                level = prepared_level(delta[i], bits[i], nats[i])
            out[i] = binomial_bound(m[i], k[i], level, upper)
        else:
            out[i] = NO_RESULT


def _are_counts(m: float, k: float) -> bool:
    return 1.0 <= m <= LARGEST_COUNT and 0.0 <= k <= m and m == math.floor(m) and k == math.floor(k)


def kl_loop(columns: Any, out: Any, upper: bool) -> None:
    q, c = columns
    for i in range(len(out)):
        out[i] = kl_bound(q[i], c[i], upper) if 0.0 <= q[i] <= 1.0 and c[i] >= 0.0 else NO_RESULT
