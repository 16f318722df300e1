"""What is given on one route to a closed form, and how a side condition is met: by proof, or by giving more.

Two kinds of formula may be added. A *case* is `x > pivot` when the unknown x is bounded from above: the other
case is harmless if the bound is at least the pivot. Anything else is a *condition*, which the result lists.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from occam_sym.kernel.logic import assume, detach
from occam_sym.kernel.theorem import Theorem
from occam_sym.relaxation.algebra import Algebra, coefficients, difference, factors
from occam_sym.relaxation.samples import Samples
from occam_sym.search.proving import Proving
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import ZERO, Like, Term, conjuncts, var

_SIDE_WORK, _SIDE_DEPTH = 250, 2
_WEAKER = {">": ">=", "<": "<="}


class DeadEnd(Exception):
    """This sequence of moves leads to no closed form."""


@dataclass
class Task:
    """The question, the prover and the sample points, which all sequences of moves share."""

    unknown: Term
    is_upper: bool
    proving: Proving
    algebra: Algebra
    samples: Samples
    comparisons: frozenset[Term]  # the givens that state the relation, and not merely its ranges
    proved: dict[Term, list[Theorem]] = field(default_factory=dict)
    unproved: set[tuple[Term, frozenset[Term]]] = field(default_factory=set)

    def case(self, pivot: Term) -> Term:
        return self.unknown > pivot if self.is_upper else self.unknown < pivot

    def is_case(self, formula: Term) -> bool:
        return formula.op in RELATIONS and formula is self.case(formula.args[1])


@dataclass
class Scope:
    task: Task
    given: tuple[Term, ...]
    added: tuple[Term, ...] = ()
    allows_cases: bool = True
    known: tuple[Theorem, ...] = ()  # what follows from the given, and the prover would not find by itself

    def establish(self, *choices: Term, may_assume: bool = False) -> Theorem:
        """Prove one of the `choices`, adding as few cases and conditions as will do.

        With `may_assume`, the first choice itself becomes a condition if nothing else proves it.
        """
        for choice in choices:
            if theorem := self.prove(choice):
                return theorem
        for more in self._additions(choices[0]):
            for choice in choices:
                if self._holds_at_samples(choice, more):
                    for enough in dict.fromkeys(
                        [self._weakest_additions(choice, more), self._not_strict(more), more]
                    ):
                        if theorem := self.prove(choice, enough):
                            self.added += tuple(f for f in enough if f in theorem.hypotheses)
                            return theorem
        wanted = choices[0]
        is_plain = wanted.free and self.task.unknown.name not in wanted.free and wanted.op != "=="
        if not (may_assume and is_plain and self.task.samples.meeting([*self.given, *self.added, wanted])):
            raise DeadEnd
        self.added += (wanted,)
        return assume(wanted)

    def prove(self, goal: Term, more: Sequence[Term] = ()) -> Theorem | None:
        task, facts = self.task, [*self.given, *self.added, *more]
        if goal in facts:
            return assume(goal)
        key = goal, frozenset([*facts, *(theorem.conclusion for theorem in self.known)])
        for known in task.proved.get(goal, ()):
            if known.hypotheses <= key[1]:
                return known
        if key in task.unproved or not self._holds_at_samples(goal, more):
            return None
        theorem = task.proving.prove([*facts, *self.known], goal, _SIDE_WORK, _SIDE_DEPTH)
        task.proving.session.allowed = math.inf  # that allowance was for this goal alone
        if theorem:
            task.proved.setdefault(goal, []).append(theorem)
        else:
            task.unproved.add(key)
        return theorem

    def use(self, lemma: str, *facts: Theorem, **values: Like) -> Theorem:
        """The lemma's conclusion. Its premises come from `facts`, or are proved."""
        return self.detached(self.task.proving.session.use(lemma, **values), *facts)

    def use_or_assume(self, lemma: str, *facts: Theorem, **values: Like) -> Theorem:
        """As `use`, but a premise that does not mention the unknown may become a condition."""
        return self.detached(self.task.proving.session.use(lemma, **values), *facts, may_assume=True)

    def detached(self, theorem: Theorem, *facts: Theorem, may_assume: bool = False) -> Theorem:
        if theorem.conclusion.op != "Implies":
            return theorem
        known = {fact.conclusion for fact in facts}
        asked = [premise for premise in conjuncts(theorem.conclusion.args[0]) if premise not in known]
        return detach(theorem, *facts, *(self.establish(premise, may_assume=may_assume) for premise in asked))

    def glue(self, goal: Term, premises: Sequence[Theorem], opaque: Sequence[Term]) -> Theorem:
        """Prove `goal` by logic and linear arithmetic on the `opaque` terms."""
        return self.task.proving.session.glue(goal, premises, opaque)

    def _holds_at_samples(self, claim: Term, more: Sequence[Term]) -> bool:
        task, facts = self.task, [*self.given, *self.added, *more]
        if task.samples.support(facts, claim):
            return True
        # A tiny penalty leaves a case so narrow that no point falls in it: look beyond the relation then.
        if not any(map(task.is_case, facts)) or task.samples.meeting(facts, 0):
            return False
        return task.samples.support([f for f in facts if f not in task.comparisons], claim)

    def _additions(self, claim: Term) -> Iterator[tuple[Term, ...]]:
        """Assumptions that an author may have left out, the likeliest first: a case, then x > 0, then x < 1."""
        if claim.op not in RELATIONS or claim.op == "==":
            return
        x = self.task.unknown
        own = sorted(claim.free - {x.name})
        others = sorted({name for formula in self.given for name in formula.free} - {x.name, *own})
        cases: list[tuple[Term, ...]] = [()]
        if x.name in claim.free and self.allows_cases:
            cases += [(self.task.case(pivot),) for pivot in self._pivots(claim)]
            cases += [(x > 0,)] if self.task.is_upper else [(x > 0,), (x < 0,)]
        positive = self._undecided([var(name) > 0 for name in own])
        all_positive = (*positive, *self._undecided([var(name) > 0 for name in others]))
        small = [(*all_positive, below) for below in self._undecided([var(name) < 1 for name in own])]
        for signs in dict.fromkeys([(), positive, all_positive, *small]):
            yield from (more for case in cases if (more := (*signs, *case)))

    def _undecided(self, formulas: list[Term]) -> tuple[Term, ...]:
        """The formulas that are neither proved nor ruled out by what is given."""
        return tuple(
            f for f in formulas if not self._holds_at_samples(Term("Not", [f]), ()) and not self.prove(f)
        )

    def _pivots(self, claim: Term) -> list[Term]:
        algebra, x = self.task.algebra, self.task.unknown
        roots = []
        for factor, _ in factors(algebra.expression(difference(claim)))[1]:
            line = coefficients(factor, algebra.expression(x))
            roots += [algebra.tidy(-line[1] / line[0])] if len(line) == 2 else []
        return [root for root in roots if x.name not in root.free and root is not ZERO]

    def _not_strict(self, more: tuple[Term, ...]) -> tuple[Term, ...]:
        return tuple(f if self.task.is_case(f) else Term(_WEAKER[f.op], f.args) for f in more)

    def _weakest_additions(self, claim: Term, more: tuple[Term, ...]) -> tuple[Term, ...]:
        for formula in reversed(more):
            rest = tuple(f for f in more if f is not formula)
            weaker = (*rest, *self._not_strict((formula,)))
            if self._holds_at_samples(claim, rest):
                more = rest
            elif self._holds_at_samples(claim, weaker):
                more = weaker
        return more
