"""Which letters a sum, a mean or a quantifier binds, as far as the page shows it."""

from occam_sym.reader.layout.nodes import Node, Nodes, clauses_of, spell, split
from occam_sym.reader.layout.vocabulary import (
    EXPECTATIONS,
    EXTREMA,
    LIMITS,
    OTHER_BIG_OPERATORS,
    PROBABILITIES,
    VARIANCES,
)

_BINDING_NAMES = (*EXTREMA, *LIMITS, *EXPECTATIONS, *PROBABILITIES, *VARIANCES, "E")
_WIDE = 5


def bound_by(node: Node) -> list[Node]:
    is_binder = node.is_sign(r"\sum", r"\prod", r"\bigcup", r"\bigcap", *OTHER_BIG_OPERATORS)
    is_binder |= node.text in _BINDING_NAMES
    clauses = clauses_of(node.sub or []) if is_binder else []
    return [letter for clause in clauses for letter in _subjects(clause)]


def _subjects(clause: Nodes) -> list[Node]:
    names = split(clause, lambda n: n.is_relation or n.is_sign(":", r"\mid"))[0]
    is_between = len(names) > 2 and not any(
        n.is_sign(":", r"\mid", r"\in", r"\sim", "=", r"\ne") for n in clause
    )
    starts_with_a_limit = is_between and (len(names) == 3 or any(n.kind == "number" for n in names[0]))
    chosen = [node for name in names[1:-1] for node in name] if starts_with_a_limit else names[0]
    return [n for part in chosen for n in (part.parts[0] if part.kind == "group" else [part]) if n.is_letter]


def is_written(letters: Nodes, nodes: Nodes, *, exactly: bool = False) -> bool:
    """Whether one of `letters` is in `nodes`, outside any operator that binds it again. `w_t` is not exactly `w`."""
    for node in nodes:
        if again := {letter.text for letter in bound_by(node)}:
            letters = [letter for letter in letters if letter.text not in again]
        is_same = node.is_letter and any(node.text == letter.text for letter in letters)
        if is_same and (
            not exactly or spell(node.sub or []) in (spell(letter.sub or []) for letter in letters)
        ):
            return True
        if any(
            is_written(letters, part, exactly=exactly)
            for part in (*node.parts, node.sub or [], node.sup or [])
        ):
            return True
    return False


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
