"""Nodes to formulas: comparisons, ranges, connectives, quantifiers, events and cases."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from occam_sym.latex.reader import limits
from occam_sym.latex.reader.nodes import ROW, Node, Nodes, spell, split, split_at, walk
from occam_sym.latex.reader.vocabulary import COMPARISONS, DEFINITIONS, INEXACT
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.term import CLASS, FALSE, INFINITY, ONE, REALS, TRUE, Term, all_of, any_of, apply, equal

if TYPE_CHECKING:
    from occam_sym.latex.reader.grammar import Parser

_NUMBER_SET = re.compile(r"\\math(?:bb|bf)\{([NZR])\}(.*)")
_SIGN_MARKS = {
    "": "",
    "+": "+",
    "*": "*",
    "++": ">",
    ">0": ">",
    r"\ge0": ">=",
    "0": ">=",
    "+*": ">",
    "*+": ">",
    r"\ge1": "1",
}
_COMPLEMENTS = ("c", r"\mathrm{c}", r"\mathsf{c}")
_WIDE = 5


def comparison(parser: Parser, left: Nodes, sign: Node, right: Nodes) -> Term:
    if (sign.text == "=" or sign.text in DEFINITIONS) and any(map(_is_collection, (left, right))):
        return equal(
            *(parser.opaque(side) if _is_collection(side) else parser.side(side) for side in (left, right))
        )
    if sign.text in COMPARISONS or sign.text in DEFINITIONS:
        return apply(COMPARISONS.get(sign.text, "=="), parser.side(left), parser.side(right))
    if sign.text == r"\in" and (inside := _within(parser, left, right)) is not None:
        return inside
    if sign.text in INEXACT:
        raise Unread(
            "an approximation", f"{sign.text} states nothing exact: give the error or the constant", sign.at
        )
    raise Unread(
        "a relation that is no comparison", f"{sign.text} does not compare numbers: mark it `skip`", sign.at
    )


def _is_collection(side: Nodes) -> bool:
    r"""A set such as `\{x : x > 0\}` or a tuple such as `(x_1, \dots, x_n)`, which an atom can equal."""
    if len(side) != 1 or not side[0].is_group(r"\{", "("):
        return False
    signs = {node.text for node in side[0].parts[0] if node.kind == "sign"}
    return signs >= {",", r"\dots"} or (side[0].is_group(r"\{") and bool(signs & {":", r"\mid"}))


def _within(parser: Parser, left: Nodes, right: Nodes) -> Term | None:
    if ends := limits.listed(parser, right):
        return counted(parser.number(left), *ends)
    if len(right) != 1:
        return None
    if number_set := _NUMBER_SET.fullmatch(spell(right)):
        return _in_number_set(parser.number(left), number_set[1], re.sub(r"[_^{} ]", "", number_set[2]))
    if not right[0].is_group("(", "[", r"\{") or not right[0].is_plain:
        return None
    x, runs = parser.number(left), split_at(right[0].parts[0], ",", ";")
    if right[0].is_group(r"\{"):
        return any_of(equal(x, parser.number(run)) for run in runs)
    if len(runs) != 2:
        return None
    (low, high), (opener, closer) = map(parser.side, runs), right[0].text.split()
    above = TRUE if low is -INFINITY else apply("<=" if opener == "[" else "<", low, x)
    return all_of([above, TRUE if high is INFINITY else apply("<=" if closer == "]" else "<", x, high)])


def counted(x: Term, first: Term, last: Term) -> Term:
    return all_of([apply("Integer", x), first <= x, TRUE if last is INFINITY else x <= last])


def _in_number_set(x: Term, letter: str, marks: str) -> Term | None:
    mark = _SIGN_MARKS.get(marks)
    if mark is None:
        return None
    if letter == "R":
        return {"": TRUE, "*": apply("!=", x, 0), ">": x > 0, "1": x >= 1}.get(mark, x >= 0)
    if letter == "Z" and mark in ("", "*"):
        return all_of([apply("Integer", x), apply("!=", x, 0) if mark else TRUE])
    return all_of([apply("Integer", x), x >= (0 if mark in ("", ">=") else 1)])


def states_something(nodes: Nodes) -> bool:
    if len(nodes) == 1 and nodes[0].is_group("(", "[", r"\{") and nodes[0].is_plain:
        return states_something(nodes[0].parts[0])
    return any(
        node.is_relation
        or node.is_connective
        or node.is_sign(r"\exists", r"\forall", r"\bigcup", r"\cup", r"\cap")
        or (_is_and(node) and not node.is_sign(","))
        or _is_or(node)
        for node in nodes
    )


def formula(parser: Parser, nodes: Nodes) -> Term:
    return _Logic(parser, is_event=False).read(nodes)


def event(parser: Parser, nodes: Nodes) -> Term:
    """An event that has no reading as a formula is `A == 1`, with the atom A as its indicator."""
    return _Logic(parser, is_event=True).read(nodes)


def _is_and(node: Node) -> bool:
    return node.is_sign(",", r"\land") or (node.kind == "text" and node.text.strip(", ") == "and")


def _is_or(node: Node) -> bool:
    return node.is_sign(r"\lor") or (node.kind == "text" and node.text.strip(", ") == "or")


class _Logic:
    def __init__(self, parser: Parser, *, is_event: bool) -> None:
        self.parser, self.is_event = parser, is_event

    def read(self, nodes: Nodes) -> Term:
        while nodes and nodes[-1].is_sign(",", ".", ";"):
            nodes = nodes[:-1]
        try:
            with self.parser.binding():
                return self._read(nodes)
        except Unread:
            if not self.is_event or not nodes:
                raise
            is_letter = len(nodes) == 1 and nodes[0].is_letter and nodes[0].sup is None
            return equal(self.parser.argument(nodes) if is_letter else self.parser.opaque(nodes), ONE)

    def _read(self, nodes: Nodes) -> Term:
        if (
            len(nodes) == 1
            and nodes[0].is_group("(", "[", r"\{")
            and nodes[0].is_plain
            and (
                not any(node.is_sign(":", r"\mid") for node in nodes[0].parts[0])
                or nodes[0].parts[0][0].kind == "sign"
            )
        ):
            return self.read(nodes[0].parts[0])
        if len(nodes) == 1 and nodes[0].kind == "name" and nodes[0].text in ("true", "false"):
            return TRUE if nodes[0].text == "true" else FALSE
        if self.is_event and len(nodes) == 1 and spell(nodes[0].sup or []) in _COMPLEMENTS:
            return apply("Not", self.read([replace(nodes[0], sup=None)]))
        if nodes and nodes[0].is_sign(r"\forall", r"\exists", r"\bigcup", r"\bigcap"):
            return self._quantified(nodes[0], nodes[1:])
        scope = next((i for i, node in enumerate(nodes) if node.is_sign(r"\forall", r"\exists")), len(nodes))
        if scope < len(nodes) and not quantifier_parts(nodes[scope + 1 :])[1]:
            raise Unread("a quantifier", "put it before what it governs", nodes[scope].at)
        if self.is_event and any(spell(run) == r"\dots" for run in split_at(nodes[:scope], ",")):
            raise Unread("an ellipsis", "name the events with a quantifier", nodes[0].at)
        has_relation = any(node.is_relation for node in nodes)
        for op, is_cut in (
            ("", lambda node: node.is_connective),
            ("Or", lambda node: _is_or(node) or (node.is_sign(r"\cup") and not has_relation)),
            ("And", lambda node: _is_and(node) or (node.is_sign(r"\cap") and not has_relation)),
        ):
            runs, cuts = split(nodes[:scope], is_cut)
            if cuts:
                runs[-1] += nodes[scope:]
                if op:
                    return Term(op, self._listed(runs, cuts))
                parts = [self.read(run) for run in runs]
                return all_of(connected(a, cut, b) for cut, (a, b) in zip(cuts, pairwise(parts), strict=True))
        if nodes and nodes[0].is_sign(r"\neg"):
            return apply("Not", self.read(nodes[1:]))
        runs, signs = split(nodes, lambda node: node.is_relation)
        if not signs:
            raise Unread(
                "no statement", "a comparison is needed here", nodes[0].at if nodes else self.parser.at
            )
        return all_of(
            comparison(self.parser, a, sign, b) for sign, (a, b) in zip(signs, pairwise(runs), strict=True)
        )

    def _listed(self, runs: list[list[Node]], cuts: list[Node]) -> list[Term]:
        """Outside an event, `a, b > 0` says the same of both."""
        if self.is_event:
            for cut, pair in zip(cuts, pairwise(runs), strict=True):
                if cut.is_sign(",") and _may_share_a_relation(*pair):
                    raise Unread("a list as a side", "give each quantity its own relation", cut.at)
        else:
            for i in reversed(range(len(runs) - 1)):
                this, after = (split(run, lambda node: node.is_relation) for run in runs[i : i + 2])
                if not this[1] and after[1] and not states_something(runs[i]):
                    runs[i] = [*runs[i], *runs[i + 1][len(after[0][0]) :]]
                elif cuts[i].is_sign(",") and _is_half_open(*this, 0) and _is_half_open(*after, 1):
                    raise Unread(
                        "a range of two variables",
                        "0 < p, q < 1 is ambiguous: give each its range",
                        cuts[i].at,
                    )
        return [self.read(run) for run in runs if run]

    def _quantified(self, sign: Node, nodes: Nodes) -> Term:
        head, body = (sign.sub, nodes) if sign.sub else quantifier_parts(nodes)
        if any(node.is_sign(r"\cup", r"\cap") for node in body) and sign.sub:
            raise Unread("the reach of a union", "add brackets", sign.at)
        if not sign.sub and _lists_more_variables(body):
            raise Unread("a quantifier", f"give each variable its own {sign.text}", sign.at)
        if (
            head
            and any(node.sub and node.text == head[0].text for node in walk(head[2:]))
            and head[0].is_plain
        ):
            raise Unread("a quantifier", "give its variable a letter that its range does not use", sign.at)
        op = "Exists" if sign.is_sign(r"\exists", r"\bigcup") else "ForAll"
        is_real = len(head) > 2 and head[0].is_letter and head[1].is_relation and not sign.sub
        # `\exists s \le t` may mean a whole number, if s is an index. Then its range stays opaque.
        is_real &= not (head[1:2] and not head[1].is_sign(r"\in") and _is_counter(head[0], body))
        try:
            condition = formula(self.parser, head) if is_real else None
        except Unread:
            condition = None
        found = limits.of_sum(
            self.parser,
            head[:1] if condition is not None and not limits.listed(self.parser, head[2:]) else head,
            sign.sup,
        )
        if not found or not body:
            raise Unread("a quantifier", r"write \forall x \in A : ...", sign.at)
        if condition is not None and found[0].domain is CLASS:
            found[0].domain, found[0].member = REALS, None if condition is TRUE else condition
        with self.parser.binding([limit.variable for limit in found]):
            term = self.read(body)
        for limit in reversed(found):
            if limit.member is not None:
                term = apply("And" if op == "Exists" else "Implies", limit.member, term)
            term = limits.bind(op, limit, term)
        return term


def _lists_more_variables(body: Nodes) -> bool:
    r"""Whether what follows `\exists s \in A,` may be more of its range, as `n \in B:` is."""
    own = split_at(body, r"\forall", r"\exists")[0]
    if any(node.is_sign(":") for node in own):
        return True
    first, *later = split_at(own, ",")
    return bool(later) and len(first) > 2 and first[0].is_letter and first[1].is_sign(r"\in")


def _is_counter(letter: Node, body: Nodes) -> bool:
    subscripts = (part for node in walk(body) for part in walk(node.sub or []))
    return letter.text in "ijklmnrst" and any(part.text == letter.text for part in subscripts)


def _may_share_a_relation(run: Nodes, after: Nodes) -> bool:
    """In `X, Y > 0`, the X may be an event or a number."""
    letters = [*run, *after[:1]]
    is_italic = all(node.kind == "symbol" and not node.text.startswith(r"\math") for node in letters)
    return len(run) == 1 and len(after) > 2 and after[1].is_relation and is_italic


def _is_half_open(runs: list[list[Node]], signs: list[Node], number_side: int) -> bool:
    is_rising = len(signs) == 1 and signs[0].text in ("<", r"\le")
    return is_rising and [[n.kind for n in runs[side]] for side in (number_side, 1 - number_side)] == [
        ["number"],
        ["symbol"],
    ]


def quantifier_parts(nodes: Nodes) -> tuple[Nodes, Nodes]:
    """What follows a quantifier, as its variables with their range, and the statement."""
    has_range = False
    for i, node in enumerate(nodes):
        if node.is_sign(":", ".") or node.kind == "text":
            return nodes[:i], nodes[i + 1 :]
        if node.is_sign(","):
            is_list = not has_range and len(nodes) > i + 2 and nodes[i + 2].is_sign(r"\in", ",", ":")
            if not is_list:
                return nodes[:i], nodes[i + 1 :]
        elif i and (node.gap >= _WIDE or not has_range) and not (node.joins or _awaits_more(nodes[i - 1])):
            return nodes[:i], nodes[i:]
        has_range |= node.is_relation
    return nodes, []


def _awaits_more(node: Node) -> bool:
    return node.joins or node.is_sign(",")


def connected(left: Term, sign: Node, right: Term) -> Term:
    if sign.text == r"\impliedby":
        return apply("Implies", right, left)
    return apply("Implies" if sign.text == r"\implies" else "Equivalent", left, right)


def cases(parser: Parser, node: Node) -> Term:
    pieces: list[Term] = []
    for row in filter(None, split_at(node.parts[0], ROW)):
        cut = next((i for i, n in enumerate(row) if n.is_sign("&") or n.kind == "text"), len(row))
        value = [n for n in row[:cut] if not n.is_sign(",", ";")]
        test = [n for n in row[cut:] if not n.is_sign("&")]
        while test and test[0].is_sign(","):
            test = test[1:]
        words = test[0].text.lower().strip(" .,;") if test and test[0].kind == "text" else ""
        if words in ("otherwise", "else", "o.w", "o/w", "elsewhere"):
            pieces += [parser.number(value), TRUE]
        elif not test:
            raise Unread("a case with no condition", r"write value & \text{if } condition", row[0].at)
        else:
            pieces += [parser.number(value), formula(parser, test[words in ("if", "for", "when") :])]
    if not pieces:
        raise Unread("a missing operand", "the cases are empty", node.at)
    return Term("Piecewise", pieces)
