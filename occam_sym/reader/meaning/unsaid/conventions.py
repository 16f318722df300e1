"""What some authors count as a part of a word's meaning, and others do not. No flag may rest on the difference."""

from collections.abc import Iterator
from dataclasses import replace

from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.meaning.unsaid.reasons import CENTERED, facts_of_reasons


def by_other_conventions(situation: Situation) -> Iterator[Fact]:
    """Natural numbers start at 1, sub-Gaussian variables are centered, and Rademacher variables are independent."""
    formulas = [fact.formula for fact in situation.hypotheses if fact.formula]
    for formula in formulas:
        if formula.signs == (r"\in",) and formula.args[1].latex == r"\mathbb{N}":
            latex = rf"{formula.args[0].latex} \ge 1"
            tree = parsed(latex, situation.habits, formula.at)
            yield Fact(tree, situation.habits, evidence(latex, formula.at, "customary"))
    reasons = situation.reasons & {CENTERED}
    if any(
        formula.kind == "logic" and formula.latex.endswith("=-1") and "_" in formula.latex
        for formula in formulas
    ):
        reasons |= {"independent"}
    yield from facts_of_reasons(replace(situation, reasons=reasons))
