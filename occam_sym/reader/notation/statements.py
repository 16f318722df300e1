"""The grammar above arithmetic: lists, relations, connectives, quantifiers and cases."""

from collections.abc import Callable

from occam_sym.reader.layout.binding import quantifier_parts
from occam_sym.reader.layout.nodes import ROW, Node, Nodes, split, split_at
from occam_sym.reader.layout.vocabulary import OPENERS
from occam_sym.reader.notation import quantifiers
from occam_sym.reader.notation.parsing import Parsing
from occam_sym.reader.notation.quantifiers import QUANTIFIERS
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread

_SET_OPERATIONS = (r"\cup", r"\cap", r"\setminus")
_OTHERWISE = ("otherwise", "else", "o.w", "o/w", "elsewhere")


def parse(parser: Parsing, nodes: Nodes) -> Tree:
    while nodes and nodes[-1].is_sign(",", ".", ";"):
        nodes = nodes[:-1]
    signs = [node for node in nodes if node.kind in ("sign", "text")]
    if len(nodes) < 2 or not signs:
        return parser.expression(nodes)
    if all(node.kind == "sign" and (node.is_relation or node.text in ("+", "-", "/")) for node in signs):
        return _compared(parser, nodes, [])  # as most are, with nothing above the comparison
    if nodes[0].is_sign(*QUANTIFIERS):
        return quantifiers.before(parser, nodes)
    scope = next((i for i, node in enumerate(nodes) if node.is_sign(*QUANTIFIERS)), len(nodes))
    rest = nodes[scope + 1 :]
    # After a whole comparison, and with no comma before it, the quantifier cannot begin a new statement.
    is_attached = (
        _compares(nodes[:scope]) and not nodes[scope - 1].joins and not nodes[scope - 1].is_sign(",", ":")
    )
    is_attached &= nodes[scope - 1].kind != "text" and quantifiers.only_lists_variables(rest)
    if scope < len(nodes) and (is_attached or not quantifier_parts(rest)[1]):
        return quantifiers.after(parser, nodes, scope)

    def cut(is_cut: Callable[[Node], bool]) -> tuple[list[list[Node]], list[Node]]:
        runs, cuts = split(nodes[:scope], is_cut)
        runs[-1] += nodes[scope:]
        return runs, cuts

    for separator in (":", r"\mid", ";", r"\|"):
        runs, cuts = cut(lambda node: node.is_sign(separator) and node.is_plain)  # noqa: B023
        if cuts:
            return Tree("list", nodes, separator, tuple(map(parser.tree, runs)))
    worded = next((i for i, node in enumerate(nodes[:scope]) if quantifiers.in_words(node)), 0)
    if worded and _compares(nodes[:worded]):
        return quantifiers.after(parser, nodes, worded)
    runs, cuts = cut(lambda node: node.is_connective)
    if cuts:
        return Tree("logic", nodes, "", tuple(map(parser.tree, runs)), signs=tuple(c.text for c in cuts))
    for connective, word in ((r"\lor", "or"), (r"\land", "and")):
        runs, cuts = cut(lambda node: node.is_sign(connective) or _is_word(node, word))  # noqa: B023
        is_prose = any(not node.at.text.startswith(("\\", "∧", "∨")) or node.kind == "text" for node in cuts)
        # In `x = a \wedge b` the wedge is a minimum, and binds tighter than the relation.
        if cuts and (all(map(states_something, runs)) or (is_prose and not any(map(_compares, runs)))):
            return Tree("logic", nodes, word, tuple(map(parser.tree, runs)))
    runs, cuts = cut(lambda node: node.is_sign(",", ROW))
    if cuts:
        return _listed(parser, nodes, [run for run in runs if run])
    return _compared(parser, nodes, [])


def _compared(parser: Parsing, nodes: Nodes, lists: list[tuple[int, list[list[Node]]]]) -> Tree:
    """`lists` has, for the first side (0) or the last (-1), the members that go with it, as in `a, b > 0`."""
    runs, signs = split(nodes, lambda node: node.is_relation)
    if nodes[0].is_sign(r"\neg"):
        return Tree("logic", nodes, "not", (parser.tree(nodes[1:]),))
    if not signs:
        return _operation_on_sets(parser, nodes)
    sides = [parser.tree(run) for run in runs]
    for place, more in lists:
        members = [*more, runs[place]] if place == 0 else [runs[place], *more]
        sides[place] = Tree("list", _joined(members), ",", tuple(map(parser.tree, members)))
    written = _joined([*dict(lists).get(0, []), list(nodes), *dict(lists).get(-1, [])])
    return Tree("relation", written, "", tuple(sides), signs=tuple(sign.text for sign in signs))


def _operation_on_sets(parser: Parsing, nodes: Nodes) -> Tree:
    runs, cuts = split(nodes, lambda node: node.is_sign(*_SET_OPERATIONS, r"\land", r"\lor"))
    if not cuts or len({cut.text for cut in cuts}) > 1:
        return parser.expression(nodes)
    # With more than a factor in a run, the order of a wedge and the arithmetic is unclear.
    is_clear = all(len(run) == 1 or (len(run) == 2 and run[1].is_group("(")) for run in runs)
    if cuts[0].text not in _SET_OPERATIONS and not (
        is_clear and all(c.at.text.startswith("\\") for c in cuts)
    ):
        return parser.expression(nodes)
    return Tree("logic", nodes, cuts[0].text, tuple(map(parser.tree, runs)))


def _listed(parser: Parsing, nodes: Nodes, runs: list[list[Node]]) -> Tree:
    r"""A list of quantities, or of statements such as `a, b > 0, \; i = 1, \dots, n`."""
    members: list[Tree] = []
    waiting: list[list[Node]] = []
    position = 0
    while position < len(runs):
        run, position = runs[position], position + 1
        if not _compares(run):
            waiting.append(run)
            continue
        if position < len(runs) and _is_half_open(run, 0) and _is_half_open(runs[position], 1):
            raise Unread(
                "a range of two variables", "0 < p, q < 1 is ambiguous: give each its range", run[0].at
            )
        later = next((i for i in range(position, len(runs)) if _compares(runs[i])), len(runs))
        values = runs[position:later] if any(node.is_sign("=") for node in run) else []
        dots = [i for i, value in enumerate(values) if value[0].is_sign(r"\dots")]
        values = values[: dots[0] + 2] if dots else values if later == len(runs) else []
        if any(map(states_something, waiting)):
            members, waiting = [*members, *map(parser.tree, waiting)], []
        lists = [(place, more) for place, more in ((0, waiting), (-1, values)) if more]
        members.append(_compared(parser, run, lists) if lists else parser.tree(run))
        waiting, position = [], position + len(values)
    members += map(parser.tree, waiting)
    return members[0] if len(members) == 1 else Tree("list", nodes, ",", tuple(members))


def cases(parser: Parsing, node: Node) -> Tree:
    pieces: list[Tree] = []
    for row in filter(None, split_at(node.parts[0], ROW)):
        cut = next((i for i, n in enumerate(row) if n.is_sign("&") or n.kind == "text"), len(row))
        pieces.append(parser.tree([n for n in row[:cut] if not n.is_sign(",", ";")]))
        test = [n for n in row[cut:] if not n.is_sign("&")]
        while test and test[0].is_sign(","):
            test = test[1:]
        words = test[0].text.lower().strip(" .,;") if test and test[0].kind == "text" else ""
        if words in _OTHERWISE:
            break
        if not test:
            raise Unread("a case with no condition", r"write value & \text{if } condition", row[0].at)
        pieces.append(parser.tree(test[words in ("if", "for", "when") :]))
    if not pieces:
        raise Unread("a missing operand", "the cases are empty", node.at)
    return Tree("cases", [node], "", tuple(pieces))


def states_something(nodes: Nodes) -> bool:
    if len(nodes) == 1 and nodes[0].is_group(*OPENERS) and nodes[0].is_plain:
        return states_something(nodes[0].parts[0])
    return _compares(nodes) or any(
        node.is_connective
        or node.is_sign(*QUANTIFIERS, r"\bigcup", r"\bigcap", r"\cup", r"\cap", r"\neg")
        or _is_word(node, "and")
        or _is_word(node, "or")
        for node in nodes
    )


def _compares(nodes: Nodes) -> bool:
    return any(node.is_relation for node in nodes)


def _is_word(node: Node, word: str) -> bool:
    return node.kind == "text" and node.text.strip(", ") == word


def _is_half_open(run: Nodes, number_side: int) -> bool:
    sides, signs = split(run, lambda node: node.is_relation)
    if len(signs) != 1 or signs[0].text not in ("<", r"\le"):
        return False
    kinds = [[node.kind for node in side] for side in sides]
    return kinds[1 - number_side] == ["symbol"] and (number_side == 1 or kinds[0] == ["number"])


def _joined(runs: list[list[Node]]) -> list[Node]:
    return [node for run in runs if run for node in (Node("sign", ",", run[0].at), *run)][1:]
