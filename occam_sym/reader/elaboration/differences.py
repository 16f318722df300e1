"""A function with bounded differences takes its arguments as one vector, so that any one of them can be changed."""

from collections.abc import Iterable, Iterator

from occam_sym.reader.elaboration import ellipses
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.hidden_variables import hidden_variables
from occam_sym.reader.elaboration.place import Binding, Place
from occam_sym.reader.meaning.facts import DIFFERENCES
from occam_sym.reader.meaning.names import Name
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.binding import for_all
from occam_sym.terms.term import ONE, REALS, TRUE, Term, apply, equal

_LABEL = "(all its arguments)"


def call(state: Elaborating, name: Name, place: Place) -> Term | None:
    r"""The term for `f(X_1, \dots, X_n)`, if the text bounds the differences of f."""
    facts = (fact.formula for fact in state.situation.hypotheses if fact.property == DIFFERENCES)
    if name.brackets != r"(#,\dots,#)" or not any(
        tree and tree.items()[0].latex == name.head for tree in facts
    ):
        return None
    if state.symbol(name.key).is_random or hidden_variables(state, name, place):
        return None
    first, last = (state.number(point, place) for point in name.points)
    run = ellipses.between(state, first, last)
    if run is None or run.domain.args[0] is not ONE:
        return None
    return state.unknown(name.head + _LABEL, [run.bound_by("Vector")], name.latex, name.head, "item")


def meaning_of(state: Elaborating, statement: Tree, terms: Iterable[Term], place: Place) -> Iterator[Term]:
    """The formulas that bound a function's differences. `statement` lists the function and the bound."""
    function, width = statement.items()
    z, y, k, i = (state.fresh(letter) for letter in "zyki")
    for term in (t for t in terms if t.op == "item" and len(t.args) == 1 and t.args[0].op == "Vector"):
        if (
            state.unknown(function.latex + _LABEL, term.args, function.latex, function.latex, "item")
            is not term
        ):
            continue
        scripts = (part.sub for part in width.subtrees() if part.kind == "letter" and part.sub)
        indices = {
            script.latex: Binding(k, "counter") for script in scripts if script.latex in ("i", "j", "k")
        }
        bound = state.number(width, place.binding(indices))
        domain, entry = term.args[0].args[1], apply("Entry", z, i)
        before, after = (
            term.with_args([Term("Vector", [i, domain, value])])
            for value in (entry, Term("Piecewise", [y, equal(i, k), entry, TRUE]))
        )
        is_small = apply("abs", before - after) <= bound
        yield for_all([(k, domain), (z, REALS), (y, REALS)], is_small)
        return
