"""Exponential moments of the average of m independent losses: Catoni's at one rate, and Maurer's of kl.

The kl is one-sided. It is the largest, over the rates t >= 0, of `dual`, which is linear in the average.
"""

from occam_sym.library.convex_order import BETWEEN, below_chord, convex, each_loss, losses
from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, each, expect, integrable, total


def kl_below(q: str, p: str = "p") -> str:
    """0 where q is above p."""
    return f"kl(min({q}, {p}), {p})"


def dual(q: str, p: str = "p") -> str:
    return f"(-t*({q}) - log(1 - {p} + {p}*exp(-t)))"


def _best_rate(q: str) -> str:
    return f"log(p*(1 - min({q}, p))/(min({q}, p)*(1 - p)))"


def _moment(total: str, p: str = "p") -> str:
    return f"exp(m*{kl_below(f'({total})/m', p)})"


def _at_most_one(body: str) -> str:
    return f"And({integrable(body)}, {expect(body)} <= 1)"


_INSIDE = "m > 0, 0 < p, p < 1"
_COUNT = "Integer(m), Integer(j), m >= 1, 0 <= j, j <= m, 0 < p, p < 1"
_MASS = "binomial(m, j)*p**j*(1 - p)**(m - j)"
_MODE = "binomial(m, j)*(j/m)**j*(1 - j/m)**(m - j)"
_ONE, _ONE_SHRUNK = "X[i, s]", "a*X[i, s]"
_LOSS, _TRUE = "X[i, x, s]", "Y[x]"
_AVERAGE = f"a*({total(_LOSS)}/m)"
_OF_AVERAGE = f"exp(m*{kl_below(_AVERAGE, '(a*Y[x])')})"
_OF_TOTAL = _moment(total(f"a*{_LOSS}"), "(a*Y[x])")
_FOR_EACH = "for x := (_, D)"

ENTRIES = [
    lemma(
        "loss_ranges",
        losses(_ONE, _ONE, "p"),
        f"And(0 <= p, p <= 1, {always(f'And(0 <= {total(_ONE)}/m, {total(_ONE)}/m <= 1)')})",
        "mean_of_losses",
        "average_of_losses",
    ),
    # The one-sided kl, and its duals.
    lemma(
        "kl_below_range",
        "q >= 0, 0 <= p, p <= a, a < 1",
        f"And(0 <= {kl_below('q')}, {kl_below('q')} <= -log(1 - a))",
        "Or(p == 0, And(p > 0, q == 0), And(0 < q, q < p), And(p > 0, q >= p))",
    ),
    lemma(
        "kl_below_dual",
        "q >= 0, 0 <= p, p < 1, t >= 0",
        f"{kl_below('q')} >= {dual('q')}",
        "kl_variational; x := -t; q := min(q, p)",
        "Or(p == 0, And(p > 0, q <= p), And(p > 0, q > p))",
    ),
    lemma(
        "kl_below_attained",
        f"q > 0, 0 < p, p < 1, t == {_best_rate('q')}",
        f"And(t >= 0, {kl_below('q')} == {dual('q')})",
        "kl_best_rate",
        "Or(q < p, q >= p)",
    ),
    # At one rate the mean factors, and each loss's factor is at most that of a coin with the same mean.
    lemma(
        "tilted_moment",
        f"{losses(_ONE, _ONE, 'p')}, g > 0, ForAll((i, 1, m), {expect('exp(-t*X[i, s])')} <= g)",
        _at_most_one(f"exp(m*(-t*({total(_ONE)}/m) - log(g)))"),
        f"Product({expect('exp(-t*X[i, s])')}, (i, 1, m)) <= g**m",
    ),
    lemma(
        "catoni_moment",
        f"{losses(_ONE, _ONE, 'p')}, 0 <= p, p <= 1",
        f"And(1 - p + p*exp(-t) > 0, {_at_most_one('exp(m*' + dual(f'{total(_ONE)}/m') + ')')})",
        "1 - p + p*exp(-t) > 0",
        "coin_moment; D := (_, Sample); F[s] := X[i, s]; for i := (_, 1, m)",
        f"ForAll((i, 1, m), {expect('exp(-t*X[i, s])')} <= 1 - p + p*exp(-t))",
        "tilted_moment; g := 1 - p + p*exp(-t)",
    ),
    # So exp(m kl) is convex in the total loss: at each point an exponential touches it from below.
    lemma(
        "exp_chord",
        "0 <= u, u <= 1, x >= z + u*t, y >= z - (1 - u)*t",
        "exp(z) <= (1 - u)*exp(x) + u*exp(y)",
        "exp(x) >= exp(z)*(1 + u*t)",
        "exp(y) >= exp(z)*(1 - (1 - u)*t)",
    ),
    lemma(
        "exp_above_line",
        f"m > 0, {BETWEEN}, u >= -t*(y/m) - c, v >= -t*(w/m) - c, k == -t*(z/m) - c",
        "exp(m*k) <= (w - z)*exp(m*u) + (z - y)*exp(m*v)",
        "exp_chord; u := z - y; x := m*u; y := m*v; z := m*k",
    ),
    lemma(
        "moment_chord_at",
        f"{_INSIDE}, {BETWEEN}, t >= 0, {kl_below('z/m')} == {dual('z/m')}",
        below_chord(_moment),
        "kl_below_dual; q := y/m",
        "kl_below_dual; q := w/m",
        f"exp_above_line; u := {kl_below('y/m')}; v := {kl_below('w/m')}; k := {kl_below('z/m')}; "
        "c := log(1 - p + p*exp(-t))",
    ),
    lemma(
        "moment_chord",
        f"{_INSIDE}, {BETWEEN}, z > 0",
        below_chord(_moment),
        f"kl_below_attained; q := z/m; t := {_best_rate('z/m')}",
        f"moment_chord_at; t := {_best_rate('z/m')}",
    ),
    lemma("moment_chord_at_zero", "y == 0, z == 0, w == 1", below_chord(_moment)),
    lemma(
        "moment_below_chord",
        _INSIDE,
        f"Implies(And({BETWEEN}), {below_chord(_moment)})",
        "moment_chord",
        "moment_chord_at_zero",
        "Or(z > 0, z <= 0)",
    ),
    lemma(
        "moment_convex",
        _INSIDE,
        convex(_moment),
        "moment_below_chord; for y := (_, Reals); for z := (_, Reals); for w := (_, Reals)",
    ),
    lemma(
        "moment_bounded",
        "m > 0, 0 <= p, p < 1",
        f"ForAll((y, Reals), Implies(y >= 0, And(0 <= {_moment('y')}, {_moment('y')} <= exp(-m*log(1 - p)))))",
        "kl_below_range; q := y/m; a := p; for y := (_, Reals)",
    ),
    # For coins, p cancels from each term of the mean, and Maurer's sum is left.
    lemma(
        "maurer_term",
        _COUNT,
        f"{_MASS}*exp(m*kl(j/m, p)) == {_MODE}",
        "Or(j == 0, j == m, And(0 < j, j < m))",
    ),
    lemma(
        "maurer_term_below",
        _COUNT,
        f"{_MASS}*{_moment('j')} <= {_MODE}",
        f"{kl_below('j/m')} <= kl(j/m, p)",
        f"{_moment('j')} <= exp(m*kl(j/m, p))",
        f"{_MASS} >= 0",
        f"{_MASS}*{_moment('j')} <= {_MASS}*exp(m*kl(j/m, p))",
        "maurer_term",
    ),
    lemma(
        "maurer_coins",
        "Integer(m), m >= 1, 0 < p, p < 1",
        f"Sum({_MASS}*{_moment('j')}, (j, 0, m)) <= 2*sqrt(m)",
        "maurer_term_below; for j := (_, 0, m)",
        f"sum_monotone; D := (_, 0, m); F[j] := {_MASS}*{_moment('j')}; G[j] := {_MODE}",
        "maurer; n := m",
    ),
    # Shrinking the losses by a < 1 keeps their mean from 1, where kl is infinite.
    lemma(
        "shrunk_losses",
        f"{losses('X[i, s]', 'X[i, s]', 'p')}, 0 < a, a < 1",
        f"And(0 <= p, p <= 1, {each_loss('a*X[i, s]', 'a*p')}, "
        f"{always(f'And({total(_ONE)} >= 0, a*{total(_ONE)} == {total(_ONE_SHRUNK)})')})",
        "mean_of_losses",
        each_loss("a*X[i, s]", "a*p"),
    ),
    # For each x, the moment of the losses is at most that of coins. Where their mean is 0, so is the one-sided kl.
    lemma(
        "moment_at_any_rate",
        "m >= 1, a > 0, z <= exp(-m*log(1 - a*y)), z == w, Implies(y > 0, w <= 2*sqrt(m))",
        "z <= 2*sqrt(m)",
        "Or(y <= 0, y > 0)",
        "Implies(y <= 0, m*log(1 - a*y) >= 0)",
    ),
    lemma(
        "moments_at_any_rate",
        f"0 < a, {each('m >= 1')}, {each('Z[x] <= exp(-m*log(1 - a*Y[x]))')}, {each('Z[x] == W[x]')}, "
        + each("Implies(Y[x] > 0, W[x] <= 2*sqrt(m))"),
        each("Z[x] <= 2*sqrt(m)"),
        f"moment_at_any_rate; y := Y[x]; z := Z[x]; w := W[x]; {_FOR_EACH}",
    ),
    lemma(
        "maurer_moment",
        f"{each(f'And({losses(_LOSS, _LOSS, _TRUE)})')}, 0 < a, a < 1",
        each(f"And({integrable(_OF_AVERAGE)}, {expect(_OF_AVERAGE)} <= 2*sqrt(m))"),
        f"shrunk_losses; X[i, s] := {_LOSS}; p := Y[x]; {_FOR_EACH}",
        f"moment_bounded; p := a*Y[x]; {_FOR_EACH}",
        f"moment_convex; p := a*Y[x]; {_FOR_EACH}",
        f"maurer_coins; p := a*Y[x]; {_FOR_EACH}",
        f"convex_below_binomial; X[i, s] := {_LOSS}; G[z] := a*z; p := a*Y[x]; F[y] := {_moment('y', '(a*Y[x])')}; "
        f"b := exp(-m*log(1 - a*Y[x])); {_FOR_EACH}",
        each(f"Implies(Y[x] > 0, {expect(_OF_TOTAL)} <= 2*sqrt(m))"),
        each(always(f"{_OF_AVERAGE} == {_OF_TOTAL}")),
        f"kl_below_range; q := {_AVERAGE}; p := a*Y[x]; a := a*Y[x]; {_FOR_EACH}; for s := (_, Sample)",
        each(always(f"And(0 <= {_OF_AVERAGE}, {_OF_AVERAGE} <= exp(-m*log(1 - a*Y[x])))")),
        f"sum_congruent; D := (_, Sample); F[s] := {_OF_AVERAGE}; G[s] := {_OF_TOTAL}; {_FOR_EACH}",
        f"prior_mean; D := (_, Sample); F[s] := {_OF_AVERAGE}; a := 0; b := exp(-m*log(1 - a*Y[x])); {_FOR_EACH}",
        each(f"And({integrable(_OF_AVERAGE)}, {expect(_OF_AVERAGE)} <= exp(-m*log(1 - a*Y[x])))"),
        each(f"{expect(_OF_AVERAGE)} == {expect(_OF_TOTAL)}"),
        each(f"{expect(_OF_AVERAGE)} <= exp(-m*log(1 - a*Y[x]))"),
        f"moments_at_any_rate; Z[x] := {expect(_OF_AVERAGE)}; W[x] := {expect(_OF_TOTAL)}",
        each("m >= 1"),
        each(f"{expect(_OF_AVERAGE)} <= 2*sqrt(m)"),
    ),
]
