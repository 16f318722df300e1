"""A table of models: which column gives which input, and the inputs of each row."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Context, Decimal, Inexact, InvalidOperation
from pathlib import Path

from occam_sym.bounds.certified import closed_term
from occam_sym.bounds.headings import COMPLEMENTS, Heading, in_percent, may_count_errors, read_heading
from occam_sym.bounds.inputs import INPUTS, listed
from occam_sym.bounds.spreadsheet import Sheet, read_sheet
from occam_sym.errors import InputError
from occam_sym.reference._formulas import value_of

_ERRORS = ("k", "q")  # two ways to say one thing
_COARSEST_ROUNDING = 0.005  # a spreadsheet writes 0.500 as 0.5, so few digits do not show a rough figure
_FLOAT32_NOISE = 1e-7
_EXACTLY = Context(prec=400, traps=[Inexact, InvalidOperation])


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    inputs: dict[str, list[str]]
    columns: dict[str, int]  # from which each input comes
    workings: dict[str, str]  # how an input is worked out, if it is not its column as it stands

    def place(self, row: int, name: str = "") -> str:
        return self.sheet.place(row, self.columns.get(name))

    def origin(self, name: str) -> str:
        column = self.sheet.column_name(self.columns[name])
        return f"{name} is {self.workings.get(name, '{}').format(column)}"


def read_table(path: Path, given: Mapping[str, str], chosen: Mapping[str, str]) -> Table:
    """Read a table of models. `given` has the inputs for all rows, and `chosen` the headings that the user named."""
    named = {heading.lower() for heading in chosen.values()}
    sheet = read_sheet(
        path, lambda cell: cell.lower() in named or read_heading(cell) is not None, "m, k, delta or bits"
    )
    headings = _headings(sheet, given, chosen)
    for column in (column for column, heading in headings.items() if heading.in_percent):
        for row in sheet.rows:
            row[column] = row[column].removesuffix("%").strip()
    sheet.clean_numbers(headings)
    table = Table(sheet, {}, {heading.input: column for column, heading in headings.items()}, {})
    for column, heading in headings.items():
        table.inputs[heading.input] = sheet.cells(column)
    sizes = table.inputs.get("m", [given.get("m", "")] * len(sheet.rows))
    for column, heading in headings.items():
        _work_out(table, column, heading, sizes)
    if "k" in table.inputs and "q" in table.inputs:
        _check_agreement(table, sizes)
        del table.inputs["q"]  # the count is exact, and the rate may have been rounded down
    elif any(heading.meaning == "accuracy" for heading in headings.values()):
        _count_errors(table, sizes)
    return table


def _headings(sheet: Sheet, given: Mapping[str, str], chosen: Mapping[str, str]) -> dict[int, Heading]:
    """The columns to use. There is at most one for each input."""
    taken = dict(_chosen_column(sheet, name, text) for name, text in chosen.items())
    for name in {_quantity(name) for name in given} & {_quantity(name) for name in chosen}:
        raise InputError(f"{name} is given both by an option and by --column", str(sheet.path))
    settled = {_quantity(name) for name in chosen}
    options = {_quantity(name): name for name in given}
    for column, text in enumerate(sheet.header):
        heading = read_heading(text)
        if heading is None or column in taken or _quantity(heading.input) in settled:
            continue
        if option := options.get(_quantity(heading.input)):
            if heading.is_own_name:
                raise InputError(f"{heading.input} is a column, so leave out --{option}", str(sheet.path))
            continue
        rivals = [other for other in taken if taken[other].input == heading.input]
        if heading.input == "k":
            rivals += [n for n, h in enumerate(sheet.header) if may_count_errors(h) and not read_heading(h)]
        if rivals:
            both = listed([sheet.column_name(n) for n in sorted([rivals[0], column])])
            advice = f"choose one with --column '{heading.input}=HEADING'"
            raise InputError(f"two columns could give {heading.input}, {both}: {advice}", sheet.place(None))
        taken[column] = heading
    splits = {h.split: n for n, h in taken.items() if h.split and _quantity(h.input) in {"m", "k"}}
    if len(splits) > 1 and not settled >= {"m", "k"}:
        both = listed([sheet.column_name(column) for column in splits.values()])
        advice = "if they are of one sample, name both with --column"
        raise InputError(f"{both} are of different parts of the data: {advice}", sheet.place(None))
    return taken


def _quantity(name: str) -> str:
    return "k" if COMPLEMENTS.get(name, name) in _ERRORS else name


def _chosen_column(sheet: Sheet, name: str, text: str) -> tuple[int, Heading]:
    if name not in INPUTS and name not in COMPLEMENTS:
        raise InputError(f"{name} is no input; they are {listed([*INPUTS, *COMPLEMENTS])}", "--column")
    found = [n for n, heading in enumerate(sheet.header) if heading == text] or [
        n for n, heading in enumerate(sheet.header) if heading.lower() == text.lower()
    ]
    if len(found) != 1:
        raise InputError(f"{'more than one' if found else 'no'} column is headed {text!r}", sheet.place(None))
    usual = read_heading(text)
    # `--column k=accuracy` asks for the errors that the accuracy leaves, not for the accuracy as a count.
    if usual and _quantity(usual.input) == _quantity(name) and usual.meaning in COMPLEMENTS:
        return found[0], usual
    return found[0], Heading(name, usual.split if usual else "", in_percent(text))


def _work_out(table: Table, column: int, heading: Heading, sizes: list[str]) -> None:
    """Turn percentages into fractions, and what was right into what was wrong."""
    name, cells = heading.input, table.inputs[heading.input]
    is_percent = heading.in_percent or (heading.meaning == "accuracy" and all(_value(c) > 1 for c in cells))
    if not is_percent and heading.meaning not in COMPLEMENTS:
        return
    start = {"accuracy": "1 - ", "correct": "m - "}.get(heading.meaning, "")
    table.workings[name] = f"{start}{{}}{'/100' * is_percent}"
    for row, cell in enumerate(cells):
        if heading.meaning == "accuracy" and not 0 <= _value(cell) <= (100 if is_percent else 1):
            message = "the accuracies are all from 0 to 1, or all percentages; this one is not"
            raise InputError(message, table.sheet.place(row, column))
        try:
            number = _EXACTLY.create_decimal(cell).scaleb(-2 * is_percent, _EXACTLY)
            if start:
                whole = _EXACTLY.create_decimal(sizes[row] if heading.meaning == "correct" else 1)
                number = _EXACTLY.subtract(whole, number)
            cells[row] = str(number)
        except ArithmeticError:  # a formula, which is evaluated or refused with the other inputs
            cells[row] = f"{start.replace('m', f'({sizes[row]})')}({cell}){'/100' * is_percent}"


def _check_agreement(table: Table, sizes: list[str]) -> None:
    for row, (m, k, q) in enumerate(zip(sizes, table.inputs["k"], table.inputs["q"], strict=True)):
        rate = _value(k) / (_value(m) or math.nan)
        if abs(rate - _value(q)) > min(_last_place(q), _COARSEST_ROUNDING) + _FLOAT32_NOISE:
            both = f"{table.origin('k')} and {table.origin('q')}"
            advice = "mend the row, or choose one with --column"
            raise InputError(f"k/m = {rate:.6g}, but q = {q}, where {both}: {advice}", table.place(row))


def _count_errors(table: Table, sizes: list[str]) -> None:
    """An accuracy is a count over m. Use that count, if in each row it is exact or the only count that rounds so."""
    counts = []
    for m, q in zip(map(_value, sizes), table.inputs["q"], strict=True):
        errors, slack = m * _value(q), m * (_last_place(q) / 2 + _FLOAT32_NOISE)
        if not 0 <= errors <= m <= 10**12:
            return
        count, off = round(errors), abs(errors - round(errors))
        if not (off <= errors * 1e-15 or off <= slack < 1 - off):
            return
        counts.append(str(count))
    del table.inputs["q"]
    table.inputs["k"], table.columns["k"] = counts, table.columns["q"]
    table.workings["k"] = f"m*({table.workings['q']})"


def _value(cell: str) -> float:
    """NaN for a bad cell, which is refused with its place when the bound is evaluated."""
    with suppress(ValueError):
        return float(cell)
    with suppress(InputError):
        return value_of(closed_term("", cell), 17).float_above
    return math.nan


def _last_place(cell: str) -> float:
    """The unit of a decimal's last digit. A formula is exact."""
    with suppress(ArithmeticError):
        if isinstance(exponent := Decimal(cell).as_tuple().exponent, int):
            return 10.0**exponent
    return 0.0
