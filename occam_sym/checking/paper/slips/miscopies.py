"""Finds a miscopied character in a displayed step, from its twins elsewhere in the paper and from the scalar case."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from occam_sym.checking.paper.slips.copies import Copies, Doubt
from occam_sym.checking.paper.slips.links import Link, is_typed
from occam_sym.checking.paper.slips.scalar_case import Retyping
from occam_sym.checking.paper.slips.strays import Stray
from occam_sym.reader.layout.nodes import Node, Nodes, spell, walk
from occam_sym.reader.layout.vocabulary import LETTERS
from occam_sym.reader.meaning.names import symbol_in
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.paper import Paper

# The least weight of a doubt that is flagged, by where it stands.
_IN_AN_EQUATION, _OF_A_LETTER, _IN_AN_ODD_PART, _BETWEEN_TWO_LINES = 90, 60, 10, 10
_WITH_ALGEBRA = 5  # where the change also mends a link in the scalar case
_SMALL_PART, _LARGE_PART = 4, 8  # nodes
_UNUSED_FOR = 10  # formulas before and after, which have no use for a stray letter


class Miscopies:
    def __init__(self, paper: Paper) -> None:
        self.paper, self.nodes = paper, paper.discourse.formulas.nodes
        self._positions = {formula: n for n, formula in enumerate(paper.document.formulas)}

    def in_step(self, reading: Reading, following: Reading | None) -> Iterator[Stray]:
        """The miscopied characters of a step. `following` is the next link of its chain."""
        left, right = _sides(reading)
        if not (left and right):
            return
        # The left side of a later link is the right side of the one before.
        written = [node for node in walk([*right, *(() if reading.position else left)]) if is_typed(node)]
        doubts = {
            (doubt.node, doubt.meant): doubt for doubt in self._copies.doubts(written, _are_of_one_kind)
        }
        line = _Line(reading, following, doubts)
        yield from line.mended_by_algebra()
        for retyping, doubt in doubts.items():
            if doubt.weight > self._least_weight(doubt, reading, line.after) and line.may_be_wrong(retyping):
                yield _as_stray(doubt)
        yield from self._stray_letters(reading, written)
        yield from self._stray_indices(reading, written)

    def _least_weight(self, doubt: Doubt, reading: Reading, after: Nodes) -> float:
        """The weight of evidence that a doubt needs. Bounds and new starts often change a number or a sign on
        purpose.
        """
        node, (left, right) = doubt.node, _sides(reading)
        is_a_derivative = any(other.is_sign(r"\partial") for other in walk(left))
        is_carried = node.text not in "012" and self._uses[self._positions[reading.formula]][node.text] > 1
        if _varies_by_design(node, right) or (node.kind == "number" and (is_a_derivative or is_carried)):
            return math.inf
        if all(not set(doubt.twins).isdisjoint(walk(line)) for line in (left, after)):
            return _BETWEEN_TWO_LINES
        size = self._odd_part(doubt, reading)
        is_worked_out = _is_derived_equation(reading) and node in walk(right)
        if size >= (_SMALL_PART if is_worked_out else _LARGE_PART) and (
            is_worked_out or _is_an_operation(node, reading)
        ):
            return _IN_AN_ODD_PART
        return _IN_AN_EQUATION if is_worked_out and not self._is_a_new_start(reading, doubt) else math.inf

    def _odd_part(self, doubt: Doubt, reading: Reading) -> int:
        """The size of the largest part that stands only here, and that stands twice elsewhere once it is mended."""
        side = next(side for side in _sides(reading) if doubt.node in walk(side))
        parts = {part: _texts(part) for part in walk(side) if _is_a_part(part)}
        mended = {part: _texts(part, doubt) for part in parts if doubt.node in walk([part])}
        if any(texts in parts.values() for texts in mended.values() if len(texts) >= _SMALL_PART):
            return 0  # the side sets the two forms against each other
        odd = (texts for part, texts in mended.items() if self._parts[parts[part]] <= 1 < self._parts[texts])
        return max(map(len, odd), default=0)

    def _is_a_new_start(self, reading: Reading, doubt: Doubt) -> bool:
        """`x = ...` by itself may be a definition, unless a twin says what the same `x` is."""
        left = reading.tree.args[0] if reading.tree.kind == "relation" else None
        if reading.chain_length > 1 or left is None or not symbol_in(left, reading.habits):
            return False
        same = (step for step in self.paper.steps if spell(_sides(step)[0]) == left.latex)
        return set(doubt.twins).isdisjoint(node for step in same for node in walk(step.tree.nodes))

    def _stray_letters(self, reading: Reading, written: Nodes) -> Iterator[Stray]:
        """A letter that nothing nearby has, where its twins have one that the display is full of."""
        at = self._positions[reading.formula]
        around = self._uses[max(at - _UNUSED_FOR, 0) : at + 1 + _UNUSED_FOR]
        lone = [n for n in written if _is_a_bare_letter(n) and sum(uses[n.text] for uses in around) == 1]
        doubts = self._copies.doubts(lone, lambda _, text: not text.isdigit() and self._uses[at][text] > 1)
        return (_as_stray(doubt) for doubt in doubts if doubt.weight > _OF_A_LETTER)

    def _stray_indices(self, reading: Reading, written: Nodes) -> Iterator[Stray]:
        """An index that the step has nowhere else, in a large part whose twins have another of the step's letters."""
        uses = Counter(node.text for node in walk(reading.tree.nodes))
        indices = (node.sub[0] for node in written if node.is_letter and node.sub and len(node.sub) == 1)
        lone = [index for index in indices if _is_a_bare_letter(index) and uses[index.text] == 1]
        doubts = self._copies.doubts(lone, lambda _, text: not text.isdigit() and text in uses)
        return (_as_stray(doubt) for doubt in doubts if self._odd_part(doubt, reading) >= _LARGE_PART)

    @cached_property
    def _copies(self) -> Copies:
        return Copies((self.nodes(formula), bool(formula.environment)) for formula in self._positions)

    @cached_property
    def _parts(self) -> Counter[tuple[str, ...]]:
        """How often each bracket, and each letter with its scripts, stands in the paper."""
        nodes = (node for formula in self._positions for node in walk(self.nodes(formula)))
        return Counter(map(_texts, filter(_is_a_part, nodes)))

    @cached_property
    def _uses(self) -> list[Counter[str]]:
        return [Counter(node.text for node in walk(self.nodes(formula))) for formula in self._positions]


class _Line:
    """The right side of a step, with the equations that link it to the lines before and after it."""

    def __init__(self, reading: Reading, following: Reading | None, doubts: Mapping[Retyping, Doubt]) -> None:
        self.habits, self.doubts = reading.habits, doubts
        before, self.nodes = _sides(reading)
        self.after = _sides(following)[1] if following else []
        self.upward = self._link(reading, before)
        self.downward = self._link(following, self.after) if following and self.after else None

    def _link(self, step: Reading, neighbour: Nodes) -> Link | None:
        is_an_equation = _is_derived_equation(step)
        return Link(self.nodes, neighbour, self.habits, list(self.doubts)) if is_an_equation else None

    def may_be_wrong(self, retyping: Retyping) -> bool:
        links = filter(None, (self.upward, self.downward))
        return not any(link.bears_out(retyping) or link.only_reorders(retyping) for link in links)

    def mended_by_algebra(self) -> Iterator[Stray]:
        for node, text in filter(self.may_be_wrong, self.upward.mendings() if self.upward else ()):
            if (self.upward and self.upward.is_mere_algebra) or self._twins(node, text):
                yield Stray(
                    node, f"{node.text} should be {text}: then the two sides are equal", text, is_mended=True
                )
        for node, text in filter(self.may_be_wrong, self.downward.mendings() if self.downward else ()):
            # Either line may be the wrong one, so the later is blamed unless a third place speaks for it.
            if not self._twins(node, text) <= set(walk(self.after)):
                yield Stray(
                    node, f"{node.text} should be {text}: then the next line follows", text, is_mended=True
                )

    def _twins(self, node: Node, text: str) -> set[Node]:
        doubt = self.doubts.get((node, text))
        return set(doubt.twins) if doubt and doubt.weight > _WITH_ALGEBRA else set()


def _varies_by_design(node: Node, side: Nodes) -> bool:
    """Whether it stands in a series with dots, or in one of several cases."""
    inner = (run for other in walk(side) for run in (*other.parts, other.sub or ()))
    series = (run for run in (side, *inner) if any(other.is_sign(r"\dots") for other in run))
    cases = ([other] for other in side if other.text == "cases")
    return any(node in walk(run) for run in (*series, *cases))


def _is_an_operation(node: Node, reading: Reading) -> bool:
    """Whether it is a sign that stands in no script."""
    scripts = (script for other in walk(reading.tree.nodes) for script in (other.sub, other.sup) if script)
    return node.kind == "sign" and not any(node in script for script in scripts)


def _is_a_part(node: Node) -> bool:
    return node.kind == "group" or (node.is_letter and not node.is_plain)


def _texts(part: Node, doubt: Doubt | None = None) -> tuple[str, ...]:
    return tuple(doubt.meant if doubt and node is doubt.node else node.text for node in walk([part]))


def _as_stray(doubt: Doubt) -> Stray:
    own, (likest, *others) = doubt.node, doubt.twins
    file = "line " if likest.at.file == own.at.file else f"{Path(likest.at.file).name}:"
    more = f" and {len(others)} more place{'s' * (len(others) > 1)} have" if others else " has"
    message = f"{own.text} may be a slip for {doubt.meant}, which {file}{likest.at.line}{more} here"
    return Stray(own, message, doubt.meant, original=likest)


def _sides(reading: Reading) -> tuple[Nodes, Nodes]:
    """The nodes on each side of the step's relation. They are taken as written, since a side may have no reading."""
    nodes = reading.tree.nodes
    sign = next((n for n, node in enumerate(nodes) if node.at == reading.at), 0)
    return nodes[:sign], nodes[sign + 1 :]


def _is_derived_equation(reading: Reading) -> bool:
    return reading.at.text == "=" and reading.role == "derived"


def _are_of_one_kind(node: Node, text: str) -> bool:
    """Whether both are signs or both are single digits. Longer numbers are mostly worked out, and not copied."""
    both = node.text + text
    return both in ("+-", "-+") or (len(both) == 2 and both.isdecimal())


def _is_a_bare_letter(node: Node) -> bool:
    return node.kind == "symbol" and node.sub is None and (len(node.text) == 1 or node.text in LETTERS)
