"""The relative entropy bound holds for any loss in [0, 1], not only for errors."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof, Step
from occam_sym.bounds.settings import BOUNDED_LOSS
from occam_sym.bounds.shared_steps import AVERAGE_IN_RANGE

BOUND = Bound(
    name="chernoff-kl",
    title="Relative entropy Chernoff bound",
    setting=BOUNDED_LOSS,
    claim="Pr(p > kl_inv(q, log(1/delta)/m)) <= delta",
    proof=Proof(
        AVERAGE_IN_RANGE,
        Step("{claim}", "Chernoff's method, at the best rate", ("chernoff_kl; X[i, s] := L[i]; d := delta",)),
        file="chernoff_kl.py",
    ),
)
