r"""Every formula of a paper that has one symbol for a side, such as `\alpha_t = ...` in an algorithm, by that symbol.

A step that brings a symbol in or takes it out uses one of these, wherever it stands and at whichever index.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from occam_sym.reader.document.tree import Block
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.introductions import stated
from occam_sym.reader.meaning.names import Name, free_letters, keys_in, symbol_in
from occam_sym.reader.meaning.readings import Reading, parsed
from occam_sym.reader.meaning.unsaid.uses import all_names
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree

_EQUATING, _BOUNDING = ("=", r"\coloneqq", r"\triangleq", r"\gets"), (r"\le", "<", r"\ge", ">")
_LOOKED_AT, _MOST_OF_A_SYMBOL = 12, 2


@dataclass(frozen=True, eq=False)
class Occurrence:
    """A relation, where it stands."""

    tree: Tree
    habits: Habits
    steps: tuple[int, ...]
    position: int  # how many steps come before it
    block: Block
    section: int
    awaits_a_proof: bool

    @property
    def is_in_an_algorithm(self) -> bool:
        return "algorithm" in self.block.name


_Entry = tuple[Name, Occurrence]


class Glossary:
    def __init__(self) -> None:
        self.proofs_begun: dict[Block, int] = {}  # for each theorem, how many steps come before its proof
        self._entries: dict[str, list[_Entry]] = defaultdict(list)  # by template
        self._of_algorithms: dict[str, list[_Entry]] = defaultdict(list)  # a float may stand after its use

    def add(self, said: Occurrence) -> None:
        tree = said.tree
        if len(tree.args) != 2 or len(tree.signs) != 1 or tree.signs[0] not in (*_EQUATING, *_BOUNDING):
            return
        for side, other in (tree.args, tree.args[::-1]):
            name = symbol_in(side, said.habits)
            if name and keys_in(other.nodes) and name.latex not in _symbols(other, said.habits):
                self._entries[name.template].append((name, said))
                if said.is_in_an_algorithm:
                    self._of_algorithms[name.template].append((name, said))

    def about(self, reading: Reading) -> Iterator[Fact]:
        """The latest equations and bounds for the symbols that stand on only one side of the step."""
        sides = [_symbols(side, reading.habits) for side in reading.tree.args[:2]] or [{}]
        names = sides[0] | sides[-1]
        changed = sorted(sides[0].keys() ^ sides[-1].keys())
        for template in dict.fromkeys(names[latex].template for latex in changed):
            entries = self._entries.get(template, [])
            end = bisect_right(entries, reading.number, key=lambda entry: entry[1].position)
            found = [
                *reversed(entries[max(0, end - _LOOKED_AT) : end]),
                *self._of_algorithms.get(template, [])[:1],
            ]
            usable = {
                said: name
                for name, said in found
                if (name.latex in changed or _parameters(name, said))
                and self._may_be_meant(name, said, reading)
            }
            for said in sorted(usable, key=lambda said: said.tree.signs[0] in _BOUNDING)[:_MOST_OF_A_SYMBOL]:
                yield _as_a_fact(usable[said], said)

    def _may_be_meant(self, name: Name, said: Occurrence, reading: Reading) -> bool:
        if any(number >= reading.number for number in said.steps):
            return False
        is_being_proved = any(said.block in (block, block.proves) for block in reading.within)
        if said.awaits_a_proof and (
            is_being_proved or self.proofs_begun.get(said.block, inf) > reading.number
        ):
            return False
        is_bare = re.fullmatch(r"\\?[A-Za-z]+", name.latex)  # such a letter soon means something else
        return not is_bare or said.section == reading.formula.section or said.is_in_an_algorithm


def _symbols(tree: Tree, habits: Habits) -> dict[str, Name]:
    return {name.latex: name for name in all_names(tree, habits)}


def _parameters(name: Name, said: Occurrence) -> frozenset[str]:
    return frozenset().union(*map(free_letters, name.arguments)) & free_letters(said.tree)


def _as_a_fact(name: Name, said: Occurrence) -> Fact:
    tree, (left, right) = said.tree, said.tree.args
    formula = (
        parsed(f"{left.latex} = {right.latex}", said.habits, tree.at) if tree.signs == (r"\gets",) else tree
    )
    return Fact(
        formula, said.habits, stated(tree, said.steps), (), _parameters(name, said), is_hypothesis=False
    )
