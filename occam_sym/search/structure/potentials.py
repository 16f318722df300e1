"""A sum of `a[t]*f(S[t])`, where S[t] is the sum of the a up to t, lies below the integral of a decreasing f."""

from collections.abc import Iterator

from occam_sym.kernel.meaning import defined
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.session import Symbol
from occam_sym.search.structure import termwise
from occam_sym.search.structure.antiderivatives import proposed
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.term import LINE, TRUE, ZERO, Term, var

_Y = var("y·")
_POSITIVE = Term("where", [_Y, LINE, _Y > ZERO])


def bounds(scope: Scope, goal: Term, search: Prover) -> Iterator[Theorem | None]:
    for series in outside_binders(goal.args[goal.op[0] == ">"]):
        is_a_sum = series.op == "integral" and series.args[1].op == "range" and series not in scope.compared
        if is_a_sum and scope.session.has("sum_below_potential"):
            yield from _below_its_potential(scope, series, search)


def _below_its_potential(scope: Scope, series: Term, search: Prover) -> Iterator[Theorem | None]:
    (t, inside), (first, last) = scope.entering(series), series.args[1].args
    body = body_at(series, t)
    sums = [s for s in outside_binders(body) if s.op == "integral" and s.args[1].args[1:] == (t,)]
    if len(sums) != 1:
        return
    u, positive = inside.entering(Term("ForAll", [_Y, _POSITIVE, TRUE]))
    term = body_at(sums[0], t)
    f = positive.supposing(term > 0).normal.of(replace(body, {sums[0]: u}) / term)
    potential = None if t.name in f.free else proposed(scope, Term("integral", [u, _POSITIVE, f]))
    if potential is None:
        return
    # Where f has no value at 0, the first term is kept, and the sums before the others are positive.
    starts_at_zero = scope.quick(defined(replace(f, {u: ZERO}))) is not None
    is_empty_before = sums[0].args[1].args[0] is first
    start = first if starts_at_zero or not is_empty_before else first + 1
    symbols: dict[str, Symbol] = {"F": series.args[::2], "A": (t, term), "H": (u, f), "G": potential}
    symbols["P"] = (u, u >= 0 if starts_at_zero else u > 0)
    lemma = scope.session.use("sum_below_potential", a=start, b=last, c=sums[0].args[1].args[0], **symbols)
    if theorem := searched(scope, lemma, search):
        yield theorem
        yield scope.apply("sum_first", a=first, b=last, F=series.args[::2]) if start is not first else None
        yield from scope.relevant([replace(term, {t: first})], [0]) if start is not first else ()
        yield from termwise.summed_facts(scope, [replace(sums[0], {t: last})])
