"""Values of explicit integrals. SymPy proposes an antiderivative, and the kernel checks it."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from occam_sym.kernel.calculus import antiderivative
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders, parts
from occam_sym.search.core.linearity import linear_parts
from occam_sym.search.core.session import part
from occam_sym.search.structure.matching import entries
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics import proposals
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.term import LINE, Term, apply, total, var


def is_explicit(binder: Term) -> bool:
    x = var("#x")
    return not any(x.name in entry.free for entry in entries(body_at(binder, x)))


def _proposed(scope: Scope, integral: Term) -> tuple[Term, Term] | None:
    point, inside = scope.entering(integral)
    x, terms = scope.session.fresh(integral.args[0]), []
    for c, piece in linear_parts(inside, body_at(integral, point), point):
        powers = dict(parts(piece)[1])
        halves = 2 * powers.pop(point, 0) + powers.pop(apply("sqrt", point), 0) + 2
        if powers or not halves:
            break
        terms.append(c * (apply("sqrt", x) ** halves if halves % 2 else x ** (halves // 2)) * 2 / halves)
    else:
        return x, total(terms)
    return proposals.antiderivative(scope, integral)


def evaluated(scope: Scope, integral: Term, search: Prover) -> Theorem | None:
    """That an integral over an interval or a ray converges, with its value."""
    domain = integral.args[1]
    is_a_ray = domain.op == "where" and domain.args[1] is LINE and domain.args[2].args[1:] == domain.args[:1]
    found = (
        _proposed(scope, integral)
        if (domain.op == "interval" or is_a_ray) and is_explicit(integral)
        else None
    )
    if found is None:
        return None
    x, g = found
    f = body_at(integral, x)
    if not is_a_ray:
        return searched(scope, antiderivative(Term("integral", [x, domain, f]), g), search)
    a = domain.args[2].args[0]
    b, inside = scope.entering(integral)
    finite = searched(inside, antiderivative(Term("integral", [x, apply("interval", a, b), f]), g), search)
    if finite is None:
        return None
    inside.remember(finite)
    # The antiderivative is to vanish at infinity, at least as fast as 1/b does.
    for scale in (1, 4):
        size = -replace(g, {x: a}) + replace(g, {x: a}) ** 2 / replace(f, {x: a})
        lemma = scope.session.use("integral_over_ray", a=a, F=(x, f), G=(x, g), c=scale * size)
        if theorem := searched(scope, lemma, search):
            return theorem
    return None


def values(scope: Scope, formula: Term, search: Prover) -> Iterator[Theorem | None]:
    for term in outside_binders(formula):
        if term.op == "integral" and term not in scope.compared:
            theorem = evaluated(scope, term, search)
            yield theorem and part(theorem, 1)


def adjacent(scope: Scope, sums: Sequence[Term]) -> Iterator[Theorem | None]:
    """An integral as two, where another of the same function ends within its interval."""
    over_intervals = [t for t in sums if t.args[1].op == "interval"]
    for whole, piece in permutations(over_intervals, 2):
        ends = whole.args[1].args
        inner = [end for end in piece.args[1].args if end not in ends]
        if len(inner) == 1 and same(piece.with_args([piece.args[0], whole.args[1], piece.args[2]]), whole):
            yield scope.apply("integral_split", a=ends[0], b=inner[0], c=ends[1], F=whole.args[::2])
