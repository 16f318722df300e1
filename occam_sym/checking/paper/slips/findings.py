"""Decides whether an unsettled step is a slip. A failed trial is not enough, since a fact may have been missed."""

from collections.abc import Sequence
from dataclasses import replace

from occam_sym.checking.paper.proving import Attempt, attempt_of
from occam_sym.checking.paper.searches import decide, trial
from occam_sym.checking.paper.slips import closed, edits, pinning, ranges, wording
from occam_sym.checking.paper.slips.flags import Flag, failure_flag, near_miss_flag
from occam_sym.checking.paper.slips.mending import Mender
from occam_sym.checking.paper.slips.near_misses import (
    NearMiss,
    near_misses,
)
from occam_sym.checking.paper.slips.pen import PenSlips
from occam_sym.checking.paper.slips.setting import Setting
from occam_sym.checking.paper.slips.tails import growing_tail
from occam_sym.checking.paper.slips.theorems import against_its_proof
from occam_sym.checking.result import Result
from occam_sym.reader.meaning.results import LIMITED
from occam_sym.reader.meaning.situation import Situation
from occam_sym.search.refuter.trial import Failure
from occam_sym.search.refuter.trial.clauses import opened
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import Term, subterms


def flag_of(
    situation: Situation,
    setting: Setting,
    tried: Sequence[Attempt],
    whole: Attempt,
    result: Result,
    timeout: float,
) -> Flag | None:
    """The flag for a step, or None. `tried` starts with the attempts that have the fewest facts; `whole` has the
    most.
    """
    tried = [*(attempt for attempt in tried if attempt is not whole), whole]
    examination = _Examination(Mender(situation, setting.source), setting, tried, timeout)
    if result.verdict == "refuted":
        return examination.of_refuted(result)
    if slip := growing_tail(tried[0].obligation):
        return Flag(slip, ())
    if any(attempt.trial.tested for attempt in tried) or pinning.fails_by_its_method(whole):
        return None
    if whole.obligation.doubt not in ("", LIMITED):
        # Whatever the words make of a chain, each of its equations is meant to hold.
        is_a_link = situation.claim.signs == ("=",) and not setting.stands_alone
        return examination.pen.slip() if is_a_link else None
    end = setting.end_of_proof
    flag = examination.pen.against_its_bounds() or examination.of_open() or examination.of_closed()
    return flag or (against_its_proof(end, setting.source, timeout) if end else None)


class _Examination:
    def __init__(self, mender: Mender, setting: Setting, tried: Sequence[Attempt], timeout: float) -> None:
        self.mender, self.setting, self.tried, self.timeout = mender, setting, tried, timeout
        self.situation, self.source, self.whole = mender.situation, setting.source, tried[-1]
        self.pen = PenSlips(mender, setting, tried, timeout)

    def of_refuted(self, result: Result) -> Flag:
        flag = self._at_one_point() or self._of_pinned(is_refuted=True)
        atoms = self.whole.obligation.atoms
        values = [f"{atoms.get(name, name)} = {value}" for name, value in (result.witness or {}).items()]
        flag = flag or failure_flag("counterexample", "it is false", self.whole)
        instance = flag.slip.instance or wording.at_values(values, result.sides)
        return flag._replace(slip=replace(flag.slip, instance=instance))

    def _at_one_point(self) -> Flag | None:
        """Try `<=` for `<` and the like. That matters only at single points, which trial may miss, so the prover
        is asked.
        """
        problem = self.whole.obligation.problem
        for edit in edits.relations(edits.places_of(problem.claim)):
            is_weaker = edit.old is not problem.claim or "=" in edit.new.op
            mended = replace(problem, claim=edit.claim)
            is_worth_a_search = edit.kind == "strictness" and is_weaker and not trial(mended).failure
            if is_worth_a_search and decide(mended, self.timeout).verdict == "proved":
                miss = NearMiss(replace(edit, claim=opened(mended)[0]), mended, False, Failure((), None))
                return near_miss_flag([miss], self.whole, self.mender, self.timeout, is_refuted=True)
        return None

    def of_open(self) -> Flag | None:
        has_ranges = not self.setting.is_supposed and pinning.fails_within_ranges(self.situation, self.whole)
        if not has_ranges:
            return self.pen.slip()
        is_pinned = pinning.is_plain_arithmetic(self.situation, self.whole)
        return (
            self._outside_a_lemma()
            or (self._of_pinned(is_refuted=False) if is_pinned else None)
            or self.pen.slip()
            or self._out_of_range()
        )

    def of_closed(self) -> Flag | None:
        attempt = next((attempt for attempt in self.tried if attempt.choices.spells_out), self.whole)
        introduced, problem = self.setting.introduced, attempt.obligation.problem
        if pinning.fails_with_no_symbol(attempt):
            return failure_flag("counterexample", "its sides differ when they are computed", attempt)
        failure = closed.failure_as_stated(self.situation, attempt, introduced) if introduced else None
        if failure is None or _has_an_unknown_range(problem) or _mixes_points(problem):
            return None
        misses = near_misses(attempt.obligation.problem, True)
        flag = near_miss_flag(misses, attempt, self.mender, self.timeout)
        if flag or not pinning.is_clear(failure, attempt.obligation.problem.claim, attempt.trial):
            return flag
        return failure_flag(
            "counterexample", "it fails at values that its statement allows", attempt, failure
        )

    def _of_pinned(self, *, is_refuted: bool) -> Flag | None:
        attempt, problem = self.whole, self.whole.obligation.problem
        misses = near_misses(problem, True)
        if not any(miss.is_identity for miss in misses) and (flag := self._out_of_range()):
            return flag
        if not is_refuted and self.pen.may_lack_a_range(ranges.as_usual(attempt.obligation)):
            return None
        flag = near_miss_flag(misses, attempt, self.mender, self.timeout, is_refuted=is_refuted)
        return flag or failure_flag("counterexample", "it fails at values that the text allows", attempt)

    def _out_of_range(self) -> Flag | None:
        obligation = self.whole.obligation
        if not pinning.has_the_same_symbols(obligation.problem.claim):
            return None
        narrower = ranges.narrower_range(obligation.problem, obligation.atoms)
        return failure_flag("range", narrower, self.whole) if narrower else None

    def _outside_a_lemma(self) -> Flag | None:
        """Flag a step that would follow from a result that it refers to, if only that result had no hypotheses."""
        for lemma in self.situation.cited:
            if lemma.guards and lemma in self.whole.facts and all(guard.formula for guard in lemma.guards):
                facts = [replace(lemma, guards=()) if fact is lemma else fact for fact in self.whole.facts]
                if attempt_of(self.situation, facts, self.whole.choices).trial.tested:
                    needs = " and ".join(guard.evidence.fact for guard in lemma.guards)
                    message = f"the result at line {lemma.evidence.line} needs {needs}, which may fail here"
                    return failure_flag("range", message, self.whole)
        return None


def _has_an_unknown_range(problem: Problem) -> bool:
    r"""Whether a fact puts a symbol in a set that only its name explains, as `p \in \Delta_K` does."""
    facts = (fact for fact in problem.assumptions if not _is_an_inclusion(fact))
    sets = (fact.args[1] for fact in subterms(*facts) if fact.op == "In")
    return not set(sets) <= set(subterms(problem.claim))


def _is_an_inclusion(fact: Term) -> bool:
    body = fact.args[2] if fact.op == "ForAll" else fact
    return body.op == "Implies" and all(
        side.op == "In" and side.args[0] is fact.args[0] for side in body.args
    )


def _mixes_points(problem: Problem) -> bool:
    """Whether a function of vectors is also called at a number. Trial does not know that `f(0)` is at the origin."""
    calls = [term for term in subterms(*problem.terms()) if term.op == "item" and term.args]
    of_vectors = {call.name for call in calls if call.args[0].op == "Vector"}
    return any(
        call.name in of_vectors and not call.args[0].free for call in calls if call.args[0].op != "Vector"
    )
