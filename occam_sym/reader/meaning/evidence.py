"""The records that a report shows of the text."""

from dataclasses import dataclass
from typing import Literal

Basis = Literal["declared", "stated", "inferred", "customary"]
Role = Literal["definition", "hypothesis", "cited", "statement", "derived"]


@dataclass(frozen=True)
class Evidence:
    fact: str  # in LaTeX, or in words around LaTeX
    file: str
    line: int
    basis: Basis
    steps: tuple[int, ...] = ()  # the earlier steps that say so, by their positions in the paper
    is_disputed: bool = False  # authors differ on this custom, so a proof that uses it is conditional

    @property
    def still_holds(self) -> str:
        """As a condition of a proof that may be out of its scope."""
        return f"{self.fact} (line {self.line}) still holds"
