"""Small model-labelled papers on which a careless reading gives a wrong verdict."""

import pytest

from occam_sym.checking.paper.proposals import propose
from occam_sym.reader.paper import Paper
from tests.cases import load
from tests.papers import check, check_here


@pytest.mark.parametrize("case", load("paper_verdicts"), ids=lambda case: case["id"])
def test_verdict(case, tmp_path):
    path = tmp_path / "paper.tex"
    path.write_text(case["tex"], encoding="utf-8")
    if case.get("init"):
        path.with_suffix(".occam").write_text("\n".join(propose(Paper(path))))
    steps = check_here(Paper(path), timeout=None)
    for step in [step for step in steps if step.line == case["line"]] if "line" in case else steps[-1:]:
        if case["expect"] == "false":
            assert step.verdict != "proved", step.result
        elif case["expect"] == "true":
            assert step.verdict != "refuted" and not step.slip, step.result
        else:
            assert step.verdict == case["expect"]


@pytest.mark.slow
@pytest.mark.parametrize("case", load("tempting_steps"), ids=lambda case: case["id"])
def test_a_step_whose_text_tempts_the_reader(case):
    wrong = {"false": "proved", "true": "refuted"}[case["expect"]]
    assert check(case["tex"], timeout=None)[-1].verdict != wrong
