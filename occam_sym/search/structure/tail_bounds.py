"""Finds which named inequality bounds a probability, after splitting its event into two tails or a union."""

from collections.abc import Iterator, Sequence
from functools import partial

from occam_sym.kernel.logic import generalise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.forms import atoms, names, outside_binders
from occam_sym.search.core.session import Symbol
from occam_sym.search.structure import arithmetic, deviations, martingales, second_moments
from occam_sym.search.structure.deviations import bounds_moments
from occam_sym.search.structure.relative_tails import by_multiples
from occam_sym.search.structure.reshaping import needed_bounds
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics.bounded_variables import by_hoeffding, known_mean
from occam_sym.search.tactics.events import chance, plain, within
from occam_sym.search.tactics.kl_tails import by_kl_tails
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.signature import FREE_FUNCTIONS, INEQUALITIES
from occam_sym.terms.term import ONE, SAMPLE, ZERO, Term, apply, larger_and_smaller


def bounds(scope: Scope, goal: Term, search: Prover) -> Iterator[Theorem | None]:
    """Bound each probability of the goal by a named inequality: on one side or both, for the event or its
    complement.
    """
    if not (_has_laws(scope) or _has_a_variance(scope)):
        return
    search = partial(_by_arithmetic_first, search)
    for mean, is_small, bound in needed_bounds(scope, goal, ("integral",)):
        if mean.args[1] is SAMPLE and mean.args[2].op == "Indicator":
            x, _ = scope.entering(mean)
            [event] = body_at(mean, x).args
            event = next((body_at(t, x) for t in outside_binders(goal) if t.op == "Pr"), event)
            if is_small:
                yield _tail(scope, chance(mean, x, event), bound, search)
            elif theorem := _tail(scope, chance(mean, x, plain(event, holds=False)), 1 - bound, search):
                yield within(scope, chance(mean, x, apply("Not", event)), theorem, search)
                yield scope.apply("complement", D=SAMPLE, P=(x, event))


def _by_arithmetic_first(search: Prover, context: Context, goal: Term) -> Theorem | None:
    """Try plain algebra first on an implication between events, since the facts about the variables only slow it
    down.
    """
    return (goal.op == "Implies" and context.conclude(goal)) or search(context, goal)


def _has_laws(scope: Scope) -> bool:
    return any(
        clause.pattern.op in ("IndependentFamily", "Measurable", "Binomial")
        or "ExpectGiven" in names(clause.pattern)
        or bounds_moments(clause)
        for clause in scope.clauses()
    )


def _has_a_variance(scope: Scope) -> bool:
    means = (clause.pattern.args[0] for clause in scope.clauses() if clause.pattern.op == "==")
    return any(
        mean.op == "integral" and mean.args[1] is SAMPLE and mean.args[2].op == "pow" for mean in means
    )


def is_a_tail(scope: Scope, goal: Term) -> bool:
    """Whether the goal bounds one probability by a formula, and the facts have what a tail bound needs."""
    chances = [t for t in outside_binders(goal) if t.op == "Pr"]
    return len(chances) == 1 and goal.op != "==" and _has_laws(scope)


def has_a_sub_gaussian_tail(scope: Scope, goal: Term) -> bool:
    return goal.op in INEQUALITIES and is_a_tail(scope, goal) and any(map(bounds_moments, scope.clauses()))


def _sub_gaussian_tail(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    s, inside = scope.entering(atom)
    event = body_at(atom, s)
    large, small = larger_and_smaller(event)
    excess = inside.normal.of(large - small)
    drawn = [t for t in atoms(excess) if s.name in t.free]
    slope = deviations.slope(inside, excess, drawn[0]) if len(drawn) == 1 and drawn[0].name else s
    for proxy, is_centred in deviations.proxies(inside, drawn[0]) if s.name not in slope.free else ():
        mean = Term("integral", [s, SAMPLE, drawn[0]]) if is_centred else ZERO
        level = scope.normal.of(-replace(excess, {drawn[0]: known_mean(scope, mean)}))
        values: dict[str, Symbol] = {"Y": (s, drawn[0] - mean if is_centred else drawn[0]), "c": slope}
        lemma = scope.session.use("sub_gaussian_scaled", **values, u=level, v=proxy)
        if theorem := deviations.bounding(scope, atom, lemma, bound, search):
            return theorem
    return None


def _by_differences(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    """McDiarmid's inequality, for a function of a vector whose changes some fact bounds."""
    s, inside = scope.entering(atom)
    event = body_at(atom, s)
    large, small = larger_and_smaller(event)
    value = next(
        (t for t in outside_binders(event) if t.op in FREE_FUNCTIONS and t.args[0].op == "Vector"), None
    )
    for clause in scope.clauses() if value is not None and scope.session.has("mcdiarmid") else ():
        is_a_change = (
            clause.pattern.op == "<=" and clause.pattern.args[0].op == "abs" and len(clause.binders) == 3
        )
        if value is None or not is_a_change or value.name not in names(clause.pattern):
            continue
        (k, domain), width = clause.binders[0], clause.pattern.args[1]
        excess, mean = inside.normal.of(large - small), Term("integral", [s, SAMPLE, value])
        drawn, z = inside.normal.of(value), scope.session.fresh(s)
        values: dict[str, Symbol] = {"m": domain.args[-1], "W": (k, width), "F": (z, value.with_args([z]))}
        values["X"] = (value.args[0].args[0], s, value.args[0].args[2])
        values["c"], values["r"] = (
            deviations.slope(inside, excess, drawn),
            scope.normal.of(-replace(excess, {drawn: mean})),
        )
        lemma = scope.session.use(
            "mcdiarmid", **values, v=scope.normal.of(Term("integral", [k, domain, width**2]))
        )
        return deviations.bounding(scope, atom, lemma, bound, search)
    return None


def _one_tail(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    ways = (
        by_multiples,
        by_hoeffding,
        _sub_gaussian_tail,
        _by_differences,
        deviations.tail_of_total,
        martingales.tail_of_largest,
    )
    return next(filter(None, (way(scope, atom, bound, search) for way in ways)), None)


def _of_each(scope: Scope, atom: Term, family: Term, bound: Term, search: Prover) -> Theorem | None:
    """A union bound over a `family`, which is a maximum or an `Exists`, with an equal share for each member."""
    (x, _, event), domain = atom.args, family.args[1]
    if x.name in domain.free or domain.op == "from":
        return None
    h, inside = scope.entering(family)
    member, size = body_at(family, h), Term("integral", [h, domain, ONE])
    own = member if family is event else replace(event, {family: member})
    share = bound / size
    each = _tail(inside, chance(atom, x, own), inside.normal.of(share), search)
    each = each and arithmetic.consequence(inside, chance(atom, x, own) <= share, [each])
    if not each:
        return None
    if family is event:
        union = scope.apply("union_bound", D=SAMPLE, C=domain, P=(h, x, member))
    else:
        name = "tail_of_maximum" if "=" in event.op else "tail_of_supremum"
        level = event.args[event.args[0] is family]
        union = scope.apply(name, D=SAMPLE, C=domain, X=(h, x, member), G=(x, level))
    values: dict[str, Symbol] = {"D": domain, "F": (h, chance(atom, x, own)), "G": (h, share)}
    added = union and scope.apply("sum_monotone", generalise(h, domain, each), **values)
    total = added and arithmetic.consequence(scope, added.conclusion.args[1] <= bound, [])
    if not (union and added and total):
        return None
    first, second = union.conclusion.args
    opaque = [first, second, added.conclusion.args[1], bound]
    return within(scope, atom, scope.session.glue(first <= bound, [union, added, total], opaque), search)


def _tail(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    event = atom.args[2]
    if theorem := by_kl_tails(scope, atom, bound, search):
        return theorem
    if event.op == "Or" and len(event.args) == 2:
        return _two_tails(scope, atom, event.args, bound, search)
    if event.op not in INEQUALITIES:
        if event.op != "Exists":
            return None
        return martingales.tail_of_largest(scope, atom, bound, search) or _of_each(
            scope, atom, event, bound, search
        )
    large, small = larger_and_smaller(event)
    if large.op == "Sup" and (union := _of_each(scope, atom, large, bound, search)):
        return union
    if theorem := second_moments.tail(scope, atom, bound, search):
        return theorem
    if large.op != "abs":
        return _one_tail(scope, atom, bound, search)
    sides = [Term(event.op.replace("<", ">"), [u, small]) for u in (large.args[0], -large.args[0])]
    return _two_tails(scope, atom, sides, bound, search)


def _two_tails(
    scope: Scope, atom: Term, sides: Sequence[Term], bound: Term, search: Prover
) -> Theorem | None:
    x, (up, down) = atom.args[0], sides
    first = _tail(scope, chance(atom, x, up), bound / 2, search)
    second = first and _tail(scope, chance(atom, x, down), bound / 2, search)
    union = second and scope.apply("union_of_two", D=SAMPLE, P=(x, up), Q=(x, down))
    if not (first and second and union):
        return None
    either = union.conclusion.args[0]
    opaque = [either, bound, *union.conclusion.args[1].args]
    return within(scope, atom, scope.session.glue(either <= bound, [first, second, union], opaque), search)
