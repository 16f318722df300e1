"""Ranks a paper's earlier results by how likely a step is to follow from them."""

from collections.abc import Iterable

from occam_sym.reader.meaning.contents import parts_of
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.meaning.scope import Entry

_LEAST_SCORE = 1.5


def by_relevance(reading: Reading, own: set[str], newest_first: Iterable[Entry[Fact]]) -> list[Entry[Fact]]:
    """The results that bear on a step whose symbols are `own`, the best first.

    A result scores for each part that it shares with the step, and most for a part that the step changes. It loses
    for its age, and for each symbol that it would bring in.
    """
    sides = [parts_of(side) for side in reading.tree.args[:2]] or [set()]
    changed, present = sides[0] ^ sides[-1], sides[0] | sides[-1]
    scored = []
    for age, entry in enumerate(newest_first):
        fact = entry.value
        if fact.formula is None or _begs_the_question(reading, fact):
            continue
        keys, parts = fact.keys - fact.variables, parts_of(fact.formula)
        new_symbols = len(keys - own)
        whole_sides = sum(side.latex in changed for side in fact.formula.args if keys_in(side.nodes))
        shared = len(parts & present) / max(1, len(parts))
        score = 2 * whole_sides + 3 * shared - new_symbols / 2 + 2 / (1 + age) + bool(parts & changed)
        if new_symbols <= 1 + len(keys) // 2 and score > _LEAST_SCORE:
            scored.append((-score, age, entry))
    return [entry for *_, entry in sorted(scored, key=lambda row: row[:2])]


def _begs_the_question(reading: Reading, fact: Fact) -> bool:
    """Whether the fact is the step itself, or an earlier copy of it, which would prove nothing."""
    sides = {side.latex for side in reading.tree.args}
    is_repeated = fact.formula is not None and {side.latex for side in fact.formula.args} == sides
    return is_repeated or reading.number in fact.evidence.steps
