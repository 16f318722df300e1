"""`occam-sym audit`: search a function for values on the unsafe side of the truth."""

import click

REFERENCES = click.Choice(["bin_inv", "kl_inv", "bin_inv_lower", "kl_inv_lower"])


@click.command("audit")
@click.argument("function", metavar="FILE.py:FUNCTION")
@click.option("--against", type=REFERENCES, required=True, help="What the function is meant to compute.")
@click.option("--call", metavar="EXPRESSION", help="How to call it, if not as f(m, k, delta) or f(q, c).")
@click.option("--max-m", default=10**9, show_default=True, help="The largest sample size to try.")
@click.option("--min-delta", default=1e-300, show_default=True, help="The smallest delta to try.")
@click.option("--min-c", default=1e-12, show_default=True, help="The smallest c to try.")
@click.option("--cases", default=5000, show_default=True, help="Random inputs, beside the fixed ones.")
@click.option("--seed", default=0, show_default=True, help="Seed of the random inputs.")
@click.option("--seconds", default=18.0, show_default=True, help="Time for the whole search.")
@click.option("--timeout", default=5.0, show_default=True, help="Seconds after which a call is a hang.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    function: str,
    against: str,
    call: str | None,
    max_m: int,
    min_delta: float,
    min_c: float,
    cases: int,
    seed: int,
    seconds: float,
    timeout: float,
    as_json: bool,
) -> None:
    """Find inputs where someone's bound falls below the truth.

    This runs FILE.py. MODULE:FUNCTION names a function of an installed package.

    \b
    occam-sym audit bounds.py:kl_inverse --against kl_inv
    occam-sym audit scipy.special:betainccinv --against bin_inv --call 'f(k + 1, m - k, delta)'
    """
    import json

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

    from occam_sym.audit.inputs import Domain
    from occam_sym.audit.search import audit
    from occam_sym.checking.terminal import Output
    from occam_sym.report.audit import audit_record, audit_text

    errors = Console(stderr=True)
    columns = ("inputs tried", MofNCompleteColumn(), TimeElapsedColumn())
    # No refreshing thread: the worker is forked, and would inherit its locks.
    with Progress(
        *columns, console=errors, transient=True, auto_refresh=False, disable=not errors.is_terminal
    ) as bar:
        task = bar.add_task("", total=None)

        def advance() -> None:
            bar.update(task, advance=1, refresh=bar.tasks[0].completed % 100 == 0)

        found = audit(
            function,
            against,
            call=call,
            domain=Domain(max_m, min_delta, min_c),
            cases=cases,
            seed=seed,
            seconds=seconds,
            timeout=timeout,
            on_trial=advance,
        )
    if as_json:
        click.echo(json.dumps(audit_record(found)))
    else:
        Output(soft_wrap=True).print(audit_text(found))
    raise SystemExit(0 if found.worst == "none" else 1)
