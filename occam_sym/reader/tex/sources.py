"""A paper's files as one run of expanded tokens."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from occam_sym.reader.tex.expander import Expander
from occam_sym.reader.tex.formats import built_in
from occam_sym.reader.tex.loading import FILE_END, FILE_START, Loader
from occam_sym.reader.tex.project import Project
from occam_sym.reader.tex.scopes import Formula, Group
from occam_sym.reader.tex.tokens import Token

__all__ = ["FILE_END", "FILE_START", "Sources", "plain_tokens"]


class Sources:
    """`paper` is a root file, a folder or an archive. It reads only below its folder and the folders in `allowed`."""

    def __init__(self, paper: Path, allowed: Sequence[Path] = ()) -> None:
        self.project = Project(paper, allowed)
        self.paper = self.project.root
        self._tex = Expander(built_in())
        self._loader = Loader(self._tex, self.project)
        self._tex.built_in |= self._loader.commands()
        self.lines = self._loader.lines

    def tokens(self, path: Path | None = None) -> Iterator[Token]:
        """What TeX would typeset of `path`, or of the root file. A definition is made when the reading reaches it."""
        path = self.paper if path is None or path == self.project.folder else path
        self._loader.open(path, str(path))
        return self._tex.tokens()

    @property
    def reached(self) -> tuple[str, int]:
        """The file and the line that have been read up to. All that a macro makes stands where its call begins."""
        sources = self._tex.reading.sources
        return (sources[-1].mouth.file, sources[-1].mouth.line) if sources else ("", 0)

    def knows(self, environment: str) -> bool:
        """Whether the paper, LaTeX or a catalogued package defines it."""
        return bool(self._tex.is_defined("\\" + environment.removesuffix("*")))

    def expanded(self, text: str, at: Token) -> list[Token]:
        """The tokens of a declaration that stands at `at`, with the macros in force now."""
        return self._tex.aside(text, at.file, at.line, Group("", "math", Formula()))


def plain_tokens(text: str, file: str = "") -> list[Token]:
    """The expanded tokens of a formula that belongs to no paper."""
    return Expander(built_in()).aside(text, file, 1, Group("", "math", Formula()))
