"""Broadcast arrays, a block at a time, so that memory does not grow with their size."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from occam_sym.errors import InputError
from occam_sym.floats._loops import LARGEST_COUNT, Loop
from occam_sym.floats._scalars import Inverse, agree, by_reference, floats_around
from occam_sym.tails.rounding import NO_RESULT

Floats = NDArray[np.float64]

_BLOCK = 1 << 13
# Loading numba takes about as long as interpreting this many values.
_WORTH_COMPILING = 5000
_values_so_far = 0


def broadcast(inverse: Inverse, arguments: Sequence[Any]) -> Floats:
    arrays = [as_array(name, value) for name, value in zip(inverse.safer, arguments, strict=True)]
    try:
        views = np.broadcast_arrays(*arrays)
    except ValueError:
        shapes = ", ".join(
            f"{name} {x.shape}" for name, x in zip(inverse.safer, arrays, strict=True) if x.ndim
        )
        raise InputError(f"the shapes do not broadcast together: {shapes}") from None
    result = np.empty(views[0].shape)
    flat, run = result.reshape(-1), _runner(inverse, result.size)
    sources = map(_blocks, arrays, views, inverse.safer.values())
    for start, pairs in zip(range(0, flat.size, _BLOCK), zip(*sources, strict=True), strict=False):
        out = flat[start : start + _BLOCK]
        safe, bold = zip(*pairs, strict=True)
        run(safe, out, inverse.upper)
        if any(one is not other for one, other in pairs):
            run(bold, check := np.empty_like(out), inverse.upper)
            out[~agree(out, check)] = NO_RESULT
        for offset in np.flatnonzero(out < 0.0).tolist():
            index = np.unravel_index(start + offset, result.shape)
            try:
                out[offset] = by_reference(inverse, [view.item(index) for view in views])
            except InputError as error:
                raise error.at(f"at index [{', '.join(map(str, index))}]") from None
    return result


def as_array(name: str, value: Any) -> NDArray[Any]:
    if hasattr(value, "mask") and np.ma.is_masked(value):
        raise InputError(f"{name} has masked entries; fill them or leave them out")
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise InputError(f"{name} is not a rectangular array") from error
    # From a mixed list NumPy makes text of floats, and floats of large integers. Both change the number.
    if isinstance(value, list | tuple) and (
        array.dtype.kind == "U" or (array.dtype.kind == "f" and np.any(np.abs(array) >= np.float64(2**53)))
    ):
        return np.asarray(value, dtype=object)
    return array


def _blocks(array: NDArray[Any], view: NDArray[Any], safer: int) -> Iterator[tuple[Floats, Floats]]:
    """Each block as `floats_around` gives it: one array twice, where floats hold it exactly."""
    if array.size == 1:
        safe, bold = floats_around(array.item(), safer)
        full = _frozen(np.full(min(view.size, _BLOCK), safe))
        other = full if safe == bold else _frozen(np.full(full.size, bold))
    items = view.reshape(-1) if view.ndim == 1 or view.flags.c_contiguous else view.flat
    for start in range(0, view.size, _BLOCK):
        if array.size == 1:
            part = full[: view.size - start]
            yield part, part if other is full else other[: part.size]
        else:
            yield _converted(items[start : start + _BLOCK], safer)


def _converted(block: NDArray[Any], safer: int) -> tuple[Floats, Floats]:
    if block.dtype.kind in "iu" and block.itemsize == 8 and block.max() > int(LARGEST_COUNT):
        block = block.astype(object)
    if block.dtype.kind in "iubf" and block.itemsize <= 8:
        column = _frozen(block)
        return column, column
    safe, bold = np.array([floats_around(value, safer) for value in block.tolist()]).T
    return _frozen(safe), _frozen(bold)


def _frozen(block: NDArray[Any]) -> Floats:
    """The array as a read-only array of floats, which is the only kind that the compiled loops take."""
    column: Floats = np.require(block, np.float64, ["C", "A"]).view()
    column.flags.writeable = False
    return column


@cache
def _numba_loads() -> bool:
    try:
        import_module("numba")
    except Exception:  # it is missing, or was built for another NumPy or LLVM
        return False
    return True


def _runner(inverse: Inverse, size: int) -> Loop:
    global _values_so_far
    _values_so_far += size
    if _values_so_far >= _WORTH_COMPILING and _numba_loads():
        from occam_sym.floats._compiled import compiled

        return compiled(inverse.loop, len(inverse.safer))
    return lambda columns, out, upper: inverse.loop([column.tolist() for column in columns], out, upper)
