"""Which facts bear on a claim, and which symbol each is solved for. What cannot be solved is checked and repaired."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from occam_sym.balls.scope import key_of
from occam_sym.search.refuter.trial import copies, filtrations
from occam_sym.search.refuter.trial.binders import Evaluator
from occam_sym.search.refuter.trial.clauses import (
    Clause,
    arguments_in,
    clauses_of,
    entries_taken,
    slot_of,
    symbol_key,
    symbols_of,
)
from occam_sym.search.refuter.trial.drawing import AllowedRange
from occam_sym.search.refuter.trial.floats import whole
from occam_sym.search.refuter.trial.matrix_shapes import give_shapes
from occam_sym.search.refuter.trial.model import Arguments, Model
from occam_sym.search.refuter.trial.outcomes import OwnAxis, binomial_masses, coordinate
from occam_sym.search.refuter.trial.rules import SolvedClause, Target, occurs_under_a_binder, targets_of
from occam_sym.search.refuter.trial.usage import SymbolKinds
from occam_sym.terms.binding import for_all, replace
from occam_sym.terms.signature import FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import SAMPLE, Term, all_of, apply, subterms, var

LAWS = ("Independent", "IndependentFamily", "Binomial")
_SAMPLE = key_of(SAMPLE)


class Plan:
    """How to build instances. They meet the `built_in` clauses by construction, and may break the `checked` ones."""

    def __init__(
        self,
        evaluator: Evaluator,
        claims: Sequence[Term],
        facts: Sequence[Term],
        integers: Collection[str],
        is_whole: bool = False,
    ) -> None:
        self.evaluator, self.model = evaluator, evaluator.model
        clauses = [clause for fact in dict.fromkeys(facts) for clause in clauses_of(fact)]
        clauses = list(
            {(c.variables, c.guards, c.core): c for c in (*clauses, *_of_members(clauses))}.values()
        )
        clauses = clauses if is_whole else _bearing_on(claims, clauses)
        for term in subterms(*claims, *(part for clause in clauses for part in clause.parts)):
            if term.op == "var" or term.op in FREE_FUNCTIONS:
                self.model.symbol(symbol_key(term), term.name).is_integer |= term.name in integers
        self.needs: dict[str, set[str]] = defaultdict(set)  # what each symbol's value is worked out from
        self.definitions: dict[str, list[Target]] = {}
        self.owners: dict[Clause, Target] = {}
        self._recursive: set[Target] = set()
        self._constructed: set[Clause] = set()  # of martingales and copies
        self._targets = {
            c: list(targets_of(c)) if c.core.op in (*RELATIONS, "Or", "Integer") else [] for c in clauses
        }
        self._assign_all(claims, clauses)
        self.arguments = self.behind(arguments_in(*claims, *(clause.core for clause in clauses)))
        self.built_in = [clause for clause in clauses if self._is_built_in(clause)]
        self.checked = [clause for clause in clauses if clause not in self.built_in]
        # To check a law at a few levels would only cast doubt on what was built exactly.
        self.built_in = [c for c in self.built_in if not (c in self._constructed and copies.alike_in(c))]
        self.has_only_ranges = not self.checked and all(target.is_constant for target in self.owners.values())

    def _assign_all(self, claims: Sequence[Term], clauses: list[Clause]) -> None:
        for clause in clauses:
            if clause.core.op == "Integer" and clause.core.args[0] in (t.term for t in self._targets[clause]):
                self.model.symbol(symbol_key(clause.core.args[0])).is_integer = True
        equations = [clause for clause in clauses if clause.core.op == "=="]
        for side in (0, 1):
            for clause in equations:
                self._define(clause, [t for t in self._targets[clause] if t.term is clause.core.args[side]])
        SymbolKinds(self.evaluator, claims, clauses, self.definitions).mark()
        parts = list(subterms(*claims, *(clause.core for clause in clauses)))
        for key, source in give_shapes(parts, self.model, self.definitions).items():
            self.needs[key].add(source)
        for clause in sorted(
            clauses, key=lambda clause: LAWS[::-1].index(clause.core.op) if clause.core.op in LAWS else 9
        ):
            self._give_axes(clause)
        for clause in equations:
            targets = [
                t for t in self._targets[clause] if not self.model.symbol(t.key).is_integer and not t.twins
            ]
            self._define(clause, [t for t in targets if t.key not in self.definitions])
        for clause in clauses:
            if clause.core.op not in ("==", "Integer"):
                self._limit(clause)
        # Values at given arguments come first, then formulas; and constant limits before those that move.
        for target in sorted(
            self.owners.values(),
            key=lambda t: (t.clause.core.op != "==", not t.is_constant, -t.slots.count(None)),
        ):
            rule = SolvedClause(target, self.evaluator, target in self._recursive)
            self.model.symbol(target.key).rules.append(rule)
        filtrations.mark_times(self.model, claims, clauses)
        processes = filtrations.built(self.evaluator, clauses, self._defined_everywhere())
        for clause, key, needs in (*processes, *copies.built(self.evaluator, clauses)):
            self._constructed.add(clause)
            self.needs[key] |= needs
        for key in list(self.needs):
            for other in self.behind([key]) - {key}:
                self.model.symbol(other).dependents.append(self.model.symbol(key))

    def _defined_everywhere(self) -> set[str]:
        """`M[0] == 1` only gives a process its start."""
        return {key for key, targets in self.definitions.items() if any(all(t.slots) for t in targets)}

    def behind(self, keys: Collection[str]) -> set[str]:
        """These symbols, and all from which their values are worked out."""
        found, waiting = set(keys), list(keys)
        while waiting:
            new = self.needs.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return found

    def _is_circular(self, target: Target) -> bool:
        return target.key in self.behind(target.clause.symbols - {target.key})

    def _own(self, target: Target) -> None:
        self.owners[target.clause] = target
        self.needs[target.key] |= target.clause.symbols

    def _define(self, clause: Clause, targets: list[Target]) -> None:
        for target in targets if clause not in self.owners else ():
            earlier = self.definitions.get(target.key, [])
            if any(_overlap(target, other) for other in earlier) or not self._is_solvable(target):
                continue
            is_circular = self._is_circular(target)
            steps = target.lead > 0 or any(other.lead > 0 for other in self.owners.values())
            if (target.lead < 0 and target.twins) or (is_circular and not (steps and target.term.args)):
                continue
            if is_circular or target.twins:
                self._recursive |= {
                    target,
                    *(other for other in self.owners.values() if other.lead > 0 and is_circular),
                }
            self._own(target)
            self.definitions.setdefault(target.key, []).append(target)
            return

    def _is_solvable(self, target: Target) -> bool:
        if self.model.symbol(target.key).cell_of:  # it must not follow the other random variables
            last = target.term.args[-1]
            if any(
                t.op in FREE_FUNCTIONS and t is not target.term and last in t.args
                for t in subterms(target.clause.core)
            ):
                return False
        return not occurs_under_a_binder(target) and bool(target.bounds or target.choices)

    def _limit(self, clause: Clause) -> None:
        def unfitness(target: Target) -> tuple[int, ...]:
            symbol = self.model.symbol(target.key)
            return (
                symbol.is_count,
                symbol.is_smooth,
                symbol.is_integer,
                not target.is_alone,
                -len(target.term.args),
            )

        for target in sorted(self._targets[clause], key=unfitness):
            is_free = target.key not in self.definitions and not self._is_circular(target)
            if (target.twins and target.lead <= 0) or not self._is_solvable(target):
                continue
            if is_free or (target.is_constant and not self._is_circular(target)):
                self._recursive |= {target} if target.twins else set()
                self._own(target)
                return

    def _is_built_in(self, clause: Clause) -> bool:
        if clause.core.op in LAWS or clause in self._constructed:
            return True
        if clause.core.op == "Integer" and clause.core.args[0] in (t.term for t in self._targets[clause]):
            return symbol_key(clause.core.args[0]) not in self.definitions
        target = self.owners.get(clause)
        if target is None or target in self._recursive:
            return False
        if clause.core.op == "==":
            is_integer = self.model.symbol(target.key).is_integer
            return len(self.definitions[target.key]) == 1 and target.bounds[0].exact and not is_integer
        is_only = len(self.model.symbol(target.key).rules) == 1 and all(b.exact for b in target.bounds)
        return target.key not in self.definitions and (target.is_constant or is_only)

    def _give_axes(self, clause: Clause) -> None:
        core = clause.core
        members = [
            arg for arg in core.args if arg.op == "random" and arg.args[1] is SAMPLE and core.op in LAWS
        ]
        for member in members:
            outcome, _, body = member.args
            index = core.args[0].name if core.op == "IndependentFamily" else None
            if core.op == "Binomial" and body.op in FREE_FUNCTIONS:
                self._give_law(clause, body)
            for key, arity, places in self._sources(body, outcome.name, index, frozenset()):
                symbol = self.model.symbol(key)
                if symbol.cell_of is None and not symbol.is_smooth:
                    own = (clause, places[:1]) if index and places else (key, range(arity - 1))
                    symbol.cell_of = OwnAxis(self.model, *own)

    def _sources(
        self, term: Term, outcome: str, index: str | None, asked: frozenset[str]
    ) -> Iterator[tuple[str, int, list[int]]]:
        """The undefined random symbols behind a term, each with its arity and the places of `index`."""
        for part in subterms(term):
            if (
                part.op in FREE_FUNCTIONS
                and part.args[-1] is var(outcome)
                and (key := symbol_key(part)) not in asked
            ):
                places = [n for n, argument in enumerate(part.args) if index and slot_of(argument, [index])]
                if key not in self.definitions:
                    yield key, len(part.args), places
                for target in self.definitions.get(key, ()):
                    inner = target.slots[places[0]] if places else None
                    if last := target.slots[-1]:
                        yield from self._sources(
                            target.bounds[0].limit, last[0], inner and inner[0], asked | {key}
                        )

    def _give_law(self, clause: Clause, variable: Term) -> None:
        key, model = symbol_key(variable), self.model
        if key in self.evaluator.laws or key in self.definitions:
            return
        trials, rate = (self.evaluator.of(part, clause.bound) for part in clause.core.args[1:])

        def masses(index: Arguments) -> list[float]:
            outer = dict(model.bound)
            for argument, x in zip(variable.args, index, strict=False):
                if slot := slot_of(argument, clause.bound):
                    model.bound[slot[0]] = x - slot[1]
            try:
                return binomial_masses(whole(trials()), rate())
            finally:
                model.bound.update(outer)

        self.evaluator.laws[key] = masses
        self.needs[_SAMPLE] |= clause.symbols - {key}
        model.symbol(key).rules.append(_Count(model, key, masses))


class _Count:
    """A binomial variable is the coordinate of the outcome along its own axis."""

    def __init__(self, model: Model, key: str, masses: Callable[[Arguments], list[float]]) -> None:
        self.model, self.key, self.masses = model, key, masses

    def apply(self, arguments: Arguments, allowed: AllowedRange) -> float:
        *index, outcome = arguments
        return coordinate(self.model, (self.key, *index), outcome, len(self.masses(tuple(index))))


def _overlap(first: Target, second: Target) -> bool:
    """Whether two equations are about the same values, so that the later one is a claim about other symbols."""
    if first.term is second.term and not first.clause.bound:
        return first.clause.guards == second.clause.guards
    shifts = [[slot and slot[1] for slot in target.slots] for target in (first, second)]
    is_general = bool(first.slots) and shifts[0] == shifts[1] and None not in shifts[0]
    return is_general and first.clause.guards in ((), second.clause.guards)


def _of_members(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """From `x in S` and a fact about every member of S, derive that fact about x."""
    for member in (clause for clause in clauses if clause.core.op == "In"):
        x, domain = member.core.args
        for clause in clauses:
            if clause.variables[:1] and clause.variables[0][1] is domain and clause is not member:
                fact = apply("Implies", all_of(clause.guards), clause.core) if clause.guards else clause.core
                fact = for_all(((var(name), inner) for name, inner in clause.variables[1:]), fact)
                fact = entries_taken(replace(fact, {var(clause.variables[0][0]): x}))
                yield from clauses_of(fact, member.variables, member.guards)


def _bearing_on(claims: Sequence[Term], clauses: list[Clause]) -> list[Clause]:
    """The clauses linked to the claims by shared symbols. A shared limit n, or the sample space, is no link."""
    sizes = {name for term in (*claims, *(p for c in clauses for p in c.parts)) for name in _sizes(term)} | {
        _SAMPLE
    }
    wanted = set().union(*map(symbols_of, claims))
    kept: set[Clause] = set()
    while True:
        new = [
            clause
            for clause in clauses
            if clause not in kept
            and (shared := clause.symbols & wanted)
            and (
                shared - sizes
                or shared == clause.symbols
                or not any(key.startswith("#") for key in clause.symbols)
            )
        ]
        if not new:
            return [clause for clause in clauses if clause in kept]
        kept.update(new)
        wanted.update(*(clause.symbols for clause in new))


def _sizes(term: Term) -> frozenset[str]:
    known: frozenset[str] | None = term.memo.get("sizes")
    if known is None:
        known = term.memo["sizes"] = (
            term.free if term.op == "range" else frozenset().union(*map(_sizes, term.args))
        )
    return known
