"""The ends of a term, for arrays of values. They are NaN wherever floats cannot show that the term is defined."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, reduce
from typing import Any

import numpy as np
from flint import arb

from occam_sym.balls.precision import working_precision
from occam_sym.floats import _ends
from occam_sym.floats._ends import LARGEST_COUNT, ROUNDING, SMALLEST_NORMAL, UNKNOWN, Ends, outward, rising
from occam_sym.floats._functions import bin_inv, bin_inv_lower, kl_inv, kl_inv_lower
from occam_sym.reference._formulas import mirrored_inverse, subtracted
from occam_sym.tails.rounding import MOST_EXCESS
from occam_sym.terms.signature import INEQUALITIES
from occam_sym.terms.term import ONE, Term, apply, rational_value, total

INVERSES = ("kl_inv", "Bin_inv")
_CONSTANTS = {"pi": np.pi, "E": np.e}
_RISING = {
    "sqrt": (np.sqrt, 0.0),
    "exp": (np.exp, np.nan),
    "log2": (np.log2, 1.0),
    "sinh": (np.sinh, 0.0),
    "tanh": (np.tanh, 0.0),
}
_LONGEST_PRODUCT = 16  # whole powers up to this one are multiplied out


class Intervals:
    """Evaluates terms in interval arithmetic.

    `careful` is several times slower, but whole numbers stay exact, and the log of `2**-1e7` does not underflow.
    """

    def __init__(self, variables: Mapping[str, Ends], careful: bool = True) -> None:
        self.variables, self._careful = variables, careful
        self._known: dict[Term, Ends] = {}

    def ends(self, term: Term) -> Ends:
        with np.errstate(all="ignore"):
            return self._of(term)

    def certainly(self, formula: Term) -> Any:
        op, args = formula.op, formula.args
        if op in ("And", "Or"):
            return reduce(np.logical_and if op == "And" else np.logical_or, map(self.certainly, args))
        if op == "Integer":
            return self.ends(args[0]).is_whole
        if op == "==":
            return self.certainly(args[0] <= args[1]) & self.certainly(args[0] >= args[1])
        if op not in INEQUALITIES:
            return np.False_
        small, large = args if op in ("<", "<=") else args[::-1]
        compare = np.less if op in ("<", ">") else np.less_equal
        return compare(self.ends(small).hi, self.ends(large).lo)

    def _of(self, term: Term) -> Ends:
        if term not in self._known:
            self._known[term] = self._computed(term)
        return self._known[term]

    def _computed(self, term: Term) -> Ends:
        op, args = term.op, term.args
        if (constant := _constant(term)) is not None:
            return constant
        if op in _RISING:
            function, root = _RISING[op]
            return rising(function, self._of(args[0]), root)
        match op:
            case "var":
                return self.variables[term.name]
            case "neg":
                return -self._of(args[0])
            case "add":
                return self._sum(term)
            case "mul":
                return reduce(self._multiply, map(self._of, args))
            case "div":
                return (_ends.divide_exactly if self._careful else _ends.divide)(*map(self._of, args))
            case "pow":
                return self._power(*args)
            case "log":
                return self._log(args[0])
            case "abs":
                return _ends.absolute(self._of(args[0]))
            case "cosh":
                return rising(np.cosh, _ends.absolute(self._of(args[0])))
            case "min" | "max":
                pick, parts = np.minimum if op == "min" else np.maximum, list(map(self._of, args))
                return Ends(reduce(pick, (x.lo for x in parts)), reduce(pick, (x.hi for x in parts)))
            case "floor" | "ceil":
                x, rounded = self._of(args[0]), np.floor if op == "floor" else np.ceil
                return Ends(value := rounded(x.lo), value).where(value == rounded(x.hi))
            case "kl":
                return self._kl(*args)
            case "kl_inv" | "Bin_inv":
                return self._inverse(term, True)
        return UNKNOWN

    def _multiply(self, x: Ends, y: Ends) -> Ends:
        return (_ends.multiply_exactly if self._careful else _ends.multiply)(x, y)

    def _sum(self, term: Term) -> Ends:
        if (inverse := mirrored_inverse(term)) is not None:
            return self._inverse(inverse, False)
        if (x := subtracted(term)) is not None and x.op == "exp":
            return -rising(np.expm1, self._of(x.args[0]), 0.0)
        if term.args[0].op == "exp" and term.args[1:] == (-ONE,):
            return rising(np.expm1, self._of(term.args[0].args[0]), 0.0)
        parts = term.args if len(term.args) == 2 else (total(term.args[:2]), *term.args[2:])
        return reduce(_ends.add_exactly if self._careful else _ends.add, map(self._of, parts))

    def _power(self, base: Term, exponent: Term) -> Ends:
        n, x = rational_value(exponent), self._of(base)
        if n is None or n.denominator != 1 or not 0 < abs(n) <= _LONGEST_PRODUCT:
            return _ends.power(x, self._of(exponent))
        size = reduce(self._multiply, [x if n % 2 or x.least >= 0 else _ends.absolute(x)] * abs(int(n)))
        return size if n > 0 else _ends.divide(self._of(ONE), size)

    def _log(self, x: Term) -> Ends:
        if x.op == "binomial":
            return _log_binomial(*map(self._of, x.args))
        if x.op == "add" and ONE in x.args:
            others = list(x.args)
            others.remove(ONE)
            return rising(np.log1p, self._of(total(others)), 0.0)
        whole = rising(np.log, self._of(x), 1.0)
        if not self._careful or x.op not in ("mul", "div", "pow", "exp", "sqrt"):
            return whole
        parts = self._of(_in_logs(x))
        whole, parts = (y.where(np.isfinite(y.lo + y.hi)) for y in (whole, parts))
        return Ends(np.fmax(whole.lo, parts.lo), np.fmin(whole.hi, parts.hi))

    def _kl(self, q: Term, p: Term) -> Ends:
        """kl is written in terms of the gap `p - q`, so that its two terms cancel no more than they must."""
        first, second = (self._of(-w * apply("log", 1 + gap / w)) for w, gap in ((q, p - q), (1 - q, q - p)))
        rate = self._of(q)
        first, second = (
            _zero_where((rate.lo == end) & (rate.hi == end), x) for x, end in ((first, 0), (second, 1))
        )
        is_defined = (rate.lo >= 0) & (rate.hi <= 1) & self.certainly(p > 0) & self.certainly(p < 1)
        return _ends.add(first, second).where(is_defined)

    def _inverse(self, term: Term, is_upper: bool) -> Ends:
        """The upper inverse of these arguments, or its lower mirror. Each rises with the errors."""
        if term.op == "kl_inv":
            q, cost = map(self._of, term.args)
            is_defined = (q.lo >= 0) & (q.hi <= 1) & (cost.lo >= 0) & np.isfinite(cost.hi)
            function: Callable[..., Any] = kl_inv if is_upper else kl_inv_lower
            corners = [(q.hi if is_upper else q.lo, cost.hi), (q.lo if is_upper else q.hi, cost.lo)]
        else:
            m, k, cost = self._of(term.args[0]), self._of(term.args[1]), -self._of(apply("log", term.args[2]))
            are_counts = m.is_whole & k.is_whole & (m.lo >= 1) & (m.lo < LARGEST_COUNT)
            is_defined = are_counts & (k.lo >= 0) & (k.lo <= m.lo) & (cost.lo >= 0) & np.isfinite(cost.hi)

            def function(m: Any, k: Any, nats: Any) -> Any:
                return (bin_inv if is_upper else bin_inv_lower)(m, k, 1.0, nats=nats)

            corners = [(m.lo, k.lo, cost.hi), (m.lo, k.lo, cost.lo)]
        safe, bold = (function(*(np.where(is_defined, x, 1.0) for x in corner)) for corner in corners)
        # The floats are safe on one side, and have at most a known excess on the other.
        excess = MOST_EXCESS + 2 * ROUNDING
        if is_upper:
            return Ends(np.maximum(bold * (1 - excess) - SMALLEST_NORMAL, 0.0), safe).where(is_defined)
        return Ends(safe, np.minimum(bold * (1 + excess) + SMALLEST_NORMAL, 1.0)).where(is_defined)


def _zero_where(is_zero: Any, x: Ends) -> Ends:
    return Ends(np.where(is_zero, 0.0, x.lo), np.where(is_zero, 0.0, x.hi))


def _constant(term: Term) -> Ends | None:
    if term.op in _CONSTANTS:
        return outward(np.float64(_CONSTANTS[term.op]), np.float64(_CONSTANTS[term.op]), ROUNDING)
    if (literal := rational_value(term)) is None:
        return None
    if literal and not 1e-300 < abs(literal) < 1e300:
        return UNKNOWN
    nearest = np.float64(float(literal))
    return Ends(nearest, nearest) if Fraction(nearest) == literal else outward(nearest, nearest, ROUNDING)


def _in_logs(term: Term) -> Term:
    """The log of a product of positive parts, in the logs of those parts."""
    logs = [apply("log", part) for part in term.args]
    if term.op == "mul":
        return total(logs)
    if term.op == "div":
        return logs[0] - logs[1]
    if term.op == "pow":
        return term.args[1] * logs[0]
    return logs[0] / 2 if term.op == "sqrt" else term.args[0]


def _log_binomial(n: Ends, k: Ends) -> Ends:
    """The log of a binomial coefficient, by Arb: in floats its three log factorials would cancel."""

    def one(n: float, k: float) -> float:
        ball = arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()
        return float(ball) if 0 < k < n else 0.0

    are_counts = n.is_whole & k.is_whole & (k.lo >= 0) & (k.lo <= n.lo) & (n.lo < LARGEST_COUNT)
    with working_precision(160):
        value = np.vectorize(cache(one), otypes=[float])(*(np.where(are_counts, x.lo, 0) for x in (n, k)))
    return outward(value, value, 2 * ROUNDING).where(are_counts)
