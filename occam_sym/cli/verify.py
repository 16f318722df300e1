"""`occam-sym verify`."""

from pathlib import Path
from typing import Any

import click

from occam_sym.cli import options

_OPINIONS = ("confirmed", "undecided", "contradicted")
_LINE = 2000


@click.command()
@click.argument("certificate", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--deep", is_flag=True, help="Recheck with cvc5 each polynomial step that z3 vouched for.")
@click.option(
    "--timeout", type=float, default=120.0, show_default=True, metavar="S", help="Seconds for the replay."
)
@click.option(
    "--step-timeout",
    type=float,
    default=10.0,
    show_default=True,
    metavar="S",
    help="Seconds for cvc5, a step.",
)
@options.jobs
@options.as_json
@click.pass_context
def command(
    ctx: click.Context,
    certificate: Path,
    deep: bool,
    timeout: float,
    step_timeout: float,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Replay a saved proof in the kernel, with no search.

    Exit status: 0 accepted, 1 rejected or contradicted by cvc5, 2 malformed, 3 out of time.
    """
    from collections import Counter

    from occam_sym.checking import replay, terminal
    from occam_sym.checking.result import Result, givens
    from occam_sym.checking.steps import OPEN, REFUTED, SETTLED
    from occam_sym.checking.workers import Workers, checked_timeout
    from occam_sym.kernel.certificate import Verified
    from occam_sym.report import json_lines
    from occam_sym.syntax import show
    from occam_sym.terms.declarations import fixed_under_means

    if deep:
        replay.require_cvc5()
    record: dict[str, Any]
    with Workers(jobs) as workers:
        outcome = replay.replay_file(certificate, checked_timeout(timeout), workers)
        if isinstance(outcome, Verified):
            scripts = list(dict.fromkeys(outcome.polynomial_steps))
            record = {
                "verdict": "accepted",
                "reading": show(outcome.problem.claim),
                "given": givens(outcome.problem),
                "fixed": fixed_under_means(outcome.problem),
                "axioms": outcome.axioms,
                "lemmas": outcome.lemmas,
                "polynomial_steps": len(scripts),
            }
            if deep:
                opinions = replay.second_opinions(scripts, checked_timeout(step_timeout), workers)
                counts = Counter[str](terminal.with_progress(opinions, len(scripts)))
                record["cvc5"] = {opinion: counts[opinion] for opinion in _OPINIONS}
                if counts["contradicted"]:
                    record |= {
                        "verdict": "rejected",
                        "reason": "cvc5 contradicts z3: please report this certificate",
                    }
        elif isinstance(outcome, Result):
            record = {"verdict": "unknown", "reason": outcome.reason.replace("search", "replay")}
        else:
            record = {"verdict": "rejected", "reason": str(outcome)}
    if as_json:
        json_lines.print_record(record)
    else:
        terminal.print_verdict(record["verdict"], record.get("reading", str(certificate)), _findings(record))
    ctx.exit({"accepted": SETTLED, "rejected": REFUTED, "unknown": OPEN}[record["verdict"]])


def _in_lines(text: str) -> str:
    """The terminal cuts a long line short, and no part of what was proved may be lost."""
    return "\n".join(text[start : start + _LINE] for start in range(0, len(text), _LINE))


def _findings(record: dict[str, Any]) -> list[tuple[str, str]]:
    steps, reading = record.get("polynomial_steps"), record.get("reading", "")
    return [
        ("in full", _in_lines(reading) if len(reading) > _LINE else ""),
        ("given", _in_lines("; ".join(record.get("given", ())))),
        ("taken as fixed", _in_lines(", ".join(record.get("fixed", ())))),
        ("axioms", ", ".join(record.get("axioms", ()))),
        ("lemmas, replayed too", ", ".join(record.get("lemmas", ()))),
        ("z3", f"vouches for {steps} polynomial step{'s' * (steps != 1)}" if steps else ""),
        ("cvc5", ", ".join(f"{count} {opinion}" for opinion, count in record.get("cvc5", {}).items())),
        ("note", record.get("reason", "")),
    ]
