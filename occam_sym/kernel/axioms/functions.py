"""The elementary functions. Their derivatives are in `kernel/calculus.py`."""

from occam_sym.kernel.axioms.notation import given, sums_to

_STIRLING = "log(factorial(n)) - (n + 1/2)*log(n) + n - log(2*pi)/2"

DEFINITIONS = {
    "e": "E == exp(1)",
    "log2": "log2(x) == log(x)/log(2)",
    "power": given("x > 0", "x**y == exp(y*log(x))"),
    "power_of_zero": given("y > 0", "0**y == 0"),
    "power_step": given("Integer(n), Or(n >= 0, x != 0)", "x**(n + 1) == x**n*x"),
    "sqrt": given("x >= 0", "And(sqrt(x) >= 0, sqrt(x)**2 == x)"),
    "quotient": given("y != 0", "x/y*y == x"),
    "cosh": "cosh(x) == (exp(x) + exp(-x))/2",
    "sinh": "sinh(x) == (exp(x) - exp(-x))/2",
    "tanh": "tanh(x) == sinh(x)/cosh(x)",
    "abs": "And(Implies(x >= 0, abs(x) == x), Implies(x <= 0, abs(x) == -x))",
    "min": "And(Implies(x <= y, min(x, y) == x), Implies(x >= y, min(x, y) == y))",
    "max": "And(Implies(x >= y, max(x, y) == x), Implies(x <= y, max(x, y) == y))",
    "floor": "And(Integer(floor(x)), floor(x) <= x, x < floor(x) + 1)",
    "ceil": "And(Integer(ceil(x)), ceil(x) >= x, x > ceil(x) - 1)",
    "piecewise": (
        "And(Implies(Holds(P), Piecewise((x, Holds(P)), (y, True)) == x),"
        " Implies(Not(Holds(P)), Piecewise((x, Holds(P)), (y, True)) == y))"
    ),
    "indicator": "And(Implies(Holds(P), Indicator(Holds(P)) == 1), Implies(Not(Holds(P)), Indicator(Holds(P)) == 0))",
    "factorial_step": given("Integer(n), n >= 1", "factorial(n) == n*factorial(n - 1)"),
    "binomial": given(
        "Integer(n), Integer(k), 0 <= k, k <= n",
        "binomial(n, k) == factorial(n)/(factorial(k)*factorial(n - k))",
    ),
    "binomial_outside": given("Integer(n), Integer(k), n >= 0, Or(k < 0, k > n)", "binomial(n, k) == 0"),
    "Phi": sums_to("exp(-t**2/2)/sqrt(2*pi)", "t, Where((y, Line), x <= y)", "NormalCDF(-x)"),
    "Gamma": given("x > 0", sums_to("t**(x - 1)*exp(-t)", "t, Where((y, Line), 0 <= y)", "GammaFunction(x)")),
}

AXIOMS = {
    "exp_zero": "exp(0) == 1",
    "exp_add": "exp(x + y) == exp(x)*exp(y)",
    "exp_positive": "exp(x) > 0",
    "exp_log": given("x > 0", "exp(log(x)) == x"),
    "log_exp": "log(exp(x)) == x",
    # The error of Stirling's formula tends to 0.
    "stirling_limit": given(f"ForAll((n, a, oo), u*({_STIRLING}) >= c + b/n)", "c <= 0"),
    "binomial_counts": given("Integer(n), Integer(k), n >= 0", "Integer(binomial(n, k))"),
    "binomial_theorem": given(
        "Integer(n), n >= 0", "Sum(binomial(n, j)*x**j*y**(n - j), (j, 0, n)) == (x + y)**n"
    ),
    "sin_add": "sin(x + y) == sin(x)*cos(y) + cos(x)*sin(y)",
    "cos_subtract": "cos(x - y) == cos(x)*cos(y) + sin(x)*sin(y)",
    "sin_cos_values": "And(sin(0) == 0, cos(0) == 1, sin(pi/2) == 1, cos(pi/2) == 0)",
    "Phi_mirror": "NormalCDF(-x) == 1 - NormalCDF(x)",
    "Gamma_step": given("x > 0", "And(GammaFunction(x) > 0, GammaFunction(x + 1) == x*GammaFunction(x))"),
    "Gamma_values": "And(GammaFunction(1) == 1, GammaFunction(1/2) == sqrt(pi))",
}
