"""Sums, products, expectations, probabilities and extrema, with the variables that they bind."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from occam_sym.latex.reader import limits, matrices, reach, statements, symbols
from occam_sym.latex.reader.atoms import Extremum, Form, Range
from occam_sym.latex.reader.cursor import Cursor
from occam_sym.latex.reader.nodes import Node, Nodes, spell, split_at, walk
from occam_sym.latex.reader.reach import (
    EXPECTATIONS,
    EXTREMA,
    LIMITS,
    OPENERS,
    PROBABILITIES,
    is_expectation,
    is_prefix,
    is_written,
    term_length,
)
from occam_sym.latex.reader.usage import holds_arithmetic, is_derivative
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms import binding
from occam_sym.terms.term import OUTCOME, SAMPLE, Term, apply, subterms

if TYPE_CHECKING:
    from occam_sym.latex.reader.grammar import Parser


def read(parser: Parser, cursor: Cursor) -> Term | None:
    node, start = cursor.peek(), cursor.position
    if node is None:
        return None
    if node.is_sign(r"\sum", r"\prod"):
        term = _sum(parser, cursor)
    elif is_expectation(parser, cursor, 0):
        if matrices.is_product_of_means(cursor.ahead(length := term_length(parser, cursor))):
            return parser.opaque(cursor.skip(length))
        return _expectation(parser, cursor)
    elif _is_probability(node, cursor.peek(1)):
        return _probability(parser, cursor)
    elif node.text in PROBABILITIES and cursor.peek(1) and any(n.is_sign(r"\sim") for n in node.sub or []):
        raise Unread("a probability with no event", "put its event in brackets", node.at)
    elif (
        node.kind == "name"
        and node.text in EXTREMA
        and (node.sub or not cursor.peek(1) or not _is_list(cursor))
    ):
        term = _extremum(parser, cursor)
    elif node.is_sign(r"\int", r"\iint", r"\oint"):
        term = parser.opaque(cursor.skip(_integral_length(parser, cursor)))
    elif _acts_on_the_rest(node) and cursor.peek(1):
        cursor.take()
        term = parser.opaque([node, *reach.body(parser, cursor, _first_letter(node))])
        if node.is_sign(r"\nabla") and _is_a_penalty(
            cursor.ahead(term_length(parser, cursor)), node.sub or []
        ):
            raise Unread("the reach of an operator", r"put the body of \nabla in brackets", node.at)
    elif symbols.is_mean_under_a_law(parser, cursor):
        return parser.opaque(cursor.skip(term_length(parser, cursor)))
    elif is_derivative(node):
        point = cursor.peek(1)
        has_point = point is not None and point.is_group("(") and not holds_arithmetic(point)
        return parser.opaque(cursor.skip(1 + has_point))
    else:
        return None
    parser.atoms.written.setdefault(term, spell(cursor.nodes[start : cursor.position]))
    return term


def _is_list(cursor: Cursor) -> bool:
    bracket = cursor.peek(1)
    if not bracket or not bracket.is_group(*OPENERS):
        return False
    signs = {node.text for node in bracket.parts[0] if node.kind == "sign"}
    return "," in signs and not signs & {r"\dots", ":", r"\mid"}


def _acts_on_the_rest(node: Node) -> bool:
    if node.is_sign(r"\nabla", r"\partial") or (node.kind == "name" and node.text in LIMITS):
        return True
    if node.is_letter and any(sign in node.text for sign in (*EXPECTATIONS, r"\mathbb{V}")) and node.sub:
        return True  # an empirical mean, or a variance under some law
    return is_derivative(node) and len(node.parts[0]) == 1


def _is_a_penalty(term: Nodes, letters: Nodes) -> bool:
    r"""Whether `term` is a number such as `+ \lambda \|w\|^2`, which cannot be added to a gradient in w."""
    norms = [node for node in term if node.is_group(r"\|")]
    others = [node for node in term if node not in norms]
    has_gradient = any(node.is_sign(r"\nabla") for node in walk(term))
    return is_written(letters, norms) and not is_written(letters, others) and not has_gradient


def _first_letter(node: Node) -> list[Node]:
    return [n for n in (node.sub or [])[:1] if n.is_letter and node.text in LIMITS]


def _integral_length(parser: Parser, cursor: Cursor) -> int:
    """Up to the last differential before another integral, or else to the end of the term."""
    length, ahead = term_length(parser, cursor), 1
    while (node := cursor.peek(ahead)) and (ahead < length or not node.is_sign(r"\int")):
        ahead += 1
        if (
            node.is_letter
            and node.text == "d"
            and ahead > length
            and (moved := cursor.peek(ahead))
            and moved.is_letter
        ):
            return term_length(parser, cursor, ahead)
    later = cursor.ahead(term_length(parser, cursor, length))[length:]
    is_closed = any(node.text == "d" for node in walk(cursor.ahead(length)))
    if later and not is_closed and not any(node.is_sign(r"\int") for node in later):
        raise Unread("the reach of an operator", r"end the body of \int with its differential", later[0].at)
    return length


def _letters(found: list[limits.Limit]) -> list[Node]:
    return [letter for limit in found for letter in limit.letters]


def _bound(parser: Parser, op: str, found: list[limits.Limit], body: Term) -> Term:
    """Only the innermost variable of a probability is bound by `Pr`; the others average over it."""
    for limit in reversed(found):
        if limit.member is not None:
            body = Term("mul", [apply("Indicator", limit.member), body])
        for atom in subterms(body) if limit.parts else ():
            if atom in parser.atoms.written:
                parser.atoms.written.setdefault(
                    binding.replace(atom, limit.parts), parser.atoms.written[atom]
                )
        body = limits.bind(op, limit, body)
        op = "integral" if op == "Pr" else op
    return body


def _sum(parser: Parser, cursor: Cursor) -> Term:
    sign = cursor.take()
    is_product = sign.text == r"\prod"
    found = limits.of_sum(parser, sign.sub, sign.sup) if sign.sub else None
    letters = _letters(found) if found else [node for node in (sign.sub or [])[:1] if node.is_letter]
    first_term = term_length(parser, cursor)
    nodes = reach.body(parser, cursor, letters, trimmed=is_product)
    next_term = cursor.ahead(term_length(parser, cursor))
    if len(nodes) > first_term and next_term and not any(node.is_sign(sign.text) for node in next_term):
        advice = rf"the body of {sign.text} has several terms, and may have more: put it in brackets"
        raise Unread("the reach of an operator", advice, sign.at)
    if not found or (is_product and any(limit.domain.op != "range" for limit in found)):
        return parser.opaque([sign, *nodes])
    with parser.binding([limit.variable for limit in found]):
        body = parser.number(nodes)
    if is_product and body.op == "mul" and not body.args[-1].free & {limit.variable.name for limit in found}:
        raise Unread("the reach of a product", r"put the factors under \prod in brackets", sign.at)
    return _bound(parser, "Product" if is_product else "integral", found, body)


def _expectation(parser: Parser, cursor: Cursor) -> Term:
    start = cursor.position
    sign = cursor.take()
    found = limits.of_expectation(parser, sign)
    bracket = _closing_bracket(parser, cursor, sign, _letters(found))
    if bracket:
        nodes: Nodes = cursor.take().parts[0]
        written = [sign, replace(bracket, sub=None, sup=None)]
    else:
        nodes = _open_body(parser, cursor, _letters(found))
        written = list(cursor.nodes[start : cursor.position])
    quantity, *given = split_at(nodes, r"\mid", ";", ",")
    is_inner = OUTCOME.name in parser.bound and found[0].domain is SAMPLE
    with parser.binding([limit.variable for limit in found]):
        if is_inner and len(given) == 1 and len(given[0]) == 1 and any(n.is_sign(r"\mid") for n in nodes):
            both = [Term("random", [OUTCOME, SAMPLE, parser.argument(run)]) for run in (quantity, given[0])]
            term = Term("ExpectGiven", [*both, OUTCOME])
        elif given or spell(sign.sup or []).isdecimal():
            term = parser.opaque(written, _guarantee(parser, quantity))
        else:
            term = _bound(parser, "integral", found, parser.number(nodes))
    parser.atoms.written.setdefault(term, spell(written))
    return parser.raised(term, bracket) if bracket else term


def _closing_bracket(parser: Parser, cursor: Cursor, sign: Node, letters: list[Node]) -> Node | None:
    """The brackets that hold all of an expectation's body, if there are such."""
    bracket, after = cursor.bracket(*OPENERS), cursor.peek(1)
    if not bracket or bracket.sub or spell(bracket.sup or []) in (r"\top", "+"):
        return None
    rest = cursor.ahead(term_length(parser, cursor))[1:]
    if is_written([letter for letter in letters if letter.text not in parser.bound], rest):
        return None
    is_round, habit = bracket.is_group("("), parser.habits.paper.expectations
    goes_on = after is not None and (
        after.is_group("(") or (is_round and after.kind == "symbol" and not is_prefix(parser, cursor, 1))
    )
    if habit["open"] > habit["bracketed"] and (letters or is_round) and (bracket.sup or goes_on):
        return None  # this author's brackets are arithmetic, and no part of the E
    if bracket.sup:
        if is_round and holds_arithmetic(bracket):
            return None
        if is_round or (letters and habit["open"]):
            advice = "write E[X^2] for the mean of the power, or (E[X])^2 for the power of the mean"
            raise Unread("a power after an expectation's brackets", advice, bracket.at)
    if is_round and rest and after and after.is_group("(") and not letters:
        if any(node.is_sign("+", "-") for node in bracket.parts[0][1:]):
            return None  # as in a covariance; a factor that is not random may stand on either side
        raise Unread("the reach of an expectation", "put all of its body in square brackets", sign.at)
    return bracket


def _open_body(parser: Parser, cursor: Cursor, letters: list[Node]) -> Nodes:
    if not letters:  # `E X E Y` is a product of two
        for ahead in range(1, term_length(parser, cursor)):
            if is_expectation(parser, cursor, ahead) and not is_prefix(parser, cursor, ahead - 1):
                return cursor.skip(ahead - cursor.ahead(ahead)[-1].joins)
    sign = cursor.last
    # A draw of z is one of each z_i.
    nodes = reach.body(parser, cursor, letters, trimmed=True, exactly=False)
    later = cursor.ahead(term_length(parser, cursor))
    if not sign.sub and _points(nodes) & _points(later) and not any(n.text == sign.text for n in walk(later)):
        raise Unread("the reach of an expectation", "put all of its body in square brackets", sign.at)
    return nodes


def _points(nodes: Nodes) -> set[str]:
    """The letters that functions are taken at, as the x and y of `p(x, y)`."""
    brackets = [
        after
        for run in (nodes, *(part for node in walk(nodes) for part in node.parts))
        for head, after in pairwise(run)
        if head.is_letter and after.is_group("(")
    ]
    return {node.text for bracket in brackets for node in bracket.parts[0] if node.kind == "symbol"}


def _guarantee(parser: Parser, nodes: Nodes) -> Range:
    try:
        return parser.atoms.range_of(parser.number(nodes))
    except Unread:
        return ""


def _is_probability(node: Node, following: Node | None) -> bool:
    if not following or not following.is_group(*OPENERS) or not node.is_letter:
        return False
    if node.text in PROBABILITIES:
        return True
    is_p = re.fullmatch(r"(\\math(bf|sf)\{)?P\}?", node.text) is not None
    is_transition = any(n.is_sign(r"\to", r"\gets") for n in following.parts[0])
    return is_p and not is_transition and statements.states_something(following.parts[0])


def _probability(parser: Parser, cursor: Cursor) -> Term:
    sign, bracket = cursor.skip(2)
    written = [sign, replace(bracket, sub=None, sup=None)]
    is_conditional = any(node.is_sign(r"\mid", ";") for node in bracket.parts[0])
    if is_conditional or sign.sup:
        return symbols.called(parser, sign, [bracket], "unit")
    found = limits.of_expectation(parser, sign)
    with parser.binding([limit.variable for limit in found]):
        term = _bound(parser, "Pr", found, statements.event(parser, bracket.parts[0]))
    parser.atoms.written.setdefault(term, spell(written))
    return parser.raised(term, bracket)


def _is_next_term_an_extremum(parser: Parser, cursor: Cursor) -> bool:
    """Or there is no next term."""
    term = cursor.ahead(term_length(parser, cursor))
    return not term or any(node.text in EXTREMA for node in term)


def _extremum(parser: Parser, cursor: Cursor) -> Term:
    sign = cursor.take()
    found = limits.of_sum(parser, sign.sub, sign.sup) if sign.sub else None
    letters = _letters(found) if found else [n for n in walk(sign.sub or []) if n.kind == "symbol"][:1]
    nodes = reach.body(parser, cursor, letters, trimmed=True)
    is_closed = len(nodes) == 1 and nodes[0].is_group(*OPENERS)
    if sign.text.startswith("arg") and (
        not is_closed or is_written(letters, cursor.nodes[cursor.position :])
    ):
        nodes = [*nodes, *cursor.skip(len(cursor.nodes))]  # a constant added here is a part of the objective
    elif letters and not is_closed and cursor.peek() and not is_written(letters, nodes):
        advice = f"{spell(letters[:1])} is not written in the body of {sign.text}: put the body in brackets"
        raise Unread("the reach of an operator", advice, sign.at)
    elif not letters and not is_closed and not _is_next_term_an_extremum(parser, cursor):
        raise Unread("the reach of an operator", f"put the body of {sign.text} in brackets", sign.at)
    variables = tuple(limit.variable for limit in found or [])
    if not found or any(limit.parts for limit in found) or sign.text == "softmax":
        return parser.opaque([sign, *nodes])
    stretched = len(parser.stretched)
    with parser.binding(variables):
        body = parser.argument(nodes)
    if sign.text.startswith("arg"):  # nothing is inferred from its body
        del parser.stretched[stretched:]
    names = {variable.name for variable in variables}
    outer = [term for term in parser.mentions([sign, *nodes]) if not term.free & names]
    guarantee = "" if sign.text.startswith("arg") else parser.atoms.range_of(body)
    text = spell([sign, *nodes])
    form = Form(text, 0, "nonnegative" if guarantee == "positive" else guarantee)
    atom = parser.atoms.make(f"{spell([sign])} {body!r}", form, outer, text)
    parser.atoms.extrema[atom] = Extremum(sign.text, spell([sign]), variables, body)
    return atom
