"""A new fact in a form that is easier to use."""

from occam_sym.kernel.logic import assume, detach, discharge, generalise, membership, specialise
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.facts import Fact, Facts
from occam_sym.search.core.forms import atoms, names, negation, parts, solved_for
from occam_sym.search.core.session import right
from occam_sym.terms.binding import canonical
from occam_sym.terms.signature import FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import CLASS, FALSE, TRUE, Term, all_of, apply, conjuncts, equal


def without_known_premises(context: Facts, implication: Theorem) -> Theorem | None:
    """Detach the "for all" premises that are known.

    The guide cannot evaluate a fact with a "for all" in it, and would take that fact's consequences for false.
    """
    premises = conjuncts(implication.conclusion.args[0])
    met = [p for p in premises if p.op == "ForAll" and canonical(p) in context.known]
    rest = all_of(p for p in premises if p not in met)
    if not met or rest is TRUE:
        return None
    return discharge(rest, detach(implication, assume(rest), *(context.known[canonical(p)] for p in met)))


def in_nonempty_domain(context: Facts, universal: Theorem) -> Theorem | None:
    """The body of a "for all" that does not mention its variable."""
    x, domain, body = universal.conclusion.args
    point, denied = context.session.fresh(x, domain), apply("Not", body)
    at_point = specialise(universal, point)
    if domain is not CLASS:
        return at_point if at_point.conclusion is body else None
    inside = membership(point, domain)
    absurd = context.session.glue(FALSE, [detach(at_point, assume(inside)), assume(denied)], [body])
    empty, not_empty = (
        discharge(denied, generalise(point, domain, absurd)),
        context.session.use("class_not_empty"),
    )
    return context.session.glue(body, [empty, not_empty], [body, right(empty), not_empty.conclusion.args[0]])


def negation_pushed(context: Facts, theorem: Theorem) -> Theorem | None:
    inner = theorem.conclusion.args[0]
    if inner.op == "Exists":
        x, domain, body = inner.args
        duality = context.session.use("exists", D=domain, P=(x, body))
        universal = right(duality).args[0]
        return context.session.glue(universal, [duality, theorem], [inner, universal])
    if inner.op == "Or":
        pushed = Term("And", [apply("Not", a) for a in inner.args])
    elif inner.op == "Implies":
        pushed = apply("And", inner.args[0], apply("Not", inner.args[1]))
    elif inner.op in (*RELATIONS, "Not"):
        pushed = negation(inner)
    else:
        return None
    return context.session.glue(pushed, [theorem], inner.args)


def solved(context: Facts, fact: Fact) -> Theorem | None:
    """Restate an equation as the definition of one of its unknowns."""
    formula, written = fact.normal.conclusion, fact.written.conclusion
    if formula.op != "==" or [n for _, n in parts(formula.args[0])[1]] != [1]:
        return None
    unknowns = [
        a
        for a in atoms(formula)
        if a.op == "var" or (a.op in FREE_FUNCTIONS and _is_stated(context, a, written))
    ]
    unknowns.sort(key=lambda a: (a is not written.args[0], a is not written.args[-1], context.is_integer(a)))
    for unknown in unknowns:
        line = solved_for(formula.args[0], unknown)
        if (
            line
            and constant(line[0])
            and unknown not in context.definitions
            and not (unknown.op != "var" and unknown.name in names(line[1]))
        ):
            return context.session.ask(equal(unknown, line[1]), [fact.normal])
    return None


def _is_stated(context: Facts, unknown: Term, equation: Term) -> bool:
    return any(side.op == unknown.op and context.normal.of(side) is unknown for side in equation.args)
