"""Occam's Razor for a classifier that fits the sample."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.settings import WEIGHTED_CLASS
from occam_sym.bounds.shared_steps import by_union_bound

BOUND = Bound(
    name="occam-zero-error",
    title="Occam's Razor bound, zero-error form",
    setting=WEIGHTED_CLASS,
    claim="Pr(Exists(h, And(k(h) == 0, e(h) > (log(1/w(h)) + log(1/delta))/m))) <= delta",
    proof=by_union_bound("delta*w(h)", "no errors are event_bounds"),
)
