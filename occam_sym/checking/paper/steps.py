"""Checks each step of a paper in a worker or from the cache, and links its verdict to the steps that it rests on."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from occam_sym.checking.paper.cache import Cache, Postponed, using
from occam_sym.checking.paper.judging import FULL_TIMEOUT, QUICK_TIMEOUT
from occam_sym.checking.paper.locations import location_of
from occam_sym.checking.paper.records import Finding, Request
from occam_sym.checking.paper.slips.argument import Argument
from occam_sym.checking.paper.stored_findings import StoredFindings
from occam_sym.checking.paper.verdicts import judge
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
    judging = _Judging(argument, timeout, workers, cache)
    outcomes: dict[Reading, Outcome] = {}
    # Early steps are compared only with each other, so that no later search withdraws a finding once it is shown.
    early: dict[int, Step] = {}

    def is_early(reading: Reading, outcome: Outcome) -> bool:
        if isinstance(outcome, Finding) and not outcome.is_late and reading.number not in early:
            early[reading.number] = argument.reported(_step(paper, reading, outcome), reading, early)
        return reading.number in early

    if preview:
        looks = judging.outcomes(waiting, is_first_look=True)
        for reading, look in zip(waiting, looks, strict=True):
            if look is not None:
                outcomes[reading] = look
                if is_early(reading, look):
                    preview(early[reading.number])
    rest = judging.outcomes(reading for reading in waiting if reading not in outcomes)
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


class _Judging:
    """Gets each step's outcome from the cache, or else from a worker."""

    def __init__(
        self, argument: Argument, timeout: float | None, workers: Workers, cache: Cache | None
    ) -> None:
        self.argument, self.timeout, self.workers, self.cache = argument, timeout, workers, cache
        self.stored = cache and StoredFindings(argument.paper, cache)

    def outcomes(self, readings: Iterable[Reading], *, is_first_look: bool = False) -> Iterator[Outcome]:
        waiting: deque[tuple[Reading, str, Finding | None]] = deque()

        def jobs() -> Iterator[Job[Finding | None]]:
            for reading in readings:
                request = _request(self.argument, reading, self.timeout, is_first_look)
                key = self.stored.key(request) if self.stored else ""
                found = self.stored.read(key, reading.at) if self.stored else None
                waiting.append((reading, key, found))
                if found is None:
                    yield Job(_judged, (request, self.cache), _SEARCHES_A_STEP * _seconds(request))

        def at_hand() -> Iterator[Outcome]:
            while waiting and waiting[0][2]:
                yield waiting.popleft()[2]

        for outcome in self.workers.run(jobs()):
            yield from at_hand()
            reading, key, _ = waiting.popleft()
            if self.stored and isinstance(outcome, Finding):
                self.stored.write(key, outcome, reading.at)
            yield outcome
        yield from at_hand()


def _request(argument: Argument, reading: Reading, timeout: float | None, is_first_look: bool) -> Request:
    # The user's own `let` can be checked against the paper's definition.
    is_checkable = reading.role == "definition" and any(
        definition.name.latex == side.latex
        for definition in reading.declared.definitions
        for side in reading.tree.args
    )
    is_given = reading.role in _GIVEN_ROLES and not is_checkable
    setting = None if is_given or "expect" in reading.marks else argument.setting(reading)
    return Request(argument.paper.situation(reading), timeout, is_given, setting, is_first_look)


def _seconds(request: Request) -> float:
    may_be_declared = bool(request.situation.declared.free) or not request.situation.symbols
    return request.timeout or (FULL_TIMEOUT if may_be_declared else QUICK_TIMEOUT)


def _judged(request: Request, cache: Cache | None) -> Finding | None:
    with using(cache), suppress(Postponed):
        return judge(request)
    return None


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
    """List the unproved steps that a proof rests on. If one of them seems false, the proof is only conditional."""
    if step.verdict not in ("proved", "conditional"):
        return step
    numbers = sorted({number for said in step.context for number in said.steps})
    signs: list[str] = []
    failing: list[str] = []
    for number in numbers:
        earlier, place = checked.get(number), paper.steps[number].at.place
        if paper.steps[number].role == "definition" and not paper.steps[number].is_guessed:
            continue
        own = f"{place}:{paper.steps[number].at.column}"
        signs += earlier.assumed_signs if earlier and earlier.verdict == "proved" else [own]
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
    assumed = tuple(dict.fromkeys(sign.rpartition(":")[0] for sign in signs))
    return replace(step, result=result, uses=uses, assumed=assumed, assumed_signs=tuple(dict.fromkeys(signs)))
