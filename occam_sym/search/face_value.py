"""Goals that follow by joining given comparisons end to end, as a chain's conclusion does. The sides stay opaque."""

from collections.abc import Sequence

from occam_sym.kernel.logic import assume, gather
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.session import Session
from occam_sym.terms.binding import canonical
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term, conjuncts


def at_face_value(session: Session, given: Sequence[Term], goal: Term) -> Theorem | None:
    facts = {canonical(formula): formula for formula in given}
    comparisons = [formula for formula in given if formula.op in RELATIONS]
    sides = [canonical(side) for formula in comparisons for side in formula.args]
    missing = [part for part in conjuncts(goal) if canonical(part) not in facts]
    if not all(part.op in RELATIONS and set(map(canonical, part.args)) <= set(sides) for part in missing):
        return None
    proofs = [assume(part) for part in conjuncts(goal) if part not in missing]
    proofs += [session.glue(part, list(map(assume, comparisons)), sides) for part in missing]
    return gather(goal, *proofs)
