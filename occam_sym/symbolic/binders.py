"""Probabilities, expectations, quantifiers and sums over the class, as SymPy objects.

Each has the name and the arguments that it has in plain text. None of them knows which symbols are random,
or their laws: that is declared beside the formula, with `random=`.
"""

from collections.abc import Callable
from typing import Any, ClassVar

import sympy
from sympy import Basic, Expr, S, Symbol, Tuple
from sympy.logic.boolalg import Boolean
from sympy.printing.precedence import PRECEDENCE

from occam_sym.errors import InputError
from occam_sym.symbolic.operands import operand, unused_symbol

_MOST_WRITTEN_OUT = 1000


class Construct(Basic):
    """An operator that may bind a variable in its body."""

    # A letter for each argument: a `n`umber, a `f`ormula, a `v`ariable, `l`imits, a variable with its
    # `r`ange of reals, or a `d`istribution's name.
    _forms: ClassVar[tuple[str, ...]]
    _usage: ClassVar[str]
    _latex_name: ClassVar[str] = ""
    _body_position: ClassVar[int] = 0
    is_number = False

    def __new__(cls, *written: object, **options: Any) -> Any:
        args = [operand(a) for a in written]
        if any(isinstance(a, bool) for a in written):
            raise InputError(f"{cls.__name__} was given a Python bool: write Eq(a, b) for a == b")
        if not any(len(form) == len(args) and all(map(_fits, form, args)) for form in cls._forms):
            raise InputError(f"write {cls._usage}")
        return Expr.__new__(cls, *args) if issubclass(cls, Expr) else Basic.__new__(cls, *args)

    @property
    def body(self) -> Any:
        return self.args[self._body_position]

    @property
    def limits(self) -> Any:
        """The bound variable, alone or in a tuple with its range; None if there is none."""
        return self.args[1 - self._body_position] if len(self.args) > 1 else None

    @property
    def bound_symbols(self) -> list[Symbol]:
        limits = self.limits
        return [] if limits is None else [limits[0] if isinstance(limits, Tuple) else limits]

    @property
    def _outside(self) -> tuple[Basic, ...]:
        """The arguments that cannot see the bound variable."""
        return (*(self.limits[1:] if isinstance(self.limits, Tuple) else ()), *self.args[2:])

    @property
    def free_symbols(self) -> set[Basic]:
        bound = self.bound_symbols
        inside = {s for s in self.body.free_symbols if not s.has(*bound)} if bound else self.body.free_symbols
        return set(inside).union(*(part.free_symbols for part in self._outside))

    @property
    def binary_symbols(self) -> set[Basic]:
        return set()

    def _with(self, body: Basic, variable: Symbol | None = None, outside: Any = None) -> Any:
        if self.limits is None:
            return self.func(body)
        variable = self.bound_symbols[0] if variable is None else variable
        outside = self._outside if outside is None else outside
        args = [Tuple(variable, *outside)] if isinstance(self.limits, Tuple) else [variable, *outside]
        args.insert(self._body_position, body)
        return self.func(*args)

    def _eval_subs(self, old: Any, new: Any) -> Any:
        if not self.bound_symbols:
            return None
        [variable], body = self.bound_symbols, self.body
        # As in SymPy's own Sum, a pattern such as w(h) that names the bound variable speaks of it.
        if variable in new.free_symbols and variable not in old.free_symbols and body._subs(old, new) != body:
            renamed = unused_symbol(variable.name, self, *new.free_symbols)
            body, variable = body._subs(variable, renamed), renamed
        body = body if old == variable else body._subs(old, new)
        return self._with(body, variable, [part._subs(old, new) for part in self._outside])

    def _pretty(self, printer: Any) -> Any:
        return printer._print(sympy.Function(type(self).__name__)(*self.args))

    def _latex(self, printer: Any) -> str:
        return (
            rf"\operatorname{{{type(self).__name__}}}\left({', '.join(map(printer._print, self.args))}\right)"
        )


def _fits(letter: str, arg: Basic) -> bool:
    if letter == "l" and isinstance(arg, Tuple):
        ends_fit = arg[1:] == (S.Reals,) or (len(arg) == 3 and all(isinstance(end, Expr) for end in arg[1:]))
        return bool(ends_fit) and isinstance(arg[0], Symbol)
    if letter == "r":
        is_a_pair = isinstance(arg, Tuple) and len(arg) == 2
        return is_a_pair and isinstance(arg[0], Symbol) and isinstance(arg[1], sympy.Interval)
    if letter == "f":
        return isinstance(arg, Boolean) and not isinstance(arg, Symbol)
    return isinstance(arg, {"n": Expr, "d": (Symbol, sympy.Indexed)}.get(letter, Symbol))


class _Average(Construct, Expr):
    """A mean or probability over the sample, or with two more arguments over a draw from a named distribution."""

    is_commutative = True

    def _eval_derivative(self, x: Basic) -> Expr | None:
        return None  # the law may depend on x too

    def _latex(self, printer: Any) -> str:
        drawn = r" \sim ".join(map(printer._print, self.args[1:]))
        return (
            rf"{self._latex_name}{f'_{{{drawn}}}' if drawn else ''}\left[{printer._print(self.body)}\right]"
        )


class Expect(_Average):
    """`Expect(term)` over the sample, or `Expect(term, h, P)` for h drawn from P.

    `doit(random="k ~ Binomial(m, p)")` writes it out, taking k as the only random variable.
    """

    _forms = ("n", "nvd")
    _usage = "Expect(term), or Expect(term, h, P) for h drawn from P"
    _latex_name = r"\mathbb{E}"
    # Reading a law needs the conversion from terms, which needs these classes. So `outward.py` hands it in.
    read_law: ClassVar[Callable[[str, Basic], tuple[Any, ...]]]

    def doit(self, **hints: Any) -> Expr:
        body = self.body.doit(**hints)
        if body.is_number:
            return body
        if self.bound_symbols or "random" not in hints:
            return self._with(body)
        k, m, p = Expect.read_law(hints["random"], body)
        weighted = sympy.binomial(m, k) * p**k * (1 - p) ** (m - k) * body
        if m.is_Integer and m <= _MOST_WRITTEN_OUT:
            return sympy.Add(*(weighted.subs(k, count) for count in range(m + 1)))
        return sympy.Sum(weighted, (k, 0, m))

    def _eval_derivative(self, x: Basic) -> Expr | None:
        if not self.bound_symbols or self.args[2].has(x):
            return None
        return self._with(self.body.diff(x)).doit(deep=False)

    def _eval_expand_basic(self, **hints: Any) -> Expr:
        return _by_linearity(self)


class Pr(_Average):
    """`Pr(event)`. `doit(random="k ~ Binomial(m, p)")` writes it out, as for `Expect`."""

    _forms = ("f", "fvd")
    _usage = "Pr(event)"
    _latex_name = r"\Pr"

    def doit(self, **hints: Any) -> Expr:
        event = self.body.doit(**hints)
        if event in (S.true, S.false) or ("random" in hints and not self.bound_symbols):
            return Expect(Indicator(event)).doit(**hints)
        return self._with(event)

    def _eval_rewrite_as_Expect(self, event: Boolean, *drawn: Basic, **hints: Any) -> Expr:
        return Expect(Indicator(event), *drawn)


class SumOver(Construct, Expr):
    """`SumOver(term, h)`: the sum over every h of the class."""

    _forms = ("nv",)
    _usage = "SumOver(term, h)"
    is_commutative = True

    def doit(self, **hints: Any) -> Expr:
        body = self.body.doit(**hints)
        return S.Zero if body == 0 else self._with(body)

    def _eval_derivative(self, x: Basic) -> Expr | None:
        """Term by term, as SymPy's `Sum` does it."""
        return S.Zero if x.has(self.limits) else self._with(self.body.diff(x)).doit(deep=False)

    def _eval_expand_basic(self, **hints: Any) -> Expr:
        return _by_linearity(self)

    def _latex(self, printer: Any) -> str:
        term = printer.parenthesize(self.body, PRECEDENCE["Mul"], strict=True)
        return rf"\left(\sum_{{{printer._print(self.limits)}}} {term}\right)"


class _Extremum(Construct, Expr):
    is_commutative = True
    _forms = ("nl", "nr")

    def _eval_derivative(self, x: Basic) -> Expr | None:
        return None


class Sup(_Extremum):
    """`Sup(term, (x, Reals))`, `Sup(term, (x, Interval(a, b)))`, `Sup(term, (i, a, b))` or `Sup(term, h)`."""

    _usage = "Sup(term, (x, Reals)), Sup(term, (x, Interval(a, b))), Sup(term, (i, a, b)) or Sup(term, h)"


class Inf(_Extremum):
    """The infimum, with the arguments of `Sup`."""

    _usage = Sup._usage.replace("Sup", "Inf")


def _by_linearity(total: Construct) -> Expr:
    """Expand by linearity. Over the sample only numbers move out, since any symbol may be random."""
    parts = []
    for term in sympy.Add.make_args(total.body):
        factor, rest = term.as_independent(*(total.bound_symbols or term.free_symbols), as_Add=False)
        parts.append(factor * total._with(rest).doit(deep=False))
    return sympy.Add(*parts)


class _Quantifier(Construct, Boolean):
    _forms = ("lf",)
    _body_position = 1
    _connective: ClassVar[Any]

    def doit(self, **hints: Any) -> Boolean:
        """A range of known integers is written out."""
        body, [variable], ends = self.body.doit(**hints), self.bound_symbols, self._outside
        if len(ends) == 2 and all(end.is_Integer for end in ends) and ends[1] - ends[0] < _MOST_WRITTEN_OUT:
            return self._connective(*(body.subs(variable, i) for i in range(ends[0], ends[1] + 1)))
        return body if len(ends) < 2 and body in (S.true, S.false) else self._with(body)

    def _latex(self, printer: Any) -> str:
        variable, *ends = map(printer._print, (*self.bound_symbols, *self._outside))
        where = (
            rf" \in \{{{ends[0]}, \dots, {ends[1]}\}}"
            if len(ends) == 2
            else "".join(rf" \in {e}" for e in ends)
        )
        return rf"\left({self._latex_name} {variable}{where} : {printer._print(self.body)}\right)"


class Exists(_Quantifier):
    """`Exists(h, event)` over the class, `Exists((i, a, b), event)` or `Exists((x, Reals), event)`."""

    _usage = "Exists(h, event), or Exists((i, a, b), event)"
    _latex_name = r"\exists"
    _connective = sympy.Or

    def _eval_rewrite_as_ForAll(self, limits: Basic, body: Boolean, **hints: Any) -> Boolean:
        return ~ForAll(limits, ~body)


class ForAll(_Quantifier):
    """`ForAll(h, statement)`, with the same ranges as `Exists`."""

    _usage = "ForAll(h, statement), or ForAll((i, a, b), statement)"
    _latex_name = r"\forall"
    _connective = sympy.And

    def _eval_rewrite_as_Exists(self, limits: Basic, body: Boolean, **hints: Any) -> Boolean:
        return ~Exists(limits, ~body)


class Always(Construct, Boolean):
    """`Always(event)`: the event holds for every sample."""

    _forms = ("f",)
    _usage = "Always(event)"


class _Plain(Construct):
    """Its second argument is limits only if it is a tuple."""

    @property
    def limits(self) -> Any:
        return self.args[1] if len(self.args) > 1 and isinstance(self.args[1], Tuple) else None

    @property
    def _outside(self) -> tuple[Basic, ...]:
        return tuple(self.args[1:] if self.limits is None else self.limits[1:])


class Independent(_Plain, Boolean):
    """`Independent(X, Y)`, or `Independent(X[i], (i, a, b))` for a whole family."""

    _forms = ("nn", "nl")
    _usage = "Independent(X, Y), or Independent(X[i], (i, a, b))"


class Measurable(_Plain, Boolean):
    """`Measurable(X, Y)`: X is a function of Y."""

    _forms = ("nn",)
    _usage = "Measurable(X, Y)"


class IsBinomial(_Plain, Boolean):
    """`IsBinomial(X, m, p)`: X has this law."""

    _forms = ("nnn",)
    _usage = "IsBinomial(X, m, p)"


class Integrable(Construct, Boolean):
    """The `Sum` or `Expect` of the same arguments converges absolutely."""

    _forms = ("n", "nl", "nvd")
    _usage = "Integrable(X), or Integrable of the arguments of a Sum or an Expect"


class ExpectGiven(_Plain, Expr):
    """`ExpectGiven(X, Y)`: the conditional expectation of X given Y."""

    _forms = ("nn",)
    _usage = "ExpectGiven(X, Y)"
    is_commutative = True

    def _eval_derivative(self, x: Basic) -> None:
        return None

    def _latex(self, printer: Any) -> str:
        return rf"\mathbb{{E}}\left[{printer._print(self.args[0])} \,\middle|\, {printer._print(self.args[1])}\right]"


class Indicator(Construct, Expr):
    """`Indicator(event)`: 1 where the event holds, and 0 elsewhere."""

    _forms = ("f",)
    _usage = "Indicator(event)"
    is_commutative = True
    is_real = True

    def __new__(cls, *written: object, **options: Any) -> Any:
        built = super().__new__(cls, *written)
        if options.get("evaluate", True) and built.body in (S.true, S.false):
            return S.One if built.body else S.Zero
        return built

    def _eval_derivative(self, x: Basic) -> None:
        return None  # 0 would be wrong at the jump

    def _eval_rewrite_as_Piecewise(self, event: Boolean, **hints: Any) -> Expr:
        return sympy.Piecewise((1, event), (0, True))

    def _latex(self, printer: Any) -> str:
        return rf"\mathbf{{1}}\left[{printer._print(self.body)}\right]"
