"""A fact with its quantifiers and premises taken off, and the test of whether it bears on a goal."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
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
    """A fact, taken apart down to the comparison or other `pattern` at its core.

    `path` leads from `theorem` to `pattern`: a variable for each "for all", a number for each conjunct that is
    picked, and None for each premise. `binders` are the "for all"s, in the pattern's variables.
    """

    theorem: Theorem
    pattern: Term
    path: tuple[Term | int | None, ...]
    binders: tuple[tuple[Term, Term], ...]

    @cached_property
    def triggers(self) -> list[Term]:
        return triggers(self.pattern)

    @cached_property
    def is_recurrence(self) -> bool:
        """Whether the clause has one function at two indices, so that each instance calls for another."""
        return len({(t.op, t.name) for t in self.triggers}) < len(self.triggers)

    @cached_property
    def is_arithmetic(self) -> bool:
        return next(comparisons(self.pattern), None) is not None or self.pattern.op in CONNECTIVES

    @cached_property
    def is_plain(self) -> bool:
        """Whether the clause is a small fact about numbers alone, such as a range."""
        return (
            self.pattern.size <= 9 and not functions(self.pattern) and names(self.pattern).isdisjoint(BINDERS)
        )

    @cached_property
    def _sides(self) -> list[frozenset[str]]:
        return [found for c in comparisons(self.pattern) for side in c.args if (found := quantities(side))]

    @cached_property
    def _parts(self) -> list[frozenset[str]]:
        parts = [part for c in comparisons(self.pattern) for side in c.args for part in _operands(side)]
        with_functions = [part for part in parts if functions(part)] or parts
        return [functions(part) or quantities(part) for part in with_functions if quantities(part)]

    @cached_property
    def bounded_shapes(self) -> frozenset[tuple[bool, frozenset[str]]]:
        """The shapes of the sides to which the clause may give a sign. A bound on a norm or a recurrence gives none."""
        pairs = [pair for c in comparisons(self.pattern) for pair in (c.args, c.args[::-1])]
        is_recurrence = self.pattern.op == "==" and functions(pairs[0][0]) & functions(pairs[0][1])
        sides = [] if is_recurrence else [side for side, _ in pairs if not _is_a_norm(side)]
        return frozenset(map(shape_of, sides))

    def distance(self, in_play: frozenset[str]) -> int | None:
        """How closely the clause concerns the symbols `in_play`, or None if it does not.

        It is 0 if the clause has no other symbols, 1 if one whole side has none, and 2 if a part of a side has none.
        """
        own = quantities(self.pattern)
        if own <= in_play:
            return 0
        if any(side <= in_play for side in self._sides) or (self.is_plain and own & in_play):
            return 1
        return 2 if any(part <= in_play for part in self._parts) else None


def _is_a_norm(term: Term) -> bool:
    if term.op == "integral":
        return _is_a_norm(term.args[2])
    return term.op in ("sqrt", "abs") or (term.op == "pow" and term.args[1].value == 2)


def shape_of(term: Term) -> tuple[bool, frozenset[str]]:
    """What terms must share for a bound on one to bear on the other: their functions, and whether they have binders."""
    if term.op in FREE_FUNCTIONS:
        return True, frozenset([term.name])
    return names(term).isdisjoint(BINDERS), functions(term)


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


def _symbols(term: Term) -> frozenset[str]:
    return term.free | functions(term)


def linked(facts: list[Term], remote: Collection[Term], goals: Sequence[Term]) -> list[Term]:
    """The facts that can bear on the goals. A fact that only defines a symbol used nowhere else is dropped.

    For example, `r == sqrt(T)` says nothing of T unless r occurs elsewhere. A `remote` fact is dropped if it has any
    such symbol.
    """
    wanted = frozenset().union(*map(_symbols, goals))
    while True:
        counts = Counter(name for fact in facts for name in _symbols(fact))
        lone = {name for name, count in counts.items() if count == 1} - wanted
        idle = {f for f in facts if not lone.isdisjoint(quantities(f) if f in remote else _bare_sides(f))}
        if not idle:
            break
        facts = [fact for fact in facts if fact not in idle]
    while wanted and (more := [s for s in map(_symbols, facts) if s & wanted and not s <= wanted]):
        wanted = wanted.union(*more)
    return [fact for fact in facts if not wanted or _symbols(fact) <= wanted]


def defines_another(fact: Term, formulas: Sequence[Term]) -> bool:
    """Whether one side of `fact` is a bare symbol that none of the `formulas` has."""
    return any(all(name not in _symbols(f) for f in formulas) for name in _bare_sides(fact))


def _bare_sides(fact: Term) -> list[str]:
    sides = fact.args if fact.op in RELATIONS else ()
    bare = [(a, b) for a, b in (sides, sides[::-1]) if a.op in ("var", *FREE_FUNCTIONS)] if sides else []
    return [side.name for side, other in bare if side.name not in _symbols(other)]


def letter(variable: Term) -> str:
    """The name that the author gave to a pattern's variable or to a new point."""
    return variable.name.rpartition(UNKNOWN)[2].partition("·")[0].rstrip("'")


def is_arithmetic(formula: Term) -> bool:
    if formula.op in CONNECTIVES:
        return all(map(is_arithmetic, formula.args))
    return formula.op in (*RELATIONS, "In", "holds", "True", "False")
