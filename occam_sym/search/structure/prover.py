"""Takes a goal's logic apart and tries the tactics, in rounds that look ever further into the binders."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import cast

from occam_sym.kernel.logic import gather
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.facts import Circular
from occam_sym.search.core.forms import names
from occam_sym.search.core.session import Session
from occam_sym.search.structure import (
    arithmetic,
    divergences,
    existence,
    integral_test,
    integrals,
    named,
    pairs,
    peaks,
    substitution,
)
from occam_sym.search.structure.binders import BinderNormaliser
from occam_sym.search.structure.comparison import MOST_DEPTH, Comparison, Descent
from occam_sym.search.structure.definitions import Definitions
from occam_sym.search.structure.examples import by_example
from occam_sym.search.structure.matching import functions
from occam_sym.search.structure.questions import answer
from occam_sym.search.structure.scope import Scope, Style
from occam_sym.search.structure.screening import Screen
from occam_sym.search.structure.symmetrization import compared_means
from occam_sym.search.structure.tactics import methods
from occam_sym.search.structure.tail_bounds import has_a_sub_gaussian_tail
from occam_sym.search.tactics import logic
from occam_sym.terms.binding import canonical
from occam_sym.terms.signature import BINDERS, RELATIONS
from occam_sym.terms.term import FALSE, ONE, ZERO, Term, apply


class _Search(Descent):
    def __call__(self, context: Context, goal: Term) -> Theorem | None:
        scope = cast(Scope, context)
        if theorem := scope.known.get(canonical(goal)):
            return theorem
        key = "searched", self.effort, goal, scope.compared
        if self.depth <= scope.notes.get(key, -1):
            return None
        scope.session.spend(0.2)
        scope.notes[key] = MOST_DEPTH  # no goal is tried within itself
        try:
            theorem = self._proof(scope, goal)
        finally:
            del scope.notes[key]
        if theorem:
            scope.remember(theorem)
        else:
            scope.notes[key] = self.depth
        return theorem

    def _proof(self, scope: Scope, goal: Term) -> Theorem | None:
        if goal.op not in RELATIONS:
            return _guarded(lambda: self._by_logic(scope, goal)) or self._by_witnesses(scope, goal)
        if theorem := scope.by_clauses(goal):
            return theorem
        if scope.style.screen.has_failed(scope.closed(goal)):
            return None
        comparison = Comparison(scope, goal, replace(self, depth=self.depth - 1))
        tries = (_guarded(partial(method, comparison)) for method in methods(comparison))
        return _guarded(lambda: next(filter(None, tries), None))

    def _by_witnesses(self, scope: Scope, goal: Term) -> Theorem | None:
        return _guarded(lambda: logic.by_witnesses(scope, goal, self))

    def _by_logic(self, scope: Scope, goal: Term) -> Theorem | None:
        if goal.op == "Implies":
            return scope.implying(goal.args[0], goal.args[1], self)
        if goal.op in ("And", "ForAll"):
            return logic.by_connective(scope, goal, self)
        if theorem := scope.quick(goal):
            return theorem
        if goal.op == "Integrable":
            for theorem in filter(None, named.instances(scope, [Term("integral", goal.args)], self)):
                scope.remember(theorem)
                if converges := existence.integrable(scope, goal):
                    return converges
            theorem = integrals.evaluated(scope, Term("integral", goal.args), _Search(effort=1))
            theorem = theorem or substitution.converges(scope, goal)
            bounds = integral_test.series_bound(scope, Term("integral", goal.args), replace(self, effort=1))
            found = [theorem] if theorem else list(bounds)
            return gather(goal, *found) if found else None
        if goal.op in ("HasSup", "HasInf") and scope.style.opens_binders and self.depth:
            return peaks.exists(scope, goal, replace(self, effort=1))
        if goal.op == "Equivalent" and (theorem := pairs.by_bodies(scope, goal, self)):
            return theorem
        if goal.op == "Or" and (finite := list(filter(None, divergences.finite_tests(scope, goal)))):
            return arithmetic.consequence(scope, goal, finite)
        if goal.op == "Exists":
            return by_example(scope, goal, self)
        if goal.op == "False":
            for denial in (c.theorem for c in scope.clauses() if c.pattern.op == "Not" and not c.path):
                if holds := scope.quick(denial.conclusion.args[0]):
                    return scope.session.glue(goal, [denial, holds], [holds.conclusion])
            return arithmetic.consequence(
                scope, goal, scope.relevant([c.pattern for c in scope.clauses()][:3], [1])
            )
        return logic.by_connective(scope, goal, self)


def _guarded(tactic: Callable[[], Theorem | None]) -> Theorem | None:
    """Run the tactic. If the kernel refuses one of its steps, only this attempt fails."""
    try:
        return tactic()
    except (Rejected, Circular, ZeroDivisionError):
        return None


_ROUNDS = (_Search(depth=0), _Search(), _Search(effort=1), _Search(effort=3))


class Structure:
    """The search for goals under one set of facts. Each way of looking at binders has its own tree of scopes."""

    def __init__(self, session: Session, given: Sequence[Theorem]) -> None:
        self._session, self._given = session, list(given)
        self._roots: dict[object, Scope] = {}
        self.screen = Screen(session, [fact.conclusion for fact in given])

    def _root(self, opens_binders: bool, definitions: Definitions | None = None) -> Scope:
        key = opens_binders, definitions and tuple(definitions.rules)
        if key not in self._roots:
            self._roots[key] = Scope(
                self._session, Style(BinderNormaliser, answer, self.screen, opens_binders, definitions)
            )
            self._roots[key].learn(*self._given)
        return self._roots[key]

    def learn(self, theorem: Theorem) -> None:
        self._given.append(theorem)
        for root in self._roots.values():
            root.learn(theorem)

    def _views(self, goal: Term) -> Iterator[Scope]:
        plain = self._root(False)
        if compared_means(plain, goal):  # symmetrization needs the opened view, and the plain one is costly
            yield self._root(True)
        yield plain
        if not names(goal).isdisjoint(BINDERS):
            yield self._root(True)
        unfolded: set[str] = set()
        for depth in (1, 4):
            near = [fact.conclusion for fact in plain.relevant([goal], [1])] if depth > 1 else []
            definitions = Definitions(list(plain.clauses()), [goal, *near], depth)
            if definitions.rules.keys() != unfolded:
                unfolded = set(definitions.rules)
                yield self._root(True, definitions)

    def is_contradictory(self) -> bool:
        """Whether the facts contradict each other, at their own indices or at a new point of each domain."""
        scope = self._root(False)
        for binder in {canonical(f.args[1]): f for f in scope.stated if f.op == "ForAll"}.values():
            if binder.args[1].op in ("where", "set", "space"):  # it may be empty
                continue
            if binder.args[1].op in ("range", "interval") and not scope.quick(
                Term("<=", binder.args[1].args)
            ):
                continue
            scope = scope.entering(binder)[1]
        general = [c for c in scope.clauses() if c.is_arithmetic and c.binders]
        found = [scope.instance(c, values, True) for c in general for values in scope.completed(c, {})]
        # A fact about all reals also says that it is defined at them all, and it may well not be.
        explicit = [c for c in scope.clauses() if c.binders and not functions(c.pattern)]
        for clause, value in product(explicit, (ZERO, -ONE / 2)):
            found.append(theorem := scope.instance(clause, {x: value for x, _ in clause.binders}))
            if theorem and value is not ZERO and theorem.conclusion is apply("Integer", value):
                return True
        ground = [c.pattern for c in scope.clauses() if not c.binders]
        facts = [*filter(None, found), *scope.relevant(ground, [0])]
        facts += arithmetic.about_binders(scope, [fact.conclusion for fact in facts], False)
        return arithmetic.consequence(scope, FALSE, facts) is not None

    def at_once(self, goal: Term) -> Theorem | None:
        return self._root(False).quick(goal)

    def prove(self, goal: Term) -> Theorem | None:
        """Try each view of the binders. No view may take more than half of the remaining work."""
        session = self._session
        # Arithmetic on the facts behind such a tail is costly, and of no use.
        if has_a_sub_gaussian_tail(self._root(False), goal):
            with session.at_most((session.allowed - session.spent) * 0.6):
                if theorem := _Search()(self._root(True), goal):
                    return theorem
        for descent in _ROUNDS:
            for scope in self._views(goal):
                with session.at_most((session.allowed - session.spent) * 0.5):
                    if theorem := descent(scope, goal):
                        return theorem
        return None
