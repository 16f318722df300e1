"""Hoeffding's inequality, solved for the mean."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.catalogue import chernoff_kl
from occam_sym.bounds.entry import Proof, Step, UseBound
from occam_sym.bounds.settings import BOUNDED_LOSS

BOUND = Bound(
    name="hoeffding",
    title="Hoeffding's bound",
    setting=BOUNDED_LOSS,
    claim="Pr(p > q + sqrt(log(1/delta)/(2*m))) <= delta",
    proof=Proof(
        Step("{claim}", "Pinsker's inequality", (UseBound(chernoff_kl.BOUND, {}),)), file="hoeffding.py"
    ),
)
