"""Tokens waiting to be read, and TeX's ways of taking arguments from them."""

from collections.abc import Iterable, Iterator

from occam_sym.reader.tex.tokens import DIRECTIVE, Token, as_text

END = Token("", "", 0, 0)


class Stream:
    """Gives `END` for ever once it is empty."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._source: Iterator[Token] = iter(tokens)
        self._waiting: list[Token] = []

    def take(self) -> Token:
        return self._waiting.pop() if self._waiting else next(self._source, END)

    def push(self, tokens: list[Token]) -> None:
        self._waiting.extend(reversed(tokens))

    def peek(self) -> str:
        """The text of the next token that is no space. It takes nothing."""
        passed = [self.take()]
        while passed[-1].text == " ":
            passed.append(self.take())
        self.push(passed)
        return passed[-1].text

    def visible(self) -> Token:
        token = self.take()
        while token.text == " ":
            token = self.take()
        return token

    def accept(self, text: str) -> bool:
        found = self.peek() == text
        if found:
            self.visible()
        return found

    def single(self) -> Token:
        """One token as TeX counts them: of a run of letters, only the first."""
        token = self.visible()
        if token.is_word and len(token.text) > 1:
            self.push([token._replace(text=token.text[1:], column=token.column + 1)])
            return token.spelled(token.text[0])
        return token

    def until(self, closer: str) -> list[Token]:
        """The tokens before the next `closer` outside braces, which is taken too."""
        tokens, depth = [], 0
        while (token := self.take()) is not END and (depth or token.text != closer):
            depth += (token.text == "{") - (token.text == "}")
            if depth < 0:
                self.push([token])
                break
            tokens.append(token)
        return tokens

    def argument(self) -> list[Token]:
        token = self.single()
        if token.text.startswith(DIRECTIVE):
            return [token, *self.argument()]
        if token.text == "}" or token is END:
            self.push([token])
            return []
        return self.until("}") if token.text == "{" else [token]

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.accept("[") else None

    def name(self) -> str:
        return as_text(self.argument()).strip()
