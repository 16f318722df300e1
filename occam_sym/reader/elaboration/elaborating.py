"""What the parts of elaboration share: the recursion, and what has been learnt of the symbols so far."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from occam_sym.reader.elaboration.arrays import COLUMN, ROW, Array, Value, up_to
from occam_sym.reader.elaboration.place import Draw, Place
from occam_sym.reader.meaning.evidence import Basis, Evidence
from occam_sym.reader.meaning.facts import Definition, Sort, Symbol, evidence
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.term import ONE, Term, var

MISFIT = "shapes that do not fit"
UNKNOWN_SIZE = "dim "  # starts the name of a dimension that the text does not give


class Learnt(Exception):
    """Something was learnt of a symbol, so the formula must be read again."""


@dataclass(frozen=True)
class Choices:
    """How far one obligation looks into a step: which definitions it unfolds, and what it spells out."""

    unfolded: frozenset[Definition] = frozenset()
    # Templates that are taken for fixed at the price of a condition, to their LaTeX.
    fixed: Mapping[str, str] = field(default_factory=dict)
    fixes_parameters: bool = False  # whether only what looks random may depend on a draw
    is_euclidean: bool = False  # whether a plain norm is Euclidean even where the text speaks of others
    trusts_section: bool = True  # whether a letter is a vector because its section uses it as one
    # Whether divergences are integrals of densities, and conditional means are random variables. Else they are atoms.
    spells_out: bool = False
    # Sorts that are supposed at the price of a condition, by template.
    sorts: Mapping[str, Sort] = field(default_factory=dict)
    allows_doubtful_parts: bool = False  # whether a part with no safe reading becomes an atom


@dataclass
class Knowledge:
    """What the use of the symbols has shown so far. It only grows, so the repeated reading comes to an end."""

    sorts: dict[str, Sort] = field(default_factory=dict)
    opened: set[str] = field(default_factory=set)  # arrays and sets whose entries or members matter
    # For the template of entries that gave an array its size: that array, and its sort before.
    unsized: dict[str, tuple[str, Sort]] = field(default_factory=dict)
    indexed: set[str] = field(default_factory=set)  # arrays of unknown size over whose entries a sum runs
    applied: set[str] = field(default_factory=set)  # letters that name a function and are also passed around
    surroundings: dict[str, set[frozenset[Draw]]] = field(default_factory=lambda: defaultdict(set))
    varying: set[str] = field(default_factory=set)  # alone under a mean, so they cannot be fixed
    numbers: set[str] = field(default_factory=set)  # the claim computes with them
    compared: set[str] = field(default_factory=set)  # the distributions that stand in a divergence
    # Functions that a property gives the entries of a vector.
    on_vectors: set[str] = field(default_factory=set)

    def size(self) -> int:
        """How much is known. A pass that leaves this number unchanged has learnt nothing."""
        under_means = sum(len(around) for around in self.surroundings.values() if any(around))
        sets = (self.sorts, self.opened, self.applied, self.varying, self.compared, self.on_vectors)
        return sum(map(len, sets)) + len(self.indexed) + under_means


class Elaborating(ABC):
    def __init__(self, situation: Situation, choices: Choices, known: Knowledge) -> None:
        self.situation, self.choices, self.known = situation, choices, known
        self.declared = situation.declared
        self.in_claim = True
        self.surveys = True  # whether the formula being read shows which symbols stand outside a mean
        self.written: dict[Term, str] = {}  # the LaTeX of each symbol as it is used
        self.stems: dict[str, str] = {}  # the LaTeX that each unknown function is named after
        self.calls: set[str] = set()  # the unknown functions that are written with brackets
        self.sorts_used: dict[str, Evidence] = {}
        self.counts: dict[Term, Evidence] = {}  # terms that are whole numbers by their use
        self.conditioned: dict[Term, str] = {}  # the probabilities of the events that are conditioned on
        self.sizes: dict[Term, str] = {}  # unknown terms whose notation says that they are not negative
        self.implied: dict[Term, list[tuple[Term, Evidence]]] = defaultdict(list)  # by writing each term
        self.may_spell_out = False  # whether `Choices.spells_out` would change the reading
        self.orders: set[tuple[str, str]] = set()  # capitals that are multiplied, as they are written
        # These factors are taken for numbers, though the text leaves it open.
        self.commuted: dict[str, None] = {}
        self.applied: dict[str, None] = {}  # functions that are read as factors
        self.supposed_ranges: dict[str, None] = {}  # in words, for sums whose range is in doubt
        self.multiplied: dict[Term, None] = {}  # the entry of each vector that a matrix acts on
        self.dimensions: set[Term] = set()
        self.undeclared: dict[str, str] = {}  # the claim's symbols as written, to `real` or `atom`
        self.inexact = False  # whether the problem has models that the formula has not
        self.opaque_parts: set[Tree] = set()  # these may be of any sort
        self.doubt = ""  # about the first part of the claim that became an atom for want of a safe reading
        self.unbounded: dict[Term, str] = {}  # what is not understood and may be infinite
        # Each set of draws that a symbol of the claim depends on.
        self.worlds: dict[tuple[Draw, ...], None] = {}
        # Templates that stand both under a mean and outside it, to their LaTeX.
        self.loose: dict[str, str] = {}
        self.guessed: list[str] = []  # a template each time that it is guessed to be fixed
        self.unfolded: dict[Definition, None] = {}
        self.folded: dict[Definition, None] = {}
        self._same: dict[Term, Term] = {}
        self._variables = 0

    @abstractmethod
    def value(self, tree: Tree, place: Place) -> Value: ...

    @abstractmethod
    def number(self, tree: Tree, place: Place) -> Term: ...

    @abstractmethod
    def array(self, tree: Tree, place: Place) -> Array:
        """The value of a tree that must be a vector or a matrix, which may show that a symbol in it is one."""

    @abstractmethod
    def argument(self, tree: Tree, place: Place) -> Term:
        """One real that stands for whatever `tree` is."""

    @abstractmethod
    def opaque(self, tree: Tree, place: Place) -> Value:
        """An unknown quantity, which depends on everything in reach."""

    @abstractmethod
    def formula(self, tree: Tree, place: Place) -> Term: ...

    @abstractmethod
    def event(self, tree: Tree, place: Place) -> Term:
        """As `formula`, but an event that is not understood is opaque."""

    def symbol(self, key: str) -> Symbol:
        return self.situation.symbols.get(key) or Symbol()

    def fresh(self, latex: str) -> Term:
        """A bound variable that no other has, so that nothing is captured."""
        self._variables += 1
        variable = var(f"{latex}#{self._variables}")
        self.written[variable] = latex
        return variable

    def unknown(self, name: str, args: Sequence[Term], latex: str, stem: str, op: str = "item") -> Term:
        term = Term(op, args, name) if args or op != "item" else var(name)
        self.written.setdefault(term, latex)
        self.stems.setdefault(name, stem)
        return term

    def size(self, value: Value, latex: str) -> Term:
        """The term for an unknown `value` that is a norm, a size or a divergence, and so is nonnegative."""
        self.sizes.setdefault(self.code(value), latex)
        return self.code(value)

    def note(self, fact: str, tree: Tree, basis: Basis) -> None:
        self.sorts_used.setdefault(fact, evidence(fact, tree.at, basis))

    def bind(self, op: str, length: Term, body: Term, index: Term) -> Term:
        """`op` over the entries 1 to `length`, where `index` is `ROW` or `COLUMN` in `body`."""
        counter = self.fresh("k")
        at = (counter, COLUMN) if index is ROW else (ROW, counter)
        return Term(op, [counter, up_to(length), Array(ONE, ONE, body).entry(*at)])

    def over_entries(self, op: str, array: Array, body: Term) -> Term:
        for length, index in ((array.columns, COLUMN), (array.rows, ROW)):
            body = body if length is ONE else self.bind(op, length, body, index)
        return body

    def code(self, value: Value) -> Term:
        if isinstance(value, Term):
            return value
        array = value.as_column()
        return self.over_entries("Vector", array, array.body)

    def representative(self, term: Term) -> Term:
        while term in self._same:
            term = self._same[term]
        return term

    def identify(self, unknown: Term, other: Term) -> None:
        """Record that a dimension or a range that the text leaves open is `other`."""
        unknown, other = self.representative(unknown), self.representative(other)
        if unknown is not other:
            self._same[unknown] = other

    def identified(self) -> dict[Term, Term]:
        return {term: self.representative(term) for term in self._same}

    def same_size(self, sizes: Iterable[Term], tree: Tree, *, may_collapse: bool = True) -> Term:
        first, *others = sorted(
            map(self.representative, sizes), key=lambda s: s.name.startswith(UNKNOWN_SIZE)
        )
        for other in others:
            if other is first:
                continue
            if first is ONE and may_collapse:
                self.collapse(other)
            if first is ONE or not other.name.startswith(UNKNOWN_SIZE):
                raise misfit(tree)
            self.identify(other, first)
        return first

    def collapse(self, size: Term) -> None:
        """If `size` counts the columns of a capital that may as well be a vector, make that one a vector."""
        for template, sort in self.known.sorts.items():
            if sort.may_be_a_vector and self.representative(columns_of(template)) is self.representative(
                size
            ):
                said = sort.evidence
                fact = said.fact.replace("a matrix", "a vector")
                self.known.sorts[template] = Sort("vector", Evidence(fact, said.file, said.line, said.basis))
                raise Learnt


def rows_of(template: str) -> Term:
    return var(UNKNOWN_SIZE + template)


def columns_of(template: str) -> Term:
    return var(f"{UNKNOWN_SIZE}2 {template}")


def misfit(tree: Tree) -> Unread:
    return Unread(MISFIT, f"the vectors, matrices and numbers in {tree.latex[:60]} do not match", tree.at)
