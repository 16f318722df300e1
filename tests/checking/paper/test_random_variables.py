"""Steps about laws, samples, copies and divergences in the wordings of textbooks, each with a false twin."""

import json
from pathlib import Path

import pytest

from tests.papers import check

CASES = Path(__file__).parents[2] / "cases"
ROWS = [json.loads(line) for line in (CASES / "probability_steps.jsonl").read_text().splitlines()]

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("number", range(len(ROWS)))
def test_a_true_step_is_proved_and_its_twin_is_flagged(number):
    true, twin = (check(ROWS[number][side], None)[-1] for side in ("true", "false"))
    assert (true.verdict, true.slip) == ("proved", None)
    assert twin.verdict != "proved"
    assert twin.slip


@pytest.mark.parametrize("tex", (CASES / "unflagged_steps.txt").read_text().splitlines())
def test_a_true_step_that_trial_cannot_model_in_full_is_not_flagged(tex):
    assert check(tex, None)[-1].slip is None
