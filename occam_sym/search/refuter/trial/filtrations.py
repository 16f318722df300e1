"""Filtrations and martingales are built directly: time t reveals one coin, and a process moves up or down by it."""

import math
from collections.abc import Iterator, Sequence

from occam_sym.search.refuter.trial.binders import Evaluator
from occam_sym.search.refuter.trial.clauses import Clause, slot_of, symbol_key, symbols_of
from occam_sym.search.refuter.trial.domains import all_hold
from occam_sym.search.refuter.trial.drawing import AllowedRange
from occam_sym.search.refuter.trial.model import Arguments, Model
from occam_sym.search.refuter.trial.outcomes import coordinate
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import SAMPLE, Term, subterms

_LAST_COIN = 3  # later times reveal nothing more, so that the outcomes stay few
_DRIFTS = {"==": 0, "<=": -1, ">=": 1}


def _coin(model: Model, time: int, outcome: float) -> float:
    return coordinate(model, ("time", time), outcome, 2)


def _history(model: Model, time: float, outcome: float) -> float:
    """The coins up to `time`, as one number."""
    coins = range(1, min(math.floor(time), _LAST_COIN) + 1)
    return sum(_coin(model, k, outcome) * 2**k for k in coins) + 0.0


class Past:
    """The rule for a filtration: its value at time t is the history of the coins. With no index, it is the first
    coin.
    """

    def __init__(self, model: Model) -> None:
        self.model = model

    def apply(self, arguments: Arguments, allowed: AllowedRange) -> float:
        *index, outcome = arguments
        _coin(self.model, 1 if index else 2, outcome)
        return _history(self.model, index[0] if index else 1, outcome)


class Adapted:
    """Makes a process depend only on the coins up to its index plus `lead`."""

    def __init__(self, model: Model, lead: float) -> None:
        self.model, self.lead = model, lead

    def __call__(self, arguments: Arguments) -> Arguments:
        *index, outcome = arguments
        return (*index, _history(self.model, index[0] + self.lead if index else 1, outcome))


class Step:
    """A process whose mean, given the past, a clause fixes or bounds. It moves as far as its other facts allow."""

    def __init__(self, evaluator: Evaluator, clause: Clause) -> None:
        mean, value = clause.core.args
        variable = mean.args[0].args[2]
        self.model, self.drift = evaluator.model, _DRIFTS[clause.core.op]
        self.size = self.model.symbol(f"{symbol_key(variable)} step", f"the step of {variable.name}")
        self.index, self.outcome = variable.args[0].name, mean.args[2].name
        is_recursive = symbol_key(variable) in symbols_of(value)
        self.process = self.model.symbol(symbol_key(variable)) if is_recursive else None
        self.guards = [evaluator.of(guard, clause.bound) for guard in clause.guards]
        self.mean, self.outcomes = evaluator.of(value, clause.bound), evaluator.space(SAMPLE, frozenset())

    def apply(self, arguments: Arguments, allowed: AllowedRange) -> float | None:
        (time, outcome), values = arguments, self.model.bound
        outer = dict(values)
        values.update({self.index: time, self.outcome: outcome})
        try:
            if not all_hold(self.guards):
                return None
            if time < 1 and self.process:  # it stands still until it starts
                return self.process.values[0.0, outcome] if time else None
            return self._moved(time, outcome, allowed)
        finally:
            values.update(outer)

    def _moved(self, time: float, outcome: float, allowed: AllowedRange) -> float:
        model, centre = self.model, float(self.mean())
        if not 1 <= time < _LAST_COIN + 1:
            return centre
        is_up, before = _coin(model, math.floor(time), outcome), _history(model, time - 1, outcome)
        chance = sum(mass for point, mass in self.outcomes() if _coin(model, math.floor(time), point))
        size = abs(self.size.values[time, before])
        if self.drift and self.size.values[-time, before] > 1:
            centre = allowed.nearest(centre + self.drift * size / 3)
        widest = max(0.0, min((allowed.high - centre) / (1 - chance), (centre - allowed.low) / chance))
        width = size if widest == math.inf else widest * min(size, 1.0)
        return allowed.nearest(centre + width * (is_up - chance))


def _member(variable: Term, clause: Clause) -> tuple[Term, float] | None:
    """A random variable or a member of a process, with the shift of its index."""
    member = variable.args[2]
    if member.op not in FREE_FUNCTIONS or len(member.args) > 2 or member.args[-1] is not variable.args[0]:
        return None
    slot = slot_of(member.args[0], clause.bound) if len(member.args) == 2 else ("", 0.0)
    return slot and (member, slot[1])


def mark_times(model: Model, claims: Sequence[Term], clauses: Sequence[Clause]) -> None:
    """The n of `M[n]` is a small whole number, since a process is built one step at a time."""
    adapted = {key for clause in clauses if clause.core.op == "Measurable" for key in clause.symbols}
    for member in subterms(*claims):
        if member.op in FREE_FUNCTIONS and len(member.args) == 2 and symbol_key(member) in adapted:
            for name in member.args[0].free & frozenset().union(*(claim.free for claim in claims)):
                time = model.symbol(name)
                time.is_integer, time.longest = True, 1


def built(
    evaluator: Evaluator, clauses: Sequence[Clause], defined: set[str]
) -> Iterator[tuple[Clause, str, set[str]]]:
    """Give rules to filtrations and martingales. Yields each clause that is thereby met, its symbol and its inputs."""
    model, leads = evaluator.model, dict[str, float]()
    pairs = {c: [_member(part, c) for part in c.core.args] for c in clauses if c.core.op == "Measurable"}
    known = [(clause, one, other) for clause, (one, other) in pairs.items() if one and other]
    pasts = {symbol_key(other[0]) for _, _, other in known} - defined
    for key in sorted(pasts):
        model.symbol(key).rules.append(Past(model))
    for clause, (member, shift), (past, past_shift) in known:
        key = symbol_key(member)
        if symbol_key(past) in pasts and key not in defined and len(member.args) == len(past.args):
            if key not in pasts:
                leads[key] = min(past_shift - shift, leads.get(key, 0.0))
                model.symbol(key).cell_of = Adapted(model, leads[key])
            yield clause, key, set()
    for clause in clauses:
        mean = clause.core.args[0] if clause.core.op in _DRIFTS else clause.core
        found = [_member(part, clause) for part in mean.args[:2]] if mean.op == "ExpectGiven" else []
        if not found or not found[0] or not found[1] or len(clause.variables) != 2:
            continue
        (member, shift), (past, past_shift), key = found[0], found[1], symbol_key(found[0][0])
        if leads.pop(key, None) == 0 and symbol_key(past) in pasts and (shift, past_shift) == (0, -1):
            step = Step(evaluator, clause)
            model.symbol(key).rules.append(step)
            yield clause, key, {*clause.symbols, step.size.key}
