"""Powers, determinants, eigenvalues and norms on an instance. This loads NumPy, so it is imported late."""

import math
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from occam_sym.search.refuter.trial.drawing import Strategy
from occam_sym.search.refuter.trial.floats import Coded, is_whole, whole
from occam_sym.search.refuter.trial.model import Model
from occam_sym.terms import linear_algebra as names

Rows = tuple[tuple[float, ...], ...]

_COST_OF_A_MATRIX = 300
_WORST_CONDITION = 1e3  # past this, rounding in a product of inverses would pass for a failure
_LONGEST = 64


def function_of(name: str, model: Model) -> Callable[..., float]:
    """The function `name` of linear algebra, on the values of a term's arguments."""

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
        case names.LEAST_EIGENVALUE:
            return lambda matrix: min(of_matrix(_eigenvalues, matrix))
        case names.GREATEST_EIGENVALUE:
            return lambda matrix: max(of_matrix(_eigenvalues, matrix))
        case names.LEAST_SINGULAR_VALUE:
            return lambda matrix: min(of_matrix(_singular_values, matrix))
        case names.NORM | names.DUAL_NORM:
            return lambda vector: _norm(vector, model.instance.strategy, 0.0, is_dual=name == names.DUAL_NORM)
        case names.WEIGHTED_NORM:
            return lambda vector, weight: _weighted_norm(vector, weight, model.instance.strategy)
    return lambda matrix: max(of_matrix(_singular_values, matrix))


def _entry(rows: Rows, row: float, column: float) -> float:
    if not (1 <= row <= len(rows) and 1 <= column <= len(rows)):
        raise ValueError("no such entry")
    return rows[whole(row) - 1][whole(column) - 1]


def _singular_values(matrix: Any) -> list[float]:
    return [float(x) for x in np.linalg.svd(matrix, compute_uv=False)]


def _eigenvalues(matrix: Any) -> list[float]:
    values = np.linalg.eigvals(matrix)
    size = abs(values).max()
    if abs(values.imag).max() > 1e-9 * size:
        raise ValueError("its eigenvalues are not real")
    return [float(x) if abs(x) > 1e-12 * size else 0.0 for x in values.real]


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
def _some_norm(strategy: Strategy, label: float) -> tuple[float, list[float]]:
    """The exponent and the weights of a p-norm. A claim about any norm must hold for each of these."""
    rng = Random(f"{strategy} {label:.6e}")
    scale = 1.0 if strategy.is_simple else 10 ** rng.uniform(-3, 3)
    return rng.choice((1.05, 1.5, 2.0, 3.0, 20.0)), [scale * 2 ** rng.uniform(-2, 2) for _ in range(_LONGEST)]


def _norm(vector: Coded, strategy: Strategy, label: float, *, is_dual: bool = False) -> float:
    p, weights = _some_norm(strategy, label)
    p, sign = (p / (p - 1), -1) if is_dual else (p, 1)
    sizes = [abs(x) * weights[n % _LONGEST] ** sign for n, x in enumerate(vector.entries)]
    largest = max(sizes, default=0.0)
    return largest and largest * math.pow(sum((x / largest) ** p for x in sizes), 1 / p)


def _weighted_norm(vector: Coded, weight: float, strategy: Strategy) -> float:
    """A subscript that was not read as a matrix only names some norm."""
    if not (isinstance(weight, Coded) and weight.depth == 2):
        return _norm(vector, strategy, weight)
    rows: Any = weight.entries
    pairs = zip(vector.entries, rows, strict=True)
    return math.sqrt(
        sum(x * a * y for x, row in pairs for a, y in zip(row.entries, vector.entries, strict=True))
    )
