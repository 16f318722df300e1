"""Side questions: the conditions of lemmas and facts. They are many, so each gets little work."""

from occam_sym.kernel.calculus import differentiate
from occam_sym.kernel.logic import domain_kind, gather, member
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import CONNECTIVES, MIRROR, parts
from occam_sym.search.core.integers import integer
from occam_sym.search.core.session import backwards, part, right
from occam_sym.search.structure import arithmetic, existence
from occam_sym.search.structure.binders import with_body
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, canonical, same
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import TRUE, ZERO, Term, conjuncts


def answer(scope: Scope, goal: Term) -> Theorem | None:
    scope.session.spend(0.1)
    match goal.op:
        case "And" | "True":
            proofs = scope.all_quick(conjuncts(goal))
            return None if proofs is None else gather(goal, *proofs)
        case "ForAll":
            return scope.for_all(goal, lambda x: body_at(goal, x), Scope.quick)  # type: ignore[arg-type]
        case "Implies":
            return scope.implying(*goal.args, Scope.quick)  # type: ignore[arg-type,call-arg]
        case "Probability" | "Countable":
            theorem = domain_kind(goal.args[0])
            return theorem if theorem.conclusion is goal else None
        case "Integrable":
            return existence.integrable(scope, goal)
        case "HasSup" | "HasInf":
            return existence.has_sup(scope, goal)
    return scope.by_clauses(goal) or _worked_out(scope, goal)


def _worked_out(scope: Scope, goal: Term) -> Theorem | None:
    if goal.op == "Integer":
        return integer(scope, goal)
    if goal.op == "Exists" and goal.args[2] is TRUE:
        return existence.inhabited(scope, goal)
    if goal.op == "Differentiable":
        return _differentiable(scope, goal)
    if goal.op == "In" and right(spelled := member(*goal.args)) is not goal:
        theorem = scope.quick(right(spelled))
        return theorem and backwards(spelled, theorem)
    if goal.op not in (*RELATIONS, *CONNECTIVES, "False"):
        return None
    if goal.op in RELATIONS and goal.args[1] is ZERO:
        if theorem := _sign_by_form(scope, goal):
            return theorem
        if goal.op != "==" and not _may_have_a_sign(scope, goal):
            return None
    facts = scope.relevant([goal], [1, 0])
    return arithmetic.consequence(scope, goal, [*facts, *arithmetic.about_binders(scope, [goal], False)])


def _may_have_a_sign(scope: Scope, goal: Term) -> bool:
    term = goal.args[0]
    return arithmetic.may_be_nonnegative(scope, term.args[0] if term.op == "neg" else term)


def _sign_by_form(scope: Scope, goal: Term) -> Theorem | None:
    """The commonest questions, without z3."""
    term, glue = goal.args[0], scope.session.glue
    if goal.op in (">=", "!=") and (strict := scope.known.get(canonical(term > ZERO))):
        return glue(goal, [strict], [term])
    if turned := scope.known.get(canonical(Term(MIRROR[goal.op], goal.args[::-1]))):
        return glue(goal, [turned], [term])
    if goal.op == ">=" and term.op == "pow" and [n % 2 for _, n in parts(term)[1] if n > 0] == [0]:
        return glue(goal, [], term.args[:1])
    if goal.op in (">=", ">") and term.op == "integral" and arithmetic.may_be_nonnegative(scope, term):
        theorem = arithmetic.sign(scope, term, goal.op)
        return theorem and gather(goal, theorem)
    return None


def _differentiable(scope: Scope, goal: Term) -> Theorem | None:
    function, point = goal.args
    if theorem := scope.discharged(differentiate(function, point)):
        return part(theorem, 0)
    x, inside = scope.entering(function)
    unfolded = inside.normal.term(body_at(function, x))
    if same(right(unfolded), body_at(function, x)):
        return None
    equivalence = with_body(function, x, unfolded, within=goal)
    theorem = scope.quick(right(equivalence))
    return theorem and backwards(equivalence, theorem)
