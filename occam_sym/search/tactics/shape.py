"""Reading a comparison's normal form."""

from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import MIRROR, by_powers_of, outside_binders
from occam_sym.search.core.session import right
from occam_sym.terms.term import ZERO, Term, apply


def as_nonnegative(context: Context, goal: Term) -> tuple[Term, str] | None:
    """An inequality as a polynomial in atoms and its relation to 0, which is `>=` or `>`."""
    if goal.op not in ("<", "<=", ">", ">="):
        return None
    normal = right(context.normal.formula(goal))
    f = normal.args[0]
    return (f, normal.op) if normal.op[0] == ">" else (context.normal.of(-f), MIRROR[normal.op])


def isolated(context: Context, goal: Term, atom: Term) -> Term | None:
    """The goal with `atom` alone on the left, if it is linear in it with a slope of known sign."""
    shape = as_nonnegative(context, goal)
    groups = by_powers_of(shape[0], atom) if shape else {}
    if shape is None or max(groups, default=0) != 1 or atom in outside_binders(*groups.values()):
        return None
    sign = context.sign(groups[1])
    if sign is None or sign.conclusion.op == "!=":
        return None
    relation = shape[1] if sign.conclusion.op == ">" else shape[1].replace(">", "<")
    return apply(relation, atom, context.normal.of(-groups.get(0, ZERO) / groups[1]))
