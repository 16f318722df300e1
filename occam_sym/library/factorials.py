"""Estimates of factorials and binomial coefficients. Most compare logarithms, which makes them linear for z3."""

from occam_sym.library.entry import lemma

_PAIR = "factorial(n); factorial(k)"
_ORDERED = "Integer(n), Integer(k), 0 <= k, k <= n"
_INNER = "Integer(n), Integer(k), 1 <= k, k + 1 <= n"
_ENTROPY = "n*log(n) - k*log(k) - (n - k)*log(n - k)"


def _excess(n: str) -> str:
    """How far the log of a factorial lies above Stirling's formula."""
    return f"(log(factorial({n})) - ({n} + 1/2)*log({n}) + {n} - log(2*pi)/2)"


def _row(factor: str, n: str = "n") -> str:
    return f"Sum({factor}binomial({n}, j)*x**j*y**({n} - j), (j, 0, {n}))"


def _moment(factor: str) -> tuple[str, ...]:
    """The steps that take one factor j out of the row, which shifts it up by one."""
    return (
        f"sum_split; F[j] := j*{factor}binomial(n, j)*x**j*y**(n - j); a := 0; b := 0; c := n",
        f"sum_shift; F[j] := j*{factor}binomial(n, j)*x**j*y**(n - j); a := 1; b := n; n := 1",
    )


_MODE = "binomial(n, k)*(k/n)**k*(1 - k/n)**(n - k)"
_MODES = "binomial(n, j)*(j/n)**j*(1 - j/n)**(n - j)"
_ROOTS = "(1/sqrt(j) + 1/sqrt(n - j))"


def _above_ratio(k: str) -> str:
    return f"log(binomial({k} + d, {k})) >= {k}*log(({k} + d)/{k})"


ENTRIES = [
    lemma(
        "binomial_mean_sum",
        "Integer(n), n >= 1",
        f"{_row('j*')} == n*x*(x + y)**(n - 1)",
        *_moment(""),
        "binomial_theorem; n := n - 1",
    ),
    lemma(
        "binomial_square_sum",
        "Integer(n), n >= 2",
        f"{_row('j**2*')} == n*x*((n - 1)*x*(x + y)**(n - 2) + (x + y)**(n - 1))",
        *_moment("j*"),
        "binomial_theorem; n := n - 1",
        "binomial_mean_sum; n := n - 1",
    ),
    lemma(
        "binomial_term",
        f"{_ORDERED}, x > 0, y > 0",
        "binomial(n, k)*x**k*y**(n - k) <= (x + y)**n",
        f"binomial(n, k)*x**k*y**(n - k) <= {_row('')}",
        "binomial_theorem",
    ),
    lemma(
        "binomial_below_power_of_two",
        _ORDERED,
        "log(binomial(n, k)) <= n*log(2)",
        "binomial_term; x := 1; y := 1",
        on=_PAIR,
        level=3,
    ),
    lemma(
        "falling_product_above",
        f"{_ORDERED}, n >= 1",
        "log(factorial(n)) - log(factorial(k)) <= (n - k)*log(n)",
        "ForAll((j, k, n), log(factorial(j)) - log(factorial(k)) <= (j - k)*log(n))",
        on=_PAIR,
        level=2,
    ),
    lemma(
        "falling_product_below",
        _ORDERED,
        "log(factorial(n)) - log(factorial(k)) >= (n - k)*log(k + 1)",
        on=_PAIR,
        level=2,
    ),
    lemma(
        "ratio_falls",
        "k >= 1, d >= 0",
        "k*log((k + 1 + d)/(k + 1)) <= k*log((k + d)/k)",
        "(k + 1 + d)/(k + 1) <= (k + d)/k",
        "log_order; x := (k + 1 + d)/(k + 1); y := (k + d)/k",
    ),
    lemma(
        "diagonal_step",
        "Integer(k), Integer(d), k >= 1, d >= 0",
        "log(binomial(k + 1 + d, k + 1)) == log(binomial(k + d, k)) + log((k + 1 + d)/(k + 1))",
    ),
    lemma(
        "binomial_above_ratio_apart",
        "Integer(k), Integer(d), k >= 1, d >= 0",
        _above_ratio("k"),
        "ratio_falls; k := n; for n := (1, oo)",
        "diagonal_step; k := n; for n := (1, oo)",
        _above_ratio("1"),
        f"ForAll((n, 1, oo), Implies({_above_ratio('n')}, {_above_ratio('(n + 1)')}))",
        f"induction; a := 1; Holds(P, n) := {_above_ratio('n')}",
    ),
    lemma(
        "binomial_above_ratio",
        f"{_ORDERED}, k >= 1",
        "log(binomial(n, k)) >= k*log(n/k)",
        "binomial_above_ratio_apart; d := n - k",
        on=_PAIR,
        level=3,
    ),
    lemma(
        "factorial_above_power",
        "Integer(k), k >= 1",
        "log(factorial(k)) >= k*log(k) - k + 1",
        on="factorial(k)",
        level=2,
    ),
    lemma(
        "binomial_below_ratio",
        f"{_ORDERED}, k >= 1",
        "log(binomial(n, k)) <= k*(1 + log(n/k))",
        "falling_product_above; k := n - k",
        "factorial_above_power",
        on=_PAIR,
        level=3,
    ),
    lemma("log_step_below", "x > 0", "(2 + x)*log(1 + x) <= 2*x + x**3/(6*(1 + x))"),
    lemma("log_step_above", "0 < x, x <= 1", "(2 + x)*log(1 + x) >= 2*x + 24*x**3/((12 + x)*(12 + 13*x))"),
    lemma(
        "stirling_excess_falls",
        "Integer(k), Integer(n), 1 <= k, k <= n",
        f"{_excess('n')} - 1/(12*n + 1) <= {_excess('k')} - 1/(12*k + 1)",
        "log_step_above; x := 1/j; for j := (_, 1, oo)",
    ),
    lemma(
        "stirling_excess_rises",
        "Integer(k), Integer(n), 1 <= k, k <= n",
        f"{_excess('n')} - 1/(12*n) >= {_excess('k')} - 1/(12*k)",
        "log_step_below; x := 1/j; for j := (_, 1, oo)",
    ),
    lemma(
        "robbins_above",
        "Integer(k), k >= 1",
        f"{_excess('k')} <= 1/(12*k)",
        "stirling_excess_rises; for n := (_, k, oo)",
        f"stirling_limit; a := k; u := 1; b := 0; c := {_excess('k')} - 1/(12*k)",
        on="factorial(k)",
        level=2,
    ),
    lemma(
        "robbins_below",
        "Integer(k), k >= 1",
        f"{_excess('k')} >= 1/(12*k + 1)",
        "stirling_excess_falls; for n := (_, k, oo)",
        f"stirling_limit; a := k; u := -1; b := -1; c := 1/(12*k + 1) - {_excess('k')}",
        on="factorial(k)",
        level=2,
    ),
    # In the form that the squeeze theorem asks for.
    lemma(
        "stirling_error",
        "Integer(n), n >= 1",
        "abs((log(factorial(n)) - (n + 1/2)*log(n) + n - log(2*pi)/2) - 0) <= abs(1/n - 0)",
        "robbins_above; k := n",
        "robbins_below; k := n",
    ),
    lemma(
        "binomial_entropy_above",
        _INNER,
        f"log(binomial(n, k)) <= {_ENTROPY} - log(2*pi*k*(n - k)/n)/2",
        "stirling_excess_falls",
        "robbins_below; k := n - k",
        on=_PAIR,
        level=3,
    ),
    lemma(
        "binomial_entropy_below",
        _INNER,
        f"log(binomial(n, k)) >= {_ENTROPY} - log(8*k*(n - k)/n)/2",
        "Implies(n >= 3, 1/(12*k) + 1/(12*(n - k)) - 1/(12*n + 1) <= 3/25)",
        "Or(And(n == 2, k == 1), n >= 3)",
        "robbins_below; k := n",
        "robbins_above",
        "robbins_above; k := n - k",
        on=_PAIR,
        level=3,
    ),
    lemma(
        "row_tilted",
        f"{_ORDERED}, 0 < x, x <= 1",
        "x**k*Sum(binomial(n, j), (j, 0, k)) <= (x + 1)**n",
        "x**k*Sum(binomial(n, j), (j, 0, k)) <= Sum(binomial(n, j)*x**j, (j, 0, k))",
        "sum_split; F[j] := binomial(n, j)*x**j; a := 0; b := k; c := n",
        "binomial_theorem; y := 1",
    ),
    lemma(
        "sauer",
        f"{_ORDERED}, k >= 1",
        "Sum(binomial(n, j), (j, 0, k)) <= (E*n/k)**k",
        "(k/n + 1)**n <= exp(k)",
        "row_tilted; x := k/n",
        on="row[n, k]",
        level=2,
    ),
    lemma(
        "row_term_below",
        f"{_ORDERED}, Integer(j), 0 <= j, j <= k, n >= 1",
        "binomial(n, j) <= binomial(k, j)*n**j",
        "falling_product_above; k := n - j",
        "factorial_rises; n := k - j; m := k",
        "log(binomial(n, j)) <= log(binomial(k, j)) + j*log(n)",
        "log_order; x := binomial(n, j); y := binomial(k, j)*n**j",
    ),
    lemma(
        "row_below_power",
        _ORDERED,
        "Sum(binomial(n, j), (j, 0, k)) <= (n + 1)**k",
        "Or(k == 0, k >= 1)",
        "row_term_below; for j := (0, k)",
        "Implies(k >= 1, Sum(binomial(n, j), (j, 0, k)) <= Sum(binomial(k, j)*n**j, (j, 0, k)))",
        "binomial_theorem; n := k; x := n; y := 1",
        on="row[n, k]",
        level=2,
    ),
    lemma(
        "row_part",
        _ORDERED,
        "Sum(binomial(n, j), (j, 0, k)) <= 2**n",
        "row_tilted; x := 1",
        on="row[n, k]",
        level=2,
    ),
    lemma(
        "binomial_mode",
        _INNER,
        f"{_MODE} <= (1/sqrt(k) + 1/sqrt(n - k))/sqrt(2*pi)",
        "binomial_entropy_above",
        f"{_MODE} <= sqrt(n/(2*pi*k*(n - k)))",
        "sqrt(n/(2*pi*k*(n - k))) <= (1/sqrt(k) + 1/sqrt(n - k))/sqrt(2*pi)",
    ),
    lemma(
        "inverse_roots",
        "Integer(n), n >= 2",
        f"Sum({_ROOTS}, (j, 1, n - 1)) <= 4*sqrt(n - 1) - 2",
        "Sum(1/sqrt(j), (j, 1, n - 1)) <= 2*sqrt(n - 1) - 1",
        "sum_reversed; F[j] := 1/sqrt(j); a := 1; b := n - 1",
    ),
    lemma(
        "maurer_inner",
        "Integer(n), n >= 2",
        f"2 + Sum({_MODES}, (j, 1, n - 1)) <= 2*sqrt(n)",
        "binomial_mode; for k := (_, 1, n - 1)",
        f"sum_monotone; D := (_, 1, n - 1); F[j] := {_MODES}; G[j] := {_ROOTS}/sqrt(2*pi)",
        "inverse_roots",
        "2 + (4*sqrt(n - 1) - 2)/sqrt(2*pi) <= 2*sqrt(n)",
        on="row[n, k]",
        level=3,
    ),
    lemma(
        "maurer",
        "Integer(n), n >= 1",
        f"Sum({_MODES}, (j, 0, n)) <= 2*sqrt(n)",
        "Or(n == 1, n >= 2)",
        "maurer_inner",
        f"sum_last; F[j] := {_MODES}; a := 0; b := n",
        f"sum_split; F[j] := {_MODES}; a := 0; b := 0; c := n - 1",
        f"Sum({_MODES}, (j, 0, 0)) == 1",
        f"Sum({_MODES}, (j, 0, n)) == 1 + Sum({_MODES}, (j, 0, n - 1))",
        f"Sum({_MODES}, (j, 0, n)) == 2 + Sum({_MODES}, (j, 1, n - 1))",
        f"Implies(n == 1, Sum({_MODES}, (j, 1, n - 1)) == 0)",
        on="row[n, k]",
        level=3,
    ),
]
