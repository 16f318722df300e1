"""A ground problem as something to search: points to draw, a margin to climb, and a budget of work."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from flint import fmpq

from occam_sym.balls.evaluate import compiled, enclose
from occam_sym.balls.scope import Scope, key_of
from occam_sym.balls.values import ZERO, OutOfReach, Undefined, Value, integer
from occam_sym.kernel.witness import Index, Witness
from occam_sym.search.refuter import counts
from occam_sym.search.refuter.aiming import aims, domain_of
from occam_sym.search.refuter.coordinates import Coordinate, Strategy
from occam_sym.search.refuter.exact import exact_values
from occam_sym.search.refuter.grounding import Ground, is_plain
from occam_sym.search.refuter.margins import Margin, margin_of
from occam_sym.search.refuter.plans import Plan
from occam_sym.search.refuter.points import Point, build
from occam_sym.search.refuter.sampling import Sampler
from occam_sym.search.refuter.solving import negation
from occam_sym.terms.term import SAMPLE, Term, all_of, conjuncts

_MOST_OUTCOMES = 20_000
_MOST_BITS = 50_000_000
_COST_OF_A_VARIABLE = 14
_COST_OF_A_MARGIN = 12


@dataclass
class Budget:
    """In steps of about a microsecond. The clock is only a backstop."""

    left: int
    deadline: float
    most_a_point: int

    def lasts(self, floor: int = 0) -> bool:
        return self.left > floor and time.process_time() < self.deadline

    @contextmanager
    def limited_to(self, steps: int) -> Iterator[None]:
        held_back = max(self.left - steps, 0)
        self.left -= held_back
        yield
        self.left += held_back


class Trial(NamedTuple):
    point: Point
    margin: Margin
    refutes: bool


class _Column(NamedTuple):
    """One count, at each outcome."""

    values: Sequence[fmpq]

    def at(self, arguments: Sequence[fmpq]) -> fmpq:
        return self.values[int(arguments[0].p)]


class Objective:
    def __init__(self, ground: Ground, budget: Budget, seed: int) -> None:
        self.ground, self.budget = ground, budget
        *premises, broken = conjuncts(negation(ground.claim)) or [negation(ground.claim)]
        wanted = list(dict.fromkeys(part for f in (*ground.assumptions, *premises) for part in conjuncts(f)))
        self.goal = all_of([*(f for f in wanted if not is_plain(f)), broken])
        assumptions = [*(f for f in wanted if is_plain(f)), *dict.fromkeys(domain_of(broken))]
        names = {name for f in (self.goal, *wanted, *self._entries()) for name in f.free}
        variables = sorted(names, key=lambda name: (name not in ground.integers, name))
        self.is_closed = not variables
        self._margin = margin_of(self.goal)
        # Aimed samplers solve for the failure itself, which reaches windows that no draw would hit.
        self._free, *self._aimed = (
            Sampler([*assumptions, *aim], variables, ground.integers, seed + n)
            for n, aim in enumerate([[], *aims(broken, ground)])
        )
        self._has_jumps = bool(ground.counts) or len(self._aimed) > 1
        self._point_cost = _COST_OF_A_VARIABLE * len(variables) + sum(f.size - 3 for f in assumptions)
        self._draws = 0

    def _entries(self) -> Iterator[Term]:
        for cells in self.ground.cells.values():
            yield from cells.values()

    def draw(self, strategy: Strategy | None = None) -> Trial | None:
        self._draws += 1
        turn, rest = divmod(self._draws, 2 if self._has_jumps else 5)
        sampler = self._free
        if self._aimed and rest == 0:
            sampler, strategy = (
                self._aimed[turn % len(self._aimed)],
                strategy or ("tight" if self._has_jumps else None),
            )
            self.budget.left -= 3 * self.goal.size
        self.budget.left -= self._point_cost
        return self._tried(sampler.draw(strategy, on_edges=not self.ground.counts))

    def at(self, plan: Plan, coordinates: Mapping[str, Coordinate]) -> Trial | None:
        self.budget.left -= self._point_cost
        return self._tried(build(plan, coordinates, on_edges=not self.ground.counts))

    def _tried(self, point: Point | None) -> Trial | None:
        self.budget.left -= _COST_OF_A_MARGIN
        if point is None:
            return None
        allowed = self.budget.left if self.is_closed else self.budget.most_a_point
        scope = Scope(point.values, allowed)
        try:
            if self.ground.counts:
                self._add_counts(scope)
            margin = self._margin(scope)
            if margin.relative < 0 or (margin.relative == 0 and self.goal.op in ("<", ">", "!=")):
                return Trial(point, margin, False)
            scope.update(exact_values(point))
            scope.careful = margin.relative == 0
            return Trial(point, margin, compiled(self.goal)(scope) is True)
        except ArithmeticError:
            return None
        finally:
            self.budget.left -= self.goal.size + allowed - scope.work

    def _laws(self, scope: Scope) -> list[tuple[int, fmpq]]:
        laws = [
            (integer(compiled(count.trials)(scope), "m"), compiled(count.rate)(scope))
            for count in self.ground.counts.values()
        ]
        if not all(type(p) is fmpq and 0 <= p <= 1 and m >= 1 for m, p in laws):
            raise Undefined("a law has no exact model")
        if counts.size([m for m, _ in laws], "independent") > _MOST_OUTCOMES:
            raise OutOfReach("too many outcomes to confirm")
        return laws

    def _add_counts(self, scope: Scope) -> None:
        laws, coupling = self._laws(scope), self.ground.shape.coupling
        size = counts.size([m for m, _ in laws], coupling)
        if size * self.goal.size > scope.work:
            raise OutOfReach("too many outcomes")
        scope.spend(size * len(laws) * (3 if coupling == "independent" else 8 + size // 4))
        outcomes = counts.joint_law(laws, coupling, exact=False)
        scope[key_of(SAMPLE)] = [(fmpq(n), mass) for n, (_, mass) in enumerate(outcomes)]
        for place, count in enumerate(self.ground.counts.values()):
            scope[key_of(count.symbol)] = _Column([fmpq(ks[place]) for ks, _ in outcomes])

    def witness(self, point: Point) -> Witness:
        ground, exact = self.ground, exact_values(point)
        tables = {key: {i: exact[v.name] for i, v in cells.items()} for key, cells in ground.cells.items()}
        measures = {
            key: {index: [enclose(mass, point.values) for mass in masses] for index, masses in spaces.items()}
            for key, spaces in ground.masses.items()
        }
        if ground.counts:
            outcomes = self._all_outcomes(point)
            measures[key_of(SAMPLE)] = {(): list(outcomes.values())}
            for place, (key, index) in enumerate(ground.counts):
                column: dict[Index, Any] = {
                    (*index, fmpq(n)): fmpq(ks[place]) for n, ks in enumerate(outcomes, 1)
                }
                tables.setdefault(key, {}).update(column)
        values = {name: value for name, value in exact.items() if not name.startswith("#")}
        values |= {name: fmpq(value) for name, value in ground.shape.lengths}
        return Witness(values, tables, measures, ground.shape.size)

    def _all_outcomes(self, point: Point) -> dict[tuple[int, ...], Value]:
        laws = self._laws(Scope(point.values, self.budget.most_a_point))
        bits = sum(m * p.height_bits() for m, p in laws)
        if bits * counts.size([m for m, _ in laws], "independent") > _MOST_BITS:
            raise OutOfReach("the exact probabilities are too long")
        outcomes = dict.fromkeys(product(*(range(m + 1) for m, _ in laws)), ZERO)
        for ks, mass in counts.joint_law(laws, self.ground.shape.coupling, exact=True):
            outcomes[ks] += mass
        return outcomes
