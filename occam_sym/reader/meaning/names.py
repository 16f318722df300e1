"""A letter with its scripts and brackets, as a name and its arguments."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from occam_sym.reader.layout.binding import bound_by
from occam_sym.reader.layout.nodes import Node, Nodes, spell, walk
from occam_sym.reader.meaning.letters import Custom, is_usually, stem
from occam_sym.reader.notation.habits import Habits, is_word
from occam_sym.reader.notation.parsing import bare
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread


@dataclass(frozen=True)
class Name:
    r"""One use of a symbol. `x_{t+1}(a)^2` has the template `x_{#}(#)`, the arguments `t+1` and `a`, and a power."""

    letter: Node
    head: str  # the template without the brackets of a call
    brackets: str
    indices: tuple[Tree, ...]
    points: tuple[Tree, ...]
    nodes: Nodes  # as it is written, without the power
    power: Tree | None = None

    @property
    def template(self) -> str:
        return self.head + self.brackets

    @property
    def arguments(self) -> tuple[Tree, ...]:
        return (*self.indices, *self.points)

    @property
    def key(self) -> str:
        return key_of(self.letter)

    @property
    def is_plain(self) -> bool:
        return not self.indices and not self.brackets

    @cached_property
    def latex(self) -> str:
        return spell(self.nodes)


def key_of(letter: Node) -> str:
    r"""What facts are filed under: `x` and the family `x_i` are two symbols, and so are `L` and `L_{\max}`."""
    if letter.sub is None:
        return letter.text
    return spell([replace(letter, sup=None)]) if is_word(letter.sub) else letter.text + "_"


def keys_in(nodes: Nodes) -> frozenset[str]:
    return frozenset(key_of(node) for node in walk(nodes) if node.is_letter and not node.is_prefix)


def free_letters(tree: Tree) -> frozenset[str]:
    """The plain letters in `tree` that no operator in it binds."""
    if tree.free is None:
        tree.free = _free_letters(tree)
    return tree.free


def _free_letters(tree: Tree) -> frozenset[str]:
    if not tree.parts:
        return frozenset(node.text for node in walk(tree.nodes) if node.kind == "symbol" and node.sub is None)
    found = frozenset().union(*map(free_letters, tree.parts))
    if tree.kind == "letter" and tree.sub is None:
        return found | {tree.text}
    return found - bound_letters(tree)


def bound_letters(tree: Tree) -> frozenset[str]:
    """The letters that `tree` itself binds."""
    if tree.kind == "quantifier":
        head = tree.args[0]
        subjects = head.args[len(head.args) > 2] if head.kind == "relation" else head
        return frozenset(subject.text for subject in subjects.items() if subject.kind == "letter")
    if tree.kind != "operator":
        return frozenset()
    if tree.text == "integral":
        return frozenset(node.text for node in walk(tree.args[1].nodes) if node.is_letter)
    is_parameter = tree.text in ("mean", "probability", "variance") and r"\sim" not in spell(
        tree.node.sub or []
    )
    return frozenset() if is_parameter else frozenset(letter.text for letter in bound_by(tree.node))


def name_of(letter: Tree, habits: Habits, brackets: tuple[Tree, ...] = ()) -> Name:
    """The name that a letter makes with its scripts, and with `brackets` that are known to hold its arguments."""
    node = letter.node
    if node.is_plain and letter.sub is letter.sup is None and not brackets:  # as most are
        return Name(node, spell([node]), "", (), (), [node])
    is_power = letter.sup is not None and not brackets and not habits.is_index(node)
    written = replace(node, sup=None) if is_power else node
    head, indices = spell([bare(node)]), list[Tree]()
    for mark, script in (("_", letter.sub), ("^", None if is_power else letter.sup)):
        if script is not None:
            shape, parts = _indices(script)
            head, indices = f"{head}{mark}{{{shape}}}", [*indices, *parts]
    shapes, points = "", list[Tree]()
    is_density = is_usually(Custom.DENSITY, stem(node.text)) and node.text in habits.paper.conditioned
    for bracket in brackets:
        shape, parts = _listed(bracket.args[0], is_density) if bracket.args else ("", [])
        shapes, points = f"{shapes}({shape})", [*points, *parts]
    nodes = [written, *(bracket.node for bracket in brackets)]
    return Name(node, head, shapes, tuple(indices), tuple(points), nodes, letter.sup if is_power else None)


def symbol_in(tree: Tree, habits: Habits) -> Name | None:
    """The name that `tree` is as a whole, or None if it is anything more."""
    if tree.kind == "letter":
        name = name_of(tree, habits)
        return None if name.power else name
    if tree.kind != "beside" or tree.args[-1].kind != "group":
        return None
    try:
        is_call = habits.is_call(tree.args[0].node, tree.args[1].node)
    except Unread:
        return None
    return name_of(tree.args[0], habits, tree.args[1:]) if is_call else None


def _indices(script: Tree) -> tuple[str, list[Tree]]:
    """`ij` is two indices and no product, and a word or a string of bits is a part of the name."""
    if script.is_group("(") and script.args:
        shape, parts = _indices(script.args[0])
        return f"({shape})", parts
    if is_word(script.nodes) or re.fullmatch("0[0-9]+", script.latex):
        return script.latex, []
    if script.kind == "row" and script.args[0].kind == "letter":
        if all(part.kind in ("letter", "number") for part in script.args):
            return ",".join("#" * len(script.args)), list(script.args)
        return "#", [Tree("other", script.nodes)]
    return _listed(script, False)


def _listed(inside: Tree, is_density: bool) -> tuple[str, list[Tree]]:
    if inside.kind == "list":
        shapes, parts = zip(*(_listed(member, is_density) for member in inside.args), strict=True)
        return inside.text.join(shapes), [tree for part in parts for tree in part]
    if inside.is_dots or not inside.nodes or re.fullmatch(r"0[0-9]+|\\cdot", inside.latex):
        return inside.latex, []
    # The letter says which density is meant, as in `p(x \mid y) = p(y \mid x) p(x) / p(y)`.
    return "#" + stem(inside.node.text) * (is_density and inside.node.is_letter), [inside]
