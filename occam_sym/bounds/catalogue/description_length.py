"""Occam's Razor with the weights of a prefix-free code."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof
from occam_sym.bounds.settings import CLASS, OCCAM_RATE, prefix_free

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
    proof=Proof(file="description_length.py"),
)
