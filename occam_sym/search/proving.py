"""A search for one proof, which can be given more work and go on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from flint import ctx

from occam_sym.kernel.logic import assume, discharge, gather
from occam_sym.kernel.polynomial import ORACLE
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.context import Context
from occam_sym.search.core.engine import LIGHT
from occam_sym.search.core.facts import Circular
from occam_sym.search.core.forms import names
from occam_sym.search.core.session import Lemma, OutOfBudget, Session
from occam_sym.search.face_value import at_face_value
from occam_sym.search.prover import TacticSearch, side_question
from occam_sym.search.structure.prover import Structure
from occam_sym.search.tactics.as_written import is_deep
from occam_sym.terms.binding import body_at, core_of
from occam_sym.terms.term import ZERO, Term, conjuncts

_PRECISION = 160
_FIRST_ROUND, _WORK_FOR_FACTS = 450, 4000
_SEARCHES = [
    TacticSearch(0),
    TacticSearch(3),
    TacticSearch(0, 1),
    TacticSearch(3, 1),
    TacticSearch(4, 2),
    TacticSearch(7, 2),
]


class Proving:
    def __init__(self, lemmas: Iterable[Lemma], deadline: float, guidance: bool = True) -> None:
        self.session = Session(lemmas, deadline, guidance)
        self.is_exhausted = False  # whether the last search ended for want of ideas, not of work
        self.goal_left: Term | None = None
        self._contexts: dict[tuple[Term | Theorem, ...], Context] = {}
        self._structures: dict[tuple[Term | Theorem, ...], Structure] = {}

    @contextmanager
    def _working(self, units: float) -> Iterator[None]:
        self.session.allowed = self.session.spent + units
        self.is_exhausted = False
        token = ORACLE.set(self.session.oracle)
        try:
            with ctx.workprec(_PRECISION):
                yield
            self.is_exhausted = True
        except (OutOfBudget, RecursionError, ArithmeticError, Rejected, Circular):
            for context in self._contexts.values():
                context.recover()
        finally:
            ORACLE.reset(token)

    def _context(self, given: Sequence[Term | Theorem]) -> Context:
        """The context of these facts. Learning them has a budget of its own, since no goal can shorten that."""
        if tuple(given) not in self._contexts:
            session, context = self.session, Context(self.session, side_question)
            left, session.allowed = session.allowed - session.spent, session.spent + _WORK_FOR_FACTS
            context.learn(*(assume(g) if isinstance(g, Term) else g for g in given))
            session.allowed = session.spent + left
            self._contexts[tuple(given)] = context
        return self._contexts[tuple(given)]

    def _in_rounds(self, context: Context, goal: Term, most_depth: int) -> Theorem | None:
        """Run ever deeper searches. Those that ran out of work are repeated with twice as much."""
        session, work = self.session, _FIRST_ROUND
        searches = [TacticSearch(min(s.depth, most_depth), s.effort) for s in _SEARCHES]
        while searches:
            unfinished = []
            for search in searches:
                session.round_ends = session.spent + work * (2 if search.depth else 1)
                if theorem := search(context, goal):
                    return theorem
                unfinished += [search] * (session.spent > session.round_ends)
            searches, work = unfinished[-3:], 2 * work
        return None

    def join_up(self, given: Sequence[Term], goal: Term, units: float) -> Theorem | None:
        with self._working(units):
            return at_face_value(self.session, given, goal)
        return None

    def by_logic_alone(self, given: Sequence[Term | Theorem], goal: Term) -> Theorem | None:
        """Prove the goal with each quantified statement as a bare truth value. That suffices to unfold `Exists`."""
        with self._working(_FIRST_ROUND):
            facts = [assume(g) if isinstance(g, Term) else g for g in given]
            return self.session.ask(goal, facts, LIGHT.z3_steps)
        return None

    def contradicts(self, given: Sequence[Term], units: float) -> bool:
        with self._working(units):
            return Structure(self.session, list(map(assume, given))).is_contradictory()
        return False

    def _structure(self, given: Sequence[Term | Theorem]) -> Structure:
        if tuple(given) not in self._structures:
            facts = [assume(g) if isinstance(g, Term) else g for g in given]
            self._structures[tuple(given)] = Structure(self.session, facts)
        return self._structures[tuple(given)]

    def fails_on_an_instance(self, given: Sequence[Term | Theorem], goal: Term) -> bool:
        with self._working(_FIRST_ROUND):
            return self._structure(given).screen.fails(goal)
        return False

    def by_structure(self, given: Sequence[Term | Theorem], goal: Term, units: float) -> Theorem | None:
        """Prove each conjunct in turn by `search/structure/`. What is proved stays known for later goals."""
        with self._working(units):
            structure, proofs = self._structure(given), []
            for part in conjuncts(goal):
                self.goal_left = part
                is_routine = part is not conjuncts(goal)[-1] or _is_a_sign(part)
                theorem = (structure.at_once(part) if is_routine else None) or structure.prove(part)
                if theorem is None:
                    return None
                structure.learn(theorem)
                proofs.append(theorem)
            return gather(goal, *proofs)
        return None

    def prove(
        self, given: Sequence[Term | Theorem], goal: Term, units: float, most_depth: int = 9
    ) -> Theorem | None:
        """Prove each conjunct in turn by the tactics. A later conjunct may use the earlier ones."""
        with self._working(units):
            context, proofs = self._context(given), []
            for part in conjuncts(goal):
                self.goal_left = part
                if (theorem := _routine(context, part)) is None:
                    if (theorem := self._in_rounds(context, part, most_depth)) is None:
                        return None
                    if part.op in ("ForAll", "Integrable"):
                        context.learn(theorem)
                proofs.append(theorem)
            return gather(goal, *proofs)
        return None


def _is_a_sign(formula: Term) -> bool:
    core = core_of(formula)
    return core.op == "Integer" or (core.op in (">", ">=", "!=") and core.args[1] is ZERO)


def _routine(context: Context, goal: Term) -> Theorem | None:
    """A quick proof of a range or a sign at every index, or None.

    The result is not added to the facts, because each new fact makes the context enter the index again.
    """
    if goal.op != "ForAll" or not names(goal).isdisjoint(("Integrable", "integral", "Pr")):
        return None
    return None if is_deep(context, goal) else _at_once(context, goal)


def _at_once(context: Context, goal: Term) -> Theorem | None:
    match goal.op:
        case "ForAll":
            return context.for_all(goal, lambda x: body_at(goal, x), _at_once)
        case "Implies":
            condition, consequence = goal.args
            anyway = _at_once(context, consequence)
            return anyway and discharge(condition, anyway)
    return context.quick(goal)
