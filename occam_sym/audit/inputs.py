"""Inputs that go for the edges. One description serves the audit, the vectors and the Hypothesis strategies."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from occam_sym.errors import InputError

T = TypeVar("T")
Case = dict[str, float]  # arguments by name; counts are ints

USUAL_DELTAS = (0.05, 0.1, 0.01, 0.025, 0.001, 0.5)
_SMALLEST_FLOAT = math.ulp(0.0)


@dataclass(frozen=True)
class Domain:
    """The inputs to try. A limit of 0 lets the trivial ends in: delta of 0 and 1, and c of 0."""

    max_m: int = 10**9
    min_delta: float = 1e-300
    min_c: float = 1e-12
    max_bits: float = 0

    def __post_init__(self) -> None:
        limits = {"max_m": (1, 2**53), "min_delta": (0, 0.5), "min_c": (0, 1), "max_bits": (0, 10**18)}
        for name, (least, most) in limits.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(f"{name} = {getattr(self, name)}, but it must be between {least} and {most}")
        object.__setattr__(self, "max_m", int(self.max_m))

    def holds(self, case: Case) -> bool:
        if "q" in case:
            return 0 <= case["q"] <= 1 and self.min_c <= case["c"] <= 1000
        delta_fits = self.min_delta <= case["delta"] < 1 or (case["delta"] == 1 and self.min_delta == 0)
        counts_fit = 0 <= case["k"] <= case["m"] and 1 <= case["m"] <= self.max_m
        return delta_fits and counts_fit and 0 <= case.get("bits", 0) <= self.max_bits


WIDEST = Domain(max_m=2**53, min_delta=0, min_c=0, max_bits=10**17)


class Source(Protocol):
    """Where choices come from. Earlier options and smaller numbers make simpler inputs."""

    def pick(self, options: Sequence[T]) -> T: ...

    def integer(self, least: int, most: int) -> int: ...

    def share(self) -> float:
        """A number in [0, 1]."""


class Seeded:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def pick(self, options: Sequence[T]) -> T:
        return self._random.choice(options)

    def integer(self, least: int, most: int) -> int:
        return self._random.randint(least, most)

    def share(self) -> float:
        return self._random.random()


def binomial_case(source: Source, domain: Domain) -> Case:
    m = max(_count(source, domain.max_m), 1)
    case = {"m": m, "k": _errors(source, m), "delta": _delta(source, domain)}
    if domain.max_bits:
        bits = _one_of(source, lambda: 0, lambda: _count(source, 10**7), lambda: m * _small(source, 1e-6))
        case["bits"] = min(bits, domain.max_bits)
    return case


def kl_case(source: Source, domain: Domain) -> Case:
    least = max(domain.min_c, _SMALLEST_FLOAT)
    q = _one_of(
        source,
        lambda: source.pick((0.0, 1.0, 0.5, 0.1, 0.9)),
        source.share,
        lambda: source.integer(0, 1000) / 1000,
        lambda: _small(source, 1e-12),
        lambda: _small(source, least),
        lambda: 1 - _small(source, 1e-16),
    )
    c = _one_of(
        source,
        lambda: source.pick((0.1, 1.0, 0.01, domain.min_c)),
        lambda: _small(source, 1e-5),
        lambda: _small(source, 1e-18),
        lambda: _small(source, least),
        lambda: 1000 * _small(source, 1e-4),
        lambda: min(q, 1 - q) * 1000 * _small(source, 1e-22),
    )
    return {"q": q, "c": c if c >= domain.min_c else max(_small(source, least), least)}


def _one_of(source: Source, *makers: Callable[[], T]) -> T:
    return makers[source.integer(0, len(makers) - 1)]()


def _small(source: Source, least: float) -> float:
    """A number between `least` and 1, uniform in its logarithm."""
    return float(least ** source.share())


def _count(source: Source, most: int) -> int:
    """Round numbers hide some faults and show others, so both kinds come up."""
    count = _one_of(
        source,
        lambda: source.integer(0, min(most, 100)),
        lambda: source.integer(0, min(most, 10_000)),
        lambda: int(1 / _small(source, 1 / (most + 1))),
        lambda: 10 ** source.integer(0, len(str(most)) - 1) + source.pick((0, -1, 1)),
        lambda: 2 ** source.integer(0, most.bit_length()) + source.pick((0, -1, 1)),
        lambda: source.integer(0, most),
    )
    return min(int(count), most)


def _errors(source: Source, m: int) -> int:
    k = _one_of(
        source,
        lambda: source.pick((0, m, 1, m - 1, m // 2)),
        lambda: source.integer(0, m),
        lambda: source.integer(0, m // 5),
        lambda: _count(source, m),
        lambda: _count(source, min(m, 2000)),
        lambda: m - _count(source, m),
    )
    return min(k, m)


def _delta(source: Source, domain: Domain) -> float:
    delta = _one_of(
        source,
        lambda: source.pick(USUAL_DELTAS),
        lambda: source.pick((0.05, domain.min_delta, 0.5, 0.99, 1.0)),
        source.share,
        lambda: _small(source, 1e-20),
        lambda: 1e-13 * _small(source, 1e-4),  # where 1 - delta has few digits left
        lambda: _small(source, max(domain.min_delta, _SMALLEST_FLOAT)),
        lambda: 1 - _small(source, 1e-16),
    )
    return delta if domain.min_delta == 0 or domain.min_delta <= delta < 1 else max(0.05, domain.min_delta)
