"""Whether a statement is only a part of what its sentence supposes, so that it need not hold by itself."""

import re
from itertools import takewhile

from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.meaning.sentences import Mention

_TRAILING_CONDITION = re.compile(r"\b(?!(and|or|that|so|thus|hence|now|then) )\w+ (if|when(ever)?|once) $")
_EXTREME_MEMBER = re.compile(r" be the (first|last|earliest|latest|smallest|largest|least|greatest) (\w+ )+$")
_HAS_OTHER_VALUES = re.compile(" (denote|indicate|mean|represent|signify|encode)s? | to $")


def is_embedded(passage: Passage, mention: Mention) -> bool:
    position = passage.mentions.index(mention)
    previous = passage.mentions[position - 1] if position else None
    return (
        _is_an_alternative(passage, mention)
        or _is_in_an_implication(mention, previous)
        or _is_one_of_its_values(passage, mention)
        or _is_a_trailing_condition(passage, mention)
        or (previous is not None and _describes_a_dummy(passage, mention, previous))
    )


def _is_an_alternative(passage: Passage, mention: Mention) -> bool:
    """As A is in "suppose that A, B, or C"."""
    onward = passage.mentions[passage.mentions.index(mention) :]
    listed = list(takewhile(lambda member: member.after == " , ", onward))
    return 0 < len(listed) < len(onward) and onward[len(listed)].after in (" or ", " , or ")


def _is_in_an_implication(mention: Mention, previous: Mention | None) -> bool:
    """As A and B are in "suppose that A implies B"."""
    return any(m and m.cue is Cue.ASSUME and m.after.startswith(" implies ") for m in (mention, previous))


def _is_one_of_its_values(passage: Passage, mention: Mention) -> bool:
    """As in "let $y = 1$ denote success" and "let $k = 1$ to $K$"."""
    tree = passage.inline.get(mention.formula)
    is_a_value = tree is not None and tree.signs == ("=",) and not keys_in(tree.args[1].nodes)
    return is_a_value and bool(_HAS_OTHER_VALUES.match(mention.after))


def _is_a_trailing_condition(passage: Passage, mention: Mention) -> bool:
    """As in "the test accepts when $x > 1$", which is about no formula and opens no case."""
    others = (other for other in passage.mentions if other is not mention)
    is_alone = not any(passage.formulas.states(other.formula) for other in others)
    return is_alone and bool(_TRAILING_CONDITION.search(mention.before))


def _describes_a_dummy(passage: Passage, mention: Mention, previous: Mention) -> bool:
    r"""As in "let $\tau$ be the first round such that $x_t > 1$", which says nothing of any given t."""
    subject, statement = (keys_in(passage.formulas.nodes(m.formula)) for m in (previous, mention))
    return bool(_EXTREME_MEMBER.fullmatch(mention.before)) and subject.isdisjoint(statement)
