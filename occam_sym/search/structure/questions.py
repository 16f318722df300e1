"""Side questions: the conditions of lemmas and facts. They are many, so each gets little work."""

from occam_sym.kernel.calculus import differentiate
from occam_sym.kernel.logic import domain_kind, gather, member
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import CONNECTIVES, names
from occam_sym.search.core.independence import as_function, random_parts
from occam_sym.search.core.integers import integer
from occam_sym.search.core.linearity import limits
from occam_sym.search.core.session import backwards, part, right
from occam_sym.search.structure import arithmetic, existence, measurability, signs
from occam_sym.search.structure import limits as limits_at_infinity
from occam_sym.search.structure.binders import with_body
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, same
from occam_sym.terms.signature import MIRROR, RELATIONS
from occam_sym.terms.term import TRUE, ZERO, Term, conjuncts

_STRICT = ("<", ">", "!=")


def _quick(context: Context, goal: Term) -> Theorem | None:
    return context.quick(goal)


def answer(scope: Scope, goal: Term) -> Theorem | None:
    scope.session.spend(0.1)
    match goal.op:
        case "And" | "True":
            proofs = scope.all_quick(conjuncts(goal))
            return None if proofs is None else gather(goal, *proofs)
        case "ForAll":
            return scope.for_all(goal, lambda x: body_at(goal, x), _quick)
        case "Implies":
            return scope.implying(goal.args[0], goal.args[1], _quick)
        case "Probability" | "Countable":
            theorem = domain_kind(goal.args[0])
            return theorem if theorem.conclusion is goal else None
        case "Integrable":
            return existence.integrable(scope, goal)
        case "IndependentFamily":
            return scope.by_clauses(goal) or _of_an_independent_family(scope, goal)
        case "Measurable":
            return measurability.measurable(scope, goal)
        case "HasLimit":
            return scope.by_clauses(goal) or limits_at_infinity.exists(scope, goal)
        case "Eventually":
            return scope.by_clauses(goal) or limits_at_infinity.in_the_end(scope, goal, _quick)
        case "HasSup" | "HasInf":
            return existence.has_sup(scope, goal)
    return _by_form(scope, goal) or scope.by_clauses(goal) or _worked_out(scope, goal)


def _by_form(scope: Scope, goal: Term) -> Theorem | None:
    if goal.op not in RELATIONS or goal.op == "==" or ZERO not in goal.args:
        return None
    if goal.args[1] is not ZERO:
        turned = scope.quick(Term(MIRROR[goal.op], goal.args[::-1]))
        return turned and scope.session.glue(goal, [turned], goal.args)
    return signs.by_form(scope, goal.args[0], goal.op) or _sign_of_a_sum(scope, goal)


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
    is_a_sign = goal.op in RELATIONS and goal.op != "==" and ZERO in goal.args
    if is_a_sign and (
        goal.args[1] is not ZERO or constant(goal.args[0]) is not None or not _may_have_a_sign(scope, goal)
    ):
        return None
    facts = scope.relevant([goal], [1, 0])
    if _has_a_free_side(goal, facts):
        return None
    return arithmetic.consequence(scope, goal, [*facts, *arithmetic.about_binders(scope, [goal], False)])


def _may_have_a_sign(scope: Scope, goal: Term) -> bool:
    term = goal.args[0]
    if goal.op[0] == "<" and term.op in arithmetic.NEVER_NEGATIVE:
        return False
    return arithmetic.may_be_nonnegative(
        scope, term.args[0] if term.op == "neg" else term, goal.op in _STRICT
    )


def _has_a_free_side(goal: Term, facts: list[Theorem]) -> bool:
    """Whether the goal compares a number with a symbol of which no fact speaks."""
    if goal.op not in RELATIONS or constant(goal.args[1]) is None or not goal.args[0].name:
        return False
    return not any(goal.args[0].name in names(fact.conclusion) for fact in facts)


def _sign_of_a_sum(scope: Scope, goal: Term) -> Theorem | None:
    term = goal.args[0]
    if goal.op in (">=", ">") and term.op == "integral" and _may_have_a_sign(scope, goal):
        theorem = arithmetic.sign(scope, term, goal.op)
        return theorem and gather(goal, theorem)
    return None


def _differentiable(scope: Scope, goal: Term) -> Theorem | None:
    function, point = goal.args
    table = differentiate(function, point)
    if not same(table.conclusion.args[0], goal) and (theorem := scope.discharged(table)):
        return part(theorem, 0)
    x, inside = scope.entering(function)
    unfolded = inside.normal.term(body_at(function, x))
    if same(right(unfolded), body_at(function, x)):
        return None
    equivalence = with_body(function, x, unfolded, within=goal)
    theorem = scope.quick(right(equivalence))
    return theorem and backwards(equivalence, theorem)


def _of_an_independent_family(scope: Scope, goal: Term) -> Theorem | None:
    """A family is independent if it applies a function to each member of an independent one, or is a part of one."""
    if goal.args[1].op != "range":
        return None
    (i, inside), ends = scope.entering(goal), limits(goal)
    s, _ = inside.entering(body_at(goal, i))
    member = body_at(body_at(goal, i), s)
    variable = next(iter(random_parts(member, s)), member)
    if variable is not member and (function := as_function(member, variable, s)):
        theorem = scope.apply("family_map", **ends, X=(i, s, variable), F=(i, *function))
        return theorem and gather(goal, theorem)
    wider = (c.pattern.args[1] for c in scope.clauses() if c.pattern.op == goal.op and not c.binders)
    for a, b in (domain.args for domain in wider if domain.op == "range" and not same(domain, goal.args[1])):
        if theorem := scope.apply("family_part", a=a, b=b, c=ends["a"], d=ends["b"], X=(i, s, member)):
            return gather(goal, theorem)
    return None
