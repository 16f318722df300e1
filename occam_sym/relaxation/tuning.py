"""Choosing a parameter for all of whose values the relation holds.

The value may depend on the unknown. That makes it rational where the best bound has a root: for
`t*x <= c + t**2/2` it is `t = x`, which leaves `x**2/2 <= c`.
"""

from collections.abc import Iterator

import sympy

from occam_sym.kernel.logic import assume, discharge, gather, generalise, specialise
from occam_sym.kernel.theorem import Theorem
from occam_sym.relaxation.algebra import Expr, coefficients, difference, factors, reduced
from occam_sym.relaxation.scope import Scope, Task
from occam_sym.terms.term import REALS, Term, all_of, apply, conjuncts


def best_values(task: Task, fact: Theorem, t: Term) -> Iterator[Term]:
    """Where the difference of the sides, or its numerator, is stationary in t."""
    algebra = task.algebra
    whole = difference(fact.conclusion)
    f, symbol = reduced(algebra.expression(whole)), algebra.expression(t)
    functions = [atom for atom in algebra.atoms(whole) if t.name in atom.free and atom is not t]
    if not functions:
        for slope in dict.fromkeys([sympy.numer(f).diff(symbol), f.diff(symbol)]):
            yield from (algebra.term(root) for root in _rational_roots(slope, symbol))
    elif len(functions) == 1 and functions[0].op == "exp":
        y, rate = algebra.expression(functions[0]), algebra.expression(functions[0].args[0]) / symbol
        for root in _rational_roots(f.diff(symbol) + rate * y * f.diff(y), y):
            value = algebra.tidy(algebra.expression(apply("log", algebra.tidy(root))) / rate)
            yield from [value] * (t.name not in value.free)


def _rational_roots(expression: Expr, symbol: Expr) -> Iterator[Expr]:
    """The roots other than 0 that are rational functions of the other symbols."""
    for factor, power in factors(expression)[1]:
        line = coefficients(factor, symbol)
        if power > 0 and len(line) == 2 and line[1] != 0:
            yield sympy.factor(-line[1] / line[0])


def tuned(scope: Scope, fact: Theorem, t: Term, value: Term, universal: list[Term]) -> Theorem:
    """The fact at `t = value`. The `universal` hypotheses say that the relation holds for every t in its range."""
    about_t = sorted((h for h in fact.hypotheses if t.name in h.free), key=lambda h: (h.size, h.key))
    scope.given = tuple(f for f in scope.given if t.name not in f.free)
    scope.added = tuple(f for f in scope.added if t.name not in f.free)
    scope.known = ()
    at_value = specialise(generalise(t, REALS, discharge(all_of(about_t), fact)), value)
    instances = [specialise(assume(formula), value) for formula in universal]
    known = [
        scope.detached(gather(part, i), may_assume=True)
        for i in instances
        for part in conjuncts(i.conclusion)
    ]
    have = [gather(part, theorem) for theorem in known for part in conjuncts(theorem.conclusion)]
    return scope.detached(at_value, *have)
