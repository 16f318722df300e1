"""The bound of Bates, Angelopoulos, Lei, Malik and Jordan, Distribution-Free, Risk-Controlling Prediction Sets."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof, Step
from occam_sym.bounds.settings import BOUNDED_LOSS
from occam_sym.bounds.shared_steps import AVERAGE_IN_RANGE

_COMPARISON = "ForAll((j, 0, m), Pr(q <= j/m) <= E*Bin(m, j, p))"

BOUND = Bound(
    name="hoeffding-bentkus",
    title="Hoeffding-Bentkus bound",
    setting=BOUNDED_LOSS.further(
        "", cited={_COMPARISON: "the comparison with a binomial tail (Bentkus 2004)"}
    ),
    claim="Pr(p > min(kl_inv(q, log(1/delta)/m), Bin_inv(m, ceil(m*q), delta/E))) <= delta",
    proof=Proof(
        AVERAGE_IN_RANGE,
        Step("Always(0 <= ceil(m*q) <= m)", "m is whole", ("bentkus_count; Q[s] := q; q := q",)),
        Step(
            "{claim}",
            "each part fails only where the tail at q is at most delta, and that tail is a p-value",
            ("hoeffding_bentkus; X[i, s] := L[i]; d := delta",),
        ),
    ),
)
