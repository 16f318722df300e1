"""Applies the laws of an abstract norm, which the facts state, to the vectors and matrices of a goal.

The *code* of an array is the `Vector` term that stands for it as a whole.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import cast

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.forms import built, outside_binders, parts
from occam_sym.search.core.linearity import limits, summands
from occam_sym.search.core.session import backwards, rewritten, right
from occam_sym.search.structure import arithmetic
from occam_sym.search.structure.binders import with_body
from occam_sym.search.structure.clauses import Clause
from occam_sym.search.structure.combinations import multiples, triangles
from occam_sym.search.structure.matching import best_values, entries, functions
from occam_sym.search.structure.pairs import polarities
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import ONE, REALS, ZERO, Term

_MOST_ARRAYS, _MOST_PIECES = 6, 4


def _is_of_an_array(term: Term) -> bool:
    return term.op in FREE_FUNCTIONS and len(term.args) == 1 and term.args[0].op == "Vector"


def _is_about_two(clause: Clause, relation: str, outer: str) -> bool:
    """Whether the clause is about two arguments, as the triangle inequality and homogeneity are."""
    pattern = clause.pattern
    is_of_two = [domain for _, domain in clause.binders] == [REALS, REALS] and pattern.op == relation
    return is_of_two and _is_of_an_array(pattern.args[0]) and pattern.args[1].op == outer


class _Arrays:
    """Arrays of one shape, each as its entry at common indices."""

    def __init__(self, scope: Scope, like: Term) -> None:
        self.inside, self.binders = scope, list[tuple[Term, Term]]()
        while like.op == "Vector":
            index, self.inside = self.inside.entering(like)
            self.binders.append((index, like.args[1]))
            like = body_at(like, index)

    def entry(self, code: Term) -> Term | None:
        for index, domain in self.binders:
            if code.op != "Vector" or not same(code.args[1], domain):
                return None
            code = body_at(code, index)
        return code

    def code(self, entry: Term) -> Term:
        for index, domain in reversed(self.binders):
            entry = Term("Vector", [index, domain, entry])
        return entry

    def scaled(self, entry: Term) -> tuple[Term, Term]:
        """The factor that has no index, and the rest."""
        (c, factors), indices = parts(self.inside.normal.of(entry)), {index.name for index, _ in self.binders}
        fixed = [(f, n) for f, n in factors if indices.isdisjoint(f.free)]
        return built(c, fixed), built(1, [pair for pair in factors if pair not in fixed])

    def splits(self, whole: Term, others: Sequence[Term], is_bounded: bool) -> list[tuple[Term, Term]]:
        """Pairs that add up to `whole`: two of the `others` up to their signs, or else its terms one by one.

        If the goal bounds its norm, those terms are multiples of the `others` where that is possible.
        """
        signed = ((s * f, r * g) for f, g in combinations(others, 2) for s, r in product((1, -1), repeat=2))
        found = [(f, g) for f, g in signed if self.inside.normal.of(whole - f - g) is ZERO]
        indices = {index.name for index, _ in self.binders}
        pieces = multiples(self.inside, whole, others, indices) if is_bounded and not found else []
        if len(pieces) < 2:
            pieces = summands(whole) if len(summands(whole)) <= _MOST_PIECES else []
        return found or [(first, rest) for _, first, rest in triangles(whole, pieces)]


def instances(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    norms = [term for term in outside_binders(goal) if _is_of_an_array(term)]
    for triangle in (c for c in scope.clauses() if norms and _is_about_two(c, "<=", "add")):
        like = triangle.pattern.args[0]
        factor = (c for c in scope.clauses() if _is_about_two(c, "==", "mul") and _has_the_shape(c, like))
        if (law := next(factor, None)) is None:
            continue
        arrays = _Arrays(scope, like.args[0])
        found = [arrays.entry(norm.args[0]) for norm in norms if norm.name == like.name]
        known = [entry for entry in found if entry is not None][:_MOST_ARRAYS]
        small = [norm for norm, sign in polarities(goal) if sign < 0 and norm.name == like.name]
        bounded = {arrays.entry(norm.args[0]) for norm in small}
        pairs = [
            pair
            for whole in known
            for pair in arrays.splits(whole, [e for e in known if e is not whole], whole in bounded)
        ]
        for pair in pairs:
            yield _at(scope, triangle, *map(arrays.code, pair))
        for entry in dict.fromkeys([*known, *(entry for pair in pairs for entry in pair)]):
            c, rest = arrays.scaled(entry)
            yield None if c is ONE else _at(scope, law, c, arrays.code(rest))
        for entry in (entry for entry in known if entry in bounded):
            yield from _of_a_sum(scope, goal, like, arrays, entry, law)
    yield from _operator_norm_bounds(scope, goal, norms)


def _of_a_sum(
    scope: Scope, goal: Term, like: Term, arrays: _Arrays, entry: Term, law: Clause
) -> Iterator[Theorem | None]:
    """The norm of a finite sum is at most the sum of the norms, by induction on its last index."""
    wholes = [
        part for part in (entry.args if entry.op in ("mul", "div") else [entry]) if part.op == "integral"
    ]
    domains = [t.args[1] for t in outside_binders(goal) if t.op == "integral"]
    for whole in (t for t in wholes if t.args[1].op == "range" and any(same(t.args[1], d) for d in domains)):
        (i, domain, body), n = whole.args, scope.entering(whole)[0]
        start = whole.with_args([i, domain.with_args([domain.args[0], n]), body])
        so_far, each = (like.with_args([arrays.code(part)]) for part in (start, replace(body, {i: n})))
        lemma = scope.session.use("sum_of_rises", **limits(whole), G=(n, so_far), F=(n, each))
        *_, base, steps = lemma.conclusion.args[0].args
        nothing = _at(scope, law, ZERO, arrays.code(ZERO))
        first = nothing and arithmetic.consequence(scope, base, [nothing])
        later = first and scope.for_all(steps, partial(body_at, steps), _induction_step)
        yield first and later and scope.discharged(lemma, [first, later])


def _induction_step(context: Context, goal: Term) -> Theorem | None:
    scope = cast(Scope, context)
    if (apart := _last_term_apart(scope, goal.args[0].args[0])) is None:
        return None
    spelled = rewritten(goal, apart)
    laws = list(filter(None, instances(scope, right(spelled))))
    theorem = arithmetic.consequence(scope, right(spelled), laws)
    return theorem and backwards(spelled, theorem)


def _last_term_apart(scope: Scope, code: Term) -> Theorem | None:
    if code.op != "Vector":
        return scope.apply("sum_last", **limits(code), F=code.args[::2])
    index, inside = scope.entering(code)
    equation = _last_term_apart(inside, body_at(code, index))
    return equation and with_body(code, index, equation)


def _has_the_shape(clause: Clause, like: Term) -> bool:
    value = clause.pattern.args[0]
    return value.name == like.name and same(value.args[0].args[1], like.args[0].args[1])


def _at(scope: Scope, clause: Clause, *points: Term) -> Theorem | None:
    return scope.instance(clause, {x: point for (x, _), point in zip(clause.binders, points, strict=True)})


def _operator_norm_bounds(scope: Scope, goal: Term, norms: Sequence[Term]) -> Iterator[Theorem | None]:
    """Instances of `|A x| <= |A| |x|`, for each vector x whose Euclidean norm is in the goal."""
    squares = [t for t in outside_binders(goal) if t.op == "integral" and t.args[2].op == "pow"]
    vectors = [Term("Vector", [*t.args[:2], t.args[2].args[0]]) for t in squares if t.args[1].op == "range"]
    found = list(filter(None, _stretched(scope, vectors, norms)))
    # The image Bx may be stretched in turn, as in `|A B x|`.
    images = [
        Term("Vector", [*t.args[:2], t.args[2].args[0]])
        for t in (f.conclusion.args[0].args[0] for f in found)
    ]
    yield from (*found, *_stretched(scope, images if len(norms) > 1 else [], norms))
    # A bilinear form is the inner product of an image with another vector.
    has_a_form = any(t.op == "integral" and t not in squares for t in outside_binders(goal))
    for image, vector in product(images, vectors) if has_a_form else ():
        if same(image.args[1], vector.args[1]):
            k = scope.entering(vector)[0]
            f, g = body_at(vector, k), body_at(image, k)
            yield scope.apply(
                "cauchy_schwarz_roots", D=vector.args[1], F=(k, f**2), G=(k, g**2), H=(k, f * g)
            )


def _stretched(scope: Scope, vectors: Sequence[Term], norms: Sequence[Term]) -> Iterator[Theorem | None]:
    for clause in scope.clauses() if norms and vectors else ():
        small, large = clause.pattern.args if clause.pattern.op == "<=" else (ZERO, ZERO)
        if (
            small.op != "sqrt"
            or large.op != "mul"
            or not _is_of_an_array(large.args[0])
            or not clause.binders
        ):
            continue
        outer = {x for x, _ in clause.binders[:-1]}
        for norm in (norm for norm in norms if functions(norm) == functions(large.args[0])):
            for guess in (
                best_values(
                    [e for e in entries(large.args[0]) if e.op in FREE_FUNCTIONS][:1], entries(norm), 1
                )
                if outer
                else [{}]
            ):
                if guess.keys() == outer:
                    columns = norm.args[0].args[2].args[1]
                    fitting = (vector for vector in vectors[:_MOST_ARRAYS] if same(vector.args[1], columns))
                    yield from (scope.instance(clause, guess | {clause.binders[-1][0]: v}) for v in fitting)
