"""SymPy to terms. The expression is read as it stands: nothing is evaluated, and no text is run."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import sympy
from sympy import Expr, S
from sympy.core.function import AppliedUndef

from occam_sym.errors import InputError
from occam_sym.kernel.meaning import defined
from occam_sym.symbolic.binders import Construct, Exists, ForAll, Inf, Sup
from occam_sym.symbolic.operands import operand
from occam_sym.symbolic.ranges import Ranges, never
from occam_sym.symbolic.symbols import Symbols, facts_about, own_assumptions
from occam_sym.symbolic.vocabulary import CONNECTIVES, CONSTANTS, FUNCTIONS
from occam_sym.syntax.calls import BadCall, Item, build_call
from occam_sym.terms.declarations import MAX_DEPTH, MAX_SIZE
from occam_sym.terms.term import (
    CLASS,
    INFINITY,
    ONE,
    REALS,
    TRUE,
    MalformedTerm,
    Term,
    all_of,
    apply,
    as_term,
    conjuncts,
    product,
    subterms,
    var,
)

_MOST_EXPANDED_EXPONENT = 2000  # beyond this, a float stays a multiple of a power of two
_CONSTANTS = {**{value: Term(op) for op, value in CONSTANTS.items()}, S.NegativeInfinity: -INFINITY}
_CALLS = {kind: kind.__name__ for kind in (*FUNCTIONS.values(), *CONNECTIVES.values())}
_REWRITTEN = {
    "log2": sympy.log,
    "log10": sympy.log,
    "log1p": sympy.log,
    "expm1": sympy.exp,
    "exp2": sympy.Pow,
}


def from_sympy(expression: object) -> Term:
    """The term that means what `expression` does. A float is its exact binary value."""
    return Reader().read(expression)


class Reader:
    """Reads the formulas of one problem. `assumed` gathers its free symbols, with their own assumptions."""

    def __init__(self) -> None:
        self.symbols = Symbols()
        self.assumed: dict[Term, list[str]] = {}

    def read(self, expression: object, holds: Callable[[Term], bool] = never) -> Term:
        """`holds` vouches for the order of a sum's limits; see `ranges.py`."""
        self._ranges, self._room = Ranges(holds), 2 * MAX_SIZE
        try:
            return self._term(operand(expression), frozenset(), 0)
        except (BadCall, MalformedTerm) as error:
            raise InputError(str(error)) from None

    def _term(self, x: Any, bound: frozenset[Any], depth: int) -> Term:
        self._room -= 1
        if depth > MAX_DEPTH or self._room < 0:
            raise InputError(
                f"a formula is nested at most {MAX_DEPTH} deep, and has at most {MAX_SIZE:,} symbols"
            )

        def inner(part: Any, *binding: Any) -> Term:
            return self._term(part, bound.union(binding), depth + 1)

        if isinstance(x, sympy.Symbol | sympy.Indexed | AppliedUndef):
            return self._named(x, inner, bound)
        if isinstance(x, sympy.Rational | sympy.Float):
            return _number(x)
        if isinstance(x, sympy.Add):
            return Term("add", sorted(map(inner, x.args), key=lambda part: part.op == "neg"))
        if isinstance(x, sympy.Mul | sympy.Pow):
            return _product(sympy.Mul.make_args(x), inner)
        if isinstance(x, sympy.Rel):
            return apply(x.rel_op, inner(x.lhs), inner(x.rhs))
        if isinstance(x, sympy.And | sympy.Or):  # SymPy forgets their order, so the guards are put first
            return Term(_CALLS[type(x)], sorted(map(inner, x.args), key=_count_of_conditions))
        if isinstance(x, sympy.Piecewise):
            return Term("Piecewise", [inner(part) for piece in x.args for part in piece.args])
        if isinstance(x, sympy.Sum | sympy.Product):
            return self._series(type(x), x.function, x.limits, bound, depth)
        if isinstance(x, Construct):
            return self._construct(x, inner)
        if type(x) in _CALLS and not isinstance(x, sympy.gamma):
            return build_call(_CALLS[type(x)], [inner(a) for a in x.args])
        if isinstance(x, sympy.Basic) and not x.args and x in _CONSTANTS:
            return _CONSTANTS[x]
        return _rarer(x, inner)

    def _named(self, x: Any, inner: Callable[..., Term], bound: frozenset[Any]) -> Term:
        if isinstance(x, sympy.Symbol):
            term = var(self.symbols.name_of(x))
        elif isinstance(x, sympy.Indexed):
            term = Term("item", map(inner, x.indices), self.symbols.name_of(x.base))
        else:
            indices = [a for a in x.args if isinstance(a, sympy.Symbol)]  # their assumptions mean nothing
            term = build_call(self.symbols.name_of(x.func), [inner(a, *indices) for a in x.args])
            if term.op != "call" or term.name != self.symbols.name_of(x.func):
                raise InputError(
                    f"Function({x.name!r}) is not the built-in {x.name}: import that, or rename this"
                )
        if x not in bound and term not in self.assumed:
            self.assumed[term] = own_assumptions(x)
        return term

    def _construct(self, x: Construct, inner: Callable[..., Term]) -> Term:
        def item(arg: Any) -> Item:
            if isinstance(arg, sympy.Tuple):
                ends = (var("Reals") if end is S.Reals else inner(end) for end in arg[1:])
                return (inner(arg[0], arg[0]), *ends)
            return inner(arg, *x.bound_symbols)

        if isinstance(x, Sup | Inf) and isinstance(x.limits, sympy.Tuple) and len(x.limits) == 2:
            return self._real_extremum(x, inner)
        if not x.bound_symbols:
            return build_call(type(x).__name__, [item(a) for a in x.args])
        limits, domain = item(x.limits), CLASS
        if isinstance(limits, tuple):
            domain = build_call("ForAll", [limits, TRUE]).args[1]
        [symbol] = x.bound_symbols
        variable = inner(symbol, symbol)
        with self._ranges.within(variable, domain):
            body = inner(x.body, symbol)
        if domain is REALS and isinstance(x, Exists | ForAll):
            body = _relative("And" if isinstance(x, Exists) else "Implies", variable, symbol, body)
        elif len(x.args) == 3 and _computes_with(body, variable):
            # A number is drawn, and a counterexample must respect what its symbol assumes.
            self.assumed.setdefault(variable, own_assumptions(symbol))
        args: list[Item] = [limits, *map(inner, x.args[2:])]
        args.insert(x._body_position, body)
        return build_call(type(x).__name__, args)

    def _real_extremum(self, x: Sup | Inf, inner: Callable[..., Term]) -> Term:
        """Over the reals of an interval that its symbol allows. SymPy has simplified the body for those alone."""
        symbol, interval = x.limits
        variable, assumed = inner(symbol, symbol), own_assumptions(symbol)
        limits = [apply("Integer", variable)] * ("integer" in assumed) + facts_about(variable, assumed)
        if interval.start is not S.NegativeInfinity:
            limits.append(apply("<" if interval.left_open else "<=", inner(interval.start), variable))
        if interval.end is not S.Infinity:
            limits.append(apply("<" if interval.right_open else "<=", variable, inner(interval.end)))
        if interval.has(symbol):
            raise InputError(f"the ends of an interval cannot have its own variable {symbol}")
        with self._ranges.within(variable, REALS):
            body = inner(x.body, symbol)
        domain = Term("where", [variable, REALS, all_of(limits)]) if limits else REALS
        return Term(type(x).__name__, [variable, domain, body])

    def _series(self, kind: Any, body: Expr, limits: Any, bound: frozenset[Any], depth: int) -> Term:
        if not limits:
            return self._term(body, bound, depth + 1)
        if len(limits[-1]) != 3:
            raise InputError("a sum needs both its limits; over the class, write SumOver(term, h)")
        counter, first, last = limits[-1]
        emptied = isinstance(last, sympy.Max) and len(last.args) == 2 and first - 1 in last.args
        if emptied:
            [last] = [end for end in last.args if end != first - 1]
        i, a, b = (
            self._term(x, bound | own, depth + 1)
            for x, own in ((counter, {counter}), (first, set()), (last, set()))
        )

        def over(start: Term, end: Term, known_within: Term) -> Term:
            with self._ranges.within(i, known_within):
                inside = self._series(kind, body, limits[:-1], bound | {counter}, depth + 1)
            return build_call(kind.__name__, [inside, (i, start, end)])

        domain = apply("from", a) if b is INFINITY else apply("range", a, b)
        if emptied or self._ranges.in_order(domain, first, last):
            return over(a, b, domain)
        forward = over(a, b, REALS)  # one of these two is empty
        backward = forward.with_args([i, apply("range", b + 1, a - 1), forward.args[2]])
        return forward - backward if kind is sympy.Sum else forward / backward


def _computes_with(term: Term, variable: Term) -> bool:
    return term is variable or any(variable in t.args and not t.name for t in subterms(term))


def _relative(connective: str, variable: Term, symbol: sympy.Symbol, body: Term) -> Term:
    """A quantifier's body, for the values that its symbol allows. SymPy has simplified it for those alone."""
    assumed = own_assumptions(symbol)
    facts = [apply("Integer", variable)] * ("integer" in assumed) + facts_about(variable, assumed)
    return apply(connective, all_of(facts), body) if facts else body


def _number(x: Expr) -> Term:
    if x.is_Rational:
        return as_term(Fraction(x.p, x.q))
    negative, mantissa, exponent, _ = x._mpf_
    size = Fraction(-int(mantissa) if negative else int(mantissa))
    if abs(exponent) > _MOST_EXPANDED_EXPONENT:
        return as_term(size) * as_term(2) ** int(exponent)
    return as_term(size * Fraction(2) ** exponent)


def _product(factors: Iterable[Expr], inner: Callable[..., Term]) -> Term:
    above, below, negative = [], [], False
    for factor in factors:
        if factor.is_Rational:
            negative ^= factor.p < 0
            above.append(as_term(abs(factor.p)))
            below.append(as_term(factor.q))
        elif factor.is_Pow and factor.exp.is_Rational:
            base, size = inner(factor.base), abs(factor.exp)
            power = base if size == 1 else apply("sqrt", base) if size is S.Half else base ** _number(size)
            (below if factor.exp < 0 else above).append(power)
        else:
            above.append(inner(factor.base) ** inner(factor.exp) if factor.is_Pow else inner(factor))
    top, bottom = product(above), product(below)
    size = top if bottom is ONE else top / bottom
    return -size if negative else size


def in_any_order(assumption: Term) -> Term:
    """Guard each part of an assumed `Or`. SymPy's `Or` has no order, so an undefined part must not hide the others."""
    if assumption.op == "And":
        return assumption.with_args(map(in_any_order, assumption.args))
    if assumption.op in ("Implies", "ForAll"):
        return assumption.with_args([*assumption.args[:-1], in_any_order(assumption.args[-1])])
    if assumption.op != "Or":
        return assumption
    *first, last = map(in_any_order, assumption.args)
    # The last part is the only one left where it is reached, so it needs no guard.
    return assumption.with_args([*(all_of([*conjuncts(defined(part)), part]) for part in first), last])


def _count_of_conditions(formula: Term) -> int:
    return len(conjuncts(defined(formula)))


def _integral(x: Any, inner: Callable[..., Term]) -> Term:
    if any(len(limits) != 3 for limits in x.limits):
        raise InputError("an integral needs both its limits")
    symbols = [symbol for symbol, _, _ in x.limits]
    body = inner(x.function, *symbols)
    for n, (symbol, *ends) in enumerate(x.limits):
        a, b = (inner(end, *symbols[n + 1 :]) for end in ends)
        body = build_call("Integral", [body, (inner(symbol, symbol), a, b)])
    return body


def _rarer(x: Any, inner: Callable[..., Term]) -> Term:
    name = type(x).__name__
    if isinstance(x, sympy.Contains) and x.args[1] is S.Integers:
        return apply("Integer", inner(x.args[0]))
    if isinstance(x, sympy.UnevaluatedExpr):
        return inner(x.args[0])
    if isinstance(x, sympy.Idx) and len(x.args) == 1:
        return inner(x.label)
    if isinstance(x, sympy.ITE):
        condition, then, otherwise = map(inner, x.args)
        return apply("And", apply("Implies", condition, then), apply("Or", condition, otherwise))
    if isinstance(x, sympy.Integral):
        return _integral(x, inner)
    if isinstance(x, sympy.Derivative) and all(v.is_Symbol and n in range(9) for v, n in x.variable_count):
        body = inner(x.expr)
        for symbol in x.variables:
            body = build_call("Derivative", [body, inner(symbol)])
        return body
    if isinstance(x, sympy.Limit):
        body, symbol, point, direction = x.args
        variable, side = inner(symbol, symbol), {"+": 1, "-": -1}.get(str(direction), 0)
        if point is S.Infinity and symbol.is_integer:
            return build_call("Limit", [inner(body, symbol), (variable, ONE, INFINITY)])
        sides = [] if point.is_infinite else [as_term(side)]
        return build_call("Limit", [inner(body, symbol), variable, inner(point), *sides])
    if isinstance(x, sympy.gamma):
        [u] = x.args
        return apply("factorial", inner(u - 1)) if u.is_integer else apply("Gamma", inner(u))
    if isinstance(x, sympy.erf | sympy.erfc):
        tail = 2 * apply("Phi", -(apply("sqrt", as_term(2)) * inner(x.args[0])))
        return tail if isinstance(x, sympy.erfc) else 1 - tail
    if name in _REWRITTEN and type(x).__module__ == "sympy.codegen.cfunctions":
        return inner(x.rewrite(_REWRITTEN[name], deep=False))
    if x is S.NaN or x is S.ComplexInfinity or x is S.ImaginaryUnit:
        raise InputError(f"SymPy has evaluated a part of this to {x}, which is not a real number")
    raise InputError(f"SymPy's {name} has no counterpart in a claim")
