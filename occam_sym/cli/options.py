"""Options that several commands share."""

import os
from pathlib import Path
from typing import Any

import click


class PaperPath(click.Path):
    """A file, a folder, or a file inside an archive, such as `paper.zip/main.tex`."""

    def __init__(self) -> None:
        super().__init__(exists=True, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from occam_sym.reader.tex.project import archive_of

        is_inside = not os.path.exists(value) and archive_of(Path(value))
        return Path(value) if is_inside else super().convert(value, param, ctx)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Worker processes.  [default: one a core]"
)
declarations = click.option(
    "--declarations",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A side file of declarations for a paper.  [default: PAPER.occam, if it exists]",
)
allow = click.option(
    "--allow",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    multiple=True,
    help=r"Let a paper \input files from this folder, besides its own.",
)
timeout = click.option(
    "--timeout", type=float, default=10.0, show_default=True, metavar="S", help="Seconds for each claim."
)
