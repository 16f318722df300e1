"""The PAC-Bayes bound for the relative entropy, with Maurer's 2 sqrt(m)."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof, Step
from occam_sym.bounds.settings import POSTERIOR

# What the symbols of the library's lemmas stand for in this setting.
POSTERIOR_SYMBOLS = "D := P; X[i, h, s] := L[i, h]; Y[h] := e(h); R[h, s] := r(h); d := delta"

BOUND = Bound(
    name="pac-bayes-kl",
    title="PAC-Bayes-kl bound",
    setting=POSTERIOR,
    claim="Pr(p > kl_inv(q, (K + log(2*sqrt(m)/delta))/m)) <= delta",
    proof=Proof(
        Step(
            "{claim}",
            "Maurer's moment bound, and a change of measure",
            (f"pac_bayes_ranges; {POSTERIOR_SYMBOLS}", f"pac_bayes_kl; {POSTERIOR_SYMBOLS}"),
        ),
        file="pac_bayes.py",
    ),
)
