"""Whether a step that is neither proved nor tested is a slip. A failure alone is none: a fact may have been missed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from occam_sym.checking.paper import conditions
from occam_sym.checking.paper.proving import Attempt, attempt_of
from occam_sym.checking.paper.searches import decide, trial
from occam_sym.checking.paper.slips import edits, pinning, ranges, wording
from occam_sym.checking.paper.slips.flags import Flag, failure_flag, near_miss_flag
from occam_sym.checking.paper.slips.mending import Mender
from occam_sym.checking.paper.slips.near_misses import NearMiss, comparison_in, near_misses
from occam_sym.checking.paper.slips.source import Source
from occam_sym.checking.paper.slips.theorems import EndOfProof, against_its_proof
from occam_sym.checking.result import Result
from occam_sym.reader.meaning.names import symbol_in
from occam_sym.reader.meaning.results import LIMITED
from occam_sym.reader.meaning.situation import Situation
from occam_sym.search.refuter.trial import Failure
from occam_sym.search.refuter.trial.clauses import opened
from occam_sym.terms.problem import Problem


@dataclass(frozen=True)
class Setting:
    """What the search for a slip needs to know of a step's place in the paper."""

    source: Source
    is_supposed: bool = False  # under a supposition in words
    stands_alone: bool = False  # it is no link of a longer chain
    strays: frozenset[str] = frozenset()  # the letters that nothing introduces
    end_of_proof: EndOfProof | None = None  # of a theorem's claim


def flag_of(
    situation: Situation,
    setting: Setting,
    tried: Sequence[Attempt],
    whole: Attempt,
    result: Result,
    timeout: float,
) -> Flag | None:
    """`tried` starts with the attempts that have the fewest facts, and `whole` has the most."""
    tried = [*(attempt for attempt in tried if attempt is not whole), whole]
    examination = _Examination(Mender(situation, setting.source), setting, tried, timeout)
    if result.verdict == "refuted":
        return examination.of_refuted(result)
    if any(attempt.trial.tested for attempt in tried) or whole.obligation.doubt not in ("", LIMITED):
        return None
    end = setting.end_of_proof
    return examination.of_open() or (against_its_proof(end, setting.source, timeout) if end else None)


class _Examination:
    def __init__(self, mender: Mender, setting: Setting, tried: Sequence[Attempt], timeout: float) -> None:
        self.mender, self.setting, self.tried, self.timeout = mender, setting, tried, timeout
        self.situation, self.source, self.whole = mender.situation, setting.source, tried[-1]

    def of_refuted(self, result: Result) -> Flag:
        flag = self._at_one_point() or self._of_pinned(is_refuted=True)
        atoms = self.whole.obligation.atoms
        values = [f"{atoms.get(name, name)} = {value}" for name, value in (result.witness or {}).items()]
        flag = flag or failure_flag("counterexample", "it is false", self.whole)
        instance = flag.slip.instance or wording.at_values(values, result.sides)
        return flag._replace(slip=replace(flag.slip, instance=instance))

    def _at_one_point(self) -> Flag | None:
        """A sign that is strict or not matters only at single points, which trial may miss, so the prover is asked."""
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
            return self._of_a_slip_of_the_pen()
        is_pinned = pinning.is_plain_arithmetic(self.situation, self.whole)
        return (
            self._outside_a_lemma()
            or (self._of_pinned(is_refuted=False) if is_pinned else None)
            or self._of_a_slip_of_the_pen()
            or self._out_of_range()
        )

    def _of_pinned(self, *, is_refuted: bool) -> Flag | None:
        attempt, problem = self.whole, self.whole.obligation.problem
        misses = near_misses(problem, True)
        if not any(miss.is_identity for miss in misses) and (flag := self._out_of_range()):
            return flag
        if not is_refuted and self._may_lack_a_range(ranges.as_usual(attempt.obligation)):
            return None
        flag = near_miss_flag(misses, attempt, self.mender, self.timeout, is_refuted=is_refuted)
        return flag or failure_flag("counterexample", "it fails at values that the text allows", attempt)

    def _of_a_slip_of_the_pen(self) -> Flag | None:
        # An inline formula is short, and takes much of its meaning from words that were not understood here.
        if not self.source.environment and (self.setting.is_supposed or self.situation.doubt):
            return None
        failing = [
            attempt for attempt in self.tried if attempt.trial.failure and self._may_be_a_claim(attempt)
        ]
        for attempt in dict.fromkeys([*failing[:2], *failing[-1:]]):
            obligation = attempt.obligation
            usual = ranges.as_usual(obligation)
            strays = frozenset(
                name for name, latex in obligation.atoms.items() if latex in self.setting.strays
            )
            misses = near_misses(ranges.as_usual(obligation, keeps_cases=True), False, strays)
            misses = [miss for miss in misses if miss.is_identity or self._knows_what_it_uses(attempt)]
            if misses and not self._may_lack_a_range(usual) and self._fails_with_every_fact(attempt):
                return near_miss_flag(misses, attempt, self.mender, self.timeout)
        return None

    def _knows_what_it_uses(self, attempt: Attempt) -> bool:
        """Only then can a bound with slack be blamed: its facts are supposed or referred to, and none is left out."""
        obligation, claim = attempt.obligation, attempt.obligation.problem.claim
        is_given = all(fact.is_hypothesis or fact in self.situation.cited for fact in obligation.facts)
        # Without symbols the step would be refuted, unless its e or its π may be a variable.
        if not is_given or attempt.trial.waived or obligation.folded or not conditions.symbols_of(claim):
            return False
        return pinning.has_the_same_symbols(claim) or not (
            attempt.choices.unfolded or self.setting.is_supposed
        )

    def _may_be_a_claim(self, attempt: Attempt) -> bool:
        """`b = 2` beside an earlier `b = 1` is another case or a new definition, unless it refers to that line."""
        claim, habits = self.situation.claim, self.situation.habits
        names = [symbol_in(side, habits) for side in claim.args]
        gives_a_value = claim.signs == ("=",) and self.setting.stands_alone and any(names)
        facts = [fact for fact in attempt.obligation.facts if fact not in self.situation.cited]
        if not gives_a_value:
            return True
        is_a_function = any(name and name.points for name in names) and attempt.choices.unfolded
        is_restated = any(
            fact.formula and {side.latex for side in fact.formula.args} & {n.latex for n in names if n}
            for fact in facts
        )
        return not is_restated and bool(is_a_function or self.situation.cited or not attempt.choices.unfolded)

    def _may_lack_a_range(self, usual: Problem) -> bool:
        is_equation = comparison_in(usual.claim).op == "=="
        settled = ranges.settled_symbols(self.whole.obligation, self.source.sign)
        return bool(trial(usual).tested) or (not is_equation and ranges.holds_in_a_regime(usual, settled))

    def _fails_with_every_fact(self, attempt: Attempt) -> bool:
        return attempt is self.whole or not trial(ranges.as_usual(self.whole.obligation)).tested

    def _out_of_range(self) -> Flag | None:
        obligation = self.whole.obligation
        if not pinning.has_the_same_symbols(obligation.problem.claim):
            return None
        narrower = ranges.narrower_range(obligation.problem, obligation.atoms)
        return failure_flag("range", narrower, self.whole) if narrower else None

    def _outside_a_lemma(self) -> Flag | None:
        """The step would follow from a result that it refers to, if that had no hypotheses."""
        for lemma in self.situation.cited:
            if lemma.guards and lemma in self.whole.facts and all(guard.formula for guard in lemma.guards):
                facts = [replace(lemma, guards=()) if fact is lemma else fact for fact in self.whole.facts]
                if attempt_of(self.situation, facts, self.whole.choices).trial.tested:
                    needs = " and ".join(guard.evidence.fact for guard in lemma.guards)
                    message = f"the result at line {lemma.evidence.line} needs {needs}, which may fail here"
                    return failure_flag("range", message, self.whole)
        return None
