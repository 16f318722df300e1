"""The sample space is a product. Each independent variable gets an axis of its own when it is first read."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from occam_sym.balls.scope import key_of
from occam_sym.search.refuter.trial.floats import TooMuchWork, order
from occam_sym.search.refuter.trial.model import Arguments, Model, Space
from occam_sym.terms.term import SAMPLE

_MOST_OUTCOMES = 81


class SampleSpaceGrew(Exception):
    """The sample space has a new axis, so whatever was being evaluated must start again."""


def coordinate(model: Model, axis: Hashable, outcome: float, size: int = 0) -> float:
    """The outcome's coordinate on `axis`, counted from 0. Outcomes are numbered from 1."""
    axes = model.instance.axes
    if axis not in axes:
        stride = math.prod(n for _, n in axes.values())
        size = size or (
            3 if model.instance.strategy.size == 2 and model.instance.strategy.spread and stride < 9 else 2
        )
        if stride * size > _MOST_OUTCOMES:
            raise TooMuchWork
        axes[axis] = stride, size
        model.forget(model.symbols.values())
        raise SampleSpaceGrew
    stride, size = axes[axis]
    return (outcome - 1) // stride % size


class OwnAxis:
    """Makes a random variable depend only on the axis that `group` and its arguments at `places` name."""

    def __init__(self, model: Model, group: Hashable, places: Sequence[int]) -> None:
        self.model, self.group, self.places = model, group, places

    def at(self, arguments: Arguments) -> Hashable:
        return self.group, *[arguments[place] for place in self.places]

    def __call__(self, arguments: Arguments) -> Arguments:
        return (*arguments[:-1], coordinate(self.model, self.at(arguments), arguments[-1]))


def sample_space(model: Model, laws: dict[Hashable, Callable[[Arguments], list[float]]]) -> Space:
    """`laws` gives the masses along the axes of each group that has a named law."""
    weights = model.symbol(key_of(SAMPLE)).values
    masses = [1.0]
    axes = model.instance.axes or {(None,): (1, max(2, model.instance.strategy.size))}
    numbers, originals = {axis: n for n, axis in enumerate(axes)}, model.instance.originals
    for axis, (_, size) in axes.items():
        while axis in originals:
            axis = originals[axis]
        (group, *index), n = axis, numbers[axis]
        own = laws[group](tuple(index)) if group in laws else [weights[n, j] for j in range(size)]
        if len(own) != size:
            raise ValueError("a number of trials has changed")
        whole = sum(own)
        masses = [mass * share / whole for share in own for mass in masses]
    return [(float(n), mass) for n, mass in enumerate(masses, 1)]


def binomial_masses(m: int, p: float) -> list[float]:
    if not 0 <= p <= 1:
        raise ValueError("a rate is no probability")
    return [math.comb(m, k) * p**k * (1 - p) ** (m - k) for k in range(m + 1)]


def law_of(values: Sequence[Hashable], space: Space) -> dict[Hashable, float]:
    law: dict[Hashable, float] = defaultdict(float)
    for value, (_, mass) in zip(values, space, strict=True):
        law[value] += mass
    return law


def are_independent(columns: Sequence[Sequence[float]], space: Space) -> bool:
    laws, rows = [law_of(column, space) for column in columns], list(zip(*columns, strict=True))
    joint = law_of(rows, space) if rows else {}
    return all(
        order(joint[row], math.prod(law[x] for law, x in zip(laws, row, strict=True))) == 0 for row in rows
    )
