"""Terms as quotients of polynomials. Whatever is not arithmetic is an atom."""

from collections.abc import Container, Iterable
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from occam_sym.kernel.theorem import require
from occam_sym.terms.binding import canonical
from occam_sym.terms.term import Term

Polynomial = Any  # flint.fmpq_mpoly
Quotient = tuple[Polynomial, Polynomial]

MAX_EXPONENT = 64
MAX_CONSTANT_BITS = 20_000
_MAX_PRODUCTS, _MAX_DEGREE, _MAX_COEFFICIENT_BITS = 1_000_000, 2_000, 2_000_000


def constant(term: Term) -> Fraction | None:
    """The value of plain arithmetic on numbers, unless it is undefined or huge."""
    if "constant" not in term.memo:
        value = _constant(term)
        term.memo["constant"] = value if value is None or _bits(value) <= MAX_CONSTANT_BITS else None
    known: Fraction | None = term.memo["constant"]
    return known


def _bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _constant(term: Term) -> Fraction | None:
    if term.free or term.op not in ("num", "add", "mul", "neg", "div", "pow"):
        return None
    values = [value for value in map(constant, term.args) if value is not None]
    if len(values) < len(term.args):
        return None
    match term.op, values:
        case "num", _:
            return term.value
        case "add", _:
            return sum(values, Fraction(0))
        case "mul", _ if sum(map(_bits, values)) <= 2 * MAX_CONSTANT_BITS:
            return prod(values, start=Fraction(1))
        case "neg", [x]:
            return -x
        case "div", [x, y] if y:
            return x / y
        case "pow", [x, y] if (
            y.denominator == 1 and (x or y >= 0) and abs(y) * _bits(x) <= 3 * MAX_CONSTANT_BITS
        ):
            return x**y.numerator
    return None


def small_exponent(power: Term) -> int | None:
    value = constant(power.args[1])
    return (
        value.numerator
        if value is not None and value.denominator == 1 and abs(value) <= MAX_EXPONENT
        else None
    )


def _is_nonzero(term: Term, nonzero: Container[Term]) -> bool:
    if term in nonzero or constant(term):
        return True
    factors = term.args if term.op in ("mul", "neg", "div") else ()
    if term.op == "pow" and small_exponent(term) is not None:
        factors = term.args[:1]
    return bool(factors) and all(_is_nonzero(factor, nonzero) for factor in factors)


def operands(term: Term, nonzero: Container[Term] = ()) -> tuple[Term, ...] | None:
    """What `term` does arithmetic on; None for an atom. A quotient by what may be 0 is an atom."""
    if constant(term) is not None:
        return ()
    if term.op in ("add", "mul", "neg"):
        return term.args
    if term.op == "div" and _is_nonzero(term.args[1], nonzero):
        return term.args
    if (
        term.op == "pow"
        and (n := small_exponent(term)) is not None
        and (n >= 0 or _is_nonzero(term.args[0], nonzero))
    ):
        return term.args[:1]
    return None


@lru_cache(maxsize=64)
def _polynomials_in(unknowns: int) -> tuple[Any, tuple[Polynomial, ...], Polynomial]:
    """FLINT's ring, its generators and its 1. They are shared, so nothing may change them in place."""
    context = fmpq_mpoly_ctx.get(("x", unknowns), "lex")
    return context, tuple(context.gens()), context.constant(1)


class Ring:
    def __init__(self, terms: Iterable[Term], nonzero: Container[Term] = ()) -> None:
        self._operands: dict[Term, tuple[Term, ...] | None] = {}
        waiting = list(terms)
        while waiting:
            term = waiting.pop()
            if term not in self._operands:
                self._operands[term] = operands(term, nonzero)
                waiting += self._operands[term] or ()
        written = {canonical(term): term for term, parts in self._operands.items() if parts is None}
        order = sorted(written, key=lambda atom: (-atom.size, atom.key))
        self.atoms = [written[atom] for atom in order]
        self.context, generators, self._one = _polynomials_in(len(order))
        self._generators = dict(zip(order, generators, strict=True))
        self._quotients: dict[Term, Quotient] = {}

    def quotient(self, term: Term) -> Quotient:
        """`term` as a numerator and a denominator in lowest terms. It must occur in the terms that the ring was made
        for.
        """
        if term not in self._quotients:
            top, bottom = self._unreduced(term)
            if not bottom.is_one():
                require(not bottom.is_zero(), "a divisor is 0")
                common = top.gcd(bottom) * bottom.leading_coefficient()
                top, bottom = top / common, bottom / common
            self._quotients[term] = top, bottom
        return self._quotients[term]

    def _unreduced(self, term: Term) -> Quotient:
        parts, value = self._operands[term], constant(term)
        if parts is None:
            return self._generators[canonical(term)], self._one
        if value is not None:
            return self.context.constant(fmpq(value.numerator, value.denominator)), self._one
        (top, bottom), *rest = map(self.quotient, parts)
        if term.op == "neg":
            return -top, bottom
        if term.op == "pow":
            n = small_exponent(term) or 0
            rest = [(top, bottom) if n > 0 else (bottom, top)] * abs(n)
            top, bottom = self._one, self._one
        for p, q in rest:
            if term.op == "add" and bottom == q:
                top = top + p
            elif term.op == "add":
                common = bottom.gcd(q)
                top, bottom = _times(top, q / common) + _times(p, bottom / common), _times(bottom, q / common)
            elif term.op == "div":
                top, bottom = _times(top, q), _times(bottom, p)
            else:
                top, bottom = _times(top, p), _times(bottom, q)
        return top, bottom


def _times(p: Polynomial, q: Polynomial) -> Polynomial:
    if p.is_one() or q.is_one():  # as most denominators are
        return q if p.is_one() else p
    small = len(p) * len(q) <= _MAX_PRODUCTS and p.total_degree() + q.total_degree() <= _MAX_DEGREE
    bits = p.leading_coefficient().height_bits() + q.leading_coefficient().height_bits()
    require(small and bits <= _MAX_COEFFICIENT_BITS, "the polynomial is too large")
    return p * q
