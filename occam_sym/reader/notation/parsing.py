"""What the parts of the grammar share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from occam_sym.reader.layout.brackets import MAX_NESTING, too_deep
from occam_sym.reader.layout.nodes import Node, Nodes
from occam_sym.reader.notation.cursor import Cursor
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Token


class Parsing(ABC):
    def __init__(self, habits: Habits, at: Token) -> None:
        self.habits, self.notation, self.at = habits, habits.notation, at
        self.bound: list[str] = []  # the letters of the operators around the place being read
        self.stretched: list[Node] = []  # the variables whose operator was taken to reach past a plus sign
        self.depth = 0

    @abstractmethod
    def tree(self, nodes: Nodes) -> Tree:
        """Anything: a quantity, a list or a statement. What cannot be parsed is an `other` with its fault."""

    @abstractmethod
    def expression(self, nodes: Nodes) -> Tree:
        """A sum of products. It raises `Unread`."""

    @abstractmethod
    def factor(self, cursor: Cursor) -> Tree: ...

    def script(self, nodes: Nodes | None) -> Tree | None:
        return self.tree(nodes) if nodes else None

    def scripted(self, base: Tree, last: Node) -> Tree:
        """`base` with the scripts of `last`, its closing bracket."""
        if last.is_plain:
            return base
        written = [*base.nodes[:-1], last]
        return Tree("scripted", written, "", (base,), self.script(last.sub), self.script(last.sup))

    @contextmanager
    def nested(self, letters: Nodes = ()) -> Iterator[None]:
        """One level deeper, with these letters bound."""
        self.depth += 1
        self.bound += [letter.text for letter in letters]
        try:
            if self.depth > MAX_NESTING:
                raise too_deep(Node("sign", "", self.at))
            yield
        finally:
            self.depth -= 1
            del self.bound[len(self.bound) - len(letters) :]


def bare(node: Node) -> Node:
    """Without its scripts."""
    return node if node.is_plain else Node(node.kind, node.text, node.at, node.parts, gap=node.gap)
