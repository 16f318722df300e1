"""From a bound that holds in one case to a theorem about the user's problem, which the kernel accepts."""

from dataclasses import replace

from occam_sym.checking.decide import foundations
from occam_sym.checking.result import Result
from occam_sym.kernel import statement
from occam_sym.kernel.certificate import write_proof
from occam_sym.kernel.logic import detach, discharge, gather
from occam_sym.kernel.meaning import defined
from occam_sym.kernel.theorem import Theorem
from occam_sym.library import proofs
from occam_sym.relaxation.forms import Form
from occam_sym.relaxation.scope import DeadEnd, Scope
from occam_sym.syntax import show
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import Term, all_of, apply, conjuncts


def close(route: Scope, fact: Theorem, problem: Problem, via: tuple[str, ...]) -> Form:
    task, x = route.task, route.task.unknown
    cases = [f for f in route.added if task.is_case(f) and f in fact.hypotheses]
    conditions = tuple(f for f in route.added if not task.is_case(f) and f in fact.hypotheses)
    scope = replace(route, added=conditions, allows_cases=False)

    def within(a: Term, b: Term) -> Term:
        return a <= b if task.is_upper else a >= b

    def definedness(term: Term) -> list[Theorem]:
        return [scope.establish(part, may_assume=True) for part in conjuncts(defined(term))]

    bound = fact.conclusion.args[task.is_upper]
    definedness(bound)
    premises, opaque = [discharge(all_of(cases), fact)], [bound]
    for pivot in (case.args[1] for case in cases):
        opaque.append(pivot)
        try:
            premises.append(scope.establish(within(pivot, bound)))
        except DeadEnd:
            extreme = "max" if task.is_upper else "min"
            premises.append(scope.use(extreme, x=pivot, y=bound))
            bound = apply(extreme, pivot, bound)
            opaque.append(bound)
    claim = within(x, bound)
    parts = [*definedness(bound), scope.glue(claim, premises, opaque)]
    theorem = _without_provable_conditions(
        scope, gather(statement.goal(replace(problem, claim=claim)), *parts)
    )
    needed = sorted(
        theorem.hypotheses & set(scope.added), key=lambda f: (f.size, sorted(f.free), show(f)[::-1])
    )
    if not task.samples.meeting([*scope.given, *needed]):  # the conditions may contradict the relation
        raise DeadEnd
    narrowed = replace(problem, claim=claim, assumptions=(*problem.assumptions, *needed))
    statement.accept(narrowed, theorem, proofs.statements())
    result = Result(
        "conditional" if needed else "proved",
        replace(problem, claim=claim),
        conditions=tuple(map(show, needed)),
        rests_on=foundations(theorem),
        proof=write_proof(theorem, narrowed),
    )
    return Form(claim, result, via, tuple(needed))


def _without_provable_conditions(scope: Scope, theorem: Theorem) -> Theorem:
    for condition in scope.added:
        others = tuple(f for f in scope.added if f is not condition and f in theorem.hypotheses)
        if condition in theorem.hypotheses and (proof := replace(scope, added=others).prove(condition)):
            theorem = detach(discharge(condition, theorem), proof)
    return theorem
