"""Verdicts that would be right of a formula which the user did not mean."""

import pytest
import sympy

from occam_sym import Derivation, Exists, Pr, prove
from occam_sym.checking.decide import decide
from occam_sym.errors import InputError
from occam_sym.symbolic.binders import Expect, ForAll
from occam_sym.syntax import read_problem, show


def verdict(claim, assume=(), **declared):
    return decide(read_problem(claim, assume, **declared), 1, refute=False, guidance=False).verdict


def test_a_distribution_that_is_declared_random_is_not_fixed():
    claim = "Expect(Expect(f(h), h, Q)*X) == Expect(Expect(f(h), h, Q) + 0*X)*Expect(X)"
    assume = ["Integrable(X)", "0 <= f(h) <= 1"]
    assert verdict(claim, assume, random=["X"]) == "proved"
    assert verdict(claim, assume, random=["X", "Q"]) == "unknown"
    with pytest.raises(InputError, match="Q is random"):
        read_problem("Expect(f(h), h, Q[t]) > 0", random=["Q[t]"])


def test_what_holds_for_the_draws_of_one_distribution_says_nothing_of_another():
    assume = ["Expect(log(f(h)), h, Q) <= 1", "Integrable(f(h), h, P)", "Integrable(f(h), h, Q)"]
    assert verdict("Expect(f(h), h, Q) > 0", assume) == "proved"
    assert verdict("Expect(f(h), h, P) > 0", assume) == "unknown"


@pytest.mark.parametrize(
    ("claim", "assumption"),
    [("Sum(x[i], (i, 1, n)) + x[0] > 100", "x[i] <= 1/i"), ("Sum(x[i], (i, -1, n)) > 100", "0 <= x[i] <= i")],
)
def test_an_assumption_that_fails_at_an_index_in_use_proves_nothing(claim, assumption):
    with pytest.raises(InputError, match="at some index"):
        verdict(claim, [assumption], integer=["n"])


@pytest.mark.parametrize(
    ("claim", "complaint"),
    [
        ("Expect(tan(x), x, Q) <= 1", "tan is not supported"),
        ("Expect(ReLU(x), x, Q) >= 0", "ReLU is not supported"),
        ("Expect(Exp(x), x, Q) > 0", "write exp"),
        ("exp[x] > 0", r"write exp\(...\)"),
        ("Sum(Log[i], (i, 1, n)) >= 0", r"write log\(...\)"),
        ("cos[x] <= 1", "write cos"),
        ("E[X**2] >= E[X]**2", "Expect"),
        ("eˣ > 0", "unexpected"),
        ("pᵏ <= 1", "unexpected"),
        ("Expect(x, x, Reals) > 0", "write Expect"),
    ],
)
def test_what_looks_like_a_known_function_is_not_an_unknown_one(claim, complaint):
    with pytest.raises(InputError, match=complaint):
        read_problem(claim)


def test_names_that_only_resemble_those_are_read():
    assert verdict("kl[i] + pi[i] + xᵢ + exp >= kl[i] + pi[i] + xᵢ + exp") == "proved"


@pytest.mark.parametrize(
    ("limits", "reading"),
    [
        (["1 <= i <= n"], "Implies(And(1 <= i, i <= n), x[i] >= 0)"),
        (["i != j", "j > 2"], "Implies(i != j, x[i] >= 0)"),
        (["Integer(i/2)", "i <= log(n)"], "Implies(And(Integer(i/2), i <= log(n)), x[i] >= 0)"),
        (["i**2 <= n", "2**i > 1"], "Implies(And(i**2 <= n, 2**i > 1), x[i] >= 0)"),
        (["And(i > 0, y[i] > 0)"], "x[i] >= 0"),
    ],
)
def test_an_assumption_about_every_index_keeps_to_the_limits_of_that_index(limits, reading):
    problem = read_problem("Sum(x[i], (i, 0, n)) >= 0", [*limits, "x[i] >= 0"])
    assert show(problem.assumptions[-1]) == f"ForAll((i, Reals), {reading})"


@pytest.mark.parametrize("limit", ["log(i) > 0", "1/i <= n", "sqrt(i) <= n", "i**n <= 5"])
def test_a_limit_that_may_be_undefined_is_refused_and_not_dropped(limit):
    with pytest.raises(InputError, match=r"assumption 1.* as in ForAll\(\(i, 1, n\)"):
        read_problem("Sum(x[i], (i, 0, n)) >= 0", [limit, "x[i] >= 0"])


@pytest.mark.parametrize(
    ("claim", "limits", "inside", "outside"),
    [
        ("Pr(f[x] > 0, x, Q) >= 0", ["0 <= x <= 1"], "1/2", "2"),
        ("Sum(f[x]**2, (x, 1, 2)) >= 0", ["x**2 <= 9"], "-3", "4"),
        ("Sum(f[x]**2, (x, 1, 2)) >= 0", ["abs(x) <= 9"], "3", "-10"),
    ],
)
def test_an_assumed_range_is_kept_where_its_variable_is_also_bound(claim, limits, inside, outside):
    assume = [*limits, "f[x] >= 0"]
    assert verdict(f"And({claim}, f[{inside}] >= 0)", assume) == "proved"
    assert verdict(f"And({claim}, f[{outside}] >= 0)", assume) == "unknown"


def test_the_limits_of_one_index_reach_through_another():
    assume, whole = ["1 <= j <= i <= n", "x[i] >= 0"], {"integer": ["n"]}
    assert verdict("Sum(Sum(x[i]*y[j]**2, (j, 1, i)), (i, 1, n)) >= 0", assume, **whole) == "proved"
    assert verdict("Sum(Sum(x[i]*y[j]**2, (j, 0, i)), (i, 0, n)) >= 0", assume, **whole) == "unknown"


def test_what_is_assumed_at_each_integer_is_not_assumed_between_them():
    claim = "Sum(x[i], (i, 1, n)) + x[{}] >= 0"
    assert verdict(claim.format("n + 1"), ["x[i] >= 0"], integer=["i", "n"]) == "proved"
    assert verdict(claim.format("1/2"), ["x[i] >= 0"], integer=["i", "n"]) == "unknown"


@pytest.mark.parametrize(
    ("claim", "advice"),
    [
        ("Expect(X**2) <= Expect(X)**2", "column 1: nothing .* is random: .* --random 'X'"),
        ("Pr(a*X[i] > 0) <= 1", r"--random 'X\[i\]'"),
        ("Pr(Exists(h, k(h) > 0)) <= 1", r"--random 'k\(h\)'"),
        ("Expect(Z*Y) == Expect(Z)*Expect(Y)", "column 26: .* --random 'Y'"),
        ("Implies(Independent(Z, Y), Expect(Z) > 0)", "--random 'Y'"),
        ("Expect(X**2, h, P) <= Expect(X, h, P)**2", r"depends on h: .* X\(h\)"),
    ],
)
def test_a_mean_of_nothing_random_is_bad_input(claim, advice):
    with pytest.raises(InputError, match=advice):
        read_problem(claim, random=["Z"])


def test_a_verdict_names_what_it_took_as_fixed_under_a_mean():
    result = prove("Expect(X*Y) == Y*Expect(X)", "Integrable(X)", random="X")
    assert (result.verdict, result.fixed) == ("proved", ("Y",))
    assert "taken as fixed: Y" in repr(result)
    assert prove("Expect(Expect(X) + 1) > Expect(X)", "Integrable(X)", random="X").fixed == ()


def test_nothing_is_assumed_beyond_the_limits_of_an_index():
    assume = ["1 <= i <= n", "x[i] >= 0"]
    assert verdict("Sum(x[i], (i, 1, n)) >= 0", assume, integer=["n"]) == "proved"
    assert verdict("Sum(x[i], (i, 0, n)) >= 0", assume, integer=["n"]) == "unknown"
    i, n = sympy.symbols("i n", integer=True, positive=True)
    x = sympy.IndexedBase("x")
    assert prove(sympy.Sum(x[i], (i, 0, n)) >= 0, x[i] >= 0).verdict == "refuted"


def test_an_instance_keeps_to_the_limits_of_its_index():
    d = Derivation()
    cited = d.step("f[y] <= y", assume="y > 0", cite="a book").at(y="x[i]")
    d.integer("n")
    d.assume("1 <= i <= n", "x[i] > 0")
    for first in (1, 0):
        d.step(f"Sum(f[x[i]], (i, {first}, n)) <= Sum(x[i], (i, {first}, n))", by=cited)
    assert [step.verdict == "proved" for step in d.check(1, jobs=1)[1:]] == [True, False]


def test_a_step_keeps_an_integer_that_only_its_law_has():
    d = Derivation()
    d.random("k ~ Binomial(n**2 + 1, 1/2)")
    d.assume("Expect(k) == c")
    d.step("c >= 1/2", by=d.step("c >= 1/2", integer="n"))
    assert [step.verdict == "proved" for step in d.check(1, jobs=1)] == [True, False]


def test_a_name_for_a_conditional_expectation_is_random():
    d = Derivation()
    d.random("X", "Y")
    d.let("c", "ExpectGiven(X, Y)")
    named = d.step("Pr(c > Expect(c*X)) <= 1")
    assert named.problem == d.step("Pr(ExpectGiven(X, Y) > Expect(ExpectGiven(X, Y)*X)) <= 1").problem
    assert "is random" in d.step("c > 0").settled.message


def test_a_bound_sympy_symbol_keeps_its_own_assumptions():
    x, n = sympy.Symbol("x", positive=True), sympy.Symbol("n", integer=True)
    assert prove(ForAll((x, sympy.Reals), x + 1 / x >= 2)).verdict == "proved"
    half = prove(Exists((n, sympy.Reals), sympy.Eq(2 * n, 1, evaluate=False)), timeout=0.3)
    assert half.reading == "Exists((n, Reals), And(Integer(n), 2*n == 1))"
    assert prove(Expect(x, x, sympy.Symbol("Q")) > 0, timeout=0.3).given == ("x > 0",)


def test_the_reciprocal_of_a_huge_power_is_no_integer():
    assert verdict("Integer((10**100)**-64)") == "unknown"


def test_no_part_of_a_sympy_or_is_lost_where_another_is_undefined():
    x, y = sympy.symbols("x y")
    for other in (x**2 / 3 >= 4, sympy.log(y) > 5, sympy.log(-x) > 5, sympy.sqrt(y) + 1 / y > 5):
        assert prove(x > 0, sympy.Or(sympy.log(x) > 5, other)).verdict == "refuted"
    assert prove(sympy.Or(x**3 / 2 <= 0, sympy.log(x) < x)).verdict == "proved"


def test_a_count_is_not_declared_positive():
    m, k = sympy.symbols("m k", positive=True, integer=True)
    with pytest.raises(InputError, match="may be 0"):
        prove(Expect(k) >= m / (m + 1), random="k ~ Binomial(m, 1/100)")


def test_an_assumption_that_fails_at_a_symbolic_limit_proves_nothing():
    with pytest.raises(InputError, match="at some index"):
        verdict("Sum(x[i], (i, a, b)) > 100", ["0 <= x[i] <= i", "a <= b < 0"], integer=["a", "b"])


@pytest.mark.parametrize("assumption", ["Expect(log(k)) <= c", "Always(k < m)"])
def test_an_assumption_that_rules_out_a_possible_count_proves_nothing(assumption):
    with pytest.raises(InputError, match="contradict a law"):
        verdict(
            "Pr(k == 0) == 0",
            [assumption, "m >= 1", "0 < p < 1"],
            integer=["m"],
            random=["k ~ Binomial(m, p)"],
        )


def test_a_witness_may_not_break_a_cited_step():
    d = Derivation()
    cited = d.step("x <= Sum(2**-i*y, (i, 1, oo))", cite="elsewhere")
    d.step("cosh(x)**2 - sinh(x)**2 + x <= 1 + y", by=cited)
    assert d.check(timeout=1, jobs=1)[-1].verdict != "refuted"


def test_an_event_that_sympy_has_evaluated_gives_no_verdict():
    k = sympy.Symbol("k", positive=True, integer=True)
    assert prove(sympy.Ge(Pr(k >= 1), 1, evaluate=False), random="k ~ Binomial(2, 1/2)").verdict == "unknown"
