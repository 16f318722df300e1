"""The cache saves time, and changes no verdict."""

import json
import os
import pickle
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from occam_sym.checking import decide
from occam_sym.checking.paper import searches
from occam_sym.checking.paper import steps as driver
from occam_sym.checking.paper.cache import Cache, remembered, using, version_of
from occam_sym.checking.paper.steps import check_paper
from occam_sym.checking.result import Result
from occam_sym.cli.main import main
from occam_sym.kernel import certificate
from occam_sym.kernel.certificate import verify
from occam_sym.reader.paper import Paper
from occam_sym.report.json_lines import step_record
from occam_sym.syntax import read_problem
from tests.inline import InThisProcess
from tests.papers import paper_of

PAPER = r"""Let $x > 0$.
\[ \sqrt{x^2} = x \]
\[ \frac{y}{y} = 1 \]
\[ (a+1)^2 = a^2 + 2a + 1 \]
"""
TRUE, FALSE = read_problem("x**2 >= 0"), read_problem("x**3 >= 0")


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache", "version", b"secret")


@pytest.fixture
def searched(monkeypatch):
    problems, attempt = [], decide._Attempt
    monkeypatch.setattr(decide, "_Attempt", lambda p, *a, **k: problems.append(p) or attempt(p, *a, **k))
    return problems


def check(source, cache, **options):
    return list(check_paper(paper_of(source), 5, InThisProcess(), cache=cache, **options))


def verdicts(steps):
    return [(step.verdict, step.reading, step.result.conditions, step.result.rests_on) for step in steps]


def test_a_step_that_needs_the_line_before_to_be_defined_is_searched_once(searched):
    steps = check(r"\begin{align} z &= (\sqrt{y})^2 \\ &= y \end{align}", None)
    assert steps[1].verdict == "proved"
    assert [problem.claim for problem in searched].count(steps[1].result.problem.claim) == 1


def test_a_stored_condition_moves_with_the_line_that_it_names(cache, monkeypatch, tmp_path):
    def checked(text):
        (tmp_path / "paper.tex").write_text(text)
        return check_paper(Paper(tmp_path / "paper.tex"), 5, InThisProcess(), cache=cache)

    source = "Suppose that $x > 1$.\nNow turn the penalty back on.\n\\[ x^2 > x \\]\n"
    [first] = checked(source)
    assert first.result.conditions == ("x>1 (line 1) still holds",)
    monkeypatch.setattr(driver, "judge", None)
    [again] = checked("A new line.\n" + source)
    assert again.result.conditions == ("x>1 (line 2) still holds",)


def test_an_edit_rechecks_only_what_it_touched(cache, searched):
    first = check(PAPER, cache)
    assert [step.verdict for step in first] == ["proved", "conditional", "proved"]
    searched.clear()
    again = check("A new line.\n" + PAPER.replace("(a+1)^2", "(1+a)^2"), cache)
    assert searched == [again[2].result.problem]
    assert verdicts(again[:2]) == verdicts(first[:2])
    assert [said["line"] for said in step_record(again[0])["context"]] == [2]
    assert verify(again[0].result.certificate()).problem == again[0].result.problem


def test_a_step_is_read_again_only_if_its_context_has_changed(cache, tmp_path, monkeypatch):
    judged, judge = [], driver.judge
    monkeypatch.setattr(
        driver, "judge", lambda request: judged.append(request.situation.claim.latex) or judge(request)
    )

    def lines(source):
        judged.clear()
        (tmp_path / "a.tex").write_text(source)
        steps = check_paper(Paper(tmp_path / "a.tex"), 5, InThisProcess(), cache=cache)
        return [(step.verdict, [said.line for said in step.context]) for step in steps]

    source = "Let $L > 0$.\n\\[ L \\le R \\]\n\\[ 1 < 2 \\]"
    assert lines(source) == lines(source.replace("2", "3")) == [("unknown", [1]), ("proved", [])]
    assert judged == ["1<3"]
    assert lines("\n" + source) == [("unknown", [2]), ("proved", [])]
    assert judged == []


def test_stored_findings_move_with_their_lines(cache, tmp_path):
    def records(source, cache):
        (tmp_path / "a.tex").write_text(source)
        steps = check_paper(Paper(tmp_path / "a.tex"), 5, InThisProcess(), cache=cache)
        return [(step_record(step), step.slip) for step in steps]

    first = "Let $x > 0$. We have \\[ u \\le v \\]\n"
    rest = "So \\[ 2u \\le 2v \\]\nand \\[ (a+b)^2 =\n a^2 + ab + b^2 \\]\nand \\[ a/bc = 1 \\]\n" + PAPER
    records(first + rest, cache)
    moved = "Now \\[ 1 < 2 \\]\n" + first + "\n" + rest
    assert records(moved, cache) == records(moved, None)


def test_a_proof_from_another_users_cache_is_replayed(cache, searched, monkeypatch):
    replayed, replay = [], certificate.replay
    first = check(PAPER, cache)
    monkeypatch.setattr(certificate, "replay", lambda proof: replayed.append(proof) or replay(proof))
    searched.clear()
    assert verdicts(check(PAPER, cache)) == verdicts(first)
    assert not replayed
    assert verdicts(check(PAPER, replace(cache, secret=b"another"))) == verdicts(first)
    assert len(replayed) >= len(first) and not searched


def test_a_changed_hypothesis_is_another_obligation(cache):
    check(PAPER, cache)
    assert check(PAPER.replace("x > 0", "x > -1"), cache)[0].verdict != "proved"


def test_steps_that_fail_their_trial_come_before_any_proof(searched):
    seen = []
    steps = check(
        PAPER + r"\[ 2 + 2 = 5 \]", None, preview=lambda step: seen.append((step.line, len(searched)))
    )
    assert [line for line, _ in seen] == [5]
    assert not {step.result.problem for step in steps[:3]} & set(searched[: seen[0][1]])
    assert verdicts(steps) == verdicts(check(PAPER + r"\[ 2 + 2 = 5 \]", None))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-35],
        lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:],
        lambda data: zlib.compress(b"no pickle"),
        lambda data: zlib.compress(pickle.dumps(("the key of another entry", None))),
    ],
)
def test_damage_is_ignored(cache, damage):
    first = check(PAPER, cache)
    for path in cache.folder.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert verdicts(check(PAPER, cache)) == verdicts(first)


def test_a_folder_that_cannot_be_made_is_ignored(cache):
    cache.folder.write_text("a file")
    assert check(PAPER, cache)[0].verdict == "proved"
    cache.trim()


@pytest.mark.parametrize("verdict", ["proved", "conditional", "refuted"])
@pytest.mark.parametrize("has_proof", [False, True])
def test_a_stored_verdict_is_not_taken_on_trust(cache, verdict, has_proof):
    proof = searches.decide_step(TRUE, 1).proof if has_proof else None
    with using(cache):
        assert searches.decide_step(FALSE, 0.1).verdict == "unknown"
        [entry] = cache.folder.iterdir()
        replace(cache, secret=b"another").write(entry.stem, Result(verdict, FALSE, proof=proof))
        assert searches.decide_step(FALSE, 0.1).verdict == "unknown"


def test_an_entry_builds_only_records(cache):
    cache.write("a", TRUE)
    cache.write("b", Path("a path"))
    assert cache.read("a") == TRUE
    assert cache.read("b") is cache.read("absent")


def test_other_code_has_other_entries(cache, tmp_path):
    (tmp_path / "package").mkdir()
    source, calls = tmp_path / "package" / "rules.py", []
    ask = remembered(lambda problem: calls.append(problem))
    for text in ("limit = 1", "limit = 1", "limit = 2"):
        source.write_text(text)
        os.utime(source, (0, 0))
        with using(replace(cache, version=version_of(source.parent))):
            ask(TRUE)
    assert len(calls) == 2


def test_trimming_keeps_the_entries_in_use_and_all_other_files(cache):
    keys = [cache.key(n) for n in range(5)]
    for age, key in enumerate(keys):
        cache.write(key, age)
        os.utime(next(cache.folder.glob(f"{key}*")), (10 - age, 10 - age))
    (cache.folder / "notes.txt").write_text("mine")
    assert cache.read(keys[4]) == 4
    cache.trim(4)
    assert {path.stem for path in cache.folder.iterdir()} == {keys[0], keys[4], "notes"}


def test_the_command_keeps_nothing_beside_the_paper(tmp_path):
    paper, folder = tmp_path / "a.tex", Path(os.environ["OCCAM_SYM_CACHE"])
    paper.write_text(PAPER)

    def run(*options):
        return list(
            map(
                json.loads,
                CliRunner().invoke(main, ["check", str(paper), "--json", *options]).stdout.splitlines(),
            )
        )

    fresh = run("--no-cache")
    assert not list(folder.iterdir())
    assert run() == run() == fresh
    assert list(folder.iterdir())
    assert list(tmp_path.iterdir()) == [paper]
