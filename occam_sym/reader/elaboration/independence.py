"""What "independent", "identically distributed" and "a copy of" say of the random variables of one step."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from occam_sym.reader.elaboration import ellipses
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import SAMPLE_DRAW, Binding, Place
from occam_sym.reader.elaboration.presuppositions import places
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import key_of
from occam_sym.reader.meaning.processes import unbracketed
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.binding import body_at, for_all_within
from occam_sym.terms.signature import BINDERS
from occam_sym.terms.term import OUTCOME, REALS, SAMPLE, Term, all_of, apply, equal, subterms


def _random(term: Term) -> Term:
    return Term("random", [OUTCOME, SAMPLE, term])


def _is_an_event(state: Elaborating, member: Tree) -> bool:
    key = key_of(member.node) if member.kind == "letter" else ""
    sorts = state.situation.sorts.items()
    return any(sort.name == "event" for template, sort in sorts if template.partition("{#")[0] == key)


def _value(state: Elaborating, member: Tree, place: Place) -> Term:
    return (
        _of_event(state.event(member, place)) if _is_an_event(state, member) else state.number(member, place)
    )


def _of_event(event: Term) -> Term:
    """An event that only has a name is `A == 1`, and stands for its indicator A."""
    return event.args[0] if event.op == "==" and event.args[0].op == "item" else apply("Indicator", event)


def _family(state: Elaborating, tree: Tree, place: Place) -> Term | None:
    r"""The independence of `X_1, \dots, X_n`, of `X_1, X_2, \dots` or of the `X_i`."""
    members = unbracketed(tree).items()
    first, is_endless = members[0], members[-1].is_dots
    if any(member.is_dots for member in members[:-1]):
        are_events = _is_an_event(state, first)
        run = ellipses.series(state, members, place, are_events=are_events)
        member = _of_event(run.member) if are_events else run.member
        return Term("IndependentFamily", [run.counter, run.domain, _random(member)])
    is_endless &= [member.latex for member in members[:2]] == [f"{first.text}_{k}" for k in (1, 2)]
    if is_endless and (start := ellipses.between(state, *(_value(state, m, place) for m in members[:2]))):
        return Term("IndependentFamily", [start.counter, apply("from", 1), _random(start.member)])
    if len(members) > 1 or not first.sub or not is_usually(Custom.INDEX, index := first.sub.latex):
        return None
    counter = state.fresh(index)
    member = _value(state, first, place.binding({index: Binding(counter, "counter")}))
    return Term("IndependentFamily", [counter, apply("from", 1), _random(member)])


def meaning_of(state: Elaborating, fact: Fact, tree: Tree, claim: Term) -> Iterator[Term]:
    place, members = Place(fact.habits).drawing(SAMPLE_DRAW), unbracketed(tree).items()
    is_alike = fact.is_alike and not fact.guards
    if len(members) > 1 and not any(member.is_dots for member in members):
        are_events = any(_is_an_event(state, member) for member in members)
        variables = [
            _of_event(state.event(member, place)) if are_events else state.number(member, place)
            for member in members
        ]
        yield from (Term("Independent", list(map(_random, pair))) for pair in combinations(variables, 2))
        for other in variables[1:] if is_alike else ():
            yield from _copied(state, claim, other, variables[0])
            yield from _same_means(claim, variables[0], other)
    elif (family := _family(state, tree, place)) is not None:
        counter, domain, member = family.args
        yield family
        if domain.op == "from":  # a sequence is independent if each of its beginnings is
            n = state.fresh("n")
            yield Term(
                "ForAll", [n, domain, family.with_args([counter, apply("range", *domain.args, n), member])]
            )
        if is_alike and member.args[2].args == (counter, OUTCOME):
            yield from (_for_each(family, law) for law in _one_law(state, member.args[2], _first(family)))
            first = _first(family)
            has_squares = any(
                t.op == "pow" and member.args[2].name in {u.name for u in subterms(t)}
                for t in subterms(claim)
            )
            moments = [
                Term("integral", [OUTCOME, SAMPLE, power]) for power in (first, first**2)
            ] * has_squares
            yield from (_for_each(family, as_much(mean, first, member.args[2])) for mean in moments)
            yield from _like_any_member(claim, family, family)


def of_copies(
    state: Elaborating, fact: Fact, tree: Tree, claim: Term, known: Sequence[Term]
) -> Iterator[Term]:
    """For a family of copies of one variable, or of another family. What is `known` of the one holds of each."""
    place, (copies, original) = Place(fact.habits).drawing(SAMPLE_DRAW), tree.items()
    family = None if fact.guards else _family(state, copies, place)
    if family is None:
        return
    member = family.args[2].args[2]
    if original.kind == "letter":
        variable = state.number(original, place)
        said = [_moved(formula, variable, member) for formula in known if _drawn_in(formula) == {variable}]
        yield from (_for_each(family, part) for part in (*_copied(state, claim, member, variable), *said))
    elif (sample := _family(state, original, place)) is not None and sample.args[1] is family.args[1]:
        if sample.args[1].op == "range":
            vectors = (Term("Vector", [*one.args[:2], one.args[2].args[2]]) for one in (sample, family))
            yield Term("Independent", list(map(_random, vectors)))
        twin = body_at(sample, family.args[0]).args[2]
        yield from (_for_each(family, law) for law in _one_law(state, member, twin))
        yield from _like_any_member(claim, family, sample)


def _first(family: Term) -> Term:
    return body_at(family, family.args[1].args[0]).args[2]


def _for_each(family: Term, formula: Term) -> Term:
    return Term("ForAll", [*family.args[:2], formula])


def _one_law(state: Elaborating, copy: Term, original: Term) -> Iterator[Term]:
    """Trial builds its instances by this fact. The search has no use for it, so it comes only with the last attempt."""
    state.may_spell_out, level = True, state.fresh("c")
    chances = (Term("Pr", [OUTCOME, SAMPLE, variable <= level]) for variable in (copy, original))
    if state.choices.spells_out:
        yield Term("ForAll", [level, REALS, equal(*chances)])


def _copied(state: Elaborating, claim: Term, copy: Term, original: Term) -> Iterator[Term]:
    """That two variables have one law, and what follows for their first two moments and for the claim's means."""
    yield from _one_law(state, copy, original)
    for moment in (original, original**2):
        yield as_much(Term("integral", [OUTCOME, SAMPLE, moment]), original, copy)
    yield from _same_means(claim, copy, original)


def _drawn_in(term: Term) -> set[Term]:
    return {part for part in subterms(term) if part.op not in BINDERS and OUTCOME in part.args}


def _means_of_one(claim: Term) -> Iterator[tuple[Term, Term, tuple[Term, ...]]]:
    """Each mean of a function of one variable whose index does not run: the mean, the variable, the binders around."""
    for mean, around in dict.fromkeys(places(claim)):
        drawn = (
            _drawn_in(mean) if mean.op in ("integral", "Pr") and mean.args[:2] == (OUTCOME, SAMPLE) else ()
        )
        for own in drawn if len(drawn) == 1 else ():
            indices = own.free - {OUTCOME.name}
            if indices <= mean.free and not any("#" in name for name in indices):
                yield mean, own, around


def _same_means(claim: Term, copy: Term, original: Term) -> Iterator[Term]:
    for mean, own, around in _means_of_one(claim):
        if own is original:
            yield for_all_within(around, as_much(mean, own, copy))


def _like_any_member(claim: Term, family: Term, sample: Term) -> Iterator[Term]:
    """That each mean of one member of the `sample` in the claim is the same for each member of the `family`."""
    domain = sample.args[1]
    for mean, own, around in _means_of_one(claim):
        if own.name == _first(sample).name and len(own.args) == 2:
            each = _for_each(family, as_much(mean, own, family.args[2].args[2]))
            if own.args[0] is not domain.args[0]:
                each = apply("Implies", Term("In", [own.args[0], domain]), each)
            yield for_all_within(around, each)


def _moved(term: Term, own: Term, other: Term) -> Term:
    return (
        other
        if term is own
        else term.with_args(_moved(a, own, other) for a in term.args)
        if term.args
        else term
    )


def as_much(mean: Term, own: Term, other: Term) -> Term:
    """The statement that `mean` keeps its value when `other` takes the place of the variable `own`."""
    twin = _moved(mean, own, other)
    if mean.op == "Pr":
        return equal(twin, mean)
    return apply(
        "Implies", Term("Integrable", mean.args), all_of([Term("Integrable", twin.args), equal(twin, mean)])
    )
