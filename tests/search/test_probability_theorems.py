"""Named theorems of probability, in plain text and from SymPy."""

import pytest
import sympy

from occam_sym import Derivation, Inf, NormalCDF, Sup, prove
from occam_sym.checking.decide import decide
from occam_sym.syntax import read_problem
from tests.sweeps import sampled

LOSSES = ["n >= 1", "0 < d < 1", "t > 0", "Independent(X[i], (i, 1, n))", "Always(0 <= X[i] <= 1)"]
LOSSES += ["Expect(X[i]) == p", "0 < p < 1"]
SIGNS = ["n >= 1", "Independent(X[i], (i, 1, n))", "Independent(s[i], (i, 1, n))", "Expect(s[i]) == 0"]
SIGNS += [
    "Independent(Vector(s[j], (j, 1, n)), Vector(X[j], (j, 1, n)))",
    "Always(Or(s[i] == 1, s[i] == -1))",
]
SIGNS += ["ForAll(h, ForAll((z, Reals), 0 <= f[h, z] <= 1))"]
MEAN = "Sum(X[i], (i, 1, n))/n"
DEVIATION, CORRELATION = "Sum(f[h, X[i]] - Expect(f[h, X[i]]), (i, 1, n))", "Sum(s[i]*f[h, X[i]], (i, 1, n))"

# Each claim has `#` for a value: the right one, and then a wrong one.
CLAIMS = [
    (f"Expect(Sup({DEVIATION}/n, h)) <= #*Expect(Sup({CORRELATION}/n, h))", SIGNS, "2", "1/2"),
    (f"Expect(Sup(-{DEVIATION}, h)) <= #*Expect(Sup({CORRELATION}, h))", SIGNS, "2", "1/2"),
    (f"Expect(Sup(abs({DEVIATION}), h)) <= #*Expect(Sup(abs({CORRELATION}), h))", SIGNS, "2", "1/2"),
    (f"Pr(kl({MEAN}, p) <= log(2/d)/(#*n)) >= 1 - d", LOSSES, "1", "4"),
    (f"Pr(p <= (t*{MEAN} + log(1/d)/(#*n))/(1 - exp(-t))) >= 1 - d", LOSSES, "1", "9"),
    (f"Pr(p > (1 - exp(-t*{MEAN} - log(1/d)/(#*n)))/(1 - exp(-t))) <= d", LOSSES, "1", "9"),
    (f"Pr(p <= kl_inv({MEAN}, log(1/d)/(#*n))) >= 1 - d", LOSSES, "1", "2"),
    (f"Pr({MEAN} >= p + t) <= exp(-#*n*kl(p + t, p))", [*LOSSES, "p + t < 1"], "1", "2"),
    (f"Pr({MEAN} <= p - t) <= exp(-#*n*kl(p - t, p))", [*LOSSES, "p - t > 0"], "1", "2"),
]


def problem(claim, assumptions, value):
    return read_problem(claim.replace("#", value), assumptions, ["n"], ["X[i]", "s[i]"])


@pytest.mark.parametrize(("claim", "assumptions", "right", "wrong"), sampled(CLAIMS, every=3, spread=True))
def test_only_the_right_constant_is_proved(claim, assumptions, right, wrong):
    assert decide(problem(claim, assumptions, right), 5).verdict == "proved"
    assert decide(problem(claim, assumptions, wrong), 0.5, refute=False, guidance=False).verdict != "proved"


UNION = "Pr(Exists((t, 1, oo), X[t] > 1)) <= Sum(Pr(X[t] > 1), (t, 1, oo))"


def test_a_union_bound_needs_no_convergence():
    result = prove(UNION, random="X[t]")
    assert result.verdict == "proved"
    assert result.reading.startswith("Implies(Integrable(")


def test_a_union_bound_does_not_pass_convergence_on():
    d = Derivation()
    d.random("X[t]")
    union = d.step(UNION)
    assert union.verdict == "proved"
    assert d.step("Integrable(Pr(X[t] > 1), (t, 1, oo))", by=union).verdict != "proved"
    small = d.step("Sum(Pr(X[t] > 1), (t, 1, oo)) <= 1/2", cite="given")
    assert d.step("Pr(Exists((t, 1, oo), X[t] > 1)) <= 1/2", by=[union, small]).verdict == "proved"


def test_the_normal_distribution_function_in_sympy():
    x = sympy.Symbol("x", real=True)
    assert abs(NormalCDF(1).evalf() - 0.8413447460685429) < 1e-15
    assert sympy.lambdify(x, NormalCDF(x))(0.0) == 0.5
    assert sympy.simplify(NormalCDF(x).diff(x) - NormalCDF(x).rewrite(sympy.erf).diff(x)) == 0
    assert prove(sympy.Eq(NormalCDF(-x), 1 - NormalCDF(x))).verdict == "proved"
    assert prove(sympy.Eq(sympy.erf(x / sympy.sqrt(2)), 2 * NormalCDF(x) - 1)).verdict == "proved"
    assert prove(sympy.erfc(x) <= 1).verdict == "refuted"


def test_suprema_in_sympy():
    a, x, y = sympy.Symbol("a"), sympy.Symbol("x"), sympy.Symbol("y", positive=True)
    assert prove(sympy.Eq(Sup(a * x - x**2 / 2, (x, sympy.Reals)), a**2 / 2)).verdict == "proved"
    assert (
        prove(sympy.Eq(Sup(x * (1 - x), (x, sympy.Interval(0, 1))), sympy.Rational(1, 4))).verdict == "proved"
    )
    assert prove(sympy.Eq(Inf(y + 1 / y, (y, sympy.Reals)), 2)).verdict == "proved"
