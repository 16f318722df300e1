"""Sums, expectations and integrals alike. One that does not converge absolutely has the value 0."""

from occam_sym.kernel.axioms.notation import alike, converges, given, summed, sums_to

DEFINITIONS = {
    "sum_divergent": given(f"Not({converges('F[x]')})", f"{summed('F[x]')} == 0"),
    "sum_where": alike("F[x]", "x, Where((y, D), Holds(P, y))", "Indicator(Holds(P, x))*F[x]", "x, D"),
    "sum_point": given("Countable(D)", f"ForAll((y, D), {sums_to('Indicator(x == y)', 'x, D', '1')})"),
}

AXIOMS = {
    "sum_congruent": given(
        "ForAll((x, D), F[x] == G[x])",
        f"And({summed('F[x]')} == {summed('G[x]')}, Equivalent({converges('F[x]')}, {converges('G[x]')}))",
    ),
    "sum_zero": sums_to("0", "x, D", "0"),
    "sum_add": given(
        f"{converges('F[x]')}, {converges('G[x]')}",
        sums_to("F[x] + G[x]", "x, D", f"{summed('F[x]')} + {summed('G[x]')}"),
    ),
    "sum_scale": given(converges("F[x]"), sums_to("c*F[x]", "x, D", f"c*{summed('F[x]')}")),
    "sum_nonnegative": given("ForAll((x, D), F[x] >= 0)", f"{summed('F[x]')} >= 0"),
    "sum_vanishing": given(
        f"{converges('F[x]')}, {summed('F[x]')} == 0, ForAll((x, D), Or(F[x] > 0, And(F[x] == 0, G[x] == 0)))",
        f"{summed('G[x]')} == 0",
    ),
    "sum_dominated": given(f"{converges('G[x]')}, ForAll((x, D), abs(F[x]) <= G[x])", converges("F[x]")),
    "sum_absolute": given(converges("F[x]"), converges("abs(F[x])")),
    "sum_above_term": given(
        f"Countable(D), {converges('F[x]')}, ForAll((x, D), F[x] >= 0)",
        f"ForAll((y, D), F[y] <= {summed('F[x]')})",
    ),
    "sum_exchange": given(
        f"ForAll((x, D), {converges('F[x, y]', 'y, C')}), {converges(summed('abs(F[x, y])', 'y, C'))}",
        sums_to(summed("F[x, y]"), "y, C", summed(summed("F[x, y]", "y, C"))),
    ),
    "sum_support": given(
        "Countable(C), Countable(D), ForAll((x, C), Or(In(x, D), F[x] == 0)),"
        " ForAll((x, D), Or(In(x, C), F[x] == 0))",
        alike("F[x]", "x, C", "F[x]", "x, D"),
    ),
    "sum_finite": given(f"Countable(D), {converges('1')}", converges("F[x]")),
}
