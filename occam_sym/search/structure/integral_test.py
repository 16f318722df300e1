"""Compares a sum of monotone terms with an integral."""

from collections.abc import Iterator
from itertools import permutations, product

from occam_sym.kernel.algebra import identity
from occam_sym.kernel.meaning import defined
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders, tidied
from occam_sym.search.core.session import (
    Symbol,
    forwards,
    rewritten,
)
from occam_sym.search.focus import is_compared_with_an_integral
from occam_sym.search.structure.integrals import evaluated, is_explicit
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.search.structure.substitution import Ends
from occam_sym.terms.binding import replace
from occam_sym.terms.term import (
    Term,
    apply,
    subterms,
)


def series_bound(scope: Scope, series: Term, search: Prover) -> Iterator[Theorem]:
    """The integral test: a series of decreasing terms converges, and is at most the integral."""
    if series.args[1].op != "from" or not is_explicit(series) or not scope.session.has("series_below_ray"):
        return
    [a], function = series.args[1].args, series.args[::2]
    for first in (a, a + 1):
        start = tidied(first - 1)
        integral = Term("integral", [function[0], Ends(start, None).domain, function[1]])
        known = scope.quick(defined(replace(function[1], {function[0]: start}))) and evaluated(
            scope, integral, search
        )
        if known:
            scope.remember(known)
            lemma = scope.session.use("series_below_ray", a=first, c=start, F=function, G=function)
            if theorem := searched(scope, lemma, search):
                yield from (theorem, known)
                yield from filter(
                    None, [first is not a and scope.apply("series_first", theorem, a=a, F=function)]
                )
                return


def against_sums(scope: Scope, goal: Term, search: Prover) -> Iterator[Theorem | None]:
    """Compare a monotone sum with an integral of unit steps, leaving out the sum's first or last term if need be."""
    found = [t for t in outside_binders(goal) if t.op == "integral" and t not in scope.compared]
    for series in found:
        yield from series_bound(scope, series, search)
        if len(found) == 1 and series.args[1].op == "range" and is_compared_with_an_integral(series):
            x, (a, b) = series.args[0], series.args[1].args
            end = b + 1 if b + 1 in outside_binders(goal) else b
            found = [series, Term("integral", [x, apply("interval", a, end), series.args[2]])]
            yield evaluated(scope, found[1], search)
    for series, integral in permutations(found, 2):
        if (series.args[1].op, integral.args[1].op) != ("range", "interval"):
            continue
        (a, b), (low, high) = series.args[1].args, integral.args[1].args
        spare = constant(tidied(b - a + 1 - (high - low)))
        if spare == 1:
            yield scope.apply("sum_last", a=a, b=b, F=series.args[::2])
            yield scope.apply("sum_first", a=a, b=b, F=series.args[::2])
        ranges = [(a, b)] if spare == 0 else [(a + 1, b), (a, b - 1)] if spare == 1 else []
        for (first, last), name in product(ranges, ("sum_below_integral", "sum_above_integral")):
            functions: dict[str, Symbol] = {"F": series.args[::2], "G": integral.args[::2]}
            lemma = scope.session.use(name, a=first, b=last, s=tidied(high - last), **functions)
            ends = next(t for t in subterms(lemma.conclusion.args[1]) if t.op == "interval").args
            alike = [identity(own, end) for own, end in zip(ends, (low, high), strict=True)]
            yield searched(scope, forwards(rewritten(lemma.conclusion, *alike), lemma), search)
