"""The interface that the parts of typesetting share: the run of nodes that they add to."""

from typing import Protocol

from occam_sym.reader.layout.nodes import Node
from occam_sym.reader.tex.stream import Stream
from occam_sym.reader.tex.tokens import Token


class Run(Protocol):
    stream: Stream
    nodes: list[Node]
    font: str
    gap: int  # the space typed since the last node

    def arranged(self) -> list[Node]: ...

    def is_sum(self) -> bool: ...

    def inner(self, tokens: list[Token], font: str | None = None, *, script: bool = False) -> "Run": ...

    def whole_argument(self) -> list[Token]: ...

    def add(self, *nodes: Node) -> None: ...

    def splice(self, run: "Run") -> None: ...
