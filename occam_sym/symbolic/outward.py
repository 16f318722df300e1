"""Terms to SymPy.

SymPy rewrites as it builds: `x/x` becomes 1, and the domain is gone. So nothing is evaluated here. Sums and
products are only put in SymPy's order, which makes a formula that has nothing to simplify equal to the one
that a user would type.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cmp_to_key
from types import MappingProxyType
from typing import Any

import sympy
from sympy import Add, Basic, Expr, Mul, Pow, S
from sympy.functions.elementary.piecewise import ExprCondPair

from occam_sym.errors import InputError
from occam_sym.symbolic import binders
from occam_sym.symbolic.operands import unused_symbol
from occam_sym.symbolic.ranges import Ranges, never
from occam_sym.symbolic.vocabulary import CONNECTIVES, CONSTANTS, FUNCTIONS, RELATIONS
from occam_sym.syntax import show
from occam_sym.syntax.problems import read_random
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import CLASS, REALS, SAMPLE, Term, is_outcome

_NO_SYMBOLS: Mapping[str, Any] = MappingProxyType({})
_SYMPY_ORDER = cmp_to_key(Basic.compare)


def to_sympy(
    term: Term,
    symbols: Mapping[str, Any] = _NO_SYMBOLS,
    *,
    evaluate: bool = False,
    holds: Callable[[Term], bool] = never,
) -> Any:
    """`term` as a SymPy object. `symbols` gives the `Symbol`, `Function` or `IndexedBase` for a name.

    A sum keeps its plain limits where `holds` vouches that they are not reversed; see `ranges.py`.
    `evaluate` is for proposals that are checked afterwards: SymPy may rewrite, and all limits stay plain.
    """
    return _Builder(symbols, evaluate, Ranges((lambda _: True) if evaluate else holds)).of(term)


def scalar_law(text: str, within: Basic) -> tuple[Any, ...]:
    """k, m and p of `k ~ Binomial(m, p)`, in the symbols of `within`."""
    declared = read_random(text, "random")
    if declared.binomial is None or declared.variable.term.op != "var":
        raise InputError("write one law, such as k ~ Binomial(m, p)", "random")
    symbols = {symbol.name: symbol for symbol in within.atoms(sympy.Symbol)}
    return tuple(to_sympy(t, symbols, evaluate=True) for t in (declared.variable.term, *declared.binomial))


binders.Expect.read_law = scalar_law


class _Builder:
    def __init__(self, symbols: Mapping[str, Any], evaluate: bool, ranges: Ranges) -> None:
        self.symbols, self.evaluate, self.ranges = symbols, evaluate, ranges

    def of(self, term: Term) -> Any:
        op = term.op
        if op in BINDERS:
            return self._binder(term)
        args = [self.of(a) for a in term.args if not is_outcome(a)]
        if op in ("var", "measure", *FREE_FUNCTIONS):
            return self._named(term, args)
        if op == "num":
            return sympy.Rational(term.value.numerator, term.value.denominator)
        if op in CONSTANTS:
            return CONSTANTS[op]
        if op in CONNECTIVES:
            return self._connective(CONNECTIVES[op], args)
        if op in FUNCTIONS or op in RELATIONS:
            return {**FUNCTIONS, **RELATIONS}[op](*args, evaluate=self.evaluate)
        if op == "Piecewise":
            pairs = [Basic.__new__(ExprCondPair, *pair) for pair in zip(args[::2], args[1::2], strict=True)]
            # Its constructor rewrites the conditions, even with `evaluate=False`.
            return sympy.Piecewise(*pairs) if self.evaluate else Basic.__new__(sympy.Piecewise, *pairs)
        if op == "Integer":
            return sympy.Contains(args[0], S.Integers, evaluate=self.evaluate)
        if op in _ARITHMETIC:
            built = _ARITHMETIC[op](*args)
            return _evaluated(built) if self.evaluate else built
        raise InputError(f"{show(term)} has no SymPy form")

    def _named(self, term: Term, args: list[Expr]) -> Any:
        kind = sympy.Symbol if not args else sympy.Function if term.op == "call" else sympy.IndexedBase
        head = self.symbols.get(term.name)
        if not isinstance(head, sympy.FunctionClass if kind is sympy.Function else kind):
            head = kind(term.name)
        return head if not args else head(*args) if term.op == "call" else head[tuple(args)]

    def _connective(self, kind: Any, args: list[Basic]) -> Any:
        if kind in (sympy.Not, sympy.Implies):
            return kind(*args, evaluate=self.evaluate)
        if kind is sympy.Equivalent and args[0] == args[1]:
            return sympy.Implies(*args, evaluate=self.evaluate)
        built = kind(*args)
        if self.evaluate or isinstance(built, kind) or len(set(args)) == 1:
            return built
        built = Basic.__new__(kind, *args)  # these three ignore `evaluate`, and would make it True or False
        built._argset = frozenset(args)
        return built

    def _binder(self, term: Term) -> Any:
        variable, domain, inside = term.args
        with self.ranges.within(variable, domain):
            body = self.of(inside)
        if term.op == "random":
            return body
        if domain is SAMPLE and term.op == "ForAll":
            return binders.Always(body)
        if domain.op == "measure" and term.op in _AVERAGES:
            drawn = () if domain is SAMPLE else (self.of(variable), self.of(domain))
            return _AVERAGES[term.op](body, *drawn)
        if term.op in ("ForAll", "Exists"):
            return getattr(binders, term.op)(self._limits(term), body)
        if term.op in ("Sup", "Inf") and not self.evaluate:
            ends = sympy.Interval(*map(self.of, domain.args)) if domain.op == "interval" else None
            limits = (self.of(variable), ends) if isinstance(ends, sympy.Interval) else self._limits(term)
            return getattr(binders, term.op)(body, limits)
        if term.op == "integral" and domain is CLASS:
            return binders.SumOver(body, self.of(variable))
        if term.op in ("integral", "Product") and domain.op in ("range", "from"):
            return self._series(term, body)
        if term.op in ("Integrable", "IndependentFamily"):
            return (binders.Integrable if term.op == "Integrable" else binders.Independent)(
                body, self._limits(term)
            )
        raise InputError(f"{show(term)} has no SymPy form")

    def _limits(self, binder: Term) -> Any:
        variable, domain = self.of(binder.args[0]), binder.args[1]
        if domain is CLASS:
            return variable
        if domain is REALS:
            return variable, S.Reals
        if domain.op not in ("range", "from"):
            raise InputError(f"{show(binder)} has no SymPy form")
        return variable, *map(self.of, domain.args), *[S.Infinity] * (domain.op == "from")

    def _series(self, term: Term, body: Expr) -> Expr:
        variable, first, last = self._limits(term)
        if variable in first.free_symbols | last.free_symbols:
            renamed = unused_symbol(variable.name, body, first, last)
            with sympy.evaluate(False):
                body, variable = body.xreplace({variable: renamed}), renamed
        if not self.ranges.in_order(term.args[1], first, last):
            last = sympy.Max(last, first - 1, evaluate=False)
        kind = sympy.Sum if term.op == "integral" else sympy.Product
        if self.evaluate:
            return kind(body, (variable, first, last))
        # The constructor would move a Piecewise outward, rebuilding the body on the way.
        function, limits = (body.function, body.limits) if type(body) is kind else (body, ())
        built = Expr.__new__(kind, function, *limits, sympy.Tuple(variable, first, last))
        built.is_commutative = True
        return built


def _evaluated(built: Expr) -> Expr:
    """Its operands are evaluated already, but for the powers and logarithms made here."""
    return (
        built.func(*map(_evaluated, built.args)) if isinstance(built, Add | Mul | Pow | sympy.log) else built
    )


def _arranged(kind: Any, operands: Iterable[Expr]) -> Expr:
    parts = [part for operand in operands for part in kind.make_args(operand)]
    numbers = [part for part in parts if part.is_Rational]
    if kind is Mul and sum(abs(n.p) != 1 for n in numbers) <= 1 and sum(n.q != 1 for n in numbers) <= 1:
        numbers = [n for n in [Mul(*numbers)] if n != 1]  # one numerator, one denominator and the signs
    rest = sorted((part for part in parts if not part.is_Rational), key=_SYMPY_ORDER)
    return kind(*numbers, *rest, evaluate=False)


def _reciprocal(factor: Expr) -> Expr:
    if factor.is_Rational and factor != 0:
        return 1 / factor
    if factor.is_Pow and factor.exp.is_Rational and factor.exp > 0:
        return Pow(factor.base, -factor.exp, evaluate=False)
    return Pow(factor, -1, evaluate=False)


def _quotient(top: Expr, bottom: Expr) -> Expr:
    return _arranged(Mul, [top, *map(_reciprocal, Mul.make_args(bottom))])


_ARITHMETIC: dict[str, Any] = {
    "add": lambda *terms: _arranged(Add, terms),
    "mul": lambda *factors: _arranged(Mul, factors),
    "neg": lambda x: -x if x is S.Infinity else _arranged(Mul, [S.NegativeOne, x]),
    "div": _quotient,
    "pow": lambda x, y: sympy.exp(y, evaluate=False) if x is S.Exp1 else Pow(x, y, evaluate=False),
    "sqrt": lambda x: Pow(x, S.Half, evaluate=False),
    "log2": lambda x: _quotient(sympy.log(x, evaluate=False), sympy.log(2)),
}
_AVERAGES = {"integral": binders.Expect, "Pr": binders.Pr, "Integrable": binders.Integrable}
