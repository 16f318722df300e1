"""Bounds as curves in a picture."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from occam_sym.bounds import evaluating
from occam_sym.bounds.comparing import Evaluation, each_side, require_used
from occam_sym.bounds.entry import Entry
from occam_sym.bounds.formula import BadValue, takes
from occam_sym.bounds.sweeps import swept
from occam_sym.errors import InputError
from occam_sym.files import replacing

# No dates in the file, so that the same input gives the same picture.
_METADATA: dict[str, dict[str, Any]] = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
_AXES = {"m": "examples, m", "k": "errors, k", "bits": "description length, in bits"}
_DASHES = ("-", "--", "-.", ":")  # curves often coincide, and not everyone sees every colour


def plot_bounds(
    path: Path,
    bounds: Sequence[Entry],
    given: Mapping[str, Any],
    against: str,
    span: Any,
    leave_out: bool = False,
) -> None:
    """With `leave_out`, a bound is passed over if the inputs break a requirement of its own."""
    if against not in _AXES:
        raise InputError(f"a plot is against one of {', '.join(_AXES)}")
    inputs, caption = swept(given, against, span, counts_errors=any(takes(bound, ["k"]) for bound in bounds))
    require_used(inputs, bounds)
    try:
        curves = each_side(bounds, inputs, evaluating.floats, leave_out)
    except BadValue as error:
        raise InputError(error.message) from None
    _draw(path, against, inputs[against], curves, caption)


def _draw(path: Path, against: str, points: Any, curves: Sequence[Evaluation], caption: str) -> None:
    suffix = path.suffix.lower()
    if suffix not in _METADATA:
        raise InputError(f"a plot's name ends in one of {', '.join(_METADATA)}", str(path))
    if not find_spec("matplotlib"):
        raise InputError("plots need matplotlib: pip install matplotlib")
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.2, 3.8), dpi=110, layout="constrained")
    axes = figure.subplots()
    loosest_first = sorted(curves, key=lambda curve: -curve.value.clip(0, 2).mean())
    for number, curve in enumerate(loosest_first):
        label = curve.label.replace("$", r"\$") + "*" * bool(curve.bound.trusts)
        axes.plot(points, curve.value, _DASHES[number % len(_DASHES)], label=label, linewidth=1.6)
    highest = max(curve.value.max() for curve in curves)
    lowest = min(curve.value.min() for curve in curves)
    is_bounded = all(curve.bound.setting.losses != "real" for curve in curves)
    if is_vacuous := is_bounded and highest >= 1:
        axes.axhspan(1, 1.08, color="0.9", linewidth=0)
        axes.text(
            0.99, 1.04, "vacuous", transform=axes.get_yaxis_transform(), ha="right", va="center", color="0.35"
        )
    axes.set(
        xlabel=_AXES[against], ylabel="bound on the true loss", xscale="log" if against == "m" else "linear"
    )
    axes.set(xlim=(points[0], points[-1]))
    if is_bounded or lowest >= 0:
        axes.set(ylim=(0, 1.08 if is_vacuous else 1.05 * highest or 1))
    axes.set_title(caption, fontsize="medium", parse_math=False, wrap=True)
    axes.grid(color="0.92")
    axes.spines[["top", "right"]].set_visible(False)
    note = "* rests on an assumed step" if any(curve.bound.trusts for curve in curves) else None
    figure.legend(
        loc="outside right center", frameon=False, fontsize="small", title=note, title_fontsize="x-small"
    )
    with replacing(path) as scratch, rc_context({"svg.hashsalt": "occam-sym"}):
        figure.savefig(scratch, format=suffix[1:], metadata=_METADATA[suffix])
