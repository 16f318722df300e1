"""Goals that are not comparisons."""

from occam_sym.kernel.logic import assume, discharge, gather, generalise, specialise
from occam_sym.kernel.polynomial import NoConsequence
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.engine import LIGHT
from occam_sym.search.core.forms import CONNECTIVES, negation
from occam_sym.search.core.session import right
from occam_sym.search.tactics.as_written import as_written
from occam_sym.search.tactics.budget import Search
from occam_sym.search.tactics.cases import by_disjunctions, by_missing_conditions
from occam_sym.search.tactics.induction import by_induction
from occam_sym.terms.binding import body_at, canonical
from occam_sym.terms.term import FALSE, Term, any_of, apply, conjuncts


def by_logic(context: Context, goal: Term, search: Search) -> Theorem | None:
    return as_written(context, goal, search) or _as_a_whole(context, goal) or _by_parts(context, goal, search)


def _statements(formula: Term) -> set[Term]:
    """The quantified statements that the connectives join."""
    if formula.op in CONNECTIVES:
        return {part for arg in formula.args for part in _statements(arg)}
    return {canonical(formula)} if formula.op in ("ForAll", "Exists", "holds") else set()


def _as_a_whole(context: Context, goal: Term) -> Theorem | None:
    """Prove a quantified statement without opening it, as a proof by contraposition needs."""
    wanted = _statements(goal)
    if not any(fact.op in CONNECTIVES and wanted & _statements(fact) for fact in context.stated):
        return None
    try:
        return context.session.ask(goal, list(context.stated.values()), LIGHT.z3_steps)
    except NoConsequence:
        return None


def by_connective(context: Context, goal: Term, search: Prover) -> Theorem | None:
    args = goal.args
    match goal.op:
        case "And":
            return _each(context, goal, search)
        case "Implies":
            if anyway := context.quick(args[1]) or context.quick(apply("Not", args[0])):
                return context.session.glue(goal, [anyway], args)
            return context.implying(args[0], args[1], search)
        case "Equivalent":
            both = search(context, apply("And", apply("Implies", *args), apply("Implies", *args[::-1])))
            return both and context.session.glue(goal, [both], args)
        case "ForAll":
            return context.for_all(goal, lambda x: body_at(goal, x), search)
        case "Or":
            return context.quick(goal) or _some(context, goal, search)
        case "Not":
            return context.quick(goal) or _absurd(context, goal, search)
    return None


def _by_parts(context: Context, goal: Term, search: Search) -> Theorem | None:
    if goal.op in (*CONNECTIVES, "ForAll"):
        return by_connective(context, goal, search)
    if goal.op == "Exists":
        return _example(context, goal, search)
    theorem = (
        context.quick(goal)
        or by_missing_conditions(context, goal, search)
        or by_disjunctions(context, goal, search)
    )
    return theorem or (by_induction(context, goal, search) if goal.op == "Integer" else None)


def _each(context: Context, goal: Term, search: Prover) -> Theorem | None:
    proofs = []
    for part in conjuncts(goal):
        theorem = search(context, part)
        if theorem is None:
            return None
        proofs.append(theorem)
    return gather(goal, *proofs)


def _some(context: Context, goal: Term, search: Prover) -> Theorem | None:
    for option in goal.args:
        if theorem := search(context, option):
            return context.session.glue(goal, [theorem], goal.args)
    easiest = min(goal.args, key=lambda option: option.size)
    rest = any_of(option for option in goal.args if option is not easiest)
    theorem = context.implying(apply("Not", easiest), rest, search) if len(goal.args) > 1 else None
    return theorem and context.session.glue(goal, [theorem], goal.args)


def _absurd(context: Context, goal: Term, search: Prover) -> Theorem | None:
    [inner] = goal.args
    if negation(inner).op != "Not":
        theorem = search(context, negation(inner))
        return theorem and context.session.glue(goal, [theorem], inner.args)
    theorem = context.implying(inner, FALSE, search)
    return theorem and context.session.glue(goal, [theorem], [inner])


def _duality(context: Context, exists: Term) -> tuple[Theorem, Term]:
    """The axiom that defines `Exists`, and its "for all" side."""
    x, domain, body = exists.args
    duality = context.session.use("exists", D=domain, P=(x, body))
    return duality, right(duality).args[0]


def _example(context: Context, goal: Term, search: Search) -> Theorem | None:
    if theorem := by_witnesses(context, goal, search):
        return theorem
    duality, never = _duality(context, goal)
    domain = goal.args[1]
    for point in [*context.universals.points_in(domain), *domain.args]:
        counter = context.discharged(specialise(assume(never), point)) if domain.op != "reals" else None
        counter = counter or specialise(assume(never), point)
        if counter.conclusion.op == "Not" and (holds := search(context, counter.conclusion.args[0])):
            premises = [duality, discharge(never, counter), holds]
            return context.session.glue(goal, premises, [goal, never, holds.conclusion])
    if domain.op == "class" and (always := search(context, Term("ForAll", goal.args))):
        point, _ = context.entering(goal)
        both = [specialise(always, point), specialise(assume(never), point)]
        inside = both[0].conclusion.args[0]
        absurd = context.session.glue(FALSE, [*both, assume(inside)], [inside, body_at(goal, point)])
        empty = discharge(never, generalise(point, domain, absurd))
        premises = [duality, empty, context.session.use("class_not_empty")]
        return context.session.glue(
            goal, premises, [goal, never, right(empty), premises[2].conclusion.args[0]]
        )
    return None


def by_witnesses(context: Context, goal: Term, search: Prover) -> Theorem | None:
    """From a known `Exists`, name an index that has the property."""
    for fact in context.stated.values():
        claim = fact.conclusion
        is_denial = claim.op == "Not" and claim.args[0].op == "ForAll"
        if (claim.op == "Exists" or is_denial) and claim not in context.retired:
            binder = claim.args[0] if is_denial else claim
            point, inside = context.entering(binder)
            example = apply("Not", body_at(binder, point)) if is_denial else body_at(binder, point)
            named = inside.supposing(example)
            named.retired |= {claim}
            theorem = search(named, goal)
            return theorem and _without_witness(context, fact, point, example, theorem)
    return None


def _without_witness(
    context: Context, fact: Theorem, point: Term, example: Term, theorem: Theorem
) -> Theorem:
    goal, claim, glue = theorem.conclusion, fact.conclusion, context.session.glue
    denied = apply("Not", goal)
    core = example.args[0] if claim.op == "Not" else example
    no_example = glue(
        core if claim.op == "Not" else apply("Not", core),
        [discharge(example, theorem), assume(denied)],
        [core, goal],
    )
    binder = claim.args[0] if claim.op == "Not" else claim
    none = discharge(denied, generalise(point, binder.args[1], no_example))
    duality = [] if claim.op == "Not" else [_duality(context, claim)[0]]
    universals = [right(none), *(right(d).args[0] for d in duality)]
    return glue(goal, [none, fact, *duality], [goal, binder, *universals])
