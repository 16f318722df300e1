"""What holds as a variable grows without bound, and the laws of limits as steps of a proof."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from occam_sym.kernel.calculus import differentiate
from occam_sym.kernel.logic import assume, chain, discharge, gather, generalise
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.session import Symbol, conjunction, joined, part
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, canonical, replace, same
from occam_sym.terms.term import REALS, TRUE, ZERO, Term, all_of, apply, equal, var

_Y = var("y·")


class NoLimit(Exception):
    """A step towards a limit failed. That does not show that there is none."""


class Tends(NamedTuple):
    """`theorem` says that `term` has a limit, which is `value`. That is in normal form."""

    term: Term
    value: Term
    theorem: Theorem


def required(theorem: Theorem | None) -> Theorem:
    if theorem is None:
        raise NoLimit
    return theorem


class Asymptotics:
    """Reasoning as `x` grows within `domain`. The scope `inside` collects what holds for every large enough x."""

    def __init__(self, scope: Scope, domain: Term) -> None:
        self.scope, self.domain = scope, domain
        self.x, self.inside = scope.entering(Term("ForAll", [_Y, domain, TRUE]))
        self._facts = [self.x >= 3]
        if domain is REALS:
            self._theorem = required(scope.apply("eventually_real", a=3))
        else:
            self._theorem = required(scope.apply("eventually_integer", a=3, b=domain.args[0]))
        self.inside = self.inside.supposing(self._facts[0])

    def law(self, name: str, *given: Theorem, **values: Symbol) -> Theorem:
        return required(self.scope.apply(name, *given, D=self.domain, **values))

    def learn(self, eventually: Theorem, fact: Term) -> None:
        if fact in self._facts:
            return
        before, after = all_of(self._facts), all_of([*self._facts, fact])
        both = apply("And", before, fact)
        each = generalise(self.x, self.domain, discharge(both, gather(after, assume(both))))
        statements: dict[str, Symbol] = {"P": (self.x, before), "Q": (self.x, fact), "R": (self.x, after)}
        self._theorem = self.law("eventually_both", self._theorem, eventually, each, **statements)
        self._facts.append(fact)
        self.inside = self.inside.supposing(fact)

    def eventually(self, theorem: Theorem) -> Theorem:
        """Turn a theorem of `inside` into the theorem that its conclusion holds for every large enough x."""
        known = all_of(self._facts)
        each = generalise(self.x, self.domain, discharge(known, theorem))
        return self.law(
            "eventually_weaker", self._theorem, each, P=(self.x, known), Q=(self.x, theorem.conclusion)
        )

    def holds(self, formula: Term) -> Theorem:
        return self.eventually(gather(formula, required(self.inside.quick(formula))))

    def tends(self, term: Term, theorem: Theorem) -> Tends:
        exists, value = part(theorem, 0), part(theorem, 1)
        value = joined(value, self.scope.normal.term(value.conclusion.args[1]))
        both = conjunction(exists, value)
        return Tends(term, value.conclusion.args[1], both)

    def constant(self, c: Term) -> Tends:
        return self.tends(c, self.law("limit_constant", self._theorem, c=c, P=(self.x, all_of(self._facts))))

    def reciprocal(self) -> Tends:
        return self.tends(
            1 / self.x, self.law("limit_reciprocal", self._theorem, P=(self.x, all_of(self._facts)))
        )

    def combined(self, op: str, f: Tends, g: Tends) -> Tends:
        """The limit of the sum or the product of f and g, as `op` says."""
        name = "limit_add" if op == "add" else "limit_product"
        theorem = self.law(
            name, f.theorem, g.theorem, F=(self.x, f.term), G=(self.x, g.term), c=f.value, d=g.value
        )
        return self.tends(Term(op, [f.term, g.term]), theorem)

    def mapped(self, f: Tends, function: Callable[[Term], Term]) -> Tends:
        theorem = self.law("limit_continuous", f.theorem, F=(self.x, f.term), c=f.value, G=(_Y, function(_Y)))
        return self.tends(function(f.term), theorem)

    def restated(self, f: Tends, term: Term) -> Tends:
        """The same limit, for a `term` that equals `f.term` for every large enough x."""
        if term is f.term:
            return f
        equation = self.inside.normal.equality(term, f.term) or self.inside.quick(equal(term, f.term))
        same_value = chain(f.value)
        values: dict[str, Symbol] = {"F": (self.x, term), "G": (self.x, f.term), "c": f.value, "d": f.value}
        theorem = self.law(
            "limit_congruent", f.theorem, self.eventually(required(equation)), same_value, **values
        )
        return Tends(term, f.value, theorem)

    def squeezed(self, term: Term, vanishing: Tends) -> Tends:
        bound = self.holds(apply("abs", term - ZERO) <= apply("abs", vanishing.term - ZERO))
        values: dict[str, Symbol] = {"F": (self.x, term), "G": (self.x, vanishing.term), "c": ZERO, "d": ZERO}
        return Tends(term, ZERO, self.law("limit_squeeze", vanishing.theorem, bound, **values))

    def sign(self, f: Tends) -> str:
        """The relation of the limit to 0. `inside` learns that the term has the same relation."""
        for relation, name in ((">", "limit_positive"), ("<", "limit_negative"), ("!=", "limit_nonzero")):
            if sign := self.scope.quick(apply(relation, f.value, ZERO)):
                if self.x.name in f.term.free:
                    theorem = self.law(name, f.theorem, sign, F=(self.x, f.term), c=f.value)
                    self.learn(theorem, apply(relation, f.term, ZERO))
                return relation
        raise NoLimit

    def absolute(self, f: Tends) -> Tends:
        with suppress(NoLimit):
            self.sign(f)
        return self.tends(
            apply("abs", f.term), self.law("limit_abs", f.theorem, F=(self.x, f.term), c=f.value)
        )

    def given(self, term: Term) -> Tends | None:
        """The limit of `term`, if the facts say that it has one."""
        limit = Term("Limit", [self.x, self.domain, term])
        exists = self.scope.known.get(canonical(Term("HasLimit", limit.args)))
        if exists is None:
            return None
        equations = (t for f, t in self.scope.stated.items() if f.op == "==" and same(f.args[0], limit))
        value = chain(limit, *islice(equations, 1))
        return self.tends(
            term, gather(all_of([Term("HasLimit", limit.args), value.conclusion]), exists, value)
        )

    def _growing(self, reciprocal: Tends, term: Term) -> tuple[Theorem, Theorem]:
        return self.restated(reciprocal, 1 / term).theorem, self.holds(term > 0)

    def of_growing(self, name: str, reciprocal: Tends, term: Term) -> Tends:
        """A limit by the lemma `name`, which is about a function of a `term` that grows without bound."""
        theorem = self.law(name, *self._growing(reciprocal, term), G=(self.x, term))
        return self.tends(body_at(theorem.conclusion.args[0], self.x), theorem)

    def beyond(self, reciprocal: Tends, term: Term, bound: Term) -> None:
        theorem = self.law("grows_beyond", *self._growing(reciprocal, term), G=(self.x, term), a=bound)
        self.learn(theorem, term >= bound)

    def slope(self, term: Term) -> tuple[Term, Theorem]:
        """The derivative of `term` in x, and the theorem of `inside` that says so."""
        try:
            table = differentiate(Term("random", [_Y, REALS, replace(term, {self.x: _Y})]), self.x)
        except Rejected:
            raise NoLimit from None
        theorem = required(self.inside.discharged(table))
        return theorem.conclusion.args[1].args[1], theorem

    def by_slopes(self, top: Tends, bottom: Tends, ratio: Tends) -> Tends:
        """The rule of l'Hôpital, for terms that vanish. `ratio` equals the quotient of their slopes."""
        (a, of_top), (b, of_bottom) = self.slope(top.term), self.slope(bottom.term)
        signs = [required(self.inside.quick(formula)) for formula in (b < 0, bottom.term > 0)]
        formulas = [*of_top.conclusion.args, *of_bottom.conclusion.args, b < 0, bottom.term > 0]
        smooth = self.eventually(gather(all_of(formulas), of_top, of_bottom, *signs))
        given = (top.theorem, bottom.theorem, smooth, self.restated(ratio, a / b).theorem)
        terms = {"F": top.term, "G": bottom.term, "A": a, "B": b}
        theorem = self.scope.apply(
            "lhopital", *given, c=ratio.value, **{n: (self.x, t) for n, t in terms.items()}
        )
        return Tends(top.term / bottom.term, ratio.value, required(theorem))
