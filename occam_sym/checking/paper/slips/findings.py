"""Whether a step that is neither proved nor tested is a slip. A failure alone is none: a fact may have been missed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from occam_sym.checking.paper import conditions
from occam_sym.checking.paper.proving import Attempt, attempt_of
from occam_sym.checking.paper.searches import decide, trial
from occam_sym.checking.paper.slips import edits, pinning, ranges, wording
from occam_sym.checking.paper.slips.flags import Flag, change_flag, failure_flag, near_miss_flag
from occam_sym.checking.paper.slips.mending import Mender
from occam_sym.checking.paper.slips.near_misses import (
    NearMiss,
    comparison_in,
    may_be_a_slip_of_the_pen,
    near_misses,
)
from occam_sym.checking.paper.slips.rearranging import misrearranged
from occam_sym.checking.paper.slips.retyping import retyped
from occam_sym.checking.paper.slips.source import Source
from occam_sym.checking.paper.slips.tails import growing_tail
from occam_sym.checking.paper.slips.theorems import EndOfProof, against_its_proof
from occam_sym.checking.result import Result
from occam_sym.reader.elaboration.elaborating import Choices
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.names import keys_in, symbol_in
from occam_sym.reader.meaning.results import LIMITED
from occam_sym.reader.meaning.situation import Situation
from occam_sym.search.refuter.trial import Failure
from occam_sym.search.refuter.trial.clauses import opened
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import Term, subterms

_FEWEST_LETTERS, _MOST_EARLIER = 2, 2


@dataclass(frozen=True)
class Setting:
    """What the search for a slip needs to know of a step's place in the paper."""

    source: Source
    is_supposed: bool = False  # under a supposition in words
    stands_alone: bool = False  # it is no link of a longer chain
    strays: frozenset[str] = frozenset()  # the letters that nothing introduces
    follows: Evidence | None = None  # the step just before, if the sentence draws this one from it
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
    if slip := growing_tail(tried[0].obligation):
        return Flag(slip, ())
    if any(attempt.trial.tested for attempt in tried):
        return None
    if whole.obligation.doubt not in ("", LIMITED):
        # Whatever the words make of a chain, each of its equations is meant to hold.
        is_a_link = situation.claim.signs == ("=",) and not setting.stands_alone
        return examination.of_a_slip_of_the_pen() if is_a_link else None
    end = setting.end_of_proof
    flag = examination.of_open() or examination.against_the_line_before()
    return flag or (against_its_proof(end, setting.source, timeout) if end else None)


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
            return self.of_a_slip_of_the_pen()
        is_pinned = pinning.is_plain_arithmetic(self.situation, self.whole)
        return (
            self._outside_a_lemma()
            or (self._of_pinned(is_refuted=False) if is_pinned else None)
            or self.of_a_slip_of_the_pen()
            or self._out_of_range()
        )

    def against_the_line_before(self) -> Flag | None:
        situation, before = self.situation, self.setting.follows
        drawn = [
            fact for fact in situation.results if before and set(before.steps) & set(fact.evidence.steps)
        ]
        # What a chain says of its two ends comes before its last link.
        drawn.sort(key=lambda fact: -len(fact.evidence.steps))
        usable = [fact for fact in (*situation.cited, *drawn) if not fact.property]
        for earlier in usable[:_MOST_EARLIER] if situation.claim.signs != ("=",) else ():
            for choices in (Choices(), *[self.whole.choices] * (self.whole.choices != Choices())):
                attempt = attempt_of(situation, (*situation.hypotheses, earlier), choices)
                misses = misrearranged(attempt, earlier)
                # A power or a letter may have been bounded by 1, but a number cannot be.
                if any(miss.edit.kind in ("exponent", "missing") for miss in misses[:1]):
                    misses *= not self._may_lack_a_fact(attempt)
                if misses and not trial(ranges.as_usual(self.whole.obligation)).tested:
                    return near_miss_flag(misses, attempt, self.mender, self.timeout)
        return None

    def _of_pinned(self, *, is_refuted: bool) -> Flag | None:
        attempt, problem = self.whole, self.whole.obligation.problem
        misses = near_misses(problem, True)
        if not any(miss.is_identity for miss in misses) and (flag := self._out_of_range()):
            return flag
        if not is_refuted and self._may_lack_a_range(ranges.as_usual(attempt.obligation)):
            return None
        flag = near_miss_flag(misses, attempt, self.mender, self.timeout, is_refuted=is_refuted)
        return flag or failure_flag("counterexample", "it fails at values that the text allows", attempt)

    def of_a_slip_of_the_pen(self) -> Flag | None:
        # An inline formula is short, and takes much of its meaning from words that were not understood here.
        if not self.source.environment and (self.setting.is_supposed or self.situation.doubt):
            return None
        failing = [attempt for attempt in self.tried if attempt.trial.failure]
        chosen = list(dict.fromkeys([*failing[:2], *self._with_results_alone(), *failing[-1:]]))
        for attempt in chosen:
            obligation = attempt.obligation
            strays = frozenset(
                name for name, latex in obligation.atoms.items() if latex in self.setting.strays
            )
            is_a_claim = self._may_be_a_claim(attempt)
            misses = near_misses(ranges.as_usual_if_possible(obligation), False, strays) if is_a_claim else []
            misses = [miss for miss in misses if miss.is_identity or self._knows_what_it_uses(attempt)]
            is_blamed = misses and not self._may_lack_a_fact(attempt)
            if is_blamed and (flag := near_miss_flag(misses, attempt, self.mender, self.timeout)):
                return flag
        is_an_equation = self.situation.claim.signs == ("=",) and bool(self.source.environment)
        return next(filter(None, map(self._retyped, chosen if is_an_equation else ())), None)

    def _with_results_alone(self) -> list[Attempt]:
        """With the earlier results and no definition unfolded, if that is not yet the whole."""
        if self._has_only_given_facts(self.whole) or self.whole.choices == Choices():
            return []
        attempt = attempt_of(self.situation, self.whole.facts, Choices())
        return [attempt] if attempt.trial.failure else []

    def _retyped(self, attempt: Attempt) -> Flag | None:
        """A formula that stands alone is blamed only where it differs from a line that it may have copied."""
        is_a_claim = self._may_be_a_claim(attempt)
        letters = keys_in(self.situation.claim.args[1].nodes)
        if not is_a_claim and (len(letters) < _FEWEST_LETTERS or self.setting.is_supposed):
            return None
        usual = ranges.as_usual(attempt.obligation, keeps_cases=True)
        if (failure := trial(usual).failure) is None:
            return None
        tries_all = is_a_claim and _hides_characters(usual.claim) and may_be_a_slip_of_the_pen(usual)
        mended = retyped(self.situation, self.source, attempt, tries_all=tries_all)
        if mended is None or self._may_lack_a_fact(attempt):
            return None
        return change_flag(mended, failure, attempt, self.source, self.timeout)

    def _knows_what_it_uses(self, attempt: Attempt) -> bool:
        """Only then can a bound with slack be blamed: its facts are supposed or referred to, and none is left out."""
        obligation, claim = attempt.obligation, attempt.obligation.problem.claim
        # Without symbols the step would be refuted, unless its e or its π may be a variable.
        if attempt.trial.waived or not conditions.symbols_of(claim) or obligation.doubt not in ("", LIMITED):
            return False
        if not self._has_only_given_facts(attempt) or obligation.folded:
            return False
        return pinning.has_the_same_symbols(claim) or not (
            attempt.choices.unfolded or self.setting.is_supposed
        )

    def _has_only_given_facts(self, attempt: Attempt) -> bool:
        return all(fact.is_hypothesis or fact in self.situation.cited for fact in attempt.obligation.facts)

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

    def _may_lack_a_fact(self, attempt: Attempt) -> bool:
        if self._may_lack_a_range(ranges.as_usual(attempt.obligation)):
            return True
        return attempt is not self.whole and bool(trial(ranges.as_usual(self.whole.obligation)).tested)

    def _may_lack_a_range(self, usual: Problem) -> bool:
        is_equation = comparison_in(usual.claim).op == "=="
        settled = ranges.settled_symbols(self.whole.obligation, self.source.sign)
        return bool(trial(usual).tested) or (not is_equation and ranges.holds_in_a_regime(usual, settled))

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


def _hides_characters(claim: Term) -> bool:
    """Whether a sign or a digit may stand where no edit of the term is tried: in an array, an index or an event."""
    parts = list(subterms(claim))
    arguments = subterms(*(argument for part in parts if part.op in FREE_FUNCTIONS for argument in part.args))
    return any(part.op in ("Pr", "Indicator") for part in parts) or any(
        a.op in ("add", "Vector") for a in arguments
    )
