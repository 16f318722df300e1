"""Facts about every two points of a function, such as that it is convex, at the points that a goal speaks of."""

from collections.abc import Iterator
from itertools import permutations

from occam_sym.kernel.logic import generalise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import atoms, built, outside_binders, parts
from occam_sym.search.structure import arithmetic, nests
from occam_sym.search.structure.clauses import Clause
from occam_sym.search.structure.comparison import Comparison
from occam_sym.search.structure.deviations import slope
from occam_sym.search.structure.matching import functions
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.search.structure.termwise import surplus
from occam_sym.search.tactics import logic
from occam_sym.terms.binding import body_at
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import REALS, ZERO, Term, subterms, var

_MOST_POINTS = 3


def _points(goal: Term, known: frozenset[str]) -> list[Term]:
    """The first arguments of the `known` functions, except those with a bound variable."""
    values = (t for t in subterms(goal) if t.op in FREE_FUNCTIONS and t.name in known)
    return list(dict.fromkeys(t.args[0] for t in values if t.args[0].free <= goal.free))


def _is_of_pairs(clause: Clause) -> bool:
    return [domain for _, domain in clause.binders] == [REALS, REALS] and clause.is_arithmetic


def at_each_pair(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    """Instantiate each fact about two points at each pair of points. So two tangents show a gradient to be monotone."""
    for clause in filter(_is_of_pairs, scope.clauses()):
        if len(points := _points(goal, functions(clause.pattern))) > 1:
            # The first point may be a mean of the others, each of which then lies above the tangent there.
            around = [(points[0], point) for point in points[_MOST_POINTS : 2 * _MOST_POINTS]]
            for pair in (*permutations(points[:_MOST_POINTS], 2), *around):
                yield scope.instance(
                    clause, {x: point for (x, _), point in zip(clause.binders, pair, strict=True)}
                )


def by_one_pair(c: Comparison) -> Theorem | None:
    """The values of the function cancel against one such fact, and what is left is about sums alone."""
    scope, goal = c.scope, c.goal
    for fact in filter(None, at_each_pair(scope, goal) if goal.op in ("<=", ">=") else ()):
        if fact.conclusion.op not in ("<=", ">="):
            continue
        own, spare = surplus(scope, goal), surplus(scope, fact.conclusion)
        values = [t for t in atoms(spare) if t.op in FREE_FUNCTIONS and t in atoms(own)]
        share = (
            scope.normal.of(slope(scope, own, values[0]) / slope(scope, spare, values[0])) if values else ZERO
        )
        rest = scope.normal.of(own - share * spare)
        is_cancelled = values and not any(t.name == values[0].name for t in atoms(rest))
        if is_cancelled and (sign := scope.quick(share >= 0)) and (theorem := c.onward(scope, rest >= 0)):
            return c.with_facts([fact, sign, theorem], anyway=True)
    return None


def by_tangent(c: Comparison) -> Theorem | None:
    """Jensen's inequality: the tangent at one point is set against the function at each term, and summed up."""
    for clause in filter(_is_of_pairs, c.scope.clauses()):
        points = _points(c.goal, functions(clause.pattern))
        for total in c.sums(with_facts=False) if len(points) == 1 else ():
            if summed := _summed_tangent(c.scope, clause, points[0], total):
                return c.with_facts([summed]) or c.with_facts(nests.in_one_order(c.scope, c.sums()))
    return None


def _summed_tangent(scope: Scope, clause: Clause, point: Term, total: Term) -> Theorem | None:
    x, inside = scope.entering(total)
    scale, factors = parts(body_at(total, x))
    value = next((f for f, n in factors if n == 1 and f.name == clause.pattern.args[0].name != ""), None)
    if value is None or clause.pattern.op not in ("<=", ">="):
        return None
    (first, _), (second, _) = clause.binders
    tangent = inside.instance(clause, {first: point, second: value.args[0]})
    if tangent is None:
        return None
    weight, line = (
        built(scale, [pair for pair in factors if pair[0] is not value]),
        tangent.conclusion.args[1],
    )
    small, large = (weight * line, body_at(total, x))[:: 1 if clause.pattern.op == ">=" else -1]
    sign = inside.quick(weight >= 0)
    each = sign and arithmetic.consequence(inside, small <= large, [tangent, sign])
    everywhere = each and generalise(x, total.args[1], each)
    return everywhere and scope.apply("sum_monotone", everywhere, D=total.args[1], F=(x, small), G=(x, large))


def _curved(clause: Clause) -> Term | None:
    """The term `f(t*x + (1 - t)*y)`, if the clause says that f is convex or concave."""
    if len(clause.binders) != 3 or clause.pattern.op not in ("<=", ">="):
        return None
    value = clause.pattern.args[0]
    is_mixed = value.op in FREE_FUNCTIONS and all(x.name in value.free for x, _ in clause.binders)
    return value if is_mixed and len(value.args) == 1 and value.args[0].op == "add" else None


def by_support(c: Comparison) -> Theorem | None:
    """Prove Jensen's inequality by a supporting line, which a convex function has at each point."""
    scope, goal = c.scope, c.goal
    for clause in scope.clauses() if goal.op[0] in "<>" and scope.session.has("line_above") else ():
        value = _curved(clause)
        if value is None or any(fact.op == "Exists" for fact in scope.retired):
            continue
        is_convex = clause.pattern.op == "<="
        side = goal.args[(goal.op[0] == "<") != is_convex]
        for point in [t.args[0] for t in outside_binders(side) if t.name == value.name][:_MOST_POINTS]:
            y = scope.session.fresh(var("y"))
            name = "supporting_line" if is_convex else "line_above"
            line = searched(scope, scope.session.use(name, F=(y, value.with_args([y])), m=point), c.onward)
            if line and (theorem := logic.by_witnesses(scope.extended(line), goal, c.onward)):
                return theorem
    return None
