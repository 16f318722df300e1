"""Other sorts to try for a step's symbols, where those that were guessed do not fit."""

from collections.abc import Iterator

from occam_sym.reader.meaning.facts import Sort, SortName, evidence
from occam_sym.reader.meaning.letters import Custom, is_bold, is_capital, is_usually
from occam_sym.reader.meaning.names import Name, name_of, symbol_in
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.syntax import Tree

_MOST_SYMBOLS = 6


def supposed_sorts(situation: Situation) -> Iterator[dict[str, Sort]]:
    """Sorts to try. Each gives one symbol a sort that the text nearby does not give it."""
    if has_stated_sorts(situation, situation.claim):
        return
    names = {name.template: name for name in _symbols(situation, situation.claim)}
    unsure = [name for name in names.values() if not _stated(situation, name)]
    unsure.sort(key=lambda name: is_usually(Custom.NUMBER | Custom.INDEX, name.letter.text))
    sort: SortName
    for sort in ("vector", "matrix", "number"):
        for name in unsure[:_MOST_SYMBOLS]:
            letter = name.letter.text
            if sort == "vector" or is_capital(letter) or is_bold(letter) or _stands_alone(situation, name):
                said = evidence(f"{name.latex} is a {sort}", name.letter.at, "inferred")
                yield {name.template: Sort(sort, said)}


def _stands_alone(situation: Situation, name: Name) -> bool:
    return any(side.latex == name.latex for side in situation.claim.args)


def has_stated_sorts(situation: Situation, tree: Tree) -> bool:
    """Whether the text gives every sort in `tree`. A misfit is then the author's slip, and no wrong guess."""
    if tree.kind == "letter":
        name = name_of(tree, situation.habits)
        is_usual = (
            is_usually(Custom.NUMBER | Custom.INDEX, tree.text) and name.template not in situation.sorts
        )
        return is_usual or _stated(situation, name)
    is_algebra = tree.kind not in ("other", "atom") and not tree.is_group(r"\|")
    return is_algebra and all(has_stated_sorts(situation, part) for part in tree.args)


def _stated(situation: Situation, name: Name) -> bool:
    sort = situation.declared.sorts.get(name.template) or situation.sorts.get(name.template)
    return sort is not None and sort.is_near(name.letter.at)


def _symbols(situation: Situation, tree: Tree) -> Iterator[Name]:
    """The symbols that `tree` computes with, without their indices and arguments."""
    if tree.kind == "letter":
        yield name_of(tree, situation.habits)
    elif name := symbol_in(tree, situation.habits):
        yield name
    else:
        for part in tree.args:
            yield from _symbols(situation, part)
