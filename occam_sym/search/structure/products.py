"""Finite products: taken apart by their factors, or compared factor by factor with a power or an exponential."""

from collections.abc import Iterator

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import built, outside_binders, parts
from occam_sym.search.core.linearity import limits, pointwise_equal, product_value
from occam_sym.search.core.session import joined
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.term import ONE, Term, apply


def simplified(scope: Scope, term: Term) -> Theorem | None:
    """Simplify a product whose factor is in normal form. With positive factors, it is the exponential of a sum."""
    if value := product_value(scope, term):
        return value
    x, inside = scope.entering(term)
    body = body_at(term, x)
    if inside.quick(body > 0):
        return scope.apply("product_as_exp", **limits(term), F=(x, body))
    c, factors = parts(body)
    first, n = factors[0] if factors else (ONE, 0)
    if n <= 0 or (c == 1 and factors == [(first, 1)]):
        return None
    rest = built(c, [(first, n - 1), *factors[1:]])
    equation = inside.normal.equality(body, Term("mul", [first, rest]))
    split = equation and scope.apply("product_of_two", **limits(term), F=(x, first), G=(x, rest))
    return equation and split and joined(pointwise_equal(scope, term, x, equation), split)


def upper_bounds(scope: Scope, goal: Term, search: Prover) -> Iterator[Theorem | None]:
    terms = outside_binders(goal)
    for term in (t for t in terms if t.op == "Product" and t.args[1].op == "range"):
        x, inside = scope.entering(term)
        for factor in filter(None, (_factor_of(other, term, x) for other in terms)):
            if each := search(inside, body_at(term, x) <= factor):
                inside.remember(each)
                yield scope.apply("product_monotone", **limits(term), F=(x, body_at(term, x)), G=(x, factor))


def _factor_of(other: Term, product: Term, x: Term) -> Term | None:
    """`c` for `c**n`, and `exp(a[x])` for the exponential of the sum of a."""
    if other.op == "pow" and other.args[1].free & product.args[1].free:
        return other.args[0]
    sums = [t for t in outside_binders(other) if t.op == "integral" and same(t.args[1], product.args[1])]
    if other.op != "exp" or not sums:
        return None
    return apply("exp", replace(other.args[0], {t: body_at(t, x) for t in sums}))
