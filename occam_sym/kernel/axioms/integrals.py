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
    # G maps the points with P one to one onto those with Q, and H is its inverse.
    "change_of_variable": given(
        "ForAll((x, Line), Implies(Holds(P, x), And(Differentiable(G[y], y, x), Holds(Q, G[x]), H[G[x]] == x))),"
        " ForAll((x, Line), Implies(Holds(Q, x), And(Holds(P, H[x]), G[H[x]] == x)))",
        alike(
            "Indicator(Holds(Q, x))*F[x]",
            "x, Line",
            "Indicator(Holds(P, x))*(abs(Derivative(G[y], y, x))*F[G[x]])",
            "x, Line",
        ),
    ),
    "improper_integral": given(
        f"ForAll((b, {_RAY}), And(F[b] >= 0, {converges('F[x]', _UP_TO_B)}, {summed('F[x]', _UP_TO_B)} <= c))",
        f"And(Integrable(F[x], (x, {_RAY})), Sum(F[x], (x, {_RAY})) <= c)",
    ),
}
