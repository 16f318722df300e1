"""What z3 is told of sums, products and probabilities, which it sees as unknown numbers."""

from collections.abc import Iterator
from itertools import permutations

from occam_sym.kernel.logic import generalise, specialise
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.facts import Circular, Facts
from occam_sym.search.core.forms import parts
from occam_sym.search.core.integrability import fixed_bounds
from occam_sym.search.core.linearity import exchanged, limits
from occam_sym.search.core.model import Model, NotInModel
from occam_sym.search.core.session import part
from occam_sym.terms.binding import body_at, same
from occam_sym.terms.term import ONE, ZERO, Term, as_term

_SHIFTS = (0, 1, -1, 2, -2)


def facts_about(context: Facts, atom: Term) -> list[Theorem]:
    """The sign of a sum, a product or a probability.

    An outer context's answer is reused if it found a sign, or if this context lies under a binder.
    """
    outer = context.parent
    while outer is not None and ("sign", atom) not in outer.notes:
        outer = outer.parent
    if outer is not None and (outer.notes["sign", atom] or context.is_pointwise):
        context.notes["sign", atom] = outer.notes["sign", atom]
    elif not context.notes.get(("sign", atom)) and ("sign", atom) not in context.failed:
        context.failed["sign", atom], context.notes["sign", atom] = 0, []
        context.notes["sign", atom] = _sign(context, atom)
    known: list[Theorem] = context.notes["sign", atom]
    return known


def _sign(context: Facts, atom: Term) -> list[Theorem]:
    domain, function = atom.args[1], atom.args[::2]
    if atom.op == "Pr":
        found = [context.apply("probability_range", D=domain, P=function)]
    elif atom.op == "Product":
        found = [context.apply("product_positive", **limits(atom), F=function)]
        found = found if found[0] else [context.apply("product_nonnegative", **limits(atom), F=function)]
    else:
        strict = {"measure": "mean_positive", "class": "class_sum_positive"}.get(domain.op)
        positive = context.apply(strict, D=domain, F=function) if strict else None
        if domain.op == "range":
            positive = context.apply("range_sum_positive", **limits(atom), F=function)
        found = [positive or context.apply("sum_nonnegative", D=domain, F=function)]
    return [theorem for theorem in found if theorem]


def term_bound(context: Facts, fact: Theorem) -> Theorem | None:
    """From a bound on a sum of terms that are not negative, the same bound on each term."""
    formula = fact.conclusion
    if formula.op not in ("<", "<=", "==", ">=", ">"):
        return None
    is_on_the_left = formula.op[0] == "<" or (formula.op == "==" and formula.args[0].op == "integral")
    total, bound = formula.args if is_on_the_left else formula.args[::-1]
    if total.op != "integral" or total.args[1].op not in ("class", "from") or bound.op == "integral":
        return None
    terms = context.apply("sum_above_term", D=total.args[1], F=total.args[::2])
    x, inside = context.entering(total)
    one = terms and inside.discharged(specialise(terms, x))
    if not one:
        return None
    term = body_at(total, x)
    below = context.session.glue(term <= bound, [one, fact], [term, total, bound, *one.conclusion.args])
    return generalise(x, total.args[1], below)


def relations_between(context: Facts, binders: list[Term], model: Model) -> Iterator[Theorem]:
    for theorem in _relations(context, binders, model):
        if theorem:
            yield theorem


def _relations(context: Facts, binders: list[Term], model: Model) -> Iterator[Theorem | None]:
    try:
        for atom in binders:
            yield from _bounds(context, atom) if atom.op == "integral" else ()
            yield from _powers_above(context, atom) if atom.op == "Product" else ()
        for first, second in permutations(binders, 2):
            if (
                first.op == second.op
                and same(first.args[1], second.args[1])
                and model.value(first) > model.value(second)
            ):
                yield _compared(context, first, second)
            elif first.op == second.op == "integral" and first.args[1].op in ("range", "from"):
                yield from _overlap(context, first, second)
    except (Circular, Rejected, NotInModel):
        return


def _bounds(context: Facts, atom: Term) -> Iterator[Theorem | None]:
    domain, function = atom.args[1], atom.args[::2]
    x, inside = context.entering(atom)
    body = body_at(atom, x)
    inside.notice(body)
    if domain.op in ("measure", "range"):
        lows, highs = fixed_bounds(inside, body, x)
        for c in dict.fromkeys([*lows, ZERO]):
            yield context.apply("sum_monotone", D=domain, F=(x, c), G=function)
        for c in dict.fromkeys([*highs, ZERO, ONE]):
            yield context.apply("sum_monotone", D=domain, F=function, G=(x, c))
    if domain.op != "measure" and (terms := context.apply("sum_above_term", D=domain, F=function)):
        for point in [
            *context.universals.points_for(terms.conclusion),
            *domain.args,
            *_integers(context, domain),
        ]:
            yield context.discharged(specialise(terms, point))
    for factor, n in parts(body)[1]:
        if (
            n == 1
            and factor.op == "integral"
            and x.name not in factor.args[1].free
            and factor.args[1].op == domain.op
        ):
            theorem = exchanged(context, atom, factor)
            yield theorem and part(theorem, 1)


def _powers_above(context: Facts, atom: Term) -> Iterator[Theorem | None]:
    x, inside = context.entering(atom)
    inside.notice(body_at(atom, x))
    for c in fixed_bounds(inside, inside.normal.of(body_at(atom, x)), x)[1]:
        yield context.apply("product_below_power", **limits(atom), F=atom.args[::2], c=c)


def _integers(context: Facts, domain: Term) -> list[Term]:
    whole = [f.args[0] for f in context.stated if f.op == "Integer" and f.args[0].op == "var"]
    return whole if domain.op in ("range", "from") else []


def _compared(context: Facts, first: Term, second: Term) -> Theorem | None:
    domain, f, g = first.args[1], first.args[::2], second.args[::2]
    if first.op == "Pr":
        return context.apply("event_inclusion", D=domain, P=f, Q=g)
    if first.op == "Product":
        return context.apply("product_monotone", **limits(first), F=f, G=g)
    return context.apply("sum_monotone", D=domain, F=f, G=g)


def _overlap(context: Facts, first: Term, second: Term) -> Iterator[Theorem | None]:
    """Two sums of the same terms, but for a shift or a reversal of the index."""
    one, other = first.args[1], second.args[1]
    if other.op not in ("range", "from"):
        return
    x, inside = context.entering(second)
    a, c, f = one.args[0], other.args[0], first.args[::2]
    target = inside.normal.of(body_at(second, x))
    for shift in dict.fromkeys([*map(as_term, _SHIFTS), context.normal.of(a - c)]):
        if inside.normal.of(body_at(first, x + shift)) is not target:
            continue
        if shift is not ZERO:
            yield context.apply(
                "sum_shift" if one.op == "range" else "series_moved", **limits(first), n=shift, F=f
            )
        elif one.op == "from":
            yield from (context.apply("series_parts", a=a, b=b, F=f) for b in (c - 1, *other.args[1:]))
        elif other.op == "range":
            b, d = one.args[1], other.args[1]
            yield from (context.apply("sum_split", a=a, b=middle, c=b, F=f) for middle in (c - 1, d))
        return
    if one.op == "range" and inside.normal.of(body_at(first, a + one.args[1] - x)) is target:
        yield context.apply("sum_reversed", **limits(first), F=f)
