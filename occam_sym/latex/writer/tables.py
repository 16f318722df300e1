"""Tables of plain text as `tabular`s that fit the page, without longtable or booktabs."""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from occam_sym.latex.writer.displays import TEXT_WIDTH
from occam_sym.latex.writer.escaping import escape

_NUMBER = re.compile(r"([+-]?[0-9]*\.?[0-9]+)(?:[eE]([+-]?[0-9]+))?")
_NARROW = re.compile(r"[ !'(),\-./:;\[\]fijlrst]")
_WIDE = re.compile(r"[A-Zmw%&@#+<=>]")
_LINES_A_PAGE = 42
_GAP = 12.0  # points, as are all widths
_WRAP_AT = 120.0
# The room that a table has in each size of type, measured in the widths of the normal size.
_SIZES = {"": TEXT_WIDTH, "\\footnotesize\\setlength{\\tabcolsep}{4pt}\n": TEXT_WIDTH / 0.85}


class _Column(NamedTuple):
    cells: Sequence[str]  # the title first
    numeric: bool
    width: float
    wrapped: bool = False


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A long table is cut into pages. A wide one wraps its text; then it is set smaller, or turned.

    Only if none of that makes it fit is it cut into parts, which repeat column one.
    """
    upright = [_column(cells) for cells in zip(header, *rows, strict=True)]
    layouts = [upright]
    if len(rows) < len(header):
        layouts.append([_Column(cells, False, max(map(_width, cells))) for cells in [header, *rows]])
    for columns in layouts:
        for size, room in _SIZES.items():
            if _total(fitted := _wrapped(columns, room)) <= room:
                return "\n".join(_pages(fitted, size))
    columns = _wrapped(upright, TEXT_WIDTH)
    parts = [columns[:1]]
    for column in columns[1:]:
        if len(parts[-1]) > 1 and _total([*parts[-1], column]) > TEXT_WIDTH:
            parts.append(columns[:1])
        parts[-1].append(column)
    return "\n".join(page for part in parts for page in _pages(part))


def _wrapped(columns: list[_Column], room: float) -> list[_Column]:
    if _total(columns) > room:
        long = [column for column in columns if column.width > _WRAP_AT and not column.numeric]
        left = room - _total(columns) + sum(column.width for column in long)
        share = max(_WRAP_AT, left / max(len(long), 1) - 1)
        columns = [
            c._replace(width=share, wrapped=True) if c in long and c.width > share else c for c in columns
        ]
    return columns


def _column(cells: Sequence[str]) -> _Column:
    numeric = all(not cell or _NUMBER.fullmatch(cell) for cell in cells[1:])
    if numeric:
        return _Column(
            cells, True, max([_width(cells[0]), *(5.0 * len(c) + 12 * ("e" in c.lower()) for c in cells[1:])])
        )
    return _Column(cells, False, max(map(_width, set(cells))))


def _width(text: str) -> float:
    foreign = sum(char > "\u024f" for char in text) if not text.isascii() else 0
    return 5.6 * len(text) - 1.6 * len(_NARROW.findall(text)) + 3.5 * len(_WIDE.findall(text)) + 40 * foreign


def _total(columns: Sequence[_Column]) -> float:
    return sum(column.width + _GAP for column in columns)


def _pages(columns: Sequence[_Column], size: str = "") -> Iterator[str]:
    def line(row: int) -> str:
        return " & ".join(_cell(column.cells[row], column) for column in columns) + " \\\\\n"

    def page(lines: Sequence[str]) -> str:
        start = f"\\begin{{center}}\n{size}\\begin{{tabular}}{{{layout}}}\n\\hline\n{line(0)}\\hline\n"
        return f"{start}{''.join(lines)}\\hline\n\\end{{tabular}}\n\\end{{center}}"

    layout = "".join("r" if column.numeric else "l" for column in columns)
    lines: list[str] = []
    used = 0
    for row in range(1, len(columns[0].cells)):
        height = max([1, *(ceil(1.3 * _width(c.cells[row]) / c.width) for c in columns if c.wrapped)])
        if lines and used + height > _LINES_A_PAGE:
            yield page(lines)
            lines, used = [], 0
        lines.append(line(row))
        used += height
    yield page(lines)


def _cell(text: str, column: _Column) -> str:
    if column.numeric and (number := _NUMBER.fullmatch(text)):
        return f"${number[1]} \\cdot 10^{{{number[2].lstrip('+')}}}$" if number[2] else f"${number[1]}$"
    if not column.wrapped or _width(text) <= column.width:
        return escape(text)
    # File names and the like have no spaces to break at.
    words = (
        r"\allowbreak{}".join(map(escape, word)) if _width(word) > column.width else escape(word)
        for word in text.split()
    )
    return rf"\parbox[t]{{{column.width / 10:.1f}em}}{{\raggedright {' '.join(words)}\strut}}"
