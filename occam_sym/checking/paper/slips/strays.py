"""Letters that stand where another was meant. No trial is needed to see them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from occam_sym.reader.layout.nodes import Node, walk
from occam_sym.reader.meaning.letters import Custom, is_bold, is_usually, stem
from occam_sym.reader.meaning.names import bound_letters, free_letters
from occam_sym.reader.notation.syntax import Tree

_EXTREMA = ("sup", "inf")
_INDEXING = ("sum", "product", *_EXTREMA)
_MEANS = ("mean", "probability", "variance")


class Stray(NamedTuple):
    node: Node
    message: str
    meant: str = ""  # the letter that belongs there, if that is plain


class Letters(NamedTuple):
    """What the text around a step says of its letters."""

    is_known: Callable[[str], bool]  # whether the text introduces, quantifies or has just mentioned one
    is_unique: Callable[[str], bool]  # whether no other formula of the section has it


def strays_in(claim: Tree, earlier: Sequence[Tree], letters: Letters) -> Iterator[Stray]:
    """`earlier` are the links of the chain before this one."""
    if claim.kind == "relation" and len(claim.args) == 2:
        left, right = map(free_letters, claim.args)
        loose = frozenset(letter for letter in left ^ right if not letters.is_known(letter))
        yield from _idle_operators(claim, frozenset(x for x in left | right if not letters.is_known(x)))
        yield from _escaped_indices(claim, earlier, loose)
        yield from _unknown_limits(claim, frozenset(filter(letters.is_unique, loose)))


def _idle_operators(claim: Tree, unknown: frozenset[str]) -> Iterator[Stray]:
    r"""As in `\sum_i x_j` with nothing to say what j is, and in `\sup_h L(\hat{h})`."""
    for tree in _operators(claim, _INDEXING):
        own, body = bound_letters(tree), tree.args[0]
        nodes = list(walk(body.nodes))
        if len(own) != 1 or own & {node.text for node in nodes} or any(node.kind == "text" for node in nodes):
            continue
        [variable] = own
        name = "\\" + tree.node.text.lstrip("\\")
        outside = frozenset().union(
            *(free_letters(side) for side in claim.args if tree not in side.subtrees())
        )
        for _, index in _indices(body):
            if index.text in unknown - outside and is_usually(Custom.INDEX, variable):
                yield Stray(index, f"{name} runs over {variable}, but its term has {index.text}", variable)
        kin = [node for node in nodes if node.kind == "symbol" and stem(node.text) == variable]
        if tree.text in _EXTREMA and kin and not any(is_bold(node.text) or node.sub for node in kin):
            yield Stray(kin[0], f"{name} runs over {variable}, but its term has only {kin[0].text}")


def _escaped_indices(claim: Tree, earlier: Sequence[Tree], loose: frozenset[str]) -> Iterator[Stray]:
    r"""As the t of `\sum_{t=1}^T g_t \le F_t`. In `\max_i x_i \ge x_i` the free i is meant as any index."""
    binders = [tree for link in (*earlier, claim) for tree in _operators(link, _INDEXING)]
    dummies = frozenset().union(*map(bound_letters, binders))
    members = {part.latex for binder in binders for part in binder.args[0].subtrees()}
    ranges = {
        node.text
        for tree in _operators(claim, _INDEXING)
        for node in walk(tree.node.sub or [])
        if not node.sub and node.text not in bound_letters(tree)
    }
    drawn = {part for mean in _operators(claim, _MEANS) for part in mean.subtrees()}
    for owner, index in _indices(claim):
        if index.text in (dummies & loose) - ranges and owner.latex not in members and owner not in drawn:
            yield Stray(
                index, f"nothing binds the {index.text} of {owner.latex}, and the other side has none"
            )


def _unknown_limits(claim: Tree, unique: frozenset[str]) -> Iterator[Stray]:
    for tree in _operators(claim, ("integral",)):
        written = [node for node in walk(claim.nodes) if tree.sup and node.text == tree.sup.text]
        if tree.sup and tree.sup.is_plain_letter and tree.sup.text in unique and len(written) == 1:
            yield Stray(tree.sup.node, f"the limit {tree.sup.text} stands nowhere else in the section")


def _operators(claim: Tree, kinds: Sequence[str]) -> list[Tree]:
    return [tree for tree in claim.subtrees() if tree.kind == "operator" and tree.text in kinds and tree.args]


def _indices(tree: Tree, bound: frozenset[str] = frozenset()) -> Iterator[tuple[Tree, Node]]:
    """Each free letter that is usually an index and stands as one, with the letter that carries it."""
    if tree.kind == "letter" and tree.sub:
        for item in tree.sub.items():
            index = item.args[0] if item.kind == "add" else item
            if index.is_plain_letter and index.text not in bound and is_usually(Custom.INDEX, index.text):
                yield tree, index.node
    for part in tree.args:
        yield from _indices(part, bound | bound_letters(tree))
