"""A paper's findings, on the terminal, on GitHub and on the page."""

import re
from dataclasses import replace

import pytest

from occam_sym.checking.result import Result
from occam_sym.checking.steps import Location, Part, Slip, Step
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.report import findings, github, html, paper_terminal
from occam_sym.report.mathml import Mathematics
from tests.papers import check

FILE = "/home/me/draft/a.tex"
SOURCES = {FILE: [r"Let $n \ge 2$.", "\t&= a^2 + ab + b^2 % ask the other author"]}
PROOF = Part("proof", "proof of Lemma lem:a", FILE, 1, 1)
SLIP = Slip(
    "near-miss",
    "a factor 2 is missing",
    "\t&= a^2 + 2ab + b^2 % ask the other author",
    columns=(11, 12),
    is_proved=True,
    instance="a = 1, b = 1: 4 against 3",
    dependents=(f"{FILE}:9",),
    latex="(a+b)^2=a^2+2ab+b^2",
)
STEP = Step(
    FILE,
    2,
    Result("unknown"),
    source=SOURCES[FILE][1],
    latex="(a+b)^2=a^2+ab+b^2",
    column=3,
    context=(Evidence(r"n \ge 2", FILE, 1, "stated"), Evidence("a is fixed", FILE, 2, "inferred")),
    slip=SLIP,
    location=Location((PROOF,), "eq:b"),
)


def test_a_finding_has_its_place_caret_fix_and_instance(capsys):
    tested = replace(STEP, line=1, slip=None, tested=30)
    paper_terminal.Report(SOURCES).close([tested, STEP], skipped=2)
    assert capsys.readouterr().out.splitlines() == [
        f"slip  {FILE}:2:3  a factor 2 is missing  (proof of Lemma lem:a, equation eq:b)",
        "    2 | &= a^2 + ab + b^2 % ask the other author",
        "      |          ^^",
        "  fix | &= a^2 + 2ab + b^2 % ask the other author   (proved)",
        "  fails at a = 1, b = 1: 4 against 3",
        r"  using n \ge 2 (line 1)",
        f"  it affects {FILE}:9",
        "",
        "2 steps: 1 flagged, 0 proved, 1 tested, 0 open, 0 unread; 2 more skipped",
    ]


def test_the_best_findings_are_printed_at_once_and_only_once(capsys):
    weaker = replace(STEP, line=1, slip=Slip("stray-symbol", "j is bound nowhere"))
    report = paper_terminal.Report(SOURCES)
    for step in (weaker, STEP, STEP):
        report.add(step)
    assert re.findall(r"a.tex:(\d+):3", capsys.readouterr().out) == ["2"]
    report.flush()
    assert re.findall(r"a.tex:(\d+):3", capsys.readouterr().out) == ["1"]
    report.close([weaker, STEP])
    assert "a.tex" not in capsys.readouterr().out


def test_a_long_line_is_cut_around_the_fault_and_the_fix():
    line = "word " * 60 + "$1 + 1 = 3$" + " word" * 60
    slip = Slip("near-miss", "", line.replace("3", "2"), columns=(310, 310))
    excerpt = findings.excerpt_of(replace(STEP, line=1, slip=slip), {FILE: [line]})
    assert (excerpt.before[:4], excerpt.fault, excerpt.after[-4:]) == ("... ", "3", " ...")
    assert excerpt.fix == f"{excerpt.before}2{excerpt.after}"
    assert len(excerpt.fix) < 110


def test_a_slip_is_a_warning_on_github_even_in_a_definition():
    [line] = github.annotations([replace(STEP, result=Result("assumed"))], SOURCES, lists_open=False)
    assert line.startswith(f"::warning file={FILE},line=2,title=likely slip::a factor 2 is missing (proof of")
    assert "%0Afix: &= a^2 + 2ab + b^2 %25 ask" in line


def test_the_page_holds_no_comment_and_no_folder():
    page = html.page([STEP], "a.tex", SOURCES)
    assert "<mark>ab</mark>" in page
    assert "a.tex:9" in page
    assert "other author" not in page
    assert "/home/me" not in page


def test_the_page_follows_the_paper():
    steps = check(r"""\section{The $\delta$ bound}
        \begin{lemma}\label{lem:a} \[ x/x = 1 \] \end{lemma}
        \begin{theorem}[Main] \[ 1 < 2 \] \end{theorem}
        \begin{proof}[Proof of Lemma~\ref{lem:a}]
          \begin{align} 1 + 1 &= 2 \label{eq:a} \\
            &< 3 \end{align} \end{proof}""")
    assert [str(step.location) for step in steps] == [
        "Lemma lem:a",
        "Theorem (Main)",
        "proof of Lemma lem:a, equation eq:a",
        "proof of Lemma lem:a",
    ]
    assert [step.location.continuation for step in steps] == ["", "", "", "<3"]
    shown = re.findall(r'<h[34]>(.*)</h|<details class="step (\w+)', html.page(steps, "", {}))
    assert list(map("".join, shown)) == [
        "The delta bound",
        *(
            "Lemma lem:a",
            "conditional",
            "Theorem (Main)",
            "proved",
            "Proof of Lemma lem:a",
            "proved",
            "proved",
        ),
    ]


def test_a_condition_is_typeset_in_the_notation_of_the_paper():
    [step] = check(r"\[ \frac{\hat{L}(h)}{\hat{L}(h)} = 1 \]")
    math = Mathematics()
    assert math.of_plain(step.result.conditions[0], step) == math.of_latex(r"{\hat{L}(h)} \ne 0")


def test_a_condition_may_range_over_a_set_of_the_paper():
    step = replace(STEP, atoms={"S": r"\mathcal{S}", "p": "p_a"})
    assert Mathematics().of_plain("ForAll((a, S), p[a] > 0)", step).startswith("<math")


@pytest.mark.parametrize(
    ("fact", "words"),
    [(r"\theta^* is a vector", "is a vector"), (r"a \le b c", ""), (r"\text{if so} x exists", "exists")],
)
def test_words_around_latex_stay_words(fact, words):
    assert re.sub("<math.*</math>", "", Mathematics().of_words(fact)).strip() == words


def test_a_step_on_trust_has_its_column():
    step = check(r"We have \[ a \le b \] and so \[ 2a \le 2b \]")[-1]
    assert (step.assumed, step.assumed_signs) == ((f"{step.file}:1",), (f"{step.file}:1:14",))
