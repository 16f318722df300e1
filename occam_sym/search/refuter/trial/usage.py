"""What kind of value each symbol needs, from the way in which the problem uses it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from occam_sym.balls.scope import key_of
from occam_sym.search.refuter.trial.binders import Evaluator
from occam_sym.search.refuter.trial.clauses import (
    Clause,
    is_only_an_index,
    plain_domain,
    shape_of,
    slot_of,
    symbol_key,
    symbols_of,
)
from occam_sym.search.refuter.trial.domains import family_of
from occam_sym.search.refuter.trial.model import Symbol
from occam_sym.search.refuter.trial.rules import Target
from occam_sym.terms.linear_algebra import is_linear_algebra
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import REALS, SAMPLE, Term, apply, rational_value, subterms, unrestricted, var

_LONGEST_PLAIN_SUM, _MOST_TRIALS = 120, 20
_LABELS, _FIRST_INDICES = (1.0, -1.0), (1.0, 2.0)
_WHOLE_ARGUMENTS = {"range": 2, "from": 1, "factorial": 1, "binomial": 2, "Bin": 2, "Bin_inv": 2}


class SymbolKinds:
    def __init__(
        self,
        evaluator: Evaluator,
        claims: Sequence[Term],
        clauses: Sequence[Clause],
        definitions: Mapping[str, Sequence[Target]],
    ) -> None:
        self.evaluator, self.model, self.clauses, self.definitions = (
            evaluator,
            evaluator.model,
            clauses,
            definitions,
        )
        self.parts = list(subterms(*claims, *(part for clause in clauses for part in clause.parts)))
        self.statements = {*claims, *(clause.core for clause in clauses)}
        self.binders = [part for part in self.parts if part.op in BINDERS]
        self.unknowns = [
            part for part in self.parts if part.op in FREE_FUNCTIONS and not is_linear_algebra(part)
        ]

    def _symbol(self, term: Term) -> Symbol:
        return self.model.symbol(symbol_key(term), term.name)

    def mark(self) -> None:
        self._mark_concrete()
        for part in self.parts:
            if part.op in ("measure", "space"):
                self.model.symbol(key_of(part), part.name).is_weight = True
            for argument in part.args[: _WHOLE_ARGUMENTS.get(part.op, 0)]:
                for term in _linear_in(argument):
                    self._symbol(term).is_integer = True
            if part.op in ("==", "!=") and part not in self.statements:
                self._mark_compared(*part.args)
            if part.op == "Binomial":
                self._mark_count(part.args[1], _MOST_TRIALS)
        for binder in self.binders:
            self._mark_under(binder)
        self._mark_indices()
        for clause in self.clauses:
            self._mark_quantified(clause)

    def _mark_concrete(self) -> None:
        def is_concrete(key: str, asked: frozenset[str]) -> bool:
            return key in asked or (
                any(any(target.slots) for target in self.definitions.get(key, ()))
                and all(
                    is_concrete(symbol_key(part), asked | {key})
                    for target in self.definitions[key]
                    for part in _functions_of(_real_variables(target.clause), target.clause.core)
                )
            )

        for key in self.definitions:
            self.model.symbol(key).is_concrete = is_concrete(key, frozenset())

    def _mark_under(self, binder: Term) -> None:
        variable, domain, body = binder.args
        domain, moving = unrestricted(domain), _functions_of([variable.name], body)
        if domain.op == "range" and binder.op != "ForAll":
            is_plain = all(self._symbol(part).is_concrete for part in moving) and binder.op != "Vector"
            is_nested = any(part.op in BINDERS for part in subterms(body))
            for end in domain.args:
                self._mark_count(end, _LONGEST_PLAIN_SUM if is_plain and not is_nested else 1)
        elif domain.op == "from" and binder.op == "integral":
            for part in moving:
                self._mark_series_term(part, [variable.name])
        elif domain.op in ("interval", "reals") and binder.op in ("integral", "Pr", "random"):
            for part in moving:
                self._mark_smooth(part)
        self._mark_points(variable.name, domain, [body, *plain_domain(variable, binder.args[1])[1]])

    def _mark_points(self, name: str, domain: Term, parts: list[Term]) -> None:
        if domain.op in ("set", "measure", "space") and domain is not SAMPLE:
            shape, shapes = shape_of(name, parts), self.evaluator.shapes
            if shape or not all(is_only_an_index(name, part) for part in parts):
                shapes[family_of(domain)] = max(shape, shapes.get(family_of(domain), []), key=len)

    def _mark_compared(self, first: Term, second: Term) -> None:
        """Values drawn from the reals never meet an equation in an event, so the compared values are drawn too."""
        if first.op in FREE_FUNCTIONS and (value := rational_value(second)) is not None:
            symbol = self._symbol(first)
            symbol.compared_values = tuple(dict.fromkeys([*symbol.compared_values, float(value)]))
        elif first.op in FREE_FUNCTIONS and second.op == "var":
            for side in (first, second):
                self._symbol(side).compared_values = self._symbol(side).compared_values or _FIRST_INDICES
        elif first.op in FREE_FUNCTIONS and second.op in FREE_FUNCTIONS:
            for side in (first, second):
                self._symbol(side).compared_values = self._symbol(side).compared_values or _LABELS

    def _mark_count(self, term: Term, longest: int) -> None:
        for part in _linear_in(term):
            symbol = self._symbol(part)
            if not symbol.is_count or longest < symbol.longest:
                symbol.is_count, symbol.longest, symbol.is_integer = True, longest, True
                for target in self.definitions.get(symbol.key, ()):
                    for other in _linear_in(target.bounds[0].limit):
                        if self._symbol(other).is_integer:
                            self._mark_count(other, longest)

    def _mark_series_term(self, term: Term, names: Collection[str]) -> None:
        symbol = self._symbol(term)
        if symbol.series_index is None:
            symbol.series_index = next(n for n, arg in enumerate(term.args) if not arg.free.isdisjoint(names))
            for target in self.definitions.get(symbol.key, ()):
                inner = target.term.args[symbol.series_index].free & target.clause.bound
                for part in _functions_of(inner, target.clause.core):
                    self._mark_series_term(part, inner)

    def _mark_smooth(self, term: Term) -> None:
        symbol = self._symbol(term)
        if not symbol.is_smooth:
            symbol.is_smooth = True
            for target in self.definitions.get(symbol.key, ()):
                for part in _functions_of(_real_variables(target.clause), target.clause.core):
                    self._mark_smooth(part)

    def _mark_indices(self) -> None:
        """A symbol that stands where the index of a sum stands elsewhere is a small integer too."""
        counters = {b.args[0].name for b in self.binders if unrestricted(b.args[1]).op in ("range", "from")}
        counters.update(
            *(clause.bound - set(_real_variables(clause, with_points=True)) for clause in self.clauses)
        )
        places = [(symbol_key(t), n, arg) for t in self.unknowns for n, arg in enumerate(t.args)]
        counted = {(key, n) for key, n, arg in places if slot_of(arg, counters)}
        for key, n, argument in places:
            for part in _linear_in(argument) if not self.model.symbol(key).is_concrete else ():
                symbol = self._symbol(part)
                if symbol.is_integer or ((key, n) in counted and part.op == "var"):
                    symbol.is_integer, symbol.longest = True, 1
        for target in (t for targets in self.definitions.values() for t in targets if t.twins):
            for name in symbols_of(target.term) | counters:  # a recurrence is not followed far
                if (symbol := self.model.symbol(name)).is_integer:
                    symbol.longest = 1

    def _mark_quantified(self, clause: Clause) -> None:
        for name, domain in clause.variables:
            self._mark_points(name, domain, list(clause.parts))
        # No table can meet `f[a*x + (1 - a)*y] <= ...` at all the points that the fact itself brings in.
        reals = set(_real_variables(clause))
        for part in _functions_of(reals, clause.core):
            if any(_mixes(argument, reals) for argument in part.args):
                self._mark_smooth(part)


def _mixes(argument: Term, names: set[str]) -> bool:
    return argument.op not in FREE_FUNCTIONS and len(argument.free & names) > 1


def _real_variables(clause: Clause, with_points: bool = False) -> list[str]:
    return [
        name
        for name, domain in clause.variables
        if (domain is REALS or (with_points and domain.op != "range"))
        and apply("Integer", var(name)) not in clause.guards
    ]


def _functions_of(names: Collection[str], term: Term) -> list[Term]:
    moving = (t for t in subterms(term) if t.op in FREE_FUNCTIONS and not t.free.isdisjoint(names))
    return [t for t in moving if not is_linear_algebra(t)]


def _linear_in(term: Term) -> Iterator[Term]:
    if term.op == "var" or term.op in FREE_FUNCTIONS:
        yield term
    elif term.op in ("add", "neg", "mul", "min", "max"):
        for argument in term.args:
            yield from _linear_in(argument)
