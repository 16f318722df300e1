r"""Quantifiers: before or after their statement, as signs or as words, and with several variables."""

import re

from occam_sym.reader.layout.binding import quantifier_parts
from occam_sym.reader.layout.nodes import Node, Nodes, split, split_at, walk
from occam_sym.reader.notation.parsing import Parsing
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread

QUANTIFIERS = (r"\forall", r"\exists")

# "For any" is left out: under a probability it as often means "for some".
_WORDS = {r"\forall": re.compile("for (all|every|each)"), r"\exists": re.compile("for (some|at least one)")}


def before(parser: Parsing, nodes: Nodes) -> Tree:
    sign = nodes[0]
    head, body = (sign.sub, nodes[1:]) if sign.sub else quantifier_parts(nodes[1:])
    if not head or not body:
        raise Unread("a quantifier", r"write \forall x \in A : ...", sign.at)
    first, *later = split_at(own := split_at(body, *QUANTIFIERS)[0], ",")
    colons = [position for position, node in enumerate(own) if node.is_sign(":")]
    if len(colons) == 1 and not sign.sub and nodes[len(head) + 1].is_sign(","):
        end = len(nodes) - len(body) + colons[0]
        return _nested(parser, nodes, sign.text, _heads(nodes[1:end], sign), nodes[end + 1 :])
    if colons or (later and len(first) > 2 and first[0].is_letter and first[1].is_sign(r"\in")):
        raise Unread("a quantifier", f"give each variable its own {sign.text}", sign.at)
    return _nested(parser, nodes, sign.text, [head], body)


def after(parser: Parsing, nodes: Nodes, position: int) -> Tree:
    """The statement whose quantifier stands at `position`, followed only by its variables."""
    sign, body = nodes[position], nodes[:position]
    is_unclear = any(node.is_connective or node.is_sign(r"\mid") for node in nodes)
    if sign.kind == "text":
        is_unclear |= any(n.kind == "text" or n.is_sign(",", r"\land", r"\lor") for n in body[:-1])
    if sign.is_sign(r"\exists") or is_unclear:
        raise Unread("a quantifier", "put it before what it governs", sign.at)
    return _nested(parser, nodes, in_words(sign) or sign.text, _heads(nodes[position + 1 :], sign), body)


def in_words(node: Node) -> str:
    """The quantifier that the node spells, if any."""
    words = node.text.strip(", ") if node.kind == "text" else ""
    return next((sign for sign, rule in _WORDS.items() if words and rule.fullmatch(words)), "")


def only_lists_variables(nodes: Nodes) -> bool:
    r"""Whether each of several clauses gives a new letter its range, as in `i \in [K], t \ge 1`."""
    runs = split_at(nodes, ",")
    return len(runs) > 1 and all(len(run) > 2 and run[0].is_letter and run[0].is_plain for run in runs)


def _heads(nodes: Nodes, sign: Node) -> list[Nodes]:
    r"""The variables with their ranges, outermost first. `i, j \in S` is one head."""
    runs = split(nodes, lambda n: n.is_sign(",") or (n.kind == "text" and n.text.strip(", ") == "and"))[0]
    ranged = [run for run in runs if any(node.is_relation for node in run)]
    if any(node.kind == "text" for run in runs for node in run) or not all(runs):
        raise Unread("a quantifier", r"write \forall x \in A : ...", sign.at)
    if len(ranged) < 2 and not any(node.kind == "text" for node in nodes):
        return [nodes]
    heads: list[Nodes] = []
    start = end = 0
    for run in runs:
        end += len(run) + 1
        if run in ranged or end > len(nodes):
            heads.append(head := nodes[start : end - 1])
            subject = head[2] if head[0].kind == "number" and len(head) > 2 else head[0]
            is_new = all(node.text != subject.text for node in walk(nodes[:start]))
            is_listed = len(head) > len(run)
            if not (subject.is_letter and subject.is_plain and is_new) or (
                is_listed and not any(node.is_sign(r"\in") for node in run)
            ):
                raise Unread("a quantifier", "give each variable its own quantifier", sign.at)
            start = end
    return heads


def _nested(parser: Parsing, nodes: Nodes, sign: str, heads: list[Nodes], body: Nodes) -> Tree:
    if not body:
        raise Unread("a quantifier", r"write \forall x \in A : ...", nodes[0].at)
    with parser.nested():
        inner = _nested(parser, nodes, sign, heads[1:], body) if heads[1:] else parser.tree(body)
        return Tree("quantifier", nodes, sign, (parser.tree(heads[0]), inner))
