"""What is known at one place in a proof."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from occam_sym.kernel.logic import (
    assume,
    detach,
    discharge,
    domain_kind,
    gather,
    generalise,
    membership,
    specialise,
)
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core import engine, restating
from occam_sym.search.core.facts import Circular, Fact, Facts
from occam_sym.search.core.forms import CONNECTIVES, comparisons, names
from occam_sym.search.core.guide import Guide, Seeds
from occam_sym.search.core.integers import integer
from occam_sym.search.core.logs import between_logs
from occam_sym.search.core.normal import Normaliser
from occam_sym.search.core.session import Session, Symbol, forwards, right
from occam_sym.search.core.sum_facts import term_bound
from occam_sym.search.core.universals import Universals
from occam_sym.terms.binding import body_at, canonical
from occam_sym.terms.signature import FREE_FUNCTIONS, MIRROR, RELATIONS
from occam_sym.terms.term import FALSE, TRUE, ZERO, Term, apply, conjuncts, subterms

_MOST_NESTING = 7

Prover = Callable[["Context", Term], Theorem | None]


def _is_idle(theorem: Theorem) -> bool:
    """Whether the sample points meet this fact anyway, because it follows from other facts on its variables."""
    if any("ForAll" in names(hypothesis) for hypothesis in theorem.hypotheses):
        return False  # the points know nothing of such a premise
    if not any(term.op in FREE_FUNCTIONS for term in subterms(theorem.conclusion)):
        while theorem.rule in ("gather", "detach") and any(isinstance(a, Theorem) for a in theorem.args):
            theorem = next(a for a in theorem.args if isinstance(a, Theorem))
        return theorem.rule not in ("assume", "specialise")
    return False


class Context(Facts):
    """Facts, each a theorem. A context only ever gains facts that follow from those it was made with.

    `side_prover` takes the side questions that z3 cannot: those with a quantifier, and integrability.
    """

    def __init__(self, session: Session, side_prover: Prover, parent: "Context | None" = None) -> None:
        self.session, self.side_prover = session, side_prover
        self.parent: Context | None = parent
        self.facts: list[Fact] = list(parent.facts) if parent else []
        self.known = dict(parent.known) if parent else {}
        self.stated = dict(parent.stated) if parent else {}
        self.waiting: dict[Theorem, int] = dict(parent.waiting) if parent else {}  # implications, with ages
        self.definitions: dict[Term, Theorem] = dict(parent.definitions) if parent else {}
        self.unfolded: frozenset[str] = parent.unfolded if parent else frozenset()
        self.retired: frozenset[Term] = parent.retired if parent else frozenset()  # variables not to work on
        self.compared: frozenset[Term] = parent.compared if parent else frozenset()  # sums now mere numbers
        self.is_pointwise: bool = bool(parent and parent.is_pointwise)
        self.universals: Universals = Universals(parent.universals if parent else None)
        self._normal: Normaliser = Normaliser(self, parent.normal if parent else None)
        self.failed: dict[object, int] = {}
        self.notes: dict[object, Any] = {}  # what a tactic has worked out here
        self._denials: list[Term] = parent._denials if parent else []  # as given, for the guide
        self._unnormalised: list[Theorem] = []
        self._children: dict[object, Context] = {}
        self._points: dict[Term, Term] = {}
        self._guide: Guide | None = None
        self._seeds: Seeds | None = None
        self._settling: bool = False
        self._settled: set[Fact | Theorem] = set()

    @property
    def normal(self) -> Normaliser:
        return self._normal

    @property
    def guide(self) -> Guide:
        if self._guide is None:
            formulas = [t.conclusion for t in self.stated.values() if not _is_idle(t)] + self._denials
            self._guide = Guide(
                self.session, formulas, self.parent.guide if self.parent else None, self._seeds
            )
        return self._guide

    def extended(self, *theorems: Theorem, unfolding: str = "", seeds: Seeds | None = None) -> "Context":
        key = (*(canonical(t.conclusion) for t in theorems), *(t.hypotheses for t in theorems), unfolding)
        if key not in self._children:
            self.session.spend(0.5)
            child = Context(self.session, self.side_prover, self)
            child._seeds = seeds
            if unfolding:
                child.unfolded |= {unfolding}
                child._renormalise(mentioning=unfolding)
            child.learn(*theorems)
            self._children[key] = child
        return self._children[key]

    def without(self, theorem: Theorem) -> "Context":
        """A new context with all the stated facts except this fact."""
        if theorem not in self._children:
            other = self._children[theorem] = Context(self.session, self.side_prover)
            other.retired, other.unfolded = self.retired, self.unfolded
            other.learn(*(fact for fact in self.stated.values() if fact is not theorem))
        return self._children[theorem]

    def supposing(self, formula: Term) -> "Context":
        return self if formula is TRUE else self.extended(assume(formula))

    def entering(self, binder: Term) -> tuple[Term, "Context"]:
        """A new variable that ranges over the binder's domain, and a context that knows its range."""
        domain = binder.args[1]
        if domain not in self._points:
            self._points[domain] = self.session.fresh(binder.args[0], domain)
        point = self._points[domain]
        key = point, len(self.stated), len(self.facts)
        if key not in self._children:
            child = Context(self.session, self.side_prover, self)
            # Knowing of a new point settles nothing about the old facts, and asking would never end.
            child._settled = {*self.facts, *self.waiting}
            child.normal.borrow(self.normal)
            child.universals.enter(point, domain)
            child.is_pointwise = True
            if domain.op in ("range", "from"):
                child._seeds = lambda: self.guide.across(point, domain)
            child.learn(*map(assume, conjuncts(membership(point, domain))))
            self._children[key] = child
        return point, self._children[key]

    def for_all(
        self, binder: Term, body: Callable[[Term], Term], prover: Prover | None = None
    ) -> Theorem | None:
        """Prove that `body(x)` holds for every x in the binder's domain."""
        point, inside = self.entering(binder)
        theorem = (prover or Context.quick)(inside, body(point))
        return theorem and generalise(point, binder.args[1], theorem)

    def implying(self, condition: Term, goal: Term, prover: Prover) -> Theorem | None:
        theorem = prover(self.supposing(condition), goal)
        return theorem and discharge(condition, theorem)

    def learn(self, *theorems: Theorem) -> None:
        for theorem in theorems:
            self._sort(theorem, 0)
        self._settle(retry=True)
        given = [
            self.stated.get(canonical(part)) for theorem in theorems for part in conjuncts(theorem.conclusion)
        ]
        if bounds := [bound for fact in given if fact and (bound := term_bound(self, fact))]:
            self.learn(*bounds)

    def recover(self) -> None:
        """After a search was cut off, forget its open questions and its half-built contexts."""
        self.failed.clear()
        self._children.clear()
        self.notes.clear()
        self.normal.forget()

    def notice(self, term: Term) -> None:
        """Instantiate the "for all" facts at the indices that occur in `term`."""
        if not self._settling:
            self.universals.notice(term)
            if self.universals.facts and self.universals.is_changed:
                self._settle(retry=False)

    def _sort(self, theorem: Theorem, generation: int) -> None:
        formula = theorem.conclusion
        if canonical(formula) in self.stated or formula is TRUE:
            return
        if formula.op == "And":
            for conjunct in conjuncts(formula):
                self._sort(gather(conjunct, theorem), generation)
            return
        if formula.op == "Not" and (pushed := restating.negation_pushed(self, theorem)):
            self._denials = [*self._denials, formula]
            self._sort(pushed, generation)
            return
        if formula.op == "Implies" and (lighter := restating.without_known_premises(self, theorem)):
            self._sort(lighter, generation)
            return
        self.known[canonical(formula)] = self.stated[canonical(formula)] = theorem
        self.universals.notice(formula, generation)
        self.failed.clear()
        self._guide = None
        if formula.op == "ForAll":
            self.universals.add(theorem)
            if formula.args[0].name not in formula.args[2].free and (
                body := restating.in_nonempty_domain(self, theorem)
            ):
                self._sort(body, generation)
        elif formula.op == "Binomial":
            variable, m, p = formula.args
            values = self.session.use("binomial_values", K=variable.args[::2], m=m, p=p)
            self._sort(detach(values, theorem), generation)
        elif formula.op == "Implies":
            self.waiting[theorem] = generation
        elif formula.op in (*RELATIONS, *CONNECTIVES, "False"):
            self._unnormalised.append(theorem)

    def _settle(self, retry: bool) -> None:
        """Instantiate, detach and normalise until nothing new is left."""
        if self._settling:
            return
        self._settling = True
        try:
            handled = set(self.waiting) if not retry else set()
            while True:
                for universal, point, generation in self.universals.new_instances():
                    self._sort(specialise(universal, point), generation)
                if self._unnormalised:
                    self._normalise_new_facts()
                    retry = True
                ready = [t for t in self.waiting if (retry or t not in handled) and t not in self._settled]
                retry = False
                handled.update(ready)
                if not [theorem for theorem in ready if self._detach(theorem)]:
                    break
            recorded = {fact.written for fact in self.facts}
            for theorem in list(self.waiting):
                if (
                    theorem not in recorded
                    and theorem not in self._settled
                    and (right(theorem) is FALSE or next(comparisons(right(theorem)), None) is not None)
                ):
                    self._record(theorem)
        finally:
            self._settling = False

    def _detach(self, implication: Theorem) -> bool:
        condition = self.quick(implication.conclusion.args[0])
        if condition:
            self.facts = [fact for fact in self.facts if fact.written is not implication]
            self._sort(detach(implication, condition), self.waiting.pop(implication))
        return condition is not None

    def _normalise_new_facts(self) -> None:
        while self._unnormalised:
            # Small facts give the signs that the normal forms of larger ones need.
            self._unnormalised.sort(
                key=lambda t: (t.conclusion.op != "==" or t.conclusion.size > 4, t.conclusion.size)
            )
            self._record(self._unnormalised.pop(0))
        self._renormalise()
        while self._unnormalised:
            self._record(self._unnormalised.pop(0))

    def _renormalise(self, mentioning: str = "") -> None:
        """Queue again the facts that mention this name or operator, or by default all facts that are not final."""
        again = [fact for fact in self.facts if not fact.is_final and fact not in self._settled]
        if mentioning:
            again = [fact for fact in self.facts if mentioning in names(fact.normal.conclusion)]
        self.facts = [fact for fact in self.facts if fact not in again]
        self._unnormalised += sorted((fact.written for fact in again), key=lambda t: t.conclusion.size)
        self.normal.forget(mentioning)

    def _is_an_aside(self) -> bool:
        """Whether two enclosing contexts are both in the middle of normalising their facts."""
        outer, busy = self.parent, 0
        while outer:
            busy += outer._settling
            outer = outer.parent
        return busy >= 2

    def _record(self, theorem: Theorem) -> None:
        if "integral" in names(theorem.conclusion) and self._is_an_aside():
            return  # a sum over y for every x, and one over x for every y, would call each other up for ever
        try:
            equivalence, missing = self.normal.with_missing(theorem.conclusion)
        except (Rejected, Circular):
            return
        fact = Fact(theorem, forwards(equivalence, theorem), not missing)
        self.known[canonical(fact.normal.conclusion)] = fact.normal
        self.failed.clear()
        self.normal.forget()
        self._meet_opposite(fact.normal)
        if definition := restating.solved(self, fact):
            unknown = definition.conclusion.args[0]
            self.definitions[unknown] = definition
            self._renormalise(mentioning=unknown.name)
        else:
            self.facts.append(fact)
            if logs := between_logs(self, fact.normal):
                self.facts.append(Fact(logs, forwards(self.normal.formula(logs.conclusion), logs), True))

    def _meet_opposite(self, theorem: Theorem) -> None:
        """Learn `a == b` once both `a <= b` and `a >= b` are known."""
        normal = theorem.conclusion
        if normal.op in ("<=", ">=") and normal.free:
            other = self.known.get(canonical(Term(MIRROR[normal.op], normal.args)))
            equation = Term("==", normal.args)
            if other and canonical(equation) not in self.known:
                self._sort(self.session.glue(equation, [theorem, other], normal.args), 1)

    def is_probability(self, domain: Term) -> bool:
        return domain.op == "measure" or canonical(apply("Probability", domain)) in self.known

    def is_integer(self, term: Term) -> bool:
        return self.quick(apply("Integer", term)) is not None

    def quick(self, goal: Term) -> Theorem | None:
        """Answer a side question, such as the sign of a divisor, with little effort."""
        if theorem := self.known.get(canonical(goal)):
            return theorem
        if goal in self.failed or self.session.nesting >= _MOST_NESTING:
            return None
        self.failed[goal] = 0  # also stops the question from being asked within itself
        self.session.nesting += 1
        try:
            with self.normal.aside():
                theorem = self._quick(goal)
        except (Rejected, Circular):
            theorem = None
        finally:
            self.session.nesting -= 1
        if theorem:
            self.known[canonical(goal)] = theorem
        return theorem

    def _quick(self, goal: Term) -> Theorem | None:
        self.notice(goal)
        if theorem := self.known.get(canonical(goal)):
            return theorem
        if goal.op in ("And", "True"):
            if self.guide.falsifies(goal):
                return None
            proofs = self.all_quick(conjuncts(goal))
            return None if proofs is None else gather(goal, *proofs)
        if goal.op in ("Probability", "Countable"):
            theorem = domain_kind(goal.args[0])
            return theorem if theorem.conclusion is goal else None
        if goal.op == "Integer":
            return integer(self, goal)
        if goal.op == "ForAll":
            return self.for_all(goal, lambda x: body_at(goal, x))
        if goal.op not in (*RELATIONS, *CONNECTIVES, "False"):
            return self.side_prover(self, goal)
        return None if self.guide.falsifies(goal) else engine.consequence(self, goal, engine.LIGHT)

    def all_quick(self, goals: Iterable[Term]) -> list[Theorem] | None:
        proofs = []
        for goal in goals:
            if (theorem := self.quick(goal)) is None:
                return None
            proofs.append(theorem)
        return proofs

    def apply(self, name: str, /, *given: Theorem, **values: Symbol) -> Theorem | None:
        """The conclusion of a lemma, whose premises are `given` or are side questions."""
        return self.discharged(self.session.use(name, **values), given) if self.session.has(name) else None

    def discharged(self, lemma: Theorem, given: Sequence[Theorem] = ()) -> Theorem | None:
        if lemma.conclusion.op != "Implies":
            return lemma
        at_hand = {canonical(c) for theorem in given for c in conjuncts(theorem.conclusion)}
        needed = [c for c in conjuncts(lemma.conclusion.args[0]) if canonical(c) not in at_hand]
        for premise in needed:
            self.notice(premise)
        if any(canonical(c) not in self.known and self.guide.falsifies(c) for c in needed):
            return None
        proofs = self.all_quick(needed)
        return None if proofs is None else detach(lemma, *given, *proofs)

    def sign(self, term: Term) -> Theorem | None:
        """A proof that `term` is above 0, below 0, or at least not 0."""
        questions = (apply(relation, term, ZERO) for relation in (">", "<", "!="))
        return self.known_sign(term) or next(filter(None, map(self.quick, questions)), None)

    def known_sign(self, term: Term) -> Theorem | None:
        return self.known.get(canonical(term > ZERO)) or self.known.get(canonical(term < ZERO))

    def conclude(self, goal: Term, *theorems: Theorem) -> Theorem | None:
        """Prove `goal` by arithmetic, from the known facts and `theorems`."""
        return engine.consequence(self, goal, engine.LIGHT, theorems)
