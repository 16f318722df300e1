"""A special case of a problem, in which the facts about all reals hold by construction.

Trial can check such a fact at a few points only, so a failure may be that of an instance which breaks it elsewhere. A
failure of the special case is a failure of the problem itself.
"""

from collections.abc import Iterator
from dataclasses import replace

from occam_sym.search.refuter.trial.clauses import Clause, clauses_of, slot_of
from occam_sym.search.refuter.trial.special_shapes import Shapes, addends
from occam_sym.terms.binding import for_all
from occam_sym.terms.binding import replace as substituted
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import ONE, REALS, SAMPLE, Term, all_of, apply, equal, subterms, var

_TIMES_TRIED = 3  # of a process that goes on for ever


def special_case(problem: Problem) -> Problem:
    facts: list[Term] = []
    shapes = Shapes(problem)
    for fact in problem.assumptions:
        clauses = list(clauses_of(fact))
        sufficient = [shapes.sufficient(clause) or _sufficient(clause) for clause in clauses]
        is_replaced = bool(clauses) and all(sufficient)
        facts += [part for parts in sufficient for part in parts] if is_replaced else [fact]
        facts += [part for clause in clauses for part in _with_tight_variance(clause)]
    return replace(
        problem,
        claim=_on_sets(_at_early_times(problem.claim)),
        assumptions=tuple(dict.fromkeys(map(_on_sets, facts))),
    )


def _sufficient(clause: Clause) -> list[Term]:
    """Facts that imply the clause, and that an instance meets exactly; none if there are none."""
    if not clause.is_universal or clause.core.op not in ("<=", ">="):
        return []
    return next(filter(None, (list(way(clause)) for way in (_by_steps, _by_a_range, _by_the_members))), [])


def _by_steps(clause: Clause) -> Iterator[Term]:
    """A sum of steps, for a function with bounded differences: each entry adds all of its bound, or nothing."""
    change, width = clause.core.args
    if len(clause.variables) != 3 or change.op != "abs" or clause.variables[0][1].op != "range":
        return
    (k, indices), (z, _), _ = ((var(name), domain) for name, domain in clause.variables)
    value = addends(change.args[0])[0]
    if (
        value.op == "item"
        and len(value.args) == 1
        and slot_of(value.args[0], [z.name])
        and z.name not in width.free
    ):
        steps = width * apply("Indicator", apply("Entry", z, k) > var(f"threshold of {value.name}"))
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
    variable, *rest = addends(centred)
    is_centred = rest == [-Term("integral", [outcome, SAMPLE, variable])]
    is_plain = not rest and variable.op in FREE_FUNCTIONS and outcome in variable.args
    is_gaussian = rate.name in clause.bound and clause.core.op == "<=" and rate**2 in subterms(bound)
    if is_gaussian and (is_centred or is_plain) and rate.name not in substituted(bound, {rate**2: ONE}).free:
        deviation = apply("sqrt", 2 * substituted(bound.args[0], {rate: ONE}))
        within = Term("ForAll", [outcome, SAMPLE, all_of([-deviation <= variable, variable <= deviation])])
        within = (
            within
            if is_centred
            else all_of([within, equal(Term("integral", [outcome, SAMPLE, variable]), 0)])
        )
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
