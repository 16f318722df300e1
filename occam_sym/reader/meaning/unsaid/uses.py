"""How a formula uses its symbols."""

from collections.abc import Iterator

from occam_sym.reader.meaning.names import Name, bound_letters, name_of, symbol_in
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree


def name_in(part: Tree, habits: Habits) -> Name | None:
    """The symbol that `part` is, or is a power of."""
    return name_of(part, habits) if part.kind == "letter" else symbol_in(part, habits)


def all_names(tree: Tree, habits: Habits) -> list[Name]:
    return [name for part in tree.subtrees() if (name := name_in(part, habits))]


def computed_with(tree: Tree, habits: Habits, bound: frozenset[str] = frozenset()) -> Iterator[Name]:
    """The free symbols that are more than an index or an argument."""
    bound |= bound_letters(tree)
    name = name_in(tree, habits)
    if name and name.latex not in bound:
        yield name
    parts = tree.parts if name is None else [name.power] if name.power else []
    for part in parts:
        yield from computed_with(part, habits, bound)


def has_a_mean(tree: Tree) -> bool:
    return any(part.text in ("mean", "probability") for part in tree.subtrees())
