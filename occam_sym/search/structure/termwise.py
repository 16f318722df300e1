"""Compares sums term by term. A goal that is not linear in them is replaced by its tangent, as for Jensen's."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from occam_sym.kernel.calculus import Derivative
from occam_sym.kernel.logic import chain, generalise
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import atoms, names, outside_binders, solved_for
from occam_sym.search.core.linearity import combination, over
from occam_sym.search.core.session import part, right
from occam_sym.search.structure import arithmetic
from occam_sym.search.structure.binders import mass, with_body
from occam_sym.search.structure.matching import entries
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, canonical, replace, same
from occam_sym.terms.signature import BINDERS, NUMBER, RELATIONS
from occam_sym.terms.term import ONE, ZERO, Term, equal, larger_and_smaller, total, var

Pieces = list[tuple[Term, Term]]  # each a factor, and a sum
Known = tuple[Term, Term, str]  # a sum, a value, and how the sum compares with it

_MOST_CONSTRAINTS = 2


def surplus(scope: Scope, goal: Term) -> Term:
    """The normal form of the side that is to be the larger, minus the other side."""
    a, b = goal.args
    return scope.normal.of(b - a if goal.op[0] == "<" else a - b)


def by_terms(scope: Scope, goal: Term, facts: Sequence[Theorem], search: Prover) -> Theorem | None:
    if goal.op == "!=":
        return None
    g = surplus(scope, goal)
    sums = [t for t in outside_binders(g) if t.op == "integral" and t not in scope.compared]
    for domain in dict.fromkeys(canonical(t.args[1]) for t in sums):
        alike = [t for t in sums if same(t.args[1], domain)]
        for pieces in _linear_bounds(scope, goal, g, alike, facts):
            if (linear := _summed(scope, goal, pieces, search)) and (
                theorem := arithmetic.consequence(scope, goal, [linear, *facts])
            ):
                return theorem
    return None


def _tangent(scope: Scope, g: Term, sums: list[Term]) -> tuple[Pieces, Term] | None:
    """The tangent of g in the sums: each sum with its slope, and the constant that is left."""
    binders = dict.fromkeys([*sums, *(t for t in outside_binders(g) if t.op in BINDERS and t.sort == NUMBER)])
    holes = {binder: var(f"#sum{n}") for n, binder in enumerate(binders)}
    filled = {hole: binder for binder, hole in holes.items()}
    tangents = [Derivative(replace(g, holes), holes[atom], of_unknowns=True) for atom in sums]
    if not all(scope.quick(replace(tangent.smooth, filled)) for tangent in tangents):
        return None
    pieces = [
        (scope.normal.of(replace(t.slope, filled)), atom) for t, atom in zip(tangents, sums, strict=True)
    ]
    return pieces, scope.normal.of(g - total(c * atom for c, atom in pieces))


def _linear_bounds(
    scope: Scope, goal: Term, g: Term, sums: list[Term], facts: Sequence[Theorem]
) -> Iterator[Pieces]:
    """Combinations of sums over one domain that are at most g, by the facts."""
    tangent = _tangent(scope, g, sums)
    if tangent is None:
        return
    pieces, rest = tangent
    known = list(_known_sums(scope, sums[0], facts))
    ones = over(sums[0], sums[0].args[0], ONE)
    size = mass(scope, ones.args[1])
    weights = [(atom, value) for atom, value, relation in known if relation == "==" and atom not in sums]
    weights += [(ones, scope.normal.of(right(size)))] if size else []
    if rest is ZERO:
        yield pieces
    else:
        for atom, value in weights:
            if not any(t.op == "integral" and t not in sums for t in atoms(rest)) and scope.quick(value > 0):
                yield [*pieces, (scope.normal.of(rest / value), atom)]
        if goal.op != "==" and scope.quick(rest >= 0):
            yield pieces
        yield from _with_multipliers(scope, pieces, rest, known, weights, "log" in names(g))
    # As with Lagrange multipliers, what is known of other sums is taken away or added.
    others = [k for k in known if k[0] not in sums][:_MOST_CONSTRAINTS] if goal.op != "==" else []
    for signs in product(*({"==": (1, -1, 0), "<": (1, 0), ">": (-1, 0)}[k[2]] for k in others)):
        used = [(n, atom, value) for n, (atom, value, _) in zip(signs, others, strict=True) if n]
        if used and scope.quick(rest + total(n * value for n, _, value in used) * -1 >= 0):
            yield [*pieces, *((n * ONE, atom) for n, atom, _ in used)]


def _with_multipliers(
    scope: Scope, pieces: Pieces, rest: Term, known: list[Known], weights: Pieces, has_logs: bool
) -> Iterator[Pieces]:
    """Extend the pieces by writing `rest` as a combination of two sums whose values or bounds are known."""
    weights = [(atom, value) for atom, value in weights if scope.quick(value > 0)]
    if any(t.op == "integral" for t in atoms(rest)):
        return
    for atom, value, relation in known:
        if relation != "==" and weights and value in atoms(rest):
            (weight, size), base = weights[-1], replace(rest, {value: ZERO})
            slope = scope.normal.of(replace(rest, {value: ONE}) - base)
            yield [*pieces, (slope, atom), (scope.normal.of(base / size), weight)]
        elif weights and value in atoms(rest) and value.free and atom not in [piece for _, piece in pieces]:
            # As in Jensen's inequality, with the mean that a fact gives for the point of the tangent.
            (weight, size), hole = weights[-1], var("#value")
            slope = replace(
                Derivative(replace(rest, {value: hole}), hole, of_unknowns=True).slope, {hole: value}
            )
            base = scope.normal.of((rest - slope * value) / size)
            yield [*pieces, (scope.normal.of(slope), atom), (base, weight)]
    for (one, a), (other, b) in islice(combinations(weights[::-1], 2), 3):
        # The tangent of p*log(p/q) takes p away and adds q.
        for share in (rest - 1, ONE) if has_logs else (rest / 2,):
            yield [*pieces, (scope.normal.of(share / b), other), (scope.normal.of((rest - share) / a), one)]


def _known_sums(scope: Scope, like: Term, facts: Sequence[Theorem]) -> Iterator[Known]:
    """Each sum over this domain that a fact bounds or fixes, with the bound and with `<`, `>` or `==`."""
    for fact in scope.normalised(facts):
        formula = fact.normal.conclusion
        sums = [t for t in atoms(formula) if t.op == "integral" and same(t.args[1], like.args[1])]
        line = solved_for(formula.args[0], sums[0]) if formula.op in RELATIONS and len(sums) == 1 else None
        if line and (slope := constant(line[0])) and formula.op != "!=":
            value = scope.normal.of(line[1])
            if value is not ZERO or formula.op == "==":
                yield (
                    sums[0],
                    value,
                    "==" if formula.op == "==" else "<>"[(formula.op[0] == "<") != (slope > 0)],
                )


def _summed(scope: Scope, goal: Term, pieces: Pieces, search: Prover) -> Theorem | None:
    """Prove that the combination of sums has the goal's sign, because the combination of their terms has it
    everywhere.
    """
    first = pieces[0][1]
    x, inside = scope.entering(first)
    combined = combination(scope, first, x, [(c, body_at(atom, x)) for c, atom in pieces])
    if combined is None:
        return None
    value, domain = part(combined, 1), first.args[1]
    whole = value.conclusion.args[0]
    body = body_at(whole, x)
    is_strict = goal.op in ("<", ">") and (domain.op == "range" or scope.is_probability(domain))
    before, inside.compared = inside.compared, scope.compared | {atom for _, atom in pieces}
    try:
        each = search(inside, equal(body, 0) if goal.op == "==" else body > 0 if is_strict else body >= 0)
    finally:
        inside.compared = before
    if each is None:
        return None
    if goal.op == "==":
        return chain(
            right(value), value, with_body(whole, x, each), part(scope.session.use("sum_zero", D=domain), 1)
        )
    scope.remember(generalise(x, domain, each))
    scope.remember(part(combined, 0))
    sign = arithmetic.sign(scope, whole, ">" if is_strict else ">=")
    if sign is None:
        return None
    linear = Term(sign.conclusion.op, [right(value), ZERO])
    return scope.session.glue(linear, [sign, value], [sign.conclusion.args[0], *value.conclusion.args])


def summed_facts(scope: Scope, sums: Sequence[Term]) -> Iterator[Theorem | None]:
    """Each comparison that is known of the terms of one of the sums, summed up."""
    for term in sums:
        x, inside = scope.entering(term)
        for fact in inside.relevant([body_at(term, x)], [2]):
            formula = fact.conclusion
            if formula.op in ("<", "<=", "==", ">=", ">") and any(x.name in e.free for e in entries(formula)):
                large, small = larger_and_smaller(formula)
                if formula.op == "==":
                    yield with_body(over(term, x, small), x, fact)
                else:
                    weak = scope.session.glue(small <= large, [fact], formula.args)
                    everywhere = generalise(x, term.args[1], weak)
                    yield scope.apply("sum_monotone", everywhere, D=term.args[1], F=(x, small), G=(x, large))
