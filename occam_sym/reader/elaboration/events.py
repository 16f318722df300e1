"""Which letters name events, and which of those are the complement of another."""

from collections.abc import Iterator
from dataclasses import replace

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.filtrations import conditions_of
from occam_sym.reader.elaboration.sets import COMPLEMENTS, is_a_condition
from occam_sym.reader.meaning.contents import MEANS
from occam_sym.reader.meaning.letters import event_under_bar
from occam_sym.reader.meaning.names import key_of, symbol_in
from occam_sym.reader.notation.syntax import Tree


def complemented(state: Elaborating, tree: Tree) -> Tree | None:
    r"""The A of `A^c`, or of a `\bar{A}` that the text does not explain. `tree` must stand where an event does."""
    if tree.sup is not None and tree.sup.latex in COMPLEMENTS and tree.kind in ("letter", "scripted"):
        plain = Tree("letter", [replace(tree.node, sup=None)], tree.text, (), tree.sub)
        return plain if tree.kind == "letter" else tree.args[0]
    letter, paper = event_under_bar(tree.text), state.situation.habits.paper
    if not letter or tree.kind != "letter":
        return None
    if tree.text in paper.described_bars or key_of(tree.node) in paper.defined:
        return None
    return Tree("letter", [replace(tree.node, text=letter)], letter, (), tree.sub, tree.sup)


def is_named_as_an_event(state: Elaborating, condition: Tree) -> bool:
    """Whether the step shows the condition to be an event and no random variable, by taking its complement."""
    events = filter(None, (complemented(state, part) for part in _events_in(state.situation.claim)))
    return (complemented(state, condition) or condition).latex in {event.latex for event in events}


def is_introduced_as_an_event(state: Elaborating, condition: Tree) -> bool:
    """Whether the text calls it an event, or defines it by a condition in braces."""
    situation, name = state.situation, symbol_in(condition, state.situation.habits)
    if name is None:
        return is_a_condition(condition)
    sort = situation.sorts.get(name.template)
    values = [known.value for known in situation.definitions if known.name.template == name.template]
    return (sort is not None and sort.name == "event") or any(map(is_a_condition, values[:1]))


def _events_in(claim: Tree) -> Iterator[Tree]:
    """What stands where only an event can. Elsewhere `X^c` is a power."""
    for part in claim.subtrees():
        is_an_operator = part.kind == "operator" and part.text in MEANS
        conditions = conditions_of(part) if is_an_operator else ()
        yield from (condition for condition in conditions if condition.sup)
        if part.args and (part.text == "indicator" or (is_an_operator and part.text == "probability")):
            yield from _joined(part.args[0].args[0] if conditions else part.args[0])


def _joined(event: Tree) -> Iterator[Tree]:
    is_compound = event.kind in ("logic", "list", "group") or event.text in ("union", "intersection")
    yield from (part for arg in event.args for part in _joined(arg)) if is_compound else (event,)
