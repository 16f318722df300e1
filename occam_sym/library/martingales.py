"""The inequalities of Ville and Doob, for a nonnegative process M. Y[n] is what is known before time n."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, expect, given, integrable, measurable


def _below(n: str) -> str:
    return f"ForAll((j, 0, {n}), M[j, s] < c)"


def _reached(times: str, level: str = "c") -> str:
    return f"Exists((j, {times}), M[j, s] >= {level})"


def _stopped(n: str) -> str:
    """c on the outcomes where M has reached c by time n, and M at time n on the others."""
    return f"c + Indicator({_below(n)})*(M[{n}, s] - c)"


def _gained(n: str) -> str:
    """What M has above c at time n, on the outcomes where it has reached c by then."""
    return f"Indicator(Not({_below(n)}))*(M[{n}, s] - c)"


def _supermartingale(end: str, drift: str = "<=") -> str:
    return (
        f"ForAll((n, 1, {end}), {always(given('M[n, s]', 'Y[n, s]') + f' {drift} M[n - 1, s]')}), "
        f"ForAll((n, 0, {end}), And({integrable('M[n, s]')}, {always('M[n, s] >= 0')})), "
        f"ForAll((n, 1, {end}), ForAll((j, 0, n - 1), {measurable('M[j, s]', 'Y[n, s]')}))"
    )


_SUPERMARTINGALE = f"Integer(m), m >= 0, c > 0, {_supermartingale('m')}"
_SUBMARTINGALE = f"Integer(m), m >= 0, c > 0, {_supermartingale('m', '>=')}"
_STOPPED = f"Indicator(Not({_below('n - 1')}))"
_START, _LEVEL = expect("M[0, s]"), "n*c/(n + 1)"
_RUNNING = f"Indicator({_below('n - 1')})"
_SMALL, _LARGE = (
    (f"({_stopped(n)})", f"{_RUNNING}*M[{other}, s]") for n, other in (("n", "n - 1"), ("n - 1", "n"))
)
_END = expect("M[m, s]")
_LESS, _MORE = ((_gained(n), f"{_STOPPED}*M[{other}, s]") for n, other in (("n - 1", "n"), ("n", "n - 1")))
_SOME_TIME = f"Exists((n, 1, oo), {_reached('0, n - 1')})"
_LARGEST, _HAS_LARGEST = "Sup(M[j, s], (j, C))", always("HasSup(M[j, s], (j, C))")

ENTRIES = [
    lemma(
        "all_up_to",
        "Integer(n), n >= 0",
        "Equivalent(ForAll((j, 0, n), F[j] < c), And(ForAll((j, 0, n - 1), F[j] < c), F[n] < c))",
        "Implies(And(ForAll((j, 0, n - 1), F[j] < c), F[n] < c), ForAll((j, 0, n), Or(j <= n - 1, j == n)))",
    ),
    *(
        lemma(
            name,
            f"Integer(m), m >= 0, ForAll((n, 0, m), {integrable('M[n, s]')}), "
            f"ForAll((n, 1, m), {always(given('M[n, s]', 'Y[n, s]') + f' {drift} M[n - 1, s]')})",
            f"{_END} {drift} {_START}",
            f"ForAll((n, 1, m), {expect('M[n, s]')} {drift} {expect('M[n - 1, s]')})",
            f"ForAll((n, 1, m), Implies({expect('M[n - 1, s]')} {drift} {_START}, "
            f"{expect('M[n, s]')} {drift} {_START}))",
            f"{_START} {drift} {_START}",
            f"induction_up_to; Holds(P, n) := {expect('M[n, s]')} {drift} {_START}",
        )
        for name, drift in (("mean_falls", "<="), ("mean_rises", ">="))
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
        measurable(_RUNNING, "Y[n, s]"),
        always(f"{given('M[n, s]', 'Y[n, s]')} <= M[n - 1, s]"),
        always(f"{_RUNNING} >= 0"),
        f"weighted_below; X[s] := M[n, s]; V[s] := M[n - 1, s]; W[s] := {_RUNNING}; Y[s] := Y[n, s]",
        f"{expect(f'{_RUNNING}*M[n, s]')} <= {expect(f'{_RUNNING}*M[n - 1, s]')}",
        "all_up_to; F[j] := M[j, s]; for s := Sample",
        f"stopped_below; Holds(P) := {_below('n')}; Holds(Q) := {_below('n - 1')}; x := M[n, s]; y := M[n - 1, s]; "
        "for s := Sample",
        always(f"{' + '.join(_SMALL)} <= {' + '.join(_LARGE)}"),
        *(f"sum_add; D := Sample; F[s] := {f}; G[s] := {g}" for f, g in (_SMALL, _LARGE)),
        f"sum_monotone; D := Sample; F[s] := {' + '.join(_SMALL)}; G[s] := {' + '.join(_LARGE)}",
    ),
    lemma(
        "ville_below",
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
    lemma(
        "ville_up_to",
        _SUPERMARTINGALE,
        f"Pr({_reached('0, m')}, (s, Sample)) <= {_START}/c",
        "ville_below",
        "exists; D := (0, m); Holds(P, j) := M[j, s] >= c; for s := Sample",
        always(f"Implies({_below('m')}, ForAll((j, 0, m), Not(M[j, s] >= c)))"),
        always(f"Implies({_reached('0, m')}, Not({_below('m')}))"),
        f"event_inclusion; D := Sample; Holds(P, s) := {_reached('0, m')}; Holds(Q, s) := Not({_below('m')})",
    ),
    lemma(
        "exists_in_wider",
        "ForAll((x, C), Implies(Holds(P, x), And(In(x, D), Holds(Q, x)))), Exists((x, C), Holds(P, x))",
        "Exists((x, D), Holds(Q, x))",
        "exists; D := (_, C)",
        "exists; Holds(P, x) := Holds(Q, x)",
        "Implies(ForAll((x, D), Not(Holds(Q, x))), ForAll((x, C), Not(Holds(P, x))))",
    ),
    lemma(
        "exists_later",
        "Exists((j, 0, oo), Holds(P, j)), ForAll((j, 0, oo), Implies(Holds(P, j), Holds(Q, j + 1)))",
        "Exists((n, 1, oo), Holds(Q, n))",
        "exists; D := (0, oo)",
        "exists; D := (1, oo); Holds(P, n) := Holds(Q, n)",
        "Implies(ForAll((n, 1, oo), Not(Holds(Q, n))), ForAll((j, 0, oo), Not(Holds(Q, j + 1))))",
        "Implies(ForAll((j, 0, oo), Not(Holds(Q, j + 1))), ForAll((j, 0, oo), Not(Holds(P, j))))",
    ),
    lemma(
        "reached_by_then",
        "Exists((j, 0, oo), Holds(P, j))",
        "Exists((n, 1, oo), Exists((j, 0, n - 1), Holds(P, j)))",
        "ForAll((k, 0, oo), Implies(Holds(P, k), Exists((j, 0, (k + 1) - 1), Holds(P, j))))",
        "exists_later; Holds(Q, n) := Exists((i, 0, n - 1), Holds(P, i))",
    ),
    lemma(
        "ville_for_ever",
        f"c > 0, {_supermartingale('oo')}",
        f"Pr({_reached('0, oo')}, (s, Sample)) <= {_START}/c",
        "ville_up_to; m := k - 1; for k := (1, oo)",
        f"ForAll((k, 1, oo), Pr({_reached('0, k - 1')}, (s, Sample)) <= {_START}/c)",
        "exists; D := (0, 0 - 1); Holds(P, j) := M[j, s] >= c; for s := Sample",
        "ForAll((j, 0, 0 - 1), False)",
        always("ForAll((j, 0, 0 - 1), Not(M[j, s] >= c))"),
        always(f"Not({_reached('0, 0 - 1')})"),
        "exists_in_wider; C := (0, (n - 1) - 1); D := (0, n - 1); Holds(P, j) := M[j, s] >= c; "
        "Holds(Q, j) := M[j, s] >= c; for n := (1, oo); for s := Sample",
        "ForAll((n, 1, oo), "
        + always(f"Implies({_reached('0, (n - 1) - 1')}, {_reached('0, n - 1')})")
        + ")",
        f"growing_union; D := Sample; Holds(A, n, s) := {_reached('0, n - 1')}; d := {_START}/c",
        "reached_by_then; Holds(P, j) := M[j, s] >= c; for s := Sample",
        always(f"Implies({_reached('0, oo')}, {_SOME_TIME})"),
        f"event_inclusion; D := Sample; Holds(P, s) := {_reached('0, oo')}; Holds(Q, s) := {_SOME_TIME}",
    ),
    # The event may be about any set C of times.
    *(
        lemma(
            name,
            f"{setting}, ForAll((j, C), In(j, Range(0, {end})))",
            f"Pr({_reached('C')}, (s, Sample)) <= {_START}/c",
            whole,
            f"exists_in_wider; D := (0, {end}); Holds(P, j) := M[j, s] >= c; Holds(Q, j) := M[j, s] >= c; "
            "for s := Sample",
            always(f"Implies({_reached('C')}, {_reached(f'0, {end}')})"),
            f"event_inclusion; D := Sample; Holds(P, s) := {_reached('C')}; Holds(Q, s) := {_reached(f'0, {end}')}",
        )
        for name, whole, setting, end in (
            ("ville_finite", "ville_up_to", _SUPERMARTINGALE, "m"),
            ("ville", "ville_for_ever", f"c > 0, {_supermartingale('oo')}", "oo"),
        )
    ),
    lemma(
        "gain_kept",
        "Equivalent(Holds(P), And(Holds(Q), x < c))",
        "Indicator(Not(Holds(Q)))*(y - c) + Indicator(Not(Holds(Q)))*x"
        " <= Indicator(Not(Holds(P)))*(x - c) + Indicator(Not(Holds(Q)))*y",
        "indicator; Holds(P) := Not(Holds(P))",
        "indicator; Holds(P) := Not(Holds(Q))",
    ),
    lemma(
        "doob_step",
        f"{_SUBMARTINGALE}, Integer(n), 1 <= n, n <= m",
        f"{expect(_gained('n'))} >= {expect(_gained('n - 1'))}",
        f"And({integrable('M[n, s]')}, {integrable('M[n - 1, s]')})",
        f"And({integrable(f'{_STOPPED}*M[n, s]')}, {integrable(f'{_STOPPED}*M[n - 1, s]')})",
        f"And({integrable(_gained('n'))}, {integrable(_gained('n - 1'))})",
        measurable(_STOPPED, "Y[n, s]"),
        always(f"{given('M[n, s]', 'Y[n, s]')} >= M[n - 1, s]"),
        always(f"{_STOPPED} >= 0"),
        f"weighted_above; X[s] := M[n, s]; V[s] := M[n - 1, s]; W[s] := {_STOPPED}; Y[s] := Y[n, s]",
        f"{expect(f'{_STOPPED}*M[n, s]')} >= {expect(f'{_STOPPED}*M[n - 1, s]')}",
        "all_up_to; F[j] := M[j, s]; for s := Sample",
        f"gain_kept; Holds(P) := {_below('n')}; Holds(Q) := {_below('n - 1')}; x := M[n, s]; y := M[n - 1, s]; "
        "for s := Sample",
        always(f"{' + '.join(_LESS)} <= {' + '.join(_MORE)}"),
        *(f"sum_add; D := Sample; F[s] := {f}; G[s] := {g}" for f, g in (_LESS, _MORE)),
        f"sum_monotone; D := Sample; F[s] := {' + '.join(_LESS)}; G[s] := {' + '.join(_MORE)}",
    ),
    lemma(
        "gain_at_first",
        "",
        "Indicator(Not(ForAll((j, 0, 0), F[j] < c)))*(F[0] - c) >= 0",
        "all_up_to; n := 0",
        "none_before",
        "Integer(0)",
        "indicator; Holds(P) := Not(ForAll((j, 0, 0), F[j] < c))",
    ),
    lemma(
        "gain_above", "x >= 0", "c*Indicator(Holds(P)) <= x + -1*(Indicator(Holds(P))*(x - c))", "indicator"
    ),
    lemma(
        "doob_below",
        _SUBMARTINGALE,
        f"Pr(Not({_below('m')}), (s, Sample)) <= {_END}/c",
        "doob_step; for n := (1, m)",
        f"ForAll((n, 0 + 1, m), {expect(_gained('n'))} >= {expect(_gained('n - 1'))})",
        "Integer(0)",
        f"rises_by_steps; a := 0; b := m; G[n] := {expect(_gained('n'))}",
        "gain_at_first; F[j] := M[j, s]; for s := Sample",
        f"sum_nonnegative; D := Sample; F[s] := {_gained('0')}",
        f"{expect(_gained('m'))} >= 0",
        f"And({integrable('M[m, s]')}, {integrable(_gained('m'))})",
        always("M[m, s] >= 0"),
        f"sum_scale; D := Sample; c := -1; F[s] := {_gained('m')}",
        f"sum_add; D := Sample; F[s] := M[m, s]; G[s] := -1*({_gained('m')})",
        f"gain_above; Holds(P) := Not({_below('m')}); x := M[m, s]; for s := Sample",
        always(f"c*Indicator(Not({_below('m')})) <= M[m, s] + -1*({_gained('m')})"),
        f"mean_above_chance; Holds(P, s) := Not({_below('m')}); F[s] := M[m, s] + -1*({_gained('m')})",
        f"c*Pr(Not({_below('m')}), (s, Sample)) <= {_END}",
        f"divided; x := Pr(Not({_below('m')}), (s, Sample)); y := {_END}",
    ),
    lemma(
        "doob",
        f"{_SUBMARTINGALE}, ForAll((j, C), In(j, Range(0, m)))",
        f"Pr({_reached('C')}, (s, Sample)) <= {_END}/c",
        "doob_below",
        "exists; D := (0, m); Holds(P, j) := M[j, s] >= c; for s := Sample",
        always(f"Implies({_below('m')}, ForAll((j, 0, m), Not(M[j, s] >= c)))"),
        always(f"Implies({_reached('0, m')}, Not({_below('m')}))"),
        "exists_in_wider; D := (0, m); Holds(P, j) := M[j, s] >= c; Holds(Q, j) := M[j, s] >= c; for s := Sample",
        always(f"Implies({_reached('C')}, {_reached('0, m')})"),
        always(f"Implies({_reached('C')}, Not({_below('m')}))"),
        f"event_inclusion; D := Sample; Holds(P, s) := {_reached('C')}; Holds(Q, s) := Not({_below('m')})",
    ),
    # A supremum need not be attained, so its tail comes from those at lower levels.
    lemma(
        "tail_below_supremum",
        f"{_HAS_LARGEST}, b < c, Pr({_reached('C', 'b')}, (s, Sample)) <= d",
        f"Pr({_LARGEST} >= c, (s, Sample)) <= d",
        "sup_exceeds; F[j] := M[j, s]; c := b; for s := Sample",
        "exists_in_wider; D := (_, C); Holds(P, j) := M[j, s] > b; Holds(Q, j) := M[j, s] >= b; for s := Sample",
        always(f"Implies({_LARGEST} >= c, Exists((j, C), M[j, s] > b))"),
        always(f"Implies(Exists((j, C), M[j, s] > b), {_reached('C', 'b')})"),
        always(f"Implies({_LARGEST} >= c, {_reached('C', 'b')})"),
        f"event_inclusion; D := Sample; Holds(P, s) := {_LARGEST} >= c; Holds(Q, s) := {_reached('C', 'b')}",
    ),
    lemma("at_a_lower_level", "c > 0, n >= 1, p <= a/(n*c/(n + 1))", "n*(p*c - a) <= a"),
    lemma(
        "limit_of_levels",
        "c > 0, ForAll((n, 1, oo), p <= a/(n*c/(n + 1)))",
        "p <= a/c",
        "at_a_lower_level; for n := (1, oo)",
        "ForAll((n, 1, oo), n*(p*c - a) <= a)",
        "archimedes; a := 1; x := p*c - a; c := a",
    ),
    lemma(
        "tail_of_any_supremum",
        f"c > 0, {_HAS_LARGEST}, ForAll((b, Reals), Implies(b > 0, Pr({_reached('C', 'b')}, (s, Sample)) <= a/b))",
        f"Pr({_LARGEST} >= c, (s, Sample)) <= a/c",
        f"tail_below_supremum; b := {_LEVEL}; d := a/({_LEVEL}); for n := (1, oo)",
        f"for_this_real; Holds(P, b) := Implies(b > 0, Pr({_reached('C', 'b')}, (s, Sample)) <= a/b); "
        f"y := {_LEVEL}; for n := (1, oo)",
        f"ForAll((n, 1, oo), And({_LEVEL} > 0, {_LEVEL} < c))",
        f"ForAll((n, 1, oo), Pr({_reached('C', _LEVEL)}, (s, Sample)) <= a/({_LEVEL}))",
        f"ForAll((n, 1, oo), Pr({_LARGEST} >= c, (s, Sample)) <= a/({_LEVEL}))",
        f"limit_of_levels; p := Pr({_LARGEST} >= c, (s, Sample))",
    ),
]
