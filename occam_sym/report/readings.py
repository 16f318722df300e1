"""How a paper's steps were understood, for a terminal or as JSON."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from occam_sym.checking import terminal
from occam_sym.reader.elaboration.obligation import obligation_of
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.paper import Paper
from occam_sym.reader.tex.tokens import Unread
from occam_sym.syntax import show


@dataclass(frozen=True)
class Understood:
    reading: Reading
    text: str | None = None
    atoms: Mapping[str, str] = field(default_factory=dict)
    fault: Unread | None = None


def understood(paper: Paper, reading: Reading) -> Understood:
    if reading.tree.fault:
        return Understood(reading, fault=reading.tree.fault)
    try:
        obligation = obligation_of(paper.situation(reading))
    except Unread as fault:
        return Understood(reading, fault=fault)
    atoms = {name: latex for name, latex in obligation.atoms.items() if latex.lstrip("\\") != name}
    return Understood(reading, show(obligation.problem.claim), atoms)


def record(found: Understood) -> dict[str, Any]:
    reading = found.reading
    return {
        "file": reading.at.file,
        "line": reading.at.line,
        "column": reading.at.column,
        "inline": reading.is_inline,
        "role": reading.role,
        "reading": found.text,
        "atoms": found.atoms,
        "latex": reading.latex,
        "unread": found.fault and str(found.fault),
    }


def print_reading(paper: Paper, found: Understood) -> None:
    reading = found.reading
    if found.fault:
        findings = [("source", paper.excerpt(reading)), ("unread", str(found.fault))]
    else:
        findings = [("", found.text or ""), ("atoms", terminal.legend(found.atoms))]
    role = f"  ({reading.role})" * (reading.role != "derived")
    terminal.write(reading.at.place + role, *terminal.rows(findings, indent="    "))


def print_summary(readings: Sequence[Understood], skipped: int = 0) -> None:
    causes = Counter(found.fault.cause for found in readings if found.fault)
    tail = f"; {skipped} more skipped" if skipped else ""
    terminal.write("", f"{len(readings) - causes.total()} of {len(readings)} read{tail}")
    terminal.write(*(f"{count:7} unread for {cause}" for cause, count in causes.most_common()))
