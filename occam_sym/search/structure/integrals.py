"""Values of explicit integrals. SymPy proposes an antiderivative, and the kernel checks it."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from occam_sym.kernel.calculus import antiderivative
from occam_sym.kernel.logic import gather
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders, parts
from occam_sym.search.core.linearity import as_combination, linear_parts, separated
from occam_sym.search.core.session import Symbol, joined, part, rewritten, right
from occam_sym.search.structure.matching import entries
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics import proposals
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.term import LINE, ONE, ZERO, Term, all_of, apply, total, unrestricted, var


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


def _table_entry(inside: Scope, domain: Term, x: Term, piece: Term) -> tuple[str, dict[str, Symbol]] | None:
    """The lemma whose integrand may be a multiple of `piece`, with the rate that would make it so."""
    factors = parts(piece)[1]
    power = dict(factors).get(x, 0)
    exponent = total(n * f.args[0] for f, n in factors if f.op == "exp")
    rate = inside.normal.of(replace(exponent + x**2 / 2 if domain is LINE else exponent, {x: ONE}))
    if domain is LINE:
        return "normal_moment", {"t": rate}
    if not 0 <= power <= 2:
        return None
    if domain.op == "from" and domain.args[0] is ZERO:
        r = inside.normal.of(apply("exp", rate))
        return ("exponential_series", "poisson_mean", "poisson_square")[power], {"r" if power else "x": r}
    if domain.op == "where" and domain.args[1] is LINE:
        return ("exponential_mass", "exponential_mean", "exponential_square")[power], {
            "r": inside.normal.of(-rate)
        }
    return None


def _from_the_table(scope: Scope, integral: Term) -> Theorem | None:
    """The moments of the Poisson, exponential and normal laws."""
    domain = integral.args[1]
    if unrestricted(domain).op not in ("line", "from"):
        return None
    x, inside = scope.entering(integral)
    pieces, known = [], []
    for c, piece in linear_parts(inside, body_at(integral, x), x):
        entry = _table_entry(inside, domain, x, piece)
        theorem = entry and scope.apply(entry[0], **entry[1])
        if not theorem or not same(theorem.conclusion.args[0].args[1], domain):
            return None
        integrand = body_at(theorem.conclusion.args[0], x)
        scale, moving = separated(inside.normal.of(integrand), x)
        if moving is not piece:
            return None
        scope.remember(theorem)
        pieces.append((c / scale, integrand))
        known.append(part(theorem, 1))
    combined = as_combination(scope, integral, x, inside, pieces)
    if combined is None:
        return None
    value = joined(part(combined, 1), rewritten(right(part(combined, 1)), *known))
    return gather(all_of([combined.conclusion.args[0], value.conclusion]), combined, value)


def evaluated(scope: Scope, integral: Term, search: Prover) -> Theorem | None:
    """That an integral over an interval or a ray converges, with its value."""
    if is_explicit(integral) and (theorem := _from_the_table(scope, integral)):
        return theorem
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


def values(scope: Scope, formulas: Sequence[Term], search: Prover) -> Iterator[Theorem | None]:
    for term in outside_binders(*formulas):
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
