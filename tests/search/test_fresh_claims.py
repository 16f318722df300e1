"""The fresh claims measure how far the search goes, so nothing is tuned on them. Only a wrong verdict fails."""

import pytest

from occam_sym.checking.decide import decide
from tests.cases import load, problem_of


@pytest.mark.slow
@pytest.mark.parametrize("case", load("fresh_claims"), ids=lambda case: case["id"])
def test_the_verdict_is_not_wrong(case):
    assert decide(problem_of(case), 2).verdict != ("refuted" if case["truth"] else "proved")
