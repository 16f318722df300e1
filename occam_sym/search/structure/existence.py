"""Proves that a sum converges or that a supremum exists, mostly from those whose existence is among the facts."""

from occam_sym.kernel.logic import generalise, specialise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import built, names, parts
from occam_sym.search.core.independence import product_mean
from occam_sym.search.core.integrability import size_bound
from occam_sym.search.core.linearity import (
    as_combination,
    combination,
    exchanged,
    limits,
    linear_parts,
    separated,
    written_parts,
)
from occam_sym.search.core.session import Symbol, backwards, part, right
from occam_sym.search.structure import conditioning
from occam_sym.search.structure.arithmetic import critical_points
from occam_sym.search.structure.binders import with_body
from occam_sym.search.structure.matching import entries, functions
from occam_sym.search.structure.scope import Scope
from occam_sym.search.structure.vector_suprema import over_a_ball
from occam_sym.terms.binding import body_at, canonical, same
from occam_sym.terms.term import CLASS, GIVEN, ONE, SAMPLE, ZERO, Term, apply, total, unrestricted

_MOST_KNOWN = 6


def stated_like(scope: Scope, goal: Term) -> list[Theorem]:
    """The facts of the goal's kind over its domain that have some of its functions, the most alike first."""
    wanted, targets = functions(goal.args[2]), entries(goal)
    whole = unrestricted(goal.args[1])
    found = [t for formula, t in scope.known.items() if formula.op == goal.op]
    for clause in scope.clauses():
        if clause.path and clause.pattern.op == goal.op and wanted & functions(clause.pattern.args[2]):
            found += scope.instances(clause, targets, keeps_premises=False)
    alike = {
        canonical(t.conclusion): t
        for t in found
        if same(unrestricted(t.conclusion.args[1]), whole)
        and (not wanted or wanted & functions(t.conclusion))
    }
    return [
        alike[f] for f in sorted(alike, key=lambda f: (len(wanted ^ functions(f.args[2])), f.size, f.key))
    ]


def integrable(scope: Scope, goal: Term) -> Theorem | None:
    domain, function = goal.args[1], goal.args[::2]
    if domain.op == "range":
        return scope.session.use("range_finite", **limits(goal), F=function)
    if theorem := scope.by_clauses(goal):
        return theorem
    if domain.op == "where" and (theorem := _of_a_part(scope, goal)):
        return theorem
    x, inside = scope.entering(goal)
    body = body_at(goal, x)
    if x.name not in body.free and scope.is_probability(domain):
        theorem = scope.apply("mean_constant", D=domain, c=body)
        return theorem and part(theorem, 0)
    if theorem := _with_a_condition(scope, goal):
        return theorem
    if body is not ONE and (theorem := scope.apply("sum_finite", D=domain, F=function)):
        return theorem
    is_explicit = domain.op == "interval" and not functions(body)
    if is_explicit and (theorem := scope.apply("smooth_integrable", **limits(goal), F=function)):
        return theorem
    if body.op == "Sup" and (theorem := _of_a_bounded_supremum(scope, goal)):
        return theorem
    term = Term("integral", goal.args)
    known = [t for t in stated_like(scope, goal) if same(t.conclusion.args[1], domain)][:_MOST_KNOWN]
    if not known and not scope.is_probability(domain):
        return None
    pieces = linear_parts(inside, body, x)
    for option in (pieces, written_parts(body, x), [separated(inside.normal.of(body), x)]):
        is_idle = len(option) == 1 and same(option[0][1], body)
        if not is_idle and (theorem := as_combination(scope, term, x, inside, option)):
            return part(theorem, 0)
    return (
        next(filter(None, (_as_the_rest(scope, goal, fact) for fact in known)), None)
        or _of_independent_factors(scope, goal)
        or _of_a_product(scope, goal)
        or next(filter(None, (_as_a_term(scope, goal, fact) for fact in known)), None)
        or _dominated(scope, goal, [body_at(t.conclusion, x) for t in known])
    )


def _with_a_condition(scope: Scope, goal: Term) -> Theorem | None:
    """An integrable variable has a conditional mean, and that conditional mean is integrable."""
    if goal.args[1].name == GIVEN:
        past, s = goal.args[1].args
        return scope.apply("given_converges", X=goal.args[::2], Y=past.args[::2], s=s)
    if names(goal).isdisjoint((GIVEN, "ExpectGiven")):
        return None
    theorem = conditioning.tower(scope, Term("integral", goal.args))
    return theorem and part(theorem, 0)


def _of_a_bounded_supremum(scope: Scope, goal: Term) -> Theorem | None:
    x, at_point = scope.entering(goal)
    largest = body_at(goal, x)
    h, inside = at_point.entering(largest)
    bound = size_bound(inside, body_at(largest, h), h)
    if bound is None:
        return None
    everywhere, b = generalise(h, largest.args[1], bound), bound.conclusion.args[1]
    within = at_point.apply("sup_within", everywhere, C=largest.args[1], F=largest.args[::2], b=b)
    each = within and generalise(x, goal.args[1], part(within, 0))
    return each and scope.apply("sum_dominated", each, D=goal.args[1], F=(x, largest), G=(x, b))


def _of_a_part(scope: Scope, goal: Term) -> Theorem | None:
    domain = goal.args[1]
    alike = part(scope.session.use("sum_where", D=domain.args[1], P=domain.args[::2], F=goal.args[::2]), 1)
    theorem = scope.quick(right(alike))
    return theorem and backwards(alike, theorem)


def _as_the_rest(scope: Scope, goal: Term, fact: Theorem) -> Theorem | None:
    """Prove convergence because the goal's body is a convergent body minus other convergent parts."""
    x, inside = scope.entering(goal)
    body, whole = body_at(goal, x), body_at(fact.conclusion, x)
    scale, moving = separated(inside.normal.of(body), x)
    for pieces in ([separated(inside.normal.of(whole), x)], linear_parts(inside, whole, x)):
        mine = [c for c, piece in pieces if piece is moving]
        others = [(c, piece) for c, piece in pieces if piece is not moving]
        if mine and scope.quick(apply("!=", mine[0], 0)) and (rest := combination(scope, goal, x, others)):
            g = body_at(rest.conclusion.args[0], x)
            if equation := inside.normal.equality(mine[0] * body, scale * (whole - g)):
                values: dict[str, Symbol] = {
                    "F": (x, whole),
                    "G": (x, g),
                    "H": (x, body),
                    "a": mine[0],
                    "c": scale,
                }
                everywhere = generalise(x, goal.args[1], equation)
                return scope.apply("integrable_rest", fact, rest, everywhere, D=goal.args[1], **values)
    return None


def _of_independent_factors(scope: Scope, goal: Term) -> Theorem | None:
    if goal.args[1] is not SAMPLE or goal.args[2].op != "mul":
        return None
    theorem = product_mean(scope, Term("integral", goal.args), scope.entering(goal)[0])
    return theorem and part(theorem, 0)


def _as_a_term(scope: Scope, goal: Term, fact: Theorem) -> Theorem | None:
    """The body is one of the squares in a norm that is known to have a mean."""
    x, domain, squares = fact.conclusion.args
    if squares.op != "integral" or squares.args[1].args[:1] != (ONE,) or squares.args[1].op != "range":
        return None
    k, indices, square = squares.args
    for point in (p for p, where in scope.points if same(where, indices)):
        if same(goal, Term("Integrable", [x, domain, body_at(squares, point)])):
            each = scope.apply("terms_converge", fact, D=domain, d=indices.args[1], G=(k, x, square))
            return each and scope.discharged(specialise(each, point))
    return None


def _of_a_product(scope: Scope, goal: Term) -> Theorem | None:
    """Prove convergence by dropping a bounded factor, or by pulling a finite sum out."""
    x, inside = scope.entering(goal)
    body, domain = body_at(goal, x), goal.args[1]
    if body.op == "abs" and (theorem := scope.apply("sum_absolute", D=domain, F=(x, body.args[0]))):
        return theorem
    c, factors = parts(inside.normal.of(body))
    for factor, n in sorted(factors, key=lambda pair: pair[0].op != "Indicator"):
        is_sum = (
            factor.op == "integral" and (factor, 1) in parts(body)[1] and x.name not in factor.args[1].free
        )
        if is_sum and (theorem := exchanged(scope, Term("integral", goal.args), factor)):
            return part(theorem, 0)
        one, rest = built(1, [(factor, n)]), built(c, [(f, k) for f, k in factors if f is not factor])
        bound = (
            inside.apply("indicator_size", P=factor.args[0])
            if one.op == "Indicator"
            else size_bound(inside, one, x)
        )
        if bound and (equation := inside.normal.equality(body, one * rest)):
            values: dict[str, Symbol] = {"F": (x, rest), "G": (x, one), "c": bound.conclusion.args[1]}
            theorem = scope.apply("integrable_product", generalise(x, domain, bound), D=domain, **values)
            return theorem and backwards(with_body(goal, x, equation), theorem)
    return None


def _dominated(scope: Scope, goal: Term, known: list[Term]) -> Theorem | None:
    x, _ = scope.entering(goal)
    body, domain = body_at(goal, x), goal.args[1]
    within = [g for g in known if functions(g) <= functions(body) and not same(g, body)]
    if (
        not within
        or functions(total(within)) != functions(body)
        or ("dominating", goal.args[1]) in scope.notes
    ):
        return None
    larger = total([*(apply("abs", g) for g in within), *[ONE] * scope.is_probability(domain)])
    scope.notes["dominating", domain] = True  # the bound's own convergence is plain
    try:
        return scope.apply("sum_dominated", D=domain, F=(x, body), G=(x, larger))
    finally:
        del scope.notes["dominating", domain]


def has_sup(scope: Scope, goal: Term) -> Theorem | None:
    domain, function = goal.args[1], goal.args[::2]
    if theorem := scope.by_clauses(goal):
        return theorem
    if goal.op == "HasInf":
        duality = scope.session.use("has_inf", D=domain, F=function)
        theorem = scope.quick(right(duality))
        return theorem and backwards(duality, theorem)
    if theorem := over_a_ball(scope, goal):
        return part(theorem, 0)
    if domain.op == "range":
        return scope.apply("sup_of_range", **limits(goal), F=function)
    x, inside = scope.entering(goal)
    known = [t.conclusion for t in stated_like(scope, goal) if same(t.conclusion.args[1], domain)]
    body = body_at(goal, x)
    sizes = [apply("abs", Term("Sup", other.args)) for other in known[:_MOST_KNOWN]]
    if bound := size_bound(inside, body, x):
        above = part(scope.session.use("abs_above", x=body), 0)
        limit = bound.conclusion.args[1]
        inside.remember(scope.session.glue(body <= limit, [bound, above], [body, *bound.conclusion.args]))
    peaks = [] if functions(body) else [body_at(goal, point) for point in critical_points(scope, goal)]
    for c in [*peaks, *([bound.conclusion.args[1]] if bound else []), *([2 * total(sizes)] if sizes else [])]:
        if theorem := scope.apply("sup_bounded", D=domain, F=function, c=c):
            return theorem
    return None


def _at_any_outcome(scope: Scope, fact: Term, goal: Term) -> Theorem | None:
    """The domain of the `goal` has a point, if a supremum over it exists at every outcome."""
    if fact.args[2].op != "HasSup" or not same(fact.args[2].args[1], goal.args[1]):
        return None
    s, inside = scope.entering(fact)
    exists = body_at(fact, s)
    point = inside.apply("sup_has_point", D=goal.args[1], F=exists.args[::2])
    return point and scope.apply("at_some_point", generalise(s, SAMPLE, point), D=SAMPLE, P=point.conclusion)


def inhabited(scope: Scope, goal: Term) -> Theorem | None:
    """Prove that a domain has a point: a supremum over it exists, or it holds one of its ends, 0 or 1."""
    x, domain, _ = goal.args
    for fact in stated_like(scope, Term("HasSup", [x, domain, ZERO])):
        if same(fact.conclusion.args[1], domain):
            return scope.apply("sup_has_point", fact, D=domain, F=fact.conclusion.args[::2])
    if domain is SAMPLE:
        return scope.apply("sum_has_point", D=domain, F=(x, ONE))
    if domain is CLASS:
        return scope.apply("class_has_point")
    for formula in scope.stated:
        if (
            formula.op == "ForAll"
            and formula.args[1] is SAMPLE
            and (point := _at_any_outcome(scope, formula, goal))
        ):
            return point
        mass = formula.args[0] if formula.op == "==" and formula.args[1] is ONE else formula
        if mass.op == "integral" and same(mass.args[1], domain):
            return scope.apply("sum_has_point", D=domain, F=mass.args[::2])
    whole = unrestricted(domain)
    ends = whole.args if whole.op in ("range", "from", "interval") else ()
    points = [*(p for p, _ in scope.points), *ends, ZERO, ONE]
    tries = (scope.apply("has_point", D=domain, y=point) for point in points)
    return next(filter(None, tries), None)
