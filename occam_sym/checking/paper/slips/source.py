"""A step as its author typed it, which can be changed and read again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from occam_sym.reader.layout.chains import Chains, Link
from occam_sym.reader.layout.nodes import Node, Nodes, walk
from occam_sym.reader.layout.typography import typeset
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.parser import Parser
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.paper import Paper
from occam_sym.reader.tex.tokens import Token, Unread, tokenize

# A node has only the place of its first token, so its fonts, arguments and closing brackets are found in the text.
_OPENING = re.compile(r"(\\(left|[bB]ig+l?|math\w+|bm|boldsymbol|text\w*|operatorname)\s*\{?\s*)+$")
_CLOSING = re.compile(
    r"(\\[A-Za-z]+|\\.|\d+(\.\d+)?|.)"
    r"(\s*(\\right(?![a-z])|\\[bB]ig+r?(?![a-z])|\\[}|]|\\r(angle|[vV]ert|floor|ceil)|[})\]|'!]))*"
)


class Change(NamedTuple):
    """`text` takes the place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str

    def applied(self, source: str) -> str:
        return _joined(_joined(source[: self.start], self.text), source[self.end :])


def _joined(first: str, second: str) -> str:
    is_one_word = re.search(r"\\[A-Za-z]+$", first[-30:]) and second[:1].isalpha()
    return first + " " * bool(is_one_word) + second


@dataclass(frozen=True)
class Source:
    """The lines of the step's formula, and the tokens that they expand to. Offsets are into `text`."""

    text: str
    first_line: int
    tokens: Sequence[Token]
    environment: str
    sign: Token

    @classmethod
    def of(cls, paper: Paper, reading: Reading) -> "Source":
        formula, file = reading.formula, reading.at.file
        numbers = [reading.at.line, *(token.line for token in formula.tokens if token.file == file)]
        lines = paper.document.lines[file][min(numbers) - 1 : max(numbers)]
        text = "\n".join(line.rstrip("\r\n") for line in lines)
        return cls(text, min(numbers), formula.tokens, formula.environment, reading.at)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def offset(self, token: Token) -> int:
        """Negative for a token from another file."""
        row = token.line - self.first_line
        is_here = token.file == self.sign.file and 0 <= row < len(self._line_starts) - 1
        return self._line_starts[row] + token.column - 1 if is_here else -1

    def span(self, nodes: Nodes) -> tuple[int, int]:
        offsets = [at for node in walk(nodes) if (at := self.offset(node.at)) >= 0] or [0]
        first, last = min(offsets), max(offsets)
        opening = _OPENING.search(self.text, max(first - 40, 0), first)
        closing = _CLOSING.match(self.text, last)
        return opening.start() if opening else first, closing.end() if closing else last

    def place(self, start: int, end: int) -> tuple[int, tuple[int, int]]:
        """The line of `start`, with the first and the last column of the span on it."""
        row = self.text.count("\n", 0, start)
        first, after = self._line_starts[row : row + 2]
        return self.first_line + row, (start - first + 1, max(start + 1, min(end, after - 1)) - first)

    def retyped(self, node: Node, text: str) -> Change | None:
        """The change that puts `text` for the node, or None if the node came from a macro."""
        start = self.offset(node.at)
        if start < 0 or not self.text.startswith(node.text, start):
            return None
        needs_braces = len(text) > 1 and self.text[start - 1 : start] in ("^", "_")
        return Change(start, start + len(node.text), f"{{{text}}}" if needs_braces else text)

    def mended_line(self, change: Change) -> str | None:
        """The source line after the change, or None if the change takes more than one line."""
        if "\n" in self.text[change.start : change.end] + change.text:
            return None
        return change.applied(self.text).split("\n")[self.text.count("\n", 0, change.start)]

    def reread(self, change: Change, situation: Situation) -> Tree:
        """The step after the change. Raises `Unread` if it is no longer one step."""
        before, after = self._links(self.tokens, situation), self._links(self._changed(change), situation)
        own = [new for old, new in zip(before, after, strict=False) if old.sign.at == self.sign]
        if len(before) != len(after) or len(own) != 1:
            raise Unread("another step", "", self.sign)
        return Parser(situation.habits, self.sign).tree([*own[0].left, own[0].sign, *own[0].right])

    def _links(self, tokens: Sequence[Token], situation: Situation) -> list[Link]:
        return Chains(typeset(list(tokens), situation.declared.free), self.environment).links()

    def _changed(self, change: Change) -> list[Token]:
        tokens = self._single_tokens
        removed = [n for n, token in enumerate(tokens) if change.start <= self.offset(token) < change.end]
        # The closing tokens of a macro have the place of its call, so what is put in its argument goes by a neighbour.
        behind = (
            n + 1
            for n, token in enumerate(tokens)
            if not token.within and self.offset(token) + len(token.text) == change.start
        )
        ahead = (n for n, token in enumerate(tokens) if self.offset(token) >= change.end)
        at = removed[0] if removed else next(behind, None) or next(ahead, len(tokens))
        new = [part for token in tokenize(change.text, "") for part in self._expanded(token)]
        rest = (token for n, token in enumerate(tokens[at:], at) if n not in removed)
        return _with_words([*tokens[:at], *new, *rest])

    @cached_property
    def _single_tokens(self) -> list[Token]:
        """The tokens, with each typed run of letters taken apart."""
        return [
            token._replace(text=text, column=token.column + n)
            for token in self.tokens
            for n, text in enumerate(token.text if token.is_word and not token.within else [token.text])
        ]

    def _expanded(self, token: Token) -> list[Token]:
        """A macro means what it means where the formula already has it."""
        use = re.search(re.escape(token.text) + "(?![A-Za-z])", self.text) if token.text[0] == "\\" else None
        return [own for own in self.tokens if use and self.offset(own) == use.start()] or [token]


def _with_words(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined else token
        is_next = token[1:] == (last.file, last.line, last.column + len(last.text), ())
        if is_next and last.is_word and token.is_word and not last.within:
            joined[-1] = last.spelled(last.text + token.text)
        else:
            joined.append(token)
    return joined
