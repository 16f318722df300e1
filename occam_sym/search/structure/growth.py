"""The limit of a formula, from its leading part: each term is a positive scale times a unit that has a limit.

`sqrt(x**2 + x)` is the scale x times the unit `sqrt(1 + 1/x)`. A scale is a product of powers of x, of logarithms and
of exponentials, and two scales are compared by their logarithms. Where leading parts cancel, slopes find the next.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple, TypeVar

from occam_sym.kernel.ring import constant
from occam_sym.search.core.forms import atoms, outside_binders, tidied
from occam_sym.search.core.session import right
from occam_sym.search.structure.eventually import Asymptotics, NoLimit, Tends, required
from occam_sym.search.tactics.sums import telescoped
from occam_sym.terms.binding import replace
from occam_sym.terms.term import ONE, PI, REALS, ZERO, Term, apply, as_term, product, total

Scale = frozenset[tuple[Term, Fraction]]  # bases that grow or are exponentials, with their powers

_Found = TypeVar("_Found")
_CONSTANT_SCALE: Scale = frozenset()
_MOST_SLOPES, _MOST_NESTING = 5, 40


class Expansion(NamedTuple):
    scale: Scale
    unit: Tends


def _times(first: Scale, second: Scale, power: Fraction | int = 1) -> Scale:
    """The scale `first * second**power`."""
    powers = dict(first)
    for base, k in second:
        powers[base] = powers.get(base, 0) + k * power
    return frozenset((base, k) for base, k in powers.items() if k)


def _single(base: Term, power: Fraction | int = 1) -> Scale:
    return frozenset([(base, Fraction(power))])


def _raised(base: Term, k: Fraction) -> Term:
    if k.denominator == 2:
        return apply("sqrt", base) ** k.numerator
    return base if k == 1 else base ** (k.numerator if k.denominator == 1 else as_term(k))


def _ordered(scale: Scale) -> list[tuple[Term, Fraction]]:
    return sorted(scale, key=lambda pair: pair[0].key)


def _as_term(scale: Scale) -> Term:
    return product(_raised(base, k) for base, k in _ordered(scale))


def _logarithm(scale: Scale) -> Term:
    logs = ((base.args[0] if base.op == "exp" else apply("log", base), k) for base, k in _ordered(scale))
    return total(as_term(k) * logarithm for logarithm, k in logs)


class Growth:
    """Each method raises `NoLimit` where it fails."""

    def __init__(self, asymptotics: Asymptotics) -> None:
        self.asymptotics, self.x = asymptotics, asymptotics.x
        self._expansions: dict[tuple[Term, bool], Expansion | None] = {}
        self._scales: dict[Scale, Tends | None] = {}
        self._nesting = 0

    def limit(self, term: Term, is_fine: bool = True) -> Tends:
        scale, unit = self.expansion(term, is_fine)
        whole = self.asymptotics.combined("mul", self._of_scale(scale), unit) if scale else unit
        return self.asymptotics.restated(whole, term)

    def sign(self, term: Term) -> str:
        """The sign of `term` for every large enough x, which the scope then knows."""
        return self.asymptotics.sign(self.expansion(term).unit)

    def expansion(self, term: Term, is_fine: bool = True) -> Expansion:
        """The scale and the unit of `term`. Unless `is_fine`, the unit may tend to 0, as `log(1 + 1/x)` does."""
        key = term, is_fine
        if key not in self._expansions and self._nesting < _MOST_NESTING:
            self.asymptotics.scope.session.spend(0.3)
            self._expansions[key] = None
            self._nesting += 1
            try:
                self._expansions[key] = self._expanded(term, is_fine)
            finally:
                self._nesting -= 1
        if (found := self._expansions.get(key)) is None:
            raise NoLimit
        return found

    def _expanded(self, term: Term, is_fine: bool) -> Expansion:
        asymptotics, args = self.asymptotics, term.args
        if self.x.name not in term.free:
            return Expansion(_CONSTANT_SCALE, asymptotics.constant(term))
        if term is self.x or (term.op == "log" and self._is_a_base(args[0])):
            return Expansion(_single(self._positive(term)), asymptotics.constant(ONE))
        match term.op:
            case "neg":
                scale, unit = self.expansion(args[0], is_fine)
                return Expansion(scale, asymptotics.mapped(unit, lambda u: -u))
            case "add":
                return self._of_sum(term, is_fine)
            case "mul":
                return reduce(self._product, (self.expansion(arg, is_fine) for arg in args))
            case "div":
                return self._product(
                    self.expansion(args[0], is_fine), self._power(args[1], Fraction(-1), is_fine)
                )
            case "sqrt":
                return self._power(args[0], Fraction(1, 2), is_fine)
            case "pow" if (k := constant(args[1])) is not None:
                return self._power(args[0], k, is_fine)
            case "pow" if _or_none(lambda: self.sign(args[0])) == ">":
                return self.expansion(apply("exp", args[1] * apply("log", args[0])), is_fine)
            case "log2" | "cosh" | "sinh" | "tanh":
                return self.expansion(asymptotics.inside.normal.of(term), is_fine)
            case "abs":
                scale, unit = self.expansion(args[0])
                return Expansion(scale, asymptotics.absolute(unit))
            case "max" | "min" if order := _or_none(lambda: self.sign(args[0] - args[1])):
                return self.expansion(args[(order == ">") != (term.op == "max")], is_fine)
            case "exp" | "log" | "sin" | "cos" | "Phi":
                return self._of_function(term, is_fine)
            case "integral" if args[1].op == "range" and (value := telescoped(asymptotics.inside, term)):
                asymptotics.inside.learn(value)
                return self.expansion(right(value), is_fine)
            case "factorial":
                return self._by_stirling(args[0], is_fine)
            case "binomial" if (normal := asymptotics.inside.normal.of(term)).op != "binomial":
                return self.expansion(normal, is_fine)
            case "floor" | "ceil":
                return self._sum([self.expansion(args[0]), self._of_unknown(term - args[0])])
        return self._of_unknown(term)

    def _by_stirling(self, n: Term, is_fine: bool) -> Expansion:
        """The factorial of a whole number that grows. By Robbins' bounds, the error of Stirling's formula vanishes."""
        asymptotics, main = (
            self.asymptotics,
            apply("exp", n * apply("log", n) - n) * apply("sqrt", 2 * PI * n),
        )
        if asymptotics.domain is REALS or self.sign(n - 1) != ">":
            raise NoLimit
        reciprocal = self.limit(1 / n)
        lemma = required(asymptotics.inside.apply("stirling_error", n=n))
        asymptotics.inside.learn(lemma)
        error = asymptotics.squeezed(lemma.conclusion.args[0].args[0].args[0], reciprocal)
        ratio = Expansion(_CONSTANT_SCALE, asymptotics.mapped(error, lambda u: apply("exp", u)))
        return self._product(self.expansion(main, is_fine), ratio)

    def _is_a_base(self, term: Term) -> bool:
        return term is self.x or (term.op == "log" and self._is_a_base(term.args[0]))

    def _positive(self, base: Term) -> Term:
        if base.op == "log" and base.args[0] is not self.x:
            self._positive(base.args[0])
            self.asymptotics.beyond(self._of_scale(_single(base.args[0], -1)), base.args[0], as_term(3))
        return base

    def _of_unknown(self, term: Term) -> Expansion:
        """A term that cannot be expanded has a limit by the facts, or is bounded and so small beside `log(x)`."""
        if known := self.asymptotics.given(term):
            return Expansion(_CONSTANT_SCALE, known)
        inside = self.asymptotics.inside
        sign = inside.apply("power_of_a_sign", x=term.args[0], n=term.args[1]) if term.op == "pow" else None
        inside.learn(required(sign or inside.quick(apply("abs", term) <= 1)))
        slow = _single(apply("log", self.x))
        vanishing = self._of_scale(_times(_CONSTANT_SCALE, slow, -1))
        return Expansion(slow, self.asymptotics.squeezed(term * vanishing.term, vanishing))

    def _product(self, first: Expansion, second: Expansion) -> Expansion:
        units = [unit for unit in (first.unit, second.unit) if unit.term is not ONE] or [first.unit]
        unit = self.asymptotics.combined("mul", *units) if len(units) > 1 else units[0]
        return Expansion(_times(first.scale, second.scale), unit)

    def _power(self, base: Term, k: Fraction, is_fine: bool) -> Expansion:
        is_plain = k.denominator == 1 and k >= 0
        scale, unit = self.expansion(base, is_fine or not is_plain)
        if not is_plain:
            self.asymptotics.sign(unit)
        return Expansion(
            _times(_CONSTANT_SCALE, scale, k),
            unit if unit.term is ONE else self.asymptotics.mapped(unit, lambda u: _raised(u, k)),
        )

    def _of_function(self, term: Term, is_fine: bool) -> Expansion:
        asymptotics, [inner] = self.asymptotics, term.args
        if term.op == "log" and (split := self._split(term)) is not term:
            return self.expansion(split, is_fine)
        argument = _or_none(lambda: self.limit(inner))
        if argument is None:
            if term.op == "exp":
                return Expansion(_single(term), asymptotics.constant(ONE))
            return (
                Expansion(_CONSTANT_SCALE, self._of_normal_law(inner))
                if term.op == "Phi"
                else self._of_unknown(term)
            )
        if term.op == "log":
            asymptotics.sign(argument)
        coarse = Expansion(_CONSTANT_SCALE, asymptotics.mapped(argument, lambda u: apply(term.op, u)))
        if not is_fine or coarse.unit.value is not ZERO:
            return coarse
        return (
            _or_none(lambda: self._by_slopes(coarse, self.expansion(inner - argument.value).scale)) or coarse
        )

    def _of_normal_law(self, inner: Term) -> Tends:
        is_rising = self.sign(inner) == ">"
        size = inner if is_rising else -inner
        found = self.asymptotics.of_growing(
            "limit_normal_mass" if is_rising else "limit_normal_tail", self.limit(1 / size), size
        )
        return self.asymptotics.restated(found, apply("Phi", inner))

    def _split(self, logarithm: Term) -> Term:
        """`log(x + 1)` as `log(x) + log(1 + 1/x)`."""
        if self.x.name not in logarithm.free or self._is_a_base(logarithm.args[0]):
            return logarithm
        scale, unit = self.expansion(logarithm.args[0])
        if self.asymptotics.sign(unit) != ">":
            raise NoLimit
        if not scale:
            return logarithm
        self._expansions[unit.term, True] = Expansion(_CONSTANT_SCALE, unit)
        return _logarithm(scale) + apply("log", unit.term)

    def _of_sum(self, term: Term, is_fine: bool) -> Expansion:
        found = self._sum([self.expansion(arg, is_fine) for arg in term.args])
        if found.unit.value is not ZERO:
            return found
        normal = self.asymptotics.inside.normal.of(term)
        logs = [t for t in outside_binders(term) if t.op == "log"]
        plainer = tidied(replace(term, {t: self._split(t) for t in logs}))
        is_rational = all(atom is self.x or self.x.name not in atom.free for atom in atoms(normal))
        if is_rational or plainer is not term:  # parts that are alike cancel
            found = _or_none(lambda: self.expansion(normal if is_rational else plainer, is_fine)) or found
        if found.unit.value is ZERO and is_fine and normal is not ZERO:
            for power in (Fraction(-1), Fraction(-1, 2)):
                coarse, step = self.expansion(term, False), _single(self.x, power)
                if finer := _or_none(partial(self._by_slopes, coarse, step, is_of_a_sum=True)):
                    return finer
        return found

    def _sum(self, parts: list[Expansion]) -> Expansion:
        parts = [part for part in parts if part.unit.term is not ZERO] or parts[:1]
        largest = parts[0].scale
        for part in parts[1:]:
            if not _or_none(partial(self._of_scale, _times(part.scale, largest, -1))):
                largest = part.scale
        ratios = [(_times(part.scale, largest, -1), part.unit) for part in parts]
        units = (
            self.asymptotics.combined("mul", self._of_scale(r), unit) if r else unit for r, unit in ratios
        )
        return Expansion(largest, reduce(lambda a, b: self.asymptotics.combined("add", a, b), units))

    def _by_slopes(self, coarse: Expansion, step: Scale, is_of_a_sum: bool = False) -> Expansion:
        """The first nonzero term of the unit's Taylor series in the vanishing scale `step`, by l'Hôpital's rule."""
        asymptotics, small = self.asymptotics, self._of_scale(step)
        if asymptotics.domain is not REALS or small.value is not ZERO or coarse.unit.value is not ZERO:
            raise NoLimit
        pace = asymptotics.slope(small.term)[0]
        self.sign(pace)
        slopes = [coarse.unit]
        while slopes[-1].value is ZERO:
            if len(slopes) > _MOST_SLOPES:
                raise NoLimit
            slope = asymptotics.inside.normal.of(asymptotics.slope(slopes[-1].term)[0] / pace)
            coarsely = _or_none(partial(self.limit, slope, is_fine=False))
            if coarsely is None and (is_of_a_sum or len(slopes) > 1):
                raise NoLimit  # finer terms would call for more slopes without end
            slopes.append(coarsely or self.limit(slope))
        ratio = slopes.pop()
        for order, top in enumerate(reversed(slopes), 1):
            bottom = asymptotics.mapped(small, partial(_raised, k=Fraction(order)))
            ratio = asymptotics.by_slopes(
                top, bottom, asymptotics.combined("mul", asymptotics.constant(ONE / order), ratio)
            )
        return Expansion(_times(coarse.scale, step, len(slopes)), ratio)

    def _of_scale(self, scale: Scale) -> Tends:
        if scale not in self._scales:
            self._scales[scale] = None
            self._scales[scale] = self.asymptotics.restated(self._scale_limit(scale), _as_term(scale))
        if (found := self._scales[scale]) is None:
            raise NoLimit
        return found

    def _scale_limit(self, scale: Scale) -> Tends:
        asymptotics, powers = self.asymptotics, dict(scale)
        if not scale:
            return asymptotics.constant(ONE)
        if powers == {self.x: -1}:
            return asymptotics.reciprocal()
        for base in (base for base, _ in _ordered(scale) if base.op == "log"):
            [inner] = base.args
            for name, shape in (("limit_over_log", {base: -1}), ("limit_log_over", {base: 1, inner: -1})):
                if powers == shape:
                    return asymptotics.of_growing(
                        name, self._of_scale(_single(inner, -1)), self._positive(inner)
                    )
        if all(base.op != "exp" for base in powers) and powers[min(powers, key=lambda base: base.size)] > 0:
            raise NoLimit
        logarithm = tidied(_logarithm(scale))
        if finite := _or_none(lambda: self.limit(logarithm)):
            return asymptotics.mapped(finite, lambda u: apply("exp", u))
        if self.sign(logarithm) != "<":
            raise NoLimit
        return asymptotics.of_growing("limit_decay", self.limit(1 / -logarithm), -logarithm)


def _or_none(attempt: Callable[[], _Found]) -> _Found | None:
    try:
        return attempt()
    except NoLimit:
        return None
