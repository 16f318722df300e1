"""How far a tactic may search for the goals that it leaves. `search/prover.py` does that search."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context
from occam_sym.terms.term import Term

_MOST_STEPS = 14  # tactics that cost no depth, along one branch


@dataclass(frozen=True)
class Search(ABC):
    """`depth` is how many derivatives and inductions may still be nested; `effort` runs from 0 to 2."""

    depth: int
    effort: int = 0
    steps: int = _MOST_STEPS

    @property
    def is_thorough(self) -> bool:
        return self.effort >= 2

    def briefly(self) -> Self:
        return replace(self, depth=0, effort=0, steps=2 + self.effort)

    def deeper(self) -> Self:
        return replace(self, depth=self.depth - 1, steps=_MOST_STEPS)

    @abstractmethod
    def __call__(self, context: Context, goal: Term) -> Theorem | None: ...
