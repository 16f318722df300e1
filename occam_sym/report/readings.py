"""How a paper's steps were understood, for a terminal or as JSON."""

from collections import Counter
from typing import Any

from occam_sym.checking import terminal
from occam_sym.latex.reader import Paper, Reading
from occam_sym.syntax import show


def record(paper: Paper, reading: Reading) -> dict[str, Any]:
    term, atoms = paper.plain(reading) or (None, {})
    return {
        "file": reading.at.file,
        "line": reading.at.line,
        "reading": None if term is None else show(term),
        "atoms": atoms,
        "latex": reading.latex,
        "unread": reading.fault and str(reading.fault),
    }


def print_reading(paper: Paper, reading: Reading) -> None:
    found = record(paper, reading)
    if reading.fault:
        findings = [("source", paper.excerpt(reading)), ("unread", found["unread"])]
    else:
        findings = [("", found["reading"]), ("atoms", terminal.legend(found["atoms"]))]
    terminal.write(reading.at.place, *terminal.rows(findings, indent="    "))


def print_summary(paper: Paper) -> None:
    causes = Counter(reading.fault.cause for reading in paper.readings if reading.fault)
    total = len(paper.readings)
    terminal.write("", f"{total - causes.total()} of {total} read")
    terminal.write(*(f"{count:7} unread for {cause}" for cause, count in causes.most_common()))
