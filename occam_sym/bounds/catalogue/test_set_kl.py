"""The test set bound, relaxed by the relative entropy Chernoff bound."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.settings import TEST_SET
from occam_sym.bounds.shared_steps import by_tail

BOUND = Bound(
    name="test-set-kl",
    title="Test set bound, relative entropy form",
    setting=TEST_SET,
    claim="Pr(p > kl_inv(k/m, log(1/delta)/m)) <= delta",
    proof=by_tail("relative entropy Chernoff bound"),
)
