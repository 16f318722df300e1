"""Commands that take a list apart: loops over commas, and the rows of cases."""

import re

from occam_sym.reader.tex.expander import Expander, made_by
from occam_sym.reader.tex.meanings import primitive
from occam_sym.reader.tex.reading import braced, split, trimmed, unbraced
from occam_sym.reader.tex.tokens import DIRECTIVE, Token, as_text, fault

_PICTURES = ("environment tikzpicture", "environment pgfpicture")
_ROW = "\\\\"


@primitive(r"\forcsvlist", "expandable")
def _for_list(tex: Expander, token: Token) -> list[Token]:
    handler, items = tex.reading.argument(), map(trimmed, split(tex.reading.argument(), ","))
    result: list[Token] = []
    for item in filter(None, items):
        tex.reading.spend(len(handler) // 8)
        result += [*handler, *braced(unbraced(item), token)]
    return result


@primitive(r"\foreach")
def _for_each(tex: Expander, token: Token) -> list[Token]:
    r"""pgffor's `\foreach \x in {A,...,Z} {body}`. In a picture, or in any other form, the body is read once."""
    head = trimmed(tex.reading.until(["i", "n"], is_long=False) or [])
    variables = [part for part in head if part.text.startswith("\\")]
    is_braced = tex.reading.peek() == "{"
    listed = tex.reading.argument()
    items = _with_ranges(tex, listed if is_braced else tex.expanded(listed))
    if tex.reading.peek() != "{":
        return []
    body, here = tex.reading.argument(), made_by(token, "").spelled
    if items is None or len(head) != 1 or tex.scopes.depth_of(*_PICTURES):
        opaque = [part for variable in variables for part in (here(r"\@opaque"), variable)]
        advice = rf"only \foreach \x in {{a list}} is followed, and {token.place} has another form"
        tex.fork(
            fault("a loop that cannot be followed", advice, token), [braced([*opaque, *body], token), []]
        )
        return []
    result: list[Token] = []
    for item in items:
        tex.reading.spend(len(body) // 4 + 1)
        result += [
            here(r"\begingroup"),
            here(r"\def"),
            *head,
            *braced(item, token),
            *body,
            here(r"\endgroup"),
        ]
    return result


def _with_ranges(tex: Expander, tokens: list[Token]) -> list[list[Token]] | None:
    items: list[list[Token]] = []
    written = [unbraced(trimmed(item)) for item in split(tokens, ",")]
    for i, item in enumerate(written):
        if as_text(item) != "...":
            if "..." in as_text(item):
                return None
            items.append(item)
            continue
        ends = [tex.text(end) for end in (*written[max(i - 2, 0) : i], *written[i + 1 : i + 2])]
        is_letters = all(len(end) == 1 and end.isalpha() for end in ends)
        if not 0 < i < len(written) - 1 or not (
            is_letters or all(re.fullmatch(r"-?\d{1,6}", e) for e in ends)
        ):
            return None
        *earlier, first, last = map(ord if is_letters else int, ends)
        step = first - earlier[0] if earlier else 1 if last >= first else -1
        if not step or (last - first) % step or (last - first) // step < 1:
            return None
        tex.reading.spend((last - first) // step)
        values = (chr(value) if is_letters else str(value) for value in range(first + step, last, step))
        items += [[*map(item[0].spelled, value)] for value in values]
    return items


@primitive(r"\@textcolumn", "expandable")
def _text_column(tex: Expander, token: Token) -> list[Token]:
    r"""`{separator}{rows}`: the rows of `numcases` or `cases*`, whose second column is text."""
    separator, result = tex.reading.argument(), []
    for row in split(tex.reading.argument(), _ROW):
        value, *conditions = split(row, "&")
        result += value
        for condition in conditions:
            marks = [part for part in condition if part.text[0] == DIRECTIVE]
            words = [part for part in condition if part.text[0] != DIRECTIVE]
            result += [*separator, made_by(token, r"\text"), *braced(words, token), *marks]
        result.append((row[-1] if row else token).spelled(_ROW))
    return result[:-1]
