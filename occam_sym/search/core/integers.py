"""Showing that a term is an integer."""

from occam_sym.kernel.algebra import integrality
from occam_sym.kernel.logic import detach, gather
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.facts import Facts
from occam_sym.search.core.session import backwards, right
from occam_sym.terms.term import Term, conjuncts


def integer(context: Facts, goal: Term) -> Theorem | None:
    [term] = goal.args
    closure = integrality(term)
    needed = conjuncts(closure.conclusion.args[0])
    if needed != [goal] and (proofs := context.all_quick(needed)) is not None:
        return detach(closure, *proofs)
    if term.op in ("floor", "ceil"):
        return gather(goal, context.session.use(term.op, x=term.args[0]))
    if term.op == "binomial":
        return context.apply("binomial_counts", n=term.args[0], k=term.args[1])
    if term.op == "factorial" and (theorem := context.apply("factorial_counts", n=term.args[0])):
        return theorem
    if term.op == "pow" and (theorem := context.apply("power_counts", x=term.args[0], n=term.args[1])):
        return theorem
    if term.op in ("min", "max") and (
        theorem := context.apply(f"{term.op}_counts", x=term.args[0], y=term.args[1])
    ):
        return theorem
    if term.op == "var":
        return None
    equivalence = context.normal.formula(goal)
    theorem = None if right(equivalence) is goal else context.quick(right(equivalence))
    return theorem and backwards(equivalence, theorem)
