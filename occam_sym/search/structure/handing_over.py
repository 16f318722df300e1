"""Hands a goal whose binders need no more work to the prover of elementary inequalities."""

from collections.abc import Sequence

from occam_sym.kernel.logic import assume, detach, discharge, gather, instance
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import names
from occam_sym.search.core.session import OutOfBudget, backwards, forwards, rewritten, right
from occam_sym.search.prover import side_question
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics.budget import Search
from occam_sym.terms.binding import canonical, replace
from occam_sym.terms.functions import FUNCTIONS
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, NUMBER
from occam_sym.terms.term import Term, all_of, apply, var

# The structural prover's own arithmetic already decides abs, min and max.
_ANALYTIC = {*FUNCTIONS, "pow", "integral", "Product"} - {"abs", "min", "max"}


def _unknowns(term: Term) -> list[Term]:
    """The outermost binders and values of unknown functions. An explicit sum is none, since it may have a closed
    form.
    """
    is_explicit = term.op in ("integral", "Product") and term.args[1].op in ("range", "from")
    if is_explicit and not any(term.args[0].name in e.free for e in _unknowns(term.args[2])):
        return _unknowns(term.args[2])
    if term.sort == NUMBER and (term.op in BINDERS or term.op in (*FREE_FUNCTIONS, "Entry", "Derivative")):
        return [term]
    return [] if term.op in BINDERS else [t for arg in term.args for t in _unknowns(arg)]


def by_elementary_search(
    scope: Scope, goal: Term, facts: Sequence[Theorem], search: Search
) -> Theorem | None:
    def plain(formula: Term) -> Theorem:
        return rewritten(formula, *(scope.normal.term(t) for t in _unknowns(formula)))

    equivalence = plain(goal)
    given = [forwards(plain(fact.conclusion), fact) for fact in facts]
    whole = {var(name) for name in goal.free.union(*(t.conclusion.free for t in given))}
    given += filter(None, (scope.known.get(apply("Integer", x)) for x in sorted(whole, key=lambda x: x.name)))
    claim = canonical(apply("Implies", all_of(t.conclusion for t in given), right(equivalence)))
    hidden = {unknown: var(f"u·{n}") for n, unknown in enumerate(dict.fromkeys(_unknowns(claim)))}
    premises, wanted = replace(claim, hidden).args
    if names(wanted).isdisjoint(_ANALYTIC):
        return None
    if ("elementary", premises) not in scope.notes:
        context = Context(scope.session, side_question)
        context.learn(assume(premises))
        scope.notes["elementary", premises] = context
    context = scope.notes["elementary", premises]
    try:
        theorem = search(context, wanted)
    except OutOfBudget:
        context.recover()
        raise
    if theorem is None:
        return None
    general = instance(
        discharge(premises, theorem), *(t for unknown, x in hidden.items() for t in (x, unknown))
    )
    return backwards(equivalence, gather(right(equivalence), detach(general, *given)))
