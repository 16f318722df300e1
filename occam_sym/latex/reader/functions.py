"""Functions that have a meaning: logarithms and their kin, min and max, kl, Bin, indicators, the variance."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from occam_sym.latex.reader import reach, statements, symbols
from occam_sym.latex.reader.atoms import Form
from occam_sym.latex.reader.cursor import Cursor
from occam_sym.latex.reader.nodes import Node, Nodes, spell, split_at
from occam_sym.latex.reader.usage import SEPARATORS
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.term import OUTCOME, SAMPLE, E, Term, apply, as_term

if TYPE_CHECKING:
    from occam_sym.latex.reader.grammar import Parser

ARITIES = {"kl": 2, "kl_inv": 2, "Bin": 3, "Bin_inv": 3}

_BUILT_IN = {
    r"\mathrm{kl}": "kl",
    r"\mathrm{kl}^{-1}": "kl_inv",
    r"\mathrm{Bin}": "Bin",
    r"\mathrm{Bin}^{-1}": "Bin_inv",
    r"\bar{\mathrm{Bin}}": "Bin_inv",
}
_ELEMENTARY = ("ln", "log", "exp", "cosh", "sinh", "tanh")
_ONLY_NAMED = ("lg", "sin", "cos", "tan", "cot", "sec", "csc", "coth", "arcsin", "arccos", "arctan", "det")
_ORDERS = re.compile(
    r"(\\(tilde|hat|bar|underline)\{)?((\\math(cal|rm|bb|scr|sf)\{)?[Oo]|\\Omega|\\Theta)\}*|(\\mathcal\{O\}|O)\^\*|poly(log)?|\\mathsf\{poly\}"
)
_INDICATORS = (r"\mathbf{1}", r"\mathbb{I}", r"\mathbf{I}", "I", "1", r"\chi", r"\delta")
_BRACKETS = ("(", "[", r"\{")


def read(parser: Parser, cursor: Cursor) -> Term | None:
    node, following = cursor.peek(), cursor.peek(1)
    if not node or node.kind not in ("name", "symbol", "number"):
        return None
    refuse_orders(parser, cursor.ahead(2), inside=False)
    bracket = following if following and following.is_group(*_BRACKETS) else None
    if node.kind == "name" and node.text in _ELEMENTARY + _ONLY_NAMED:
        return _elementary(parser, cursor)
    if node.text in _INDICATORS and (indicator := _indicator(parser, node, bracket, cursor)):
        return indicator
    if _acts_without_brackets(parser, node, following):
        return parser.opaque(cursor.skip(reach.term_length(parser, cursor)))
    if not bracket or node.kind == "number":
        return None
    written, runs = spell([node]), split_at(bracket.parts[0], *SEPARATORS)
    meant = parser.notation.functions.get(written, _BUILT_IN.get(written, ""))
    if meant and len(runs) == ARITIES[meant]:
        term = Term(meant, [parser.argument(run) for run in runs])
    elif (
        written in (r"\max", r"\min")
        and len(runs) > 1
        and not any(n.is_sign(r"\dots", ":", r"\mid") for n in bracket.parts[0])
    ):
        term = Term(node.text, [parser.number(run) for run in runs])
    elif written in (r"\mathrm{Var}", r"\mathrm{var}", r"\mathbb{V}") and len(runs) == 1:
        with parser.binding([OUTCOME]):
            variable = parser.argument(runs[0])
        term = _mean(Term("add", [variable, -_mean(variable)]) ** 2)
        parser.atoms.written.setdefault(term, spell([node, replace(bracket, sup=None)]))
    else:
        return None
    cursor.skip(2)
    return parser.raised(term, bracket)


def _acts_without_brackets(parser: Parser, node: Node, following: Node | None) -> bool:
    r"""As in `\dim V` and `\mathrm{tr}\,AB`. If the word is a mere factor, an atom only hides algebra."""
    is_word = node.kind == "name" and len(node.text) > 1 and spell([node]) not in parser.notation.numbers
    return is_word and node.is_plain and following is not None and following.kind == "symbol"


def refuse_orders(parser: Parser, nodes: Nodes, *, inside: bool = True) -> None:
    """`O(n)` is another quantity each time that it is written, so it cannot be an atom."""
    for node, following in pairwise(nodes):
        is_declared = node.text in parser.notation.numbers or node.text in parser.notation.functions
        if following.is_group(*_BRACKETS) and _ORDERS.fullmatch(node.text) and not is_declared:
            advice = f"state the constant, or if this is a function, declare `function {node.text}`"
            raise Unread("asymptotic notation", advice, node.at)
    for node in nodes if inside else ():
        for part in node.parts:
            refuse_orders(parser, part)


def _mean(term: Term) -> Term:
    return Term("integral", [OUTCOME, SAMPLE, term])


def _indicator(parser: Parser, node: Node, bracket: Node | None, cursor: Cursor) -> Term | None:
    is_sure = node.text in (r"\mathbf{1}", r"\mathbb{I}")
    if node.sub and node.sup is None and (is_sure or statements.states_something(node.sub)):
        cursor.take()
        if bracket and is_sure and not statements.states_something(node.sub):
            return symbols.called(parser, node, [cursor.take()], "unit")
        return apply("Indicator", statements.event(parser, node.sub))
    # `I(X; Y)` is an information, and `1 (a + b)` a product.
    is_sure &= bracket is not None and not any(n.is_sign(";", "+", "-") for n in bracket.parts[0])
    if bracket and node.is_plain and (is_sure or any(n.is_relation for n in bracket.parts[0])):
        cursor.skip(2)
        return parser.raised(apply("Indicator", statements.event(parser, bracket.parts[0])), bracket)
    return None


def _elementary(parser: Parser, cursor: Cursor) -> Term:
    start = cursor.position
    node = cursor.take()
    bracket = cursor.bracket(*_BRACKETS)
    power = node.sup
    if bracket and bracket.sub is None:
        cursor.take()
        argument = parser.number(bracket.parts[0])
        if bracket.sup and (node.text != "exp" or power):
            advice = rf"write \{node.text}^2(x) or (\{node.text} x)^2, or else \{node.text}(x^2)"
            raise Unread("a power after a function's brackets", advice, bracket.at)
        power = power or bracket.sup
    else:
        argument = -parser.factor(cursor) if cursor.accept("-") else parser.factor(cursor)
        following = cursor.peek()
        is_slash = following is not None and following.is_sign("/")
        if (
            following
            and (is_slash or cursor.starts_factor())
            and not reach.is_prefix(parser, cursor, is_slash)
        ):
            advice = rf"it is unclear where the argument of \{node.text} ends: put it in brackets"
            raise Unread("a function without brackets before a product", advice, following.at)
    if power and not re.fullmatch(r"[0-9./]+|[a-z]|\\[a-z]+", spell(power)) and node.sup:
        return parser.opaque(cursor.nodes[start : cursor.position])
    term = _applied(
        parser, node, argument, spell([replace(node, sup=None), *cursor.nodes[start + 1 : cursor.position]])
    )
    return term ** parser.number(power) if power else term


def _base(parser: Parser, log: Node) -> Term:
    """As written or declared; or else as the display, then the section, then the paper undoes its logarithms."""
    if log.sub:
        return E if spell(log.sub) == "e" else parser.number(log.sub)
    base, habits = parser.notation.log_base, parser.habits
    if not base:
        # With exponentials and no \ln, one power of two in another section settles nothing.
        natural = {"e"} if habits.paper.has_exp and not habits.paper.has_ln else set()
        bases = habits.display.log_bases or habits.section.log_bases or habits.paper.log_bases | natural
        bases = bases or {"e"}
        if len(bases) > 1:
            advice = "the paper seems to use both 2 and e: declare `log 2` or `log e`"
            raise Unread("the base of a logarithm", advice, log.at)
        [base] = bases
    return E if base == "e" else as_term(Fraction(base))


def _applied(parser: Parser, node: Node, argument: Term, written: str) -> Term:
    if node.text in _ONLY_NAMED or (node.sub and (node.text != "log" or spell(node.sub) == "+")):
        name = spell([replace(node, sup=None)])
        return parser.atoms.make(
            name + "(#)", Form(name, 1), [argument, *parser.mentions(node.sub or [])], written
        )
    if node.text != "log":
        return apply("log" if node.text == "ln" else node.text, argument)
    base = _base(parser, node)
    if base is E or base is as_term(2):
        return apply("log" if base is E else "log2", argument)
    return apply("log", argument) / apply("log", base)
