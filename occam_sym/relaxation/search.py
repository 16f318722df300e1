"""A breadth-first search from the relation to its closed forms. Every step on the way is a kernel theorem."""

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from flint import ctx

from occam_sym.clock import deadline_after
from occam_sym.errors import InputError
from occam_sym.kernel import statement
from occam_sym.kernel.meaning import meaning
from occam_sym.kernel.polynomial import ORACLE
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.library import proofs
from occam_sym.relaxation.algebra import Algebra, difference, reduced
from occam_sym.relaxation.branching import branchings
from occam_sym.relaxation.closing import close
from occam_sym.relaxation.forms import Form, Question
from occam_sym.relaxation.moves import Move, moves
from occam_sym.relaxation.ranking import ranked
from occam_sym.relaxation.samples import Samples
from occam_sym.relaxation.scope import DeadEnd, Scope, Task
from occam_sym.relaxation.solving import as_fact
from occam_sym.relaxation.tuning import best_values, tuned
from occam_sym.relaxation.weakening import IMPLICIT, weakenings
from occam_sym.search.core.session import OutOfBudget
from occam_sym.search.proving import Proving
from occam_sym.syntax import show
from occam_sym.terms.term import FALSE, Term, conjuncts, subterms

_WORK_A_SECOND, _WORK_A_MOVE = 600, 4
_MOST_STEPS, _MOST_RELAXING_STEPS, _LARGEST_FACT = 14, 4, 400
_PRECISION = 160
_FAILURES = (DeadEnd, Rejected, OutOfBudget, InputError)  # the last is SymPy's 1/0, which no term can say


@dataclass(frozen=True)
class _Route:
    scope: Scope
    fact: Theorem
    via: tuple[str, ...] = ()
    steps: int = 0
    is_solved: bool = False
    is_classic: bool = True
    is_untidy: bool = False  # the unknown stands alone, and one more step will tidy its bound


class _OutOfTime(Exception):
    pass


def search(question: Question, timeout: float) -> tuple[list[Form], str]:
    """The forms, and a note if the search was cut short."""
    searcher = _Search(question, timeout)
    token = ORACLE.set(searcher.session.oracle)
    try:
        with ctx.workprec(_PRECISION):
            note = searcher.run()
            return ranked(question, searcher.found, searcher.task.samples), note
    finally:
        ORACLE.reset(token)


class _Search:
    def __init__(self, question: Question, timeout: float) -> None:
        self.question, self.work = question, timeout * _WORK_A_SECOND
        proving = Proving(proofs.lemmas(), deadline_after(timeout))
        self.session = proving.session
        self.session.allowed = math.inf  # the budget is checked between moves
        self.given = tuple(statement.hypotheses(question.pointwise))
        varying = frozenset(t.name for t in (question.unknown, question.parameter) if t)
        comparisons = {c.with_args(map(meaning, c.args)) for c in conjuncts(question.relation)}
        self.task = Task(
            question.unknown,
            question.is_upper,
            proving,
            Algebra(meaning(question.relation), varying),
            Samples(self.session, self.given, question.problem.integers),
            frozenset(f for f in self.given if not set(subterms(f)).isdisjoint(comparisons)),
        )
        self.written = set(subterms(question.relation))
        self.found: list[Form] = []
        self._seen: dict[object, list[frozenset[Term]]] = {}

    def run(self) -> str:
        if not self.task.samples.meeting(self.given):
            if self.task.proving.prove(self.given, FALSE, self.work / 10, most_depth=2):
                raise InputError("no values meet the relation and the assumptions", "assumptions")
            return "no values were found that meet the relation and the assumptions"
        try:
            for route in self._solutions(self._starts()):
                self._record(route)
        except _OutOfTime:
            return "the time limit ended the search"
        return ""

    def _solutions(self, starts: Iterable[_Route]) -> Iterator[_Route]:
        waiting = deque(starts)
        while waiting:
            route, is_advanced = waiting.popleft(), False
            for move in self._moves(route):
                if move.is_last_resort and is_advanced:
                    continue
                if onward := self._after(route, move):
                    is_advanced |= not move.reason
                    # What costs no tightness comes first, so that each route is soon finished.
                    (waiting.append if move.reason else waiting.appendleft)(onward)
                    yield from [onward] * onward.is_solved

    def _starts(self) -> Iterator[_Route]:
        for comparison in conjuncts(self.question.relation):
            a, b = map(meaning, comparison.args)
            for wanted in [a <= b, b <= a] if comparison.op == "==" else [Term(comparison.op, [a, b])]:
                scope = Scope(self.task, self.given)
                with suppress(*_FAILURES):
                    yield _Route(scope, as_fact(scope, scope.establish(wanted)))

    def _moves(self, route: _Route) -> Iterator[Move]:
        t = self.question.parameter
        if t and t.name in route.fact.conclusion.free:
            universal = [h for h in statement.hypotheses(self.question.problem) if h.op == "ForAll"]
            values = list(dict.fromkeys(best_values(self.task, route.fact, t)))
            for value in values:
                make = partial(tuned, t=t, value=value, universal=universal)
                yield Move(f"{t.name} = {show(value)}", make, is_classic=True)
            if values:
                return
        if route.is_solved:
            options = weakenings(self.task, route.fact, self.written, route.via)
        else:
            options = chain(
                moves(self.task, route.fact, route.scope.given),
                branchings(self.task, route.fact, self._first_solution),
            )
        yield from (move for move in options if not move.reason or len(route.via) < _MOST_RELAXING_STEPS)

    def _after(self, route: _Route, move: Move) -> _Route | None:
        if self.session.spent > self.work or time.process_time() > self.session.deadline:
            raise _OutOfTime
        scope = replace(route.scope)
        self.session.spent += _WORK_A_MOVE
        try:
            fact = move.make(scope, route.fact)
        except _FAILURES:
            return None
        x, (small, large) = self.task.unknown, fact.conclusion.args
        alone, bound = (small, large) if self.task.is_upper else (large, small)
        is_alone = alone is x and x.name not in bound.free
        is_solved = is_alone and (self._is_tidy(bound) or route.is_untidy)
        if route.steps == _MOST_STEPS or fact.conclusion.size > _LARGEST_FACT:
            return None
        if not self._is_new(scope, fact, is_solved):
            return None
        via = (*route.via, move.reason) if move.reason else route.via
        is_classic = route.is_classic and (move.is_classic or not move.reason)
        return _Route(scope, fact, via, route.steps + 1, is_solved, is_classic, is_alone and not is_solved)

    def _is_tidy(self, bound: Term) -> bool:
        return self.task.algebra.tidy(self.task.algebra.expression(bound)) is bound

    def _is_new(self, scope: Scope, fact: Theorem, is_solved: bool) -> bool:
        key = is_solved, reduced(self.task.algebra.expression(difference(fact.conclusion)))
        earlier = self._seen.setdefault(key, [])
        if any(added <= set(scope.added) for added in earlier):
            return False
        earlier.append(frozenset(scope.added))
        return True

    def _first_solution(self, scope: Scope, fact: Theorem) -> tuple[Scope, Theorem]:
        for route in self._solutions([_Route(scope, fact, steps=_MOST_STEPS // 2)]):
            return route.scope, route.fact
        raise DeadEnd

    def _record(self, route: _Route) -> None:
        t, claim = self.question.parameter, route.fact.conclusion
        if any(part.op in IMPLICIT for part in subterms(claim)) or (t and t.name in claim.free):
            return
        with suppress(*_FAILURES):
            form = close(route.scope, route.fact, self.question.problem, route.via)
            self.found.append(replace(form, is_classic=route.is_classic))
