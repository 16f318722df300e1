"""Proves `f(x) >= 0` from an anchor: a point where it holds, and from which f does not fall on the way to x."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice

from flint import arb, fmpq

from occam_sym.kernel.calculus import Derivative, mean_value
from occam_sym.kernel.logic import assume, detach, discharge, generalise
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import atoms, by_powers_of, outside_binders, parts, solved_for, split
from occam_sym.search.core.guide import Point, abstracted, cost, value_at
from occam_sym.search.core.session import congruence
from occam_sym.search.tactics.budget import Search
from occam_sym.search.tactics.cases import in_cases, provided, two_cases
from occam_sym.search.tactics.shape import as_nonnegative
from occam_sym.terms.binding import replace
from occam_sym.terms.signature import INEQUALITIES, RELATIONS
from occam_sym.terms.term import ONE, REALS, ZERO, Term, apply, as_term, conjuncts, var

_T = var("#t")
_CURVED = ("log", "exp", "sqrt", "Bin", "sin", "cos", "Phi")
_SMOOTH = ("add", "mul", "neg", "div", "pow", *_CURVED)
_STOPS = (fmpq(1), fmpq(1, 2), fmpq(1, 40), fmpq(7, 8))  # of the way from the anchor to x
_MOST_POINTS, _MOST_PLANS, _PLAIN_ANCHOR = 24, 2, 16


@dataclass(frozen=True)
class _Plan:
    x: Term
    f: Term  # with `_T` for x
    slope: Term
    anchor: Term
    is_tight: bool
    wrong_sides: frozenset[int]  # 1 above the anchor, -1 below
    difficulty: tuple[int, int]


def _unknowns(f: Term) -> list[Term]:
    """The largest parts of `f` that differentiation cannot see into."""
    if f.op in _SMOOTH:
        inner = f.args[2:] if f.op == "Bin" else f.args
        return list(dict.fromkeys(x for arg in inner for x in _unknowns(arg)))
    return [f] if f.free else []


def _curved(f: Term, x: Term) -> list[Term]:
    return [t for t in outside_binders(f) if t.op in _CURVED and x in _unknowns(t)]


def _multiples(context: Context, goal: Term, f: Term, x: Term) -> list[Term]:
    """Positive multiples of `f`. Dividing by a log's coefficient lets the derivative remove the log."""
    a, b = goal.args
    found = [f, context.normal.of(a - b if goal.op[0] == ">" else b - a)]
    for atom in atoms(f):
        groups = by_powers_of(f, atom) if atom.op in ("log", "exp") and x in _unknowns(atom) else {}
        divisors = (
            [groups[max(groups)]] if groups and atom.op == "log" else [groups[0]] if 0 in groups else []
        )
        for divisor in [*divisors, *([atom] if atom.op == "exp" and groups else [])]:
            sign = context.sign(divisor) if x in _unknowns(divisor) else None
            if sign and sign.conclusion.op != "!=":
                found.append(context.normal.of(f / (divisor if sign.conclusion.op == ">" else -divisor)))
    return list(dict.fromkeys(found))


def _roots(context: Context, term: Term, x: Term) -> Iterator[Term]:
    """Where a factor of `term` is 0, if it is linear in x or in one log, exp or root of x."""
    for factor, n in parts(context.normal.of(term))[1]:
        carriers = [atom for atom in atoms(factor) if x in outside_binders(atom)]
        line = solved_for(factor, carriers[0]) if n > 0 and len(carriers) == 1 else None
        if n > 0 and set(carriers) == {x, apply("sqrt", x)}:
            in_root = replace(factor, {apply("sqrt", x): _T, x: _T**2})
            yield from (context.normal.of(root**2) for root in _roots(context, in_root, _T))
        elif line and carriers[0] is x:
            yield context.normal.of(line[1])
        elif line and carriers[0].op in ("log", "exp", "sqrt") and line[1] is not ZERO:
            root, carrier = line[1], carriers[0]
            inverse = (
                root**2 if carrier.op == "sqrt" else apply("exp" if carrier.op == "log" else "log", root)
            )
            yield from _roots(context, carrier.args[0] - inverse, x)
        elif (
            len(carriers) == 1
            and carriers[0] is x
            and n > 0
            and set(groups := by_powers_of(factor, x)) == {0, 2}
        ):
            yield context.normal.of(apply("sqrt", -groups[0] / groups[2]))


def _anchors(context: Context, f: Term, slope: Term, x: Term) -> list[Term]:
    curved = _curved(f, x)
    logs = [t.args[0] for t in outside_binders(f) if t.op == "log"]
    vanishing = [slope, *(t.args[-1] - 1 if t.op == "log" else t.args[-1] for t in curved)]
    vanishing += [u - v for u, v in combinations(logs, 2)][:8]
    vanishing += [
        fact.normal.conclusion.args[0] for fact in context.facts if fact.normal.conclusion.op in RELATIONS
    ]
    found = [root for term in vanishing if x in outside_binders(term) for root in _roots(context, term, x)]
    found += [ZERO, ONE, *(y for y in _unknowns(f) if y is not x)]
    retired = {t for t in context.retired if t.sort == "n"}
    usable = [a for a in dict.fromkeys(found) if retired.isdisjoint(outside_binders(a))]
    # The far end of the way is an anchor only where f is already known there.
    ends = [a for a in dict.fromkeys(found) if a in retired]
    return usable + [a for a in ends if context.quick(replace(f, {x: a}) >= 0)]


def _assessed(
    context: Context, x: Term, f: Term, slope: Term, anchor: Term
) -> tuple[bool, frozenset[int]] | None:
    """Whether f is 0 at the anchor and on which sides it falls; None if it is negative or undefined there."""
    points = context.guide.points_for(replace(f, {_T: x}) + anchor + x)[:_MOST_POINTS]
    is_tight, wrong, undefined = True, set(), 0
    for point in points:
        context.session.spend(cost(f) + 3 * cost(slope))
        start, end = _value(anchor, point), _value(x, point)
        there = None if start is None or end is None else value_at(f, {**point, _T.name: start})
        if there is None or start is None or end is None:
            undefined += 1
            continue
        if there < 0:
            return None
        is_tight &= not there > 0
        side = 1 if end > start else -1 if end < start else 0
        for stop in _STOPS if side and side not in wrong else ():
            rate = value_at(slope, {**point, _T.name: start + stop * (end - start)})
            if rate is not None and rate * side < 0:
                wrong.add(side)
        if wrong and not is_tight:
            return None
    return None if 2 * undefined > len(points) else (is_tight, frozenset(wrong))


def _value(term: Term, point: Point) -> fmpq | arb | None:
    if (c := constant(term)) is not None:
        return fmpq(c.numerator, c.denominator)
    name = abstracted(term).name
    return point[name] if name in point else value_at(term, point)


def _candidates(context: Context, goal: Term) -> list[_Plan]:
    """Each variable with each multiple of the goal, the simplest derivative first. Anchors are chosen later."""
    shape = as_nonnegative(context, goal)
    if shape is None or not any(_curved(shape[0], x) for x in _unknowns(shape[0])):
        return []
    found = []
    for x in _unknowns(shape[0]):
        for multiple in _multiples(context, goal, shape[0], x):
            f = replace(multiple, {x: _T})
            try:
                slope = context.normal.of(replace(Derivative(f, _T).slope, {_T: x}))
            except Rejected:
                continue
            top = split(slope)[0]
            hard = [t for t in outside_binders(top) if t.op in ("log", "exp", "Bin") and t.free]
            difficulty = len(_curved(top, x)) + len(hard), top.size
            found.append(_Plan(x, f, replace(slope, {x: _T}), x, False, frozenset(), difficulty))
    return sorted(found, key=lambda plan: plan.difficulty)


def _plans(context: Context, goal: Term) -> Iterator[list[_Plan]]:
    """The anchors of each candidate in turn. A candidate is assessed only when the earlier candidates have failed."""
    if ("plans", goal) not in context.notes:
        context.notes["plans", goal] = _candidates(context, goal)
    for candidate in context.notes["plans", goal]:
        if candidate not in context.notes:
            x, f, slope = candidate.x, candidate.f, candidate.slope
            anchors = _anchors(context, replace(f, {_T: x}), split(replace(slope, {_T: x}))[0], x)
            verdicts = [(a, verdict) for a in anchors if (verdict := _assessed(context, x, f, slope, a))]
            plans = [_Plan(x, f, slope, a, *verdict, (not verdict[0], a.size)) for a, verdict in verdicts]
            context.notes[candidate] = sorted(plans, key=lambda plan: plan.difficulty)
        yield context.notes[candidate]


def by_derivative(context: Context, goal: Term, search: Search) -> Theorem | None:
    if search.depth < 1:
        return None
    tried: set[tuple[Term, Term]] = set()
    for way in _ways(context, goal):
        plan = way[0]
        if (plan.x, plan.anchor) in tried and not search.is_thorough:
            continue
        tried.add((plan.x, plan.anchor))
        theorem = (
            _by_concavity(context, goal, plan, search)
            if len(way) == 2
            else _by_plan(context, goal, plan, search)
        )
        if (
            theorem
            or len(tried) >= _MOST_PLANS + search.effort
            or context.session.spent > context.session.round_ends
        ):
            return theorem
    return None


def _ways(context: Context, goal: Term) -> Iterator[list[_Plan]]:
    """One anchor that serves on both sides, or two around a concave stretch. Anchors where f is 0 come first."""
    loose: list[_Plan] = []
    involved: list[_Plan] = []
    for plans in _plans(context, goal):
        sound = [plan for plan in plans if not plan.wrong_sides]
        ends = [plan for plan in plans if plan.is_tight and plan.wrong_sides]
        yield from ([plan] for plan in sound if plan.is_tight)
        if len(ends) >= 2 and _falls(context, ends[0]):
            yield ends[:2]
        # An anchor where f is above 0 waits for the next candidate, which may have an anchor where f is 0.
        yield from ([plan] for plan in loose)
        loose = [plan for plan in sound if not plan.is_tight and plan.anchor.size <= _PLAIN_ANCHOR]
        involved += [plan for plan in sound if not plan.is_tight and plan not in loose]
    yield from ([plan] for plan in loose + involved)


def _by_concavity(context: Context, goal: Term, plan: _Plan, search: Search) -> Theorem | None:
    """Between two anchors a concave f rises and then falls. Its slope at x says which anchor serves."""
    cover = two_cases(context, replace(plan.slope, {_T: plan.x}) >= 0)

    def from_one_end(inside: Context, _: Term) -> Theorem | None:
        return by_derivative(inside, goal, search) or search(inside, goal)

    return cover and in_cases(context, cover, goal, [from_one_end, from_one_end])


def _by_plan(context: Context, goal: Term, plan: _Plan, search: Search) -> Theorem | None:
    continuous = Derivative(plan.f, _T).continuous
    conditions = conjuncts(replace(continuous, {_T: plan.anchor})) + conjuncts(
        replace(continuous, {_T: plan.x})
    )
    is_strict = len(goal.op) == 1
    if is_strict and plan.is_tight:
        conditions.append(apply("!=", plan.x, plan.anchor))

    def from_anchor(inside: Context, _: Term) -> Theorem | None:
        x, a, deeper = plan.x, plan.anchor, search.deeper()
        at_x, at_a = replace(plan.f, {_T: x}), replace(plan.f, {_T: a})
        rise = ">" if is_strict and plan.is_tight else ">="
        start = deeper(inside, at_a > 0 if is_strict and not plan.is_tight else at_a >= 0)
        above = start and _side(inside, plan, 1, rise, deeper)
        below = above and _side(inside, plan, -1, rise, deeper)
        if not (start and above and below):
            return None
        here = (
            inside.quick(apply("!=", x, a))
            if rise == ">"
            else congruence(lambda t: replace(plan.f, {_T: t}), (x, a))
        )
        result = at_x > 0 if is_strict else at_x >= 0
        return here and inside.conclude(
            goal, inside.session.glue(result, [start, above, below, here], [at_x, at_a, x, a])
        )

    return provided(context, conditions, goal, from_anchor, search.deeper())


def _side(context: Context, plan: _Plan, side: int, rise: str, search: Search) -> Theorem | None:
    """Prove that f is larger at x than at the anchor, if x is on this side of the anchor."""
    low, high = (plan.anchor, plan.x)[::side]
    if never := context.quick(low >= high):
        return never
    if (plan, side) not in context.notes:
        context.notes[plan, side] = _between(context, plan, low, high)
    t, between = context.notes[plan, side]
    f = replace(plan.f, {_T: t})
    theorem = mean_value(f if side > 0 else -f, t, low, high, rise)
    *ends, universal = conjuncts(theorem.conclusion.args[0])
    inner, rising = universal.args[2].args
    proof, continuous = search(between, rising), context.all_quick(ends[1:])
    if proof is None or continuous is None:
        return None
    everywhere = generalise(t, REALS, discharge(inner, proof))
    return discharge(low < high, detach(theorem, assume(low < high), everywhere, *continuous))


def _between(context: Context, plan: _Plan, low: Term, high: Term) -> tuple[Term, Context]:
    """A point t between the two, which inherits what it can of the facts about x."""
    t = context.session.fresh(plan.x if plan.x.op == "var" else var("t"))
    seeds = []
    for number, point in enumerate(context.guide.points_for(low + high)):
        start, end = _value(low, point), _value(high, point)
        if start is not None and end is not None:
            stops = (fmpq(1, 2), fmpq(1, 50), fmpq(49, 50), fmpq(1, 5), fmpq(4, 5))
            seeds += [{**point, t.name: start + stops[(number + n) % 5] * (end - start)} for n in (0, 2)]
    inside = context.extended(assume(low < t), assume(t < high), seeds=lambda: seeds)
    inside.retired |= {plan.x}
    about_x = [f.normal.conclusion for f in context.facts if plan.x in atoms(f.normal.conclusion)]
    carried = [replace(f, {plan.x: t}) for f in about_x if f.op in INEQUALITIES]
    proofs = [inside.quick(Term(f.op[0], f.args)) or inside.quick(f) for f in carried]
    inside.learn(*filter(None, proofs))
    return t, inside


def by_splitting(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Split the range of x where an anchor's reach ends."""
    if search.depth < 1 or search.effort < 1:
        return None
    partial = (
        plan for plans in _plans(context, goal) for plan in plans if plan.is_tight and plan.wrong_sides
    )
    for plan in islice(partial, search.effort):
        side = max(plan.wrong_sides)
        cuts = [plan.anchor] + ([as_term(c)] if (c := _reach(context, plan, side)) is not None else [])
        for cut in cuts:
            if cover := two_cases(context, plan.x > cut if side > 0 else plan.x < cut):
                return in_cases(context, cover, goal, [search, search])
    return None


def _falls(context: Context, plan: _Plan) -> bool:
    """Whether the slope seems to fall, which would make f concave."""
    return not context.guide.falsifies(replace(Derivative(plan.slope, _T).slope, {_T: plan.x}) <= 0)


def _reach(context: Context, plan: _Plan, side: int) -> Fraction | None:
    """A simple number, part of the way from a constant anchor to where the slope first turns."""
    start = constant(plan.anchor)
    points = context.guide.points_for(replace(plan.f, {_T: plan.x}))
    if start is None or not points:
        return None
    reach = None
    for exponent in range(-24, 24):
        distance = Fraction(2 + exponent % 2, 2) * Fraction(2) ** (exponent // 2)
        t = start + side * distance
        rates = [
            value_at(plan.slope, {**point, _T.name: fmpq(t.numerator, t.denominator)}) for point in points
        ]
        context.session.spend(len(points) * cost(plan.slope))
        if any(rate is not None and rate * side < 0 for rate in rates):
            return None if reach is None else start + side * reach / 2
        reach = distance
    return None
