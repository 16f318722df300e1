"""Sums of the same terms that differ in the order of summation, or in where the index starts and ends."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from occam_sym.kernel.logic import chain
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import built, outside_binders, parts, tidied
from occam_sym.search.core.linearity import as_combination, linear_parts, over, required
from occam_sym.search.core.session import forwards, joined, left, part, right
from occam_sym.search.structure import arithmetic
from occam_sym.search.structure.binders import with_body
from occam_sym.search.structure.matching import functions
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, canonical, replace, same
from occam_sym.terms.term import Term, as_term, equal, subterms, var

_MOST_INDICES, _MOST_PEELED = 5, 3


def _inner_sum(term: Term) -> Term | None:
    return next((f for f, n in parts(term)[1] if f.op == "integral" and n > 0), None)


def _count(term: Term) -> int:
    """The number of indices, once every sum has been moved to the front."""
    return sum(n * (1 + _count(f.args[2])) for f, n in parts(term)[1] if f.op == "integral" and n > 0)


def _pulled(scope: Scope, term: Term) -> Theorem:
    """Rewrite a product with sums in it as nested sums around a product without any."""
    inner = _inner_sum(term)
    if inner is None:
        return chain(term)
    c, factors = parts(term)
    rest = built(c, [(f, n - (f is inner)) for f, n in factors])
    x, inside = scope.entering(inner)
    d, own = parts(body_at(inner, x))
    merged = dict(parts(rest)[1])
    for f, n in own:
        merged[f] = merged.get(f, 0) + n
    body = built(c * d, merged.items())
    factor = scope.session.use("sum_factor", D=inner.args[1], c=rest, F=(x, body_at(inner, x)))
    under = joined(required(inside.normal.equality(body_at(left(factor), x), body)), _pulled(inside, body))
    outside = required(scope.normal.equality(term, right(factor)))
    return chain(term, outside, factor, with_body(left(factor), x, under))


def _levels(nest: Term, count: int) -> tuple[list[tuple[Term, Term]], Term]:
    levels = []
    for _ in range(count):
        levels.append((nest.args[0], nest.args[1]))
        nest = nest.args[2]
    return levels, nest


def _symmetric(scope: Scope) -> set[str]:
    """The matrices of which a fact says `A[i, j] == A[j, i]`."""
    pairs = (c.pattern.args for c in scope.clauses() if c.pattern.op == "==" and c.binders)
    return {a.name for a, b in pairs if a.name and len(a.args) > 1 and b is _transposed(a)}


def _transposed(entry: Term) -> Term:
    return entry.with_args([*entry.args[:-2], *entry.args[:-3:-1]])


def _in_order(nest: Term, order: Sequence[int], symmetric: set[str]) -> Term:
    levels, body = _levels(nest, len(order))
    renamed = {levels[level][0]: var(f"#{position}") for position, level in enumerate(order)}
    body = replace(body, renamed)
    turned = {t: min(t, _transposed(t), key=lambda u: u.key) for t in subterms(body) if t.name in symmetric}
    body = tidied(replace(body, turned))
    for level in reversed(order):
        body = Term("integral", [renamed[levels[level][0]], levels[level][1], body])
    return canonical(body)


def _swapped(scope: Scope, nest: Term, depth: int) -> Theorem:
    x, inside = scope.entering(nest)
    body = body_at(nest, x)
    if depth:
        return with_body(nest, x, _swapped(inside, body, depth - 1))
    y, _ = inside.entering(body)
    exchange = scope.apply("sum_exchange", D=body.args[1], C=nest.args[1], F=(y, x, body_at(body, y)))
    return chain(nest, part(required(exchange), 1))


def _reordered(scope: Scope, equation: Theorem, order: Sequence[int]) -> Theorem:
    current = list(range(len(order)))
    for position, level in enumerate(order):
        for depth in reversed(range(position, current.index(level))):
            equation = joined(equation, _swapped(scope, right(equation), depth))
            current[depth : depth + 2] = current[depth + 1], current[depth]
    return equation


def _same_bodies(scope: Scope, a: Term, b: Term, depth: int) -> Theorem:
    if not depth:
        return required(scope.normal.equality(a, b) or scope.quick(equal(a, b)))
    x, inside = scope.entering(a)
    return with_body(a, x, _same_bodies(inside, body_at(a, x), body_at(b, x), depth - 1))


def _is_a_box(nest: Term, count: int) -> bool:
    """Whether no limit of the nested sums depends on another index, so that they can be reordered freely."""
    levels = _levels(nest, count)[0]
    return not any(x.name in domain.free for x, _ in levels for _, domain in levels)


def in_one_order(scope: Scope, sums: Sequence[Term]) -> Iterator[Theorem]:
    """Equations between nested sums: the associativity of matrix products and the symmetry of traces."""
    nested = [t for t in sums if 2 <= _count(t) <= _MOST_INDICES]
    seen: dict[Term, tuple[Theorem, tuple[int, ...]]] = {}
    for term in nested:
        count = _count(term)
        if sum((functions(t), _count(t)) == (functions(term), count) for t in nested) < 2:
            continue
        equation = _pulled(scope, term)
        if not _is_a_box(right(equation), count):
            continue
        scope.session.spend(count**3 / 10)
        forms = {
            _in_order(right(equation), order, _symmetric(scope)): order
            for order in permutations(range(count))
        }
        key = min(forms, key=lambda form: form.key)
        if key in seen:
            first, second = _reordered(scope, *seen[key]), _reordered(scope, equation, forms[key])
            yield chain(left(first), first, _same_bodies(scope, right(first), right(second), count), second)
        seen.setdefault(key, (equation, forms[key]))


def equality(scope: Scope, a: Term, b: Term) -> Theorem | None:
    """For terms whose sums may be nested in either order."""
    sums = [t for t in outside_binders(scope.normal.of(a - b)) if t.op == "integral"]
    return arithmetic.consequence(scope, equal(a, b), list(in_one_order(scope, sums)))


def outermost(scope: Scope, term: Term, domain: Term) -> Theorem | None:
    """Rewrite `term` with its inner sum over `domain` moved to the front."""
    count = _count(term)
    if not 2 <= count <= _MOST_INDICES or same(term.args[1], domain):
        return None
    equation = _pulled(scope, term)
    levels = [n for n, (_, d) in enumerate(_levels(right(equation), count)[0]) if same(d, domain)]
    if not levels or not _is_a_box(right(equation), count):
        return None
    return _reordered(scope, equation, [levels[0], *(n for n in range(count) if n != levels[0])])


def _shift(term: Term) -> int:
    """How far the index in the body runs ahead of the sum's variable: 1 for `Sum(a[t + 1], ...)`."""
    x = var("#index")
    moving = [a for t in subterms(body_at(term, x)) if t.name for a in t.args if x.name in a.free]
    found = [constant(tidied(a - x)) for a in moving if a.op in ("var", "add")]
    return min((int(c) for c in found if c is not None and c.denominator == 1), default=0)


def by_shifts(scope: Scope, sums: Sequence[Term]) -> Iterator[Theorem | None]:
    """Split a sum with terms at t and at t + 1 into several sums. Inner sums stay as they are."""
    for term in (t for t in sums if t.args[1].op == "range"):
        x, inside = scope.entering(term)
        pieces = linear_parts(inside, body_at(term, x), x)
        if len({_shift(over(term, x, piece)) for _, piece in pieces}) > 1:
            theorem = as_combination(scope, term, x, inside, pieces)
            yield theorem and part(theorem, 1)


def aligned(scope: Scope, sums: Sequence[Term]) -> Iterator[Theorem | None]:
    """Bring sums of the same terms over one range, with the leftover terms written out."""
    groups: dict[Term, list[Term]] = {}
    for term in (t for t in sums if t.args[1].op == "range"):
        x, inside = scope.entering(term)
        body = inside.normal.of(body_at(term, x - _shift(term)) if _shift(term) else body_at(term, x))
        groups.setdefault(canonical(Term("integral", [x, Term("reals"), body])), []).append(term)
    for function, group in groups.items():
        if len(group) < 2:
            continue
        f, ends = function.args[::2], []
        for term in group:
            n = _shift(term)
            a, b = (scope.normal.of(end + n) for end in term.args[1].args)
            ends.append((a, b))
            yield scope.apply("sum_shift", a=a, b=b, n=as_term(n), F=f) if n else None
        for a, b in ends[1:]:
            yield from _between(scope, f, ends[0], (a, b))


def _between(
    scope: Scope, f: tuple[Term, ...], one: tuple[Term, Term], other: tuple[Term, Term]
) -> Iterator[Theorem | None]:
    """Split two sums of `f`, so that each is a difference of sums from the earlier start."""
    start = one[0] if scope.quick(one[0] <= other[0]) else other[0]
    for a, b in (one, other):
        if a is not start:
            yield scope.apply("sum_split", a=start, b=a - 1, c=b, F=f)
    low, high = (one[1], other[1]) if scope.quick(one[1] <= other[1]) else (other[1], one[1])
    if low is not high:
        yield scope.apply("sum_split", a=start, b=low, c=high, F=f)


def over_a_wider_domain(scope: Scope, sums: Sequence[Term]) -> Iterator[Theorem]:
    """A sum over a subset of another sum's domain, as a sum over that domain."""
    domains = list(dict.fromkeys(canonical(t.args[1]) for t in sums))
    for term in sums:
        for wider in domains:
            ends = [d.args for d in (term.args[1], wider) if d.op == "range"]
            is_apart = len(ends) == 2 and not scope.quick(ends[0][1] <= ends[1][1])
            if (
                not is_apart
                and not same(wider, term.args[1])
                and (theorem := scope.apply("sum_subset", C=term.args[1], D=wider, F=term.args[::2]))
            ):
                if exists := scope.quick(Term("Integrable", term.args)):
                    scope.remember(forwards(part(theorem, 1), exists))
                yield part(theorem, 0)
                break
