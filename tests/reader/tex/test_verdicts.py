"""Small papers whose verdict depends on reading them as TeX does."""

import json
from pathlib import Path

import pytest

from occam_sym.reader.paper import Paper
from tests.papers import check_here
from tests.printing import folder_with

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "cases/tex_verdicts.jsonl").open(encoding="utf-8")
]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_the_last_step(case, tmp_path):
    files = {"p.tex": case["tex"], **case.get("files", {})}
    paper = folder_with(
        tmp_path, {name: text.encode(case.get("encoding", "utf-8")) for name, text in files.items()}
    )
    assert check_here(Paper(paper))[-1].verdict == case["expect"]
