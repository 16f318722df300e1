"""A bound's value to any number of digits, in ball arithmetic."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import mpmath

from occam_sym.balls.evaluate import Undecided, Undefined, decide_closed
from occam_sym.bounds.formula import Formula, bad_value
from occam_sym.errors import InputError
from occam_sym.reference import Enclosure
from occam_sym.reference._arguments import digit_count
from occam_sym.reference._formulas import between, number_term, value_of
from occam_sym.terms.binding import replace
from occam_sym.terms.term import Term, as_term, var

_SPARE_DIGITS = 12


def closed_term(name: str, value: Any) -> Term:
    """A float is its exact binary value. Text is a formula, such as `0.05`, `1/1024` or `2**-100`."""
    if (term := number_term(value)) is None:
        raise bad_value(name, value, "that is not a finite number")
    return term


def exact_input(name: str, value: Any, most: int) -> Fraction:
    """An input as a rational from 0 to `most`, for planning a sample size."""
    number = value_of(closed_term(name, value), 50).exact
    if number is None or not 0 <= number <= most:
        raise bad_value(name, value, f"it must be a rational number from 0 to {most:,}")
    return number


def certified_value(
    formula: Formula, find_root: Callable[..., Enclosure] | None, given: Mapping[str, Any], digits: int
) -> Enclosure:
    digits = digit_count(digits)
    values = {var(name): closed_term(name, value) for name, value in given.items()}
    for name, condition, words, is_particular in formula.requirements:
        try:
            met = decide_closed(replace(condition, values))
        except Undefined:
            raise bad_value(name, given[name], "that has no value") from None
        except Undecided:
            raise bad_value(name, given[name], f"it could not be confirmed to be {words}") from None
        if not met:
            raise bad_value(name, given[name], f"it must be {words}", is_particular)
    limit = replace(formula.limit, values)
    if find_root is not None:
        unknown, *arguments = formula.root
        root = find_root(*(replace(argument, values) for argument in arguments), digits=digits)
        if limit is unknown:
            return root
        low_end, high_end = (root.lo, root.hi) if root.exact is None else (root.exact, root.exact)
        ends = closed_term(unknown.name, low_end), closed_term(unknown.name, high_end)
    elif formula.least is not None:
        unknown, condition = formula.least
        ends = _least(unknown, replace(condition, values), digits + _SPARE_DIGITS)
    else:
        return value_of(limit, digits)
    low, high = (value_of(replace(limit, {unknown: end}), digits + 2) for end in ends)
    return between(low, high, digits)


def _least(unknown: Term, condition: Term, digits: int) -> tuple[Term, Term]:
    """Two close numbers: the larger certainly meets `increasing >= level`, and the smaller certainly fails."""

    def at(term: Term, x: Any) -> Term:
        return replace(term, {unknown: closed_term(unknown.name, x)})

    def excess(log_x: Any) -> Any:
        sides = (value_of(at(side, mpmath.exp(log_x)), digits + 20).mid for side in condition.args)
        return mpmath.log(next(sides) / next(sides))

    if value_of(condition.args[1], 1).hi == 0:
        return as_term(0), as_term(0)
    with mpmath.workdps(digits + 20):
        # On log scales such a function is nearly a straight line, so the secant method converges from anywhere.
        root = mpmath.exp(
            mpmath.findroot(excess, (0, 1), verify=False, maxsteps=60, tol=mpmath.mpf(10) ** -(digits + 5))
        )
        low, high = (root * (1 + sign * mpmath.mpf(10) ** -digits) for sign in (-1, 1))
    for end, sign in ((low, -1), (high, 1)):
        margin = value_of(at(condition.args[0] - condition.args[1], end), 1)
        if not (sign * margin.lo > 0 and sign * margin.hi > 0):
            raise InputError("these inputs are too extreme to certify")
    return closed_term(unknown.name, low), closed_term(unknown.name, high)
