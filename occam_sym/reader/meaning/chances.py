"""Claims that hold "with probability at least" something. Two of them, or one at many indices, hold with less."""

import re
from collections.abc import Sequence

from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.readings import Chance
from occam_sym.reader.meaning.scenes import WITH_PROBABILITY

_FOR_EACH = re.compile(r"\bfor (each|every|any|all|a fixed|fixed)\b")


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


def add_up_to(premises: Sequence[Chance], claim: Chance) -> bool:
    """Whether a consequence of the premises surely holds with the chance that is claimed."""
    others = {premise for premise in premises if premise.sentence != claim.sentence}
    return len(others) <= 1 and all(other.level == claim.level and not other.is_pointwise for other in others)
