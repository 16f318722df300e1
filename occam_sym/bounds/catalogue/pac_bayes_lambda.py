"""Linear in the loss and the divergence, so easy to train on. At the best t it is the quadratic bound."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.catalogue import pac_bayes_kl
from occam_sym.bounds.entry import Proof, Step, UseBound
from occam_sym.bounds.settings import PAC_BAYES_PENALTY, POSTERIOR

BOUND = Bound(
    name="pac-bayes-lambda",
    title="PAC-Bayes-lambda bound",
    setting=POSTERIOR.further(
        "The number `0 < t < 2` may depend on the sample too.",
        "Always(0 < t < 2)",
        inputs={"t": "t"},
        random=("t",),
    ),
    claim="Pr(p > q/(1 - t/2) + c/(t*(1 - t/2))) <= delta",
    let=PAC_BAYES_PENALTY,
    defaults={"t": "2/(sqrt(2*q/c + 1) + 1)"},
    proof=Proof(
        Step(
            "{claim}",
            "the refined Pinsker inequality, and sqrt(2*p*c) <= t*p/2 + c/t",
            (UseBound(pac_bayes_kl.BOUND, {}),),
        ),
        file="pac_bayes_relaxations.py",
    ),
)
