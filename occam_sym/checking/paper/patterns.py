"""A definition, as it is written, fitted to the arguments that a step writes."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from occam_sym.latex.reader.nodes import Node, Nodes, clauses_of, spell, split, split_at, walk
from occam_sym.latex.reader.reach import is_expectation_sign
from occam_sym.latex.reader.typography import typeset
from occam_sym.latex.reader.usage import SEPARATORS
from occam_sym.reader.tex.sources import plain_tokens
from occam_sym.reader.tex.tokens import Unread


class Call(NamedTuple):
    head: Node
    bracket: Node

    @property
    def latex(self) -> str:
        return spell([self.head, replace(self.bracket, sub=None, sup=None)])

    @property
    def arguments(self) -> list[list[Node]]:
        return split(self.bracket.parts[0], _separates)[0]

    @property
    def separators(self) -> list[str]:
        return [node.text for node in self.bracket.parts[0] if _separates(node)]


def nodes_of(latex: str) -> list[Node]:
    """Of LaTeX that the reader has spelled."""
    try:
        return typeset(plain_tokens(latex, ""), set())
    except Unread:
        return []


def sides_of(latex: str) -> tuple[list[Node], list[Node]] | None:
    runs, _ = split(nodes_of(latex), lambda node: node.is_relation)
    return (runs[0], runs[1]) if len(runs) == 2 else None


def runs_of(nodes: Nodes) -> list[Nodes]:
    """These, and each row of nodes inside them."""
    return [nodes, *(run for node in walk(nodes) for run in (*node.parts, node.sub or [], node.sup or []))]


def calls(nodes: Nodes) -> Iterator[Call]:
    """Each letter before a bracket, at any depth."""
    for run in runs_of(nodes):
        yield from (Call(a, b) for a, b in pairwise(run) if a.is_letter and b.is_group("(", "["))


def limits_of(operator: Node) -> tuple[list[Node], list[Node]]:
    r"""What stands under it, before and from the first relation: `h` and `\sim Q`."""
    below = operator.sub or []
    cut = next((i for i, node in enumerate(below) if node.is_relation), len(below))
    return below[:cut], below[cut:]


def fitted(defined: Call, value: Nodes, used: Call, step: Nodes) -> str | None:
    """`value` for the arguments and the subscript of `used`, and with the names that the step binds."""
    if defined.separators != used.separators or spell(defined.head.sup or []) != spell(used.head.sup or []):
        return None
    letters = {node.text for node in walk(value)}
    values: dict[str, list[Node]] = {}
    below = (defined.head.sub or [], used.head.sub or [])
    for own, given in (below, *zip(defined.arguments, used.arguments, strict=True)):
        if spell(own) == spell(given):
            continue
        if not (given and _is_one_letter(own) and own[0].text in letters) or own[0].text in values:
            return None
        values[own[0].text] = given
    if not all(_can_stand_for(letter, given, value, values.keys()) for letter, given in values.items()):
        return None
    value = _substituted(value, values)
    taken = {node.text for node in walk([*value, *used])}
    for own_operator in _operators(value):
        for operator in _operators(step):
            (old, rest), (new, same) = limits_of(own_operator), limits_of(operator)
            is_alike = rest and (operator.text, spell(same)) == (own_operator.text, spell(rest))
            if not (is_alike and _is_one_letter(old) and _is_one_letter(new)) or new[0].text in taken:
                continue
            if _is_only_bound(old[0], value) and all(node.text != old[0].text for node in walk(used)):
                value = _substituted(value, {old[0].text: new})
                taken.add(new[0].text)
    return spell(value)


def _can_stand_for(letter: str, given: Nodes, value: Nodes, parameters: Collection[str]) -> bool:
    """Whether `given`, typed for that parameter, meets no other variable of `value` and renames none."""
    bound, own = _bound_letters(value), [node for node in walk(value) if node.text == letter]
    # A letter as the argument would be a parameter of the new `let`, in all its places.
    others = {node.text for node in walk(value) if node.is_plain} if _is_one_letter(given) else set()
    if any(n.is_letter and n.text in bound | others and n.text not in parameters for n in walk(given)):
        return False
    if letter in bound and not _is_one_letter(given):
        return False
    scripted = [node for node in own if node.sub or spell(node.sup or []).startswith("(")]
    return len(scripted) in (0, len(own)) and not any(spell(node.sub or []) == "0" for node in own)


def _bound_letters(nodes: Nodes) -> set[str]:
    """All that an operator or a differential may bind."""
    names = [
        node
        for operator in _operators(nodes)
        for clause in clauses_of(operator.sub or [])
        for node in split_at(clause, "=", r"\in", r"\sim")[0]
    ]
    names += [letter for run in runs_of(nodes) for d, letter in pairwise(run) if d.text == "d"]
    return {node.text for node in walk(names) if node.is_letter}


def _is_only_bound(letter: Node, nodes: Nodes) -> bool:
    """Whether it is written only in the term that its operator opens."""
    for run in runs_of(nodes):
        for start, node in enumerate(run):
            if any(part is letter for part in node.sub or []):
                term = split_at(run[start:], "+", "-")[0]
                return sum(n.text == letter.text for n in walk(term)) == sum(
                    n.text == letter.text for n in walk(nodes)
                )
    return False


def shifted(defined: Node, value: Nodes, used: Node) -> str | None:
    """`value`, which `x_{t+1}` stands for, as that of `x_t` or of `x_{s+1}`."""
    scripts = [(a or [], b or []) for a, b in ((defined.sub, used.sub), (defined.sup, used.sup))]
    differing = [(_counter(a), _counter(b)) for a, b in scripts if spell(a) != spell(b)]
    if len(differing) != 1 or not (own := differing[0][0]) or not (given := differing[0][1]):
        return None
    letters = _bound_letters(value)
    if {own[0], given[0]} & letters or (own[0] != given[0] and any(n.text == given[0] for n in walk(value))):
        return None

    def counted(step: int) -> list[Node]:
        offset = step + given[1] - own[1]
        return nodes_of(f"{given[0]}{offset:+}" if offset else given[0])

    def moved(nodes: Nodes) -> list[Node]:
        if (counter := _counter(nodes)) and counter[0] == own[0]:
            return counted(counter[1])
        inside = [
            replace(
                n, parts=tuple(map(moved, n.parts)), sub=n.sub and moved(n.sub), sup=n.sup and moved(n.sup)
            )
            for n in nodes
        ]
        return [
            replace(n, kind="group", text="( )", parts=(counted(0),)) if n.text == own[0] else n
            for n in inside
        ]

    return spell(moved(value))


def _counter(script: Nodes) -> tuple[str, int] | None:
    match = re.fullmatch("([a-zA-Z])([-+][0-9])?", spell(script))
    return (match[1], int(match[2] or 0)) if match else None


def _separates(node: Node) -> bool:
    return node.is_sign(*SEPARATORS)


def _is_one_letter(nodes: Nodes) -> bool:
    return len(nodes) == 1 and nodes[0].kind == "symbol" and nodes[0].is_plain


def _operators(nodes: Nodes) -> list[Node]:
    return [
        node
        for node in walk(nodes)
        if node.sub and (node.is_prefix or is_expectation_sign(node) or limits_of(node)[1])
    ]


def _substituted(nodes: Nodes, values: Mapping[str, list[Node]]) -> list[Node]:
    result: list[Node] = []
    for i, old in enumerate(nodes):
        node = replace(
            old,
            parts=tuple(_substituted(part, values) for part in old.parts),
            sub=old.sub and _substituted(old.sub, values),
            sup=old.sup and _substituted(old.sup, values),
        )
        value = values.get(node.text) if node.kind == "symbol" else None
        is_alone = all(_separates(n) or n.is_relation for n in (*nodes[i - 1 : i], *nodes[i + 1 : i + 2]))
        is_one_factor = value is not None and len(value) == 1 and value[0].kind != "number"  # `2x` is no `23`
        if value is None:
            result.append(node)
        elif node.is_plain and is_alone:
            result += value
        elif is_one_factor and not (node.sub and value[0].sub) and not (node.sup and value[0].sup):
            result.append(replace(value[0], sub=node.sub or value[0].sub, sup=node.sup or value[0].sup))
        else:
            result.append(replace(node, kind="group", text="( )", parts=(value,)))
    return result
