"""The axioms and rules on sets, suprema, vectors and calculus, against an evaluator of their own."""

import pytest

from occam_sym.kernel.axioms import axiom
from occam_sym.kernel.calculus import antiderivative, differentiate
from occam_sym.kernel.logic import assume, domain_kind, instance, member, rebind
from occam_sym.kernel.theorem import Rejected
from occam_sym.syntax.schemas import parse_schema
from occam_sym.terms.binding import substitute
from occam_sym.terms.term import TRUE, Term, apply, var
from tests.soundness.floating import Model

DISCRETE = [
    "vector",
    "has_sup",
    "has_inf",
    "inf",
    "sup",
    "sum_where",
    "sum_point",
    "sum_support",
    "sum_finite",
]
SMOOTH = ["sin_add", "cos_subtract", "sin_cos_values", "Phi", "Phi_mirror", "Gamma_step", "Gamma_values"]
SMOOTH += ["interval", "smooth_integrable", "improper_integral", "substitution"]
x = var("x")


def outcomes(statement, models):
    """The truth of the conclusion, in each model that meets the premises."""
    premises, conclusion = statement.args if statement.op == "Implies" else (TRUE, statement)
    return {bool(model.of(conclusion)) for model in models if model.of(premises)}


def domain(text):
    return parse_schema(f"ForAll((x, {text}), True)").args[1]


@pytest.mark.parametrize("name", DISCRETE)
def test_an_axiom_holds_on_small_sets(name):
    assert outcomes(axiom(name).conclusion, map(Model, range(150))) == {True}


@pytest.mark.parametrize("name", SMOOTH)
def test_an_axiom_holds_of_a_smooth_function(name):
    statement = substitute(axiom(name).conclusion, {parse_schema("F[x]"): parse_schema("exp(-2*x**2)")})
    models = [Model(0, a=-1, b=0.5, c=1.3, x=1.7, y=0.3), Model(0, a=1, b=0, c=0.01, x=-0.4, y=2)]
    assert outcomes(statement, models) == {True}


@pytest.mark.parametrize(
    "text",
    [
        "Equivalent(Sup(F[x], (x, D)) <= c, ForAll((x, D), F[x] <= c))",
        "Inf(F[x], (x, D)) == -Sup(F[x], (x, D))",
        "Implies(ForAll((x, C), Or(In(x, D), F[x] == 0)), Sum(F[x], (x, C)) == Sum(F[x], (x, D)))",
        "Sum(Indicator(x == y), (x, D)) == 1",
    ],
)
def test_an_axiom_without_its_side_condition_would_be_caught(text):
    assert False in outcomes(parse_schema(text), map(Model, range(150)))


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{name}(x**2 + 1)"
            for name in ("sin", "cos", "sinh", "cosh", "tanh", "log2", "NormalCDF", "sqrt")
        ),
        "Sum(log(x + i)*Sum(x**i, (i, 1, i)), (i, 1, 3))",
        "Sum(x, (x, 1, 3))*x",
        "abs(x - 2)*GammaFunction(y)/x",
    ],
)
def test_a_derivative_of_the_table_is_the_slope(text):
    theorem = differentiate(Term("random", [x, domain("Reals"), parse_schema(text)]), var("i"))
    assert outcomes(theorem.conclusion, [Model(0, i=point, y=2) for point in (0.3, 1.25)]) == {True}


def test_an_unknown_function_must_be_differentiable():
    function = parse_schema("Derivative(f[y, 2*x]*g[x, x], x)").args[0]
    premises = parse_schema("And(Differentiable(f[y, y'], y', 2*t), Differentiable(g[x, x], x, t))")
    assert differentiate(function, var("t")).conclusion.args[0] is premises


@pytest.mark.parametrize(
    ("integral", "g", "expected"),
    [
        ("Integral(x*exp(x), (x, a, 2))", "(x - 1)*exp(x)", {True}),
        ("Integral(1/sqrt(x), (x, 0, a))", "2*sqrt(x)", {True}),
        ("Integral(x, (x, a, 2))", "x**2", set()),
        ("Integral(1/x**2, (x, -1, a))", "-1/x", set()),
    ],
)
def test_an_antiderivative_gives_the_integral_only_if_it_is_one(integral, g, expected):
    theorem = antiderivative(parse_schema(integral), parse_schema(g))
    assert outcomes(theorem.conclusion, [Model(0, a=1)]) == expected


def test_a_new_body_reaches_only_the_binders_that_it_is_about():
    agreement = assume(parse_schema("ForAll((i, 1, n), F[i] == c)"))
    term = parse_schema("Sup(F[j], (j, 1, n)) + Sup(F[j], (j, 0, n)) + Sum(Sup(F[i], (i, 1, n)), (n, 1, 9))")
    expected = apply("add", parse_schema("Sup(c, (i, 1, n))"), *term.args[1:])
    assert rebind(term, "Sup", agreement).conclusion.args[1] is expected


@pytest.mark.parametrize("text", ["Range(0, n)", "Interval(0, n)", "Where((y, D), y < n)", "Reals"])
def test_membership_is_what_the_domain_says(text):
    assert outcomes(member(x, domain(text)).conclusion, map(Model, range(40))) == {True}


def test_nothing_is_substituted_for_a_named_set():
    with pytest.raises(Rejected):
        instance(domain_kind(domain("Set(S)")), domain("Set(S)"), domain("Reals"))


@pytest.mark.parametrize("text", ["Space(S)", "Interval(0, 1)", "Where((y, Sample), y > 0)"])
def test_other_domains_are_not_known_to_count_or_to_have_mass_one(text):
    with pytest.raises(Rejected):
        domain_kind(domain(text))
