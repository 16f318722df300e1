"""Theorems of learning theory as papers type them, each with a false twin."""

import json
from pathlib import Path

import pytest

from tests.papers import check
from tests.sweeps import sampled

CASES = Path(__file__).parents[2] / "cases" / "theorem_steps.jsonl"
ROWS = [json.loads(line) for line in CASES.read_text().splitlines()]


@pytest.mark.parametrize("number", sampled(range(len(ROWS)), every=5))
def test_a_true_step_is_proved(number):
    step = check(ROWS[number]["true"], None)[-1]
    assert step.verdict == "proved"
    assert step.slip is None


@pytest.mark.parametrize("number", sampled(range(len(ROWS)), every=7))
def test_its_twin_is_not(number):
    step = check(ROWS[number]["false"], None)[-1]
    assert step.verdict != "proved"
    assert step.slip or step.verdict == "refuted" or not ROWS[number]["flagged"]
