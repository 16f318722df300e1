"""Bennett's bound in closed form, from `(1+u) ln(1+u) - u >= u^2/(2 + 2u/3)`."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof
from occam_sym.bounds.settings import KNOWN_VARIANCE
from occam_sym.bounds.shared_steps import AVERAGE_IN_RANGE, BY_BERNSTEIN

BOUND = Bound(
    name="bernstein",
    title="Bernstein's bound",
    setting=KNOWN_VARIANCE,
    claim="Pr(p > q + sqrt(2*v*log(1/delta)/m) + 2*log(1/delta)/(3*m)) <= delta",
    proof=Proof(AVERAGE_IN_RANGE, BY_BERNSTEIN, file="bennett.py"),
)
