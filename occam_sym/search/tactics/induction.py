"""Induction on an integer that is a sum's limit, or stands under a factorial or in an exponent."""

from occam_sym.kernel.logic import discharge, generalise, specialise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.integrability import fixed_bounds
from occam_sym.search.tactics.budget import Search
from occam_sym.search.tactics.cases import in_cases
from occam_sym.terms.binding import replace
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term, all_of, any_of, apply, equal

_MOST_BASES = 3


def _counters(context: Context, goal: Term) -> list[Term]:
    places: list[Term] = []
    for term in outside_binders(goal):
        if term.op in ("integral", "Product") and term.args[1].op == "range":
            places.append(term.args[1].args[1])
        elif term.op in ("factorial", "binomial", "item"):
            places.append(term.args[0])
        elif term.op == "pow" and not context.quick(term.args[0] > 0):
            places.append(term.args[1])
    names = [t for place in places for t in outside_binders(place) if t.op == "var"]
    return [
        n
        for n in dict.fromkeys(names)
        if n not in context.retired and n not in context.definitions and context.is_integer(n)
    ]


def by_induction(context: Context, goal: Term, search: Search) -> Theorem | None:
    if search.depth < 1 or context.compared or goal.op not in (*RELATIONS, "Integer"):
        return None
    for n in _counters(context, goal)[:2]:
        lows = fixed_bounds(context, n, n)[0]
        for start in [low for low in lows if context.is_integer(low)][::-1][:2]:
            for skipped in range(_MOST_BASES if search.is_thorough else 1):
                first = context.normal.of(start + skipped + bool(context.quick(n > start)))
                if theorem := _with_bases(context, goal, n, first, search):
                    return theorem
    return None


def _with_bases(context: Context, goal: Term, n: Term, first: Term, search: Search) -> Theorem | None:
    if context.quick(n >= first):
        return induct(context, goal, n, first, search)
    below = context.normal.of(first - 1)
    cover = context.quick(any_of([n >= first, equal(n, below), n < below]))
    provers: list[Prover] = [lambda c, g: induct(c, g, n, first, search), search.deeper(), search.deeper()]
    return cover and in_cases(context, cover, goal, provers)


def induct(context: Context, goal: Term, n: Term, first: Term, search: Search) -> Theorem | None:
    """Prove `goal` for each j from `first` to n. The facts about n stay in force throughout."""
    upwards = Term("ForAll", [n, apply("from", first), goal])
    j, inside = context.entering(upwards)

    def at(point: Term) -> Term:
        return apply("Implies", point <= n, replace(goal, {n: point}))

    deeper = search.deeper()
    base = deeper(context, at(first))
    if base is None:
        return None
    before = replace(goal, {n: j})
    stepping = inside.supposing(all_of([j + 1 <= n, before]))
    stepping.retired |= {n}
    after = deeper(stepping, replace(goal, {n: j + 1}))
    if after is None:
        return None
    link = discharge(all_of([j + 1 <= n, before]), after)
    step = context.session.glue(apply("Implies", at(j), at(j + 1)), [link], [before, after.conclusion, j, n])
    always = context.apply("induction", base, generalise(j, upwards.args[1], step), a=first, P=(j, at(j)))
    reached = always and context.discharged(specialise(always, n))
    return reached and context.discharged(reached)
