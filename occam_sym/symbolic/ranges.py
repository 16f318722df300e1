"""Whether a sum's limits are in order.

A term's sum from a to b is empty when b < a. SymPy's is minus the sum from b + 1 to a - 1. The two agree only
for b >= a - 1, so both conversions spell the difference out unless that is known.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sympy import Expr

from occam_sym.terms.binding import for_all_occurring
from occam_sym.terms.term import Term


def never(formula: Term) -> bool:
    return False


class Ranges:
    """`holds` says whether a formula is known to follow from the assumptions."""

    def __init__(self, holds: Callable[[Term], bool]) -> None:
        self._holds = holds
        self._enclosing: list[tuple[Term, Term]] = []

    @contextmanager
    def within(self, variable: Term, domain: Term) -> Iterator[None]:
        self._enclosing.append((variable, domain))
        try:
            yield
        finally:
            self._enclosing.pop()

    def in_order(self, domain: Term, first: Expr, last: Expr) -> bool:
        if domain.op != "range" or (last - first + 1).is_nonnegative:
            return True
        return self._holds(for_all_occurring(self._enclosing, domain.args[0] <= domain.args[1] + 1))
