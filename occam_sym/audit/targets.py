"""The functions that there is a reference for, and the inputs that each takes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from occam_sym import reference
from occam_sym.audit import fixed_cases, inputs
from occam_sym.audit.inputs import Case, Domain, Source
from occam_sym.errors import InputError


@dataclass(frozen=True)
class Family:
    names: tuple[str, ...]
    draw: Callable[[Source, Domain], Case]
    hard: Callable[[], Iterator[tuple[Case, str]]]
    grid: Callable[[], Iterator[Case]]

    def cases(self, domain: Domain, count: int, seed: int) -> Iterator[Case]:
        """The hard cases, and then the grid in turn with `count` random ones, so a slow function sees both."""
        source = inputs.Seeded(seed)
        drawn = (self.draw(source, domain) for _ in range(count))
        mixed = (case for pair in zip_longest(self.grid(), drawn) for case in pair if case)
        for group in ((case for case, _ in self.hard()), mixed):
            for case in filter(domain.holds, group):
                yield {name: x for name, x in case.items() if name != "bits" or domain.max_bits}


@dataclass(frozen=True)
class Target:
    name: str
    family: Family
    upper: bool

    def truth(self, case: Case, digits: int) -> reference.Probability:
        value: reference.Probability = getattr(reference, self.name)(**case, digits=digits)
        return value


_BINOMIAL = Family(
    ("m", "k", "delta"), inputs.binomial_case, fixed_cases.hard_binomial, fixed_cases.binomial_grid
)
_KL = Family(("q", "c"), inputs.kl_case, fixed_cases.hard_kl, fixed_cases.kl_grid)
_TARGETS = [
    Target("bin_inv", _BINOMIAL, upper=True),
    Target("kl_inv", _KL, upper=True),
    Target("bin_inv_lower", _BINOMIAL, upper=False),
    Target("kl_inv_lower", _KL, upper=False),
]


def target_named(name: str) -> Target:
    for target in _TARGETS:
        if target.name == name:
            return target
    raise InputError(f"there is no reference {name!r}; choose from {', '.join(t.name for t in _TARGETS)}")
