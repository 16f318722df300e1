"""Probability measures, the binomial law and independence."""

from occam_sym.kernel.axioms.notation import converges, given, summed, sums_to

_K = "Binomial(Random(K[s], s), m, p)"
_XY = "Independent(Random(X[s], s), Random(Y[s], s))"
_GIVEN = "ExpectGiven(Random(X[t], t), Random(Y[t], t), s)"
_FAMILY = "Independent(Random(X[i, s], s), (i, a, b))"
_S, _T = "s, Sample", "t, Sample"
_X, _Y, _Z = (f"Random({name}[t], t)" for name in "XYZ")
_OF_ALL = "F[Vector(X[i, s], (i, a, b))]"
_OF_SPLICED = "F[Vector(Piecewise((X[i, t], Holds(P, i)), (X[i, s], True)), (i, a, b))]"
_LAW = f"r, Given({_Y}, s)"

DEFINITIONS = {
    "probability": f"Pr(Holds(P, x), (x, D)) == {summed('Indicator(Holds(P, x))')}",
    "tower": given(
        f"{converges('X[s]', _S)}, {converges('G[Y[s]]*X[s]', _S)}",
        sums_to(f"G[Y[s]]*{_GIVEN}", _S, summed("G[Y[s]]*X[s]", _S)),
    ),
    "expect_given": f"{_GIVEN} == {summed('X[r]', _LAW)}",
    "measurable": f"Equivalent(Measurable({_X}, {_Y}), "
    f"ForAll(({_S}), ForAll((r, Sample), Implies(Y[r] == Y[s], X[r] == X[s]))))",
}

AXIOMS = {
    "mean_constant": given("Probability(D)", sums_to("c", "x, D", "c")),
    "mean_positive": given(
        f"Probability(D), {converges('F[x]')}, ForAll((x, D), F[x] > 0)", f"{summed('F[x]')} > 0"
    ),
    "union_bound": given(
        f"Probability(D), Countable(C), {converges('Pr(Holds(P, h, x), (x, D))', 'h, C')}",
        f"Pr(Exists((h, C), Holds(P, h, x)), (x, D)) <= {summed('Pr(Holds(P, h, x), (x, D))', 'h, C')}",
    ),
    "binomial_values": given(_K, "ForAll((s, Sample), And(Integer(K[s]), 0 <= K[s], K[s] <= m))"),
    "binomial_mean": given(
        _K, sums_to("F[K[s]]", _S, "Sum(binomial(m, j)*p**j*(1 - p)**(m - j)*F[j], (j, 0, m))")
    ),
    "binomial_distribution": given(f"{_K}, Integer(j)", "Pr(K[s] <= j, (s, Sample)) == Bin(m, j, p)"),
    "binomial_mirror": given(_K, "Binomial(Random(m - K[s], s), m, 1 - p)"),
    "p_value": given(f"{_K}, d >= 0", "Pr(Bin(m, K[s], p) <= d, (s, Sample)) <= d"),
    "own_distribution": given("Probability(D), d >= 0", "Pr(Pr(X[y] <= X[x], (y, D)) <= d, (x, D)) <= d"),
    "independent_symmetric": given(_XY, "Independent(Random(Y[s], s), Random(X[s], s))"),
    "independent_product": given(
        f"{_XY}, {converges('F[X[s]]', _S)}, {converges('G[Y[s]]', _S)}",
        sums_to("F[X[s]]*G[Y[s]]", _S, f"{summed('F[X[s]]', _S)}*{summed('G[Y[s]]', _S)}"),
    ),
    "independent_in_turn": given(
        f"{_XY}, {converges('F[X[s], Y[s]]', _S)}",
        sums_to(summed("F[X[s], Y[t]]", _T), _S, summed("F[X[s], Y[s]]", _S)),
    ),
    "family_product": given(
        f"{_FAMILY}, ForAll((i, a, b), {converges('F[i, X[i, s]]', _S)})",
        sums_to(
            "Product(F[i, X[i, s]], (i, a, b))", _S, f"Product({summed('F[i, X[i, s]]', _S)}, (i, a, b))"
        ),
    ),
    "family_pairs": given(
        _FAMILY,
        "ForAll((i, a, b), ForAll((j, a, b), Implies(i != j, Independent(Random(X[i, s], s), Random(X[j, s], s)))))",
    ),
    "family_groups": given(
        f"{_FAMILY}, Integer(n), a <= n, n <= b",
        "Independent(Random(Sum(F[i, X[i, s]], (i, a, n - 1)), s), Random(X[n, s], s))",
    ),
    "family_spliced": given(
        f"{_FAMILY}, {converges(_OF_ALL, _S)}",
        sums_to(summed(_OF_SPLICED, _T), _S, summed(_OF_ALL, _S)),
    ),
    "given_points": f"ForAll(({_LAW}), Y[r] == Y[s])",
    "given_alike": given("Y[u] == Y[s]", f"{summed('X[r]', f'r, Given({_Y}, u)')} == {summed('X[r]', _LAW)}"),
    "given_converges": given(converges("X[s]", _S), converges("X[r]", _LAW)),
    "tower_nested": given(
        f"Measurable({_Y}, {_Z}), {converges('X[s]', _S)}",
        f"{summed(f'ExpectGiven({_X}, {_Z}, r)', _LAW)} == {summed('X[r]', _LAW)}",
    ),
    "tower_converges": given(
        f"ForAll(({_S}), And(X[s] >= 0, {converges('X[r]', _LAW)})), {converges(_GIVEN, _S)}",
        converges("X[s]", _S),
    ),
    "family_map": given(_FAMILY, "Independent(Random(F[i, X[i, s]], s), (i, a, b))"),
    "family_part": given(f"{_FAMILY}, a <= c, d <= b", "Independent(Random(X[i, s], s), (i, c, d))"),
}
