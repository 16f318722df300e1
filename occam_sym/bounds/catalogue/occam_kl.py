"""Occam's Razor, relaxed by the Chernoff bound (Langford's thesis, Corollary 4.6.2, taken one-sided)."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.settings import OCCAM_RATE, WEIGHTED_CLASS
from occam_sym.bounds.shared_steps import by_union_bound

BOUND = Bound(
    name="occam-kl",
    title="Occam's Razor bound, relative entropy form",
    setting=WEIGHTED_CLASS,
    claim="Pr(Exists(h, e(h) > kl_inv(ehat(h), (log(1/w(h)) + log(1/delta))/m))) <= delta",
    let=OCCAM_RATE,
    proof=by_union_bound("delta*w(h)", "relative entropy Chernoff bound"),
)
