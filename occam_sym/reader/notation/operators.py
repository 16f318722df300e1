"""Operators that bind a variable: sums, products, means, probabilities, extrema, integrals and derivatives."""

import re
from dataclasses import replace
from itertools import pairwise

from occam_sym.reader.layout.binding import bound_by, is_written
from occam_sym.reader.layout.nodes import Node, Nodes, spell, walk
from occam_sym.reader.layout.vocabulary import (
    EXPECTATIONS,
    EXTREMA,
    LIMITS,
    OPENERS,
    OTHER_BIG_OPERATORS,
    PROBABILITIES,
    VARIANCES,
)
from occam_sym.reader.notation import reach
from occam_sym.reader.notation.cursor import Cursor
from occam_sym.reader.notation.parsing import Parsing, bare
from occam_sym.reader.notation.reach import is_expectation, is_prefix, term_length
from occam_sym.reader.notation.statements import states_something
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.notation.usage import holds_arithmetic, is_derivative
from occam_sym.reader.tex.tokens import Unread

_SUMS = {r"\sum": "sum", r"\prod": "product", r"\bigcup": "union", r"\bigcap": "intersection"}
_EXTREMA = {"sup": "sup", "max": "sup", "inf": "inf", "min": "inf"}
_EXTREMA |= {"argmax": "argmax", "argsup": "argmax", "argmin": "argmin", "arginf": "argmin"}
_INTEGRALS = (r"\int", r"\iint", r"\iiint", r"\oint")


def parse(parser: Parsing, cursor: Cursor) -> Tree | None:
    node, following = cursor.peek(), cursor.peek(1)
    if node is None:
        return None
    if node.is_sign(*_SUMS):
        return _sum(parser, cursor)
    if is_expectation(parser, cursor, 0):
        return _mean(parser, cursor, "mean")
    if node.text in VARIANCES and following and not following.joins and not node.sup:
        return _mean(parser, cursor, "variance")
    if following and _is_probability(node, following):
        cursor.skip(2)
        event = _operator(parser, "probability", [node, bare(following)], following.parts[0])
        return parser.scripted(event, following)
    if node.text in PROBABILITIES and following and any(n.is_sign(r"\sim") for n in node.sub or []):
        raise Unread("a probability with no event", "put its event in brackets", node.at)
    if node.kind == "name" and node.text in EXTREMA and (node.sub or not _is_list(following)):
        return _extremum(parser, cursor)
    if node.is_sign(*_INTEGRALS):
        return _integral(parser, cursor)
    if following and _acts_on_the_rest(node, following):
        return _action(parser, cursor)
    if is_derivative(node):
        has_point = following is not None and following.is_group("(") and not holds_arithmetic(following)
        return Tree("other", cursor.skip(1 + has_point))
    return None


def _operator(parser: Parsing, name: str, written: Nodes, body: Nodes) -> Tree:
    sign = written[0]
    below, above = parser.script(sign.sub), parser.script(sign.sup)
    with parser.nested(_letters(parser, sign)):
        return Tree("operator", written, name, (parser.tree(body),), below, above)


def _letters(parser: Parsing, sign: Node) -> list[Node]:
    """The letters that `sign` binds. The t of `E_t` is a time, and the drawn letters of `E_{x, y}` need a law."""
    return [] if spell(sign.sub or []) in parser.habits.paper.times and "E" in sign.text else bound_by(sign)


def _sum(parser: Parsing, cursor: Cursor) -> Tree:
    start, sign = cursor.position, cursor.take()
    first_term = term_length(parser, cursor)
    letters = bound_by(sign)
    body = reach.body(parser, cursor, letters, trimmed=sign.text == r"\prod")
    next_term = cursor.ahead(term_length(parser, cursor))
    if len(body) > first_term and next_term and not any(node.is_sign(sign.text) for node in next_term):
        advice = rf"the body of {sign.text} has several terms, and may have more: put it in brackets"
        raise Unread("the reach of an operator", advice, sign.at)
    tree = _operator(parser, _SUMS[sign.text], cursor.since(start), body)
    factors = tree.args[0].args if tree.args[0].kind in ("row", "times") else ()
    has_a_tail = bool(factors) and is_written(letters, body) and not is_written(letters, factors[-1].nodes)
    if sign.text == r"\prod" and has_a_tail:
        raise Unread("the reach of a product", r"put the factors under \prod in brackets", sign.at)
    return tree


def _mean(parser: Parsing, cursor: Cursor, name: str) -> Tree:
    start, sign = cursor.position, cursor.take()
    letters = _letters(parser, sign)
    if name == "variance" and cursor.bracket(*OPENERS):
        bracket = cursor.peek()
    else:
        bracket = _closing_bracket(parser, cursor, sign, letters)
    if bracket:
        cursor.take()
        return parser.scripted(_operator(parser, name, [sign, bare(bracket)], bracket.parts[0]), bracket)
    body = _open_body(parser, cursor, letters)
    return _operator(parser, name, cursor.since(start), body)


def _closing_bracket(parser: Parsing, cursor: Cursor, sign: Node, letters: list[Node]) -> Node | None:
    """The brackets that hold all of an expectation's body, if there are such."""
    bracket, after = cursor.bracket(*OPENERS), cursor.peek(1)
    is_transposed = bracket is not None and bracket.is_group("(") and spell(bracket.sup or []) == r"\top"
    if not bracket or bracket.sub or is_transposed or spell(bracket.sup or []) == "+":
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


def _open_body(parser: Parsing, cursor: Cursor, letters: list[Node]) -> Nodes:
    if not letters:  # `E X E Y` is a product of two
        for ahead in range(1, term_length(parser, cursor)):
            if is_expectation(parser, cursor, ahead) and not is_prefix(parser, cursor, ahead - 1):
                return cursor.skip(ahead - cursor.ahead(ahead)[-1].joins)
    sign = cursor.last
    # A draw of z is one of each z_i.
    nodes = reach.body(parser, cursor, letters, trimmed=True, exactly=False)
    later = cursor.ahead(term_length(parser, cursor))
    is_open = not sign.sub and not (len(nodes) == 1 and nodes[0].is_group("|", r"\|"))
    if is_open and _points(nodes) & _points(later) and not any(n.text == sign.text for n in walk(later)):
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


def _is_probability(node: Node, following: Node) -> bool:
    if not following.is_group(*OPENERS) or not node.is_letter:
        return False
    if node.text in PROBABILITIES:
        return True
    is_p = re.fullmatch(r"(\\math(bf|sf|cal|scr)\{)?P\}?", node.text) is not None
    if r"\mathcal" in node.text and any(n.is_sign(":") for n in following.parts[0][:4]):
        return False  # the power set of `\{x : x > 0\}`
    is_transition = any(n.is_sign(r"\to", r"\gets") for n in following.parts[0])
    return is_p and not is_transition and states_something(following.parts[0])


def _is_list(bracket: Node | None) -> bool:
    if not bracket or not bracket.is_group(*OPENERS):
        return False
    signs = {node.text for node in bracket.parts[0] if node.kind == "sign"}
    return "," in signs and not signs & {":", r"\mid"}


def _extremum(parser: Parsing, cursor: Cursor) -> Tree:
    start, sign = cursor.position, cursor.take()
    letters = bound_by(sign) or [node for node in walk(sign.sub or []) if node.kind == "symbol"][:1]
    stretched = len(parser.stretched)
    body = reach.body(parser, cursor, letters, trimmed=True)
    is_closed = len(body) == 1 and body[0].is_group(*OPENERS)
    next_term = cursor.ahead(term_length(parser, cursor))
    if sign.text.startswith("arg") and (
        not is_closed or is_written(letters, cursor.nodes[cursor.position :])
    ):
        if len(next_term) == 2 and next_term[1].kind == "number" and not cursor.peek(2):
            advice = (
                f"the number may be added to the optimum or to the objective of {sign.text}: use brackets"
            )
            raise Unread("the reach of an operator", advice, sign.at)
        body = [*body, *cursor.skip(len(cursor.nodes))]  # a constant added here is a part of the objective
        del parser.stretched[stretched:]
    elif letters and not is_closed and cursor.peek() and not is_written(letters, body):
        advice = f"{spell(letters[:1])} is not written in the body of {sign.text}: put the body in brackets"
        raise Unread("the reach of an operator", advice, sign.at)
    elif not letters and not is_closed and next_term and not any(node.text in EXTREMA for node in next_term):
        raise Unread("the reach of an operator", f"put the body of {sign.text} in brackets", sign.at)
    if not sign.sub or sign.text not in _EXTREMA:
        return Tree("other", cursor.since(start))
    return _operator(parser, _EXTREMA[sign.text], cursor.since(start), body)


def _integral(parser: Parsing, cursor: Cursor) -> Tree:
    """Its arguments are the integrand, and what follows the d: a variable, or a measure with or without its own."""
    start, sign = cursor.position, cursor.nodes[cursor.position]
    end = _differential(cursor)
    if sign.text == r"\int" and (fraction := _under_a_differential(cursor.peek(1))):
        cursor.skip(2)
        return _integral_of(parser, cursor.since(start), *fraction)
    if end is None or end == 1 or sign.text != r"\int":
        length = term_length(parser, cursor, end or 0)
        later = cursor.ahead(term_length(parser, cursor, length))[length:]
        is_closed = any(node.text == "d" for node in walk(cursor.ahead(length)))
        if later and not is_closed and not any(node.is_sign(r"\int") for node in later):
            raise Unread(
                "the reach of an operator", r"end the body of \int with its differential", later[0].at
            )
        return Tree("other", cursor.skip(length))
    _, *body = cursor.skip(end)
    _, *variable = cursor.skip(2)
    if (point := cursor.bracket("(")) and not holds_arithmetic(point):
        variable.append(cursor.take())
    if any(node.text == "d" for node in cursor.ahead(1)):  # one sign for several variables
        cursor.skip(term_length(parser, cursor))
        return Tree("other", cursor.since(start))
    body = body[:-1] if body[-1].is_sign(r"\cdot") else body
    return _integral_of(parser, cursor.since(start), body, variable)


def _integral_of(parser: Parsing, written: Nodes, body: Nodes, variable: Nodes) -> Tree:
    with parser.nested(variable[:1]):
        parts = (parser.tree(body), parser.tree(variable))
    return Tree(
        "operator", written, "integral", parts, parser.script(written[0].sub), parser.script(written[0].sup)
    )


def _under_a_differential(node: Node | None) -> tuple[Nodes, Nodes] | None:
    r"""The integrand and the variable of `\frac{dx}{x}`."""
    if (
        node is None
        or node.text != r"\frac"
        or not node.is_plain
        or len(node.parts[0]) < 2
        or is_derivative(node)
    ):
        return None
    (*top, d, variable), bottom = node.parts
    if d.text != "d" or not d.is_plain or not variable.is_letter or not is_written([variable], bottom):
        return None
    if any(part.is_sign("+", "-") for part in top):
        return None
    return [replace(node, parts=(top or [Node("number", "1", node.at)], bottom))], [variable]


def _differential(cursor: Cursor) -> int | None:
    """How far ahead the d is that ends the integral which starts here."""
    open_integrals = ahead = 0
    while node := cursor.peek(ahead):
        moved = cursor.peek(ahead + 1)
        open_integrals += node.is_sign(*_INTEGRALS)
        if node.is_letter and node.text == "d" and node.is_plain and moved and moved.is_letter:
            open_integrals -= 1
            if not open_integrals:
                return ahead
        ahead += 1
    return None


def _acts_on_the_rest(node: Node, following: Node) -> bool:
    if node.is_sign(r"\nabla"):  # the gradient of a named function is a function of its own
        return node.sub is not None or not following.is_letter or following.is_prefix or "E" in following.text
    if node.is_sign(r"\partial", *OTHER_BIG_OPERATORS) or (node.kind == "name" and node.text in LIMITS):
        return True
    if node.is_letter and any(sign in node.text for sign in (*EXPECTATIONS, r"\mathbb{V}")):
        return not following.joins  # an empirical mean or variance
    return is_derivative(node) and len(node.parts[0]) == 1


def _action(parser: Parsing, cursor: Cursor) -> Tree:
    start, node = cursor.position, cursor.take()
    letters = [n for n in (node.sub or [])[:1] if n.is_letter and node.text in LIMITS]
    body = reach.body(parser, cursor, letters or bound_by(node))
    if node.is_sign(r"\nabla") and _is_a_penalty(cursor.ahead(term_length(parser, cursor)), node.sub or []):
        raise Unread("the reach of an operator", r"put the body of \nabla in brackets", node.at)
    is_first_order = is_derivative(node) and len(node.parts[1]) == 2 and all(n.is_plain for n in walk([node]))
    if is_first_order and (len(body) == 1 or (len(body) == 2 and body[1].is_group("("))):
        variable = parser.tree([replace(node.parts[1][1], gap=0)])
        return Tree("operator", cursor.since(start), "derivative", (parser.tree(body), variable))
    return Tree("other", cursor.since(start))


def _is_a_penalty(term: Nodes, letters: Nodes) -> bool:
    r"""Whether `term` is a number such as `+ \lambda \|w\|^2`, which cannot be added to a gradient in w."""
    norms = [node for node in term if node.is_group(r"\|")]
    others = [node for node in term if node not in norms]
    has_gradient = any(node.is_sign(r"\nabla") for node in walk(term))
    return is_written(letters, norms) and not is_written(letters, others) and not has_gradient
