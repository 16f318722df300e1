"""What many authors take as part of the meaning of a word or a letter. No flag may rest on its being left unsaid."""

from collections.abc import Iterator
from dataclasses import replace

from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import free_letters
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.meaning.unsaid.ranges import may_be_negative
from occam_sym.reader.meaning.unsaid.reasons import CENTERED, facts_of_reasons

_ACCURACIES = (r"\epsilon", r"\varepsilon", r"\delta")
_RATES_AND_CONSTANTS = (r"\eta", r"\sigma", "L")


def by_other_conventions(situation: Situation) -> Iterator[Fact]:
    habits, at = situation.habits, situation.claim.at
    for latex in _ranges(situation):
        yield Fact(parsed(latex, habits, at), habits, evidence(latex, at, "customary"))
    # A sub-Gaussian variable is often centered by definition, and Rademacher variables are independent.
    reasons = situation.reasons & {CENTERED, "independent"}
    if any(fact.formula and _gives_signs(fact.formula.latex) for fact in situation.hypotheses):
        reasons |= {"independent"}
    yield from facts_of_reasons(replace(situation, reasons=reasons))


def _ranges(situation: Situation) -> Iterator[str]:
    for formula in (fact.formula for fact in situation.hypotheses if fact.formula):
        if formula.signs == (r"\in",) and formula.args[1].latex == r"\mathbb{N}":
            yield rf"{formula.args[0].latex} \ge 1"
    for letter in sorted(free_letters(situation.claim) & situation.symbols.keys()):
        symbol = situation.symbols[letter]
        if symbol.is_random or may_be_negative({letter}, situation):
            continue
        if is_usually(Custom.COUNT, letter):
            yield from (rf"{letter} \ge 1", rf"{letter} \in \mathbb{{Z}}")
        elif letter in _ACCURACIES and not (symbol.is_introduced or symbol.has_range):
            yield f"0 < {letter} < 1"
        elif letter in _RATES_AND_CONSTANTS:
            yield f"{letter} > 0"


def _gives_signs(fact: str) -> bool:
    r"""Whether it is the `\sigma_i = 1 \lor \sigma_i = -1` of a family of Rademacher variables."""
    return r"\lor" in fact and "_" in fact and fact.endswith("=-1")
