"""The values of a point as rationals and closed terms, which is what a witness is made of."""

from fractions import Fraction

from flint import fmpq

from occam_sym.balls.evaluate import enclose
from occam_sym.kernel.witness import Exact
from occam_sym.search.refuter.points import Point
from occam_sym.terms.binding import replace
from occam_sym.terms.signature import BINDERS
from occam_sym.terms.term import Term, as_term, var


def exact_values(point: Point) -> dict[str, Exact]:
    exact: dict[str, Exact] = {}
    for name, value in point.values.items():
        formula = point.forced.get(name)
        if formula is not None:
            value = _folded(replace(formula, {var(other): term_of(exact[other]) for other in formula.free}))
        exact[name] = value
    return exact


def term_of(value: Exact) -> Term:
    return value if isinstance(value, Term) else as_term(Fraction(int(value.p), int(value.q)))


def _folded(term: Term) -> Term:
    """The term with its rational parts worked out."""
    try:
        value = enclose(term, work=term.size * 100) if term.sort == "n" else None
    except ArithmeticError:
        return term
    if type(value) is fmpq:
        return term_of(value)
    if term.op in BINDERS or term.op == "Piecewise":
        return term
    args = [_folded(arg) for arg in term.args]
    neutral = as_term(0 if term.op == "add" else 1)
    if term.op in ("add", "mul"):
        args = [arg for arg in args if arg is not neutral]
    elif term.op in ("div", "pow") and args[1] is neutral:
        return args[0]
    return args[0] if term.op in ("add", "mul") and len(args) == 1 else term.with_args(args)
