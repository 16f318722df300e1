"""Random programs of definitions, groups and conditionals print the same here as in pdflatex."""

import random
import re
import subprocess

import pytest

from occam_sym.reader.tex.sources import Sources
from tests.printing import printed_by
from tests.tex import needs_pdflatex

PREAMBLE = r"""\documentclass{article}\usepackage{ifthen}\makeatletter
\newif\ifp \newif\ifq \newcount\n \newcounter{k} \newtoks\held \showboxdepth=9 \showboxbreadth=99999
\begin{document}\ttfamily
"""
# A macro calls only those before it in its list, so every program ends. Each keeps its parameters when redefined.
PLAIN = [r"\ma", r"\mb", r"\mc", r"\md"]
WITH_ARGUMENTS = {r"\one": "#1", r"\two": "#1#2", r"\upto": "#1;", r"\mid@": "(#1xy#2)"}
START = (
    r"\gdef\ma{a}\gdef\mb{b}\gdef\mc{c}\gdef\md{}\gdef\one#1{[#1]}\gdef\two#1#2{#2#1}\gdef\upto#1;{<#1>}"
    r"\gdef\mid@(#1xy#2){#2/#1}\global\n=0 \setcounter{k}{1}\global\pfalse\global\qtrue\global\held{h}"
    r"\global\let\maybe\undefined\global\let\opt\relax\newcommand\opt[2][o]{#1:#2}"
)


class Programs:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def one_of(self, *makers):
        maker = self.random.choice(makers)
        return maker() if callable(maker) else maker

    def number(self):
        digits = self.random.randrange(13)
        return self.one_of(
            f"{digits} ",
            f"-{digits} ",
            r"\n ",
            r"\value{k}",
            "`a ",
            '"1F ',
            rf"\numexpr({digits}+\n)*3/2-\n\relax ",
        )

    def test(self, macros):
        first, second = (self.random.choice([*macros, "a", "b", r"\relax"]) for _ in range(2))
        return self.one_of(r"\unless", "", "") + self.one_of(
            r"\ifp ",
            r"\ifq ",
            r"\iftrue ",
            r"\ifdefined\maybe ",
            r"\ifcsname maybe\endcsname ",
            r"\ifx\maybe\undefined ",
            rf"\ifx {first} {second} " if first.startswith("\\") else rf"\ifx {first}{second} ",
            lambda: rf"\ifnum{self.number()}{self.one_of(*'<=>')}{self.number()}",
            lambda: rf"\ifodd{self.number()}",
            lambda: rf"\if {self.one_of(*'ab1')}{self.one_of(*'ab1')}",
            lambda: rf"\ifcat {self.one_of(*'ab1+')}{self.one_of(*'ab1+')}",
        )

    def text(self, depth, macros, parameters=()):
        """Text that only expands, so that `\\edef` can take it."""

        def inner():
            return self.text(depth - 1, macros, parameters)

        def macro():
            return self.one_of(*macros, r"\@empty") + " "

        leaves = [*"abc123", "de", " ", *parameters, *parameters, macro, macro, r"\the\n ", r"\alph{k}"]
        branches = [
            lambda: rf"{self.test(macros)}{inner()}\else {inner()}\fi ",
            lambda: rf"{self.test(macros)}{inner()}\fi ",
            lambda: rf"\ifcase{self.number()}{inner()}\or {inner()}\or {inner()}\else {inner()}\fi ",
            lambda: rf"\number{self.number()}",
            lambda: rf"\romannumeral{self.number()}",
            lambda: rf"\csname {self.one_of(*macros, r' @empty')[1:]}\endcsname ",
            lambda: rf"\@firstoftwo{{{inner()}}}{{{inner()}}}",
            lambda: rf"\@ifundefined{{maybe}}{{{inner()}}}{{{inner()}}}",
            lambda: rf"\expandafter\@gobble\string{macro()}",
            lambda: rf"\unexpanded{{{macro()}}}",
            r"\the\held ",
        ]
        count = self.random.randrange(4)
        return "".join(self.one_of(*leaves, *(branches if depth > 0 else [])) for _ in range(count))

    def definition(self):
        index = self.random.randrange(len(PLAIN))
        name, earlier = PLAIN[index], PLAIN[:index]
        other, pattern = self.random.choice(list(WITH_ARGUMENTS.items()))
        return self.one_of(
            lambda: (
                rf"{self.one_of('', '', GLOBAL)}{self.one_of(*DEFINERS)}{name}{{{self.text(2, earlier)}}}"
            ),
            lambda: rf"\renewcommand{self.one_of('', '*')}{{{name}}}{{{self.text(2, earlier)}}}",
            lambda: rf"\providecommand{name}{{z}}",
            lambda: (
                rf"\edef{name}{{\expandafter\noexpand\csname {self.one_of(*earlier, ' @empty')[1:]}\endcsname}}"
            ),
            lambda: rf"\expandafter\def\expandafter{name}\expandafter{{{name} 7}}",
            lambda: rf"\g@addto@macro{name}{{{self.text(1, earlier)}}}",
            lambda: rf"\expandafter\def\csname {name[1:]}\endcsname{{{self.text(1, earlier)}}}",
            lambda: (
                rf"{self.one_of('', GLOBAL)}\let{name}{self.one_of('', '=', '= ')}{self.one_of(*earlier, name)} "
            ),
            lambda: rf"\def{other}{pattern}{{{self.text(2, PLAIN, re.findall('#.', pattern))}}}",
            lambda: rf"{self.one_of('', GLOBAL)}\{self.one_of(*'pq')}{self.one_of('true', 'false')} ",
            lambda: rf"{self.one_of('', GLOBAL)}\advance\n by {self.random.randrange(-3, 4)} ",
            lambda: rf"\n={self.random.randrange(9)} ",
            lambda: rf"\setcounter{{k}}{{{self.random.randrange(1, 9)}}}",
            lambda: rf"\held={{{self.one_of(*'xyz')}}}",
            lambda: self.one_of(
                r"\def\maybe{}", r"\gdef\maybe{}", r"\let\maybe\undefined ", r"\let\maybe\relax "
            ),
        )

    def program(self, depth):
        def inner():
            return self.program(depth - 1)

        def text():
            return self.text(2, PLAIN)

        def macro():
            return self.one_of(*PLAIN) + " "

        leaves = [
            *[self.definition] * 6,
            *[text] * 3,
            macro,
            lambda: rf"\one {self.one_of('pq', macro)}\two {macro()}{{{text()}}}",
            lambda: rf"\upto {{{text()}}}{self.one_of('', '{;}', macro)};",
            lambda: rf"\mid@(ax{macro()}xxyz{macro()})",
            lambda: rf"\opt{self.one_of('', '[u]', ' [{]}]')}{{{text()}}}",
            lambda: rf"\@for\x:=u,{{v,w}},{macro()}\do{{(\x)}}\@tfor\x:=r{{st}}\do{{\x.}}",
            lambda: rf"\uppercase{{ab{macro()}}}",
            r"{\n=0 \loop\ifnum\n<3 \the\n\advance\n1 \repeat}",
        ]
        branches = [
            lambda: f"{{{inner()}}}",
            lambda: rf"\begingroup {inner()}\endgroup ",
            lambda: rf"\bgroup {inner()}\aftergroup {self.one_of('g', macro)}\egroup ",
            lambda: rf"{self.test(PLAIN)}\relax {inner()}\else {inner()}\fi ",
            lambda: rf"\ifthenelse{{{CONDITION}{self.one_of(*'ab')}}}{{{text()}}}{{{text()}}}",
        ]
        count = self.random.randrange(1, 6)
        return "".join(self.one_of(*leaves, *(branches * 2 if depth else [])) for _ in range(count))


CONDITION = r"\boolean{p}\OR\NOT\n<2\AND\equal a"
GLOBAL, DEFINERS = r"\global", [r"\def", r"\gdef", r"\edef", r"\xdef", r"\long\def", r"\protected\def"]


def printed_by_pdflatex(programs, folder):
    boxes = "".join(rf"\setbox0\hbox{{{program}}}\showbox0" + "\n" for program in programs)
    (folder / "boxes.tex").write_text(PREAMBLE + boxes + r"\end{document}")
    command = ["pdflatex", "-interaction=batchmode", "-no-shell-escape", "-draftmode", "boxes.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
    log = (folder / "boxes.log").read_text(errors="replace")
    assert not re.findall(r"^! (?!OK).*", log, re.MULTILINE)
    glyph = re.compile(r"^\.+\\(?:OT1/\S+ (\S)|glue)", re.MULTILINE)
    return ["".join(letter or " " for letter in glyph.findall(box)) for box in log.split(r"> \box0=")[1:]]


@needs_pdflatex
@pytest.mark.parametrize("seed", range(3))
def test_random_programs(seed, tmp_path):
    maker = Programs(seed)
    programs = [START + maker.program(3) + "".join(PLAIN) + " " for _ in range(150)]
    paper = tmp_path / "paper.tex"
    paper.write_text(PREAMBLE + "".join(rf"\newpage{{{program}}}" for program in programs))
    ours = re.sub("[{}]", "", printed_by(Sources(paper))).split(r"\newpage")[1:]
    for program, mine, theirs in zip(programs, ours, printed_by_pdflatex(programs, tmp_path), strict=True):
        assert mine == theirs, program.removeprefix(START)
