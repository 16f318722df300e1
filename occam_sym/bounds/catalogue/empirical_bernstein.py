"""Theorem 4 of Maurer and Pontil, Empirical Bernstein Bounds and Sample Variance Penalization (2009)."""

from dataclasses import replace

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import AtValue, Proof, Step
from occam_sym.bounds.settings import BOUNDED_LOSS
from occam_sym.bounds.shared_steps import AVERAGE_IN_RANGE

_SPREAD = "sqrt(2*log(2/delta)/(m - 1))"
_VARIANCE_IS_LOW = f"Pr(sqrt(v) > sqrt(V) + {_SPREAD}) <= delta/2"
_LIMIT = "q + sqrt(2*V*log(2/delta)/m) + 7*log(2/delta)/(3*(m - 1))"

_SETTING = BOUNDED_LOSS.further(
    "They are identically distributed, `m >= 2`, and their unbiased sample variance is `V`.",
    "m >= 2",
    "Expect((L[i] - p)**2) == v",
    inputs={"sample_variance": "V"},
    let={"V": "Sum((L[i] - q)**2, (i, 1, m))/(m - 1)"},
    cited={_VARIANCE_IS_LOW: "the concentration of the sample variance (Maurer and Pontil 2009, Theorem 10)"},
)

# Bernstein's bound needs a positive variance, and this one is as good.
_WIDER = f"max(sqrt(v), {_SPREAD})**2"
_KNOWN = f"q + sqrt(2*{_WIDER}*(log(1/(delta/2))/m)) + (log(1/(delta/2))/m)/3"
_BERNSTEIN = Step(
    f"Pr(p > {_KNOWN}) <= delta/2",
    "Bernstein's bound",
    ("wider_variance; d := delta", f"bernstein_bound; X[i, s] := L[i]; v := {_WIDER}; d := delta/2"),
)

BOUND = Bound(
    name="empirical-bernstein",
    title="Empirical Bernstein bound",
    setting=replace(_SETTING, mirror={**_SETTING.mirror, "V": "V"}),
    claim=f"Pr(p > {_LIMIT}) <= delta",
    proof=Proof(
        AVERAGE_IN_RANGE,
        Step("Expect((L[1] - p)**2) >= 0", "a square"),
        Step("v >= 0", "so the variance is not negative", (AtValue("i", "1"),)),
        _BERNSTEIN,
        Step(
            f"Always(Implies(sqrt(v) <= sqrt(V) + {_SPREAD}, {_KNOWN} <= {_LIMIT}))",
            "multiply out",
            ("empirical_bernstein_radius; d := delta; q := q; z := V",),
        ),
        Step("{claim}", "union bound", (_BERNSTEIN, Step(_VARIANCE_IS_LOW, "cited"))),
    ),
)
