"""How nearly a formula holds at a point, as a number to climb: above 0 where it does."""

import math
from collections.abc import Callable
from typing import NamedTuple

from flint import arb

from occam_sym.balls.evaluate import compiled
from occam_sym.balls.scope import Scope
from occam_sym.balls.values import ZERO, Undefined, Value
from occam_sym.search.refuter.solving import negation
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term

FAR = 1e9


class Margin(NamedTuple):
    """Several measures of nearness. Each has local maxima that mislead, as where both sides vanish or a shared part
    dominates.
    """

    relative: float
    absolute: float


def margin_of(formula: Term) -> Callable[[Scope], Margin]:
    if formula.op == "Not":
        formula = negation(formula.args[0])
    if formula.op == "Implies":
        formula = Term("Or", [negation(formula.args[0]), formula.args[1]])
    if formula.op in ("And", "Or"):
        return _joined([margin_of(part) for part in formula.args], min if formula.op == "And" else max)
    holds = compiled(formula)

    def flat(scope: Scope) -> Margin:
        found = holds(scope)
        return Margin(*[0 if found is None else FAR if found else -FAR] * 2)

    return _comparison(formula, flat) if formula.op in RELATIONS else flat


def _joined(parts: list[Callable[[Scope], Margin]], pick: Callable[..., Margin]) -> Callable[[Scope], Margin]:
    def run(scope: Scope) -> Margin:
        found = []
        for part in parts:
            try:
                found.append(part(scope))
            except Undefined:  # it may stand behind a guard
                found.append(Margin(-FAR, -FAR))
        return pick(found)

    return run


def _addends(term: Term, sign: int) -> list[tuple[Term, int]]:
    if term.op in ("add", "neg"):
        return [pair for arg in term.args for pair in _addends(arg, -sign if term.op == "neg" else sign)]
    return [(term, sign)]


def _comparison(relation: Term, flat: Callable[[Scope], Margin]) -> Callable[[Scope], Margin]:
    op, (left, right) = relation.op, relation.args
    if op in ("<", "<="):
        left, right = right, left
    addends = [(compiled(term), sign) for term, sign in (*_addends(left, 1), *_addends(right, -1))]
    may_be_infinite = any(term.op in ("kl", "oo") for term, _ in (*_addends(left, 1), *_addends(right, 1)))

    def run(scope: Scope) -> Margin:
        gains = losses = ZERO
        try:
            for value_of, sign in addends:
                value = value_of(scope) if sign > 0 else -value_of(scope)
                if value > 0:
                    gains += value
                else:
                    losses -= value
        except Undefined:
            if may_be_infinite:
                return flat(scope)
            raise
        found = _measured(gains, losses)
        if op in ("==", "!="):
            turn = 1 if op == "!=" else -1
            return Margin(turn * abs(found.relative), turn * abs(found.absolute))
        return found

    return run


def _measured(gains: Value, losses: Value) -> Margin:
    gap = arb(gains - losses)
    if not (gap > 0 or gap < 0):
        return Margin(0, 0)
    sign, smaller = (1, losses) if gap > 0 else (-1, gains)
    absolute = _squashed(abs(gap))
    relative = _squashed(abs(gap) / smaller) if smaller > 0 else FAR / 2 + absolute
    return Margin(sign * relative, sign * absolute)


def _squashed(size: arb) -> float:
    """An increasing map from positive numbers of any magnitude to positive floats."""
    log = float(size.log())
    if math.isnan(log):
        return FAR / 4
    return math.log(log + 1) + 1 if 0 < log < math.inf else FAR / 4 if log > 0 else max(1 / (1 - log), 1e-300)
