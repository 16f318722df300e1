"""Values and bounds of single sums and series. SymPy proposes them, and telescoping proves them."""

from collections.abc import Iterator

from occam_sym.kernel.logic import chain, detach, gather, specialise
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core import engine
from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import built, names, outside_binders, parts
from occam_sym.search.core.independence import binomial_law, binomial_mean
from occam_sym.search.core.linearity import as_combination, limits, separated
from occam_sym.search.core.session import Symbol, backwards, joined, left, part, rewritten, right
from occam_sym.search.tactics.budget import Search
from occam_sym.search.tactics.proposals import antiderivative, antidifference
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.signature import FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import ONE, SAMPLE, ZERO, Term, all_of, apply, as_term, subterms

_WEIGHTED = {1: "geometric_mean_series", 2: "geometric_square_series"}
_HEADS = (0, 1, 3)  # how many first terms are kept exact before the rest is compared with an integral


def _explicit(term: Term) -> bool:
    x, domain, body = term.args
    return domain.op in ("range", "from") and not any(
        t.op in FREE_FUNCTIONS and x.name in t.free for t in subterms(body)
    )


def by_closed_forms(context: Context, goal: Term, search: Search) -> Theorem | None:
    if goal.op not in RELATIONS:
        return None
    spelled = context.normal.formula(goal)
    sums = [t for t in outside_binders(right(spelled)) if t.op == "integral" and t not in context.compared]
    values = [value for term in sums if (value := _value(context, term, search))]
    if values:
        spelled = joined(spelled, rewritten(right(spelled), *values))
        if theorem := search(context, right(spelled)):
            return backwards(spelled, theorem)
    if search.depth < 1:
        return None
    wholes = [
        bound
        for term in sums
        if _explicit(term) and term.args[1].op == "range"
        for bound in _below_series(context, term, search)
    ]
    if wholes and (theorem := engine.consequence(context, goal, engine.BRIEF, wholes)):
        return theorem
    for head in _HEADS:
        bounds = [
            bound
            for term in sums
            if _explicit(term)
            for bound in _integral_bounds(context, term, head, search.deeper())
        ]
        if bounds and (theorem := engine.consequence(context, goal, engine.MEDIUM, bounds)):
            return theorem
    return None


def _value(context: Context, term: Term, search: Search) -> Theorem | None:
    if ("value", term) not in context.notes:
        theorem = None
        if term.args[1] is SAMPLE:
            theorem = _moment(context, term)
        elif _explicit(term) and term.args[1].op == "from":
            theorem = _series(context, term, search)
            theorem = theorem and part(theorem, 1)
        elif _explicit(term):
            theorem = _binomial_sum(context, term) or telescoped(context, term)
        context.notes["value", term] = theorem
    known: Theorem | None = context.notes["value", term]
    return known


def _moment(context: Context, mean: Term) -> Theorem | None:
    """The mean of a function of a binomial count: in closed form if there is one, or else as a finite sum."""
    s, inside = context.entering(mean)
    body = body_at(mean, s)
    found = binomial_law(context, body, s)
    if found is None:
        return None
    law, k = found
    values: dict[str, Symbol] = {"K": (s, k), "m": law.conclusion.args[1], "p": law.conclusion.args[2]}
    name = {k: "count_mean", k**2: "count_square_mean"}.get(body)
    if all(f.op == "exp" for f, _ in parts(body)[1]):
        name, values["t"] = "count_exp_mean", inside.normal.of(replace(apply("log", body), {k: ONE}))
    theorem = context.apply(name, law, **values) if name else None
    alike = theorem and context.normal.equality(mean, left(theorem))
    if theorem and alike:
        return chain(mean, alike, theorem)
    theorem = binomial_mean(context, mean)
    return theorem and part(theorem, 1)


def _applied(context: Context, name: str, search: Search, **values: Symbol) -> Theorem | None:
    """Apply a lemma, with the whole search for each of its premises."""
    lemma = context.session.use(name, **values) if context.session.has(name) else None
    premises = lemma and search(context, lemma.conclusion.args[0])
    return lemma and premises and context.discharged(lemma, [premises])


def telescoped(context: Context, term: Term) -> Theorem | None:
    g = antidifference(context, term)
    return g and context.apply("telescope", **limits(term), F=term.args[::2], G=g)


def _binomial_sum(context: Context, term: Term) -> Theorem | None:
    """`binomial(n, j)*x**j*y**(n - j)`, times 1, j or j**2, over all j."""
    a, n = term.args[1].args
    if a is not ZERO or names(term.args[2]).isdisjoint(("factorial", "binomial")):
        return None
    j, inside = context.entering(term)
    c, rest = separated(inside.normal.of(body_at(term, j) / apply("binomial", n, j)), j)
    x, y, plain = [], [], []
    for f, k in parts(rest)[1]:
        if f.op == "exp" or (f.op == "pow" and f.args[1] is j):
            x.append((replace(f, {j: ONE}), k))
        elif f.op == "pow":
            y.append((f.args[0], k))
        else:
            plain.append((f, k))
    name = {ONE: "binomial_theorem", j: "binomial_mean_sum", j**2: "binomial_square_sum"}.get(built(1, plain))
    theorem = name and context.apply(name, n=n, x=context.normal.of(built(1, x)), y=built(1, y))
    scaled = theorem and as_combination(context, term, j, inside, [(c, body_at(left(theorem), j))])
    if not (theorem and scaled):
        return None
    return joined(part(scaled, 1), rewritten(right(part(scaled, 1)), theorem))


def _series(context: Context, term: Term, search: Search) -> Theorem | None:
    """Prove that a series converges, and give its value."""
    i, inside = context.entering(term)
    [a], body = term.args[1].args, body_at(term, i)
    for name, values in _named_series(context, inside, body, i, a):
        theorem = context.apply(name, a=a, **values)
        summand = theorem and body_at(theorem.conclusion.args[0], i)
        if theorem and summand:
            (mine, moving), (theirs, model) = (separated(inside.normal.of(t), i) for t in (body, summand))
            knowing = context.extended(part(theorem, 0))
            scaled = _scaled(knowing, term, mine / theirs, theorem) if moving is model else None
            if scaled:
                return scaled
    g = antidifference(context, term, vanishing=True)
    if g is None:
        return None
    # -G[n] is the tail after n; it vanishes because it is at most c/(n - a + 2).
    whole = -replace(g[1], {g[0]: a - 1})
    for scale in (ONE, as_term(4), 4 * (a**2 + 1), as_term(100)):
        if theorem := _applied(
            context, "series_telescope", search, a=a, F=term.args[::2], G=g, c=scale * whole
        ):
            return theorem
    return None


def _scaled(context: Context, term: Term, c: Term, known: Theorem) -> Theorem | None:
    i, inside = context.entering(term)
    scaled = as_combination(context, term, i, inside, [(c, body_at(known.conclusion.args[0], i))])
    if scaled is None:
        return None
    value = right(part(scaled, 1))
    equation = joined(part(scaled, 1), rewritten(value, part(known, 1)))
    return gather(all_of([scaled.conclusion.args[0], equation.conclusion]), scaled, equation)


def _named_series(
    context: Context, inside: Context, body: Term, i: Term, a: Term
) -> Iterator[tuple[str, dict[str, Symbol]]]:
    growth = built(
        1,
        [(f, k) for f, k in parts(inside.normal.of(body))[1] if f.op in ("exp", "pow") and i.name in f.free],
    )
    ratio = context.normal.of(replace(growth, {i: ONE}))
    if any(t.op == "factorial" for t in subterms(body)):
        yield "exponential_series_from", {"x": ratio}
    elif growth is not ONE:
        degree = dict(parts(inside.normal.of(body))[1]).get(i, 0)
        if degree in _WEIGHTED:
            yield _WEIGHTED[degree], {"x": ratio}
        yield "geometric_series_from", {"x": ratio}
        yield "geometric_series_without", {"x": ratio}
    else:
        for f, k in parts(inside.normal.of(body))[1]:
            if k == -2 and constant(shift := inside.normal.of(f - i)) is not None:
                yield "euler_series_from", {"n": shift}


def _below_series(context: Context, term: Term, search: Search) -> list[Theorem]:
    """A finite sum of terms that are not negative is at most the whole series."""
    i, domain, body = term.args
    whole = _series(context, Term("integral", [i, apply("from", domain.args[0]), body]), search)
    parts_ = whole and context.apply("series_above_parts", whole, a=domain.args[0], F=(i, body))
    below = parts_ and context.discharged(specialise(parts_, domain.args[-1]))
    return [detach(rewritten(below.conclusion, part(whole, 1)), below)] if whole and below else []


def _integral_bounds(context: Context, term: Term, head: int, search: Search) -> list[Theorem]:
    """For monotone terms: each lies between the integrals over the unit steps on either side of it."""
    if ("bounds", term, head) in context.notes:
        known: list[Theorem] = context.notes["bounds", term, head]
        return known
    g = antiderivative(context, term)
    domain, function = term.args[1], term.args[::2]
    found = []
    for shift in (0, 1) if g else ():
        shifted = (g[0], replace(g[1], {g[0]: g[0] + shift})) if g else ()
        values = {**limits(term), "n": as_term(head), "F": function, "G": shifted}
        names = (
            ("sum_below_telescope", "sum_above_telescope")
            if domain.op == "range"
            else ("series_below_telescope",)
        )
        found += [_applied(context, name, search, **values) for name in names]
    context.notes["bounds", term, head] = bounds = [
        part(t, 1) if t.conclusion.op == "And" else t for t in found if t
    ]
    return bounds


def convergent(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Prove that an explicit series converges: by its value, by an integral, or by comparison with 1/i**2."""
    term = Term("integral", goal.args)
    if goal.args[1].op != "from" or not _explicit(term):
        return None
    if theorem := _series(context, term, search):
        return part(theorem, 0)
    g = antiderivative(context, term)
    for head in _HEADS if g else ():
        if g and (
            theorem := _applied(
                context, "series_below_telescope", search, **limits(term), n=head, F=term.args[::2], G=g
            )
        ):
            return part(theorem, 0)
    i, [a] = term.args[0], goal.args[1].args
    first = apply("abs", body_at(term, a)) + apply("abs", body_at(term, a + 1))
    for larger in (scale * first / (i - a + 1) ** 2 for scale in (4, 100)):
        if theorem := _applied(
            context, "sum_dominated", search, D=goal.args[1], F=term.args[::2], G=(i, larger)
        ):
            return theorem
    return None
