"""Whether a step that is neither proved nor tested is a slip. A failure alone is none: a fact may have been missed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from occam_sym.checking.paper import conditions
from occam_sym.checking.paper.proving import Attempt, attempt_of, attempts
from occam_sym.checking.paper.searches import decide, decide_step, trial
from occam_sym.checking.paper.slips import edits, ranges, wording
from occam_sym.checking.paper.slips.mending import Mended, Mender
from occam_sym.checking.paper.slips.near_misses import NearMiss, comparison_in, near_misses
from occam_sym.checking.paper.slips.source import Source
from occam_sym.checking.result import Result
from occam_sym.checking.steps import Slip, SlipKind
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.facts import Symbol
from occam_sym.reader.meaning.names import symbol_in
from occam_sym.reader.meaning.results import LIMITED
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.search.refuter.trial import Failure
from occam_sym.search.refuter.trial.clauses import opened
from occam_sym.syntax import show
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term


@dataclass(frozen=True)
class Setting:
    """What the search for a slip needs to know of a step's place in the paper."""

    source: Source
    is_supposed: bool = False  # under a supposition in words
    stands_alone: bool = False  # it is no link of a longer chain
    strays: frozenset[str] = field(default_factory=frozenset)  # the letters that nothing introduces
    # Of a theorem's claim: what the last line of its proof gives, against what it claims; and that line's place.
    end_of_proof: tuple[Situation, str] | None = None


class Flag(NamedTuple):
    slip: Slip
    context: tuple[Evidence, ...]  # what the failing instance meets
    repair: str = ""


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
    return examination.of_open() or _against_its_proof(setting, timeout)


class _Examination:
    def __init__(self, mender: Mender, setting: Setting, tried: Sequence[Attempt], timeout: float) -> None:
        self.mender, self.setting, self.tried, self.timeout = mender, setting, tried, timeout
        self.situation, self.source, self.whole = mender.situation, setting.source, tried[-1]

    def of_refuted(self, result: Result) -> Flag:
        flag = self._at_one_point() or self._of_pinned(is_certain=True)
        atoms = self.whole.obligation.atoms
        values = [f"{atoms.get(name, name)} = {value}" for name, value in (result.witness or {}).items()]
        flag = flag or self.flag("counterexample", "it is false", self.whole)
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
                return self.near_miss([miss], self.whole, needs_source=False)
        return None

    def of_open(self) -> Flag | None:
        if self._has_ranges() and (flag := self._outside_a_lemma()):
            return flag
        if self._is_pinned() and (flag := self._of_pinned(is_certain=False)):
            return flag
        return self._of_a_slip_of_the_pen() or (self._out_of_range() if self._has_ranges() else None)

    def _of_pinned(self, *, is_certain: bool) -> Flag | None:
        attempt, problem = self.whole, self.whole.obligation.problem
        misses = near_misses(problem, True)
        if not any(miss.is_identity for miss in misses) and (flag := self._out_of_range()):
            return flag
        if not is_certain and self._may_lack_a_range(ranges.as_usual(attempt.obligation)):
            return None
        flag = self.near_miss(misses, attempt, needs_source=not is_certain)
        return flag or self.flag("counterexample", "it fails at values that the text allows", attempt)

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
            # With slack, a constant is wrong only if all that the step uses is known: it is supposed or referred to.
            is_known = all(fact.is_hypothesis or fact in self.situation.cited for fact in obligation.facts)
            is_known &= not (attempt.trial.waived or obligation.folded)
            misses = [miss for miss in misses if miss.is_identity or is_known]
            if misses and not self._may_lack_a_range(usual) and self._fails_with_every_fact(attempt):
                return self.near_miss(misses, attempt, needs_source=True)
        return None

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

    def _has_ranges(self) -> bool:
        """Whether the text gives a range to each plain letter, and says nothing else of it that was not read."""
        obligation, found = self.whole.obligation, self.whole.trial
        if (
            not found.failure
            or found.waived
            or self.setting.is_supposed
            or obligation.remarks
            or obligation.doubt
        ):
            return False
        letters = [self._letter(name) for name in conditions.symbols_of(obligation.problem.claim)]
        return any(letters) and all(map(self._has_range, filter(None, letters)))

    def _letter(self, symbol: Term) -> str:
        """Its LaTeX, if it is a plain letter."""
        latex = self.whole.obligation.atoms.get(symbol.name, symbol.name)
        is_plain = any(t.is_plain_letter and t.latex == latex for t in self.situation.claim.subtrees())
        return latex if is_plain and symbol.op == "var" else ""

    def _has_range(self, letter: str) -> bool:
        symbol = self.situation.symbols.get(letter, Symbol())
        return letter in self.situation.declared.free or (symbol.has_range and not symbol.is_particular)

    def _shared_symbols(self) -> list[Term]:
        """Those of the claim, if both its sides have them all; else none."""
        comparison = comparison_in(self.whole.obligation.problem.claim)
        if comparison.op not in RELATIONS:
            return []
        left, right = map(conditions.symbols_of, comparison.args)
        return list(left) if {s.name for s in left} == {s.name for s in right} else []

    def _is_pinned(self) -> bool:
        failure, symbols = self.whole.trial.failure, self._shared_symbols()
        is_certain = failure is not None and failure.is_confirmed and not failure.is_tie
        is_plain = bool(symbols) and all(map(self._letter, symbols))
        return is_certain and is_plain and self.whole.obligation.is_exact and self._has_ranges()

    def _out_of_range(self) -> Flag | None:
        obligation = self.whole.obligation
        narrower = self._shared_symbols() and ranges.narrower_range(obligation.problem, obligation.atoms)
        return self.flag("range", narrower, self.whole) if narrower else None

    def _outside_a_lemma(self) -> Flag | None:
        """The step would follow from a result that it refers to, if that had no hypotheses."""
        for lemma in self.situation.cited:
            if lemma.guards and lemma in self.whole.facts and all(guard.formula for guard in lemma.guards):
                facts = [replace(lemma, guards=()) if fact is lemma else fact for fact in self.whole.facts]
                if attempt_of(self.situation, facts, self.whole.choices).trial.tested:
                    needs = " and ".join(guard.evidence.fact for guard in lemma.guards)
                    message = f"the result at line {lemma.evidence.line} needs {needs}, which may fail here"
                    return self.flag("range", message, self.whole)
        return None

    def near_miss(self, misses: Sequence[NearMiss], attempt: Attempt, *, needs_source: bool) -> Flag | None:
        found = next(self._mended(misses, attempt), None)
        if found is None and (needs_source or not misses):
            return None
        miss, mended = found or (misses[0], None)
        problem = mended.problem if mended else miss.problem
        proof = (decide if problem.laws else decide_step)(problem, self.timeout)
        if proof.verdict == "unknown" and needs_source:
            proof = (
                conditions.under_signs(replace(attempt.obligation, problem=problem), self.timeout) or proof
            )
        repair = show(problem.claim) * (proof.verdict in ("proved", "conditional"))
        repair += f", if {' and '.join(proof.conditions)}" * bool(repair and proof.conditions)
        flag = self.flag("near-miss", "one small edit mends it", attempt)._replace(repair=repair)
        slip = replace(flag.slip, instance=wording.instance_of(miss.failure, attempt.obligation.atoms))
        if mended:
            change = mended.change
            line, columns = self.source.place(change.start, change.end)
            message = wording.message_of(miss.edit.kind, change, self.source.text)
            edit, is_proved = self.source.mended_line(change), proof.verdict == "proved"
            slip = replace(
                slip,
                message=message,
                edit=edit,
                line=line,
                columns=columns,
                is_proved=is_proved,
                latex=mended.tree.latex,
            )
        return flag._replace(slip=slip)

    def _mended(self, misses: Sequence[NearMiss], attempt: Attempt) -> Iterator[tuple[NearMiss, Mended]]:
        for miss in misses:
            mended = self.mender.mended(miss, attempt)
            # Nobody means to write that a thing equals itself.
            if mended and len({side.latex for side in mended.tree.args}) > 1:
                yield miss, mended

    def flag(self, kind: SlipKind, message: str, attempt: Attempt) -> Flag:
        obligation, failure = attempt.obligation, attempt.trial.failure
        instance = wording.instance_of(failure, obligation.atoms) if failure else ""
        used = (said for formula in obligation.problem.assumptions for said in obligation.sources[formula])
        return Flag(
            Slip(kind, message, instance=instance), tuple(dict.fromkeys([*obligation.reading, *used]))
        )


def _against_its_proof(setting: Setting, timeout: float) -> Flag | None:
    """The proof ends in another bound on the same quantity, and one small edit of the theorem makes them agree."""
    if setting.end_of_proof is None:
        return None
    situation, place = setting.end_of_proof
    proved = situation.claim.args[0]

    def against(statement: Tree) -> Tree:
        return replace(situation.claim, args=(proved, statement.args[1]))

    with suppress(Unread):
        tried = list(attempts(situation, situation.results))
        if any(attempt.trial.tested for attempt in tried) or not tried[-1].trial.failure:
            return None
        mender = Mender(situation, setting.source, against)
        for attempt in dict.fromkeys([tried[0], tried[-1]]):
            usual = ranges.as_usual(attempt.obligation)
            misses = [miss for miss in near_misses(usual, False) if miss.is_identity]
            if misses and not ranges.holds_in_a_regime(usual):
                examination = _Examination(mender, setting, tried, timeout)
                own = [miss for miss in misses if miss.edit.side == 1]
                flag = examination.near_miss(own, attempt, needs_source=True)
                flag = flag or examination.flag("statement", "", attempt)
                claimed = situation.claim.args[1]
                message = f"its proof ends at {place} with {proved.latex} in the place of {claimed.latex}"
                slip = replace(flag.slip, kind="statement", message=message, is_proved=False)
                return Flag(slip, flag.context)
    return None
