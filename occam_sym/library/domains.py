"""Lemmas on sums over sets and intervals, and on when a sum converges."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import each, has_mean, mean

_F, _HAS_F = mean("F[x]"), has_mean("F[x]")
_INDICATOR = "Indicator(Holds(P, x))"
_IN_C = "Indicator(In(x, C))*F[x]"
_RAY, _UP_TO_B = "Where((y, Line), a <= y)", "F[x], (x, Interval(a, b))"
_CUT = "Indicator(And(a <= x, x <= b))*F[x]"
_OVER_C = "Sum(F[x], (x, C))"
_POINT = "Indicator(And(b <= x, x <= b))*F[b]"


def _cut(a: str, b: str) -> str:
    return f"Indicator(And({a} <= x, x <= {b}))*F[x]"


ENTRIES = [
    lemma("log_rises", "x > 0, x <= y", "log(x) <= log(y)"),
    lemma("exp_rises", "x <= y", "exp(x) <= exp(y)"),
    lemma("sqrt_rises", "x >= 0, x <= y", "sqrt(x) <= sqrt(y)"),
    lemma("log_below", "x > 0, x <= exp(c)", "log(x) <= c"),
    lemma("log_beyond", "x > 0, exp(c) <= x", "c <= log(x)"),
    lemma("exp_below", "c > 0, x <= log(c)", "exp(x) <= c"),
    lemma("sqrt_below", "x >= 0, c >= 0, x <= c**2", "sqrt(x) <= c"),
    lemma("sqrt_beyond", "x >= 0, c**2 <= x", "c <= sqrt(x)"),
    lemma("abs_below", "And(x <= c, -x <= c)", "abs(x) <= c"),
    lemma("max_bounded", "And(x <= c, y <= c)", "max(x, y) <= c"),
    lemma("min_bounded", "Or(x <= c, y <= c)", "min(x, y) <= c"),
    lemma("abs_of_product", "u == x*y", "abs(u) == abs(x)*abs(y)"),
    lemma("indicator_size", "True", "abs(Indicator(Holds(P))) <= 1"),
    lemma(
        "indicator_mean",
        "Probability(D)",
        f"And({mean(_INDICATOR)} >= 0, {mean(_INDICATOR)} <= 1)",
        "probability_range",
    ),
    lemma(
        "integrable_rest",
        f"{_HAS_F}, {has_mean('G[x]')}, a != 0, {each('a*H[x] == c*(F[x] - G[x])')}",
        has_mean("H[x]"),
        has_mean("c/a*F[x] - c/a*G[x]"),
        each("H[x] == c/a*F[x] - c/a*G[x]"),
        "sum_congruent; F[x] := H[x]; G[x] := c/a*F[x] - c/a*G[x]",
    ),
    lemma(
        "integrable_product",
        f"{_HAS_F}, {each('abs(G[x]) <= c')}",
        has_mean("G[x]*F[x]"),
        has_mean("c*abs(F[x])"),
        each("abs(G[x]*F[x]) <= c*abs(F[x])"),
        "sum_dominated; F[x] := G[x]*F[x]; G[x] := c*abs(F[x])",
    ),
    lemma(
        "sum_factor",
        "",
        f"{mean('c*F[x]')} == c*{_F}",
        f"Implies({_HAS_F}, {mean('c*F[x]')} == c*{_F})",
        f"Implies(c == 0, {mean('c*F[x]')} == 0)",
        f"Implies(And(c != 0, {has_mean('c*F[x]')}), {_HAS_F})",
        "sum_divergent",
        "sum_divergent; F[x] := c*F[x]",
    ),
    lemma(
        "sum_positive",
        f"Countable(D), Exists((x, D), True), {_HAS_F}, {each('F[x] > 0')}",
        f"{_F} > 0",
        "sum_above_term",
        f"ForAll((y, D), {_F} > 0)",
        f"true_somewhere; Holds(P) := {_F} > 0",
    ),
    lemma(
        "sum_at_point",
        f"Countable(D), In(y, D), {each('Equivalent(Holds(P, x), x == y)')}",
        f"{mean(f'{_INDICATOR}*F[x]')} == F[y]",
        "sum_point; y := z",
        f"{mean('Indicator(x == y)')} == 1",
        f"{mean(f'{_INDICATOR}*F[x]')} == {mean('F[y]*Indicator(x == y)')}",
        "sum_factor; c := F[y]; F[x] := Indicator(x == y)",
    ),
    lemma(
        "sum_subset",
        "Countable(C), Countable(D), ForAll((x, C), In(x, D))",
        f"And({_OVER_C} == {mean(_IN_C)}, Equivalent(Integrable(F[x], (x, C)), {has_mean(_IN_C)}))",
        f"ForAll((x, C), F[x] == {_IN_C})",
        f"sum_congruent; D := (_, C); G[x] := {_IN_C}",
        f"ForAll((x, C), Or(In(x, D), {_IN_C} == 0))",
        each(f"Or(In(x, C), {_IN_C} == 0)"),
        f"sum_support; F[x] := {_IN_C}",
    ),
    lemma(
        "rises_by_steps",
        "Integer(a), Integer(b), a <= b, ForAll((i, a + 1, b), G[i] >= G[i - 1])",
        "G[b] >= G[a]",
        "telescope; a := a + 1; F[i] := G[i] - G[i - 1]",
        "Sum(G[i] - G[i - 1], (i, a + 1, b)) >= 0",
    ),
    lemma(
        "constant_by_steps",
        "Integer(a), Integer(b), a <= b, ForAll((i, a + 1, b), G[i] == G[i - 1])",
        "G[b] == G[a]",
        "rises_by_steps",
        "rises_by_steps; G[i] := -G[i]",
    ),
    lemma(
        "induction_between",
        "Integer(a), Integer(b), a <= b, Holds(P, a), ForAll((i, a + 1, b), Implies(Holds(P, i - 1), Holds(P, i)))",
        "Holds(P, b)",
        "ForAll((i, a + 1, b), Indicator(Holds(P, i)) >= Indicator(Holds(P, i - 1)))",
        "rises_by_steps; G[i] := Indicator(Holds(P, i))",
        "indicator; Holds(P) := Holds(P, a)",
        "indicator; Holds(P) := Holds(P, b)",
    ),
    lemma("interval_length", "a <= b", "Sum(1, (x, Interval(a, b))) == b - a"),
    lemma(
        "integral_of_a_point", "", "And(Integrable(c, (x, Interval(a, a))), Sum(c, (x, Interval(a, a))) == 0)"
    ),
    lemma(
        "integral_split",
        "a <= b, b <= c, Integrable(F[x], (x, Interval(a, c)))",
        "Sum(F[x], (x, Interval(a, c))) == Sum(F[x], (x, Interval(a, b))) + Sum(F[x], (x, Interval(b, c)))",
        "interval",
        "interval; a := b; b := c",
        "interval; b := c",
        "integral_of_a_point; a := b; c := F[b]",
        "interval; a := b; F[x] := F[b]",
        f"Integrable({_cut('a', 'c')}, (x, Line))",
        *(
            f"sum_dominated; D := Line; F[x] := {_cut(*ends)}; G[x] := abs({_cut('a', 'c')})"
            for ends in ("ab", "bc")
        ),
        *(f"Integrable({_cut(*ends)}, (x, Line))" for ends in ("ab", "bc")),
        f"And(Integrable({_POINT}, (x, Line)), Sum({_POINT}, (x, Line)) == 0)",
        f"ForAll((x, Line), {_cut('a', 'c')} == {_cut('a', 'b')} + {_cut('b', 'c')} - {_POINT})",
        f"sum_congruent; D := Line; F[x] := {_cut('a', 'c')}; G[x] := {_cut('a', 'b')} + {_cut('b', 'c')} - {_POINT}",
        f"Sum({_cut('a', 'c')}, (x, Line)) + Sum({_POINT}, (x, Line))"
        f" == Sum({_cut('a', 'b')}, (x, Line)) + Sum({_cut('b', 'c')}, (x, Line))",
    ),
    lemma(
        "ray_above_interval",
        f"a <= b, Integrable(F[x], (x, {_RAY})), ForAll((x, {_RAY}), F[x] >= 0)",
        f"Sum(F[x], (x, Interval(a, b))) <= Sum(F[x], (x, {_RAY}))",
        "interval",
        "sum_where; D := Line; Holds(P, y) := a <= y",
        "Integrable(Indicator(a <= x)*F[x], (x, Line))",
        f"ForAll((x, Line), abs({_CUT}) <= Indicator(a <= x)*F[x])",
        f"abs_of_sum; D := Line; F[x] := {_CUT}; G[x] := Indicator(a <= x)*F[x]",
        f"abs_above; x := Sum({_CUT}, (x, Line))",
    ),
    lemma(
        "vanishing_on_ray",
        f"ForAll((b, {_RAY}), And(z <= -G[b], -G[b]*(b - a) <= c))",
        "z <= 0",
        f"ForAll((b, {_RAY}), z*(b - a) <= c)",
        "ForAll((b, a, oo), b*z <= c + a*z)",
        "archimedes; x := z; c := c + a*z",
    ),
    lemma(
        "integral_over_ray",
        f"ForAll((b, {_RAY}), And(F[b] >= 0, G[b] <= 0, Integrable({_UP_TO_B}), Sum({_UP_TO_B}) == G[b] - G[a])),"
        f" ForAll((b, {_RAY}), -G[b]*(b - a) <= c)",
        f"And(Integrable(F[x], (x, {_RAY})), Sum(F[x], (x, {_RAY})) == -G[a])",
        f"ForAll((b, {_RAY}), Sum({_UP_TO_B}) <= -G[a])",
        f"ForAll((b, {_RAY}), And(F[b] >= 0, Integrable({_UP_TO_B}), Sum({_UP_TO_B}) <= -G[a]))",
        "improper_integral; c := -G[a]",
        f"Integrable(F[x], (x, {_RAY}))",
        f"ForAll((x, {_RAY}), F[x] >= 0)",
        f"ray_above_interval; for b := (_, {_RAY})",
        f"ForAll((b, {_RAY}), Sum({_UP_TO_B}) <= Sum(F[x], (x, {_RAY})))",
        f"ForAll((b, {_RAY}), And(-G[a] - Sum(F[x], (x, {_RAY})) <= -G[b], -G[b]*(b - a) <= c))",
        f"vanishing_on_ray; z := -G[a] - Sum(F[x], (x, {_RAY}))",
    ),
    lemma(
        "power_rises",
        "0 <= x, x <= y, z > 0",
        "x**z <= y**z",
        "Implies(x > 0, x**z <= y**z)",
        "Implies(x == 0, x**z <= y**z)",
        on="x**z; y**z",
        level=1,
    ),
    lemma("power_of_two_factors", "Integer(n), n >= 0", "(x*y)**n == x**n*y**n"),
    lemma("power_of_product", "Integer(n), n >= 0, u == x*y", "u**n == x**n*y**n", "power_of_two_factors"),
    lemma(
        "product_as_exp",
        "Integer(a), Integer(b), a <= b + 1, ForAll((i, a, b), F[i] > 0)",
        "Product(F[i], (i, a, b)) == exp(Sum(log(F[i]), (i, a, b)))",
        "product_of_exps; F[i] := log(F[i])",
        "Product(F[i], (i, a, b)) == Product(exp(log(F[i])), (i, a, b))",
    ),
    lemma(
        "product_of_two",
        "Integer(a), Integer(b), a <= b + 1",
        "Product(F[i]*G[i], (i, a, b)) == Product(F[i], (i, a, b))*Product(G[i], (i, a, b))",
    ),
    lemma(
        "log_of_factors",
        "Integer(a), Integer(b), a <= b + 1, ForAll((i, a, b), F[i] > 0)",
        "log(Product(F[i], (i, a, b))) == Sum(log(F[i]), (i, a, b))",
        "product_of_exps; F[i] := log(F[i])",
        "Product(F[i], (i, a, b)) == Product(exp(log(F[i])), (i, a, b))",
    ),
]
