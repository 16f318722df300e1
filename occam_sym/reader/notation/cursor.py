"""A place in a run of nodes."""

from occam_sym.reader.layout.nodes import Node, Nodes


class Cursor:
    def __init__(self, nodes: Nodes) -> None:
        self.nodes, self.position = nodes, 0

    @property
    def last(self) -> Node:
        return self.nodes[self.position - 1]

    def peek(self, ahead: int = 0) -> Node | None:
        position = self.position + ahead
        return self.nodes[position] if position < len(self.nodes) else None

    def ahead(self, count: int) -> Nodes:
        return self.nodes[self.position : self.position + count]

    def since(self, start: int) -> Nodes:
        return self.nodes[start : self.position]

    def skip(self, count: int) -> Nodes:
        nodes = self.ahead(count)
        self.position += len(nodes)
        return nodes

    def take(self) -> Node:
        self.position += 1
        return self.last

    def accept(self, *signs: str) -> Node | None:
        node = self.peek()
        return self.take() if node and node.is_sign(*signs) else None

    def bracket(self, *openers: str) -> Node | None:
        """The next node, if it is such a group."""
        node = self.peek()
        return node if node and node.is_group(*openers) else None

    def starts_factor(self) -> bool:
        node = self.peek()
        return node is not None and (node.kind != "sign" or node.is_prefix)
