"""Suprema over a vector: where a sum of parabolas peaks, and the value of a linear function over a ball."""

from occam_sym.kernel.logic import generalise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.session import Symbol, rewritten
from occam_sym.search.structure import nests
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.term import ONE, REALS, TRUE, ZERO, Term, apply, equal, subterms


def indices_of(x: Term, body: Term) -> Term | None:
    """The range over which `body` sums the entries of x."""
    sums = (t for t in subterms(body) if t.op == "integral" and t.args[1].op == "range")
    return next((t.args[1] for t in sums if apply("Entry", x, t.args[0]) in subterms(t)), None)


def _along_an_axis(scope: Scope, x: Term, body: Term, indices: Term, *sizes: Term) -> tuple[Term, list[Term]]:
    """An index k, and the body at each vector that has one of the `sizes` at k and 0 elsewhere."""
    k, inside = scope.entering(Term("Vector", [x, indices, ZERO]))
    j = scope.session.fresh(k)
    axes = (Term("Vector", [j, indices, size * apply("Indicator", equal(j, k))]) for size in sizes)
    return k, [inside.normal.of(replace(body, {x: axis})) for axis in axes]


def stationary_vector(scope: Scope, x: Term, body: Term, indices: Term) -> list[Term]:
    """The vector at which `body` is stationary, if it is a sum of one parabola for each entry."""
    k, (before, middle, after) = _along_an_axis(scope, x, body, indices, -ONE, ZERO, ONE)
    _, inside = scope.entering(Term("Vector", [x, indices, ZERO]))
    curvature = inside.normal.of(before - 2 * middle + after)
    return (
        []
        if curvature is ZERO
        else [Term("Vector", [k, indices, inside.normal.of((before - after) / (2 * curvature))])]
    )


def over_a_ball(scope: Scope, sup: Term) -> Theorem | None:
    """Prove that the supremum of a linear function, or of its absolute value, over a ball exists, with its value."""
    domain = sup.args[1]
    if domain.op != "where" or domain.args[1] is not REALS or not scope.style.opens_binders:
        return None
    x, inside = scope.entering(Term("ForAll", [sup.args[0], REALS, TRUE]))
    limit, body = body_at(domain, x), body_at(sup, x)
    indices = indices_of(x, limit.args[0]) if limit.op == "<=" and x.name not in limit.args[1].free else None
    is_explicit = not any(t.name and t.args and x.name in t.free for t in subterms(body))
    if indices is None or indices.args[0] is not ONE or not is_explicit:
        return None
    linear = body.args[0] if body.op == "abs" else body
    k, [along] = _along_an_axis(scope, x, linear, indices, ONE)
    equation = nests.equality(
        inside, linear, Term("integral", [k, indices, Term("mul", [along, apply("Entry", x, k)])])
    )
    if equation is None:
        return None
    size, bound = limit.args
    radius = bound if size.op == "sqrt" else scope.normal.of(apply("sqrt", bound))
    symbols: dict[str, Symbol] = {"F": (x, body), "G": (k, along), "P": (x, limit), "r": radius}
    everywhere = generalise(x, REALS, rewritten(body, equation))
    name = "size_over_ball" if body.op == "abs" else "sup_over_ball"
    return scope.apply(name, everywhere, **symbols, d=indices.args[1])
