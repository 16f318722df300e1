"""Per-example losses, held exactly, and the statistics that bounds take from them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from typing import Any

import numpy as np

from occam_sym.bounds.formula import BadValue, bad_value
from occam_sym.errors import InputError
from occam_sym.floats._arrays import as_array
from occam_sym.reference._formulas import number_term, value_of

MOST_LOSSES = 20_000_000
_LONGEST_EXPONENT = 1100  # of a decimal; a float written out in full has 1,074 places

Place = Callable[[int], str]


class Losses:
    """Losses rescaled to x in [0, 1], so that a loss is `least + width * x`.

    Each x is an exact fraction. `groups` lists the numerators for each denominator, which keeps sums quick.
    """

    def __init__(self, groups: dict[int, list[int]], least: Fraction, width: Fraction) -> None:
        self.least, self.width = least, width
        if self.is_rescaled:
            scale, shift = least.denominator * width.denominator, least.numerator * width.denominator
            groups = {
                d * least.denominator * width.numerator: [n * scale - shift * d for n in numerators]
                for d, numerators in groups.items()
            }
        self.groups = groups
        self.count = sum(map(len, groups.values()))

    @property
    def is_rescaled(self) -> bool:
        return self.least != 0 or self.width != 1

    @classmethod
    def of_array(
        cls, values: Any, loss_range: Any = None, is_bounded: bool = True, place: Place = "losses[{}]".format
    ) -> "Losses":
        array = as_array("losses", values)
        if sum(size > 1 for size in array.shape) > 1 or not array.ndim:
            raise InputError(f"the losses are one number for each example, but their shape is {array.shape}")
        array = array.reshape(-1)
        if (
            array.dtype.kind not in "iubf"
            or array.itemsize > 8
            or (array.dtype.kind in "iu" and _exceed_floats(array))
        ):
            return cls.of_items(array.tolist(), loss_range, is_bounded, place)
        array = array.astype(float)
        for index in np.flatnonzero(~np.isfinite(array))[:1].tolist():
            raise InputError(f"the loss is {array[index]}, which is not a finite number", place(index))
        mantissas, exponents = np.frexp(array)
        numerators, groups = np.ldexp(mantissas, 53).astype(np.int64), defaultdict[int, list[int]](list)
        for exponent in np.unique(exponents).tolist():
            found, shift = numerators[exponents == exponent].tolist(), exponent - 53
            groups[1 << max(-shift, 0)] += [n << shift for n in found] if shift > 0 else found
        return cls._in_range(groups, map(float, array), loss_range, is_bounded, place)

    @classmethod
    def of_items(cls, items: list[Any], loss_range: Any, is_bounded: bool, place: Place) -> "Losses":
        """Text means itself, and a float its exact binary value."""
        groups = defaultdict[int, list[int]](list)
        ratios = (
            map(Decimal.as_integer_ratio, map(Decimal, items))
            if _are_short_decimals(items)
            else map(_ratio, items)
        )
        try:
            for numerator, denominator in ratios:
                groups[denominator].append(numerator)
        except (ArithmeticError, ValueError, AttributeError):
            item = items[index := sum(map(len, groups.values()))]
            problem = f"is {str(item)[:40]!r}, which is not a finite number" if item != "" else "is missing"
            raise InputError(f"the loss {problem}", place(index)) from None
        return cls._in_range(groups, items, loss_range, is_bounded, place)

    @classmethod
    def _in_range(
        cls,
        groups: dict[int, list[int]],
        items: Iterable[Any],
        loss_range: Any,
        is_bounded: bool,
        place: Place,
    ) -> "Losses":
        low, high = (Fraction(0), Fraction(1)) if loss_range is None else _ends(loss_range)
        if not 0 < sum(map(len, groups.values())) <= MOST_LOSSES:
            raise InputError(f"there must be from 1 to {MOST_LOSSES:,} losses")
        if is_bounded and any(min(group) < low * d or max(group) > high * d for d, group in groups.items()):
            index, item = next((n, x) for n, x in enumerate(items) if not low <= Fraction(*_ratio(x)) <= high)
            advice = "; state the range that was known before the sample" * (loss_range is None)
            raise InputError(f"the loss {str(item)[:40]} is outside [{low}, {high}]{advice}", place(index))
        return cls(groups, low, high - low)

    def statistic(self, name: str, bound: str, split: Fraction | None) -> Fraction | int:
        """The input of this name, for the rescaled losses."""
        m, split = self.count, Fraction(1, 2) if split is None else split
        if name == "k" and any(n not in (0, d) for d, group in self.groups.items() for n in set(group)):
            error = BadValue(
                f"{bound} counts errors, so each loss must be {self.least} or {self.least + self.width}"
            )
            error.is_particular = True
            raise error
        if name in ("m", "k"):
            return m if name == "m" else int(self._total)
        if name == "sample_variance":
            squares = sum(Fraction(sum(n * n for n in group), d * d) for d, group in self.groups.items())
            return (squares - self._total**2 / m) / max(m - 1, 1)
        if name == "q":
            return self._total / m
        excess = sum(self._excesses(split), Fraction(0)) / m
        return excess if name == "excess" else split + excess - self._total / m

    @cached_property
    def _total(self) -> Fraction:
        return sum((Fraction(sum(group), d) for d, group in self.groups.items()), Fraction(0))

    def _excesses(self, split: Fraction) -> Iterator[Fraction]:
        for d, group in self.groups.items():
            threshold = split * d // 1
            above = [n for n in group if n > threshold]
            yield Fraction(sum(above), d) - split * len(above)

    def rescaled_split(self, split: Any) -> Fraction:
        inside = (_rational("mu", split) - self.least) / self.width
        if not 0 < inside < 1:
            raise bad_value("mu", split, f"it must be between {self.least} and {self.least + self.width}")
        return inside

    @cached_property
    def nearest_floats(self) -> Any:
        """The losses as floats in rising order, so that no rounding depends on the order of the rows."""
        quotients = (n / d for d, group in self.groups.items() for n in group)
        return np.sort(np.fromiter(quotients, float, self.count))


def _exceed_floats(integers: Any) -> bool:
    return bool(np.any(np.abs(integers.astype(float)) >= 2.0**53))


def _are_short_decimals(items: list[Any]) -> bool:
    """Whether all items are short decimals as text. Those need none of the slow checks of `_ratio`."""
    if set(map(type, items)) != {str} or max(map(len, items)) > 50:
        return False
    text = " ".join(items).lower()
    return "_" not in text and "/" not in text and not re.search(r"e[+-]?\d{4}", text)


def _ratio(item: Any) -> tuple[int, int]:
    if isinstance(item, str):
        if "_" in item or len(item) > _LONGEST_EXPONENT:
            raise ValueError
        item = Fraction(item) if "/" in item else Decimal(item)
    if isinstance(item, Decimal):
        if abs(item.adjusted()) > _LONGEST_EXPONENT:
            raise ValueError
    elif isinstance(item, Rational):
        return int(item.numerator), int(item.denominator)
    numerator, denominator = item.as_integer_ratio()
    return numerator, denominator


def _rational(name: str, value: Any) -> Fraction:
    term = number_term(value)
    number = None if term is None else value_of(term, 20).exact
    if number is None:
        raise bad_value(name, value, "with losses it must be one rational number")
    return number


def _ends(loss_range: Any) -> tuple[Fraction, Fraction]:
    is_pair = hasattr(loss_range, "__len__") and not isinstance(loss_range, str) and len(loss_range) == 2
    low, high = (
        (_rational("an end of the range", end) for end in loss_range) if is_pair else (Fraction(0),) * 2
    )
    if not low < high:
        raise InputError("the range of the losses is two numbers, the smaller first")
    return low, high
