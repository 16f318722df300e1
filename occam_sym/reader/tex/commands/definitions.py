r"""TeX's assignments of meanings: `\def`, `\let` and their prefixes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from occam_sym.reader.tex.expander import Expander
from occam_sym.reader.tex.meanings import RELAX, Macro, Meaning, Parameter, Passed, Primitive, primitive
from occam_sym.reader.tex.mouth import is_command, letters_of, written
from occam_sym.reader.tex.reading import BRANCH, JOIN
from occam_sym.reader.tex.stream import END
from occam_sym.reader.tex.tokens import Token, fault
from occam_sym.reader.tex.vocabulary import HEADINGS_IN_TEXT, RESET_IN_FORMULAS, STRUCTURE

_NUMBERS = {str(n + 1): n for n in range(9)}
_TYPESETTING = re.compile(
    r".*@.*|\\([hv]box|setbox|halign|mathpalette|mathchoice|[be]group|aftergroup|mathopen|mathchar|[hm]skip|m?kern|relax)"
)


def is_typesetting(meaning: Meaning | None) -> bool:
    return isinstance(meaning, Macro) and any(
        isinstance(part, str) and _TYPESETTING.fullmatch(part) for part in meaning.body
    )


def define(tex: Expander, name: str, meaning: Meaning | None) -> None:
    r"""Classes set `\section`, `\label` or `\sqrt` in ways of their own, which leave the meaning as it was."""
    if not is_command(name) or STRUCTURE.fullmatch(name):
        return
    if name in RESET_IN_FORMULAS and (is_typesetting(meaning) or meaning == RELAX):
        return
    if tex.source.is_quiet and isinstance(meaning, Macro) and is_typesetting(meaning):
        if name in tex.built_in and tex.is_defined(name):
            return
        meaning = replace(meaning, is_layout=tex.names.is_known(name))
    if name in HEADINGS_IN_TEXT:
        if not isinstance(meaning, Macro):
            return
        meaning = replace(meaning, is_layout=True)
    if tex.group.leak and name not in tex.scopes.values and tex.names.is_known(name):
        # The name may still have its present meaning afterwards.
        tex.scopes.values[name] = meaning_to_copy(tex, name)
    tex.scopes.set(name, meaning, globally=r"\global" in tex.prefixes)


def meaning_to_copy(tex: Expander, text: str) -> Meaning:
    if not is_command(text):
        return Passed(text)
    built_in = tex.built_in.get(text) if tex.is_defined(text) is not False else None
    return tex.scopes.values.get(text) or built_in or Passed(text)


def target(tex: Expander) -> str:
    """The command that is being defined."""
    token = tex.reading.first_of(tex.reading.visible())
    if token.text in ("{", "}", BRANCH, JOIN):
        tex.reading.back(token)
        return ""
    return token.text


def body_of(tokens: Iterable[Token]) -> tuple[str | int, ...]:
    """With `#1` as the number of an argument, and `##` as `#`."""
    body: list[str | int] = []
    texts = (token.text for token in tokens)
    for text in texts:
        if text != "#":
            body.append(text)
        elif (following := next(texts, "#")) in _NUMBERS:
            body.append(_NUMBERS[following])
        else:
            body += ["#"] if following == "#" else ["#", following]
    return tuple(body)


def _parameters(pattern: Sequence[str]) -> tuple[Parameter, ...]:
    starts = [i for i, text in enumerate(pattern) if text == "#"]
    prefix = tuple(pattern[: starts[0]] if starts else pattern)
    closers = [tuple(pattern[start + 2 : end]) for start, end in pairwise([*starts, len(pattern)])]
    parameters = [Parameter("u", closer=closer) if closer else Parameter() for closer in closers]
    return (Parameter("=", closer=prefix), *parameters) if prefix else tuple(parameters)


@primitive(r"\def \gdef \edef \xdef", "assignment")
def _def(tex: Expander, token: Token) -> None:
    name, prefixes = target(tex), set(tex.prefixes)
    written_pattern = tex.reading.until(["{"]) if name else None
    if written_pattern is None:
        return
    tokens = tex.expanded_group() if token.text in (r"\edef", r"\xdef") else tex.reading.group()
    if tokens is None:
        tex.emit(fault("a brace that is not closed", f"close the definition of {written(name)}", token))
        return
    pattern, body = list(letters_of(part.text for part in written_pattern)), body_of(tokens)
    if pattern[-1:] == ["#"]:  # the last argument runs up to a brace, which stays
        pattern[-1], body = "{", (*body, "{")
    tex.prefixes = prefixes | ({r"\global"} if token.text in (r"\gdef", r"\xdef") else set())
    define(tex, name, Macro(body, _parameters(pattern), r"\long" in prefixes, r"\protected" in prefixes))
    tex.prefixes = set()


@primitive(r"\let", "assignment")
def _let(tex: Expander, _: Token) -> None:
    name = target(tex)
    source = tex.reading.first_of(tex.reading.visible())
    if source.text == "=":
        tex.reading.accept(" ", over_spaces=False)
        source = tex.reading.single()
    if source.text in (BRANCH, JOIN) or source is END:
        tex.reading.back(source)
    else:
        define(tex, name, meaning_to_copy(tex, source.text))


@primitive(r"\futurelet", "assignment")
def _futurelet(tex: Expander, _: Token) -> list[Token]:
    name, first, second = target(tex), tex.reading.single(), tex.reading.next()
    define(tex, name, meaning_to_copy(tex, next(letters_of(iter([second.text or " "])))))
    return [token for token in (first, second) if token is not END]


@primitive(r"\global \long \outer \protected", "assignment")
def _prefix(tex: Expander, token: Token) -> None:
    prefixes = tex.prefixes | {token.text}
    while (following := tex.next_expanded()).text == " " or tex.meaning(following.text) == RELAX:
        pass
    meaning = tex.meaning(following.text)
    if not isinstance(meaning, Primitive) or meaning.kind == "command":
        tex.reading.back(following)
        return
    tex.prefixes = prefixes
    try:
        tex.run(meaning, following)
    finally:
        tex.prefixes = set()


@primitive(r"\afterassignment")
def _after_assignment(tex: Expander, _: Token) -> None:
    tex.after_assignment = tex.reading.argument()[:1]


@primitive(r"\aftergroup")
def _after_group(tex: Expander, _: Token) -> None:
    if (token := tex.reading.single()) is not END:
        tex.group.after.append(token)


@primitive(r"\@opaque")
def _opaque(tex: Expander, _: Token) -> None:
    """Declares a command whose meaning only TeX needs, such as a length."""
    for token in tex.reading.argument()[:1]:
        if token.text in tex.scopes.values or not tex.names.is_known(token.text):
            define(tex, token.text, Passed(token.text, is_declared=True))
