r"""TeX's commands that steer expansion or spell tokens: `\expandafter`, `\csname`, `\string` and the like."""

from collections.abc import Iterable

from occam_sym.reader.tex.commands.quantities import characters, visible
from occam_sym.reader.tex.expander import UNKNOWN, Expander, made_by
from occam_sym.reader.tex.meanings import RELAX, Macro, Number, Primitive, primitive
from occam_sym.reader.tex.mouth import is_command, written
from occam_sym.reader.tex.stream import END
from occam_sym.reader.tex.tokens import DIRECTIVE, Token

_LONGEST_NAME = 200


@primitive(r"\expandafter", "expandable")
def _expand_after(tex: Expander, _: Token) -> list[Token]:
    held = [tex.reading.single()]
    # A long chain of these is a loop here, and no recursion.
    while tex.meaning((second := tex.reading.next()).text) is tex.built_in[r"\expandafter"]:
        held.append(tex.reading.single())
    if not tex.expand(second):
        tex.reading.back(second)
    return [token for token in held if token is not END]


@primitive(r"\noexpand", "expandable")
def _no_expand(tex: Expander, _: Token) -> None:
    token = tex.reading.next()
    tex.unexpanded = token if token is END else token.spelled(token.text)
    tex.reading.back(tex.unexpanded)


def command_name(tex: Expander) -> str:
    r"""The command that is spelled up to `\endcsname`."""
    letters, is_known = [], True
    while (token := tex.next_expanded()) is not END:
        meaning = tex.meaning(token.text)
        if isinstance(meaning, Primitive) and meaning.name == r"\endcsname":
            break
        if token.text == r"\par":
            tex.reading.back(token)
            return UNKNOWN
        is_known &= not is_command(token.text)
        letters.append(written(token.text))
    name = "\\" + "".join(letters)
    tex.reading.spend(len(letters))
    is_mark = name.startswith((r"\fork:", r"\file:", r"\fault:"))
    return name if is_known and len(name) <= _LONGEST_NAME and not is_mark else UNKNOWN


@primitive(r"\csname", "expandable")
def _csname(tex: Expander, token: Token) -> list[Token]:
    name = command_name(tex)
    if name.endswith(" ") and name not in tex.scopes.values and tex.names.is_known(name[:-1]):
        # LaTeX keeps its own meaning of a robust command such as `\rm` under that name and a space.
        return [made_by(token, r"\@passon"), made_by(token, name[:-1])]
    if tex.is_defined(name) is False and name not in tex.built_in:
        tex.scopes.set(name, RELAX)
    return [made_by(token, name)]


@primitive(r"\endcsname")
def _stray_end(_tex: Expander, _token: Token) -> None:
    """TeX reports it and goes on."""


def _spelled(tex: Expander, text: str, at: Token) -> list[Token]:
    tex.reading.spend(len(text))
    return [made_by(at, UNKNOWN)] if UNKNOWN in text or r"\fork:" in text else characters(text, at)


@primitive(r"\string", "expandable")
def _string(tex: Expander, token: Token) -> list[Token]:
    text = tex.reading.single().text
    escape = tex.scopes.values.get(r"register \escapechar")
    if text.startswith("\\") and isinstance(escape, Number) and text != UNKNOWN:
        return _spelled(tex, (chr(escape.value) if 0 <= escape.value < 256 else "") + text[1:], token)
    return _spelled(tex, written(text), token)


def source_of(texts: Iterable[str | int | Token]) -> str:
    """Tokens as TeX writes them out."""
    parts = []
    for item in texts:
        text = item.text if isinstance(item, Token) else item
        if isinstance(text, int):
            parts.append(f"#{text + 1}")
        elif text[0] != DIRECTIVE:
            is_word = text[0] == "\\" and (len(text) > 2 or text[1:].isalpha())
            parts.append("##" if text == "#" else written(text) + " " * is_word)
    return "".join(parts)


def _braced_text(tex: Expander) -> list[Token]:
    tex.reading.back(visible(tex))
    return tex.reading.argument()


@primitive(r"\detokenize", "expandable")
def _detokenize(tex: Expander, token: Token) -> list[Token]:
    return _spelled(tex, source_of(_braced_text(tex)), token)


@primitive(r"\unexpanded", "final")
def _unexpanded(tex: Expander, _: Token) -> list[Token]:
    return _braced_text(tex)


@primitive(r"\expanded", "expandable")
def _expanded(tex: Expander, _: Token) -> list[Token]:
    return tex.expanded(_braced_text(tex))


@primitive(r"\meaning", "expandable")
def _meaning(tex: Expander, token: Token) -> list[Token]:
    meaning = tex.scopes.values.get(tex.reading.single().text)
    if not isinstance(meaning, Macro) or any(parameter.kind != "m" for parameter in meaning.parameters):
        return [made_by(token, UNKNOWN)]
    prefix = r"\protected" * meaning.is_protected + r"\long" * meaning.is_long
    pattern = source_of(range(len(meaning.parameters)))
    return _spelled(tex, f"{prefix} macro:{pattern}->".lstrip() + source_of(meaning.body), token)


@primitive(r"\@ifnextchar \kernel@ifnextchar \new@ifnextchar")
def _if_next(tex: Expander, token: Token) -> list[Token]:
    wanted, yes, no = (tex.reading.argument() for _ in range(3))
    if token.text != r"\new@ifnextchar":
        tex.reading.back(tex.reading.visible())
    coming = tex.reading.peek(over_spaces=False)
    coming = coming[0] if coming[:1].isalpha() else coming
    text = wanted[0].text if wanted else ""
    return yes if coming == {r"\bgroup": "{", r"\egroup": "}"}.get(text, text) else no


@primitive(r"\@ifamong")
def _if_among(tex: Expander, _: Token) -> list[Token]:
    r"""As `\@ifnextchar`, for several tokens. A macro that comes next is looked into."""
    wanted, yes, no = (tex.reading.argument() for _ in range(3))
    texts = {"{" if token.text == r"\bgroup" else token.text for token in wanted}
    if "{" not in texts:
        tex.reading.back(visible(tex))
    return yes if tex.reading.peek() in texts else no


@primitive(r"\@passon")
def _pass_on(tex: Expander, _: Token) -> None:
    """Hands the next command to the layers above, whatever it means here."""
    for token in tex.reading.argument()[:1]:
        tex.pass_on(token)
