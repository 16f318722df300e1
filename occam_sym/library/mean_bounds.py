"""Upper bounds on the mean p of independent losses X[i, s]: Chernoff's, Bernstein's, and those built on them."""

from occam_sym.library.convex_order import losses
from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, each, expect, has_mean, integrable, mean

_X = "X[i, s]"
_LOSSES = losses(_X, _X, "p")
_FAMILY = f"Integer(m), m >= 1, Independent(Random({_X}, s), (i, 1, m))"
_TOTAL = f"Sum({_X}, (i, 1, m))"
_AVERAGE = f"{_TOTAL}/m"
_LEVEL = "log(1/d)/m"
_TILTED, _TILTED_TOTAL = f"exp(t*(p - {_X}))", f"exp(t*(m*p - {_TOTAL}))"
_SQUARE = f"({_X} - p)**2"
_GROWTH = "t**2/(2*(1 - t/3))"
_SPREAD = "sqrt(2*log(2/d)/(m - 1))"
_WIDER = f"max(sqrt(v), {_SPREAD})**2"
_RANK = f"Pr(Sum(X[i, y], (i, 1, m))/m <= {_AVERAGE}, (y, Sample))"


def _each(statement: str) -> str:
    return f"ForAll((i, 1, m), {statement})"


def _fails(limit: str, risk: str = "d") -> str:
    return f"Pr(p > {limit}, (s, Sample)) <= {risk}"


def _bernstein(q: str, v: str, a: str) -> str:
    return f"{q} + sqrt(2*{v}*({a})) + ({a})/3"


def _rate(a: str) -> str:
    return f"1/(sqrt(v/(2*({a}))) + 1/3)"


def _empirical(q: str, v: str) -> str:
    return f"{q} + sqrt(2*{v}*log(2/d)/m) + 7*log(2/d)/(3*(m - 1))"


def _bentkus(q: str) -> str:
    return f"min(kl_inv({q}, {_LEVEL}), Bin_inv(m, ceil(m*({q})), d/E))"


_CHERNOFF = f"{_AVERAGE} + (g + {_LEVEL})/t"
_KNOWN = _bernstein(_AVERAGE, _WIDER, "log(1/(d/2))/m")
_COMPARISON = "ForAll((j, 0, m), Pr(Q[s] <= j/m, (s, Sample)) <= E*Bin(m, j, p))"
_TAILS = (
    "ForAll((z, Reals), ForAll((t, Reals), "
    "Implies(t > 0, Pr(Q[y] <= z, (y, Sample)) <= exp(t*m*z)*(1 - p + p*exp(-t))**m)))"
)
_LOW, _HIGH = "min(Y[s], u)/u", "max(Y[s] - u, 0)/(1 - u)"
_BELOW = "Pr(Q[y] <= q, (y, Sample))"

ENTRIES = [
    # Chernoff's method, for losses that need not be bounded.
    lemma(
        "moment_of_gaps",
        f"{_FAMILY}, {_each(integrable(_TILTED))}, {_each(f'{expect(_TILTED)} <= exp(g)')}",
        f"And({integrable(_TILTED_TOTAL)}, {expect(_TILTED_TOTAL)} <= exp(m*g))",
        "family_product; a := 1; b := m; F[i, z] := exp(t*(p - z))",
        always(f"Product({_TILTED}, (i, 1, m)) == {_TILTED_TOTAL}"),
        f"sum_congruent; D := (_, Sample); F[s] := Product({_TILTED}, (i, 1, m)); G[s] := {_TILTED_TOTAL}",
        f"product_monotone; a := 1; b := m; F[i] := {expect(_TILTED)}; G[i] := exp(g)",
        f"Product({expect(_TILTED)}, (i, 1, m)) <= exp(m*g)",
    ),
    lemma(
        "moment_to_bound",
        f"m > 0, t > 0, d > 0, {integrable('exp(t*(m*p - Y[s]))')}, {expect('exp(t*(m*p - Y[s]))')} <= exp(m*g)",
        _fails(f"Y[s]/m + (g + {_LEVEL})/t"),
        always(f"Implies(p > Y[s]/m + (g + {_LEVEL})/t, t*(m*p - Y[s]) >= m*g + log(1/d))"),
        "markov; D := (_, Sample); F[s] := exp(t*(m*p - Y[s])); t := exp(m*g + log(1/d))",
        "Pr(exp(t*(m*p - Y[s])) >= exp(m*g + log(1/d)), (s, Sample)) <= d",
        "exp_order; x := t*(m*p - Y[s]); y := m*g + log(1/d); for s := (_, Sample)",
        always(f"Implies(p > Y[s]/m + (g + {_LEVEL})/t, exp(t*(m*p - Y[s])) >= exp(m*g + log(1/d)))"),
        f"event_inclusion; D := (_, Sample); Holds(P, s) := p > Y[s]/m + (g + {_LEVEL})/t; "
        "Holds(Q, s) := exp(t*(m*p - Y[s])) >= exp(m*g + log(1/d))",
    ),
    lemma(
        "chernoff_bound",
        f"{_FAMILY}, t > 0, d > 0, {_each(integrable(_TILTED))}, {_each(f'{expect(_TILTED)} <= exp(g)')}",
        _fails(_CHERNOFF),
        "moment_of_gaps",
        f"moment_to_bound; Y[s] := {_TOTAL}",
    ),
    # Bernstein's inequality, with the constant 1/3.
    lemma("exp_parabola", "x <= 1, t >= 0", "exp(t*x) <= 1 + t*x + x**2*(exp(t) - 1 - t)"),
    lemma(
        "exp_below_bernstein",
        "x <= 1, 0 < t, t < 3",
        f"exp(t*x) <= 1 + t*x + x**2*({_GROWTH})",
        "exp_parabola",
        "exp_bernstein; x := t",
        f"exp(t) - 1 - t <= {_GROWTH}",
    ),
    lemma(
        "bernstein_moment",
        f"{always('And(0 <= Y[s], Y[s] <= 1)')}, {expect('Y[s]')} == p, p <= 1, "
        f"{expect('(Y[s] - p)**2')} <= v, 0 < t, t < 3, g == {_GROWTH}",
        f"And({integrable('exp(t*(p - Y[s]))')}, {expect('exp(t*(p - Y[s]))')} <= exp(v*g))",
        "g > 0",
        "exp_below_bernstein; x := p - Y[s]; for s := (_, Sample)",
        always("exp(t*(p - Y[s])) <= 1 + t*(p - Y[s]) + (Y[s] - p)**2*g"),
        "sum_monotone; D := (_, Sample); F[s] := exp(t*(p - Y[s])); G[s] := 1 + t*(p - Y[s]) + (Y[s] - p)**2*g",
        f"{expect('exp(t*(p - Y[s]))')} <= 1 + v*g",
        "exp_tangent; x := v*g",
    ),
    lemma(
        "bernstein_rate",
        f"v > 0, a > 0, t == {_rate('a')}",
        f"And(0 < t, t < 3, (v*({_GROWTH}) + a)/t == sqrt(2*v*a) + a/3)",
    ),
    lemma(
        "bernstein_at_rate",
        f"{_LOSSES}, {_each(f'{expect(_SQUARE)} <= v')}, d > 0, 0 < t, t < 3, g == {_GROWTH}",
        _fails(f"{_AVERAGE} + (v*g + {_LEVEL})/t"),
        "mean_of_losses",
        f"bernstein_moment; Y[s] := {_X}; for i := (_, 1, m)",
        _each(integrable(_TILTED)),
        _each(f"{expect(_TILTED)} <= exp(v*g)"),
        "chernoff_bound; g := v*g",
    ),
    lemma(
        "same_limit",
        f"{_fails('Y[s] + a')}, a == b + c",
        _fails("Y[s] + b + c"),
        "event_inclusion; D := (_, Sample); Holds(P, s) := p > Y[s] + b + c; Holds(Q, s) := p > Y[s] + a",
    ),
    lemma(
        "bernstein_at_best_rate",
        f"{_LOSSES}, {_each(f'{expect(_SQUARE)} <= v')}, d > 0, 0 < t, t < 3, (v*({_GROWTH}) + {_LEVEL})/t == b + c",
        _fails(f"{_AVERAGE} + b + c"),
        f"bernstein_at_rate; g := {_GROWTH}",
        _fails(f"{_AVERAGE} + (v*({_GROWTH}) + {_LEVEL})/t"),
        f"same_limit; Y[s] := {_AVERAGE}; a := (v*({_GROWTH}) + {_LEVEL})/t",
    ),
    lemma(
        "bernstein_below_one",
        f"{_LOSSES}, v > 0, {_each(f'{expect(_SQUARE)} <= v')}, 0 < d, d < 1",
        _fails(_bernstein(_AVERAGE, "v", _LEVEL)),
        f"{_LEVEL} > 0",
        f"bernstein_rate; a := {_LEVEL}; t := {_rate(_LEVEL)}",
        f"bernstein_at_best_rate; t := {_rate(_LEVEL)}; b := sqrt(2*v*({_LEVEL})); c := ({_LEVEL})/3",
    ),
    lemma(
        "bernstein_bound",
        f"{_LOSSES}, v > 0, {_each(f'{expect(_SQUARE)} <= v')}, 0 < d, d <= 1",
        _fails(_bernstein(_AVERAGE, "v", _LEVEL)),
        "bernstein_below_one",
        f"Implies(d < 1, {_fails(_bernstein(_AVERAGE, 'v', _LEVEL))})",
        f"probability_range; D := (_, Sample); Holds(P, s) := p > {_bernstein(_AVERAGE, 'v', _LEVEL)}",
        _fails(_bernstein(_AVERAGE, "v", _LEVEL), "1"),
    ),
    # Maurer and Pontil's bound, from the concentration of the sample variance V.
    lemma(
        "empirical_bernstein_roots",
        "m >= 2, a > 0, 0 <= w, w <= u + r, u >= 0, r >= 0, r**2 == 2*a/(m - 1), c >= 0, c**2 == 2*a/m",
        "c*w + a/m/3 <= c*u + 7*a/(3*(m - 1))",
        "c <= r",
        "c*r <= 2*a/(m - 1)",
        "c*w <= c*u + 2*a/(m - 1)",
    ),
    lemma(
        "empirical_bernstein_radius",
        f"m >= 2, 0 < d, d <= 1, v >= 0, z >= 0, sqrt(v) <= sqrt(z) + {_SPREAD}",
        f"{_bernstein('q', _WIDER, 'log(1/(d/2))/m')} <= {_empirical('q', 'z')}",
        "And(log(2/d) > 0, log(1/(d/2)) == log(2/d))",
        f"sqrt(2*{_WIDER}*(log(1/(d/2))/m)) == sqrt(2*log(2/d)/m)*max(sqrt(v), {_SPREAD})",
        "sqrt(2*z*log(2/d)/m) == sqrt(2*log(2/d)/m)*sqrt(z)",
        f"empirical_bernstein_roots; a := log(2/d); w := max(sqrt(v), {_SPREAD}); u := sqrt(z); r := {_SPREAD}; "
        "c := sqrt(2*log(2/d)/m)",
    ),
    lemma(
        "wider_variance",
        "m >= 2, 0 < d, d <= 1, v >= 0",
        f"And({_WIDER} > 0, v <= {_WIDER})",
        f"{_SPREAD} > 0",
    ),
    # A loss is a mixture of its parts below and above u, each rescaled to [0, 1].
    lemma(
        "mean_of_mixture",
        f"{has_mean('F[x]')}, {has_mean('G[x]')}, {each('H[x] == u*F[x] + (1 - u)*G[x]')}",
        f"{mean('H[x]')} == u*{mean('F[x]')} + (1 - u)*{mean('G[x]')}",
        "sum_congruent; F[x] := H[x]; G[x] := u*F[x] + (1 - u)*G[x]",
    ),
    lemma(
        "split_mean",
        f"0 < u, u < 1, {always('And(0 <= Y[s], Y[s] <= 1)')}",
        f"{expect('Y[s]')} == u*{expect(_LOW)} + (1 - u)*{expect(_HIGH)}",
        always(f"And(0 <= {_LOW}, {_LOW} <= 1, 0 <= {_HIGH}, {_HIGH} <= 1)"),
        f"prior_mean; D := (_, Sample); F[s] := {_LOW}; a := 0; b := 1",
        f"prior_mean; D := (_, Sample); F[s] := {_HIGH}; a := 0; b := 1",
        always(f"Y[s] == u*({_LOW}) + (1 - u)*({_HIGH})"),
        f"mean_of_mixture; D := (_, Sample); H[s] := Y[s]; F[s] := {_LOW}; G[s] := {_HIGH}",
    ),
    # Both parts of the Hoeffding-Bentkus bound fail only at an average of low rank, so they share d.
    lemma("for_this_index", "ForAll((j, 0, m), Holds(P, j)), Integer(n), 0 <= n, n <= m", "Holds(P, n)"),
    lemma(
        "bentkus_count",
        f"Integer(m), m >= 1, 0 <= q, q <= 1, {_COMPARISON}",
        f"And(0 <= ceil(m*q), ceil(m*q) <= m, {_BELOW} <= E*Bin(m, ceil(m*q), p))",
        "integers_apart; a := m; b := ceil(m*q)",
        "And(0 <= ceil(m*q), ceil(m*q) <= m, q <= ceil(m*q)/m)",
        "for_this_index; Holds(P, j) := Pr(Q[s] <= j/m, (s, Sample)) <= E*Bin(m, j, p); n := ceil(m*q)",
        "Pr(Q[s] <= ceil(m*q)/m, (s, Sample)) <= E*Bin(m, ceil(m*q), p)",
        f"{_BELOW} <= Pr(Q[s] <= ceil(m*q)/m, (s, Sample))",
    ),
    lemma(
        "bentkus_rank",
        f"Integer(m), m >= 1, 0 <= q, q <= 1, 0 <= p, p <= 1, 0 < d, d <= 1, {_COMPARISON}, {_TAILS}",
        f"Implies(p > {_bentkus('q')}, {_BELOW} <= d)",
        "kl_inv_of_rank",
        "bentkus_count",
        "And(E > 1, 0 < d/E, d/E <= 1, Integer(ceil(m*q)))",
        "Bin_inv_largest; k := ceil(m*q); d := d/E",
        f"Implies(p > Bin_inv(m, ceil(m*(q)), d/E), {_BELOW} <= d)",
    ),
    lemma(
        "hoeffding_bentkus",
        f"{_LOSSES}, 0 < d, d <= 1, {_COMPARISON.replace('Q[s]', _AVERAGE)}",
        _fails(_bentkus(_AVERAGE)),
        "mean_of_losses",
        "average_of_losses",
        "chernoff_tails; for z := (_, Reals); for t := (_, Reals)",
        _TAILS.replace("Q[y]", "Sum(X[i, y], (i, 1, m))/m"),
        f"bentkus_rank; Q[s] := {_AVERAGE}; q := {_AVERAGE}; for s := (_, Sample)",
        always(f"Implies(p > {_bentkus(_AVERAGE)}, {_RANK} <= d)"),
        f"rank_bound; X[s] := {_AVERAGE}; Holds(P, s) := p > {_bentkus(_AVERAGE)}",
    ),
]
