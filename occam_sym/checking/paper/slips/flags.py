"""Turns a failing attempt, or its near miss, into the flag that a report shows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from occam_sym.checking.paper import conditions
from occam_sym.checking.paper.proving import Attempt
from occam_sym.checking.paper.searches import decide, decide_step
from occam_sym.checking.paper.slips import wording
from occam_sym.checking.paper.slips.edits import Kind
from occam_sym.checking.paper.slips.mending import Mended, Mender
from occam_sym.checking.paper.slips.near_misses import NearMiss
from occam_sym.checking.paper.slips.source import Source
from occam_sym.checking.result import Result
from occam_sym.checking.steps import Slip, SlipKind
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.search.refuter.trial import Failure
from occam_sym.syntax import show
from occam_sym.terms.problem import Problem


class Flag(NamedTuple):
    slip: Slip
    context: tuple[Evidence, ...]  # what the failing instance meets
    repair: str = ""


def failure_flag(kind: SlipKind, message: str, attempt: Attempt) -> Flag:
    obligation, failure = attempt.obligation, attempt.trial.failure
    instance = wording.instance_of(failure, obligation.atoms) if failure else ""
    used = (said for formula in obligation.problem.assumptions for said in obligation.sources[formula])
    return Flag(Slip(kind, message, instance=instance), tuple(dict.fromkeys([*obligation.reading, *used])))


def near_miss_flag(
    misses: Sequence[NearMiss], attempt: Attempt, mender: Mender, timeout: float, *, is_refuted: bool = False
) -> Flag | None:
    """The flag for the first of `misses` that can be made in the source. A refuted step gets a repair even if none
    can.
    """
    found = next(_in_the_source(misses, attempt, mender), None)
    if found is None and not (is_refuted and misses):
        return None
    miss, mended = found or (misses[0], None)
    if mended is None:
        return _mended_by(miss.problem, miss.failure, attempt, timeout)
    return change_flag(mended, miss.failure, attempt, mender.source, timeout, miss.edit.kind)


def change_flag(
    mended: Mended, failure: Failure, attempt: Attempt, source: Source, timeout: float, kind: Kind = "symbol"
) -> Flag:
    flag, change = _mended_by(mended.problem, failure, attempt, timeout), mended.change
    line, columns = source.place(change.start, change.end)
    message = wording.message_of(kind, change, source.text)
    edit, latex = source.mended_line(change), mended.tree.latex
    return flag._replace(
        slip=replace(flag.slip, message=message, edit=edit, line=line, columns=columns, latex=latex)
    )


def _mended_by(problem: Problem, failure: Failure, attempt: Attempt, timeout: float) -> Flag:
    proof, obligation = _proof(problem, attempt, timeout), attempt.obligation
    repair = show(problem.claim) if proof.verdict in ("proved", "conditional") else ""
    repair += f", if {' and '.join(proof.conditions)}" * bool(repair and proof.conditions)
    flag = failure_flag("near-miss", "one small edit mends it", attempt)
    instance = wording.instance_of(failure, obligation.atoms)
    is_proved = proof.verdict == "proved" and not obligation.needs
    return Flag(replace(flag.slip, instance=instance, is_proved=is_proved), flag.context, repair)


def _in_the_source(
    misses: Sequence[NearMiss], attempt: Attempt, mender: Mender
) -> Iterator[tuple[NearMiss, Mended]]:
    for miss in misses:
        mended = mender.mended(miss, attempt)
        # Nobody means to write that a thing equals itself.
        if mended and len({side.latex for side in mended.tree.args}) > 1:
            yield miss, mended


def _proof(problem: Problem, attempt: Attempt, timeout: float) -> Result:
    proof = (decide if problem.laws else decide_step)(problem, timeout)
    if proof.verdict != "unknown":
        return proof
    return conditions.under_signs(replace(attempt.obligation, problem=problem), timeout) or proof
