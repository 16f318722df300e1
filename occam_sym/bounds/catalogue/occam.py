"""Each classifier gets the test set bound at its own share of delta (Langford's thesis, Theorem 4.6.1)."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.settings import with_prior
from occam_sym.bounds.shared_steps import by_union_bound

BOUND = Bound(
    name="occam",
    title="Occam's Razor bound",
    setting=with_prior("w(h) >= 0"),
    claim="Pr(Exists(h, e(h) > Bin_inv(m, k(h), delta*w(h)))) <= delta",
    proof=by_union_bound("delta*w(h)", "test set bound"),
)
