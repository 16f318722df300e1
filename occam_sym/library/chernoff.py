"""Chernoff's method. Each term X of a sum is shifted, or *tilted*, so that the mean of its exponential is at most
1.

The terms are independent, or else that mean is conditional on the past Y[i].
"""

from occam_sym.library.conditioning import same_means
from occam_sym.library.entry import lemma
from occam_sym.library.notation import (
    always,
    each,
    expect,
    given,
    has_mean,
    integrable,
    mean,
    measurable,
    random,
)


def total(term: str, last: str = "m") -> str:
    return f"Sum({term}, (i, 1, {last}))"


def every(statement: str) -> str:
    return f"ForAll((i, 1, m), {statement})"


def _chance(event: str) -> str:
    return f"Pr({event}, (s, Sample))"


def _is_fair(last: str) -> str:
    wealth = f"exp({total('Z[i, s]', last)})"
    return f"And({integrable(wealth)}, {expect(wealth)} <= 1)"


def in_the_past(term: str, last: str) -> str:
    return f"ForAll((n, 1, m), ForAll((i, 1, {last}), {measurable(term, 'Y[n, s]')}))"


COUNT = "Integer(m), m >= 1"
PAST = "Y[i, s]"
_STEP = "exp(Z[i, s])"
_INDEPENDENT = f"{COUNT}, Independent({random('Z[i, s]')}, (i, 1, m)), " + every(
    f"And({integrable(_STEP)}, {expect(_STEP)} <= 1)"
)
_ADAPTED = f"{COUNT}, {in_the_past('Z[i, s]', 'n - 1')}, " + every(
    f"And({integrable(_STEP)}, {always(given(_STEP, PAST) + ' <= 1')})"
)
_SUB_GAUSSIAN = f"And({integrable('exp(t*Y[s])')}, {expect('exp(t*Y[s])')} <= exp(t**2*v/2))"
LAW = f"Given({random(PAST)}, s)"
_FAIR_STEP = f"And(Integrable(exp(Z[i, r]), (r, {LAW})), Sum(exp(Z[i, r]), (r, {LAW})) <= 1)"
_IS_LARGE = always(f"Implies(Holds(P, s), {total('Z[i, s]')} >= u)")
_BEFORE = f"exp({total('Z[i, s]', 'n - 1')})"
GROWTH = "((exp(t*b) - 1 - t*b)/b**2)"

# One variable F over any probability space, tilted so that its exponential has a mean of at most 1.
_OF_ONE_VARIABLE = [
    lemma(
        "tilted_by",
        f"{has_mean('exp(F[x])')}, {mean('exp(F[x])')} <= exp(k), {each('G[x] == F[x] - k')}",
        f"And({has_mean('exp(G[x])')}, {mean('exp(G[x])')} <= 1)",
        "sum_scale; c := exp(-k); F[x] := exp(F[x])",
        each("exp(G[x]) == exp(-k)*exp(F[x])"),
        "sum_congruent; F[x] := exp(G[x]); G[x] := exp(-k)*exp(F[x])",
    ),
    lemma(
        "moment_of_a_constant",
        f"Probability(D), {each('F[x] == a')}",
        f"And({has_mean('exp(t*F[x])')}, {mean('exp(t*F[x])')} == exp(t*{mean('F[x]')}))",
        each("exp(t*F[x]) == exp(t*a)"),
        "sum_congruent; F[x] := exp(t*F[x]); G[x] := exp(t*a)",
        "sum_congruent; G[x] := a",
        "mean_constant; c := a",
        "mean_constant; c := exp(t*a)",
        f"{mean('F[x]')} == a",
    ),
    lemma(
        "hoeffding_lemma_closed",
        f"Probability(D), {each('And(a <= F[x], F[x] <= b)')}",
        f"And({has_mean('exp(t*F[x])')}, {mean('exp(t*F[x])')} <= exp(t*{mean('F[x]')} + t**2*(b - a)**2/8))",
        "hoeffding_lemma",
        "moment_of_a_constant",
        f"Implies(a >= b, {each('F[x] == a')})",
        f"exp(t*{mean('F[x]')}) <= exp(t*{mean('F[x]')} + t**2*(b - a)**2/8)",
    ),
    lemma(
        "hoeffding_tilted",
        f"Probability(D), {each('And(a <= F[x], F[x] <= b)')}, {mean('F[x]')} == c, "
        + each("G[x] == t*(F[x] - c) - t**2*(b - a)**2/8"),
        f"And({has_mean('exp(G[x])')}, {mean('exp(G[x])')} <= 1)",
        "hoeffding_lemma_closed",
        f"{mean('exp(t*F[x])')} <= exp(t*c + t**2*(b - a)**2/8)",
        each("G[x] == t*F[x] - (t*c + t**2*(b - a)**2/8)"),
        "tilted_by; F[x] := t*F[x]; k := t*c + t**2*(b - a)**2/8",
    ),
    lemma(
        "bernstein_parabola",
        "b > 0, x <= b, t > 0",
        f"exp(t*x) <= 1 + t*x + {GROWTH}*x**2",
        "exp_parabola; x := x/b; t := t*b",
    ),
    lemma(
        "bernstein_tilted",
        f"Probability(D), b > 0, t > 0, {each('F[x] <= b')}, {has_mean('F[x]')}, {mean('F[x]')} == 0, "
        f"{has_mean('F[x]**2')}, {mean('F[x]**2')} == c, {each(f'G[x] == t*F[x] - {GROWTH}*c')}",
        f"And({has_mean('exp(G[x])')}, {mean('exp(G[x])')} <= 1)",
        "bernstein_parabola; x := F[x]; for x := (_, D)",
        each(f"exp(t*F[x]) <= 1 + t*F[x] + {GROWTH}*F[x]**2"),
        has_mean(f"1 + t*F[x] + {GROWTH}*F[x]**2"),
        each(f"abs(exp(t*F[x])) <= 1 + t*F[x] + {GROWTH}*F[x]**2"),
        f"sum_dominated; F[x] := exp(t*F[x]); G[x] := 1 + t*F[x] + {GROWTH}*F[x]**2",
        f"sum_monotone; F[x] := exp(t*F[x]); G[x] := 1 + t*F[x] + {GROWTH}*F[x]**2",
        f"{mean(f'1 + t*F[x] + {GROWTH}*F[x]**2')} == 1 + {GROWTH}*c",
        f"exp_tangent; x := {GROWTH}*c",
        f"tilted_by; F[x] := t*F[x]; k := {GROWTH}*c",
    ),
]

_CHERNOFF = [
    lemma(
        "tail_of_fair",
        f"{integrable('exp(Z[s])')}, {expect('exp(Z[s])')} <= 1, {always('Implies(Holds(P, s), Z[s] >= u)')}",
        f"{_chance('Holds(P, s)')} <= exp(-u)",
        "markov; D := Sample; F[s] := exp(Z[s]); t := exp(u)",
        always("Implies(Holds(P, s), exp(Z[s]) >= exp(u))"),
        "event_inclusion; D := Sample; Holds(Q, s) := exp(Z[s]) >= exp(u)",
    ),
    lemma(
        "independent_wealth",
        _INDEPENDENT,
        _is_fair("m"),
        "family_product; a := 1; b := m; X[i, s] := Z[i, s]; F[i, x] := exp(x)",
        *same_means(f"exp({total('Z[i, s]')})", f"Product({_STEP}, (i, 1, m))"),
        f"product_below_power; a := 1; b := m; c := 1; F[i] := {expect(_STEP)}",
        every(f"And(0 <= {expect(_STEP)}, {expect(_STEP)} <= 1)"),
        "1**(m - 1 + 1) == 1",
    ),
    lemma(
        "adapted_wealth_step",
        f"{_ADAPTED}, Integer(n), 1 <= n, n <= m, {_is_fair('n - 1')}",
        _is_fair("n"),
        measurable(_BEFORE, "Y[n, s]"),
        integrable("exp(Z[n, s])"),
        always(f"And({_BEFORE} >= 0, exp(Z[n, s]) >= 0)"),
        always(given("exp(Z[n, s])", "Y[n, s]") + " <= 1"),
        f"shrinking_step; W[s] := {_BEFORE}; X[s] := exp(Z[n, s]); Y[s] := Y[n, s]",
        "sum_last; a := 1; b := n; F[i] := Z[i, s]; for s := Sample",
        f"exp_of_sum; u := {total('Z[i, s]', 'n')}; x := {total('Z[i, s]', 'n - 1')}; y := Z[n, s]; for s := Sample",
        *same_means(f"exp({total('Z[i, s]', 'n')})", f"{_BEFORE}*exp(Z[n, s])"),
    ),
    lemma(
        "adapted_wealth",
        _ADAPTED,
        _is_fair("m"),
        _is_fair("0"),
        "adapted_wealth_step; for n := (1, m)",
        f"ForAll((n, 1, m), Implies({_is_fair('n - 1')}, {_is_fair('n')}))",
        f"induction_up_to; Holds(P, n) := {_is_fair('n')}",
    ),
    lemma(
        "fair_given",
        always(_FAIR_STEP),
        f"And({integrable(_STEP)}, {always(given(_STEP, PAST) + ' <= 1')})",
        always(f"{given(_STEP, PAST)} <= 1"),
        always(f"{given(_STEP, PAST)} >= 0"),
        f"prior_mean; D := Sample; F[s] := {given(_STEP, PAST)}; a := 0; b := 1",
        always(f"And({_STEP} >= 0, Integrable(exp(Z[i, r]), (r, {LAW})))"),
        f"tower_converges; X[s] := {_STEP}; Y[s] := {PAST}",
    ),
    lemma(
        "independent_chernoff",
        f"{_INDEPENDENT}, {_IS_LARGE}",
        f"{_chance('Holds(P, s)')} <= exp(-u)",
        "independent_wealth",
        f"tail_of_fair; Z[s] := {total('Z[i, s]')}",
    ),
    lemma(
        "adapted_chernoff",
        f"{COUNT}, {in_the_past('Z[i, s]', 'n - 1')}, {every(always(_FAIR_STEP))}, {_IS_LARGE}",
        f"{_chance('Holds(P, s)')} <= exp(-u)",
        "fair_given; for i := (1, m)",
        every(f"And({integrable(_STEP)}, {always(given(_STEP, PAST) + ' <= 1')})"),
        "adapted_wealth",
        f"tail_of_fair; Z[s] := {total('Z[i, s]')}",
    ),
    lemma(
        "sub_gaussian_tilted",
        f"{has_mean('exp(t*F[x])')}, {mean('exp(t*F[x])')} <= exp(t**2*v/2), {each('G[x] == t*F[x] - t**2*v/2')}",
        f"And({has_mean('exp(G[x])')}, {mean('exp(G[x])')} <= 1)",
        "tilted_by; F[x] := t*F[x]; k := t**2*v/2",
    ),
    lemma("tilted_total", COUNT, f"{total('t*F[i] - k*G[i]')} == t*{total('F[i]')} - k*{total('G[i]')}"),
    lemma(
        "tilted_above",
        f"{COUNT}, t >= 0, k >= 0, {total('F[i]')} >= r, {total('G[i]')} <= v, u <= t*r - k*v",
        f"{total('t*F[i] - k*G[i]')} >= u",
        "tilted_total",
    ),
    lemma(
        "bernstein_cost",
        "b > 0, r > 0, v >= 0, t*(v + b*r/3) == r, g >= 0, Implies(t*b < 3, 2*(3 - t*b)*g <= 3*t**2)",
        "And(t > 0, g*v <= t*r/2)",
        "t > 0",
        "(3 - t*b)*r == 3*t*v",
        "Or(v == 0, t*b < 3)",
    ),
    lemma(
        "bernstein_best_rate",
        "b > 0, r > 0, v >= 0, t == r/(v + b*r/3)",
        f"And(t > 0, {GROWTH} >= 0, r**2/(2*(v + b*r/3)) <= t*r - {GROWTH}*v)",
        f"{GROWTH} >= 0",
        "exp_bernstein; x := t*b",
        f"Implies(t*b < 3, 2*(3 - t*b)*{GROWTH} <= 3*t**2)",
        f"bernstein_cost; g := {GROWTH}",
        f"And(t > 0, {GROWTH}*v <= t*r/2)",
        "r**2/(2*(v + b*r/3)) == t*r/2",
    ),
]

ENTRIES = [
    *_OF_ONE_VARIABLE,
    *_CHERNOFF,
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
        "sub_gaussian_scaled",
        f"c != 0, v > 0, u >= 0, ForAll((t, Reals), {_SUB_GAUSSIAN})",
        "Pr(c*Y[s] >= u, (s, Sample)) <= exp(-u**2/(2*c**2*v))",
        f"for_this_real; Holds(P, t) := {_SUB_GAUSSIAN}; y := u/(c*v)",
        *same_means("exp(u/(c**2*v)*(c*Y[s]))", "exp(u/(c*v)*Y[s])"),
        "sub_gaussian_tail; Y[s] := c*Y[s]; v := c**2*v",
    ),
]
