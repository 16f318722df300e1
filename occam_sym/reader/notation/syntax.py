"""The syntax tree of a formula."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from occam_sym.reader.layout.nodes import Node, Nodes, spell
from occam_sym.reader.tex.tokens import Token, Unread

MAX_TREE_DEPTH = 100

Kind = Literal[
    "number",
    "letter",  # with its scripts, which may be indices, labels or a power
    "sign",  # `\infty`, `\dots` or `\emptyset`
    "add",
    "negative",
    "row",  # factors side by side
    "times",  # two factors; `text` is the sign between them
    "slash",
    "beside",  # a letter with brackets after it: a call or a product
    "group",  # `text` is the two brackets
    "scripted",  # scripts on something other than a letter
    "command",  # `\frac`, `\sqrt` or `\binom`
    "function",  # `text` is a name with a fixed meaning, such as `log`, `max`, `factorial` or `indicator`
    "operator",  # it binds what stands in `sub`; `text` is `sum`, `mean`, `sup` and so on
    "cases",  # values and conditions in turn; the last condition may be missing
    "list",  # `text` is the separator
    "relation",  # sides in turn; `signs` stand between them
    "logic",  # `text` is the connective, or `\cup`, `\cap` or `\setminus`
    "quantifier",  # its variables with their range, and its body
    "atom",  # the user declared it to be one quantity
    "other",  # not understood; with a `fault`, it has no safe reading as a number
]


@dataclass(eq=False, slots=True)
class Tree:
    kind: Kind
    nodes: Nodes  # as it is written
    text: str = ""
    args: tuple["Tree", ...] = ()
    sub: "Tree | None" = None
    sup: "Tree | None" = None
    signs: tuple[str, ...] = ()
    fault: Unread | None = None
    depth: int = field(init=False)
    free: frozenset[str] | None = field(init=False, default=None)  # `free_letters` keeps its result here
    _latex: str = field(init=False, default="")

    def __post_init__(self) -> None:
        parts = self.parts
        self.depth = 1 + max([part.depth for part in parts]) if parts else 1
        if self.depth > MAX_TREE_DEPTH:
            raise Unread("a long formula", f"a formula is at most {MAX_TREE_DEPTH} operations deep", self.at)

    @property
    def node(self) -> Node:
        return self.nodes[0]

    @property
    def at(self) -> Token:
        return self.nodes[0].at if self.nodes else self.fault.at if self.fault else self.args[0].at

    @property
    def parts(self) -> tuple["Tree", ...]:
        if self.sub is self.sup is None:
            return self.args
        return (*self.args, *filter(None, (self.sub, self.sup)))

    @property
    def latex(self) -> str:
        self._latex = self._latex or spell(self.nodes)
        return self._latex

    @property
    def is_plain_letter(self) -> bool:
        return self.kind == "letter" and self.node.is_plain

    @property
    def is_dots(self) -> bool:
        return self.kind == "sign" and self.text == r"\dots"

    def is_group(self, *openers: str) -> bool:
        return self.kind == "group" and self.text.split()[0] in openers

    def items(self, separator: str = ",") -> tuple["Tree", ...]:
        """The members of a list with this separator; any other tree is a list of one."""
        return self.args if self.kind == "list" and self.text == separator else (self,)

    def subtrees(self) -> Iterator["Tree"]:
        yield self
        for part in self.parts:
            yield from part.subtrees()


def refused(fault: Unread, nodes: Nodes) -> Tree:
    return Tree("other", nodes, fault=fault)
