"""Weights that decay as a power of the index, as in bounds for all sample sizes. An integral bounds their sum."""

from occam_sym.library.entry import lemma

_SERIES = "F[i], (i, a, oo)"
_DROP = "-c*i**(1 - r)/(r - 1) - -c*(i - 1)**(1 - r)/(r - 1)"

ENTRIES = [
    lemma(
        "power_drop",
        "r > 1, i >= 2",
        "(r - 1)/i**r <= (i - 1)**(1 - r) - i**(1 - r)",
        "log(i) - log(i - 1) >= 1/i",
        "exp_tangent; x := (r - 1)*(log(i) - log(i - 1))",
        "exp((r - 1)*(log(i) - log(i - 1))) >= 1 + (r - 1)/i",
        "(i - 1)**(1 - r) == i**(1 - r)*exp((r - 1)*(log(i) - log(i - 1)))",
        "(i - 1)**(1 - r) >= i**(1 - r)*(1 + (r - 1)/i)",
    ),
    lemma(
        "power_share_drop",
        "r > 1, i >= 2, c >= 0, f <= c/i**r",
        f"And(f <= {_DROP}, -c*i**(1 - r)/(r - 1) <= 0)",
        "power_drop",
    ),
    lemma(
        "power_head",
        "r > 1, a >= 1, c >= 0, f <= c/a**r",
        "f + c*a**(1 - r)/(r - 1) <= c*r/(r - 1)",
        "a**r >= 1",
        "a**(1 - r) <= 1",
        "f <= c",
    ),
    lemma(
        "power_shares",
        "Integer(a), a >= 1, r > 1, c >= 0, ForAll((i, a, oo), And(0 <= F[i], F[i] <= c/i**r))",
        f"And(Integrable({_SERIES}), Sum({_SERIES}) <= c*r/(r - 1))",
        "power_share_drop; f := F[i]; for i := (_, a + 1, oo)",
        f"ForAll((i, a + 1, oo), And(0 <= F[i], F[i] <= {_DROP}, -c*i**(1 - r)/(r - 1) <= 0))",
        "series_below_telescope; n := 1; G[i] := -c*i**(1 - r)/(r - 1)",
        f"Sum({_SERIES}) <= F[a] + c*a**(1 - r)/(r - 1)",
        "F[a] <= c/a**r",
        "power_head; f := F[a]",
    ),
]
