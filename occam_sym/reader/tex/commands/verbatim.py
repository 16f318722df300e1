"""Text that TeX does not read as commands: listings, addresses and commented-out environments."""

import re

from occam_sym.reader.tex.expander import Expander
from occam_sym.reader.tex.meanings import primitive
from occam_sym.reader.tex.reading import BRANCH, JOIN
from occam_sym.reader.tex.tokens import Token, fault

_REST_OF_ADDRESS = re.compile(r"\s*\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,2000}\}")
_INLINE = re.compile(r"\*?(?:(\{)[^}\n]{0,2000}\}|(\S)[^\n]{0,2000}?\2)")
_OPTIONS = re.compile(r"\s*(?:\[[^\]\n]{0,500}\])?\s*")


def skip_environment(tex: Expander, name: str, start: Token) -> None:
    r"""Pass over all that comes before `\end{name}`."""
    reading, mouth = tex.reading, tex.source.mouth
    closer = rf"\end{{{name}}}"
    while reading.pending:  # it stands in the argument of a macro
        token = reading.take()
        if token.text in (BRANCH, JOIN):
            return reading.back(token)
        if token.text == r"\end" and reading.pending and reading.peek() == "{":
            inside = reading.argument()
            if "".join(part.text for part in inside) == name:
                return reading.push([token, token.spelled("{"), *inside, token.spelled("}")])
    end = mouth.text.find(closer, mouth.position)
    if end < 0:
        tex.emit(fault("an environment that is not closed", f"end it with {closer}", start))
    return mouth.jump(len(mouth.text) if end < 0 else end)


@primitive(r"\@skipenvironment")
def _skip_this_environment(tex: Expander, token: Token) -> None:
    r"""Only as an environment begins. Elsewhere, `\comment{...}` is a command of some class, and is passed on."""
    name = tex.group.opener.partition(" ")[2]
    if name and rf"\{name}" in token.within:
        skip_environment(tex, name, token)
    else:
        tex.pass_on(token.spelled(token.within[-1] if token.within else token.text))


@primitive(r"\verb \lstinline \mintinline \Verb")
def _inline(tex: Expander, token: Token) -> None:
    reading, mouth = tex.reading, tex.source.mouth
    if reading.pending:
        if token.text != r"\verb":
            reading.optional()
        if token.text == r"\mintinline":
            reading.argument()
        if reading.peek() == "{":
            reading.argument()
        elif fence := reading.argument():
            reading.until([fence[0].text], is_long=False)
        return
    patterns = [_OPTIONS] * (token.text != r"\verb") + [_REST_OF_ADDRESS] * (token.text == r"\mintinline")
    for pattern in (*patterns, _INLINE):
        if match := pattern.match(mouth.text, mouth.position):
            mouth.jump(match.end())


@primitive(r"\url \nolinkurl \href")
def _address(tex: Expander, token: Token) -> None:
    r"""An address may hold `%`, `#` and `$`. The text of an `\href` stays."""
    mouth = tex.source.mouth
    if not tex.reading.pending and (match := _REST_OF_ADDRESS.match(mouth.text, mouth.position)):
        mouth.jump(match.end())
    elif tex.reading.peek() == "{":
        tex.reading.argument()
