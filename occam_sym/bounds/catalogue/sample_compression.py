"""A classifier that is rebuilt from a few examples is tested by all the others."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import AtValue, Proof, Step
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

_WEIGHT = "z(h)/binomial(m, s(h))"
_FOR_KEPT = "K[s] := errors[h, x, T(h)]; m := m - s(h); p := risk[h, x]"
_BY_SIZE = "Sum(6/(pi**2*(j + 1)**2), (j, 0, m - 1))"


def _fails(kept: str, others: str) -> str:
    return f"risk[h, {kept}] > Bin_inv(m - s(h), errors[h, {kept}, {others}], delta*{_WEIGHT})"


_ONE_SET = Step(
    f"Pr({{failure}}) <= delta*{_WEIGHT}",
    "the kept examples are independent of the others",
    (
        f"conditioning; X[s] := C(h); Y[s] := T(h); Holds(P, x, w) := {_fails('x', 'w')}; d := delta*{_WEIGHT}",
    ),
)
_STEPS = (
    Step(f"0 < {_WEIGHT} <= 1", "each weight"),
    Step(
        f"Sum({_WEIGHT}, h) <= {_BY_SIZE}",
        "count the sets of each size",
        (
            "sum_by_size; a := 0; b := m - 1; S[h] := s(h); N[j] := binomial(m, j); "
            "F[j] := 6/(pi**2*(j + 1)**2)/binomial(m, j)",
        ),
    ),
    Step(f"{_BY_SIZE} <= 1", "Euler's series"),
    Step(
        "ForAll((x, Reals), Always(And(Integer(errors[h, x, T(h)]), 0 <= errors[h, x, T(h)] <= m - s(h))))",
        "a binomial variable is a count",
        (f"binomial_values; {_FOR_KEPT}",),
    ),
    Step(
        f"ForAll((x, Reals), Pr({_fails('x', 'T(h)')}) <= delta*{_WEIGHT})",
        "the test set bound, for fixed kept examples",
        (f"test_set_bound; {_FOR_KEPT}; d := delta*{_WEIGHT}",),
    ),
    Step("Always(And(Integer(k(h)), 0 <= k(h) <= m - s(h)))", "k(h) is a count", (AtValue("x", "C(h)"),)),
    _ONE_SET,
    Step(f"Sum(delta*{_WEIGHT}, h) <= delta", "the shares add up"),
    Step("{claim}", "union bound", (_ONE_SET,)),
)

BOUND = Bound(
    name="sample-compression",
    title="Sample compression bound",
    setting=_COMPRESSED,
    claim="Pr(Exists(h, e(h) > Bin_inv(m - s(h), k(h), delta*z(h)/binomial(m, s(h))))) <= delta",
    let={"z(h)": "6/(pi**2*(s(h) + 1)**2)"},
    proof=Proof(*_STEPS, file="sample_compression.py"),
)
