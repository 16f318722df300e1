"""McDiarmid's inequality. The variables are revealed one by one, and the rest are averaged at a second outcome t."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, each, expect, has_mean, integrable, mean, random
from occam_sym.library.redrawing import at_each, averaged, case, everywhere, of_vector, over, same_vectors


def _revealed(k: str, later: str = "t", earlier: str = "X[i, s]") -> str:
    return case(f"X[i, {later}]", f"i > {k}", earlier)


def _forecast(k: str) -> str:
    """The mean of F, once the first k variables are known."""
    return over("t", of_vector(_revealed(k)))


def _moment(k: str) -> str:
    return expect(f"exp(l*{_forecast(k)})")


_CHANGED = case("y", "i == k", "Entry(z, i)")
_CHANGES_LITTLE = f"abs({of_vector('Entry(z, i)')} - {of_vector(_CHANGED)}) <= W[k]"
_DIFFERENCES = (
    f"Integer(m), m >= 1, ForAll((k, 1, m), ForAll((z, Reals), ForAll((y, Reals), {_CHANGES_LITTLE})))"
)
_FAMILY = f"{_DIFFERENCES}, Independent({random('X[i, s]')}, (i, 1, m))"
_STEP = "Integer(k), 1 <= k, k <= m"
_LARGEST = f"(abs({of_vector('0')}) + Sum(W[j], (j, 1, m)))"
_FIRST = case("0", "i > n", "A[i]")
_MIXED = _revealed("k", earlier=case("X[i, u]", "i == k", "X[i, s]"))
_TILTED = f"exp(l*{over('t', of_vector(_MIXED))})"
_VALUE, _SPREAD = of_vector("X[i, s]"), "Sum(W[j]**2, (j, 1, m))"
_INNER = over("t", "H[s, u, t]")
_ALL = "Vector(X[j, s], (j, 1, m))"
_FROM_ALL = _revealed("k", earlier=f"Entry({_ALL}, i)")
_AFTER = f"Vector({case('X[j, t]', 'j > k', 'X[j, u]')}, (j, 1, m))"
_REDRAWN = f"Vector({case('X[j, u]', 'j == k', 'X[j, s]')}, (j, 1, m))"


def _entry_at(outcome: str) -> str:
    return f"Entry(Vector(X[j, {outcome}], (j, 1, m)), i)"


def _kept(rest: str) -> str:
    return case("X[i, s]", "i < k", rest)


def _tilted(earlier: str) -> str:
    return f"exp(l*{over('t', of_vector(_revealed('k', earlier=earlier)))})"


ENTRIES = [
    lemma(
        "vector_congruent", "ForAll((i, 1, m), A[i] == B[i])", f"{of_vector('A[i]')} == {of_vector('B[i]')}"
    ),
    lemma(
        "changes_little",
        f"{_DIFFERENCES}, {_STEP}, ForAll((i, 1, m), Implies(i != k, A[i] == B[i]))",
        f"abs({of_vector('A[i]')} - {of_vector('B[i]')}) <= W[k]",
        f"ForAll((z, Reals), ForAll((y, Reals), {_CHANGES_LITTLE}))",
        f"for_this_real; Holds(P, z) := ForAll((y, Reals), {_CHANGES_LITTLE}); y := Vector(A[j], (j, 1, m))",
        f"for_this_real; Holds(P, y) := {_CHANGES_LITTLE.replace('(z,', '(Vector(A[j], (j, 1, m)),')}; y := B[k]",
        "ForAll((i, 1, m), Implies(i == k, B[k] == B[i]))",
        *same_vectors("", case("B[k]", "i == k", "Entry(Vector(A[j], (j, 1, m)), i)"), "B[i]"),
        *same_vectors("", "Entry(Vector(A[j], (j, 1, m)), i)", "A[i]"),
    ),
    lemma(
        "small_steps",
        "Integer(m), m >= 1, ForAll((n, 1, m), abs(G[n] - G[n - 1]) <= W[n])",
        "abs(G[m]) <= abs(G[0]) + Sum(W[j], (j, 1, m))",
        "telescope; a := 1; b := m; F[i] := G[i] - G[i - 1]",
        "abs_of_sum; D := (1, m); F[n] := G[n] - G[n - 1]; G[n] := W[n]",
        "Sum(G[n] - G[n - 1], (n, 1, m)) == G[m] - G[0]",
        "abs(Sum(G[n] - G[n - 1], (n, 1, m))) <= Sum(W[j], (j, 1, m))",
    ),
    lemma(
        "bounded_by_differences",
        _DIFFERENCES,
        f"abs({of_vector('A[i]')}) <= {_LARGEST}",
        f"changes_little; k := n; A[i] := {_FIRST}; B[i] := {_FIRST.replace('> n', '> n - 1')}; for n := (1, m)",
        f"ForAll((n, 1, m), ForAll((i, 1, m), Implies(i != n, {_FIRST} == {_FIRST.replace('> n', '> n - 1')})))",
        f"ForAll((n, 1, m), abs({of_vector(_FIRST)} - {of_vector(_FIRST.replace('> n', '> n - 1'))}) <= W[n])",
        f"small_steps; G[n] := {of_vector(_FIRST)}",
        *same_vectors("", _FIRST.replace("> n", "> m"), "A[i]"),
        *same_vectors("", _FIRST.replace("> n", "> 0"), "0"),
    ),
    lemma(
        "hoeffding_oscillation",
        f"Probability(D), Exists((x, D), True), {each('F[x] <= b')}, {each('ForAll((y, D), F[y] <= F[x] + c)')}",
        f"{mean('exp(t*F[x])')} <= exp(t**2*c**2/8)*exp(t*{mean('F[x]')})",
        "sup_bounded; c := b",
        "HasSup(F[x], (x, D))",
        "sup_least; c := F[z] + c; for z := (_, D)",
        each("And(Sup(F[y], (y, D)) - c <= F[x], F[x] <= Sup(F[y], (y, D)))"),
        "hoeffding_lemma_closed; a := Sup(F[y], (y, D)) - c; b := Sup(F[y], (y, D))",
    ),
    lemma(
        "mean_within",
        f"Probability(D), {each('abs(F[x]) <= b')}",
        f"And({has_mean('F[x]')}, abs({mean('F[x]')}) <= b)",
        each("And(-b <= F[x], F[x] <= b)"),
        "prior_mean; a := -b",
    ),
    lemma("tilted_within", "abs(x) <= b", "abs(exp(l*x)) <= exp(abs(l)*b)", "l*x <= abs(l)*b"),
    lemma(
        "tilted_converges",
        always("abs(F[s]) <= b"),
        integrable("exp(l*F[s])"),
        "tilted_within; x := F[s]; for s := Sample",
        "mean_within; D := Sample; F[s] := exp(l*F[s]); b := exp(abs(l)*b)",
    ),
    lemma(
        "one_more_revealed",
        f"{everywhere('sut', 'abs(H[s, u, t]) <= b')}, {everywhere('suyt', 'abs(H[s, y, t] - H[s, u, t]) <= c')}, "
        f"{always(over('u', _INNER) + ' == G[s]')}",
        f"{expect(over('u', f'exp(l*{_INNER})'))} <= exp(l**2*c**2/8)*{expect('exp(l*G[s])')}",
        f"mean_within; D := Sample; F[t] := H[s, u, t]{at_each('su')}",
        everywhere("su", f"And(Integrable(H[s, u, t], (t, Sample)), abs({_INNER}) <= b)"),
        everywhere("su", f"{_INNER} <= b"),
        everywhere("suy", f"{_INNER.replace('u,', 'y,')} <= {_INNER} + c"),
        "Exists((x, Sample), True)",
        f"hoeffding_oscillation; D := Sample; F[u] := {_INNER}; t := l; for s := Sample",
        always(f"{over('u', f'exp(l*{_INNER})')} <= exp(l**2*c**2/8)*exp(l*{over('u', _INNER)})"),
        always(f"{over('u', f'exp(l*{_INNER})')} <= exp(l**2*c**2/8)*exp(l*G[s])"),
        f"mean_within; D := Sample; F[u] := {_INNER}; for s := Sample",
        always("abs(G[s]) <= b"),
        "tilted_converges; F[s] := G[s]",
        "sum_scale; D := Sample; c := exp(l**2*c**2/8); F[s] := exp(l*G[s])",
        always(f"abs({over('u', f'exp(l*{_INNER})')}) <= exp(l**2*c**2/8)*exp(l*G[s])"),
        f"sum_dominated; D := Sample; F[s] := {over('u', f'exp(l*{_INNER})')}; G[s] := exp(l**2*c**2/8)*exp(l*G[s])",
        f"sum_monotone; D := Sample; F[s] := {over('u', f'exp(l*{_INNER})')}; G[s] := exp(l**2*c**2/8)*exp(l*G[s])",
    ),
    lemma(
        "later_ones_redrawn",
        f"{_FAMILY}, {_STEP}",
        f"{over('u', over('t', of_vector(_MIXED)))} == {_forecast('k - 1')}",
        f"bounded_by_differences; A[i] := {_kept(_entry_at('u'))}; for u := Sample",
        f"mean_within; D := Sample; F[u] := {of_vector(_kept(_entry_at('u')))}; b := {_LARGEST}",
        f"family_spliced; a := 1; b := m; Holds(P, i) := i > k; F[z] := {of_vector(_kept('Entry(z, i)'))}",
        *same_vectors("ut", _kept(f"Entry({_AFTER}, i)"), _MIXED),
        *averaged("u", "t", of_vector(_kept(f"Entry({_AFTER}, i)")), of_vector(_MIXED)),
        *averaged("", "u", over("t", of_vector(_kept(f"Entry({_AFTER}, i)"))), over("t", of_vector(_MIXED))),
        "ForAll((i, 1, m), Or(i <= k - 1, i >= k))",
        *same_vectors("t", _kept(_entry_at("t")), _revealed("k - 1")),
        *averaged(
            "",
            "t",
            of_vector(_kept(_entry_at("t"))),
            of_vector(_revealed("k - 1")),
        ),
    ),
    lemma(
        "this_one_redrawn",
        f"{_FAMILY}, {_STEP}",
        f"{expect(over('u', _TILTED))} == {_moment('k')}",
        f"bounded_by_differences; A[i] := {_FROM_ALL}{at_each('st')}",
        f"mean_within; D := Sample; F[t] := {of_vector(_FROM_ALL)}; b := {_LARGEST}{at_each('s')}",
        f"tilted_converges; F[s] := {over('t', of_vector(_FROM_ALL))}; b := {_LARGEST}",
        always(f"abs({over('t', of_vector(_FROM_ALL))}) <= {_LARGEST}"),
        integrable(_tilted(f"Entry({_ALL}, i)")),
        f"family_spliced; a := 1; b := m; Holds(P, i) := i == k; F[z] := {_tilted('Entry(z, i)')}",
        *same_vectors("sut", _revealed("k", earlier=f"Entry({_REDRAWN}, i)"), _MIXED),
        *averaged("su", "t", of_vector(_revealed("k", earlier=f"Entry({_REDRAWN}, i)")), of_vector(_MIXED)),
        *averaged("s", "u", _tilted(f"Entry({_REDRAWN}, i)"), _TILTED),
        *averaged("", "s", over("u", _tilted(f"Entry({_REDRAWN}, i)")), over("u", _TILTED)),
        *same_vectors("st", _FROM_ALL, _revealed("k")),
        *averaged("s", "t", of_vector(_FROM_ALL), of_vector(_revealed("k"))),
        *averaged("", "s", _tilted(f"Entry({_ALL}, i)"), _tilted("X[i, s]")),
    ),
    lemma(
        "forecast_step",
        f"{_FAMILY}, {_STEP}",
        f"{_moment('k')} <= exp(l**2*W[k]**2/8)*{_moment('k - 1')}",
        f"bounded_by_differences; A[i] := {_MIXED}{at_each('sut')}",
        everywhere(
            "suyt", f"ForAll((i, 1, m), Implies(i != k, {_MIXED.replace(', u]', ', y]')} == {_MIXED}))"
        ),
        f"changes_little; A[i] := {_MIXED.replace(', u]', ', y]')}; B[i] := {_MIXED}{at_each('suyt')}",
        everywhere("sut", f"abs({of_vector(_MIXED)}) <= {_LARGEST}"),
        everywhere("suyt", f"abs({of_vector(_MIXED.replace(', u]', ', y]'))} - {of_vector(_MIXED)}) <= W[k]"),
        "later_ones_redrawn; for s := Sample",
        always(f"{over('u', over('t', of_vector(_MIXED)))} == {_forecast('k - 1')}"),
        "this_one_redrawn",
        f"one_more_revealed; H[s, u, t] := {of_vector(_MIXED)}; G[s] := {_forecast('k - 1')}; "
        f"b := {_LARGEST}; c := W[k]",
    ),
    lemma(
        "growth_by_steps",
        "Integer(m), m >= 1, ForAll((k, 1, m), G[k] <= exp(W[k])*G[k - 1])",
        "G[m] <= exp(Sum(W[j], (j, 1, m)))*G[0]",
        "G[0] <= exp(Sum(W[j], (j, 1, 0)))*G[0]",
        "sum_last; a := 1; b := n; F[j] := W[j]; for n := (1, m)",
        "ForAll((n, 1, m), exp(Sum(W[j], (j, 1, n))) == exp(W[n])*exp(Sum(W[j], (j, 1, n - 1))))",
        "ForAll((n, 1, m), Implies(G[n - 1] <= exp(Sum(W[j], (j, 1, n - 1)))*G[0],"
        " G[n] <= exp(Sum(W[j], (j, 1, n)))*G[0]))",
        "induction_up_to; Holds(P, n) := G[n] <= exp(Sum(W[j], (j, 1, n)))*G[0]",
    ),
    lemma(
        "mcdiarmid_moment",
        _FAMILY,
        f"And({integrable(f'exp(l*{_VALUE})')}, "
        f"{expect(f'exp(l*{_VALUE})')} <= exp(Sum(l**2*W[j]**2/8, (j, 1, m)))*exp(l*{expect(_VALUE)}))",
        "bounded_by_differences; A[i] := X[i, s]; for s := Sample",
        f"tilted_converges; F[s] := {_VALUE}; b := {_LARGEST}",
        "forecast_step; for k := (1, m)",
        f"growth_by_steps; G[k] := {_moment('k')}; W[k] := l**2*W[k]**2/8",
        *same_vectors("st", _revealed("m"), "X[i, s]"),
        *averaged("s", "t", of_vector(_revealed("m")), _VALUE),
        always(f"{_forecast('m')} == {_VALUE}"),
        *averaged("", "s", f"exp(l*{_forecast('m')})", f"exp(l*{_VALUE})"),
        *same_vectors("st", _revealed("0"), "X[i, t]"),
        *averaged("s", "t", of_vector(_revealed("0")), of_vector("X[i, t]")),
        *averaged("", "s", f"exp(l*{_forecast('0')})", f"exp(l*{over('t', of_vector('X[i, t]'))})"),
        f"mean_constant; D := Sample; c := exp(l*{over('t', of_vector('X[i, t]'))})",
    ),
    lemma(
        "tail_of_moment_at",
        f"v > 0, r >= 0, l == 4*r*c/(c**2*v), c != 0, k <= l**2*v/8, {integrable('exp(l*Y[s])')}, "
        f"{expect('exp(l*Y[s])')} <= exp(k)*exp(l*y)",
        "Pr(c*(Y[s] - y) >= r, (s, Sample)) <= exp(-2*r**2/(c**2*v))",
        f"{expect('exp(l*Y[s])')} <= exp(l*y + l**2*v/8)",
        "tail_of_moment; t := l; u := 4*r/(c**2*v); k := l**2*v/8",
        "l**2*v/8 - 4*r/(c**2*v)*r == -2*r**2/(c**2*v)",
    ),
    lemma(
        "mcdiarmid",
        f"v > 0, r >= 0, c != 0, {_SPREAD} <= v, {_FAMILY}",
        f"Pr(c*({_VALUE} - {expect(_VALUE)}) >= r, (s, Sample)) <= exp(-2*r**2/(c**2*v))",
        "mcdiarmid_moment; l := 4*r*c/(c**2*v)",
        "Sum((4*r*c/(c**2*v))**2*W[j]**2/8, (j, 1, m)) <= (4*r*c/(c**2*v))**2*v/8",
        f"tail_of_moment_at; l := 4*r*c/(c**2*v); Y[s] := {_VALUE}; y := {expect(_VALUE)}; "
        "k := Sum((4*r*c/(c**2*v))**2*W[j]**2/8, (j, 1, m))",
    ),
]
