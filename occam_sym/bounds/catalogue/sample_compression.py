"""A classifier that is rebuilt from a few examples is tested by all the others."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof
from occam_sym.bounds.settings import Setting

# The index h is a set of positions in the sample. C(h) is the examples there, and T(h) is all the others.
_COMPRESSED = Setting(
    "a compression scheme",
    "A rule, fixed before the sample, builds a classifier from any set `h` of `s(h) < m` out of `m` independent "
    "examples. That classifier has true error `e(h)`, and errs on `k(h)` of the other examples.",
    {"m": "m", "k": "k(h)", "kept": "s(h)", "delta": "delta"},
    (
        "m >= 1",
        "0 < delta <= 1",
        "0 <= s(h) < m",
        "ForAll((j, 0, m - 1), Sum(Indicator(s(h) == j), h) <= binomial(m, j))",
        "Independent(C(h), T(h))",
        "ForAll((x, Reals), 0 <= risk[h, x] <= 1)",
        "ForAll((x, Reals), IsBinomial(errors[h, x, T(h)], m - s(h), risk[h, x]))",
    ),
    ("C(h)", "T(h)"),
    ("m", "s"),
    let={"e(h)": "risk[h, C(h)]", "k(h)": "errors[h, C(h), T(h)]"},
)

BOUND = Bound(
    name="sample-compression",
    title="Sample compression bound",
    setting=_COMPRESSED,
    claim="Pr(Exists(h, e(h) > Bin_inv(m - s(h), k(h), delta*z(h)/binomial(m, s(h))))) <= delta",
    let={"z(h)": "6/(pi**2*(s(h) + 1)**2)"},
    proof=Proof(file="sample_compression.py"),
)
