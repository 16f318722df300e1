"""Functions whose names have a fixed meaning, with how far their argument reaches."""

import re
from dataclasses import replace
from itertools import pairwise

from occam_sym.reader.layout.nodes import Node, Nodes, spell
from occam_sym.reader.layout.vocabulary import OPENERS
from occam_sym.reader.notation import reach
from occam_sym.reader.notation.cursor import Cursor
from occam_sym.reader.notation.habits import Notation
from occam_sym.reader.notation.parsing import Parsing, bare
from occam_sym.reader.notation.statements import states_something
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.functions import OPERATOR_NAMES

ORDER = "asymptotic notation"

_ELEMENTARY = (*OPERATOR_NAMES, "ln", "lg", "coth", "det")
_LOGARITHMS = ("log", "ln", "lg")
_TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan")
_TRACES = ("tr", "Tr", "trace", "Trace")
_ORDERS = re.compile(
    r"(\\(tilde|hat|bar|underline)\{)?((\\math(cal|rm|bb|scr|sf)\{)?[Oo]|\\Omega|\\Theta)\}*"
    r"|(\\mathcal\{O\}|O)\^\*|poly(log)?|\\mathsf\{poly\}"
)
_POINT = re.compile(r"(\\mathbf\{)?([fghwW]|\\theta|\\omega|\\mathbf\{\\omega)\}?(\'|\^\*|_.)?")
_LENGTH = re.compile("[ndmkpNK]")
_SURE_INDICATORS = (r"\mathbf{1}", r"\mathbb{I}")
_INDICATORS = (*_SURE_INDICATORS, r"\mathbf{I}", "I", "1", r"\chi", r"\delta")


def parse(parser: Parsing, cursor: Cursor) -> Tree | None:
    node, following = cursor.peek(), cursor.peek(1)
    if not node or node.kind not in ("name", "symbol", "number"):
        return None
    refuse_orders(parser.notation, cursor.ahead(2), inside=False)
    bracket = following if following and following.is_group(*OPENERS) else None
    if node.kind == "name" and node.text in _ELEMENTARY + _TRIGONOMETRIC:
        return _elementary(parser, cursor)
    if node.text in _INDICATORS and (indicator := _indicator(parser, node, bracket, cursor)):
        return indicator
    if node.kind != "name" or not node.is_plain or not following:
        return None
    if bracket and node.text in ("min", "max", *_TRACES):
        cursor.skip(2)
        name = "trace" if node.text in _TRACES else node.text
        call = Tree("function", [node, bare(bracket)], name, (parser.tree(bracket.parts[0]),))
        return parser.scripted(call, bracket)
    if len(node.text) > 1 and following.kind == "symbol" and spell([node]) not in parser.notation.numbers:
        # As in `\dim V`. If the word is a mere factor, leaving the whole unread only hides algebra.
        return Tree("other", cursor.skip(reach.term_length(parser, cursor)))
    return None


def refuse_orders(notation: Notation, nodes: Nodes, *, inside: bool = True) -> None:
    """`O(n)` is another quantity each time that it is written, so it cannot be an unknown function."""
    for node, following in pairwise(nodes):
        if is_order(notation, node, following):
            advice = f"state the constant, or if this is a function, declare `function {node.text}`"
            raise Unread(ORDER, advice, node.at)
    for node in nodes if inside else ():
        for part in node.parts:
            refuse_orders(notation, part)


def is_order(notation: Notation, head: Node, bracket: Node) -> bool:
    is_declared = head.text in notation.numbers or head.text in notation.functions
    if is_declared or not bracket.is_group(*OPENERS) or not _ORDERS.fullmatch(head.text):
        return False
    is_named = r"\Theta" in head.text or r"\Omega" in head.text
    if head.sub and (bracket.is_group("[") or (is_named and any(n.is_sign(",", ":") for n in head.sub))):
        return False  # an entry or a block
    if (is_named and r"\hat" in head.text) or any(n.is_sign(",") for n in bracket.parts[0]):
        return False  # an order has one argument, and is not estimated
    return not (is_named and _POINT.fullmatch(spell(bracket.parts[0])))  # a regulariser or a prior


def _indicator(parser: Parsing, node: Node, bracket: Node | None, cursor: Cursor) -> Tree | None:
    is_sure = node.text in _SURE_INDICATORS
    is_all_ones = node.text == r"\mathbf{1}" and not bracket and _LENGTH.fullmatch(spell(node.sub or []))
    if node.sub and node.sup is None and not is_all_ones and (is_sure or states_something(node.sub)):
        if bracket and not states_something(node.sub):
            cursor.skip(2)
            sides = (parser.tree(bracket.parts[0]), parser.tree(node.sub))
            written = [node, bare(bracket)]
            member = Tree("relation", written, "", sides, signs=(r"\in",))
            return parser.scripted(Tree("function", written, "indicator", (member,)), bracket)
        return Tree("function", [cursor.take()], "indicator", (parser.tree(node.sub),))
    # `I(X; Y)` is an information, and `1 (a + b)` a product.
    is_sure &= bracket is not None and not any(n.is_sign(";", "+", "-") for n in bracket.parts[0])
    if bracket and node.is_plain and (is_sure or any(n.is_relation for n in bracket.parts[0])):
        cursor.skip(2)
        event = parser.tree(bracket.parts[0])
        return parser.scripted(Tree("function", [node, bare(bracket)], "indicator", (event,)), bracket)
    return None


def _elementary(parser: Parsing, cursor: Cursor) -> Tree:
    start = cursor.position
    node = cursor.take()
    bracket = cursor.bracket(*OPENERS)
    power = node.sup
    if bracket and bracket.sub is None:
        cursor.take()
        argument = parser.tree(bracket.parts[0])
        if bracket.sup and (node.text not in ("exp", "det") or power):
            advice = rf"write \{node.text}^2(x) or (\{node.text} x)^2, or else \{node.text}(x^2)"
            raise Unread("a power after a function's brackets", advice, bracket.at)
        power = power or bracket.sup
    else:
        minus = cursor.accept("-")
        argument = parser.factor(cursor)
        if node.text in _LOGARITHMS and argument.latex == "1" and not minus and cursor.accept("/"):
            divisor = parser.factor(cursor)  # nobody writes the logarithm of one
            argument = Tree("slash", cursor.since(start + 1), "", (argument, divisor))
        argument = Tree("negative", [minus, *argument.nodes], "", (argument,)) if minus else argument
        following = cursor.peek()
        is_slash = following is not None and following.is_sign("/")
        if (
            following
            and (is_slash or cursor.starts_factor())
            and not reach.is_prefix(parser, cursor, is_slash)
            and not (is_slash and _divides_by_itself(argument, cursor.ahead(2)[1:]))
        ):
            raise unclear_argument(node.text, following)
    if node.sup and not re.fullmatch(r"[0-9./]+|[a-z]|\\[a-z]+", spell(node.sup)):
        return Tree("other", cursor.since(start))
    signs = () if bracket else ("unbracketed",)
    below, above = parser.script(node.sub), parser.script(power)
    return Tree("function", cursor.since(start), node.text, (argument,), below, above, signs)


def _divides_by_itself(argument: Tree, divisor: Nodes) -> bool:
    r"""As in `\log n / n` and `\log n / \sqrt{n}`, where the quotient would be no sensible argument."""
    plain = [node.parts[0] if node.text == r"\sqrt" else [replace(node, sup=None)] for node in divisor]
    return argument.is_plain_letter and [spell(nodes) for nodes in plain] == [argument.latex]


def unclear_argument(function: str, following: Node) -> Unread:
    advice = rf"it is unclear where the argument of \{function} ends: put it in brackets"
    return Unread("a function without brackets before a product", advice, following.at)
