"""A bound's value for arrays of inputs, as floats that are never on the wrong side."""

from collections.abc import Mapping
from functools import partial, reduce
from typing import Any

import numpy as np

from occam_sym.bounds.certified import certified_value
from occam_sym.bounds.formula import BadValue, Formula
from occam_sym.errors import InputError
from occam_sym.floats._blocks import DIGITS, in_blocks
from occam_sym.floats._ends import Ends
from occam_sym.floats._intervals import Intervals
from occam_sym.terms.term import Term


def safe_values(formula: Formula, given: Mapping[str, Any]) -> Any:
    """A float for scalars, and else an array. A bad input raises BadValue with its position."""
    return in_blocks(given, partial(_by_floats, formula), partial(_exactly, formula))


def _by_floats(formula: Formula, variables: dict[str, Ends]) -> Any:
    inputs = Intervals(variables)
    valid = reduce(np.logical_and, (inputs.certainly(demand.condition) for demand in formula.demands))
    if formula.least is not None:
        variables = {**variables, formula.least[0].name: _least(*formula.least, variables)}
    ends = Intervals(variables).ends(formula.limit)
    return np.where(
        valid & np.isfinite(ends.lo + ends.hi), ends.hi if formula.side == "upper" else ends.lo, np.nan
    )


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


def _exactly(formula: Formula, given: Mapping[str, Any], row: int) -> float:
    try:
        value = certified_value(formula, given, DIGITS)
    except InputError as error:
        located = error if isinstance(error, BadValue) else BadValue(error.message)
        located.row = row
        raise located from None
    return value.float_above if formula.side == "upper" else value.float_below
