"""The chance that a count is a multiple of its mean, by the multiplicative form of Chernoff's bound."""

from collections.abc import Iterator

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import atoms, built, names, outside_binders, parts, solved_for
from occam_sym.search.core.independence import binomial_law
from occam_sym.search.core.session import Symbol
from occam_sym.search.structure import deviations
from occam_sym.search.structure.scope import Scope
from occam_sym.search.tactics.bounded_variables import known_mean
from occam_sym.terms.binding import body_at
from occam_sym.terms.term import ONE, SAMPLE, Term, larger_and_smaller


def by_multiples(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    s, inside = scope.entering(atom)
    large, small = larger_and_smaller(event := body_at(atom, s))
    excess = inside.normal.of(large - small)
    for name, count, mean, values in _counts(scope, event, s) if scope.session.has("count_above") else ():
        drawn = [t for t in atoms(excess) if s.name in t.free]
        line = solved_for(excess, drawn[0]) if drawn == [inside.normal.of(count)] else None
        ratio = line and _quotient(scope.normal.of(line[1]), scope.normal.of(mean))
        if ratio and ratio.free <= bound.free:
            side = "above" if scope.quick(ratio >= 1) else "below"
            # A bound with no logarithm or power in its exponent follows from the rational form.
            is_rational = "log" not in names(scope.normal.of(bound))
            name, own = (f"{name}_far", {"b": bound}) if is_rational else (name, {})
            lemma = scope.session.use(f"{name}_{side}", **values, **own, u=mean, r=ratio)
            return deviations.bounding(scope, atom, lemma, bound, search)
    return None


def _counts(scope: Scope, event: Term, s: Term) -> Iterator[tuple[str, Term, Term, dict[str, Symbol]]]:
    """The name of the lemmas, the count, its mean, and the values of the lemmas' symbols."""
    if found := binomial_law(scope, event, s):
        law, count = found
        _, m, p = law.conclusion.args
        yield "count", count, m * p, {"K": (s, count), "m": m, "p": p}
    for total in (t for t in outside_binders(event) if t.op == "integral" and s.name in t.free):
        if total.args[1].op == "range" and total.args[1].args[0] is ONE:
            i, inside = scope.entering(total)
            loss = body_at(total, i)
            mean = Term(
                "integral", [i, total.args[1], known_mean(inside, Term("integral", [s, SAMPLE, loss]))]
            )
            yield "total", total, scope.normal.of(mean), {"X": (i, s, loss), "m": total.args[1].args[1]}


def _quotient(level: Term, mean: Term) -> Term | None:
    """`level / mean`, if each factor of the mean cancels. So the mean may be 0."""
    (c, factors), (d, divisors) = parts(level), parts(mean)
    if not d or not set(divisors) <= set(factors):
        return None
    return built(c / d, [pair for pair in factors if pair not in divisors])
