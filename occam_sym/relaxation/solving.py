"""Solving a proved inequality for one of its atoms: SymPy proposes each form, and the kernel's algebra checks it.

Every fact here is a theorem `a <= b`.
"""

from collections.abc import Callable, Sequence

import sympy

from occam_sym.kernel.algebra import identity, rescale
from occam_sym.kernel.logic import assume, detach, discharge, gather, instance, rewrite
from occam_sym.kernel.theorem import Theorem
from occam_sym.relaxation.algebra import Expr, coefficients, difference, factors, square_part
from occam_sym.relaxation.scope import DeadEnd, Scope
from occam_sym.terms.term import ONE, ZERO, Term, all_of, apply, equal, rational_value, subterms, var


def as_fact(scope: Scope, comparison: Theorem) -> Theorem:
    """An inequality, written with `<=`."""
    a, b = sides = comparison.conclusion.args
    if comparison.conclusion.op == "<=":
        return comparison
    return scope.glue(a <= b if comparison.conclusion.op == "<" else b <= a, [comparison], sides)


def chained(scope: Scope, first: Theorem, second: Theorem) -> Theorem:
    """Two inequalities or equations, end to end."""
    (a, b), (_, c) = first.conclusion.args, second.conclusion.args
    return scope.glue(a <= c, [first, second], [a, b, c])


def rewritten(scope: Scope, fact: Theorem, equation: Theorem) -> Theorem:
    return detach(rewrite(fact.conclusion, equation), fact)


def sign(scope: Scope, expression: Expr, wanted: int = 0) -> tuple[int, list[Theorem]]:
    """The strict sign, with a theorem for each factor. One factor in doubt is assumed to give the `wanted` sign."""
    number, powers = factors(expression)
    result, theorems, doubtful = int(sympy.sign(number)), [], list[Term]()
    for factor, power in powers:
        term = scope.task.algebra.term(factor)
        try:
            theorems.append(scope.establish(*([term > 0, term < 0] if power % 2 else [apply("!=", term, 0)])))
            result *= -1 if theorems[-1].conclusion.op == "<" else 1
        except DeadEnd:
            if doubtful or not wanted or power % 2 == 0:
                raise
            doubtful.append(term)
    for term in doubtful:
        theorems.append(scope.establish(term > 0 if result == wanted else term < 0, may_assume=True))
        result = wanted
    return result, theorems


def _with_atoms_hidden(scope: Scope, premises: Sequence[Theorem], prove: Callable[..., Theorem]) -> Theorem:
    """What `prove` derives from the premises with their atoms hidden, which the kernel would otherwise expand."""
    algebra = scope.task.algebra
    supposed = [assume(algebra.hidden(premise.conclusion)) for premise in premises]
    general = discharge(all_of(s.conclusion for s in supposed), prove(*supposed))
    names = [var(name) for name in sorted(general.conclusion.free)]
    return detach(instance(general, *(t for name in names for t in (name, algebra.shown(name)))), *premises)


def _divisors(scope: Scope, *formulas: Term) -> list[Theorem]:
    algebra = scope.task.algebra
    below = [
        term.args[term.op == "div"]
        for term in subterms(*map(algebra.hidden, formulas))
        if term.op == "div" or (term.op == "pow" and (rational_value(term.args[1]) or 0) < 0)
    ]
    wanted = [apply("!=", algebra.shown(term), 0) for term in dict.fromkeys(below) if term.free]
    return [scope.establish(formula, may_assume=True) for formula in wanted]


def equation(scope: Scope, left: Term, right: Term) -> Theorem:
    """An identity of rational functions."""
    formula = equal(left, right)
    a, b = scope.task.algebra.hidden(formula).args
    return _with_atoms_hidden(scope, _divisors(scope, formula), lambda *signs: identity(a, b, *signs))


def restate(scope: Scope, fact: Theorem, goal: Term, signs: Sequence[Theorem] = ()) -> Theorem:
    """`goal`, which is the fact rearranged and multiplied by factors with these `signs`."""
    if goal is fact.conclusion:
        return fact
    hidden = scope.task.algebra.hidden(goal)

    def rescaled(supposed: Theorem, *known: Theorem) -> Theorem:
        scaled = detach(rescale(supposed.conclusion, difference(hidden), *known), supposed)
        return scope.glue(hidden, [scaled], hidden.args)

    return _with_atoms_hidden(scope, [fact, *_divisors(scope, fact.conclusion, goal), *signs], rescaled)


def _oriented(scope: Scope, fact: Theorem, left: Term, right: Term, wanted: int = 0) -> Theorem:
    """The fact as `left <= right` or `right <= left`. A `wanted` of 1 accepts only the first, and -1 the second."""
    expression = scope.task.algebra.expression
    ratio = expression(difference(fact.conclusion)) / (expression(left) - expression(right))
    direction, signs = sign(scope, ratio, wanted)
    if direction == -wanted:
        raise DeadEnd
    return restate(scope, fact, left <= right if direction > 0 else right <= left, signs)


def solve(scope: Scope, fact: Theorem, atom: Term, side: int = 0) -> Theorem:
    """`atom <= bound` for the `side` 1, and `bound <= atom` for -1. With 0, a linear fact gives what it can."""
    algebra = scope.task.algebra
    polynomial = coefficients(algebra.expression(difference(fact.conclusion)), algebra.expression(atom))
    a, *middle, c = polynomial if len(polynomial) > 1 else [0, 0]
    if a == 0 or (middle and not side):
        raise DeadEnd
    if len(middle) == 1:
        return _quadratic(scope, fact, atom, side, -middle[0] / (2 * a), c / a)
    if any(middle):
        raise DeadEnd
    if not middle:
        return _oriented(scope, fact, atom, algebra.tidy(-c / a), side)
    return root(scope, _oriented(scope, fact, atom ** (len(middle) + 1), algebra.tidy(-c / a), side), side)


def root(scope: Scope, fact: Theorem, side: int) -> Theorem:
    """Take the n-th root of `x**n <= b` if `side` is 1, and of `b <= x**n` if it is -1."""
    power, b = fact.conclusion.args[::side]
    x, n = power.args
    return scope.use_or_assume("pow_at_most" if side > 0 else "pow_at_least", fact, x=x, n=n, b=b)


def _quadratic(scope: Scope, fact: Theorem, y: Term, side: int, centre: Expr, product: Expr) -> Theorem:
    """Solve a quadratic inequality in y whose roots have the mean `centre` and the product `product`."""
    algebra = scope.task.algebra
    u, (s, d) = algebra.tidy(centre), shortest_root(scope, centre**2 - product)
    outwards, inwards = Term("add", [y, -u]), Term("add", [u, -y])
    v, square, radius = outwards if side > 0 else inwards, s**2 * d, Term("mul", [s, apply("sqrt", d)])
    completed = _oriented(scope, fact, v**2, square)
    if completed.conclusion.args[1] is square:  # between the roots
        facts = [scope.use("square_at_most", completed, v=v, s=s, d=d)]
        scope.task.proved.setdefault(d >= 0, []).append(gather(d >= 0, *facts))
    else:  # beyond the root on the other side
        v = inwards if side > 0 else outwards
        facts = [scope.use("square_at_least", restate(scope, completed, square <= v**2), v=v, s=s, d=d)]
        radius = -radius
    bound = Term("add", [u, radius if side > 0 else -radius])
    return scope.glue(y <= bound if side > 0 else bound <= y, facts, [y, u, s, apply("sqrt", d)])


def shortest_root(scope: Scope, radicand: Expr) -> tuple[Term, Term]:
    """A positive s and a d for which `s*sqrt(d)` is the root of `radicand`."""
    algebra = scope.task.algebra
    ways = [(ONE, algebra.tidy(radicand))]
    if ways[0][1] is ZERO:
        raise DeadEnd
    outside = sympy.S.One
    number, powers = factors(square_part(radicand))
    for factor, power in powers:
        term = algebra.term(factor)
        if known := scope.prove(term > 0) or scope.prove(term < 0):
            outside *= (factor if known.conclusion.op == ">" else -factor) ** power
    for s in (outside, outside * number):
        ways.append((algebra.tidy(s), algebra.tidy(radicand / s**2)))
    unit = algebra.expression(scope.task.unknown)  # stands for the root, to count what s adds to it
    return min(ways[::-1], key=lambda way: way[1].size + algebra.tidy(algebra.expression(way[0]) * unit).size)


def without_other_factors(scope: Scope, fact: Theorem, kept: Expr) -> Theorem:
    return _oriented(scope, fact, scope.task.algebra.term(kept), ZERO)
