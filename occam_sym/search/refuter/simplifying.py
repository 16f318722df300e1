"""From some counterexample to one that a reader can check by hand."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice
from random import Random

from flint import fmpq

from occam_sym.search.refuter.climbing import climb
from occam_sym.search.refuter.coordinates import Coordinate, Room, log2
from occam_sym.search.refuter.objective import Objective, Trial
from occam_sym.search.refuter.plans import EARLY

_SIMPLE_DRAWS = 150
_MOST_SMALL = 16
_BOLD_CANDIDATES = 4
_REPAIR_TRIES = 30
_IRRATIONAL = 40.0


def simplest(objective: Objective, found: Trial, rng: Random) -> Trial:
    best = _rounded(objective, found, rng, bold=False)
    floor = objective.budget.left // 2
    for _ in range(_SIMPLE_DRAWS):
        trial = objective.draw("simple") if objective.budget.lasts(floor) else None
        if trial and trial.refutes:
            best = min(best, trial, key=_total_cost)
    for start in (found, None, None):
        bolder = _rounded(objective, start or best, rng, bold=True)
        best = min(best, _rounded(objective, bolder, rng, bold=False), key=_total_cost)
    return best


def _total_cost(trial: Trial) -> float:
    values = [x for name, x in trial.point.values.items() if not name.startswith(EARLY)]
    return sum(_cost(x) if type(x) is fmpq else _IRRATIONAL for x in values)


def _cost(x: fmpq) -> float:
    """Roughly how many bits a reader has to take in. Trailing zeros are cheap."""
    cost = 0.5 if x < 0 else 0.0
    for n in (abs(x.p), x.q):
        digits = str(n)
        zeros = len(digits) - len(digits.rstrip("0")) if n else 0
        cost += math.log2(int(n // 10**zeros) or 1) + 2.4 * math.sqrt(zeros)
    return cost


def _candidates(x: fmpq, room: Room) -> list[fmpq]:
    """Simpler values than `x`, the simplest first."""
    small = islice((c for c in _small() if room.holds(c)), _MOST_SMALL)
    near = (c for c in (*_roundings(x), room.low, room.high) if c is not None and room.holds(c))
    distinct = {str(c): c for c in (*small, *near)}
    limit = _cost(x)
    return [c for cost, _, c in sorted((_cost(c), abs(c - x), c) for c in distinct.values()) if cost < limit]


@cache
def _small() -> list[fmpq]:
    found = [fmpq(p, q) for q in (1, 2, 3, 4, 5, 10) for p in range(-3 * q, 5 * q + 1) if math.gcd(p, q) == 1]
    return sorted(found, key=_cost)


def _roundings(x: fmpq) -> Iterator[fmpq]:
    if x == 0:
        return
    exponent = math.floor(log2(abs(x)) * math.log10(2))
    for share in (0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9):
        yield x / abs(x) * fmpq(10) ** round(exponent * share)
    for digits in (*range(-1, 12), 15, 20, 30, 50):
        unit = fmpq(10) ** (exponent - digits)
        yield from (unit * (x / unit).floor(), unit * (x / unit).ceil())
    exact = Fraction(int(x.p), int(x.q))
    for largest in (8, 20, 100):
        yield fmpq(*exact.limit_denominator(largest).as_integer_ratio())
    yield from (x / abs(x) / q for q in (20, 50))
    yield from (fmpq((x * share).round()) for share in (fmpq(1, 4), fmpq(1, 2), fmpq(3, 4)))


def _rounded(objective: Objective, best: Trial, rng: Random, bold: bool) -> Trial:
    """Each variable in turn gets its simplest value that still refutes. If `bold`, later ones may move for it."""
    pinned: dict[str, Coordinate] = {}
    for name in [step.name for step in best.point.plan.steps]:
        if name not in best.point.rooms:
            continue
        point = best.point
        room, value = point.rooms[name], point.values[name]
        fixed = {
            n: Coordinate(x) if type(x := point.values[n]) is fmpq else coordinate
            for n, coordinate in point.coordinates.items()
        }
        following = {
            n: point.rooms[n].coordinate_of(g.anchor) if g is not point.coordinates[n] else g
            for n, g in fixed.items()
        }
        candidates = _candidates(
            value if type(value) is fmpq else _inner(room, point.coordinates[name]), room
        )
        for rank, candidate in enumerate(candidates):
            if not objective.budget.lasts():
                return best
            chosen = {**pinned, name: Coordinate(candidate)}
            trial = objective.at(point.plan, fixed | chosen)
            if not (trial and trial.refutes) and following | chosen != fixed | chosen:
                trial = objective.at(point.plan, following | chosen)
            is_close = abs(candidate - value) * 100 < abs(value)
            if trial and bold and (rank < _BOLD_CANDIDATES or is_close):
                trial = climb(objective, trial, rng, _REPAIR_TRIES, pinned=chosen)
            if trial and trial.refutes and trial.point.values[name] == candidate:
                best = trial
                break
        if type(value := best.point.values[name]) is fmpq:
            pinned[name] = Coordinate(value)
    return best


def _inner(room: Room, coordinate: Coordinate) -> fmpq:
    """The rational just inside the irrational end at which a variable stands."""
    return room.low if coordinate.sign > 0 and room.low is not None else room.high or fmpq(0)
