"""Restating a comparison in a form that other tactics can take."""

from occam_sym.kernel.logic import detach, discharge, generalise, specialise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import (
    atoms,
    built,
    by_powers_of,
    names,
    negation,
    outside_binders,
    parts,
    symbols,
)
from occam_sym.search.core.logs import sides_for_logs
from occam_sym.search.core.session import backwards, right
from occam_sym.search.tactics.budget import Search
from occam_sym.search.tactics.cases import provided
from occam_sym.search.tactics.shape import as_nonnegative, isolated
from occam_sym.terms.binding import replace
from occam_sym.terms.signature import INEQUALITIES, MIRROR, RELATIONS
from occam_sym.terms.term import FALSE, REALS, Term, all_of, apply, equal


def by_logs(context: Context, goal: Term, search: Search, in_cases: bool = True) -> Theorem | None:
    """Compare two products of powers by their logs."""
    if goal is FALSE or not context.session.has("log_order"):
        return None
    equivalence = context.normal.formula(goal)
    sides = sides_for_logs(context, right(equivalence))
    if sides is None:
        return None
    a, b = sides
    if not in_cases and not (context.quick(a > 0) and context.quick(b > 0)):
        return None
    relation = right(equivalence).op

    def by_their_logs(inside: Context, _: Term) -> Theorem | None:
        logs = [apply("log", a), apply("log", b)]
        order = inside.apply("log_order", x=a, y=b)
        theorem = order and search(inside, Term(relation, logs))
        if not (order and theorem):
            return None
        return inside.conclude(
            goal, inside.session.glue(Term(relation, sides), [order, theorem], [*sides, *logs])
        )

    return provided(context, [a > 0, b > 0], goal, by_their_logs, search)


def by_directions(context: Context, goal: Term, search: Search) -> Theorem | None:
    if goal.op == "==":
        theorem = search(context, all_of([Term("<=", goal.args), Term(">=", goal.args)]))
    elif goal.op == "!=":
        theorem = search(context, Term(">", goal.args)) or search(context, Term("<", goal.args))
    else:
        return None
    return theorem and context.session.glue(goal, [theorem], goal.args)


def by_factors(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Drop the factors whose signs are plain."""
    shape = as_nonnegative(context, goal)
    if shape is None:
        return None
    f, relation = shape
    c, factors = parts(f)
    if len(factors) == 1 and factors[0][1] == 1:
        return None
    signs, rest = [], []
    for factor, n in factors:
        sign = next(
            filter(None, (context.quick(apply(r, factor, 0)) for r in (relation, MIRROR[relation]))), None
        )
        if sign:
            signs.append(sign)
            c *= -1 if sign.conclusion.op[0] == "<" and n % 2 else 1
        elif n % 2 or relation == ">":
            rest.append((factor, 1 if n % 2 else 2))
    theorem = search(context, apply(relation, built(c, rest), 0)) if rest != factors else None
    product_sign = theorem and context.session.glue(
        apply(relation, f, 0), [theorem, *signs], [g for g, _ in factors]
    )
    return product_sign and context.conclude(goal, product_sign)


def by_squaring_a_sum(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Square away the root of a sum. This comes before any termwise comparison, since a root has no tangent at 0."""
    if "sqrt" not in names(goal) or "integral" not in names(goal):
        return None
    shape = as_nonnegative(context, goal)
    roots = (
        [atom for atom in atoms(shape[0]) if atom.op == "sqrt" and "integral" in names(atom)] if shape else []
    )
    if shape is None or not roots:
        return None
    root = max(roots, key=lambda atom: atom.size)
    groups = by_powers_of(shape[0], root)
    if set(groups) != {0, 1}:
        return None
    plain, rooted = groups[0], groups[1] * root
    for large, small in ((plain, rooted), (rooted, plain))[:: -1 if context.quick(rooted >= 0) else 1]:
        sign = None if context.guide.falsifies(large >= 0) else search(context, large >= 0)
        plainly = sign and search(
            context, apply(shape[1], *(context.normal.of(x**2) for x in (large, small)))
        )
        squares = plainly and context.conclude(apply(shape[1], large**2, small**2), plainly)
        if sign and squares:
            return context.conclude(
                goal, context.session.glue(apply(shape[1], large, -small), [sign, squares], [large, small])
            )
    return None


def by_unfolding(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Write kl as logs, or a binomial tail as a sum."""
    normal = right(context.normal.formula(goal))
    for op in ("kl", "Bin"):
        is_wanted = op == "kl" or any(
            t.op in ("integral", "binomial", "factorial") for t in outside_binders(normal)
        )
        if is_wanted and op not in context.unfolded and any(t.op == op for t in outside_binders(normal)):
            return search(context.extended(unfolding=op), goal)
    return None


def by_chernoff(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Bound a tail from above through kl: the lower one `Bin`, or the upper one `1 - Bin`."""
    tails = [atom for atom in atoms(right(context.normal.formula(goal))) if atom.op == "Bin"]
    bound = isolated(context, goal, tails[0]) if len(tails) == 1 else None
    is_lower = bound is not None and bound.op[0] == "<"
    name = "chernoff" if is_lower else "chernoff_above"
    if bound is None or not context.session.has(name):
        return None
    m, k, p = tails[0].args
    lemma = context.session.use(name, m=m, k=k, p=p)
    chernoff = lemma.conclusion.args[1].args[1]
    beyond_mean = k <= m * p if is_lower else m * p < k + 1

    def through_kl(inside: Context, _: Term) -> Theorem | None:
        side = search(inside, beyond_mean)
        first = side and inside.discharged(lemma, [side])
        second = first and search(inside, apply(bound.op, chernoff, bound.args[1]))
        if not (first and second):
            return None
        return inside.conclude(goal, inside.session.glue(bound, [first, second], [*bound.args, chernoff]))

    conditions = [k >= 0 if is_lower else k + 1 <= m, p > 0, p < 1]
    if context.guide.falsifies(beyond_mean):
        # The goal may be trivial wherever the count is on the other side.
        conditions.append(bound.args[1] < 1 if is_lower else bound.args[1] > 0)
        if context.guide.falsifies(apply("Implies", all_of(conditions), beyond_mean)):
            return None
    return provided(context, conditions, goal, through_kl, search)


def by_inverse(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Name the value of `kl_inv` or `Bin_inv`, and keep only the equation that it solves."""
    normal = context.normal.formula(goal)
    inverse = next((t for t in outside_binders(right(normal)) if t.op in ("kl_inv", "Bin_inv")), None)
    if inverse is None:
        return None
    if inverse.op == "kl_inv":
        q, c = inverse.args
        inner = q < 1

        def facts(p: Term) -> Term:
            return all_of([q <= p, p < 1, equal(apply("kl", q, p), c)])
    else:
        m, k, d = inverse.args
        inner = k < m

        def facts(p: Term) -> Term:
            return all_of([p >= 0, p <= 1, equal(apply("Bin", m, k, p), d)])

    def by_name(inside: Context, _: Term) -> Theorem | None:
        p = inside.notes.setdefault(inverse, inside.session.fresh(Term("var", name="p")))
        given = inside.quick(facts(inverse))
        theorem = given and inside.implying(facts(p), replace(right(normal), {inverse: p}), search)
        if not (given and theorem):
            return None
        return backwards(normal, detach(specialise(generalise(p, REALS, theorem), inverse), given))

    return provided(context, [inner], goal, by_name, search)


def by_contraposition(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Suppose the goal false, and refute a fact that has more to work on than the goal has."""
    if goal.op not in RELATIONS or search.depth < 1 or FALSE in context.retired:
        return None
    target = right(context.normal.formula(goal))
    hard = ("log", "exp", "kl", "Bin", "Pr", "integral")
    for fact in reversed(context.facts):
        formula = fact.normal.conclusion
        new = [a for a in atoms(formula) if a.op in hard and a.free and a not in atoms(target)]
        is_promising = formula.op in INEQUALITIES and new and symbols(formula) & symbols(target)
        if is_promising and (theorem := _refuting(context, fact.written, goal, search)):
            return theorem
    return None


def _refuting(context: Context, fact: Theorem, goal: Term, search: Search) -> Theorem | None:
    # Without the fact, the supposition has sample points.
    rest = context.without(fact).supposing(negation(goal))
    rest.retired |= {FALSE}
    opposite = search(rest, negation(fact.conclusion))
    premises = [fact, discharge(negation(goal), opposite)] if opposite else []
    return context.session.glue(goal, premises, [*goal.args, *fact.conclusion.args]) if premises else None
