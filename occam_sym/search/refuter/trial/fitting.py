"""For a comparison that fails: the rational numbers that would make its sides equal."""

import math
from fractions import Fraction
from itertools import combinations
from typing import Any

from occam_sym.search.refuter.trial import calculus
from occam_sym.search.refuter.trial.bench import Bench
from occam_sym.search.refuter.trial.floats import total
from occam_sym.search.refuter.trial.judging import addends, judge_of
from occam_sym.terms.term import Term

_LARGEST = 64  # of a factor's numerator and denominator
_MOST_CHANGED = 2


def balancing(bench: Bench, claim: Term, name: str, start: Fraction) -> Fraction | None:
    """The short fraction that, as the value of `name`, makes the sides of `claim` equal on a failing instance."""
    judge, model = judge_of(claim, bench.evaluator, frozenset([name])), bench.model
    # On a simple instance a wrong exponent may hide behind a base of 1.
    instance = min(bench.failing, key=lambda failing: failing.strategy.is_simple)
    if model.instance is not instance:
        model.load(instance)

    def gap(value: float) -> float:
        model.bound[name] = value
        left, right = judge().sides or (0.0, 1.0)
        return total([left, -right])

    found = bench.read(lambda: calculus.root(gap, float(start), 0.5, lambda size: size == 0))
    if found is None or not math.isfinite(found):
        return None
    short = Fraction(found).limit_denominator(_LARGEST * start.denominator)
    return short if abs(short - found) < (1e-7 + 30 * model.error) * abs(found) < 1 else None


def fitted_factors(bench: Bench) -> list[dict[Term, Fraction]]:
    """Each way of multiplying one or two terms so that the equation holds on every instance, the fewest terms first.

    A lost factor shows as 2, a wrong sign as -1, and a term too many as 0. The keys are the claim's `addends`.
    """
    import numpy as np  # late, since most runs fit nothing

    claim = bench.claim
    if claim.op != "==":
        return []
    signs: dict[Term, int] = {}
    for term, sign in (*addends(claim.args[1], -1), *addends(claim.args[0])):
        signs[term] = signs.get(term, 0) + sign
    terms = [term for term, sign in signs.items() if sign]
    rows = [
        row for row in bench.values(terms, [*bench.failing, *bench.passing]) if None not in row and any(row)
    ]
    if not rows or not terms:
        return []
    table = np.array(rows) * [signs[term] for term in terms]
    table /= np.abs(table).max(axis=1, keepdims=True)
    for count in range(1, min(_MOST_CHANGED, len(terms) - 1, len(rows) - 2) + 1):
        fits = [(places, _fit(table, places)) for places in combinations(range(len(terms)), count)]
        if found := [{terms[n]: c for n, c in zip(places, fit, strict=True)} for places, fit in fits if fit]:
            return found
    return []


def _fit(table: Any, places: tuple[int, ...]) -> list[Fraction]:
    import numpy as np

    gaps, columns = table.sum(axis=1), table[:, places]
    changes = np.linalg.lstsq(columns, -gaps, rcond=None)[0]
    if not all(map(math.isfinite, changes)):
        return []
    factors = [Fraction(1 + change).limit_denominator(_LARGEST) for change in changes]
    left = gaps + columns @ [float(factor - 1) for factor in factors]
    return factors if np.abs(left).max() < 1e-7 and all(abs(c.numerator) <= _LARGEST for c in factors) else []
