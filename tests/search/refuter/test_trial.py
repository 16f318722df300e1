import math
from dataclasses import replace
from fractions import Fraction

import pytest

from occam_sym.search.refuter import find_witness
from occam_sym.search.refuter.trial import Bench, trial
from occam_sym.search.refuter.trial.fitting import fitted_factors
from occam_sym.syntax import parse, read_problem
from occam_sym.terms.term import Term, var
from tests.cases import load, problem_of, trial_steps

STEPS = list(trial_steps())


@pytest.mark.parametrize(("claim", "true", "wrong"), STEPS, ids=[claim[:50] for claim, _, _ in STEPS])
def test_a_true_step_is_tested_and_its_wrong_version_fails(claim, true, wrong):
    assert trial(true).tested
    found = trial(wrong)
    assert found.failure and not found.tested


def test_no_true_labelled_claim_fails():
    true = [case for case in load("claims") + load("probability") if case["truth"]]
    assert [case["id"] for case in true if trial(problem_of(case), 60_000).failure] == []


def test_a_failure_has_values_that_break_the_claim_and_meet_the_facts():
    failure = trial(read_problem("sqrt(a + b) >= sqrt(a) + sqrt(b)", ["a > 0", "b == 3*a"])).failure
    a, b = (float(Fraction(failure.values[name])) for name in "ab")
    assert failure.is_confirmed and b == pytest.approx(3 * a)
    assert float(failure.sides[0]) == pytest.approx(math.sqrt(a + b), rel=1e-3)


def test_the_same_problem_gives_the_same_trial():
    _, true, wrong = STEPS[20]
    assert (trial(true), trial(wrong)) == (trial(true), trial(wrong))


@pytest.mark.parametrize(
    ("claim", "assumptions"),
    [
        ("Pr(X > t) <= 1 + t**2", []),
        ("Implies(x**2 < 0, x == 1)", []),
        ("x <= 1", ["x > 2", "x < 0"]),
        ("Integrable(a[i], (i, 1, oo))", []),
        ("Sum(1/i, (i, 1, oo)) <= 100", []),
        ("Integral(1/x, (x, 0, 1)) >= 0", []),
        ("Sup(x, (x, Reals)) >= 0", []),
        ("exp(exp(exp(100 + x**2))) >= 0", []),
        ("Sum(a[i], (i, 1, 10**9)) <= Sum(abs(a[i]), (i, 1, 10**9))", []),
        ("x < oo", []),
    ],
)
def test_what_could_not_fail_or_has_no_value_is_not_tested(claim, assumptions):
    found = trial(read_problem(claim, assumptions, random=["X"] * ("X" in claim)))
    assert not found.tested and not found.failure


def test_rounding_is_no_failure():
    assert not trial(read_problem("exp(-1000 - x**2) > 0")).failure
    assert not trial(read_problem("(10**8 + x)**2 - 10**16 == 2*10**8*x + x**2")).failure


def test_a_failure_needs_even_the_facts_that_cannot_be_evaluated():
    unreadable = Term("holds", [var("x")], "P")
    assert trial(replace(read_problem("x**2 >= 0"), assumptions=(unreadable,))).tested
    found = trial(replace(read_problem("x**2 >= 1"), assumptions=(unreadable,)))
    assert not found.tested and not found.failure


def test_variants_are_screened_on_the_same_instances():
    bench = Bench(read_problem("(a + b)**2 <= a**2 + b**2"))
    bench.run()
    good, bad = parse("(a + b)**2 <= 2*a**2 + 2*b**2"), parse("(a - b)**2 == a**2 + b**2")
    assert bench.screen([bad, good]) == [good]
    assert all(row == [True] for row in bench.values([parse("a*b > 0")], bench.failing))


@pytest.mark.parametrize(
    ("claim", "term", "factor"),
    [
        ("(a + b)**2 == a**2 + a*b + b**2", "a*b", 2),
        ("(a - b)**2 == a**2 + 2*a*b + b**2", "2*a*b", -1),
        ("log(a*b) == log(a) + log(b) + a/b", "a/b", 0),
    ],
)
def test_the_fit_finds_a_factor_a_sign_and_a_term_too_many(claim, term, factor):
    bench = Bench(read_problem(claim))
    bench.run()
    assert fitted_factors(bench) == [{parse(term): factor}]


@pytest.mark.parametrize(
    "claim",
    [
        "Sup(f[x] + g[x], (x, Set(S))) == Sup(f[x], (x, Set(S))) + Sup(g[x], (x, Set(S)))",
        "Sum(x[j], (j, Where((j, 1, 3), j != 2))) == Sum(x[j], (j, 1, 3))",
        "f[Vector(x[k], (k, 1, 2))] == f[Vector(-x[k], (k, 1, 2))]",
        "Entry(Vector(x[k], (k, 1, 2)), 1) == x[2]",
        "Implies(In(a, Set(S)), f[a] <= Inf(f[x], (x, Set(S))))",
        "ForAll((x, Interval(0, 4)), sin(x) >= 0)",
        "GammaFunction(x) >= NormalCDF(x) + cos(0)",
    ],
)
def test_the_kernel_confirms_witnesses_with_sets_and_vectors(claim):
    assert find_witness(read_problem(claim), 2)


def test_no_true_step_is_refuted():
    assert [claim for claim, true, _ in STEPS[::2] if find_witness(true, 1)] == []
