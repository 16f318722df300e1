"""Ville's and Doob's inequalities for the maximum of a martingale, and the variance of a martingale."""

from collections.abc import Iterator, Sequence
from itertools import islice

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Prover
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.session import Symbol
from occam_sym.search.structure.conditioning import conditional_means
from occam_sym.search.structure.deviations import bounding, pasts_of
from occam_sym.search.structure.named import searched
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.signature import FREE_FUNCTIONS, INEQUALITIES
from occam_sym.terms.term import ONE, OUTCOME, SAMPLE, ZERO, Term, apply, larger_and_smaller

_DRIFTS = {"<=": "mean_falls", ">=": "mean_rises"}


def tail_of_largest(scope: Scope, atom: Term, bound: Term, search: Prover) -> Theorem | None:
    """Prove `atom <= bound`, for the event that some value of a process, or their supremum, reaches a level."""
    s, at_outcome = scope.entering(atom)
    event = body_at(atom, s)
    times = (
        event if event.op == "Exists" else next((t for t in outside_binders(event) if t.op == "Sup"), None)
    )
    if times is None or not conditional_means(scope) or not scope.session.has("doob"):
        return None
    (j, inside), domain = at_outcome.entering(times), times.args[1]
    reached = body_at(times, j) if times is event else event
    if reached.op not in INEQUALITIES:
        return None
    large, level = larger_and_smaller(reached)
    value = large if times is event else body_at(times, j)
    if not level.free.isdisjoint((j.name, s.name)) or times not in (event, large):
        return None
    values: dict[str, Symbol] = {"M": (j, s, value), "C": domain, "c": level}
    last = domain.args[1] if domain.op == "range" else None
    rises = last is not None and any(clause.pattern.op == ">=" for clause in conditional_means(scope))
    if times is not event:
        moment = replace(value, {j: last if rises and last else ZERO, s: OUTCOME})
        lemma = scope.session.use(
            "tail_of_any_supremum", **values, a=Term("integral", [OUTCOME, SAMPLE, moment])
        )
        return bounding(scope, atom, lemma, bound, search)
    name = "ville" if last is None else "doob" if rises else "ville_finite"
    values |= {} if last is None else {"m": last}
    for past, _ in pasts_of(inside.supposing(j >= 1), value, s):
        if theorem := bounding(scope, atom, scope.session.use(name, **values, Y=(j, s, past)), bound, search):
            return theorem
    return None


def against_the_start(scope: Scope, means: Sequence[Term], search: Prover) -> Iterator[Theorem | None]:
    """The mean of a supermartingale at one time is at most its mean at time 0, and that of a submartingale at least."""
    drifts = {clause.pattern.op for clause in conditional_means(scope)} & _DRIFTS.keys()
    for mean in means if len(drifts) == 1 and len(means) <= 2 and scope.session.has("mean_falls") else ():
        s, _ = scope.entering(mean)
        value = body_at(mean, s)
        if value.op not in FREE_FUNCTIONS or len(value.args) != 2 or value.args[0].op != "var":
            continue
        last, times = value.args[0], apply("range", ONE, value.args[0])
        j, at_time = scope.entering(Term("integral", [scope.session.fresh(last), times, ZERO]))
        s, inside = at_time.entering(mean)
        member = value.with_args([j, s])
        for past, _ in islice(pasts_of(inside, member, s), 1):
            lemma = scope.session.use(_DRIFTS[min(drifts)], m=last, M=(j, s, member), Y=(j, s, past))
            yield searched(scope, lemma, search)


def variances(scope: Scope, means: Sequence[Term], search: Prover) -> Iterator[Theorem | None]:
    """The mean square of each sum of martingale differences."""
    for mean in means if conditional_means(scope) and scope.session.has("martingale_variance") else ():
        s, at_outcome = scope.entering(mean)
        square = body_at(mean, s)
        total = square.args[0] if square.op == "pow" and square.args[1].value == 2 else square
        if total is not square and total.op == "integral" and total.args[1].args[:1] == (ONE,):
            i, inside = at_outcome.entering(total)
            term, count = body_at(total, i), total.args[1].args[-1]
            for past, _ in pasts_of(inside, term, s):
                lemma = scope.session.use("martingale_variance", m=count, X=(i, s, term), Y=(i, s, past))
                yield searched(scope, lemma, search)
