"""PAC-Bayes-kl when the empirical loss is itself estimated, by drawing from the posterior."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.catalogue import pac_bayes_kl
from occam_sym.bounds.entry import Proof, Step, UseBound
from occam_sym.bounds.settings import PAC_BAYES_PENALTY, POSTERIOR

# S is the sample, and W the randomness of the draws.
_SAMPLED = POSTERIOR.further(
    "Then `n` independent draws from the posterior have empirical losses that average `R`.",
    "n >= 1",
    "0 < delta2 <= 1",
    "Independent(S, W)",
    "Always(mean[S] == q)",
    "ForAll((x, Reals), Always(0 <= loss[j, x, W] <= 1))",
    "ForAll((x, Reals), Expect(loss[j, x, W]) == mean[x])",
    "ForAll((x, Reals), Independent(loss[j, x, W], (j, 1, n)))",
    inputs={"q": "R", "draws": "n", "delta2": "delta2"},
    random=("S", "W"),
    integer=("n",),
    let={"R": "Sum(loss[j, S, W], (j, 1, n))/n"},
)

_DRAWS = "m := n; X[j, s] := loss[j, x, W]; p := mean[x]"


def _missed(sample: str, randomness: str) -> str:
    return f"mean[{sample}] > kl_inv(Sum(loss[j, {sample}, {randomness}], (j, 1, n))/n, log(1/delta2)/n)"


_DRAWS_MISLEAD = Step(
    f"Pr({_missed('S', 'W')}) <= delta2",
    "the draws' randomness is independent of the sample",
    (f"conditioning; X[s] := S; Y[s] := W; Holds(P, x, w) := {_missed('x', 'w')}; d := delta2",),
)
_STEPS = (
    Step(
        "ForAll((x, Reals), Always(0 <= Sum(loss[j, x, W], (j, 1, n))/n <= 1))",
        "so is each loss",
        (f"loss_ranges; {_DRAWS}",),
    ),
    Step(
        f"ForAll((x, Reals), Pr({_missed('x', 'W')}) <= delta2)",
        "relative entropy Chernoff bound",
        (f"chernoff_kl; d := delta2; {_DRAWS}",),
    ),
    Step("Always(0 <= R <= 1)", "for the sample that was drawn"),
    _DRAWS_MISLEAD,
    Step(
        "{claim}",
        "kl_inv rises with the loss, so one of the two bounds must fail",
        (UseBound(pac_bayes_kl.BOUND, {}), _DRAWS_MISLEAD),
    ),
)

BOUND = Bound(
    name="monte-carlo",
    title="Monte Carlo PAC-Bayes certificate",
    setting=_SAMPLED,
    claim="Pr(p > kl_inv(kl_inv(R, log(1/delta2)/n), c)) <= delta + delta2",
    let=PAC_BAYES_PENALTY,
    proof=Proof(*_STEPS, file="monte_carlo.py"),
)
