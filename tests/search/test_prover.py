"""The labelled true claims are proved. Which ones is a matter of work, not of time, so the clock is stopped."""

import math
import time

import pytest

from occam_sym.checking.decide import decide
from occam_sym.errors import InputError
from occam_sym.kernel import statement
from occam_sym.library import proofs
from occam_sym.library.hints import read_hint
from occam_sym.search import conditions
from occam_sym.search.proving import Proving
from occam_sym.syntax import read_problem
from occam_sym.terms.term import all_of
from tests.cases import load, problem_of
from tests.sweeps import sampled

TRUE = [
    case
    for name in ("claims", "probability", "sums_and_means", "course_claims")
    for case in load(name)
    if case["truth"]
]


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    monkeypatch.setattr(time, "process_time", lambda: 0.0)


def verdict(claim, assume=(), integer=(), random=(), **options):
    return decide(read_problem(claim, assume, integer, random), 5, **options)


@pytest.mark.parametrize("case", sampled(TRUE, every=12), ids=lambda case: case["id"])
def test_it_is_proved(case):
    assert decide(problem_of(case), 5).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "assume", "conditions"),
    [
        ("x/x == 1", [], ("x != 0",)),
        ("exp(log(x)) == x", [], ("x > 0",)),
        ("sqrt(x)**2 == x", [], ("x >= 0",)),
        ("log(a*b) == log(a) + log(b)", ["a > 0"], ("a*b > 0",)),
    ],
)
def test_a_missing_condition_is_named(claim, assume, conditions):
    result = verdict(claim, assume)
    assert (result.verdict, result.conditions) == ("conditional", conditions)


def test_known_implications_are_split_into_their_cases():
    cubic = "y <= 1 + x + x**2/2 + x**3/6"
    assert (
        verdict("y <= exp(x)", [f"Implies(x > 0, {cubic})", f"Implies(x <= 0, {cubic})"]).verdict == "proved"
    )


@pytest.mark.parametrize("known", ["Exists((x, Reals), x**2 < c)", "Exists((i, 1, n), exp(a[i]) < c)"])
def test_what_is_known_to_exist_is_used(known):
    assert verdict("c > 0", [known]).verdict == "proved"


@pytest.mark.slow
def test_an_inverse_is_bounded_through_its_equation():
    assume = ["0 < q < 1/2", "0 < c < 1"]
    assert verdict("kl_inv(q, c) >= q + c*q*(1 - q)/100", assume).verdict == "proved"


def test_an_exchange_of_means_needs_absolute_convergence():
    result = verdict("Expect(Expect(L[h, e], e, T), h, R) == Expect(Expect(L[h, e], h, R), e, T)")
    assert result.verdict == "conditional"
    assert result.conditions[-1] == "Integrable(Expect(abs(L[h, e]), e, T), h, R)"


@pytest.mark.parametrize("claim", ["log(-1 - x**2) <= 0", "1/(x - x) == 1/(x - x)"])
def test_what_is_nowhere_defined_is_not_conditional(claim):
    assert decide(read_problem(claim), 1).verdict == "unknown"


@pytest.mark.parametrize("assume", [["x > 1", "x < 0"], ["exp(x) < 0"], ["x > 0", "log(x) > x"]])
def test_contradictory_assumptions_are_bad_input(assume):
    with pytest.raises(InputError, match="contradict"):
        verdict("x > 1", assume)


def test_facts_about_other_variables_do_not_hide_a_proof():
    assume = ["0 <= p <= 1", "t >= 0", "Always(0 <= L <= 1)", "Expect(L) == p"]
    assert verdict("1 - p + p*exp(-t) <= exp(-t*p + t**2/8)", assume, random=["L"]).verdict == "proved"


def test_sums_that_mention_each_others_index_do_not_loop():
    assume = [
        "ForAll((i, 1, n), Sum(a[i, j], (j, 1, n)) <= 1)",
        "ForAll((j, 1, n), Sum(a[i, j], (i, 1, n)) <= 2)",
    ]
    claim = "ForAll((i, 1, n), Sum(2*a[i, j], (j, 1, n)) <= 2)"
    assert verdict(claim, ["n >= 1", *assume], ["n"]).verdict == "proved"


def test_a_chain_is_joined_up_without_looking_into_its_sides():
    hard = "Sum(binomial(n, j)*exp(x[j]**3), (j, 0, n))"
    result = verdict("a < c", [f"a <= {hard}", f"{hard} < c"], ["n"])
    assert (result.verdict, result.rests_on) == ("proved", ())


def test_a_mistyped_lemma_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean pinsker"):
        verdict("x <= x + 1", hints=[read_hint("pinskr")])


def work_on(claim, *facts):
    assume = ["m >= 1", "0 < delta <= 1", "0 <= e(h) <= 1", "0 < w(h)", "Sum(w(h), h) <= 1"]
    problem = read_problem(claim, [*assume, *facts], ["m"], ["k(h) ~ Binomial(m, e(h))"])
    proving = Proving(proofs.lemmas(), math.inf)
    for goal in (all_of(conditions.requirements(problem)), statement.goal(problem)):
        assert proving.prove(statement.hypotheses(problem), goal, 6000)
    return proving.session.spent


def test_a_union_bound_takes_a_small_part_of_the_default_work():
    event = "e(h) > Bin_inv(m, k(h), delta*w(h))"
    some = f"Pr(Exists(h, {event}))"
    assert work_on(f"{some} <= Sum(delta*w(h), h)") < 600
    assert work_on(f"{some} <= Sum(Pr({event}), h)", f"Pr({event}) <= delta*w(h)") < 600


def test_routine_conditions_at_each_index_share_their_work():
    few, many = (
        work_on(f"ForAll(h, {' + '.join(f'1/(w(h) + {n})' for n in range(count))} > 0)") for count in (1, 5)
    )
    assert many < 2.5 * few
