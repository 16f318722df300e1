"""The binomial tail, the relative entropy and their inverses, as SymPy functions.

They stay as written while an argument is symbolic, since `kl(p, p) -> 0` would erase where they are defined.
`doit` and `simplify` give the closed forms of the special cases.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, ClassVar

import mpmath
import sympy
from sympy import Eq, Expr, Piecewise, S, binomial, exp, log
from sympy.core.function import ArgumentIndexError

from occam_sym import reference
from occam_sym.errors import InputError
from occam_sym.symbolic.operands import operand, unused_symbol

_GUARD_BITS = (32, 96, 400, 1600, 6400)
_MOST_EXACT_TRIALS = 200  # beyond this, the exact tail is too long a fraction to be of use unasked


class _Certified(sympy.Function):
    """A function whose digits come from `occam_sym.reference`. Outside its domain it has none."""

    is_extended_real = True
    _reference: ClassVar[Callable[..., reference.Enclosure]]
    _latex_name: ClassVar[str]

    def __new__(cls, *args: object, **options: Any) -> Any:
        return super().__new__(cls, *map(operand, args), **options)

    @classmethod
    def eval(cls, *args: Expr) -> Expr | None:
        if all(a.is_Rational for a in args) and cls._in_domain(*args):
            return cls._closed_form(*args)
        return None

    @staticmethod
    def _in_domain(*args: Expr) -> bool:
        raise NotImplementedError

    @staticmethod
    def _closed_form(*args: Expr) -> Expr | None:
        raise NotImplementedError

    def doit(self, **hints: Any) -> Expr:
        args = [a.doit(**hints) for a in self.args] if hints.get("deep", True) else self.args
        closed = None if all(a.is_Rational for a in args) else self._closed_form(*args)
        return self.func(*args) if closed is None else closed

    def _eval_evalf(self, prec: int) -> Expr | None:
        if not all(a.is_number for a in self.args):
            return None
        exact, previous = all(a.is_Rational or a.is_Float for a in self.args), None
        for guard in _GUARD_BITS:  # irrational arguments are refined until the value stands still
            try:
                args = [_approximation(a, prec + guard) for a in self.args]
                value = type(self)._reference(*args, digits=mpmath.libmp.prec_to_dps(prec) + 5).mid
            except (InputError, ValueError):
                return None
            if (
                exact
                or previous == value
                or (previous and abs(previous - value) <= mpmath.ldexp(value, -prec))
            ):
                return sympy.Float(value, precision=prec)
            previous = value
        return None

    @classmethod
    def _imp_(cls, *args: Any) -> Any:
        """What `lambdify`, and so `plot`, calls."""
        import numpy

        def one(*numbers: Any) -> float:
            return float(cls._reference(*numbers, digits=17).mid)

        return numpy.vectorize(one, otypes=[float])(*args)[()]

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        call = rf"{self._latex_name}\left({', '.join(map(printer._print, self.args))}\right)"
        return call if exp is None else f"{call}^{{{exp}}}"


def _approximation(number: Expr, prec: int) -> Any:
    if number.is_Rational:
        return Fraction(number.p, number.q)
    return number._to_mpmath(number._prec if number.is_Float else prec)


def _in_unit(numbers: Sequence[Expr]) -> bool:
    return all(0 <= x <= 1 for x in numbers)


class kl(_Certified):
    """`kl(q, p)`: the relative entropy, in nats, of a coin of bias q from one of bias p."""

    nargs = 2
    _reference = reference.kl
    _latex_name = r"\operatorname{kl}"

    @staticmethod
    def _in_domain(*args: Expr) -> bool:
        return _in_unit(args)

    @staticmethod
    def _closed_form(*args: Expr) -> Expr | None:
        q, p = args
        if q == p:
            return S.Zero
        if p in (0, 1):
            return S.Infinity if (q - p).is_nonzero else None
        return -log(1 - p) if q == 0 else -log(p) if q == 1 else None

    def fdiff(self, argindex: int = 1) -> Expr:
        q, p = self.args
        return log(q / p) - log((1 - q) / (1 - p)) if argindex == 1 else (p - q) / (p * (1 - p))

    def _eval_rewrite_as_log(self, q: Expr, p: Expr, **hints: Any) -> Expr:
        """For q and p strictly between 0 and 1; `rewrite(Piecewise)` covers the ends too."""
        closed = self._closed_form(q, p)
        return q * log(q / p) + (1 - q) * log((1 - q) / (1 - p)) if closed is None else closed

    def _eval_rewrite_as_Piecewise(self, q: Expr, p: Expr, **hints: Any) -> Expr:
        return Piecewise(
            (0, Eq(q, p)),
            (S.Infinity, Eq(p, 0) | Eq(p, 1)),
            (-log(1 - p), Eq(q, 0)),
            (-log(p), Eq(q, 1)),
            (self._eval_rewrite_as_log(q, p), True),
        )

    def _eval_expand_func(self, **hints: Any) -> Expr:
        return self._eval_rewrite_as_log(*self.args)


class kl_inv(_Certified):
    """`kl_inv(q, c)`: the largest p in [q, 1] with `kl(q, p) <= c`."""

    nargs = 2
    _reference = reference.kl_inv
    _latex_name = r"\operatorname{kl}^{-1}"

    @staticmethod
    def _in_domain(*args: Expr) -> bool:
        return _in_unit(args[:1]) and bool(args[1] >= 0)

    @staticmethod
    def _closed_form(*args: Expr) -> Expr | None:
        q, c = args
        return q if c == 0 or q == 1 else 1 - exp(-c) if q == 0 else None

    def fdiff(self, argindex: int = 1) -> Expr:
        level = kl(self.args[0], self, evaluate=False)  # constant along the inverse
        return (-level.fdiff(1) if argindex == 1 else 1) / level.fdiff(2)


class Bin(_Certified):
    """`Bin(m, k, p)`: the probability of at most k errors in m examples, each an error with probability p."""

    nargs = 3
    _reference = reference.bin_tail
    _latex_name = r"\operatorname{Bin}"

    @staticmethod
    def _in_domain(*args: Expr) -> bool:
        m, k, p = args
        return bool(m.is_Integer and k.is_Integer and m >= 1) and _in_unit([p])

    @staticmethod
    def _closed_form(*args: Expr) -> Expr | None:
        m, k, p = args
        if k.is_negative:
            return S.Zero
        if (k - m).is_nonnegative:
            return S.One
        if all(a.is_Rational for a in args):
            tail = reference.bin_tail(m.p, k.p, Fraction(p.p, p.q)).exact if m <= _MOST_EXACT_TRIALS else None
            return None if tail is None else operand(tail)
        return (1 - p) ** m if k == 0 else None

    def fdiff(self, argindex: int = 3) -> Expr:
        if argindex != 3:
            raise ArgumentIndexError(self, argindex)
        m, k, p = self.args
        return -m * binomial(m - 1, k) * p**k * (1 - p) ** (m - k - 1)

    def _eval_rewrite_as_Sum(self, m: Expr, k: Expr, p: Expr, **hints: Any) -> Expr:
        j = unused_symbol("j", self)
        return sympy.Sum(binomial(m, j) * p**j * (1 - p) ** (m - j), (j, 0, k))

    def _eval_rewrite_as_betainc_regularized(self, m: Expr, k: Expr, p: Expr, **hints: Any) -> Expr:
        """For 0 <= k < m."""
        return sympy.betainc_regularized(m - k, k + 1, 0, 1 - p)

    def _eval_expand_func(self, **hints: Any) -> Expr:
        return self.rewrite(sympy.Sum, deep=False).doit() if self.args[1].is_Integer else self


class Bin_inv(_Certified):
    """`Bin_inv(m, k, delta)`: the largest p in [0, 1] with `Bin(m, k, p) >= delta`."""

    nargs = 3
    _reference = reference.bin_inv
    _latex_name = r"\operatorname{Bin}^{-1}"

    @staticmethod
    def _in_domain(*args: Expr) -> bool:
        return Bin._in_domain(*args) and bool(0 <= args[1] <= args[0])

    @staticmethod
    def _closed_form(*args: Expr) -> Expr | None:
        m, k, delta = args
        if k == m or delta == 0:
            return S.One
        if delta == 1 and (m - k).is_positive:
            return S.Zero
        return 1 - delta ** (1 / m) if k == 0 and not delta.is_Rational else None

    def fdiff(self, argindex: int = 3) -> Expr:
        if argindex != 3:
            raise ArgumentIndexError(self, argindex)
        m, k, _ = self.args
        return S.Zero if k == m else 1 / Bin(m, k, self, evaluate=False).fdiff(3)


class NormalCDF(sympy.Function):
    """`NormalCDF(x)`: the probability that a standard normal variable is at most x."""

    nargs = 1

    def _eval_is_positive(self) -> bool | None:
        return True if self.args[0].is_real else None

    def fdiff(self, argindex: int = 1) -> Expr:
        return exp(-(self.args[0] ** 2) / 2) / sympy.sqrt(2 * sympy.pi)

    def _eval_rewrite_as_erfc(self, x: Expr, **hints: Any) -> Expr:
        return sympy.erfc(-x / sympy.sqrt(2)) / 2

    def _eval_rewrite_as_erf(self, x: Expr, **hints: Any) -> Expr:
        return (1 + sympy.erf(x / sympy.sqrt(2))) / 2

    def _eval_evalf(self, prec: int) -> Expr | None:
        [x] = self.args
        return self._eval_rewrite_as_erfc(x)._eval_evalf(prec) if x.is_number else None

    @staticmethod
    def _imp_(x: Any) -> Any:
        """What `lambdify` calls."""
        from scipy.special import ndtr

        return ndtr(x)

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        call = rf"\Phi\left({printer._print(self.args[0])}\right)"
        return call if exp is None else f"{call}^{{{exp}}}"
