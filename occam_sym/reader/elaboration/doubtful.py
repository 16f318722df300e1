"""Reads a doubtful part of a step as an atom. Whatever the author meant by that part, it is some quantity."""

from collections.abc import Iterator
from dataclasses import replace

from occam_sym.reader.elaboration import symbols
from occam_sym.reader.elaboration.arrays import Value
from occam_sym.reader.elaboration.elaborating import MISFIT, Elaborating
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.elaboration.refitting import has_stated_sorts
from occam_sym.reader.layout.nodes import walk
from occam_sym.reader.notation.reach import WITHIN_A_TERM
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread

# After any other fault, the part may be two values, no finite number, or not all that was typed.
CAUSES = WITHIN_A_TERM | {
    MISFIT,
    "the reach of an operator",
    "a call or a product",
    "an ellipsis",
    "an unexpected sign",
    "prose in a formula",
    "a set, tuple or matrix",
    "a case with no condition",
}


def atom(state: Elaborating, tree: Tree, place: Place, fault: Unread) -> Value:
    """An unknown for `tree`. Raises `fault` if that would leave nothing of a side, or would hide a slip."""
    is_allowed = state.choices.allows_doubtful_parts and fault.cause in CAUSES and not place.unfolding
    if not is_allowed or place.in_argument or tree in _sides(state.situation.claim):
        raise fault
    if not _is_whole(tree):
        raise fault
    if fault.cause == MISFIT and has_stated_sorts(state.situation, tree):
        raise fault
    value = symbols.opaque(state, tree, replace(place, in_argument=False))
    if state.in_claim:
        state.doubt = state.doubt or f"{tree.latex} is an atom: {fault.advice}"
        state.note(f"{tree.latex} is an atom: {fault.advice}", tree, "inferred")
    return value


def _is_whole(tree: Tree) -> bool:
    r"""Whether it is one quantity. Dots at the end of a product stand for the terms beside it, and \pm for two."""
    is_cut_off = tree.kind != "add" and any(
        end.is_sign(r"\dots") for end in (*tree.nodes[:1], *tree.nodes[-1:])
    )
    return not is_cut_off and not any(node.is_sign(r"\pm", r"\mp") for node in walk(tree.nodes))


def _sides(claim: Tree) -> Iterator[Tree]:
    yield claim
    if claim.kind in ("relation", "logic", "quantifier", "negative") or claim.is_group("(", "[", r"\{"):
        for side in claim.args:
            yield from _sides(side)
