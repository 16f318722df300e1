"""The PAC-Bayes-kl bound, for any losses X[i, x, s] in [0, 1], by the steps of `derivations/pac_bayes.py`."""

from occam_sym.library.convex_order import losses
from occam_sym.library.entry import lemma
from occam_sym.library.moments import kl_below
from occam_sym.library.notation import always, each, expect, has_mean, mean

_LOSS = "X[i, x, s]"
_AVERAGE = f"(Sum({_LOSS}, (i, 1, m))/m)"
_EACH_LOSS = losses(_LOSS, _LOSS, "Y[x]")
_SETTING = f"Probability(D), Integer(m), m >= 1, 0 < d, d <= 1, {each(f'And({_EACH_LOSS})')}, " + always(
    f"And({each('R[x, s] > 0')}, {has_mean('R[x, s]')}, {mean('R[x, s]')} == 1, "
    f"{has_mean('R[x, s]*log(R[x, s])')})"
)
_P, _Q, _K = mean("R[x, s]*Y[x]"), mean(f"R[x, s]*{_AVERAGE}"), mean("R[x, s]*log(R[x, s])")
_C = f"({_K} + log(2*sqrt(m)/d))/m"
_F = f"(m*{kl_below(f'a*{_AVERAGE}', '(a*Y[x])')})"
_Z, _MEAN_F = mean(f"exp({_F})"), mean(f"R[x, s]*{_F}")
_POSTERIOR = f"R[x] := R[x, s]; X[x] := {_AVERAGE}; for s := (_, Sample)"
_LOSSES = each(f"And(0 <= Y[x], Y[x] <= 1, {always(f'And(0 <= {_AVERAGE}, {_AVERAGE} <= 1)')})")
_RANGES = always(
    f"And({has_mean('R[x, s]*Y[x]')}, {has_mean(f'R[x, s]*{_AVERAGE}')}, "
    f"0 <= {_P}, {_P} <= 1, 0 <= {_Q}, {_Q} <= 1, {_C} > 0)"
)
_LIMIT = f"kl_inv({_Q}, {_C})"

ENTRIES = [
    lemma(
        "pac_bayes_ranges",
        _SETTING,
        f"And({_LOSSES}, {_RANGES})",
        f"loss_ranges; X[i, s] := {_LOSS}; p := Y[x]; for x := (_, D)",
        _LOSSES,
        f"posterior_ranges; {_POSTERIOR}",
        "log(2*sqrt(m)/d) > 0",
    ),
    lemma(
        "pac_bayes_shrunk",
        f"{_SETTING}, 0 < a, a < 1",
        f"Pr(a*{_P} > {_LIMIT}, (s, Sample)) <= d",
        "pac_bayes_ranges",
        f"kl_below_range; q := a*{_AVERAGE}; p := a*Y[x]; for x := (_, D); for s := (_, Sample)",
        each(always(f"And(0 <= {_F}, {_F} <= -m*log(1 - a))")),
        "maurer_moment",
        each(f"{expect(f'exp({_F})')} <= 2*sqrt(m)"),
        each(always(f"{_F} <= -m*log(1 - a)")),
        "2*sqrt(m) > 0",
        f"mixture_markov; F[x, s] := {_F}; b := -m*log(1 - a); c := 2*sqrt(m)",
        f"Pr({_Z} > 2*sqrt(m)/d, (s, Sample)) <= d",
        f"change_of_measure; R[x] := R[x, s]; F[x] := {_F}; a := 0; b := -m*log(1 - a); for s := (_, Sample)",
        always(f"And({has_mean(f'R[x, s]*{_F}')}, {_Z} > 0, {_MEAN_F} <= {_K} + log({_Z}))"),
        f"kl_jensen; c := {_C}; {_POSTERIOR}",
        always(f"Implies({_MEAN_F} <= m*({_C}), a*{_P} <= {_LIMIT})"),
    ),
    lemma(
        "pac_bayes_kl",
        _SETTING,
        f"Pr({_P} > {_LIMIT}, (s, Sample)) <= d",
        "pac_bayes_ranges",
        "pac_bayes_shrunk; a := n/(n + 1); for n := (_, 1, oo)",
        f"ForAll((n, 1, oo), Pr(n/(n + 1)*{_P} > {_LIMIT}, (s, Sample)) <= d)",
        always(f"{_LIMIT} >= 0"),
        f"limit_of_events; D := (_, Sample); X[s] := {_P}; Y[s] := {_LIMIT}",
    ),
]
