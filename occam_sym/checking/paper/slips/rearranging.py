"""Checks an inequality against the bounds that it is drawn from.

Rearranging a bound, substituting into it or summing it loses nothing. So if the bounds are made equations, the
step becomes an equation too, and a slip in it shows as it does in any equation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from occam_sym.checking.paper.proving import Attempt
from occam_sym.checking.paper.searches import trial
from occam_sym.checking.paper.slips import edits, ranges
from occam_sym.checking.paper.slips.near_misses import (
    NearMiss,
    as_equation,
    may_be_a_slip_of_the_pen,
    near_misses,
)
from occam_sym.reader.meaning.facts import Fact
from occam_sym.search.refuter.trial.clauses import opened, symbols_of
from occam_sym.terms.binding import core_of, with_core
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import INEQUALITIES
from occam_sym.terms.term import REALS, ZERO, Term

_MOST_BOUNDS = 3
_KINDS = ("sign", "constant", "factor", "exponent", "missing")


def said_by(attempt: Attempt, earlier: Fact) -> list[Term]:
    obligation = attempt.obligation
    return [a for a in obligation.problem.assumptions if earlier.evidence in obligation.sources.get(a, ())]


def put_in(attempt: Attempt) -> list[Term]:
    """The bounds that relate a symbol of just one side of the step to some other symbol."""
    problem = attempt.obligation.problem
    if (claim := core_of(problem.claim)).op not in INEQUALITIES:
        return []
    left, right = map(symbols_of, claim.args)
    bounds = [
        fact
        for fact in problem.assumptions
        if (core := core_of(fact)).op in INEQUALITIES
        and all(symbols_of(side) for side in core.args)
        and symbols_of(core) & (left ^ right)
    ]
    return bounds if len(bounds) <= _MOST_BOUNDS else []


def misrearranged(attempt: Attempt, own: Sequence[Term]) -> list[NearMiss]:
    """The edits after which the step says just what its `own` bounds do, which are among the attempt's facts."""
    problem = ranges.as_usual(attempt.obligation, keeps_cases=True)
    is_an_order = all(core_of(formula).op in INEQUALITIES for formula in (problem.claim, *own))
    if not own or not is_an_order or (failure := trial(problem).failure) is None:
        return []
    # A bound for every value of a parameter is tight only at the value that is chosen.
    is_at_hand = any(formula.op != "ForAll" for formula in own)
    used = [f for f in own if not (is_at_hand and f.op == "ForAll" and f.args[1] is REALS)]
    facts = (*(a for a in problem.assumptions if a not in own), *map(as_equation, used))
    tight = replace(problem, claim=as_equation(problem.claim), assumptions=facts)
    claim, in_force = opened(problem)
    misses = []
    for edit in _edits(tight, claim):
        mended = replace(problem, claim=edit.claim, assumptions=tuple(in_force), laws=())
        if trial(mended).tested:
            misses.append(NearMiss(edit, mended, True, failure))
    return misses


def _edits(tight: Problem, claim: Term) -> Iterator[edits.Edit]:
    if trial(tight).tested:
        turned = edits.relations(edits.places_of(claim))
        yield from (edit for edit in turned if edit.kind == "relation" and edit.old is core_of(claim))
    elif may_be_a_slip_of_the_pen(tight):
        for miss in near_misses(tight, True):
            edit = miss.edit
            # A term that is dropped may be known to have a sign.
            drops_a_term = edit.new is ZERO or (edit.kind == "missing" and edit.new.op == "add")
            if miss.is_identity and edit.kind in _KINDS and not drops_a_term:
                yield replace(
                    edit, claim=with_core(edit.claim, Term(core_of(claim).op, core_of(edit.claim).args))
                )
