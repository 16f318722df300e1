"""The normal form of arithmetic: a number times powers of irreducible polynomials in atoms."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from occam_sym.kernel.ring import MAX_EXPONENT, Polynomial, Ring, constant, operands, small_exponent
from occam_sym.kernel.theorem import require
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, NUMBER, OPPOSITE, RELATIONS
from occam_sym.terms.term import ONE, ZERO, Term, apply, as_term, product, subterms, total

Factors = list[tuple[Term, int]]

_MOST_MONOMIALS = 1500
CONNECTIVES = ("And", "Or", "Not", "Implies", "Equivalent")


def negation(formula: Term) -> Term:
    if formula.op in RELATIONS:
        return Term(OPPOSITE[formula.op], formula.args)
    return formula.args[0] if formula.op == "Not" else apply("Not", formula)


def fraction(value: Any) -> Fraction:
    return Fraction(int(value.numerator), int(value.denominator))


def power(base: Term, n: int) -> Term:
    require(abs(n) <= MAX_EXPONENT, "the power is too high")
    return base if n == 1 else base**n


def built(c: Fraction | int, factors: Iterable[tuple[Term, int]]) -> Term:
    return product([as_term(c), *(power(f, n) for f, n in factors if n)]) if c else ZERO


def parts(normal: Term) -> tuple[Fraction, Factors]:
    """The inverse of `built`."""
    c, factors = Fraction(1), []
    for piece in normal.args if normal.op == "mul" else [normal]:
        if (value := constant(piece)) is not None:
            c *= value
        elif piece.op == "pow" and (n := small_exponent(piece)) is not None:
            factors.append((piece.args[0], n))
        else:
            factors.append((piece, 1))
    return c, factors


def expanded(ring: Ring, polynomial: Polynomial) -> Term:
    return total(
        built(fraction(c), zip(ring.atoms, map(int, powers), strict=True)) for powers, c in polynomial.terms()
    )


def factored(ring: Ring, top: Polynomial, bottom: Polynomial) -> Term:
    if top.is_zero():
        return ZERO
    require(len(top) + len(bottom) <= _MOST_MONOMIALS, "the polynomial is too large")
    (a, above), (b, below) = top.factor(), bottom.factor()
    factors = [
        (expanded(ring, f), sign * int(n)) for sign, side in ((1, above), (-1, below)) for f, n in side
    ]
    return built(fraction(a / b), sorted(factors, key=lambda factor: (factor[0].size, factor[0].key)))


def split(normal: Term) -> tuple[Term, Term]:
    """The numerator and the denominator of a normal term."""
    c, factors = parts(normal)
    return built(c, [(f, n) for f, n in factors if n > 0]), built(1, [(f, -n) for f, n in factors if n < 0])


def monomials(polynomial: Term) -> list[Term]:
    ring = Ring([polynomial])
    whole = expanded(ring, ring.quotient(polynomial)[0])
    return [] if whole is ZERO else list(whole.args) if whole.op == "add" else [whole]


def by_powers_of(polynomial: Term, atom: Term) -> dict[int, Term]:
    """The coefficient of each power of `atom`."""
    groups: dict[int, list[Term]] = {}
    for monomial in monomials(polynomial):
        c, factors = parts(monomial)
        rest = built(c, [(f, n) for f, n in factors if f is not atom])
        groups.setdefault(dict(factors).get(atom, 0), []).append(rest)
    return {n: total(group) for n, group in sorted(groups.items())}


def solved_for(polynomial: Term, atom: Term, under_binders: bool = True) -> tuple[Term, Term] | None:
    """The slope and the root of a polynomial that is linear in `atom`, with `atom` inside no other atom.

    Without `under_binders`, `atom` may still occur in a sum or a probability, as a mean does in `Pr(X >= 2*mean)`.
    """
    groups = by_powers_of(polynomial, atom)
    if max(groups, default=0) != 1 or atom in subterms(*groups.values(), under_binders=under_binders):
        return None
    return groups[1], -groups.get(0, ZERO) / groups[1] if groups[1] is not ONE else -groups.get(0, ZERO)


def atoms(term: Term) -> tuple[Term, ...]:
    """The largest parts of a normal term or formula that are not arithmetic."""
    if "atoms" not in term.memo:
        if term.op in RELATIONS or term.op in CONNECTIVES:
            inner: tuple[Term, ...] | None = term.args
        elif term.sort != NUMBER:
            inner = ()
        else:
            inner = term.args[:1] if term.op == "pow" and small_exponent(term) else operands(term)
        found = (term,) if inner is None else tuple(dict.fromkeys(a for arg in inner for a in atoms(arg)))
        term.memo["atoms"] = found
    known: tuple[Term, ...] = term.memo["atoms"]
    return known


def symbols(term: Term) -> frozenset[Term]:
    """The unknowns in `term`: variables, free functions' values, sums and probabilities."""
    if "symbols" not in term.memo:
        if term.op == "var" or term.op in FREE_FUNCTIONS:
            found = frozenset([term])
        elif term.op in BINDERS:
            found = frozenset([term, *(Term("var", name=name) for name in term.free)])
        else:
            found = frozenset().union(*map(symbols, term.args))
        term.memo["symbols"] = found
    known: frozenset[Term] = term.memo["symbols"]
    return known


def tidied(index: Term) -> Term:
    """An index in its simplest form, such as `n` for `n + 1 - 1`. No proof is made."""
    if "tidied" not in index.memo:
        ring = Ring([index])
        index.memo["tidied"] = expanded(ring, ring.quotient(index)[0])
    known: Term = index.memo["tidied"]
    return known


def names(term: Term) -> frozenset[str]:
    """Every name and operator in `term`."""
    if "names" not in term.memo:
        term.memo["names"] = frozenset([term.name or term.op]).union(*map(names, term.args))
    known: frozenset[str] = term.memo["names"]
    return known


def comparisons(formula: Term) -> Iterator[Term]:
    if formula.op in RELATIONS:
        yield formula
    elif formula.op in CONNECTIVES:
        for arg in formula.args:
            yield from comparisons(arg)


def outside_binders(*terms: Term) -> list[Term]:
    return list(subterms(*terms, under_binders=False))
