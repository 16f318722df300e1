"""Catoni's bound. B has no default: tuning it on the sample would need a union bound."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof
from occam_sym.bounds.settings import POSTERIOR

BOUND = Bound(
    name="catoni",
    title="Catoni's bound",
    setting=POSTERIOR.further("The number `B > 0` is fixed before the sample.", "B > 0", inputs={"B": "B"}),
    claim="Pr(p > (1 - exp(-B*q - (K + log(1/delta))/m))/(1 - exp(-B))) <= delta",
    proof=Proof(file="catoni.py"),
)
