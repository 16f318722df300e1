"""Reads a distribution as its density. That loses nothing: countably many have densities against one measure."""

from collections.abc import Callable
from dataclasses import replace

from occam_sym.reader.elaboration import sets, sorts, symbols
from occam_sym.reader.elaboration.arrays import Array, up_to
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Binding, Draw, Place
from occam_sym.reader.elaboration.subscripts import range_of
from occam_sym.reader.meaning.facts import DISCRETE, DISTRIBUTION, Fact, evidence
from occam_sym.reader.meaning.names import Name, symbol_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.term import ONE, Term, all_of, apply, equal

_POINT = r"\xi'''"


def _stated(state: Elaborating, law: Tree) -> Fact | None:
    facts = (fact for fact in state.situation.hypotheses if fact.property in (DISTRIBUTION, DISCRETE))
    return next((f for f in facts if f.formula and f.formula.items()[0].latex == law.latex), None)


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


def common_domain(state: Elaborating, laws: list[Tree], place: Place) -> Term:
    found = (support(state, law, place) for law in laws)
    everywhere = state.unknown("outcomes", [], "the outcomes", "outcomes", "space")
    return next(filter(None, found), everywhere)


def _mass(state: Elaborating, name: Name, x: Term, place: Place) -> Term:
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
    if domain.op != "space" and name and not name.brackets:
        return _mass(state, name, x, place)
    label = f"density on {domain.name}"
    return state.unknown(label, [state.argument(law, place), x], f"the density of {law.latex}", "density")


def is_a_density(x: Term, domain: Term, value: Term) -> Term:
    each = Term("ForAll", [x, domain, value >= 0])
    return all_of([each, equal(Term("integral", [x, domain, value]), ONE)])


def integrated(
    state: Elaborating, laws: list[Tree], place: Place, body: Callable[..., Term], x: Term | None = None
) -> Term:
    """The integral of `body`, which takes the density of each of the `laws`."""
    x, domain = x or state.fresh("x"), common_domain(state, laws, place)
    densities = [density(state, law, x, domain, place) for law in laws]
    whole = Term("integral", [x, domain, body(*densities)])
    for law, value in zip(laws, densities, strict=True):
        said = evidence(f"{law.latex} is a distribution", law.at, "inferred")
        state.implied[whole].append((is_a_density(x, domain, value), said))
    state.inexact = True
    return whole


def meaning_of(state: Elaborating, fact: Fact, place: Place) -> list[Term]:
    """The formulas that say that something is a distribution, if the step has its masses."""
    law = fact.formula.items()[0] if fact.formula else None
    domain = (
        support(state, law, place) if law and (_summed_over(state, law) or _is_applied(state, law)) else None
    )
    if law is None or domain is None:
        return []
    x = state.fresh("x")
    return [is_a_density(x, domain, density(state, law, x, domain, place))]


def _is_applied(state: Elaborating, law: Tree) -> bool:
    parts = state.situation.claim.subtrees()
    return any(part.kind == "beside" and part.args[0].latex == law.latex for part in parts)


def has_a_density(state: Elaborating, law: Tree, place: Place) -> bool:
    """Whether means under `law` are to be spelled out: it stands in a divergence, or has masses that are summed."""
    is_linked = law.latex in state.known.compared or bool(_stated(state, law) and _summed_over(state, law))
    state.may_spell_out |= is_linked
    return is_linked and state.choices.spells_out


def chance_of_event(state: Elaborating, name: Name, place: Place) -> Term | None:
    """The term for `P(A)`, where P is a distribution and A an event."""
    law = parsed(replace(name, nodes=name.nodes[:1]).latex, place.habits, name.letter.at)
    if (
        name.brackets != "(#)"
        or law.latex not in state.known.compared
        or not _is_an_event(state, name, place)
    ):
        return None
    if not has_a_density(state, law, place):
        return None
    x = state.fresh("x")
    event = _holds_at(state, name.points[0], x, place)
    return integrated(state, [law], place, lambda p: apply("Indicator", event) * p, x)


def _is_an_event(state: Elaborating, name: Name, place: Place) -> bool:
    [event] = name.points
    letters = [part for part in event.subtrees() if part.kind == "letter" and part.latex not in ("c", "C")]
    found = (state.situation.sorts.get(letter.text) for letter in letters)
    return event.kind in ("letter", "logic") and all(s and s.name in ("event", "set") for s in found)


def _holds_at(state: Elaborating, event: Tree, x: Term, place: Place) -> Term:
    letters = frozenset(part.text for part in event.subtrees() if part.kind == "letter")
    return state.event(event, replace(place, in_argument=False).drawing(Draw(x, "unnamed", "draw", letters)))
