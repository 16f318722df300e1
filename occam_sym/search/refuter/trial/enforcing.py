"""Makes an instance meet the facts: each clause is checked where it is used, and repaired until none is broken."""

from collections.abc import Callable
from typing import TypeVar

from occam_sym.search.refuter.trial.checks import Check
from occam_sym.search.refuter.trial.clauses import Clause
from occam_sym.search.refuter.trial.floats import NO_VALUE, TooMuchWork, Unsupported
from occam_sym.search.refuter.trial.outcomes import SampleSpaceGrew
from occam_sym.search.refuter.trial.planning import LAWS, Plan
from occam_sym.search.refuter.trial.repairs import Move, Repairer
from occam_sym.terms.term import Term

T = TypeVar("T")

_MOST_PASSES = {False: 7, True: 14}
_MOST_FAILED_DRAWS = 4  # how many instances a fact may spoil, before any has met it


class Unmet(ArithmeticError):
    """The instance breaks a fact, and no repair helped."""


class Fact:
    def __init__(self, clause: Clause, plan: Plan, claim: Term, is_checked: bool) -> None:
        self.clause, self.plan, self.claim, self.is_checked = clause, plan, claim, is_checked
        self.failed_draws = 0  # how many instances were discarded for breaking it
        self.loose = 0  # how often it could not be made tight
        self._check: Check | None = None
        self._repairer: Repairer | None = None

    @property
    def check(self) -> Check:
        plan = self.plan
        self._check = self._check or Check(
            self.clause, plan.evaluator, self.claim, (*plan.checked, *plan.built_in)
        )
        return self._check

    @property
    def repairer(self) -> Repairer:
        self._repairer = self._repairer or Repairer(self.check, self.plan)
        return self._repairer


class Enforcer:
    """Repairs instances until they meet the facts.

    A fact that no instance can be made to meet is *waived*: a claim that holds without it also holds with it. A
    failure counts only if every fact is met.
    """

    def __init__(self, plan: Plan, claim: Term) -> None:
        self.model = plan.model
        facts = [
            Fact(clause, plan, claim, clause in plan.checked) for clause in (*plan.checked, *plan.built_in)
        ]
        # Equations come first, since their repairs undo the others; the laws need every axis to be there.
        self.facts = sorted(
            facts, key=lambda f: (f.clause.core.op in LAWS, f.clause.is_universal, f.clause.core.op != "==")
        )
        self.waived: list[Fact] = []
        self._met = 0
        self._moves: list[Move] = []
        self.culprit: Fact | None = None

    def settle(self, read: Callable[[], T], is_thorough: bool = False, tightens: bool = False) -> T:
        """Repair the current instance until it meets the facts, and return `read()`. Raises if that cannot be done."""
        self._moves, self.culprit = [], None
        facts = [f for f in self.facts if is_thorough or (f.is_checked and f not in self.waived)]
        for fact in facts:
            fact.check  # noqa: B018  # building it makes its symbols record their uses
        try:
            found = self._settled(read, facts, is_thorough, tightens)
        except (*NO_VALUE, TooMuchWork) as error:
            is_too_slow = isinstance(error, TooMuchWork) and not self._met
            self._blame(isinstance(error, Unsupported) or is_too_slow, is_thorough)
            raise
        finally:
            self.model.records_uses = True
        self._met += 1
        for move in self._moves:
            move.score += 0.2 * (move.score < 1.5)
        return found

    def _blame(self, is_hopeless: bool, is_thorough: bool) -> None:
        for move in self._moves:
            move.score -= 0.2
        fact = self.culprit
        if fact and not is_thorough:
            fact.failed_draws += 1
            if is_hopeless or (fact.failed_draws >= _MOST_FAILED_DRAWS and not self._met):
                self.waived.append(fact)

    def _settled(self, read: Callable[[], T], facts: list[Fact], is_thorough: bool, tightens: bool) -> T:
        model, passes = self.model, 0
        if is_thorough:
            model.forget(model.symbols.values())
        while passes < _MOST_PASSES[is_thorough]:
            model.records_uses, self.culprit, moved = True, None, len(self._moves)
            model.asked.clear()
            trouble: Exception | None = None
            try:
                try:
                    found = read()
                except Unsupported:
                    raise
                except NO_VALUE as error:  # a repair may yet give it a value
                    trouble = error
                self.culprit = self._one_pass(facts, is_thorough, passes, tightens)
            except SampleSpaceGrew:
                continue
            passes += 1
            is_stale = any(len(model.instance.seen.get(symbol, ())) > n for symbol, n in model.asked.items())
            if any(move.is_of_an_argument for move in self._moves[moved:]):
                model.instance.seen.clear()
                is_stale = True
            if is_stale:
                model.forget(model.symbols.values())
            elif self.culprit is None and trouble:
                raise trouble
            elif self.culprit is None:
                return found
        raise Unmet

    def _one_pass(self, facts: list[Fact], is_thorough: bool, passes: int, tightens: bool) -> Fact | None:
        """Check and repair each fact once. Returns the last fact that needed repair, or None."""
        model, broken = self.model, None
        for fact in facts:
            check, self.culprit = fact.check, fact
            # The points that a fact about all reals brings in would bring in others, without end.
            model.records_uses = not fact.clause.is_universal or (
                is_thorough and passes == 0 and not check.is_sampled
            )
            is_tight = model.rng.random() < model.instance.strategy.tight
            wants_equality = tightens and is_tight and not passes and self._may_tighten(fact)
            for binding in check.bindings(is_thorough):
                if check.holds(binding):
                    if not (wants_equality and fact.loose < 2):
                        continue
                    fact.loose += fact.repairer.repair(binding, True, most_moves=1) is None
                elif move := fact.repairer.repair(binding, is_tight and passes < 2):
                    self._moves.append(move)
                    fact.is_checked = True
                else:
                    raise Unmet
                broken = fact
        return broken

    def _may_tighten(self, fact: Fact) -> bool:
        is_solved = fact.clause in fact.plan.owners
        return fact.clause.core.op in ("<=", ">=") and not is_solved and not fact.clause.is_universal
