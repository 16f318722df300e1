r"""The sort that a set such as `\mathbb{R}^d` gives to its members."""

import re
from dataclasses import dataclass

from occam_sym.reader.meaning.facts import SortName
from occam_sym.reader.notation.syntax import Tree

_NUMBERS = re.compile(r"\\math(bb|bf)\{[RNZQ]\}(\^\*)?")
_SIGNS = re.compile(r"[-+*]+|[>≥].*|\\ge.*")
_OTHER_FIELDS = re.compile(r"\\mathbb\{[CHFK]\}|\\mathrm\{GF\}")
_MATRICES = re.compile(r"\\mathbb\{[SM]\}(?=_)|\\mathrm\{(S?O|GL|SL|Sym|Mat)\}|(S [OUE]|G L|S L)\(")
_VECTORS = re.compile(r"\\mathbb\{[SB]\}\^|S\^\{[a-z]-1\}|\\Delta[_^(]")


@dataclass(frozen=True)
class Space:
    name: SortName
    dimensions: tuple[Tree, ...] = ()
    is_whole: bool = False  # every array of this shape is in it


def is_interval(tree: Tree) -> bool:
    """Whether it has the form `[a, b]` or `(a, b)`."""
    return tree.is_group("(", "[") and bool(tree.args) and len(tree.args[0].items()) == 2


def space_of(tree: Tree) -> Space | None:
    if not tree.nodes:
        return None
    if _OTHER_FIELDS.match(tree.latex) or re.match(r"\\mathbb\{Z\}(_[a-z2-9]|/)", tree.latex):
        return Space("complex")
    if _MATRICES.match(tree.latex):
        return Space("matrix")
    if _VECTORS.match(tree.latex):
        return Space("vector")
    base = tree.args[0] if tree.kind == "scripted" else tree
    is_numbers = (base.kind == "letter" and bool(_NUMBERS.fullmatch(base.text))) or is_interval(base)
    if tree.sup is None or _SIGNS.fullmatch(tree.sup.latex):
        is_counted = base.is_group("[") and bool(base.args)
        return Space("number") if is_numbers or is_counted else None
    if tree.kind == "scripted" and base.latex == "2":
        return Space("set")
    if not is_numbers and not base.is_group(r"\{"):
        return None
    is_whole = base.kind == "letter" and "R" in base.text and tree.sub is None and "*" not in base.text
    sizes = tree.sup.args if tree.sup.text == r"\times" else (tree.sup,)
    if any(size.text == r"\times" for size in sizes):
        return Space("matrix")  # a tensor is added and measured as the matrix that it unfolds to
    are_plain = all(size.kind in ("letter", "number", "add") and "\\math" not in size.latex for size in sizes)
    name: SortName = "matrix" if len(sizes) == 2 else "vector"
    return Space(
        name, tuple(sizes) if are_plain and all(size.latex != "1" for size in sizes) else (), is_whole
    )
