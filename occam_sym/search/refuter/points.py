"""From a plan and a coordinate for each variable to a point that meets the assumptions."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from flint import arb, ctx, fmpq

from occam_sym.balls.evaluate import SAMPLE_WORK, compiled
from occam_sym.balls.scope import Scope
from occam_sym.balls.unit import magnitude
from occam_sym.balls.values import ZERO, Value, order, sign
from occam_sym.search.refuter.coordinates import FARTHEST, HIGH, LOW, Coordinate, Room
from occam_sym.search.refuter.plans import Plan, Step
from occam_sym.search.refuter.solving import Bound
from occam_sym.terms.term import Term

_TRIES = 4

Choose = Callable[[Room, list[str]], Coordinate]


@dataclass
class Point:
    plan: Plan
    values: dict[str, Value] = field(default_factory=dict)
    coordinates: dict[str, Coordinate] = field(default_factory=dict)
    rooms: dict[str, Room] = field(default_factory=dict)  # of the variables that no equality fixes
    forced: dict[str, Term] = field(default_factory=dict)  # each irrational value, from earlier variables


def build(
    plan: Plan, coordinates: Mapping[str, Coordinate], choose: Choose | None = None, on_edges: bool = False
) -> Point | None:
    """`choose` gives the coordinates that are missing. With `on_edges`, an irrational end is met exactly."""
    point, scope = Point(plan), Scope({}, SAMPLE_WORK * (1 + len(plan.steps)))
    if not all(_truth(formula, scope) for formula in plan.closed):
        return None
    try:
        if not all(_settle(s, point, scope, coordinates.get(s.name), choose, on_edges) for s in plan.steps):
            return None
    except OverflowError:
        return None
    point.values = dict(scope)
    return point


def _truth(formula: Term, scope: Scope) -> bool | None:
    try:
        found: bool | None = compiled(formula)(scope)
    except ArithmeticError:
        return False
    return found


def _settle(
    step: Step, point: Point, scope: Scope, given: Coordinate | None, choose: Choose | None, on_edges: bool
) -> bool:
    limits = _limits(step, scope)
    if limits is None:
        return False
    for bound, value, direction in limits:
        if direction == 0 and _take_exactly(step, bound, value, limits, point, scope):
            return True
    room, irrational = _room(step, limits)
    for attempt in range(1 if given else _TRIES):
        if attempt == _TRIES - 1:  # a guessed bound may be what keeps every point out
            room, irrational = _room(step, [limit for limit in limits if limit[0].exact])
        coordinate = given or (choose(room, list(point.coordinates)) if choose else Coordinate(LOW))
        point.coordinates[step.name], point.rooms[step.name] = coordinate, room
        is_end = on_edges and type(coordinate.anchor) is str and coordinate.reach == -math.inf
        edge = irrational.get(str(coordinate.anchor)) if is_end else None
        if isinstance(coordinate.anchor, Term):
            edge = Bound(coordinate.anchor, 0, strict=False), compiled(coordinate.anchor)(scope)
        if edge and _take_exactly(step, *edge, limits, point, scope):
            return True
        x = _located(coordinate, room, scope)
        if x is not None and all(order(x, value) == 0 for b, value, d in limits if d == 0 and b.exact):
            scope[step.name] = x
            if all(_truth(check, scope) for check in step.checks):
                return True
    return False


_Limits = list[tuple[Bound, Value, int]]


def _limits(step: Step, scope: Scope) -> _Limits | None:
    found = []
    for bound in step.bounds:
        try:
            direction = bound.direction
            if not bound.exact:
                signs = [sign(compiled(scale)(scope)) for scale in bound.scales]
                if not all(signs) or not all(compiled(guard)(scope) >= 0 for guard in bound.guards):
                    continue
                direction *= (-1) ** signs.count(-1)
            found.append((bound, compiled(bound.limit)(scope), direction))
        except ArithmeticError:
            if bound.exact:
                return None
    return found


def _take_exactly(step: Step, bound: Bound, x: Value, limits: _Limits, point: Point, scope: Scope) -> bool:
    is_rational = type(x) is fmpq
    if bound.strict or (step.is_integer and not (is_rational and x.q == 1)):
        return False
    for other, value, direction in limits:
        allowed = (direction,) if other.strict else (direction, 0)
        if other.exact and (0 if other.limit is bound.limit else order(x, value)) not in allowed:
            return False
    scope[step.name] = x
    # A ball cannot show that a comparison is met with equality, so where one was solved, overlap has to do.
    truths = [_truth(check, scope) for check in step.checks]
    if False in truths or truths.count(None) > (not bound.exact):
        return False
    if not is_rational:
        point.forced[step.name] = bound.limit
    return True


def _room(step: Step, limits: _Limits) -> tuple[Room, dict[str, tuple[Bound, Value]]]:
    room = Room(step.is_integer)
    irrational: dict[str, tuple[Bound, Value]] = {}
    for bound, value, direction in limits:
        if direction and room.narrow(_just_past(value, direction), direction, bound.strict):
            end = LOW if direction > 0 else HIGH
            room.linked = (*(e for e in room.linked if e is not end), *[end] * bool(bound.limit.free))
            irrational.pop(end, None)
            if type(value) is arb:
                irrational[end] = (bound, value)
    return room, irrational


def _just_past(x: Value, direction: int) -> fmpq:
    """A rational on that side of `x`, far enough for a ball to tell."""
    if type(x) is fmpq:
        return x
    end = (direction * x + abs(x) * arb(2) ** -(ctx.prec * 2 // 3)).upper()
    if magnitude(end) < -2 * FARTHEST:
        return direction * fmpq(1, 2 ** int(2 * FARTHEST)) if end > 0 else ZERO
    if magnitude(end) > 2 * FARTHEST:
        if end > 0:
            raise OverflowError("no rational of a useful size lies past this bound")
        return -direction * fmpq(2 ** int(FARTHEST))
    return direction * end.fmpq()


def _located(coordinate: Coordinate, room: Room, scope: Scope) -> fmpq | None:
    anchor, direction, reach = coordinate
    if type(anchor) is str:
        anchor = room.low if anchor is LOW else room.high if anchor is HIGH else scope.get(anchor)
    if type(anchor) is not fmpq:
        anchor = next((end for end in (room.low, room.high) if end is not None), ZERO)
    return room.place(anchor, direction, reach)
