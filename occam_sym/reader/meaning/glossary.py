r"""Every formula of a paper that has one symbol for a side, such as `\alpha_t = ...` in an algorithm, by that symbol.

A step that brings a symbol in or takes it out uses one of these, wherever it stands and at whichever index.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from occam_sym.reader.document.tree import Block
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.introductions import stated
from occam_sym.reader.meaning.names import Name, free_letters, keys_in, symbol_in
from occam_sym.reader.meaning.readings import Reading, parsed
from occam_sym.reader.meaning.unsaid.uses import all_names
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree

_SIGNS = ("=", r"\coloneqq", r"\triangleq", r"\gets", r"\le", "<", r"\ge", ">")
_LOOKED_AT, _MOST_OF_A_SYMBOL = 12, 2


@dataclass(frozen=True, eq=False)
class _Entry:
    name: Name
    tree: Tree
    habits: Habits
    steps: tuple[int, ...]
    position: int  # how many steps come before it
    block: Block
    section: int


class Glossary:
    def __init__(self) -> None:
        self._entries: dict[str, list[_Entry]] = defaultdict(list)  # by template
        self._of_algorithms: dict[str, list[_Entry]] = defaultdict(list)  # a float may stand after its use

    def add(
        self, tree: Tree, habits: Habits, steps: tuple[int, ...], position: int, block: Block, section: int
    ) -> None:
        if len(tree.signs) != 1 or tree.signs[0] not in _SIGNS or len(tree.args) != 2:
            return
        for side, other in (tree.args, tree.args[::-1]):
            if (
                (name := symbol_in(side, habits))
                and keys_in(other.nodes)
                and name.latex not in _symbols(other, habits)
            ):
                entry = _Entry(name, tree, habits, steps, position, block, section)
                self._entries[name.template].append(entry)
                if "algorithm" in block.name:
                    self._of_algorithms[name.template].append(entry)

    def about(self, reading: Reading) -> Iterator[Fact]:
        """The latest equations and bounds for the symbols that stand on only one side of the step."""
        sides = [_symbols(side, reading.habits) for side in reading.tree.args[:2]] or [{}]
        changed = {latex: name for side in sides for latex, name in side.items()}
        changed = {latex: changed[latex] for latex in sorted(sides[0].keys() ^ sides[-1].keys())}
        for template in dict.fromkeys(name.template for name in changed.values()):
            entries = self._entries.get(template, [])
            end = bisect_left(entries, reading.number + 1, key=lambda entry: entry.position)
            earlier = [
                *reversed(entries[max(0, end - _LOOKED_AT) : end]),
                *self._of_algorithms.get(template, [])[:1],
            ]
            usable = [entry for entry in dict.fromkeys(earlier) if _may_be_meant(entry, reading, changed)]
            usable.sort(key=lambda entry: entry.tree.signs[0] not in _SIGNS[:4])
            yield from map(_as_a_fact, islice(usable, _MOST_OF_A_SYMBOL))


def _symbols(tree: Tree, habits: Habits) -> dict[str, Name]:
    return {name.latex: name for name in all_names(tree, habits)}


def _may_be_meant(entry: _Entry, reading: Reading, changed: dict[str, Name]) -> bool:
    is_later = any(number >= reading.number for number in entry.steps)
    is_to_be_proved = any(
        entry.block in (block, block.proves) and entry.block.kind == "theorem" for block in reading.within
    )
    is_bare = bool(re.fullmatch(r"\\?[A-Za-z]+", entry.name.latex))  # such a letter soon means something else
    is_near = entry.section == reading.formula.section or "algorithm" in entry.block.name
    fits = entry.name.latex in changed or bool(_parameters(entry))
    return fits and not is_later and not (is_to_be_proved and entry.steps) and (is_near or not is_bare)


def _parameters(entry: _Entry) -> frozenset[str]:
    return frozenset().union(*map(free_letters, entry.name.arguments)) & free_letters(entry.tree)


def _as_a_fact(entry: _Entry) -> Fact:
    tree, (left, right) = entry.tree, entry.tree.args
    formula = (
        parsed(f"{left.latex} = {right.latex}", entry.habits, tree.at) if tree.signs == (r"\gets",) else tree
    )
    return Fact(formula, entry.habits, stated(tree, entry.steps), (), _parameters(entry), is_hypothesis=False)
