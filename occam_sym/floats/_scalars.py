"""One value: by the float kernel where its error bound is small enough, and otherwise by the reference."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from occam_sym.floats._loops import LARGEST_COUNT, Loop
from occam_sym.tails.rounding import MOST_SPREAD

_DIGITS = 18
_NO_FLOAT = (math.nan, math.nan)


class Inverse(NamedTuple):
    """`safer` maps each argument to the way, 1 or -1, in which it makes the bound safer; a count has 0."""

    name: str
    loop: Loop
    upper: bool
    safer: dict[str, int]


def scalar(inverse: Inverse, arguments: Sequence[Any]) -> float:
    safe, bold = zip(*map(floats_around, arguments, inverse.safer.values()), strict=True)
    value = _by_kernel(inverse, safe)
    if value >= 0.0 and (safe == bold or agree(value, _by_kernel(inverse, bold))):
        return value
    return by_reference(inverse, arguments)


def _by_kernel(inverse: Inverse, arguments: Sequence[float]) -> float:
    out = [0.0]
    inverse.loop([(x,) for x in arguments], out, inverse.upper)
    return out[0]


def by_reference(inverse: Inverse, arguments: Sequence[Any]) -> float:
    from occam_sym import reference

    named = dict(zip(inverse.safer, arguments, strict=True))
    value: reference.Enclosure = getattr(reference, inverse.name)(**named, digits=_DIGITS)
    return value.float_above if inverse.upper else value.float_below


def agree(safe: Any, bold: Any) -> Any:
    """Whether rounding the arguments to floats moved the result too little to matter."""
    return abs(safe - bold) <= MOST_SPREAD * bold


def floats_around(value: Any, safer: int) -> tuple[float, float]:
    """The floats next to `value`, the one on the `safer` side first; NaNs where there are none to use."""
    if isinstance(value, float) or (isinstance(value, int) and abs(value) <= LARGEST_COUNT):
        return float(value), float(value)
    if (
        getattr(getattr(value, "dtype", None), "kind", "") in ("i", "u", "f", "b")
        and value.dtype.itemsize <= 8
    ):
        return floats_around(value.item(), safer)
    from occam_sym.reference._exact import exact

    number = exact(value)
    if number is None or number.fraction is None or abs(number.fraction) > 1e300:
        return _NO_FLOAT
    nearest = float(number.fraction)
    if nearest == number.fraction:
        return nearest, nearest
    low, high = sorted(
        (nearest, math.nextafter(nearest, math.inf if nearest < number.fraction else -math.inf))
    )
    return (high, low) if safer > 0 else (low, high) if safer < 0 else _NO_FLOAT
