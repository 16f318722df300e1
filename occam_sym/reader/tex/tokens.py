"""The tokens that the layers above receive, each with its place."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from occam_sym.reader.tex.vocabulary import GREEK, UNICODE

DIRECTIVE = "%"  # starts the text of a token that holds a `% occam:` comment
PARAGRAPH = r"\par"
FAULT = "\\fault:"  # starts the text of a token that stands for what cannot be followed
DIGITS = frozenset("0123456789")

_TOKEN = re.compile(
    r"""(?P<word>[A-Za-z]+)
    | (?P<space>\s+)
    | (?P<command>\\[A-Za-z@]+)[ \t]*
    | (?P<comment>%[^\n]*)
    | \\(?s:.) | \#[1-9#] | (?s:.)""",
    re.VERBOSE,
)
_DIRECTIVE = re.compile(r"%\s*occam\s*:(.*)", re.IGNORECASE)
_FONTS = {"DOUBLE-STRUCK": r"\mathbb", "SCRIPT": r"\mathcal", "BOLD": r"\mathbf", "FRAKTUR": r"\mathfrak"}


class Token(NamedTuple):
    """A command, a run of letters or one other character. `within` names the macros that it came out of."""

    text: str
    file: str
    line: int
    column: int
    within: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def is_word(self) -> bool:
        return self.text.isalpha() and self.text.isascii()

    def spelled(self, text: str) -> "Token":
        return Token(text, *self[1:])


class Unread(Exception):
    """A formula has no safe reading. `cause` is the same for all of its kind; `advice` says how to settle it."""

    def __init__(self, cause: str, advice: str, at: Token) -> None:
        super().__init__(cause, advice, at)
        self.cause, self.advice, self.at = cause, advice, at

    def __str__(self) -> str:
        return f"{self.cause} at line {self.at.line}, column {self.at.column}: {self.advice}"


def fault(cause: str, advice: str, at: Token) -> Token:
    return at.spelled(f"{FAULT}{cause}\n{advice}")


def fault_of(token: Token) -> Unread | None:
    """Why `token` stands in the place of what TeX would print, if it does."""
    if not token.text.startswith(FAULT):
        return None
    cause, _, advice = token.text.removeprefix(FAULT).partition("\n")
    return Unread(cause, advice, token)


def directive_in(comment: str) -> str:
    """The text of the token that a comment makes, which is empty unless it is an `% occam:` line."""
    match = _DIRECTIVE.search(comment)
    return DIRECTIVE + match[1].strip() if match else ""


def tokenize(source: str, file: str, line: int = 1) -> Iterator[Token]:
    """The tokens of a piece of LaTeX as it is written, with nothing expanded."""
    line_start = 0
    for match in _TOKEN.finditer(source):
        kind, text, column = match.lastgroup, match.group(), match.start() - line_start + 1
        if kind == "space":
            yield Token(PARAGRAPH if text.count("\n") > 1 else " ", file, line, column)
        elif kind == "comment":
            if directive := directive_in(text):
                yield Token(directive, file, line, column)
        elif kind == "command":
            yield Token(match["command"], file, line, column)
        else:
            yield Token(r"\ " if text[1:].isspace() else text, file, line, column)
        if "\n" in text:
            line += text.count("\n")
            line_start = match.start() + text.rindex("\n") + 1


def without_unicode(tokens: Iterable[Token]) -> Iterator[Token]:
    """Mathematics with `≤`, `δ`, `ℝ` and `x²` spelled as LaTeX spells them."""
    script = ""  # a run of raised or lowered characters is one script
    for token in tokens:
        if token.text.isascii() and not script:
            yield token
            continue
        mark, latex = _spelling(token.text) if len(token.text) == 1 else ("", token.text)
        if mark != script:
            yield from map(token.spelled, ("}" if script else "") + (mark + "{" if mark else ""))
            script = mark
        if latex == token.text:
            yield token
        else:
            yield from (token.spelled(part.text) for part in tokenize(latex, token.file))
    if script:
        yield token.spelled("}")


def _spelling(character: str) -> tuple[str, str]:
    if character in UNICODE:
        return "", UNICODE[character]
    name, plain = unicodedata.name(character, ""), unicodedata.normalize("NFKC", character)
    if plain != character and len(plain) == 1:
        latex = _spelling(plain)[1]
        font = next((font for word, font in _FONTS.items() if word in name), "")
        mark = {"<super>": "^", "<sub>": "_"}.get(unicodedata.decomposition(character).split()[0], "")
        return mark, f"{font}{{{latex}}}" if font else latex
    if name.startswith("GREEK"):
        letter = name.split()[-1].lower().replace("lamda", "lambda")
        command = "\\" + (letter.capitalize() if "CAPITAL" in name else letter)
        return "", command if command in GREEK else character
    return "", character


def as_text(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens)
