"""A term is compiled once, to a closure that gives its value in floats on the model's present instance."""

import math
from collections.abc import Callable
from typing import Any

from occam_sym.search.refuter.trial.clauses import symbol_key
from occam_sym.search.refuter.trial.floats import (
    CANCELLED,
    COSTS,
    FUNCTIONS,
    TIE,
    Coded,
    Unsupported,
    is_whole,
    order,
    total,
    whole,
)
from occam_sym.search.refuter.trial.model import Model
from occam_sym.terms.linear_algebra import is_linear_algebra
from occam_sym.terms.signature import FREE_FUNCTIONS, SIGNS
from occam_sym.terms.term import Term, rational_value

Closure = Callable[[], Any]
Bound = frozenset[str]

_CONSTANTS = {"E": math.e, "pi": math.pi, "oo": math.inf, "True": True, "False": False}
_NONE: Bound = frozenset()
ENTRIES = "#Entry"  # the symbol that gives the entries of a number that was not made as a vector


class Compiler:
    """Compiles everything except binders and domains, which `binders.Evaluator` adds."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._known: dict[tuple[Term, Bound], Closure] = {}

    def of(self, term: Term, bound: Bound = _NONE) -> Closure:
        """`bound` names the variables that a binder around the term gives values to."""
        key = term, bound & term.free
        if key not in self._known:
            self._known[key] = self._compiled(*key)
        return self._known[key]

    def _compiled(self, term: Term, bound: Bound) -> Closure:
        op = term.op
        if op == "var":
            name, values = term.name, self.model.bound
            if name in bound:
                return lambda: values[name]
            cells = self.model.symbol(name, name).values
            return lambda: cells[()]
        literal = rational_value(term)
        if op in _CONSTANTS or (literal is not None and abs(literal) < 1e300):
            constant = _CONSTANTS[op] if literal is None else float(literal)
            return lambda: constant
        if op not in (*FREE_FUNCTIONS, *FUNCTIONS, *SIGNS, *_PLAIN, "Entry"):
            return self._binder(term, bound)
        parts = [self.of(arg, bound) for arg in term.args]
        if is_linear_algebra(term):
            from occam_sym.search.refuter.trial.matrices import function_of  # late, since it loads NumPy

            function = function_of(term.name, self.model)
            return lambda: function(*[part() for part in parts])
        if op in FREE_FUNCTIONS:
            return _looked_up(self.model.symbol(symbol_key(term), term.name).values, parts)
        if op in SIGNS:
            return self._relation(SIGNS[op], *parts)
        if op == "Entry":
            return self._entry(*parts)
        return self._function(op, parts) if op in FUNCTIONS else _PLAIN[op](*parts)

    def _binder(self, term: Term, bound: Bound) -> Closure:
        def run() -> float:
            raise Unsupported(f"{term.op} has no value on an instance")

        return run

    def _relation(self, signs: tuple[int, ...], left: Closure, right: Closure) -> Closure:
        model = self.model
        return lambda: order(left(), right(), TIE + 3 * model.error) in signs

    def _function(self, op: str, parts: list[Closure]) -> Closure:
        function, first, last = FUNCTIONS[op], parts[0], parts[-1]
        if len(parts) == 1:
            return lambda: function(first())
        if len(parts) == 2 and op not in COSTS:
            return lambda: function(first(), last())

        def run() -> float:
            self.model.spend(COSTS.get(op, 0))
            return function(*[part() for part in parts])

        return run

    def _entry(self, vector: Closure, index: Closure) -> Closure:
        others = self.model.symbol(ENTRIES, "Entry").values

        def run() -> float:
            x, k = vector(), index()
            if type(x) is Coded and 0 <= (place := whole(k) - x.first) < len(x.entries):
                return x.entries[place]
            return others[x, k]

        return run


def _looked_up(cells: dict[Any, float], parts: list[Closure]) -> Closure:
    first, last = parts[0], parts[-1]
    if len(parts) == 1:
        return lambda: cells[first(),]
    if len(parts) == 2:
        return lambda: cells[first(), last()]
    return lambda: cells[tuple([part() for part in parts])]


def _sum(*parts: Closure) -> Closure:
    if len(parts) > 2:
        return lambda: total([part() for part in parts])
    first, second = parts

    def run() -> float:
        x: float = first()
        found: float = x + second()
        return 0.0 if abs(found) < CANCELLED * abs(x) else found

    return run


def _product(first: Closure, second: Closure, *rest: Closure) -> Closure:
    if not rest:
        return lambda: first() * second()
    others = _product(second, *rest)
    return lambda: first() * others()


def _piecewise(*parts: Closure) -> Closure:
    def run() -> Any:
        for value, condition in zip(parts[::2], parts[1::2], strict=True):
            if condition():
                return value()
        raise ValueError("no piece applies")

    return run


_PLAIN: dict[str, Callable[..., Closure]] = {
    "add": _sum,
    "mul": _product,
    "div": lambda top, bottom: lambda: top() / bottom(),
    "neg": lambda part: lambda: -part(),
    "Piecewise": _piecewise,
    "Indicator": lambda part: lambda: 1.0 if part() else 0.0,
    "Integer": lambda part: lambda: is_whole(part()),
    "Not": lambda part: lambda: not part(),
    "And": lambda *parts: lambda: all(part() for part in parts),
    "Or": lambda *parts: lambda: any(part() for part in parts),
    "Implies": lambda first, second: lambda: not first() or second(),
    "Equivalent": lambda first, second: lambda: first() == second(),
}
