"""The relative entropy form, relaxed by Pinsker's inequality."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.settings import OCCAM_RATE, WEIGHTED_CLASS
from occam_sym.bounds.shared_steps import by_union_bound

BOUND = Bound(
    name="occam-hoeffding",
    title="Occam's Razor bound, Hoeffding form",
    setting=WEIGHTED_CLASS,
    claim="Pr(Exists(h, e(h) > ehat(h) + sqrt((log(1/w(h)) + log(1/delta))/(2*m)))) <= delta",
    let=OCCAM_RATE,
    proof=by_union_bound("delta*w(h)", "Hoeffding's inequality"),
)
