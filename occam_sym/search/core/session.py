"""One proof search: its budget, the lemmas it may use, and shorthands for the kernel's rules."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from occam_sym.clock import Stopwatch
from occam_sym.kernel.axioms import AXIOMS, axiom
from occam_sym.kernel.logic import assume, chain, detach, discharge, gather, instance, rewrite
from occam_sym.kernel.polynomial import Oracle, polynomial
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.terms.binding import canonical, replace
from occam_sym.terms.signature import DOMAIN, FORMULA
from occam_sym.terms.term import OUTCOME, SAMPLE, Like, Term, all_of, apply, as_term, equal, subterms, var

REWRITE, BY_SHAPE = -1, -2
Symbol = Like | tuple[Term, ...]  # a tuple is a function: its parameters, then its body

_Z3_STEPS_A_UNIT = 4000
_ORACLES: deque[Oracle] = deque()
_MOST_ORACLES = 4
_COMMON_LAWS: dict[Term, Theorem] = {}  # such as that a product of positive numbers is positive
_LARGEST_COMMON_LAW = 40


class OutOfBudget(Exception):
    """The search has done all the work that it may."""


@dataclass(frozen=True)
class Lemma:
    """A theorem, and when to try it: wherever terms like all the `triggers` occur.

    At level 0 it is always added; at higher levels only when z3's model breaks it, the lowest first. At the
    level `REWRITE` it is an equation that puts its trigger in normal form. At the level `BY_SHAPE` its
    triggers are sums, whose bodies give values to its functions.
    """

    name: str
    # It is read on demand: a search needs few lemmas, and reading all takes longer than most proofs.
    theorem: Callable[[], Theorem]
    triggers: tuple[Term, ...] = ()
    level: int = 0


class Session:
    """Work is counted in units of about a millisecond, so that a verdict does not depend on the clock.

    `deadline` is a backstop, in CPU time, so that other programs on the machine do not bring it nearer.
    """

    def __init__(self, lemmas: Iterable[Lemma], deadline: float, guidance: bool = True) -> None:
        self.lemmas = {lemma.name: lemma for lemma in lemmas}
        self.by_trigger: dict[str, list[Lemma]] = {}
        for lemma in self.lemmas.values():
            if lemma.triggers:
                self.by_trigger.setdefault(lemma.triggers[0].op, []).append(lemma)
        self.deadline, self.guidance = deadline, guidance
        self._stopwatch = Stopwatch()
        self.spent, self.allowed = 0.0, 0.0
        self.round_ends = 0.0  # past this, tactics give way, so that a deeper search gets its turn
        self.interlude: tuple[float, Callable[[], None]] | None = None  # run once, after this much work
        self.oracle = _new_oracle()
        self.nesting = 0  # of side questions, asked while answering others
        self.tried: dict[str, None] = {}
        self._numbers = count(1)
        self._instances: dict[tuple[object, ...], Theorem] = {}
        self._patterns: dict[Term, Theorem] = {}
        self._points: dict[object, Term] = {}
        self.answers: dict[object, Theorem | None] = {}  # to questions of arithmetic, with their premises

    def spend(self, units: float) -> None:
        self.spent += units
        if self.interlude and self.spent > self.interlude[0]:
            (_, run), self.interlude = self.interlude, None
            run()
        if self.spent > self.allowed or time.process_time() > self.deadline:
            raise OutOfBudget

    @contextmanager
    def at_most(self, units: float) -> Iterator[None]:
        """Give up the enclosed work after `units`. The search as a whole goes on."""
        allowed, self.allowed = self.allowed, min(self.allowed, self.spent + units)
        try:
            yield
        except OutOfBudget:
            if self.spent <= self.allowed or self.spent > allowed:
                raise
        finally:
            self.allowed = allowed

    def fresh(self, like: Term, domain: Term | None = None) -> Term:
        stem = OUTCOME.name if domain is SAMPLE else like.name.partition("·")[0].replace("%", "x")
        return var(f"{stem}·{next(self._numbers)}")

    def point(self, binder: Term, around: tuple[Term, ...]) -> Term:
        """A new variable for the binder. Entering the same domain among the same points gives the same variable."""
        key = around, canonical(binder.args[1])
        if key not in self._points:
            self._points[key] = self.fresh(*binder.args[:2])
        return self._points[key]

    def has(self, name: str) -> bool:
        return name in self.lemmas or name in AXIOMS

    def use(self, name: str, /, **values: Symbol) -> Theorem:
        """An instance of a lemma or an axiom."""
        key = (name, *values.items())
        if key not in self._instances:
            if not self.has(name):
                raise Rejected(f"the lemma {name} is not at hand")
            theorem = self.lemmas[name].theorem() if name in self.lemmas else axiom(name)
            pairs = [term for symbol, value in values.items() for term in _symbol_and_value(symbol, value)]
            self._instances[key] = instance(theorem, *pairs)
        return self._instances[key]

    def ask(self, goal: Term, premises: Sequence[Theorem], steps: int = 300_000, seed: int = 0) -> Theorem:
        """The kernel's polynomial rule, within `steps` of z3's work."""
        self.spend(1.5 + len(premises) / 15)
        oracle, before = self.oracle, self.oracle.work
        # z3 does not count all its work, so the clock backs its limit up.
        oracle.tries = [(steps, seed)]
        seconds = min(self.deadline - time.process_time(), 0.5 + steps / 200_000)
        oracle.seconds = seconds * self._stopwatch.crowding()  # z3 has only a wall clock
        try:
            return polynomial(goal, *premises)
        finally:
            self.spent += (oracle.work - before) / _Z3_STEPS_A_UNIT

    def glue(self, goal: Term, premises: Sequence[Theorem], opaque: Sequence[Term] = ()) -> Theorem:
        """Prove `goal` by logic and arithmetic, without looking inside the `opaque` terms and formulas."""
        hidden = {
            term: Term("holds", name=f"#{n}") if term.sort == FORMULA else var(f"#{n}")
            for n, term in enumerate(map(canonical, opaque))
            if term.op not in ("num", "True", "False")
        }
        pattern = replace(canonical(apply("Implies", all_of(p.conclusion for p in premises), goal)), hidden)
        is_common = pattern.size <= _LARGEST_COMMON_LAW and _is_bare(pattern)
        laws = _COMMON_LAWS if is_common else self._patterns
        if pattern not in laws:
            spent, (given, wanted) = self.spent, pattern.args
            laws[pattern] = discharge(given, self.ask(wanted, [assume(given)]))
            self.spent = spent if is_common else self.spent  # or the work would depend on earlier searches
        self.spent += 0.1
        pairs = [part for term, symbol in hidden.items() for part in (symbol, term)]
        theorem = detach(instance(laws[pattern], *pairs), *premises)
        return theorem if theorem.conclusion is goal else gather(goal, theorem)


def _is_bare(pattern: Term) -> bool:
    """Whether the pattern has no symbol or unusual number of the claim. Such patterns are few enough to cache."""
    return all(term.name[:1] in ("", "#") and term.value in (0, 1, 2) for term in subterms(pattern))


def _new_oracle() -> Oracle:
    """A finished search is a reference cycle around a z3 context, whose 16 MB the collector does not count."""
    if len(_ORACLES) >= _MOST_ORACLES:
        _ORACLES.popleft().release()
    _ORACLES.append(oracle := Oracle())
    return oracle


def _symbol_and_value(name: str, value: Symbol) -> tuple[Term, Term]:
    *parameters, body = value if isinstance(value, tuple) else [as_term(value)]
    op = {FORMULA: "holds", DOMAIN: "domain"}.get(body.sort, "item" if parameters else "var")
    return Term(op, parameters, name), body


def left(equation: Theorem) -> Term:
    return equation.conclusion.args[0]


def right(equation: Theorem) -> Term:
    return equation.conclusion.args[1]


def joined(first: Theorem, *rest: Theorem) -> Theorem:
    """Chain the equations end to end, leaving out those whose two sides are the same."""
    steps = [step for step in (first, *rest) if left(step) is not right(step)]
    return first if steps in ([], [first]) else chain(left(first), *steps)


def rewritten(term: Term, *equations: Theorem) -> Theorem:
    """The kernel's `rewrite`, up to the names of bound variables."""
    by_left = {canonical(left(equation)): equation for equation in equations}
    found = [(t, by_left[canonical(t)]) for t in subterms(term) if canonical(t) in by_left]
    return rewrite(term, *(equation if left(equation) is t else chain(t, equation) for t, equation in found))


def congruence(shape: Callable[..., Term], *pairs: tuple[Term, Term]) -> Theorem:
    """If the two of each pair are equal, so are `shape` of the first ones and `shape` of the second ones.

    Placeholders keep apart terms that occur in one another, or elsewhere in the shape.
    """
    holes = [(var(f"#from{n}"), var(f"#to{n}")) for n in range(len(pairs))]
    given = [equal(*hole) for hole in holes]
    general = discharge(all_of(given), rewrite(shape(*(a for a, _ in holes)), *map(assume, given)))
    values = zip(sum(holes, ()), sum(pairs, ()), strict=True)
    return instance(general, *(term for both in values for term in both))


def carried(shape: Callable[..., Term], *equations: Theorem) -> Theorem:
    """The theorem that `shape` of the equations' left sides equals `shape` of their right sides."""
    return detach(congruence(shape, *((left(e), right(e)) for e in equations)), *equations)


def flipped(equation: Theorem) -> Theorem:
    return chain(right(equation), equation)


def forwards(equivalence: Theorem, theorem: Theorem) -> Theorem:
    return theorem if left(equivalence) is right(equivalence) else detach(equivalence, theorem)


def backwards(equivalence: Theorem, theorem: Theorem) -> Theorem:
    return theorem if left(equivalence) is right(equivalence) else detach(flipped(equivalence), theorem)


def conjunction(*theorems: Theorem) -> Theorem:
    return gather(all_of(theorem.conclusion for theorem in theorems), *theorems)


def part(theorem: Theorem, index: int) -> Theorem:
    return gather(theorem.conclusion.args[index], theorem)
