"""Steps of papers, among facts that are mostly irrelevant."""

import pytest

from occam_sym.checking.decide import decide_step
from occam_sym.syntax import read_problem
from tests.cases.lowered_steps import STEPS, problem_of

BY_NAME = {name: (claim, facts) for name, claim, facts in STEPS}
PROVED = [
    "triangle",
    "Hoelder",
    "cyclic trace",
    "sup of a sum",
    "subset",
    "derivative",
    "complement",
    "Markov",
    "symmetric",
    "telescope",
    "closed sup",
    "Donsker-Varadhan",
    "massart",
    "counts",
    "product powers",
    "hoeffding",
    "rademacher cosh",
    "contraction",
    "descent lemma",
    "erm",
    "split interval",
    "union of a max",
]


@pytest.mark.parametrize("name", PROVED)
def test_a_true_step_is_proved(name):
    assert decide_step(problem_of(*BY_NAME[name]), timeout=5).verdict == "proved"


@pytest.mark.parametrize("name", [name for name in BY_NAME if name.startswith("not ")])
def test_a_false_twin_is_not_proved(name):
    assert decide_step(problem_of(*BY_NAME[name]), timeout=0.3).verdict == "unknown"


def test_only_the_facts_that_the_proof_needs_are_named():
    facts = ["c > 1", "ForAll((i, Reals), a[i] <= b[i])", "ForAll((i, Reals), u[i] > 0)"]
    result = decide_step(read_problem("Sum(a[i], (i, 1, n)) <= Sum(b[i], (i, 1, n))", facts, ["n"], []))
    assert (result.verdict, result.used) == ("proved", (1,))


def test_facts_that_contradict_each_other_prove_nothing():
    result = decide_step(read_problem("x <= y", ["x <= 0", "x >= 1"], [], []))
    assert result.verdict == "unknown"
