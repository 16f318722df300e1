"""Smooth and strongly convex functions, at points that the goal does not name, such as one gradient step away."""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import NamedTuple

from occam_sym.kernel.logic import assume, discharge, generalise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.structure import arithmetic
from occam_sym.search.structure.clauses import Clause
from occam_sym.search.structure.comparison import Comparison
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
    names = (tangent.value.name, tangent.gradient.name)
    found: list[Term] = []
    for point in (t.args[0] for t in subterms(goal) if t.op in FREE_FUNCTIONS and t.name in names):
        if point.op == "Vector" and point.free <= goal.free and not any(same(point, p) for p in found):
            found.append(point)
    return found[:_MOST_POINTS]


def _moved(goal: Term, point: Term, step: Callable[[Term], Term]) -> Term:
    k = fresh("k", goal.free)
    return Term("Vector", [k, point.args[1], body_at(point, k) + step(k)])


def _at(scope: Scope, clause: Clause, *points: Term) -> Theorem | None:
    return scope.instance(clause, {x: point for (x, _), point in zip(clause.binders, points, strict=True)})


def gradient_steps(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    """A smooth function falls by a squared gradient in one step, so a bound from below limits its gradient."""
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


def _step(goal: Term, smooth: Tangent, start: Term, tilt: Term | None = None) -> Term:
    """One gradient step from `start`, on the function less its tangent at `tilt`."""

    def along(k: Term) -> Term:
        return ((smooth.slope(tilt, k) if tilt else ZERO) - smooth.slope(start, k)) / (smooth.modulus or 1)

    return _moved(goal, start, along)


def by_stationarity(c: Comparison) -> Theorem | None:
    """The gradient of a smooth function vanishes at a minimiser, or else a step from there would fall lower."""
    scope = c.scope
    for smooth in (t for t in _tangents(scope, "<=") if t.modulus and scope.quick(t.modulus > 0)):
        for floor, least in _floors(scope, smooth):
            if least.name != smooth.value.name or floor.pattern in scope.retired:
                continue
            best, z = least.args[0], _step(c.goal, smooth, least.args[0])
            k, inside = scope.entering(best)
            facts = [_at(scope, smooth.clause, best, z), _at(scope, floor, z)]
            squares = smooth.slope(best, k) ** 2
            each = inside.quick(squares >= 0)
            facts.append(
                each
                and scope.apply(
                    "sum_above_term", generalise(k, best.args[1], each), D=best.args[1], F=(k, squares)
                )
            )
            known = inside.extended(*filter(None, facts))
            if flat := c.onward(known, equal(smooth.slope(best, k), ZERO)):
                informed = scope.extended(generalise(k, best.args[1], flat))
                informed.retired |= {floor.pattern}
                return c.onward(informed, c.goal)
    return None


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
