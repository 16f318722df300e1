"""`occam-sym bound`: the catalogue, and its values."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from occam_sym.cli.outputs import OutputFile

if TYPE_CHECKING:
    from occam_sym.bounds.bound import Bound

_TEXT_DIGITS, _JSON_DIGITS, _FLOAT_DIGITS = 6, 20, 17
_FILE = click.Path(dir_okay=False, path_type=Path)


def _input_options(function: Callable[..., None]) -> Callable[..., None]:
    from occam_sym.bounds.inputs import INPUTS

    for name, entry in reversed(INPUTS.items()):
        about = f"{entry.about[0].upper()}{entry.about[1:]}."
        function = click.option(f"--{name.replace('_', '-')}", name, metavar="X", help=about)(function)
    return function


@click.command("bound", short_help="List, evaluate, compare and plot the bounds of the catalogue.")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@_input_options
@click.option("--compare", is_flag=True, help="Use every bound that the inputs suffice for.")
@click.option("--target", metavar="X", help="Find the smallest m at which the bound is at most X.")
@click.option("--table", type=_FILE, help="A CSV file with a model in each row, and inputs as columns.")
@click.option("--losses", type=_FILE, help="A CSV or .npy file with the loss on each example.")
@click.option(
    "--loss-range", nargs=2, metavar="LOW HIGH", help="Their range, known in advance.  [default: 0 1]"
)
@click.option(
    "--column",
    multiple=True,
    metavar="COLUMN",
    help="The heading or number of the losses' column. For a table, INPUT=HEADING.",
)
@click.option(
    "--plot", type=OutputFile(".png", ".svg", ".pdf"), help="Draw the bounds in this .png, .svg or .pdf file."
)
@click.option("--against", type=click.Choice(["m", "k", "bits"]), help="What a plot varies.  [default: m]")
@click.option("--range", "span", nargs=2, metavar="FROM TO", help="How far a plot varies it.")
@click.option(
    "--digits", type=int, help=f"Significant digits.  [default: {_TEXT_DIGITS}; {_JSON_DIGITS} in JSON]"
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@click.option("--latex", is_flag=True, help="Print a LaTeX table.")
@click.option("--standalone", is_flag=True, help="Print a whole LaTeX document.")
@click.option(
    "-o", "--output", type=OutputFile(".csv", ".tex", ".json", ".jsonl"), help="Write to this file instead."
)
def command(
    names: tuple[str, ...],
    compare: bool,
    target: str | None,
    table: Path | None,
    losses: Path | None,
    loss_range: tuple[str, str] | None,
    column: tuple[str, ...],
    plot: Path | None,
    against: str | None,
    span: tuple[str, str] | None,
    digits: int | None,
    as_json: bool,
    latex: bool,
    standalone: bool,
    output: Path | None,
    **inputs: str | None,
) -> None:
    """Evaluate bounds of the catalogue. With no inputs, list them or state those named.

    An input may be a formula, such as 1/1024 or 2**-100.

    \b
      occam-sym bound occam --m 10000 --k 300 --delta 0.05 --bits 100
      occam-sym bound betting --losses losses.csv --delta 0.05
      occam-sym bound --compare --m 10000 --k 300 --delta 0.05 --bits 100
      occam-sym bound occam --target 0.05 --q 0.03 --delta 0.05 --bits 100
      occam-sym bound occam --table models.csv --delta 0.05
      occam-sym bound --plot bounds.png --q 0.03 --delta 0.05 --bits 100
    """
    from occam_sym.bounds import get
    from occam_sym.bounds.registry import entries
    from occam_sym.files import write_text
    from occam_sym.latex.writer import documents
    from occam_sym.report import bounds as report

    if sum(mode is not None for mode in (target, table, plot, losses)) > 1:
        raise click.UsageError("--target, --table, --plot and --losses do not go together")
    if as_json and (latex or standalone):
        raise click.UsageError("--json and LaTeX do not go together")
    if (against or span) and not plot:
        raise click.UsageError("--against and --range are for --plot; the range of losses is --loss-range")
    if (column and not (table or losses)) or (losses and len(column) > 1):
        raise click.UsageError("--column is for --table, or once for --losses")
    if loss_range and not losses:
        raise click.UsageError("--loss-range is for --losses")
    form = "json" if as_json else "latex" if latex or standalone else "text"
    digits = (_JSON_DIGITS if as_json else _TEXT_DIGITS) if digits is None else digits
    named = [get(name) for name in dict.fromkeys(names)]
    given: dict[str, Any] = {name: value for name, value in inputs.items() if value is not None}
    if losses:
        from occam_sym.bounds.loss_files import read_losses

        given["losses"], origin = read_losses(losses, column[0] if column else None, loss_range)
        click.echo(f"note: {origin}", err=True)
    if plot:
        _plot(named, compare or not named, given, plot, against or "m", span)
        return
    if table:
        text = _table(named, compare, given, table, column, digits, form)
    elif target is not None:
        text = _target(named, compare, given, target, form)
    elif given or compare:
        text = _values(named, compare, given, digits, form)
    elif named and form == "text":
        text = "\n\n".join(map(report.description, named))
    else:
        text = report.catalogue(named or entries(), form)
    text = documents.standalone(text) if standalone else text
    if output:
        write_text(output, text + "\n")
    else:
        click.echo(text)


def _chosen(
    named: Sequence["Bound"], compare: bool, available: Sequence[str], typed: Sequence[str]
) -> list["Bound"]:
    """The bounds to use. Each input that was `typed` must matter to one of them."""
    from occam_sym.bounds.comparing import applicable, require_used
    from occam_sym.bounds.formula import require_inputs
    from occam_sym.bounds.registry import entries

    if not named and not compare:
        raise click.UsageError("name a bound, or ask to --compare them; `occam-sym bound` lists them")
    bounds = list(named) or applicable(entries(), available)
    for bound in bounds:
        require_inputs(bound, [*bound.takes(available), *({"losses"} & set(available))])
    require_used(typed, bounds)
    return bounds


def _values(named: Sequence["Bound"], compare: bool, given: dict[str, str], digits: int, form: str) -> str:
    from functools import partial

    from occam_sym.bounds import evaluating
    from occam_sym.bounds.comparing import each_side
    from occam_sym.report import bounds as report

    bounds = _chosen(named, compare, list(given), list(given))
    return report.values(
        each_side(bounds, given, partial(evaluating.value, digits=digits), not named), given, form
    )


def _target(named: Sequence["Bound"], compare: bool, given: dict[str, str], target: str, form: str) -> str:
    from occam_sym.bounds.formula import BadValue
    from occam_sym.bounds.sample_size import LARGEST_SAMPLE, smallest_sample
    from occam_sym.report import bounds as report

    if "m" in given or ("k" in given) == ("q" in given):
        raise click.UsageError(
            "--target finds m: leave --m out, and give the errors as a count --k or a rate --q"
        )
    others = [name for name in given if name not in ("k", "q")]
    found = []
    for bound in _chosen(named, compare, ["m", "k", *others], others):
        try:
            if named or "upper" in bound.sides:
                found.append((bound, smallest_sample(bound, target, given)))
        except BadValue as error:
            if named or not error.is_particular:
                raise
    return report.sample_sizes(found, target, LARGEST_SAMPLE, form)


def _table(
    named: Sequence["Bound"],
    compare: bool,
    given: dict[str, str],
    path: Path,
    columns: Sequence[str],
    digits: int,
    form: str,
) -> str:
    from occam_sym.bounds import evaluating
    from occam_sym.bounds.comparing import each_side
    from occam_sym.bounds.formula import BadValue, takes
    from occam_sym.bounds.inputs import COMPLEXITIES
    from occam_sym.bounds.tables import read_table
    from occam_sym.errors import InputError
    from occam_sym.report import bounds as report

    if digits < 1:
        raise click.UsageError("--digits is at least 1")
    chosen = {name.strip(): heading.strip() for name, _, heading in (c.partition("=") for c in columns)}
    if len(chosen) < len(columns) or not all(chosen.values()):
        raise click.UsageError("give --column once for an input, as in --column 'k=test errors'")
    table = read_table(path, given, chosen)
    inputs: dict[str, Any] = given | table.inputs
    click.echo(f"note: {'; '.join(map(table.origin, table.inputs)) or 'no column is an input'}", err=True)
    try:
        found = each_side(
            _chosen(named, compare, list(inputs), list(given)), inputs, evaluating.floats, not named
        )
    except BadValue as error:
        raise InputError(error.message, table.place(error.row, error.name)) from None
    for bound in dict.fromkeys(one.bound for one in found):
        notes = [
            f"ignores the column {n}"
            for n in COMPLEXITIES
            if named and n in inputs and n not in takes(bound, inputs)
        ]
        for note in notes + [f"rests on an assumed step: {step}" for step in bound.trusts]:
            click.echo(f"note: {bound.name} {note}", err=True)
    return report.models(table.sheet, given, found, min(digits, _FLOAT_DIGITS), form)


def _plot(
    named: Sequence["Bound"],
    compare: bool,
    given: dict[str, str],
    path: Path,
    against: str,
    span: tuple[str, str] | None,
) -> None:
    from occam_sym.bounds.plots import plot_bounds
    from occam_sym.bounds.sweeps import swept

    inputs = list(swept(given, against, span)[0])
    bounds = [b for b in _chosen(named, compare, inputs, inputs) if named or b.sides == ["upper"]]
    plot_bounds(path, bounds, given, against, span, leave_out=not named)
    click.echo(f"wrote {path}", err=True)
