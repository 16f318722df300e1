"""One entry of the library."""

from dataclasses import dataclass
from functools import cached_property

from occam_sym.kernel.axioms import AXIOMS
from occam_sym.search.core.session import BY_SHAPE, REWRITE
from occam_sym.syntax.schemas import parse_schema
from occam_sym.terms.term import Term

__all__ = ["BY_SHAPE", "REWRITE", "Entry", "axiom_on", "lemma"]


@dataclass(frozen=True)
class Entry:
    """A statement in the kernel's logic, with no conditions but those it spells out.

    `triggers` and `level` say when the search uses it, as in `search.core.session.Lemma`. `steps` guide its own
    proof: each is a statement to prove first, or an instance of a lemma in the notation of `hints.py`.
    """

    name: str
    text: str
    triggers: tuple[str, ...] = ()
    level: int = 0
    steps: tuple[str, ...] = ()

    @property
    def is_axiom(self) -> bool:
        return self.name in AXIOMS

    @cached_property
    def statement(self) -> Term:
        return parse_schema(self.text, self.name)


def lemma(name: str, given: str, claim: str, *steps: str, on: str = "", level: int = 0) -> Entry:
    """The entry "`given` implies `claim`". `on` has its triggers, with "; " between them."""
    text = f"Implies(And({given}), {claim})" if given else claim
    return Entry(name, text, tuple(on.split("; ")) if on else (), level, steps)


def axiom_on(name: str, on: str, level: int = 0) -> Entry:
    """An entry that only tells the search when to use an axiom."""
    return Entry(name, AXIOMS[name], (on,), level)
