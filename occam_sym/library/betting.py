"""The betting bound. A bet against the mean, with parameter b, multiplies wealth by (1 + b - loss)/(1 + b - mean)."""

from occam_sym.library.convex_order import losses
from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, expect, integrable

_X = "X[i, s]"
_LOSSES = losses(_X, _X, "p")
_CUSHIONS = "Integer(n), n >= 1, ForAll((j, 1, n), B[j] > 0)"


def _factor(loss: str, mean: str, cushion: str = "b") -> str:
    return f"(1 + {cushion} - {loss})/(1 + {cushion} - {mean})"


def _wealth(loss: str, mean: str, cushion: str = "b") -> str:
    return f"Product({_factor(loss, mean, cushion)}, (i, 1, m))"


def _mixed(loss: str, mean: str) -> str:
    return f"Sum({_wealth(loss, mean, 'B[j]')}, (j, 1, n))/n"


def _is_fair(wealth: str) -> str:
    return f"And({always(f'{wealth} >= 0')}, {integrable(wealth)}, {expect(wealth)} == 1)"


_GAIN = _factor(_X, "p")

ENTRIES = [
    lemma(
        "nonnegative_wealth",
        f"Integer(m), m >= 1, ForAll((i, 1, m), {always('F[i, s] >= 0')})",
        always("Product(F[i, s], (i, 1, m)) >= 0"),
    ),
    lemma(
        "product_of_ones",
        "Integer(m), m >= 1, ForAll((i, 1, m), F[i] == 1)",
        "Product(F[i], (i, 1, m)) == 1",
        "product_congruent; a := 1; b := m; G[i] := 1",
        "product_of_constant; a := 1; b := m; c := 1",
        "1**(m - 1 + 1) == 1",
    ),
    lemma(
        "fair_bet",
        f"{always('And(0 <= Y[s], Y[s] <= 1)')}, {expect('Y[s]')} == p, p <= 1, b > 0",
        _is_fair(_factor("Y[s]", "p")),
    ),
    lemma(
        "fair_product",
        f"Integer(m), m >= 1, Independent(Random({_X}, s), (i, 1, m)), ForAll((i, 1, m), {_is_fair(f'G[{_X}]')})",
        _is_fair(f"Product(G[{_X}], (i, 1, m))"),
        f"nonnegative_wealth; F[i, s] := G[{_X}]",
        always(f"Product(G[{_X}], (i, 1, m)) >= 0"),
        "family_product; a := 1; b := m; F[i, z] := G[z]",
        f"product_of_ones; F[i] := {expect(f'G[{_X}]')}",
    ),
    lemma(
        "fair_wealth",
        f"{_LOSSES}, b > 0",
        _is_fair(_wealth(_X, "p")),
        "mean_of_losses",
        f"fair_bet; Y[s] := {_X}; for i := (_, 1, m)",
        f"ForAll((i, 1, m), {_is_fair(_GAIN)})",
        f"fair_product; G[z] := {_factor('z', 'p')}",
    ),
    lemma(
        "fair_mixture",
        f"Integer(n), n >= 1, d > 0, ForAll((j, 1, n), {_is_fair('W[j, s]')})",
        "Pr(Sum(W[j, s], (j, 1, n))/n >= 1/d, (s, Sample)) <= d",
        f"And({integrable('Sum(W[j, s], (j, 1, n))/n')}, {expect('Sum(W[j, s], (j, 1, n))/n')} == 1)",
        "markov; D := (_, Sample); F[s] := Sum(W[j, s], (j, 1, n))/n; t := 1/d",
    ),
    lemma(
        "rarely_rich",
        f"{_LOSSES}, {_CUSHIONS}, d > 0",
        f"Pr({_mixed(_X, 'p')} >= 1/d, (s, Sample)) <= d",
        "fair_wealth; b := B[j]; for j := (_, 1, n)",
        f"ForAll((j, 1, n), {_is_fair(_wealth(_X, 'p', 'B[j]'))})",
        f"fair_mixture; W[j, s] := {_wealth(_X, 'p', 'B[j]')}",
    ),
    lemma(
        "wealth_rises",
        "Integer(m), m >= 1, ForAll((i, 1, m), Y[i] <= 1), b > 0, u <= p, p <= 1",
        f"{_wealth('Y[i]', 'u')} <= {_wealth('Y[i]', 'p')}",
        f"ForAll((i, 1, m), And(0 <= {_factor('Y[i]', 'u')}, {_factor('Y[i]', 'u')} <= {_factor('Y[i]', 'p')}))",
        f"product_monotone; a := 1; b := m; F[i] := {_factor('Y[i]', 'u')}; G[i] := {_factor('Y[i]', 'p')}",
    ),
    lemma(
        "mixture_rises",
        "Integer(n), n >= 1, ForAll((j, 1, n), F[j] <= G[j])",
        "Sum(F[j], (j, 1, n))/n <= Sum(G[j], (j, 1, n))/n",
    ),
    lemma(
        "mixed_wealth_rises",
        f"Integer(m), m >= 1, ForAll((i, 1, m), Y[i] <= 1), {_CUSHIONS}, p <= 1, u < p",
        f"{_mixed('Y[i]', 'u')} <= {_mixed('Y[i]', 'p')}",
        "wealth_rises; b := B[j]; for j := (_, 1, n)",
        f"ForAll((j, 1, n), {_wealth('Y[i]', 'u', 'B[j]')} <= {_wealth('Y[i]', 'p', 'B[j]')})",
        f"mixture_rises; F[j] := {_wealth('Y[i]', 'u', 'B[j]')}; G[j] := {_wealth('Y[i]', 'p', 'B[j]')}",
    ),
]
