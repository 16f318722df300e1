"""A paper's readings to checked steps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib import import_module

from occam_sym.checking.paper.verdicts import FULL_TIMEOUT, QUICK_TIMEOUT, Finding, Request, judge
from occam_sym.checking.result import Result
from occam_sym.checking.steps import Step
from occam_sym.checking.workers import Job, Workers
from occam_sym.errors import InputError
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.paper import Paper

_SEARCHES_A_STEP = 6
_GIVEN_ROLES = ("definition", "hypothesis", "cited")


def check_paper(
    paper: Paper, timeout: float | None, workers: Workers, readings: Sequence[Reading] | None = None
) -> Iterator[Step]:
    """A step for each of `readings`, which are all the paper's steps by default, in the paper's order."""
    readings = paper.steps if readings is None else readings
    if any(not reading.tree.fault for reading in readings):
        import_module("sympy")  # the prover asks it about sums, and loading it would use up one step's time
    outcomes = workers.run(_job(paper, reading, timeout) for reading in readings if not reading.tree.fault)
    checked: dict[int, Step] = {}
    for reading in readings:
        fault = reading.tree.fault
        step = _step(paper, reading, Result("unread", reason=str(fault)) if fault else next(outcomes))
        checked[reading.number] = _with_premises(step, paper, checked)
        yield checked[reading.number]


def _job(paper: Paper, reading: Reading, timeout: float | None) -> Job[Finding]:
    situation = paper.situation(reading)
    # The user's own `let` can be checked against the paper's definition.
    is_checkable = reading.role == "definition" and any(
        definition.name.latex == side.latex
        for definition in reading.declared.definitions
        for side in reading.tree.args
    )
    is_given = reading.role in _GIVEN_ROLES and not is_checkable
    request = Request(situation, timeout, is_given, "expect" in reading.marks)
    may_be_declared = bool(reading.declared.free) or not situation.symbols
    seconds = timeout or (FULL_TIMEOUT if may_be_declared else QUICK_TIMEOUT)
    return Job(judge, (request,), _SEARCHES_A_STEP * seconds)


def _step(paper: Paper, reading: Reading, outcome: Finding | Result | InputError) -> Step:
    step = Step(
        reading.at.file,
        reading.at.line,
        Result("unread"),
        source=paper.excerpt(reading),
        reason=reading.marks.get("cite", ""),
        expected="refuted" if "expect" in reading.marks else None,
        latex=reading.latex,
        role=reading.role,
        inline=reading.is_inline,
        column=reading.at.column,
    )
    if isinstance(outcome, InputError):
        places = dict.fromkeys(
            d.at.place for d in reading.formula.declarations if d.keyword in ("assume", "let")
        )
        reason = f"{outcome.message}: see {', '.join(places)}"
        return replace(step, result=Result("unread", reason=reason), bad_input=True)
    finding = outcome if isinstance(outcome, Finding) else Finding(outcome)
    result = finding.result
    if "cite" in reading.marks and result.verdict == "unread":
        result = Result("assumed")
    return replace(
        step,
        result=result,
        reading=result.reading,
        atoms=finding.atoms,
        context=finding.context,
        tested=finding.tested,
        repair=finding.repair,
    )


def _with_premises(step: Step, paper: Paper, checked: Mapping[int, Step]) -> Step:
    """A proof shows the unproved steps that it rests on. If one of them seems false, it is only conditional."""
    if step.verdict not in ("proved", "conditional"):
        return step
    numbers = sorted({number for said in step.context for number in said.steps})
    assumed: list[str] = []
    failing: list[str] = []
    for number in numbers:
        earlier, place = checked.get(number), paper.steps[number].at.place
        if paper.steps[number].role == "definition" and not paper.steps[number].is_guessed:
            continue
        assumed += earlier.assumed if earlier and earlier.verdict == "proved" else [place]
        if earlier and (earlier.verdict == "refuted" or earlier.repair):
            failing.append(f"the step at {place} holds")
        elif earlier and earlier.verdict == "conditional":
            failing += [need for need in earlier.result.conditions if need.startswith("the step at")]
    result = step.result
    if failing:
        result = replace(
            result, verdict="conditional", conditions=(*result.conditions, *dict.fromkeys(failing))
        )
    uses = tuple(dict.fromkeys(paper.steps[number].at.place for number in numbers))
    return replace(step, result=result, uses=uses, assumed=tuple(dict.fromkeys(assumed)))
