"""`occam-sym vectors`: reference values for testing implementations in other languages."""

from pathlib import Path

import click

from occam_sym.cli.audit import REFERENCES
from occam_sym.cli.outputs import OutputFile


@click.command("vectors")
@click.argument("function", type=REFERENCES, default="bin_inv")
@click.option("--count", type=click.IntRange(0, 10**7), default=1000, help="Random rows.  [default: 1000]")
@click.option("--digits", default=30, show_default=True, help="Significant digits of lo and hi.")
@click.option("--max-m", default=2**53, help="The largest sample size.  [default: 2**53]")
@click.option("--seed", default=0, show_default=True, help="Seed of the random rows.")
@click.option("--json", "as_json", is_flag=True, help="JSON lines, as for an output named .jsonl; else CSV.")
@click.option("--output", "-o", type=OutputFile(".csv", ".jsonl", ".json"), help="Write to this file.")
def command(
    function: str, count: int, digits: int, max_m: int, seed: int, as_json: bool, output: Path | None
) -> None:
    """Write reference values, hard cases first, as CSV or JSON lines.

    Each input is a double. lo and hi enclose the truth, and safe is the nearest double on its safe side.
    """
    import csv
    import json
    import sys
    from contextlib import ExitStack

    from rich.console import Console
    from rich.progress import track

    from occam_sym.audit.vectors import vectors
    from occam_sym.files import replacing

    rows = vectors(function, count, digits, seed, max_m)
    as_json = as_json or (output is not None and output.suffix.lower() in (".jsonl", ".json"))
    with ExitStack() as stack:
        stream = sys.stdout
        if output is not None:
            stream = stack.enter_context(stack.enter_context(replacing(output)).open("w", newline=""))
            if sys.stderr.isatty():
                rows = iter(track(rows, "rows", count, console=Console(stderr=True), transient=True))
        table = csv.writer(stream, lineterminator="\n")
        for number, row in enumerate(rows):
            if as_json:
                stream.write(json.dumps(row) + "\n")
            else:
                table.writerows([row, row.values()] if number == 0 else [row.values()])
        stream.flush()
