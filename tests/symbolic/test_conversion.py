from fractions import Fraction

import pytest
import sympy
from sympy import Function, IndexedBase, Rational, Sum, Symbol, exp, log, sqrt, symbols

from occam_sym import Bin, Bin_inv, Exists, InputError, Pr, SumOver, kl
from occam_sym.balls.evaluate import Undecided, Undefined, decide_closed, enclose
from occam_sym.symbolic import from_sympy, to_sympy
from occam_sym.symbolic.inward import Reader
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import substitute
from occam_sym.terms.term import as_term, var
from tests.cases import load, problem_of

x, y, m, k, p, n, i, h, delta = symbols("x y m k p n i h delta")
w, e = Function("w"), Function("e")


def back(text):
    return show(from_sympy(to_sympy(parse(text))))


@pytest.mark.parametrize(
    "text",
    [
        "x/x >= 1",
        "exp(log(x)) == x",
        "sqrt(x)**2 == x",
        "x - x <= 0",
        "1/(1/x) == x",
        "0*log(x) == 0",
        "2*3 == 6",
        "1 + 1 == 2",
        "x**0 == 1",
        "1/0 > 0",
        "9**(9**(9**9)) > 0",
        "1/2**1000000 > 0",
        "kl(q, p) < oo",
        "-oo < x",
        "Not(x < 1)",
        "Implies(x > 0, log(x) < x)",
        "Or(x == 0, 1/x != 0)",
        "And(x > 0, log(x) < 1)",
        "Integer(x/2)",
        "Piecewise((1/x, x > 0), (0, True)) >= 0",
        "Piecewise((1, Piecewise((1/x, y > 0)) > 0), (2, False)) > 0",
        "Bin(10, 2, 1/2) <= kl_inv(0, 1)",
        "Sum(x[i], (i, 1, n)) <= Product(x[i, j], (j, a, b))",
        "Sum(Sum(x[j], (j, 1, i)), (i, 1, n)) >= 0",
        "Sum(1/i**2, (i, 1, oo)) < 2",
        "Sum(1, h) <= H",
        "Pr(Exists(h, e(h) > Bin_inv(m, k(h), delta))) <= Expect(Indicator(X > 0))",
        "Expect(f(h), h, Q[S]) <= Pr(f(h) > 0, h, P)",
        "ForAll((i, 1, n), Always(X[i] >= 0))",
        "Exists((x, Reals), x > 1)",
        "Independent(X[i], (i, 1, n))",
        "Independent(X, Y)",
        "IsBinomial(X, m, p)",
        "Integrable(X)",
        "Integrable(w(h), h)",
        "Integrable(x[i], (i, 0, oo))",
        "Expect(ExpectGiven(X, Y)) == Expect(X)",
        "floor(x) <= ceil(abs(x))",
        "min(x, y) <= max(1, factorial(n), binomial(n, k))",
    ],
)
def test_a_formula_comes_back_as_it_was_written(text):
    assert back(text) == text


def test_a_contradiction_is_not_collapsed():
    assert from_sympy(to_sympy(parse("And(log(x) > 1, log(x) <= 1)"))).op == "And"


def test_a_formula_with_nothing_to_simplify_is_the_one_a_user_would_type():
    assert to_sympy(parse("Bin(m,k,p) <= exp(-m*kl(k/m,p))")) == (Bin(m, k, p) <= exp(-m * kl(k / m, p)))
    assert to_sympy(parse("x - 3*y/(2*m) + 1")) == x - 3 * y / (2 * m) + 1
    assert to_sympy(parse("Sum(delta*w(h), h)")) == SumOver(delta * w(h), h)


def test_random_variables_lose_their_hidden_sample_point():
    problem = problem_of(next(c for c in load("probability") if c["id"] == "occam-razor-pr"))
    bad = Exists(h, e(h) > Bin_inv(m, Function("k")(h), delta * w(h)))
    assert to_sympy(problem.claim) == (Pr(bad) <= delta)


def outcome(formula, point):
    try:
        return decide_closed(substitute(formula, point))
    except (Undefined, Undecided) as error:
        return Undefined if isinstance(error, Undefined) else None


@pytest.mark.parametrize("values", [(3, Fraction(1, 4)), (0, 0), (-2, Fraction(-3, 2))])
def test_every_labelled_claim_keeps_its_truth_and_its_domain(values):
    compared = 0
    for case in load("claims"):
        claim = parse(case["claim"])
        returned = from_sympy(to_sympy(claim))
        assert returned.free == claim.free
        point = {
            var(name): as_term(
                values[0] if case["vars"][name] == "integer" else values[1] / Fraction(place + 1)
            )
            for place, name in enumerate(sorted(claim.free))
        }
        if "oo" not in case["claim"]:
            before, after = outcome(claim, point), outcome(returned, point)
            compared += before is not None and after is not None
            assert None in (before, after) or before == after, case["id"]
    assert compared > 80


@pytest.mark.parametrize("last", range(-3, 8))
def test_reversed_limits_keep_their_meaning_both_ways(last):
    point = {var("n"): as_term(last)}
    for kind in (Sum, sympy.Product):
        theirs = kind(i**2 + 1, (i, 5, n))
        assert str(enclose(substitute(from_sympy(theirs), point))) == str(theirs.subs(n, last).doit())
        ours = parse(f"{kind.__name__}(i**2 + 1, (i, 5, n))")
        assert str(to_sympy(ours).subs(n, last).doit()) == str(enclose(substitute(ours, point)))


def test_limits_known_to_be_in_order_stay_plain():
    count = Symbol("n", integer=True, nonnegative=True)
    assert show(from_sympy(Sum(i, (i, 1, count)))) == "Sum(i, (i, 1, n))"
    assert to_sympy(parse("Sum(i, (i, 1, n))"), {"n": count}) == Sum(i, (i, 1, count))
    asked = []
    to_sympy(parse("Sum(Sum(1, (j, 1, i)), (i, 1, n))"), holds=lambda f: asked.append(show(f)))
    assert asked == ["ForAll((i, 1, n), 1 <= i + 1)", "1 <= n + 1"]


def test_evaluation_lets_sympy_propose():
    assert to_sympy(parse("Sum(2*i/2, (i, 1, n)) + x/x"), evaluate=True).doit() == n**2 / 2 + n / 2 + 1
    assert to_sympy(parse("log2(8) + sqrt(4)"), evaluate=True).simplify() == 5


def test_a_float_is_its_binary_value():
    assert from_sympy(sympy.Float(0.1)) is as_term(Fraction(0.1))
    assert from_sympy(-0.5) is as_term(Fraction(-1, 2))
    assert from_sympy(sympy.Float(2) ** -(10**9)).size < 10


def test_sympy_forms_read_naturally():
    assert show(from_sympy(sqrt(log(1 / delta) / m) - x / 2)) == "sqrt(log(1/delta)/m) - x/2"
    assert show(from_sympy(Rational(-2, 3) * x / sqrt(y))) == "-(2*x/(3*sqrt(y)))"
    assert show(from_sympy(Symbol(r"\hat{e}") + Symbol("E"))) == "E_ + hat_e"
    assert show(from_sympy(sympy.gamma(Symbol("n", integer=True) + 1))) == "factorial(n)"


def test_own_assumptions_are_gathered():
    reader = Reader()
    a, b, j = Symbol("a", positive=True, integer=True), Symbol("b", odd=True), Symbol("j", positive=True)
    z, f = IndexedBase("z", nonnegative=True), Function("f", negative=True)
    reader.read(a + b + x + Sum(z[j], (j, 1, a)) + f(Symbol("h", integer=True)))
    assert {show(term): assumed for term, assumed in reader.assumed.items()} == {
        "a": ["integer", "positive"],
        "b": ["integer", "odd"],
        "x": [],
        "z[j]": ["nonnegative"],
        "f(h)": ["negative"],
    }


def deep():
    nested = x
    for _ in range(5000):
        nested = sympy.Basic.__new__(sympy.Add, nested, y)
    return nested


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: "__import__('os')", "neither a number"),
        (lambda: sympy.tan(x), "tan has no counterpart"),
        (lambda: x + sympy.I, "not a real number"),
        (lambda: x + Symbol("x", positive=True), "both called x"),
        (lambda: Symbol("n", prime=True), "prime"),
        (lambda: Symbol("z", imaginary=True), "cannot express"),
        (lambda: Symbol("z", rational=True), "cannot express"),
        (lambda: Symbol("z", finite=False), "cannot express"),
        (lambda: Function("log")(x), "not the built-in"),
        (lambda: sympy.And(x, y), "of statements|wrong arguments"),
        (deep, "nested at most"),
    ],
)
def test_what_has_no_counterpart_is_refused(build, message):
    with pytest.raises(InputError, match=message):
        from_sympy(build())


def test_an_integral_and_a_derivative_are_read_as_their_text_is():
    x, y = sympy.symbols("x y")
    assert from_sympy(sympy.Integral(x, (x, 0, y), (y, 0, 1))) is parse(
        "Integral(Integral(x, (x, 0, y)), (y, 0, 1))"
    )
    assert from_sympy(sympy.Derivative(sympy.exp(x), x, 2)) is parse("Derivative(Derivative(exp(x), x), x)")
    with pytest.raises(InputError, match="both its limits"):
        from_sympy(sympy.Integral(x, x))
