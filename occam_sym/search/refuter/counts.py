"""Joint laws of several binomial counts, whose dependence a problem leaves open."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise, product
from math import prod
from typing import Literal

from flint import arb, fmpq

from occam_sym.balls.values import ONE, ZERO, Value

# But for the first, each count is a quantile of one uniform number: shifted, so that the small values of
# different counts never come together; the same for all; or mirrored for every second count.
Coupling = Literal["independent", "staggered", "together", "opposite"]

Outcome = tuple[tuple[int, ...], Value]  # the counts, and their probability


def joint_law(laws: Sequence[tuple[int, fmpq]], coupling: Coupling, exact: bool) -> list[Outcome]:
    """The outcomes of the counts, with their probabilities. Outcomes of probability 0 may be left out."""
    if coupling == "independent":
        marginals = [list(enumerate(_masses(m, p, exact))) for m, p in laws]
        return [(tuple(k for k, _ in row), prod(mass for _, mass in row)) for row in product(*marginals)]
    steps = [list(accumulate(_masses(m, p, True))) for m, p in laws]
    shifts = [fmpq(j, len(laws)) if coupling == "staggered" else ZERO for j in range(len(laws))]
    turns = [-1 if coupling == "opposite" and j % 2 else 1 for j in range(len(laws))]
    views = list(zip(steps, shifts, turns, strict=True))
    cuts = sorted([ZERO, ONE, *(_wrapped((x - shift) * turn) for own, shift, turn in views for x in own)])
    return [
        (tuple(bisect(own, _wrapped(turn * (a + b) / 2 + shift)) for own, shift, turn in views), b - a)
        for a, b in pairwise(cuts)
        if a < b
    ]


def size(trials: Sequence[int], coupling: Coupling) -> int:
    return prod(m + 1 for m in trials) if coupling == "independent" else sum(m + 1 for m in trials)


def _wrapped(x: fmpq) -> fmpq:
    return x - x.floor()


def _masses(m: int, p: fmpq, exact: bool) -> list[Value]:
    if p == 1:
        return [ZERO] * m + [ONE]
    odds, miss = p / (1 - p), 1 - p
    if not exact and m * p.height_bits() > 64:
        odds, miss = arb(odds), arb(miss)
    return list(accumulate(range(m), lambda mass, k: mass * odds * (m - k) / (k + 1), initial=miss**m))
