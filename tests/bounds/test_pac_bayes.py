"""What a PAC-Bayes bound needs fixed before the sample. test_proofs.py checks the bounds themselves."""

import time
from dataclasses import replace
from pathlib import Path

import pytest

from occam_sym import bounds
from occam_sym.bounds.proving import declared, derivations_in
from occam_sym.checking.decide import decide

CATONI = (Path(__file__).parents[2] / "derivations" / "catoni.py").read_text(encoding="utf-8")
RANDOM_B = {'"r(h)")': '"r(h)", "B")', '"B > 0"': '"Always(B > 0)"'}
RANDOM_P = {
    '"r(h)")': '"r(h)", "P")',
    "ForAll((h, P)": "ForAll((h, Reals)",
    '"mixture_markov"': '"mixture_markov; D := Measure(P(s)); F[h, s] := f(h); b := m*B; c := 1; d := delta"',
}


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """The search is then limited by its work alone, so that "not proved" does not depend on the load."""
    monkeypatch.setattr(time, "process_time", lambda: 0.0)


def decided(step):
    """With the earlier steps granted, and no search for a counterexample to stand in the prover's way."""
    granted = step.problem.assumptions + tuple(premise.fact for _, premise in step.premises)
    return decide(replace(step.problem, assumptions=granted), 0.5, hints=step.hints, refute=False)


def with_random(name, symbol):
    bound = bounds.get(name)
    assume = tuple(f"Always({a})" if a.startswith(symbol) else a for a in bound.setting.assume)
    setting = replace(bound.setting, random=(*bound.setting.random, symbol), assume=assume)
    return declared(replace(bound, setting=setting)).step(bound.claim)


def edited(edits, folder):
    text = CATONI
    for old, new in edits.items():
        assert old in text
        text = text.replace(old, new)
    (folder / "edited.py").write_text(text, encoding="utf-8")
    [derivation] = derivations_in(folder / "edited.py")
    return derivation


def test_catoni_with_a_tuned_trade_off_is_not_proved():
    result = decided(with_random("catoni", "B"))
    assert result.verdict == "unknown"
    assert "B depends on the sample" in result.reason
    assert "union bound" in result.reason


def test_a_prior_that_depends_on_the_sample_is_not_proved():
    result = decided(with_random("pac-bayes-kl", "P"))
    assert result.verdict == "unknown"
    assert "the distribution P depends on the sample" in result.reason


@pytest.mark.slow
@pytest.mark.parametrize(
    ("symbol", "edits", "label"), [("B", RANDOM_B, "One predictor"), ("P", RANDOM_P, "Markov's inequality")]
)
def test_the_proof_breaks_at_the_step_that_needs_it_fixed(symbol, edits, label, tmp_path):
    assert decided(edited({}, tmp_path)[label]).verdict == "proved"
    result = decided(edited(edits, tmp_path)[label])
    assert result.verdict == "unknown"
    assert f"{symbol} depends on the sample" in result.reason


def test_the_steps_do_not_prove_the_bound_without_its_divergence(tmp_path):
    assert decided(edited({}, tmp_path)["catoni"]).verdict == "proved"
    assert decided(edited({"(K + log(1/delta))": "log(1/delta)"}, tmp_path)["catoni"]).verdict == "unknown"
