"""PAC-Bayes-kl, relaxed by refined Pinsker."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.catalogue import pac_bayes_kl
from occam_sym.bounds.entry import Proof, Step, UseBound
from occam_sym.bounds.settings import PAC_BAYES_PENALTY, POSTERIOR

BOUND = Bound(
    name="pac-bayes-quadratic",
    title="PAC-Bayes-quadratic bound",
    setting=POSTERIOR,
    claim="Pr(p > (sqrt(q + c/2) + sqrt(c/2))**2) <= delta",
    let=PAC_BAYES_PENALTY,
    proof=Proof(
        Step("{claim}", "the refined Pinsker inequality", (UseBound(pac_bayes_kl.BOUND, {}),)),
        file="pac_bayes_relaxations.py",
    ),
)
