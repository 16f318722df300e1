"""`occam-sym check`."""

from pathlib import Path

import click

from occam_sym.cli import options
from occam_sym.cli.outputs import OutputFile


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
@click.option(
    "--all", "lists_all", is_flag=True, help="List every step of a paper, and not only the findings."
)
@click.option(
    "--fail-on",
    type=click.Choice(["open", "slip", "refuted"]),
    default="open",
    show_default=True,
    help="With slip, exit with 1 if a step is refuted or flagged, and with 0 if some are merely open. "
    "With refuted, a flagged step passes too.",
)
@click.option("--no-cache", is_flag=True, help="Neither use nor keep the results of earlier runs.")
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
    lists_all: bool,
    fail_on: str,
    no_cache: bool,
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
    from occam_sym.checking.workers import Workers, checked_timeout
    from occam_sym.cli.check_run import Run
    from occam_sym.report.findings import status_of

    if github and as_json:
        raise click.UsageError("--github and --json both fill standard output: choose one")
    if timeout is not None:
        checked_timeout(timeout)
    run = Run(
        timeout, certificates, "json" if as_json else "github" if github else "terminal", lists_all, no_cache
    )
    # All are read before any is checked, so that bad input shows at once.
    checks = [run.prepare(path, allow, declarations, only) for path in files]
    with Workers(jobs) as workers:
        for check in checks:
            check(workers)
    run.close(lists_open=lists_all or fail_on == "open")
    if html:
        from occam_sym.files import write_text
        from occam_sym.report.html import page

        write_text(
            html, page(run.steps, ", ".join(path.resolve().name for path in files), run.sources, run.skipped)
        )
    ctx.exit(status_of(run.steps, fail_on))
