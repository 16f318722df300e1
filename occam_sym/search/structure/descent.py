"""Smooth and strongly convex functions, at points that the goal does not name, such as one gradient step away."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations, product
from typing import NamedTuple

from occam_sym.kernel.logic import assume, discharge, generalise, specialise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core import engine
from occam_sym.search.core.forms import names, outside_binders
from occam_sym.search.core.session import Symbol, right
from occam_sym.search.structure import arithmetic
from occam_sym.search.structure.clauses import Clause
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, fresh, same
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import ONE, REALS, ZERO, Term, all_of, equal, subterms, var

_MOST_POINTS = 2


class Tangent(NamedTuple):
    """The fact that a function of a vector lies above or below each tangent, perhaps by a squared distance."""

    clause: Clause
    value: Term
    gradient: Term  # an entry of it
    modulus: Term | None  # twice the factor of the squared distance

    def slope(self, point: Term, index: Term) -> Term:
        return self.gradient.with_args([point, index])


def _tangents(scope: Scope, relation: str) -> Iterator[Tangent]:
    for clause in scope.clauses():
        if [domain for _, domain in clause.binders] != [REALS, REALS] or clause.pattern.op != relation:
            continue
        value, line = clause.pattern.args
        if value.op not in FREE_FUNCTIONS or [a.op for a in value.args] != ["Vector"] or line.op != "add":
            continue
        _, slope, *bend = line.args
        if slope.op == "integral" and slope.args[2].op == "mul" and len(slope.args[2].args[0].args) == 2:
            modulus = scope.normal.of(2 * bend[0].args[0]) if bend and bend[0].op == "mul" else None
            yield Tangent(clause, value, slope.args[2].args[0], modulus)


def _floors(scope: Scope, tangent: Tangent) -> Iterator[tuple[Clause, Term]]:
    """The facts that bound the function from below everywhere, each with its bound."""
    for clause in scope.clauses():
        if [domain for _, domain in clause.binders] == [REALS] and clause.pattern.op in ("<=", ">="):
            floor, value = clause.pattern.args[:: 1 if clause.pattern.op == "<=" else -1]
            if value.name == tangent.value.name and clause.binders[0][0].name not in floor.free:
                yield clause, floor


def _points(goal: Term, tangent: Tangent) -> list[Term]:
    called = (tangent.value.name, tangent.gradient.name)
    found: list[Term] = []
    for point in (t.args[0] for t in subterms(goal) if t.op in FREE_FUNCTIONS and t.name in called):
        if point.op == "Vector" and point.free <= goal.free and not any(same(point, p) for p in found):
            found.append(point)
    return found[:_MOST_POINTS]


def _unfolded(scope: Scope, goal: Term) -> Term:
    """In the view that unfolds a recurrence, the goal with each iterate written by the one before."""
    return right(scope.normal.formula(goal)) if scope.style.rewrites else goal


def _moved(goal: Term, point: Term, step: Callable[[Term], Term]) -> Term:
    k = fresh("k", goal.free)
    return Term("Vector", [k, point.args[1], body_at(point, k) + step(k)])


def _at(scope: Scope, clause: Clause, *points: Term) -> Theorem | None:
    return scope.instance(clause, {x: point for (x, _), point in zip(clause.binders, points, strict=True)})


def gradient_steps(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    """A smooth function falls by a squared gradient in one step, so a bound from below limits its gradient."""
    goal = _unfolded(scope, goal)
    yield from _contractions(scope, goal)
    for smooth in (t for t in _tangents(scope, "<=") if t.modulus and scope.quick(t.modulus > 0)):
        points = _points(goal, smooth)
        for floor, _ in _floors(scope, smooth):
            for x in points:
                z = _step(goal, smooth, x)
                yield from (_at(scope, smooth.clause, x, z), _at(scope, floor, z))
        # For a convex function the bound is the tangent at another point, which gives cocoercivity.
        for convex in (t for t in _tangents(scope, ">=") if t.value.name == smooth.value.name):
            for x, y in permutations(points, 2):
                z = _step(goal, smooth, y, x)
                yield from (_at(scope, smooth.clause, y, z), _at(scope, convex.clause, x, z))


def _contractions(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    """What a step gains towards the minimiser of a function that is both smooth and convex."""
    for strong, smooth in product(_tangents(scope, ">="), _tangents(scope, "<=")):
        if not smooth.modulus or strong.value.name != smooth.value.name:
            continue
        starts = [
            t.args[0]
            for t in subterms(goal)
            if t.name == strong.gradient.name and t.args[0].free <= goal.free
        ]
        for _, least in _floors(scope, strong) if starts else ():
            if least.name == strong.value.name:
                x, best, k = starts[0], least.args[0], fresh("k", goal.free)
                yield _at(scope, strong.clause, x, best)
                yield from (_at(scope, smooth.clause, x, y) for y in _points(goal, smooth) if not same(x, y))
                if strong.modulus:
                    square = (strong.slope(x, k) + strong.modulus * (body_at(best, k) - body_at(x, k))) ** 2
                    yield scope.apply("sum_nonnegative", D=x.args[1], F=(k, square))
                yield from (
                    scope.quick(modulus > 0) for modulus in (strong.modulus, smooth.modulus) if modulus
                )


def _step(goal: Term, smooth: Tangent, start: Term, tilt: Term | None = None) -> Term:
    """One gradient step from `start`, on the function less its tangent at `tilt`."""

    def along(k: Term) -> Term:
        return ((smooth.slope(tilt, k) if tilt else ZERO) - smooth.slope(start, k)) / (smooth.modulus or 1)

    return _moved(goal, start, along)


def inner_products(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    """The tangents between two points, with what bounds the inner product of a gradient and their difference.

    At a minimiser or a stationary point that product is 0. Elsewhere Cauchy and Schwarz bound it.
    """
    has_a_norm = any(t.op == "sqrt" for t in outside_binders(goal))
    for tangent in (*_tangents(scope, ">="), *_tangents(scope, "<=")):
        flat = dict(_stationary_points(scope, goal, tangent))
        points = [*flat, *(p for p in _points(goal, tangent) if not any(same(p, q) for q in flat))]
        for x, y in permutations(points[:_MOST_POINTS], 2) if flat or has_a_norm else ():
            k, inside = scope.entering(x)
            slope, step = tangent.slope(x, k), body_at(y, k) - body_at(x, k)
            yield _at(scope, tangent.clause, x, y)
            if x in flat:
                entry = inside.discharged(specialise(flat[x], k))
                each = entry and arithmetic.consequence(inside, equal(slope * step, ZERO), [entry])
                values: dict[str, Symbol] = {"D": x.args[1], "F": (k, slope * step), "G": (k, ZERO)}
                yield each and scope.apply("sum_congruent", generalise(k, x.args[1], each), **values)
            elif has_a_norm:
                sums: dict[str, Symbol] = {"F": (k, slope**2), "G": (k, step**2), "H": (k, slope * step)}
                yield scope.apply("cauchy_schwarz_roots", D=x.args[1], **sums)
                yield from (_at(scope, bound, x) for bound in _gradient_bounds(scope, tangent))


def _gradient_bounds(scope: Scope, tangent: Tangent) -> Iterator[Clause]:
    for clause in scope.clauses():
        if [domain for _, domain in clause.binders] == [REALS] and tangent.gradient.name in names(
            clause.pattern
        ):
            yield clause


def _stationary_points(scope: Scope, goal: Term, tangent: Tangent) -> Iterator[tuple[Term, Theorem]]:
    """Each point at which the gradient is said to vanish, or must, with the theorem that all its entries are 0."""
    for clause in scope.clauses():
        entry, value = clause.pattern.args if clause.pattern.op == "==" else (ONE, ONE)
        is_flat = entry.name == tangent.gradient.name and value is ZERO and entry.args[0].op == "Vector"
        if is_flat and [x for x, _ in clause.binders] == [entry.args[1]]:
            k, inside = scope.entering(entry.args[0])
            if each := _at(inside, clause, k):
                yield entry.args[0], generalise(k, entry.args[0].args[1], each)
    is_smooth = tangent.clause.pattern.op == "<=" and tangent.modulus
    sign = scope.quick((tangent.modulus or ZERO) > 0) if is_smooth else None
    for floor, least in _floors(scope, tangent) if sign and _points(goal, tangent) else ():
        if least.name != tangent.value.name:
            continue
        # Otherwise a gradient step from the minimiser would fall lower still.
        best, z = least.args[0], _step(goal, tangent, least.args[0])
        k, inside = scope.entering(best)
        terms = scope.apply("sum_above_term", D=best.args[1], F=(k, tangent.slope(best, k) ** 2))
        facts = [_at(scope, tangent.clause, best, z), _at(scope, floor, z), sign]
        facts.append(terms and inside.discharged(specialise(terms, k)))
        vanishes = equal(tangent.slope(best, k), ZERO)
        if flat := arithmetic.consequence(inside, vanishes, list(filter(None, facts)), engine.BRIEF):
            yield best, generalise(k, best.args[1], flat)


def steepest_rises(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    """A Lipschitz function has short subgradients, since it rises by a squared length along each."""
    squares = [t for t in outside_binders(goal) if t.op == "integral" and t.args[2].op == "pow"]
    for lipschitz in scope.clauses() if squares else ():
        change = lipschitz.pattern.args[0] if lipschitz.pattern.op == "<=" else ZERO
        if change.op != "abs" or change.args[0].op != "add" or len(lipschitz.binders) != 2:
            continue
        for clause, x, slope in _subgradients(scope, goal, change.args[0].args[0].name):
            if any(slope(t.args[0]) is t.args[2].args[0] for t in squares):
                z = _moved(goal, x, slope)
                yield from (_at(scope, clause, *(x, z)[-len(clause.binders) :]), _at(scope, lipschitz, z, x))


def _subgradients(
    scope: Scope, goal: Term, name: str
) -> Iterator[tuple[Clause, Term, Callable[[Term], Term]]]:
    """Each fact that gives a tangent below the function, with its point and the entries of its slope."""
    for convex in (t for t in _tangents(scope, ">=") if t.value.name == name):
        yield from ((convex.clause, x, partial(convex.slope, x)) for x in _points(goal, convex))
    for clause in scope.clauses():
        value, line = clause.pattern.args if clause.pattern.op == ">=" else (ZERO, ZERO)
        if len(clause.binders) == 1 and value.name == name != "" and line.op == "add" and len(line.args) == 2:
            start, total = line.args
            if start.name == name and total.op == "integral" and total.args[2].op == "mul":
                entries = Term("Vector", [*total.args[:2], total.args[2].args[0]])
                yield clause, start.args[0], partial(body_at, entries)


def quadratic_growth(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    """A strongly convex function rises by a squared distance from its minimiser, as points in between show."""
    for strong in (t for t in _tangents(scope, ">=") if t.modulus):
        for floor, least in _floors(scope, strong):
            for y in _points(goal, strong) if least.name == strong.value.name else ():
                if not same(y, least.args[0]):
                    yield _growth(scope, goal, strong, floor, least.args[0], y)


def _growth(scope: Scope, goal: Term, strong: Tangent, floor: Clause, best: Term, y: Term) -> Theorem | None:
    t, k = scope.session.fresh(var("t")), fresh("k", goal.free)
    between = all_of([t > 0, t < 1])
    inside = scope.supposing(between)
    z = _moved(goal, best, lambda k: t * (body_at(y, k) - body_at(best, k)))
    rise = strong.value.with_args([y]) - strong.value.with_args([best])
    bend = (
        (strong.modulus or ONE)
        / 2
        * Term("integral", [k, y.args[1], (body_at(y, k) - body_at(best, k)) ** 2])
    )
    facts = [_at(inside, strong.clause, z, y), _at(inside, strong.clause, z, best), _at(inside, floor, z)]
    each = arithmetic.consequence(inside, rise >= (1 - t) * bend, [*filter(None, facts), assume(between)])
    everywhere = each and generalise(t, REALS, discharge(between, each))
    return everywhere and scope.apply("above_every_part", everywhere, a=rise, b=bend)
