"""A CSV file as people and spreadsheets save it. It knows nothing of what the columns mean."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path

from occam_sym.errors import InputError
from occam_sym.files import read_text

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_LAST_LINE = (
    "\ufdd0"  # no text holds this character, so a cell that ends with it has swallowed the file's end
)

_PLAIN = re.compile(r"[0-9]+|0?\.[0-9]+|[0-9]+\.(?![0-9]{3}$)[0-9]+")
_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")  # thousands, or three decimals
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,'’\s])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)([.,])([0-9]*))?")
_DECIMAL = re.compile(r"[+-]?[0-9]*([.,])[0-9]+(?:[eE][+-]?[0-9]+)?")


@dataclass(frozen=True)
class Sheet:
    path: Path
    separator: str
    header: list[str]
    header_line: int
    rows: list[list[str]]  # each as wide as the header
    lines: list[int]  # on which each row starts

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def place(self, row: int | None, column: int | None = None) -> str:
        """The place of a row or a cell, for a message. With no row, the place is in the header."""
        line = f"{self.path}, line {self.header_line if row is None else self.lines[row]}"
        return line if column is None else f"{line}, {self.column_name(column)}"

    def column_name(self, column: int) -> str:
        heading = "".join(char if char.isprintable() else " " for char in self.header[column][:60])
        return f"column {column + 1} ({heading})"

    def clean_numbers(self, columns: Collection[int]) -> None:
        """Rewrite the numbers in these columns with a point, and with no separators or percent signs."""
        mark = decimal_mark((row[column] for row in self.rows for column in columns), self.separator)
        for number, row in enumerate(self.rows):
            for column in columns:
                try:
                    row[column] = plain_number(row[column], mark)
                except InputError as error:
                    raise error.at(self.place(number, column)) from None


def decimal_mark(cells: Iterable[str], separator: str) -> str:
    """The point or the comma, if the numbers show which it is."""
    odd = (cell.rstrip("% \xa0") for cell in cells if not cell.isdigit())
    marks = {match[1] for cell in odd if (match := _DECIMAL.fullmatch(cell)) and not _EITHER.fullmatch(cell)}
    return "".join(marks) if len(marks) == 1 else "." if not marks and separator == "," else ""


def plain_number(cell: str, mark: str) -> str:
    return cell if _PLAIN.fullmatch(cell) else _number(cell, mark)


def read_sheet(path: Path, is_heading: Callable[[str], bool], examples: str) -> Sheet:
    """The header is the row with the most cells that pass `is_heading`. `examples` names some, for a message."""
    text = read_text(path)
    candidates = [
        (sum(map(is_heading, cells)), -line, separator)
        for separator in _SEPARATORS
        for line, cells in islice(_leading_records(text, separator), _TITLE_ROWS)
    ]
    count, line, separator = max(candidates, key=lambda found: found[:2], default=(0, 0, ""))
    if not count:
        raise InputError(f"no header row names a column such as {examples}", str(path))
    try:
        (header_line, header), *body = (record for record in _records(text, separator) if record[0] >= -line)
    except InputError as error:
        raise error.at(str(path)) from None
    body = [(line, cells) for line, cells in body if cells != header]
    if not body:
        raise InputError("there are no rows below the header", str(path))
    width = max(number for number, title in enumerate(header, 1) if title)
    for line, cells in body:
        _fit(cells, width, separator, f"{path}, line {line}")
    rows, lines = [cells for _, cells in body], [line for line, _ in body]
    return Sheet(path, separator, header[:width], header_line, rows, lines)


def _fit(cells: list[str], width: int, separator: str, place: str) -> None:
    for number, cell in enumerate(cells, 1):
        # A quote that is left open ends at the next quote, and the rows between become one cell.
        parts = cell.split(separator) if "\n" in cell else []
        if len(parts) >= width and any(
            _PLAIN.fullmatch(x.strip()) for part in parts for x in part.split("\n")
        ):
            raise InputError("this cell holds other rows; is a quote left open?", f"{place}, column {number}")
    if any(cells[width:]):
        message = f"more cells than the header has; a cell that holds {separator!r} needs quotes"
        raise InputError(message, f"{place}, column {width + 1}")
    cells[:] = cells[:width] + [""] * (width - len(cells))


def _leading_records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    with suppress(InputError):  # this may be the wrong separator
        yield from _records(text[:1_000_000], separator)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold something and are no comments, each with the line that it starts on."""
    reader = csv.reader(chain(io.StringIO(text), [_LAST_LINE]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_LAST_LINE):
                if reader.line_num > line:
                    raise InputError("a quote is left open", f"line {line}, column {len(cells)}")
                return
            stripped = [cell.strip() for cell in cells]
            if any(stripped) and not (stripped[0].startswith("#") and not any(stripped[1:])):
                yield line, stripped
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{error}; is a quote left open?", f"line {line}") from None


def _number(cell: str, mark: str) -> str:
    """`mark` is the file's decimal mark, if its other numbers show that."""
    if cell.endswith("%"):
        with suppress(ArithmeticError):
            sign, digits, exponent = Decimal(_number(cell[:-1].strip(), mark)).as_tuple()
            if isinstance(exponent, int):
                return str(Decimal((sign, digits, exponent - 2)))
        return cell
    if either := _EITHER.fullmatch(cell):
        if not mark:
            whole, decimal = cell.replace(either[1], ""), cell.replace(",", ".") + "0"
            raise InputError(f"{cell} may have thousands or decimals: write {whole} or {decimal}")
        return cell.replace(either[1], "." if either[1] == mark else "")
    if grouped := _GROUPED.fullmatch(cell):
        return grouped[1].replace(grouped[2], "") + (f".{grouped[4]}" if grouped[4] else "")
    return cell.replace(",", ".") if _DECIMAL.fullmatch(cell) else cell
