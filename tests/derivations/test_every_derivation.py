"""In this process, and each problem once: several files go on from the steps of pac_bayes.py."""

from pathlib import Path

import pytest

from occam_sym.bounds.proving import derivations_in
from occam_sym.checking import claims
from occam_sym.checking.decide import decide
from tests.inline import InThisProcess

FOLDER = Path(__file__).parents[2] / "derivations"
DECIDED = {}


def decide_once(problem, timeout, **options):
    key = problem, repr(options)
    if key not in DECIDED:
        DECIDED[key] = decide(problem, timeout, **options)
    return DECIDED[key]


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("*.py")))
def test_it_checks(name, monkeypatch):
    monkeypatch.setattr(claims, "decide", decide_once)
    stated = [claim for derivation in derivations_in(FOLDER / name) for claim in derivation.claims]
    steps = list(claims.check_claims(stated, 30, InThisProcess()))
    assert steps
    assert [(step.line, step.verdict, step.result.reason) for step in steps if step.status] == []
    if name == "occam_razor.py":
        refuted = [step.label for step in steps if step.verdict != "proved" and step.result.witness]
        assert refuted == ["Theorem 4.6.1 as printed", "Corollary 4.6.2 as printed"]
        assert not any(step.assumed or step.verdict == "assumed" for step in steps)
