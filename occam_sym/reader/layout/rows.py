"""One row of a display: what it claims, and the conditions beside that."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from occam_sym.reader.layout.binding import quantifier_parts
from occam_sym.reader.layout.brackets import UNBALANCED, is_unspaced
from occam_sym.reader.layout.nodes import Node, Nodes, bad, spell, split, split_at, walk
from occam_sym.reader.layout.remarks import PARTING_GAP, Aside, without_remarks
from occam_sym.reader.layout.vocabulary import PROBABILITIES
from occam_sym.reader.tex.tokens import Unread

_QUAD = 18
_CONDITION = re.compile(
    r"(and |but )?(for( all| any| every| each)?|if|when(ever)?|where|provided( that)?|with)"
)
_CHANCE = re.compile(r"w\. ?(h\. ?)?p|a\. ?s|with (high )?prob.*")
_AND = ("", "and")
_THEN = ("then", "we have", "it holds that", "so", "thus", "hence", "therefore", "and so")
_SUCH_THAT = ("s.t", "st", "subject to", "such that")
_HYPOTHESIS = re.compile(r"([HM]|\\mathcal\{[HM]\})_([0-9aA]|\{[0-9]+\})")  # or a model
_NEGATION = re.compile(r"\bnot\b")
_VAGUE = re.compile(r"term|const|order|other|stuff|\b(is|are|has)\b", re.IGNORECASE)


@dataclass
class Piece:
    words: str  # the prose that introduces it
    nodes: list[Node]
    is_apart: bool = False  # a quad, a column or punctuation comes before it

    @property
    def states(self) -> bool:
        return any(node.is_relation or node.is_connective for node in self.nodes)


def read_row(row: list[Node]) -> tuple[list[Piece], Aside]:
    aside = Aside()
    nodes = without_remarks(row, aside)
    nodes = _with_identities(nodes, aside)
    aside.fault = next((n.fault for n in nodes if n.fault and n.fault.cause == UNBALANCED), None)
    pieces = _pieces(nodes, is_logic=any(node.is_connective for node in nodes))
    claims = _claims(_with_whole_existence(pieces), aside)
    if len(claims) > 1 and claims[0].nodes[0].is_sign(r"\exists"):
        aside.fault = Unread("a quantifier", "state the step for a named witness", claims[0].nodes[0].at)
    for before, piece in zip([None, *claims], claims, strict=False):
        aside.fault = _doubt(before, piece) or aside.fault
    return claims, aside


def _with_identities(nodes: list[Node], aside: Aside) -> list[Node]:
    r"""`\equiv` as an equals sign, unless it is a congruence or may join two comparisons."""
    signs = [node.text for node in nodes if node.is_relation]
    triples = zip(signs, signs[1:], signs[2:], strict=False)
    may_join = any(sign == r"\equiv" and sign not in (before, after) for before, sign, after in triples)
    if r"\equiv" not in signs or may_join or any("mod" in node.text for node in walk(nodes)):
        return nodes
    aside.is_hedged = True  # the prose may have named a modulus
    return [replace(node, text="=") if node.is_sign(r"\equiv") else node for node in nodes]


def _with_whole_existence(pieces: list[Piece]) -> list[Piece]:
    r"""`\exists h \in H` and what is claimed of h, as one piece with a colon between them.

    "There is a constant" is left apart, since it does not say which of the other letters the constant may depend on.
    """
    if len(pieces) != 2 or pieces[1].words not in ("", *_SUCH_THAT):
        return pieces
    (first, *_), sign = pieces, next((node for node in pieces[1].nodes if node.is_relation), None)
    runs = split_at(first.nodes, r"\exists")
    is_of_a_member = any(n.is_sign(r"\in") for n in runs[-1]) and r"\mathbb" not in spell(runs[-1])
    is_whole_claim = len(runs) == 2 and (not runs[0] or runs[0][-1].is_connective)
    if not (sign and is_of_a_member and is_whole_claim) or any(n.is_connective for n in pieces[1].nodes):
        return pieces
    return [replace(first, nodes=[*first.nodes, Node("sign", ":", sign.at), *pieces[1].nodes])]


def _claims(pieces: list[Piece], aside: Aside) -> list[Piece]:
    claims: list[Piece] = []
    mode = "claim"
    for number, piece in enumerate(pieces):
        words, nodes = piece.words, piece.nodes
        is_last_chance = not claims and number == len(pieces) - 1 and number > 0
        aside.has_constraint |= words in _SUCH_THAT
        if nodes and nodes[0].is_sign(r"\forall"):
            head, rest = quantifier_parts(nodes[1:])
            aside.conditions.append(list(head))
            aside.quantified += [n for n in walk(split(head, lambda n: n.is_relation)[0][0]) if n.is_letter]
            if rest:
                claims.append(Piece("", list(rest)))
            mode = "condition" if claims and not rest else "claim"
            continue
        is_leading_range = (
            bool(aside.quantified) and not claims and number < len(pieces) - 1 and _is_short(nodes)
        )
        if is_leading_range and words in _AND and not _CONDITION.fullmatch(pieces[number + 1].words):
            aside.conditions.append(nodes)  # as the `y > 0` of `\forall x > 0, y > 0, \quad xy > 0`
            continue
        if words in ("where", "with") and any(node.is_sign(r"\coloneqq") for node in nodes):
            mode = "claim"  # a definition, which holds at every outcome and not only at hand
        elif _CONDITION.fullmatch(words):
            mode = "condition"
        elif words in _THEN or (is_last_chance and mode == "condition" and not words):
            mode = "claim"
        elif words not in _AND or (nodes and nodes[0].is_sign(r"\exists")):
            mode = "remark" if claims else "claim"
            aside.is_hedged |= not words.startswith(("by ", "since", "as", "because", "from", "using"))
        if _NEGATION.search(words) and piece.states:
            aside.fault = Unread("prose in a formula", r"write a negation with \neg", nodes[0].at)
        if not nodes:
            aside.is_hedged |= mode == "condition"
        elif mode == "condition" and not words and not piece.states and _lists_values(aside.conditions):
            aside.conditions[-1] = [*aside.conditions[-1], Node("sign", ",", nodes[0].at), *nodes]
        elif mode == "condition" or (
            mode == "claim" and claims and not words and _is_range(piece, claims[0])
        ):
            aside.conditions.append(nodes)
            mode = "condition"
        elif mode == "remark":
            aside.hints.append(nodes)
        elif claims and not piece.states:
            _set_aside(piece, claims[-1], aside)
        else:
            claims.append(piece)
    if len(claims) > 1 and not claims[0].states and not claims[0].nodes[0].joins:
        is_label = claims[0].nodes[0].kind == "name" or _HYPOTHESIS.fullmatch(spell(claims[0].nodes))
        if not is_label and not pieces[1].is_apart:
            fault = bad("a list as a side", "give each quantity its own step", claims[0].nodes[0].at)
            claims[1].nodes.insert(0, fault)
        del claims[0]
    return claims


def _doubt(before: Piece | None, piece: Piece) -> Unread | None:
    """Why a claim may not be all that it seems to be."""
    first, last = piece.nodes[0], piece.nodes[-1]
    if last.is_sign(">"):
        return Unread("angle brackets", r"write \langle and \rangle", last.at)
    if before and any(n.is_sign(r"\mid") and n.is_plain for n in before.nodes):
        return Unread("a condition without brackets", "put brackets around what is conditioned", first.at)
    is_word = first.kind == "name" and first.is_plain and piece.nodes[1:2] and piece.nodes[1].is_relation
    if before and is_word and PARTING_GAP <= first.gap < _QUAD:
        return Unread(
            "prose in a formula", r"put a remark in brackets, or a \quad before a new formula", first.at
        )
    return None


def _pieces(nodes: list[Node], *, is_logic: bool) -> list[Piece]:
    pieces = [Piece("", [])]
    is_column = False
    for i, node in enumerate(nodes):
        piece = pieces[-1]
        before = piece.nodes[-1] if piece.nodes else None
        after = next((n for n in nodes[i + 1 : i + 4] if not n.is_sign("&")), None)
        if node.is_sign("&"):
            is_column = True
            continue
        if node.is_sign("?") and (after is None or after.kind == "text"):
            continue
        if is_logic and before and after and _is_inner_conjunction(node, piece, nodes[i + 1 :]):
            piece.nodes.append(node)
        elif node.is_sign(",", ";", ".", ":"):
            if (
                (before and before.is_sign(r"\dots"))
                or (after and after.is_sign(r"\dots"))
                or _is_decimal_comma(before, node, after)
                or _counts_on(piece, nodes[i:])
            ):
                piece.nodes.append(node)
            elif _is_a_product_sign(piece, nodes[i:]):
                piece.nodes.append(replace(node, text=r"\cdot"))
            elif not (after and after.is_relation) and before:
                pieces.append(Piece("", [], is_apart=after is not None and after.gap >= PARTING_GAP))
        elif (
            node.kind == "text"
            and not (before and before.joins)
            and not _is_operand(node, before, after, is_column)
        ):
            words = node.text.lower().strip(" ,.:;")
            if before:
                pieces.append(Piece(words, [], is_apart=True))
            else:
                piece.words = f"{piece.words} {words}".strip()
        elif (
            node.kind == "text"
            and not _VAGUE.search(node.text)
            and _is_operand(node, before, after, is_column)
        ):
            piece.nodes.append(replace(node, kind="name"))
        elif before and (
            _parts(before, node, nodes[i:], is_column=is_column) or _gives_a_law(piece, nodes[i:])
        ):
            pieces.append(Piece("", [node], is_apart=True))
        else:
            piece.nodes.append(node)
        is_column = False
    return [piece for piece in pieces if piece.nodes or piece.words]


def _is_inner_conjunction(node: Node, piece: Piece, rest: Nodes) -> bool:
    """Around `\\implies`, a comma or "and" joins statements and ends none."""
    is_word = node.kind == "text" and node.text.strip(", ") == "and"
    if not is_word and not node.is_sign(","):
        return False
    if len(piece.nodes) > 1 and piece.nodes[0].is_connective and piece.nodes[1].is_sign(r"\forall"):
        return not any(n.is_sign(",") for n in piece.nodes)  # the comma ends the quantifier's range
    if piece.nodes[0].is_sign(r"\forall") or rest[0].is_sign(r"\forall") or rest[0].kind == "text":
        return False
    return is_word or not any(n.is_connective for n in piece.nodes)


def _counts_on(piece: Piece, rest: Nodes) -> bool:
    r"""Whether `rest` starts with an early comma of `i = 1, 2, \dots, n`."""
    is_begun = any(node.is_sign("=") for node in piece.nodes) and piece.nodes[-1].kind == "number"
    later = next((node for node in rest if node.kind != "number" and not node.is_sign(",")), None)
    return is_begun and later is not None and later.is_sign(r"\dots")


def _is_a_product_sign(piece: Piece, rest: Nodes) -> bool:
    """Whether `rest` starts with the full stop of `c . f(x)`."""
    if not (rest[0].is_sign(".") and piece.nodes and len(rest) > 1) or piece.nodes[-1].joins:
        return False
    is_bound = any(node.is_sign(r"\forall", r"\exists") or node.text == r"\lambda" for node in piece.nodes)
    is_factor = rest[1].kind in ("symbol", "command", "group") or rest[1].is_prefix
    following = split(rest[1:], lambda node: node.kind == "text" or node.is_sign(",", "&"))[0][0]
    is_new_claim = piece.states and any(node.is_relation for node in following[:3])
    is_tag = rest[1].is_group("(") and len(rest[1].parts[0]) < 2
    return is_factor and rest[1].gap < 4 and not (is_bound or is_new_claim or is_tag)


def _is_decimal_comma(before: Node | None, node: Node, after: Node | None) -> bool:
    if not (before and after and before.kind == after.kind == "number" and node.is_sign(",")):
        return False
    return is_unspaced(before, node, after)


def _is_operand(text: Node, before: Node | None, after: Node | None, is_column: bool) -> bool:
    """Whether prose stands for a quantity, as in `\\text{test error} \\le`, and is no remark."""
    words = text.text.lower().strip(" ,.:;")
    if _CONDITION.fullmatch(words) or _CHANCE.fullmatch(words) or words in (*_AND, *_THEN, *_SUCH_THAT):
        return False
    is_attached = before is not None and text.gap < 4 and not is_column
    return is_attached or (after is not None and after.joins and not after.is_sign("-"))


def _parts(before: Node, node: Node, rest: Nodes, *, is_column: bool) -> bool:
    """Whether the space or column before `node` ends a formula."""
    if node.is_sign(r"\forall"):
        return not before.is_connective
    if (
        before.joins
        or before.is_sign(",")
        or before.is_prefix
        or (before.text in PROBABILITIES and node.kind == "group")
        or before.is_sign(r"\forall", r"\exists")
        or (node.joins and not node.is_sign("-"))
    ):
        return False
    if not is_column and node.gap < PARTING_GAP:
        return False
    if any(n.is_sign(r"\sim") for n in before.sub or []) or (before.text in ("E", r"\mathbb{E}", "softmax")):
        return False
    following = split(rest, lambda n: n.kind == "text" or (n.is_sign(",", "&") and n is not rest[0]))[0][0]
    states = any(n.is_relation for n in following) or any(
        a.is_sign("&") and b.is_relation for a, b in pairwise(rest[: len(following) + 2])
    )
    if node.is_sign(r"\sum", r"\prod", r"\int") and not states and node.gap < _QUAD:
        return False  # the rows are aligned at the sum
    if node.is_sign("-"):
        return states and node.gap >= _QUAD
    return (
        states
        or is_column
        or node.gap >= _QUAD
        or (node.kind == "name" and all(n.is_sign("!", "?", ".") for n in following[1:]))
    )


def _gives_a_law(piece: Piece, rest: Nodes) -> bool:
    r"""Whether `rest` starts a new formula that gives a law, as the second Z of `X = \sigma Z \; Z \sim N` does."""
    letter = rest[0]
    is_apart = letter.gap > 0 or piece.nodes[-1].text == letter.text
    is_drawn = letter.is_letter and is_apart and any(node.is_sign(r"\sim") for node in rest[1:2])
    return is_drawn and not piece.nodes[-1].joins and any(node.text == letter.text for node in piece.nodes)


def _lists_values(conditions: list[list[Node]]) -> bool:
    """Whether the last condition may go on, as `i = 1` does in `i = 1, 2`."""
    return any(node.is_sign("=") for nodes in conditions[-1:] for node in nodes)


def _is_short(nodes: Nodes) -> bool:
    """Whether `nodes` only places one letter in a set or between bounds."""
    runs, signs = split(nodes, lambda node: node.is_relation)
    is_brief = all(len(run) == 1 for run in runs) and any(run[0].is_letter for run in runs)
    return is_brief and bool(signs) and all(sign.text in (r"\in", "<", ">", r"\le", r"\ge") for sign in signs)


def _is_range(piece: Piece, claim: Piece) -> bool:
    """Whether a bare `x > 0` or `i = 1, \\dots, n` after a claim is its condition, and no claim of its own."""
    runs, signs = split(piece.nodes, lambda node: node.is_relation)
    if all(
        node.is_plain and not node.parts and (node.kind != "sign" or node.is_relation) for node in claim.nodes
    ):
        return False
    if any(node.is_sign(r"\in", r"\sim", r"\dots") for node in piece.nodes):
        return len(runs[0]) == 1
    letters = {node.text for node in walk(claim.nodes)}
    alone = [run[0] for run in runs if len(run) == 1 and (run[0].is_letter or run[0].is_group("|"))]
    is_about_the_claim = any(node.text in letters for node in walk(alone) if node.is_letter)
    is_short = all(len(spell(run)) < 16 and len(run) <= 3 for run in runs)
    return is_about_the_claim and is_short and all(sign.text != "=" for sign in signs)


def _set_aside(piece: Piece, claim: Piece, aside: Aside) -> None:
    """After a claim, a lone name is a remark. Anything else may be a part of it."""
    if all(
        node.kind == "name" or node.is_sign(r"\dots", r"\square", r"\Box", "!", "?") for node in piece.nodes
    ):
        aside.is_hedged |= not piece.is_apart
    elif claim.states:
        aside.fault = piece.nodes[0].fault or Unread(
            "a formula beside a step",
            r"join it with an operator, or put it in \text{(...)}",
            piece.nodes[0].at,
        )
