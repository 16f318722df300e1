"""`occam-sym check`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from occam_sym.cli import options
from occam_sym.cli.outputs import OutputFile

if TYPE_CHECKING:
    from occam_sym.checking.steps import Step
    from occam_sym.checking.workers import Workers


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PaperPath())
@click.option(
    "--timeout",
    type=float,
    metavar="S",
    help="Seconds for each claim.  [default: 10, or 1 for a paper's step with undeclared symbols]",
)
@options.jobs
@options.declarations
@options.allow
@click.option("--html", type=OutputFile(".html"), help="Also write the report as one page.")
@click.option(
    "--only",
    multiple=True,
    metavar="FILE:LINE[-LINE]",
    help="Read the whole paper, and check only the steps there. FILE is relative to the root file's folder.",
)
@click.option(
    "--certificates",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save a certificate for each proved step.",
)
@click.option("--github", is_flag=True, help="Print annotations for GitHub Actions.")
@options.as_json
@click.pass_context
def command(
    ctx: click.Context,
    files: tuple[Path, ...],
    timeout: float | None,
    jobs: int | None,
    declarations: Path | None,
    allow: tuple[Path, ...],
    html: Path | None,
    only: tuple[str, ...],
    certificates: Path | None,
    github: bool,
    as_json: bool,
) -> None:
    """Check each step of a LaTeX paper or a Python derivation.

    A paper is a .tex file, a folder or an archive, and is only read. A .py file is run, as pytest would run it, so
    check only those that you trust.
    """
    from itertools import chain

    from occam_sym.checking import terminal
    from occam_sym.checking.steps import by_suspicion, exit_status
    from occam_sym.checking.workers import Workers, checked_timeout
    from occam_sym.report import json_lines

    if github and as_json:
        raise click.UsageError("--github and --json both fill standard output: choose one")
    if timeout is not None:
        checked_timeout(timeout)
    has_paper = any(path.suffix.lower() != ".py" for path in files)
    with Workers(jobs) as workers:
        counts, skipped, streams = zip(
            *(_steps_of(f, timeout, workers, allow, declarations, only) for f in files), strict=True
        )
        steps = []
        for step in terminal.with_progress(chain(*streams), sum(counts)):
            steps.append(step)
            if certificates and step.verdict == "proved" and step.result.proof:
                _save_certificate(step, certificates, len(steps))
            if as_json:
                json_lines.print_record(json_lines.step_record(step))
            elif not github and not has_paper:
                terminal.print_step(step)
    if github:
        from occam_sym.report.github import annotations

        for line in annotations(steps):
            click.echo(line)
    elif has_paper and not as_json:
        for step in by_suspicion(steps):
            terminal.print_step(step)
    if not as_json:
        terminal.print_summary(steps, sum(skipped))
    if html:
        from occam_sym.files import write_text
        from occam_sym.report.html import page

        write_text(html, page(steps, ", ".join(path.resolve().name for path in files)))
    ctx.exit(exit_status(step.status for step in steps))


def _save_certificate(step: "Step", folder: Path, number: int) -> None:
    from occam_sym.errors import InputError

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder: {error.strerror}", str(folder)) from None
    step.result.save_certificate(folder / f"{Path(step.file).stem}-line-{step.line}-step-{number}.json")


def _steps_of(
    path: Path,
    timeout: float | None,
    workers: "Workers",
    allow: tuple[Path, ...],
    declarations: Path | None,
    only: tuple[str, ...],
) -> tuple[int, int, Iterator["Step"]]:
    """The numbers of steps and of skipped steps, and the steps, which are checked as they are asked for."""
    from occam_sym.reader.tex.project import ARCHIVE_SUFFIXES

    if path.suffix.lower() == ".py" and path.is_file():
        from occam_sym.checking.api import DEFAULT_TIMEOUT
        from occam_sym.checking.claims import check_claims
        from occam_sym.checking.scripts import load_claims

        claims = load_claims(path)
        return len(claims), 0, check_claims(claims, timeout or DEFAULT_TIMEOUT, workers)
    if path.suffix.lower() in (".tex", ".ltx", *ARCHIVE_SUFFIXES) or path.is_dir():
        from occam_sym.checking.paper.steps import check_paper
        from occam_sym.reader.paper import Paper

        paper = Paper(path, allow, declarations)
        readings = paper.steps_at(only) if only else paper.steps
        skipped = paper.steps_at(only, skipped=True) if only else paper.skipped
        return len(readings), len(skipped), check_paper(paper, timeout, workers, readings)
    raise click.UsageError(f"{path}: a paper is a .tex file, folder or archive, and a derivation a .py file")
