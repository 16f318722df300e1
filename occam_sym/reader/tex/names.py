"""Whether a command that the paper has not defined is defined all the same, by LaTeX or by a package."""

import re
from functools import cache
from importlib.resources import files

KERNEL = "latex.ltx"
_ALWAYS_UNDEFINED = re.compile(r".*undef.*|\\@nil", re.IGNORECASE)
_DEFINITION = re.compile(
    r"\\(?:[egx]?def|let|(?:new|provide)command\*?|newenvironment|newtheorem\*?|DeclareMathOperator\*?"
    r"|@namedef|cs[egx]?def)\s*\{?\s*(?:\\csname\s*|\\)?([A-Za-z@][\w@:.-]{0,99})(#|\\(?!endcsname))?"
)


@cache
def _catalogue() -> dict[str, frozenset[str]]:
    """For each file of the TeX distribution in names.txt, the files that it loads and the commands that it adds."""
    paragraphs = files(__package__).joinpath("names.txt").read_text(encoding="utf-8").split("\n\n")[1:]
    return {words[0]: frozenset(words[1:]) for words in map(str.split, paragraphs)}


@cache
def _of_a_fragment() -> frozenset[str]:
    """A file with no class is part of some paper, which has these at least."""
    usual = (
        "article.cls",
        "amsmath.sty",
        "amsopn.sty",
        "amstext.sty",
        "amsbsy.sty",
        "amssymb.sty",
        "amsfonts.sty",
    )
    return _catalogue()[KERNEL].union(*(_catalogue()[file] for file in usual))


def is_catalogued(file: str) -> bool:
    return file in _catalogue()


class Names:
    def __init__(self) -> None:
        self.loaded: set[str] = set()  # packages and classes, with their suffixes
        self.is_complete = True  # nothing was loaded whose commands are unknown
        self._defined = _of_a_fragment()
        self._papers_own: set[str] = set()
        self._own_prefixes: set[str] = set()

    def load(self, file: str, *, is_read: bool = False) -> None:
        """`is_read` says that it is one of the paper's own files, whose definitions are made as they come."""
        if file.endswith(".cls") and not self.loaded:
            self._defined = _catalogue()[KERNEL]
        self.is_complete &= is_read or is_catalogued(file)
        added = {file} if is_read else {file, *(word for word in _catalogue().get(file, ()) if "." in word)}
        self.loaded |= added
        self._defined = self._defined.union(*(_catalogue().get(name, ()) for name in added if not is_read))

    def note_definitions(self, source: str) -> None:
        r"""A name that the paper defines somewhere, if only in a comment such as `%\def\long{}`, is no package's."""
        for match in _DEFINITION.finditer(source):
            self._papers_own.add(match[1])
            if match[2] and "@" in match[1][2:]:  # as in `\csname constant@#1\endcsname`
                self._own_prefixes.add(match[1])

    def is_known(self, command: str) -> bool:
        """Whether LaTeX or a catalogued package that is loaded defines it."""
        return command[1:] in self._defined or (
            len(command) == 2 and command[1] in " !\"#$%&'()*+,-./:;<=>[\\]^_`{|}~"
        )

    def defines(self, command: str) -> bool | None:
        """None if there is no telling. The catalogue leaves out internal names, which have an `@`."""
        if self.is_known(command):
            return True
        name = command[1:]
        if name in self._papers_own or _ALWAYS_UNDEFINED.fullmatch(command):
            return False
        if "@" in name:
            return (
                False if any(name[:end] in self._own_prefixes for end in range(min(len(name), 100))) else None
            )
        return False if self.is_complete else None
