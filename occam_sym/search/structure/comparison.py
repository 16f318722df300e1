"""One comparison to be proved, with the facts that the tactics have derived for it so far."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from occam_sym.kernel.logic import gather
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core import engine
from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.session import right
from occam_sym.search.structure import arithmetic
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import canonical
from occam_sym.terms.term import Term, conjuncts

MOST_DEPTH = 5


@dataclass(frozen=True)
class Descent(ABC):
    """The search for the subgoals that a tactic leaves, with its limits. `prover.py` implements it."""

    depth: int = MOST_DEPTH  # how many more binders and functions may be entered
    effort: int = 0  # above 0, the prover of elementary inequalities helps
    is_flat: bool = False  # whether binders stay closed, so that each counts as an unknown number

    @abstractmethod
    def __call__(self, context: Context, goal: Term) -> Theorem | None: ...


class Comparison:
    def __init__(self, scope: Scope, goal: Term, onward: Descent) -> None:
        self.scope, self.goal, self.onward = scope, goal, onward
        self._facts: dict[Term, Theorem] = {}

    @property
    def facts(self) -> list[Theorem]:
        return list(self._facts.values())

    @property
    def target(self) -> Term:
        """The goal in normal form."""
        return right(self.scope.normal.formula(self.goal))

    @property
    def formulas(self) -> list[Term]:
        """The goal and the facts, as they are written."""
        return [self.goal, *(fact.conclusion for fact in self.facts)]

    def sums(self, with_facts: bool = True) -> list[Term]:
        """The sums of the goal and the facts in normal form, except those that are being compared by their terms."""
        facts = self.scope.normalised(self.facts if with_facts else [])
        terms = outside_binders(self.target, *(fact.normal.conclusion for fact in facts))
        return [t for t in terms if t.op == "integral" and t not in self.scope.compared]

    def with_facts(
        self, found: Iterable[Theorem | None], effort: engine.Effort = engine.LIGHT, anyway: bool = False
    ) -> Theorem | None:
        """Add these facts, and try the goal by arithmetic if any of them is new."""
        before = len(self._facts)
        for theorem in filter(None, found):
            for formula in conjuncts(theorem.conclusion):
                self._facts.setdefault(canonical(formula), gather(formula, theorem))
        is_worth_it = anyway or len(self._facts) > before
        return arithmetic.consequence(self.scope, self.goal, self.facts, effort) if is_worth_it else None
