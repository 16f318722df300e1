from functools import cache

import pytest
import sympy
from flint import ctx

import occam_sym.relaxation.api
from occam_sym import InputError, kl, relax
from occam_sym.kernel.certificate import verify
from occam_sym.library.proofs import statements
from occam_sym.relaxation import replacements
from occam_sym.search.refuter import find_witness
from occam_sym.syntax import read_problem
from tests.cases import load

PATIENT = 120  # so that a busy machine does not cut a search short
q, p, c, m, k, w, delta = sympy.symbols("q p c m k w delta")


@cache
def found(relation, unknown, *assume, **options):
    return relax(relation, unknown, assume, timeout=PATIENT, **options)


def bounds(*question, **options):
    return [form.bound for form in found(*question, **options).forms]


def has(expressions, wanted, point):
    return any(abs((e - wanted).subs(point).evalf(30)) < 1e-25 for e in expressions)


def test_the_classic_forms_of_kl_come_from_the_relation_alone():
    forms = found("kl(q,p) <= c", "p")
    sqrt = sympy.sqrt
    for wanted in (q + sqrt(c / 2), q + c + sqrt(c**2 + 2 * q * c), q + sqrt(2 * q * c) + 2 * c):
        assert wanted in forms
    assert {form.result.verdict for form in forms.forms} == {"proved"}
    assert len(set(forms)) == len(forms)


def test_each_certificate_replays_and_states_the_bound_under_the_relation():
    for form in found("kl(q,p) <= c", "p").forms[:3]:
        expected = read_problem(f"p <= {form.bound}", ["kl(q,p) <= c"])
        assert verify(form.result.certificate()).problem == expected


def test_it_says_where_each_form_is_the_tightest():
    tightest = {form.bound: form.tightest for form in found("kl(q,p) <= c", "p").forms}
    assert "large q" in tightest["q + sqrt(c/2)"]
    assert "small q" in tightest["q + sqrt(2*q*c) + c"]
    assert tightest["q + sqrt(2*q*c) + 2*c"] == "nowhere that was sampled"


@pytest.mark.slow
@pytest.mark.parametrize("relation", ["kl(k/m,p) <= (log(1/w) + log(1/delta))/m", "Bin(m,k,p) >= delta*w"])
def test_the_occam_forms(relation):
    forms = found(relation, "p", "m >= 1", "0 <= k <= m", "0 < w <= 1", "0 < delta <= 1", integer="m, k")
    loss, penalty, sqrt = k / m, sympy.log(1 / (w * delta)) / m, sympy.sqrt
    point = {m: 97, k: 13, w: sympy.Rational(1, 7), delta: sympy.Rational(1, 19)}
    assert has(forms, loss + sqrt(penalty / 2), point)
    assert has(forms, loss + penalty + sqrt(penalty**2 + 2 * loss * penalty), point)
    assert has(forms, loss + sqrt(2 * loss * penalty) + 2 * penalty, point)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "options", "wanted"),
    [
        (("kl(q,p) <= c", "p"), {"lower": True}, "q - sqrt(2*q*c)"),
        (("(1 + u)*log(1 + u) - u <= c", "u"), {}, "sqrt(2*c) + 2*c/3"),
        (("mu - k + k*log(k) - k*log(mu) <= c", "mu"), {}, "k + sqrt(2*k*c) + 4*c/3"),
        (("mu - k + k*log(k/mu) <= c", "mu", "k > 0"), {"lower": True}, "k - sqrt(2*k*c)"),
        (("Bin(m,0,p) >= delta", "p", "0 < delta < 1"), {}, "log(1/delta)/m"),
        (
            ("1 - Bin(m,k-1,p) >= d", "p", "0 < d < 1", "1 <= k <= m"),
            {"lower": True},
            "k/m - sqrt(log(1/d)/(2*m))",
        ),
        (("q*log(q/p) + (1-q)*log((1-q)/(1-p)) <= c", "p", "0 < q < 1", "0 < p < 1"), {}, "q + sqrt(c/2)"),
        (("2*exp(-2*m*e**2) <= d", "m", "e > 0", "d > 0"), {"lower": True}, "log(2/d)/(2*e**2)"),
        (("kl_inv(q, L/m) >= q + e", "m", "e > 0", "L > 0", "m > 0"), {}, "L/(2*e**2)"),
        (("m <= a*log(m) + b", "m", "a > 0"), {}, "2*a*log(2*a) + 2*(b - a)"),
        (("p <= q + L/(t*n) + t/8", "p", "t > 0", "n >= 1", "L >= 0"), {"free": "t"}, "q + sqrt(L/(2*n))"),
        (("ceil(log2(n)) <= b", "n"), {}, "2**b"),
        (("kl(1/10,p) <= 1e-12", "p"), {}, "1/10 + sqrt(1/2000000000000)"),
        (("sqrt(log(2/d)/(2*m)) <= e", "m"), {"lower": True}, "log(2/d)/(2*e**2)"),
        (("x**2 == c", "x"), {"lower": True}, "-sqrt(c)"),
        (("abs(x - a) <= e[1]", "x"), {}, "a + e[1]"),
    ],
)
def test_other_kinds(question, options, wanted):
    assert wanted in bounds(*question, **options)


@pytest.mark.slow
@pytest.mark.parametrize("case", load("relations")[::2], ids=lambda c: c["id"])
def test_textbook_relations_get_forms_that_the_refuter_cannot_break(case):
    forms = relax(
        case["relation"],
        case["for"],
        case["assume"],
        case.get("integer"),
        lower=case.get("lower", False),
        free=case.get("free"),
        timeout=PATIENT,
    ).forms
    assert forms
    assert {form.result.verdict for form in forms} == {"proved"}
    if "free" not in case:
        with ctx.workprec(128):
            assert not any(find_witness(form.result.problem, 1, float("inf")) for form in forms)


def test_a_condition_is_listed_and_travels_with_the_expression():
    forms = found("a*x <= 1", "x")
    [form], a = forms.forms, sympy.Symbol("a")
    assert (form.bound, form.result.verdict, form.conditions) == ("1/a", "conditional", ("a > 0",))
    assert (forms[0].subs(a, 2), forms[0].subs(a, -2)) == (sympy.Rational(1, 2), sympy.nan)


def test_conditional_forms_give_way_to_others_unless_asked_for():
    question = "x**2 == c", "x"
    assert "1 more" in found(*question, lower=True).note
    assert bounds(*question, lower=True, conditional=True) == ["-sqrt(c)", "sqrt(c)"]


def test_a_parameter_is_tuned_only_within_its_range():
    # For t up to 1 only, x = 5 meets the relation with c = 9/2, though sqrt(2*c) = 3.
    forms = found("t*x - t**2/2 <= c", "x", "0 < t <= 1", "c > 0", free="t")
    assert not any(e.subs(c, sympy.Rational(9, 2)).evalf() < 5 for e in forms)


def test_a_parameter_that_is_not_free_stays_in_the_bound():
    assert bounds("t*x - t**2/2 <= c", "x", "t > 0") == ["t/2 + c/t"]


def test_the_users_own_symbols_come_back():
    loss, rate, penalty = sympy.Symbol("q", nonnegative=True), p, sympy.Symbol("c", positive=True)
    assert loss + sympy.sqrt(penalty / 2) in relax(kl(loss, rate) <= penalty, rate, timeout=PATIENT)


@pytest.mark.slow
@pytest.mark.parametrize("relation", ["x >= c", "x <= x", "factorial(x) >= c", "x - x <= c", "kl(q,x) >= c"])
def test_where_there_is_no_bound_it_says_so(relation):
    assert found(relation, "x") == []
    assert "no closed form" in found(relation, "x").note


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("kl(q,p) <= c", "x"), "one of the relation's variables: c, p, q"),
        (("kl(q,p)", "p"), "not a statement"),
        (("x != 1", "x"), "an inequality or an equation"),
        (("Sum(x, (i, 1, n)) <= c", "x"), "give that part a name"),
        (("x <= c", "x", ["x > c"]), "no values meet"),
        (("+".join(["x"] * 400) + " <= c", "x"), "at most 300"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        relax(*arguments)


def test_the_forms_render_in_jupyter():
    assert (
        found("a*x <= 1", "x")._repr_latex_()
        == r"$$\begin{aligned}&x \le \frac{1}{a},\quad a > 0\end{aligned}$$"
    )


@pytest.mark.slow
def test_a_side_proof_that_runs_out_of_work_does_not_cost_the_form():
    forms = found("kl(q,p) <= (K + log(2*sqrt(m)/delta))/m", "p", "K >= 0", "m >= 1", "0 < delta < 1").forms
    assert "Bernstein's bound on kl" in [form.route for form in forms]


def test_the_name_is_the_function_whatever_was_imported():
    assert occam_sym.relax is occam_sym.relaxation.api.relax


def test_every_replacement_names_a_proved_lemma():
    used = {bound.lemma for _, listed in replacements.BOUNDS.values() for bound in listed}
    assert set(replacements.CLASSIC) <= used <= statements().keys()
