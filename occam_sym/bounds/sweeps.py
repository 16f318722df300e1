"""Bounds as curves: one input varies, and the others stay as given."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from occam_sym.bounds.certified import exact_input
from occam_sym.bounds.sample_size import LARGEST_SAMPLE, errors_at_rate
from occam_sym.errors import InputError

_POINTS = 200
_COUNTS = ("m", "k", "kept", "bits", "population")


def swept(
    given: Mapping[str, Any], against: str, span: tuple[str, str] | None, counts_errors: bool = True
) -> tuple[dict[str, Any], str]:
    """The inputs with an array for `against`, and a caption that says what stays fixed."""
    counts = {n: exact_input(n, given[n], LARGEST_SAMPLE) for n in _COUNTS if n in given}
    m, kept = counts.get("m"), int(counts.get("kept", 0))
    fixed = {name: value for name, value in given.items() if name != against}
    if against != "m" and not m:
        raise InputError(f"a plot against {against} needs m, a whole number that is at least 1")
    rate = exact_input("q", given["q"], 1) if "q" in given and against == "m" and counts_errors else None
    if against == "m" and m and "k" in counts:
        if counts["k"] > m - kept:
            raise InputError(f"k = {given['k']}, but it must be a whole number from 0 to m")
        rate = counts["k"] / (m - kept)
        fixed["q"] = f"{float(rate):.4g}"
        del fixed["k"]
    caption = ", ".join(f"{name} = {value}" for name, value in fixed.items())

    if span:
        first, last = (float(exact_input("range", end, LARGEST_SAMPLE)) for end in span)
    elif against == "m":
        fewest = kept + 1 + (0 if rate else int(counts.get("k", 0)))
        most = float(counts.get("population", LARGEST_SAMPLE))
        first = max(min(100.0, float(m or 1000) / 10, most / 10), float(fewest))
        last = min(most, max(1000 * first, 10 * float(m or 0)))
    elif against == "bits" and counts.get("bits"):
        first, last = 0.0, 2 * float(counts["bits"])
    else:
        first, last = 0.0, float((m or 0) - kept) / 2
    if not first < last or (against == "m" and first < 1):
        raise InputError("a range goes from a smaller number to a larger one, and m starts at 1")

    points = (np.geomspace if against == "m" else np.linspace)(first, last, _POINTS)
    inputs = {**fixed, against: points if against == "bits" else np.unique(points.round()).astype(np.int64)}
    if rate is not None:
        sizes = inputs["m"].tolist()
        if rate and (whole := math.ceil(1 / rate)) < last / 20:
            # Just before the count of errors steps up it is closest to the rate, so the curve has no teeth.
            counts_there = errors_at_rate(rate, (size - kept for size in sizes if size > whole))
            sizes = sorted({min(kept + math.floor(k / rate), int(last)) for k in counts_there})
        inputs |= {"m": np.array(sizes), "k": np.array(errors_at_rate(rate, (size - kept for size in sizes)))}
        inputs.pop("q")
    return inputs, caption
