"""What some authors count as a part of a word's meaning, and others do not. No flag may rest on the difference."""

from collections.abc import Iterator
from dataclasses import replace

from occam_sym.reader.meaning.facts import Fact, Symbol, evidence
from occam_sym.reader.meaning.names import free_letters
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.meaning.unsaid.reasons import CENTERED, facts_of_reasons


def by_other_conventions(situation: Situation) -> Iterator[Fact]:
    """Natural numbers start at 1, sub-Gaussian variables are centered, and Rademacher variables are independent.

    An accuracy or a confidence for which the text gives no range lies between 0 and 1.
    """
    formulas = [fact.formula for fact in situation.hypotheses if fact.formula]
    for formula in formulas:
        if formula.signs == (r"\in",) and formula.args[1].latex == r"\mathbb{N}":
            yield _customary(rf"{formula.args[0].latex} \ge 1", situation)
    for letter in sorted(free_letters(situation.claim) & {r"\epsilon", r"\varepsilon", r"\delta"}):
        symbol = situation.symbols.get(letter, Symbol())
        if not (symbol.is_introduced or symbol.has_range):
            yield _customary(f"0 < {letter} < 1", situation)
    reasons = situation.reasons & {CENTERED}
    if any(
        formula.kind == "logic" and formula.latex.endswith("=-1") and "_" in formula.latex
        for formula in formulas
    ):
        reasons |= {"independent"}
    yield from facts_of_reasons(replace(situation, reasons=reasons))


def _customary(latex: str, situation: Situation) -> Fact:
    habits, at = situation.habits, situation.claim.at
    return Fact(parsed(latex, habits, at), habits, evidence(latex, at, "customary"))
