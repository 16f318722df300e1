"""Every formula is read, reported or skipped by a mark that was meant for it."""

import pytest

from occam_sym.errors import InputError
from occam_sym.reader.document.strays import UNKNOWN_ENVIRONMENT
from occam_sym.reader.paper import Paper
from tests.printing import folder_with

SKIP = "% occam: skip"
EQ = "\\newcommand\\eq[1]{\\begin{align}#1\\end{align}}\n"


def paper_of(folder, source, side=None):
    return Paper(folder_with(folder, {"p.tex": source} | ({"p.occam": side} if side else {})))


def left_sides(readings):
    return "".join(reading.latex[0] for reading in readings)


@pytest.mark.parametrize(
    ("source", "skipped"),
    [
        (f"{SKIP}\n\\[1=0\\] \\[2=0\\]", "1"),
        (f"{SKIP}\nSo $1=0$ and\n\\[2=0\\]", "1"),
        (f"{SKIP}\nFor every $x$,\n\\[1=0\\]\n\\[2=0\\]", "1"),
        (f"So $1=0$, $2≤0$ {SKIP}\n\\[3=0\\]", "12"),
        (f"\\[1=0\\] {SKIP}\n\\[2=0\\]", "1"),
        (f"\\[1=0\\]\n{SKIP}\n\\[2=0\\]", "2"),
        (f"\\[1=0\\]\nand {SKIP}\n\\[2=0\\]", "2"),
        (f"{EQ}\\eq{{1=0\\\\\n2=0 {SKIP}\n\\\\3=0}}\\[4=0\\]", "2"),
        (f"{EQ}\\eq{{ {SKIP}\n1=0\\\\\n2=0}}\\[3=0\\]", "12"),
        (f"{EQ}\\eq{{\n1=0\n}} {SKIP}\n\\[2=0\\]", "1"),
        (f"{EQ}\\eq{{1=0}}\n\\eq {SKIP}\n{{2=0}}", "2"),
        (f"\\def\\ba#1\\ea{{\\[#1\\]}}\n{SKIP}\n\\ba\n1=0\n\\ea\n\\[2=0\\]", "1"),
        (
            f"\\NewEnviron{{e}}{{\\begin{{gather}}\\BODY\\end{{gather}}}}\\begin{{e}}\n1=0\\\\\n2=0 {SKIP}\n\\end{{e}}",
            "2",
        ),
    ],
)
def test_a_skip_reaches_one_formula(source, skipped, tmp_path):
    assert left_sides(paper_of(tmp_path, source).skipped) == skipped


@pytest.mark.parametrize("lost", [r"\input{missing}", r"\begin{theirs} 1 \le 0 \end{theirs}"])
def test_a_skip_of_what_is_unread_goes_no_further(lost, tmp_path):
    assert left_sides(paper_of(tmp_path, f"{SKIP}\n{lost}\n\\[2=0\\]").steps) == "2"


@pytest.mark.parametrize(("lines", "skipped"), [("3-5", "23"), ("4-9", "345"), ("3", "2"), ("4", "3")])
def test_a_side_file_skips_lines_also_inside_a_macro(lines, skipped, tmp_path):
    source = EQ + "\\eq{1=0\\\\\n2=0\\\\\n3=0}\n\n\\[4=0\\]\nSo $5=0$."
    assert left_sides(paper_of(tmp_path, source, f"at p.tex:{lines}\nskip").skipped) == skipped


@pytest.mark.parametrize(
    ("source", "cited"),
    [
        ("% occam: cite\nLet $1>0$. Then\n\\[2=0\\]", "2"),
        ("If $1>0$, then % occam: cite\n\\[2=0\\]", "2"),
        ("So $1>0$. % occam: cite\nThen \\[2=0\\]", "1"),
    ],
)
def test_a_citation_passes_over_the_words_that_lead_to_a_display(source, cited, tmp_path):
    formulas = paper_of(tmp_path, source).document.formulas
    assert "".join(formula.tokens[0].text for formula in formulas if formula.marks) == cited


@pytest.mark.parametrize(
    ("source", "count"),
    [
        (r"\begin{theirs} \ln 20 \le 2.99 \le \begin{cases} \frac12 \end{cases} \le 3 \end{theirs}", 1),
        (r"\begin{theirs}[a]{b} 1 + 1 = 3 \end{theirs} \begin{theirs*} x < y \end{theirs*}", 2),
        ("\\beq 1 \\leq 0 \\eeq\n\n\\beq 2 \\geq 3 \\eeq", 2),
        (r"\begin{tabular}{>{$}c<{$}} 1 \le 0 \end{tabular}", 1),
        (r"\begin{theirs}[width=3cm] Prose with n = 5 and $x \le 1$. \end{theirs}", 0),
        (r"\begin{center} n = 5 \end{center}", 0),
    ],
)
def test_mathematics_in_an_unknown_environment_is_reported(source, count, tmp_path):
    formulas = paper_of(tmp_path, source + r"\[1=1\]").document.formulas
    assert [f.fault.cause for f in formulas if f.fault] == [UNKNOWN_ENVIRONMENT] * count
    assert formulas[-1].environment == r"\["


def test_what_is_left_open_hides_no_display(tmp_path):
    source = "\\begin{proof} [0, 1) has \\[1=0\\] and [2] \\end{proof} costs $5\n\n\\[2=0\\]"
    first, dollar, second = paper_of(tmp_path, source).document.formulas
    assert first.environment == second.environment == r"\["
    assert dollar.fault.cause == "a formula that is not closed"


@pytest.mark.parametrize("source", ["", "Words.", r"\newcommand\f{\[1=1\]}\iffalse\[1=1\]\fi"])
def test_a_paper_with_no_formula_is_bad_input(source, tmp_path):
    with pytest.raises(InputError, match=r"p\.tex: no formula was found"):
        paper_of(tmp_path, source)
