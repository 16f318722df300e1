"""A convex function of a sum of independent losses in [0, 1] has at most its binomial mean.

The losses are G[X[i, s]]. They are replaced by coin flips one at a time, the last first.
"""

from collections.abc import Callable

from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, expect, integrable


def _mass(n: str, j: str) -> str:
    return f"binomial({n}, {j})*p**({j})*(1 - p)**({n} - ({j}))"


def _row(n: str, x: str) -> str:
    return f"Sum({_mass(n, 'j')}*F[{x} + j], (j, 0, {n}))"


def _head(n: str) -> str:
    return f"Sum(G[X[i, s]], (i, 1, {n}))"


def _after(n: str, x: str) -> str:
    return expect(f"F[({x}) + {_head(n)}]")


def _shifts(statement: str) -> str:
    return f"ForAll((x, 0, oo), {statement})"


def each_loss(loss: str, mean: str) -> str:
    in_range = always(f"And(0 <= {loss}, {loss} <= 1)")
    return f"And(ForAll((i, 1, m), {in_range}), ForAll((i, 1, m), {expect(loss)} == {mean}))"


def losses(example: str, loss: str, mean: str) -> str:
    return f"Integer(m), m >= 1, Independent(Random({example}, s), (i, 1, m)), {each_loss(loss, mean)}"


def below_chord(f: Callable[[str], str]) -> str:
    """That f at z is at most its chord from y to w."""
    return f"{f('z')} <= (w - z)*{f('y')} + (z - y)*{f('w')}"


def convex(f: Callable[[str], str]) -> str:
    """Chords of length 1 are all that a loss in [0, 1] needs."""
    chord = f"Implies(And({BETWEEN}), {below_chord(f)})"
    return f"ForAll((y, Reals), ForAll((z, Reals), ForAll((w, Reals), {chord})))"


BETWEEN = "0 <= y, y <= z, z <= w, w == y + 1"
_CONVEX = convex("F[{}]".format)
_BOUNDED = "ForAll((y, Reals), Implies(y >= 0, And(0 <= F[y], F[y] <= b)))"
_UNIT = always("And(0 <= G[X[s]], G[X[s]] <= 1)")
_PAIR = f"Independent(Random(Y[s], s), Random(X[s], s)), {_UNIT}, {expect('G[X[s]]')} == p"
_MIXED = "(1 - G[X[s]])*U[Y[s]] + G[X[s]]*V[Y[s]]"
_EACH_UNIT = f"ForAll((i, 1, m), {always('And(0 <= G[X[i, s]], G[X[i, s]] <= 1)')})"
_LOSSES = losses("X[i, s]", "G[X[i, s]]", "p")
_M_STEP = "M[n, x] <= (1 - p)*M[n - 1, x] + p*M[n - 1, x + 1]"
_B_STEP = "B[n, x] == (1 - p)*B[n - 1, x] + p*B[n - 1, x + 1]"
_RECURSIONS = f"0 <= p, p <= 1, ForAll((n, 1, m), {_shifts(_M_STEP)}), ForAll((n, 1, m), {_shifts(_B_STEP)})"
_LAST_COIN = f"{_after('n', 'x')} <= (1 - p)*{_after('n - 1', 'x')} + p*{_after('n - 1', 'x + 1')}"
_EVERY_COIN = f"ForAll((n, 1, m), {_shifts(_LAST_COIN)})"
_BELOW_BINOMIAL = f"{expect('F[' + _head('m') + ']')} <= Sum({_mass('m', 'j')}*F[j], (j, 0, m))"

ENTRIES = [
    # Pascal's rule for binomial means: the last coin is tails or heads.
    lemma(
        "pascal_masses",
        "Integer(n), Integer(j), n >= 1, 0 <= j, j <= n, 0 < p, p < 1",
        f"{_mass('n', 'j')} == (1 - p)*{_mass('n - 1', 'j')} + p*{_mass('n - 1', 'j - 1')}",
        "Or(j == 0, j == n, And(1 <= j, j <= n - 1))",
    ),
    lemma(
        "pascal_sums",
        "Integer(n), n >= 1, V[-1] == 0, V[n] == 0, ForAll((j, 0, n), W[j] == (1 - p)*V[j] + p*V[j - 1])",
        "Sum(W[j]*F[j], (j, 0, n)) == (1 - p)*Sum(V[j]*F[j], (j, 0, n - 1)) + p*Sum(V[j]*F[j + 1], (j, 0, n - 1))",
        "sum_last; F[j] := V[j]*F[j]; a := 0; b := n",
        "sum_split; F[j] := V[j - 1]*F[j]; a := 0; b := 0; c := n",
        "sum_shift; F[j] := V[j - 1]*F[j]; a := 1; b := n; n := 1",
    ),
    lemma(
        "pascal_means",
        "Integer(n), n >= 1, 0 < p, p < 1",
        f"{_row('n', 'x')} == (1 - p)*{_row('n - 1', 'x')} + p*{_row('n - 1', 'x + 1')}",
        "pascal_masses; for j := (_, 0, n)",
        f"pascal_sums; W[j] := {_mass('n', 'j')}; V[j] := {_mass('n - 1', 'j')}; F[j] := F[x + j]",
    ),
    # Any quantity that obeys Pascal's rule as an inequality is at most the binomial mean.
    lemma(
        "stays_positive",
        "Integer(m), m >= 0, F[0] > 0, ForAll((n, 1, m), Implies(F[n - 1] > 0, F[n] > 0))",
        "F[m] > 0",
        "ForAll((n, 0, oo), Implies(Implies(n <= m, F[n] > 0), Implies(n + 1 <= m, F[n + 1] > 0)))",
        "induction; a := 0; Holds(P, n) := Implies(n <= m, F[n] > 0)",
    ),
    lemma(
        "induction_up_to",
        "Integer(m), m >= 0, Holds(P, 0), ForAll((n, 1, m), Implies(Holds(P, n - 1), Holds(P, n)))",
        "Holds(P, m)",
        "Indicator(Holds(P, 0)) > 0",
        "ForAll((n, 1, m), Implies(Indicator(Holds(P, n - 1)) > 0, Indicator(Holds(P, n)) > 0))",
        "stays_positive; F[n] := Indicator(Holds(P, n))",
        "Indicator(Holds(P, m)) > 0",
        "indicator; Holds(P) := Holds(P, m)",
    ),
    lemma(
        "recursion_step",
        f"0 <= p, p <= 1, {_shifts('M[x] <= (1 - p)*N[x] + p*N[x + 1]')}, "
        f"{_shifts('B[x] == (1 - p)*A[x] + p*A[x + 1]')}, {_shifts('N[x] <= A[x]')}",
        _shifts("M[x] <= B[x]"),
        _shifts("N[x + 1] <= A[x + 1]"),
        _shifts("(1 - p)*N[x] + p*N[x + 1] <= (1 - p)*A[x] + p*A[x + 1]"),
    ),
    lemma(
        "recursion_order",
        f"Integer(m), m >= 0, {_RECURSIONS}, {_shifts('M[0, x] <= B[0, x]')}",
        "M[m, 0] <= B[m, 0]",
        "recursion_step; M[x] := M[n, x]; N[x] := M[n - 1, x]; B[x] := B[n, x]; A[x] := B[n - 1, x]; "
        "for n := (_, 1, m)",
        f"ForAll((n, 1, m), Implies({_shifts('M[n - 1, x] <= B[n - 1, x]')}, {_shifts('M[n, x] <= B[n, x]')}))",
        f"induction_up_to; Holds(P, n) := {_shifts('M[n, x] <= B[n, x]')}",
    ),
    # The mean over the losses obeys it, since the last loss is independent of the others and F is below its chord.
    lemma(
        "coin_mixture",
        f"{_PAIR}, {integrable('U[Y[s]]')}, {integrable('V[Y[s]]')}, "
        f"{integrable('H[s]')}, {always(f'H[s] <= {_MIXED}')}",
        f"{expect('H[s]')} <= (1 - p)*{expect('U[Y[s]]')} + p*{expect('V[Y[s]]')}",
        f"sum_monotone; D := (_, Sample); F[s] := H[s]; G[s] := {_MIXED}",
    ),
    lemma(
        "bounded_mean",
        f"{_BOUNDED}, {always('Y[s] >= 0')}",
        integrable("F[Y[s]]"),
        always("And(0 <= F[Y[s]], F[Y[s]] <= b)"),
    ),
    lemma(
        "chord_at",
        f"{_CONVEX}, y >= 0, 0 <= u, u <= 1, z == y + u, w == y + 1",
        "F[z] <= (1 - u)*F[y] + u*F[w]",
    ),
    lemma(
        "one_coin",
        f"{_PAIR}, {_CONVEX}, {_BOUNDED}, x >= 0, {always('And(Y[s] >= 0, Z[s] == Y[s] + G[X[s]])')}",
        f"{expect('F[x + Z[s]]')} <= (1 - p)*{expect('F[x + Y[s]]')} + p*{expect('F[x + 1 + Y[s]]')}",
        "bounded_mean; Y[s] := x + Y[s]",
        "bounded_mean; Y[s] := x + 1 + Y[s]",
        "bounded_mean; Y[s] := x + Z[s]",
        "chord_at; y := x + Y[s]; u := G[X[s]]; z := x + Z[s]; w := x + 1 + Y[s]; for s := (_, Sample)",
        "coin_mixture; U[y] := F[x + y]; V[y] := F[x + 1 + y]; H[s] := F[x + Z[s]]",
    ),
    lemma(
        "last_loss",
        f"Integer(m), Integer(n), 1 <= n, n <= m, {_EACH_UNIT}",
        always(f"And({_head('n - 1')} >= 0, {_head('n')} == {_head('n - 1')} + G[X[n, s]])"),
        "sum_last; F[i] := G[X[i, s]]; a := 1; b := n; for s := (_, Sample)",
    ),
    lemma(
        "last_coin",
        f"{_LOSSES}, {_CONVEX}, {_BOUNDED}, x >= 0, Integer(n), 1 <= n, n <= m",
        _LAST_COIN,
        "family_groups; a := 1; b := m; F[i, z] := G[z]",
        "last_loss",
        f"one_coin; X[s] := X[n, s]; Y[s] := {_head('n - 1')}; Z[s] := {_head('n')}",
    ),
    # The theorem follows from these two facts.
    lemma(
        "below_binomial_recursion",
        f"Integer(m), m >= 0, 0 < p, p < 1, ForAll((n, 1, m), {_shifts(_M_STEP)}), {_shifts('M[0, x] <= F[x]')}",
        f"M[m, 0] <= {_row('m', '0')}",
        "pascal_means; for n := (_, 1, m); for x := (_, 0, oo)",
        f"recursion_order; B[n, x] := {_row('n', 'x')}",
    ),
    lemma(
        "sum_below_binomial",
        f"Integer(m), m >= 0, 0 < p, p < 1, {_EVERY_COIN}",
        _BELOW_BINOMIAL,
        _shifts(f"{_after('0', 'x')} <= F[x]"),
        f"below_binomial_recursion; M[n, x] := {_after('n', 'x')}",
    ),
    lemma(
        "convex_below_binomial",
        f"{_LOSSES}, 0 < p, p < 1, {_CONVEX}, {_BOUNDED}",
        _BELOW_BINOMIAL,
        "last_coin; for n := (_, 1, m); for x := (_, 0, oo)",
        _EVERY_COIN,
        "sum_below_binomial",
    ),
]
