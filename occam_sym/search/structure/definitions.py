"""Equations among the facts as rewrite rules, which reach under binders and into the arguments of functions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from occam_sym.kernel.logic import chain
from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import monomials, names
from occam_sym.search.core.session import carried, flipped
from occam_sym.search.structure.clauses import Clause
from occam_sym.search.structure.matching import UNKNOWN, match
from occam_sym.search.structure.scope import Scope
from occam_sym.terms.binding import same
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import Term, subterms


class Definitions:
    """The equations that unfold the symbols of the `goals`, and then the symbols that appear, to the given `depth`."""

    def __init__(self, clauses: Sequence[Clause], goals: Sequence[Term], depth: int) -> None:
        self.rules: dict[str, list[tuple[Clause, int]]] = {}
        self._entries = [t for t in subterms(goals[0]) if t.op in FREE_FUNCTIONS]
        reached = set().union(*map(names, goals))
        for _ in range(depth):
            wanted = reached - self.rules.keys()
            for clause, side in _equations(clauses):
                head, value = clause.pattern.args[side], clause.pattern.args[1 - side]
                is_used = any(clause is other for group in self.rules.values() for other, _ in group)
                if (
                    _key(head) in wanted
                    and not is_used
                    and not self._leads_to(names(value) - {head.name}, head.name)
                ):
                    self.rules.setdefault(_key(head), []).append((clause, side))
                    reached |= names(value)

    def _leads_to(self, symbols: frozenset[str], name: str) -> bool:
        values = (c.pattern.args[1 - side] for s in symbols for c, side in self.rules.get(s, ()))
        inner = frozenset().union(*map(names, values)) - symbols
        return name in symbols or (bool(inner) and self._leads_to(symbols | inner, name))

    def __call__(self, scope: Scope, term: Term) -> Theorem | None:
        for clause, side in self.rules.get(_key(term), ()):
            head, value = clause.pattern.args[side], clause.pattern.args[1 - side]
            guess = match(head, term, {})
            if guess is None or (head.name in names(value) and not self._is_ahead(term)):
                continue
            for values in scope.completed(clause, guess):
                if equation := scope.instance(clause, values):
                    return _starting_from(scope, term, flipped(equation) if side else equation)
        return None

    def _is_ahead(self, term: Term) -> bool:
        """A recurrence is unfolded down to the lowest index that the goal has: `w[t + 1]` where it has `w[t]`."""
        others = [t for t in self._entries if t.name == term.name]
        return bool(others) and _offset(term) > min(map(_offset, others))


def _key(head: Term) -> str:
    return head.name or head.op


def _offset(entry: Term) -> Fraction:
    moving = [arg for arg in entry.args if arg.free and arg.op == "add"]
    return sum((constant(m) or Fraction(0) for arg in moving for m in monomials(arg)), Fraction(0))


def _equations(clauses: Sequence[Clause]) -> Iterator[tuple[Clause, int]]:
    """Each equation with the side that is a bare symbol, or a mean with a plain value. Left sides come first."""
    for side in (0, 1):
        for clause in clauses:
            # A martingale's last value is not defined by its next one.
            if clause.pattern.op == "==" and (side == 0 or clause.pattern.args[0].op != "ExpectGiven"):
                head, value = clause.pattern.args[side], clause.pattern.args[1 - side]
                is_variable = head.op == "var" and head.name[0] != UNKNOWN and head.name not in value.free
                is_variable &= side == 0 or value.op != "integral" or value.args[1].op != "measure"
                is_a_mean = head.op == "integral" and head.args[1].op == "measure"
                if (
                    is_variable
                    or head.op in FREE_FUNCTIONS
                    or (is_a_mean and names(value).isdisjoint(BINDERS))
                ):
                    yield clause, side


def _starting_from(scope: Scope, term: Term, equation: Theorem) -> Theorem | None:
    """Restate `equation` with `term` on its left, when the two differ only in how their arguments are written."""
    head = equation.conclusion.args[0]
    if same(head, term):
        return chain(term, equation)
    if term.op in BINDERS:
        return None
    pairs = [scope.normal.equality(a, b) for a, b in zip(term.args, head.args, strict=True)]
    if not all(pairs):
        return None
    return chain(term, carried(lambda *args: term.with_args(args), *filter(None, pairs)), equation)
