"""The record of one bound: its setting, its claim and the steps that prove it. `bound.py` adds what it can do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from occam_sym.bounds.settings import Setting
from occam_sym.bounds.statement import Guarantee, Side
from occam_sym.kernel.theorem import Theorem
from occam_sym.reference import Enclosure
from occam_sym.syntax import parse


class UseBound(NamedTuple):
    """Another bound, with `values` for its symbols."""

    bound: "Entry"
    values: Mapping[str, str]


class SideFact(NamedTuple):
    """A fact about plain numbers, with `values` for its variables. The search proves it, unless `theorem` has."""

    claim: str
    values: Mapping[str, str]
    theorem: Theorem | None = None


class AtValue(NamedTuple):
    """A value at which to use the assumptions that hold for every `name`."""

    name: str
    value: str


class Step(NamedTuple):
    """`{failure}` in the claim stands for the bad event of one classifier, and `{claim}` for the bound's own claim.

    `by` has earlier steps, and instances of library lemmas as text. They are applied under the claim's quantifiers.
    """

    claim: str
    why: str
    by: "tuple[Step | UseBound | SideFact | AtValue | str, ...]" = ()


class Proof:
    """Unless its last step is the claim, the claim follows from the steps for the reason `why`.

    `file` names a longer account in `derivations/`, whose step with the bound's name proves the claim too.
    """

    def __init__(self, *steps: Step, why: str = "", file: str = "") -> None:
        self.steps, self.why, self.file = steps, why, file


class Root(NamedTuple):
    """A symbol with no closed form. `find(*arguments, losses, digits)` encloses its least allowed value."""

    symbol: str
    find: Callable[..., Enclosure]
    arguments: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Entry:
    """`claim` is `Pr(failure) <= delta`, in the symbols of its `setting` and of `let`."""

    name: str
    title: str
    setting: Setting
    claim: str
    let: Mapping[str, str] = field(default_factory=dict)
    defaults: Mapping[str, str] = field(default_factory=dict)  # for inputs that may be left out
    least: tuple[str, str] | None = None  # a variable that the value takes as small as this assumption allows
    root: Root | None = None
    tuned: tuple[str, str] | None = None  # a parameter that the value chooses so as to make this term small
    proof: Proof = field(default_factory=Proof)

    @cached_property
    def guarantee(self) -> Guarantee:
        return Guarantee.of(parse(self.claim))

    @property
    def sides(self) -> list[Side]:
        return sorted(self.guarantee.limits)

    @property
    def trusts(self) -> list[str]:
        """The sources of what the proof assumes, and does not prove."""
        return list(dict.fromkeys(self.setting.cited.values()))
