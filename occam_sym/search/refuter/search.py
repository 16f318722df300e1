"""Rounds of drawing and climbing, over each shape in turn, until the kernel confirms a witness."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from random import Random

from flint import ctx

from occam_sym.kernel.witness import Unconfirmed, Witness, confirm
from occam_sym.search.refuter.climbing import climb
from occam_sym.search.refuter.grounding import NoModel, Shape, can_unroll, ground, is_plain
from occam_sym.search.refuter.objective import Budget, Objective, Trial
from occam_sym.search.refuter.shapes import shapes_for
from occam_sym.search.refuter.simplifying import simplest
from occam_sym.search.refuter.snapping import snapped
from occam_sym.search.refuter.trial.witnesses import witnesses
from occam_sym.search.refuter.wording import named_values, sides
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import FALSE

_PRECISION = 192
_WORK_AN_EFFORT = 40_000
_WORK_A_ROUND = 12_000
_TRIAL_WORK_AN_EFFORT, _MOST_TRIAL_EFFORT = 80_000, 10
_HEAD_START = 3.0
_WORK_A_POINT = 2_500
_WORK_TO_SIMPLIFY = 120_000
_WORK_TO_CONFIRM = 3_000_000
_COST_OF_A_FALSE_ALARM = 4_000
_COST_OF_A_NODE = 8
_DRAWS_A_ROUND = 40
_TRIES_A_CLIMB = 70


@dataclass(frozen=True)
class Refutation:
    witness: dict[str, str]  # exact values, by their written names
    sides: tuple[str, str] | None  # of the broken comparison, if the claim has one
    model: Witness  # what the kernel confirmed


def find_witness(
    problem: Problem, effort: int, deadline: float = math.inf, *, simplest: bool = True
) -> Refutation | None:
    """Work grows in proportion to `effort`, and each effort tries other points. `deadline` is in CPU time."""
    return _found(problem, effort, deadline, _WORK_TO_SIMPLIFY * simplest)


def find_point(problem: Problem, effort: int, deadline: float = math.inf) -> dict[str, str] | None:
    """Values that certainly meet the assumptions; none at all, if these have no variables."""
    found = _found(replace(problem, claim=FALSE), effort, deadline, work_to_simplify=0)
    return None if found is None else found.witness


def _found(problem: Problem, effort: int, deadline: float, work_to_simplify: int) -> Refutation | None:
    """Unrolling reaches extreme values and exact ties. Trial reaches sets, vectors and functions of the reals."""
    with ctx.workprec(_PRECISION):
        if can_unroll(problem):
            found = _Search(problem, effort, deadline, work_to_simplify).run()
            if found or problem.laws or all(map(is_plain, problem.terms())):
                return found
        if time.process_time() > deadline:
            return None
        for witness in witnesses(problem, min(effort, _MOST_TRIAL_EFFORT) * _TRIAL_WORK_AN_EFFORT, effort):
            with suppress(Unconfirmed, ArithmeticError):
                model = confirm(problem, witness, _WORK_TO_CONFIRM)
                return Refutation(
                    named_values(problem, witness, bool(problem.laws)), sides(problem, model), witness
                )
    return None


class _Search:
    def __init__(
        self, problem: Problem, effort: int, deadline: float, work_to_simplify: int = _WORK_TO_SIMPLIFY
    ) -> None:
        self.problem, self.effort, self.work_to_simplify = problem, effort, work_to_simplify
        self.rng, self.false_alarms = Random(effort), 0
        self.budget = Budget(effort * _WORK_AN_EFFORT, deadline, _WORK_A_POINT)
        self.objectives: dict[Shape, Objective | None] = {}

    def run(self) -> Refutation | None:
        # The n-th shape gets work in proportion to 1/n, so the small ones come first and give the witness.
        queue = [
            (n + _HEAD_START, n, 0, shape) for n, shape in enumerate(shapes_for(self.problem, self.effort))
        ]
        while queue and self.budget.lasts():
            due, n, turn, shape = heappop(queue)
            objective, before = self._objective(shape), self.budget.left
            if objective is None:
                continue
            trial = self._round(objective, turn)
            if trial and (found := self._refutation(objective, trial)):
                return found
            if not objective.is_closed:
                rounds = max(before - self.budget.left, 1) / _WORK_A_ROUND
                heappush(queue, (due + (n + _HEAD_START) * rounds, n, turn + 1, shape))
        return None

    def _objective(self, shape: Shape) -> Objective | None:
        if shape not in self.objectives:
            try:
                unrolled = ground(self.problem, shape)
                self.budget.left -= _COST_OF_A_NODE * sum(
                    f.size for f in (unrolled.claim, *unrolled.assumptions)
                )
                self.objectives[shape] = Objective(unrolled, self.budget, self.rng.getrandbits(32))
            except NoModel:
                self.objectives[shape] = None
        return self.objectives[shape]

    def _round(self, objective: Objective, turn: int) -> Trial | None:
        # Cheap points come first: they give the small witnesses.
        self.budget.most_a_point = _WORK_A_POINT * min(self.effort, 2**turn)
        # However costly its points are, a round must leave work for the other rounds.
        share = _WORK_A_ROUND * min(1 + turn // 2, math.isqrt(self.effort))
        floor, trials = self.budget.left - share // 2, []
        for _ in range(1 if objective.is_closed else _DRAWS_A_ROUND):
            trial = objective.draw()
            if trial and trial.refutes:
                return trial
            if trial and trial.margin.relative < 0:
                trials.append(trial)
            if not self.budget.lasts(max(floor, 0)):
                break
        if not trials:
            return None
        measure = turn % 3 == 2
        trials.sort(key=lambda trial: -trial.margin[measure])
        start = trials[int(len(trials) * self.rng.random() ** 3)]
        pinned = [
            name for name in start.point.rooms if len(start.point.rooms) > 1 and self.rng.random() < 0.2
        ]
        with self.budget.limited_to(share):
            best = climb(
                objective, start, self.rng, _TRIES_A_CLIMB * (1 + turn % 4 // 3 * 3), measure, pinned
            )
            best = snapped(objective, best, self.rng)
        return best if best.refutes else None

    def _refutation(self, objective: Objective, trial: Trial) -> Refutation | None:
        shape = objective.ground.shape
        if shape.coupling != "independent" and (
            twin := self._objective(replace(shape, coupling="independent"))
        ):
            # Independent counts need no joint law to be spelt out, and some real learning problem has them.
            near = twin.at(trial.point.plan, trial.point.coordinates)
            if near and (near := climb(twin, near, self.rng, _TRIES_A_CLIMB)).refutes:
                objective, trial = twin, near
        if objective.ground.counts:  # exact probabilities are costly until the parameters are short
            return self._simplified(objective, trial) or self._confirmed(objective, trial)
        found = self._confirmed(objective, trial)
        return found and (self._simplified(objective, trial) or found)

    def _confirmed(self, objective: Objective, trial: Trial) -> Refutation | None:
        try:
            witness = objective.witness(trial.point)
            model = confirm(self.problem, witness, _WORK_TO_CONFIRM)
        except (Unconfirmed, ArithmeticError):
            self.budget.left -= _COST_OF_A_FALSE_ALARM * 2**self.false_alarms  # they tend to recur
            self.false_alarms += 1
            return None
        is_dependent = objective.ground.shape.coupling != "independent"
        return Refutation(
            named_values(self.problem, witness, is_dependent), sides(self.problem, model), witness
        )

    def _simplified(self, objective: Objective, trial: Trial) -> Refutation | None:
        if objective.is_closed or not self.work_to_simplify:
            return None
        allowance = self.work_to_simplify + 10 * self.budget.most_a_point
        left, self.budget.left = self.budget.left, allowance
        trial = simplest(objective, trial, self.rng)
        self.budget.left += left - allowance
        return self._confirmed(objective, trial)
