"""`occam-sym read`."""

from pathlib import Path

import click

from occam_sym.cli import options


@click.command()
@click.argument("file", type=options.PaperPath())
@options.declarations
@options.allow
@options.as_json
@click.pass_context
def command(
    ctx: click.Context, file: Path, declarations: Path | None, allow: tuple[Path, ...], as_json: bool
) -> None:
    """Show how each step of a LaTeX paper is understood, without checking it.

    FILE is the root file, a folder or an archive.
    """
    from occam_sym.checking.steps import OPEN, SETTLED
    from occam_sym.reader.paper import Paper
    from occam_sym.report import json_lines, readings

    paper = Paper(file, allow, declarations)
    found = [readings.understood(paper, reading) for reading in paper.readings]
    for understood in found:
        if as_json:
            json_lines.print_record(readings.record(understood))
        else:
            readings.print_reading(paper, understood)
    if not as_json:
        readings.print_summary(found, len(paper.skipped))
    ctx.exit(OPEN if any(understood.fault for understood in found) else SETTLED)
