"""Proves that some point of a domain has a property."""

from occam_sym.kernel.logic import assume, discharge, specialise
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.session import right
from occam_sym.search.structure.clauses import letter
from occam_sym.search.structure.matching import best_values, entries
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, same
from occam_sym.terms.term import REALS, Term, as_term, unrestricted, var

_MOST_TRIED = 4
_CONSTANTS = (as_term(100), as_term(10_000))  # for the constant of an order


def _candidates(scope: Scope, goal: Term) -> list[Term]:
    x, domain, _ = goal.args
    unknown, whole = var("?0?x"), unrestricted(domain)
    pattern = [e for e in entries(body_at(goal, unknown)) if unknown.name in e.free]
    met = [e for clause in scope.clauses() if not clause.binders for e in entries(clause.pattern)]
    points = [p for p, where in scope.points[::-1] if same(unrestricted(where), whole)]
    points += [c.pattern.args[0] for c in scope.clauses() if c.pattern.op == "In" and not c.binders]
    points += [values[unknown] for values in best_values(pattern, met, _MOST_TRIED)]
    if domain is REALS and goal.args[2].op in ("ForAll", "Eventually") and not pattern:
        points += _CONSTANTS
    ends = whole.args if whole.op in ("range", "from", "interval") else ()
    return list(dict.fromkeys([*points, *ends, var(letter(x))]))[:_MOST_TRIED]


def by_example(scope: Scope, goal: Term, search: Prover) -> Theorem | None:
    duality = scope.session.use("exists", D=goal.args[1], P=goal.args[::2])
    never = right(duality).args[0]
    for point in _candidates(scope, goal):
        counter = scope.discharged(specialise(assume(never), point))
        if counter and (holds := search(scope, counter.conclusion.args[0])):
            premises = [duality, discharge(never, counter), holds]
            return scope.session.glue(goal, premises, [goal, never, holds.conclusion])
    return None
