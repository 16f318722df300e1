"""The tower rule. A conditional mean is a mean under the conditional law, so every lemma on means applies to it."""

from collections.abc import Iterator, Sequence

from occam_sym.kernel.logic import chain, generalise, rebind
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import built, parts
from occam_sym.search.core.linearity import pointwise_equal
from occam_sym.search.core.session import backwards, conjunction, joined, left, part, right
from occam_sym.search.structure.clauses import Clause
from occam_sym.search.structure.matching import entries, functions
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, same
from occam_sym.terms.term import GIVEN, ONE, SAMPLE, Term

_WEIGHTED = {"==": "weighted_value", "<=": "weighted_below", ">=": "weighted_above"}


def as_a_mean(scope: Scope, term: Term) -> Theorem:
    """`ExpectGiven` as a mean under the conditional law, with its condition in normal form."""
    variable, past, outcome = term.args
    s, inside = scope.entering(past)
    plain = inside.normal.term(body_at(past, s))
    if not same(left(plain), right(plain)):
        return rebind(term, "random", generalise(s, SAMPLE, plain))
    return chain(term, scope.session.use("expect_given", X=variable.args[::2], Y=past.args[::2], s=outcome))


def _restated(scope: Scope, mean: Term, theorem: Theorem) -> Theorem | None:
    """Carry the convergence and the value in `theorem` over to `mean`, whose body has the same normal form."""
    x, inside = scope.entering(mean)
    equation = inside.normal.equality(body_at(mean, x), body_at(theorem.conclusion.args[0], x))
    if equation is None:
        return None
    alike = pointwise_equal(scope, mean, x, equation)
    converges = backwards(part(alike, 1), part(theorem, 0))
    value = chain(mean, part(alike, 0), part(theorem, 1))
    return conjunction(converges, value)


def _inner_mean(scope: Scope, mean: Term) -> tuple[Term, Term] | None:
    """The one factor of the body that is a conditional mean, and the product of the others."""
    x, inside = scope.entering(mean)
    c, factors = parts(inside.normal.of(body_at(mean, x)))
    inner = [(f, n) for f, n in factors if f.op == "integral" and f.args[1].name == GIVEN]
    if len(inner) != 1 or inner[0][1] != 1 or inner[0][0].args[1].args[1] is not x:
        return None
    return inner[0][0], built(c, [pair for pair in factors if pair not in inner])


def tower(scope: Scope, mean: Term) -> Theorem | None:
    """Prove that `E[W*E[X | Y]]` converges and equals `E[W*X]`, where Y determines the weight W."""
    found = _inner_mean(scope, mean) if mean.args[1] is SAMPLE else None
    if found is None:
        return None
    (inner, weight), s = found, scope.entering(mean)[0]
    values = {"X": inner.args[::2], "Y": inner.args[1].args[0].args[::2]}
    if weight is ONE:
        theorem = scope.apply("total_mean", **values)
    else:
        theorem = scope.apply("weighted_tower", **values, W=(s, weight))
    return theorem and _restated(scope, mean, theorem)


def nested_tower(scope: Scope, mean: Term) -> Theorem | None:
    """Prove `E[E[X | Z] | Y] == E[X | Y]`, where Z determines Y."""
    found = _inner_mean(scope, mean) if mean.args[1].name == GIVEN else None
    if found is None or found[1] is not ONE:
        return None
    inner, (past, s) = found[0], mean.args[1].args
    more = inner.args[1].args[0].args[::2]
    theorem = scope.apply("tower_nested", X=inner.args[::2], Y=past.args[::2], Z=more, s=s)
    r, inside = scope.entering(mean)
    equation = theorem and inside.normal.equality(body_at(mean, r), body_at(left(theorem), r))
    return theorem and equation and joined(part(pointwise_equal(scope, mean, r, equation), 0), theorem)


def conditional_means(scope: Scope) -> list[Clause]:
    """The facts that bound or fix a conditional mean."""
    return [
        clause
        for clause in scope.clauses()
        if clause.pattern.op in _WEIGHTED and clause.pattern.args[0].op == "ExpectGiven"
    ]


def by_the_past(scope: Scope, means: Sequence[Term]) -> Iterator[Theorem | None]:
    """Bound or evaluate each `E[W*X]` by a fact about `E[X | Y]`, where Y determines W."""
    for clause in conditional_means(scope):
        for mean in means:
            if mean.args[1] is SAMPLE and functions(clause.pattern.args[0].args[0]) <= functions(mean):
                s, inside = scope.entering(mean)
                body = inside.normal.of(body_at(mean, s))
                for fact in inside.instances(clause, entries(body), keeps_premises=False):
                    yield _weighted(scope, mean, fact)


def _weighted(scope: Scope, mean: Term, fact: Theorem) -> Theorem | None:
    s, inside = scope.entering(mean)
    (variable, past, outcome), value = left(fact).args, right(fact)
    c, factors = parts(inside.normal.of(body_at(mean, s)))
    own = dict(parts(inside.normal.of(body_at(variable, s)))[1])
    weight = built(c, [(f, n - own.get(f, 0)) for f, n in factors])
    if outcome is not s or not own.keys() <= dict(factors).keys():
        return None
    values = {"X": variable.args[::2], "Y": past.args[::2], "W": (s, weight), "V": (s, value)}
    theorem = scope.apply(_WEIGHTED[fact.conclusion.op], generalise(s, SAMPLE, fact), **values)
    if theorem:
        scope.remember(theorem)
    return theorem
