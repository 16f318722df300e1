"""An instance is built lazily: an unknown gets a value that meets the facts about it when it is first read."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Protocol

from occam_sym.search.refuter.trial.drawing import (
    STRATEGIES,
    AllowedRange,
    SmoothFunction,
    Strategy,
    draw,
    draw_small,
)
from occam_sym.search.refuter.trial.floats import TooMuchWork
from occam_sym.terms.term import Term

Arguments = tuple[float, ...]
Space = list[tuple[float, float]]  # each point with its mass

_COST_OF_A_VALUE, _COST_OF_A_RULE = 30, 12
_DEEPEST = 24
_LEAST_EDGE_CHANCE = 0.3
_LISTED_TERMS = 4  # of an infinite series; the later terms are 0 or tiny


class CircularValue(ArithmeticError):
    """A value is asked for while it is being worked out."""


class Rule(Protocol):
    def apply(self, arguments: Arguments, allowed: AllowedRange) -> float | None:
        """Narrows the allowed range of the symbol at these arguments, or returns its value."""


@dataclass
class Instance:
    """Every choice that was made. All other values follow from these."""

    strategy: Strategy
    drawn: dict["Symbol", dict[Arguments, float]] = field(default_factory=dict)
    scales: dict["Symbol", float] = field(default_factory=dict)
    formulas: dict["Symbol", SmoothFunction] = field(default_factory=dict)
    seen: dict["Symbol", dict[Arguments, None]] = field(default_factory=dict)  # where each has been used
    members: dict[Any, list[float]] = field(default_factory=dict)  # of sets, and of pools of points
    axes: dict[Any, tuple[int, int]] = field(default_factory=dict)  # of the outcome: each stride and size
    originals: dict[Any, Any] = field(default_factory=dict)  # for an axis, another whose masses it shares

    def copy(self) -> "Instance":
        return replace(
            self,
            drawn={symbol: dict(cells) for symbol, cells in self.drawn.items()},
            seen={symbol: dict(cells) for symbol, cells in self.seen.items()},
            members={key: list(points) for key, points in self.members.items()},
            formulas=dict(self.formulas),
            axes=dict(self.axes),
            originals=dict(self.originals),
        )


class _Values(dict[Arguments, float]):
    __slots__ = ("symbol",)
    symbol: "Symbol"

    def __missing__(self, arguments: Arguments) -> float:
        value = self[arguments] = self.symbol.value_at(arguments)
        return value


class Symbol:
    """A variable, an unknown function, or the weights of a measure."""

    def __init__(self, model: "Model", key: str, name: str) -> None:
        self.model, self.key, self.name = model, key, name
        self.values = _Values()
        self.values.symbol = self
        self.rules: list[Rule] = []
        self.dependents = [self]  # the symbols whose values may change with this one
        self.is_integer = False
        self.longest = 0  # if it counts or picks the terms of a sum, about how large it may be
        self.is_count = False  # whether it is a limit of a sum
        self.is_weight = False
        self.compared_values: tuple[float, ...] = ()  # the values that some event asks it to equal
        self.is_smooth = False  # whether it must be one function of the reals, and no table
        self.is_concrete = False  # whether formulas give it at every argument, with no unknown function
        self.is_watched = False  # whether some quantifier asks where it has been used
        self.series_index: int | None = None  # the index of an infinite sum over it
        self.cell_of: Callable[[Arguments], Arguments] | None = (
            None  # keeps only the part of an outcome that it depends on
        )
        self._open: set[Arguments] = set()

    def value_at(self, arguments: Arguments) -> float:
        model = self.model
        model.spend(_COST_OF_A_VALUE + _COST_OF_A_RULE * len(self.rules))
        if self.is_watched and model.records_uses:
            model.instance.seen.setdefault(self, {})[arguments] = None
        allowed = AllowedRange(self.is_integer)
        if self.rules:
            if arguments in self._open or len(self._open) > _DEEPEST:
                raise CircularValue
            self._open.add(arguments)
            try:
                for rule in self.rules:
                    value = rule.apply(arguments, allowed)
                    if value is not None:
                        return value
            finally:
                self._open.discard(arguments)
        if self.is_smooth:
            if self not in model.instance.formulas:
                model.instance.formulas[self] = SmoothFunction(model.rng)
            return model.instance.formulas[self].at(arguments, allowed)
        if self.series_index is not None and (index := arguments[self.series_index]) > _LISTED_TERMS:
            return 0.0 if allowed.low <= 0 <= allowed.high else min(allowed.nearest(0.0), 0.01**index)
        if self.is_weight:
            allowed.low = 1e-6
        cells, cell = model.instance.drawn.setdefault(self, {}), self.cell(arguments)
        if cell not in cells:
            cells[cell] = self._drawn(allowed, cells, cell)
        return allowed.nearest(cells[cell])

    def cell(self, arguments: Arguments) -> Arguments:
        """Arguments that differ only by rounding share a cell."""
        if self.cell_of:
            arguments = self.cell_of(arguments)
        return tuple([x if x % 1 == 0 else float(f"{x:.9e}") for x in arguments])

    def _drawn(self, allowed: AllowedRange, cells: dict[Arguments, float], cell: Arguments) -> float:
        instance, rng = self.model.instance, self.model.rng
        strategy = instance.strategy
        if self.longest:
            return draw_small(allowed, strategy, self.longest, rng)
        if self.is_weight:
            is_even = strategy.is_simple or strategy.is_alike
            return (
                1.0 if is_even else float(rng.choice((1, 1, 2, 5, 40) if strategy.spread else (1, 2, 3, 6)))
            )
        if self.cell_of and strategy.edges >= _LEAST_EDGE_CHANCE and allowed.high - allowed.low < math.inf:
            return math.inf if cell[-1] % 2 else -math.inf  # a tail is heaviest at the ends of the range
        if strategy.is_extreme and cell and allowed.high - allowed.low < math.inf:
            return rng.choice((math.inf, -math.inf))
        for compared in self.compared_values:
            if allowed.low <= compared <= allowed.high and rng.random() < 0.4 ** (
                1 / len(self.compared_values)
            ):
                return compared
        if strategy.is_alike and cells and self.cell_of is None and rng.random() < 0.9:
            return next(iter(cells.values()))
        if strategy.is_alike and not cells and instance.drawn and rng.random() < 0.5:
            near = next(iter(rng.choice(list(instance.drawn.values())).values()), math.nan) * rng.choice(
                (1, 0.97, 1.1)
            )
            if allowed.low < near < allowed.high:
                return near
        if self not in instance.scales:
            instance.scales[self] = strategy.scale * 10 ** max(-3.0, min(3.0, rng.gauss(0, strategy.spread)))
        return draw(allowed, strategy, instance.scales[self], rng)


class Model:
    """The symbols of one problem, with the current instance."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self.symbols: dict[str, Symbol] = {}
        self.instance = Instance(STRATEGIES[0])
        self.bound: dict[str, float] = {}
        self.memo: dict[Any, Any] = {}  # of sums and spaces, until a value changes
        self.spent, self.limit = 0, math.inf
        self.records_uses = True
        self.asked: dict[Symbol, int] = {}  # how many uses each had when a quantifier first asked for them
        self.error = 0.0  # the largest relative error of a numerical method
        self.is_zero_uncertain = False  # whether a numerical method could not tell a value from 0
        self.is_sampled = False  # whether a few points have stood in for an infinite domain

    def symbol(self, key: str, name: str = "") -> Symbol:
        if key not in self.symbols:
            self.symbols[key] = Symbol(self, key, name)
        return self.symbols[key]

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise TooMuchWork

    def spaces(self, domain: Term) -> dict[Arguments, Space]:
        """The points and masses of a named domain, for each list of arguments at which it has been read."""
        known = ((key, space) for key, space in self.memo.items() if type(key) is tuple)
        own = domain.op, domain.name, 2 + len(domain.args)
        return {key[2:]: space for key, space in known if (*key[:2], len(key)) == own}

    def load(self, instance: Instance) -> None:
        self.instance, self.error, self.is_zero_uncertain, self.is_sampled = instance, 0.0, False, False
        self.forget(self.symbols.values())

    def forget(self, symbols: Iterable[Symbol]) -> None:
        self.memo.clear()
        for symbol in symbols:
            symbol.values.clear()
