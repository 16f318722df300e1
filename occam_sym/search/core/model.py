"""Values of terms in a model from z3, in which functions obey no laws but those it was told."""

from collections.abc import Iterable
from functools import reduce
from operator import add, mul
from typing import Any

import z3
from flint import fmpq

from occam_sym.kernel.ring import constant, small_exponent
from occam_sym.search.core.facts import Facts
from occam_sym.terms.binding import canonical
from occam_sym.terms.signature import RELATIONS, SIGNS
from occam_sym.terms.term import Term

_ROOT_DIGITS = 40
_ROOT_ERROR = fmpq(1, 10**30)


class NotInModel(Exception):
    """The term has an atom that z3 has not seen, or divides by 0."""


class Model:
    def __init__(self, context: Facts, found: Any, atoms: Iterable[Term]) -> None:
        self._context = context
        self._tolerance = fmpq(0)
        by_name = {declaration.name(): declaration for declaration in found.decls()}
        self.atoms = list(dict.fromkeys(atoms))
        self._values: dict[Term, fmpq] = {}
        for atom in self.atoms:
            declaration = by_name.get(context.session.oracle.names.get(canonical(atom)))
            self._values[atom] = fmpq(0) if declaration is None else self._rational(found[declaration])
        context.session.spend(len(self.atoms) / 10)

    def _rational(self, number: Any) -> fmpq:
        if z3.is_algebraic_value(number):
            self._tolerance = _ROOT_ERROR
            number = number.approx(_ROOT_DIGITS)
        return fmpq(number.as_string())

    def value(self, term: Term) -> fmpq:
        if term not in self._values:
            try:
                self._values[term] = self._computed(term)
            except ZeroDivisionError:
                raise NotInModel from None
        return self._values[term]

    def _computed(self, term: Term) -> fmpq:
        if (c := constant(term)) is not None:
            return fmpq(c.numerator, c.denominator)
        if term.op in ("add", "mul"):
            return reduce(add if term.op == "add" else mul, map(self.value, term.args))
        if term.op == "neg":
            return -self.value(term.args[0])
        if term.op == "div":
            return self.value(term.args[0]) / self.value(term.args[1])
        if term.op == "pow" and (n := small_exponent(term)) is not None:
            return self.value(term.args[0]) ** n
        normal = self._context.normal.of(term)
        if normal is term:
            raise NotInModel
        return self.value(normal)

    def holds(self, formula: Term) -> bool:
        """Whether the formula is true in the model. A part that is not arithmetic, such as `Integer(n)`, counts as
        true.
        """
        args = formula.args
        if formula.op in RELATIONS:
            gap = self.value(args[0]) - self.value(args[1])
            return (gap > self._tolerance) - (gap < -self._tolerance) in SIGNS[formula.op]
        match formula.op:
            case "And":
                return all(map(self.holds, args))
            case "Or":
                return any(map(self.holds, args))
            case "Not":
                return not self.holds(args[0])
            case "Implies":
                return not self.holds(args[0]) or self.holds(args[1])
            case "Equivalent":
                return self.holds(args[0]) == self.holds(args[1])
        return formula.op != "False"
