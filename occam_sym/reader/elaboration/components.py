"""Recognises a symbol such as `g_{t,j}`, `w(i)` or `w_t(i)` as an entry of a vector that the step has whole."""

from collections.abc import Iterator

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.meaning.names import Name, name_of, symbol_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.notation.syntax import Tree

ENTRY_INDICES = ("i", "j", "k")


def vector_of(state: Elaborating, name: Name, place: Place) -> tuple[Name, Tree] | None:
    """The vector and the index of the entry. Every use in the step must have that index in the same position."""
    if not _may_be_an_entry(name):
        return None
    uses = list(_uses(state.situation.claim, name.letter.text, place))
    wholes = {tuple(index.latex for index in use.indices) for use in uses if not use.brackets}
    positions = {_position(use, wholes) for use in uses if use.template == name.template}
    if len(positions) != 1 or (position := positions.pop()) is None:
        return None
    rest = ",".join(index.latex for n, index in enumerate(name.indices) if n != position)
    whole = parsed(name.letter.text + f"_{{{rest}}}" * bool(rest), place.habits, name.letter.at)
    return name_of(whole, place.habits), name.arguments[position]


def has_entries(state: Elaborating, whole: Name, place: Place) -> bool:
    """Whether the step calls the symbol at the index of an entry, and so takes it for a vector."""
    uses = _uses(state.situation.claim, whole.letter.text, place)
    return any(use.brackets and vector_of(state, use, place) for use in uses)


def _may_be_an_entry(name: Name) -> bool:
    has_the_form = len(name.points) == 1 or (len(name.indices) == 2 and not name.brackets)
    return has_the_form and "^" not in name.head and any(x.latex in ENTRY_INDICES for x in name.arguments)


def _uses(tree: Tree, letter: str, place: Place) -> Iterator[Name]:
    call = symbol_in(tree, place.habits) if tree.kind == "beside" else None
    name = call or (name_of(tree, place.habits) if tree.kind == "letter" else None)
    if name and name.letter.text == letter:
        yield name
    for part in name.arguments if name else tree.parts:
        yield from _uses(part, letter, place)


def _position(use: Name, wholes: set[tuple[str, ...]]) -> int | None:
    """Of the one argument without which `use` is a whole vector of the step."""
    written = [argument.latex for argument in use.arguments]
    found = [
        n
        for n in ([len(written) - 1] if use.points else range(len(written)))
        if written[n] in ENTRY_INDICES and (*written[:n], *written[n + 1 :]) in wholes
    ]
    return found[0] if len(found) == 1 else None
