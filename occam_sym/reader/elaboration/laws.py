"""What `X ~ law` means for one step: each mean of a function of X is a sum or an integral against the density."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from itertools import pairwise
from typing import NamedTuple

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import SAMPLE_DRAW, Place
from occam_sym.reader.meaning.letters import Custom, is_usually, stem
from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.binding import replace
from occam_sym.terms.signature import INEQUALITIES
from occam_sym.terms.term import (
    INFINITY,
    ONE,
    OUTCOME,
    PI,
    REALS,
    SAMPLE,
    ZERO,
    Term,
    all_of,
    apply,
    conjuncts,
    equal,
    larger_and_smaller,
    rational_value,
    subterms,
)


class Density(NamedTuple):
    """The variable is `value` at a point of `domain` that is drawn with the `weight`."""

    parameters: Term  # their ranges
    domain: Term
    value: Term
    weight: Term
    support: Callable[[Term], list[Term]] = lambda _: []
    moments: tuple[Term, ...] = ()  # the mean and the variance, where the notation gives them


def _uniform(x: Term, a: Term, b: Term) -> Density:
    return Density(a < b, apply("interval", a, b), x, 1 / (b - a), lambda value: [a <= value, value <= b])


def _exponential(x: Term, rate: Term) -> Density:
    weight = rate * apply("exp", -rate * x)
    return Density(rate > 0, apply("interval", ZERO, INFINITY), x, weight, lambda value: [value >= 0])


def _poisson(x: Term, rate: Term) -> Density:
    weight = apply("exp", -rate) * rate**x / apply("factorial", x)
    return Density(rate > 0, apply("from", ZERO), x, weight, lambda value: [value >= 0])


def _normal(x: Term, mean: Term, variance: Term) -> Density:
    weight = apply("exp", -(x**2) / 2) / apply("sqrt", 2 * PI)
    value = x if (mean, variance) == (ZERO, ONE) else mean + apply("sqrt", variance) * x
    return Density(
        variance >= 0, apply("interval", -INFINITY, INFINITY), value, weight, moments=(mean, variance)
    )


_LAWS: dict[tuple[str, int], Callable[..., Density]] = {
    ("u|unif|uniform", 2): _uniform,
    ("exp|exponential|exprate", 1): _exponential,
    ("po|poi|pois|poisson", 1): _poisson,
    ("n|normal|gaussian", 2): _normal,
}


def _density(state: Elaborating, law: Tree, x: Term, place: Place) -> Density | None:
    if law.kind not in ("beside", "row") or not law.nodes[-1].is_group("(", "["):
        return None
    name = re.sub(r"[^a-z]", "", "".join(stem(node.text) for node in law.nodes[:-1]).lower())
    group = next(tree for tree in law.subtrees() if tree.kind == "group" and tree.node.at == law.nodes[-1].at)
    parameters = group.args[0].items() if group.args else ()
    for (names, count), make in _LAWS.items():
        if re.fullmatch(names, name) and len(parameters) == count and _is_plain(name, make, parameters):
            return make(x, *(state.number(parameter, place) for parameter in parameters))
    return None


def _is_plain(name: str, make: Callable[..., Density], parameters: tuple[Tree, ...]) -> bool:
    r"""Whether the parameters are unambiguous. `N(0, \sigma)` may give a deviation, and `Exp(\theta)` a mean."""
    last = parameters[-1]
    if make is _normal:
        return last.latex == "1" or (last.latex.endswith("^2") and last.kind == "letter")
    if make is _exponential:
        return name == "exprate" or last.latex in ("1", r"\lambda")
    return make is not _uniform or not any(is_usually(Custom.COUNT, part.text) for part in last.subtrees())


def _part_where(event: Term, x: Term, domain: Term) -> tuple[Term, list[Term]] | None:
    """The part of an interval that lies beyond or between some points, with the statement that these lie in it."""
    lows, highs = list[Term](), list[Term]()
    for bound in conjuncts(event):
        large, small = larger_and_smaller(bound) if bound.op in INEQUALITIES else (ZERO, ZERO)
        if domain.op != "interval" or x not in (large, small) or x.name in large.free & small.free:
            return None
        (lows if large is x else highs).append(small if large is x else large)
    low, high = (
        reduce(partial(apply, op), ends) if ends else end
        for op, ends, end in (("max", lows, domain.args[0]), ("min", highs, domain.args[1]))
    )
    order = dict.fromkeys([domain.args[0], low, high, domain.args[1]])
    finite = [end for end in order if INFINITY not in subterms(end)]
    return apply("interval", low, high), [a <= b for a, b in pairwise(finite)]


def _counts_where(event: Term, x: Term, domain: Term) -> tuple[Term, list[Term]] | None:
    """The whole numbers at, up to or from a point, with the statement that it is one of those of the `domain`."""
    if event.op not in ("==", *INEQUALITIES) or event.args[0] is not x or x.name in event.args[1].free:
        return None
    first, point = domain.args[0], event.args[1]
    ends = {
        "==": (point, point),
        "<=": (first, point),
        "<": (first, point - 1),
        ">=": (point,),
        ">": (point + 1,),
    }
    is_a_count = (value := rational_value(point)) is not None and value >= 0 and value.denominator == 1
    inside = [] if is_a_count else [apply("Integer", point), point >= first]
    return apply("range" if len(ends[event.op]) == 2 else "from", *ends[event.op]), inside


def named_divergence(state: Elaborating, laws: list[Tree], place: Place) -> Term | None:
    """The mean, under the first of two named laws, of the log of the ratio of their densities."""
    x = state.fresh("x")
    first, second = (_density(state, law, x, place) for law in laws)
    if not (first and second) or first.domain is not second.domain:
        return None
    if not first.moments:
        ratio = apply("log", first.weight / second.weight)
        return Term("integral", [x, first.domain, Term("mul", [ratio, first.weight])])
    (_, own), (centre, variance) = first.moments, second.moments
    ratio = apply("log", variance / own) / 2 - x**2 / 2 + (first.value - centre) ** 2 / (2 * variance)
    return Term("integral", [x, first.domain, Term("mul", [ratio, first.weight])])


def moments_of(state: Elaborating, statement: Tree, place: Place) -> Term | None:
    """What a normal law says of the mean of exp(t*X), and of X itself. Bounds on tails and maxima start there."""
    x, t = state.fresh("x"), state.fresh("t")
    law = _law_of(state, statement, x, place)
    if law is None or not law[1].moments:
        return None
    (variable, density), (centre, variance) = law, law[1].moments
    mean = Term("integral", [OUTCOME, SAMPLE, variable])
    tilted = Term("integral", [OUTCOME, SAMPLE, apply("exp", t * (variable - mean))])
    weighted = Term("mul", [apply("exp", t * (apply("sqrt", variance) * x)), density.weight])
    at_every_rate = Term("ForAll", [t, REALS, equal(tilted, Term("integral", [x, density.domain, weighted]))])
    return all_of([equal(mean, centre), at_every_rate])


def _distribution(state: Elaborating, variable: Term, density: Density, x: Term) -> Term:
    """The whole law, from which trial draws its samples."""
    level = state.fresh("c")
    below = Term("mul", [apply("Indicator", density.value <= level), density.weight])
    chance = Term("Pr", [OUTCOME, SAMPLE, variable <= level])
    return Term("ForAll", [level, REALS, equal(chance, Term("integral", [x, density.domain, below]))])


def _of_a_member_with_a_density(state: Elaborating, statement: Tree, place: Place) -> Term | None:
    x = state.fresh("x")
    if (law := _law_of(state, statement, x, place)) is None:
        return None
    (variable, density), state.may_spell_out = law, True
    if state.choices.spells_out:
        return _distribution(state, variable, density, x)
    if (moments := moments_of(state, statement, place)) is not None:
        return all_of([moments, _variance(variable, density)])
    return Term("ForAll", [OUTCOME, SAMPLE, all_of(density.support(variable))])


def _variance(variable: Term, normal: Density) -> Term:
    centre, variance = normal.moments
    return equal(Term("integral", [OUTCOME, SAMPLE, (variable - centre) ** 2]), variance)


def of_a_member(state: Elaborating, statement: Tree, place: Place) -> Term | None:
    """What its law says of each member of a family, whatever the step asks about."""
    subject, law = statement.args
    if not re.match(r"\\(mathrm|text|operatorname)\{Ber(n|noulli)?\}", law.latex) or subject.kind != "letter":
        return _of_a_member_with_a_density(state, statement, place)
    group = next((tree for tree in law.subtrees() if tree.kind == "group" and tree.args), None)
    if group is None or any(state.symbol(key).is_random for key in keys_in(group.nodes)):
        return None
    variable, chance = state.number(subject, place.drawing(SAMPLE_DRAW)), state.number(group.args[0], place)
    if OUTCOME.name not in variable.free or OUTCOME.name in chance.free:
        return None
    values = Term("ForAll", [OUTCOME, SAMPLE, apply("Or", equal(variable, ZERO), equal(variable, ONE))])
    return all_of([values, equal(Term("integral", [OUTCOME, SAMPLE, variable]), chance)])


def _law_of(state: Elaborating, statement: Tree, x: Term, place: Place) -> tuple[Term, Density] | None:
    """The variable of `X ~ law`, and its density at x."""
    subject, law = statement.args
    # With a random parameter, it is the law given that parameter.
    is_conditional = any(state.symbol(key).is_random for key in keys_in(law.nodes[-1:]))
    density = _density(state, law, x, place) if subject.kind == "letter" and not is_conditional else None
    variable = density and state.number(subject, place.drawing(SAMPLE_DRAW))
    return (variable, density) if variable and density and OUTCOME.name in variable.free else None


def _against(
    mean: Term, variable: Term, density: Density, x: Term, *, allows_conditions: bool = True
) -> tuple[Term, list[Term]] | None:
    """A mean or a probability as an integral against the density, with the further conditions for that."""
    body = replace(mean.args[2], {variable: density.value})
    if OUTCOME.name in body.free or body is mean.args[2]:
        return None
    part_where = _counts_where if density.domain.op == "from" else _part_where
    part = part_where(body, x, density.domain) if mean.op == "Pr" else None
    if part and (allows_conditions or not part[1]):
        return Term("integral", [x, part[0], density.weight]), part[1]
    weighted = Term("mul", [apply("Indicator", body) if mean.op == "Pr" else body, density.weight])
    return Term("integral", [x, density.domain, weighted]), []


def spelled_out(state: Elaborating, mean: Term) -> Term:
    """The integral in place of a mean. Trial has no instance with a continuous law, but can compute the integral."""
    for fact in state.situation.hypotheses if mean.args[1] is SAMPLE else ():
        if fact.formula and fact.formula.signs == (r"\sim",) and not fact.guards:
            x, surveys, state.surveys = state.fresh("x"), state.surveys, False
            try:
                law = _law_of(state, fact.formula, x, Place(fact.habits))
            except Unread:
                continue  # it is about a vector, and may have nothing to do with the step
            finally:
                state.surveys = surveys
            found = law and _against(mean, *law, x, allows_conditions=False)
            state.may_spell_out |= bool(found)
            if law and found and state.choices.spells_out:
                state.implied[found[0]].append((law[1].parameters, fact.evidence))
                state.sorts_used.setdefault(fact.evidence.fact, fact.evidence)
                return found[0]
    return mean


def meaning_of(state: Elaborating, statement: Tree, terms: Iterable[Term], place: Place) -> Iterator[Term]:
    """What the law in `statement` says of the means and probabilities among the step's `terms`."""
    x = state.fresh("x")
    if (law := _law_of(state, statement, x, place)) is None:
        return
    variable, density = law
    means = [t for t in terms if t.op in ("integral", "Pr") and t.args[:2] == (OUTCOME, SAMPLE)]
    if any(variable in subterms(mean) and _against(mean, variable, density, x) is None for mean in means):
        state.may_spell_out = True  # one of the means is also over another variable
        if state.choices.spells_out:
            yield _distribution(state, variable, density, x)
            return
    if support := density.support(variable):
        yield Term("ForAll", [OUTCOME, SAMPLE, all_of(support)])
    if density.moments:
        yield equal(Term("integral", [OUTCOME, SAMPLE, variable]), density.moments[0])
        yield _variance(variable, density)
    if (
        any(mean.op == "Pr" for mean in means)
        and (moments := moments_of(state, statement, place)) is not None
    ):
        yield moments
    for mean in means:
        found = None if any("#" in name for name in mean.free) else _against(mean, variable, density, x)
        # An integral of an indicator would only distract the search from the normal law's tail bounds.
        if found and not (density.moments and mean.op == "Pr" and found[0].args[2] is not density.weight):
            exists = [Term("Integrable", mean.args)] if mean.op == "integral" else []
            yield apply("Implies", all_of([density.parameters, *exists, *found[1]]), equal(mean, found[0]))
