"""Takes the tags and bracketed remarks out of a row."""

import re
from dataclasses import dataclass, field, replace

from occam_sym.reader.layout.nodes import Node, Nodes, spell, split
from occam_sym.reader.layout.vocabulary import PROBABILITIES
from occam_sym.reader.tex.tokens import Unread

PARTING_GAP = 10  # two thick spaces

_WORD_SIGNS = {
    "iff": r"\iff",
    "if and only if": r"\iff",
    "implies": r"\implies",
    "only if": r"\implies",
    "or": r"\lor",
}
_REASON = re.compile(r"(by|due to|since|as|because|from|using)\b", re.IGNORECASE)
_HEDGE = re.compile(
    r"\b(for|if|when(ever)?|where|provided|assum\w+|suppos\w+|small|large|mod(ulo)?|approx\w*|roughly|probability|w\.p|w\.h\.p)\b"
)


@dataclass
class Aside:
    """What stands beside the mathematics of one row."""

    conditions: list[list[Node]] = field(default_factory=list)  # hypotheses of the row's steps
    hints: list[Nodes] = field(default_factory=list)  # mathematics in remarks, which a witness should respect
    quantified: list[Node] = field(default_factory=list)  # the letters after a \forall
    is_hedged: bool = False  # prose that may restrict the claim
    has_constraint: bool = False  # after "subject to"
    fault: Unread | None = None


def without_remarks(row: list[Node], aside: Aside) -> list[Node]:
    nodes: list[Node] = []
    row = _with_whole_remarks(row)
    for i, node in enumerate(row):
        if node.kind == "remark":
            aside.hints += node.parts
            states = any(n.is_relation for part in node.parts for n in part)
            aside.is_hedged |= not states and bool(_HEDGE.search(node.text))
        elif node.kind == "text" and node.text.strip(", ") in _WORD_SIGNS:
            nodes.append(Node("sign", _WORD_SIGNS[node.text.strip(", ")], node.at.spelled(node.text)))
        elif node.is_group("(", "[") and nodes and _is_bracketed_remark(node, row[:i], row[i + 1 :]):
            inside = node.parts[0]
            if any(n.kind == "text" for n in inside):
                aside.hints += filter(None, split(inside, lambda n: n.kind == "text")[0])
            elif any(n.is_relation for n in inside):
                aside.conditions.append(inside)
        elif nodes or not _is_leading_tag(node, row[i + 1 :]):
            nodes.append(node)
    return nodes


def _is_leading_tag(node: Node, after: Nodes) -> bool:
    is_numeral = node.is_group("(") and node.is_plain and spell(node.parts[0]).isdecimal()
    return is_numeral and bool(after) and after[0].gap > 0 and not after[0].joins


def _is_bracketed_remark(group: Node, before: Nodes, after: Nodes) -> bool:
    if not group.is_plain or any(not node.is_sign(",", ".", "&") and node.kind != "remark" for node in after):
        return False
    is_awaited = any(
        node.joins or node.text in PROBABILITIES for node in [n for n in before if not n.is_sign("&")][-1:]
    )
    inside = group.parts[0]
    gives_a_reason = bool(inside) and inside[0].kind == "text" and bool(_REASON.match(inside[0].text))
    if is_awaited or not (before[-1].is_sign("&", ",", ".") or group.gap >= PARTING_GAP or gives_a_reason):
        return False
    is_tag = len(inside) < 2 or all(n.kind in ("name", "number") or n.is_sign(".", "*") for n in inside)
    return is_tag or any(node.kind == "text" or node.is_relation for node in inside)


def _with_whole_remarks(row: list[Node]) -> list[Node]:
    r"""`\text{(as } x > 0 \text{)}` is one remark. One that is never closed ends with the row."""
    nodes: list[Node] = []
    rest = iter(row)
    for node in rest:
        inside: list[Node] = []
        is_open = node.kind == "remark" and node.text.count("(") > node.text.count(")")
        for later in rest if is_open else ():
            if later.kind != "bad" or later.text != ")":
                inside.append(later)
            if later.kind in ("text", "bad") and later.text.count(")") > later.text.count("("):
                break
        runs, prose = split(inside, lambda n: n.kind == "text")
        words = " ".join(n.text for n in (node, *prose))
        nodes.append(replace(node, text=words, parts=(*node.parts, *filter(None, runs))) if inside else node)
    return nodes
