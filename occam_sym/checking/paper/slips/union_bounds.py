"""Failure probabilities that add up to more than a proof or its theorem says."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from occam_sym.reader.document.tree import Block, Formula, Sentence
from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning.readings import Formulas

_BEFORE_A_LEVEL = re.compile(r"(probability|w p)( (of )?at least| greater than| no less than)?$")
_LEVEL = re.compile(
    r"1-(?:(\d{0,3})(\\[a-z]+)(?:/(\d{1,3}))?|\\frac\{(\d{0,3})(\\[a-z]+)\}\{(\d{1,3})\})[.,:]?"
)
_COMBINES = re.compile(r"\b(union bound|combining|putting|together|both)\b")
_FOLLOWS = re.compile(
    r"\b(thus|hence|therefore|so|then|consequently|impl\w+|follows"
    r"|words|particular|same|equivalently|rearrang\w+|this|that is|which)\b"
)
_RESCALES = re.compile(r"\b(replac|rescal|substitut|reparam|adjust|renam|redefin|setting|choosing|taking)")


class Level(NamedTuple):
    """As in "with probability at least 1 - share * letter"."""

    share: Fraction
    letter: str
    sentence: Sentence
    formula: Formula


class Overspent(NamedTuple):
    claim: Level
    message: str


def overspent(proof: Block, formulas: Formulas) -> Overspent | None:
    """Add up the failure probabilities before the sentence that combines them, and compare with it or the theorem."""
    sentences = [part for part in proof.parts if isinstance(part, Sentence)]
    last = max((n for n, sentence in enumerate(sentences) if _COMBINES.search(sentence.words)), default=None)
    if last is None or any(_RESCALES.search(sentence.words) for sentence in sentences[last:]):
        return None
    events: list[Level] = []
    for level in (level for sentence in sentences[:last] for level in _levels(sentence, formulas)):
        # A level that is derived from the earlier events already includes them.
        words = level.sentence.words.partition("probability")[0]
        is_derived = _FOLLOWS.search(words) or _COMBINES.search(level.sentence.words)
        events = [level] if is_derived else [*events, level]
    theorem = [part for part in proof.proves.parts if isinstance(part, Sentence)] if proof.proves else []
    stated = [level for sentence in theorem for level in _levels(sentence, formulas)]
    concluded = list(_levels(sentences[last], formulas))
    if len(events) < 2 or len(concluded) > 1:
        return None
    total = sum(event.share for event in events)
    for claim in (*concluded, *stated[: len(stated) == 1]):
        if all(event.letter == claim.letter for event in events) and total > claim.share:
            lines = ", ".join(dict.fromkeys(str(event.formula.start.line) for event in events))
            spent, allowed = (_multiple(share, claim.letter) for share in (total, claim.share))
            return Overspent(
                claim,
                f"the failure probabilities at line{'s' * (',' in lines)} {lines} add up to {spent}, not {allowed}",
            )
    return None


def _levels(sentence: Sentence, formulas: Formulas) -> Iterator[Level]:
    for n, part in enumerate(sentence.parts):
        words = " ".join(word for word in sentence.parts[max(n - 4, 0) : n] if isinstance(word, str))
        if isinstance(part, Formula) and _BEFORE_A_LEVEL.search(words):
            found = _LEVEL.fullmatch(spell(formulas.nodes(part)))
            top, letter, bottom = (
                (found.groups()[:3] if found[2] else found.groups()[3:]) if found else ("",) * 3
            )
            # A level that is not understood has a letter of its own, so that nothing is added to it.
            yield Level(Fraction(int(top or 1), int(bottom or 1) or 1), letter or f"?{n}", sentence, part)


def _multiple(share: Fraction | int, letter: str) -> str:
    top = letter if share.numerator == 1 else f"{share.numerator}{letter}"
    return top if share.denominator == 1 else f"{top}/{share.denominator}"
