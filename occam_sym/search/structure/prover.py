"""Takes a goal's logic apart and tries the tactics, in rounds that look ever further into the binders."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import cast

from occam_sym.kernel.logic import gather
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core import engine
from occam_sym.search.core.context import Context
from occam_sym.search.core.facts import Circular
from occam_sym.search.core.forms import names, outside_binders
from occam_sym.search.core.session import Session, backwards, joined, part, rewritten, right
from occam_sym.search.prover import TacticSearch
from occam_sym.search.structure import (
    arithmetic,
    existence,
    integrals,
    laws,
    named,
    nests,
    norms,
    pairs,
    reshaping,
    stepwise,
    termwise,
)
from occam_sym.search.structure.binders import BinderNormaliser
from occam_sym.search.structure.definitions import Definitions
from occam_sym.search.structure.examples import by_example
from occam_sym.search.structure.handing_over import by_elementary_search
from occam_sym.search.structure.matching import functions
from occam_sym.search.structure.questions import answer
from occam_sym.search.structure.scope import Scope, Style
from occam_sym.search.structure.screening import Screen
from occam_sym.search.tactics import logic
from occam_sym.terms.binding import canonical
from occam_sym.terms.signature import BINDERS, RELATIONS
from occam_sym.terms.term import FALSE, ONE, ZERO, Term, apply, conjuncts

_DEPTH = 5
_ELEMENTARY_WORK = 150


@dataclass(frozen=True)
class Descent:
    """`depth` is how many more binders and functions may be entered; with `effort`, the elementary prover helps."""

    depth: int = _DEPTH
    effort: int = 0
    is_flat: bool = False  # whether each binder is a mere number

    def __call__(self, context: Context, goal: Term) -> Theorem | None:
        scope = cast(Scope, context)
        if theorem := scope.known.get(canonical(goal)):
            return theorem
        key = "searched", self.effort, goal, scope.compared
        if self.depth <= scope.notes.get(key, -1):
            return None
        scope.session.spend(0.2)
        scope.notes[key] = _DEPTH  # no goal is tried within itself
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
        attempt = _Comparison(scope, goal, replace(self, depth=self.depth - 1))
        for tactic in attempt.tactics():
            if theorem := _guarded(tactic):
                return theorem
        return None

    def _by_witnesses(self, scope: Scope, goal: Term) -> Theorem | None:
        return _guarded(lambda: logic.by_witnesses(scope, goal, self))  # type: ignore[arg-type]

    def _by_logic(self, scope: Scope, goal: Term) -> Theorem | None:
        if goal.op == "Implies":
            return scope.implying(goal.args[0], goal.args[1], self)
        if goal.op in ("And", "ForAll"):
            return logic.by_parts(scope, goal, self)  # type: ignore[arg-type]
        if theorem := scope.quick(goal):
            return theorem
        if goal.op == "Integrable":
            for theorem in filter(None, named.instances(scope, [Term("integral", goal.args)], self)):
                scope.remember(theorem)
                if converges := existence.integrable(scope, goal):
                    return converges
            theorem = integrals.evaluated(scope, Term("integral", goal.args), replace(self, effort=1))
            return theorem and part(theorem, 0)
        if goal.op == "Exists":
            return by_example(scope, goal, self)
        if goal.op == "False":
            for denial in (c.theorem for c in scope.clauses() if c.pattern.op == "Not" and not c.path):
                if holds := scope.quick(denial.conclusion.args[0]):
                    return scope.session.glue(goal, [denial, holds], [holds.conclusion])
            return arithmetic.consequence(
                scope, goal, scope.relevant([c.pattern for c in scope.clauses()][:3], [1])
            )
        if goal.op in ("Equivalent", "Or", "Not"):
            return logic.by_parts(scope, goal, self)  # type: ignore[arg-type]
        return None


def _guarded(tactic: Callable[[], Theorem | None]) -> Theorem | None:
    """A step that the kernel refuses only ends this try."""
    try:
        return tactic()
    except (Rejected, Circular, ZeroDivisionError):
        return None


class _Comparison:
    """The tries at one comparison. What one of them finds out stays among the `facts` for the next."""

    def __init__(self, scope: Scope, goal: Term, onward: Descent) -> None:
        self.scope, self.goal, self.onward = scope, goal, onward
        self.facts: list[Theorem] = []
        self._seen: set[Term] = set()

    def tactics(self) -> Iterator[Callable[[], Theorem | None]]:
        scope, goal, onward = self.scope, self.goal, self.onward
        yield self._as_an_identity
        yield lambda: self._with_facts([1, 0])
        if onward.depth < 0 or scope.style.screen.fails(scope.closed(goal)):
            return
        yield lambda: self._with_facts([2, 1, 0], engine.BRIEF)
        if onward.is_flat:
            yield self._elementary
            return
        if not names(goal).isdisjoint(BINDERS) or not names(self._target()).isdisjoint(BINDERS):
            yield (
                lambda: (
                    self._with(norms.inequalities(scope, goal, self._formulas())) if goal.op != "==" else None
                )
            )
            if scope.style.opens_binders:
                yield lambda: self._with(nests.in_one_order(scope, self._sums()))
                yield lambda: self._with(nests.aligned(scope, self._sums()))
            yield lambda: self._with(
                integrals.values(scope, [goal, *self._formulas()], replace(onward, effort=1))
            )
            yield lambda: self._with(integrals.adjacent(scope, self._sums()))
            yield self._by_telescoping
            yield lambda: self._with(laws.two_values(scope, [goal, *self._formulas()]))
            if goal.op != "==":
                yield lambda: self._with(laws.tail_bounds(scope, goal, onward))
                yield lambda: self._with(named.instances(scope, [goal, self._target()], onward))
                yield lambda: self._with(named.maximal_inequality(scope, goal, onward))
            comparisons = [self._by_pairs, lambda: termwise.by_terms(scope, goal, self.facts, onward)]
            yield from comparisons[:: -1 if len(self._sums(with_facts=False)) > 2 else 1]
            if not scope.style.opens_binders or scope.style.rewrites:
                yield lambda: stepwise.by_steps(scope, goal, replace(onward, effort=2, is_flat=True))
            yield lambda: reshaping.by_isolating(scope, goal, self.facts, onward)
            yield self._over_one_domain
            if goal.op != "==":
                yield lambda: self._with(laws.moment_bounds(scope, goal), engine.BRIEF)
            yield self._by_summed_facts
        yield lambda: stepwise.by_induction(scope, goal, onward)
        if onward.effort:
            yield self._elementary
        if goal.op == "==" and "Sup" in names(scope.normal.of(goal.args[0] - goal.args[1])):
            yield self._both_ways

    def _as_an_identity(self) -> Theorem | None:
        target = right(self.scope.normal.formula(self.goal))
        return None if target.free or functions(target) else arithmetic.consequence(self.scope, self.goal, [])

    def _target(self) -> Term:
        try:
            return right(self.scope.normal.formula(self.goal))
        except (Rejected, Circular):
            return self.goal

    def _formulas(self) -> list[Term]:
        return [fact.conclusion for fact in self.facts]

    def _sums(self, with_facts: bool = True) -> list[Term]:
        facts = self.scope.normalised(self.facts if with_facts else [])
        formulas = [right(self.scope.normal.formula(self.goal)), *(f.normal.conclusion for f in facts)]
        return [t for t in outside_binders(*formulas) if t.op == "integral" and t not in self.scope.compared]

    def _with_facts(self, reach: list[int], effort: engine.Effort = engine.LIGHT) -> Theorem | None:
        scope, terms = self.scope, [self.goal, right(self.scope.normal.formula(self.goal))]
        facts = scope.relevant(terms, reach)
        extra = arithmetic.about_binders(scope, [*terms, *(t.conclusion for t in facts)], True)
        if effort is not engine.LIGHT and "Sup" in names(self.goal):
            facts += scope.relevant([*terms, *(t.conclusion for t in extra)], [0])
        facts += extra
        is_worth_it = effort is engine.LIGHT or any(t.op in ("log", "exp") for t in outside_binders(terms[1]))
        return self._with(facts, effort, anyway=is_worth_it)

    def _with(
        self, found: Iterable[Theorem | None], effort: engine.Effort = engine.LIGHT, anyway: bool = False
    ) -> Theorem | None:
        parts = (gather(formula, t) for t in found if t for formula in conjuncts(t.conclusion))
        new = {canonical(t.conclusion): t for t in parts if canonical(t.conclusion) not in self._seen}
        self._seen |= new.keys()
        self.facts += new.values()
        return arithmetic.consequence(self.scope, self.goal, self.facts, effort) if new or anyway else None

    def _by_pairs(self) -> Theorem | None:
        done: set[Term] = set()
        for small, large in pairs.likely_pairs(self.goal, self.facts):
            if done.isdisjoint((small, large)) and self.scope.normal.of(small) not in self.scope.compared:
                found = pairs.compared(self.scope, small, large, self.goal.op == "==", self.onward)
                done |= {small, large} if found else set()
                if theorem := self._with([found]):
                    return theorem
        return None

    def _by_telescoping(self) -> Theorem | None:
        scope = self.scope
        if scope.style.opens_binders:
            return None
        return self._with(nests.by_shifts(scope, self._sums())) or self._with(
            nests.aligned(scope, self._sums())
        )

    def _over_one_domain(self) -> Theorem | None:
        """Sums over several domains are brought over one, and then compared by their terms."""
        scope, sums = self.scope, self._sums(with_facts=False)
        domains = list(dict.fromkeys(canonical(t.args[1]) for t in sums))
        if len(domains) < 2:
            return None
        options = [list(nests.over_a_wider_domain(scope, sums))]
        options += [
            list(filter(None, (nests.outermost(scope, t, domain) for t in sums))) for domain in domains
        ]
        normal = scope.normal.formula(self.goal)
        for equations in filter(None, options):
            restated = joined(normal, rewritten(right(normal), *equations))
            if theorem := termwise.by_terms(scope, right(restated), self.facts, self.onward):
                return backwards(restated, theorem)
        return None

    def _by_summed_facts(self) -> Theorem | None:
        found = list(filter(None, termwise.summed_facts(self.scope, self.goal)))
        if not found:
            return None
        found += arithmetic.about_binders(self.scope, [t.conclusion for t in found], False)
        return (
            self._with(found) or self._by_telescoping() or self._with(nests.aligned(self.scope, self._sums()))
        )

    def _elementary(self) -> Theorem | None:
        session = self.scope.session
        with session.at_most(_ELEMENTARY_WORK * self.onward.effort):
            session.round_ends = session.allowed
            tries = (
                by_elementary_search(self.scope, self.goal, self.facts, s)
                for s in (TacticSearch(0), TacticSearch(3, 1))
            )
            return next(filter(None, tries), None)
        return None

    def _both_ways(self) -> Theorem | None:
        a, b = self.goal.args
        both = self.onward(self.scope, apply("And", a <= b, a >= b))
        return both and self.scope.session.glue(self.goal, [both], [a, b])


_ROUNDS = (Descent(depth=0), Descent(), Descent(effort=1), Descent(effort=3))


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
        yield (plain := self._root(False))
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
        """At the indices that the facts themselves speak of, and at a new point of each domain."""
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
        """No one view may take more than half of the work that is left."""
        session = self._session
        for descent in _ROUNDS:
            for scope in self._views(goal):
                with session.at_most((session.allowed - session.spent) * 0.5):
                    if theorem := descent(scope, goal):
                        return theorem
        return None
