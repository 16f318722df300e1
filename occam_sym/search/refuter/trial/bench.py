"""Draws instances by one strategy after another, until enough have passed, some have failed, or the work is spent."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from occam_sym.search.refuter.trial.binders import Evaluator
from occam_sym.search.refuter.trial.clauses import opened, symbols_of
from occam_sym.search.refuter.trial.confirming import Overlap, exact_truth
from occam_sym.search.refuter.trial.drawing import LONG_STRATEGIES, STRATEGIES, Strategy
from occam_sym.search.refuter.trial.enforcing import Enforcer
from occam_sym.search.refuter.trial.floats import NO_VALUE, TooMuchWork, Unsupported
from occam_sym.search.refuter.trial.judging import Outcome, judge_of
from occam_sym.search.refuter.trial.model import Arguments, Instance, Model, Symbol
from occam_sym.search.refuter.trial.named_laws import simulator_for
from occam_sym.search.refuter.trial.outcomes import SampleSpaceGrew
from occam_sym.search.refuter.trial.planning import Plan
from occam_sym.search.refuter.trial.wording import Failure, failure_of
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import INEQUALITIES
from occam_sym.terms.term import SAMPLE, Term, subterms

WORK = 220_000  # steps of about a ninth of a microsecond
ENOUGH = 8
_MOST_COUNTED, _MOST_FAILURES, _MOST_DRAWS, _MOST_NUDGES = 55, 4, 200, 60
_SMALL = 2
_MOST_FRESH_STARTS, _MOST_FLIPS = 3, 20
_MOST_CLIMBS, _MET = 4, 1e-6
_COST_OF_A_DRAW, _COST_OF_CONFIRMING = 250, 3000
_CLEAR = 1e-6  # the least relative gap of a failure
_TAIL_STRATEGIES = (
    Strategy(1, edges=0.3, tight=1.0),
    Strategy(1, edges=0.3, tight=1.0, spread=0.3),
    Strategy(2, edges=0.3, tight=1.0),
)
# A bound that lacks its factor n shows only on several fair coins.
_FAIR_COINS = (
    *(Strategy(size, is_alike=True, edges=0.3, tight=1.0, is_extreme=True) for size in (3, 2, 5)),
    Strategy(1, edges=0.3, tight=0.0, spread=1.0),  # a wrong power of a range shows on a wide or a narrow one
)
_MANY_DRAWN = (Strategy(16, is_simple=True, edges=0.0), Strategy(16, edges=0.0), Strategy(16, edges=0.0))
_TAIL_ROUNDS, _LEVEL_REACH, _LEVEL_HALVINGS = 3, 6.0, 7  # the reach is in doublings

_FAULTS = (*NO_VALUE, TooMuchWork, RecursionError, SampleSpaceGrew)


@dataclass(frozen=True)
class Trial:
    counted: int  # instances that met the facts, and on which the claim held though it could have failed
    is_enough: bool  # whether it held on every instance, and they were enough to mean something
    failure: Failure | None  # the smallest instance on which it fails
    failures: int = 0
    is_tight: bool = False  # whether the sides of an inequality met somewhere
    waived: int = 0  # facts that no instance could be made to meet

    @property
    def tested(self) -> int:
        return self.counted if self.is_enough else 0

    @property
    def sure_failure(self) -> Failure | None:
        """The failure, if it is no tie and its instance meets every fact at all its points."""
        failure = self.failure
        return failure if failure and not (failure.is_sampled or failure.is_tie or self.waived) else None

    @property
    def surely_fails(self) -> bool:
        """Whether it has a sure failure that exact arithmetic confirms."""
        return self.sure_failure is not None and self.sure_failure.is_confirmed


class Case(NamedTuple):
    instance: Instance
    outcome: Outcome


@dataclass
class _Tally:
    passing: dict[Any, Case] = field(default_factory=dict)
    failing: list[tuple[Case, Failure]] = field(default_factory=list)
    uninformative: list[Case] = field(default_factory=list)  # on which the claim could not have failed
    doubts: int = 0  # failures on instances that could not be made to meet every fact


def trial(problem: Problem, work: int = WORK, seed: int = 0) -> Trial:
    """The same arguments give the same result."""
    return Bench(problem, seed=seed).run(work)


class Bench:
    """One problem with the instances drawn for it. The search for slips tries edits of the claim on the same
    instances.
    """

    def __init__(self, problem: Problem, seed: int = 0, needs_every_fact: bool = False) -> None:
        self.problem, self.model = problem, Model(seed)
        self.claim, self.facts = opened(problem)
        self.simulator, facts = simulator_for(self.model, self.claim, self.facts)
        self.evaluator = self.simulator or Evaluator(self.model)
        self.plan = Plan(self.evaluator, [self.claim], facts, problem.integers, needs_every_fact)
        self.judge, self.enforcer = judge_of(self.claim, self.evaluator), Enforcer(self.plan, self.claim)
        self.tally, self.draws = _Tally(), 0
        self._is_closed = self._is_hopeless = False
        self._is_expensive = (
            False  # whether one instance has taken so much work that the rest had better be small
        )

    def run(self, work: int = WORK, most_failures: int = _MOST_FAILURES) -> Trial:
        """Draws more instances. A second call goes on from the first."""
        model, tally = self.model, self.tally
        start, most_draws = model.spent, self.draws + _MOST_DRAWS
        end = start + work
        while not (self._is_closed or self._is_hopeless) and self.draws < most_draws:
            counted = len(tally.passing)
            # A claim that is slow to evaluate gets more work, while it is passing but has too few instances.
            is_promising = not (tally.failing or tally.doubts) and 0 < counted < ENOUGH
            if (
                model.spent > end + 2 * work * is_promising
                or len(tally.failing) + tally.doubts >= most_failures
            ):
                break
            if counted >= _MOST_COUNTED and not tally.failing:
                break
            spent, waived = model.spent, len(self.enforcer.waived)
            self._try(self._next(), work // 2, is_new=True)
            if waived < len(self.enforcer.waived) <= _MOST_FRESH_STARTS:
                end = model.spent + work  # the work so far went into a fact that is now left out
                continue
            self._is_expensive |= (
                model.instance.strategy.size > _SMALL and model.spent - spent > work // ENOUGH
            )
        if not (tally.failing or tally.doubts or self._is_closed) and self.claim.op != "==":
            self._narrow(min(end + work // 4, model.spent + work // 2), work // 4)
            self._lengthen(work // 10)
            self._sharpen_tail(model.spent + 2 * work, work // 4)
        if not (tally.failing or tally.doubts or self._is_closed):
            self._flip_signs(model.spent + work // 8, work // 4)
        return self._result()

    def _flip_signs(self, end: int, work: int) -> None:
        """Few instances have negative values, and a claim may fail only where two signs are opposite."""
        rng, cases = self.model.rng, self.passing
        for _ in range(_MOST_FLIPS if cases else 0):
            if self.tally.failing or self.model.spent > end:
                return
            instance = rng.choice(cases).copy()
            instance.seen.clear()
            for symbol, cells in instance.drawn.items():
                for cell in cells if not (symbol.is_integer or symbol.is_weight) else ():
                    if math.isfinite(cells[cell]):  # an infinity stands for an end of the range
                        cells[cell] *= rng.choice((1, -1))
            self._try(instance, work, is_new=False)

    def _sharpen_tail(self, end: int, work: int) -> None:
        """Move a tail's level to where the event is about to become impossible, since a wrong bound fails there."""
        chance = self.claim.args[0] if self.claim.op in INEQUALITIES else self.claim
        if chance.op != "Pr":
            return
        levels = [self.model.symbol(name) for name in sorted(chance.free & self.claim.args[1].free)]
        levels = [symbol for symbol in levels if not symbol.is_integer]
        for strategy in (*_TAIL_STRATEGIES * _TAIL_ROUNDS, *_FAIR_COINS * _TAIL_ROUNDS):
            case = (
                None
                if self.tally.failing or self.model.spent > end
                else self._try(Instance(strategy), work, True)
            )
            for symbol in levels if case else ():
                if case and 0 < abs(case.instance.drawn.get(symbol, {}).get((), 0.0)) < math.inf:
                    self._bisect_level(case, symbol, work)

    def _bisect_level(self, start: Case, symbol: Symbol, work: int) -> None:
        def is_possible(exponent: float) -> bool:
            instance = start.instance.copy()
            instance.drawn[symbol][()] *= 2**exponent
            case = self._try(instance, work, is_new=False)
            return bool(case and self._has_a_tail(case))

        near, was_possible = 0.0, self._has_a_tail(start)
        far = next((e for e in (_LEVEL_REACH, -_LEVEL_REACH) if is_possible(e) != was_possible), None)
        for _ in range(_LEVEL_HALVINGS):
            if far is None or self.tally.failing:
                return
            middle = (near + far) / 2
            near, far = (middle, far) if is_possible(middle) == was_possible else (near, middle)

    def _has_a_tail(self, case: Case) -> bool:
        """Whether the event of `Pr(A) <= c` can happen, or that of `Pr(A) >= c` can fail to."""
        sides = case.outcome.sides
        return sides is not None and (sides[0] > 0 if self.claim.op[0] == "<" else sides[0] < 1 - _CLEAR)

    def _lengthen(self, work: int) -> None:
        """Try a few instances with long sums. A random claim would have too many outcomes, unless it is simulated."""
        parts = list(subterms(self.claim))
        has_sums = any(part.op == "set" or (part.op == "range" and part.free) for part in parts)
        for strategy in _MANY_DRAWN if has_sums and self.simulator else ():
            if not self.tally.failing:
                self._try(Instance(strategy), WORK // 2, is_new=False)
        for strategy in LONG_STRATEGIES if has_sums and SAMPLE not in parts else ():
            if len(self.tally.passing) >= ENOUGH and not self.tally.failing:
                self._try(Instance(strategy), work, is_new=False)

    def _next(self) -> Instance:
        self.draws += 1
        rng, tally = self.model.rng, self.tally
        if tally.failing and self.draws % 2 and len(tally.failing) < _MOST_FAILURES:
            # The strategies with simple values give a failure that is easy to check by hand.
            return Instance(STRATEGIES[0 if self.draws % 4 == 1 else 3])
        if self.draws > 2 * len(STRATEGIES) and self.draws % 2 and 0 < 3 * len(tally.passing) < self.draws:
            # Informative instances are rare here, so a new one is made by changing part of an old one.
            instance = rng.choice(self.passing).copy()
            instance.seen.clear()
            for cells in (cells for symbol, cells in instance.drawn.items() if not symbol.is_count):
                for cell in [cell for cell in cells if rng.random() < 0.4]:
                    del cells[cell]
            return instance
        strategy = STRATEGIES[(self.draws - 1) % len(STRATEGIES)]
        return Instance(
            replace(strategy, size=_SMALL) if self._is_expensive and strategy.size > _SMALL else strategy
        )

    def _try(self, instance: Instance, work: int, is_new: bool) -> Case | None:
        model, tally = self.model, self.tally
        model.spent += _COST_OF_A_DRAW
        model.load(instance)
        model.limit = model.spent + work
        try:
            outcome = self.enforcer.settle(self.judge, tightens=is_new)
        except _FAULTS as error:
            self._is_hopeless = isinstance(error, Unsupported) and not self.enforcer.waived
            return None
        if not outcome.holds:
            model.limit = model.spent + 2 * work
            try:
                outcome = self.enforcer.settle(self.judge, is_thorough=True)
                outcome = outcome if outcome.holds else self._confirmed(instance, outcome)
            except _FAULTS:
                tally.doubts += self._is_in_doubt()
                return None
        if not outcome.holds:
            return None
        case = Case(instance, outcome)
        self._is_closed = is_new and not self._choices()
        if not outcome.could_fail:
            tally.uninformative.append(case)
        elif is_new:
            tally.passing.setdefault((outcome.sides, *self._choices()), case)
        return case

    def _is_in_doubt(self) -> bool:
        """Whether a discarded failure may be real. It is not if it broke a fact that other instances meet."""
        return (
            self.enforcer.culprit is None
            or self.enforcer.culprit in self.enforcer.waived
            or not self.enforcer.culprit.is_checked
        )

    def _choices(self) -> list[Any]:
        """The drawn values that the claim's value depends on."""
        instance, keys = self.model.instance, self.plan.behind(symbols_of(self.claim))
        drawn = [x for symbol, cells in instance.drawn.items() if symbol.key in keys for x in cells.values()]
        return [
            *drawn,
            *(f.scale for f in instance.formulas.values()),
            *(x for xs in instance.members.values() for x in xs),
        ]

    def _confirmed(self, instance: Instance, outcome: Outcome) -> Outcome:
        """Record a failure that exact arithmetic confirms or that is far beyond rounding. Any other counts as a
        pass.
        """
        model = self.model
        model.spent += _COST_OF_CONFIRMING
        failure = failure_of(self.claim, self.plan, outcome)
        if self.simulator:
            if not self.simulator.confirms(self.judge):
                return outcome._replace(holds=True, could_fail=False, slack=0.0)
            self.tally.failing.append((Case(instance, outcome), failure._replace(is_confirmed=True)))
            return outcome
        try:
            truth = exact_truth(self.claim, self.evaluator)
        except Overlap:
            if outcome.slack < 0:
                return outcome._replace(holds=True, could_fail=False, slack=0.0)
            truth = None  # a strict inequality between equal sides
        left, right = outcome.sides or (0.0, 1.0)
        gap = abs(left - right)
        # The facts are met only up to rounding, so even a confirmed failure has to be by more than that.
        is_exact = not self._choices() or failure.is_tie or self.plan.has_only_ranges
        is_clear = outcome.slack < -_CLEAR - 30 * model.error and gap > (
            1e-4 if model.is_zero_uncertain else 1e-13
        )
        if (truth is False and is_exact) or (not truth and is_clear):
            self.tally.failing.append(
                (Case(instance, outcome), failure._replace(is_confirmed=truth is False))
            )
            self._is_closed = not self._choices()
            return outcome
        return outcome._replace(holds=True, could_fail=bool(truth), slack=0.0)

    def _narrow(self, end: int, work: int) -> None:
        """From the instances on which the sides are closest but apart, climbs towards a failure."""
        apart = [case for case in self.tally.passing.values() if _MET < case.outcome.slack < 1]
        for case in sorted(apart, key=lambda case: case.outcome.slack)[:: 1 + len(apart) // 8][:_MOST_CLIMBS]:
            self._climb(case, end, work)

    def _climb(self, best: Case, end: int, work: int) -> None:
        """One value at a time is multiplied, and a change that narrows the gap is made again, but larger."""
        rng, keys = self.model.rng, self.plan.behind(symbols_of(self.claim))
        move: tuple[Symbol, Arguments, float] | None = None
        for turn in range(_MOST_NUDGES):
            drawn = [(symbol, cells) for symbol, cells in best.instance.drawn.items() if symbol.key in keys]
            free = [
                (s, at)
                for s, cells in drawn
                if s.longest != 1
                for at, x in cells.items()
                if 0 < abs(x) < math.inf
            ]
            if not free or self.model.spent > end or self.tally.failing or best.outcome.slack < _MET:
                return
            reach = rng.choice((1, 1, 1, 1, -1)) * 2 ** rng.gauss(0, 0.15 if turn % 3 == 2 else 1)
            symbol, cell, factor = move or (*rng.choice(free), reach)
            instance = best.instance.copy()
            if cell in instance.drawn[symbol]:
                instance.drawn[symbol][cell] *= factor
            case = self._try(instance, work, is_new=False)
            if case and case.outcome.could_fail and 0 < case.outcome.slack < 0.999 * best.outcome.slack:
                best, move = case, (symbol, cell, min(max(abs(factor) ** 1.5, 0.1), 10))
            else:
                move = None if move else (symbol, cell, 1 / factor)

    def _result(self) -> Trial:
        tally = self.tally
        counted, failures = len(tally.passing), [failure for _, failure in tally.failing]
        is_enough = counted >= (1 if self._is_closed else ENOUGH) and not failures and not tally.doubts
        smallest = min(failures, key=lambda f: (not f.is_confirmed, f.size), default=None)
        is_tight = any(case.outcome.slack < 1e-3 for case in tally.passing.values())
        return Trial(counted, is_enough, smallest, len(failures), is_tight, len(self.enforcer.waived))

    @property
    def failing(self) -> list[Instance]:
        return [case.instance for case, _ in self.tally.failing]

    @property
    def passing(self) -> list[Instance]:
        return [case.instance for case in self.tally.passing.values()]

    def values(self, terms: Sequence[Term], instances: Sequence[Instance]) -> list[list[Any]]:
        """A row for each instance, with a number or a truth value for each term; None where it has none."""
        runs = [self.evaluator.of(term) for term in terms]
        rows = []
        for instance in instances:
            self.model.load(instance)
            rows.append([self.read(run) for run in runs])
        return rows

    def screen(self, variants: Sequence[Term]) -> list[Term]:
        """The variants of `self.claim` that hold on every instance so far. Only a trial of its own makes one tested."""
        alive = {variant: judge_of(variant, self.evaluator) for variant in dict.fromkeys(variants)}
        mended: set[Term] = set()
        for n, instance in enumerate([*self.failing, *self.passing]):
            if not alive:
                break
            self.model.load(instance)
            for variant, judge in list(alive.items()):
                outcome = self.read(judge)
                is_broken = outcome.slack < -_CLEAR - 30 * self.model.error if outcome else n == 0
                if is_broken:
                    del alive[variant]
                elif outcome and n < len(self.tally.failing):
                    mended.add(variant)
        return [variant for variant in alive if variant in mended or not self.tally.failing]

    def least_slack(self, variant: Term) -> float:
        """The smallest relative gap between the sides of `variant` on the instances so far."""
        judge, slacks = judge_of(variant, self.evaluator), [1.0]
        for instance in (*self.failing, *self.passing):
            self.model.load(instance)
            if (outcome := self.read(judge)) and outcome.could_fail:
                slacks.append(outcome.slack)
        return min(slacks)

    def read(self, run: Callable[[], Any]) -> Any:
        """The value of `run` on the current instance, or None if it has none."""
        self.model.limit = self.model.spent + WORK // 4
        while True:
            try:
                return run()
            except SampleSpaceGrew:
                continue
            except _FAULTS:
                return None
