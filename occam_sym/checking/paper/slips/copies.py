"""A character that is not what the paper has wherever else it writes the same thing.

Authors copy most of a line from an earlier one. So each place with the same surroundings speaks for its own character,
and the more so the longer those surroundings and the nearer the place. This needs no fact about the symbols.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from occam_sym.reader.layout.nodes import ROW, Node, Nodes
from occam_sym.reader.layout.vocabulary import OPENERS, TIMES

_REACH = 40  # marks on either side
_NEAREST_TWINS, _NEAREST_COPIES = 30, 300  # before and after, with another character and with the same
_LAYOUT = ("&", ROW, ".", *TIMES)
_STRUCTURE = ("(", ")", "_", "^", "}")
_NEW_SIDE = "\n"
# These were fitted to real papers, and to copies of them with one character changed.
_WEIGHT_OF_STRUCTURE, _LEAST_LIKENESS, _MOST_TWINS = 0.3, 2.0, 8
_POWER_OF_DISTANCE, _POWER_OF_TWINS = 0.25, 1.5


class Doubt(NamedTuple):
    """A twin is a place that has another character in the same surroundings."""

    node: Node
    twins: tuple[Node, ...]  # with one text, the likest first; each is more alike than any true copy
    weight: float  # of the evidence that `node` was miscopied

    @property
    def meant(self) -> str:
        return self.twins[0].text


class _Place(NamedTuple):
    node: Node
    display: int
    side: int


class Copies:
    def __init__(self, formulas: Iterable[tuple[Nodes, bool]]) -> None:
        """Each formula comes with whether it is displayed. Distances are counted in displays."""
        self._marks = [_NEW_SIDE]
        self._places: dict[int, _Place] = {}
        display = side = 0
        for nodes, is_displayed in formulas:
            display += is_displayed
            for mark, node in (*_marks(nodes, is_outermost=True), (_NEW_SIDE, None)):
                side += mark == _NEW_SIDE
                if node and (node.kind in ("symbol", "number") or node.is_sign("+", "-")):
                    self._places[len(self._marks)] = _Place(node, display, side)
                self._marks.append(mark)
        self._positions = {place.node: at for at, place in self._places.items()}
        self._framed: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for at in self._places:
            self._in_the_frame_of(at)[self._marks[at]].append(at)

    def doubts(self, nodes: Iterable[Node], may_be: Callable[[Node, str], bool]) -> list[Doubt]:
        """The weightiest first. `may_be` says whether a node may have been typed for a certain other text."""
        found = [doubt for node in nodes if node in self._positions for doubt in self._doubts(node, may_be)]
        return sorted(found, key=lambda doubt: -doubt.weight)

    def _doubts(self, node: Node, may_be: Callable[[Node, str], bool]) -> Iterator[Doubt]:
        at, support = self._positions[node], 0.0
        framed, side = self._in_the_frame_of(at), self._places[at].side
        for text in (text for text in framed if text != node.text and may_be(node, text)):
            # One side may well set `x + y` against `x - y`.
            others = _nearest(framed[text], at, _NEAREST_TWINS)
            twins = [
                (self._likeness(at, other), other) for other in others if self._places[other].side != side
            ]
            best = max(twins, default=(0.0, 0))[0]
            if best > max(_LEAST_LIKENESS, support):
                copies = (
                    other for other in _nearest(framed.get(node.text, ()), at, _NEAREST_COPIES) if other != at
                )
                support = support or max([1.0, *(self._likeness(at, other) for other in copies)])
                ranked = sorted(twins, reverse=True)
                better = tuple(self._places[other].node for likeness, other in ranked if likeness > support)
                if better:
                    yield Doubt(
                        node, better, best / support * min(len(better), _MOST_TWINS) ** _POWER_OF_TWINS
                    )

    def _in_the_frame_of(self, at: int) -> dict[str, list[int]]:
        """The places that stand between the same two marks, by their text."""
        return self._framed[self._marks[at - 1], self._marks[at + 1]]

    def _likeness(self, at: int, other: int) -> float:
        before, after = self._shared(at, other, -1), self._shared(at, other, 1)
        distance = abs(self._places[at].display - self._places[other].display)
        return float(
            (before + after) * (1 + min(before, after)) ** 0.5 / (1 + distance) ** _POWER_OF_DISTANCE
        )

    def _shared(self, at: int, other: int, step: int) -> float:
        """How much the two places have in common in one direction."""
        length = 0.0
        for offset in range(step, step * _REACH, step):
            mark = self._marks[at + offset]
            if mark != self._marks[other + offset]:
                break
            length += _WEIGHT_OF_STRUCTURE if mark in _STRUCTURE else 1
            if mark == _NEW_SIDE:
                break
        return length


def _nearest(positions: Sequence[int], at: int, most: int) -> Sequence[int]:
    middle = bisect(positions, at)
    return positions[max(middle - most, 0) : middle + most]


def _marks(nodes: Nodes, *, is_outermost: bool = False) -> Iterator[tuple[str, Node | None]]:
    """A formula as one row: its nodes, and where their parts and scripts begin and end."""
    for node in nodes:
        if node.is_sign(*_LAYOUT) or node.kind == "remark":
            continue
        is_a_bracket = node.is_group(*OPENERS, "{")
        yield _NEW_SIDE if is_outermost and node.is_relation else "(" if is_a_bracket else node.text, node
        for part in node.parts:
            yield from _marks(part)
            yield ")" if is_a_bracket else node.text if node.kind == "group" else "}", None
        for sign, script in (("_", node.sub), ("^", node.sup)):
            if script:
                yield from ((sign, None), *_marks(script), ("}", None))
