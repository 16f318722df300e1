"""Makes the matrices of an instance symmetric or positive definite, where the claim needs them so."""

from collections.abc import Collection, Sequence

from occam_sym.search.refuter.trial.clauses import symbol_key
from occam_sym.search.refuter.trial.drawing import AllowedRange
from occam_sym.search.refuter.trial.model import Arguments, Model, Symbol
from occam_sym.terms import linear_algebra as names
from occam_sym.terms.term import Term, rational_value, subterms


def give_shapes(parts: Sequence[Term], model: Model, taken: Collection[str]) -> dict[str, str]:
    """Makes a matrix positive definite if it has a root or weights a norm, and symmetric if it has eigenvalues.

    Random entries would never be either. It returns the symbol from which each of these matrices is made.
    """
    definite, symmetric = [], []
    for term in filter(names.is_linear_algebra, parts):
        power = rational_value(term.args[1]) if term.name == names.MATRIX_POWER else None
        if term.name == names.WEIGHTED_NORM or (power and power.denominator > 1):
            definite += _matrices_in(term.args[term.name == names.WEIGHTED_NORM])
        elif term.name in (names.LEAST_EIGENVALUE, names.GREATEST_EIGENVALUE):
            symmetric += _matrices_in(term.args[0])
    sources = {key: f"{key} source" for key in (*definite, *symmetric) if key not in taken}
    for key, source in sources.items():
        model.symbol(key).rules.append((_Definite if key in definite else _Symmetric)(model.symbol(source)))
    return sources


def _matrices_in(array: Term) -> list[str]:
    parts = list(subterms(array))
    places = {(t.args[0], t.args[2].args[0]) for t in parts if t.op == "Vector" == t.args[2].op}
    entries = (t for t in parts if t.op == "item" and t.args[-2:] in places)
    return [symbol_key(t) for t in entries if not names.is_linear_algebra(t)]


class _Symmetric:
    """A rule for the entries. Their last two arguments are the row and the column."""

    def __init__(self, source: Symbol) -> None:
        self.values = source.values

    def apply(self, arguments: Arguments, allowed: AllowedRange) -> float:
        return self.values[(*arguments[:-2], *sorted(arguments[-2:]))]


class _Definite(_Symmetric):
    """`B B^T`, for a B of two columns, plus a positive diagonal."""

    def apply(self, arguments: Arguments, allowed: AllowedRange) -> float:
        *index, row, column = arguments
        first, second = ([self.values[(*index, n, k)] for k in (1.0, 2.0, 3.0)] for n in (row, column))
        return first[0] * second[0] + first[1] * second[1] + first[2] ** 2 * (row == column)
