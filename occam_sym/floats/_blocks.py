"""Named arrays, broadcast and worked through a block at a time: in floats where possible, and otherwise exactly."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import Any

import numpy as np

from occam_sym.errors import InputError
from occam_sym.floats._arrays import as_array
from occam_sym.floats._ends import LARGEST_COUNT, SMALLEST_NORMAL, Ends
from occam_sym.reference._formulas import number_term, value_of
from occam_sym.tails.subnormals import with_subnormals

DIGITS = 18  # of an exact value that is rounded to a float
_BLOCK = 1 << 15


@with_subnormals
def in_blocks(
    given: Mapping[str, Any],
    by_floats: Callable[[dict[str, Ends]], Any],
    exactly: Callable[[dict[str, Any], int], float],
) -> Any:
    """A float for scalars, and else an array. Where `by_floats` gives NaN, `exactly` gets the row and its number."""
    arrays = {name: as_array(name, x) for name, x in given.items()}
    try:
        shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in arrays.items() if array.ndim)
        raise InputError(f"the shapes do not broadcast together: {shapes}") from None
    views = {name: np.broadcast_to(array, shape) for name, array in arrays.items()}
    columns = {n: x.reshape(-1) if x.ndim == 1 or x.flags.c_contiguous else x.flat for n, x in views.items()}
    fixed = {name: _ends(array.reshape(1)) for name, array in arrays.items() if array.size == 1}
    result = np.empty(math.prod(shape))
    for start in range(0, result.size, _BLOCK):
        block = slice(start, start + _BLOCK)
        out = result[block]
        out[:] = by_floats({name: fixed.get(name) or _ends(x[block]) for name, x in columns.items()})
        for row in (start + np.flatnonzero(np.isnan(out))).tolist():
            try:
                result[row] = exactly({name: view.item(row) for name, view in views.items()}, row)
            except InputError as error:
                if shape:
                    error.place = f"at index [{', '.join(map(str, np.unravel_index(row, shape)))}]"
                raise
    return result.reshape(shape) if shape else float(result[0])


def among(variables: Mapping[str, Ends], rows: Any) -> dict[str, Ends]:
    """The variables in the rows that a mask of the block marks."""
    return {
        name: x if x.lo.size < rows.size else Ends(x.lo[rows], x.hi[rows]) for name, x in variables.items()
    }


def _ends(values: Any) -> Ends:
    """The floats on either side of each value; NaN for one that is bad, or too small or large for a float."""
    if values.dtype.kind in "iuf" and values.itemsize <= 8:
        floats = values.astype(float, copy=False)
        ends, limit = Ends(floats, floats), math.inf if values.dtype.kind == "f" else LARGEST_COUNT
        return ends if ends.least > -limit and floats.max() < limit else ends.where(np.abs(floats) < limit)
    near = np.array([_nearest(x) for x in values.tolist()])
    lo, hi = np.nextafter(near, -np.inf), np.nextafter(near, np.inf)
    # Exactness matters only at whole numbers: counts, and the ends of ranges.
    of_text = cache(_ends_of_one)
    for position in np.flatnonzero(np.isnan(near) | (near == np.floor(near))).tolist():
        value = values.item(position)
        lo[position], hi[position] = of_text(value) if isinstance(value, str) else _ends_of_one(value)
    return Ends(lo, hi).where(
        np.isfinite(lo) & np.isfinite(hi) & ((lo == hi) | (np.abs(lo) >= SMALLEST_NORMAL))
    )


def _nearest(value: Any) -> float:
    """The nearest float, or NaN unless Python is known to round the value correctly."""
    is_plain = type(value) in (float, int) or (type(value) is str and value.isascii())
    try:
        return float(value) if is_plain else math.nan
    except (ValueError, OverflowError):
        return math.nan


def _ends_of_one(value: Any) -> tuple[float, float]:
    near = _nearest(value)
    with suppress(ArithmeticError):
        if math.isfinite(near) and Decimal(value) == int(near):
            return near, near
    with suppress(InputError):
        if (term := number_term(value)) is not None:
            enclosure = value_of(term, DIGITS)
            return enclosure.float_below, enclosure.float_above
    return math.nan, math.nan
