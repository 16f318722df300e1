"""What the paper has already claimed to be defined. To claim `a = 1/x` is to claim that x is not zero."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import islice

from occam_sym.reader.meaning.contents import may_be_undefined
from occam_sym.reader.meaning.facts import Definition, Fact, evidence
from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.notation.syntax import Tree

_MOST_PARTS, _MOST_RESULTS = 4, 12
_ARITHMETIC = ("add", "negative", "row", "times", "slash", "command", "function", "scripted", "group")


def of_the_chain(reading: Reading, steps: Sequence[Reading]) -> Iterator[Fact]:
    """The left side of a link, of which the link before has claimed something."""
    before = steps[reading.number - 1] if reading.position and reading.number > 0 else None
    is_linked = before is not None and before.formula is reading.formula and reading.tree.kind == "relation"
    if before and is_linked and may_be_undefined(reading.tree) and not before.conditions:
        left = reading.tree.args[0]
        said = evidence(f"{left.latex} is defined", before.at, "stated", (before.number,))
        yield Fact(
            left, reading.habits, said, is_hypothesis=False, at_every_outcome=False, property="defined"
        )


def of_definitions(definitions: Iterable[Definition]) -> Iterator[Fact]:
    for definition in definitions:
        if definition.evidence.basis == "stated" and may_be_undefined(definition.value):
            said = replace(definition.evidence, fact=f"{definition.value.latex} is defined")
            yield Fact(
                definition.value,
                definition.habits,
                said,
                (),
                definition.parameters,
                False,
                property="defined",
            )


def of_results(reading: Reading, own: Set[str], results: Iterable[Fact]) -> Iterator[Fact]:
    """Parts of the latest `results` that have only the step's `own` symbols, and restrict one as the step does."""
    restricted = _restricted(reading.tree)
    found: dict[str, Fact] = {}
    for fact in islice(results, _MOST_RESULTS if restricted else 0):
        is_plain = fact.formula is not None and fact.formula.kind == "relation" and not fact.guards
        for side in fact.formula.args if fact.formula and is_plain else ():
            for part in _parts_within(side, own):
                if _restricted(part) & restricted:
                    said = replace(fact.evidence, fact=f"{part.latex} is defined")
                    defined = replace(fact, formula=part, evidence=said, at_every_outcome=False)
                    found.setdefault(part.latex, replace(defined, property="defined"))
    return islice(found.values(), _MOST_PARTS)


def _restricted(tree: Tree) -> frozenset[str]:
    """The symbols in denominators, logarithms and roots."""
    inner = [
        part.args[-1]
        for part in tree.subtrees()
        if part.args and (part.kind == "slash" or part.text in (r"\frac", r"\sqrt", "log", "ln"))
    ]
    return frozenset().union(*(keys_in(part.nodes) for part in inner))


def _parts_within(tree: Tree, keys: Set[str]) -> Iterator[Tree]:
    """The largest parts with only these symbols. What is under an operator or in a case may never be evaluated."""
    if tree.kind in _ARITHMETIC and keys_in(tree.nodes) <= keys:
        yield tree
    elif tree.kind in _ARITHMETIC and tree.text != "indicator":
        yield from (part for arg in tree.args for part in _parts_within(arg, keys))
