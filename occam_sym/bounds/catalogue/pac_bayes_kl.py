"""The PAC-Bayes bound for the relative entropy, with Maurer's 2 sqrt(m)."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof, Step
from occam_sym.bounds.settings import POSTERIOR

AS_IT_IS = (
    "D := P; X[i, h, s] := L[i, h]; Y[h] := e(h); R[h, s] := r(h); d := delta"  # for the library's lemmas
)

BOUND = Bound(
    name="pac-bayes-kl",
    title="PAC-Bayes-kl bound",
    setting=POSTERIOR,
    claim="Pr(p > kl_inv(q, (K + log(2*sqrt(m)/delta))/m)) <= delta",
    proof=Proof(
        Step(
            "{claim}",
            "Maurer's moment bound, and a change of measure",
            (f"pac_bayes_ranges; {AS_IT_IS}", f"pac_bayes_kl; {AS_IT_IS}"),
        ),
        file="pac_bayes.py",
    ),
)
