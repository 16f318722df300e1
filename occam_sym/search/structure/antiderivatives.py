"""Guesses at antiderivatives. Powers and Gaussians are worked out here, and SymPy is asked about the rest."""

from occam_sym.kernel.calculus import Derivative
from occam_sym.kernel.theorem import Rejected
from occam_sym.search.core.forms import built, parts
from occam_sym.search.core.linearity import linear_parts
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics import proposals
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.term import PI, ZERO, Term, apply, total

_HIGHEST_MOMENT = 6


def proposed(scope: Scope, integral: Term) -> tuple[Term, Term] | None:
    """A guess at an antiderivative of the integrand, as a variable and a term in that variable."""
    point, inside = scope.entering(integral)
    x, terms = scope.session.fresh(integral.args[0]), []
    for c, piece in linear_parts(inside, body_at(integral, point), point):
        found = _of_a_power(piece, point)
        found = _of_a_gaussian(inside, piece, point) if found is None else found
        if found is None:
            return proposals.antiderivative(scope, integral)
        terms.append(c * replace(found, {point: x}))
    return x, total(terms)


def _of_a_power(piece: Term, x: Term) -> Term | None:
    powers = dict(parts(piece)[1])
    halves = 2 * powers.pop(x, 0) + powers.pop(apply("sqrt", x), 0) + 2
    if powers or not halves:
        return None
    return (apply("sqrt", x) ** halves if halves % 2 else x ** (halves // 2)) * 2 / halves


def gaussian_of(inside: Scope, body: Term, x: Term) -> tuple[Term, Term] | None:
    """The mean and the standard deviation of a normal density that is a factor of `body`, or None."""
    exponent = total(k * f.args[0] for f, k in parts(inside.normal.of(body))[1] if f.op == "exp")
    try:
        slope = inside.normal.of(Derivative(exponent, x).slope)
        curvature = inside.normal.of(Derivative(slope, x).slope)
    except Rejected:
        return None
    if x.name in curvature.free or not inside.quick(curvature < 0):
        return None
    return inside.normal.of(-replace(slope, {x: ZERO}) / curvature), inside.normal.of(
        apply("sqrt", -1 / curvature)
    )


def _of_a_gaussian(inside: Scope, piece: Term, x: Term) -> Term | None:
    """An antiderivative of `x**n` times a multiple of a normal density, by integration by parts."""
    factors = parts(piece)[1]
    n, gaussian = dict(factors).get(x, 0), built(1, [(f, k) for f, k in factors if f is not x])
    is_plain = (n == -2 or 0 <= n <= _HIGHEST_MOMENT) and all(f.op == "exp" for f, _ in factors if f is not x)
    if not is_plain or (found := gaussian_of(inside, gaussian, x)) is None:
        return None
    mean, deviation = found
    variance = inside.normal.of(deviation**2)
    mass = (
        replace(gaussian, {x: mean})
        * deviation
        * apply("sqrt", 2 * PI)
        * apply("Phi", (x - mean) / deviation)
    )
    if n < 0:
        return -gaussian / x - mass / variance if mean is ZERO else None
    moments = [ZERO, mass]
    for k in range(n):
        earlier = [mean * moments[-1]] * (mean is not ZERO) + [k * variance * moments[-2]] * (k > 0)
        moments.append(total([*earlier, -variance * x**k * gaussian if k else -variance * gaussian]))
    return moments[-1]
