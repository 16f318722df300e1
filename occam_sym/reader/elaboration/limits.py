r"""`\lim_{n \to \infty}`, and limits at a point from one side or from both."""

from dataclasses import replace

from occam_sym.reader.elaboration.arrays import Array
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Binding, Draw, Place
from occam_sym.reader.layout.binding import is_written
from occam_sym.reader.layout.nodes import walk
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import name_of
from occam_sym.reader.meaning.orders import regime_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.notation.parser import Parser
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.binding import replace as substituted
from occam_sym.terms.signature import FREE_FUNCTIONS, MIRROR
from occam_sym.terms.term import REALS, Term, apply, subterms

_OSCILLATING = (*FREE_FUNCTIONS, "sin", "cos", "floor", "ceil", "Indicator", "Piecewise")
_SIDES = {"": 0, "^+": 1, "^-": -1}


def limit(state: Elaborating, tree: Tree, place: Place) -> Term | None:
    """The term for a limit, or None unless its variable is a number that is written in the body."""
    sign, *nodes = tree.nodes
    regime = regime_in([sign.sub]) if sign.text == "lim" and sign.sub and sign.sup is None else None
    if (
        regime is None
        or not sign.sub
        or not is_written(sign.sub[:1], nodes)
        or regime.letter in state.known.opened
    ):
        return None
    letter = regime.letter
    is_an_index = any(part.text == letter for node in walk(nodes) for part in node.sub or [])
    is_whole = regime.is_infinite and (is_usually(Custom.COUNT, letter) or is_an_index)
    variable = state.fresh(letter)
    inner = place.binding({letter: Binding(variable, "counter" if is_whole else "element")})
    inner = inner.drawing(
        Draw(variable, "moving", letter, held=_outside(state.situation.claim), is_level=True)
    )
    formula = Parser(place.habits, tree.at).tree(nodes)
    body = state.value(formula, replace(inner, in_argument=False))
    _note_parameters(state, formula, inner)
    if isinstance(body, Array) or (not is_whole and _is_a_length(variable, body)):
        return None
    if is_whole:
        state.note(f"{letter} runs through the whole numbers", tree, "customary")
        term = Term("Limit", [variable, apply("from", 1), body])
    elif regime.point.endswith(r"\infty"):
        term = Term(
            "Limit",
            [variable, REALS, body if regime.is_infinite else substituted(body, {variable: -variable})],
        )
    else:
        point = state.number(parsed(regime.point, place.habits, tree.at), place)
        term = apply("LimitAt", Term("random", [variable, REALS, body]), point, _SIDES[regime.side])
    state.written.setdefault(term, tree.latex)
    return term


def of_extreme_limit(state: Elaborating, left: Tree, relation: str, right: Tree, place: Place) -> Term | None:
    r"""A comparison of a limsup or a liminf with a number. Either may be infinite, so neither is a term.

    `\limsup a_n \le c` says that each margin above c bounds `a_n` in the end.
    """
    if _is_extreme(right):
        left, relation, right = right, MIRROR[relation], left
    if not _is_extreme(left) or relation not in ("<=", ">=", "==") or _is_extreme(right):
        return None
    sign, *body = left.nodes
    found = limit(state, Tree("other", [replace(sign, text="lim"), *body]), place)
    if found is None or found.op != "Limit":
        return None
    (variable, domain, term), bound = found.args, state.number(right, place)
    if state.in_claim and not any(map(_may_oscillate, subterms(term))):
        return apply(relation, found, bound)  # a proof shows that the limit itself exists
    if relation != {"limsup": "<=", "liminf": ">="}[sign.text]:
        return None
    margin = state.fresh(r"\epsilon")
    within = apply(relation, term, bound + margin if relation == "<=" else bound - margin)
    return Term(
        "ForAll",
        [margin, REALS, apply("Implies", margin > 0, Term("Eventually", [variable, domain, within]))],
    )


def _may_oscillate(term: Term) -> bool:
    return term.op in _OSCILLATING or (term.op == "pow" and term.args[0].op == "neg")


def _is_extreme(side: Tree) -> bool:
    """Whether the whole side is a limsup or a liminf."""
    return side.kind == "other" and bool(side.nodes) and side.node.text in ("limsup", "liminf")


def _note_parameters(state: Elaborating, formula: Tree, place: Place) -> None:
    """A letter with a range may depend on the variable, but the step is tried with it fixed too."""
    names = (name_of(part, place.habits) for part in formula.subtrees() if part.kind == "letter")
    for name in (name for name in names if name.is_plain and name.key not in place.bindings):
        if state.symbol(name.key).has_range and name.template not in (*state.guessed, *state.choices.fixed):
            state.loose.setdefault(name.template, name.latex)


def _outside(claim: Tree) -> frozenset[str]:
    """The plain letters that also stand outside every limit, and so cannot depend on its variable."""
    if claim.kind == "other":
        return frozenset()
    return frozenset([claim.text] * (claim.kind == "letter" and not claim.sub)).union(
        *map(_outside, claim.parts)
    )


def _is_a_length(variable: Term, body: Term) -> bool:
    return any(term.op == "range" and variable.name in term.free for term in subterms(body))
