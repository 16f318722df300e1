"""`check`, `read` and `init` on LaTeX, as a user runs them."""

import json
import re
import shutil
import zipfile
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
    assert result.stdout.split()[:2] == ["refuted", "a.tex:6:11"]
    assert r"6 | \[ 2^{10} = 1000 \]" in result.stdout
    assert "1024" in result.stdout
    assert "a.tex:3" not in result.stdout
    assert result.stdout.endswith("3 steps: 1 refuted, 0 proved, 1 conditional, 0 tested, 0 open, 1 unread\n")


def test_all_lists_every_step_after_the_findings():
    heads = [
        line.split()[:2] for line in run("check", "a.tex", "--all").stdout.splitlines() if "a.tex:" in line
    ]
    assert heads == [
        ["refuted", "a.tex:6:11"],
        ["conditional", "a.tex:3:15"],
        ["unread", "a.tex:4:15"],
        ["refuted", "a.tex:6:11"],
    ]


@pytest.mark.parametrize(
    ("step", "statuses"),
    [
        ("1 + 1 = 2", [0, 0, 0]),
        (r"L \le R", [3, 0, 0]),
        ("(a+b)^2 = a^2 + ab + b^2", [3, 1, 0]),
        ("1 + 1 = 3", [1, 1, 1]),
        ("x = 5 % occam: real\n", [2, 2, 2]),
    ],
)
def test_fail_on(step, statuses):
    Path("b.tex").write_text(rf"\[ {step} \]")
    options = [(), ("--fail-on", "slip"), ("--fail-on", "refuted")]
    assert [run("check", "b.tex", *option).exit_code for option in options] == statuses


def test_a_file_that_is_missing_is_not_passed_over_in_silence():
    Path("b.tex").write_text("\\[ 1 + 1 = 2 \\]\n\\input{proofs}")
    assert run("check", "b.tex").stdout.startswith("unread  b.tex:2:1  ")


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
    assert lines[0].startswith("::error file=a%2Cb.tex,line=6,title=refuted::")
    assert lines[1].startswith("::notice file=a%2Cb.tex,line=3,title=conditional::")
    assert run("check", "a,b.tex", "--github", "--fail-on", "slip").stdout.splitlines() == [
        lines[0],
        lines[-1],
    ]


def test_the_page_never_replaces_the_paper():
    assert run("check", "a.tex", "--html", "a.tex").exit_code == 2
    assert Path("a.tex").read_text() == PAPER


def test_contradictory_assumptions_are_bad_input():
    Path("b.tex").write_text("% occam: assume x > 1; x < 0\n\\[ x = 5 \\]")
    result = run("check", "b.tex")
    assert (result.exit_code, "contradict" in result.stdout, "b.tex:1" in result.stdout) == (2, True, True)


@pytest.mark.slow
def test_the_occam_razor_paper():
    paper = Path(__file__).parents[2] / "derivations" / "occam_razor.tex"
    steps = records("check", str(paper), "--timeout", "30")
    assert [step["verdict"] for step in steps] == [step["expected"] or "proved" for step in steps]
    assert [step["expected"] for step in steps].count("refuted") == 2


def packed(name, **files):
    with zipfile.ZipFile(name, "w") as archive:
        for stem, text in files.items():
            archive.writestr(f"src/{stem.replace('_', '.')}", text)


ROOT = r"\documentclass{article}\begin{document}\input{part}\end{document}"
PART = "Let $n \\ge 2$.\n\\[ n > 1 \\]\n\\[ 2 < 1 \\]"


@pytest.mark.parametrize("paper", ["p.zip", "p.zip/src/main.tex", "unpacked"])
def test_a_folder_or_an_archive_is_checked_as_its_root_is(paper):
    packed("p.zip", main_tex=ROOT, part_tex=PART)
    shutil.unpack_archive("p.zip", "unpacked")
    found = [(Path(r["file"]).name, r["line"], r["verdict"]) for r in records("check", paper)]
    assert found == [("part.tex", 2, "proved"), ("part.tex", 3, "refuted")]
    assert [r["line"] for r in records("check", paper, "--only", "part.tex:3")] == [3]
    assert "2 of 2 read" in run("read", paper).output
    assert run("init", paper, "--write").exit_code == 0
    assert Path("unpacked/src/main.occam" if paper == "unpacked" else "p.occam").exists()
    assert records("check", paper)[0]["context"][0]["basis"] == "declared"


def test_the_summary_counts_what_a_side_file_in_the_archive_skips():
    packed("p.zip", main_tex=ROOT, part_tex=PART, main_occam="at part.tex:3-9\nskip")
    result = run("check", "p.zip")
    assert (result.exit_code, result.output.splitlines()[-1]) == (
        0,
        "1 step: 1 proved, 0 tested, 0 open, 0 unread; 1 more skipped",
    )
    assert "1 of 1 read; 1 more skipped" in run("read", "p.zip").output


@pytest.mark.parametrize("command", ["check", "read", "init"])
@pytest.mark.parametrize(
    ("paper", "message"),
    [
        ("p.zip", "2 files may be the root"),
        ("p.zip/src/no.tex", "no such file"),
        ("p.zip/src/a.tex", "no formula"),
    ],
)
def test_a_paper_that_is_not_there_is_bad_input(command, paper, message):
    packed("p.zip", a_tex="Words.", b_tex="Words.")
    result = run(command, paper)
    assert result.exit_code == 2
    assert message in result.output


def test_the_demo_finds_the_slips_of_the_draft_and_fits_on_two_screens(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    commands = re.findall(r"^\t\$\(BIN\)/occam-sym (.*)", Path("Makefile").read_text(), re.M)
    razor, draft = (run(*command.split()) for command in commands)
    assert (razor.exit_code, draft.exit_code) == (0, 0)
    assert "2 refuted as expected, 2 proved" in razor.stdout
    assert re.findall(r"fix \| (.*?)(?: \\label.*)?   \(proved\)", draft.stdout) == [
        r"\[ L(\hat{h}) \le L(h^*) + 2\eps. \]",
        r"&= L - 2\sqrt{cL} + c.",
        r"&= \frac{1}{m}\sum_{i=1}^m x_i^2 - \mu^2",
    ]
    assert sum(len(line) // 100 + 1 for line in (razor.stdout + draft.stdout).splitlines()) <= 70
