"""What every report says of a paper's steps: the mark of each, which are findings, and in what order."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from occam_sym.checking.steps import BAD_INPUT, OPEN, REFUTED, SETTLED, Step, exit_status

Mark = Literal[
    "error", "refuted", "slip", "expected", "proved", "conditional", "tested", "open", "unread", "assumed"
]
Sources = Mapping[str, Sequence[str]]  # the lines of each file

# The words for the count of each mark, in the order of the closing line.
_COUNTED: dict[Mark, str] = {
    "error": "in error",
    "refuted": "refuted",
    "slip": "flagged",
    "expected": "refuted as expected",
    "proved": "proved",
    "conditional": "conditional",
    "tested": "tested",
    "open": "open",
    "unread": "unread",
    "assumed": "assumed",
}
_ALWAYS_COUNTED = ("proved", "tested", "open", "unread")
_SURE_KINDS = ("near-miss", "counterexample")
_OTHER_KINDS = ("statement", "sort", "stray-symbol", "range")
_LONGEST_LINE, _MARGIN = 160, 45
_COMMAND = re.compile(r"\\[A-Za-z]+")
_COMMENT = re.compile(r"(\\.)|%.*")


def mark_of(step: Step) -> Mark:
    if step.is_fault:
        return "refuted" if step.verdict == "refuted" else "error"
    if step.expected == "refuted" and step.verdict == "refuted":
        return "expected"
    if (step.slip or step.repair) and not step.expected:
        return "slip"
    if step.verdict == "unknown":
        return "tested" if step.tested else "open"
    return step.verdict


def is_finding(step: Step) -> bool:
    return mark_of(step) in ("error", "refuted", "slip")


def rank_of(step: Step) -> int:
    """0 for the best findings, which fail on an instance and have a fix or no way out. Other steps come last."""
    if not is_finding(step):
        return len(_OTHER_KINDS) + 2
    if step.is_fault or step.slip is None or step.slip.kind in _SURE_KINDS:
        return 0
    return 1 + (len(_OTHER_KINDS) if step.slip.is_only_unusual else _OTHER_KINDS.index(step.slip.kind))


def best_first(steps: Iterable[Step]) -> list[Step]:
    return sorted(filter(is_finding, steps), key=rank_of)


def status_of(steps: Sequence[Step], fail_on: str) -> int:
    """The exit status. By default a step that is left open counts, and a flagged step is merely open."""
    status = exit_status(step.status for step in steps)
    if fail_on == "open" or status == BAD_INPUT:
        return status
    if fail_on == "slip" and any(map(is_finding, steps)):
        return REFUTED
    return SETTLED if status == OPEN else status


def counts_of(steps: Iterable[Step]) -> list[tuple[Mark, str]]:
    counts = Counter(map(mark_of, steps))
    return [
        (mark, f"{counts[mark]} {words}")
        for mark, words in _COUNTED.items()
        if counts[mark] or mark in _ALWAYS_COUNTED
    ]


def message_of(step: Step) -> str:
    if step.bad_input:
        return step.result.reason
    if step.is_fault and step.verdict == "proved":
        return "this is proved, though it was expected to be refuted"
    return step.slip.message if step.slip else "this is false" if step.is_fault else "this fails as it stands"


def position_of(step: Step) -> tuple[int, int]:
    """The line and column of the relation sign, or of the fault if that is on another line."""
    slip = step.slip
    if slip and slip.line not in (None, step.line):
        return slip.line or step.line, slip.columns[0] if slip.columns else 1
    return step.line, step.column or 1


def instance_of(step: Step) -> str:
    """Such as "fails at n = 2: 1.581 against 0.874"."""
    if step.slip:
        instance = step.slip.instance
    else:
        values = (
            f"{step.atoms.get(name, name)} = {value}" for name, value in (step.result.witness or {}).items()
        )
        instance = ": ".join(filter(None, [", ".join(values), " against ".join(step.result.sides or ())]))
    return instance and f"fails{' at' if ' = ' in instance else ':'} {instance}"


def facts_of(step: Step, *, is_brief: bool = False) -> dict[str, list[str]]:
    """The facts that were used, by their line and any basis but `stated`. Briefly, only what somebody wrote."""
    origins: dict[str, list[str]] = {}
    rests_on_no_fact = is_brief and step.slip and not step.slip.instance and not step.is_fault
    for said in () if rests_on_no_fact else step.context:
        is_written = said.basis in ("stated", "declared") and not said.fact.endswith(" is defined")
        if said.fact and (is_written or not is_brief):
            place = f"line {said.line}" if said.file == step.file else f"{said.file}:{said.line}"
            origins.setdefault(place if said.basis == "stated" else f"{said.basis}, {place}", []).append(
                said.fact
            )
    return origins


def without_comments(latex: str) -> str:
    return _COMMENT.sub(r"\1", latex).rstrip()


@dataclass(frozen=True)
class Excerpt:
    """A finding's source line, cut into the fault and what is around it, and the same stretch once it is mended."""

    line: int
    before: str
    fault: str
    after: str
    fix: str


def excerpt_of(step: Step, sources: Sources, *, has_comments: bool = True) -> Excerpt:
    line, column = position_of(step)
    lines = sources.get(step.file, ())
    text = lines[line - 1].rstrip() if 0 < line <= len(lines) else ""
    fix = (step.slip and step.slip.edit) or ""
    if not has_comments:
        text, fix = without_comments(text), without_comments(fix)
    first, last = (step.slip and step.slip.columns) or (column, column)
    if command := _COMMAND.match(text, last - 1):
        last = command.end()
    start, end = len(text) - len(text.lstrip()), len(text)
    if end - start > _LONGEST_LINE:  # a whole paragraph may stand on one line
        start, end = max(start, first - 1 - _MARGIN), min(end, last + _MARGIN)
    fix = fix.rstrip()
    if fix:  # what is left out must be the same in both
        start = min(start, _shared_length(text, fix))
        end = max(end, len(text) - _shared_length(text[start:][::-1], fix[start:][::-1]))
    head, tail = "... " * bool(text[:start].strip()), " ..." * (end < len(text))
    first = max(first, start + 1)
    return Excerpt(
        line,
        head + text[start : first - 1],
        text[first - 1 : last],
        text[last:end] + tail,
        fix and head + fix[start : len(fix) - (len(text) - end)] + tail,
    )


def _shared_length(first: str, second: str) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(first), len(second)))
