"""Where in a formula a tree stands: the variables that are bound there, and what has been drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from occam_sym.reader.elaboration.arrays import Value
from occam_sym.reader.notation.habits import Habits
from occam_sym.terms.term import OUTCOME, Term


@dataclass(frozen=True)
class Binding:
    value: Value
    kind: Literal["counter", "element", "drawn", "parameter"] = "element"
    template: str = ""  # of the symbol that a parameter was given, if it was given one


@dataclass(frozen=True)
class Draw:
    r"""A variable on which symbols may depend without showing it.

    `sample` is the outcome under a plain mean, `named` the h of `E_{h \sim Q}`, and `unnamed` the outcome under
    any other mean. `moving` is the variable of an integral, of a derivative or of an objective.
    """

    variable: Term
    kind: Literal["sample", "named", "unnamed", "moving"]
    label: str  # the same for draws on which a symbol depends in the same way
    letters: frozenset[str] = frozenset()  # those that are certain to depend on it
    held: frozenset[str] = frozenset()  # the symbols that the mean is conditioned on, as they are written
    only: frozenset[str] = frozenset()  # the letters that an inner mean draws, if it names them all
    family: str = ""  # the one letter that is drawn, as under `E_\sigma`
    is_level: bool = False  # the number that an integral runs over, written in its integrand
    is_at_hand: bool = False  # the outcome at which a whole statement is made, which no mean draws


SAMPLE_DRAW = Draw(OUTCOME, "sample", "")
OUTCOME_AT_HAND = Draw(OUTCOME, "sample", "", is_at_hand=True)


@dataclass(frozen=True)
class Place:
    habits: Habits
    bindings: Mapping[str, Binding] = field(default_factory=dict)  # by how the variable is written
    draws: tuple[Draw, ...] = ()
    in_argument: bool = False  # of an unknown function, which may take a matrix or a random variable whole
    unfolding: frozenset[str] = frozenset()  # the templates whose definitions are being read

    def binding(self, more: Mapping[str, Binding]) -> "Place":
        return replace(self, bindings={**self.bindings, **more})

    def drawing(self, draw: Draw) -> "Place":
        """A second plain mean draws the sample afresh. The kernel wants the sample last."""
        draws = [*(d for d in self.draws if d.variable is not draw.variable), draw]
        return replace(self, draws=tuple(sorted(draws, key=lambda d: (d.kind == "sample", d.label))))
