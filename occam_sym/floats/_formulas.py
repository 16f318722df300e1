"""Any formula, from above or from below."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from occam_sym.errors import InputError
from occam_sym.floats._blocks import DIGITS, among, in_blocks
from occam_sym.floats._ends import SMALLEST_NORMAL, Ends
from occam_sym.floats._intervals import INVERSES, Intervals
from occam_sym.reference._arguments import refusal
from occam_sym.reference._formulas import number_term, value_of
from occam_sym.syntax import parse
from occam_sym.terms.binding import bound_over, replace
from occam_sym.terms.signature import FREE_FUNCTIONS, NUMBER
from occam_sym.terms.term import Term, subterms, var

_TOLERANCE = 0.99e-13
_SMALLEST_WIDTH = 1e-13 * SMALLEST_NORMAL


def safe_floats(formula: Any, values: Mapping[str, Any], is_upper: bool) -> Any:
    term = _read(formula, values)
    inverses = sum(part.op in INVERSES for part in subterms(term))

    def tight_end(variables: Mapping[str, Ends], careful: bool) -> Any:
        ends = Intervals(variables, careful).ends(term)
        end = ends.hi if is_upper else ends.lo
        with np.errstate(all="ignore"):
            width, allowed = ends.hi - ends.lo, np.abs(end) * (_TOLERANCE * (1 + inverses))
            if np.all(width <= allowed):
                return end
            return np.where(width <= np.maximum(allowed, _SMALLEST_WIDTH), end, np.nan)

    def by_floats(variables: dict[str, Ends]) -> Any:
        found = np.atleast_1d(tight_end(variables, careful=inverses > 0))
        if not inverses and (rows := np.isnan(found)).any():
            if rows.all():
                return tight_end(variables, careful=True)
            found[rows] = tight_end(among(variables, rows), careful=True)
        return found

    def exactly(row: dict[str, Any], _: int) -> float:
        value = value_of(replace(term, {var(name): _number(name, x) for name, x in row.items()}), DIGITS)
        return value.float_above if is_upper else value.float_below

    return in_blocks(values, by_floats, exactly)


def _read(formula: Any, values: Mapping[str, Any]) -> Term:
    if isinstance(formula, str):
        term = parse(formula)
    else:
        from occam_sym.symbolic import from_sympy

        term = from_sympy(formula)
    if term.sort != NUMBER:
        raise InputError("this is a claim and not a number; `prove` decides claims")
    term = _with_plain_variables(term)
    if missing := sorted(term.free - values.keys()):
        raise InputError(f"no value is given for {', '.join(missing)}")
    if spare := sorted(values.keys() - term.free):
        raise InputError(f"the formula has no {', '.join(spare)}")
    return term


def _with_plain_variables(term: Term) -> Term:
    """A bound for a class has `w(h)` or `q[m]`. If that is the name's only use, its value is given as w or q."""
    uses = {part for part in subterms(term) if part.op in FREE_FUNCTIONS}
    summed_over = {index.name for index, _ in bound_over(term)}
    for use in uses:
        is_label = all(index.op == "var" and index.name not in summed_over for index in use.args)
        if not is_label or use.name in term.free or any(o is not use and o.name == use.name for o in uses):
            raise InputError(
                f"{use.name} is an unknown function or sequence: put a plain variable in its place"
            )
    return replace(term, {use: var(use.name) for use in uses})


def _number(name: str, value: Any) -> Term:
    if (term := number_term(value)) is None:
        raise refusal(name, value, "a finite number")
    return term
