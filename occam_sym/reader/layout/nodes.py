"""Mathematics as it looks on the page: symbols, brackets and scripts, with no meaning yet."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from occam_sym.reader.layout.vocabulary import BIG_OPERATORS, CONNECTIVES, FUNCTION_NAMES, INFIX, RELATIONS
from occam_sym.reader.tex.tokens import Token, Unread

Kind = Literal[
    "symbol",  # a letter, with its font, accents, primes and stars
    "name",  # an upright word, such as \mathrm{kl} or \ln
    "number",
    "sign",
    "group",  # `text` is the two brackets, with a space between
    "command",  # \frac, \sqrt, \binom, or an accent over more than a letter
    "rows",  # cases or a matrix; `text` names the environment
    "text",  # prose
    "remark",  # a tag, or prose in brackets; `parts` is the mathematics in it
    "script",  # `^` or `_`, until it is attached
    "bad",  # `fault` says why
]
ROW = "\\\\"
_TALL = re.compile(r"\\(frac|binom|sum|prod|int|begin)(?![a-z])")


@dataclass(slots=True, eq=False)
class Node:
    kind: Kind
    text: str
    at: Token
    parts: tuple[list["Node"], ...] = ()
    sub: list["Node"] | None = None
    sup: list["Node"] | None = None
    gap: int = 0  # the space typed before it, in eighteenths of a quad
    fault: Unread | None = None

    def is_sign(self, *texts: str) -> bool:
        return self.kind == "sign" and self.text in texts

    def is_group(self, *openers: str) -> bool:
        return self.kind == "group" and self.text.split()[0] in openers

    @property
    def is_letter(self) -> bool:
        return self.kind in ("symbol", "name")

    @property
    def is_matrix(self) -> bool:
        return self.kind == "rows" and self.text.endswith("matrix")

    @property
    def is_plain(self) -> bool:
        return self.sub is None and self.sup is None

    @property
    def is_relation(self) -> bool:
        return self.kind == "sign" and self.text in RELATIONS

    @property
    def is_connective(self) -> bool:
        return self.kind == "sign" and self.text in CONNECTIVES

    @property
    def joins(self) -> bool:
        """Whether it stands between two things, and so neither starts nor ends a formula."""
        return self.kind == "sign" and (self.text in INFIX or self.is_relation or self.is_connective)

    @property
    def is_prefix(self) -> bool:
        """Whether it is certain to act on what follows."""
        if self.kind == "name":
            return "\\" + self.text in FUNCTION_NAMES or self.text.startswith("arg")
        return self.kind == "sign" and self.text in BIG_OPERATORS


Nodes = Sequence[Node]


def bad(cause: str, advice: str, at: Token) -> Node:
    return Node("bad", at.text, at, fault=Unread(cause, advice, at))


def walk(nodes: Nodes) -> Iterator[Node]:
    for node in nodes:
        yield node
        for part in (*node.parts, node.sub, node.sup):
            if part:
                yield from walk(part)


def split(nodes: Nodes, is_cut: Callable[[Node], bool]) -> tuple[list[list[Node]], list[Node]]:
    """The runs between the cuts, and the cuts."""
    runs: list[list[Node]] = [[]]
    cuts = []
    for node in nodes:
        if is_cut(node):
            cuts.append(node)
            runs.append([])
        else:
            runs[-1].append(node)
    return runs, cuts


def split_at(nodes: Nodes, *signs: str) -> list[list[Node]]:
    return split(nodes, lambda node: node.is_sign(*signs))[0]


def clauses_of(below: Nodes) -> list[list[Node]]:
    r"""The clauses of a subscript. `i, j \in S, k > 0` has two."""
    clauses: list[list[Node]] = [[]]
    for node in below:
        if node.is_sign(",", ";", ROW) and any(n.is_relation for n in clauses[-1]):
            clauses.append([])
        else:
            clauses[-1].append(node)
    return clauses


def spell(nodes: Nodes) -> str:
    """LaTeX that is the same for all the ways of typing the same thing."""
    text = ""
    for node in nodes:
        more = _spelled(node)
        text += " " + more if text[-1:].isalpha() and more[:1].isalpha() else more
    return text


def _spelled(node: Node) -> str:
    if node.kind in ("symbol", "sign", "number") and not node.parts and node.sub is node.sup is None:
        return node.text
    parts = [spell(part) for part in node.parts]
    if node.kind == "group":
        opener, closer = node.text.split()
        if _TALL.search(parts[0]) and opener != "{":
            opener, closer = rf"\left{opener}", rf"\right{closer}"
        text = opener + " " * opener[-1].isalpha() + parts[0] + closer
    elif node.kind == "name":
        text = "\\" + node.text if "\\" + node.text in FUNCTION_NAMES else rf"\mathrm{{{node.text}}}"
    elif node.kind in ("text", "remark"):
        text = rf"\text{{ {node.text} }}" + r"\;".join(parts)
    elif node.kind == "rows":
        text = rf"\begin{{{node.text}}}{parts[0]}\end{{{node.text}}}"
    elif node.text == r"\sqrt" and len(parts) == 2:
        text = rf"\sqrt[{parts[1]}]{{{parts[0]}}}"
    else:
        text = node.text + "".join(f"{{{part}}}" for part in parts)
    if node.sup is not None and "^" in node.text:
        text = f"{{{text}}}"
    for mark, script in (("_", node.sub), ("^", node.sup)):
        if script is not None:
            inside = spell(script)
            text += mark + (inside if len(inside) == 1 else f"{{{inside}}}")
    return text
