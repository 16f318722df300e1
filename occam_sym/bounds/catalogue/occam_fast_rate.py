"""The relative entropy form, relaxed by refined Pinsker: it falls as 1/m when errors are few."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.settings import OCCAM_PENALTY, OCCAM_RATE, WEIGHTED_CLASS
from occam_sym.bounds.shared_steps import by_union_bound

BOUND = Bound(
    name="occam-fast-rate",
    title="Occam's Razor bound, fast-rate form",
    setting=WEIGHTED_CLASS,
    claim="Pr(Exists(h, e(h) > ehat(h) + sqrt(2*ehat(h)*c(h)) + 2*c(h))) <= delta",
    let=OCCAM_RATE | OCCAM_PENALTY,
    proof=by_union_bound("delta*w(h)", "Chernoff bound and refined Pinsker"),
)
