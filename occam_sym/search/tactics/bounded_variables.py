"""Where Hoeffding's lemma and inequality apply: to a variable whose range the facts give, and to sums of such."""

from collections.abc import Iterator

from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.forms import atoms, names, parts
from occam_sym.search.core.independence import random_parts
from occam_sym.search.core.integrability import fixed_bounds
from occam_sym.search.core.session import Symbol, part
from occam_sym.search.tactics.events import within
from occam_sym.terms.binding import body_at, replace
from occam_sym.terms.signature import INEQUALITIES
from occam_sym.terms.term import ONE, SAMPLE, ZERO, Term, as_term, equal, larger_and_smaller


def hoeffdings_lemma(context: Context, mean: Term) -> Iterator[Theorem]:
    """Hoeffding's lemma for the mean of exp(t*X), with each range of X that the facts give."""
    x, inside = context.entering(mean)
    factors = parts(body_at(mean, x))[1]
    if len(factors) != 1 or factors[0][0].op != "exp" or not context.is_probability(mean.args[1]):
        return
    exponent = inside.normal.of(factors[0][0].args[0] * factors[0][1])
    for variable in random_parts(exponent, x)[:1]:
        t = inside.normal.of(replace(exponent, {variable: ONE}))
        for a, b in ranges(inside, variable, x) if x.name not in t.free else ():
            name = (
                "hoeffding_lemma_closed"
                if context.session.has("hoeffding_lemma_closed")
                else "hoeffding_lemma"
            )
            if lemma := context.apply(name, D=mean.args[1], F=(x, variable), t=t, a=a, b=b):
                yield part(lemma, 1)


def by_hoeffding(context: Context, atom: Term, d: Term, search: Prover) -> Theorem | None:
    """Hoeffding's inequality, for an event that is linear in the sum of an independent family."""
    s, at_outcome = context.entering(atom)
    event = body_at(atom, s)
    has_a_family = any("IndependentFamily" in names(fact) for fact in context.stated)
    if not has_a_family or atom.args[1] is not SAMPLE or event.op not in INEQUALITIES:
        return None
    large, small = larger_and_smaller(event)
    excess = at_outcome.normal.of(large - small)
    totals = [t for t in atoms(excess) if t.op == "integral" and s.name in t.free]
    if len(totals) != 1 or totals[0].args[1].op != "range":
        return None
    total = totals[0]
    c = at_outcome.normal.of(replace(excess, {total: ONE}) - replace(excess, {total: ZERO}))
    i, at_index = context.entering(total)
    variable = body_at(total, i)
    if s.name in c.free or variable.op != "item":
        return None
    mean = Term("integral", [s, SAMPLE, variable])
    centre = known_mean(at_index, mean)
    m, is_common = total.args[1].args[1], i.name not in centre.free
    middle = m * centre if is_common else Term("integral", [i, total.args[1], centre])
    r = context.normal.of(-replace(excess, {total: middle}))
    name = "hoeffding_same_mean" if is_common else "hoeffding"
    values: dict[str, Symbol] = {"p": centre} if is_common else {"M": (i, centre)}
    y, inside = at_index.entering(mean)
    for a, b in ranges(inside, body_at(mean, y), y) if s.name not in r.free else ():
        tail = search(context, r >= 0) and context.apply(
            name, **values, X=(i, s, variable), m=m, a=a, b=b, c=c, r=r
        )
        enough = tail and search(context, tail.conclusion.args[1] <= d)
        if tail and enough:
            chance, bound = tail.conclusion.args
            return within(
                context, atom, context.session.glue(chance <= d, [tail, enough], [chance, bound, d]), search
            )
    return None


def ranges(inside: Context, variable: Term, x: Term) -> Iterator[tuple[Term, Term]]:
    inside.notice(variable)
    yield from zip(*fixed_bounds(inside, variable, x), strict=False)
    for cases in (fact.written.conclusion for fact in inside.facts if fact.written.conclusion.op == "Or"):
        values = [
            constant(case.args[1]) for case in cases.args if case.op == "==" and case.args[0] is variable
        ]
        numbers = [value for value in values if value is not None]
        if len(numbers) == len(cases.args):
            yield as_term(min(numbers)), as_term(max(numbers))


def known_mean(context: Context, mean: Term) -> Term:
    """The value that a fact gives to the mean, or else the mean itself."""
    context.notice(mean)
    formulas = [*context.stated, *(fact.written.conclusion for fact in context.facts)]
    sides = [side for formula in formulas if formula.op == "==" for side in formula.args]
    plain = [side for side in sides if "integral" not in names(side)]
    # Variables with one law have the mean of the first, which has none of the indices of this one.
    plain += [side for side in sides if side.op == "integral" and side.free < mean.free]
    values = (side for side in plain if context.quick(equal(mean, side)))
    return next(values, mean)
