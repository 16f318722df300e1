"""Powers, determinants and norms on an instance, and the positive definite matrices that roots need."""

import math
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from occam_sym.search.refuter.trial.clauses import symbol_key
from occam_sym.search.refuter.trial.drawing import Mood, Room
from occam_sym.search.refuter.trial.floats import Coded, is_whole, whole
from occam_sym.search.refuter.trial.model import Arguments, Model, Symbol
from occam_sym.terms import linear_algebra as names
from occam_sym.terms.term import Term, rational_value, subterms

Rows = tuple[tuple[float, ...], ...]

_COST_OF_A_MATRIX = 300
_WORST_CONDITION = 1e3  # past this, rounding in a product of inverses would pass for a failure
_LONGEST = 64


def function_of(name: str, model: Model) -> Callable[..., float]:
    """It takes the values of the term's arguments."""

    def of_matrix(function: Callable[..., Any], matrix: Coded, *rest: float) -> Any:
        key = (function, matrix, *rest)
        if key not in model.memo:
            model.spend(_COST_OF_A_MATRIX)
            rows = tuple(tuple(row.entries) for row in matrix.entries if isinstance(row, Coded))
            if not rows or not all(map(math.isfinite, sum(rows, ()))):
                raise ValueError("no matrix")
            model.memo[key] = function(np.array(rows), *rest)
        return model.memo[key]

    match name:
        case names.MATRIX_POWER:
            return lambda matrix, power, row, column: _entry(of_matrix(_power, matrix, power), row, column)
        case names.DETERMINANT:
            return lambda matrix: of_matrix(_determinant, matrix)
        case names.NUCLEAR_NORM:
            return lambda matrix: sum(of_matrix(_singular_values, matrix))
        case names.NORM | names.DUAL_NORM:
            return lambda vector: _norm(vector, model.now.mood, 0.0, is_dual=name == names.DUAL_NORM)
        case names.WEIGHTED_NORM:
            return lambda vector, weight: _weighted_norm(vector, weight, model.now.mood)
    return lambda matrix: max(of_matrix(_singular_values, matrix))


def _entry(rows: Rows, row: float, column: float) -> float:
    if not (1 <= row <= len(rows) and 1 <= column <= len(rows)):
        raise ValueError("no such entry")
    return rows[whole(row) - 1][whole(column) - 1]


def _singular_values(matrix: Any) -> list[float]:
    return [float(x) for x in np.linalg.svd(matrix, compute_uv=False)]


def _determinant(matrix: Any) -> float:
    sizes = _singular_values(matrix)
    return 0.0 if min(sizes) < 1e-12 * max(sizes) else float(np.linalg.det(matrix))


def _power(matrix: Any, power: float) -> Rows:
    sizes = _singular_values(matrix)
    if power < 0 and not max(sizes) < _WORST_CONDITION * min(sizes):
        raise ValueError("it is nearly singular")
    with np.errstate(all="raise"):
        if is_whole(power):
            found = np.linalg.matrix_power(matrix, whole(power))
        else:
            values, vectors = np.linalg.eigh(matrix)
            if abs(matrix - matrix.T).max() > 1e-9 * max(sizes) or values[0] <= 0:
                raise ValueError("it is not positive definite")
            found = (vectors * values**power) @ vectors.T
    return tuple(map(tuple, found.tolist()))


@lru_cache(maxsize=256)
def _some_norm(mood: Mood, label: float) -> tuple[float, list[float]]:
    """The exponent and the weights of a p-norm. A claim about any norm must hold for each of these."""
    rng = Random(f"{mood} {label:.6e}")
    return rng.choice((1.05, 1.5, 2.0, 3.0, 20.0)), [2 ** rng.uniform(-2, 2) for _ in range(_LONGEST)]


def _norm(vector: Coded, mood: Mood, label: float, *, is_dual: bool = False) -> float:
    p, weights = _some_norm(mood, label)
    p, sign = (p / (p - 1), -1) if is_dual else (p, 1)
    sizes = [abs(x) * weights[n % _LONGEST] ** sign for n, x in enumerate(vector.entries)]
    largest = max(sizes, default=0.0)
    return largest and largest * math.pow(sum((x / largest) ** p for x in sizes), 1 / p)


def _weighted_norm(vector: Coded, weight: float, mood: Mood) -> float:
    """A subscript that was not read as a matrix only names some norm."""
    if not (isinstance(weight, Coded) and weight.depth == 2):
        return _norm(vector, mood, weight)
    rows: Any = weight.entries
    pairs = zip(vector.entries, rows, strict=True)
    return math.sqrt(
        sum(x * a * y for x, row in pairs for a, y in zip(row.entries, vector.entries, strict=True))
    )


def definite_in(term: Term) -> list[str]:
    """The symbols of the matrices that `term` takes a root of, or weights a norm by."""
    if not names.is_linear_algebra(term):
        return []
    power = rational_value(term.args[1]) if term.name == names.MATRIX_POWER else None
    has_a_root = power is not None and power.denominator > 1
    matrices = term.args[:1] if has_a_root else term.args[1:] if term.name == names.WEIGHTED_NORM else ()
    parts = list(subterms(*matrices))
    places = {(t.args[0], t.args[2].args[0]) for t in parts if t.op == "Vector" == t.args[2].op}
    return [
        symbol_key(t)
        for t in parts
        if t.op == "item" and t.args[-2:] in places and t.name != names.MATRIX_POWER
    ]


class PositiveDefinite:
    """The rule of a matrix that is `B B^T` plus a diagonal. Its last two arguments are the row and the column."""

    def __init__(self, factor: Symbol) -> None:
        self.factor = factor

    def apply(self, arguments: Arguments, room: Room) -> float:
        *index, row, column = arguments
        first, second = (
            [math.tanh(self.factor.values[(*index, n, k)]) for k in (1.0, 2.0)] for n in (row, column)
        )
        return first[0] * second[0] + first[1] * second[1] + (0.3 + 0.2 * row) * (row == column)
