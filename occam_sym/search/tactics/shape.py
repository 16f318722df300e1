"""Reading a comparison's normal form."""

from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import solved_for
from occam_sym.search.core.session import right
from occam_sym.terms.signature import INEQUALITIES, MIRROR
from occam_sym.terms.term import Term, apply


def as_nonnegative(context: Context, goal: Term) -> tuple[Term, str] | None:
    """An inequality as a polynomial in atoms and its relation to 0, which is `>=` or `>`."""
    if goal.op not in INEQUALITIES:
        return None
    normal = right(context.normal.formula(goal))
    f = normal.args[0]
    return (f, normal.op) if normal.op[0] == ">" else (context.normal.of(-f), MIRROR[normal.op])


def isolated(context: Context, goal: Term, atom: Term) -> Term | None:
    """The goal with `atom` alone on the left, if the goal is linear in `atom` with a slope of known sign."""
    shape = as_nonnegative(context, goal)
    line = shape and solved_for(shape[0], atom, under_binders=False)
    if shape is None or line is None:
        return None
    slope, root = line
    sign = context.sign(slope)
    if sign is None or sign.conclusion.op == "!=":
        return None
    return apply(shape[1] if sign.conclusion.op == ">" else MIRROR[shape[1]], atom, context.normal.of(root))
