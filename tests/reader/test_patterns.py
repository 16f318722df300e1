"""Each sentence pattern does to its example what it says."""

import pytest

from occam_sym.reader.meaning.patterns import CUES, TRAITS
from occam_sym.reader.meaning.sentences import mentions_in
from tests.papers import paper_of


def mentions_of(example):
    paper = paper_of(example + r" \[ x = x \]")
    return mentions_in(paper.document.root.parts[0].parts, paper.discourse.formulas.states)


@pytest.mark.parametrize("pattern", [pattern for pattern, _ in CUES], ids=lambda pattern: pattern.example)
def test_a_cue(pattern):
    assert mentions_of(pattern.example)[-1].cue is pattern.cue


@pytest.mark.parametrize(("trait", "words"), TRAITS, ids=[trait.example for trait, _ in TRAITS])
def test_a_trait(trait, words):
    assert words.search(mentions_of(trait.example)[0].description)
