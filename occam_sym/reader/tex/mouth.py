"""Characters to tokens, under the category codes in force: what Knuth calls TeX's mouth.

A token's text tells its category. `{`, `}`, `$`, `&`, `#`, `^`, `_`, a space and letters have their usual ones, a
command starts with a backslash, and a prefix marks the rest. A run of letters is one token until one of them is needed.
"""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from string import ascii_letters

from occam_sym.reader.tex.tokens import DIRECTIVE, PARAGRAPH, Token, directive_in

OTHER = "\x00"  # before a character that has lost its special category, as after `\string`
ACTIVE = "\x01"  # before a character that acts as a command
LONGEST_WORD = 100  # a longer run of letters is several tokens

ESCAPE, IGNORED, SPACE, LETTER, PLAIN, ACTIVE_CODE, COMMENT = 0, 9, 10, 11, 12, 13, 14
_USUAL = {"\\": 0, "{": 1, "}": 2, "$": 3, "&": 4, "#": 6, "^": 7, "_": 8, " ": 10, "~": 13, "%": 14}
_USUAL |= dict.fromkeys(ascii_letters, LETTER)
_SPELLED = {1: "{", 2: "}", 3: "$", 4: "&", 6: "#", 7: "^", 8: "_", 9: "", 10: " ", 15: ""}
_WORD, _BLANK, _LINE_END, _COMMAND, _SYMBOL, _COMMENT = range(1, 7)  # the groups of a pattern
_new_tuple = tuple.__new__  # half the cost of calling `Token`


class Catcodes:
    """A table of category codes, which never changes. White space is ignored, as in expl3, or keeps its own."""

    def __init__(self, changes: frozenset[tuple[str, int]] = frozenset()) -> None:
        self._changes = dict(changes)
        self._codes = _USUAL | self._changes
        escape, letter, comment = (self._any_of(code) for code in (ESCAPE, LETTER, COMMENT))
        word = "".join(c for c in ascii_letters if self._codes[c] == LETTER) or "a"
        pattern = re.compile(
            rf"([{word}]{{1,{LONGEST_WORD}}})|([^\S\n]+)|(\n)|{escape}({letter}{{1,200}})|{escape}(\^\^[@-_]|.)"
            rf"|({comment}[^\n]*)|.",
            re.DOTALL,
        )
        self.ignores_blanks = self._codes[" "] == IGNORED
        self.match, self.scan = pattern.match, pattern.finditer
        self.spellings = dict.fromkeys(map(chr, [*range(32), 0xFEFF]), "")
        self.spellings |= {c: _spelling(c, code) for c, code in self._codes.items()}

    def _any_of(self, code: int) -> str:
        characters = "".join(c for c in self._codes if self._codes[c] == code)
        return f"[{re.escape(characters)}]" if characters else "(?:(?!))"

    def __getitem__(self, character: str) -> int:
        return self._codes.get(character, PLAIN)

    def changed(self, character: str, code: int) -> "Catcodes":
        if self[character] == code or (
            character.isspace() and (character != " " or code not in (IGNORED, SPACE))
        ):
            return self
        return _table(frozenset((self._changes | {character: code}).items()))


_table = lru_cache(maxsize=256)(Catcodes)


def _spelling(character: str, code: int) -> str:
    if code in _SPELLED or code == ACTIVE_CODE:
        return _SPELLED.get(code, ACTIVE + character)
    return character if code == _USUAL.get(character, PLAIN) else plain(character)


def plain(character: str) -> str:
    r"""The token of `character` as `\string` makes it."""
    is_special = character in _USUAL and character not in " ~"
    return OTHER + character if is_special or character in (OTHER, ACTIVE) else character


def is_command(text: str) -> bool:
    return text.startswith(("\\", ACTIVE))


def written(text: str) -> str:
    """A token's text without the mark of its category."""
    return text[1:] if text.startswith((OTHER, ACTIVE)) else text


def letters_of(texts: Iterator[str]) -> Iterator[str]:
    """The tokens as TeX counts them: letters one by one, and no comments."""
    for text in texts:
        if text[0].isalpha():
            yield from text
        elif text[0] != DIRECTIVE:
            yield text


class Mouth:
    def __init__(self, text: str, file: str, line: int = 1) -> None:
        self.text, self.file, self.line = text, file, line
        self.position = self._line_start = 0
        self._end = len(text)
        self._is_new_line = self._skips_blanks = True

    def next(self, catcodes: Catcodes) -> Token | None:
        while self.position < self._end:
            start, line = self.position, self.line
            match = catcodes.match(self.text, start)
            if not match:
                break
            kind, column, self.position = match.lastindex, start - self._line_start + 1, match.end()
            if kind == _WORD:
                text = match[0]
            elif kind == _BLANK:
                if self._skips_blanks or catcodes.ignores_blanks:
                    continue
                self._skips_blanks = True
                return Token(" ", self.file, line, column)
            elif kind is None:
                if not (text := catcodes.spellings.get(match[0], match[0])):
                    continue
            elif kind == _COMMAND or (kind == _SYMBOL and match[kind] != "\n"):
                self._is_new_line, self._skips_blanks = False, kind == _COMMAND or match[kind].isspace()
                return Token("\\" + _name(match[kind], kind), self.file, line, column)
            elif (text := self._end_line(kind, match[0])) and not (
                catcodes.ignores_blanks and kind == _LINE_END
            ):
                return Token(text, self.file, line, column)
            else:
                continue
            self._is_new_line = self._skips_blanks = False
            return Token(text, self.file, line, column)
        return None

    def text_run(self, catcodes: Catcodes, stops: Container[str]) -> list[Token]:
        """What `next` would give of the plain text that goes on from here. Most of a paper is that."""
        tokens: list[Token] = []
        if self._skips_blanks or catcodes.ignores_blanks:
            return tokens
        file, line, offset, spellings = self.file, self.line, 1 - self._line_start, catcodes.spellings
        for match in catcodes.scan(self.text, self.position, self._end):
            kind, text = match.lastindex, match[0]
            if kind == _BLANK:
                text = " "
            elif kind != _WORD and (kind or text in stops or spellings.get(text, text) != text):
                break
            tokens.append(_new_tuple(Token, (text, file, line, match.start() + offset, ())))
            self.position = match.end()
        self._skips_blanks = bool(tokens) and tokens[-1].text == " "
        return tokens

    def _end_line(self, kind: int, matched: str) -> str:
        """Go to the next line. Gives the text of the token that the end of this one makes, if any."""
        if kind == _COMMENT:
            text = directive_in(matched)
            self.position += 1
        elif kind == _SYMBOL:
            text = "\\ "
        else:
            text = PARAGRAPH if self._is_new_line else "" if self._skips_blanks else " "
        self.line, self._line_start = self.line + 1, self.position
        self._is_new_line = self._skips_blanks = True
        return text

    def stop_after_line(self) -> None:
        self._end = min(self._end, self.position if self._is_new_line else self.line_end() + 1)

    def stop_at(self, text: str) -> None:
        match = re.search(rf"^[^%\n]*?({re.escape(text)})", self.text, re.MULTILINE)
        self._end = match.start(1) if match else self._end

    def line_end(self) -> int:
        found = self.text.find("\n", self.position)
        return len(self.text) if found < 0 else found

    def jump(self, position: int) -> None:
        """Pass over the characters before `position` without making tokens of them."""
        if breaks := self.text.count("\n", self.position, position):
            self.line, self._line_start = self.line + breaks, self.text.rindex("\n", 0, position) + 1
        self.position, self._is_new_line, self._skips_blanks = position, False, False


def _name(name: str, kind: int) -> str:
    if kind == _COMMAND:
        return name
    return chr(ord(name[2]) - 64) if len(name) == 3 else " " if name.isspace() else name  # `\^^M`
