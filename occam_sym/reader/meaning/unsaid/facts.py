"""Gathers what is unsaid of one step."""

from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.names import keys_in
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
    ]


def _is_the_claim(fact: Fact, situation: Situation) -> bool:
    r"""Whether the fact is the claim itself, or nearly so, as `n > 0` is `n \ge 1`."""
    sides = {side.latex for side in situation.claim.args if keys_in(side.nodes)}
    return fact.formula is not None and sides <= {side.latex for side in fact.formula.args}
