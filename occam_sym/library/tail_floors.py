"""Lower bounds on the upper tail of a binomial count: past its mean, and Slud's past half of its trials.

Past the mean k, the chance grows with the trials, so it is least with k + 1 of them. To see one step, let a further
coin take up bias from the others while the mean stays k. Slud's bound is that of Cauchy and Schwarz for the two
opposite biases.
"""

from occam_sym.library.entry import lemma

_COUNTS = "Integer(m), Integer(k)"
_INSIDE = "0 < p, p < 1"


def _mass(p: str, j: str = "j") -> str:
    return f"binomial(m, {j})*({p})**{j}*(1 - ({p}))**(m - {j})"


def _terms(p: str) -> str:
    return f"Sum({_mass(p)}, (j, 0, k))"


def _at_mean(m: str) -> str:
    return f"Bin({m}, k, k/({m}))"


_OVERLAP = "(4*p*(1 - p))**m"
_TAIL = "Bin(m, k, p)"

ENTRIES = [
    lemma(
        "one_more_coin",
        f"{_COUNTS}, 1 <= k, k < m, k <= (m + 1)*p, m*p < k",
        f"{_TAIL} - (k - m*p)*{_mass('p', 'k')} <= Bin(m, k, k/m)",
        "And(0 < p, p < 1, 0 < k/m, k/m < 1)",
        "Implies(And(p < x, x < k/m), (k - m*x)*(x - (k - m*x)) >= 0)",
        f"mean_value; F[x] := Bin(m, k, x) - (k - m*x)*{_mass('x', 'k')}; a := p; b := k/m",
    ),
    lemma(
        "tail_at_mean_falls",
        f"{_COUNTS}, 1 <= k, k < m",
        f"{_at_mean('m + 1')} <= {_at_mean('m')}",
        "one_more_coin; p := k/(m + 1)",
        "tail_one_more; n := m + 1; p := k/(m + 1)",
    ),
    lemma(
        "tail_at_mean_first",
        "Integer(k), 1 <= k",
        f"{_at_mean('k + 1')} <= 3/4",
        "Or(k == 1, k >= 2)",
        "log_trapezoid; x := (k + 1)/k",
        "Implies(k >= 2, (k + 1)*log((k + 1)/k) <= 5/4)",
        "(k + 1)*log((k + 1)/k) <= log(4)",
        "(k/(k + 1))**(k + 1) >= 1/4",
        "tail_step; m := k + 1; k := k + 1; p := k/(k + 1)",
    ),
    lemma(
        "tail_at_mean",
        f"{_COUNTS}, 1 <= k, k < m",
        f"{_at_mean('m')} <= 3/4",
        "tail_at_mean_first",
        "tail_at_mean_falls; m := i - 1; for i := (k + 2, m)",
        f"ForAll((i, k + 2, m), {_at_mean('i')} <= {_at_mean('i - 1')})",
        f"induction_between; a := k + 1; b := m; Holds(P, i) := {_at_mean('i')} <= 3/4",
    ),
    lemma(
        "exceeds_mean_from_one",
        f"{_COUNTS}, 1 <= k, k <= m*p, {_INSIDE}",
        f"{_TAIL} <= 3/4",
        "And(m > 0, k < m, k/m <= p)",
        "tail_at_mean",
        "tail_falls; p := k/m; q := p",
        "Or(k/m == p, k/m < p)",
    ),
    lemma(
        "exceeds_mean_at_zero",
        f"Integer(m), m >= 1, m*p >= 36/125, {_INSIDE}",
        "Bin(m, 0, p) <= 3/4",
        "m*log(1 - p) <= -m*p",
        "m*log(1 - p) <= log(3/4)",
        "(1 - p)**m <= 3/4",
    ),
    lemma(
        "exceeds_mean",
        f"{_COUNTS}, m >= 1, 0 <= k, k <= m*p, m*p >= 36/125, {_INSIDE}",
        f"{_TAIL} <= 3/4",
        "Or(k == 0, k >= 1)",
        "exceeds_mean_from_one",
        "exceeds_mean_at_zero",
        on=_TAIL,
        level=4,
    ),
    lemma(
        "opposite_masses",
        f"Integer(m), Integer(j), 0 <= j, j <= m, {_INSIDE}, w**2 == {_OVERLAP}",
        f"And({_mass('p')} >= 0, {_mass('1 - p')} >= 0, (w*{_mass('1/2')})**2 == {_mass('p')}*({_mass('1 - p')}))",
        "binomial(m, j) >= 0",
        f"({_mass('1/2')})**2*{_OVERLAP} == {_mass('p')}*({_mass('1 - p')})",
    ),
    lemma(
        "opposite_tails",
        f"{_COUNTS}, m >= 1, 0 <= k, k < m, {_INSIDE}, w**2 == {_OVERLAP}",
        f"w**2*Bin(m, k, 1/2)**2 <= {_TAIL}*Bin(m, k, 1 - p)",
        "opposite_masses; for j := (0, k)",
        f"cauchy_schwarz; D := (_, 0, k); F[j] := {_mass('p')}; G[j] := {_mass('1 - p')}; H[j] := w*{_mass('1/2')}",
        f"Sum(w*{_mass('1/2')}, (j, 0, k))**2 <= {_terms('p')}*{_terms('1 - p')}",
        *(f"Bin; p := {p}" for p in ("p", "1 - p", "1/2")),
    ),
    lemma(
        "majority_of_odd",
        f"{_COUNTS}, 0 <= k, m == 2*k + 1, {_INSIDE}",
        f"{_OVERLAP} <= 4*{_TAIL}*(1 - {_TAIL})",
        f"opposite_tails; w := sqrt({_OVERLAP})",
        f"sqrt({_OVERLAP})**2 == {_OVERLAP}",
        *(
            step
            for p in ("p", "1/2")
            for step in (f"tail_mirror; p := {p}", f"Bin(m, k, {p}) + Bin(m, k, 1 - {p}) == 1")
        ),
    ),
    lemma(
        "overlap_above",
        f"0 <= n, n <= m, {_INSIDE}",
        "(4*p*(1 - p))**n >= exp(-m*(1 - 2*p)**2/(4*p*(1 - p)))",
        "log_tangent; x := 4*p*(1 - p)",
        "log(4*p*(1 - p)) >= -(1 - 2*p)**2/(4*p*(1 - p))",
        "n*log(4*p*(1 - p)) >= -m*(1 - 2*p)**2/(4*p*(1 - p))",
        "exp_rises; x := -m*(1 - 2*p)**2/(4*p*(1 - p)); y := n*log(4*p*(1 - p))",
    ),
    lemma("below_larger_root", "1 - x <= 4*b*(1 - b), a <= b", "2*a <= 1 + sqrt(x)"),
    lemma(
        "slud",
        f"{_COUNTS}, 0 <= k, 2*k < m, {_INSIDE}, x >= 1 - exp(-m*(1 - 2*p)**2/(4*p*(1 - p)))",
        f"2*{_TAIL} <= 1 + sqrt(x)",
        "2*k + 1 <= m",
        "majority_of_odd; m := 2*k + 1",
        "overlap_above; n := 2*k + 1",
        "tail_more_trials; m := 2*k + 1; n := m",
        f"below_larger_root; a := {_TAIL}; b := Bin(2*k + 1, k, p)",
        on=f"{_TAIL}; sqrt(x)",
        level=4,
    ),
]
