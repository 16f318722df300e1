"""Several bounds on the same inputs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from occam_sym.bounds.entry import Entry
from occam_sym.bounds.formula import BadValue, missing_inputs, takes
from occam_sym.bounds.inputs import COMPLEXITIES, listed
from occam_sym.bounds.rewriting import AnyEntry
from occam_sym.bounds.statement import Side
from occam_sym.errors import InputError


class Evaluation(NamedTuple):
    bound: Entry
    side: Side
    value: Any

    @property
    def label(self) -> str:
        return f"{self.bound.name} {self.side}" if len(self.bound.sides) > 1 else self.bound.name


def applicable(bounds: Sequence[AnyEntry], names: Collection[str]) -> list[AnyEntry]:
    """The bounds that these inputs suffice for. A bound that would ignore a given complexity is left out."""
    charged = set(names) & set(COMPLEXITIES)
    found = [
        bound
        for bound in bounds
        if not missing_inputs(bound, names) and (not charged or charged.intersection(takes(bound, names)))
    ]
    if not found:
        raise InputError(
            "these inputs suffice for no bound: each needs delta, and the losses or m with k or q"
        )
    return found


def require_used(names: Collection[str], bounds: Sequence[Entry]) -> None:
    if "k" in names and "q" in names:
        raise InputError("k and q say the same thing: give one of them")
    used = {name for bound in bounds for name in takes(bound, names)}
    if unused := [name for name in names if name not in used]:
        who = f"{bounds[0].name} has no" if len(bounds) == 1 else "none of the bounds that apply has a"
        raise InputError(f"{who} use for {listed(unused)}")


def each_side(
    bounds: Sequence[Entry], given: Mapping[str, Any], evaluate: Callable[..., Any], leave_out: bool
) -> list[Evaluation]:
    """Evaluate each side of each bound.

    With `leave_out`, a bound is passed over if the inputs break a requirement of its own, such as k = 0.
    """
    found = []
    for bound in bounds:
        inputs = {name: given[name] for name in takes(bound, given)}
        try:
            found += [Evaluation(bound, side, evaluate(bound, inputs, side)) for side in bound.sides]
        except BadValue as error:
            if not (leave_out and error.is_particular):
                raise
    return found
