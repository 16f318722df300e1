"""The catalogue and its values, as text, JSON, CSV and LaTeX. A printed bound is rounded to the safe side."""

import csv
import io
import json
import re
import textwrap
from collections.abc import Mapping, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from itertools import compress, groupby
from typing import Any

from occam_sym.bounds import typeset
from occam_sym.bounds.certified import closed_term
from occam_sym.bounds.comparing import Evaluation
from occam_sym.bounds.entry import Entry
from occam_sym.bounds.formula import given_by_losses
from occam_sym.bounds.inputs import about, listed, names_for
from occam_sym.bounds.spreadsheet import Sheet
from occam_sym.latex.writer import tables
from occam_sym.reference._formulas import value_of
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import replace
from occam_sym.terms.term import as_term

Grid = tuple[list[str], list[list[str]]]
_WIDTH = 100
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_NUMBER = re.compile(r"[+-]?[0-9.]+([eE][+-]?[0-9]+)?")


def catalogue(bounds: Sequence[Entry], form: str) -> str:
    if form == "json":
        return _json_lines([_described(bound) for bound in bounds])
    if form == "latex":
        return "\n\n".join(typeset.theorem(bound, {}) for bound in bounds)
    lines = []
    for kind, group in groupby(bounds, lambda bound: bound.setting.name):
        lines.append(f"For {kind}:")
        lines += [f"  {b.name:26} {b.title}{' (rests on an assumed step)' * bool(b.trusts)}" for b in group]
    return "\n".join([*lines, "", "`occam-sym bound NAME` states one, and says what it needs."])


def description(bound: Entry) -> str:
    statement = (
        line if line.startswith(" ") else textwrap.fill(line, _WIDTH)
        for line in typeset.plain(bound).split("\n")
    )
    options = [
        f"  {' | '.join(_option(way) for way in names_for(name))}: {about(name)}"
        for name in bound.setting.inputs
        if name != "m" or "losses" not in bound.setting.inputs
    ]
    if bound.setting.losses and "losses" not in bound.setting.inputs:
        options.append(f"  --losses may stand for {listed(list(map(_option, given_by_losses(bound))))}")
    return "\n".join(
        [f"{bound.name}: {bound.title}", "", *statement, *_assumed(bound), "", "Inputs:", *options]
    )


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _described(bound: Entry) -> dict[str, Any]:
    inputs = [names_for(name) for name in bound.setting.inputs]
    claim = {"claim": bound.claim, "where": dict(bound.let)}
    return {"bound": bound.name, "title": bound.title, **claim, "inputs": inputs, "assumed": bound.trusts}


def _assumed(bound: Entry) -> list[str]:
    return [f"assumed: {step}" for step in bound.trusts]


def _json_lines(records: Sequence[Mapping[str, Any]]) -> str:
    return "\n".join(map(json.dumps, records))


def values(found: Sequence[Evaluation], given: Mapping[str, Any], form: str) -> str:
    """Certified values: one bound in words, or several from the tightest to the loosest."""
    if len({one.bound for one in found}) > 1:
        uppers = sorted((one for one in found if one.side == "upper"), key=lambda one: one.value.hi)
        lowers = sorted((one for one in found if one.side == "lower"), key=lambda one: -one.value.lo)
        found = uppers + lowers
    records = [_record(one, given) for one in found]
    if form == "json":
        return _json_lines(records)
    if form == "latex" or len({one.bound for one in found}) > 1:
        rows = [[r["bound"], r["side"], r["value"], _notes(r["vacuous"], r["assumed"])] for r in records]
        return _grid((["bound", "side", "value", "note"], rows), form)
    bound, ends = found[0].bound, {record["side"]: record["value"] for record in records}
    subject = show(bound.guarantee.subject)
    if "upper" in ends:
        relation = " <= ".join(filter(None, [ends.get("lower"), subject, ends["upper"]]))
    else:
        relation = f"{subject} >= {ends['lower']}"
    vacuous = " (vacuous)" * all(record["vacuous"] for record in records)
    risk = f"{bound.title}, which fails with probability at most {records[0]['risk']}"
    return "\n".join([relation + vacuous, risk, *_assumed(bound)])


def _record(found: Evaluation, given: Mapping[str, Any]) -> dict[str, Any]:
    bound, side, value = found
    lo, hi = value.decimals()
    symbols = {parse(name): closed_term(name, given[name]) for name in bound.guarantee.risk.free}
    losses, printed = given.get("losses"), hi if side == "upper" else lo
    if losses is not None and losses.is_rescaled:
        vacuous = (
            value.hi >= _number(losses.least + losses.width)
            if side == "upper"
            else value.lo <= _number(losses.least)
        )
    else:
        vacuous = _is_vacuous(printed, side)
    return {
        "bound": bound.name,
        "lo": lo,
        "hi": hi,
        "side": side,
        "value": printed,
        "vacuous": vacuous,
        "risk": value_of(replace(bound.guarantee.risk, symbols), 6).decimals()[1],
        "assumed": bound.trusts,
    }


def _number(end: Fraction) -> Any:
    return value_of(as_term(end), 30).mid


def _notes(vacuous: bool, assumed: Sequence[str]) -> str:
    return "; ".join(["vacuous"] * vacuous + ([f"assumed: {listed(assumed)}"] if assumed else []))


def sample_sizes(found: Sequence[tuple[Entry, int | None]], target: str, largest: int, form: str) -> str:
    found = sorted(found, key=lambda pair: pair[1] or largest + 1)
    if form == "json":
        return _json_lines(
            [{"bound": b.name, "target": target, "m": m and str(m), "assumed": b.trusts} for b, m in found]
        )
    never = f"not reached by m = {largest:.0e}".replace("+", "")
    if len(found) == 1 and form == "text":
        [(bound, m)] = found
        answer = f"m = {m} is the smallest sample on which {bound.name} is at most {target}"
        return "\n".join([answer if m else f"{target} is {never}", *_assumed(bound)])
    rows = [[b.name, str(m or ""), _notes(False, b.trusts) if m else never] for b, m in found]
    return _grid((["bound", "smallest m", "note"], rows), form)


def models(
    table: Sheet, given: Mapping[str, str], found: Sequence[Evaluation], digits: int, form: str
) -> str:
    """The table with a column for each bound, and one that names those that are vacuous."""
    columns = [_rounded(one, digits) for one in found]
    vacuous = [[_is_vacuous(x, one.side) for x in column] for one, column in zip(found, columns, strict=True)]
    if form == "json":
        return "\n".join(
            json.dumps(
                {"line": line, "row": dict(zip(table.header, row, strict=True)), "bound": one.bound.name}
                | {"side": one.side, "value": column[n], "vacuous": flags[n], "assumed": one.bound.trusts}
            )
            for n, (line, row) in enumerate(zip(table.lines, table.rows, strict=True))
            for one, column, flags in zip(found, columns, vacuous, strict=True)
        )
    labels = [one.label for one in found]
    notes = [
        "; ".join(compress(["yes"] if len(found) == 1 else labels, flags))
        for flags in zip(*vacuous, strict=True)
    ]
    rows = [[*row, *more] for row, *more in zip(table.rows, *columns, notes, strict=True)]
    header = [*table.header, *labels, "vacuous"]
    if form == "text":
        return _grid((header, rows), "csv")
    # A printed table is read without its command, so it shows the inputs that options gave.
    width, end = len(table.header), None if any(notes) else -1
    return tables.table(
        [*header[:width], *given, *header[width:end]],
        [[*row[:width], *given.values(), *row[width:end]] for row in rows],
    )


def _rounded(found: Evaluation, digits: int) -> list[str]:
    context = Context(prec=digits, rounding=ROUND_CEILING if found.side == "upper" else ROUND_FLOOR)
    return [
        f"{context.create_decimal_from_float(x):g}".replace("Infinity", "inf") for x in found.value.tolist()
    ]


def _grid(grid: Grid, form: str) -> str:
    header, rows = grid
    if form == "latex":
        return tables.table(header, rows)
    if form == "csv":
        out = io.StringIO()
        csv.writer(out, lineterminator="\n").writerows(map(_as_text, row) for row in [header, *rows])
        return out.getvalue().removesuffix("\n")
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in [header, *rows])


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and a terminal obeys control characters."""
    cell = cell if cell.isprintable() else _CONTROL.sub("", cell).strip()
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell) else cell


def _is_vacuous(printed: str, side: str) -> bool:
    """Whether the bound, as it is printed, says no more than that a loss lies in [0, 1]."""
    if side == "lower":
        return printed == "0" or printed.startswith("-")
    return not printed.startswith("0") and "e-" not in printed
