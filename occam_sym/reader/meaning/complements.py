r"""Finds the barred letters that the prose gives a meaning of their own. Any other `\bar{A}` may be a complement."""

import re
from collections.abc import Iterator

from occam_sym.reader.document.tree import Block, Sentence
from occam_sym.reader.meaning.readings import Formulas

_NAMES_BEFORE = re.compile(r"\b(by|write|writing|define|let|call\w*|denote\w*)( the \w+)? $")
_NAMES_AFTER = re.compile(r" (, )?(be|is|are|denotes?|stands?|as|for|the|an?|its) ")
_COMPLEMENT = re.compile(r"\b(complement\w*|negation)\b")


def described_bars(root: Block, formulas: Formulas) -> Iterator[str]:
    for sentence in (part for block in root.blocks() for part in block.parts if isinstance(part, Sentence)):
        words = [part if isinstance(part, str) else "$" for part in sentence.parts]
        for position, part in enumerate(sentence.parts):
            first = None if isinstance(part, str) else next(iter(formulas.nodes(part)), None)
            if first and first.text.startswith(r"\bar{") and not _COMPLEMENT.search(sentence.words):
                before, after = (
                    " ".join(["", *run, ""]) for run in (words[:position], words[position + 1 :])
                )
                if _NAMES_BEFORE.search(before) or _NAMES_AFTER.match(after):
                    yield first.text
