r"""Ties the entries in a sum to an array that the step has whole, as in `\|x\|^2 = \sum_i x_i^2`."""

from contextlib import suppress

from occam_sym.reader.elaboration import sorts
from occam_sym.reader.elaboration.arrays import up_to
from occam_sym.reader.elaboration.components import ENTRY_INDICES
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.meaning.names import name_of
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.term import Term


def range_of_entries(state: Elaborating, index: Tree, body: Tree, place: Place) -> Term | None:
    situation = state.situation
    if index.latex not in ENTRY_INDICES or situation.has_ranges_in_words or place.unfolding:
        return None
    written = {part.text for part in situation.claim.subtrees() if part.kind == "letter" and not part.sub}
    sizes = []
    for name in (
        name_of(part, place.habits) for part in body.subtrees() if part.kind == "letter" and part.sub
    ):
        indices, own = [part.latex for part in name.indices], sorts.sort_of(state, name, place)
        if index.latex not in indices or "^" in name.head or (own and own.name != "number"):
            continue
        listed = state.symbol(name.key).last_indices
        for whole in written & state.known.opened & {name.letter.text, rf"\mathbf{{{name.letter.text}}}"}:
            sort = state.known.sorts.get(whole) or situation.sorts.get(whole)
            if sort and sort.name == {1: "vector", 2: "matrix"}.get(len(indices)):
                if listed and sort.dimensions and sort.dimensions[0].latex not in listed:
                    return None  # the text lists a family of another length
                array, _ = sorts.shaped(state, whole, sort, place)
                state.known.indexed.add(whole)
                state.note(f"{name.latex} runs over the entries of {whole}", index, "inferred")
                sizes.append((array.rows, array.columns)[indices.index(index.latex)])
    with suppress(Unread):
        return up_to(state.same_size(sizes, index, may_collapse=False)) if sizes else None
    return None
