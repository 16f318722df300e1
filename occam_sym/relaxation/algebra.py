"""Terms as SymPy's rational functions, and back in a form fit to print. Whatever is not arithmetic is an atom."""

from collections.abc import Iterator
from functools import lru_cache
from math import isqrt
from typing import Any, TypeAlias

import sympy

from occam_sym.kernel.ring import constant, small_exponent
from occam_sym.symbolic import from_sympy, to_sympy
from occam_sym.terms.binding import replace
from occam_sym.terms.term import Term, subterms, var

Expr: TypeAlias = Any  # a SymPy expression in the symbols of one `Algebra`

_WORTH_FACTORING = 0.85  # a sum of terms reads better than a product of about its size


def is_arithmetic(term: Term) -> bool:
    return term.op in ("num", "add", "mul", "neg", "div") or (
        term.op == "pow" and (small_exponent(term) is not None or constant(term) is not None)
    )


def atoms(term: Term) -> Iterator[Term]:
    """The outermost parts that are not arithmetic, variables among them."""
    if is_arithmetic(term):
        yield from dict.fromkeys(atom for part in term.args for atom in atoms(part))
    else:
        yield term


@lru_cache(maxsize=4096)
def reduced(expression: Expr) -> Expr:
    """One quotient of polynomials, in lowest terms."""
    return sympy.cancel(sympy.together(expression))


def difference(comparison: Term) -> Term:
    return Term("add", [comparison.args[0], -comparison.args[1]])


class Algebra:
    """Converts between terms and SymPy's rational functions, with a symbol for each atom.

    A penalty that the relation writes as a sum, such as `log(1/w) + log(1/delta)`, is one atom too.
    """

    def __init__(self, relation: Term, varying: frozenset[str]) -> None:
        self._names: dict[Term, Term] = {}
        self._meanings: dict[Term, Term] = {}
        self._varying = varying
        self._penalties = {
            term
            for term in subterms(relation)
            if term.op == "add" and term.free.isdisjoint(varying) and any(a.args for a in atoms(term))
        }
        for term in subterms(relation):  # the author's order is the order of printing
            if term.op == "var":
                self.hidden(term)

    def keep_together(self, penalty: Term) -> None:
        if penalty.op == "add" and penalty.free.isdisjoint(self._varying):
            self._penalties.add(penalty)

    def hidden(self, term: Term) -> Term:
        """`term` with a new variable for each atom."""
        if term.sort != "n" or (is_arithmetic(term) and term not in self._penalties):
            return term.with_args(map(self.hidden, term.args))
        if term not in self._names:
            self._names[term] = name = var(f"v{len(self._names):04}")
            self._meanings[name] = term
        return self._names[term]

    def shown(self, hidden: Term) -> Term:
        return replace(hidden, self._meanings)

    def expression(self, term: Term) -> Expr:
        return to_sympy(self.hidden(term), evaluate=True)

    def atoms(self, term: Term) -> list[Term]:
        """The atoms of `term` that do not cancel."""
        present = {symbol.name for symbol in reduced(self.expression(term)).free_symbols}
        return [self.shown(atom) for atom in atoms(self.hidden(term)) if atom.name in present]

    def term(self, expression: Expr) -> Term:
        """The expression as a term. Only the order of its summands and factors changes."""
        return self.shown(_signed(self._ordered(from_sympy(expression))))

    def tidy(self, expression: Expr) -> Term:
        """The shortest of a few ways to write the expression."""
        top, bottom = sympy.fraction(reduced(expression))
        functions = sorted((s for s in top.free_symbols if self.term(s).args), key=str)
        sums = [sympy.Add.make_args(top)]
        if functions:
            sums.append(
                tuple(c * power for power, c in sympy.collect(top, functions, evaluate=False).items())
            )
        ways = [self.term(sympy.Add(*(sympy.factor(part / bottom) for part in parts))) for parts in sums]
        spread, whole = min(ways, key=lambda way: way.size), self.term(sympy.factor(top / bottom))
        return whole if whole.size < _WORTH_FACTORING * spread.size else spread

    def _ordered(self, hidden: Term) -> Term:
        args = [self._ordered(a) for a in hidden.args]
        if hidden.op in ("add", "mul"):
            args.sort(key=self._place if hidden.op == "add" else lambda a: (a.op == "add", sorted(a.free)))
        if hidden.op == "neg" and (turned := _with_a_difference_turned(args[0])):
            return self._ordered(turned)
        return hidden.with_args(args)

    def _place(self, summand: Term) -> tuple[Any, ...]:
        shown = self.shown(summand)
        has_long_root = any(t.op == "sqrt" and t.args[0].op == "add" for t in atoms(shown))
        names = sorted(self.hidden(var(name)).name for name in shown.free)
        return summand.op == "neg", has_long_root, not names, names


def _signed(term: Term) -> Term:
    """`-a/b` for `-(a/b)`, also at the head of a sum."""
    if term.op == "add":
        return term.with_args([_signed(term.args[0]), *term.args[1:]])
    if term.op == "neg" and (inner := term.args[0]).op in ("mul", "div"):
        return inner.with_args([_signed(-inner.args[0]), *inner.args[1:]])
    return term


def _with_a_difference_turned(product: Term) -> Term | None:
    """Minus `product` with no sign in front: `c*(1 - q)` for `c*(q - 1)`."""
    if product.op == "add" and any(a.op == "neg" for a in product.args):
        return product.with_args(a.args[0] if a.op == "neg" else -a for a in product.args)
    for index, factor in enumerate(product.args if product.op in ("mul", "div") else ()):
        if turned := _with_a_difference_turned(factor):
            return product.with_args([*product.args[:index], turned, *product.args[index + 1 :]])
    return None


@lru_cache(maxsize=4096)
def factors(expression: Expr) -> tuple[Expr, list[tuple[Expr, int]]]:
    """A number, and irreducible polynomials with their powers, which are negative below the line."""
    expression = reduced(expression)
    if expression.is_number:
        return expression, []
    number, above, below = sympy.factor_list(expression, frac=True)
    return number, [*above, *((f, -n) for f, n in below)]


def coefficients(expression: Expr, symbol: Expr) -> list[Expr]:
    """The coefficients of the numerator as a polynomial in `symbol`, the highest first."""
    top, _ = sympy.fraction(reduced(expression))
    return list(sympy.Poly(top, symbol).all_coeffs())


def square_part(expression: Expr) -> Expr:
    """The largest s for which `expression` is `s**2` times a simpler one. Its sign is not known."""
    number, powers = factors(expression)
    roots = [isqrt(n) if isqrt(n) ** 2 == n else 1 for n in (abs(number.p), number.q)]
    return sympy.Rational(*roots) * sympy.Mul(*(f ** int(n / 2) for f, n in powers))
