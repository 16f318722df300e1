"""The inequalities of Ville and of Azuma and Hoeffding. The past before time n is the vector of the earlier terms."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, expect, integrable


def _given(term: str, past: str) -> str:
    return f"ExpectGiven(Random({term}, r), Random({past}, r), s)"


def _past(name: str, first: int, n: str, outcome: str) -> str:
    return f"Vector({name}[j, {outcome}], (j, {first}, {n} - 1))"


def _each_time(statement: str) -> str:
    return f"ForAll((n, 1, m), {statement})"


def _total(n: str, term: str = "X[i, s]") -> str:
    return f"Sum({term}, (i, 1, {n}))"


def _below(n: str, term: str = "M[j, s]") -> str:
    return f"ForAll((j, 0, {n}), {term} < c)"


def _stopped(n: str) -> str:
    """c on the outcomes where M has reached c by time n, and M at time n on the others."""
    return f"c + Indicator({_below(n)})*(M[{n}, s] - c)"


def _moment(n: str) -> str:
    tilted = f"exp(t*{_total(n)})"
    return f"And({integrable(tilted)}, {expect(tilted)} <= exp(t**2*{_total(n, 'B[i]**2')}/2))"


_NEXT = _given("X[r]", "Y[r]")
_CHORD = "((exp(t*b) + exp(-t*b))/2)"
_SLOPE = "((exp(t*b) - exp(-t*b))/(2*b))"
_DIFFERENCES = (
    f"Integer(m), m >= 1, {_each_time('B[n] > 0')}, {_each_time(always('abs(X[n, s]) <= B[n]'))}, "
    + _each_time(always(_given("X[n, r]", _past("X", 1, "n", "r")) + " == 0"))
)
_SUB_GAUSSIAN = f"And({integrable('exp(t*Y[s])')}, {expect('exp(t*Y[s])')} <= exp(t**2*v/2))"
_SEEN = _past("X", 1, "n", "s")
_SUPERMARTINGALE = (
    f"Integer(m), m >= 0, c > 0, ForAll((n, 0, m), And({integrable('M[n, s]')}, {always('M[n, s] >= 0')})), "
    + _each_time(always(_given("M[n, r]", _past("M", 0, "n", "r")) + " <= M[n - 1, s]"))
)
_HISTORY = _past("M", 0, "n", "s")
_RUNNING = f"Indicator({_below('n - 1')})"
_RUNNING_SEEN = f"Indicator({_below('n - 1', f'Entry({_HISTORY}, j)')})"
_SMALL, _LARGE = (
    (f"({_stopped(n)})", f"{_RUNNING}*M[{other}, s]") for n, other in (("n", "n - 1"), ("n - 1", "n"))
)

ENTRIES = [
    # A weight W that the past Y fixes may be carried through the mean given that past.
    lemma(
        "weighted_tower",
        f"{integrable('X[s]')}, {integrable('W[s]*X[s]')}, {always('G[Y[s]] == W[s]')}",
        f"And({integrable(f'W[s]*{_NEXT}')}, {expect(f'W[s]*{_NEXT}')} == {expect('W[s]*X[s]')})",
        always("G[Y[s]]*X[s] == W[s]*X[s]"),
        "sum_congruent; D := Sample; F[s] := G[Y[s]]*X[s]; G[s] := W[s]*X[s]",
        always(f"G[Y[s]]*{_NEXT} == W[s]*{_NEXT}"),
        f"sum_congruent; D := Sample; F[s] := G[Y[s]]*{_NEXT}; G[s] := W[s]*{_NEXT}",
        "tower",
    ),
    lemma(
        "exp_below_even_chord",
        "b > 0, abs(x) <= b",
        f"exp(t*x) <= {_CHORD} + {_SLOPE}*x",
        "exp_below_chord; a := -b",
    ),
    lemma("even_chord_below_gaussian", "", f"{_CHORD} <= exp(t**2*b**2/2)", "cosh_gaussian; x := t*b"),
    lemma(
        "fair_step",
        f"b > 0, {always('abs(X[s]) <= b')}, {always('W[s] >= 0')}, {integrable('W[s]')}, "
        f"{always('G[Y[s]] == W[s]')}, {always(f'{_NEXT} == 0')}",
        f"And({integrable('W[s]*exp(t*X[s])')}, {expect('W[s]*exp(t*X[s])')} <= exp(t**2*b**2/2)*{expect('W[s]')})",
        f"And({integrable('X[s]')}, {integrable('W[s]*X[s]')}, {integrable('W[s]*exp(t*X[s])')})",
        "weighted_tower",
        f"{expect(f'W[s]*{_NEXT}')} == 0",
        f"{expect('W[s]*X[s]')} == 0",
        "exp_below_even_chord; x := X[s]; for s := Sample",
        always(f"W[s]*exp(t*X[s]) <= {_CHORD}*W[s] + {_SLOPE}*(W[s]*X[s])"),
        f"{expect('W[s]*exp(t*X[s])')} <= {_CHORD}*{expect('W[s]')} + {_SLOPE}*{expect('W[s]*X[s]')}",
        "even_chord_below_gaussian",
    ),
    lemma(
        "azuma_step",
        f"{_DIFFERENCES}, Integer(n), 1 <= n, n <= m, {_moment('n - 1')}",
        _moment("n"),
        always(f"exp(t*{_total('n - 1', f'Entry({_SEEN}, i)')}) == exp(t*{_total('n - 1')})"),
        f"And(B[n] > 0, {always('abs(X[n, s]) <= B[n]')})",
        always(_given("X[n, r]", _past("X", 1, "n", "r")) + " == 0"),
        always(f"exp(t*{_total('n - 1')}) >= 0"),
        f"fair_step; b := B[n]; X[s] := X[n, s]; W[s] := exp(t*{_total('n - 1')}); Y[s] := {_SEEN}; "
        f"G[y] := exp(t*{_total('n - 1', 'Entry(y, i)')})",
        "sum_last; a := 1; b := n; F[i] := X[i, s]; for s := Sample",
        always(f"exp(t*{_total('n')}) == exp(t*{_total('n - 1')})*exp(t*X[n, s])"),
        f"sum_congruent; D := Sample; F[s] := exp(t*{_total('n')}); G[s] := exp(t*{_total('n - 1')})*exp(t*X[n, s])",
        "sum_last; a := 1; b := n; F[i] := B[i]**2",
        f"exp_of_sum; u := t**2*{_total('n', 'B[i]**2')}/2; x := t**2*B[n]**2/2; "
        f"y := t**2*{_total('n - 1', 'B[i]**2')}/2",
        f"exp(t**2*{_total('n', 'B[i]**2')}/2) == exp(t**2*B[n]**2/2)*exp(t**2*{_total('n - 1', 'B[i]**2')}/2)",
        "exp(t**2*B[n]**2/2) > 0",
    ),
    lemma(
        "azuma_moment",
        _DIFFERENCES,
        _moment("m"),
        _moment("0"),
        "azuma_step; for n := (1, m)",
        _each_time(f"Implies({_moment('n - 1')}, {_moment('n')})"),
        f"induction_up_to; Holds(P, n) := {_moment('n')}",
    ),
    lemma(
        "sub_gaussian_tail",
        f"v > 0, u >= 0, {integrable('exp(u/v*Y[s])')}, {expect('exp(u/v*Y[s])')} <= exp((u/v)**2*v/2)",
        "Pr(Y[s] >= u, (s, Sample)) <= exp(-u**2/(2*v))",
        f"Pr(Y[s] >= u, (s, Sample)) <= exp(-u**2/v)*{expect('exp(u/v*Y[s])')}",
    ),
    lemma(
        "sub_gaussian_bound",
        f"v > 0, u >= 0, ForAll((t, Reals), {_SUB_GAUSSIAN})",
        "Pr(Y[s] >= u, (s, Sample)) <= exp(-u**2/(2*v))",
        f"for_this_real; Holds(P, t) := {_SUB_GAUSSIAN}; y := u/v",
        "sub_gaussian_tail",
    ),
    lemma(
        "azuma_hoeffding",
        f"{_DIFFERENCES}, u >= 0",
        f"Pr({_total('m')} >= u, (s, Sample)) <= exp(-u**2/(2*{_total('m', 'B[i]**2')}))",
        f"{_total('m', 'B[i]**2')} > 0",
        f"azuma_moment; t := u/{_total('m', 'B[i]**2')}",
        f"sub_gaussian_tail; v := {_total('m', 'B[i]**2')}; Y[s] := {_total('m')}",
    ),
    lemma(
        "all_up_to",
        "Integer(n), n >= 0",
        "Equivalent(ForAll((j, 0, n), F[j] < c), And(ForAll((j, 0, n - 1), F[j] < c), F[n] < c))",
        "Implies(And(ForAll((j, 0, n - 1), F[j] < c), F[n] < c), ForAll((j, 0, n), Or(j <= n - 1, j == n)))",
    ),
    lemma("none_before", "", "ForAll((j, 0, 0 - 1), F[j] < c)", "ForAll((j, 0, 0 - 1), False)"),
    lemma(
        "stopped_at_first",
        "",
        "c + Indicator(ForAll((j, 0, 0), F[j] < c))*(F[0] - c) <= F[0]",
        "all_up_to; n := 0",
        "none_before",
        "Integer(0)",
        "indicator; Holds(P) := ForAll((j, 0, 0), F[j] < c)",
    ),
    lemma(
        "stopped_above",
        "x >= 0",
        "c*Indicator(Not(Holds(P))) <= c + Indicator(Holds(P))*(x - c)",
        "indicator",
        "indicator; Holds(P) := Not(Holds(P))",
    ),
    lemma(
        "mean_above_chance",
        f"{integrable('F[s]')}, {always('c*Indicator(Holds(P, s)) <= F[s]')}",
        f"c*Pr(Holds(P, s), (s, Sample)) <= {expect('F[s]')}",
    ),
    lemma("divided", "c > 0, c*x <= y", "x <= y/c"),
    lemma(
        "stopped_below",
        "Equivalent(Holds(P), And(Holds(Q), x < c))",
        "c + Indicator(Holds(P))*(x - c)"
        " <= c + Indicator(Holds(Q))*(y - c) + Indicator(Holds(Q))*x - Indicator(Holds(Q))*y",
        "indicator",
        "indicator; Holds(P) := Holds(Q)",
    ),
    lemma(
        "ville_step",
        f"{_SUPERMARTINGALE}, Integer(n), 1 <= n, n <= m",
        f"{expect(_stopped('n'))} <= {expect(_stopped('n - 1'))}",
        f"And({integrable('M[n, s]')}, {integrable('M[n - 1, s]')})",
        f"And({integrable(f'{_RUNNING}*M[n, s]')}, {integrable(f'{_RUNNING}*M[n - 1, s]')})",
        f"And({integrable(_stopped('n'))}, {integrable(_stopped('n - 1'))})",
        always(f"{_RUNNING_SEEN} == {_RUNNING}"),
        f"weighted_tower; X[s] := M[n, s]; W[s] := {_RUNNING}; Y[s] := {_HISTORY}; "
        f"G[y] := Indicator({_below('n - 1', 'Entry(y, j)')})",
        integrable(f"{_RUNNING}*{_given('M[n, r]', _past('M', 0, 'n', 'r'))}"),
        f"{expect(_RUNNING + '*' + _given('M[n, r]', _past('M', 0, 'n', 'r')))} <= {expect(f'{_RUNNING}*M[n - 1, s]')}",
        f"{expect(f'{_RUNNING}*M[n, s]')} <= {expect(f'{_RUNNING}*M[n - 1, s]')}",
        "all_up_to; F[j] := M[j, s]; for s := Sample",
        f"stopped_below; Holds(P) := {_below('n')}; Holds(Q) := {_below('n - 1')}; x := M[n, s]; y := M[n - 1, s]; "
        "for s := Sample",
        always(f"{' + '.join(_SMALL)} <= {' + '.join(_LARGE)}"),
        *(f"sum_add; D := Sample; F[s] := {f}; G[s] := {g}" for f, g in (_SMALL, _LARGE)),
        f"sum_monotone; D := Sample; F[s] := {' + '.join(_SMALL)}; G[s] := {' + '.join(_LARGE)}",
    ),
    lemma(
        "ville",
        _SUPERMARTINGALE,
        f"Pr(Not({_below('m')}), (s, Sample)) <= {expect('M[0, s]')}/c",
        "ville_step; for n := (1, m)",
        f"ForAll((n, 0 + 1, m), -{expect(_stopped('n'))} >= -{expect(_stopped('n - 1'))})",
        "Integer(0)",
        f"rises_by_steps; a := 0; b := m; G[n] := -{expect(_stopped('n'))}",
        f"And({integrable(_stopped('0'))}, {integrable(_stopped('m'))})",
        f"{expect(_stopped('m'))} <= {expect(_stopped('0'))}",
        "stopped_at_first; F[j] := M[j, s]; for s := Sample",
        always(f"{_stopped('0')} <= M[0, s]"),
        integrable("M[0, s]"),
        f"sum_monotone; D := Sample; F[s] := {_stopped('0')}; G[s] := M[0, s]",
        f"{expect(_stopped('0'))} <= {expect('M[0, s]')}",
        always("M[m, s] >= 0"),
        f"stopped_above; Holds(P) := {_below('m')}; x := M[m, s]; for s := Sample",
        always(f"c*Indicator(Not({_below('m')})) <= {_stopped('m')}"),
        f"mean_above_chance; Holds(P, s) := Not({_below('m')}); F[s] := {_stopped('m')}",
        f"c*Pr(Not({_below('m')}), (s, Sample)) <= {expect('M[0, s]')}",
        f"divided; x := Pr(Not({_below('m')}), (s, Sample)); y := {expect('M[0, s]')}",
    ),
]
