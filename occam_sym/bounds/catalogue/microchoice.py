"""Occam's Razor with the chance that a learner who chose blindly would reach h."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.catalogue import occam
from occam_sym.bounds.entry import Proof, Step, UseBound
from occam_sym.bounds.settings import CLASS, prefix_free
from occam_sym.bounds.shared_steps import kraft

BOUND = Bound(
    name="microchoice",
    title="Microchoice bound",
    setting=CLASS.further(
        "A learner reaches `h` by `d(h)` choices. It has `n[h, i]` options at step `i`, which depend on "
        "its earlier choices but not on the sample. Write `N(h) == Product(n[h, i], (i, 1, d(h)))`.",
        "N(h) >= 1",
        *prefix_free("1/N(h)"),
        inputs={"choices": "N(h)"},
    ),
    claim="Pr(Exists(h, e(h) > Bin_inv(m, k(h), delta/N(h)))) <= delta",
    proof=Proof(
        kraft("1/N(h)"),
        Step("{claim}", "with these weights", (UseBound(occam.BOUND, {"w(h)": "1/N(h)"}),)),
        file="microchoice.py",
    ),
)
