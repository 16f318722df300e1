"""One call of the subject, judged against the reference."""

import math
from dataclasses import dataclass
from fractions import Fraction

from flint import arb

from occam_sym.audit.inputs import Case
from occam_sym.audit.targets import Target
from occam_sym.audit.worker import Fault, Outcome
from occam_sym.balls.precision import working_precision
from occam_sym.reference._closed import ball_around
from occam_sym.reference._decimals import round_down
from occam_sym.reference._enclosure import bits_for
from occam_sym.reference._exact import Exact

GRADES = ("none", "rounding", "tolerance", "gross", "invalid")
_LIMITS = {"none": 0.0, "rounding": 1e-12, "tolerance": 1e-4, "gross": math.inf}
_DIGITS = (20, 80, 1200)


@dataclass(frozen=True)
class Trial:
    """`shortfall` is relative to the truth: positive on the unsafe side, and 0 where there is no number."""

    case: Case
    outcome: Outcome
    shortfall: float

    @property
    def grade(self) -> str:
        if isinstance(self.outcome, Fault):
            return "invalid"
        return next(grade for grade, limit in _LIMITS.items() if self.shortfall <= limit)

    @property
    def kind(self) -> tuple[str, str, str]:
        """Trials of one kind make one finding.

        A serious fault at k = 0 or k = m is a kind of its own, since it seldom has the same cause as other faults.
        """
        fault = self.outcome.kind if isinstance(self.outcome, Fault) else "undercut"
        serious = self.grade in ("gross", "invalid") and fault != "hang"
        return self.grade, fault, _end(self.case) if serious else ""

    @property
    def returned(self) -> str | None:
        if isinstance(self.outcome, Exact):
            return str(round_down(self.outcome, 30).trimmed())
        return None if isinstance(self.outcome, Fault) else repr(self.outcome)


def _end(case: Case) -> str:
    if "q" in case:
        return {0.0: "q = 0", 1.0: "q = 1"}.get(case["q"], "")
    return {0: "k = 0", case["m"]: "k = m"}.get(case["k"], "")


def judged(target: Target, case: Case, outcome: Outcome) -> Trial:
    if isinstance(outcome, Fault):
        return Trial(case, outcome, 0.0)
    if isinstance(outcome, float) and math.isnan(outcome):
        return Trial(case, Fault("nan", "returns NaN"), 0.0)
    value = arb(outcome) if isinstance(outcome, float) else outcome.ball()
    if value < 0 if target.upper else value > 1:
        where = "below 0" if target.upper else "above 1"
        return Trial(case, Fault(where, f"returns {float(value)!r}, which is {where}"), 0.0)
    if value.is_finite():
        number = outcome if isinstance(outcome, Exact) else Exact(Fraction(outcome))
        return Trial(case, outcome, _shortfall(target, case, number))
    return Trial(case, outcome, -math.inf)


def _shortfall(target: Target, case: Case, value: Exact) -> float:
    """Positive only if the value is certainly on the unsafe side."""
    if value.fraction == int(target.upper):  # 1 is never too low, however close the truth is to it
        truth = target.truth(case, _DIGITS[0])
        return min(float(1 - 1 / truth.hi) if truth.hi else -math.inf, 0.0) if target.upper else 0.0
    for digits in _DIGITS:
        truth = target.truth(case, digits)
        with working_precision(bits_for(digits) + 16):
            ball = ball_around(truth)
            gap = (ball - value.ball()) * (1 if target.upper else -1)
            if truth.exact is not None and truth.exact == value.fraction:
                break
            if gap > 0 or gap < 0:
                size = math.inf if ball == 0 else max(float(abs(gap) / ball), math.ulp(0.0))
                return size if gap > 0 else -size
    return 0.0
