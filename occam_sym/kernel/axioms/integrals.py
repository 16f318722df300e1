"""Integrals over intervals. Their values come from the rule `antiderivative`."""

from occam_sym.kernel.axioms.notation import alike, converges, given, summed

_RAY, _UP_TO_B = "Where((y, Line), a <= y)", "x, Interval(a, b)"

DEFINITIONS = {
    "interval": alike("F[x]", "x, Interval(a, b)", "Indicator(And(a <= x, x <= b))*F[x]", "x, Line"),
}

AXIOMS = {
    "smooth_integrable": given(
        "ForAll((t, Interval(a, b)), Differentiable(F[x], x, t))", converges("F[x]", _UP_TO_B)
    ),
    "substitution": given("a != 0", alike("F[x]", "x, Line", "abs(a)*F[a*x + b]", "x, Line")),
    "improper_integral": given(
        f"ForAll((b, {_RAY}), And(F[b] >= 0, {converges('F[x]', _UP_TO_B)}, {summed('F[x]', _UP_TO_B)} <= c))",
        f"And(Integrable(F[x], (x, {_RAY})), Sum(F[x], (x, {_RAY})) <= c)",
    ),
}
