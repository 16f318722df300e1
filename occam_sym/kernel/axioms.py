"""The register of axioms: definitions, and facts of a first course. `syntax/schemas.py` has the notation.

A released axiom keeps its name and its text, because stored certificates use it.
"""

from functools import cache

from occam_sym.kernel.theorem import require, rule
from occam_sym.syntax.schemas import parse_schema
from occam_sym.terms.term import Term

_BIN = "Integer(m), Integer(k), m >= 1, 0 <= p, p <= 1"
_BIN_INV = "Integer(m), Integer(k), m >= 1, 0 <= k, k <= m, 0 <= d, d <= 1"
_KL_INV = "0 <= q, q <= 1, c >= 0"
_RANGE = "Integer(a), Integer(b)"
_STIRLING = "log(factorial(n)) - (n + 1/2)*log(n) + n - log(2*pi)/2"
_K = "Binomial(Random(K[s], s), m, p)"
_XY = "Independent(Random(X[s], s), Random(Y[s], s))"
_GIVEN = "ExpectGiven(Random(X[t], t), Random(Y[t], t), s)"
_FAMILY = "Independent(Random(X[i, s], s), (i, a, b))"


def _sum(body: str, limits: str = "x, D") -> str:
    return f"Sum({body}, ({limits}))"


def _converges(body: str, limits: str = "x, D") -> str:
    return f"Integrable({body}, ({limits}))"


def _sums_to(body: str, limits: str, value: str) -> str:
    return f"And({_converges(body, limits)}, {_sum(body, limits)} == {value})"


def _if(premises: str, conclusion: str) -> str:
    return f"Implies(And({premises}), {conclusion})"


_S, _T = "s, Sample", "t, Sample"

AXIOMS = {
    # Logic and the integers
    "exists": "Equivalent(Exists((x, D), Holds(P, x)), Not(ForAll((x, D), Not(Holds(P, x)))))",
    "class_not_empty": "Not(ForAll(h, False))",
    "integers_apart": _if(f"{_RANGE}, a < b", "a + 1 <= b"),
    "induction": _if(
        "Integer(a), Holds(P, a), ForAll((n, a, oo), Implies(Holds(P, n), Holds(P, n + 1)))",
        "ForAll((n, a, oo), Holds(P, n))",
    ),
    # Elementary functions
    "exp_zero": "exp(0) == 1",
    "exp_add": "exp(x + y) == exp(x)*exp(y)",
    "exp_positive": "exp(x) > 0",
    "e": "E == exp(1)",
    "exp_log": _if("x > 0", "exp(log(x)) == x"),
    "log_exp": "log(exp(x)) == x",
    "log2": "log2(x) == log(x)/log(2)",
    "power": _if("x > 0", "x**y == exp(y*log(x))"),
    "power_of_zero": _if("y > 0", "0**y == 0"),
    "power_step": _if("Integer(n), Or(n >= 0, x != 0)", "x**(n + 1) == x**n*x"),
    "sqrt": _if("x >= 0", "And(sqrt(x) >= 0, sqrt(x)**2 == x)"),
    "quotient": _if("y != 0", "x/y*y == x"),
    "cosh": "cosh(x) == (exp(x) + exp(-x))/2",
    "sinh": "sinh(x) == (exp(x) - exp(-x))/2",
    "tanh": "tanh(x) == sinh(x)/cosh(x)",
    "abs": "And(Implies(x >= 0, abs(x) == x), Implies(x <= 0, abs(x) == -x))",
    "min": "And(Implies(x <= y, min(x, y) == x), Implies(x >= y, min(x, y) == y))",
    "max": "And(Implies(x >= y, max(x, y) == x), Implies(x <= y, max(x, y) == y))",
    "floor": "And(Integer(floor(x)), floor(x) <= x, x < floor(x) + 1)",
    "ceil": "And(Integer(ceil(x)), ceil(x) >= x, x > ceil(x) - 1)",
    "piecewise": "And(Implies(Holds(P), Piecewise((x, Holds(P)), (y, True)) == x),"
    " Implies(Not(Holds(P)), Piecewise((x, Holds(P)), (y, True)) == y))",
    "indicator": "And(Implies(Holds(P), Indicator(Holds(P)) == 1), Implies(Not(Holds(P)), Indicator(Holds(P)) == 0))",
    "factorial_step": _if("Integer(n), n >= 1", "factorial(n) == n*factorial(n - 1)"),
    "stirling_limit": _if(
        f"ForAll((n, a, oo), u*({_STIRLING}) >= c + b/n)", "c <= 0"
    ),  # that is, the difference tends to 0
    "binomial": _if(
        "Integer(n), Integer(k), 0 <= k, k <= n",
        "binomial(n, k) == factorial(n)/(factorial(k)*factorial(n - k))",
    ),
    "binomial_outside": _if("Integer(n), Integer(k), n >= 0, Or(k < 0, k > n)", "binomial(n, k) == 0"),
    "binomial_counts": _if("Integer(n), Integer(k), n >= 0", "Integer(binomial(n, k))"),
    "binomial_theorem": _if(
        "Integer(n), n >= 0", "Sum(binomial(n, j)*x**j*y**(n - j), (j, 0, n)) == (x + y)**n"
    ),
    # kl, the binomial tail and their inverses. A factor 0 cancels a log of 0, whatever value that has.
    "kl": _if(
        "0 <= q, q <= 1, 0 < p, p < 1", "kl(q, p) == q*(log(q) - log(p)) + (1 - q)*(log(1 - q) - log(1 - p))"
    ),
    "kl_same": _if("0 <= q, q <= 1, p == q", "kl(q, p) == 0"),
    "kl_inv_range": _if(_KL_INV, "And(q <= kl_inv(q, c), kl_inv(q, c) <= 1)"),
    "kl_inv_attained": _if(f"{_KL_INV}, q < 1", "And(kl_inv(q, c) < 1, kl(q, kl_inv(q, c)) == c)"),
    "kl_inv_largest": _if(f"{_KL_INV}, q <= p, p < 1, kl(q, p) <= c", "p <= kl_inv(q, c)"),
    "Bin": _if(f"{_BIN}, k <= m", "Bin(m, k, p) == Sum(binomial(m, j)*p**j*(1 - p)**(m - j), (j, 0, k))"),
    "Bin_above": _if(f"{_BIN}, k > m", "Bin(m, k, p) == 1"),
    "Bin_inv_range": _if(_BIN_INV, "And(0 <= Bin_inv(m, k, d), Bin_inv(m, k, d) <= 1)"),
    "Bin_inv_attained": _if(f"{_BIN_INV}, k < m", "Bin(m, k, Bin_inv(m, k, d)) == d"),
    "Bin_inv_largest": _if(f"{_BIN_INV}, 0 <= p, p <= 1, Bin(m, k, p) >= d", "p <= Bin_inv(m, k, d)"),
    # Sums and expectations alike. One that does not converge absolutely has the value 0.
    "sum_congruent": _if(
        "ForAll((x, D), F[x] == G[x])",
        f"And({_sum('F[x]')} == {_sum('G[x]')}, Equivalent({_converges('F[x]')}, {_converges('G[x]')}))",
    ),
    "sum_zero": _sums_to("0", "x, D", "0"),
    "sum_add": _if(
        f"{_converges('F[x]')}, {_converges('G[x]')}",
        _sums_to("F[x] + G[x]", "x, D", f"{_sum('F[x]')} + {_sum('G[x]')}"),
    ),
    "sum_scale": _if(_converges("F[x]"), _sums_to("c*F[x]", "x, D", f"c*{_sum('F[x]')}")),
    "sum_nonnegative": _if("ForAll((x, D), F[x] >= 0)", f"{_sum('F[x]')} >= 0"),
    "sum_dominated": _if(f"{_converges('G[x]')}, ForAll((x, D), abs(F[x]) <= G[x])", _converges("F[x]")),
    "sum_absolute": _if(_converges("F[x]"), _converges("abs(F[x])")),
    "sum_above_term": _if(
        f"Countable(D), {_converges('F[x]')}, ForAll((x, D), F[x] >= 0)",
        f"ForAll((y, D), F[y] <= {_sum('F[x]')})",
    ),
    "sum_exchange": _if(
        f"ForAll((x, D), {_converges('F[x, y]', 'y, C')}), {_converges(_sum('abs(F[x, y])', 'y, C'))}",
        _sums_to(_sum("F[x, y]"), "y, C", _sum(_sum("F[x, y]", "y, C"))),
    ),
    # Finite sums and products, and series
    "range_finite": "Integrable(F[i], (i, a, b))",
    "range_empty": _if("b < a", "And(Sum(F[i], (i, a, b)) == 0, Product(F[i], (i, a, b)) == 1)"),
    "sum_last": _if(f"{_RANGE}, a <= b", "Sum(F[i], (i, a, b)) == Sum(F[i], (i, a, b - 1)) + F[b]"),
    "product_last": _if(f"{_RANGE}, a <= b", "Product(F[i], (i, a, b)) == Product(F[i], (i, a, b - 1))*F[b]"),
    "series_split": _if(
        f"{_RANGE}, a <= b + 1, Or({_converges('F[i]', 'i, a, oo')}, {_converges('F[i]', 'i, b + 1, oo')})",
        f"And({_converges('F[i]', 'i, b + 1, oo')}, "
        + _sums_to("F[i]", "i, a, oo", "Sum(F[i], (i, a, b)) + Sum(F[i], (i, b + 1, oo))")
        + ")",
    ),
    "series_shift": _if(
        f"Integer(a), Integer(n), {_converges('F[i + n]', 'i, a - n, oo')}",
        _sums_to("F[i]", "i, a, oo", "Sum(F[i + n], (i, a - n, oo))"),
    ),
    "series_bounded": _if(
        "Integer(a), ForAll((n, a, oo), And(F[n] >= 0, Sum(F[i], (i, a, n)) <= c))",
        f"And({_converges('F[i]', 'i, a, oo')}, Sum(F[i], (i, a, oo)) <= c)",
    ),
    "archimedes": _if("ForAll((n, a, oo), n*x <= c)", "x <= 0"),
    "geometric_series": _if("-1 < x, x < 1", _sums_to("x**i", "i, 0, oo", "1/(1 - x)")),
    "exponential_series": _sums_to("x**i/factorial(i)", "i, 0, oo", "exp(x)"),
    "euler_series": _sums_to("1/i**2", "i, 1, oo", "pi**2/6"),
    # Probability
    "mean_constant": _if("Probability(D)", _sums_to("c", "x, D", "c")),
    "mean_positive": _if(
        f"Probability(D), {_converges('F[x]')}, ForAll((x, D), F[x] > 0)", f"{_sum('F[x]')} > 0"
    ),
    "probability": f"Pr(Holds(P, x), (x, D)) == {_sum('Indicator(Holds(P, x))')}",
    "union_bound": _if(
        f"Probability(D), Countable(C), {_converges('Pr(Holds(P, h, x), (x, D))', 'h, C')}",
        f"Pr(Exists((h, C), Holds(P, h, x)), (x, D)) <= {_sum('Pr(Holds(P, h, x), (x, D))', 'h, C')}",
    ),
    "binomial_values": _if(_K, "ForAll((s, Sample), And(Integer(K[s]), 0 <= K[s], K[s] <= m))"),
    "binomial_mean": _if(
        _K, _sums_to("F[K[s]]", _S, "Sum(binomial(m, j)*p**j*(1 - p)**(m - j)*F[j], (j, 0, m))")
    ),
    "binomial_distribution": _if(f"{_K}, Integer(j)", "Pr(K[s] <= j, (s, Sample)) == Bin(m, j, p)"),
    "binomial_mirror": _if(_K, "Binomial(Random(m - K[s], s), m, 1 - p)"),
    "p_value": _if(f"{_K}, d >= 0", "Pr(Bin(m, K[s], p) <= d, (s, Sample)) <= d"),
    "own_distribution": _if("Probability(D), d >= 0", "Pr(Pr(X[y] <= X[x], (y, D)) <= d, (x, D)) <= d"),
    "independent_symmetric": _if(_XY, "Independent(Random(Y[s], s), Random(X[s], s))"),
    "independent_product": _if(
        f"{_XY}, {_converges('F[X[s]]', _S)}, {_converges('G[Y[s]]', _S)}",
        _sums_to("F[X[s]]*G[Y[s]]", _S, f"{_sum('F[X[s]]', _S)}*{_sum('G[Y[s]]', _S)}"),
    ),
    "independent_in_turn": _if(
        f"{_XY}, {_converges('F[X[s], Y[s]]', _S)}",
        _sums_to(_sum("F[X[s], Y[t]]", _T), _S, _sum("F[X[s], Y[s]]", _S)),
    ),
    "family_product": _if(
        f"{_FAMILY}, ForAll((i, a, b), {_converges('F[i, X[i, s]]', _S)})",
        _sums_to("Product(F[i, X[i, s]], (i, a, b))", _S, f"Product({_sum('F[i, X[i, s]]', _S)}, (i, a, b))"),
    ),
    "family_pairs": _if(
        _FAMILY,
        "ForAll((i, a, b), ForAll((j, a, b), Implies(i != j, Independent(Random(X[i, s], s), Random(X[j, s], s)))))",
    ),
    "family_groups": _if(
        f"{_FAMILY}, Integer(n), a <= n, n <= b",
        "Independent(Random(Sum(F[i, X[i, s]], (i, a, n - 1)), s), Random(X[n, s], s))",
    ),
    "family_part": _if(f"{_FAMILY}, a <= c, d <= b", "Independent(Random(X[i, s], s), (i, c, d))"),
    "family_map": _if(_FAMILY, "Independent(Random(F[i, X[i, s]], s), (i, a, b))"),
    "tower": _if(
        f"{_converges('X[s]', _S)}, {_converges('G[Y[s]]*X[s]', _S)}",
        _sums_to(f"G[Y[s]]*{_GIVEN}", _S, _sum("G[Y[s]]*X[s]", _S)),
    ),
}


@cache
def _statement(name: str) -> Term:
    return parse_schema(AXIOMS[name], name)


@rule("s")
def axiom(name: str) -> Term:
    require(name in AXIOMS, f"there is no axiom {name}")
    return _statement(name)
