"""Macros, files, and the reach of declarations."""

import pytest

from occam_sym.errors import InputError
from occam_sym.reader.paper import Paper
from tests.papers import paper_of, read, readings_of

MACROS = {
    r"\def\sq#1{#1^2} \[ \sq xy = 1 \]": ["x**2*y == 1"],
    r"\def\pair(#1,#2){#1-#2} \[ \pair(a,b) = 1 \]": ["a - b == 1"],
    r"\newcommand\a{x} \let\b\a \renewcommand\a{y} \[ \a = \b \]": ["y == x"],
    r"\newcommand\a{x} \providecommand\a{y} {\renewcommand\a{z} \[ \a = 1 \]} \[ \a = 2 \]": [
        "z == 1",
        "x == 2",
    ],
    r"\DeclareMathOperator*{\E}{\mathbb{E}} \[ \E[X] = 1 \]": ["Expect(X) == 1"],
    r"\DeclarePairedDelimiter\ceil\lceil\rceil \[ \ceil[\big]{x} = \ceil*{y} \]": ["ceil(x) == ceil(y)"],
    r"\NewDocumentCommand\pow{O{2}m}{#2^{#1}} \[ \pow{x} = \pow[3]{y} \]": ["x**2 == y**3"],
    r"\def\be{\begin{equation}} \def\ee{\end{equation}} \def\l{\left(} \be \l x \right) = y \ee": ["x == y"],
    r"\newenvironment{eq}{\begin{equation}}{\end{equation}} \begin{eq} a = b \end{eq}": ["a == b"],
    r"\newcommand\mk[1]{\newcommand#1[1]{2##1}} \mk\two \[ \two{x} = 1 \]": ["2*x == 1"],
    r"\newcommand\f[1]{(#1)} \[ \f{\f{x}} = 1 \]": ["x == 1"],
    r"\newif\iflong \longtrue \iflong \[a=1\] \else \[a=2\] \fi \iffalse \[a=3\] \fi": ["a == 1"],
    r"\def\v{0} \ifnum\v=1 \def\c{1} \else \def\c{2} \fi \[ a = \c \]": ["a == 2"],
    r"\newcommand\ignore[1]{} \ignore{\[a=1\]} \verb|\[| \begin{comment}\[a=2\]\end{comment} 5\% $a$$b$ $$c=3$$": [
        "c == 3"
    ],
    "\\begin{document} % \\[a=1\\]\n \\[b=1\\] \\end{document} \\[c=1\\]": ["b == 1"],
    r"\def\a{\b}\def\b{x\a} \[ \a = 1 \] \[ y = 2 \]": ["unread: a macro that loops", "y == 2"],
    "\\[ a = b \n\n text \\[ c = d \\]": ["unread: a display that is not closed", "c == d"],
}


@pytest.mark.parametrize("source", MACROS)
def test_macros(source):
    assert readings_of(paper_of(source)) == MACROS[source]


def folder_with(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / next(iter(files))


def test_inputs_and_local_styles(tmp_path):
    main = folder_with(
        tmp_path,
        {
            "main.tex": r"\usepackage{amsmath,mine}\input{glyphs}\begin{document}\include{parts/one}\input lost ",
            "mine.sty": r"\newcommand{\eps}{\varepsilon}",
            "parts/one.tex": "\n\\[ \\eps = 1 \\]",
        },
    )
    paper = Paper(main)
    assert readings_of(paper) == ["varepsilon == 1", "unread: a missing file"]
    assert paper.readings[0].at.place == f"{tmp_path / 'parts/one.tex'}:2"


def test_a_circle_of_inputs(tmp_path):
    main = folder_with(tmp_path, {"a.tex": r"\input{b}", "b.tex": "\n\\input{a}"})
    with pytest.raises(InputError, match=r"b\.tex:2: .* circle: a\.tex -> b\.tex -> a\.tex"):
        Paper(main)


@pytest.mark.parametrize("name", ["../outside", "link"])
def test_an_input_outside_the_folder_needs_leave(tmp_path, name):
    main = folder_with(tmp_path, {"paper/a.tex": rf"\input{{{name}}}", "outside.tex": r"\[a=b\]"})
    (tmp_path / "paper/link.tex").symlink_to(tmp_path / "outside.tex")
    with pytest.raises(InputError, match="outside the paper's folder: pass --allow"):
        Paper(main)
    assert readings_of(Paper(main, [tmp_path])) == ["a == b"]


def test_line_ends_and_a_byte_order_mark_change_nothing():
    source = "% occam: atom f(x) as y\n\\begin{align}\nf(x) &= 1 \\\\\n &\\le 2\n\\end{align}\n"
    saved = paper_of("\ufeff" + source.replace("\n", "\r\n"))
    assert readings_of(saved) == read(source + r"\[\]") == ["y == 1", "1 <= 2"]
    assert [reading.at.line for reading in saved.readings] == [3, 4]


def test_a_declaration_ends_with_its_theorem_and_proof():
    source = r"""
        % occam: atom \g as outer
        \newcommand{\g}{g(x)} \newtheorem{satz}{Satz}
        \begin{satz}
        % occam: atom f(x) as inner
        \[ f(x) = \g \] \end{satz}
        \begin{proof} \[ f(x) = 1 \] \end{proof}
        \[ f(x) = \g \]
        \begin{proof} \[ f(x) = 2 \] \end{proof}
    """
    assert read(source) == ["inner == outer", "inner == 1", "f_x == outer", "f_x == 2"]


def test_a_declaration_ends_with_its_file_unless_that_has_no_display(tmp_path):
    files = {
        "main.tex": r"\input{names}\input{one}\[ f(x) = g(x) \]",
        "names.tex": "% occam: atom f(x) as a",
        "one.tex": "% occam: atom g(x) as b\n\\[ f(x) = g(x) \\]",
    }
    assert readings_of(Paper(folder_with(tmp_path, files))) == ["a == b", "a == g_x"]


def test_marks():
    source = r"""% occam: skip
        \[ a = 1 = 2 \]
        \begin{align}
        b &= 1 \\ % occam: cite Hoeffding's inequality
          &= 2 \\ % OCCAM: skip
          % occam: expect refuted
          &= 3
        \end{align}
        \[ c = 1 \] % occam: cite a book
        \[ d = 1 \]"""
    marks = [(reading.at.line, reading.marks) for reading in paper_of(source).readings]
    cited = {"cite": "Hoeffding's inequality"}
    assert marks == [(4, cited), (7, {"expect": "refuted"}), (9, {"cite": "a book"}), (10, {})]


def test_a_side_file(tmp_path):
    side = "# notes\natom f(x) as a\n\n% occam: at 2-2\n% occam: atom g(x) as b\nat main.tex:3\nskip"
    main = folder_with(tmp_path, {"main.tex": "\\[ f(x) = g(x) \\]\n" * 4, "main.occam": side})
    assert readings_of(Paper(main)) == ["a == g_x", "a == b", "a == g_x"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("asume x > 0", "did you mean assume"),
        ("assume x", "a comparison is needed"),
        ("assume 0 < p, q < 1", "ambiguous"),
        ("real x y", "separate symbols with commas"),
        ("real", "nothing is declared"),
        ("let c = c + 1", "defined by itself"),
        ("atom f(x) as 2x", "no name"),
        ("atom f(x) as y, g(x) as y", "is taken"),
        (r"random k \sim N(0, 1)", "the known laws"),
        ("expect proved", "expect refuted"),
    ],
)
def test_a_bad_declaration_is_named_by_its_line(line, message):
    with pytest.raises(InputError, match=rf"paper\.tex:2: .*{message}"):
        paper_of(f"text\n% occam: {line}\n")
