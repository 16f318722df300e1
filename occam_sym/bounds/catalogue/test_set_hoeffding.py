"""The relative entropy form, relaxed by Pinsker's inequality."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.settings import TEST_SET
from occam_sym.bounds.shared_steps import by_tail

BOUND = Bound(
    name="test-set-hoeffding",
    title="Test set bound, Hoeffding form",
    setting=TEST_SET,
    claim="Pr(p > k/m + sqrt(log(1/delta)/(2*m))) <= delta",
    proof=by_tail("Chernoff bound and Pinsker's inequality"),
)
