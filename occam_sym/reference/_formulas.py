"""The certified value of a formula whose variables have been given numbers."""

from typing import Any

import mpmath

from occam_sym.errors import InputError
from occam_sym.reference._closed import closed_value
from occam_sym.reference._enclosure import Enclosure
from occam_sym.reference._exact import exact
from occam_sym.reference._values import bin_inv_lower, kl_inv_lower
from occam_sym.syntax import parse
from occam_sym.terms.signature import NUMBER
from occam_sym.terms.term import ONE, Term, as_term


def number_term(value: Any) -> Term | None:
    """A float is its exact binary value, and text is a formula such as `2**-100`. None if it is no finite number."""
    number = None if isinstance(value, bool) else exact(value)
    if number is not None:
        size = as_term(number.mantissa)
        return size * as_term(number.base) ** number.exponent if number.exponent else size
    try:
        term = parse(value) if isinstance(value, str) else None
    except InputError:
        term = None
    return None if term is None or term.free or term.sort != NUMBER else term


def value_of(term: Term, digits: int) -> Enclosure:
    if (inverse := mirrored_inverse(term)) is not None:
        return _lower_inverse(inverse, digits)
    value = closed_value(term, digits)
    if term.op in ("kl_inv", "Bin_inv"):  # a ball around a number near 1 overhangs it
        return Enclosure(value.lo, min(value.hi, mpmath.mp.one), digits, value.exact)
    return value


def _lower_inverse(inverse: Term, digits: int) -> Enclosure:
    """Enclose a lower inverse by its values at two corners: it rises with the rate and the level, and falls with c."""
    # The result can be as small as exp(-c/q), so c and q are needed to many more digits.
    parts = [value_of(part, digits + 60) for part in inverse.args]
    lows, highs = (
        [p.exact if p.exact is not None else getattr(p, end) for p in parts] for end in ("lo", "hi")
    )
    if inverse.op == "kl_inv":
        low = kl_inv_lower(lows[0], highs[1], digits=digits)
        high = kl_inv_lower(highs[0], lows[1], digits=digits)
    else:
        low, high = (bin_inv_lower(*ends, digits=digits) for ends in (lows, highs))
    return between(low, high, digits)


def between(low: Enclosure, high: Enclosure, digits: int) -> Enclosure:
    return Enclosure(low.lo, high.hi, digits, low.exact if low.exact == high.exact else None)


def mirrored_inverse(term: Term) -> Term | None:
    """For `1 - kl_inv(1 - q, c)`, `kl_inv(q, c)`; for `1 - Bin_inv(m, m - k, d)`, `Bin_inv(m, k, d)`.

    The lower inverses take these arguments, and keep the digits that subtracting from 1 would lose.
    """
    inverse = subtracted(term)
    if inverse is None or inverse.op not in ("kl_inv", "Bin_inv"):
        return None
    if inverse.op == "kl_inv":
        q = subtracted(inverse.args[0])
        return None if q is None else inverse.with_args([q, inverse.args[1]])
    m, right, level = inverse.args
    k = subtracted(right, m)
    return None if k is None else inverse.with_args([m, k, level])


def subtracted(term: Term, whole: Term = ONE) -> Term | None:
    """The x of `whole - x`."""
    if term.op == "add" and len(term.args) == 2 and term.args[0] is whole and term.args[1].op == "neg":
        return term.args[1].args[0]
    return None
