"""A part of a formula that the lines around it have too, but for one sign or number.

Authors copy most of a line from the one before. So a part that stands nowhere else in the paper, beside a twin that
stands several times, was probably miscopied. This needs no fact about the symbols.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from occam_sym.checking.paper.slips.strays import Stray
from occam_sym.reader.document.tree import Formula
from occam_sym.reader.layout.nodes import Node, Nodes, spell, split, walk
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.paper import Paper

Shape = tuple[tuple[str, int, int, int], ...]  # of each node in turn: its text, and the lengths of its parts

_DISPLAYS_AROUND = 3
_SMALLEST_FRACTION = 6  # in a smaller one, a number is a coefficient, and those change from line to line
_SMALLEST_BOUND, _LARGEST_PART = 8, 80


class Part(NamedTuple):
    """A symbol with its scripts, a bracket, a call, a fraction or a product."""

    nodes: Nodes
    shape: Shape


class Twin(NamedTuple):
    part: Part
    shape: Shape
    node: Node  # the one of `part` that the twin does not have
    text: str  # what the twin has in its place


class Copies:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self._displays = [formula for formula in paper.document.formulas if formula.environment]
        self._ranks = {formula: n for n, formula in enumerate(self._displays)}
        self._positions = {formula: n for n, formula in enumerate(paper.document.formulas)}
        self._shapes: dict[Formula, Counter[Shape]] = {}
        self._nearby: dict[Formula, Counter[Shape]] = {}

    def miscopied(self, reading: Reading, following: Reading | None) -> Stray | None:
        """In a displayed step. `following` is the next link of its chain."""
        if reading.tree.kind != "relation":
            return None
        left, right = (side.nodes for side in reading.tree.args[:2])
        after = following.tree.args[-1].nodes if following and following.tree.args else ()
        found = self._in_side(reading, right, left, after)
        # The left side of a later link is the right side of the one before.
        return found or (None if reading.position else self._in_side(reading, left, right, ()))

    def _in_side(self, reading: Reading, side: Nodes, other: Nodes, after: Nodes) -> Stray | None:
        parts, opposite, around = list(_parts(side)), _counted(other), self._around(reading.formula)
        sandwich = opposite & _counted(after)
        alone = [part for part in parts if around[part.shape] <= 1]
        for twin in _largest_first(_twins(alone, around.keys() - {part.shape for part in parts})):
            is_between = twin.shape in sandwich and twin.node.kind != "symbol"
            is_odd = is_between or (
                _is_no_usual_change(twin, parts, opposite, reading) and self._is_the_odd_one(twin, parts)
            )
            if is_odd and self._is_unique(twin.part):
                if _shape(other) == _with_text(_shape(side), list(walk(side)).index(twin.node), twin.text):
                    return None  # the step is about just this difference
                return Stray(twin.node, self._message(twin, is_between), twin.text)
        return None

    def _is_the_odd_one(self, twin: Twin, parts: Sequence[Part]) -> bool:
        holders = [part for part in _holders(twin, parts) if not _is_a_product(part.nodes)]
        return self._total[twin.shape] > 1 and all(map(self._is_unique, holders))

    def _is_unique(self, part: Part) -> bool:
        return self._total[part.shape] <= 1

    def _message(self, twin: Twin, is_between: bool) -> str:
        where = "the lines before and after it have" if is_between else "its other copies have"
        return f"only here does {spell(twin.part.nodes)} have {twin.node.text}, where {where} {twin.text}"

    def _around(self, display: Formula) -> Counter[Shape]:
        if display not in self._nearby:
            self._nearby[display] = self._count_around(display)
        return self._nearby[display]

    def _count_around(self, display: Formula) -> Counter[Shape]:
        rank, last = self._ranks[display], len(self._displays) - 1
        ends = (self._displays[min(max(rank + n, 0), last)] for n in (-_DISPLAYS_AROUND, _DISPLAYS_AROUND))
        start, end = (self._positions[formula] for formula in ends)
        return self._within(self.paper.document.formulas[start : end + 1])

    @cached_property
    def _total(self) -> Counter[Shape]:
        return self._within(self.paper.document.formulas)

    def _within(self, formulas: Sequence[Formula]) -> Counter[Shape]:
        found: Counter[Shape] = Counter()
        for formula in formulas:
            if formula not in self._shapes:
                self._shapes[formula] = _counted(self.paper.discourse.formulas.nodes(formula))
            found.update(self._shapes[formula])
        return found


def _is_no_usual_change(
    twin: Twin, parts: Sequence[Part], opposite: Counter[Shape], reading: Reading
) -> bool:
    smallest = min(_holders(twin, parts), key=lambda part: len(part.shape))
    first, node = smallest.nodes[0], twin.node
    is_in_a_script = node in walk([*(first.sub or ()), *(first.sup or ())])
    if node.kind == "symbol":  # parts that differ in a letter are common, unless nothing else has the letter
        texts = [n.text for n in walk(reading.tree.nodes)]
        is_lone = texts.count(node.text) == 1 and twin.text in texts and not twin.text.isdigit()
        return is_lone and list(first.sub or ()) == [node] and len(twin.shape) >= _SMALLEST_BOUND
    is_worked_out = reading.tree.signs == ("=",) and reading.role == "derived"
    if not is_worked_out or node in walk(reading.tree.args[0].nodes):
        # Bounds and new starts change their numbers, and come in pairs with either sign.
        return node.kind == "sign" and len(twin.shape) >= _SMALLEST_BOUND and not is_in_a_script
    if node.kind == "sign":
        return True
    is_coefficient = node in twin.part.nodes or (
        first.kind == "command" and len(twin.shape) < _SMALLEST_FRACTION
    )
    # To shift a sum or to take a derivative is to change a script of the other side.
    is_worked_on = first.is_prefix or (twin.shape in opposite and is_in_a_script)
    is_a_name = list(first.sub or ()) == [node] and twin.part is smallest  # as x_1 and x_2 are
    is_data = not any(n.is_letter for n in walk(twin.part.nodes))
    return not (is_coefficient or is_worked_on or is_a_name or is_data)


def _holders(twin: Twin, parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if twin.node in walk(part.nodes)]


def _largest_first(twins: Iterable[Twin]) -> list[Twin]:
    return sorted(twins, key=lambda twin: -len(twin.shape))


def differences(nodes: Nodes, originals: Sequence[Nodes]) -> Iterator[tuple[Node, str]]:
    """Each node in which a part of `nodes` differs from its twin in an original, with what the twin has there."""
    parts, shapes = list(_parts(nodes)), {shape for original in originals for shape in _counted(original)}
    twins = _twins([part for part in parts if part.shape not in shapes], shapes)
    return ((twin.node, twin.text) for twin in _largest_first(twins))


def _twins(parts: Sequence[Part], others: set[Shape]) -> Iterator[Twin]:
    by_length: dict[int, list[Shape]] = {}
    for shape in sorted(others):
        by_length.setdefault(len(shape), []).append(shape)
    for part in parts:
        for other in by_length.get(len(part.shape), ()):
            places = [n for n, (a, b) in enumerate(zip(part.shape, other, strict=True)) if a != b]
            if len(places) == 1:
                node, text = list(walk(part.nodes))[places[0]], other[places[0]][0]
                if _are_alike(node, text) and other == _with_text(part.shape, places[0], text):
                    yield Twin(part, other, node, text)


def _are_alike(node: Node, text: str) -> bool:
    if node.kind == "symbol":
        return len(text) == 1 and text.isalnum()
    return text in ("+", "-") if node.is_sign("+", "-") else node.kind == "number" and text[0].isdigit()


def _parts(nodes: Nodes) -> Iterator[Part]:
    terms = split(nodes, _ends_a_term)[0]
    runs: list[Nodes] = [term for term in terms if _is_a_product(term)]
    for n, node in enumerate(nodes):
        if node.parts or not node.is_plain:
            runs.append([node])
        if n and node.kind == "group" and nodes[n - 1].is_letter:
            runs.append(nodes[n - 1 : n + 1])
        for inner in filter(None, (*node.parts, node.sub, node.sup)):
            yield from _parts(inner)
    yield from (Part(run, shape) for run in runs if len(shape := _shape(run)) <= _LARGEST_PART)


def _ends_a_term(node: Node) -> bool:
    return node.is_relation or node.is_sign("+", "-", ",", ".", "&", "\\\\")


def _is_a_product(nodes: Nodes) -> bool:
    return len(nodes) > 2 or (len(nodes) == 2 and not (nodes[0].is_letter and nodes[1].kind == "group"))


def _shape(nodes: Nodes) -> Shape:
    return tuple(
        (node.text, len(node.parts[0]) if node.parts else 0, len(node.sub or ()), len(node.sup or ()))
        for node in walk(nodes)
    )


def _with_text(shape: Shape, place: int, text: str) -> Shape:
    return (*shape[:place], (text, *shape[place][1:]), *shape[place + 1 :])


def _counted(nodes: Nodes) -> Counter[Shape]:
    return Counter(part.shape for part in _parts(nodes))
