"""Bounding a probability from above: inclusion, union bounds, p-values, Markov, and conditioning."""

from collections.abc import Callable, Iterator

from occam_sym.kernel.logic import generalise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import atoms, names, outside_binders, parts
from occam_sym.search.core.independence import as_function, independent, random_parts
from occam_sym.search.core.linearity import over
from occam_sym.search.core.session import Symbol, right
from occam_sym.search.tactics import binomial_events
from occam_sym.search.tactics.as_written import as_written
from occam_sym.search.tactics.bounded_variables import by_hoeffding
from occam_sym.search.tactics.budget import Search
from occam_sym.search.tactics.events import chance, included, plain, within
from occam_sym.search.tactics.kl_tails import by_kl_tails
from occam_sym.search.tactics.levels import levels, shares
from occam_sym.search.tactics.shape import isolated
from occam_sym.terms.binding import body_at, canonical, replace, same
from occam_sym.terms.signature import INEQUALITIES
from occam_sym.terms.term import SAMPLE, Term, any_of, apply, larger_and_smaller

Way = Callable[[Context, Term, Term, Search], Theorem | None]


def by_probability(context: Context, goal: Term, search: Search) -> Theorem | None:
    chances = [
        atom
        for atom in atoms(right(context.normal.formula(goal)))
        if atom.op == "Pr" and atom not in context.compared
    ]
    if not chances or not context.session.has("union_of_two"):
        return None
    if theorem := as_written(context, goal, search):
        return theorem
    if theorem := binomial_events.by_exact_values(context, goal, chances, search):
        return theorem
    if theorem := _by_written_mean(context, goal, search):
        return theorem
    for atom in chances:
        shape = isolated(context, goal, atom)
        if shape is None:
            continue
        x, _ = context.entering(atom)
        if shape.op[0] == "<":
            theorems = (
                [bounded(context, atom, shape.args[1], search)]
                if shape.op == "<="
                else _strictly(context, atom, search)
            )
        else:
            complement = chance(atom, x, apply("Not", body_at(atom, x)))
            theorems = [bounded(context, complement, context.normal.of(1 - shape.args[1]), search)]
            theorems.append(context.apply("complement", D=atom.args[1], P=atom.args[::2]))
        if theorems and all(theorems):
            given = [t for t in theorems if t]
            if theorem := context.conclude(goal, *given) or search(context.extended(*given), goal):
                return theorem
    return None


def _by_written_mean(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Markov's inequality, for a mean that the normal form would split into independent factors."""
    atom, d = goal.args if goal.op == "<=" else (goal, goal)
    if atom.op != "Pr":
        return None
    x, _ = context.entering(atom)
    means = [t for t in outside_binders(d) if t.op == "integral" and t.args[1] is atom.args[1]]
    factored = [mean for mean in means if "Product" in names(context.normal.of(mean))]
    tries = (_markov(context, atom, body_at(m, x), context.normal.of(m / d), d, search) for m in factored)
    return next(filter(None, tries), None)


def _strictly(context: Context, atom: Term, search: Search) -> list[Theorem | None]:
    tries = (bounded(context, atom, level, search) for level in levels(context, atom))
    return [next(filter(None, tries), None)]


def bounded(context: Context, atom: Term, d: Term, search: Search) -> Theorem | None:
    """Prove `atom <= d`, where `atom` is a probability."""
    goal = atom <= d
    if theorem := context.quick(goal):
        return theorem
    x, _ = context.entering(atom)
    if d.op == "Pr" and (theorem := included(context, atom, d, search)):
        return theorem
    simpler = chance(atom, x, plain(body_at(atom, x)))
    if canonical(simpler) is not canonical(atom):
        theorem = bounded(context, simpler, d, search)
        return theorem and within(context, atom, theorem, search)
    if d.op == "Pr" and not any(d in atoms(fact.normal.conclusion) for fact in context.facts):
        return None  # nothing keeps it from being 0
    # A bound that is polynomial in the law's rate comes from a moment, not from a tail.
    rates = [f.args[2] for f in context.stated if f.op == "Binomial" and f.args[2].free]
    is_moment = "exp" not in names(d) and any(rate in outside_binders(d) for rate in rates)
    for way in [_by_markov] * is_moment + _WAYS:
        if theorem := way(context, atom, d, search):
            return theorem
    return None


def _known_events(context: Context, atom: Term) -> Iterator[Term]:
    """Events that some fact shows to be unlikely."""
    x, _ = context.entering(atom)
    for fact in context.facts:
        for other in atoms(fact.normal.conclusion):
            if other.op == "Pr" and canonical(other.args[1]) is canonical(atom.args[1]):
                shape = isolated(context, fact.normal.conclusion, other)
                if shape is None or shape.op[0] == "<":
                    yield body_at(other, x)
                if shape is None or shape.op[0] == ">":
                    yield apply("Not", body_at(other, x))


def _by_known_events(context: Context, atom: Term, d: Term, search: Search) -> Theorem | None:
    x, _ = context.entering(atom)
    events = list(dict.fromkeys(_known_events(context, atom)))[::-1]
    for chosen in [*([event] for event in events), *([events] if len(events) > 1 else [])]:
        union, laws = chosen[-1], []
        for event in chosen:
            if event.op == "Not":
                laws.append(context.apply("complement", D=atom.args[1], P=(x, event.args[0])))
        for event in chosen[-2::-1]:
            laws.append(context.apply("union_of_two", D=atom.args[1], P=(x, event), Q=(x, union)))
            union = apply("Or", event, union)
        wider = context.conclude(chance(atom, x, union) <= d, *filter(None, laws))
        if wider and (theorem := within(context, atom, wider, search)):
            return theorem
    return None


def _by_countable_union(context: Context, atom: Term, d: Term, search: Search) -> Theorem | None:
    x, _ = context.entering(atom)
    exists = body_at(atom, x)
    if exists.op != "Exists" or x.name in exists.args[1].free:
        return None
    h, inside = context.entering(exists)
    event, indices = body_at(exists, h), exists.args[1]
    one = chance(atom, x, event)
    inside.notice(one)
    for share in shares(context, inside, one, over(exists, h, one), d):
        spent = over(exists, h, share)
        converges = search(context, Term("Integrable", spent.args))
        budget = converges and search(context, spent <= d)
        each = budget and bounded(inside, one, share, search)
        if converges and budget and each:
            values: dict[str, Symbol] = {"P": (h, x, event), "W": (h, share), "d": d}
            given = [generalise(h, indices, each), converges, budget]
            return context.apply("union_of_shares", *given, D=atom.args[1], C=indices, **values)
    return None


def _by_parts(context: Context, atom: Term, d: Term, search: Search) -> Theorem | None:
    x, _ = context.entering(atom)
    event = body_at(atom, x)
    if event.op == "And":
        tries = (
            bounded(context, chance(atom, x, one), d, search) for one in event.args if x.name in one.free
        )
        theorem = next(filter(None, tries), None)
        return theorem and within(context, atom, theorem, search)
    if event.op != "Or" or len(event.args) < 2:
        return None
    first, rest = event.args[0], any_of(event.args[1:])
    for share in dict.fromkeys([*levels(context, chance(atom, x, first)), d / len(event.args)]):
        one = (
            None
            if context.guide.falsifies(share <= d)
            else bounded(context, chance(atom, x, first), share, search)
        )
        other = one and bounded(context, chance(atom, x, rest), context.normal.of(d - share), search)
        union = context.apply("union_of_two", D=atom.args[1], P=(x, first), Q=(x, rest))
        wider = (
            one
            and other
            and union
            and context.conclude(chance(atom, x, apply("Or", first, rest)) <= d, one, other, union)
        )
        if wider:
            return within(context, atom, wider, search)
    return None


def _by_two_sides(context: Context, atom: Term, d: Term, search: Search) -> Theorem | None:
    """A large deviation of a sum is one upwards or one downwards."""
    x, _ = context.entering(atom)
    event = body_at(atom, x)
    large, small = event.args[:: 1 if event.op[0] == ">" else -1] if event.op[0] in "<>" else (event, event)
    if large.op != "abs" or "integral" not in names(large):
        return None
    sides = [Term(event.op.replace("<", ">"), [u, small]) for u in (large.args[0], -large.args[0])]
    theorem = _by_parts(context, chance(atom, x, any_of(sides)), d, search)
    return theorem and within(context, atom, theorem, search)


def _by_markov(context: Context, atom: Term, d: Term, search: Search) -> Theorem | None:
    """The event forces some nonnegative variable above a fixed threshold."""
    tries = (_markov(context, atom, *pair, d, search) for pair in _thresholds(context, atom, d))
    return next(filter(None, tries), None)


def _markov(
    context: Context, atom: Term, variable: Term, threshold: Term, d: Term, search: Search
) -> Theorem | None:
    x, _ = context.entering(atom)
    mean = over(atom, x, variable)
    if not context.quick(Term("Integrable", mean.args)) or not search(context, threshold > 0):
        return None
    markov = context.apply("markov", D=atom.args[1], F=(x, variable), t=threshold)
    small = markov and search(context, mean / threshold <= d)
    if not (markov and small):
        return None
    chance_of_it, bound = markov.conclusion.args
    wider = context.session.glue(chance_of_it <= d, [markov, small], [chance_of_it, bound, d])
    return within(context, atom, wider, search)


def _thresholds(context: Context, atom: Term, d: Term) -> Iterator[tuple[Term, Term]]:
    x, _ = context.entering(atom)
    event = body_at(atom, x)
    stated = [t for fact in context.facts for t in atoms(fact.normal.conclusion) if t.op == "integral"]
    means = [
        t
        for t in dict.fromkeys([*stated, *atoms(d)])
        if t.op == "integral" and canonical(t.args[1]) is canonical(atom.args[1])
    ]
    if event.op in INEQUALITIES:
        large, small = larger_and_smaller(event)
        if x.name not in small.free:
            yield large, small
            yield large**2, small**2
            if any(n < 0 and f.op == "add" for f, n in parts(d)[1]):  # as in Cantelli's
                shift = context.normal.of(small * d / (1 - d))
                yield (large + shift) ** 2, (small + shift) ** 2
            for exponential in (t for mean in means for t in atoms(body_at(mean, x)) if t.op == "exp"):
                rate = context.normal.of(exponential.args[0] / large)
                if x.name not in rate.free:
                    yield apply("exp", rate * large), apply("exp", rate * small)
        for mean in outside_binders(*(t for t in outside_binders(event) if t.op == "log")):
            if mean.op == "integral" and x.name not in mean.free and same(mean.args[1], atom.args[1]):
                yield body_at(mean, x), mean / d
    for mean in means:
        bounds = (
            isolated(context, f.normal.conclusion, mean)
            for f in context.facts
            if mean in atoms(f.normal.conclusion)
        )
        yield from (
            (body_at(mean, x), bound.args[1] / d)
            for bound in bounds
            if bound is not None and bound.op[0] == "<"
        )


def _by_conditioning(context: Context, atom: Term, d: Term, search: Search) -> Theorem | None:
    """With two independent variables in the event, bound its probability for each value of one."""
    s, _ = context.entering(atom)
    event = body_at(atom, s)
    variables = [
        v for v in random_parts(event, s) if not any(s.name in a.free and a is not s for a in v.args)
    ]
    if atom.args[1] is not SAMPLE or len(variables) != 2:
        return None
    for held, free in (variables, variables[::-1]):
        law = independent(context, held, free, s)
        if law:
            z, inside = context.entering(Term("ForAll", [Term("var", name="z"), Term("reals"), event]))
            given = replace(event, {held: z})
            function = as_function(given, free, s)
            each = function and bounded(inside, chance(atom, s, given), d, search)
            if function and each:
                everywhere = generalise(z, Term("reals"), each)
                return context.apply(
                    "conditioning", law, everywhere, X=(s, held), Y=(s, free), P=(z, *function), d=d
                )
    return None


_WAYS: list[Way] = [
    _by_known_events,
    _by_countable_union,
    by_kl_tails,
    binomial_events.by_p_value,
    by_hoeffding,
    _by_two_sides,
    _by_parts,
    _by_conditioning,
    _by_markov,
]
