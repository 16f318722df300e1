"""A file of losses: a NumPy array, or one column of a spreadsheet, with or without a heading."""

import csv
import io
import re
from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from occam_sym.bounds.headings import in_percent
from occam_sym.bounds.losses import MOST_LOSSES, Losses, Place
from occam_sym.bounds.spreadsheet import decimal_mark, plain_number
from occam_sym.errors import InputError
from occam_sym.files import read_text

Row = tuple[int, list[str]]  # a line's number, and its cells

_LEADING_ROWS = 200  # from which the layout is told
_NO_SEPARATOR = "\x1f"
_NO_NUMBER = re.compile(
    r"[+-]?(nan|inf|infinity)|n/?a|null|none|true|false|-+|\?|#[a-z/0]+[!?]|#n/a", re.IGNORECASE
)
_WORD = re.compile(r"[^\W\d_]{2}|^[^\W\d_]")
_ONLY_POINTS = re.compile(r"[0-9.eE+-]*")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+(,\d+([eE][+-]?\d+)?)?\s*%?")
_NOTED_NUMBER = re.compile(r"(^|\s)\d+[.,]\d+($|\s)")  # as in "about 0.25"
_SUMMARY = re.compile(r"(grand )?total|sum|mean|average|avg|std|median", re.IGNORECASE)


def read_losses(path: Path, column: str | None, loss_range: Any) -> tuple[Losses, str]:
    """The losses, and in words where they were found."""
    try:
        if path.suffix.lower() == ".npy":
            losses = Losses.of_array(_numpy_column(path, column), loss_range, place="at index {}".format)
            return losses, f"{losses.count} losses"
        return _from_text(read_text(path), column, loss_range)
    except InputError as error:
        raise error.at(str(path)) from None


def _numpy_column(path: Path, column: str | None) -> Any:
    """The file is mapped, and so is never unpickled, whatever its header says."""
    try:
        values = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, EOFError, SyntaxError, OverflowError):
        raise InputError(
            "this is no .npy file of numbers; an array of Python objects is never loaded"
        ) from None
    if values.dtype.kind not in "iubf" or values.size > 10 * MOST_LOSSES:
        raise InputError(f"the array must hold at most {MOST_LOSSES:,} plain numbers")
    if column is None:
        return values
    if values.ndim != 2 or not column.isdecimal() or not 1 <= int(column) <= values.shape[1]:
        raise InputError(
            f"--column counts the columns of a matrix from 1, and this array has the shape {values.shape}"
        )
    return values[:, int(column) - 1]


def _from_text(text: str, column: str | None, loss_range: Any) -> tuple[Losses, str]:
    separator, width = _layout(text, column)
    leading = list(islice(_rows(text, separator), _LEADING_ROWS))
    header_line, header = _header(leading, width, column)
    number = _chosen_column(header, max(width, len(_trimmed(header))), column)
    cells, lines = _cells(text, separator, header_line, header, max(width, len(_trimmed(header))), number)
    if width == 1 and column is None and header and _NOTED_NUMBER.search(header[0]):
        raise InputError(
            "this may be a heading or a loss: name it with --column, or mend it", f"line {header_line}"
        )
    if not header:
        _refuse_pandas_heading(cells, lines[0])

    def place(row: int) -> str:
        return f"line {lines[row]}" + f", column {number + 1}" * (width > 1)

    percent = "%" * (number < len(header) and in_percent(header[number]))
    _clean(cells, "," if separator == _NO_SEPARATOR and "," not in text else separator, percent, place)
    heading = f"under the heading {header[number][:60]!r}" if number < len(header) else "with no heading"
    origin = f"{len(cells)} losses on lines {lines[0]} to {lines[-1]}, {heading}"
    return Losses.of_items(cells, loss_range, True, place), origin


def _clean(cells: list[str], separator: str, percent: str, place: Place) -> None:
    """Write each number with a decimal point. A cell that is no number stays as it is, and is refused later."""
    if (
        not percent
        and _ONLY_POINTS.fullmatch("".join(cells))
        and decimal_mark(cells[:_LEADING_ROWS], separator)
    ):
        return
    mark = decimal_mark(cells, separator)
    for row, cell in enumerate(cells):
        try:
            plain = plain_number(cell.removesuffix(percent) + percent if cell else "", mark)
        except InputError as error:
            raise error.at(place(row)) from None
        cells[row] = {"true": "1", "false": "0"}.get(plain.lower(), plain)


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows of the file, without empty lines and without the comments that `numpy.savetxt` writes."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if cells and not (cells[0].startswith("# ") and len(cells) == 1 and separator != _NO_SEPARATOR):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{error}; is a quote left open?", f"line {line}") from None


def _trimmed(cells: list[str]) -> list[str]:
    kept = [cell.strip() for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return kept


def _is_value(cell: str) -> bool:
    """Whether the cell is a number, or stands in a number's place as NaN does."""
    return bool(cell) and (bool(_NO_NUMBER.fullmatch(cell)) or not _WORD.search(cell.lstrip("# ")))


def _layout(text: str, column: str | None) -> tuple[str, int]:
    """The separator, and the usual number of cells in a row."""
    lines = [line.strip() for line in text[:200_000].split("\n")[:_LEADING_ROWS] if line.strip()]
    for separator in ";\t|,":
        rows = [_trimmed(cells) for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True)]
        body = [cells for cells in rows if any(map(_is_value, cells))]
        if not body or 2 * sum(separator in line for line in lines) < min(len(body), len(lines)):
            continue
        if separator == "," and _has_decimal_commas(lines, column):
            break
        return separator, Counter(map(len, body)).most_common(1)[0][0]
    return _NO_SEPARATOR, 1


def _has_decimal_commas(lines: list[str], column: str | None) -> bool:
    """Whether `0,25` is one number. It may also be an index and a loss."""
    numbers = [line for line in lines if _is_value(line)]
    titles = lines[: lines.index(numbers[0])] if numbers else []
    if not numbers or not all(_DECIMAL_COMMA.fullmatch(x) or _NO_NUMBER.fullmatch(x) for x in numbers):
        return False
    if titles or not all("," in line for line in numbers):
        return not titles or "," not in titles[-1]
    firsts, seconds = zip(*(line.split(",") for line in numbers), strict=True)
    is_index = len(firsts) > 1 and all(int(b) == int(a) + 1 for a, b in pairwise(firsts))
    return column is None and not is_index and not set(seconds) <= {"0", "1"}


def _header(leading: list[Row], width: int, column: str | None) -> Row:
    """The row of words just above the numbers; line 0 and no cells if there is none."""
    rows = [(line, kept) for line, cells in leading if (kept := _trimmed(cells))]
    found = [
        (n, above)
        for n, (above, below) in enumerate(pairwise(rows))
        if _is_heading(above[1], column) and not _is_heading(below[1], column)
    ]
    for n, (line, cells) in found[:1]:
        is_title = len(cells) < width
        # Above it there may be titles, and settings such as `epochs,3`, but no row of bare numbers.
        if all(_WORD.search(earlier[0]) and not _is_value(earlier[0]) for _, earlier in rows[:n]):
            return line, [] if is_title else cells
    if rows and all(_is_heading(cells, column) for _, cells in rows):
        raise InputError("the file holds no losses")
    return 0, []


def _is_heading(cells: list[str], column: str | None) -> bool:
    is_named = column is not None and not column.isdecimal() and column.lower() in map(str.lower, cells)
    is_numbered_by_pandas = cells == ["", *map(str, range(len(cells) - 1))]
    return is_named or is_numbered_by_pandas or not any(map(_is_value, cells))


def _chosen_column(header: list[str], width: int, column: str | None) -> int:
    if column is None:
        named = [n for n, heading in enumerate(header) if heading]
        found = (
            [0]
            if width == 1
            else named
            if len(named) == 1
            else [n for n in named if "loss" in header[n].lower()]
        )
    else:
        found = [n for n, heading in enumerate(header) if heading == column.strip()]
        found = found or [n for n, heading in enumerate(header) if heading.lower() == column.strip().lower()]
        found = found or ([int(column) - 1] if column.isdecimal() and 1 <= int(column) <= width else [])
    if len(found) != 1:
        columns = ", ".join(repr(heading[:30]) for heading in header[:20]) if header else f"1 to {width}"
        problem = (
            "it is not clear which column" if column is None else f"{column[:40]!r} is not one column that"
        )
        raise InputError(f"{problem} holds the losses: give --column with one of {columns}")
    return found[0]


def _cells(
    text: str, separator: str, header_line: int, header: list[str], width: int, column: int
) -> tuple[list[str], "array[int]"]:
    cells, lines, last = [], array("q"), []
    for line, row in _rows(text, separator):
        if line <= header_line or (header and row[0].strip() == header[0] and _trimmed(row) == header):
            continue
        if len(row) > width and any(map(str.strip, row[width:])):
            raise InputError(f"there are more cells than the other rows' {width}", f"line {line}")
        cell = row[column].strip() if column < len(row) else ""
        # A row of empty cells is spacing. An empty cell in quotes, alone in its row, is how pandas writes a NaN.
        if cell or any(map(str.strip, row)) or (row == [""] and text.split("\n", line)[line - 1].strip()):
            cells.append(cell)
            lines.append(line)
            last = row
    if not cells:
        raise InputError("the file holds no losses")
    if any(_SUMMARY.fullmatch(cell.strip(" :")) for cell in last):
        raise InputError("this row sums the others up, and is no example: delete it", f"line {lines[-1]}")
    if width == 1:
        _refuse_gaps(lines, text)
    return cells, lines


def _refuse_gaps(lines: "array[int]", text: str) -> None:
    """Refuse an empty line in a single column, which may be an empty cell, unless every other line is empty."""
    steps = np.diff(np.asarray(lines))
    if steps.size > 1 and np.all(steps == 2):
        return
    written = text.split("\n") if np.any(steps > 1) else []
    for row in np.flatnonzero(steps > 1).tolist():
        # A repeated heading is no gap.
        if not any(map(_WORD.search, written[lines[row] : lines[row + 1] - 1])):
            advice = "the loss is missing; delete the line if it stands for no example"
            raise InputError(advice, f"line {lines[row] + 1}")


def _refuse_pandas_heading(cells: list[str], line: int) -> None:
    """pandas heads a nameless column with 0, and writes its whole numbers as 0.0 and 1.0."""
    rest = cells[1:_LEADING_ROWS]
    if cells[0] == "0" and rest and all(cell.lstrip("-")[1:2] in (".", "e") for cell in rest):
        for _ in (cell for cell in rest if cell.endswith(".0") or len(cell.lstrip("0.")) > 15):
            raise InputError(
                "this 0 may be a heading or a loss: name the column, or write 0.0", f"line {line}"
            )
