"""PAC-Bayes-kl when the empirical loss is itself estimated, by drawing from the posterior."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof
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

BOUND = Bound(
    name="monte-carlo",
    title="Monte Carlo PAC-Bayes certificate",
    setting=_SAMPLED,
    claim="Pr(p > kl_inv(kl_inv(R, log(1/delta2)/n), c)) <= delta + delta2",
    let=PAC_BAYES_PENALTY,
    proof=Proof(file="monte_carlo.py"),
)
