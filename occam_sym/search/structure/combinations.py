"""Writes one array as a linear combination of others, which shows where to apply the triangle inequality."""

from collections.abc import Iterator, Sequence, Set

from occam_sym.kernel.ring import constant
from occam_sym.search.core.forms import built, monomials, parts, split
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.term import ONE, ZERO, Term, total

# The coefficient of each product of entries. Under a number n, it has how much of the n-th array went into it.
_Row = dict[Term | int, Term]


def multiples(inside: Scope, whole: Term, others: Sequence[Term], indices: Set[str]) -> list[Term]:
    """Multiples of the `others` that add up to `whole`, or none. Each array is its entry at the `indices`."""
    basis: dict[Term, _Row] = {}
    for position, other in enumerate(others):
        row = _reduced(inside, {**_row(inside, other, indices), position: ONE}, basis)
        # Dividing by a number needs no side condition.
        pivots = (key for key, c in row.items() if isinstance(key, Term) and constant(c) is not None)
        if (pivot := next(pivots, None)) is not None:
            basis[pivot] = row
    rest = _reduced(inside, _row(inside, whole, indices), basis)
    if any(isinstance(key, Term) for key in rest):
        return []
    return [inside.normal.of(-rest[n]) * other for n, other in enumerate(others) if n in rest]


def triangles(whole: Term, pieces: Sequence[Term]) -> Iterator[tuple[Term, Term, Term]]:
    """Take the pieces off one by one. Each triple is an array and the two that add up to it."""
    for n in range(len(pieces) - 1):
        yield (total(pieces[n:]) if n else whole), pieces[n], total(pieces[n + 1 :])


def _row(inside: Scope, entry: Term, indices: Set[str]) -> _Row:
    top, bottom = split(inside.normal.of(entry))
    row: _Row = {}
    for monomial in monomials(top):
        c, factors = parts(monomial)
        factors += [(factor, -n) for factor, n in parts(bottom)[1]]
        key = built(1, [pair for pair in factors if pair[0].free & indices])
        row[key] = row.get(key, ZERO) + built(c, [pair for pair in factors if not pair[0].free & indices])
    return _simplified(inside, row)


def _reduced(inside: Scope, row: _Row, basis: dict[Term, _Row]) -> _Row:
    for pivot, other in basis.items():
        if pivot in row:
            scale = row[pivot] / other[pivot]
            row = _simplified(inside, row | {key: row.get(key, ZERO) - scale * c for key, c in other.items()})
    return row


def _simplified(inside: Scope, row: _Row) -> _Row:
    return {key: value for key, c in row.items() if (value := inside.normal.of(c)) is not ZERO}
