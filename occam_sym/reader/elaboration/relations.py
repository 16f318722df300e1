r"""Claims whose sign is no comparison: a law after `\sim`, a type after `\in`, `\gets`, `\propto` and `\approx`."""

import re
from fractions import Fraction

from occam_sym.reader.elaboration import symbols
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.layout.nodes import walk
from occam_sym.reader.meaning.spaces import space_of
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.term import Term, apply, equal

_LAW = re.compile(r"\\math(cal|rm|sf|bb|bf|scr)\{|\\chi|\\Gamma\(|[A-Z]|[pq][(_]|\\(pi|mu|nu|rho)(?![a-z])")


def claim(state: Elaborating, tree: Tree, place: Place) -> Term | None:
    """The term for such a claim, or None for any other. No fact is read in this way, and none is refuted."""
    if tree.kind != "relation" or len(tree.signs) != 1:
        return None
    [sign], (left, right) = tree.signs, tree.args
    space = space_of(right)
    # An equals sign with a mark on it, as in `\overset{d}{=}`, is laid out as `\sim`.
    is_qualified = any(node.is_sign(sign) and node.at.text == "=" for node in tree.nodes)
    if sign == r"\in" and space and space.is_whole:
        members = state.code(symbols.opaque(state, right, place, "set"))
        found = apply("In", state.argument(left, place), members)
    elif (
        sign in (r"\approx", r"\simeq")
        and right.kind == "number"
        and "." in right.text
        and _is_numerical(left)
    ):
        # The decimals may be rounded or cut off.
        unit = Term("num", value=Fraction(1, 10 ** len(right.text.partition(".")[2])))
        found = apply("abs", state.number(left, place) - state.number(right, place)) < unit
    elif sign == r"\propto":
        factor = state.unknown("constant of proportionality", [], r"\text{factor}", "factor")
        found = equal(state.number(left, place), factor * state.number(right, place))
    elif sign == r"\sim" and _is_a_law(right) and not is_qualified:
        law = state.unknown("law of", [state.argument(left, place)], f"the law of {left.latex}", "law of")
        found = equal(law, state.argument(right, place))
    elif sign == r"\gets" and left.kind in ("letter", "beside"):
        new = state.unknown("new value", [state.argument(left, place)], f"the new {left.latex}", "new")
        found = equal(new, state.code(state.value(right, place)))
    else:
        return None
    state.inexact = True
    state.doubt = state.doubt or f"{sign} is no exact comparison"
    return found


def _is_numerical(tree: Tree) -> bool:
    return all(node.is_prefix or node.text in ("e", r"\pi") for node in walk(tree.nodes) if node.is_letter)


def _is_a_law(tree: Tree) -> bool:
    r"""Whether the tree names a law. If not, `\sim` may say that two quantities grow alike."""
    return (
        tree.kind in ("letter", "beside", "row") and bool(_LAW.match(tree.latex)) and tree.node.text != "log"
    )
