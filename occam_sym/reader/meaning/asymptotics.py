r"""What a sentence says of its orders: "as $n \to \infty$", and "for some constant $C$"."""

import re
from dataclasses import replace

from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.orders import Regime, regime_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.tex.tokens import Token

_APPROACH = re.compile(r" (as|when|for|limit) $")
_CONSTANT = r"((universal|absolute|numerical|positive|suitable|sufficiently|large|enough) )*constants? "
_SOME_BEFORE = re.compile(rf" (exists?|is|are|some) (an? |some )?{_CONSTANT}$")
_GOES_ON = re.compile(r" ($|[.,;] $|(such|so) that |with |for which |we |independent |, (we|it|and) )")
_POINTWISE = re.compile(r"\b(fixed|depend\w*|pointwise)\b")
_OTHER_REGIME = re.compile(r"\b(small|near|close to|zero|origin|neighbou?rhood|vanish\w*)\b")
_SOME_AFTER = re.compile(rf" (is|are) (an? |some )?(?=\w+ \w*\s?constant){_CONSTANT}($|[.,;] )")


def place_of(token: Token) -> tuple[str, int, int]:
    return token.file, token.line, token.column


def regimes(passage: Passage) -> dict[tuple[str, int, int], Regime]:
    """The regime at each place in the sentence's formulas. A regime written beside a step holds for that step alone."""
    stated = (m.formula for m in passage.mentions if not m.formula.environment and _APPROACH.search(m.before))
    found = {}
    regime = regime_in(passage.formulas.nodes(formula) for formula in stated)
    is_pointwise = bool(_POINTWISE.search(passage.words))
    if regime or is_pointwise or _OTHER_REGIME.search(passage.words):
        regime = replace(regime or Regime(), is_pointwise=is_pointwise)
        found = {place_of(token): regime for mention in passage.mentions for token in mention.formula.tokens}
    for reading in (reading for steps in passage.steps.values() for reading in steps):
        if regime := regime_in(tree.nodes for tree in (*reading.conditions, *reading.remarks)):
            place = place_of(reading.tree.at)
            if not found.get(place, Regime()).letter:
                found[place] = replace(regime, is_pointwise=is_pointwise)
    return found


def holds_in(stated: Regime | None, wanted: Regime | None) -> bool:
    """Whether an order that was stated for one regime gives a constant for the other."""
    return stated is None or (stated == wanted and bool(stated.letter) and not stated.is_pointwise)


def mark_constants(passage: Passage) -> None:
    """Mark "for some constant C" on the one step that has C. If two steps share C, neither may choose it alone."""
    for mention in passage.mentions:
        is_some = mention.cue is Cue.EXISTS and _SOME_BEFORE.search(mention.before)
        is_some = is_some and _GOES_ON.match(mention.after)
        if mention.formula.environment or not (is_some or _SOME_AFTER.match(mention.after)):
            continue
        for letter in keys_in(passage.formulas.nodes(mention.formula)):
            steps = (
                s for formula, steps in passage.steps.items() if formula is not mention.formula for s in steps
            )
            if len(users := [step for step in steps if letter in keys_in(step.tree.nodes)]) == 1:
                users[0].existential |= {letter}
