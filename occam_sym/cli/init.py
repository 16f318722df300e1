"""`occam-sym init`."""

from pathlib import Path

import click

from occam_sym.cli import options

_HEADING = (
    "% Proposed from the text. Steps are checked under these lines, so correct or delete what is wrong."
)


@click.command()
@click.argument("file", type=options.PaperPath())
@click.option(
    "--write", is_flag=True, help="Save them beside the paper, as FILE.occam, where check finds them."
)
@click.option(
    "--free", is_flag=True, help="Declare every other symbol too, so that a witness refutes its step."
)
@options.allow
@options.as_json
def command(file: Path, write: bool, free: bool, allow: tuple[Path, ...], as_json: bool) -> None:
    """Propose declarations for a LaTeX paper from its text. The paper itself is never changed."""
    from occam_sym.checking import terminal
    from occam_sym.checking.paper.proposals import propose
    from occam_sym.errors import InputError
    from occam_sym.files import write_text
    from occam_sym.reader.document.directives import SIDE_SUFFIX
    from occam_sym.reader.paper import Paper
    from occam_sym.report import json_lines

    paper = Paper(file, allow)
    side = paper.document.project.beside(SIDE_SUFFIX)
    if write and side.exists():
        raise InputError("it exists already: move it away, or leave out --write", str(side))
    lines = propose(paper, free=free)
    if write:
        write_text(side, "\n".join([_HEADING, *lines, ""]))
        click.echo(f"wrote {side}", err=True)
    if as_json:
        for line in filter(None, lines):
            json_lines.print_record({"file": str(paper.path), "declaration": line})
    elif not write:
        click.echo("\n".join([_HEADING, *map(terminal.printable, lines)]))
