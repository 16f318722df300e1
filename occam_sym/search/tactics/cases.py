"""Proof by cases."""

from collections.abc import Sequence
from itertools import islice

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.forms import negation, symbols
from occam_sym.search.core.session import right
from occam_sym.search.tactics.budget import Search
from occam_sym.terms.signature import INEQUALITIES, RELATIONS
from occam_sym.terms.term import ZERO, Term, any_of, apply, equal

_MOST_ALTERNATIVES = 2


def in_cases(context: Context, cover: Theorem, goal: Term, provers: Sequence[Prover]) -> Theorem | None:
    """Prove `goal` in each case of the proved disjunction `cover`."""
    branches = []
    for case, prover in zip(cover.conclusion.args, provers, strict=True):
        if (branch := context.implying(case, goal, prover)) is None:
            return None
        branches.append(branch)
    return context.session.glue(goal, [cover, *branches], [goal, *cover.conclusion.args])


def two_cases(context: Context, condition: Term) -> Theorem | None:
    """The theorem that `condition` or its opposite holds. None if either case is impossible."""
    opposite = negation(condition)
    if context.quick(condition) or context.quick(opposite):
        return None
    if condition.op in INEQUALITIES:
        strict = condition if condition.op in ("<", ">") else opposite
        if context.quick(Term(strict.op + "=", strict.args)):
            pair = [strict, equal(*strict.args)]
            return context.quick(any_of(pair if strict is condition else pair[::-1]))
    opaque = condition.args if condition.op in RELATIONS else [condition]
    return context.session.glue(any_of([condition, opposite]), [], opaque)


def provided(
    context: Context, conditions: Sequence[Term], goal: Term, then: Prover, otherwise: Prover
) -> Theorem | None:
    """Prove `goal` by `then` where all the conditions hold, and by `otherwise` in the remaining cases."""
    for position, condition in enumerate(conditions):
        if not context.quick(condition):
            cover = two_cases(context, condition)
            rest = conditions[position + 1 :]
            return cover and in_cases(
                context,
                cover,
                goal,
                [lambda c, g, rest=rest: provided(c, rest, g, then, otherwise), otherwise],  # type: ignore[misc]
            )
    return then(context, goal)


def _under_roots(condition: Term) -> Term:
    if condition.op in RELATIONS and condition.args[0].op == "sqrt" and condition.args[1] is ZERO:
        return apply(condition.op, condition.args[0].args[0], 0)
    return condition


def by_missing_conditions(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Split on a condition that keeps the goal, or a fact about its unknowns, from its normal form."""
    missing = list(context.normal.with_missing(goal)[1])
    unknowns = symbols(right(context.normal.formula(goal)))
    for fact in context.facts:
        if not fact.is_final and not unknowns.isdisjoint(symbols(fact.normal.conclusion)):
            missing += context.normal.with_missing(fact.written.conclusion)[1]
    in_scope = goal.free.union(*(formula.free for formula in context.stated))
    for condition in dict.fromkeys(map(_under_roots, missing)):
        if condition.op != "True" and condition.free <= in_scope and (cover := two_cases(context, condition)):
            return in_cases(context, cover, goal, [search, search])
    return None


def by_disjunctions(context: Context, goal: Term, search: Search) -> Theorem | None:
    for fact in list(context.stated.values()):
        if fact.conclusion.op == "Or" and not any(map(context.quick, fact.conclusion.args)):
            return in_cases(context, fact, goal, [search] * len(fact.conclusion.args))
    return None


def by_alternatives(context: Context, goal: Term, search: Search) -> Theorem | None:
    """Split on the condition of a known implication, or on the side of a known inequation."""
    conditions = [fact.conclusion.args[0] for fact in context.waiting]
    conditions += [Term(">", formula.args) for formula in context.stated if formula.op == "!="]
    relevant = [c for c in conditions if search.is_thorough and c.free & goal.free]
    for cover in islice(filter(None, (two_cases(context, c) for c in relevant)), _MOST_ALTERNATIVES):
        if theorem := in_cases(context, cover, goal, [search, search]):
            return theorem
    return None
