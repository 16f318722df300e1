"""Guidance hides unsound rules, so it is off here, and so is the refuter. benchmarks/soundness.py is the long run."""

from random import Random

import pytest

from occam_sym.search.refuter import find_witness
from tests.cases import load, problem_of
from tests.cases.mutants import describe, mutants
from tests.soundness.judging import fault, unguided
from tests.sweeps import sampled

CASES = load("claims") + load("probability")
FALSE = [case for case in CASES if not case["truth"]]
TIMEOUT = 0.25


@pytest.mark.parametrize("case", sampled(FALSE, every=3), ids=lambda case: case["id"])
def test_no_false_case_is_proved(case):
    problem = problem_of(case)
    result = unguided(problem, TIMEOUT)
    assert result.verdict in ("unknown", "conditional")
    assert fault(problem, result) is None


@pytest.mark.parametrize("seed", sampled(range(30), every=3))
def test_no_false_mutant_is_proved(seed):
    rng = Random(seed)
    candidates = mutants(problem_of(rng.choice([case for case in CASES if case["truth"]])))
    problem = next(m for m in rng.sample(candidates, len(candidates)) if find_witness(m, 1))
    result = unguided(problem, TIMEOUT)
    assert result is not None, describe(problem)
    assert result.verdict != "proved", describe(problem)
    assert fault(problem, result) is None
