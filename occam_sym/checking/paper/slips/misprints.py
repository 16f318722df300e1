"""Misprints that are wrong whatever the symbols stand for, such as a doubled sign."""

from collections.abc import Iterator
from itertools import pairwise

from occam_sym.checking.paper.slips.strays import Stray
from occam_sym.reader.layout.nodes import ROW, Node, Nodes, spell, walk
from occam_sym.reader.notation.syntax import Tree

_SAMPLE_SIZES = frozenset("mnMNT")
_SMALLEST_TERM = 4  # nodes; `x - x` is written to make a point


def misprints_in(claim: Tree, *, is_statement: bool) -> Iterator[Stray]:
    nodes = list(walk(claim.nodes))
    runs = [claim.nodes, *(part for node in nodes for part in node.parts)]
    for run in runs:
        yield from _doubled_signs(run)
        yield from _miscounted_means(run, nodes)
    # Numbers that have just been put in, or that show the pattern of a series, are left as they come.
    is_worked = any(node.is_sign(r"\dots") for node in nodes) or not all(map(_has_letters, claim.args))
    if not is_worked:
        yield from _fractions_over_one(nodes)
        yield from _empty_differences(claim)
        for run in runs if is_statement else ():
            yield from _doubled_fractions(run)


def _doubled_signs(run: Nodes) -> Iterator[Stray]:
    """Find `a + + b`. A sign repeated after a line break, or brought in by a macro or a number, is no misprint."""
    for first, second, operand in zip(run[1:], run[2:], run[3:], strict=False):
        is_typed = first.at.line == second.at.line and not (first.at.within or second.at.within)
        is_close = 0 < second.at.column - first.at.column <= 2
        is_doubled = (
            first.is_sign("+", "-")
            and second.text == first.text
            and operand.kind != "number"
            and not operand.is_sign(ROW)
        )
        if is_doubled and is_typed and is_close:
            yield Stray(second, f"the sign {first.text} stands twice", "")


def _miscounted_means(run: Nodes, whole: Nodes) -> Iterator[Stray]:
    r"""Find `\frac{1}{T} \sum_{t=1}^n`, where the step has no other T."""
    for fraction, sign in pairwise(run):
        is_a_mean = fraction.text == r"\frac" and spell(fraction.parts[0]) == "1" and sign.is_sign(r"\sum")
        if is_a_mean and sign.sup and spell(sign.sub or ()).endswith("=1"):
            divisor, count = spell(fraction.parts[1]), spell(sign.sup)
            is_alone = sum(node.text == divisor for node in whole) == 1
            if divisor != count and is_alone and {divisor, count} <= _SAMPLE_SIZES:
                yield Stray(fraction.parts[1][0], f"a sum of {count} terms is divided by {divisor}", count)


def _fractions_over_one(nodes: Nodes) -> Iterator[Stray]:
    for node in filter(_is_a_numeric_fraction, nodes):
        top, bottom = map(spell, node.parts)
        if bottom == "1" != top:
            yield Stray(node, f"the fraction {spell([node])} has the denominator 1")


def _doubled_fractions(run: Nodes) -> Iterator[Stray]:
    for first, second in pairwise(run):
        if _is_a_numeric_fraction(first) and spell([first]) == spell([second]):
            yield Stray(second, f"the factor {spell([first])} stands twice")


def _empty_differences(claim: Tree) -> Iterator[Stray]:
    """As in `|f(x_t) - f(x_t)|`, where the second term was copied and then not changed."""
    for tree in claim.subtrees():
        inside = tree.args[0] if tree.is_group("|", r"\|") and tree.args else None
        if inside and inside.kind == "add" and len(inside.args) == 2 and inside.args[1].kind == "negative":
            first, second = inside.args[0], inside.args[1].args[0]
            if first.latex == second.latex and len(list(walk(first.nodes))) >= _SMALLEST_TERM:
                yield Stray(second.node, f"{first.latex} is subtracted from itself")


def _is_a_numeric_fraction(node: Node) -> bool:
    return node.text == r"\frac" and all([n.kind for n in part] == ["number"] for part in node.parts)


def _has_letters(tree: Tree) -> bool:
    return any(node.is_letter for node in walk(tree.nodes))
