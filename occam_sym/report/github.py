"""Steps as workflow commands, which GitHub Actions shows beside the lines of a pull request."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from occam_sym.checking.steps import SETTLED, Step
from occam_sym.report import findings
from occam_sym.report.findings import Sources


def annotations(steps: Sequence[Step], sources: Sources, *, lists_open: bool) -> Iterator[str]:
    """The best findings come first, because GitHub shows only the first ten of each level."""
    for step in sorted(steps, key=lambda step: (findings.rank_of(step), step.verdict != "conditional")):
        is_finding = findings.is_finding(step)
        if is_finding or (lists_open and step.status != SETTLED):
            level = "error" if step.is_fault else "warning" if is_finding else "notice"
            title = "likely slip" if level == "warning" else step.verdict
            line = findings.position_of(step)[0]
            message = "\n".join(filter(None, _of_slip(step, sources) if step.slip else _of_verdict(step)))
            yield f"::{level} file={_property(_from_root(step.file))},line={line},title={title}::{_data(message)}"


def _of_slip(step: Step, sources: Sources) -> list[str]:
    fix, location = findings.excerpt_of(step, sources).fix, str(step.location or "")
    return [
        findings.message_of(step) + (location and f" ({location})"),
        fix and f"fix: {fix}" + " (proved)" * bool(step.slip and step.slip.is_proved),
        findings.instance_of(step),
    ]


def _of_verdict(step: Step) -> list[str]:
    rows = [*step.result.findings(), ("repair", step.repair)]
    return [step.reading, *(f"{word}: {text}" for word, text in rows if text)]


def _from_root(file: str) -> str:
    """GitHub looks for a file from the root of the repository, whichever folder the command ran in."""
    path = Path(file).resolve()
    roots = [folder for folder in path.parents if (folder / ".git").exists()]
    if workspace := os.environ.get("GITHUB_WORKSPACE"):  # a checkout made without git has no .git
        roots.append(Path(workspace).resolve())
    root = next((folder for folder in roots if path.is_relative_to(folder)), None)
    return (path.relative_to(root) if root else Path(file)).as_posix()


def _data(text: str) -> str:
    text = text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    return "".join(c if c.isprintable() else " " for c in text)


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
