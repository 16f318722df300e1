"""Guesses at how unlikely an event is, and at each hypothesis's share of a budget."""

from collections.abc import Iterator

from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import atoms, by_powers_of, comparisons, outside_binders, parts, split
from occam_sym.search.core.independence import binomial_law
from occam_sym.search.tactics.shape import isolated
from occam_sym.terms.binding import body_at, canonical, replace
from occam_sym.terms.term import ONE, Term, apply, subterms


def levels(context: Context, atom: Term) -> list[Term]:
    """Likely bounds on the probability `atom`, from the facts or from its event.

    The event suggests the level of an inverse in it, or the usual tail bound of its deviation.
    """
    x, inside = context.entering(atom)
    found = [
        level
        for level in _levels(context, inside, atom, x)
        if x.name not in level.free and level.free <= atom.free | _names(context)
    ]
    return list(dict.fromkeys(map(context.normal.of, found)))


def _names(context: Context) -> frozenset[str]:
    return frozenset().union(*(formula.free for formula in context.stated))


def _levels(context: Context, inside: Context, atom: Term, x: Term) -> Iterator[Term]:
    for fact in context.facts:
        for other in atoms(fact.normal.conclusion):
            shape = isolated(context, fact.normal.conclusion, other) if other.op == "Pr" else None
            if shape is not None:
                yield shape.args[1] if shape.op[0] == "<" else 1 - shape.args[1]
    event = body_at(atom, x)
    yield from (term.args[2] for term in subterms(event) if term.op == "Bin_inv")
    law = binomial_law(context, event, x)
    if law is None:
        return
    (_, m, p), k = law[0].conclusion.args, law[1]
    yield from (apply("exp", -m * term.args[1]) for term in subterms(event) if term.op == "kl_inv")
    for comparison in comparisons(event):
        for small, large in (comparison.args, comparison.args[::-1]):
            yield from [large] if small.op == "Bin" else ()
        normal = inside.normal.of(comparison.args[0] - comparison.args[1])
        for carrier in (t for t in outside_binders(normal) if t.op in ("kl", "abs") or t is k):
            shape = isolated(inside, comparison, carrier)
            if shape is None:
                continue
            edge = shape.args[1]
            if carrier.op == "kl":
                yield from (n * apply("exp", -m * edge) for n in (1, 2))
            elif carrier is k:
                yield apply("exp", -2 * (edge - m * p) ** 2 / m)
            else:
                slope = by_powers_of(split(carrier.args[0])[0], k).get(1, ONE) / split(carrier.args[0])[1]
                yield 2 * apply("exp", -2 * (edge / slope) ** 2 / m)


def shares(context: Context, inside: Context, one: Term, total: Term, d: Term) -> list[Term]:
    """Candidates for the probability `one` of a single index, whose sum `total` is to be at most d."""
    h, domain = total.args[:2]
    found = []
    for fact in context.facts:
        for weights in atoms(fact.normal.conclusion):
            is_alike = weights.op == "integral" and canonical(weights.args[1]) is canonical(domain)
            shape = isolated(context, fact.normal.conclusion, weights) if is_alike else None
            if is_alike and fact.normal.conclusion.op == "==":
                shape = isolated(context, Term("<=", fact.normal.conclusion.args), weights)
            if shape is not None:
                found.append(d * body_at(weights, h) / shape.args[1])
    if domain.op == "range":
        found.append(d / (domain.args[1] - domain.args[0] + 1))
    sums = [t for t in outside_binders(d) if t.op == "integral" and canonical(t.args[1]) is canonical(domain)]
    in_budget = [body_at(t, h) for t in sums]
    # A budget that is a multiple of a sum has been shared out already.
    written = [replace(d, {t: body_at(t, h)}) for t in sums if (t, 1) in parts(d)[1]]
    guesses = levels(inside, one)
    event = one.args[2]
    if event.op == "Exists":
        # A nested union: its share is the sum of the inner shares.
        inner, deeper = inside.entering(event)
        guesses = [
            Term("integral", [inner, event.args[1], level])
            for level in levels(deeper, Term("Pr", [*one.args[:2], body_at(event, inner)]))
        ]
    return list(dict.fromkeys(map(inside.normal.of, [*written, *found, *guesses, *in_budget])))
