r"""What a sentence says of its orders: "as $n \to \infty$", and "for some constant $C$"."""

import re

from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.orders import Regime, regime_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.tex.tokens import Token

_APPROACH = re.compile(r" (as|when|for|limit) $")
_CONSTANT = r"((universal|absolute|numerical|positive|suitable|sufficiently|large|small|enough) )*constants? "
_SOME_BEFORE = re.compile(rf" (exists?|is|are|some) (an? |some )?{_CONSTANT}$")
_SOME_AFTER = re.compile(rf" (is|are) (an? |some )?(?=\w+ \w*\s?constant){_CONSTANT}($|[.,;] )")


def place_of(token: Token) -> tuple[str, int, int]:
    return token.file, token.line, token.column


def regimes(passage: Passage) -> dict[tuple[str, int, int], Regime]:
    """For each place in the sentence's formulas. One that stands beside a step holds for that step alone."""
    stated = (m.formula for m in passage.mentions if not m.formula.environment and _APPROACH.search(m.before))
    found = {}
    if regime := regime_in(passage.formulas.nodes(formula) for formula in stated):
        found = {place_of(token): regime for mention in passage.mentions for token in mention.formula.tokens}
    for reading in (reading for steps in passage.steps.values() for reading in steps):
        if regime := regime_in(tree.nodes for tree in (*reading.conditions, *reading.remarks)):
            found.setdefault(place_of(reading.tree.at), regime)
    return found


def mark_constants(passage: Passage) -> None:
    """A constant that two steps share could not be chosen for each of them alone."""
    for mention in passage.mentions:
        is_some = mention.cue is Cue.EXISTS and _SOME_BEFORE.search(mention.before)
        if mention.formula.environment or not (is_some or _SOME_AFTER.match(mention.after)):
            continue
        for letter in keys_in(passage.formulas.nodes(mention.formula)):
            steps = (
                s for formula, steps in passage.steps.items() if formula is not mention.formula for s in steps
            )
            if len(users := [step for step in steps if letter in keys_in(step.tree.nodes)]) == 1:
                users[0].existential |= {letter}
