"""From a bound and its inputs to a certified value, or to floats that are never on the wrong side."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np

from occam_sym.bounds.certified import certified_value, closed_term
from occam_sym.bounds.entry import Entry
from occam_sym.bounds.formula import BadValue, Formula, formula_of, given_by_losses, require_inputs
from occam_sym.bounds.losses import Losses
from occam_sym.bounds.statement import Side
from occam_sym.errors import InputError
from occam_sym.floats._blocks import DIGITS, in_blocks
from occam_sym.floats._ends import Ends
from occam_sym.floats._intervals import Intervals
from occam_sym.reference import Enclosure
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import replace
from occam_sym.terms.term import Term, var

_ROOT_DIGITS = 11  # as many as a sum over the losses keeps in floats
_OCTAVES = 80  # on either side of 1, over which a parameter is tuned


def value(bound: Entry, inputs: Mapping[str, Any], side: Side | None = None, digits: int = 50) -> Enclosure:
    return certified_value(*_prepared(bound, inputs, side), digits)


def floats(bound: Entry, inputs: Mapping[str, Any], side: Side | None = None) -> Any:
    """A float for scalars, and else an array. A bad input raises BadValue with its position."""
    formula, find_root, given = _prepared(bound, inputs, side)

    def exactly(row: Mapping[str, Any], number: int) -> float:
        try:
            found = certified_value(formula, find_root, row, _ROOT_DIGITS if formula.root else DIGITS)
        except InputError as error:
            located = error if isinstance(error, BadValue) else BadValue(error.message)
            located.row = number
            raise located from None
        return found.float_above if formula.side == "upper" else found.float_below

    return in_blocks(given, partial(_by_floats, formula), exactly)


def _prepared(
    bound: Entry, inputs: Mapping[str, Any], side: Side | None
) -> tuple[Formula, Any, dict[str, Any]]:
    """The limit as a formula, the function that finds its root if it has no closed form, and the input values."""
    given = dict(inputs)
    loss_range = given.pop("loss_range", None)
    require_inputs(bound, given)
    if loss_range is not None and "losses" not in given:
        raise InputError("loss_range is the range of the losses, and there are none")
    losses = _read(bound, given.pop("losses"), loss_range) if "losses" in given else None
    if losses is not None:
        split = _split(bound, given, losses) if bound.setting.split else None
        given |= {"mu": split} if split and "mu" in given else {}
        names = [name for name in given_by_losses(bound) if name != "losses"]
        given |= {name: losses.statistic(name, bound.name, split) for name in names}
    formula = formula_of(bound, given, side)
    if losses is not None and losses.is_rescaled:
        limit, variance = formula.limit, {var("variance"): var("variance") / losses.width**2}
        least = formula.least and (formula.least[0], replace(formula.least[1], variance))
        formula = formula._replace(limit=losses.least + replace(limit, variance) * losses.width, least=least)
    if formula.tuned:
        given[formula.tuned[0].name] = in_blocks(
            given, partial(_tuned, formula, *formula.tuned), lambda *_: 1.0
        )
    return formula, bound.root and partial(bound.root.find, losses=losses), given


def _split(bound: Entry, given: Mapping[str, Any], losses: Losses) -> Fraction | None:
    """Where the rescaled losses are split; None stands for the middle. A step may have replaced `mu` by a formula."""
    setting = bound.setting
    if "mu" in setting.inputs and "mu" not in setting.parameters:
        return losses.rescaled_split(given["mu"]) if "mu" in given else None
    values = {parse(setting.inputs[name]): closed_term(name, given[name]) for name in setting.parameters}
    return losses.rescaled_split(show(replace(parse(setting.split), values)))


def _read(bound: Entry, losses: Any, loss_range: Any) -> Losses:
    is_bounded = bound.setting.losses == "bounded"
    if loss_range is not None and (bound.setting.parameters or not is_bounded or not bound.setting.rescales):
        raise InputError(f"{bound.name} has assumptions of its own on the losses, so it takes no loss_range")
    return losses if isinstance(losses, Losses) else Losses.of_array(losses, loss_range, is_bounded)


def _is_valid(formula: Formula, inputs: Intervals) -> Any:
    return reduce(
        np.logical_and, (inputs.certainly(requirement.condition) for requirement in formula.requirements)
    )


def _by_floats(formula: Formula, variables: dict[str, Ends]) -> Any:
    if formula.root:
        return np.nan
    if formula.least is not None:
        variables = {**variables, formula.least[0].name: _least(*formula.least, variables)}
    inputs = Intervals(variables)
    ends = inputs.ends(formula.limit)
    is_known = _is_valid(formula, inputs) & np.isfinite(ends.lo) & np.isfinite(ends.hi)
    return np.where(is_known, ends.hi if formula.side == "upper" else ends.lo, np.nan)


def _least(unknown: Term, condition: Term, variables: Mapping[str, Ends]) -> Ends:
    """A float that certainly meets `increasing >= level`, by bisection: floats are ordered as their bits are."""
    increasing, level = condition.args
    needed = np.atleast_1d(Intervals(variables).ends(level).hi)
    low = np.zeros(needed.shape, dtype=np.int64)
    high = np.full(needed.shape, np.inf).view(np.int64)
    for _ in range(63):
        middle = low + (high - low) // 2
        x = middle.view(np.float64)
        enough = Intervals({**variables, unknown.name: Ends(x, x)}, False).ends(increasing).lo >= needed
        low, high = np.where(enough, low, middle), np.where(enough, middle, high)
    least = high.view(np.float64)
    return Ends(least, least).where(np.isfinite(least))


def _tuned(formula: Formula, unknown: Term, cost: Term, variables: dict[str, Ends]) -> Any:
    """A value of the parameter that makes `cost` small: the best power of 2, refined in ever smaller steps.

    It need not be the best value, since any value that meets the requirements gives a valid bound.
    """
    requirements = [
        requirement.condition
        for requirement in formula.requirements
        if unknown.name in requirement.condition.free
    ]
    best, lowest = np.ones(1), np.full(1, np.inf)

    def try_out(x: Any) -> None:
        nonlocal best, lowest
        inputs = Intervals({**variables, unknown.name: Ends(x, x)})
        found = inputs.ends(cost).hi
        is_better = reduce(np.logical_and, map(inputs.certainly, requirements), found < lowest)
        best, lowest = np.where(is_better, x, best), np.where(is_better, found, lowest)

    for power in range(-_OCTAVES, _OCTAVES + 1):
        try_out(np.full(1, 2.0**power))
    for halvings in range(1, 40):
        for x in (best * 2 ** (0.5**halvings), best / 2 ** (0.5**halvings)):
            try_out(x)
    return best
