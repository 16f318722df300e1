"""Conditioning on a random variable or on the past. A sigma-algebra is read as a variable that generates it."""

from occam_sym.reader.elaboration import ellipses, symbols
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.meaning.contents import MEANS
from occam_sym.reader.meaning.names import symbol_in
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.term import OUTCOME, SAMPLE, Term


def conditions_of(mean: Tree) -> tuple[Tree, ...]:
    body = mean.args[0]
    return (
        body.args[1].items() if body.kind == "list" and body.text == r"\mid" and len(body.args) == 2 else ()
    )


def is_random_itself(tree: Tree) -> bool:
    """Whether `tree` has a conditional mean with no plain mean around it, and so is a random variable."""
    if tree.kind != "operator" or tree.text not in MEANS:
        return any(map(is_random_itself, tree.args))
    conditions = conditions_of(tree)
    return (
        tree.sub is None and bool(conditions) and not any(c.kind in ("relation", "logic") for c in conditions)
    )


def _generated(state: Elaborating, members: tuple[Tree, ...], place: Place) -> Term | None:
    if any(member.is_dots for member in members):
        run = ellipses.series(state, members, place)
        return None if run.before or run.after else run.bound_by("Vector")
    name = symbol_in(members[0], place.habits) if len(members) == 1 else None
    if name is None:
        return None
    definition = symbols.definition_of(state, name, place)
    if definition is None:
        return state.argument(members[0], place)
    value = definition.value
    if value.kind == "beside" and value.args[0].latex == r"\sigma" and value.args[1].args:
        return _generated(
            state, value.args[1].args[0].items(), symbols.unfolding(state, definition, name, place)
        )
    return None if value.latex.startswith(r"\sigma") else state.argument(members[0], place)


def information(state: Elaborating, conditions: tuple[Tree, ...], place: Place) -> Term | None:
    """One random variable that carries the information of the conditions. None if they are fixed, and so an event."""
    try:
        known = _generated(state, conditions, place)
    except (Unread, symbols.Captured):
        return None
    return known if known is not None and OUTCOME.name in known.free else None


def _random(term: Term) -> Term:
    return Term("random", [OUTCOME, SAMPLE, term])


def mean_given(term: Term, known: Term) -> Term:
    return Term("ExpectGiven", [_random(term), _random(known), OUTCOME])


def measurable(state: Elaborating, pair: Tree, place: Place) -> Term:
    """The statement that the first of the pair is a function of the second."""
    variable, known = (information(state, (member,), place) for member in pair.args)
    if variable is None or known is None:
        raise Unread("a sigma-algebra", "it is not known what generates it", pair.at)
    return Term("Measurable", [_random(variable), _random(known)])
