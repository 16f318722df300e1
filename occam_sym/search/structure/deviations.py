"""Tail bounds for a sum of independent terms or of martingale differences: Hoeffding, Azuma, Bernstein, Freedman.

`tail_of_total` reads the event as a sum above a level, guesses the values for each lemma, and has the kernel check
that the lemma's event contains this one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import cast

from occam_sym.kernel.logic import generalise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.forms import atoms, names
from occam_sym.search.core.integrability import fixed_bounds
from occam_sym.search.core.linearity import limits
from occam_sym.search.core.session import Symbol, left, right
from occam_sym.search.structure import arithmetic
from occam_sym.search.structure.clauses import Clause
from occam_sym.search.structure.conditioning import conditional_means
from occam_sym.search.structure.matching import best_values, entries, functions
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics.bounded_variables import known_mean, ranges
from occam_sym.search.tactics.events import within
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import (
    GIVEN,
    ONE,
    REALS,
    SAMPLE,
    ZERO,
    Term,
    apply,
    conjuncts,
    larger_and_smaller,
    subterms,
    total,
)

_WORK_FOR_THE_BOUND = 50


@dataclass(frozen=True)
class _SumEvent:
    """The event that the sum of `term`, over i from 1 to `count`, is at least `level`. s is the outcome."""

    count: Term
    i: Term
    s: Term
    term: Term
    level: Term
    at_index: Scope
    inside: Scope  # the scope of both i and s
    path: Term | None  # the martingale at i and s, if the terms are its increments

    def summed(self, term: Term) -> Term:
        is_constant = self.i.name not in term.free
        return (
            self.count * term
            if is_constant
            else Term("integral", [self.i, apply("range", ONE, self.count), term])
        )


@dataclass(frozen=True)
class _Deviation:
    """A term as `weight*(variable - centre)` plus a constant. `past` is None for independent terms."""

    weight: Term
    variable: Term
    centre: Term
    past: Term | None

    def mean(self, term: Term, s: Term) -> Term:
        if self.past is None:
            return Term("integral", [s, SAMPLE, term])
        return Term("ExpectGiven", [*(Term("random", [s, SAMPLE, part]) for part in (term, self.past)), s])


def bounds_moments(clause: Clause) -> bool:
    """Whether the clause bounds a moment generating function."""
    has_a_mean = not names(clause.pattern).isdisjoint(("integral", "ExpectGiven"))
    return (
        has_a_mean and "exp" in names(clause.pattern) and any(domain is REALS for _, domain in clause.binders)
    )


def slope(scope: Scope, line: Term, atom: Term) -> Term:
    return scope.normal.of(replace(line, {atom: ONE}) - replace(line, {atom: ZERO}))


def _as_a_sum_event(scope: Scope, atom: Term) -> _SumEvent | None:
    outcome, at_outcome = scope.entering(atom)
    event = body_at(atom, outcome)
    large, small = larger_and_smaller(event)
    excess = at_outcome.normal.of(large - small)
    drawn = [t for t in atoms(excess) if outcome.name in t.free]
    slopes = [slope(at_outcome, excess, t) for t in drawn]
    level = scope.normal.of(-replace(excess, dict.fromkeys(drawn, ZERO)))
    if not drawn or any(outcome.name in term.free for term in (*slopes, level)):
        return None
    is_a_sum = all(
        t.op == "integral" and t.args[1].op == "range" and same(t.args[1], drawn[0].args[1]) for t in drawn
    )
    ends = [t for t in drawn if t.op in FREE_FUNCTIONS and len(t.args) == 2 and t.args[0] is not ZERO]
    if (is_a_sum and drawn[0].args[1].args[0] is not ONE) or not (is_a_sum or len(ends) == 1):
        return None
    count = drawn[0].args[1].args[1] if is_a_sum else ends[0].args[0]
    i, at_index = scope.entering(
        Term("integral", [scope.session.fresh(count), apply("range", ONE, count), ZERO])
    )
    s, inside = at_index.entering(atom)
    path = None
    if is_a_sum:
        term = total(c * body_at(t, i) for c, t in zip(slopes, drawn, strict=True))
    else:  # a martingale is the sum of its increments
        path = slopes[drawn.index(ends[0])] * ends[0].with_args([i, s])
        term = path - replace(path, {i: i - 1})
    return _SumEvent(
        count, i, s, inside.normal.of(replace(term, {outcome: s})), level, at_index, inside, path
    )


def pasts_of(scope: Scope, term: Term, s: Term) -> Iterator[tuple[Term, Term | None]]:
    """Each condition Y on which a fact bounds a mean of `term`, with `E[term | Y]` if the fact gives that."""
    for law in (t for t in subterms(term) if t.name == GIVEN):
        yield body_at(law.args[0], s), None
    for clause in conditional_means(scope):
        if functions(clause.pattern.args[0].args[0]) <= functions(term):
            for fact in scope.instances(clause, entries(term), keeps_premises=False):
                variable, past, _ = left(fact).args
                is_its_mean = fact.conclusion.op == "==" and same(body_at(variable, s), term)
                if set(entries(body_at(variable, s))) <= set(entries(term)):
                    yield body_at(past, s), right(fact) if is_its_mean else None


def _deviations(scope: Scope, event_sum: _SumEvent) -> Iterator[_Deviation]:
    s, inside, term = event_sum.s, event_sum.inside, event_sum.term
    means = [t for t in atoms(term) if t.op == "integral" and t.args[1].name == GIVEN]
    drawn = [t for t in atoms(term) if s.name in t.free and t not in means]
    if not drawn:
        return
    weight = slope(inside, term, drawn[0])
    is_one = len(drawn) == 1 and s.name not in weight.free
    weight, variable = (weight, drawn[0]) if is_one else (ONE, term)
    if any(clause.pattern.op == "IndependentFamily" for clause in scope.clauses()):
        mean = Term("integral", [s, SAMPLE, variable])
        yield _Deviation(weight, variable, known_mean(event_sum.at_index, mean), None)
    known: dict[Term, Term | None] = {}
    for past, value in pasts_of(inside, variable if not means else term, s):
        known[past] = known.get(past) or value
    for past, value in list(known.items())[:2]:
        yield _Deviation(weight, variable, means[0] if means and is_one else value or ZERO, past)


def _ranges(event_sum: _SumEvent, variable: Term) -> list[tuple[Term, Term]]:
    if variable.op == "Indicator":
        return [(ZERO, ONE)]
    inside = event_sum.inside
    if variable in atoms(variable):
        return list(ranges(inside, variable, event_sum.s))[:1]
    size = inside.normal.of(apply("abs", variable))
    inside.notice(size)
    return [(-b, b) for b in fixed_bounds(inside, size, event_sum.s)[1][:1]]


def proxies(scope: Scope, variable: Term) -> Iterator[tuple[Term, bool]]:
    """Each sub-Gaussian variance proxy that a fact gives for `variable`, and whether that fact centres the variable."""
    for clause in filter(bounds_moments, scope.clauses()):
        if clause.pattern.op not in ("<=", "==") or not functions(clause.pattern.args[0]) & functions(
            variable
        ):
            continue
        mean, bound = clause.pattern.args
        # A normal law gives this mean as an integral, with the root of its variance.
        roots = (
            t.args[0] for t in subterms(bound) if t.op == "sqrt" and all(u.op != "pi" for u in subterms(t))
        )
        if (proxy := 2 * bound.args[0] if bound.op == "exp" else next(roots, None)) is None:
            continue
        for values in best_values(clause.triggers, entries(variable), 1) or [{}]:
            at_one = {x: ONE for x, _ in clause.binders} | values
            is_centred = sum(t.op == "integral" for t in subterms(mean)) > 1
            yield scope.normal.of(replace(proxy, at_one)), is_centred


Guess = tuple[str, dict[str, Symbol]]  # a lemma, and the values of its own symbols


def _by_moments(event_sum: _SumEvent, deviation: _Deviation) -> Iterator[Guess]:
    i, s, inside, weight, variable = (
        event_sum.i,
        event_sum.s,
        event_sum.inside,
        deviation.weight,
        deviation.variable,
    )
    for proxy, is_centred in proxies(inside, variable):
        centred = variable - deviation.mean(variable, s) if is_centred else variable
        if is_centred or deviation.centre is ZERO:
            v = event_sum.summed(inside.normal.of(weight**2 * proxy))
            values: dict[str, Symbol] = {"X": (i, s, centred), "W": (i, weight), "V": (i, proxy), "v": v}
            yield "sub_gaussian_sum" if deviation.past is None else "azuma_sub_gaussian", values


def _by_ranges(event_sum: _SumEvent, deviation: _Deviation) -> Iterator[Guess]:
    i, s, weight, centre = event_sum.i, event_sum.s, deviation.weight, deviation.centre
    for a, b in _ranges(event_sum, deviation.variable):
        values: dict[str, Symbol] = {
            "X": (i, s, deviation.variable),
            "W": (i, weight),
            "A": (i, a),
            "B": (i, b),
        }
        values["v"] = event_sum.summed(event_sum.inside.normal.of(weight**2 * (b - a) ** 2))
        if event_sum.path is not None and any(
            c.pattern.op != "==" for c in conditional_means(event_sum.inside)
        ):
            centre = deviation.mean(deviation.variable, s)  # a supermartingale's steps are centred below 0
        if deviation.past is None:
            yield "hoeffding_weighted", values | {"M": (i, centre)}
        else:
            yield "azuma_hoeffding", values | {"M": (i, s, centre)}


def _by_variances(event_sum: _SumEvent, deviation: _Deviation, r: Term, bound: Term) -> Iterator[Guess]:
    """Values for the inequalities of Bernstein and Freedman, with the variance solved from the wanted `bound`."""
    i, s, inside, weight = event_sum.i, event_sum.s, event_sum.inside, deviation.weight
    term = inside.normal.of(weight * (deviation.variable - deviation.centre))
    variance = deviation.mean(term**2, s)
    for a, b in _ranges(event_sum, deviation.variable):
        ends = (weight * (b - deviation.centre), weight * (a - deviation.centre), weight * (b - a))
        for end in dict.fromkeys(map(inside.normal.of, ends)):
            if end.free.isdisjoint((i.name, s.name)) and inside.quick(end > 0):
                v = inside.normal.of(r**2 / (-2 * apply("log", bound)) - end * r / 3)
                values: dict[str, Symbol] = {"X": (i, s, term), "b": end, "v": v}
                if deviation.past is None:
                    yield "bernstein_inequality", values | {"V": (i, variance)}
                else:
                    yield "freedman", values | {"V": (i, s, variance)}


def bounding(
    scope: Scope, atom: Term, lemma: Theorem, bound: Term, search: Prover, inclusion: Prover | None = None
) -> Theorem | None:
    """Prove `atom <= bound` by a lemma on the probability of a larger event. `inclusion` proves that it is larger."""
    wider, own = lemma.conclusion.args[1].args
    enough = None
    with scope.session.at_most(_WORK_FOR_THE_BOUND):
        enough = search(scope, own <= bound)
    tail = enough and searched(scope, lemma, search)
    if not (enough and tail):
        return None
    known = scope.session.glue(wider <= bound, [tail, enough], [wider, own, bound])
    return within(scope, atom, known, inclusion or search)


def _by_terms(
    event_sum: _SumEvent, term: Term, search: Prover, context: Context, goal: Term
) -> Theorem | None:
    """Prove that the event implies the lemma's event, by comparing the two sums term by term."""
    scope = cast(Scope, context)
    s, added = scope.points[-1][0], conjuncts(goal.args[1])[0].args[0]
    i, inside = scope.entering(added)
    here = {event_sum.i: i, event_sum.s: s}
    plain = replace(term, here)
    each = search(inside, plain <= body_at(added, i))
    values: dict[str, Symbol] = {"D": added.args[1], "F": (i, plain), "G": added.args[::2]}
    known = [each and scope.apply("sum_monotone", generalise(i, added.args[1], each), **values)]
    if event_sum.path is not None and each:
        telescope = scope.session.use(
            "telescope", **limits(added), F=(i, plain), G=(i, replace(event_sum.path, here))
        )
        known.append(searched(scope, telescope, search))
    if not all(known):
        return None
    facts = list(filter(None, known))
    return arithmetic.consequence(scope, goal, facts) or search(scope.extended(*facts), goal)


def _lemmas(scope: Scope, event_sum: _SumEvent, bound: Term) -> Iterator[tuple[Theorem, Term]]:
    """Each instance of a lemma that may apply, with the term of its sum. Those with exactly this `bound` come first."""
    later = []
    for deviation in _deviations(scope, event_sum):
        offset = event_sum.inside.normal.of(
            event_sum.term - deviation.weight * (deviation.variable - deviation.centre)
        )
        if event_sum.s.name in offset.free:
            continue
        r = scope.normal.of(event_sum.level - event_sum.summed(offset))
        shared: dict[str, Symbol] = {"m": event_sum.count, "r": r}
        if deviation.past is not None:
            shared["Y"] = (event_sum.i, event_sum.s, deviation.past)
        for name, values in chain(_by_moments(event_sum, deviation), _by_ranges(event_sum, deviation)):
            lemma = scope.session.use(name, **shared, **values)
            if scope.normal.equality(lemma.conclusion.args[1].args[1], bound):
                yield lemma, event_sum.term - offset
            else:
                later.append((lemma, event_sum.term - offset))
        for name, values in _by_variances(event_sum, deviation, r, bound):
            lemma, v = scope.session.use(name, **shared, **values), values["v"]
            if isinstance(v, Term) and (r.free - event_sum.count.free).isdisjoint(v.free):
                yield lemma, event_sum.term - offset
            else:
                later.append((lemma, event_sum.term - offset))
    yield from later


def tail_of_total(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    """Prove `atom <= bound`, where `atom` is the probability that a sum exceeds a level."""
    event_sum = _as_a_sum_event(scope, atom) if scope.session.has("freedman") else None
    if event_sum is None:
        return None
    for lemma, term in _lemmas(scope, event_sum, bound):
        inclusion = partial(_by_terms, event_sum, term, search)
        if theorem := bounding(scope, atom, lemma, bound, search, inclusion):
            return theorem
    return None
