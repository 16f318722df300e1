"""`occam-sym prove`."""

import re
from pathlib import Path

import click

from occam_sym.cli import options
from occam_sym.cli.outputs import OutputFile


# A claim may start with a minus sign, so no letter of it may pass for a short option.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", nargs=-1, metavar="CLAIM")
@click.option("--assume", multiple=True, metavar="A", help="An assumption, such as '0 < p < 1'. Repeatable.")
@click.option("--integer", multiple=True, metavar="NAME", help="An integer variable. Repeatable.")
@click.option("--random", multiple=True, metavar="LAW", help="Such as 'k ~ Binomial(m,p)'. Repeatable.")
@click.option("--certificate", type=OutputFile(".json"), help="Save the proof here.")
@click.option("--batch", type=click.Path(path_type=Path), metavar="FILE", help="Claims as JSON lines.")
@options.timeout
@options.jobs
@options.as_json
@click.pass_context
def command(
    ctx: click.Context,
    words: tuple[str, ...],
    assume: tuple[str, ...],
    integer: tuple[str, ...],
    random: tuple[str, ...],
    certificate: Path | None,
    batch: Path | None,
    timeout: float,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Prove or refute a claim, or a file of claims.

    \b
    occam-sym prove 'kl(q,p) >= 2*(p-q)**2' --assume '0 <= q <= 1' --assume '0 < p < 1'
    """
    if "-h" in words:
        click.echo(ctx.get_help())
        ctx.exit()
    for word in words:
        if re.match("--[a-z]", word) and not re.search("[<>]|[=!]=", word):
            raise click.NoSuchOption(word.partition("=")[0], ctx=ctx)
    if batch:
        if words or assume or integer or random or certificate:
            raise click.UsageError(
                "with --batch, each line brings its own claim and assumptions, and no proof is saved"
            )
        ctx.exit(_prove_batch(batch, timeout, jobs, as_json))
    if len(words) != 1:
        raise click.UsageError("give one claim, in quotes, or --batch FILE")

    from occam_sym.checking import terminal
    from occam_sym.checking.api import prove
    from occam_sym.checking.steps import status_of
    from occam_sym.report import json_lines

    result = prove(words[0], assume, integer, random, timeout)
    if as_json:
        json_lines.print_record(json_lines.result_record(result))
    else:
        terminal.print_result(result)
    if certificate and result.proof is None:
        click.echo(f"no certificate was written, because the verdict is {result.verdict}", err=True)
    elif certificate:
        result.save_certificate(certificate)
    ctx.exit(status_of(result.verdict))


def _prove_batch(path: Path, timeout: float, jobs: int | None, as_json: bool) -> int:
    from occam_sym.checking import terminal
    from occam_sym.checking.batch import check_batch, read_batch
    from occam_sym.checking.steps import exit_status
    from occam_sym.checking.workers import Workers, checked_timeout
    from occam_sym.report import json_lines

    entries, statuses = read_batch(path), []
    with Workers(jobs) as workers:
        steps = check_batch(entries, checked_timeout(timeout), workers)
        if not as_json:
            return terminal.print_report(steps, len(entries))
        for step, entry in zip(terminal.with_progress(steps, len(entries)), entries, strict=True):
            record = {"id": entry.id, "line": entry.line, **json_lines.result_record(step.result)}
            if step.bad_input:
                record |= {"verdict": "error", "reason": f"{step.place}: {step.result.reason}"}
            json_lines.print_record(record)
            statuses.append(step.status)
    return exit_status(statuses)
