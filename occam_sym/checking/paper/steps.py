"""A paper's readings to checked steps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from occam_sym.checking.paper.cache import Cache, Postponed, fingerprint, using
from occam_sym.checking.paper.locations import location_of
from occam_sym.checking.paper.slips.argument import Argument
from occam_sym.checking.paper.verdicts import FULL_TIMEOUT, QUICK_TIMEOUT, Finding, Request, judge
from occam_sym.checking.result import Result
from occam_sym.checking.steps import Step
from occam_sym.checking.workers import Job, Workers
from occam_sym.errors import InputError
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.paper import Paper

Outcome = Finding | Result | InputError | None  # of a step's job; None if it was postponed

_SEARCHES_A_STEP = 6
_GIVEN_ROLES = ("definition", "hypothesis", "cited")


def check_paper(
    paper: Paper,
    timeout: float | None,
    workers: Workers,
    readings: Sequence[Reading] | None = None,
    *,
    cache: Cache | None = None,
    preview: Callable[[Step], None] | None = None,
) -> Iterator[Step]:
    """A step for each of `readings`, which are all the paper's steps by default, in the paper's order.

    With `preview`, the steps that need no search for their proof are checked first, and handed to it at once. Those
    that fail their trial are among them.
    """
    readings = paper.steps if readings is None else readings
    waiting = [reading for reading in readings if not reading.tree.fault]
    argument = Argument(paper)
    outcomes: dict[Reading, Outcome] = {}
    # These are judged among themselves, so that no later search can withdraw a finding that has been shown.
    early: dict[int, Step] = {}

    def is_early(reading: Reading, outcome: Outcome) -> bool:
        if isinstance(outcome, Finding) and not outcome.is_late and reading.number not in early:
            early[reading.number] = argument.reported(_step(paper, reading, outcome), reading, early)
        return reading.number in early

    if preview:
        looks = workers.run(
            _job(argument, reading, timeout, cache, is_first_look=True) for reading in waiting
        )
        for reading, look in zip(waiting, looks, strict=True):
            if look is not None:
                outcomes[reading] = look
                if is_early(reading, look):
                    preview(early[reading.number])
    rest = workers.run(
        _job(argument, reading, timeout, cache) for reading in waiting if reading not in outcomes
    )
    checked: dict[int, Step] = {}
    for reading in readings:
        fault = reading.tree.fault
        outcome = Result("unread", reason=str(fault)) if fault else outcomes.get(reading) or next(rest)
        if is_early(reading, outcome):
            step = early[reading.number]
        else:
            step = argument.reported(_step(paper, reading, outcome or Result("unknown")), reading, checked)
        checked[reading.number] = _with_premises(step, paper, checked)
        yield checked[reading.number]


def _job(
    argument: Argument,
    reading: Reading,
    timeout: float | None,
    cache: Cache | None,
    *,
    is_first_look: bool = False,
) -> Job[Finding | None]:
    situation = argument.paper.situation(reading)
    # The user's own `let` can be checked against the paper's definition.
    is_checkable = reading.role == "definition" and any(
        definition.name.latex == side.latex
        for definition in reading.declared.definitions
        for side in reading.tree.args
    )
    is_given = reading.role in _GIVEN_ROLES and not is_checkable
    setting = None if is_given or "expect" in reading.marks else argument.setting(reading)
    request = Request(situation, timeout, is_given, setting, is_first_look)
    may_be_declared = bool(reading.declared.free) or not situation.symbols
    seconds = timeout or (FULL_TIMEOUT if may_be_declared else QUICK_TIMEOUT)
    return Job(_judged, (request, cache), _SEARCHES_A_STEP * seconds)


def _judged(request: Request, cache: Cache | None) -> Finding | None:
    """A step whose text and context are as before need not be read again, unless the kernel must confirm something."""
    key = cache.key(fingerprint(replace(request, is_first_look=False))) if cache else ""
    if cache and isinstance(stored := cache.read(key), Finding) and not _needs_the_kernel(stored):
        return stored
    with using(cache), suppress(Postponed):
        finding = judge(request)
        if cache and not _needs_the_kernel(finding):
            cache.write(key, finding)
        return finding
    return None


def _needs_the_kernel(finding: Finding) -> bool:
    is_mended = bool(finding.repair or (finding.slip and finding.slip.is_proved))
    return is_mended or finding.result.verdict not in ("unknown", "unread", "assumed")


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
        location=location_of(paper, reading),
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
        slip=finding.slip,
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
        if earlier and (earlier.verdict == "refuted" or earlier.slip):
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
