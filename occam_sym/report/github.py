"""Steps as workflow commands, which GitHub Actions shows beside the lines of a pull request."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from occam_sym.checking.steps import SETTLED, Step, by_suspicion


def annotations(steps: Iterable[Step]) -> Iterator[str]:
    """The likeliest slips come first, because GitHub shows only the first ten of each level."""
    for step in by_suspicion(steps):
        if step.status != SETTLED:
            level = "error" if step.is_fault else "warning" if step.repair else "notice"
            rows = [("", step.reading), *step.result.findings(), ("repair", step.repair)]
            message = "\n".join(f"{word}: {text}" if word else text for word, text in rows if text)
            title = "likely slip" if step.repair and not step.is_fault else step.verdict
            yield f"::{level} file={_property(_from_root(step.file))},line={step.line},title={title}::{_data(message)}"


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
