"""Inputs that are always tried: the corners, small samples in full, and known trouble spots."""

from collections.abc import Iterator
from itertools import product

from occam_sym.audit.inputs import Case

_SMALL_M = 60

# (m, k, delta, bits, what makes it hard)
_HARD_BINOMIAL = [
    (1, 0, 0.05, 0, "one example"),
    (18, 0, 0.005, 0, "no errors"),
    (18, 18, 0.005, 0, "every example is an error"),
    (18, 17, 0.005, 0, "all but one are errors"),
    (49, 1, 0.1, 0, "49*(1/49) < 1 in floats"),
    (9, 4, 0.5, 0, "an exact tie"),
    (9999, 4999, 0.5, 0, "an exact tie"),
    (100, 10, 0.99, 0, "a level above one half"),
    (100, 0, 1 - 2.0**-53, 0, "a level next to 1"),
    (1, 0, 1e-21, 0, "1 - delta rounds to 1"),
    (11, 4, 1e-186, 0, "the bound is within 1e-26 of 1"),
    (100_000, 10, 1e-11, 0, "few errors at a small level"),
    (66_334_544, 74, 2.631228568361621e-13, 0, "few errors at a small level"),
    (199_999, 99_999, 0.4643650813520205, 0, "near the median of a wide law"),
    (2 * 10**9, 10**9 - 1, 0.5, 0, "the median of a wide law"),
    (10**9, 999, 0.05, 0, "SciPy 1.17 is 1.1% low"),
    (207_379_752, 35, 7.8e-295, 0, "a level near the end of the float range"),
    (10_099_999_999_999, 99_999_999_999, 0.005, 0, "both counts are huge"),
    (2**53, 2**52, 0.05, 0, "the largest m that a float holds with its neighbours"),
    (1000, 29, 0.05, 40, "an ordinary Occam bound"),
    (10_000, 100, 0.05, 2000, "the level underflows a float"),
    (10**9, 10**8, 0.05, 14_000_000, "a large compressed model"),
]

# (q, c, what makes it hard)
_HARD_KL = [
    (0.0, 0.1, "0 log 0"),
    (1.0, 0.1, "0 log 0, and no room above q"),
    (0.5, 0.0, "c is 0"),
    (1 - 1e-10, 1e-3, "q is within a usual tolerance of 1"),
    (1 - 2.0**-53, 1e-17, "q is next to 1"),
    (0.0, 1e-12, "the bound is below a usual tolerance"),
    (1e-12, 1e-12, "the bound is below a usual tolerance"),
    (1e-300, 1e-300, "products underflow"),
    (0.3, 1e-17, "kl is lost in rounding"),
    (0.3, 1e-40, "the bound is within one float of q"),
    (0.9, 5.0, "the bound is within one float of 1"),
    (0.1, 1000.0, "exp(-c) underflows"),
]


def hard_binomial() -> Iterator[tuple[Case, str]]:
    for m, k, delta, bits, why in _HARD_BINOMIAL:
        yield {"m": m, "k": k, "delta": delta, "bits": bits}, why


def hard_kl() -> Iterator[tuple[Case, str]]:
    for q, c, why in _HARD_KL:
        yield {"q": q, "c": c}, why


def binomial_grid() -> Iterator[Case]:
    for m in range(1, _SMALL_M + 1):
        for k in range(m + 1):
            yield {"m": m, "k": k, "delta": 0.05, "bits": 0}


def kl_grid() -> Iterator[Case]:
    rates = [0.0, 1.0, *(i / 20 for i in range(1, 20))]
    rates += [rate for i in range(2, 13) for rate in (float(f"1e-{i}"), 1 - 10.0**-i)]
    for c, q in product([0.1, 1.0, 10.0, *(float(f"1e-{i}") for i in range(2, 13))], rates):
        yield {"q": q, "c": c}
