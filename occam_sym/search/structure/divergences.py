"""Relative entropy and total variation as sums of densities: Pinsker, Donsker-Varadhan and their kin.

A *test* is a bounded function whose means under the two densities are compared. A density may be 0 at some points.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from occam_sym.kernel.logic import chain
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import built, names, outside_binders, parts
from occam_sym.search.core.session import Symbol, forwards, part
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics.bounded_variables import ranges
from occam_sym.terms.binding import body_at, same
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import ONE, ZERO, Term, equal, subterms

_MOST_PAIRS, _MOST_TESTS = 2, 2


def _ratio_in(term: Term) -> tuple[Term, Term] | None:
    """The p and q of p*log(p/q)."""
    is_a_product = term.op == "mul" and len(term.args) == 2 and term.args[1].op == "log"
    ratio = term.args[1].args[0] if is_a_product else term
    return (
        (ratio.args[0], ratio.args[1])
        if ratio.op == "div" and is_a_product and ratio.args[0] is term.args[0]
        else None
    )


def unguarded(scope: Scope, total: Term) -> Theorem | None:
    """Drop the case `p == 0` from a relative entropy, since its term is 0 there anyway."""
    x, domain, body = total.args
    pair = _ratio_in(body.args[0]) if body.op == "Piecewise" else None
    theorem = pair and scope.apply("guarded_terms", D=domain, P=(x, pair[0]), Q=(x, pair[1]))
    if not theorem or not same(theorem.conclusion.args[0].args[0], total):
        return None
    if exists := scope.quick(Term("Integrable", total.args)):
        scope.remember(forwards(part(theorem, 1), exists))
    return chain(total, part(theorem, 0))


def _pairs(scope: Scope, sums: Sequence[Term]) -> Iterator[tuple[Term, Term, Term, bool]]:
    """Each sum that compares two densities p and q: the sum, p, q, and whether it is their relative entropy."""
    for total in sums:
        body = body_at(total, scope.entering(total)[0])
        if pair := _ratio_in(body.args[0] if body.op == "Piecewise" else body):
            yield total, *pair, True
        elif body.op == "abs" and body.args[0].op == "add" and len(body.args[0].args) == 2:
            p, other = body.args[0].args
            if p.op in FREE_FUNCTIONS and other.op == "neg" and other.args[0].op in FREE_FUNCTIONS:
                yield total, p, other.args[0], False


def _tests(scope: Scope, like: Term, sums: Sequence[Term], densities: Sequence[Term]) -> list[Term]:
    """The functions that the `sums` over the domain of `like` average under one of the `densities`."""
    x, _ = scope.entering(like)
    found: dict[Term, None] = {}
    for total in sums:
        c, factors = parts(body_at(total, x))
        rest = [(f, n) for f, n in factors if f not in densities]
        if same(total.args[1], like.args[1]) and rest and sum(n for f, n in factors if f in densities) == 1:
            found[built(c, rest)] = None
    return [w for w in found if not set(densities) & set(subterms(w))][:_MOST_TESTS]


def inequalities(scope: Scope, formulas: Sequence[Term]) -> Iterator[Theorem | None]:
    sums = [t for t in outside_binders(*formulas) if t.op == "integral" and t not in scope.compared]
    for total, p, q, is_entropy in islice(_pairs(scope, sums), _MOST_PAIRS):
        x, inside = scope.entering(total)
        pair: dict[str, Symbol] = {"D": total.args[1], "P": (x, p), "Q": (x, q)}
        swapped = pair | {"P": pair["Q"], "Q": pair["P"]}
        tests = _tests(scope, total, sums, (p, q))
        spans = [(w, *span) for w in tests for span in islice(_ranges(inside, w, x), 1)]
        if spans or not is_entropy:
            yield scope.apply("distance_range", **pair)
        for w, a, b in spans:
            yield from (scope.apply("mean_gap", **one, W=(x, w), a=a, b=b) for one in (pair, swapped))
            if is_entropy and "kl" in names(formulas[0]):
                yield scope.apply("data_processing", **pair, W=(x, w))
        for factors in (parts(w)[1] for w in _tests(scope, total, sums, (q,)) if is_entropy):
            if all(factor.op == "exp" for factor, _ in factors):
                exponent = sum((n * factor.args[0] for factor, n in factors), ZERO)
                yield scope.apply("donsker_varadhan", **pair, F=(x, inside.normal.of(exponent)))
        if is_entropy and spans:
            yield scope.apply("pinsker_inequality", **pair)
            yield scope.apply("bretagnolle_huber_inequality", **pair) if "exp" in names(formulas[0]) else None


def is_a_test(goal: Term) -> bool:
    """Whether the goal bounds probabilities by the exponential of a relative entropy, as Bretagnolle-Huber does."""
    powers = (t for t in outside_binders(goal) if t.op == "exp")
    return "Indicator" in names(goal) and any({"integral", "log"} <= names(t) for t in powers)


def changes_measure(goal: Term) -> bool:
    """Whether the goal has a relative entropy and the logarithm of an exponential moment, as Donsker-Varadhan does."""
    logarithms = (t for t in outside_binders(goal) if t.op == "log")
    return any({"integral", "exp"} <= names(t) for t in logarithms) and any(map(_ratio_in, subterms(goal)))


def _ranges(inside: Scope, test: Term, x: Term) -> Iterator[tuple[Term, Term]]:
    return iter([(ZERO, ONE)]) if test.op == "Indicator" else ranges(inside, test, x)


def finite_tests(scope: Scope, goal: Term) -> Iterator[Theorem | None]:
    """Prove that an event's two probabilities have a finite kl, because the relative entropy is finite."""
    stated = [Term("integral", f.args) for f in scope.stated if f.op == "Integrable"]
    sums = [t for t in outside_binders(goal) if t.op == "integral"]
    for total, p, q, is_entropy in _pairs(scope, stated if sums else []):
        x, _ = scope.entering(total)
        if is_entropy and scope.normal.of(total) is not total:  # so that its plain form is known to converge
            for w in _tests(scope, total, sums, (p, q)):
                yield scope.apply("test_divergence_is_finite", D=total.args[1], P=(x, p), Q=(x, q), W=(x, w))


def by_masses(scope: Scope, goal: Term, search: Prover) -> Theorem | None:
    """Prove a goal with the logarithm of a density, or a quotient by it, in two cases: it is positive, or it is 0."""
    risky = [t.args[-1] for t in outside_binders(goal) if t.op in ("log", "div")]
    for mass in dict.fromkeys(t for t in outside_binders(*risky) if t.op in FREE_FUNCTIONS):
        sign = scope.quick(mass >= 0)
        if sign and not scope.quick(mass > 0):
            cases = mass > 0, equal(mass, 0)
            inside = scope.implying(cases[0], goal, search)
            outside = inside and scope.implying(cases[1], goal, search)
            return inside and outside and scope.session.glue(goal, [sign, inside, outside], [mass, goal])
    return None


def positive_total(scope: Scope, total: Term) -> Theorem | None:
    """Prove that a sum of a density times a positive function is positive."""
    x, body = total.args[::2]
    if body.op != "mul" or len(body.args) != 2 or body.args[0].op not in FREE_FUNCTIONS:
        return None
    return scope.apply("weighted_positive", D=total.args[1], P=(x, body.args[0]), F=(x, body.args[1]))
