"""The interfaces of a context and of its normaliser, which `context.py` and `normal.py` implement.

The other parts of the prover import only these, so that there is no circle of imports.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, MutableMapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.guide import Guide
from occam_sym.search.core.session import Session, Symbol
from occam_sym.search.core.universals import Universals
from occam_sym.terms.term import TRUE, Term


class Circular(Exception):
    """A side question needs the normal form whose computation raised that question."""


@dataclass(frozen=True, eq=False)
class Fact:
    written: Theorem
    normal: Theorem
    is_final: bool  # no further knowledge would change its normal form


class NormalForms(ABC):
    @abstractmethod
    def term(self, term: Term) -> Theorem:
        """The theorem that a term equals its normal form."""

    @abstractmethod
    def formula(self, formula: Term) -> Theorem:
        """The theorem that a formula is equivalent to its normal form."""

    @abstractmethod
    def of(self, term: Term) -> Term: ...

    @abstractmethod
    def then(self, equation: Theorem) -> Theorem: ...

    @abstractmethod
    def equality(self, a: Term, b: Term) -> Theorem | None: ...

    @abstractmethod
    def is_ready(self, term: Term) -> bool: ...

    @abstractmethod
    def note_missing(self, condition: Term = TRUE) -> None:
        """Note a condition, not known to hold, under which the present normal form would go further."""

    @abstractmethod
    def aside(self) -> AbstractContextManager[list[Term]]:
        """Collect the missing conditions of the enclosed work in a separate list."""


class Facts(ABC):
    session: Session
    parent: "Facts | None"
    facts: list[Fact]
    known: MutableMapping[Term, Theorem]
    stated: MutableMapping[Term, Theorem]  # as given, not worked out
    definitions: dict[Term, Theorem]
    unfolded: frozenset[str]
    is_pointwise: bool  # whether it is under a binder
    universals: Universals
    failed: dict[object, int]
    notes: dict[object, Any]  # what a tactic has worked out here

    @property
    @abstractmethod
    def normal(self) -> NormalForms: ...

    @property
    @abstractmethod
    def guide(self) -> Guide: ...

    @abstractmethod
    def entering(self, binder: Term) -> tuple[Term, "Facts"]: ...

    @abstractmethod
    def notice(self, term: Term) -> None: ...

    @abstractmethod
    def quick(self, goal: Term) -> Theorem | None: ...

    @abstractmethod
    def all_quick(self, goals: Iterable[Term]) -> list[Theorem] | None: ...

    @abstractmethod
    def apply(self, name: str, /, *given: Theorem, **values: Symbol) -> Theorem | None: ...

    @abstractmethod
    def discharged(self, lemma: Theorem, given: Sequence[Theorem] = ()) -> Theorem | None: ...

    @abstractmethod
    def conclude(self, goal: Term, *theorems: Theorem) -> Theorem | None: ...

    @abstractmethod
    def sign(self, term: Term) -> Theorem | None: ...

    @abstractmethod
    def known_sign(self, term: Term) -> Theorem | None: ...

    @abstractmethod
    def is_probability(self, domain: Term) -> bool: ...

    @abstractmethod
    def is_integer(self, term: Term) -> bool: ...
