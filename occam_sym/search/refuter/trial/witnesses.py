"""A failing instance as a witness with exact values, for the kernel to confirm."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from flint import fmpq

from occam_sym.balls.scope import key_of
from occam_sym.kernel.witness import Index, Witness
from occam_sym.search.refuter.trial.bench import Bench
from occam_sym.search.refuter.trial.floats import Coded, rational
from occam_sym.search.refuter.trial.model import Symbol
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import CLASS, SAMPLE, Term, subterms

_MOST_CELLS = 300
_UNLISTED = -0.53125  # an index that nothing uses


def witnesses(problem: Problem, work: int, seed: int) -> Iterator[Witness]:
    bench = Bench(problem, seed, needs_every_fact=True)
    bench.run(work, most_failures=8)
    for case, _ in sorted(bench.tally.failing, key=lambda pair: pair[1].size):
        bench.model.load(case.instance)
        if witness := bench.read(_Export(bench).witness):
            yield witness


class _Export:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.model = bench, bench.model
        self.parts = list(subterms(*bench.problem.terms(), *[SAMPLE] * bool(bench.problem.laws)))
        self.vectors: dict[fmpq, tuple[int, list[fmpq]]] = {}

    def _exact(self, x: float) -> fmpq:
        if type(x) is Coded:
            self.vectors[rational(x)] = x.first, list(map(self._exact, x.entries))
            return rational(x)
        return fmpq(*Fraction(x).limit_denominator(10**7).as_integer_ratio())

    def witness(self) -> Witness:
        model = self.model
        self.bench.enforcer.settle(self.bench.judge, is_thorough=True)
        functions = {key_of(t): len(t.args) for t in self.parts if t.op in FREE_FUNCTIONS}
        tables = {key: self._table(model.symbol(key), arity) for key, arity in functions.items()}
        free = {name for term in self.bench.problem.terms() for name in term.free} | self.bench.claim.free
        values = {name: self._exact(model.symbol(name).values[()]) for name in sorted(free) if name[0] != "#"}
        spaces = {
            op: {key_of(t): self._spaces(t) for t in self.parts if t.op == op} for op in ("measure", "set")
        }
        for vector in [x for x in model.memo.values() if type(x) is Coded]:
            self._exact(vector)
        hypotheses = len(self.bench.evaluator.members(CLASS, ()))
        return Witness(values, tables, spaces["measure"], hypotheses, spaces["set"], self.vectors)

    def _table(self, symbol: Symbol, arity: int) -> dict[Index, fmpq]:
        """The values of a function. If the table stays small, it also has a value for the unlisted indices."""
        cells = list(symbol.values)
        columns = [[*dict.fromkeys(at[n] for at in cells), _UNLISTED] for n in range(arity)]
        are_universal = any(
            fact.clause.is_universal and symbol.key in fact.clause.symbols
            for fact in self.bench.enforcer.facts
        )
        if (are_universal or not cells) and prod(map(len, columns)) <= _MOST_CELLS:
            cells = list(product(*columns))
        return {
            tuple(None if x == _UNLISTED else self._exact(x) for x in at): self._exact(symbol.values[at])
            for at in cells
        }

    def _spaces(self, domain: Term) -> dict[Index, Any]:
        """The points of a set, or the masses of a measure, at all the arguments that were used."""
        spaces = (
            {(): self.bench.evaluator.space_at(domain, ())} if not domain.args else self.model.spaces(domain)
        )
        place = domain.op == "measure"
        return {
            tuple(map(self._exact, at)): [self._exact(p[place]) for p in space]
            for at, space in spaces.items()
        }
