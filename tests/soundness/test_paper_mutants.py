"""The whole path from LaTeX, on true steps and their mutants. `benchmarks/paper_mutants.py` runs more."""

from random import Random

import pytest

from tests.soundness.paper_mutants import LAWS, MATRIX, REAL, a, b, cases, checked, eq, is_wrong, law, log
from tests.soundness.step_trees import truth

SEED, STEPS, SECONDS = 0, 30, 0.5


@pytest.fixture(scope="module")
def results():
    return checked(cases(SEED, STEPS), SECONDS)


@pytest.mark.parametrize("topic", LAWS)
def test_the_judge_finds_every_law_true(topic):
    assert [step for step in LAWS[topic] if not truth(step, Random(0))] == []


def test_the_judge_heeds_sorts_and_domains():
    assert truth(law(eq(a * b, b * a), REAL, REAL), Random(0)) is True
    assert truth(law(eq(a * b, b * a), MATRIX, MATRIX), Random(0)) is False
    assert truth(law(eq(a + b, b + a), REAL, MATRIX), Random(0)) is None
    assert truth(law(eq(log(a), log(a)), REAL), Random(0)) is None


def test_no_false_step_is_proved_and_no_true_one_refuted(results):
    assert sum(not case.is_true for case, _ in results) >= STEPS
    assert [case.tex for case, record in results if is_wrong(case, record)] == []


def test_half_of_the_true_steps_are_proved(results):
    """A checker that proved nothing would pass the test above."""
    unproved = [case.tex for case, record in results if not case.is_mutant and record["verdict"] != "proved"]
    assert len(unproved) <= STEPS / 2, "\n".join(unproved)
