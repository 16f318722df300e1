"""A special case of a problem, in which the facts about all reals hold by construction.

Trial can check such a fact at a few points only, so a failure may be that of an instance which breaks it elsewhere. A
failure of the special case is a failure of the problem itself.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import partial

from occam_sym.search.refuter.trial.clauses import Clause, clauses_of, slot_of
from occam_sym.terms.binding import for_all
from occam_sym.terms.binding import replace as substituted
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import ONE, REALS, SAMPLE, ZERO, Term, all_of, apply, equal, subterms, var

_TIMES_TRIED = 3  # of a process that goes on for ever


def special_case(problem: Problem) -> Problem:
    facts: list[Term] = []
    every = (clause for fact in problem.assumptions for clause in clauses_of(fact))
    curved = {clause.core.args[0].name for clause in every if _as_a_paraboloid(clause)}
    for fact in problem.assumptions:
        clauses = list(clauses_of(fact))
        sufficient = [_sufficient(clause, curved) for clause in clauses]
        is_replaced = bool(clauses) and all(sufficient)
        facts += [part for parts in sufficient for part in parts] if is_replaced else [fact]
        facts += [part for clause in clauses for part in _with_tight_variance(clause)]
    return replace(
        problem,
        claim=_on_sets(_at_early_times(problem.claim)),
        assumptions=tuple(dict.fromkeys(map(_on_sets, facts))),
    )


def _sufficient(clause: Clause, curved: Set[str]) -> list[Term]:
    """Facts that imply the clause, and that an instance meets exactly; none if there are none.

    The `curved` functions are paraboloids in the special case.
    """
    if not clause.is_universal or clause.core.op not in ("<=", ">="):
        return []
    ways = (_as_a_paraboloid, partial(_by_the_vertex, curved), _by_steps, _by_a_range, _by_the_members)
    return next(filter(None, (list(way(clause)) for way in ways)), [])


def _as_a_paraboloid(clause: Clause) -> list[Term]:
    if not clause.is_universal or clause.core.op not in ("<=", ">="):
        return []
    value = clause.core.args[0]
    indices = value.args[:-1] if value.op == "item" else ()
    family = [(var(name), domain) for name, domain in clause.variables if var(name) in indices]
    of_one = replace(
        clause, variables=tuple(pair for pair in clause.variables if var(pair[0]) not in indices)
    )
    ways = (_by_a_paraboloid, _by_a_line, _by_a_parabola)
    return [for_all(family, fact) for way in ways for fact in way(of_one)]


def _by_the_vertex(curved: Set[str], clause: Clause) -> Iterator[Term]:
    """For a lower bound on a paraboloid: it opens upwards, and its vertex meets the bound."""
    floor, value = clause.core.args[:: 1 if clause.core.op == "<=" else -1]
    is_a_floor = len(clause.variables) == 1 and not clause.guards and clause.bound.isdisjoint(floor.free)
    if not is_a_floor or value.name not in curved or len(value.args) != 1:
        return
    if not slot_of(value.args[0], clause.bound):
        return
    yield _unknown(value, "curvature") >= 0
    if floor.name != value.name:
        yield _unknown(value, "level") >= floor
    elif (point := floor.args[0]).op == "Vector":
        k, indices, entry = point.args
        yield Term("ForAll", [k, indices, equal(_unknown(value, "centre", k), entry)])
    else:
        yield equal(_unknown(value, "centre"), point)


def _unknown(function: Term, part: str, *args: Term) -> Term:
    """A parameter of the function. Each member of a family, such as `f_t`, has its own."""
    name, args = f"{part} of {function.name}", (*function.args[:-1], *args)
    return Term("item", args, name) if args else var(name)


def _paraboloid(value: Term) -> Term:
    """The definition of a function of a vector or a number, with one curvature in every direction."""
    point, (*member, argument) = var("#point"), value.args
    if argument.op != "Vector":
        squares = (point - _unknown(value, "centre")) ** 2
        head = value.with_args([*member, point])
    else:
        k, indices, _ = argument.args
        squares = Term(
            "integral", [k, indices, (apply("Entry", point, k) - _unknown(value, "centre", k)) ** 2]
        )
        head = value.with_args([*member, Term("Vector", [k, indices, apply("Entry", point, k)])])
    return Term(
        "ForAll",
        [point, REALS, equal(head, _unknown(value, "curvature") / 2 * squares + _unknown(value, "level"))],
    )


def _by_a_paraboloid(clause: Clause) -> Iterator[Term]:
    """A paraboloid, for a function that lies above or below its tangents, perhaps by a squared distance."""
    value, line = clause.core.args
    if len(clause.variables) != 2 or line.op != "add" or not value.args or value.args[-1].op != "Vector":
        return
    start, slope, *bend = (part for addend in line.args for part in _addends(addend))
    is_tangent = start.name == value.name != "" and slope.op == "integral" and slope.args[2].op == "mul"
    if (
        not is_tangent
        or not slot_of(value.args[-1], clause.bound)
        or not all(map(_is_a_quadratic_term, bend))
    ):
        return
    gradient, curvature = slope.args[2].args[0], _unknown(value, "curvature")
    if gradient.op != "item" or len(gradient.args) != len(value.args) + 1 or len(bend) > 1:
        return
    definition, index = _paraboloid(value), var("#index")
    point, head = definition.args[0], definition.args[2].args[0]
    along = curvature * (apply("Entry", point, index) - _unknown(value, "centre", index))
    yield definition
    entry = gradient.with_args([*head.args, index])
    yield for_all([(point, REALS), (index, head.args[-1].args[1])], equal(entry, along))
    yield from _curvature_bounds(clause, curvature, bend)


def _by_a_line(clause: Clause) -> Iterator[Term]:
    """The same for a function of one number, whose tangent is written with its derivative."""
    value, line = clause.core.args
    if len(clause.variables) != 2 or line.op != "add" or not value.args or value.args[-1].op != "var":
        return
    start, slope, *bend = _addends(line)
    if start.name != value.name or slope.op != "mul" or len(bend) > 1 or len(slope.args) != 2:
        return
    derivative, step = slope.args
    is_bent = all(part.op == "mul" and part.args[1:] == (step**2,) for part in bend)
    if derivative.args != start.args or step is not value.args[-1] - start.args[-1] or not is_bent:
        return
    definition, curvature = _paraboloid(value), _unknown(value, "curvature")
    point, head = definition.args[0], definition.args[2].args[0]
    along = curvature * (point - _unknown(value, "centre"))
    yield definition
    yield Term("ForAll", [point, REALS, equal(derivative.with_args(head.args), along)])
    yield from _curvature_bounds(clause, curvature, bend)


def _curvature_bounds(clause: Clause, curvature: Term, bend: Sequence[Term]) -> Iterator[Term]:
    limit = 2 * bend[0].args[0] if bend else ZERO
    yield apply(clause.core.op, curvature, limit)
    if bend and clause.core.op == "<=":
        yield curvature >= -limit  # "smooth" may also mean that the gradient is Lipschitz


def _addends(term: Term) -> list[Term]:
    return [part for arg in term.args for part in _addends(arg)] if term.op == "add" else [term]


def _is_a_quadratic_term(term: Term) -> bool:
    """Whether it is a coefficient times a sum of squares."""
    squares = term.args[1] if term.op == "mul" and len(term.args) == 2 else term
    return squares is not term and squares.op == "integral" and squares.args[2].op == "pow"


def _by_a_parabola(clause: Clause) -> Iterator[Term]:
    """A parabola, for a function that lies below or above its chords."""
    value, chord = clause.core.args
    is_mixed = value.op == "item" and bool(value.args) and clause.bound <= value.args[-1].free
    is_a_chord = chord.op == "add" and all(
        part.args and part.args[-1].name == value.name for part in chord.args
    )
    if [domain for _, domain in clause.variables] == [REALS] * 3 and is_mixed and is_a_chord:
        yield _paraboloid(value)
        yield apply(clause.core.op, ZERO, _unknown(value, "curvature"))


def _by_steps(clause: Clause) -> Iterator[Term]:
    """A sum of steps, for a function with bounded differences: each entry adds all of its bound, or nothing."""
    change, width = clause.core.args
    if len(clause.variables) != 3 or change.op != "abs" or clause.variables[0][1].op != "range":
        return
    (k, indices), (z, _), _ = ((var(name), domain) for name, domain in clause.variables)
    value = _addends(change.args[0])[0]
    if (
        value.op == "item"
        and len(value.args) == 1
        and slot_of(value.args[0], [z.name])
        and z.name not in width.free
    ):
        steps = width * apply("Indicator", apply("Entry", z, k) > _unknown(value, "threshold"))
        yield Term("ForAll", [z, REALS, equal(value, Term("integral", [k, indices, steps]))])
        yield Term("ForAll", [k, indices, width >= 0])


def _by_a_range(clause: Clause) -> Iterator[Term]:
    """A bounded variable, which is sub-Gaussian by Hoeffding's lemma."""
    moment, bound = clause.core.args
    if (
        moment.op != "integral"
        or moment.args[1] is not SAMPLE
        or (moment.args[2].op, bound.op) != ("exp", "exp")
    ):
        return
    outcome, exponent = moment.args[0], moment.args[2].args[0]
    rate, centred = exponent.args if exponent.op == "mul" and len(exponent.args) == 2 else (ONE, ONE)
    variable, *rest = _addends(centred)
    is_centred = rest == [-Term("integral", [outcome, SAMPLE, variable])]
    if rate.name in clause.bound and is_centred and clause.core.op == "<=" and rate**2 in subterms(bound):
        deviation = apply("sqrt", 2 * substituted(bound.args[0], {rate: ONE}))
        within = Term("ForAll", [outcome, SAMPLE, all_of([-deviation <= variable, variable <= deviation])])
        others = [(var(name), domain) for name, domain in clause.variables if name != rate.name]
        yield for_all(others, apply("Implies", all_of(clause.guards), within) if clause.guards else within)


def _with_tight_variance(clause: Clause) -> Iterator[Term]:
    """For a bound on a sum of variances given the past: the sum has one term, which equals the bound."""
    if clause.core.op != "<=" or clause.core.args[0].op != "integral":
        return
    (index, times, variance), bound = clause.core.args[0].args, clause.core.args[1]
    if times.op == "range" and variance.op == "ExpectGiven" and bound.op == times.args[1].op == "var":
        outcome, _, square = substituted(variance.args[0], {index: times.args[0]}).args
        yield equal(times.args[1], times.args[0])
        yield equal(bound, Term("integral", [outcome, SAMPLE, square]))
        yield Term("Pr", [outcome, SAMPLE, square > bound]) <= ONE / 8


def _by_the_members(clause: Clause) -> Iterator[Term]:
    """A fact about every real that lies in a set, as one about the set's members."""
    sets = {guard.args[0].name: guard.args[1] for guard in clause.guards if guard.op == "In"}
    if all(name in sets or domain is SAMPLE for name, domain in clause.variables):
        yield for_all([(var(name), sets.get(name, domain)) for name, domain in clause.variables], clause.core)


def _at_early_times(claim: Term) -> Term:
    """A bound on the chance that something ever happens is also one on the chance that it happens early."""
    chance = claim.args[0] if claim.op in ("<", "<=") else claim
    event = chance.args[2] if chance.op == "Pr" else chance
    if chance is claim or event.op != "Exists" or event.args[1].op != "from":
        return claim
    time, domain, body = event.args
    early = Term("Exists", [time, apply("range", domain.args[0], domain.args[0] + _TIMES_TRIED), body])
    return claim.with_args([chance.with_args([*chance.args[:2], early]), claim.args[1]])


def _on_sets(term: Term) -> Term:
    """A space with any measure may be a set with the counting measure."""
    if term.op == "space":
        return Term("set", term.args, term.name)
    return term.with_args(map(_on_sets, term.args)) if term.args else term
