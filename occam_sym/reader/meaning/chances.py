"""Claims that hold "with probability at least" something. Two of them, or one at many indices, hold with less."""

import re
from collections.abc import Sequence

from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.readings import Chance, parsed
from occam_sym.reader.meaning.scenes import WITH_PROBABILITY

_FOR_EACH = re.compile(r"\bfor (each|every|any|all|a fixed|fixed)\b")
_CONFIDENCE = re.compile(r"(?:\\ge)?1-[2-9]?(\\delta'?)")


def chance_of(passage: Passage) -> Chance | None:
    found = WITH_PROBABILITY.search(passage.words)
    if found is None:
        return None
    after = (
        m.formula
        for m in passage.mentions
        if WITH_PROBABILITY.search(m.before) and m.formula in passage.inline
    )
    level = next((passage.inline[formula].latex for formula in after), "")
    return Chance(level, passage.began, bool(_FOR_EACH.search(passage.words, 0, found.start())))


def file_confidence(passage: Passage) -> None:
    r"""File that the \delta of "with probability at least $1 - \delta$" is between 0 and 1. Else that says nothing."""
    chance = chance_of(passage)
    if chance and (level := _CONFIDENCE.fullmatch(chance.level)):
        formula = next(formula for formula, tree in passage.inline.items() if tree.latex == chance.level)
        habits, at = passage.formulas.habits(formula), passage.inline[formula].at
        tree = parsed(f"0 < {level[1]} < 1", habits, at)
        fact = Fact(tree, habits, evidence(tree.latex, at, "inferred"))
        passage.scope.add(fact, passage.frame.case or passage.frame.region)


def add_up_to(premises: Sequence[Chance], claim: Chance) -> bool:
    """Whether a consequence of the premises surely holds with the chance that is claimed."""
    others = {premise for premise in premises if premise.sentence != claim.sentence}
    return len(others) <= 1 and all(other.level == claim.level and not other.is_pointwise for other in others)
