"""`occam-sym latex`: a formula, a bound of the catalogue or a derivation, typeset."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from occam_sym.cli import options
from occam_sym.cli.outputs import OutputFile

if TYPE_CHECKING:
    from occam_sym.latex.writer import Notation


@click.command("latex", short_help="Write a bound, its proof, a derivation or a formula as LaTeX.")
@click.argument("names", nargs=-1, metavar="[NAME | FILE.py]...")
@click.option("--formula", help="A formula in plain text.")
@click.option(
    "--display", is_flag=True, help="Put the formula in a display, broken into lines if it is long."
)
@click.option(
    "--proof", is_flag=True, help="Check the bound's proof, and print it with a reason on each step."
)
@click.option("--notation", multiple=True, metavar="NAME=LATEX", help=r"Such as log=\log or kl=\mathrm{KL}.")
@click.option("--standalone", is_flag=True, help="Print a whole document.")
@options.timeout
@click.option("-o", "--output", type=OutputFile(".tex", ".ltx"), help="Write to this file instead.")
def command(
    names: tuple[str, ...],
    formula: str | None,
    display: bool,
    proof: bool,
    notation: tuple[str, ...],
    standalone: bool,
    timeout: float,
    output: Path | None,
) -> None:
    """Write LaTeX. NAME is a bound that `occam-sym bound` lists; FILE.py is a derivation, which is run and checked.

    \b
      occam-sym latex occam-kl --proof --standalone
      occam-sym latex --formula 'kl(q,p) <= c' --notation 'q=\\hat{e}(h)'
    """
    from occam_sym.files import write_text
    from occam_sym.latex import writer
    from occam_sym.latex.writer import documents
    from occam_sym.syntax import parse

    if (formula is None) == (not names):
        raise click.UsageError("give the name of a bound, a derivation's file, or a --formula")
    if proof and formula is not None:
        raise click.UsageError("--proof is for a bound of the catalogue")
    symbols, status = writer.Notation.read(notation, "--notation"), 0
    if formula is not None:
        text = (writer.display if display or standalone else writer.formula)(parse(formula), symbols)
        text = documents.standalone(text) if standalone else text
    else:
        text, status = _documents(names, proof, symbols, standalone, timeout)
    if output:
        write_text(output, text + "\n")
    else:
        click.echo(text)
    raise SystemExit(status)


def _documents(
    names: tuple[str, ...], proof: bool, notation: "Notation", standalone: bool, timeout: float
) -> tuple[str, int]:
    """The LaTeX, and the exit status that checking its steps gave."""
    from occam_sym.bounds import get
    from occam_sym.bounds.document import Document

    document = Document(notation, timeout)
    for name in names:
        if name.lower().endswith(".py"):
            document.add_file(Path(name))
        else:
            document.add_bound(get(name), proof)
    return document.text(standalone), document.status
