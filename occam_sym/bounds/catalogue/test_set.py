"""The exact binomial bound, which is the one-sided Clopper-Pearson limit."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.settings import TEST_SET
from occam_sym.bounds.shared_steps import by_tail

BOUND = Bound(
    name="test-set",
    title="Test set bound",
    setting=TEST_SET,
    claim="Pr(p > Bin_inv(m, k, delta)) <= delta",
    proof=by_tail("definition of the inverse"),
)
