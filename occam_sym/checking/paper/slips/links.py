"""What the scalar case says of one line of a chain of equations, by the lines before and after it.

A character is borne out if a link holds as it stands, and fails once that character is changed. It is suspect if
a link fails, and holds once it is changed: that can hardly be chance, whatever the symbols stand for.
"""

from collections.abc import Iterator, Sequence

from occam_sym.checking.paper.slips.scalar_case import Retyping, ScalarCase, are_equal, what_is_lost
from occam_sym.reader.layout.nodes import Node, Nodes, walk
from occam_sym.reader.notation.habits import Habits

_OTHER_SIGN = {"+": "-", "-": "+"}
_LONGEST_NUMBER, _LARGEST_LINK = 3, 600  # digits and nodes


class Link:
    """The equation between a `line` and its `neighbour`, under retypings of the line."""

    def __init__(self, line: Nodes, neighbour: Nodes, habits: Habits, more: Sequence[Retyping] = ()) -> None:
        self.line, self.neighbour = line, neighbour
        retypings = list(dict.fromkeys([*more, *likely_retypings(line)]))
        self.holds, self._after = False, dict.fromkeys(retypings, False)
        if len(list(walk([*line, *neighbour]))) <= _LARGEST_LINK:
            case = ScalarCase((line, neighbour), retypings, habits)
            self.holds, *after = are_equal(case.value(line), case.value(neighbour)).tolist()
            self._after = dict(zip(retypings, after, strict=True))

    def bears_out(self, retyping: Retyping) -> bool:
        return self.holds and not self._after.get(retyping, True)

    def mendings(self) -> list[Retyping]:
        mending = (retyping for retyping, holds in self._after.items() if holds and not self.holds)
        return [retyping for retyping in mending if not self.only_reorders(retyping)]

    def only_reorders(self, retyping: Retyping) -> bool:
        """Whether the retyping makes the two lines the same but for their order, so that the step is about that
        character.
        """
        retyped, text = retyping
        sides = (
            [text if node is retyped else node.text for node in walk(side)]
            for side in (self.line, self.neighbour)
        )
        own, other = (sorted(text for text in side if text not in ("+", "1")) for side in sides)
        return own == other

    @property
    def is_mere_algebra(self) -> bool:
        """Whether the two lines agree in all that the scalar case loses. It knows no calculus or symmetry."""
        texts = {node.text for node in walk([*self.line, *self.neighbour])}
        if texts & {r"\partial", "sup", "inf", "max", "min"} or {r"\int", r"\nabla"} <= texts:
            return False
        return what_is_lost(self.line) == what_is_lost(self.neighbour)


def likely_retypings(line: Nodes) -> Iterator[Retyping]:
    """The changes of one sign or digit to try. A 0 is never put in, since a term may vanish for a reason."""
    for node in filter(is_typed, walk(line)):
        if node.is_sign(*_OTHER_SIGN):
            yield node, _OTHER_SIGN[node.text]
        elif node.kind == "number" and node.text.isdecimal() and len(node.text) <= _LONGEST_NUMBER:
            value = int(node.text)
            others = (value - 1, value + 1, 2 * value, value // 2 * (value % 2 == 0))
            yield from ((node, str(other)) for other in others if other > 0)


def is_typed(node: Node) -> bool:
    """Whether the author typed the node here. What comes out of a macro is the same wherever the macro stands."""
    return not node.at.within
