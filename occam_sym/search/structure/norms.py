"""Where the triangle inequality and that of Cauchy and Schwarz apply. A vector is the body of a sum of squares."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import built, outside_binders, parts
from occam_sym.search.core.linearity import summands
from occam_sym.search.core.session import Symbol
from occam_sym.search.structure.combinations import multiples, triangles
from occam_sym.search.structure.pairs import polarities
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, canonical, same
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import ONE, ZERO, Term, subterms

_MOST_VECTORS, _MOST_SUMS = 6, 8


def inequalities(scope: Scope, goal: Term, facts: Sequence[Term]) -> Iterator[Theorem | None]:
    own = [t for t in outside_binders(goal) if t.op == "integral"]
    sums = list({canonical(t): t for t in [*own, *outside_binders(*facts)] if t.op == "integral"}.values())
    roots = {canonical(t.args[0]) for t in outside_binders(goal, *facts) if t.op == "sqrt"}
    bounded = {canonical(t.args[0]) for t, sign in polarities(goal) if t.op == "sqrt" and sign < 0}
    for domain in dict.fromkeys(canonical(t.args[1]) for t in own):
        alike = [t for t in sums if same(t.args[1], domain)][:_MOST_SUMS]
        yield from _cauchy_schwarz(scope, alike, own)
        norms = [t for t in alike if canonical(t) in roots and _root(t.args[2]) is not None]
        yield from _of_two_norms(scope, goal, [t for t in norms if t in own and canonical(t) not in bounded])
        yield from _triangles(scope, norms[:_MOST_VECTORS], bounded) if len(norms) > 1 else ()
        nested = [
            t for t in alike if t.args[2].op == "integral" and t.args[1].op == t.args[2].args[1].op == "range"
        ]
        yield from _of_matrices(scope, nested, roots) if len(nested) > 1 else ()


def _root(body: Term) -> Term | None:
    c, factors = parts(body)
    return (
        built(1, [(f, n // 2) for f, n in factors])
        if c == 1 and all(n % 2 == 0 for _, n in factors)
        else None
    )


def _cauchy_schwarz(scope: Scope, sums: list[Term], own: list[Term]) -> Iterator[Theorem | None]:
    """Find three sums such that the term of one is the geometric mean of the other two terms, of which one may be 1."""
    x, inside = scope.entering(sums[0])
    domain = sums[0].args[1]
    bodies = [body_at(t, x) for t in sums]
    normal = {body: inside.normal.of(body) for body in bodies}
    ones = [ONE] if domain.op == "range" or scope.is_probability(domain) or ONE in bodies else []
    for middle in (body for body, t in zip(bodies, sums, strict=True) if t in own):
        square = inside.normal.of(middle**2)
        for f, g in combinations([*(b for b in bodies if b is not middle and b is not ONE), *ones], 2):
            scope.session.spend(0.05)
            if inside.normal.of(normal.get(f, f) * normal.get(g, g)) is square:
                yield scope.apply("cauchy_schwarz_roots", D=domain, F=(x, f), G=(x, g), H=(x, middle))


def _of_two_norms(scope: Scope, goal: Term, norms: list[Term]) -> Iterator[Theorem | None]:
    """A product of two norms bounds their inner product, which may hide in the argument of a Lipschitz function."""
    arguments = subterms(*(t for t in outside_binders(goal) if t.op in FREE_FUNCTIONS))
    if len(norms) == 2 and any(t.op == "integral" for t in arguments):
        x, _ = scope.entering(norms[0])
        f, g = (body_at(t, x) for t in norms)
        if (u := _root(f)) and (v := _root(g)):
            yield scope.apply("cauchy_schwarz_roots", D=norms[0].args[1], F=(x, f), G=(x, g), H=(x, u * v))


def _triangles(scope: Scope, norms: list[Term], bounded: set[Term]) -> Iterator[Theorem | None]:
    """`bounded` has the sums of squares whose roots the goal bounds from above."""
    x, inside = scope.entering(norms[0])
    vectors = {u: canonical(t) for t in norms if (u := _root(body_at(t, x))) is not None}

    def triangle(h: Term, f: Term, g: Term) -> Theorem | None:
        """The lemma is about squares, so that the signs of the vectors do not matter."""
        for s, r in product((1, -1), repeat=2):
            if inside.normal.of(h - s * f - r * g) is ZERO:
                values: dict[str, Symbol] = {
                    "H": (x, h),
                    "F": (x, f),
                    "G": (x, g),
                    "a": s * ONE,
                    "b": r * ONE,
                }
                return scope.apply("norm_triangle", D=norms[0].args[1], **values)
        return None

    for h in vectors:
        others = [u for u in vectors if u is not h]
        found = list(filter(None, (triangle(h, f, g) for f, g in combinations(others, 2))))
        yield from found
        if not found:
            pieces = multiples(inside, h, others, x.free) if vectors[h] in bounded else []
            pieces = pieces if len(pieces) > 1 else summands(h)
            yield from (triangle(*three) for three in triangles(h, pieces) if len(pieces) <= _MOST_VECTORS)


def _of_matrices(scope: Scope, sums: list[Term], roots: set[Term]) -> Iterator[Theorem | None]:
    """The same two inequalities for the Frobenius norm, which is the root of a double sum of squares."""
    i, rows = scope.entering(sums[0])
    k, inside = rows.entering(body_at(sums[0], i))
    alike = [t for t in sums if same(body_at(t, i).args[1], body_at(sums[0], i).args[1])]
    bodies = {t: body_at(body_at(t, i), k) for t in alike}
    matrices = [u for t, body in bodies.items() if canonical(t) in roots and (u := _root(body)) is not None]
    shape: dict[str, Symbol] = dict(
        zip("abcd", (*sums[0].args[1].args, *body_at(sums[0], i).args[1].args), strict=True)
    )
    for f, g in combinations(matrices, 2):
        yield scope.apply("frobenius_cauchy_schwarz", **shape, F=(i, k, f), G=(i, k, g))
    for h in matrices:
        pairs = combinations([u for u in matrices if u is not h], 2)
        for (f, g), s, r in product(pairs, (1, -1), (1, -1)):
            if inside.normal.of(h - s * f - r * g) is ZERO:
                entries: dict[str, Symbol] = {"H": (i, k, h), "F": (i, k, f), "G": (i, k, g)}
                yield scope.apply("frobenius_triangle", **shape, **entries, s=s * ONE, r=r * ONE)
