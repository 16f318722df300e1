"""Comparing sums and expectations term by term, after replacing the goal by its tangent at their values.

Let the goal be g(M) >= 0, where each M_j is the sum of F_j, and let the weight W sum to 1. Then g(M) is the
sum of `g(M)*W + (dg/dM_j)*(F_j - M_j*W)`, so it is enough that this is never negative. For a linear g that is
monotonicity, with Markov's inequality and the union bound as cases; for a curved one it is Jensen's inequality,
and the proof of the term's sign is the proof of convexity.
"""

from collections.abc import Iterator
from itertools import product

from occam_sym.kernel.calculus import Derivative
from occam_sym.kernel.logic import generalise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import atoms, by_powers_of, names, outside_binders
from occam_sym.search.core.linearity import combination, limits
from occam_sym.search.core.session import Symbol, flipped, joined, part, rewritten, right
from occam_sym.search.tactics.budget import Search
from occam_sym.search.tactics.cases import provided
from occam_sym.search.tactics.shape import as_nonnegative
from occam_sym.terms.binding import body_at, canonical, replace
from occam_sym.terms.signature import BINDERS, RELATIONS
from occam_sym.terms.term import ONE, ZERO, Term, apply, conjuncts, equal, larger_and_smaller, total, var

_MOST_CONSTRAINTS = 2


def summand(binder: Term, x: Term) -> Term:
    return apply("Indicator", body_at(binder, x)) if binder.op == "Pr" else body_at(binder, x)


def by_terms(context: Context, goal: Term, search: Search) -> Theorem | None:
    if goal.op not in RELATIONS or goal.op == "!=":
        return None
    shape = as_nonnegative(context, goal)
    if shape is None:
        return None
    if [t.op for t in atoms(shape[0]) if t.op in BINDERS] == ["Pr"]:
        search = search.briefly()  # only a certain or an impossible event is bounded by a number in this way
    a, b = goal.args
    written = context.normal.of(a - b if goal.op[0] == ">" else b - a)
    sums = [t for t in outside_binders(shape[0]) if t.op in ("integral", "Pr") and t not in context.compared]
    for domain in dict.fromkeys(canonical(t.args[1]) for t in sums):
        alike = [t for t in sums if canonical(t.args[1]) is domain]
        if domain.op == "range" and any(t.args[1].op == "range" for t in sums if t not in alike):
            continue
        for g in dict.fromkeys([written, shape[0]]):
            for weight in _weights(context, g, alike):
                if theorem := _by_tangent(context, goal, g, alike, weight, search):
                    return theorem
        for weight in (
            _known_sums(context, alike[0]) if domain.op == "range" and "log" in names(written) else ()
        ):
            if theorem := _by_tangent(context, goal, written, alike, weight, search, against_uniform=True):
                return theorem
        for g, more in _with_constraints(context, written, alike):
            if theorem := _by_tangent(context, goal, g, more, ZERO, search):
                return theorem
    return None


def _known_sums(context: Context, like: Term) -> list[Term]:
    stated = [t for fact in context.facts for t in atoms(fact.normal.conclusion) if t.op == "integral"]
    return [t for t in dict.fromkeys(stated) if canonical(t.args[1]) is canonical(like.args[1])]


def _with_constraints(context: Context, g: Term, sums: list[Term]) -> Iterator[tuple[Term, list[Term]]]:
    """g plus or minus the slack in what is known of other sums, as with Lagrange multipliers."""
    others = [t for t in _known_sums(context, sums[0]) if t not in sums]
    slack = {t: t - mass for t in others[:_MOST_CONSTRAINTS] if (mass := _mass(context, t))}
    for signs in product((1, -1, 0), repeat=len(slack)):
        added = total(n * gap for n, gap in zip(signs, slack.values(), strict=True) if n)
        if any(signs) and context.quick(added <= 0):
            yield context.normal.of(g + added), [*sums, *(t for n, t in zip(signs, slack, strict=True) if n)]


def by_like_terms(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Compare two sums or products over one domain by their terms, which need not be integrable separately."""
    if goal.op not in ("<=", "==", ">="):
        return None
    large, small = larger_and_smaller(goal)
    if small.op != large.op or small.op not in ("integral", "Product", "Pr"):
        return None
    if canonical(small.args[1]) is not canonical(large.args[1]):
        return None
    domain, f, g = small.args[1], small.args[::2], large.args[::2]
    values: dict[str, Symbol]
    if small.op == "Pr":
        name, values = "event_inclusion", {"D": domain, "P": f, "Q": g}
    elif small.op == "Product":
        name, values = (
            "product_congruent" if goal.op == "==" else "product_monotone",
            {**limits(small), "F": f, "G": g},
        )
    else:
        name, values = "sum_congruent" if goal.op == "==" else "sum_monotone", {"D": domain, "F": f, "G": g}
    if not context.session.has(name):
        return None
    lemma = context.session.use(name, **values)
    premises = search(context, lemma.conclusion.args[0])
    theorem = premises and context.discharged(lemma, [premises])
    if theorem and theorem.conclusion.op == "And":
        theorem = part(theorem, 0)
    if not theorem or (goal.op == "==" and small.op == "Pr"):
        return None
    return context.session.glue(goal, [theorem], [*goal.args, *theorem.conclusion.args])


def _weights(context: Context, g: Term, sums: list[Term]) -> Iterator[Term]:
    """Sums whose terms may serve as weights, each with the value it is taken to have: 1 for a plain mean."""
    x, domain = sums[0].args[:2]
    known = [t for t in _known_sums(context, sums[0]) if t not in sums]
    yield from (t for t in known if context.quick(equal(t, 1)))
    if context.is_probability(domain) or domain.op == "range":
        yield Term("integral", [x, domain, ONE])
    yield ZERO
    yield from known if domain.op != "measure" else ()


def _by_tangent(
    context: Context,
    goal: Term,
    g: Term,
    sums: list[Term],
    weight: Term,
    search: Search,
    *,
    against_uniform: bool = False,
) -> Theorem | None:
    """Prove the goal by its tangent.

    `against_uniform` adds the uniform weights minus the given weights, which sums to 0. That suits an entropy, which
    is largest at the uniform weights.
    """
    binders = dict.fromkeys([*sums, *(t for t in outside_binders(g) if t.op in BINDERS and t.sort == "n")])
    holes = {binder: var(f"#sum{n}") for n, binder in enumerate(binders)}
    filled = {hole: binder for binder, hole in holes.items()}
    tangents = [Derivative(replace(g, holes), holes[atom]) for atom in sums]
    slopes = [replace(tangent.slope, filled) for tangent in tangents]
    smooth = [condition for tangent in tangents for condition in conjuncts(replace(tangent.smooth, filled))]
    rest = context.normal.of(g - total(slope * atom for slope, atom in zip(slopes, sums, strict=True)))
    if weight is ZERO and not context.quick(rest >= 0):
        return None
    pieces = list(zip(slopes, sums, strict=True))
    if weight is not ZERO and rest is not ZERO:
        mass = _mass(context, weight)
        if mass is None:
            return None
        pieces.append((rest / mass, weight))
        smooth.append(mass > 0)
        if against_uniform:
            ones = Term("integral", [*weight.args[:2], ONE])
            pieces += [(-ONE / mass, weight), (ONE / (_mass(context, ones) or ONE), ones)]

    def term_by_term(inside: Context, _: Term) -> Theorem | None:
        x, point = inside.entering(sums[0])
        terms = [(inside.normal.of(c), summand(atom, x)) for c, atom in pieces]
        combined = combination(inside, sums[0], x, terms)
        if combined is None:
            return None
        whole, domain = body_at(combined.conclusion.args[0], x), sums[0].args[1]
        is_strict = (
            len(goal.op) == 1
            and domain.op in ("measure", "range")
            and not inside.quick(rest > 0 if weight is ZERO else ZERO > 0)
        )
        point.compared |= {t for t in outside_binders(g) if t.op in ("integral", "Pr")}
        each = search(point, whole > 0 if is_strict else whole >= 0)
        if each is None:
            return None
        everywhere, values = generalise(x, domain, each), {"F": (x, whole)}
        if not is_strict:
            sign = inside.apply("sum_nonnegative", everywhere, D=domain, **values)
        elif domain.op == "measure":
            sign = inside.apply("mean_positive", everywhere, combined, D=domain, **values)
        else:
            sign = inside.apply("range_sum_positive", everywhere, **limits(sums[0]), **values)
        value = part(combined, 1)
        chances = [
            inside.session.use("probability", D=domain, P=atom.args[::2]) for atom in sums if atom.op == "Pr"
        ]
        value = joined(value, rewritten(right(value), *map(flipped, chances)))
        linear = sign and inside.session.glue(
            Term(sign.conclusion.op, [right(value), ZERO]),
            [sign, value],
            [sign.conclusion.args[0], *value.conclusion.args],
        )
        return linear and inside.conclude(goal, linear)

    return provided(context, smooth, goal, term_by_term, search)


def _mass(context: Context, weight: Term) -> Term | None:
    """The weight's sum, or the bound on it that a fact gives."""
    if weight.args[2] is ONE and weight.args[1].op != "class":
        a, b = weight.args[1].args if weight.args[1].op == "range" else (ONE, ONE)
        return context.normal.of(b - a + 1)
    for fact in context.facts:
        formula = fact.normal.conclusion
        groups = (
            by_powers_of(formula.args[0], weight)
            if formula.op in RELATIONS and weight in atoms(formula)
            else {}
        )
        if set(groups) == {0, 1}:
            return context.normal.of(-groups[0] / groups[1])
    return None
