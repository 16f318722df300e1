"""Replaying a certificate file, and cvc5's second opinion on its polynomial steps. No search is imported."""

import json
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from occam_sym.checking.result import Result
from occam_sym.checking.workers import Job, Workers
from occam_sym.errors import InputError
from occam_sym.files import read_text
from occam_sym.kernel.certificate import Verified, verify
from occam_sym.kernel.theorem import Rejected

Opinion = Literal["confirmed", "undecided", "contradicted"]

MOST_MEGABYTES = 200


def replay_file(path: Path, timeout: float, workers: Workers) -> Verified | Rejected | Result:
    """A `Result` says why the replay did not finish. Raises `InputError` for a malformed file."""
    [outcome] = workers.run([Job(_replay, (read_text(path, MOST_MEGABYTES),), timeout)])
    if isinstance(outcome, InputError):
        raise outcome.at(str(path))
    return Rejected(outcome) if isinstance(outcome, str) else outcome


def _replay(text: str) -> Verified | str:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON: {error.msg}", f"line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise InputError("the JSON is nested too deep, or holds too long a number") from None
    try:
        return verify(document)
    except Rejected as error:
        return str(error)


def require_cvc5() -> None:
    if find_spec("cvc5") is None:
        raise InputError("--deep needs cvc5: pip install cvc5")


def second_opinions(scripts: Sequence[str], timeout: float, workers: Workers) -> Iterator[Opinion]:
    """For each SMT-LIB problem that z3 found unsatisfiable, whether cvc5 agrees."""
    for outcome in workers.run(Job(_ask_cvc5, (script, timeout), timeout) for script in scripts):
        yield "confirmed" if outcome == "unsat" else "contradicted" if outcome == "sat" else "undecided"


def _ask_cvc5(script: str, timeout: float) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(max(1, int(1000 * timeout))))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic QF_NRA)\n{script}", "step")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    return str(solver.checkSat())
