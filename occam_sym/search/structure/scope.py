"""The facts at one place among the binders. None is instantiated or normalised until a goal calls for it."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from dataclasses import dataclass
from itertools import islice, product

from occam_sym.kernel.logic import assume, detach, discharge, gather, membership, specialise
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.facts import Circular, Fact
from occam_sym.search.core.forms import names, outside_binders
from occam_sym.search.core.normal import Normaliser
from occam_sym.search.core.restating import negation_pushed
from occam_sym.search.core.session import Session, forwards
from occam_sym.search.structure.clauses import Clause, clauses, defines_another, is_arithmetic, letter, linked
from occam_sym.search.structure.matching import Values, best_values, entries, functions, match
from occam_sym.search.structure.screening import Screen
from occam_sym.terms.binding import canonical, replace, same
from occam_sym.terms.signature import BINDERS
from occam_sym.terms.term import REALS, SAMPLE, TRUE, ZERO, Term, all_of, conjuncts, unrestricted, var

_MOST_NESTING = 12
_MOST_INSTANCES, _MOST_FACTS = 6, 24


@dataclass(frozen=True)
class Style:
    """One view of the goal: how far normal forms go, and which function answers side questions."""

    normaliser: Callable[["Scope"], Normaliser]
    answer: Callable[["Scope", Term], Theorem | None]
    screen: Screen
    opens_binders: bool = False
    rewrites: Callable[["Scope", Term], Theorem | None] | None = None  # unfolds the user's definitions


def _layered(outer: MutableMapping[Term, Theorem]) -> ChainMap[Term, Theorem]:
    """A new layer on top of `outer`, through which what the outer scope learns later is still seen."""
    return outer.new_child() if isinstance(outer, ChainMap) else ChainMap({}, outer)


class Scope(Context):
    """The facts under the binders entered so far. It has a `Context`'s interface, so the normaliser serves both."""

    def __init__(self, session: Session, style: Style, outer: "Scope | None" = None) -> None:
        super().__init__(session, lambda _, goal: style.answer(self, goal))
        self.style, self.outer = style, outer
        self.known = _layered(outer.known) if outer else ChainMap()
        self.stated = _layered(outer.stated) if outer else ChainMap()
        self._suppositions: list[Term] = []
        self.compared = outer.compared if outer else frozenset()
        self.retired = outer.retired if outer else frozenset()
        self.point: Term | None = None  # set where all that this scope adds is a point of a domain
        self.points: list[tuple[Term, Term]] = list(outer.points) if outer else []
        self._normal = style.normaliser(self)
        self._clauses: list[Clause] = []
        self._inner: dict[object, Scope] = {}

    # The tree of scopes

    def home(self, term: Term) -> "Scope":
        """The outermost scope that knows as much of `term` as this one."""
        scope = self
        while scope.outer and scope.point is not None and scope.point.name not in term.free:
            scope = scope.outer
        return scope

    def entering(self, binder: Term) -> tuple[Term, "Scope"]:
        domain = binder.args[1]
        if canonical(domain) not in self._inner:
            self.session.spend(0.1)
            inside = self._inner[canonical(domain)] = Scope(self.session, self.style, self)
            inside.point = self.session.point(binder, tuple(x for x, _ in self.points))
            inside.points.append((inside.point, domain))
            inside.learn(*map(assume, conjuncts(membership(inside.point, domain))))
        inside = self._inner[canonical(domain)]
        return inside.points[-1][0], inside

    def extended(self, *theorems: Theorem, **_: object) -> "Scope":
        key = tuple((canonical(t.conclusion), t.hypotheses) for t in theorems)
        if key not in self._inner:
            self._inner[key] = Scope(self.session, self.style, self)
            self._inner[key].learn(*theorems)
            self._inner[key]._suppositions = [theorem.conclusion for theorem in theorems]
        return self._inner[key]

    def supposing(self, formula: Term) -> "Scope":
        return self if formula is TRUE else self.extended(assume(formula))

    def closed(self, goal: Term) -> Term:
        """`goal` under the quantifiers and suppositions of this scope, as a claim about the outermost one."""
        if self.outer is None:
            return goal
        if self.point is None:
            return self.outer.closed(Term("Implies", [all_of(self._suppositions), goal]))
        return self.outer.closed(Term("ForAll", [*self.points[-1], goal]))

    # Facts

    def learn(self, *theorems: Theorem) -> None:
        for theorem in theorems:
            for part in conjuncts(theorem.conclusion):
                if canonical(part) not in self.stated:
                    fact = theorem if part is theorem.conclusion else gather(part, theorem)
                    self.known[canonical(part)] = self.stated[canonical(part)] = fact
                    if part.op == "Not" and (pushed := negation_pushed(self, fact)):
                        self.learn(pushed)
                    else:
                        self._clauses += clauses(fact)
                    if part.op == "Binomial":
                        count, m, p = part.args
                        self.learn(
                            detach(self.session.use("binomial_values", K=count.args[::2], m=m, p=p), fact)
                        )
        self.failed.clear()

    def clauses(self) -> Iterator[Clause]:
        """The clauses, the latest first, since a step most often rests on the facts just before it."""
        scope: Scope | None = self
        while scope:
            yield from reversed(scope._clauses)
            scope = scope.outer

    def instance(self, clause: Clause, values: Values, keeps_premises: bool = False) -> Theorem | None:
        """The clause at these values. With `keeps_premises`, a comparison that is not known to hold stays as a
        premise.
        """
        theorem: Theorem | None = clause.theorem
        kept: list[Term] = []
        for step in clause.path:
            self.session.spend(0.03)
            if theorem is None:
                return None
            if isinstance(step, int):
                theorem = gather(conjuncts(theorem.conclusion)[step], theorem)
                continue
            if step is not None:
                is_guarded = membership(values[step], theorem.conclusion.args[1]) is not TRUE
                theorem = specialise(theorem, values[step])
                if not is_guarded:
                    continue
            theorem = self._detached(theorem, kept if keeps_premises else None)
        return discharge(all_of(kept), theorem) if theorem and kept else theorem

    def _detached(self, implication: Theorem, kept: list[Term] | None) -> Theorem | None:
        proofs = []
        for premise in conjuncts(implication.conclusion.args[0]):
            proof = self.quick(premise)
            if proof is None and (kept is None or not is_arithmetic(premise)):
                return None
            if proof is None and kept is not None:
                kept.append(premise)
            proofs.append(proof or assume(premise))
        return detach(implication, *proofs)

    def completed(self, clause: Clause, values: Values) -> Iterator[Values]:
        """A variable that no match has fixed gets a point of its domain, or the variable of the same letter."""
        missing = [(x, replace(domain, values)) for x, domain in clause.binders if x not in values]
        lacks_an_outcome = SAMPLE in {d for _, d in missing} - {where for _, where in self.points}
        if lacks_an_outcome and "ExpectGiven" in names(clause.pattern):
            return  # a conditional mean at no outcome in particular is of no use
        for points in islice(product(*(self._likely(x, domain) for x, domain in missing)), 2):
            yield values | dict(zip((x for x, _ in missing), points, strict=True))

    def _likely(self, x: Term, domain: Term) -> list[Term]:
        points = self.points[::-1]
        if domain is not REALS:
            whole = unrestricted(domain)
            alike = [p for p, where in points if same(unrestricted(where), whole)]
            if alike or whole.op == "measure":
                return alike or [ZERO] * (domain is SAMPLE)
        reals = [p for p, where in points if where is REALS]
        return [p for p, _ in points if letter(p) == letter(x)][:1] or [*reals[:1], var(letter(x))]

    def instances(
        self, clause: Clause, targets: Sequence[Term], keeps_premises: bool = True, is_wide: bool = False
    ) -> list[Theorem]:
        """The clause, at the values where it speaks of the `targets`."""
        guesses = (
            best_values(clause.triggers, targets, _MOST_INSTANCES, is_wide and not clause.is_recurrence)
            if clause.binders
            else []
        )
        self.session.spend(0.05 * len(clause.triggers))
        if not guesses and any(entry in clause.triggers for entry in entries(clause.pattern)):
            return []
        tries = (
            self._instance_once(clause, values, keeps_premises)
            for guess in guesses or [{}]
            for values in self.completed(clause, guess)
        )
        return list(filter(None, tries))

    def _instance_once(self, clause: Clause, values: Values, keeps_premises: bool) -> Theorem | None:
        key = clause, frozenset(values.items()), keeps_premises
        if key not in self.notes:
            self.notes[key] = None  # so that no instance is needed for its own premises
            try:
                theorem = self.instance(clause, values, keeps_premises)
            finally:
                del self.notes[key]
            self.notes[key] = theorem
        known: Theorem | None = self.notes[key]
        return known

    def by_clauses(self, goal: Term) -> Theorem | None:
        """Prove the goal from a fact whose conclusion matches it."""
        for clause in self.clauses():
            is_alike = clause.pattern.op == goal.op and functions(clause.pattern) <= functions(goal)
            if clause.path and is_alike and not (clause.is_plain and clause.is_arithmetic and clause.binders):
                guess = match(clause.pattern, goal, {})
                for values in () if guess is None else self.completed(clause, guess):
                    theorem = self._instance_once(clause, values, False)
                    if theorem and same(theorem.conclusion, goal):
                        return theorem if theorem.conclusion is goal else gather(goal, theorem)
        return None

    def relevant(self, terms: Sequence[Term], reach: Sequence[int]) -> list[Theorem]:
        """The facts about `terms` that may help to prove something of them."""
        found, remote = self._about(terms, reach)
        return [found[formula] for formula in linked(list(found), remote, terms)]

    def _about(self, terms: Sequence[Term], reach: Sequence[int]) -> tuple[dict[Term, Theorem], set[Term]]:
        """The facts about `terms`, and which of those facts are remote.

        Each entry of `reach` is one round of collecting, with the greatest `Clause.distance` that the round accepts.
        """
        found: dict[Term, Theorem] = {}
        remote: set[Term] = set()
        candidates = [clause for clause in self.clauses() if clause.is_arithmetic]
        for farthest in reach:
            sources = [*terms, *(theorem.conclusion for theorem in found.values())]
            in_play = frozenset().union(*(term.free | functions(term) for term in sources))
            targets = list(
                dict.fromkeys([*(e for t in sources for e in entries(t)), *outside_binders(*sources)])
            )
            distances = {c: d for c in candidates if (d := c.distance(in_play)) is not None and d <= farthest}
            self.session.spend(len(candidates) / 100)
            for clause in sorted(distances, key=distances.__getitem__):
                if len(found) < _MOST_FACTS or clause.is_plain:
                    new = {
                        canonical(t.conclusion): t
                        for t in self.instances(clause, targets, is_wide=reach[0] > 1)
                    }
                    remote |= new.keys() - found.keys() if distances[clause] > 1 else set()
                    found |= new
            near = [formula for formula in found if formula not in remote]
            for formula in [f for f in found if f in remote and defines_another(f, [*terms, *near])]:
                del found[formula]
            # A recurrence is not followed beyond the indices that the goal has.
            candidates = [c for c in candidates if c not in distances or (c.binders and not c.is_recurrence)]
        return found, remote

    def normalised(self, theorems: Iterable[Theorem]) -> list[Fact]:
        found = []
        for theorem in theorems:
            try:
                with self.normal.aside():
                    found.append(
                        Fact(theorem, forwards(self.normal.formula(theorem.conclusion), theorem), True)
                    )
            except (Circular, Rejected):
                continue
        return found

    def notice(self, term: Term) -> None:
        """Collect the facts about `term` in `self.facts`, where the tactics of a `Context` look for them."""
        self.facts = self.normalised(self._about([term], [1])[0].values())

    # Side questions

    def known_sign(self, term: Term) -> Theorem | None:
        theorem = super().known_sign(term)
        return theorem and self.quick(Term(theorem.conclusion.op, [term, ZERO]))

    def quick(self, goal: Term) -> Theorem | None:
        if theorem := self.known.get(canonical(goal)):
            # The rules of arithmetic want the bound variables named just as in the question.
            return theorem if theorem.conclusion is goal else gather(goal, theorem)
        if (home := self.home(goal)) is not self:
            # A fact may say this for each point of a domain, and so only where there is a point.
            return home.quick(goal) or (self.by_clauses(goal) if goal.op in BINDERS else None)
        if goal in self.failed or self.session.nesting >= _MOST_NESTING:
            return None
        self.failed[goal] = 0  # also stops the question from being asked within itself
        self.session.nesting += 1
        try:
            with self.normal.aside():
                theorem = self.style.answer(self, goal)
        except (Rejected, Circular):
            theorem = None
        finally:
            self.session.nesting -= 1
            self.failed.pop(goal, None)
        if theorem:
            self.known[canonical(goal)] = theorem
        else:
            self.failed[goal] = 0
        return theorem

    def discharged(self, lemma: Theorem, given: Sequence[Theorem] = ()) -> Theorem | None:
        if lemma.conclusion.op != "Implies":
            return lemma
        at_hand = {canonical(c) for theorem in given for c in conjuncts(theorem.conclusion)}
        proofs = self.all_quick(c for c in conjuncts(lemma.conclusion.args[0]) if canonical(c) not in at_hand)
        return None if proofs is None else detach(lemma, *given, *proofs)

    def remember(self, theorem: Theorem) -> None:
        for part in conjuncts(theorem.conclusion):
            self.known[canonical(part)] = theorem if part is theorem.conclusion else gather(part, theorem)
