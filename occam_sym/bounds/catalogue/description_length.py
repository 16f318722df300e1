"""Occam's Razor with the weights of a prefix-free code."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.catalogue import occam_kl
from occam_sym.bounds.entry import Proof, Step, UseBound
from occam_sym.bounds.settings import CLASS, OCCAM_RATE, prefix_free
from occam_sym.bounds.shared_steps import kraft

BOUND = Bound(
    name="description-length",
    title="Description length bound",
    setting=CLASS.further(
        "A prefix-free code, fixed before the sample, describes `h` in `d(h)` bits.",
        "d(h) >= 0",
        *prefix_free("2**-d(h)"),
        inputs={"bits": "d(h)"},
    ),
    claim="Pr(Exists(h, e(h) > kl_inv(ehat(h), (d(h)*log(2) + log(1/delta))/m))) <= delta",
    let=OCCAM_RATE,
    proof=Proof(
        kraft("2**-d(h)"),
        Step("{claim}", "with these weights", (UseBound(occam_kl.BOUND, {"w(h)": "2**-d(h)"}),)),
        file="description_length.py",
    ),
)
