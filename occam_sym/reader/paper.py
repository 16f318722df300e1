"""A paper, read into steps."""

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from occam_sym.errors import InputError
from occam_sym.reader.declarations import Declarer
from occam_sym.reader.document.scanning import Document
from occam_sym.reader.meaning.discourse import Discourse
from occam_sym.reader.meaning.readings import Formulas, Reading
from occam_sym.reader.meaning.selection import situation_of
from occam_sym.reader.meaning.situation import Situation

_PLACE = re.compile(r"(.+):([0-9]{1,9})(?:-([0-9]{1,9}))?")


@contextmanager
def _without_collection() -> Iterator[None]:
    """Nearly all that the reading makes is kept, and searching it for cycles would take a quarter of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Paper:
    """`path` is a root file, a folder or an archive.

    `declarations` is a side file; by default, the one named as the paper is, with the suffix `.occam`.
    """

    @_without_collection()
    def __init__(self, path: Path, allowed: Sequence[Path] = (), declarations: Path | None = None) -> None:
        self.document = Document(path, allowed, declarations)
        self.path = self.document.project.root
        formulas = Formulas(self.document.formulas)
        self.declarer = Declarer(formulas.usage)
        declared = {formula: self.declarer.of(formula.declarations) for formula in self.document.formulas}
        formulas.declared = declared.__getitem__
        in_force = {directive for formula in self.document.formulas for directive in formula.declarations}
        for directive in self.document.directives:  # a mistyped one is an error even where no step follows
            if directive not in in_force:
                self.declarer.of((directive,))
        if not self.document.formulas:
            advice = "if it is a part of a paper, name the root file"
            raise InputError(f"no formula was found in it: {advice}", str(self.path))
        self.discourse = Discourse(self.document.root, formulas)
        self.readings = self.discourse.readings  # the steps, and the displayed formulas that compare nothing
        self.steps = self.discourse.steps
        self.skipped = [reading for reading in self.discourse.skipped if reading.is_step]

    def steps_at(self, places: Sequence[str], *, skipped: bool = False) -> list[Reading]:
        """Each place is `FILE:LINE` or `FILE:FIRST-LAST`, with FILE relative to the root file's folder."""
        files = {Path(file).resolve(): file for file in self.document.lines}
        wanted: dict[str, list[range]] = {}
        for place in places:
            found = _PLACE.fullmatch(place.strip())
            file = files.get((self.path.parent / found[1]).resolve()) if found else None
            if not found or file is None:
                raise InputError("write FILE:LINE or FILE:FIRST-LAST, of a file of the paper", place)
            wanted.setdefault(file, []).append(range(int(found[2]), int(found[3] or found[2]) + 1))
        return [
            step
            for step in (self.skipped if skipped else self.steps)
            if any(step.at.line in lines for lines in wanted.get(step.at.file, ()))
        ]

    def situation(self, reading: Reading) -> Situation:
        return situation_of(self.discourse, reading)

    def excerpt(self, reading: Reading) -> str:
        lines = self.document.lines[reading.at.file]
        return "\n".join(lines[number - 1].rstrip() for number in reading.lines if 0 < number <= len(lines))
