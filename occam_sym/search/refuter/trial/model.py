"""An instance is made as it is read: an unknown gets its value, within the facts about it, when first asked for."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Protocol

from occam_sym.search.refuter.trial.drawing import MOODS, Formula, Mood, Room, draw, draw_small
from occam_sym.search.refuter.trial.floats import TooMuchWork
from occam_sym.terms.term import Term

Arguments = tuple[float, ...]
Space = list[tuple[float, float]]  # each point with its mass

_COST_OF_A_VALUE, _COST_OF_A_RULE = 30, 12
_DEEPEST = 24
_OFTEN = 0.3
_LISTED_TERMS = 4  # of a sequence that is summed for ever


class Circle(ArithmeticError):
    """A value is asked for while it is being worked out."""


class Rule(Protocol):
    def apply(self, arguments: Arguments, room: Room) -> float | None:
        """Narrows the room of the symbol at these arguments, or returns its value."""


@dataclass
class Instance:
    """Every choice that was made. All other values follow from these."""

    mood: Mood
    drawn: dict["Symbol", dict[Arguments, float]] = field(default_factory=dict)
    scales: dict["Symbol", float] = field(default_factory=dict)
    formulas: dict["Symbol", Formula] = field(default_factory=dict)
    seen: dict["Symbol", dict[Arguments, None]] = field(default_factory=dict)  # where each has been used
    members: dict[Any, list[float]] = field(default_factory=dict)  # of sets, and of pools of points
    axes: dict[Any, tuple[int, int]] = field(default_factory=dict)  # of the outcome: each stride and size

    def copy(self) -> "Instance":
        return replace(
            self,
            drawn={symbol: dict(cells) for symbol, cells in self.drawn.items()},
            seen={symbol: dict(cells) for symbol, cells in self.seen.items()},
            members={key: list(points) for key, points in self.members.items()},
            formulas=dict(self.formulas),
            axes=dict(self.axes),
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
        self.landmarks: tuple[float, ...] = ()  # the values that some event asks it to equal
        self.is_smooth = False  # whether it must be one function of the reals, and no table
        self.is_concrete = False  # whether formulas give it at every argument, with no unknown function
        self.is_watched = False  # whether some quantifier asks where it has been used
        self.fading_place: int | None = None  # the index over which it is summed for ever
        self.cell_of: Callable[[Arguments], Arguments] | None = None  # what part of an outcome it sees
        self._open: set[Arguments] = set()

    def value_at(self, arguments: Arguments) -> float:
        model = self.model
        model.spend(_COST_OF_A_VALUE + _COST_OF_A_RULE * len(self.rules))
        if self.is_watched and model.is_noting:
            model.now.seen.setdefault(self, {})[arguments] = None
        room = Room(self.is_integer)
        if self.rules:
            if arguments in self._open or len(self._open) > _DEEPEST:
                raise Circle
            self._open.add(arguments)
            try:
                for rule in self.rules:
                    value = rule.apply(arguments, room)
                    if value is not None:
                        return value
            finally:
                self._open.discard(arguments)
        if self.is_smooth:
            if self not in model.now.formulas:
                model.now.formulas[self] = Formula(model.rng)
            return model.now.formulas[self].at(arguments, room)
        if self.fading_place is not None and (index := arguments[self.fading_place]) > _LISTED_TERMS:
            return 0.0 if room.low <= 0 <= room.high else min(room.nearest(0.0), 0.01**index)
        if self.is_weight:
            room.low = 1e-6
        cells, cell = model.now.drawn.setdefault(self, {}), self.cell(arguments)
        if cell not in cells:
            cells[cell] = self._drawn(room, cells, cell)
        return room.nearest(cells[cell])

    def cell(self, arguments: Arguments) -> Arguments:
        """Arguments that differ only by rounding share a cell."""
        if self.cell_of:
            arguments = self.cell_of(arguments)
        return tuple([x if x % 1 == 0 else float(f"{x:.9e}") for x in arguments])

    def _drawn(self, room: Room, cells: dict[Arguments, float], cell: Arguments) -> float:
        now, rng = self.model.now, self.model.rng
        mood = now.mood
        if self.longest:
            return draw_small(room, mood, self.longest, rng)
        if self.is_weight:
            is_even = mood.is_simple or mood.is_alike
            return 1.0 if is_even else float(rng.choice((1, 1, 2, 5, 40) if mood.spread else (1, 2, 3, 6)))
        if self.cell_of and mood.edges >= _OFTEN and room.high - room.low < math.inf:
            return math.inf if cell[-1] % 2 else -math.inf  # a tail is heaviest at the ends of the range
        for landmark in self.landmarks:
            if room.low <= landmark <= room.high and rng.random() < 0.4 ** (1 / len(self.landmarks)):
                return landmark
        if mood.is_alike and cells and self.cell_of is None and rng.random() < 0.9:
            return next(iter(cells.values()))
        if mood.is_alike and not cells and now.drawn and rng.random() < 0.5:
            near = next(iter(rng.choice(list(now.drawn.values())).values()), math.nan) * rng.choice(
                (1, 0.97, 1.1)
            )
            if room.low < near < room.high:
                return near
        if self not in now.scales:
            now.scales[self] = mood.scale * 10 ** max(-3.0, min(3.0, rng.gauss(0, mood.spread)))
        return draw(room, mood, now.scales[self], rng)


class Model:
    """The symbols of one problem, with the instance that they now stand in."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self.symbols: dict[str, Symbol] = {}
        self.now = Instance(MOODS[0])
        self.bound: dict[str, float] = {}
        self.memo: dict[Any, Any] = {}  # of sums and spaces, until a value changes
        self.spent, self.limit = 0, math.inf
        self.is_noting = True
        self.asked: dict[Symbol, int] = {}  # how many uses each had when a quantifier first asked for them
        self.error = 0.0  # the largest relative error of a numerical method
        self.is_blurred = False  # whether a numerical method could not tell a value from 0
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
        """Of a named domain, at each list of arguments at which it has been read."""
        known = ((key, space) for key, space in self.memo.items() if type(key) is tuple)
        own = domain.op, domain.name, 2 + len(domain.args)
        return {key[2:]: space for key, space in known if (*key[:2], len(key)) == own}

    def load(self, instance: Instance) -> None:
        self.now, self.error, self.is_blurred, self.is_sampled = instance, 0.0, False, False
        self.forget(self.symbols.values())

    def forget(self, symbols: Iterable[Symbol]) -> None:
        self.memo.clear()
        for symbol in symbols:
            symbol.values.clear()
