"""Values of explicit integrals. An antiderivative is guessed, and the kernel checks it."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from occam_sym.kernel.calculus import Derivative, antiderivative
from occam_sym.kernel.logic import gather, generalise
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import names, outside_binders, parts
from occam_sym.search.core.linearity import as_combination, linear_parts, pointwise_equal, separated
from occam_sym.search.core.session import (
    Symbol,
    backwards,
    conjunction,
    joined,
    part,
    rewritten,
    right,
)
from occam_sym.search.refuter.solving import inverse
from occam_sym.search.structure import limits, substitution
from occam_sym.search.structure.antiderivatives import gaussian_of, proposed
from occam_sym.search.structure.matching import entries
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.search.structure.substitution import Ends, ends_of
from occam_sym.terms.binding import body_at, canonical, replace, same
from occam_sym.terms.signature import NUMBER
from occam_sym.terms.term import (
    LINE,
    ONE,
    REALS,
    TRUE,
    ZERO,
    Term,
    all_of,
    apply,
    subterms,
    total,
    unrestricted,
    var,
)

_KINKED = ("min", "max", "abs", "Indicator")


def is_explicit(binder: Term) -> bool:
    """Whether no unknown function in the body depends on the bound variable."""
    x = var("#x")
    return not any(x.name in entry.free for entry in entries(body_at(binder, x)))


def _table_entry(inside: Scope, domain: Term, x: Term, piece: Term) -> tuple[str, dict[str, Symbol]] | None:
    """The lemma whose integrand may be a multiple of `piece`, with the rate that would make it so."""
    factors = parts(piece)[1]
    power = dict(factors).get(x, 0)
    exponent = total(n * f.args[0] for f, n in factors if f.op == "exp")
    rate = inside.normal.of(replace(exponent + x**2 / 2 if domain is LINE else exponent, {x: ONE}))
    if domain is LINE:
        return "normal_moment", {"t": rate}
    if not 0 <= power <= 2:
        return None
    if domain.op == "from" and domain.args[0] is ZERO:
        r = inside.normal.of(apply("exp", rate))
        return ("exponential_series", "poisson_mean", "poisson_square")[power], {"r" if power else "x": r}
    if domain.op == "where" and domain.args[1] is LINE:
        return ("exponential_mass", "exponential_mean", "exponential_square")[power], {
            "r": inside.normal.of(-rate)
        }
    return None


def _from_the_table(scope: Scope, integral: Term) -> Theorem | None:
    """The moments of the Poisson, exponential and normal laws."""
    domain = integral.args[1]
    if unrestricted(domain).op not in ("line", "from"):
        return None
    x, inside = scope.entering(integral)
    pieces, known = [], []
    for c, piece in linear_parts(inside, body_at(integral, x), x):
        entry = _table_entry(inside, domain, x, piece)
        theorem = entry and scope.apply(entry[0], **entry[1])
        if not theorem or not same(theorem.conclusion.args[0].args[1], domain):
            return None
        integrand = body_at(theorem.conclusion.args[0], x)
        scale, moving = separated(inside.normal.of(integrand), x)
        if moving is not piece:
            return None
        pieces.append((c / scale, integrand))
        known.append(theorem)
    return _combined(scope, integral, pieces, known)


def evaluated(scope: Scope, integral: Term, search: Prover) -> Theorem | None:
    """Prove that an integral over an interval, a ray or the line converges, with its value."""
    if not is_explicit(integral):
        return None
    key = "integral", canonical(integral)
    if key not in scope.notes:
        try:
            scope.notes[key] = _from_the_table(scope, integral) or _worked_out(scope, integral, search)
        except Rejected:  # a part has no derivative in the table
            scope.notes[key] = None
    known: Theorem | None = scope.notes[key]
    return known


def _worked_out(scope: Scope, integral: Term, search: Prover) -> Theorem | None:
    x = scope.session.fresh(integral.args[0])
    integral = Term("integral", [x, integral.args[1], body_at(integral, x)])
    if not names(integral.args[2]).isdisjoint(("integral", "Limit")):
        return _inner_first(scope, integral, search)
    if theorem := _across_a_kink(scope, integral, search):
        return theorem
    match ends_of(integral.args[1]):
        case None:
            return None
        case None, None if change := _standardised(scope, integral):
            return _through(scope, change, search)
        case None, None:
            halves = [
                integral.with_args([x, ends.domain, integral.args[2]])
                for ends in (Ends(None, ZERO), Ends(ZERO, None))
            ]
            known = [theorem for half in halves if (theorem := evaluated(scope, half, search))]
            whole = len(known) == 2 and scope.apply("line_in_halves", *known, a=0, b=0, F=integral.args[::2])
            return _with_values(whole, known) if whole else None
        case None, Term() as high:
            return _through(scope, substitution.changed(scope, integral, -x, -x, Ends(-high, None)), search)
        case Term(), None:
            return (
                _over_a_ray(scope, integral, search)
                or _by_gamma(scope, integral)
                or _by_pieces(scope, integral, search)
            )
    return _over_an_interval(scope, integral, search) or _by_gamma(scope, integral)


def _inner_first(scope: Scope, integral: Term, search: Prover) -> Theorem | None:
    """Evaluate the integral after replacing the integrals and limits in its body by their values."""
    if ends_of(integral.args[1]) is None:
        return None
    x, inside = scope.entering(integral)
    body, equations = body_at(integral, x), []
    for term in (t for t in outside_binders(body) if t.op in ("integral", "Limit")):
        known = limits.evaluated(inside, term) if term.op == "Limit" else evaluated(inside, term, search)
        if known is None:
            return None
        equations.append(part(known, 1))
    equation = inside.normal.then(rewritten(body, *equations))
    return _through(scope, pointwise_equal(scope, integral, x, equation), search)


def _standardised(scope: Scope, integral: Term) -> Theorem | None:
    """The change of variable that makes a normal density the standard one."""
    x, (point, inside) = integral.args[0], scope.entering(integral)
    gaussian = gaussian_of(inside, body_at(integral, point), point)
    if gaussian is None or not (gaussian[0].free or gaussian[1].free):
        return None
    mean, deviation = gaussian
    return substitution.changed(
        scope, integral, mean + deviation * x, (x - mean) / deviation, Ends(None, None)
    )


def _across_a_kink(scope: Scope, integral: Term, search: Prover) -> Theorem | None:
    """Split the integral where a minimum, a maximum, an absolute value or an indicator changes its formula."""
    (x, _, body), ends = integral.args, ends_of(integral.args[1])
    if ends is None or ends.low is None:
        return None
    kinked = next((t for t in subterms(body) if t.op in _KINKED and x.name in t.free), ZERO)
    sides = kinked.args[0].args if kinked.op == "Indicator" else (*kinked.args, ZERO)
    is_one_point = len(sides) > 1 and sides[0].sort == NUMBER
    kink = inverse(sides[0] - sides[1], x, ZERO) if is_one_point else None
    if kink is None:
        return None
    kink = scope.normal.of(kink)
    halves = [
        Term("integral", [x, half.domain, body]) for half in (Ends(ends.low, kink), Ends(kink, ends.high))
    ]
    if not scope.quick(ends.low <= kink) or (ends.high is not None and not scope.quick(kink <= ends.high)):
        return None
    known = [theorem for half in halves if (theorem := _in_its_interior(scope, half, kinked, search))]
    name, last = ("interval_and_ray", {}) if ends.high is None else ("two_intervals", {"c": ends.high})
    whole = len(known) == 2 and scope.apply(name, *known, a=ends.low, b=kink, **last, F=(x, body))
    return _with_values(whole, known) if whole else None


def _in_its_interior(scope: Scope, integral: Term, kinked: Term, search: Prover) -> Theorem | None:
    """Evaluate the integral with `kinked` replaced by the one formula that it has between the ends."""
    body, args = integral.args[2], kinked.args
    branches = (
        (ONE, ZERO) if kinked.op == "Indicator" else (args[0], -args[0]) if kinked.op == "abs" else args
    )
    tries = (
        substitution.with_integrand(scope, integral, replace(body, {kinked: b}), search) for b in branches
    )
    return _through(scope, next(filter(None, tries), None), search)


def _with_values(theorem: Theorem, known: Sequence[Theorem]) -> Theorem:
    """The theorem, with the integrals on its right replaced by their `known` values."""
    value = joined(part(theorem, 1), rewritten(right(part(theorem, 1)), *(part(t, 1) for t in known)))
    return gather(all_of([theorem.conclusion.args[0], value.conclusion]), theorem, value)


def _carried_back(change: Theorem, known: Theorem) -> Theorem:
    converges = backwards(part(change, 1), part(known, 0))
    value = joined(part(change, 0), part(known, 1))
    return conjunction(converges, value)


def _through(scope: Scope, change: Theorem | None, search: Prover) -> Theorem | None:
    known = change and evaluated(scope, right(part(change, 0)), search)
    return change and known and _carried_back(change, known)


def _over_an_interval(scope: Scope, integral: Term, search: Prover) -> Theorem | None:
    """Evaluate by an antiderivative. An end at which that has only a limit is first moved to infinity."""
    found = proposed(scope, integral)
    if found is None:
        return None
    (x, g), (a, b) = found, integral.args[1].args
    continuous = Derivative(g, x).continuous
    is_proper = [scope.quick(replace(continuous, {x: end})) is not None for end in (a, b)]
    if all(is_proper) or not any(is_proper):
        return searched(
            scope, antiderivative(Term("integral", [x, integral.args[1], body_at(integral, x)]), g), search
        )
    (near, far), x = (a, b) if is_proper[0] else (b, a), integral.args[0]
    change = substitution.changed(
        scope, integral, far + (near - far) / x, (near - far) / (x - far), Ends(ONE, None)
    )
    if change is None:
        return None
    moved = replace(g, {found[0]: far + (near - far) / found[0]})
    known = _over_a_ray(scope, right(part(change, 0)), search, (found[0], moved if is_proper[0] else -moved))
    return known and _carried_back(change, known)


def _over_a_ray(
    scope: Scope, integral: Term, search: Prover, guess: tuple[Term, Term] | None = None
) -> Theorem | None:
    """Evaluate as a limit of integrals over intervals, which is valid for an integrand of one sign."""
    b, inside = scope.entering(integral)
    f = body_at(integral, b)
    if not inside.quick(f >= 0):
        if not inside.quick(-f >= 0):
            return None if guess else _from_zero_on(scope, integral, search)
        opposite = Term("integral", [b, integral.args[1], -f])
        known = _over_a_ray(scope, opposite, search, guess and (guess[0], -guess[1]))
        return known and _combined(scope, integral, [(-ONE, -f)], [known])
    found = guess or proposed(scope, integral)
    limit = found and limits.evaluated(scope, Term("Limit", [found[0], REALS, found[1]]))
    if found is None or limit is None:
        return None
    (x, g), a = found, integral.args[1].args[2].args[0]
    finite = searched(
        inside,
        antiderivative(Term("integral", [x, apply("interval", a, b), body_at(integral, x)]), g),
        search,
    )
    if finite is None:
        return None
    sign = inside.quick(f >= 0) or finite
    each = generalise(b, integral.args[1], gather(apply("And", f >= 0, finite.conclusion), sign, finite))
    return scope.apply("integral_to_limit", each, limit, a=a, F=(b, f), G=(x, g), c=right(part(limit, 1)))


def _from_zero_on(scope: Scope, integral: Term, search: Prover) -> Theorem | None:
    """Split a ray at 0, since an integrand with an odd power has one sign only from there on."""
    x, domain, body = integral.args
    a = domain.args[2].args[0]
    if a.op == "max" or scope.quick(a >= 0):
        return None
    b = apply("max", a, ZERO)
    far = _over_a_ray(scope, Term("integral", [x, Ends(b, None).domain, body]), search)
    near = far and evaluated(scope, Term("integral", [x, Ends(a, b).domain, body]), search)
    whole = far and near and scope.apply("interval_and_ray", far, near, a=a, b=b, F=(x, body))
    return _with_values(whole, [near, far]) if whole and near and far else None


def _combined(
    scope: Scope, integral: Term, pieces: list[tuple[Term, Term]], known: Sequence[Theorem]
) -> Theorem | None:
    for theorem in known:
        scope.remember(theorem)
    whole = as_combination(scope, integral, *scope.entering(integral), pieces)
    return whole and _with_values(whole, known)


def _by_pieces(scope: Scope, integral: Term, search: Prover) -> Theorem | None:
    x, inside = scope.entering(integral)
    pieces, known = linear_parts(inside, body_at(integral, x), x), []
    if len(pieces) == 1 and same(pieces[0][1], body_at(integral, x)):
        return None
    for _, piece in pieces:
        if (theorem := _over_a_ray(scope, Term("integral", [x, integral.args[1], piece]), search)) is None:
            return None
        known.append(theorem)
    return _combined(scope, integral, pieces, known)


def _by_gamma(scope: Scope, integral: Term) -> Theorem | None:
    """Evaluate a power times an exponential as a Gamma integral, with the exponent as the new variable."""
    x, ray, ends = integral.args[0], Ends(ZERO, None), ends_of(integral.args[1])
    op = "exp" if ends == ray else "log"  # over an interval from 0, the variable is the exponential
    moving = [t for t in subterms(integral.args[2]) if t.op == op and x.name in t.free]
    if len(moving) != 1 or ends is None or ends.low is not ZERO:
        return None
    new = -moving[0].args[0] if ends.high is None else apply("log", ends.high / x)
    old = inverse(new, x, x)
    change = None if old is None else substitution.changed(scope, integral, old, new, ray)
    if change is None:
        return None
    u, line = scope.entering(Term("ForAll", [x, LINE, TRUE]))
    inside, body = line.supposing(u > 0), body_at(right(part(change, 0)), u)
    shape = inside.normal.of(u * Derivative(body, u).slope / body + u + 1)
    scale = inside.normal.of(body / (u ** (shape - 1) * apply("exp", -u)))
    known = (
        None
        if u.name in shape.free | scale.free
        else scope.apply("scaled_gamma_integral", x=shape, c=scale, F=(u, body))
    )
    return known and _carried_back(change, known)


def values(scope: Scope, formulas: Sequence[Term], search: Prover) -> Iterator[Theorem | None]:
    for term in outside_binders(*formulas):
        if term.op == "integral" and term not in scope.compared:
            theorem = evaluated(scope, term, search)
            yield theorem and part(theorem, 1)


def adjacent(scope: Scope, sums: Sequence[Term]) -> Iterator[Theorem | None]:
    """Split an integral in two, where another integral of the same function ends within its range."""
    for whole, piece in permutations(sums, 2):
        ends, others = ends_of(whole.args[1]), ends_of(piece.args[1])
        if (
            not ends
            or not others
            or not same(piece.with_args([piece.args[0], whole.args[1], piece.args[2]]), whole)
        ):
            continue
        inner = [end for end in others if end is not None and end not in ends]
        if len(inner) != 1 or ends.low is None:
            continue
        values: dict[str, Symbol] = {"a": ends.low, "b": inner[0], "F": whole.args[::2]}
        if ends.high is not None:
            yield scope.apply("integral_split", c=ends.high, **values)
        elif converge := scope.apply("integrable_in_ray", **values):
            yield scope.apply("interval_and_ray", converge, **values)
