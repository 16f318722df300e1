"""Lemmas on the binomial tail and its inverse."""

from occam_sym.library.entry import REWRITE, axiom_on, lemma

_COUNTS = "Integer(m), Integer(k), m >= 1"
_ANY = f"{_COUNTS}, 0 <= p, p <= 1"
_INVERSE = f"{_COUNTS}, 0 <= k, k <= m, 0 <= d, d <= 1"
_TAIL, _ROOT = "Bin(m, k, p)", "Bin_inv(m, k, d)"


def _terms(p: str, first: str = "0", last: str = "k") -> str:
    return f"Sum(binomial(m, j)*{p}**j*(1 - {p})**(m - j), (j, {first}, {last}))"


_MASS = "F[j] := binomial(m, j)*p**j*(1 - p)**(m - j)"

_LAW = "Binomial(Random(K[s], s), m, p), Integer(m), m >= 1, 0 <= p, p <= 1"

ENTRIES = [
    lemma(
        "count_mean",
        _LAW,
        "Sum(K[s], (s, Sample)) == m*p",
        "binomial_mean; F[x] := x",
        "binomial_mean_sum; n := m; x := p; y := 1 - p",
    ),
    lemma(
        "count_square_mean",
        _LAW,
        "Sum(K[s]**2, (s, Sample)) == m*p*(1 - p + m*p)",
        "Or(m == 1, m >= 2)",
        "binomial_mean; F[x] := x**2",
        "binomial_square_sum; n := m; x := p; y := 1 - p",
    ),
    lemma(
        "tilted_row",
        "Integer(m), m >= 1, 0 <= p, p <= 1",
        "Sum(binomial(m, j)*p**j*(1 - p)**(m - j)*exp(t*j), (j, 0, m)) == (p*exp(t) + (1 - p))**m",
        "Sum(binomial(m, j)*p**j*(1 - p)**(m - j)*exp(t*j), (j, 0, m)) == "
        "Sum(binomial(m, j)*(p*exp(t))**j*(1 - p)**(m - j), (j, 0, m))",
        "binomial_theorem; n := m; x := p*exp(t); y := 1 - p",
    ),
    lemma(
        "count_exp_mean",
        _LAW,
        "Sum(exp(t*K[s]), (s, Sample)) == (1 - p + p*exp(t))**m",
        "binomial_mean; F[x] := exp(t*x)",
        "tilted_row",
    ),
    lemma("tail_of_none", f"{_ANY}, k < 0", f"{_TAIL} == 0", "Bin", on=_TAIL, level=REWRITE),
    lemma(
        "tail_of_last",
        _ANY.replace("Integer(k), ", ""),
        "Bin(m, m, p) == 1",
        "Bin; k := m",
        "binomial_theorem; n := m; x := p; y := 1 - p",
    ),
    lemma(
        "tail_of_all",
        f"{_ANY}, k >= m",
        f"{_TAIL} == 1",
        "Bin_above",
        "tail_of_last",
        on=_TAIL,
        level=REWRITE,
    ),
    lemma(
        "tail_rises",
        f"{_ANY}, Integer(l), k <= l, -1 <= k, l <= m",
        f"{_TAIL} <= Bin(m, l, p)",
        "Bin",
        "Bin; k := l",
        f"sum_split; {_MASS}; a := 0; b := k; c := l",
        f"{_terms('p', 'k + 1', 'l')} >= 0",
    ),
    lemma(
        "tail_range",
        _ANY,
        f"And({_TAIL} >= 0, {_TAIL} <= 1)",
        "Or(k < 0, k >= m, And(0 <= k, k < m))",
        "tail_rises; k := -1; l := k",
        "tail_rises; l := m",
        on=_TAIL,
    ),
    lemma("tail_at_one", f"{_COUNTS}, p == 1, k < m", f"{_TAIL} == 0", "Bin", on=_TAIL, level=REWRITE),
    lemma(
        "tail_at_zero",
        f"{_COUNTS}, p == 0, k >= 0",
        f"{_TAIL} == 1",
        "Or(k < m, k >= m)",
        "tail_rises; k := 0; l := k",
        on=_TAIL,
        level=REWRITE,
    ),
    lemma(
        "tail_ends",
        _ANY,
        f"And(Implies(k >= m, {_TAIL} == 1), Implies(And(p == 1, k < m), {_TAIL} == 0), "
        f"Implies(And(p == 0, k >= 0), {_TAIL} == 1), Implies(k < 0, {_TAIL} == 0))",
        on=_TAIL,
        level=1,
    ),
    lemma(
        "tail_falls",
        f"{_ANY}, 0 <= k, k < m, p < q, q <= 1",
        f"{_TAIL} > Bin(m, k, q)",
        on=f"{_TAIL}; Bin(m, k, q)",
        level=1,
    ),
    lemma(
        "tail_monotone",
        f"{_ANY}, Integer(l), k <= l",
        f"{_TAIL} <= Bin(m, l, p)",
        "Or(k < 0, l >= m, And(0 <= k, l < m))",
        "tail_rises",
        on=f"{_TAIL}; Bin(m, l, p)",
        level=1,
    ),
    lemma(
        "tail_tilted",
        f"{_COUNTS}, 0 <= k, k <= m*q, 0 < q, q <= p, p < 1",
        f"{_TAIL} <= exp(-m*kl(q, p))*Bin(m, k, q)",
        "Bin",
        "Bin; p := q",
        f"{_terms('p')} <= exp(-m*kl(q, p))*{_terms('q')}",
    ),
    lemma(
        "chernoff",
        f"{_COUNTS}, 0 <= k, k <= m*p, 0 < p, p < 1",
        f"{_TAIL} <= exp(-m*kl(k/m, p))",
        "Or(k == 0, k > 0)",
        "tail_tilted; q := k/m",
    ),
    lemma(
        "tail_step",
        f"{_ANY}, 0 <= k, k <= m",
        f"{_TAIL} == Bin(m, k - 1, p) + binomial(m, k)*p**k*(1 - p)**(m - k)",
        "Bin",
        "Bin; k := k - 1",
        f"sum_last; {_MASS}; a := 0; b := k",
        on=_TAIL,
        level=4,
    ),
    lemma(
        "reverse_chernoff",
        f"{_COUNTS}, 1 <= k, k + 1 <= m, 0 < p, p < 1",
        f"{_TAIL} >= exp(-m*kl(k/m, p))/sqrt(8*k*(1 - k/m))",
        "binomial_entropy_below; n := m",
        "log(binomial(m, k)) + k*log(p) + (m - k)*log(1 - p) >= -m*kl(k/m, p) - log(8*k*(m - k)/m)/2",
        "log(binomial(m, k)*p**k*(1 - p)**(m - k)) >= log(exp(-m*kl(k/m, p))/sqrt(8*k*(1 - k/m)))",
        "log_order; x := exp(-m*kl(k/m, p))/sqrt(8*k*(1 - k/m)); y := binomial(m, k)*p**k*(1 - p)**(m - k)",
        "binomial(m, k)*p**k*(1 - p)**(m - k) >= exp(-m*kl(k/m, p))/sqrt(8*k*(1 - k/m))",
        "tail_step",
        on=_TAIL,
        level=3,
    ),
    axiom_on("Bin_inv_range", _ROOT),
    lemma(
        "inverse_of_all",
        f"{_INVERSE}, Or(k == m, d == 0)",
        f"{_ROOT} == 1",
        "Bin_inv_largest; p := 1",
        on=_ROOT,
        level=REWRITE,
    ),
    lemma(
        "inverse_ends",
        _INVERSE,
        f"And(Implies(Or(k == m, d == 0), {_ROOT} == 1), Implies(And(k < m, d > 0), {_ROOT} < 1))",
        "Bin_inv_attained",
        on=_ROOT,
        level=1,
    ),
    lemma(
        "below_inverse",
        f"{_INVERSE}, 0 <= p, p <= {_ROOT}",
        f"{_TAIL} >= d",
        "Or(k == m, k < m)",
        "Bin_inv_attained",
        f"tail_falls; q := {_ROOT}",
    ),
    lemma(
        "inverse_against_tail",
        f"{_INVERSE}, 0 <= p, p <= 1, n == m, l == k",
        f"Equivalent(p <= Bin_inv(n, l, d), {_TAIL} >= d)",
        "Bin_inv_largest",
        "below_inverse",
        on=f"{_TAIL}; Bin_inv(n, l, d)",
        level=1,
    ),
    lemma(
        "inverse_falls",
        f"{_INVERSE}, d <= e, e <= 1, l == k",
        f"Bin_inv(m, l, e) <= {_ROOT}",
        "below_inverse; d := e; p := Bin_inv(m, k, e)",
        "Bin_inv_largest; p := Bin_inv(m, k, e)",
        on=f"{_ROOT}; Bin_inv(m, l, e)",
        level=1,
    ),
    lemma(
        "inverse_rises",
        f"{_INVERSE}, Integer(l), k <= l, l <= m",
        f"{_ROOT} <= Bin_inv(m, l, d)",
        f"below_inverse; p := {_ROOT}",
        f"Bin_inv_largest; k := l; p := {_ROOT}",
        f"tail_monotone; p := {_ROOT}",
        on=f"{_ROOT}; Bin_inv(m, l, d)",
        level=2,
    ),
    lemma(
        "inverse_at_no_errors",
        "Integer(m), m >= 1, k == 0, 0 < d, d <= 1",
        f"{_ROOT} == 1 - exp(log(d)/m)",
        "Bin_inv_attained",
        f"(1 - {_ROOT})**m == d",
        f"log(1 - {_ROOT}) == log(d)/m",
        on=_ROOT,
        level=REWRITE,
    ),
    lemma(
        "inverse_below_kl_inv",
        f"{_INVERSE}, d > 0",
        f"{_ROOT} <= kl_inv(k/m, log(1/d)/m)",
        "Or(k == m, m*Bin_inv(m, k, d) <= k, And(k < m, k < m*Bin_inv(m, k, d)))",
        f"chernoff; p := {_ROOT}",
        f"kl_inv_largest; q := k/m; c := log(1/d)/m; p := {_ROOT}",
        on=_ROOT,
        level=2,
    ),
]
