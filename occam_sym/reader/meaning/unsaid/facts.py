"""Gathers what is unsaid of one step."""

from collections.abc import Iterator
from dataclasses import replace

from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import bound_letters, free_letters, keys_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.meaning.unsaid import fields, ranges, reasons, sums
from occam_sym.reader.meaning.unsaid.uses import computed_with


def unsaid_facts(situation: Situation) -> list[Fact]:
    """The usual facts about the step's symbols, and about those of the definitions that it names."""
    claim, habits, own = situation.claim, situation.habits, keys_in(situation.claim.nodes)
    trees = [claim, *(definition.value for definition in situation.definitions if definition.name.key in own)]
    defined = {definition.name.key for definition in situation.definitions}
    by_latex = {name.latex: name for tree in trees for name in computed_with(tree, habits)}
    names = [name for name in by_latex.values() if name.key not in defined]
    formulas = [*ranges.usual(names, situation), *fields.usual(names, situation), *sums.usual(situation)]
    facts = (
        Fact(parsed(latex, habits, claim.at), habits, evidence(latex, claim.at, "customary"))
        for latex in dict.fromkeys(formulas)
    )
    return [
        *reasons.facts_of_reasons(situation),
        *(fact for fact in facts if not _is_the_claim(fact, situation)),
        *fields.random_signs(names, situation),
        *_at_every_index(situation),
    ]


def _at_every_index(situation: Situation) -> Iterator[Fact]:
    r"""Before a sum over t, "if $r_t \le 1$" mostly speaks of every t, though it may open a case for one."""
    claim = situation.claim
    summed = {letter for part in claim.subtrees() for letter in bound_letters(part)} - free_letters(claim)
    for fact in situation.hypotheses:
        if fact.formula and not (fact.at_every_outcome or fact.property or fact.guards):
            indices = frozenset(x for x in free_letters(fact.formula) & summed if is_usually(Custom.INDEX, x))
            said = f"{fact.formula.latex} for every {', '.join(sorted(indices))}"
            if indices - fact.variables and fact.keys - indices:
                yield replace(fact, variables=indices, evidence=evidence(said, fact.formula.at, "customary"))


def _is_the_claim(fact: Fact, situation: Situation) -> bool:
    r"""Whether the fact is the claim itself, or nearly so, as `n > 0` is `n \ge 1`."""
    sides = {side.latex for side in situation.claim.args if keys_in(side.nodes)}
    return fact.formula is not None and sides <= {side.latex for side in fact.formula.args}
