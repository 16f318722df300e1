"""The steps that every PAC-Bayes bound shares. A posterior is its density R against the prior D."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, each, expect, has_mean, integrable, mean


def _in_unit(body: str) -> str:
    return f"{has_mean(body)}, 0 <= {mean(body)}, {mean(body)} <= 1"


LOSSES = each("And(0 <= X[x], X[x] <= 1, 0 <= Y[x], Y[x] <= 1)")  # on the sample, and true
DENSITY = f"Probability(D), {each('R[x] > 0')}, {has_mean('R[x]')}, {mean('R[x]')} == 1"
_DIVERGENCE = "R[x]*log(R[x])"
_POSTERIOR = f"{DENSITY}, {has_mean(_DIVERGENCE)}"
_BOUNDED = each("And(a <= F[x], F[x] <= b)")
_K, _Z, _AVERAGE = mean(_DIVERGENCE), mean("exp(F[x])"), mean("R[x]*F[x]")
_OVER_SAMPLES, _OVER_PRIOR = expect("G[x, s]"), mean("G[x, s]")
_RANDOM_Z = mean("exp(F[x, s])")

ENTRIES = [
    # A bounded variable has a mean, under the prior and under the posterior.
    lemma(
        "prior_mean",
        f"Probability(D), {_BOUNDED}",
        f"And({has_mean('F[x]')}, a <= {mean('F[x]')}, {mean('F[x]')} <= b)",
    ),
    lemma(
        "posterior_mean",
        f"{DENSITY}, {_BOUNDED}",
        f"And({has_mean('R[x]*F[x]')}, a <= {_AVERAGE}, {_AVERAGE} <= b)",
        each("abs(R[x]*F[x]) <= (abs(a) + abs(b))*R[x]"),
        "sum_dominated; F[x] := R[x]*F[x]; G[x] := (abs(a) + abs(b))*R[x]",
        "sum_monotone; F[x] := a*R[x]; G[x] := R[x]*F[x]",
        "sum_monotone; G[x] := b*R[x]; F[x] := R[x]*F[x]",
    ),
    # Change of measure: Young's inequality at each point, summed. With F = 0 it says that K is not negative.
    lemma(
        "young",
        "r > 0, z > 0",
        "r*f <= r*log(r) + r*log(z) + exp(f)/z - r",
        "exp(f)/(r*z) >= 1 + f - log(r) - log(z)",
    ),
    lemma(
        "change_of_measure_at",
        f"{_POSTERIOR}, {has_mean('R[x]*F[x]')}, {has_mean('exp(F[x])')}, z > 0",
        f"{_AVERAGE} <= {_K} + log(z) + {_Z}/z - 1",
        "young; r := R[x]; f := F[x]; for x := (_, D)",
        "sum_monotone; F[x] := R[x]*F[x]; G[x] := R[x]*log(R[x]) + R[x]*log(z) + exp(F[x])/z - R[x]",
    ),
    lemma(
        "change_of_measure",
        f"{_POSTERIOR}, {_BOUNDED}",
        f"And({has_mean('R[x]*F[x]')}, {has_mean('exp(F[x])')}, {_Z} > 0, {_AVERAGE} <= {_K} + log({_Z}))",
        "posterior_mean",
        has_mean("exp(F[x])"),
        "mean_positive; F[x] := exp(F[x])",
        f"change_of_measure_at; z := {_Z}",
    ),
    lemma("divergence_nonnegative", _POSTERIOR, f"{_K} >= 0", "change_of_measure_at; F[x] := 0; z := 1"),
    lemma(
        "posterior_ranges",
        f"{_POSTERIOR}, {LOSSES}",
        f"And({_in_unit('R[x]*X[x]')}, {_in_unit('R[x]*Y[x]')}, {_K} >= 0)",
        "posterior_mean; F[x] := X[x]; a := 0; b := 1",
        "posterior_mean; F[x] := Y[x]; a := 0; b := 1",
        "divergence_nonnegative",
    ),
    # The prior does not depend on the sample, so its mean and the sample's may be taken in either order.
    lemma(
        "mixture_mean",
        f"Probability(D), {each(always('And(0 <= G[x, s], G[x, s] <= b)'))}, {each(f'{_OVER_SAMPLES} <= c')}",
        f"And({integrable(_OVER_PRIOR)}, {expect(_OVER_PRIOR)} <= c)",
        each(f"And(0 <= {_OVER_SAMPLES}, {_OVER_SAMPLES} <= c)"),
        f"prior_mean; F[x] := {_OVER_SAMPLES}; a := 0; b := c",
        "sum_exchange; C := (_, Sample); F[x, s] := G[x, s]",
    ),
    lemma(
        "mixture_markov",
        f"Probability(D), {each(always('F[x, s] <= b'))}, {each('Sum(exp(F[x, s]), (s, Sample)) <= c')}, "
        "c > 0, d > 0",
        f"And({always(has_mean('exp(F[x, s])'))}, Pr({_RANDOM_Z} > c/d, (s, Sample)) <= d)",
        each(always("And(0 <= exp(F[x, s]), exp(F[x, s]) <= exp(b))")),
        "prior_mean; F[x] := exp(F[x, s]); a := 0; b := exp(b); for s := (_, Sample)",
        always(f"And({has_mean('exp(F[x, s])')}, {_RANDOM_Z} >= 0)"),
        "mixture_mean; G[x, s] := exp(F[x, s]); b := exp(b)",
        f"markov; D := (_, Sample); F[s] := {_RANDOM_Z}; t := c/d",
        f"Pr({_RANDOM_Z} >= c/d, (s, Sample)) <= d",
    ),
]
