"""Formulas laid out: on one line, in running text, displayed, or as a chain with a reason on each step."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from occam_sym.latex.writer.boxes import Box, broken, width, word, written
from occam_sym.latex.writer.escaping import escape
from occam_sym.latex.writer.notation import PLAIN, Notation
from occam_sym.latex.writer.typesetter import AT_RELATION, Style, Typesetter, is_chain
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term

TEXT_WIDTH = 345.0  # in points: that of LaTeX's article class at 10 pt
_QUAD = 10.0
_REASON_LINE = 60  # characters


class Row(NamedTuple):
    """One step of a chain. The reason is plain text."""

    statement: Term
    reason: str = ""


def formula(term: Term, notation: Notation = PLAIN) -> str:
    """Mathematics on one line, without dollar signs."""
    return written(Typesetter([term], notation).box(term))


def inline(term: Term, notation: Notation = PLAIN) -> str:
    return f"${written(Typesetter([term], notation).box(term, Style.TEXT))}$"


def in_prose(term: Term, notation: Notation = PLAIN, *, end: str = "") -> str:
    """In the running text if it is short, and else displayed."""
    short = width(Typesetter([term], notation).box(term, Style.TEXT)) < 0.45 * TEXT_WIDTH
    return inline(term, notation) + end if short else display(term, notation, end=end)


def display(term: Term, notation: Notation = PLAIN, *, end: str = "", room: float = TEXT_WIDTH) -> str:
    """Displayed mathematics, broken into lines if it is wider than `room` points. `end` is its punctuation."""
    box = _typesetter([term], notation, room).box(term) + word(end)
    if width(box) <= room:
        return f"\\[\n  {written(box)}\n\\]"
    # Lines are aligned at the first relation, unless that is only a part of a longer statement.
    relations = [i for i, piece in enumerate(box) if piece.cost == AT_RELATION]
    first = relations[0] if relations and (term.op in RELATIONS or is_chain(term)) else 0
    return _aligned(_rows(box[:first], [box[first:]], room)[0])


def chain(rows: Sequence[Row], notation: Notation = PLAIN, *, room: float = TEXT_WIDTH) -> str:
    """Steps aligned at their relations. One that starts where the last ended does not repeat that side."""
    typesetter = _typesetter([row.statement for row in rows], notation, room)
    runs: list[list[Row]] = []
    for row in rows:
        if runs and _follows(runs[-1][-1].statement, row.statement):
            runs[-1].append(row)
        else:
            runs.append([row])
    return "\n".join(_run(run, typesetter, room) for run in runs)


def _typesetter(terms: Sequence[Term], notation: Notation, room: float) -> Typesetter:
    return Typesetter(terms, notation, room - 7 * _QUAD)


def _follows(earlier: Term, later: Term) -> bool:
    return earlier.op in RELATIONS and later.op in RELATIONS and earlier.args[1] is later.args[0]


def _run(rows: Sequence[Row], typesetter: Typesetter, room: float) -> str:
    first = rows[0].statement
    if first.op in RELATIONS:
        left = typesetter.box(first.args[0])
        steps = [typesetter.sign(s.op) + typesetter.box(s.args[1]) for s, _ in rows]
    else:
        left, steps = [], [typesetter.box(first)]
    lines = []
    for row, step in zip(rows, _rows(left, steps, room), strict=True):
        lines += [*step[:-1], step[-1] + _tag(row.reason)]
    return _aligned(lines)


def _rows(left: Box, steps: Sequence[Box], room: float) -> list[list[str]]:
    """The lines of each step. The left side stands beside the first if that costs no extra line, else above."""

    def lines(indent: float) -> list[list[Box]]:
        return [broken(step, room - indent, room - indent - 2 * _QUAD) for step in steps]

    above = broken(left, room, room - 2 * _QUAD) if left else []
    below = lines(_QUAD * bool(left))
    if left and (width(left) < room / 2 or (len(steps) == 1 and width(left + steps[0]) <= room)):
        beside = lines(width(left))
        fits = all(
            width(left) + width(line) + 2 * _QUAD * (n > 0) <= room
            for s in beside
            for n, line in enumerate(s)
        )
        if fits and sum(map(len, beside)) <= sum(map(len, below)):
            rows = [_indented(step, "") for step in beside]
            rows[0][0] = f"{written(left)} {rows[0][0]}"
            return rows
    rows = [_indented(step, r"\quad " * bool(left)) for step in below]
    rows[0][:0] = _indented(above, "")
    return rows


def _indented(lines: Sequence[Box], indent: str) -> list[str]:
    def start(number: int, line: Box) -> str:
        return indent if number == 0 or line[0].cost == AT_RELATION else indent + r"\qquad "

    return [f"&{start(number, line)}{written(line)}" for number, line in enumerate(lines)]


def _tag(reason: str) -> str:
    """amsmath puts a tag on a line of its own when there is no room beside the formula."""
    lines = [escape(line) for line in textwrap.wrap(reason, _REASON_LINE)]
    if len(lines) > 1:
        return rf" \tag*{{\parbox[t]{{.8\linewidth}}{{\raggedleft\footnotesize {escape(reason)}}}}}"
    return rf" \tag*{{\footnotesize {lines[0]}}}" if lines else ""


def _aligned(lines: Sequence[str]) -> str:
    body = " \\\\\n  ".join(lines)
    return f"\\begin{{align*}}\n  {body}\n\\end{{align*}}"
