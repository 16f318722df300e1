"""The author's macros: their definitions and their expansion. Nothing is run; tokens replace tokens."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from occam_sym.errors import InputError
from occam_sym.reader.tex.stream import END, Stream
from occam_sym.reader.tex.tokens import DIRECTIVE, Token, as_text, fault, tokenize
from occam_sym.reader.tex.vocabulary import DISPLAYS

MAX_EXPANSION = 200_000  # tokens that the macros of one line may produce

_BUILT_IN = ("built in",)  # as `within`: the token has LaTeX's meaning, whatever its name means by now
# Classes and styles redefine these in ways that only TeX can follow, and their meaning stays the same.
_KEPT = re.compile(
    r"\\(begin|end|input|include|label|tag|(eq|c|C)?ref|cite[pt]?|item|text|left|right|chapter|(sub)*section"
    r"|(re)?newcommand|newtheorem|footnote|frac|sqrt|[\[\]()\\,;!])"
)
_TEX_CONDITIONALS = re.compile(
    r"\\if(x|num|dim|odd|case|cat|defined|csname|[mvh]mode|true|false|eof|void|@.*)?"
)


@dataclass(frozen=True)
class Macro:
    body: list[Token]
    endings: tuple[str, ...] = ()  # for each parameter, the token that ends it, or "" for a plain argument
    default: list[Token] | None = None  # makes the first parameter optional
    opening: tuple[str, ...] = ()  # what `\def` wants before the first parameter
    sized: bool = False  # a paired delimiter takes a star or a size first


class Macros:
    def __init__(self) -> None:
        self._table: dict[str, Macro] = {r"\AtBeginDocument": Macro(_tokens("#1"), ("",))}
        self._shadowed: list[dict[str, Macro]] = []  # for each open group, the meanings to bring back
        self._switches: dict[str, bool] = {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": True}
        self._branches: list[bool] = []  # for each open conditional, whether its test could be decided
        self._lines: set[tuple[str, int]] = set()
        self._produced = 0  # since a macro was last met on a new line
        self._definers: dict[str, Callable[[Stream, str], None]] = {
            **dict.fromkeys([r"\newcommand", r"\renewcommand", r"\providecommand"], self._new_command),
            r"\DeclareRobustCommand": self._new_command,
            **dict.fromkeys([r"\NewDocumentCommand", r"\RenewDocumentCommand"], self._document_command),
            **dict.fromkeys([r"\newenvironment", r"\renewenvironment"], self._new_environment),
            **dict.fromkeys([r"\def", r"\gdef", r"\edef", r"\xdef"], self._def),
            **dict.fromkeys(
                [r"\DeclarePairedDelimiter", r"\DeclarePairedDelimiterX"], self._paired_delimiter
            ),
            r"\DeclareMathOperator": self._operator,
            r"\let": self._let,
            r"\newif": self._new_switch,
        }

    def expand(self, stream: Stream, *, definitions_only: bool = False) -> Iterator[Token]:
        r"""What is left of `stream` once macros are defined and replaced. `\begin{name}` becomes one token."""
        while (token := stream.take()) is not END:
            text = token.text
            if text[0] != "\\":
                if text in "{}":
                    self._group(opens=text == "{")
                yield token
            elif text in self._definers:
                self._definers[text](stream, text)
            elif text in self._table and token.within is not _BUILT_IN and not definitions_only:
                self._call(token, stream)
            elif text in (r"\begin", r"\end"):
                yield from self._environment(token, stream)
            elif not self._conditional(text, stream):
                yield token

    def new_file(self) -> None:
        """A file that is read a second time has its allowance of tokens again."""
        self._lines.clear()

    def _group(self, *, opens: bool) -> None:
        if opens:
            self._shadowed.append({})
        elif self._shadowed:
            self._table |= self._shadowed.pop()

    def _environment(self, token: Token, stream: Stream) -> Iterator[Token]:
        marker = token.spelled(f"{token.text}{{{stream.name()}}}")
        self._group(opens=token.text == r"\begin")
        is_defined = marker.text in self._table
        if is_defined and token.text == r"\end":  # what it ends comes first
            stream.push([marker._replace(within=_BUILT_IN)])
        if is_defined:
            self._call(marker, stream)
        if not is_defined or token.text == r"\begin":
            yield marker

    def _call(self, token: Token, stream: Stream) -> None:
        if token.text in token.within:
            stream.push([fault("a macro that loops", f"{token.text} calls itself without end", token)])
            return
        macro = self._table[token.text]
        file, line, column, within = token.file, token.line, token.column, (*token.within, token.text)

        def here(part: Token) -> Token:
            return Token(part.text, file, line, column, _BUILT_IN if part.within is _BUILT_IN else within)

        arguments = _arguments(macro, stream, here)
        result: list[Token] = []
        for part in macro.body:
            if part.text[0] != "#" or len(part.text) == 1:
                result.append(here(part))
            elif part.text == "##":
                result.append(token.spelled("#"))
            elif int(part.text[1]) <= len(arguments):
                result += arguments[int(part.text[1]) - 1]
        if (file, line) not in self._lines:
            self._lines.add((file, line))
            self._produced = 0
        self._produced += len(result) + 1
        if self._produced > MAX_EXPANSION:
            message = f"the macro {token.text} loops, or grows past {MAX_EXPANSION:,} tokens"
            raise InputError(message, token.place)
        stream.push(result)

    def _define(self, name: str, macro: Macro) -> None:
        if not name.startswith("\\") or _KEPT.fullmatch(name):
            return
        if self._shadowed and name in self._table:
            self._shadowed[-1].setdefault(name, self._table[name])
        self._table[name] = macro

    def _new_command(self, stream: Stream, definer: str) -> None:
        stream.accept("*")
        name, macro = stream.name(), _latex_macro(stream)
        if definer != r"\providecommand" or name not in self._table:
            self._define(name, macro)

    def _document_command(self, stream: Stream, _: str) -> None:
        name, signature, body = stream.name(), stream.name().replace(" ", ""), _body(stream)
        if match := re.fullmatch(r"(?:O\{(.*)\})?(m*)", signature):
            default = None if match[1] is None else _tokens(match[1])
            self._define(name, Macro(body, ("",) * (len(match[2]) + (default is not None)), default))

    def _new_environment(self, stream: Stream, _: str) -> None:
        stream.accept("*")
        name, begin, end = stream.name(), _latex_macro(stream), Macro(_body(stream))
        if name.rstrip("*") not in DISPLAYS:
            self._define(rf"\begin{{{name}}}", begin)
            self._define(rf"\end{{{name}}}", end)

    def _def(self, stream: Stream, _: str) -> None:
        name, pattern = stream.visible().text, [t.text for t in _joined(stream.until("{")) if t.text != " "]
        body = _joined(stream.until("}"))
        places = [i for i, text in enumerate(pattern) if text[0] == "#"]
        after = [pattern[i + 1] if i + 1 < len(pattern) else "" for i in places]
        endings = tuple("" if text.startswith("#") else text for text in after)
        self._define(name, Macro(body, endings, opening=tuple(pattern[: places[0]] if places else pattern)))

    def _let(self, stream: Stream, _: str) -> None:
        name = stream.visible().text
        stream.accept("=")
        meaning = stream.single()
        if meaning is not END:
            self._define(name, self._table.get(meaning.text) or Macro([meaning._replace(within=_BUILT_IN)]))

    def _operator(self, stream: Stream, _: str) -> None:
        stream.accept("*")
        name = stream.name()
        self._define(name, Macro([*_tokens(r"\operatorname{"), *_body(stream), *_tokens("}")]))

    def _paired_delimiter(self, stream: Stream, definer: str) -> None:
        name, count = stream.name(), _count(stream)
        left, right = _body(stream), _body(stream)
        inside = _body(stream) if definer.endswith("X") else _tokens("#1")
        body = [*_tokens(r"\left"), *left, *inside, *_tokens(r"\right"), *right]
        self._define(name, Macro(body, ("",) * max(count, 1), sized=True))

    def _new_switch(self, stream: Stream, _: str) -> None:
        self._switches[stream.visible().text] = False

    def _conditional(self, text: str, stream: Stream) -> bool:
        """Follow `text` if it belongs to a conditional. Both branches are kept of a test that only TeX can make."""
        setting = re.fullmatch(r"\\(.+)(true|false)", text) if text.endswith("e") else None
        if setting and rf"\if{setting[1]}" in self._switches:
            self._switches[rf"\if{setting[1]}"] = setting[2] == "true"
        elif self._is_test(text):
            outcome = self._comparison(stream) if text == r"\ifnum" else self._switches.get(text)
            if outcome is not False or self._skip(stream, r"\else"):
                self._branches.append(outcome is not None)
            return outcome is not None
        elif text == r"\else" and self._branches and self._branches[-1]:
            self._skip(stream, r"\fi")
            self._branches.pop()
        else:
            return text == r"\fi" and bool(self._branches) and self._branches.pop()
        return True

    def _is_test(self, text: str) -> bool:
        return text in self._switches or (text.startswith(r"\if") and bool(_TEX_CONDITIONALS.fullmatch(text)))

    def _comparison(self, stream: Stream) -> bool | None:
        parts = [stream.visible() for _ in range(3)]
        left, sign, right = (
            as_text(self._table[t.text].body) if t.text in self._table else t.text for t in parts
        )
        if re.fullmatch(r"[0-9]{1,9}[<=>][0-9]{1,9}", left + sign + right) and sign in "<=>":
            return sign == "=><"[(int(left) > int(right)) - (int(left) < int(right))]
        stream.push(parts)
        return None

    def _skip(self, stream: Stream, wanted: str) -> bool:
        """Pass over a branch, and say whether it ended at `wanted`."""
        depth = 0
        while (token := stream.take()) is not END:
            if not depth and token.text in (wanted, r"\fi"):
                break
            depth += self._is_test(token.text) - (token.text == r"\fi")
        return token.text == wanted


def _tokens(source: str) -> list[Token]:
    return list(tokenize(source, ""))


def _joined(tokens: list[Token]) -> list[Token]:
    """Without comments, and with the `#` that an outer macro left joined to its digit."""
    result: list[Token] = []
    for token in tokens:
        if result and result[-1].text == "#" and token.text in tuple("123456789"):
            result[-1] = token.spelled("#" + token.text)
        elif not token.text.startswith(DIRECTIVE):
            result.append(token)
    return result


def _body(stream: Stream) -> list[Token]:
    return _joined(stream.argument())


def _count(stream: Stream) -> int:
    digits = as_text(stream.optional() or []).strip()
    return int(digits) if digits in tuple("123456789") else 0


def _latex_macro(stream: Stream) -> Macro:
    count = _count(stream)
    default = stream.optional()
    return Macro(_body(stream), ("",) * count, default if count else None)


def _arguments(macro: Macro, stream: Stream, here: Callable[[Token], Token]) -> list[list[Token]]:
    if macro.sized and not stream.accept("*"):
        stream.optional()
    for text in macro.opening:
        stream.accept(text)
    arguments = []
    if macro.default is not None:
        given = stream.optional()
        arguments.append([*map(here, macro.default)] if given is None else given)
    for ending in macro.endings[len(arguments) :]:
        arguments.append(stream.until(ending) if ending else stream.argument())
    return arguments
