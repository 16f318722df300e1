"""Commands that change only how a formula looks: spaces, sizes, colours and row breaks."""

import re

from occam_sym.reader.layout import vocabulary as known
from occam_sym.reader.layout.nodes import ROW, Node, bad
from occam_sym.reader.layout.run import Run
from occam_sym.reader.tex.tokens import DIGITS, Token, as_text

_LENGTH = re.compile(r"\s*[-+]?\s*[0-9.]*\s*(pt|em|ex|cm|mm|in|mu|\\[a-z]+)\s*")


def follow(run: Run, token: Token, text: str) -> bool:
    """Follow a command that changes only how things look."""
    if text in known.SPACES:
        run.gap += known.SPACES[text]
    elif text in (r"\hspace", r"\mspace"):
        run.stream.accept("*")
        run.gap += 0 if run.stream.name().startswith("-") else known.SPACES[r"\quad"]
    elif text in (r"\kern", r"\mkern", r"\hskip", r"\mskip"):
        while (part := run.stream.visible()).text in DIGITS | set("+-."):
            pass
        if not part.text:  # as in `x^\mkern`, where its length would be taken for a term
            run.add(bad("a space with no length", "put braces around the script", token))
        run.stream.push([part.spelled(part.text[2:])] if part.is_word and part.text[2:] else [])
    elif text in known.SIZES:
        _sized(run, text)
    elif text in known.FONT_SWITCHES:
        run.font = known.FONT_SWITCHES[text]
    elif text in known.REFERENCES:
        _reference(run, token)
    elif text in known.INVISIBLE or text in known.WRAPPERS:
        count = known.INVISIBLE.get(text, 0) + known.WRAPPERS.get(text, 0)
        if count or text in known.WRAPPERS or text in known.WITH_AN_OPTION:
            run.stream.optional()
        for _ in range(count):
            run.stream.argument()
        if text in known.WRAPPERS:
            inside = run.stream.argument()
            is_boxed = len(inside) > 1 and inside[0].text == inside[-1].text == "$"
            run.splice(run.inner(inside[1:-1] if is_boxed else inside))
    elif text in (r"\underbrace", r"\overbrace"):
        _brace_with_label(run, token)
    else:
        return False
    return True


def row_break(run: Run, token: Token) -> None:
    run.stream.accept("*")
    room = run.stream.optional()
    if room is not None and not _LENGTH.fullmatch(as_text(room)):
        run.stream.push([token.spelled("["), *room, token.spelled("]")])
    run.add(Node("sign", ROW, token))


def _reference(run: Run, token: Token) -> None:
    r"""Beside an operator, as in `\eqref{a} + c \le d`, a reference stands for a quantity."""
    label = run.stream.name()
    before = next((node for node in reversed(run.nodes) if not node.is_sign("&")), None)
    column = [run.stream.visible()] if run.stream.peek() == "&" else []
    after = known.SPELLINGS.get(run.stream.peek(), run.stream.peek())
    run.stream.push(column)
    is_first = before is None or before.is_sign(ROW, *known.BRACKETS)
    goes_on = after in known.INFIX | known.RELATIONS | {r"\overset"}
    is_last = after in ("", ROW, ",", ".", *known.BRACKETS.values(), *known.SPACES, *known.INVISIBLE)
    is_enclosed = before is not None and before.is_sign("(", "[") and after in (")", "]", *known.SIZES)
    is_event = is_enclosed and len(run.nodes) > 1 and run.nodes[-2].text in known.PROBABILITIES
    if is_event or (is_first and goes_on) or (before and before.joins and (goes_on or is_last)):
        run.add(Node("name", "ref " + re.sub(r"[^A-Za-z0-9:.]", "-", label), token))


def _sized(run: Run, size: str) -> None:
    delimiter = run.stream.argument()
    if len(delimiter) != 1:
        run.stream.push(delimiter)
        return
    text = known.SPELLINGS.get(delimiter[0].text, delimiter[0].text)
    bars = {"|": r"\mid"} if size.endswith(("middle", "m")) else {}
    if size in known.OPENING_SIZES:
        bars = {"|": r"\lvert", r"\|": r"\lVert"}
    elif size in known.CLOSING_SIZES:
        bars = {"|": r"\rvert", r"\|": r"\rVert"}
    if text != ".":
        run.stream.push([delimiter[0].spelled((bars | {"<": r"\langle", ">": r"\rangle"}).get(text, text))])


def _brace_with_label(run: Run, token: Token) -> None:
    inner = run.inner(run.stream.argument())
    if run.stream.accept("_") or run.stream.accept("^"):
        run.whole_argument()
    last = run.nodes[-1] if run.nodes else None
    if inner.is_sum() and last and not (last.is_relation or last.is_sign("+", "&", ROW, *known.BRACKETS)):
        run.add(bad("a braced sum as a factor", "put brackets around the sum", token))
    run.splice(inner)
