"""Occam's Razor with equal weights: the discrete hypothesis bound."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.settings import CLASS
from occam_sym.bounds.shared_steps import by_union_bound

BOUND = Bound(
    name="finite-class",
    title="Finite class bound",
    setting=CLASS.further(
        "The class has at most `H` members.", "H >= 1", "Sum(1, h) <= H", inputs={"hypotheses": "H"}
    ),
    claim="Pr(Exists(h, e(h) > Bin_inv(m, k(h), delta/H))) <= delta",
    proof=by_union_bound("delta/H", "test set bound"),
)
