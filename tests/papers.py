"""Small papers for tests."""

import tempfile
from pathlib import Path

from occam_sym.checking.paper.steps import check_paper
from occam_sym.reader.paper import Paper
from occam_sym.report.readings import understood
from tests.inline import InThisProcess


def paper_of(source):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "paper.tex")
        path.write_text(source, encoding="utf-8", newline="")
        return Paper(path)


def displayed(latex):
    """A formula is put in a display; whole LaTeX is left as it is."""
    is_whole = latex.startswith(r"\begin{") or r"\[" in latex.replace("\\\\[", "") or "$$" in latex
    *declarations, last = latex.split("\n")
    return latex if is_whole else "\n".join([*declarations, rf"\[ {last} \]"])


def readings_of(paper):
    """In plain text, or as `unread: cause`."""
    found = (understood(paper, reading) for reading in paper.readings)
    return [f"unread: {one.fault.cause}" if one.fault else one.text for one in found]


def read(latex):
    return readings_of(paper_of(displayed(latex)))


def check_here(paper, timeout=20):
    return list(check_paper(paper, timeout, InThisProcess()))


def check(latex, timeout=20):
    return check_here(paper_of(displayed(latex)), timeout)


def declared(*lines):
    return "".join(f"% occam: {line}\n" for line in lines)
