"""Letters that stand where another was meant. No trial is needed to see them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from occam_sym.reader.layout.nodes import Node, spell, walk
from occam_sym.reader.meaning.contents import MEANS
from occam_sym.reader.meaning.letters import Custom, is_bold, is_usually, stem
from occam_sym.reader.meaning.names import bound_letters, free_letters
from occam_sym.reader.notation.syntax import Tree

_EXTREMA = ("sup", "inf")
_INDEXING = ("sum", "product", *_EXTREMA)
_HORIZONS = ("t", "n", "T", "N")


class Stray(NamedTuple):
    node: Node
    message: str
    meant: str | None = None  # what belongs in its place, if that is plain
    original: Node | None = None  # the place that it differs from
    is_mended: bool = False  # whether an equation fails with it, and holds with what is meant


class Letters(NamedTuple):
    """What the text around a step says of its letters."""

    is_known: Callable[[str], bool]  # whether the text introduces, quantifies or has just mentioned one
    is_fixed: Callable[[str], bool]  # whether it introduces or quantifies one
    is_unique: Callable[[str], bool]  # whether no other formula of the section has it


def idle_operators(claim: Tree, letters: Letters) -> Iterator[Stray]:
    r"""As in `\sum_{i=1}^t x_t`, in `\sum_i x_j` with nothing to say what j is, and in `\sup_h L(\hat{h})`."""
    operators = _operators(claim, _INDEXING)
    idle = [tree for tree in operators if _is_idle(tree)]
    busy = {spell([tree.node]) for tree in operators if tree not in idle}
    elsewhere = _free_outside(claim, idle)
    for tree in idle:
        [variable], body = bound_letters(tree), tree.args[0]
        name = "\\" + tree.node.text.lstrip("\\")
        limits = {node.text for node in walk([tree.node])}
        # Each term of another sum over the same range may have been bounded by the last.
        may_be_a_bound = claim.signs != ("=",) and spell([tree.node]) in busy
        indices = [*(index for _, index in _indices(body)), *_times(body, limits)]
        for index in indices if is_usually(Custom.INDEX, variable) else ():
            # A sum up to K is over k, even if the text has just spoken of some k.
            is_explained = letters.is_fixed if index.text.upper() in limits else letters.is_known
            is_loose = index.text in free_letters(claim) - elsewhere and not is_explained(index.text)
            if not may_be_a_bound if index.text in limits else is_loose:
                yield Stray(
                    index,
                    f"{name} runs over {variable}, but its term has {index.text}",
                    _if_alone(variable, index, body),
                )
        if claim.signs == ("=",) and _sums_a_norm_again(tree, operators):
            yield Stray(
                tree.node, f"{name} has no {variable} left in its term, whose norm is that sum already"
            )
        kin = [node for node in walk(body.nodes) if node.kind == "symbol" and stem(node.text) == variable]
        if tree.text in _EXTREMA and kin and not any(is_bold(node.text) or node.sub for node in kin):
            yield Stray(kin[0], f"{name} runs over {variable}, but its term has only {kin[0].text}")


def _sums_a_norm_again(idle: Tree, operators: Sequence[Tree]) -> bool:
    r"""As in `\sum_i v_i^2 = \sum_i \|v\|^2`."""

    def has_a_norm(operator: Tree) -> bool:
        return any(node.is_group(r"\|", r"\langle") for node in walk(operator.args[0].nodes))

    alike = [tree for tree in operators if tree is not idle and spell([tree.node]) == spell([idle.node])]
    return idle.text == "sum" and has_a_norm(idle) and bool(alike) and not any(map(has_a_norm, alike))


def _is_idle(operator: Tree) -> bool:
    own, nodes = bound_letters(operator), list(walk(operator.args[0].nodes))
    is_plain = sum(node.is_relation for node in operator.node.sub or ()) < 2
    is_used = any(node.text in own or node.kind == "text" for node in nodes)
    return len(own) == 1 and is_plain and not is_used


def _free_outside(tree: Tree, skipped: Sequence[Tree]) -> frozenset[str]:
    if tree in skipped:
        return frozenset()
    if not any(part in skipped for part in tree.subtrees()):
        return free_letters(tree)
    return frozenset().union(*(_free_outside(part, skipped) for part in tree.parts))


def strays_in(claim: Tree, chain: Sequence[Tree], letters: Letters) -> Iterator[Stray]:
    """The letters that only one side has. `claim` is a link of `chain`."""
    if claim.kind == "relation" and len(claim.args) == 2:
        left, right = map(free_letters, claim.args)
        loose = frozenset(letter for letter in left ^ right if not letters.is_known(letter))
        yield from _escaped_indices(claim, chain[: chain.index(claim)], loose)
        yield from _unknown_limits(claim, frozenset(filter(letters.is_unique, loose)))
        yield from _passing_indices(claim, chain)
        yield from _other_horizons(claim, letters)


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
    drawn = {part for mean in _operators(claim, MEANS) for part in mean.subtrees()}
    for owner, index in _indices(claim):
        is_an_operator = owner.text in (r"\Pi", r"\Sigma")  # typed for \prod and \sum
        is_free = owner.latex not in members and owner not in drawn and not is_an_operator
        if index.text in (dummies & loose) - ranges and is_free:
            yield Stray(
                index, f"nothing binds the {index.text} of {owner.latex}, and the other side has none"
            )


def _passing_indices(claim: Tree, chain: Sequence[Tree]) -> Iterator[Stray]:
    """In `a = b_i = c`, the middle depends on an index that neither end has."""
    following = chain[chain.index(claim) + 1 :][:1]
    if following and all(link.signs == ("=",) for link in (claim, *following)):
        sides = [chain[0].args[:1], *(link.args[1:] for link in chain)]
        uses = Counter(node.text for side in sides for tree in side for node in walk(tree.nodes))
        drawn = {part for mean in _operators(claim, MEANS) for part in mean.subtrees()}
        for owner, index in _indices(claim.args[1]):
            is_alone = uses[index.text] == 1 and not is_usually(Custom.COUNT, index.text)
            if is_alone and owner not in drawn and claim.args[1].kind not in ("letter", "beside"):
                yield Stray(index, f"the {index.text} of {owner.latex} stands nowhere else in this chain")


def _other_horizons(claim: Tree, letters: Letters) -> Iterator[Stray]:
    r"""As in `W_t = \sum_{i=1}^T g_i`, where each side has its own letter for the number of rounds."""
    left, right = claim.args
    own = {index.text for _, index in _indices(left) if index.text in _HORIZONS} - free_letters(right)
    others = (free_letters(right) - free_letters(left)).intersection(_HORIZONS)
    if len(own) == len(others) == 1 and own.isdisjoint(node.text for node in walk(right.nodes)):
        [index], [other] = own, others
        ends = {x for tree in _operators(right, _INDEXING) if tree.sup for x in free_letters(tree.sup)}
        is_its_limit = claim.signs == ("=",) and other == index.upper() and other in ends
        if is_its_limit or (letters.is_unique(other) and not letters.is_known(other) and not ends):
            node = next(node for node in walk(right.nodes) if node.text == other)
            yield Stray(
                node,
                f"the left side has {index} where the right side has {other}",
                _if_alone(index, node, right),
            )


def _unknown_limits(claim: Tree, unique: frozenset[str]) -> Iterator[Stray]:
    for tree in _operators(claim, ("integral",)):
        written = [node for node in walk(claim.nodes) if tree.sup and node.text == tree.sup.text]
        if tree.sup and tree.sup.is_plain_letter and tree.sup.text in unique and len(written) == 1:
            yield Stray(tree.sup.node, f"the limit {tree.sup.text} stands nowhere else in the section")


def _if_alone(meant: str, letter: Node, tree: Tree) -> str | None:
    """A letter that stands twice may have to be changed in both places."""
    return meant if sum(node.text == letter.text for node in walk(tree.nodes)) == 1 else None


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


def _times(tree: Tree, limits: Collection[str]) -> Iterator[Node]:
    """The t of `w(t)`, which is an index written as an argument."""
    for part in tree.subtrees():
        inside = part.args[1].args[0] if part.kind == "beside" and part.args[1].args else None
        if inside and inside.is_plain_letter and inside.text == "t" and "t" in limits:
            yield inside.node
