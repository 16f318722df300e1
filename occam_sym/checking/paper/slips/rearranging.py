"""An inequality against the earlier one that it is said to follow from.

To rearrange a bound, to put a value into it or to add it up loses nothing. So where the earlier line is an equation,
the step is one too, and a slip in it shows as it does in any equation.
"""

from collections.abc import Iterator
from dataclasses import replace

from occam_sym.checking.paper.proving import Attempt
from occam_sym.checking.paper.searches import trial
from occam_sym.checking.paper.slips import edits, ranges
from occam_sym.checking.paper.slips.near_misses import (
    NearMiss,
    as_equation,
    comparison_in,
    may_be_a_slip_of_the_pen,
    near_misses,
)
from occam_sym.reader.meaning.facts import Fact
from occam_sym.search.refuter.trial.clauses import opened
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import ZERO, Term

_ORDERS = ("<", "<=", ">", ">=")
_KINDS = ("sign", "constant", "factor", "exponent", "missing")


def misrearranged(attempt: Attempt, earlier: Fact) -> list[NearMiss]:
    """The edits after which the step says just what `earlier` does. That is the attempt's only earlier result."""
    obligation = attempt.obligation
    problem = ranges.as_usual(obligation, keeps_cases=True)
    own = [a for a in problem.assumptions if earlier.evidence in obligation.sources.get(a, ())]
    is_an_order = all(comparison_in(formula).op in _ORDERS for formula in (problem.claim, *own))
    if not own or not is_an_order or (failure := trial(problem).failure) is None:
        return []
    # A bound for every value of a parameter is tight only at the value that is chosen.
    used = [formula for formula in own if formula.op != "ForAll"] or own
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
        yield from (edit for edit in turned if edit.kind == "relation" and edit.old is comparison_in(claim))
    elif may_be_a_slip_of_the_pen(tight):
        for miss in near_misses(tight, True):
            edit = miss.edit
            # A term that is dropped may be known to have a sign.
            drops_a_term = edit.new is ZERO or (edit.kind == "missing" and edit.new.op == "add")
            if miss.is_identity and edit.kind in _KINDS and not drops_a_term:
                yield replace(edit, claim=_compared_as(edit.claim, comparison_in(claim).op))


def _compared_as(claim: Term, op: str) -> Term:
    if claim.op in ("ForAll", "Implies"):
        return claim.with_args([*claim.args[:-1], _compared_as(claim.args[-1], op)])
    return Term(op, claim.args)
