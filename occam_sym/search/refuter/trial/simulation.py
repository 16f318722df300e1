"""Means under named laws, such as the normal one, are estimated from a sample, since no finite space has such a law."""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from math import factorial
from typing import Any
from zlib import crc32

import numpy as np

from occam_sym.search.refuter.trial.binders import Evaluator
from occam_sym.search.refuter.trial.clauses import Clause, symbol_key
from occam_sym.search.refuter.trial.evaluation import Bound, Closure
from occam_sym.search.refuter.trial.floats import Unsupported
from occam_sym.search.refuter.trial.judging import Judge
from occam_sym.search.refuter.trial.model import Arguments, Model
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import SAMPLE, Term, apply

_SIZE, _GRID, _MOST_COUNTED = 8192, 4000, 150
_COST_OF_AN_ARRAY, _COST_OF_A_LAW = 60, 2000
_ERROR = 2.9e-3  # so that sides within a hundredth of each other count as equal
# If one draw makes up more of a mean than this, the tail is too heavy or too rare for a sample.
_MOST_SHARE = 0.01
# A failure must recur on so many fresh samples, by so many standard errors, and by this share of the sides.
_FRESH_SAMPLES, _LEAST_ERRORS, _LEAST_GAP = 3, 6, 0.05
_FACTORIALS = np.array([float(factorial(k)) for k in range(_MOST_COUNTED + 1)])

_ENTRYWISE: dict[str, Callable[..., Any]] = {
    "neg": np.negative, "div": np.divide, "pow": np.float_power, "exp": np.exp, "log": np.log, "sqrt": np.sqrt,
    "abs": np.abs, "cosh": np.cosh, "sin": np.sin, "cos": np.cos, "Not": np.logical_not,
    "<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal, "==": np.equal, "!=": np.not_equal,
    "Indicator": lambda holds: holds * 1.0, "factorial": lambda k: _FACTORIALS[np.asarray(k, int)],
}  # fmt: skip
_FOLDS: dict[str, Callable[..., Any]] = {
    "add": np.add, "mul": np.multiply, "min": np.minimum, "max": np.maximum, "And": np.logical_and,
    "Or": np.logical_or, "integral": np.add, "Product": np.multiply, "Sup": np.maximum, "Inf": np.minimum,
    "ForAll": np.logical_and, "Exists": np.logical_or,
}  # fmt: skip


@lru_cache(maxsize=64)
def _levels(key: str, indices: Arguments, sample: int) -> Any:
    """Evenly spaced numbers in the unit interval, in an order of the variable's own."""
    order = np.random.default_rng(crc32(repr((key, indices, sample)).encode())).permutation(_SIZE)
    return (order + 0.5) / _SIZE


def _grid(low: float, high: float) -> Any:
    if high - low < np.inf:
        return np.linspace(low, high, _GRID)
    return np.linspace(-9, 9, _GRID) if low == -np.inf else low + np.geomspace(1e-9, 1e9, _GRID)


class Simulator(Evaluator):
    """Each of the `laws` is a clause `Pr(X <= c) == Integral(Indicator(value <= c)*weight)`, for every c."""

    def __init__(self, model: Model, laws: Sequence[Clause]) -> None:
        super().__init__(model)
        self._laws = {symbol_key(law.core.args[0].args[2].args[0]): law for law in laws}
        self._sample, self._largest_error = 0, 0.0

    def confirms(self, judge: Judge) -> bool:
        """Whether the claim fails on fresh samples too, each time by about as much, and by more than chance."""
        gaps, self._largest_error = [], 0.0
        try:
            for self._sample in range(1, _FRESH_SAMPLES + 1):
                self.model.memo.clear()
                outcome = judge()
                if outcome.sides is None or outcome.slack > -_LEAST_GAP:
                    return False
                gaps.append(outcome.sides[0] - outcome.sides[1])
        finally:
            self._sample = 0
            self.model.memo.clear()
        return min(map(abs, gaps)) > max(_LEAST_ERRORS * self._largest_error, 4 * (max(gaps) - min(gaps)))

    def _binder(self, term: Term, bound: Bound) -> Closure:
        if term.op not in ("integral", "Pr") or term.args[1] is not SAMPLE:
            return super()._binder(term, bound)
        body = apply("Indicator", term.args[2]) if term.op == "Pr" else term.args[2]
        draws, model = self._arrays(body, term.args[0].name, bound), self.model

        def run() -> float:
            with np.errstate(all="raise", under="ignore"):
                values = draws() * np.ones(_SIZE)
                mean, size, error = values.mean(), np.abs(values).sum(), values.std() / _SIZE**0.5
            if not size or np.abs(values).max() > _MOST_SHARE * size:
                raise ValueError("a sample cannot tell this mean")
            self._largest_error = max(self._largest_error, float(error))
            model.error = max(model.error, _ERROR)
            return float(mean)

        return run

    def _arrays(self, term: Term, moving: str, bound: Bound, points: Closure | None = None) -> Closure:
        """Compile `term` to its values at all the draws, or at all the `points` of the variable `moving`."""
        if moving not in term.free:
            return self.of(term, bound)
        if term.op == "var" and points:
            return points
        if term.op in FREE_FUNCTIONS and symbol_key(term) in self._laws:
            return self._variable(term, bound)
        if len(term.args) == 3 and term.op in _FOLDS and term.args[1].op == "range":
            return self._over_a_range(term, moving, bound)
        if term.op not in (*_ENTRYWISE, *_FOLDS) or any(arg.sort == "d" for arg in term.args):
            return lambda: _unsupported(term)
        parts = [self._arrays(arg, moving, bound, points) for arg in term.args]

        def run() -> Any:
            self.model.spend(_COST_OF_AN_ARRAY)
            values = [part() for part in parts]
            return reduce(_FOLDS[term.op], values) if term.op in _FOLDS else _ENTRYWISE[term.op](*values)

        return run

    def _over_a_range(self, term: Term, moving: str, bound: Bound) -> Closure:
        name, values = term.args[0].name, self.model.bound
        indices, body = self.space(term.args[1], bound), self._arrays(term.args[2], moving, bound | {name})

        def run() -> Any:
            outer, found = values.get(name, 0.0), []
            try:
                for values[name], _ in indices():
                    found.append(body())
            finally:
                values[name] = outer
            if not found:
                raise ValueError("the range is empty")
            return reduce(_FOLDS[term.op], found)

        return run

    def _variable(self, term: Term, bound: Bound) -> Closure:
        key, model = symbol_key(term), self.model
        law, indices = self._laws[key], [self.of(index, bound) for index in term.args[:-1]]
        names = [index.name for index in law.core.args[0].args[2].args[0].args[:-1]]
        guards = [self.of(guard, law.bound) for guard in law.guards]
        quantiles = self._quantiles(law.core.args[1], law.bound)

        def run() -> Any:
            at, outer = tuple([index() for index in indices]), dict(model.bound)
            if (key, at) not in model.memo:
                model.bound.update(zip(names, at, strict=True))
                try:
                    if not all(guard() for guard in guards):
                        raise ValueError("this member has no law")
                    model.memo[key, at] = quantiles(_levels(key, at, self._sample))
                finally:
                    model.bound.update(outer)
            return model.memo[key, at]

        return run

    def _quantiles(self, distribution: Term, bound: Bound) -> Callable[[Any], Any]:
        (x, domain, body), held = distribution.args, [np.zeros(0)]
        value, weight = (
            self._arrays(part, x.name, bound, lambda: held[0])
            for part in (body.args[0].args[0].args[0], body.args[1])
        )
        ends = [self.of(end, bound) for end in domain.args]

        def run(levels: Any) -> Any:
            self.model.spend(_COST_OF_A_LAW)
            if domain.op == "interval":
                edges = _grid(ends[0](), ends[1]())
                held[0] = (edges[1:] + edges[:-1]) / 2
                masses = weight() * np.diff(edges)
            else:
                held[0] = np.arange(ends[0](), _MOST_COUNTED, dtype=float)
                masses = weight()
            below = np.cumsum(masses)
            if masses.min() < 0 or abs(below[-1] - 1) > 1e-3:
                raise ValueError("the parameters give no law")
            if domain.op == "interval":
                held[0] = np.interp(levels, np.append(0, below / below[-1]), edges)
            else:
                held[0] = held[0][np.searchsorted(below / below[-1], levels)]
            return value()

        return run


def _unsupported(term: Term) -> float:
    raise Unsupported(f"{term.op} is not simulated")
