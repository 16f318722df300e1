"""The value of a term and the truth of a formula at a point, exactly or in ball arithmetic.

A term is compiled once, to a closure over a `Scope`. A number's closure returns a `Value`, and a formula's a
`Truth`. Both raise `Undefined` only where that is certain, and `Undecided` where it is in doubt.
"""

from collections.abc import Callable, Mapping
from functools import partial
from operator import add, mul
from types import MappingProxyType
from typing import Any

from flint import arb, fmpq

from occam_sym.balls.binders import RULES, indicator, negated
from occam_sym.balls.functions import COSTS, FUNCTIONS, ORDER_AGAINST, cost_of, kl_or_infinity
from occam_sym.balls.precision import working_precision
from occam_sym.balls.scope import Closure, Scope, Truth, closure, key_of
from occam_sym.balls.series import converges, series
from occam_sym.balls.ties import exact_difference
from occam_sym.balls.values import OutOfReach, Tie, Undecided, Undefined, Value, is_integer, order, sign, tidy
from occam_sym.terms.binding import same
from occam_sym.terms.signature import FREE_FUNCTIONS, RELATIONS, SIGNS
from occam_sym.terms.term import INFINITY, Term, rational_value

__all__ = ["Tie", "Undecided", "Undefined", "compiled", "decide_closed", "enclose", "truth"]

# Work is counted in steps of arithmetic, of about a microsecond.
MOST_WORK = 4_000_000
SAMPLE_WORK = 3_000
PRECISIONS = (64, 256, 1024, 4096)

_NO_VALUES: Mapping[str, Any] = MappingProxyType({})
_MINUS_INFINITY = -INFINITY


def enclose(term: Term, values: Mapping[str, Any] = _NO_VALUES, work: int | None = None) -> Value:
    """The value of a term at the current precision.

    Unless `work` is given, a closed term gets a large budget of work, and a term at a sample point a small one.
    """
    return compiled(term)(Scope(values, work or (SAMPLE_WORK if values else MOST_WORK), not values))


def truth(formula: Term, values: Mapping[str, Any] = _NO_VALUES, work: int | None = None) -> bool:
    """As `enclose`. Where the formula is defined but its sides overlap, the `Undecided` is a `Tie`."""
    return _certain(enclose(formula, values, work))


def decide_closed(formula: Term, values: Mapping[str, Any] = _NO_VALUES, work: int = MOST_WORK) -> bool:
    """As `truth`, at rising precisions that share one budget of work, and with exact ties looked for."""
    run, scope = compiled(formula), Scope(values, work, careful=True)
    for precision in PRECISIONS:
        try:
            with working_precision(precision):
                scope.spend(formula.size)
                return _certain(run(scope))
        except OutOfReach:
            raise
        except Undecided as error:
            doubt = error
    raise doubt


def _certain(found: Truth) -> bool:
    if found is None:
        raise Tie("the two sides are too close to tell apart")
    return found


def compiled(term: Term) -> Closure:
    known: Closure | None = term.memo.get("closure")
    if known is None:
        if term.size > MOST_WORK:
            raise OutOfReach("the formula is too large to evaluate")
        known = term.memo["closure"] = _compile(term, [compiled(a) for a in term.args])
    return known


def _compile(term: Term, parts: list[Closure]) -> Closure:
    literal = rational_value(term)
    if literal is not None:
        number = fmpq(literal.numerator, literal.denominator)
        return lambda scope: number
    if term.op in FUNCTIONS:
        return _function(term, parts)
    if term.op in ("integral", "Integrable") and term.args[1].op == "from":
        return partial(series if term.op == "integral" else converges, term)
    if term.op in RULES:
        return partial(RULES[term.op], term)
    return _COMPILERS.get(term.op, _without_value)(term, parts)


def _without_value(term: Term, parts: list[Closure]) -> Closure:
    def run(scope: Scope) -> Value:
        if term is INFINITY:
            raise Undefined("oo is not one whole side of a comparison")
        raise OutOfReach(f"{term.name or term.op} has no value")

    return run


def _given(value: Any, scope: Scope) -> Value:
    if type(value) is Term:
        if value.free:
            raise OutOfReach("a value is not a closed term")
        return compiled(value)(scope)
    return value if type(value) in (fmpq, arb) else fmpq(value.numerator, value.denominator)


def _variable(term: Term, parts: list[Closure]) -> Closure:
    name = term.name

    def run(scope: Scope) -> Value:
        value = scope[name]
        return value if type(value) is fmpq else _given(value, scope)

    return run


def _free_function(term: Term, parts: list[Closure]) -> Closure:
    key = key_of(term)
    return lambda scope: _given(scope[key].at([part(scope) for part in parts]), scope)


def _folded(operation: Callable[[Value, Value], Value], term: Term, parts: list[Closure]) -> Closure:
    first, second, *rest = parts
    if not rest:
        return lambda scope: tidy(operation(first(scope), second(scope)))

    def run(scope: Scope) -> Value:
        total = first(scope)
        for part in parts[1:]:
            total = tidy(operation(total, part(scope)))
        return total

    return run


def _sharpened(term: Term, value: Value, scope: Scope) -> Value:
    """Integers are where functions jump and domains end, so it matters whether a ball is one."""
    if type(value) is arb and value.contains_integer() and value.rad() < 0.25:
        exact = exact_difference(term, None, scope)
        return value if exact is None else exact
    return value


def _function(term: Term, parts: list[Closure]) -> Closure:
    function, is_dear = FUNCTIONS[term.op], term.op in COSTS

    def run(scope: Scope) -> Value:
        arguments = [part(scope) for part in parts]
        if scope.careful:
            arguments = [_sharpened(a, x, scope) for a, x in zip(term.args, arguments, strict=True)]
        if is_dear:
            scope.spend(cost_of(term.op, arguments[0]))
        return tidy(function(*arguments))

    return run


def _piecewise(term: Term, parts: list[Closure]) -> Closure:
    def run(scope: Scope) -> Value:
        for value, condition in zip(parts[::2], parts[1::2], strict=True):
            holds = condition(scope)
            if holds is None:
                raise Undecided("cannot tell which piece applies")
            if holds:
                return value(scope)
        raise Undefined("no piece applies")

    return run


def _side(term: Term) -> Closure:
    """One whole side of a comparison, which alone may be infinite; then it is the int 1 or -1."""
    if term is INFINITY or term is _MINUS_INFINITY:
        return lambda scope: 1 if term is INFINITY else -1
    if term.op != "kl":
        return closure(term)
    q, p = map(closure, term.args)

    def run(scope: Scope) -> Value | int:
        scope.spend(COSTS["kl"])
        value = kl_or_infinity(q(scope), p(scope))
        return 1 if value is None else value

    return run


def _relation(term: Term, parts: list[Closure]) -> Closure:
    left, right = term.args
    signs = SIGNS[term.op]
    if left.op in ORDER_AGAINST:
        left, right, signs = right, left, tuple(-s for s in signs)
    first, second = _side(left), _side(right)
    against = ORDER_AGAINST.get(right.op)

    def run(scope: Scope) -> Truth:
        x = first(scope)
        if against and type(x) is fmpq:
            arguments = [scope.of(a) for a in right.args]
            scope.spend(cost_of("Bin" if right.op == "Bin_inv" else "kl", arguments[0]))
            found = against(x, *arguments)
        else:
            y = second(scope)
            if type(x) is int or type(y) is int:
                found = order(x if type(x) is int else 0, y if type(y) is int else 0)
            else:
                found = order(x, y)
        if found is None and same(left, right):
            found = 0
        if found is None and scope.careful:
            gap = exact_difference(left, right, scope)
            found = None if gap is None else sign(gap)
        return None if found is None else found in signs

    return run


def _guarded(parts: list[Closure], decisive: bool) -> Closure:
    """`And` or `Or`: a part is looked at only if none before it was `decisive`."""

    def run(scope: Scope) -> Truth:
        result: Truth = not decisive
        for part in parts:
            try:
                found: Truth = part(scope)
            except Undefined:
                if result is None:
                    raise Undecided("cannot tell whether a guard holds") from None
                raise
            if found is decisive:
                return decisive
            if found is None:
                result = None
        return result

    return run


def _negation(part: Closure) -> Closure:
    return lambda scope: negated(part(scope))


def _equivalence(term: Term, parts: list[Closure]) -> Closure:
    def run(scope: Scope) -> Truth:
        first: Truth = parts[0](scope)
        second: Truth = parts[1](scope)
        return None if first is None or second is None else first is second

    return run


_COMPILERS: dict[str, Callable[[Term, list[Closure]], Closure]] = {
    "var": _variable,
    **dict.fromkeys(FREE_FUNCTIONS, _free_function),
    "E": lambda term, parts: lambda scope: arb.const_e(),
    "pi": lambda term, parts: lambda scope: arb.pi(),
    "neg": lambda term, parts: lambda scope: -parts[0](scope),
    "add": partial(_folded, add),
    "mul": partial(_folded, mul),
    "Piecewise": _piecewise,
    "Indicator": lambda term, parts: lambda scope: indicator(parts[0](scope)),
    **dict.fromkeys(RELATIONS, _relation),
    "True": lambda term, parts: lambda scope: True,
    "False": lambda term, parts: lambda scope: False,
    "Integer": lambda term, parts: lambda scope: is_integer(parts[0](scope)),
    "Not": lambda term, parts: _negation(parts[0]),
    "And": lambda term, parts: _guarded(parts, False),
    "Or": lambda term, parts: _guarded(parts, True),
    "Implies": lambda term, parts: _guarded([_negation(parts[0]), parts[1]], True),
    "Equivalent": _equivalence,
}
