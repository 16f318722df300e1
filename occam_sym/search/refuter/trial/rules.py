"""A clause, solved for one of its symbols: an equation assigns its value, and an inequality narrows its range."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from occam_sym.search.refuter.solving import Bound, solved
from occam_sym.search.refuter.trial.binders import Evaluator
from occam_sym.search.refuter.trial.clauses import Clause, slot_of, symbol_key, symbols_of, with_unknown
from occam_sym.search.refuter.trial.domains import all_hold, own_size
from occam_sym.search.refuter.trial.drawing import AllowedRange
from occam_sym.search.refuter.trial.evaluation import Closure
from occam_sym.search.refuter.trial.floats import NO_VALUE, order
from occam_sym.search.refuter.trial.model import Arguments, CircularValue
from occam_sym.terms.linear_algebra import is_linear_algebra
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import Term, apply, subterms, var


@dataclass(frozen=True, eq=False)
class Target:
    """An unknown of a clause whose arguments give every quantified variable a value, as `w[t + 1, k]` does."""

    clause: Clause
    term: Term

    @cached_property
    def key(self) -> str:
        return symbol_key(self.term)

    @cached_property
    def slots(self) -> list[tuple[str, float] | None]:
        return [slot_of(argument, self.clause.bound) for argument in self.term.args]

    @cached_property
    def is_alone(self) -> bool:
        return self.term in self.clause.core.args

    @cached_property
    def twins(self) -> list[Term]:
        """The same function, at other arguments."""
        parts = subterms(*self.clause.parts) if self.term.args else ()
        return [t for t in parts if t.op == self.term.op and t is not self.term and symbol_key(t) == self.key]

    @cached_property
    def lead(self) -> float:
        """How far its indices are ahead of the others of the clause: 1 for the new value of a recurrence."""
        parts = [
            t for t in subterms(self.clause.core) if t.op in (*FREE_FUNCTIONS, "range") and t is not self.term
        ]
        names = self.term.free
        own = dict(slot for argument in self.term.args if (slot := slot_of(argument, names)))
        others = [slot for part in parts for argument in part.args if (slot := slot_of(argument, own))]
        gaps = [own[name] - shift for name, shift in others]
        return min(gaps) if gaps and min(gaps) < 0 else max(gaps, default=0.0)

    @cached_property
    def bounds(self) -> list[Bound]:
        core = self.clause.core
        if core.op == "Or":
            return []
        return solved(*with_unknown(core, self.term))

    @cached_property
    def choices(self) -> list[Term]:
        """The values that `Or(x == a, x == b)` allows."""
        options = self.clause.core.args if self.clause.core.op == "Or" else ()
        if all(option.op == "==" and option.args[0] is self.term for option in options):
            return [option.args[1] for option in options if self.key not in symbols_of(option.args[1])]
        return []

    @cached_property
    def is_constant(self) -> bool:
        """Whether its limits are plain numbers."""
        return bool(self.bounds) and all(b.exact and not symbols_of(b.limit) for b in self.bounds)


def targets_of(clause: Clause) -> Iterator[Target]:
    used = clause.bound & frozenset().union(*(part.free for part in clause.parts))
    for term in subterms(clause.core, under_binders=False):
        is_unknown = term.op in FREE_FUNCTIONS and not is_linear_algebra(term)
        if is_unknown or (term.op == "var" and term.name not in clause.bound):
            target = Target(clause, term)
            is_nested = any(target.key in symbols_of(argument) for argument in term.args)
            is_guarded = term.op == "var" and any(term.name in part.free for part in clause.parts[1:])
            if used <= {slot[0] for slot in target.slots if slot} and not is_nested and not is_guarded:
                yield target


def occurs_under_a_binder(target: Target) -> bool:
    binders = [t for t in subterms(target.clause.core, under_binders=False) if t.op in BINDERS]
    return target.term in subterms(*binders)


class SolvedClause:
    def __init__(self, target: Target, evaluator: Evaluator, is_recursive: bool) -> None:
        self.target, self.evaluator, self.model = target, evaluator, evaluator.model
        self.is_recursive, self.symbol = is_recursive, evaluator.model.symbol(target.key)
        clause, bound = target.clause, target.clause.bound
        self.is_equation = clause.core.op == "=="
        self.slots: list[tuple[int, str, float]] = []
        self.others: list[tuple[int, Closure]] = []
        for place, (slot, argument) in enumerate(zip(target.slots, target.term.args, strict=True)):
            if slot and all(slot[0] != name for _, name, _ in self.slots):
                self.slots.append((place, *slot))
            else:
                self.others.append((place, evaluator.of(argument, bound)))
        named = {name for _, name, _ in self.slots}
        # What holds at every point of a measure may as well hold off it.
        domains = [
            apply("In", var(n), d) for n, d in clause.variables if n in named and d.op in ("range", "set")
        ]
        self.guards = [evaluator.of(guard, bound) for guard in (*domains, *clause.guards)]
        self.cost = own_size(clause.core) + 6 * len(self.guards)
        self.choices = [evaluator.of(choice, bound) for choice in target.choices]
        self.limits = [
            (
                b,
                evaluator.of(b.limit, bound),
                [evaluator.of(scale, bound) for scale in b.scales],
                [evaluator.of(guard, bound) for guard in b.guards],
            )
            for b in target.bounds
        ]

    def apply(self, arguments: Arguments, allowed: AllowedRange) -> float | None:
        model, values = self.model, self.model.bound
        if self.is_recursive and (
            (self.is_equation and self.symbol.cell(arguments) in model.instance.drawn.get(self.symbol, ()))
            or (self.target.lead > 0 and any(arguments[place] < shift for place, _, shift in self.slots))
        ):
            return None  # a recurrence has to start somewhere
        outer = [values.get(name, 0.0) for _, name, _ in self.slots]
        for place, name, shift in self.slots:
            values[name] = arguments[place] - shift if shift else arguments[place]
        try:
            model.spent += self.cost
            return self._applied(arguments, allowed) if self._is_about(arguments) else None
        except CircularValue:
            return None
        finally:
            for (_, name, _), value in zip(self.slots, outer, strict=True):
                values[name] = value

    def _is_about(self, arguments: Arguments) -> bool:
        try:
            for place, value in self.others:
                if order(arguments[place], value()):
                    return False
            return all_hold(self.guards)
        except NO_VALUE:
            return False

    def _applied(self, arguments: Arguments, allowed: AllowedRange) -> float | None:
        if self.choices:
            return self._chosen(arguments)
        for bound, limit, scales, guards in self.limits:
            try:
                direction = bound.direction
                for scale in scales:
                    direction *= round((size := scale()) / abs(size))
                if not guards or all(guard() >= 0 for guard in guards):
                    if not bound.direction:
                        value: float = limit()
                        return value
                    allowed.narrow(limit(), direction, bound.strict, not self.target.is_constant)
            except NO_VALUE:
                if bound.exact and not bound.direction:
                    raise
        return None

    def _chosen(self, arguments: Arguments) -> float:
        """A variable on its own axis takes the values in turn, as a Rademacher sign does."""
        cells, cell = self.model.instance.drawn.setdefault(self.symbol, {}), self.symbol.cell(arguments)
        options: list[float] = [choice() for choice in self.choices]
        if cell not in cells:
            turn = int(cell[-1]) if self.symbol.cell_of else self.model.rng.randrange(len(options))
            cells[cell] = options[turn % len(options)]
        return min(options, key=lambda option: abs(option - cells[cell]))
