"""Reads a doubtful part of a step as an atom. Whatever the author meant by that part, it is some quantity."""

from collections.abc import Iterator

from occam_sym.reader.elaboration import symbols
from occam_sym.reader.elaboration.arrays import Value
from occam_sym.reader.elaboration.elaborating import MISFIT, Elaborating
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.elaboration.refitting import has_stated_sorts
from occam_sym.reader.elaboration.statements import NO_COMPARISON
from occam_sym.reader.layout.nodes import walk
from occam_sym.reader.meaning import orders
from occam_sym.reader.notation.functions import ORDER
from occam_sym.reader.notation.reach import ACROSS_TERMS, WITHIN_A_TERM
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread

# After any other fault, the part may be two values, no finite number, or not all that was typed.
CAUSES = {
    *WITHIN_A_TERM,
    *ACROSS_TERMS,
    MISFIT,
    ORDER,
    NO_COMPARISON,
    "an approximation",
    "no statement",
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
    # With a subscript, a letter before brackets is likelier a function, as in `N_a(t-1)`.
    is_likely_a_call = fault.cause == "a call or a product" and tree.kind == "beside" and tree.node.sub
    is_a_side = tree in _sides(state.situation.claim) and not is_likely_a_call
    if not is_allowed or place.in_argument or is_a_side:
        raise fault
    if not _is_whole(tree):
        raise fault
    if fault.cause == MISFIT and has_stated_sorts(state.situation, tree):
        raise fault
    value = _order(state, tree, place, fault) if fault.cause == ORDER else symbols.opaque(state, tree, place)
    if state.in_claim:
        state.doubt = state.doubt or f"{tree.latex} is an atom: {fault.advice}"
        state.note(f"{tree.latex} is an atom: {fault.advice}", tree, "inferred")
        state.unbounded[state.code(value)] = tree.latex
    return value


def _order(state: Elaborating, tree: Tree, place: Place, fault: Unread) -> Value:
    """For an order that no restatement spells. It is any quantity, and on the right one may choose the left's."""
    claim = state.situation.claim
    side = next((side for side in claim.args if tree in side.subtrees()), None)
    is_about_a_limit = any(part.latex == r"\infty" for part in claim.args)
    if side is None or is_about_a_limit or orders.order_of(claim) or orders.with_orders_chosen(claim, "1"):
        raise fault
    position = [part for part in side.subtrees() if part.latex == tree.latex].index(tree)
    around = [
        *(state.code(bound.value) for bound in place.bindings.values()),
        *(d.variable for d in place.draws),
    ]
    state.undeclared.setdefault(tree.latex, "atom")
    return state.unknown(f"{tree.latex} {position} of {len(around)}", around, tree.latex, tree.latex)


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
