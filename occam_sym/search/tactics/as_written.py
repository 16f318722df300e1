"""Goals among deeply quantified facts, from those facts as they are written.

Normalising a mean of means, at every index and sample point, costs far more than most such goals need. Here
each sum is a mere number: facts are specialised and detached, and the arithmetic that is left goes to a
context that has no sums in it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

from occam_sym.kernel.logic import (
    assume,
    detach,
    discharge,
    domain_kind,
    gather,
    generalise,
    instance,
    membership,
    specialise,
)
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.forms import CONNECTIVES
from occam_sym.search.core.universals import Universals
from occam_sym.search.tactics.budget import Search
from occam_sym.terms.binding import body_at, canonical, replace, same
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, NUMBER, RELATIONS
from occam_sym.terms.term import TRUE, Term, all_of, apply, conjuncts, var

_DEEP = 3  # quantifiers and means within one another; with fewer, normal forms are cheap and see more
_PASSES = 3  # over the implications, each of which may give another its premise


def as_written(context: Context, goal: Term, search: Search) -> Theorem | None:
    if context.parent is not None or not is_deep(context, goal):
        return None
    if "as written" not in context.notes:
        context.notes["as written"] = _Scope(_Arithmetic(context))
    scope: _Scope = context.notes["as written"]
    scope.learn(*context.stated.values())
    return scope.prove(goal, search)


def is_deep(context: Context, goal: Term) -> bool:
    return max(map(_nesting, [goal, *context.stated])) >= _DEEP


def _nesting(term: Term) -> int:
    if "nesting" not in term.memo:
        counts = term.op == "ForAll" or (term.op in BINDERS and term.args[1].op in ("measure", "domain"))
        term.memo["nesting"] = counts + max(map(_nesting, term.args), default=0)
    known: int = term.memo["nesting"]
    return known


def _is_arithmetic(formula: Term) -> bool:
    if formula.op in CONNECTIVES:
        return all(map(_is_arithmetic, formula.args))
    return formula.op in (*RELATIONS, "Integer", "True", "False")


def _unknowns(term: Term) -> tuple[Term, ...]:
    """The outermost sums and values of free functions."""
    if term.op in BINDERS or term.op in FREE_FUNCTIONS:
        return (term,)
    if "outermost" not in term.memo:
        term.memo["outermost"] = tuple(dict.fromkeys(t for arg in term.args for t in _unknowns(arg)))
    known: tuple[Term, ...] = term.memo["outermost"]
    return known


@dataclass
class _Arithmetic:
    """Proves what follows when each unknown is taken for a variable."""

    outer: Context
    variables: dict[Term, Term] = field(default_factory=dict)
    contexts: dict[Term, Context] = field(default_factory=dict)
    is_detaching: bool = False  # premises are proved without detaching further, or it would never end

    def prove(self, facts: list[Theorem], goal: Term, prover: Prover) -> Theorem | None:
        self.outer.session.spend(0.2 + len(facts) / 50)
        wanted = self._variables_of(goal)
        near, connected = self._within(facts, wanted), self._within(facts, self._reach(facts, wanted))
        theorem = self._from(near, goal, Context.quick) if near != connected else None
        return theorem or self._from(connected, goal, prover)

    def _variable(self, unknown: Term) -> Term:
        if canonical(unknown) not in self.variables:
            self.variables[canonical(unknown)] = self.outer.session.fresh(var("u"))
        return self.variables[canonical(unknown)]

    def _variables_of(self, formula: Term) -> set[Term]:
        return set(map(self._variable, _unknowns(formula)))

    def _within(self, facts: list[Theorem], variables: set[Term]) -> list[Theorem]:
        return [fact for fact in facts if self._variables_of(fact.conclusion) <= variables]

    def _reach(self, facts: list[Theorem], variables: set[Term]) -> set[Term]:
        groups = (self._variables_of(fact.conclusion) for fact in facts)
        wider = variables.union(*(group for group in groups if group & variables))
        return variables if wider == variables else self._reach(facts, wider)

    def _from(self, facts: list[Theorem], goal: Term, prover: Prover) -> Theorem | None:
        claim = apply("Implies", all_of(fact.conclusion for fact in facts), goal)
        hidden = {unknown: self._variable(unknown) for unknown in _unknowns(claim) if unknown.sort == NUMBER}
        given, wanted = replace(claim, hidden).args
        if given not in self.contexts:
            context = Context(self.outer.session, self.outer.side_prover)
            context.learn(assume(given))
            self.contexts[given] = context
        theorem = prover(self.contexts[given], wanted)
        if theorem is None:
            return None
        values = {variable: unknown for unknown, variable in hidden.items()}
        general = instance(discharge(given, theorem), *(term for pair in values.items() for term in pair))
        return gather(goal, detach(general, *facts))


class _Scope:
    """The facts at one place among the quantifiers."""

    def __init__(self, arithmetic: _Arithmetic, parent: "_Scope | None" = None) -> None:
        self._arithmetic, self._session = arithmetic, arithmetic.outer.session
        self._facts: dict[Term, Theorem] = dict(parent._facts) if parent else {}
        self._universals: Universals = Universals(parent._universals if parent else None)
        self._implications: dict[Theorem, int] = {}  # those not yet tried, with their generations
        self._unmet: dict[Theorem, int] = {}  # those whose premises wait for a further assumption
        self._points: dict[Term, Term] = {}  # by domain
        self._inner: dict[Term, _Scope] = {}  # by the domain entered, or the condition supposed

    def learn(self, *theorems: Theorem, generation: int = 0) -> None:
        for theorem in theorems:
            for part in conjuncts(theorem.conclusion):
                if canonical(part) not in self._facts:
                    self._session.spend(0.05)
                    fact = self._facts[canonical(part)] = gather(part, theorem)
                    self._universals.notice(part, generation)
                    if part.op == "ForAll":
                        self._universals.add(fact)
                    elif part.op == "Implies":
                        self._implications[fact] = generation

    def _note(self, *theorems: Theorem, generation: int = 0) -> None:
        """Learn the theorems, but do not try to detach the implications among them."""
        untried = dict(self._implications)
        self.learn(*theorems, generation=generation)
        self._implications = untried

    def prove(self, goal: Term, prover: Prover) -> Theorem | None:
        self._specialise(goal)
        if theorem := self._facts.get(canonical(goal)) or self._concluded(goal):
            return theorem
        self._detach_all()
        if theorem := self._facts.get(canonical(goal)):
            return theorem
        match goal.op:
            case "And" | "True":
                proofs = self._prove_all(conjuncts(goal), prover)
                return None if proofs is None else gather(goal, *proofs)
            case "ForAll":
                point, inside = self._entering(goal)
                theorem = inside.prove(body_at(goal, point), prover)
                return theorem and generalise(point, goal.args[1], theorem)
            case "Implies":
                theorem = self._supposing(goal.args[0]).prove(goal.args[1], prover)
                return theorem and discharge(goal.args[0], theorem)
            case "Probability" if goal.args[0].op == "measure":
                return domain_kind(goal.args[0])
            case "<=" if goal.args[0].op == "Pr":
                return self._computed(goal, Context.quick) or self._by_wider_events(goal, prover)
        return self._computed(goal, prover) if _is_arithmetic(goal) else None

    def _concluded(self, goal: Term) -> Theorem | None:
        """Prove the goal by an implication that ends in it, and whose premises are all facts."""
        for implication in self._implications:
            premise, conclusion = implication.conclusion.args
            found = [self._facts.get(canonical(part)) for part in conjuncts(premise)]
            if same(conclusion, goal) and all(found):
                return gather(goal, detach(implication, *filter(None, found)))
        return None

    def _prove_all(self, goals: list[Term], prover: Prover) -> list[Theorem] | None:
        proofs = []
        for goal in goals:
            if (theorem := self.prove(goal, prover)) is None:
                return None
            proofs.append(theorem)
        return proofs

    def _computed(self, goal: Term, prover: Prover, *more: Theorem) -> Theorem | None:
        facts = [fact for fact in self._facts.values() if _is_arithmetic(fact.conclusion)]
        return self._arithmetic.prove([*facts, *more], goal, prover)

    def _entering(self, binder: Term) -> tuple[Term, "_Scope"]:
        domain = binder.args[1]
        if domain not in self._points:
            point = self._points[domain] = self._session.fresh(binder.args[0], domain)
            inside = self._inner[domain] = _Scope(self._arithmetic, self)
            inside._universals.enter(point, domain)
            inside.learn(assume(membership(point, domain)))
        return self._points[domain], self._inner[domain]._caught_up(self)

    def _supposing(self, condition: Term) -> "_Scope":
        if condition not in self._inner:
            inside = self._inner[condition] = _Scope(self._arithmetic, self)
            inside._implications = dict(self._unmet)
            inside.learn(assume(condition))
        return self._inner[condition]._caught_up(self)

    def _caught_up(self, outer: "_Scope") -> "_Scope":
        """This scope, updated with what the outer scope has learned since this scope was made."""
        self._note(*(fact for key, fact in outer._facts.items() if key not in self._facts))
        return self

    def _specialise(self, goal: Term = TRUE) -> None:
        # The indices in a premise call up no more facts, or a recurrence would unroll for ever.
        self._universals.notice(goal, generation=int(self._arithmetic.is_detaching))
        for universal, point, generation in self._universals.new_instances():
            theorem = specialise(universal, point)
            inside = conjuncts(membership(point, universal.conclusion.args[1]))
            if inside and all(canonical(part) in self._facts for part in inside):
                theorem = detach(theorem, *(self._facts[canonical(part)] for part in inside))
            self.learn(theorem, generation=generation)

    def _detach_all(self) -> None:
        if self._arithmetic.is_detaching:
            return
        self._arithmetic.is_detaching = True
        try:
            for _ in range(_PASSES):
                waiting, self._implications, count = self._implications, {}, len(self._facts)
                for implication, generation in waiting.items():
                    if not self._detach(implication, generation):
                        self._implications[implication] = generation
                if len(self._facts) == count:
                    break
            self._unmet |= self._implications
            self._implications = {}
        finally:
            self._arithmetic.is_detaching = False

    def _detach(self, implication: Theorem, generation: int) -> bool:
        """Learn the implication's conclusion. If only arithmetic premises are missing, learn it conditional on them."""
        premises = conjuncts(implication.conclusion.args[0])
        proofs = self._prove_all([p for p in premises if not _is_arithmetic(p)], Context.quick)
        if proofs is None:
            return False
        found = {p: self.prove(p, Context.quick) for p in premises if _is_arithmetic(p)}
        proofs += filter(None, found.values())
        if missing := [p for p, theorem in found.items() if theorem is None]:
            theorem = detach(implication, assume(all_of(missing)), *proofs)
            arithmetic = all_of(filter(_is_arithmetic, conjuncts(theorem.conclusion)))
            self._note(discharge(all_of(missing), gather(arithmetic, theorem)), generation=generation)
            return False
        self.learn(detach(implication, *proofs), generation=generation)
        self._specialise()
        return True

    def _by_wider_events(self, goal: Term, prover: Prover) -> Theorem | None:
        chance, level = goal.args
        x, domain, event = chance.args
        for wider, laws in self._unions(chance):
            unlikely = self._computed(Term("Pr", [x, domain, wider]) <= level, Context.quick, *laws)
            inclusion = self._session.use("event_inclusion", D=domain, P=(x, event), Q=(x, wider))
            if unlikely and (premises := self.prove(inclusion.conclusion.args[0], prover)):
                return self._computed(goal, Context.quick, unlikely, detach(inclusion, premises))
        return None

    def _unions(self, chance: Term) -> Iterator[tuple[Term, list[Theorem]]]:
        """The events with a known bound, in pairs and singly, each with what bounds its probability."""
        x, domain, _ = chance.args
        bounded = [f.conclusion.args[0] for f in self._facts.values() if f.conclusion.op in ("<", "<=")]
        others = [t for t in bounded if t.op == "Pr" and same(t.args[1], domain) and x.name not in t.free]
        events = [body_at(other, x) for other in reversed(others)]
        for first, second in combinations(events, 2):
            union = self._session.use("union_of_two", D=domain, P=(x, first), Q=(x, second))
            if is_probability := self.prove(union.conclusion.args[0], Context.quick):
                yield apply("Or", first, second), [detach(union, is_probability)]
        yield from ((event, []) for event in events)
