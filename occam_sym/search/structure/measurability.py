"""Proves that Y determines X: at any two outcomes where Y agrees, X agrees too."""

from collections.abc import Iterator
from functools import partial

from occam_sym.kernel.logic import assume, chain, detach, discharge, generalise, rebind, specialise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.linearity import limits
from occam_sym.search.core.session import backwards, carried, forwards, left, rewritten, right
from occam_sym.search.structure.matching import functions, match
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import GIVEN, SAMPLE, Term, apply, equal

_LONGEST_CHAIN = 3  # of variables, each a function of the next


class _Outcomes:
    """Two outcomes r and s, with the theorem `agreement` that some variable has one value at both."""

    def __init__(self, r: Term, s: Term, agreement: Theorem) -> None:
        self.r, self.s, self.agreement = r, s, agreement

    def agree(self, scope: Scope, term: Term, links: int = _LONGEST_CHAIN) -> Theorem | None:
        """Prove that `term`, which is written at r, has the same value at s."""
        if same(term, left(self.agreement)):
            return chain(term, self.agreement)
        if self.r.name not in term.free:
            return chain(term)
        scope.session.spend(0.1)
        if term.op == "ExpectGiven" or (term.op == "integral" and term.args[1].name == GIVEN):
            return self._of_a_mean(scope, term, links)
        if term.op in BINDERS:
            x, inside = scope.entering(term)
            body = None if self.r.name in term.args[1].free else self.agree(inside, body_at(term, x), links)
            return body and rebind(term, term.op, generalise(x, term.args[1], body))
        if term.op in FREE_FUNCTIONS and self.r in term.args:
            return self._as_an_entry(scope, term) or next(self._through_facts(scope, term, links), None)
        leaves = [t for t in outside_binders(term) if self._is_a_leaf(t)]
        equations = [self.agree(scope, leaf, links) for leaf in leaves]
        if term is self.r or not all(equations):
            return None
        whole = rewritten(term, *filter(None, equations))
        return None if self.r.name in right(whole).free else whole

    def _is_a_leaf(self, term: Term) -> bool:
        if term.op in BINDERS:
            return term.op != "random" and self.r.name in term.free
        return self.r in term.args and term.op != "measure"

    def _of_a_mean(self, scope: Scope, mean: Term, links: int) -> Theorem | None:
        if mean.op == "ExpectGiven":
            variable, condition = (part.args[::2] for part in mean.args[:2])
            here, there = (
                scope.session.use("expect_given", X=variable, Y=condition, s=x) for x in (self.r, self.s)
            )
            alike = self.agree(scope, right(here), links)
            return alike and chain(mean, here, alike, there)
        past, outcome = mean.args[1].args
        alike = self.agree(scope, body_at(past, self.r), links) if outcome is self.r else None
        if alike is None:
            return None
        lemma = scope.session.use("given_alike", X=mean.args[::2], Y=past.args[::2], u=self.r, s=self.s)
        moved = detach(lemma, alike)
        return None if self.r.name in right(moved).free else chain(mean, moved)

    def _as_an_entry(self, scope: Scope, term: Term) -> Theorem | None:
        """Prove agreement where the known variable is a vector, and `term` is one of its entries."""
        here, there = self.agreement.conclusion.args
        for index in term.args[:-1] if here.op == "Vector" else ():
            if same(body_at(here, index), term):
                laws = (scope.session.use("vector", **limits(v), F=v.args[::2]) for v in (here, there))
                first, last = (scope.discharged(specialise(law, index)) for law in laws)
                entries = carried(partial(_entry, index), self.agreement)
                return first and last and chain(term, first, entries, last)
        return None

    def _through_facts(self, scope: Scope, term: Term, links: int) -> Iterator[Theorem]:
        for clause in scope.clauses() if links else ():
            if clause.pattern.op != "Measurable" or not functions(clause.pattern.args[0]) <= functions(term):
                continue
            variable, past = (body_at(part, self.r) for part in clause.pattern.args)
            values = match(variable, term, {})
            if values is None:
                continue
            values = match(past, left(self.agreement), values) or values
            is_complete = all(x in values for x, _ in clause.binders)
            fact = scope.instance(clause, values) if is_complete else None
            alike = fact and self.agree(scope, body_at(fact.conclusion.args[1], self.r), links - 1)
            if fact and alike:
                everywhere = forwards(_definition(scope, fact.conclusion), fact)
                equation = detach(specialise(specialise(everywhere, self.s), self.r), alike)
                if theorem := self._restated(scope, term, equation):
                    yield theorem

    def _restated(self, scope: Scope, term: Term, equation: Theorem) -> Theorem | None:
        """A fact about `M[t + 1]` gives one about `M[n - 1 + 1]`, where one about `M[n]` is wanted."""
        if same(left(equation), term):
            return chain(term, equation)
        pairs = zip(left(equation).args, term.args, strict=True)
        indices = [scope.normal.equality(a, b) for a, b in pairs if a is not b]
        if not all(indices):
            return None
        theorem = forwards(rewritten(equation.conclusion, *filter(None, indices)), equation)
        return theorem if same(theorem.conclusion, equal(term, replace(term, {self.r: self.s}))) else None


def _entry(index: Term, vector: Term) -> Term:
    return apply("Entry", vector, index)


def _definition(scope: Scope, measurable: Term) -> Theorem:
    variable, past = measurable.args
    return scope.session.use("measurable", X=variable.args[::2], Y=past.args[::2])


def measurable(scope: Scope, goal: Term) -> Theorem | None:
    variable, past = goal.args
    s, outer = scope.entering(variable)
    r, inner = outer.entering(variable)
    agreement = assume(equal(body_at(past, r), body_at(past, s)))
    equation = _Outcomes(r, s, agreement).agree(inner, body_at(variable, r))
    if equation is None:
        return None
    everywhere = generalise(s, SAMPLE, generalise(r, SAMPLE, discharge(agreement.conclusion, equation)))
    return backwards(_definition(scope, goal), everywhere)


def taken_out(scope: Scope, term: Term) -> Theorem | None:
    """Take out what is known: under a mean given Y, a function of Y keeps the value that it has outside that mean."""
    for r, law in scope.points[::-1]:
        if law.name == GIVEN and r.name in term.free:
            past, s = law.args
            points = specialise(scope.session.use("given_points", Y=past.args[::2], s=s), r)
            agreement = scope.discharged(points)
            return agreement and _Outcomes(r, s, agreement).agree(scope, term)
    return None
