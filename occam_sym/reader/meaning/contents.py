"""What a formula holds, by which facts are matched with a step: its symbols, its parts and its functions."""

from occam_sym.reader.layout.nodes import Node
from occam_sym.reader.meaning.letters import event_under_bar
from occam_sym.reader.meaning.names import key_of, keys_in
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.notation.usage import is_derivative

MEANS = ("mean", "probability", "variance")  # the operators that average over the outcomes


def keys_outside_means(tree: Tree) -> set[str]:
    if tree.kind == "operator" and tree.text in MEANS:
        return set()
    return {key_of(tree.node)} if tree.kind == "letter" else set().union(*map(keys_outside_means, tree.args))


def uses_in(tree: Tree) -> set[tuple[str, bool]]:
    """Each symbol's key, with whether it may be called. The derivative `f'(x)` uses f, and a complement its event."""
    called = {key_of(part.args[0].node) for part in tree.subtrees() if part.kind == "beside"}
    called |= {key.rstrip("'").removeprefix(r"\nabla ") for key in called}
    slopes = (
        part for part in tree.subtrees() if part.kind == "other" and part.nodes and _differentiates(part.node)
    )
    called = called.union(*(keys_in(part.nodes) for part in slopes))
    keys = keys_in(tree.nodes)
    keys |= set(filter(None, map(event_under_bar, keys)))
    return {(key, False) for key in keys} | {(key, True) for key in called}


def _differentiates(node: Node) -> bool:
    return is_derivative(node) or node.is_sign(r"\nabla")


def may_be_undefined(tree: Tree) -> bool:
    return any(part.kind in ("command", "slash", "function") or part.sup for part in tree.subtrees())


def parts_of(tree: Tree) -> set[str]:
    return {part.latex for part in tree.subtrees() if part.kind not in ("number", "relation") and part.nodes}


def functions_in(tree: Tree) -> set[str]:
    found = {
        part.text
        for part in tree.subtrees()
        if part.kind in ("function", "operator") or part.text == r"\sqrt"
    }
    found |= {"exp" for part in tree.subtrees() if part.text == "e" and part.sup}
    found |= {
        "power" for part in tree.subtrees() if part.sup and part.text != "e" and part.kind != "operator"
    }
    return {"log" if name == "ln" else name for name in found}
