"""What a variable's law says of a mean: it has two values, is bounded, is independent of others, or has a known
tail.
"""

from collections.abc import Iterator, Sequence

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.independence import as_function, product_mean, random_parts
from occam_sym.search.core.session import part
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.reshaping import needed_bounds
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics.bounded_variables import hoeffdings_lemma
from occam_sym.terms.binding import body_at, same
from occam_sym.terms.term import SAMPLE, Term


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


def products_of_means(scope: Scope, means: Sequence[Term]) -> Iterator[Theorem | None]:
    """The mean of a product of two independent factors."""
    for mean in (t for t in means if t.args[1] is SAMPLE and t.args[2].op == "mul"):
        theorem = product_mean(scope, mean, scope.entering(mean)[0])
        yield theorem and part(theorem, 1)


def moment_bounds(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    for mean, is_small, _ in needed_bounds(scope, goal, ("integral",)):
        yield next(hoeffdings_lemma(scope, mean), None) if is_small else None


def means_by_tails(scope: Scope, goal: Term, search: Prover) -> Iterator[Theorem | None]:
    """A mean is at most the integral of a bound on its tail."""
    for clause in scope.clauses():
        tail = (
            clause.pattern.args[0]
            if clause.pattern.op == "<=" and len(clause.binders) == 1
            else clause.pattern
        )
        if (
            tail is not clause.pattern
            and tail.op == "Pr"
            and tail.args[2].op in (">", ">=")
            and tail.args[2].args[1] is clause.binders[0][0]
        ):
            x, domain, event = tail.args
            mean = Term("integral", [x, domain, event.args[0]])
            if any(same(mean, t) for t in outside_binders(goal)):
                name = "mean_below_tail" if event.op == ">" else "mean_below_closed_tail"
                bound = (clause.binders[0][0], clause.pattern.args[1])
                lemma = scope.session.use(name, D=domain, X=(x, event.args[0]), G=bound)
                yield searched(scope, lemma, search)
