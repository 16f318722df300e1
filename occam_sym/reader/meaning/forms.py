"""The forms in which a formula introduces a symbol: a range, a definition, or the signature of a function."""

from collections.abc import Sequence

from occam_sym.reader.layout.vocabulary import DEFINITIONS
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.facts import Definition
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import Name, free_letters, keys_in, name_of, symbol_in
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree

_BOUNDING = ("<", ">", r"\le", r"\ge", r"\ne")
_PLACING = (r"\in", r"\sim", r"\subset", r"\subseteq")
_LONGEST_BOUND = 30
MATRIX_ORDERS = ((r"\succeq",), (r"\succ",), (r"\preceq",), (r"\prec",))


def clauses_of(tree: Tree) -> Sequence[Tree]:
    """The statements of `a > 0, b < 1`."""
    is_joined = tree.text == "and" or (
        tree.text == "," and all(part.kind == "relation" for part in tree.args)
    )
    return tree.args if is_joined else (tree,)


def names_in(tree: Tree, habits: Habits) -> list[Name]:
    r"""The symbols of `x`, `a, b`, `X_1, \dots, X_n` or `(X_t)_{t \ge 1}`; none if there is anything else."""
    if tree.kind == "scripted" and tree.sub is not None and tree.args[0].kind == "group":
        tree = tree.args[0]
    if tree.is_group("(", r"\{") and tree.args:
        tree = tree.args[0]
    names = [symbol_in(member, habits) for member in tree.items() if not member.is_dots]
    return [name for name in names if name] if all(names) else []


def subjects_of(clause: Tree, habits: Habits) -> list[Name]:
    """The symbols that `clause` names, or to which it gives a range or a law."""
    if clause.kind != "relation":
        return names_in(clause, habits)
    if clause.signs[0] in _PLACING or (clause.signs == ("=",) and clause.args[1].kind == "list"):
        return names_in(clause.args[0], habits)
    if not all(sign in _BOUNDING for sign in clause.signs):
        return []
    sides = [names_in(side, habits) for side in clause.args]
    if any(
        len(side.latex) > _LONGEST_BOUND for side, names in zip(clause.args, sides, strict=True) if not names
    ):
        return []
    if len(sides) > 2:
        return [name for names in sides[1:-1] for name in names]
    return sides[0] or (sides[1] if not keys_in(clause.args[0].nodes) else [])


def signature_of(tree: Tree, habits: Habits) -> tuple[list[Name], int, Tree] | None:
    r"""The functions of `f, g : A \times B \to C`, their number of arguments, and the set of their values."""
    if tree.text != ":" or len(tree.args) != 2 or tree.args[1].signs not in ((r"\to",), (r"\mapsto",)):
        return None
    domain, values = tree.args[1].args
    return names_in(tree.args[0], habits), 1 + sum(node.is_sign(r"\times") for node in domain.nodes), values


def equated(tree: Tree, habits: Habits) -> tuple[Name, Tree] | None:
    """The symbol and the value of `symbol = value`."""
    if tree.kind != "relation" or tree.signs[0] not in ("=", r"\equiv", r"\gets", *DEFINITIONS):
        return None
    left, right = tree.args[1::-1] if tree.signs[0] == r"\eqqcolon" else tree.args[:2]
    name = symbol_in(left, habits)
    if (
        name is None
        and left.kind == "beside"
        and left.args[-1].kind == "group"
        and tree.signs[0] in DEFINITIONS
    ):
        name = name_of(left.args[0], habits, left.args[1:])
    return (name, right) if name and right.nodes and right.kind != "list" else None


def first_link(chain: Tree) -> Tree:
    """The `a = b` of `a = b = c`."""
    length = sum(len(side.nodes) for side in chain.args[:2]) + 1
    return (
        Tree("relation", chain.nodes[:length], "", chain.args[:2], signs=chain.signs[:1])
        if chain.signs[1:]
        else chain
    )


def abbreviation(name: Name, value: Tree, habits: Habits, said: Evidence) -> Definition | None:
    """The definition `name = value`. None for a recurrence, an optimum or `f(x + 1)`, which cannot be unfolded."""
    is_plain = all(argument.kind in ("letter", "number") for argument in name.arguments)
    is_recursive = any(
        (other := symbol_in(part, habits) or (part.kind == "letter" and name_of(part, habits)))
        and other.head == name.head
        for part in value.subtrees()
    )
    if (
        not is_plain
        or is_recursive
        or value.text in ("argmin", "argmax")
        or any(t.fault for t in value.subtrees())
    ):
        return None
    written = free_letters(value) | {part.latex for part in value.subtrees() if part.kind == "letter"}
    indices = [
        i
        for i in name.indices
        if is_usually(Custom.INDEX, i.latex) or (i.latex.islower() and i.latex in written)
    ]
    parameters = [argument.latex for argument in (*indices, *name.points) if argument.kind == "letter"]
    if said.basis != "declared":
        # In `L(h) = E[y]` and `x_t = c` the argument may be hidden in the value, so only this instance is known.
        parameters = [parameter for parameter in parameters if parameter in written]
    if len(set(parameters)) < len(parameters):
        return None
    return Definition(name, frozenset(parameters), value, habits, said)
