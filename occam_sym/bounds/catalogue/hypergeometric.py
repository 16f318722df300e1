"""The exact bound for a sample that is drawn without replacement."""

from typing import Any

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof, Root, Step
from occam_sym.bounds.settings import Setting
from occam_sym.reference import Enclosure

_TAIL = "Sum(binomial(c, i)*binomial(N - c, m - i), (i, 0, j))/binomial(N, m)"

_SETTING = Setting(
    "a finite population",
    "A classifier errs on a share `p` of `N` examples, and on `k` of `m` that are drawn from them without "
    f"replacement. With `c` errors in all, the chance of at most `j` in the sample is `H[j, c] == {_TAIL}`. "
    "Let `U` be such that `H[k, c] <= delta` for each `c > N*U`.",
    {"m": "m", "k": "k", "population": "N", "delta": "delta"},
    (
        "1 <= m <= N",
        "0 < delta <= 1",
        "0 <= K <= N",
        "Always(And(Integer(k), 0 <= k <= m))",
        "ForAll((j, 0, m), Pr(k <= j) == H[j, K])",
        "Always(ForAll((l, 0, N), Implies(l/N > U, H[k, l] <= delta)))",
    ),
    ("k", "U"),
    ("m", "N", "K"),
    let={"p": "K/N", "H[j, c]": _TAIL},
    losses="bounded",
)


def _least(*arguments: Any, **options: Any) -> Enclosure:
    from occam_sym.bounds.roots import hypergeometric

    return hypergeometric(*arguments, **options)


BOUND = Bound(
    name="hypergeometric",
    title="Hypergeometric bound",
    setting=_SETTING,
    claim="Pr(p > U) <= delta",
    root=Root("U", _least, ("N", "m", "k", "delta")),
    proof=Proof(
        Step(
            "{claim}",
            "the tail is a p-value",
            ("inverted_test; X[s] := k; U[s] := U; F[j, c] := H[j, c]; c := K; n := N; d := delta",),
        )
    ),
)
