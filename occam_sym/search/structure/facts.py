"""A fact with its quantifiers and premises taken off, and the test of whether it bears on a goal."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import CONNECTIVES, comparisons, names
from occam_sym.search.structure.matching import UNKNOWN, functions, quantities, triggers
from occam_sym.terms.binding import body_at
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import Term, conjuncts, var


@dataclass(frozen=True, eq=False)
class Clause:
    """`theorem` leads to `pattern` along `path`: a variable for each "for all", a number for each conjunct
    that is picked, and None for each premise. `binders` are the "for all"s, in the pattern's variables."""

    theorem: Theorem
    pattern: Term
    path: tuple[Term | int | None, ...]
    binders: tuple[tuple[Term, Term], ...]

    @cached_property
    def triggers(self) -> list[Term]:
        return triggers(self.pattern)

    @cached_property
    def is_arithmetic(self) -> bool:
        return next(comparisons(self.pattern), None) is not None or self.pattern.op in CONNECTIVES

    @cached_property
    def is_plain(self) -> bool:
        """Whether it is a small fact about numbers alone, such as a range."""
        return (
            self.pattern.size <= 9 and not functions(self.pattern) and names(self.pattern).isdisjoint(BINDERS)
        )

    @cached_property
    def _sides(self) -> list[frozenset[str]]:
        return [found for c in comparisons(self.pattern) for side in c.args if (found := quantities(side))]

    @cached_property
    def _parts(self) -> list[frozenset[str]]:
        parts = [part for c in comparisons(self.pattern) for side in c.args for part in _operands(side)]
        telling = [part for part in parts if functions(part)] or parts
        return [functions(part) or quantities(part) for part in telling if quantities(part)]

    def compares_entries(self, wanted: frozenset[str]) -> bool:
        """Whether it may give a sign to these functions: one of its sides has them, and no others."""
        sides = (side for c in comparisons(self.pattern) for side in c.args)
        return any(
            functions(side) and functions(side) <= wanted and side.op not in ("sqrt", "abs") for side in sides
        )

    def distance(self, in_play: frozenset[str]) -> int | None:
        """0 if it speaks only of what is `in_play`, 1 if one whole side does, and 2 if a part of a side does."""
        own = quantities(self.pattern)
        if own <= in_play:
            return 0
        if any(side <= in_play for side in self._sides) or (self.is_plain and own & in_play):
            return 1
        return 2 if any(part <= in_play for part in self._parts) else None


def _operands(term: Term) -> list[Term]:
    if term.op in BINDERS or term.op in FREE_FUNCTIONS or not term.args:
        return [term]
    return [part for arg in term.args for part in _operands(arg)]


def clauses(theorem: Theorem) -> Iterator[Clause]:
    waiting = [Clause(theorem, theorem.conclusion, (), ())]
    while waiting:
        clause = waiting.pop(0)
        formula, path, binders = clause.pattern, clause.path, clause.binders
        if formula.op == "ForAll":
            x = var(f"{UNKNOWN}{len(binders)}{UNKNOWN}{formula.args[0].name}")
            waiting.append(Clause(theorem, body_at(formula, x), (*path, x), (*binders, (x, formula.args[1]))))
        elif formula.op == "Implies" and formula.args[1].op != "False":
            waiting.append(Clause(theorem, formula.args[1], (*path, None), binders))
        elif formula.op == "And":
            waiting += [
                Clause(theorem, part, (*path, n), binders) for n, part in enumerate(conjuncts(formula))
            ]
        else:
            yield clause


def letter(variable: Term) -> str:
    """The name that the author gave to a pattern's variable or to a new point."""
    return variable.name.rpartition(UNKNOWN)[2].partition("·")[0].rstrip("'")


def is_arithmetic(formula: Term) -> bool:
    if formula.op in CONNECTIVES:
        return all(map(is_arithmetic, formula.args))
    return formula.op in (*RELATIONS, "In", "holds", "True", "False")
