"""What the search for a slip needs to know of a step's place in the paper."""

from dataclasses import dataclass

from occam_sym.checking.paper.slips.source import Source
from occam_sym.checking.paper.slips.theorems import EndOfProof
from occam_sym.reader.meaning.evidence import Evidence


@dataclass(frozen=True)
class Setting:
    source: Source
    is_supposed: bool = False  # under a supposition in words
    stands_alone: bool = False  # it is no link of a longer chain
    strays: frozenset[str] = frozenset()  # the letters that nothing introduces
    introduced: frozenset[str] = frozenset()  # the keys that its statement introduces, if that is closed
    follows: Evidence | None = None  # the step just before, if the sentence draws this one from it
    end_of_proof: EndOfProof | None = None  # of a theorem's claim
