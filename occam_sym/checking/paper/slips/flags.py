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
from occam_sym.terms.binding import core_of
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import Term, subterms


class Flag(NamedTuple):
    slip: Slip
    context: tuple[Evidence, ...]  # what the failing instance meets
    repair: str = ""


def failure_flag(kind: SlipKind, message: str, attempt: Attempt, failure: Failure | None = None) -> Flag:
    """With the failure that the attempt's own trial found, unless another is given."""
    problem = attempt.obligation.problem
    return _flag(Slip(kind, message), attempt, failure or attempt.trial.failure, _own_facts(problem))


def _flag(slip: Slip, attempt: Attempt, failure: Failure | None, facts: Sequence[Term]) -> Flag:
    """The failing instance meets all of the attempt's facts, but only these, and their symbols, are shown."""
    obligation = attempt.obligation
    names = _names_in(obligation.problem.claim, *facts)
    instance = wording.instance_of(failure, obligation.atoms, names) if failure else ""
    used = (said for fact in facts for said in obligation.sources.get(fact, ()))
    return Flag(replace(slip, instance=instance), tuple(dict.fromkeys([*obligation.reading, *used])))


def _own_facts(problem: Problem) -> list[Term]:
    """Those that speak of the step's symbols alone, and the equations that tie one of them to others."""
    own = _names_in(problem.claim)
    return [
        fact
        for fact in problem.assumptions
        if (names := _names_in(fact)) & own and (names <= own or core_of(fact).op == "==")
    ]


def _names_in(*formulas: Term) -> set[str]:
    free = {name for formula in formulas for name in formula.free}
    return free | {term.name for term in subterms(*formulas) if term.name and term.op != "var"}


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
    is_proved = proof.verdict == "proved" and not obligation.needs
    used = [(proof.problem or problem).assumptions[n] for n in proof.used] if is_proved else []
    facts = list(dict.fromkeys([*used, *_own_facts(obligation.problem)]))
    slip = Slip("near-miss", "one small edit mends it", is_proved=is_proved)
    return _flag(slip, attempt, failure, facts)._replace(repair=repair)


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
