"""Facts about every two points of a function, such as that it is convex, at the points that a goal speaks of."""

from collections.abc import Iterator
from itertools import permutations

from occam_sym.kernel.logic import specialise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.structure.clauses import Clause
from occam_sym.search.structure.comparison import Comparison
from occam_sym.search.structure.matching import functions
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics import logic
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import REALS, Term, subterms, var

_MOST_POINTS = 3


def _points(goal: Term, known: frozenset[str]) -> list[Term]:
    """The first arguments of the `known` functions, except those with a bound variable."""
    values = (t for t in subterms(goal) if t.op in FREE_FUNCTIONS and t.name in known)
    return list(dict.fromkeys(t.args[0] for t in values if t.args[0].free <= goal.free))


def at_each_pair(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    """Instantiate each fact about two points at each pair of points. So two tangents show a gradient to be monotone."""
    for clause in scope.clauses():
        is_of_pairs = len(clause.binders) == 2 and all(domain is REALS for _, domain in clause.binders)
        if (
            is_of_pairs
            and clause.is_arithmetic
            and len(points := _points(goal, functions(clause.pattern))) > 1
        ):
            for pair in permutations(points[:_MOST_POINTS], 2):
                yield scope.instance(
                    clause, {x: point for (x, _), point in zip(clause.binders, pair, strict=True)}
                )


def by_tangent(c: Comparison) -> Theorem | None:
    """For a goal that sets the function at one point against a sum of its values, as Jensen's inequality does."""
    for clause in c.scope.clauses():
        is_of_pairs = [domain for _, domain in clause.binders] == [REALS, REALS] and len(clause.path) == 2
        known = functions(clause.pattern) if is_of_pairs else frozenset()
        points = _points(c.goal, known)
        is_summed = any(t.op == "integral" and functions(t) & known for t in outside_binders(c.goal))
        if len(points) == 1 and is_summed and clause.theorem.conclusion not in c.scope.retired:
            inside = c.scope.extended(specialise(clause.theorem, points[0]))
            inside.retired |= {clause.theorem.conclusion}
            if theorem := c.onward(inside, c.goal):
                return theorem
    return None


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
