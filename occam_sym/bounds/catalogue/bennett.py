"""Bennett's inequality. Its radius has no closed form, so its value takes the least u that will do."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof, Step
from occam_sym.bounds.settings import KNOWN_VARIANCE

_ENOUGH = "(1 + u)*log(1 + u) - u >= log(1/delta)/(m*v)"

BOUND = Bound(
    name="bennett",
    title="Bennett's bound",
    setting=KNOWN_VARIANCE.further(f"Let `u >= 0` be such that `{_ENOUGH}`.", "u >= 0", _ENOUGH),
    claim="Pr(p > q + v*u) <= delta",
    least=("u", _ENOUGH),
    proof=Proof(
        Step(
            "{claim}",
            "Chernoff's method, at the rate log(1 + u)",
            ("bennett_bound; X[i, s] := L[i]; d := delta",),
        ),
        file="bennett.py",
    ),
)
