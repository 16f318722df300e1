"""What is known of a paper's symbols, each piece with where it comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from occam_sym.reader.meaning.evidence import Basis, Evidence
from occam_sym.reader.meaning.names import Name, free_letters, keys_in
from occam_sym.reader.notation.habits import Habits, Notation
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Token

SortName = Literal["number", "vector", "matrix", "set", "event", "function", "complex"]
# Values of `Fact.property`. The formula then lists a law and its set, or a variable and what determines it.
DISTRIBUTION, DISCRETE, MEASURABLE = "distribution", "discrete distribution", "measurable"
DIFFERENCES = "bounded differences"  # of a function, and the bound on them
DENSITY = "density"  # of a distribution, and the function that is its density
COPIES = "copies"  # of a family, and the variable or the family whose law it has

_NEAR = 40  # lines


def evidence(fact: str, at: Token, basis: Basis, steps: tuple[int, ...] = ()) -> Evidence:
    return Evidence(fact, at.file, at.line, basis, steps)


@dataclass(frozen=True)
class Sort:
    name: SortName
    evidence: Evidence
    dimensions: tuple[Tree, ...] = ()
    may_be_a_vector: bool = False  # of a capital that is taken for a matrix only because that is more general

    def is_near(self, use: Token) -> bool:
        """Whether the sort was given so shortly before `use` that the letter can hardly mean something else by now."""
        said = self.evidence
        return said.basis == "declared" or (said.file == use.file and abs(said.line - use.line) <= _NEAR)


@dataclass(frozen=True, eq=False)
class Fact:
    """A statement that holds where its `guards` do. Without a `formula`, it is a supposition in words."""

    formula: Tree | None
    habits: Habits
    evidence: Evidence
    guards: tuple["Fact", ...] = ()
    variables: frozenset[str] = frozenset()  # the letters for whose every value it is stated
    is_hypothesis: bool = True  # if not, it is the result of an earlier step
    at_every_outcome: bool = True  # if not, it holds only on the event that the text is about
    # If set, the fact is that `formula` has this property: its symbols are `independent`, or it is `defined`.
    # A declaration may also give `integer` or `law`.
    property: str = ""
    is_alike: bool = False  # the independent variables have one law
    is_passing: bool = False  # it belongs to a case, which the prose may leave without a word that says so
    is_unclear: bool = False  # words follow it that are not understood, and may limit it
    keys: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "keys", keys_in(self.formula.nodes) if self.formula else frozenset())


@dataclass(frozen=True, eq=False)
class Definition:
    """`name` abbreviates `value`. An argument of the name that is not among the `parameters` is a label."""

    name: Name
    parameters: frozenset[str]
    value: Tree
    habits: Habits
    evidence: Evidence
    is_passing: bool = False  # it chooses a value for a case or an example
    is_unclear: bool = False

    @property
    def keys(self) -> frozenset[str]:
        return keys_in(self.value.nodes) - self.parameters

    @property
    def free_letters(self) -> frozenset[str]:
        """The letters in its value that neither it nor an operator in it binds."""
        return free_letters(self.value) - self.parameters


@dataclass(frozen=True)
class Symbol:
    """What the text says of a letter or a family, besides its sort and its facts."""

    fixed: Evidence | None = None
    is_random: bool = False
    may_depend_on_data: bool = False  # it is tuned or fitted, so it is never guessed to be fixed
    is_introduced: bool = False
    has_range: bool = False
    is_particular: bool = False  # it names one thing, as in "let i be the best arm", and is no free index
    depends_on: frozenset[str] = frozenset()  # the letters that its description mentions
    is_generic: bool = False  # a constant that may change from one place to the next
    is_density: bool = False
    last_indices: frozenset[str] = frozenset()  # the m of a family that is listed as `w_1, \dots, w_m`
    templates: frozenset[str] = frozenset()  # the forms in which it has been introduced
    has_law: bool = False  # so what is supposed of it later is an event
    is_abstract: bool = False  # it is a member of a set, or a thing of a kind, that need not be numbers
    may_be_infinite: bool = False

    def __or__(self, other: "Symbol") -> "Symbol":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        joined: list[Any] = [a | b if isinstance(a, frozenset) else a or b for a, b in pairs]
        return Symbol(*joined)


@dataclass(frozen=True)
class Declarations:
    """The `% occam:` lines in force. Symbols are filed by how they are written, or by their templates."""

    notation: Notation = field(default_factory=Notation)
    free: Mapping[str, str] = field(default_factory=dict)  # to the name that the user gave it, or ""
    free_families: frozenset[str] = frozenset()
    sorts: Mapping[str, Sort] = field(default_factory=dict)
    fixed: Mapping[str, Evidence] = field(default_factory=dict)
    random: frozenset[str] = frozenset()
    facts: tuple[Fact, ...] = ()
    definitions: tuple[Definition, ...] = ()
    indices: frozenset[str] = frozenset()  # the letters that range over the class
