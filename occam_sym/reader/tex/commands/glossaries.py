"""The entries of a glossary, for `prelude/glossaries.tex`."""

from occam_sym.reader.tex.expander import Expander
from occam_sym.reader.tex.meanings import Macro, primitive
from occam_sym.reader.tex.reading import split, trimmed, unbraced
from occam_sym.reader.tex.tokens import Token, as_text, fault


@primitive(r"\@newentry")
def _new_entry(tex: Expander, _: Token) -> None:
    """`{key}{field=value, ...}`. An entry prints its name unless it has a text."""
    key, fields = tex.text(tex.reading.argument()), {}
    for setting in split(tex.reading.argument(), ","):
        name, *value = split(setting, "=")
        fields[as_text(name).strip()] = unbraced(trimmed(value[0])) if value else []
    for field, printed in (
        ("text", fields.get("text", fields.get("name"))),
        ("symbol", fields.get("symbol")),
    ):
        if printed:
            tex.scopes.set(f"{field} of entry {key}", Macro(tuple(t.text for t in printed)), globally=True)


@primitive(r"\@entry")
def _entry(tex: Expander, token: Token) -> list[Token]:
    """`{key}{field}[insert]`. In prose, the key stands for the entry."""
    key, field = tex.reading.argument(), as_text(tex.reading.argument())
    if tex.group.mode != "math":
        return key
    insert = tex.reading.optional() if tex.reading.peek(over_spaces=False) == "[" else None
    entry = tex.scopes.values.get(f"{field} of entry {tex.text(key)}")
    if not isinstance(entry, Macro):
        return [fault("an unknown macro", rf"define the entry {as_text(key)} with \newglossaryentry", token)]
    return [*(token.spelled(str(text)) for text in entry.body), *(insert or [])]
