"""Judging a figure that someone printed against the value it stands for."""

from dataclasses import dataclass
from fractions import Fraction

from flint import arb

from occam_sym.balls.precision import working_precision
from occam_sym.errors import InputError
from occam_sym.reference._closed import ball_around, closed_value
from occam_sym.reference._decimals import Rounded, round_down, round_up
from occam_sym.reference._enclosure import Enclosure, bits_for
from occam_sym.reference._exact import Exact, decimal_parts
from occam_sym.reference._ties import ball_of
from occam_sym.terms.term import Term

_MOST_FIGURES = 1000
_SPARE_DIGITS = (15, 300)


@dataclass(frozen=True)
class Judgement:
    """`rounding` is exact, nearest, directed (within one unit of the last digit), wrong or unknown.

    `side` is where the figure lies: below, above, equal or unknown. `safe` is the figure to print.
    """

    rounding: str
    side: str
    unsafe: bool
    safe: str

    @property
    def correct(self) -> bool:
        return self.rounding in ("exact", "nearest", "directed")


def judge_printed(term: Term, printed: str, upper: bool) -> Judgement:
    """`printed` is a decimal or a percentage; `upper` says that the value is an upper bound."""
    text = printed.strip()
    shift = 2 if text.endswith("%") else 0
    parts = decimal_parts(text.removesuffix("%")) if len(text) <= _MOST_FIGURES else None
    if parts is None:
        demand = f"a decimal of at most {_MOST_FIGURES} characters, such as 0.0959, 9.59e-2 or 9.59%"
        raise InputError(f"{printed[:40]!r} is not {demand}", "--printed")
    figure = Rounded(parts[0], parts[1] - shift)
    digits = len(str(abs(figure.figures)))
    for spare in _SPARE_DIGITS:
        value = closed_value(term, digits + spare)
        with working_precision(bits_for(value.digits)):
            rounding, side = _graded(_error_in_units(figure, value))
        if "unknown" not in (rounding, side):
            break
    end = value.exact if value.exact is not None else value.hi if upper else value.lo
    safe = (round_up if upper else round_down)(end, digits)
    safe_text = str(Rounded(safe.figures, safe.last + shift)) + "%" * bool(shift)
    return Judgement(rounding, side, side == ("below" if upper else "above"), safe_text)


def _error_in_units(figure: Rounded, value: Enclosure) -> arb | Fraction:
    """Figure less value, in units of the figure's last digit."""
    unit = Exact.scaled(1, 10, figure.last)
    if value.exact is not None and unit.fraction is not None:
        return figure.figures - value.exact / unit.fraction
    return (
        figure.figures - (ball_around(value) if value.exact is None else ball_of(value.exact)) / unit.ball()
    )


def _graded(error: arb | Fraction) -> tuple[str, str]:
    if error == 0:
        return "exact", "equal"
    side = "below" if error < 0 else "above" if error > 0 else "unknown"
    size = abs(error)
    return "nearest" if size <= 0.5 else "directed" if size < 1 else "wrong" if size >= 1 else "unknown", side
