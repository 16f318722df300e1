"""What a paper's prose agrees on for all its formulas: its norm, its brackets and the base of its logarithms."""

from occam_sym.reader.document.tree import Block, Sentence
from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning import patterns
from occam_sym.reader.meaning.readings import Formulas

_PLAIN_NORMS = (r"\|\cdot\|", r"\|.\|", r"\|\bullet\|")


class Agreements:
    """It also notes the brackets and the base in the usage of `formulas`."""

    def __init__(self, root: Block, formulas: Formulas) -> None:
        self._sections: set[int] = set()  # those that speak of a norm that need not be Euclidean
        self._is_norm_general = False
        for sentence in (
            part for block in root.blocks() for part in block.parts if isinstance(part, Sentence)
        ):
            spelled = [
                part if isinstance(part, str) else spell(formulas.nodes(part)[:6]) for part in sentence.parts
            ]
            text = " ".join(spelled)
            if not patterns.EUCLIDEAN.search(text):
                self._is_norm_general |= any(part in _PLAIN_NORMS for part in spelled) or bool(
                    patterns.NORMED_SPACE.search(text)
                )
                if patterns.ANY_NORM.search(text):
                    self._sections.update(formula.section for formula in sentence.formulas)
            formulas.usage.redefined_brackets.update(
                found[1] for found in patterns.NEW_BRACKETS.finditer(text)
            )
            if patterns.SPEAKS_OF_LOGARITHMS.search(text) or patterns.IN_BITS.search(text):
                formulas.usage.stated_log_bases.update(
                    base for base, rule in patterns.LOG_BASES if rule.search(text)
                )
            formulas.usage.pi_is_a_name |= bool(patterns.NAMES_PI.search(text))
            if patterns.NEW_LOGARITHM.search(text):
                formulas.usage.stated_log_bases.add("its own")

    def has_general_norm(self, section: int) -> bool:
        return self._is_norm_general or section in self._sections
