"""What follows from the law of a random variable: that it has two values, or is bounded and one of a family."""

from collections.abc import Iterator, Sequence

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import names, negation, outside_binders
from occam_sym.search.core.independence import as_function, random_parts
from occam_sym.search.structure.clauses import Clause
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.reshaping import needed_bounds
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics.bounded_variables import by_hoeffding, hoeffdings_lemma
from occam_sym.search.tactics.events import chance, within
from occam_sym.terms.binding import body_at
from occam_sym.terms.term import REALS, SAMPLE, Term, apply


def two_values(scope: Scope, formulas: Sequence[Term]) -> Iterator[Theorem | None]:
    """The mean of a function of a variable with two values, such as a coin or a random sign."""
    if not any(clause.pattern.op == "Or" and clause.binders for clause in scope.clauses()):
        return
    for mean in outside_binders(*formulas):
        if mean.op != "integral" or not scope.is_probability(mean.args[1]):
            continue
        x, inside = scope.entering(mean)
        variables = random_parts(body_at(mean, x), x)
        function = as_function(body_at(mean, x), variables[0], x) if variables else None
        for fact in inside.relevant(variables[:1], [0]) if function else ():
            cases = fact.conclusion.args if fact.conclusion.op == "Or" else ()
            values = [c.args[1] for c in cases if c.op == "==" and c.args[0] is variables[0]]
            if function and len(values) == len(cases) == 2:
                a, b = values
                yield scope.apply("two_values", D=mean.args[1], X=(x, variables[0]), F=function, a=a, b=b)


def moment_bounds(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    for mean, is_small, _ in needed_bounds(scope, goal, ("integral",)):
        yield next(hoeffdings_lemma(scope, mean), None) if is_small else None


def tail_bounds(scope: Scope, goal: Term, search: Prover) -> Iterator[Theorem | None]:
    """Hoeffding's inequality or a sub-Gaussian tail, on one side or both, for an event or for its complement."""
    if not any(
        clause.pattern.op == "IndependentFamily" or _bounds_moments(clause) for clause in scope.clauses()
    ):
        return
    for mean, is_small, bound in needed_bounds(scope, goal, ("integral",)):
        if mean.args[1] is SAMPLE and mean.args[2].op == "Indicator":
            x, _ = scope.entering(mean)
            [event] = body_at(mean, x).args
            event = next((body_at(t, x) for t in outside_binders(goal) if t.op == "Pr"), event)
            if is_small:
                yield _tail(scope, chance(mean, x, event), bound, search)
            elif theorem := _tail(scope, chance(mean, x, negation(event)), 1 - bound, search):
                yield within(scope, chance(mean, x, apply("Not", event)), theorem, search)
                yield scope.apply("complement", D=SAMPLE, P=(x, event))


def _bounds_moments(clause: Clause) -> bool:
    return any(domain is REALS for _, domain in clause.binders) and {"exp", "integral"} <= names(
        clause.pattern
    )


def _one_tail(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    """The variance of a sub-Gaussian tail is the one that gives just this bound."""
    if (theorem := by_hoeffding(scope, atom, bound, search)) or not any(
        map(_bounds_moments, scope.clauses())
    ):
        return theorem
    x, _, event = atom.args
    large, small = event.args if event.op[0] == ">" else event.args[::-1]
    if x.name in small.free:
        return None
    v = scope.normal.of(-(small**2) / (2 * apply("log", bound)))
    tail = searched(scope, scope.session.use("sub_gaussian_bound", Y=(x, large), u=small, v=v), search)
    enough = tail and search(scope, tail.conclusion.args[1] <= bound)
    if not (tail and enough):
        return None
    wider = scope.session.glue(
        tail.conclusion.args[0] <= bound, [tail, enough], [*tail.conclusion.args, bound]
    )
    return within(scope, atom, wider, search)


def _tail(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    x, _, event = atom.args
    if event.op not in ("<", "<=", ">", ">="):
        return None
    large, small = event.args if event.op[0] == ">" else event.args[::-1]
    if large.op != "abs":
        return _one_tail(scope, atom, bound, search)
    up, down = (Term(event.op.replace("<", ">"), [u, small]) for u in (large.args[0], -large.args[0]))
    first = _one_tail(scope, chance(atom, x, up), bound / 2, search)
    second = first and _one_tail(scope, chance(atom, x, down), bound / 2, search)
    union = second and scope.apply("union_of_two", D=SAMPLE, P=(x, up), Q=(x, down))
    if not (first and second and union):
        return None
    either = union.conclusion.args[0]
    opaque = [either, bound, *union.conclusion.args[1].args]
    return within(scope, atom, scope.session.glue(either <= bound, [first, second, union], opaque), search)
