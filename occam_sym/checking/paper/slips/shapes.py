"""Flags arrays whose shapes do not fit. Only stated sorts count, since a misfit is mostly a wrong guess of a sort."""

from occam_sym.checking.steps import Slip
from occam_sym.reader.elaboration.elaborating import MISFIT
from occam_sym.reader.meaning.facts import Sort
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import bound_letters, name_of
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread

_LINEAR_KINDS = ("relation", "letter", "number", "add", "negative", "row", "scripted", "group", "beside")


def sort_slip(situation: Situation, fault: Unread) -> Slip | None:
    """The slip of a step that has no reading because its shapes do not fit, or None."""
    sorts = _stated_sorts(situation) if fault.cause == MISFIT else []
    said = "; ".join(dict.fromkeys(sort.evidence.fact for sort in sorts))
    return Slip("sort", f"{fault.advice}, given {said}") if sorts else None


def _stated_sorts(situation: Situation) -> list[Sort]:
    """The sorts of the claim's letters, if it is plain linear algebra and the text leaves no sort open."""
    claim = situation.claim
    parts = list(claim.subtrees())
    if claim.signs != ("=",) or not all(map(_is_linear_algebra, parts)):
        return []
    # A number beside a vector may stand for each entry.
    terms = [term for tree in parts if tree.kind in ("relation", "add") for term in tree.args]
    if any(all(part.kind != "letter" for part in term.subtrees()) for term in terms):
        return []
    scripts = {
        part for tree in parts for script in (tree.sub, tree.sup) if script for part in script.subtrees()
    }
    bound = frozenset().union(*map(bound_letters, parts))
    found: dict[str, Sort] = {}
    for tree in parts:
        if tree.kind == "letter" and tree not in scripts and tree.text not in bound:
            template = name_of(tree, situation.habits).template
            sort = situation.declared.sorts.get(template) or situation.sorts.get(template)
            if sort and sort.name in ("number", "vector", "matrix") and sort.is_near(tree.at):
                found[template] = sort
            elif sort or not is_usually(Custom.NUMBER, tree.text):
                return []
    return list(found.values())


def _is_linear_algebra(tree: Tree) -> bool:
    return tree.kind in _LINEAR_KINDS or tree.text in (r"\frac", "sum", "transpose")
