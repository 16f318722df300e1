"""How a term of a series behaves for every index i from some N on."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from flint import arb, arb_poly, arb_series, ctx, fmpq

from occam_sym.balls.binders import breaks
from occam_sym.balls.functions import power
from occam_sym.balls.scope import Scope
from occam_sym.balls.values import ONE, ZERO, Undecided, Value, order, tidy
from occam_sym.terms.term import Term

_UP_TO_ONE = arb(0.5, 0.5)


@dataclass(frozen=True)
class Growth:
    """`g(1/i) * (i/e)**(f*i) * rho**i * i**s * log(i)**k`, where `rho` is not 0.

    For each i some numbers in the balls give the term, but not the same ones for every i.
    """

    g: arb_poly
    f: Value = ZERO
    rho: Value = ONE
    s: Value = ZERO
    k: Value = ZERO

    @property
    def is_zero(self) -> bool:
        return bool(self.g.length() == 0)

    @property
    def is_subexponential(self) -> bool:
        return bool(self.f == 0 and self.rho == 1)


def _require(holds: Any) -> None:
    if not holds:
        raise Undecided("cannot bound the tail of a series")


def _constant(value: Value | int) -> Growth:
    return Growth(arb_poly([arb(value)]))


def _without_leading_zeros(x: Growth) -> Growth:
    coefficients = x.g.coeffs()
    cancelled = next((j for j, c in enumerate(coefficients) if not c.is_zero()), 0)
    return replace(x, g=arb_poly(coefficients[cancelled:]), s=x.s - cancelled)


_INDEX = Growth(arb_poly([1]), s=ONE)
_LOG = Growth(arb_poly([1]), k=ONE)


class Tail:
    """The arithmetic of growths for i >= `start` >= 3. Whatever it expands is defined at all those i."""

    def __init__(self, index: str, start: int, length: int, scope: Scope) -> None:
        self.index, self.start, self.length, self.scope = index, start, length, scope
        self.u = arb(0).union(1 / arb(start))

    def growth(self, term: Term) -> Growth:
        if self.index not in term.free:
            return _constant(self.scope.of(term))
        self.scope.spend(self.length)
        args = term.args
        match term.op:
            case "var":
                return _INDEX
            case "add" | "mul":
                return reduce(self._plus if term.op == "add" else self._times, map(self.growth, args))
            case "neg":
                return self._times(_constant(-1), self.growth(args[0]))
            case "div":
                return self._times(self.growth(args[0]), self._reciprocal(args[1]))
            case "sqrt":
                return self._raised(self.growth(args[0]), ONE / 2)
            case "pow" if self.index not in args[1].free:
                return self._raised(self.growth(args[0]), self.scope.of(args[1]))
            case "pow" | "exp":
                return self._power(term, 1)
            case "log" | "log2":
                unit = 1 if term.op == "log" else 1 / arb.const_log2()
                return self._times(_constant(unit), self._log(self.growth(args[0])))
            case "floor" | "ceil":
                return self._plus(self.growth(args[0]), _constant(_UP_TO_ONE - (term.op == "floor")))
            case "factorial":
                return self._factorial(self.growth(args[0]))
            case "binomial":
                n, k = map(self.growth, args)
                below = map(self._factorial, (k, self._plus(n, self._times(_constant(-1), k))))
                return self._times(self._factorial(n), self._raised(reduce(self._times, below), -ONE))
        _require(all(x < self.start for x in breaks(term, self.index, self.scope)))
        with self.scope.binding(self.index):
            self.scope[self.index] = fmpq(self.start)
            return _constant(self.scope.of(term))

    def scale(self, x: Growth) -> arb:
        """The size of `x` at `start`, but for g."""
        n = arb(self.start)
        return (n / arb.const_e()) ** (x.f * n) * n**x.s * abs(arb(x.rho)) ** n * n.log() ** x.k

    def ratio(self, x: Growth) -> arb:
        """For f <= 0: a bound on the factor by which the scale changes from one i to the next."""
        n = arb(self.start)
        return n**x.f * abs(x.rho) * (1 + 1 / n) ** (arb(x.s).max(arb(0)) + arb(x.k).max(arb(0)))

    def falls(self, x: Growth) -> bool:
        """Whether the scale certainly never rises."""
        if x.f == 0 and abs(x.rho) == 1:
            return bool(x.s <= 0 if x.k <= 0 else x.s + abs(x.k) / arb(self.start).log() <= 0)
        return bool(x.f <= 0 and self.ratio(x) <= 1)

    def _values(self, x: Growth) -> arb:
        """A ball that holds `x` at every i, if it is bounded."""
        _require(self.falls(x))
        return x.g(self.u) * self.scale(x) * (_UP_TO_ONE if x.rho > 0 else arb(0, 1))

    def _cut(self, g: arb_poly) -> arb_poly:
        if g.length() <= self.length:
            return g
        coefficients = g.coeffs()
        return arb_poly([*coefficients[: self.length - 1], arb_poly(coefficients[self.length - 1 :])(self.u)])

    def _times(self, x: Growth, y: Growth) -> Growth:
        return Growth(self._cut(x.g * y.g), x.f + y.f, tidy(x.rho * y.rho), x.s + y.s, x.k + y.k)

    def _as_polynomial(self, x: Growth) -> arb_poly:
        """A bounded `x`, in powers of 1/i where it has them."""
        if x.is_subexponential and x.k == 0 and type(x.s) is fmpq and x.s.q == 1 and -self.length < x.s <= 0:
            return self._cut(arb_poly([0] * int(-x.s) + x.g.coeffs()))
        return arb_poly([self._values(x)])

    def _plus(self, x: Growth, y: Growth) -> Growth:
        if x.is_zero or y.is_zero:
            return y if x.is_zero else x
        orders = (order(a, b) for a, b in zip(*((z.f, abs(z.rho), z.s, z.k) for z in (x, y)), strict=True))
        if next((found for found in orders if found != 0), 0) == -1:
            x, y = y, x
        smaller = Growth(y.g, y.f - x.f, tidy(y.rho / x.rho), y.s - x.s, y.k - x.k)
        return _without_leading_zeros(replace(x, g=x.g + self._as_polynomial(smaller)))

    def _composed(self, function: Any, g: arb_poly) -> arb_poly:
        """Taylor's theorem around the constant coefficient, with Lagrange's remainder."""
        centre, *rest = g.coeffs() or [arb(0)]
        n = self.length if rest else 0
        self.scope.spend(n * n // 4)
        change = arb_poly([0, *rest])
        cap, ctx.cap = ctx.cap, n + 1
        try:
            near, far = (function(arb_series([at, 1])) for at in (centre, centre.union(g(self.u))))
        finally:
            ctx.cap = cap
        result = arb_poly([far[n]])
        for j in reversed(range(n)):
            result = self._cut(result * change + near[j])
        _require(all(c.is_finite() for c in result.coeffs()))
        return result

    def _raised(self, x: Growth, y: Value) -> Growth:
        is_whole = type(y) is fmpq and y.q == 1
        if is_whole and 0 <= y <= self.length:
            return reduce(self._times, [x] * int(y), _constant(1))
        flip = -1 if is_whole and x.g[0] < 0 else 1
        g = x.g * flip
        _require(g[0] > 0 and g(self.u) > 0 and (is_whole or x.rho > 0))
        raised = self._composed(lambda t: t ** arb(y), g) * arb(power(fmpq(flip), y))
        return Growth(raised, tidy(x.f * y), tidy(power(x.rho, y)), tidy(x.s * y), tidy(x.k * y))

    def _reciprocal(self, term: Term) -> Growth:
        """The sign goes into exponents, as `2**-(i**2)` has a growth and `2**(i**2)` has none."""
        if self.index in term.free and term.op == "mul":
            return reduce(self._times, map(self._reciprocal, term.args))
        if term.op in ("pow", "exp") and self.index in term.args[-1].free:
            return self._power(term, -1)
        return self._raised(self.growth(term), -ONE)

    def _power(self, term: Term, sign: int) -> Growth:
        exponent = self._times(_constant(sign), self.growth(term.args[-1]))
        if term.op == "exp":
            return self._exp(exponent)
        if self.index not in term.args[0].free and (line := self._line(exponent)):
            base, (slope, offset) = self.scope.of(term.args[0]), line
            if base == 0:
                _require(sign > 0 and slope > 0 and slope * self.start + offset > 0)
                return _constant(0)
            _require(base > 0 or (base < 0 and slope.q == offset.q == 1))
            return replace(_constant(power(base, offset)), rho=tidy(power(base, slope)))
        return self._exp(self._times(exponent, self._log(self.growth(term.args[0]))))

    def _line(self, x: Growth) -> tuple[fmpq, fmpq] | None:
        """The exact a and b of `a*i + b`."""
        if x.is_subexponential and x.k == 0 and x.s in (0, 1) and x.g.length() <= x.s + 1:
            line = [tidy(x.g[0]), tidy(x.g[1])] if x.s == 1 else [ZERO, tidy(x.g[0])]
            if all(type(c) is fmpq for c in line):
                return line[0], line[1]
        return None

    def _log(self, x: Growth) -> Growth:
        _require(x.g[0] > 0 and x.g(self.u) > 0 and x.rho > 0)
        rest = self._composed(arb_series.log, x.g)
        parts = [
            Growth(arb_poly([arb(x.f)]), s=ONE, k=ONE),
            Growth(arb_poly([arb(x.rho).log() - x.f]), s=ONE),
            Growth(arb_poly([arb(x.s)]), k=ONE),
            Growth(arb_poly([x.k * _UP_TO_ONE]), k=ONE),  # 0 < log log i < log i
        ]
        return reduce(self._plus, [*parts, _without_leading_zeros(Growth(rest))])

    def _exp(self, x: Growth) -> Growth:
        if x.is_zero or self.falls(x):
            return Growth(self._composed(arb_series.exp, self._as_polynomial(x)))
        if x.is_subexponential and x.s == 1 and x.k == 0:
            slope, *rest = x.g.coeffs()
            return Growth(self._composed(arb_series.exp, arb_poly(rest)), rho=tidy(slope.exp()))
        if x.is_subexponential and x.s == 0 and x.k == 1:
            return Growth(arb_poly([1]), s=tidy(x.g(self.u)))
        # What is left has to fall to -oo at least as fast as -c i or -c log i; it is then bounded from above.
        _require(x.rho > 0 and x.g(self.u) < 0)
        for unit in (_INDEX, _LOG):
            inverse = self._times(unit, self._raised(x, -ONE))
            if self.falls(inverse):
                rate = (-1 / self._values(inverse).abs_upper()).upper().max(arb(-ctx.prec))
                bounded = _constant(_UP_TO_ONE)
                return replace(bounded, rho=rate.exp()) if unit is _INDEX else replace(bounded, s=rate)
        raise Undecided("cannot bound the tail of a series")

    def _factorial(self, x: Growth) -> Growth:
        """Stirling: `n! = sqrt(2 pi n) (n/e)**n exp(t/(12 n))` with 0 < t < 1."""
        slope, offset = self._line(x) or (-ONE, ZERO)
        _require(slope >= 0 and slope.q == offset.q == 1 and slope * self.start + offset >= (slope > 0))
        if slope == 0:
            return _constant(arb(offset + 1).gamma())
        stretch = self._log(Growth(arb_poly([1, arb(offset / slope)])))  # of n over slope*i
        error = self._times(_constant(_UP_TO_ONE / 12), self._raised(x, -ONE))
        bounded = self._plus(self._times(self._plus(x, _constant(ONE / 2)), stretch), error)
        size = (2 * arb.pi()).sqrt() * arb(slope) ** (offset + ONE / 2) * arb(-offset).exp()
        main = Growth(arb_poly([size]), slope, power(slope, slope), offset + ONE / 2)
        return self._times(main, self._exp(bounded))
