"""`prove`: one claim, as text or SymPy, to a verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from occam_sym.checking.decide import decide
from occam_sym.checking.result import Result
from occam_sym.checking.setting import Formula, Setting
from occam_sym.checking.workers import Job, Workers, checked_timeout
from occam_sym.errors import InputError
from occam_sym.terms.divergent import unless_infinite
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import FALSE, TRUE, subterms

DEFAULT_TIMEOUT = 10.0
SHARED_WORKER = Workers(1)  # kept between calls, and ended with the interpreter
_SIDE_QUESTION_TIMEOUT = 2.0
_ON_STATEMENTS = ("Pr", "ForAll", "Exists")


class _Answer(Result):
    def __bool__(self) -> bool:
        """True only if the verdict is `proved`, so that `assert prove(...)` works in a test."""
        return self.verdict == "proved"


def prove(
    claim: Formula, assume: Any = (), integer: Any = (), random: Any = (), timeout: float = DEFAULT_TIMEOUT
) -> Result:
    """Prove or refute `claim` for all real values that meet the assumptions.

    `integer` names the integer variables, and `random` declares the random ones, as in `k ~ Binomial(m, p)`.
    Each of the three is a list, or one item. A SymPy symbol's own assumptions count. Bad input, contradictory
    assumptions included, raises `InputError`. The result is truthy only if its verdict is `proved`.

    >>> prove("kl(q,p) >= 2*(p-q)**2", assume=["0 <= q <= 1", "0 < p < 1"]).verdict
    'proved'
    """
    setting = Setting(proves_quickly)
    setting.declare_integers(integer)
    setting.declare_random(random)
    setting.assume(assume)
    problem = setting.problem(setting.read(claim, "claim"))
    result = decided_by_sympy(claim, problem) or next(decide_all([problem], timeout, SHARED_WORKER))
    if isinstance(result, InputError):
        raise result
    return _Answer(**vars(result))


def decide_all(
    problems: Sequence[Problem], timeout: float, workers: Workers
) -> Iterator[Result | InputError]:
    problems = [replace(problem, claim=unless_infinite(problem.claim)) for problem in problems]
    jobs = (Job(decide, (problem, checked_timeout(timeout)), timeout) for problem in problems)
    for outcome, problem in zip(workers.run(jobs), problems, strict=True):
        yield (
            outcome
            if isinstance(outcome, InputError) or outcome.problem
            else replace(outcome, problem=problem)
        )


def proves_quickly(problem: Problem) -> bool:
    [outcome] = decide_all([problem], _SIDE_QUESTION_TIMEOUT, SHARED_WORKER)
    return isinstance(outcome, Result) and outcome.verdict == "proved"


def decided_by_sympy(claim: Formula, problem: Problem) -> Result | None:
    """The `unknown` for a claim that SymPy has already reduced to True or False.

    SymPy makes True of `x/x >= 1` and False of `log(1 + 10**-400) > 0`, so its answer is no verdict.
    """
    statements = [problem.claim, *(t.args[-1] for t in subterms(problem.claim) if t.op in _ON_STATEMENTS)]
    value = next((statement for statement in statements if statement in (TRUE, FALSE)), None)
    if isinstance(claim, str) or value is None:
        return None
    what = "the claim" if value is problem.claim else "a part of the claim"
    reason = (
        f"SymPy evaluated {what} to {value.op} before it could be checked: "
        "give it as text, or as Le(a, b, evaluate=False) and the like"
    )
    return Result("unknown", problem, reason=reason)
