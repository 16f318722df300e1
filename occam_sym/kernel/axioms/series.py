"""Finite sums and products, and series."""

from occam_sym.kernel.axioms.notation import converges, given, sums_to

_RANGE = "Integer(a), Integer(b)"

DEFINITIONS = {
    "range_empty": given("b < a", "And(Sum(F[i], (i, a, b)) == 0, Product(F[i], (i, a, b)) == 1)"),
    "sum_last": given(f"{_RANGE}, a <= b", "Sum(F[i], (i, a, b)) == Sum(F[i], (i, a, b - 1)) + F[b]"),
    "product_last": given(
        f"{_RANGE}, a <= b", "Product(F[i], (i, a, b)) == Product(F[i], (i, a, b - 1))*F[b]"
    ),
}

AXIOMS = {
    "range_finite": "Integrable(F[i], (i, a, b))",
    "series_split": given(
        f"{_RANGE}, a <= b + 1, Or({converges('F[i]', 'i, a, oo')}, {converges('F[i]', 'i, b + 1, oo')})",
        f"And({converges('F[i]', 'i, b + 1, oo')}, "
        + sums_to("F[i]", "i, a, oo", "Sum(F[i], (i, a, b)) + Sum(F[i], (i, b + 1, oo))")
        + ")",
    ),
    "series_shift": given(
        f"Integer(a), Integer(n), {converges('F[i + n]', 'i, a - n, oo')}",
        sums_to("F[i]", "i, a, oo", "Sum(F[i + n], (i, a - n, oo))"),
    ),
    "series_bounded": given(
        "Integer(a), ForAll((n, a, oo), And(F[n] >= 0, Sum(F[i], (i, a, n)) <= c))",
        f"And({converges('F[i]', 'i, a, oo')}, Sum(F[i], (i, a, oo)) <= c)",
    ),
    "archimedes": given("ForAll((n, a, oo), n*x <= c)", "x <= 0"),
    "geometric_series": given("-1 < x, x < 1", sums_to("x**i", "i, 0, oo", "1/(1 - x)")),
    "exponential_series": sums_to("x**i/factorial(i)", "i, 0, oo", "exp(x)"),
    "euler_series": sums_to("1/i**2", "i, 1, oo", "pi**2/6"),
}
