"""Reads a distribution as its density. That loses nothing: countably many have densities against one measure."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from operator import mul

from occam_sym.reader.elaboration import sets, sorts, symbols
from occam_sym.reader.elaboration.arrays import Array, up_to
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Binding, Draw, Place
from occam_sym.reader.elaboration.subscripts import range_of
from occam_sym.reader.meaning.facts import DENSITY, DISCRETE, DISTRIBUTION, Fact, evidence
from occam_sym.reader.meaning.names import Name, keys_in, symbol_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.binding import body_at
from occam_sym.terms.term import ONE, Term, all_of, apply, equal

_POINT = r"\xi'''"


def _stated(state: Elaborating, law: Tree) -> Fact | None:
    facts = (fact for fact in state.situation.hypotheses if fact.property in (DISTRIBUTION, DISCRETE))
    return next((f for f in facts if f.formula and f.formula.items()[0].latex == law.latex), None)


def is_stated(state: Elaborating, law: Tree) -> bool:
    return _stated(state, law) is not None


def _summed_over(state: Elaborating, law: Tree) -> set[str]:
    """The sets over which the step or a definition sums the masses of `law`. A sum that names none gives ""."""
    trees = [state.situation.claim, *(definition.value for definition in state.situation.definitions)]
    found = set()
    for total in (part for tree in trees for part in tree.subtrees() if part.text == "sum" and part.sub):
        below = total.sub
        if below and (below.is_plain_letter or below.signs == (r"\in",)):
            point, where = (below.args[0].latex, below.args[1].latex) if below.signs else (below.latex, "")
            found |= {where} if f"{law.latex}({point})" in total.args[0].latex else set()
    return found


def _entries(state: Elaborating, law: Tree, place: Place) -> Array | None:
    """The entries of `law`, if it is a probability vector."""
    name = symbol_in(law, place.habits)
    sort = sorts.sort_of(state, name, place) if name else None
    if sort is None or sort.name != "vector" or sort.evidence.basis not in ("stated", "declared"):
        return None
    return state.array(law, place).as_column()


def support(state: Elaborating, law: Tree, place: Place) -> Term | None:
    """The countable set on which the text puts `law`, if it does."""
    if entries := _entries(state, law, place):
        return up_to(entries.rows)
    fact = None if law.latex in place.bindings else _stated(state, law)
    if fact is None or fact.formula is None:
        return None
    where = fact.formula.items()[1:]
    is_discrete = fact.property == DISCRETE or any(sets.ends(state, part, place) for part in where)
    if not is_discrete and not _summed_over(state, law) & {"", *(part.latex for part in where)}:
        return None
    if where:
        return sets.domain(state, where[0], replace(place, bindings={}))
    point = parsed("x", place.habits, law.at)
    return range_of(state, point, None, point, place, is_summed=True).variables[0][1]


def _mass_by_its_density(state: Elaborating, law: Tree, place: Place) -> Term | None:
    """The integral of the function that the text calls the density of `law`."""
    pairs = (f.formula.items() for f in state.situation.hypotheses if f.formula and f.property == DENSITY)
    name = next((density.latex for own, density in pairs if own.latex == law.latex), None)
    return (
        state.number(parsed(rf"\int {name}(x) \, dx", place.habits, law.at), Place(place.habits))
        if name
        else None
    )


def _mixed(state: Elaborating, law: Tree) -> list[Tree]:
    r"""The distributions of a mixture such as `\alpha P + (1 - \alpha) Q`."""
    parts = {part.latex: part for part in law.subtrees() if part.kind == "letter" and _stated(state, part)}
    sums = (part for part in law.subtrees() if part.kind == "add")
    is_a_sum = any({inner.latex for inner in part.subtrees()} >= parts.keys() for part in sums)
    is_applied = any(f"{latex}(" in law.latex for latex in parts)
    return list(parts.values()) if len(parts) > 1 and is_a_sum and not is_applied else []


def common_domain(state: Elaborating, laws: list[Tree], place: Place) -> Term:
    laws = [part for law in laws for part in _mixed(state, law) or [law]]
    masses = [_mass_by_its_density(state, law, place) for law in laws]
    if masses[0] is not None and all(masses):
        return masses[0].args[1]
    found = (support(state, law, place) for law in laws)
    everywhere = state.unknown("outcomes", [], "the outcomes", "outcomes", "space")
    return next(filter(None, found), everywhere)


def _is_indexed(state: Elaborating, law: Tree) -> bool:
    """Whether the step writes the masses of `law` as `p_i`."""
    trees = [state.situation.claim, *(definition.value for definition in state.situation.definitions)]
    is_counted = law.is_plain_letter and law.latex.islower() and _stated(state, law) is not None
    return is_counted and any(law.text + "_" in keys_in(tree.nodes) for tree in trees)


def _mass(state: Elaborating, law: Tree, name: Name, x: Term, place: Place) -> Term:
    if _is_indexed(state, law):
        member = parsed(f"{law.latex}_{{{_POINT}}}", place.habits, law.at)
        return state.number(member, replace(place, in_argument=False).binding({_POINT: Binding(x)}))
    point = parsed(_POINT, place.habits, name.letter.at)
    bracket = parsed(f"({_POINT})", place.habits, name.letter.at)
    applied = replace(name, brackets="(#)", points=(point,), nodes=[*name.nodes, bracket.node])
    inner = replace(place, in_argument=False).binding({_POINT: Binding(x)})
    state.written.setdefault(x, "x")
    return state.code(symbols.read(state, applied, inner))


def density(state: Elaborating, law: Tree, x: Term, domain: Term, place: Place) -> Term:
    """The density of `law` at x. A mass is the paper's own `P(x)`, and any other density is a new unknown function."""
    name = symbol_in(law, place.habits)
    if entries := _entries(state, law, place):
        return entries.entry(x, ONE)
    if (mass := _mass_by_its_density(state, law, place)) and mass.args[1] is domain:
        return body_at(mass, x)
    if parts := _mixed(state, law):
        densities = {part.latex: Binding(density(state, part, x, domain, place)) for part in parts}
        return state.number(law, replace(place, in_argument=False).binding(densities))
    if domain.op != "space" and name and not name.brackets:
        return _mass(state, law, name, x, place)
    label = f"density on {domain.name}"
    return state.unknown(label, [state.argument(law, place), x], f"the density of {law.latex}", "density")


def is_a_density(x: Term, domain: Term, value: Term) -> Term:
    each = Term("ForAll", [x, domain, value >= 0])
    return all_of([each, equal(Term("integral", [x, domain, value]), ONE)])


def rates_of_coins(state: Elaborating, laws: list[Tree], place: Place) -> list[Term]:
    """The parameters, if all the laws are Bernoulli."""
    coins = [law for law in laws if re.match(r"\\mathrm\{Ber", law.latex) and law.kind == "beside"]
    rates = [coin.args[1].args for coin in coins]
    are_all = len(rates) == len(laws) and all(rate and rate[0].kind != "list" for rate in rates)
    return [state.number(rate[0], place) for rate in rates] if are_all else []


def factors_of(laws: list[Tree]) -> tuple[list[Tree], list[Tree]] | None:
    r"""The first factors and the second factors, if each law is a product such as `P_1 \otimes P_2`."""
    are_products = all(
        len(law.nodes) == 3 and law.nodes[1].is_sign(r"\times", r"\otimes") and len(law.args) == 2
        for law in laws
    )
    if not are_products or any(part.kind != "letter" for law in laws for part in law.args):
        return None
    return [law.args[0] for law in laws], [law.args[1] for law in laws]


def integrated(
    state: Elaborating, laws: list[Tree], place: Place, body: Callable[..., Term], x: Term | None = None
) -> Term:
    """The integral of `body`, which takes the density of each of the `laws`."""
    if x is None and (rates := rates_of_coins(state, laws, place)):
        return body(*rates) + body(*(1 - rate for rate in rates))
    if x is None and (pairs := factors_of(laws)):
        # The density of a product is the product of the densities.
        def inner(*outer: Term) -> Term:
            return integrated(state, pairs[1], place, lambda *own: body(*map(mul, outer, own)))

        return integrated(state, pairs[0], place, inner)
    x, domain = x or state.fresh("x"), common_domain(state, laws, place)
    densities = [density(state, law, x, domain, place) for law in laws]
    whole = Term("integral", [x, domain, body(*densities)])
    parts = [part for law in laws for part in _mixed(state, law)]
    densities += [density(state, part, x, domain, place) for part in parts]
    for law, value in zip([*laws, *parts], densities, strict=True):
        said = evidence(f"{law.latex} is a distribution", law.at, "inferred")
        state.implied[whole].append((is_a_density(x, domain, value), said))
    state.inexact = True
    return whole


def meaning_of(state: Elaborating, fact: Fact, place: Place) -> list[Term]:
    """The formulas that say that something is a distribution, if the step has its masses."""
    law = fact.formula.items()[0] if fact.formula else None
    has_masses = law and (_summed_over(state, law) or _applications(state, law) or _is_indexed(state, law))
    domain = support(state, law, place) if law and has_masses else None
    if law is None or domain is None:
        return []
    x = state.fresh("x")
    return [is_a_density(x, domain, density(state, law, x, domain, place))]


def _applications(state: Elaborating, law: Tree) -> list[Tree]:
    """The brackets after `law` in the step."""
    rows = (part.args for part in state.situation.claim.subtrees() if part.kind == "beside")
    return [
        b for row in rows for a, b in pairwise(row) if a.latex == law.latex and b.is_group("(") and b.args
    ]


def _is_of_events(state: Elaborating, law: Tree) -> bool:
    return any(_is_an_event(state, bracket.args[0]) for bracket in _applications(state, law))


def has_a_density(state: Elaborating, law: Tree, place: Place) -> bool:
    """Whether means under `law` are to be spelled out: it stands in a divergence, or the step has its masses."""
    is_linked = law.latex in state.known.compared
    is_linked |= bool(_stated(state, law) and (_summed_over(state, law) or _is_of_events(state, law)))
    state.may_spell_out |= is_linked
    return is_linked and state.choices.spells_out


def chance_of_event(state: Elaborating, name: Name, place: Place) -> Term | None:
    """The term for `P(A)`, where P is a distribution and A an event."""
    law = parsed(replace(name, nodes=name.nodes[:1]).latex, place.habits, name.letter.at)
    return chance_under(state, law, name.points[0], place) if name.brackets == "(#)" else None


def chance_under(state: Elaborating, law: Tree, event: Tree, place: Place) -> Term | None:
    is_a_law = law.latex in state.known.compared or _stated(state, law)
    if not (is_a_law and _is_an_event(state, event) and has_a_density(state, law, place)):
        return None
    x = state.fresh("x")
    holds = _holds_at(state, event, x, place)
    return integrated(state, [law], place, lambda p: apply("Indicator", holds) * p, x)


def _is_an_event(state: Elaborating, event: Tree) -> bool:
    letters = [part for part in event.subtrees() if part.kind == "letter" and part.latex not in ("c", "C")]
    found = (state.situation.sorts.get(letter.text) for letter in letters)
    return event.kind in ("letter", "logic") and all(s and s.name in ("event", "set") for s in found)


def _holds_at(state: Elaborating, event: Tree, x: Term, place: Place) -> Term:
    letters = frozenset(part.text for part in event.subtrees() if part.kind == "letter")
    return state.event(event, replace(place, in_argument=False).drawing(Draw(x, "unnamed", "draw", letters)))
