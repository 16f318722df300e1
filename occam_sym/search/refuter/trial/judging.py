"""How a claim fares on one instance: whether it holds, how narrowly, and whether it could have failed."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from occam_sym.search.refuter.trial.binders import Evaluator
from occam_sym.search.refuter.trial.clauses import EXISTENCE
from occam_sym.search.refuter.trial.domains import own_size
from occam_sym.search.refuter.trial.evaluation import Bound
from occam_sym.search.refuter.trial.floats import TIE
from occam_sym.terms.signature import DIRECTION
from occam_sym.terms.term import INFINITY, ZERO, Term, subterms

_RARE = ("Pr", "Indicator", "Piecewise", "floor", "max", "min")


class Outcome(NamedTuple):
    holds: bool
    could_fail: bool  # False where the claim holds trivially, as when a premise is false
    slack: float  # relative to the largest term: below 0 where it fails, and 0 where the sides meet
    sides: tuple[float, float] | None = None
    at: tuple[tuple[str, float], ...] = ()  # the quantified variables


Judge = Callable[[], Outcome]

_UNINFORMATIVE = Outcome(True, False, 1.0)


def addends(term: Term, sign: int = 1) -> Iterator[tuple[Term, int]]:
    if term.op in ("add", "neg"):
        for arg in term.args:
            yield from addends(arg, -sign if term.op == "neg" else sign)
    else:
        yield term, sign


def judge_of(claim: Term, evaluator: Evaluator, bound: Bound = frozenset()) -> Judge:
    op, args = claim.op, claim.args
    if op in DIRECTION:
        return _comparison(claim, evaluator, bound)
    if op == "And":
        judges = [judge_of(part, evaluator, bound) for part in args]
        return lambda: _worst([judge() for judge in judges])
    if op == "Implies":
        premise, rest = evaluator.of(args[0], bound), judge_of(args[1], evaluator, bound)
        return lambda: rest() if premise() else _UNINFORMATIVE
    if op == "ForAll":
        return _everywhere(claim, evaluator, bound)
    truth = evaluator.of(claim, bound)
    # Finite instances say nothing about convergence.
    could_fail = op != "True" and not any(part.op in EXISTENCE for part in subterms(claim))
    # Two statements that are rarely true agree on most instances, which therefore show nothing.
    is_met = evaluator.of(args[0], bound) if op == "Equivalent" else lambda: True
    return lambda: (
        Outcome(True, could_fail and bool(is_met()), 1.0) if truth() else Outcome(False, could_fail, -1.0)
    )


def _worst(outcomes: list[Outcome]) -> Outcome:
    return min(
        outcomes,
        key=lambda outcome: (outcome.holds, not outcome.could_fail, outcome.slack),
        default=_UNINFORMATIVE,
    )


def _everywhere(claim: Term, evaluator: Evaluator, bound: Bound) -> Judge:
    name, values = claim.args[0].name, evaluator.model.bound
    points, judge = evaluator.points(claim, bound), judge_of(claim.args[2], evaluator, bound | {name})

    def run() -> Outcome:
        outcomes = []
        for x, _ in points():
            values[name] = x
            outcome = judge()
            outcomes.append(outcome if outcome.holds else outcome._replace(at=((name, x), *outcome.at)))
        return _worst(outcomes)

    return run


def _comparison(claim: Term, evaluator: Evaluator, bound: Bound) -> Judge:
    model, direction, is_strict = evaluator.model, DIRECTION[claim.op], "=" not in claim.op
    if any(side is INFINITY or side is -INFINITY for side in claim.args):
        return lambda: _UNINFORMATIVE
    parts = [[(evaluator.of(term, bound), sign) for term, sign in addends(side)] for side in claim.args]
    small, large = claim.args[:: -direction or 1]
    cost = own_size(claim) + 30
    # A mean of zero comes of cancellation. A rare event has the chance zero on most instances, which shows nothing.
    says_zero = not direction and ZERO in claim.args and not any(p.op in _RARE for p in subterms(claim))

    def run() -> Outcome:
        model.spend(cost)
        first, second = ([sign * part() for part, sign in side] for side in parts)
        left, right, size = sum(first), sum(second), max(map(abs, first + second))
        if not math.isfinite(left - right) or 0 < size < 1e-250:
            raise OverflowError
        gap = (left - right) / size if size else 0.0
        slack = 0.0 if abs(gap) <= TIE + 3 * model.error else direction * gap if direction else -abs(gap)
        could_fail = (size > 0 or says_zero) and model.error < 3e-3
        if direction and slack >= 0:
            low, high = (left, right)[::-direction]
            could_fail &= not (small.op == "Pr" and (low <= 0 or high >= 1))
            could_fail &= not (large.op == "Pr" and (low <= 0 or high >= 1 - TIE))
        return Outcome(slack > 0 or (slack == 0 and not is_strict), could_fail, slack, (left, right))

    return run
