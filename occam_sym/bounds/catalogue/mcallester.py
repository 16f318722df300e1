"""PAC-Bayes-kl, relaxed by Pinsker's inequality."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.catalogue import pac_bayes_kl
from occam_sym.bounds.entry import Proof, Step, UseBound
from occam_sym.bounds.settings import POSTERIOR

BOUND = Bound(
    name="mcallester",
    title="McAllester's bound",
    setting=POSTERIOR,
    claim="Pr(p > q + sqrt((K + log(2*sqrt(m)/delta))/(2*m))) <= delta",
    proof=Proof(
        Step("{claim}", "Pinsker's inequality", (UseBound(pac_bayes_kl.BOUND, {}),)),
        file="pac_bayes_relaxations.py",
    ),
)
