"""Events about one binomial count."""

from occam_sym.kernel.logic import chain, detach
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.independence import binomial_law, binomial_mean
from occam_sym.search.core.session import backwards, joined, part, rewritten, right
from occam_sym.search.tactics.budget import Search
from occam_sym.search.tactics.cases import provided
from occam_sym.search.tactics.events import chance, within
from occam_sym.search.tactics.shape import isolated
from occam_sym.search.tactics.termwise import by_terms
from occam_sym.terms.binding import body_at
from occam_sym.terms.term import SAMPLE, Term, apply, equal

_MOST_TRIALS = 7  # up to here a probability is spelled out term by term


def by_p_value(context: Context, atom: Term, d: Term, search: Search) -> Theorem | None:
    """The event makes one tail small: the lower, the upper, or whichever lies on its side of the mean."""
    x, _ = context.entering(atom)
    found = binomial_law(context, body_at(atom, x), x) if atom.args[1] is SAMPLE else None
    if found is None or not search(context, d >= 0):
        return None
    law, k = found
    _, m, p = law.conclusion.args
    mirror = detach(context.session.use("binomial_mirror", K=(x, k), m=m, p=p), law)

    def tails(level: Term) -> list[Theorem | None]:
        return [
            context.apply("p_value", law, K=(x, k), m=m, p=p, d=level),
            context.apply("p_value", mirror, K=(x, m - k), m=m, p=1 - p, d=level),
        ]

    for tail in tails(d):
        if tail and (theorem := within(context, atom, tail, search)):
            return theorem
    lower, upper = tails(d / 2)
    if not (lower and upper):
        return None
    small = [body_at(tail.conclusion.args[0], x) for tail in (lower, upper)]
    either = apply("Or", *small)
    union = context.apply("union_of_two", D=SAMPLE, P=(x, small[0]), Q=(x, small[1]))
    both = union and context.conclude(chance(atom, x, either) <= d, lower, upper, union)

    def by_side(inside: Context, _: Term) -> Theorem | None:
        def one(n: int) -> Prover:
            return lambda c, _: (t := search(c, small[n])) and c.session.glue(either, [t], small)

        return provided(inside, [k <= m * p], either, one(0), one(1))

    return both and within(context, atom, both, lambda c, goal: c.implying(goal.args[0], either, by_side))


def by_exact_values(context: Context, goal: Term, chances: list[Term], search: Search) -> Theorem | None:
    """Replace each probability by its value: a tail, or a short sum."""
    has_tail = any(t.op in ("Bin", "binomial") for t in outside_binders(goal))
    as_tail = has_tail or goal.op == "==" or not goal.free or search.is_thorough
    equations = [theorem for atom in chances for theorem in _value(context, atom, search, as_tail)]
    if len(equations) < len(chances):
        return None
    spelled = context.normal.formula(goal)
    spelled = joined(spelled, rewritten(right(spelled), *equations))
    theorem = search(context, right(spelled))
    return theorem and backwards(spelled, theorem)


def _value(context: Context, atom: Term, search: Search, as_tail: bool) -> list[Theorem]:
    x, inside = context.entering(atom)
    event = body_at(atom, x)
    found = binomial_law(context, event, x) if atom.args[1] is SAMPLE else None
    if found is None:
        return []
    law, k = found
    _, m, p = law.conclusion.args
    trials = constant(context.normal.of(m))
    definition = context.session.use("probability", D=SAMPLE, P=(x, event))
    is_closed = trials is not None and not (event.free - {x.name}) and not context.normal.of(p).free
    if trials is not None and (trials <= _MOST_TRIALS or is_closed):
        mean = binomial_mean(context, right(definition))
        return [chain(atom, definition, part(mean, 1))] if mean else []
    shape = isolated(inside, Term("<=", event.args) if event.op == "==" else event, k) if as_tail else None
    if shape is None:
        return []
    edge = shape.args[1]
    j = apply("floor", edge) if shape.op in ("<=", ">") or event.op == "==" else apply("ceil", edge) - 1
    counts = [j, j - 1] if event.op == "==" else [j]
    tails = [context.apply("binomial_distribution", law, K=(x, k), m=m, p=p, j=n) for n in counts]
    if not all(tails):
        return []
    below = [chance(atom, x, k <= n) for n in counts]
    combined = below[0] - below[1] if event.op == "==" else below[0] if shape.op[0] == "<" else 1 - below[0]
    in_tails = _by_terms_both_ways(context, equal(atom, combined), search)
    return [joined(in_tails, rewritten(combined, *filter(None, tails)))] if in_tails else []


def _by_terms_both_ways(context: Context, equation: Term, search: Search) -> Theorem | None:
    at_most = by_terms(context, Term("<=", equation.args), search)
    at_least = at_most and by_terms(context, Term(">=", equation.args), search)
    return at_most and at_least and context.session.glue(equation, [at_most, at_least], equation.args)
