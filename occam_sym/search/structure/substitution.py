"""A change of variable in an integral over an interval, a ray or the line."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from occam_sym.kernel.calculus import Derivative
from occam_sym.kernel.logic import chain
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.session import Symbol, backwards, conjunction, forwards, part, right
from occam_sym.search.refuter.solving import inverse
from occam_sym.search.structure.matching import functions
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import LINE, TRUE, Term, all_of, apply, subterms, var

_Y = var("y·")
_MATCHED_FUNCTIONS = (*FREE_FUNCTIONS, "exp", "log", "sqrt", "sin", "cos", "Phi", "pow")


class Ends(NamedTuple):
    """The limits of an integral. None stands for an infinite limit."""

    low: Term | None
    high: Term | None

    @property
    def domain(self) -> Term:
        if self.low is not None and self.high is not None:
            return apply("interval", self.low, self.high)
        condition = self._between(_Y, "<=")
        return LINE if condition is TRUE else Term("where", [_Y, LINE, condition])

    def interior(self, x: Term) -> Term:
        return self._between(x, "<")

    def _between(self, x: Term, relation: str) -> Term:
        pairs = ((self.low, x), (x, self.high))
        return all_of(apply(relation, a, b) for a, b in pairs if a is not None and b is not None)


def ends_of(domain: Term) -> Ends | None:
    if domain.op == "interval":
        return Ends(*domain.args)
    if domain is LINE:
        return Ends(None, None)
    if domain.op != "where" or domain.args[1] is not LINE or domain.args[2].op != "<=":
        return None
    x, (a, b) = domain.args[0], domain.args[2].args
    if x.name not in a.free and b is x:
        return Ends(a, None)
    return Ends(None, b) if a is x and x.name not in b.free else None


def _on_the_line(scope: Scope, ends: Ends, function: tuple[Term, ...]) -> Theorem:
    given = {name: end for name, end in zip("ab", ends, strict=True) if end is not None}
    name = {"ab": "inside_interval", "a": "inside_ray", "b": "inside_left_ray", "": "inside_line"}[
        "".join(given)
    ]
    return scope.session.use(name, **given, F=function)


def changed(scope: Scope, integral: Term, old: Term, new: Term, ends: Ends) -> Theorem | None:
    """Prove that `integral` equals an integral between the `ends`, and that each converges if the other does.

    `old` gives the old variable in terms of the new one, and `new` gives the new in terms of the old. Both are terms
    in the integral's own variable.
    """
    x, domain, _ = integral.args
    before = ends_of(domain)
    if before is None or not scope.session.has("substituted"):
        return None
    u, line = scope.entering(Term("ForAll", [x, LINE, TRUE]))
    inside, point = line.supposing(ends.interior(u)), replace(old, {x: u})
    try:
        slope = Derivative(point, u).slope
    except Rejected:
        return None
    body = inside.normal.of(apply("abs", slope) * body_at(integral, point))
    values: dict[str, Symbol] = {"F": integral.args[::2], "G": (x, old), "H": (x, new), "K": (u, body)}
    theorem = scope.apply("substituted", P=(u, ends.interior(u)), Q=(u, before.interior(u)), **values)
    if theorem is None:
        return None
    return _chained(
        integral,
        _on_the_line(scope, before, integral.args[::2]),
        theorem,
        _on_the_line(scope, ends, (u, body)),
    )


def with_integrand(scope: Scope, integral: Term, body: Term, search: Prover) -> Theorem | None:
    """As `changed`, for another integrand that is the same between the ends."""
    x, ends = integral.args[0], ends_of(integral.args[1])
    if ends is None:
        return None
    lemma = scope.session.use("equal_inside", P=(x, ends.interior(x)), F=integral.args[::2], G=(x, body))
    theorem = searched(scope, lemma, search)
    first, last = (_on_the_line(scope, ends, (x, integrand)) for integrand in (integral.args[2], body))
    return theorem and _chained(integral, first, theorem, last)


def _chained(integral: Term, *links: Theorem) -> Theorem:
    """Each link says that two integrals are equal and converge together."""
    starts = (integral, Term("Integrable", integral.args))
    equal, alike = (chain(start, *(part(link, n) for link in links)) for n, start in enumerate(starts))
    return conjunction(equal, alike)


def between(scope: Scope, goal: Term) -> Iterator[Theorem]:
    """Rewrite one of the goal's two integrals in the variable of the other."""
    integrals = [t for t in outside_binders(goal) if t.op == "integral" and ends_of(t.args[1])]
    for first, second in permutations(integrals, 2) if len(integrals) == 2 else ():
        ends = ends_of(second.args[1])
        for old, new in _variables(first, second):
            if ends and (theorem := changed(scope, first, old, new, ends)):
                if exists := scope.quick(Term("Integrable", first.args)):
                    scope.remember(forwards(part(theorem, 1), exists))
                yield part(theorem, 0)
                return


def converges(scope: Scope, goal: Term) -> Theorem | None:
    """Prove that an integral converges, because a fact says so of the same integral in another variable."""
    integral = Term("integral", goal.args)
    known = [fact for fact in scope.stated if fact.op == "Integrable" and functions(fact) & functions(goal)]
    for fact in known if ends_of(goal.args[1]) else ():
        ends = ends_of(fact.args[1])
        for old, new in _variables(integral, Term("integral", fact.args)):
            theorem = ends and changed(scope, integral, old, new, ends)
            if theorem and (other := scope.quick(right(part(theorem, 1)))):
                return backwards(part(theorem, 1), other)
    return None


def _variables(first: Term, second: Term) -> Iterator[tuple[Term, Term]]:
    x = first.args[0]
    mine, theirs = (
        [t for t in subterms(body_at(i, x)) if t.op in _MATCHED_FUNCTIONS and x.name in t.free]
        for i in (first, second)
    )
    for one, other in (
        (a, b) for a in mine for b in theirs if (a.op, a.name) == (b.op, b.name) and not same(a, b)
    ):
        pairs = [(a, b) for a, b in zip(one.args, other.args, strict=False) if x.name in a.free]
        if len(pairs) == 1 and x.name in pairs[0][1].free and not same(*pairs[0]):
            [(a, b)] = pairs
            if (old := inverse(a, x, b)) is not None and (new := inverse(b, x, a)) is not None:
                yield old, new
