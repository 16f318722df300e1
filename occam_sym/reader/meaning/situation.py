"""One step with all that bears on it. A worker needs nothing else to check the step."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.facts import Declarations, Definition, Fact, Sort, Symbol
from occam_sym.reader.meaning.orders import Regime
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree

Piece = TypeVar("Piece", Fact, Definition)


@dataclass(frozen=True)
class Situation:
    claim: Tree
    habits: Habits
    declared: Declarations = field(default_factory=Declarations)
    conditions: tuple[Tree, ...] = ()  # beside the step in its row; the step claims nothing where they fail
    hypotheses: tuple[Fact, ...] = ()  # ranges and assumptions, declared or stated
    results: tuple[Fact, ...] = ()  # earlier steps and lemmas, the likeliest to be used first
    cited: tuple[Fact, ...] = ()  # those of the results that the user cites or the step refers to
    definitions: tuple[Definition, ...] = ()
    sorts: Mapping[str, Sort] = field(default_factory=dict)  # by template
    symbols: Mapping[str, Symbol] = field(default_factory=dict)  # by key
    remarks: tuple[Tree, ...] = ()  # mathematics said nearby, which a witness must respect
    in_doubt: frozenset[Evidence] = frozenset()  # what the prose may have left behind by now
    doubt: str = ""  # why no witness counts
    has_general_norm: bool = False  # the text speaks of a norm that need not be Euclidean
    is_step: bool = True  # or else `claim` is a term
    regime: Regime | None = None  # in which its order or its limit is meant
    orders: tuple[Fact, ...] = ()  # hypotheses and results that hold up to a constant, in that regime
    loose_constants: frozenset[str] = frozenset()  # the claim's letters that stand for some positive constant
    has_ranges_in_words: bool = False  # the prose says what some sum runs over
    by_chance: frozenset[Evidence] = frozenset()  # results whose chances may not add up to the one claimed
    reasons: frozenset[str] = frozenset()  # the properties that the words around it name
    lenient: "Situation | None" = None  # with what is said nearby or has lapsed too, all of it in doubt
    restated: "Situation | None" = None  # with the claim in the plain notation of probability

    def without_doubts(self) -> "Situation":
        def sure(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
            return tuple(piece for piece in pieces if piece.evidence not in self.in_doubt)

        return replace(
            self,
            hypotheses=sure(self.hypotheses),
            results=sure(self.results),
            cited=sure(self.cited),
            definitions=sure(self.definitions),
            in_doubt=frozenset(),
        )
