"""Which facts and definitions a step is tried with. Trial is cheap, so it decides which are worth a proof search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from occam_sym.checking.paper.searches import trial
from occam_sym.reader.elaboration.elaborating import Choices
from occam_sym.reader.elaboration.obligation import Obligation, obligation_of
from occam_sym.reader.meaning.facts import Definition, Fact
from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.tex.tokens import Unread
from occam_sym.search.conditions import requirements
from occam_sym.search.refuter.trial import Trial
from occam_sym.search.refuter.trial.special_cases import special_case
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import RELATIONS

_MOST_LEVELS = 4  # of definitions within definitions
_WORK_FOR_A_SIGN = 20_000  # a tenth of a full trial


@dataclass(frozen=True, eq=False)
class Attempt:
    facts: tuple[Fact, ...]
    choices: Choices
    obligation: Obligation

    @cached_property
    def tried(self) -> Problem:
        """The problem, or a special case of it if only that has enough instances, or has a sure failure."""
        problem = self.obligation.problem
        found = trial(problem)
        special = problem if found.failure else special_case(problem)
        if special.claim is not problem.claim or set(special.assumptions) == set(problem.assumptions):
            return problem
        other = trial(special)
        return special if other.surely_fails or (other.tested and not found.tested) else problem

    @cached_property
    def trial(self) -> Trial:
        return trial(self.tried)


def attempt_of(situation: Situation, facts: Sequence[Fact], choices: Choices) -> Attempt:
    keys = {key for tree in (situation.claim, *situation.conditions) for key in keys_in(tree.nodes)}
    keys = keys.union(
        *(d.keys for d in choices.unfolded), *(fact.keys for fact in facts if not fact.is_hypothesis)
    )
    keys = keys.union(*(fact.keys for fact in facts if fact.keys & keys))
    near = [fact for fact in facts if fact.keys & keys or fact.evidence.basis == "declared"]
    return Attempt(tuple(facts), choices, obligation_of(situation, near, choices))


def attempts(situation: Situation, results: Sequence[Fact]) -> Iterator[Attempt]:
    """From the one that looks into no definition to the one that looks into all. The first may raise `Unread`."""
    facts = (*situation.hypotheses, *results)
    first = last = attempt_of(situation, facts, Choices())
    yield first
    try:
        if (chosen := _on_one_side(situation, first.obligation.folded)) and len(chosen) < len(
            first.obligation.folded
        ):
            yield attempt_of(situation, facts, Choices(chosen))
        for _ in range(_MOST_LEVELS):
            if not (more := set(last.obligation.folded) - last.choices.unfolded):
                break
            yield (last := attempt_of(situation, facts, Choices(last.choices.unfolded | more)))
        if last.obligation.may_spell_out:
            yield attempt_of(situation, facts, replace(last.choices, spells_out=True))
    except Unread:  # a definition that cannot be read stays folded
        return


def _on_one_side(situation: Situation, definitions: Sequence[Definition]) -> frozenset[Definition]:
    """A step that uses a definition brings its symbol in or takes it out."""
    sides = [keys_in(side.nodes) for side in situation.claim.args] or [frozenset()]
    return frozenset(d for d in definitions if d.name.key in sides[0] ^ sides[-1])


def with_own_facts(situation: Situation, attempt: Attempt, more: Sequence[Fact] = ()) -> Attempt | None:
    """With only the facts that speak of nothing but the step's own symbols, if trial shows that they are enough.

    A long paper has much to say of each letter, and the search would drown in it.
    """
    own = keys_in(situation.claim.nodes).union(*(d.keys for d in attempt.choices.unfolded))
    facts = [
        fact
        for fact in (*attempt.facts, *more)
        if fact.keys - fact.variables <= own or fact.evidence.basis == "declared"
    ]
    if tuple(facts) == attempt.facts:
        return None
    lean = attempt_of(situation, facts, attempt.choices)
    return lean if lean.obligation.problem != attempt.obligation.problem and lean.trial.tested else None


def with_definedness(situation: Situation, attempt: Attempt) -> Attempt | None:
    """With the facts that the line before and the definitions are defined, if there are any."""
    defined = [fact for fact in situation.results if fact.property == "defined"]
    return with_own_facts(situation, attempt, defined) if defined else None


def may_be_undefined(attempt: Attempt) -> bool:
    """Whether trial finds an instance of the facts on which the step is undefined, as `log(x)` is at -1."""
    problem = attempt.obligation.problem
    signs = (needed for needed in requirements(problem) if needed.op in RELATIONS)
    return any(trial(replace(problem, claim=sign), _WORK_FOR_A_SIGN).failure for sign in signs)


def with_fewest_results(situation: Situation, attempt: Attempt) -> Attempt:
    """Without the earlier results that trial shows the step not to need."""
    if not attempt.trial.tested:
        return attempt
    for fact in reversed(
        [fact for fact in attempt.obligation.facts if not (fact.is_hypothesis or fact.property)]
    ):
        fewer = attempt_of(
            situation, [other for other in attempt.facts if other is not fact], attempt.choices
        )
        attempt = fewer if fewer.trial.tested else attempt
    return attempt


def with_more_fixed(situation: Situation, attempt: Attempt) -> Attempt | None:
    """With the symbols fixed that the step seems to take for fixed."""
    loose = attempt.obligation.loose
    try:
        return attempt_of(situation, attempt.facts, replace(attempt.choices, fixed=loose)) if loose else None
    except Unread:
        return None
