"""The split-kl inequality of Wu and Seldin, Split-kl and PAC-Bayes-split-kl Inequalities (2022)."""

from dataclasses import replace

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import AtValue, Proof, Step
from occam_sym.bounds.settings import BOUNDED_LOSS, SPLIT_LIMIT, SPLIT_RANGES

# A loss is mu times its low part and 1 - mu times its high part. Each part lies in [0, 1].
_LOW, _HIGH = "min(L[i], mu)/mu", "max(L[i] - mu, 0)/(1 - mu)"

_SETTING = BOUNDED_LOSS.further(
    "They are identically distributed. For `0 < mu < 1`, fixed before the sample, `x` is the average of "
    "`max(L[i] - mu, 0)` and `y` that of `max(mu - L[i], 0)`.",
    "0 < mu < 1",
    f"Expect({_LOW}) == a",
    f"Expect({_HIGH}) == b",
    let={"x": f"(1 - mu)*(Sum({_HIGH}, (i, 1, m))/m)", "y": f"mu*(1 - Sum({_LOW}, (i, 1, m))/m)"},
)


def _part(loss: str, mean: str, average: str) -> tuple[Step, Step]:
    values = f"X[i, s] := {loss}; p := {mean}"
    return (
        Step(f"Always(0 <= {average} <= 1)", "so is each term", (f"average_of_losses; {values}",)),
        Step(
            f"Pr({mean} > kl_inv({average}, c)) <= delta/2",
            "relative entropy Chernoff bound",
            (f"chernoff_kl; {values}; d := delta/2",),
        ),
    )


_BELOW, _ABOVE = _part(_LOW, "a", "1 - y/mu"), _part(_HIGH, "b", "x/(1 - mu)")

BOUND = Bound(
    name="split-kl",
    title="Split-kl bound",
    setting=replace(
        _SETTING,
        inputs={"m": "m", "excess": "x", "shortfall": "y", "mu": "mu", "delta": "delta"},
        consistent=SPLIT_RANGES,
        split="mu",
        mirror={},
    ),
    claim=f"Pr(p > {SPLIT_LIMIT}) <= delta",
    let={"c": "log(2/delta)/m"},
    defaults={"mu": "1/2"},
    proof=Proof(
        *_BELOW,
        *_ABOVE,
        Step(
            "p == mu*a + (1 - mu)*b",
            "the parts add up",
            (AtValue("i", "1"), "split_mean; Y[s] := L[1]; u := mu"),
        ),
        Step("{claim}", "union bound", (_BELOW[1], _ABOVE[1])),
    ),
)
