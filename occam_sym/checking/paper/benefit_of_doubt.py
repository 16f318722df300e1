"""A second trial for a step that failed the first, with what its author probably takes for granted.

That is the usual range of a letter, a fact that is near or has lapsed, a parameter that is fixed under a mean, or
the Euclidean norm. All are granted at once, and then taken back one by one while the step still passes. Those that
remain are printed with the verdict, which is never `proved`.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from occam_sym.checking.paper.proving import Attempt, attempt_of
from occam_sym.checking.paper.searches import trial
from occam_sym.reader.elaboration.elaborating import Choices
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.meaning.unsaid.conventions import by_other_conventions
from occam_sym.reader.meaning.unsaid.facts import unsaid_facts
from occam_sym.reader.meaning.unsaid.ranges import with_usual_dimension
from occam_sym.reader.tex.tokens import Unread
from occam_sym.search.refuter.trial import Failure
from occam_sym.search.refuter.trial.bench import WORK, Bench
from occam_sym.search.refuter.trial.special_cases import special_case
from occam_sym.terms.term import var

_MOST_RETRIALS, _MOST_LATEST, _MOST_CONFIRMED = 30, 2, 3
_DUAL_NORM = re.compile(r"\\\|_\{?\*")
_MOST_CONDITIONS = 7  # a longer list is not what the author left unsaid


@dataclass(frozen=True)
class Granted:
    attempt: Attempt
    evidence: tuple[Evidence, ...]  # of what was granted
    conditions: tuple[str, ...]  # the facts among that, in words; the obligation's `needs` has the rest


def with_benefit_of_doubt(strict: Situation) -> Granted | None:
    situation = with_usual_dimension(strict.lenient or strict)
    strict = replace(strict, lenient=situation)
    customs = unsaid_facts(situation)
    choices: Choices | None = Choices(
        fixes_parameters=True, is_euclidean=not _DUAL_NORM.search(strict.claim.latex)
    )
    with suppress(Unread):
        while choices:
            attempt, groups = _passing_if_any(strict, customs, choices)
            if attempt.trial.tested:
                passed = _Withdrawal(situation, attempt).of(groups)
                least = next(filter(_is_confirmed, passed[: -_MOST_CONFIRMED - 1 : -1]), None)
                return _granted(strict, least, customs) if least else None
            choices = _deeper(situation, attempt)
    return None


def holds_by_another_convention(strict: Situation) -> bool:
    """Whether a step that fails stops failing once its words are understood as other authors define them."""
    situation = strict.lenient or strict
    with suppress(Unread):
        own = attempt_of(situation, strict.hypotheses, Choices())
        if own.trial.failure and (facts := by_other_conventions(situation, _values(own.trial.failure))):
            granted = attempt_of(situation, [*strict.hypotheses, *facts], Choices())
            return not granted.trial.failure or (
                _fails_without_sampling(own) and not _fails_without_sampling(granted)
            )
    return False


def _values(failure: Failure) -> dict[str, float]:
    """The value of each plain letter, by its LaTeX."""
    values = {}
    for entry in (entry for entry in failure.entries if not entry.arguments):
        with suppress(ValueError):
            values["\\" * (len(entry.name) > 1) + entry.name] = float(Fraction(entry.value))
    return values


def _fails_without_sampling(attempt: Attempt) -> bool:
    """Whether it fails on an instance that meets each fact at all its points, and not only at a sample of them."""
    failures = (attempt.trial.failure, trial(special_case(attempt.obligation.problem)).failure)
    return any(failure and not failure.is_sampled for failure in failures)


def _passing_if_any(
    strict: Situation, customs: list[Fact], choices: Choices
) -> tuple[Attempt, list[list[Fact]]]:
    """An attempt, and its groups of facts that may be taken back.

    Many facts may leave trial no instance, so a step that neither passes nor fails with all is tried with fewer.
    """
    situation, own = strict.lenient or strict, keys_in(strict.claim.nodes)
    sure = [fact for fact in (*strict.hypotheses, *strict.cited) if fact.evidence not in situation.in_doubt]
    supposed = [fact for fact in situation.hypotheses if fact not in sure]
    results = [fact for fact in situation.results if fact not in sure]
    latest = sorted(results, key=lambda fact: fact.evidence.steps[-1:], reverse=True)[:_MOST_LATEST]
    lean = [fact for fact in sure if fact.keys - fact.variables <= own]
    for kept, groups in (
        (sure, [results, supposed, customs]),
        (lean, [latest, customs]),
        (sure, [supposed, customs]),
    ):
        attempt = attempt_of(situation, [*kept, *(fact for group in groups for fact in group)], choices)
        if attempt.trial.tested or (attempt.trial.failure and kept is sure):
            break
    return attempt, groups


def _deeper(situation: Situation, attempt: Attempt) -> Choices | None:
    """With every definition unfolded, and then with divergences and conditioning spelled out."""
    choices, obligation = attempt.choices, attempt.obligation
    if obligation.folded and not choices.unfolded:
        return replace(choices, unfolded=frozenset(situation.definitions))
    return replace(choices, spells_out=True) if obligation.may_spell_out and not choices.spells_out else None


def _seems_to_pass(attempt: Attempt) -> bool:
    """A short trial is enough to take a fact back, since what remains is confirmed."""
    short = trial(attempt.obligation.problem, WORK // 3)
    return bool(short.tested or (not short.failure and attempt.trial.tested))


def _is_confirmed(attempt: Attempt) -> bool:
    """Try the attempt again on fresh instances. Among so many trials, one may have passed by luck."""
    if not attempt.trial.tested:
        return False
    problem = attempt.tried
    bench = Bench(problem, seed=1)
    again = bench.run(2 * WORK)
    if not again.tested or again.waived:
        return False
    # Facts of two cases, such as `z <= 0` and `z >= 0`, can leave a variable only one value.
    equated = {name for fact in problem.assumptions if fact.op == "==" for name in fact.free}
    rows = bench.values([var(name) for name in sorted(problem.claim.free - equated)], bench.passing)
    return all(len(set(values)) > 1 for values in zip(*rows, strict=True))


class _Withdrawal:
    def __init__(self, situation: Situation, attempt: Attempt) -> None:
        self.situation, self.passed, self.retrials = situation, [attempt], 0

    @property
    def attempt(self) -> Attempt:
        return self.passed[-1]

    def of(self, groups: Sequence[Sequence[Fact]]) -> list[Attempt]:
        """Attempts that pass, each with less than the one before. Each group has its likeliest fact first."""
        for group in groups:
            self._without(group)
        self._try(self.attempt.facts, replace(self.attempt.choices, is_euclidean=False))
        self._try(self.attempt.facts, replace(self.attempt.choices, fixes_parameters=False))
        return self.passed

    def _without(self, facts: Sequence[Fact]) -> None:
        """Take back as many of these facts as the step can spare, by bisection, since most are not needed."""
        facts = [fact for fact in facts if fact in self.attempt.obligation.facts]
        rest = [fact for fact in self.attempt.facts if fact not in facts]
        if facts and not self._try(rest, self.attempt.choices) and len(facts) > 1:
            self._without(facts[len(facts) // 2 :])
            self._without(facts[: len(facts) // 2])

    def _try(self, facts: Sequence[Fact], choices: Choices) -> bool:
        with suppress(Unread):
            fewer = attempt_of(self.situation, facts, choices)
            is_same = fewer.obligation.problem == self.attempt.obligation.problem
            self.retrials += not is_same
            if is_same or (self.retrials <= _MOST_RETRIALS and _seems_to_pass(fewer)):
                self.passed[len(self.passed) - is_same :] = [fewer]
                return True
        return False


def _granted(strict: Situation, attempt: Attempt, customs: Sequence[Fact]) -> Granted | None:
    obligation = attempt.obligation
    usual = list(dict.fromkeys(fact.evidence for fact in obligation.facts if fact in customs))
    borrowed = list(dict.fromkeys(_borrowed(strict, attempt)))
    strictly = replace(attempt.choices, fixes_parameters=False, is_euclidean=False)
    facts = [fact for fact in attempt.facts if fact in (*strict.hypotheses, *strict.results)]
    plain = attempt_of(strict, facts, strictly)
    read = set(plain.obligation.reading)
    usual += [said for said in obligation.reading if said not in read and said.basis == "customary"]
    conditions = (*(said.fact for said in usual), *(said.still_holds for said in borrowed))
    own = strict.in_doubt | {fact.evidence for fact in strict.hypotheses}
    if not usual and own.issuperset(borrowed):
        # Nothing new was granted, so a failure with all of the step's own facts stands.
        whole = attempt_of(strict, (*strict.hypotheses, *strict.results), strictly)
        if whole.trial.failure:
            return None
    if conditions:
        return (
            Granted(attempt, (*usual, *borrowed), conditions) if len(conditions) <= _MOST_CONDITIONS else None
        )
    return Granted(plain, (), ()) if plain.trial.tested else None  # it only needed fewer facts


def _borrowed(strict: Situation, attempt: Attempt) -> Iterator[Evidence]:
    obligation, in_doubt = attempt.obligation, (strict.lenient or strict).in_doubt
    behind = (said for sources in obligation.sources.values() for said in sources)
    return (said for said in (*obligation.reading, *behind) if said in in_doubt)
