"""The whole path from LaTeX, on true steps and their mutants. `benchmarks/paper_mutants.py` runs more."""

from random import Random

import pytest

from tests.soundness.paper_mutants import LAWS, MATRIX, REAL, a, b, cases, checked, eq, is_wrong, law, log
from tests.soundness.step_trees import truth

SEED, SECONDS = 0, 0.5


@pytest.fixture(scope="module", params=[8, pytest.param(30, marks=pytest.mark.slow)])
def steps(request):
    return request.param


@pytest.fixture(scope="module")
def results(steps):
    return checked(cases(SEED, steps), SECONDS)


@pytest.mark.parametrize("topic", LAWS)
def test_the_judge_finds_every_law_true(topic):
    assert [step for step in LAWS[topic] if not truth(step, Random(0))] == []


def test_the_judge_heeds_sorts_and_domains():
    assert truth(law(eq(a * b, b * a), REAL, REAL), Random(0)) is True
    assert truth(law(eq(a * b, b * a), MATRIX, MATRIX), Random(0)) is False
    assert truth(law(eq(a + b, b + a), REAL, MATRIX), Random(0)) is None
    assert truth(law(eq(log(a), log(a)), REAL), Random(0)) is None


def test_no_false_step_is_proved_and_no_true_one_refuted(results, steps):
    assert sum(not case.is_true for case, _ in results) >= steps
    assert [case.tex for case, record in results if is_wrong(case, record)] == []


def test_half_of_the_true_steps_are_proved(results, steps):
    """A checker that proved nothing would pass the test above."""
    unproved = [case.tex for case, record in results if not case.is_mutant and record["verdict"] != "proved"]
    assert len(unproved) <= steps / 2, "\n".join(unproved)
