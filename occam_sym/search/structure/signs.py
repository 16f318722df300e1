"""The commonest side questions, without z3: a sign that follows from the form of a term."""

from occam_sym.kernel.algebra import identity
from occam_sym.kernel.ring import constant, small_exponent
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core import engine
from occam_sym.search.core.forms import power
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import canonical
from occam_sym.terms.signature import MIRROR
from occam_sym.terms.term import ONE, ZERO, Term, apply

_IMPLYING = {">": (">",), ">=": (">=", ">"), "!=": ("!=", ">", "<"), "<": ("<",), "<=": ("<=", "<")}
_MOST_OPERANDS = 6


def by_form(scope: Scope, term: Term, relation: str) -> Theorem | None:
    """Prove that `term` stands in this relation to 0."""
    goal = apply(relation, term, ZERO)
    if constant(term) is not None:
        return engine.by_enclosure(goal)
    if theorem := _by_a_stated_bound(scope, term, relation):
        return theorem
    if relation == "!=":
        return _nonzero(scope, term)
    if relation in ("<", "<="):
        inner = term.op == "neg" and scope.quick(apply(MIRROR[relation], term.args[0], ZERO))
        return scope.session.glue(goal, [inner], term.args) if inner else None
    return _positive(scope, term, relation)


def _known(scope: Scope, a: Term, relation: str, b: Term) -> Theorem | None:
    tries = (Term(relation, [a, b]), Term(MIRROR[relation], [b, a]))
    return next(filter(None, (scope.known.get(canonical(formula)) for formula in tries)), None)


def _by_a_stated_bound(scope: Scope, term: Term, relation: str) -> Theorem | None:
    tries = [_known(scope, term, stronger, ZERO) for stronger in _IMPLYING[relation]]
    tries += [_known(scope, term, above, ONE) for above in (">=", ">") if relation[0] != "<"]
    fact = next(filter(None, tries), None)
    return fact and scope.session.glue(apply(relation, term, ZERO), [fact], [term])


def _nonzero(scope: Scope, term: Term) -> Theorem | None:
    goal = apply("!=", term, ZERO)
    if term.op in ("mul", "neg") and len(term.args) <= _MOST_OPERANDS:
        signs = scope.all_quick(apply("!=", arg, ZERO) for arg in term.args)
        return scope.session.glue(goal, signs, term.args) if signs else None
    strict = _positive(scope, term, ">")
    return strict and scope.session.glue(goal, [strict], [term])


def _positive(scope: Scope, term: Term, relation: str) -> Theorem | None:
    goal, args, glue, use = apply(relation, term, ZERO), term.args, scope.session.glue, scope.session.use

    def each(*parts: Term) -> list[Theorem] | None:
        return scope.all_quick(apply(relation, part, ZERO) for part in parts)

    match term.op:
        case "exp":
            return glue(goal, [use("exp_positive", x=args[0])], [term])
        case "abs" if relation == ">=":
            return glue(goal, [use("abs", x=args[0])], [term, *args])
        case "Indicator" if relation == ">=":
            return glue(goal, [use("indicator", P=args[0])], [term, *args])
        case "sqrt" if signs := each(*args):
            return glue(goal, [*signs, use("sqrt", x=args[0])], [term, *args])
        case "mul" | "add" if len(args) <= _MOST_OPERANDS and not any(map(_looks_negative, args)):
            signs = each(*args)
            return glue(goal, signs, args) if signs else None
        case "div" if (signs := each(args[0])) and (below := scope.quick(args[1] > 0)):
            return glue(goal, [*signs, below, use("quotient", x=args[0], y=args[1])], [term, *args])
        case "pow" if n := small_exponent(term):
            return _of_a_power(scope, goal, args[0], n)
    return None


def _looks_negative(term: Term) -> bool:
    return term.op == "neg" or (term.op == "mul" and _looks_negative(term.args[0]))


def _of_a_power(scope: Scope, goal: Term, base: Term, n: int) -> Theorem | None:
    term, glue = goal.args[0], scope.session.glue
    if n < 0:
        reciprocal = ONE / power(base, -n)
        sign = scope.quick(base > 0)
        positive = sign and scope.quick(reciprocal > 0)
        return (
            sign and positive and glue(goal, [positive, identity(term, reciprocal, sign)], [term, reciprocal])
        )
    if n % 2 == 0 and goal.op == ">=":
        return glue(goal, [], [base])
    sign = scope.quick(apply(goal.op if n % 2 else "!=", base, ZERO))
    return sign and glue(goal, [sign], [base])
