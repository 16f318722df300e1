"""`check`, `read` and `init` on LaTeX, as a user runs them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from occam_sym.cli.main import main

PAPER = r"""Take a number $x$.
\begin{align}
  \sqrt{x^2} &= x \\
             &\le 1/2x
\end{align}
\[ 2^{10} = 1000 \]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.tex").write_text(PAPER)


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def records(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


def test_check_gives_a_verdict_at_each_line():
    found = [(r["file"], r["line"], r["verdict"], r["reading"]) for r in records("check", "a.tex")]
    assert found == [
        ("a.tex", 3, "conditional", "sqrt(x**2) == x"),
        ("a.tex", 4, "unread", ""),
        ("a.tex", 6, "refuted", "2**10 == 1000"),
    ]


def test_the_terminal_shows_the_slip_first():
    result = run("check", "a.tex")
    assert result.exit_code == 1
    assert result.stdout.split()[:2] == ["refuted", "a.tex:6"]
    assert r"source: \[ 2^{10} = 1000 \]" in result.stdout
    assert "repair: 2**10 == 1024" in result.stdout


def test_read_decides_nothing():
    assert [r["reading"] for r in records("read", "a.tex")] == ["sqrt(x**2) == x", None, "2**10 == 1000"]
    result = run("read", "a.tex")
    assert (result.exit_code, "2 of 3 read" in result.stdout) == (3, True)


def test_init_writes_a_side_file_only_when_asked():
    paper = PAPER.replace("Take a number $x$", "Let $x > 0$")
    Path("a.tex").write_text(paper)
    assert "% occam: assume x>0" in run("init", "a.tex").stdout
    assert not Path("a.occam").exists()
    assert run("init", "a.tex", "--write").exit_code == 0
    assert records("check", "a.tex")[0]["verdict"] == "proved"
    assert run("init", "a.tex", "--write").exit_code == 2
    assert Path("a.tex").read_text() == paper


def test_github_annotations_keep_names_as_text():
    Path("a,b.tex").write_text(PAPER)
    lines = run("check", "a,b.tex", "--github").stdout.splitlines()
    assert lines[0].startswith("::error file=a%2Cb.tex,line=6,title=refuted::2**10 == 1000%0A")
    assert lines[1].startswith("::notice file=a%2Cb.tex,line=3,title=conditional::")


def test_the_page_never_replaces_the_paper():
    assert run("check", "a.tex", "--html", "a.tex").exit_code == 2
    assert Path("a.tex").read_text() == PAPER


def test_contradictory_assumptions_are_bad_input():
    Path("b.tex").write_text("% occam: assume x > 1; x < 0\n\\[ x = 5 \\]")
    result = run("check", "b.tex")
    assert (result.exit_code, "contradict" in result.stdout, "b.tex:1" in result.stdout) == (2, True, True)


def test_the_occam_razor_paper():
    paper = Path(__file__).parents[2] / "derivations" / "occam_razor.tex"
    steps = records("check", str(paper), "--timeout", "30")
    assert [step["verdict"] for step in steps] == [step["expected"] or "proved" for step in steps]
    assert [step["expected"] for step in steps].count("refuted") == 2
