"""Asks pdflatex which commands LaTeX and the common packages define, and writes occam_sym/reader/tex/names.txt.

    python tools/tex_names.py

It needs a TeX Live with the files below. One that is missing or fails is left out, and named.
"""

import re
import subprocess
import tempfile
import textwrap
from pathlib import Path

CLASSES = "article report book amsart beamer"
PACKAGES = """
    amsmath amssymb amsfonts amsthm amsopn amstext amsbsy amscd latexsym mathtools bm physics commath braket nicefrac
    cases cancel mathrsfs eucal mleftright xparse environ etoolbox ifthen xifthen xargs letltxmacro iftex ifpdf ifxetex
    ifluatex import subfiles comment verbatim listings fancyvrb url hyperref cleveref thmtools thm-restate xspace calc
    inputenc fontenc lmodern times mathptmx helvet courier palatino microtype geometry fullpage setspace parskip color
    xcolor graphics graphicx epsfig epstopdf float wrapfig caption subcaption subfig subfigure placeins rotating
    booktabs array tabularx multirow multicol longtable makecell enumerate enumitem paralist natbib cite algorithm
    algorithmic algorithmicx algpseudocode appendix authblk fancyhdr titlesec lineno framed todonotes tikz pgffor
    eso-pic textcomp pifont relsize soul ulem lipsum csquotes
"""
INPUTS = "glyphtounicode epsf"
TARGET = Path(__file__).parent.parent / "occam_sym/reader/tex/names.txt"
HEADER = """The commands that LaTeX and common packages define, without those that have an @ in their names.
Each paragraph is a file, the files that it loads, and the commands that it adds. tools/tex_names.py writes this."""


def run(preamble: str, candidates: set[str]) -> tuple[set[Path], set[str]] | None:
    """The files that `preamble` reads, and the candidates that it leaves defined."""
    tests = "".join(rf"\Q{{{name}}}" + "\n" for name in sorted(candidates))
    asking = r"\def\Q#1{\ifcsname#1\endcsname\expandafter\ifx\csname#1\endcsname\relax\else\wlog{!!#1}\fi\fi}"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.tex").write_text(f"{preamble}\n{asking}\n{tests}\\csname @@end\\endcsname")
        command = ["pdflatex", "-interaction=batchmode", "-recorder", "-no-shell-escape", "a.tex"]
        if subprocess.run(command, cwd=folder, capture_output=True).returncode:
            return None
        read = re.findall(r"^INPUT (/.*\.(?:sty|cls|tex|def|clo))$", Path(folder, "a.fls").read_text(), re.M)
        defined = re.findall(r"^!!(\w+)$", Path(folder, "a.log").read_text("latin-1"), re.M)
    return set(map(Path, read)), set(defined) - {"Q"}


def words(paths: set[Path]) -> set[str]:
    found = {word for path in paths for word in re.findall("[A-Za-z]{1,30}", path.read_text("latin-1"))}
    return found | {"end" + word for word in found if word.islower()}


def main() -> None:
    sources = ["latex.ltx", "fontmath.ltx", "ot1enc.def", "ts1enc.def", "t1enc.def", "expl3-code.tex"]
    paths = subprocess.run(["kpsewhich", *sources], capture_output=True, text=True, check=True).stdout.split()
    _, kernel = run("", words(set(map(Path, paths)))) or (set(), set())
    article = r"\documentclass{article}"
    usual, _ = run(article, set()) or (set(), set())
    preambles = {f"{name}.cls": rf"\documentclass{{{name}}}" for name in CLASSES.split()}
    preambles |= {f"{name}.sty": rf"{article}\usepackage{{{name}}}" for name in PACKAGES.split()}
    preambles |= {f"{name}.tex": rf"{article}\input{{{name}}}" for name in INPUTS.split()}
    loads, names = {}, {}
    for file, preamble in preambles.items():
        first = run(preamble, set())
        read = first and (first[0] if file.endswith(".cls") else first[0] - usual)
        if read is None or not (second := run(preamble, words(read))):
            print(f"left out: {file}")
            continue
        loads[file] = {path.name for path in read if path.suffix == ".sty"} - {file}
        names[file] = second[1] - kernel - (set() if file.endswith(".cls") else names["article.cls"])
    paragraphs = [["latex.ltx", "relax", *sorted(kernel)]]
    for file in names:
        inherited = [names[other] for other in loads[file] if other in names and file not in loads[other]]
        paragraphs.append([file, *sorted(loads[file]), *sorted(names[file].difference(*inherited))])
    filled = (textwrap.fill(" ".join(paragraph), 120, break_on_hyphens=False) for paragraph in paragraphs)
    TARGET.write_text("\n\n".join([HEADER, *filled]) + "\n")


if __name__ == "__main__":
    main()
