"""Local search. Variables move one at a time by adaptive steps, and then together in a direction that has helped."""

import math
from collections.abc import Collection
from random import Random

from flint import fmpq

from occam_sym.search.refuter.coordinates import HIGH, LOW, Coordinate, random_coordinate
from occam_sym.search.refuter.objective import Objective, Trial

_FIRST_STEP = 1.5
_SMALLEST_STEP = 1e-9


def climb(
    objective: Objective,
    start: Trial,
    rng: Random,
    tries: int,
    measure: int = 0,
    pinned: Collection[str] = (),
) -> Trial:
    """The best point found in about `tries` attempts, by this `measure` of the margin. A refutation ends the climb."""
    search = _Climb(objective, start, rng, tries, measure)
    steps = {name: _FIRST_STEP for name in start.point.rooms if name not in pinned}
    while steps and search.goes_on():
        before = dict(search.best.point.coordinates)
        for name in rng.sample(list(steps), len(steps)):
            steps[name] = search.move(name, steps[name])
        search.stride(before)
        if max(map(abs, steps.values())) < _SMALLEST_STEP:
            break
    return search.best


class _Climb:
    def __init__(self, objective: Objective, start: Trial, rng: Random, tries: int, measure: int) -> None:
        self.objective, self.best, self.rng, self.tries, self.measure = objective, start, rng, tries, measure

    def goes_on(self) -> bool:
        return self.tries > 0 and not self.best.refutes and self.objective.budget.lasts()

    def _improves(self, changes: dict[str, Coordinate]) -> bool:
        if not self.goes_on():
            return False
        self.tries -= 1
        point = self.best.point
        trial = self.objective.at(point.plan, point.coordinates | changes)
        # A tie is most often a trivial case of equality, from which no way leads further.
        if trial and (trial.refutes or self.best.margin[self.measure] < trial.margin[self.measure] < 0):
            self.best = trial
            return True
        return False

    def move(self, name: str, step: float) -> float:
        """Tries to move one variable, and returns its next step."""
        point = self.best.point
        if name not in point.rooms:
            self.tries -= 1
            return step
        room, coordinate, value = point.rooms[name], point.coordinates[name], point.values[name]
        if self.rng.random() < 0.15:
            ends = [Coordinate(LOW), Coordinate(HIGH, -1), random_coordinate(self.rng, "typical", room, [])]
            if self._improves({name: self.rng.choice(ends)}):
                return _FIRST_STEP
        if math.isinf(coordinate.reach) and type(value) is fmpq:
            coordinate = room.coordinate_of(value)
        if math.isinf(coordinate.reach):
            sign = coordinate.sign if coordinate.anchor in (LOW, HIGH) else self.rng.choice((-1, 1))
            reach = self.rng.uniform(0, 3) if room.is_integer else self.rng.uniform(-12, 2)
            self._improves({name: Coordinate(coordinate.anchor, sign, reach)})
            return step
        if room.is_integer and abs(value) < 2**30 and abs(step * float(value)) < 2:
            moved = any(self._improves({name: Coordinate(value + change)}) for change in (1, -1))
            return 4 * step if moved else step
        for change in (step, -step):
            if self._improves({name: coordinate._replace(reach=coordinate.reach + change)}):
                return 2 * change
        return step / 3

    def stride(self, before: dict[str, Coordinate]) -> None:
        now = self.best.point.coordinates
        gains = {
            name: coordinate.reach - before[name].reach
            for name, coordinate in now.items()
            if name in before
            and coordinate[:2] == before[name][:2]
            and math.isfinite(coordinate.reach - before[name].reach)
        }
        while sum(map(bool, gains.values())) > 1:
            now = self.best.point.coordinates
            if not self._improves(
                {n: now[n]._replace(reach=now[n].reach + gain) for n, gain in gains.items() if n in now}
            ):
                return
            gains = {name: 2 * gain for name, gain in gains.items()}
