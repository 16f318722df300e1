"""`% occam:` lines, in a paper or in a side file, before their mathematics is read."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches
from math import inf
from pathlib import Path

from occam_sym.errors import InputError
from occam_sym.files import read_text
from occam_sym.reader.tex.project import Project
from occam_sym.reader.tex.tokens import DIRECTIVE, Token

MARKS = ("cite", "expect", "skip")  # these bear on one step or display
KEYWORDS = (
    "integer",
    "real",
    "atom",
    "assume",
    "let",
    "fixed",
    "random",
    "sample",
    "class",
    "function",
    "log",
    *MARKS,
)
SIDE_SUFFIX = ".occam"

_PREFIX = re.compile(r"%*\s*occam\s*:", re.IGNORECASE)
_AT = re.compile(r"at\s+(?:(.+):)?([0-9]{1,9})(?:\s*-+\s*([0-9]{1,9}))?\s*(?:%.*)?", re.IGNORECASE)


@dataclass(eq=False)
class Directive:
    keyword: str
    text: str
    at: Token
    line: int  # the line of the paper that it speaks of
    tokens: list[Token] | None = None  # `text`, with the paper's macros expanded
    stretch: range | None = None  # the lines that a `skip` in a side file covers, if it names several

    def error(self, message: str) -> InputError:
        return InputError(f"{self.keyword}: {message}", self.at.place)


def directive_of(token: Token) -> Directive:
    word, text = [*token.text.removeprefix(DIRECTIVE).split(maxsplit=1), "", ""][:2]
    keyword = word.lower().rstrip(":")
    if keyword == "at":
        raise InputError(f"`at` belongs in a side file: save these lines as PAPER{SIDE_SUFFIX}", token.place)
    if keyword not in KEYWORDS:
        near = get_close_matches(keyword, KEYWORDS, 1)
        advice = f"did you mean {near[0]}?" if near else f"the declarations are {', '.join(KEYWORDS)}"
        raise InputError(f"unknown declaration {word[:30]!r}: {advice}", token.place)
    directive = Directive(keyword, text, token, token.line)
    if keyword == "expect" and text.lower().split()[:1] != ["refuted"]:
        raise directive.error("write `expect refuted`")
    return directive


class SideFile:
    """Declarations for the whole paper, until `at FILE:FIRST-LAST` confines those after it to these lines.

    `at FILE:LINE` runs to the end of that file, and is also the line that a `cite`, `expect` or `skip` marks.
    After `at FILE:FIRST-LAST`, a `skip` marks every step in these lines.
    """

    def __init__(self, text: str, name: str, project: Project) -> None:
        self.directives: list[Directive] = []
        self._everywhere: list[Directive] = []
        self._confined: dict[Path, list[tuple[float, Directive]]] = defaultdict(list)
        self._stretches: dict[str, _Stretches] = {}
        file, first, last = None, 0, inf
        for number, written in enumerate(map(str.strip, text.split("\n")), 1):
            prefix = _PREFIX.match(written)
            line = written[prefix.end() :].strip() if prefix else written
            if not line or line[0] in "%#":
                continue
            if line.lower().split()[0] == "at":
                place = _AT.fullmatch(line)
                named = project.root.parent / place[1] if place and place[1] else project.root
                file = named.resolve()
                if not place or not project.has(Path(os.path.normpath(named))):
                    raise InputError(
                        "write `at FILE:LINE` or `at FILE:FIRST-LAST`, of a file of the paper",
                        f"{name}:{number}",
                    )
                first, last = int(place[2]), int(place[3]) if place[3] else inf
                continue
            directive = directive_of(Token(DIRECTIVE + line, name, number, 1))
            directive.line = first
            if directive.keyword == "skip" and first < last < inf:
                directive.stretch = range(first, int(last) + 1)
            if file:
                is_on_one_line = directive.keyword in MARKS and not directive.stretch
                self._confined[file].append((first if is_on_one_line else last, directive))
            elif directive.keyword in MARKS:
                raise directive.error("say which step with `at FILE:LINE` on the line above")
            else:
                self._everywhere.append(directive)
            if directive.keyword not in MARKS:
                self.directives.append(directive)

    def at(self, file: str, first: int, last: int) -> list[Directive]:
        """What bears on the formula that fills these lines."""
        if file not in self._stretches:
            self._stretches[file] = _Stretches(self._confined.get(Path(file).resolve(), []))
        return self._everywhere + self._stretches[file].meeting(first, last)


def side_file_of(project: Project, given: Path | None) -> SideFile | None:
    """The one that is given, or lies beside the paper, or lies beside the root file inside an archive."""
    beside, inside = given or project.beside(SIDE_SUFFIX), project.root.with_suffix(SIDE_SUFFIX)
    if given or beside.is_file():
        return SideFile(read_text(beside), str(beside), project)
    return SideFile(project.text(inside), str(inside), project) if project.has(inside) else None


class _Stretches:
    """The directives that are confined to lines of one file. Looking them up from top to bottom is linear."""

    def __init__(self, confined: list[tuple[float, Directive]]) -> None:
        self._all = sorted(confined, key=lambda pair: pair[1].line)
        self._active: list[tuple[float, Directive]] = []
        self._begun = self._line = 0

    def meeting(self, first: int, last: int) -> list[Directive]:
        if first < self._line:  # the file is input again
            self._active, self._begun = [], 0
        self._line = first
        while self._begun < len(self._all) and self._all[self._begun][1].line <= last:
            self._active.append(self._all[self._begun])
            self._begun += 1
        self._active = [(end, directive) for end, directive in self._active if first <= end]
        return sorted((d for _, d in self._active if d.line <= last), key=lambda d: d.at.line)
