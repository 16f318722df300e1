"""Slips of the pen in a step whose symbols are not pinned. An edit counts only if a missed fact is less likely."""

from collections.abc import Iterator, Sequence

from occam_sym.checking.paper import conditions
from occam_sym.checking.paper.proving import Attempt, attempt_of
from occam_sym.checking.paper.searches import trial
from occam_sym.checking.paper.slips import pinning, ranges
from occam_sym.checking.paper.slips.flags import Flag, change_flag, near_miss_flag
from occam_sym.checking.paper.slips.mending import Mender
from occam_sym.checking.paper.slips.near_misses import (
    may_be_a_slip_of_the_pen,
    near_misses,
)
from occam_sym.checking.paper.slips.rearranging import misrearranged, put_in, said_by
from occam_sym.checking.paper.slips.retyping import retyped
from occam_sym.checking.paper.slips.setting import Setting
from occam_sym.reader.elaboration.elaborating import Choices
from occam_sym.reader.meaning.names import keys_in, symbol_in
from occam_sym.reader.meaning.results import LIMITED
from occam_sym.terms.binding import core_of
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import Term, subterms

_FEWEST_LETTERS, _MOST_EARLIER = 2, 2


class PenSlips:
    def __init__(self, mender: Mender, setting: Setting, tried: Sequence[Attempt], timeout: float) -> None:
        self.mender, self.setting, self.tried, self.timeout = mender, setting, tried, timeout
        self.situation, self.source, self.whole = mender.situation, setting.source, tried[-1]

    def slip(self) -> Flag | None:
        # An inline formula is short, and takes much of its meaning from words that were not understood here.
        if not self.source.environment and (self.setting.is_supposed or self.situation.doubt):
            return None
        chosen = self._likeliest()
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

    def against_its_bounds(self) -> Flag | None:
        if self.situation.claim.signs == ("=",) or not self.source.environment:
            return None
        for attempt, bounds in self._bounds():
            misses = misrearranged(attempt, bounds)
            # A power or a letter may have been bounded by 1, but a number cannot be.
            may_be_bounded = misses and misses[0].edit.kind in ("exponent", "missing")
            if may_be_bounded and self._may_lack_a_fact(attempt):
                continue
            if misses and not trial(ranges.as_usual(self.whole.obligation)).tested:
                return near_miss_flag(misses, attempt, self.mender, self.timeout)
        return None

    def _bounds(self) -> Iterator[tuple[Attempt, list[Term]]]:
        """The bounds that the step may be drawn from: first each line that it cites or follows, then all that it
        uses.
        """
        situation, before = self.situation, self.setting.follows
        drawn = [f for f in situation.results if before and set(before.steps) & set(f.evidence.steps)]
        # What a chain says of its two ends comes before its last link.
        drawn.sort(key=lambda fact: -len(fact.evidence.steps))
        for earlier in [fact for fact in (*situation.cited, *drawn) if not fact.property][:_MOST_EARLIER]:
            for choices in (Choices(), *[self.whole.choices] * (self.whole.choices != Choices())):
                attempt = attempt_of(situation, (*situation.hypotheses, earlier), choices)
                yield attempt, said_by(attempt, earlier)
        if before or not self.setting.stands_alone:
            yield from ((attempt, put_in(attempt)) for attempt in self._likeliest())

    def _likeliest(self) -> list[Attempt]:
        """The failing attempts that are most worth examining."""
        failing = [attempt for attempt in self.tried if attempt.trial.failure]
        informed = [attempt for attempt in failing if not self._has_only_given_facts(attempt)]
        return list(dict.fromkeys([*failing[:2], *informed[:1], *failing[-1:]]))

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
        """Whether every fact of the attempt is a hypothesis or is cited. Only then can a bound with slack be blamed."""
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
        if self.may_lack_a_range(ranges.as_usual(attempt.obligation)):
            return True
        return attempt is not self.whole and bool(trial(ranges.as_usual(self.whole.obligation)).tested)

    def may_lack_a_range(self, usual: Problem) -> bool:
        is_equation = core_of(usual.claim).op == "=="
        settled = ranges.settled_symbols(self.whole.obligation, self.source.sign)
        settled |= ranges.said_to_be_real(self.situation, self.whole.obligation, self.source.sign)
        return bool(trial(usual).tested) or (not is_equation and ranges.holds_in_a_regime(usual, settled))


def _hides_characters(claim: Term) -> bool:
    """Whether a sign or a digit may stand where no edit of the term is tried: in an array, an index or an event."""
    parts = list(subterms(claim))
    arguments = subterms(*(argument for part in parts if part.op in FREE_FUNCTIONS for argument in part.args))
    return any(part.op in ("Pr", "Indicator") for part in parts) or any(
        a.op in ("add", "Vector") for a in arguments
    )
