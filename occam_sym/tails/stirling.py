"""The error of Stirling's formula: `log(n!) - log(sqrt(2 pi n) (n/e)^n)`, to within U absolutely."""

import math

_SERIES_FROM = 32


def _series(n: float) -> float:
    inverse = 1.0 / n
    square = inverse * inverse
    return inverse * (1 / 12 - square * (1 / 360 - square * (1 / 1260 - square * (1 / 1680 - square / 1188))))


def _by_recurrence(n: int) -> float:
    """From j to j + 1 the error falls by `atanh(t)/t - 1`, with `t = 1/(2j+1)`."""
    falls = [1 / ((2 * i + 1) * (2 * j + 1) ** (2 * i)) for j in range(n, _SERIES_FROM) for i in range(1, 20)]
    return math.fsum([_series(_SERIES_FROM), *falls])


_TABLE = tuple(_by_recurrence(n) for n in range(1, _SERIES_FROM))


def stirling_error(n: float) -> float:
    """The error of Stirling's formula for log(n!), at a whole number n >= 1."""
    return _series(n) if n >= _SERIES_FROM else _TABLE[int(n) - 1]
