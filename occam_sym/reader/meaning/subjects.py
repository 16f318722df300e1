"""Whether a symbol is the subject of the verb after it. The b of "the product of $a$ and $b$ is positive" is not."""

import re

from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.sentences import Mention

_STATEMENT = "="  # stands for a formula that is a clause by itself, as `$` does for any other
_OPENERS = re.compile(
    r"that|let(ting)?|suppos(e|ing)|assum(e|ing)|if|when(ever)?|provided|since|because|as|where|here|then|so|using"
    r"|fix|take|choose|consider|denote|write|use|define|recall|[;:(]"
)
_JOINTS = re.compile("and|,|but|while")
_VERBS = re.compile(f"is|are|be|ha(s|ve)|denotes?|satisf(y|ies)|holds?|lies?|{_STATEMENT}")
_GOVERNS = re.compile(
    r"of|on|in|at|to|from|over|under|with|for|near|between|than|around|plus|minus|times|multiplying|exceeding"
)


def is_subject(passage: Passage, mention: Mention) -> bool:
    clause: list[str] = []
    for word in _words_before(passage, mention):
        # "And" joins two clauses only after a verb. A comma also ends a phrase such as "for each round".
        ends_a_phrase = (
            word == "," and bool(clause) and bool(_GOVERNS.fullmatch(clause[0]) or clause[0] == "by")
        )
        is_complete = (
            ends_a_phrase or any(map(_VERBS.fullmatch, clause)) or (word == "," and "$" not in clause)
        )
        if _OPENERS.fullmatch(word) or (_JOINTS.fullmatch(word) and is_complete):
            clause.clear()
        else:
            clause.append(word)
    # A preposition that opens the clause, as "for" does in "for $x$ positive", governs no subject.
    return not any(map(_GOVERNS.fullmatch, clause[1:]))


def _words_before(passage: Passage, mention: Mention) -> list[str]:
    words = []
    for other in passage.mentions[: passage.mentions.index(mention)]:
        is_a_clause = passage.formulas.states(other.formula) and not re.search(
            r"\b(of|between) $", other.before
        )
        words += [*other.before.split(), _STATEMENT if is_a_clause else "$"]
    return [*words, *mention.before.split()]
