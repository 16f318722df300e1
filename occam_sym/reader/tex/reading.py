"""The tokens that the expander has yet to read, and TeX's ways of taking them without expanding them."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field

from occam_sym.reader.tex.mouth import LONGEST_WORD, Mouth
from occam_sym.reader.tex.scopes import Scopes
from occam_sym.reader.tex.stream import END
from occam_sym.reader.tex.tokens import DIRECTIVE, PARAGRAPH, Token

# What cannot be decided is read as: FORK, its fault, a branch, BRANCH, another branch, ..., JOIN.
FORK, BRANCH, JOIN = r"\fork:start", r"\fork:branch", r"\fork:join"
_NO_ARGUMENT = ("", "}", BRANCH, JOIN)
_COPIES_PER_STEP = 8  # putting a token back costs less than making one


class Runaway(Exception):
    """One call of a macro has used up its allowance of work."""


@dataclass
class Source:
    """An open file. Nothing that starts in it reads past its end."""

    mouth: Mouth
    is_quiet: bool = False  # a style or a class: it only defines
    at_end: Callable[[], None] | None = None
    pending: list[Token] = field(default_factory=list)  # to be read before the rest of the file, last first
    forks: int = 0  # that were open when it began
    doubt: Token | None = None  # the fault of an `\endinput` that may have been reached


class Reading:
    def __init__(self, scopes: Scopes) -> None:
        self.sources: list[Source] = []
        self.pending: list[Token] = []
        self.passed_comments: list[Token] = []  # `% occam:` lines that stood where TeX sees nothing
        self.allowance = 0
        self.searched_in_vain = 0  # tokens, for a closer that never came
        self.untouched = 0  # how many pending tokens the running call has not reached
        self._scopes = scopes
        self._mouth = Mouth("", "")

    def open(self, source: Source) -> None:
        source.forks = len(self._scopes.forks)
        self.sources.append(source)
        self._turn_to(source)

    def close(self) -> None:
        self.sources.pop()
        self._turn_to(self.sources[-1] if self.sources else Source(Mouth("", "")))

    def _turn_to(self, source: Source) -> None:
        self.pending, self._mouth, self.untouched = source.pending, source.mouth, len(source.pending)

    def spend(self, work: int) -> None:
        self.allowance -= work
        if self.allowance < 0:
            self.allowance = 0
            raise Runaway

    def take(self) -> Token:
        """The next token, which may be a run of letters or a `% occam:` comment."""
        if self.pending:
            return self.pending.pop()
        return self._mouth.next(self._scopes.catcodes) or END

    def take_text(self, stops: Container[str]) -> list[Token]:
        """The letters, spaces and signs that come next in the file, up to a command or one of `stops`."""
        return self._mouth.text_run(self._scopes.catcodes, stops)

    def push(self, tokens: Sequence[Token]) -> None:
        self.untouched = min(self.untouched, len(self.pending))
        self.pending.extend(reversed(tokens))
        self.spend(len(tokens) // _COPIES_PER_STEP)

    def _give_back(self, tokens: Sequence[Token]) -> None:
        self.searched_in_vain += len(tokens)
        self.push(tokens)

    def back(self, token: Token) -> None:
        if token is not END:
            self.pending.append(token)

    def next(self) -> Token:
        """The next token that is no comment."""
        while (token := self.take()).text[:1] == DIRECTIVE:
            self.passed_comments.append(token)
        return token

    def first_of(self, token: Token) -> Token:
        """One token as TeX counts them: the other letters of a run are put back."""
        if len(token.text) > 1 and token.text[0].isalpha():
            self.back(token._replace(text=token.text[1:], column=token.column + (not token.within)))
            return token.spelled(token.text[0])
        return token

    def single(self) -> Token:
        return self.first_of(self.next())

    def visible(self) -> Token:
        while (token := self.next()).text == " ":
            pass
        return token

    def peek(self, *, over_spaces: bool = True) -> str:
        """The text of the next token. It takes nothing."""
        passed = [self.next()]
        while over_spaces and passed[-1].text == " ":
            passed.append(self.next())
        for token in reversed(passed):
            self.back(token)
        return passed[-1].text

    def accept(self, text: str, *, over_spaces: bool = True) -> bool:
        coming = self.peek(over_spaces=over_spaces)
        found = text == (coming[0] if coming[:1].isalpha() else coming)
        if found:
            self.first_of(self.visible() if over_spaces else self.next())
        return found

    def group(self, opener: str = "{", closer: str = "}") -> list[Token] | None:
        """What follows an opener up to its closer. If the file ends first, nothing is taken."""
        tokens: list[Token] = []
        depth = 1
        while (token := self.take()) is not END:
            if token.text == opener:
                depth += 1
            elif token.text == closer and not (depth := depth - 1):
                return tokens
            tokens.append(token)
        self._give_back(tokens)
        return None

    def argument(self) -> list[Token]:
        """An undelimited argument, without its braces. It is empty where TeX would find none."""
        token = self.first_of(self.visible())
        if token.text == FORK:
            return [token, *(self.group(FORK, JOIN) or []), token.spelled(JOIN)]
        if token.text == "{" and (tokens := self.group()) is not None:
            return tokens
        if token.text == "{" or token.text in _NO_ARGUMENT:
            self.back(token)
            return []
        return [token]

    def until(self, closer: Sequence[str], opener: str = "", *, is_long: bool = True) -> list[Token] | None:
        """The tokens before `closer`, outside braces and nested `opener`s. If it never comes, nothing is taken."""
        tokens: list[Token] = []
        depth = nested = 0
        has_letters = any(map(str.isalpha, closer))
        while (token := self.take()) is not END:
            token = self.first_of(token) if has_letters and not depth else token
            tokens.append(token)
            text, start = token.text, len(tokens) - len(closer)
            if not depth and text == closer[-1] and [t.text for t in tokens[max(start, 0) :]] == list(closer):
                if not nested:
                    return _rejoined(tokens[:start]) if has_letters else tokens[:start]
                nested -= 1
            elif not depth and text == opener:
                nested += 1
            depth += (text in ("{", FORK)) - (text in ("}", JOIN))
            if depth < 0 or (text == BRANCH and not depth) or (text == PARAGRAPH and not is_long):
                break
        self._give_back(_rejoined(tokens))
        return None

    def optional(self, opener: str = "[", closer: str = "]") -> list[Token] | None:
        if self.peek() != opener:
            return None
        start = self.visible()
        tokens = self.until([closer])
        if tokens is None:
            self.back(start)
        return None if tokens is None else unbraced(tokens)

    def body(self, environment: str) -> list[Token] | None:
        r"""The tokens before the `\end` of `environment`, which is left to be read."""
        tokens, depth = [], 1
        while (token := self.take()) is not END:
            tokens.append(token)
            if token.text in (r"\begin", r"\end") and self.peek() == "{":
                name = self.argument()
                edge = [token.spelled("{"), *name, token.spelled("}")]
                if "".join(part.text for part in name) == environment:
                    depth += 1 if token.text == r"\begin" else -1
                if not depth:
                    self.push([tokens.pop(), *edge])
                    return tokens
                tokens += edge
        self._give_back(tokens)
        return None


def unbraced(tokens: list[Token]) -> list[Token]:
    """Without the braces around it, if it is one group."""
    if len(tokens) < 2 or tokens[0].text != "{":
        return tokens
    depth = 0
    for token in tokens[:-1]:
        depth += (token.text == "{") - (token.text == "}")
        if not depth:
            return tokens
    return tokens[1:-1]


def braced(tokens: Sequence[Token], at: Token) -> list[Token]:
    return [at.spelled("{"), *tokens, at.spelled("}")]


def trimmed(tokens: list[Token]) -> list[Token]:
    kept = [i for i, token in enumerate(tokens) if token.text != " "]
    return tokens[kept[0] : kept[-1] + 1] if kept else []


def split(tokens: Sequence[Token], separator: str) -> list[list[Token]]:
    """The parts between the separators that stand outside braces and environments."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text in ("{", r"\begin")) - (token.text in ("}", r"\end"))
        if token.text == separator and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _rejoined(tokens: list[Token]) -> list[Token]:
    """With the runs of letters that the search for a delimiter took apart."""
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined else END
        if (
            last.is_word
            and token.is_word
            and len(last.text) < LONGEST_WORD
            and token[1:4] == (last.file, last.line, last.column + len(last.text))
        ):
            joined[-1] = last.spelled(last.text + token.text)
        else:
            joined.append(token)
    return joined
