"""The PAC-Bayes-split-kl inequality of Wu and Seldin (2022): PAC-Bayes-kl for each part of a split loss."""

from dataclasses import replace

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.catalogue.pac_bayes_kl import POSTERIOR_SYMBOLS
from occam_sym.bounds.entry import AtValue, Proof, Step
from occam_sym.bounds.settings import POSTERIOR, SPLIT_LIMIT, SPLIT_RANGES

_LOW, _HIGH = "min(L[i, h], mu)/mu", "max(L[i, h] - mu, 0)/(1 - mu)"
_LOW_MEAN, _HIGH_MEAN = "Expect(r(h)*a(h), h, P)", "Expect(r(h)*b(h), h, P)"


def _average(loss: str) -> str:
    return f"Expect(r(h)*(Sum({loss}, (i, 1, m))/m), h, P)"


_SETTING = POSTERIOR.further(
    "The examples are identically distributed. For `0 < mu < 1`, fixed before the sample, `x` is the average of "
    "`max(L - mu, 0)` over the sample and the posterior, and `y` that of `max(mu - L, 0)`, where `L` is the loss.",
    "0 < mu < 1",
    f"Expect({_LOW}) == a(h)",
    f"Expect({_HIGH}) == b(h)",
    let={"x": f"(1 - mu)*{_average(_HIGH)}", "y": f"mu*(1 - {_average(_LOW)})"},
)


def _part(loss: str, mean: str, average: str) -> Step:
    values = f"D := P; X[i, h, s] := {loss}; Y[h] := {mean}; R[h, s] := r(h); d := delta/2"
    return Step(
        f"Pr(Expect(r(h)*{mean}, h, P) > kl_inv({average}, c)) <= delta/2",
        "PAC-Bayes-kl",
        (f"pac_bayes_ranges; {values}", f"pac_bayes_kl; {values}"),
    )


_BELOW, _ABOVE = _part(_LOW, "a(h)", "1 - y/mu"), _part(_HIGH, "b(h)", "x/(1 - mu)")

BOUND = Bound(
    name="pac-bayes-split-kl",
    title="PAC-Bayes-split-kl bound",
    # The excess of a loss that is averaged over the posterior is not the average excess, so losses do not suffice.
    setting=replace(
        _SETTING,
        inputs={"m": "m", "excess": "x", "shortfall": "y", "mu": "mu", "kl": "K", "delta": "delta"},
        consistent=SPLIT_RANGES,
        losses="",
    ),
    claim=f"Pr(p > {SPLIT_LIMIT}) <= delta",
    let={"c": "(K + log(4*sqrt(m)/delta))/m"},
    defaults={"mu": "1/2"},
    proof=Proof(
        _BELOW,
        _ABOVE,
        Step(
            "ForAll((h, P), e(h) == mu*a(h) + (1 - mu)*b(h))",
            "the parts add up",
            (AtValue("i", "1"), "split_mean; Y[s] := L[1, h]; u := mu"),
        ),
        Step(
            f"Always(p == mu*{_LOW_MEAN} + (1 - mu)*{_HIGH_MEAN})",
            "and so do their means",
            (
                f"pac_bayes_ranges; {POSTERIOR_SYMBOLS}",
                "mean_of_mixture; D := P; H[h] := r(h)*e(h); F[h] := r(h)*a(h); G[h] := r(h)*b(h); u := mu",
            ),
        ),
        Step("{claim}", "union bound", (_BELOW, _ABOVE)),
    ),
)
