"""One problem to one verdict: look for a counterexample and for a proof in turn, with growing effort."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from occam_sym.checking.result import Result
from occam_sym.clock import deadline_after
from occam_sym.errors import InputError
from occam_sym.kernel import statement
from occam_sym.kernel.axioms import AXIOMS, axiom
from occam_sym.kernel.certificate import write_proof
from occam_sym.kernel.meaning import asserted, meaning
from occam_sym.kernel.theorem import Theorem
from occam_sym.library import proofs
from occam_sym.library.guessing import guessed
from occam_sym.library.hints import Hint
from occam_sym.search import conditions
from occam_sym.search.core.session import BY_SHAPE, Lemma, OutOfBudget
from occam_sym.search.dependence import dependence_note
from occam_sym.search.focus import has_structure, in_focus, is_beyond_tactics, is_worked_out, near
from occam_sym.search.proving import Proving
from occam_sym.search.refuter import find_point, find_witness
from occam_sym.search.structure.matching import functions
from occam_sym.search.vacuity import against_laws, telling_instances
from occam_sym.syntax.printing import show
from occam_sym.terms.binding import bound_over, canonical, for_all, same
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import FALSE, Term, conjuncts

# For each second of the timeout. Together they take about two thirds of it on a laptop.
_PROOF_WORK, _WITNESS_EFFORT = 600, 4
_FIRST_TRY, _SECOND_EFFORT = 800, 10  # a proof that takes this much work is interrupted for a second look
_SIDE_WORK, _LEAST_WORK = 300, 25
_SHARE_FOR_CONDITIONS = 0.6  # of the work, so that many of them do not starve the proof itself
_STRUCTURE_WORK, _CONSISTENCY_SECONDS = 1000, 0.3
_LONGEST_GOAL = 200


def decide(
    problem: Problem,
    timeout: float = 10,
    *,
    hints: Sequence[Hint] = (),
    refute: bool = True,
    guidance: bool = True,
) -> Result:
    """The verdict on one problem.

    Tests of soundness turn off `refute` and `guidance`, which leaves only the kernel to stop a false proof.
    """
    attempt = _Attempt(problem, timeout, list(hints), refute, guidance)
    effort = round(timeout * _WITNESS_EFFORT)
    return (
        attempt.refuted(1)
        or attempt.check_consistency()
        or attempt.joined_up()
        or attempt.by_structure()
        or attempt.settle_conditions()
        or attempt.proved()
        or attempt.refuted(min(_SECOND_EFFORT, 2 + effort))
        or attempt.refuted(_SECOND_EFFORT + 1 + effort)
        or attempt.unknown()
    )


def decide_step(problem: Problem, timeout: float = 1) -> Result:
    """The verdict on a paper's step, whose facts are mostly irrelevant: proved, conditional or unknown.

    No counterexample is looked for. Facts that contradict each other are no error here, and give no proof.
    """
    attempt = _Attempt(problem, timeout, [], refute=False, guidance=True)
    if attempt.proving.fails_on_an_instance(statement.hypotheses(problem), meaning(problem.claim)):
        return Result("unknown", problem, reason="it does not seem to follow from the facts at hand")
    attempt.settle_step_conditions()
    theorem = attempt.step_theorem()
    if theorem is None:
        return attempt.unknown()
    used = _used(problem, theorem)
    needed = replace(problem, assumptions=tuple(problem.assumptions[n] for n in used))
    if attempt.is_contradictory(conditions.under(needed, attempt.conditions)):
        return Result("unknown", problem, reason="the facts that would prove it contradict each other")
    return attempt.result_of(theorem)


def check_consistency(problem: Problem, timeout: float) -> None:
    """Raises `InputError` if the assumptions are found to contradict each other."""
    _Attempt(problem, timeout, [], refute=False, guidance=True).check_consistency()


def _used(problem: Problem, theorem: Theorem) -> tuple[int, ...]:
    """The assumptions that give the theorem's hypotheses. If two give the same hypothesis, the simpler counts."""
    parts = [set(map(canonical, conjuncts(asserted(a)))) for a in problem.assumptions]
    needed = theorem.hypotheses - set(map(canonical, statement.hypotheses(replace(problem, assumptions=()))))
    sources = ([n for n, given in enumerate(parts) if hypothesis in given] for hypothesis in needed)
    return tuple(
        sorted({min(group, key=lambda n: problem.assumptions[n].size) for group in sources if group})
    )


def _lemmas(hints: Sequence[str]) -> list[Lemma]:
    """The library, with the hinted lemmas among the first to be tried."""
    for hint in hints:
        if hint not in proofs.statements() and hint not in AXIOMS:
            near = "".join(
                f"; did you mean {name}?" for name in get_close_matches(hint, proofs.statements(), 1)
            )
            raise InputError(f"the library has no lemma {hint!r}{near}")
    return [replace(x, level=min(x.level, 2)) if x.name in hints else x for x in proofs.lemmas()]


def _completed(hint: Hint, problem: Problem) -> Hint:
    """Give a hint that is a bare name values for the lemma's symbols, unless the lemma has triggers."""
    lemma = next((x for x in proofs.lemmas() if x.name == hint.name), None)
    if lemma and lemma.triggers and lemma.level != BY_SHAPE:
        return hint
    schema = (lemma.theorem() if lemma else axiom(hint.name)).conclusion
    return guessed(hint.name, schema, meaning(problem.claim), list(map(meaning, problem.assumptions))) or hint


class _Attempt:
    def __init__(
        self, problem: Problem, timeout: float, hints: list[Hint], refute: bool, guidance: bool
    ) -> None:
        self.problem = self.narrowed = problem
        lemmas = _lemmas([hint.name for hint in hints])  # loaded once, and not on the first claim's time
        self.refute, self.deadline = refute, deadline_after(timeout)
        self.work = timeout * _PROOF_WORK
        self.side_work = min(_SIDE_WORK, self.work / 6)
        self.proving = Proving(lemmas, self.deadline, guidance)
        hints = [hint if hint.values or hint.ranges else _completed(hint, problem) for hint in hints]
        self.instances = [hint.instance(self.proving.session) for hint in hints if hint.values or hint.ranges]
        self.conditions: list[Term] = []
        self.has_structure = has_structure(*problem.terms())
        self.is_hopeless = False
        self.efforts: set[int] = set()
        self.refutation: Result | None = None

    def refuted(self, effort: int) -> Result | None:
        if self.refute and self.refutation is None and effort not in self.efforts:
            self.efforts.add(effort)
            found = find_witness(self.problem, effort, self.deadline)
            self.refutation = Result("refuted", self.problem, found.witness, found.sides) if found else None
        return self.refutation

    def _look_again(self) -> None:
        if self.refuted(_SECOND_EFFORT):
            raise OutOfBudget

    def _given(self) -> list[Term | Theorem]:
        return [*statement.hypotheses(self.narrowed), *self.instances]

    def _has_a_point(self, problem: Problem, effort: int) -> bool:
        return find_point(problem, effort, self.deadline) is not None

    def check_consistency(self) -> Result | None:
        if self._has_a_point(self.problem, 1):
            return None
        # Neither the class nor a probability space is empty.
        bound = dict.fromkeys(
            b for b in bound_over(*self.problem.assumptions) if b[1].op in ("class", "measure")
        )
        absurd = for_all(reversed(bound), FALSE)
        given = statement.hypotheses(self.problem)
        if self.proving.prove(given, absurd, 2 * self.side_work, most_depth=2):
            raise InputError("the assumptions contradict each other", "assumptions")
        if any(self.proving.prove(given, f, self.side_work / 2, 0) for f in against_laws(self.problem)):
            advice = "they hold only where they are defined, and so rule out a count that can occur"
            raise InputError(f"the assumptions contradict a law: {advice}", "assumptions")
        instances = telling_instances(self.problem)
        if instances and self.proving.prove([*given, *instances], FALSE, self.side_work, most_depth=0):
            advice = "limit one that is meant for some indices only, as in ForAll((i, 1, n), ...)"
            raise InputError(f"the assumptions contradict each other at some index: {advice}", "assumptions")
        return None

    def joined_up(self) -> Result | None:
        given, goal = statement.hypotheses(self.problem), statement.goal(self.problem)
        theorem = self.proving.join_up(given, goal, self.side_work)
        return self._accepted(theorem) if theorem else None

    def by_structure(self) -> Result | None:
        theorem = self._by_structure(statement.goal(self.narrowed), min(_STRUCTURE_WORK, self.work / 2))
        return self._accepted(theorem) if theorem else None

    def _by_structure(self, goal: Term, units: float) -> Theorem | None:
        return self.proving.by_structure(self._given(), goal, units) if self.has_structure else None

    def settle_step_conditions(self) -> None:
        for requirement in conditions.requirements(self.problem):
            given = self._given()
            units = 2 * (self.work if is_worked_out(requirement) else self.side_work)
            if not self.proving.by_structure(given, requirement, units) and not (
                not functions(requirement)
                and not self.proving.fails_on_an_instance(given, requirement)
                and self.proving.prove(near(given, requirement), requirement, self.side_work, 2)
            ):
                self.conditions.append(conditions.plainest(requirement))
                self.narrowed = conditions.under(self.problem, self.conditions)

    def step_theorem(self) -> Theorem | None:
        given, goal = self._given(), statement.goal(self.narrowed)
        proving, is_elementary = self.proving, not has_structure(goal)
        return (
            proving.by_structure(given, goal, self.work / (10 if is_elementary else 1))
            or (None if is_beyond_tactics(goal) else proving.prove(near(given, goal), goal, self.work))
            or (proving.by_structure(given, goal, self.work) if is_elementary else None)
        )

    def is_contradictory(self, problem: Problem) -> bool:
        """Whether the conditions contradict the assumptions, or merely assume the claim. A contradiction may be
        missed.
        """
        self.proving.session.deadline = self.deadline = deadline_after(_CONSISTENCY_SECONDS)
        if any(same(c, problem.claim) for c in self.conditions):
            return True
        given, instances = statement.hypotheses(problem), telling_instances(problem)
        if instances and self.proving.prove(instances, FALSE, self.side_work / 2, most_depth=0):
            return True
        return self.proving.contradicts(given, self.side_work)

    def settle_conditions(self) -> Result | None:
        """Take as conditions those requirements for being defined that do not follow from the assumptions."""
        needed = conditions.requirements(self.problem)
        session = self.proving.session
        end = session.spent + self.work * _SHARE_FOR_CONDITIONS
        # Most requirements follow, and a try that is cut short loses their shared work. So the first try is long.
        while needed and session.spent < end:
            if not self.proving.prove(self._given(), needed[0], self.side_work, most_depth=1):
                break
            del needed[0]
        for left, requirement in zip(range(len(needed), 0, -1), needed, strict=True):
            self._require(requirement, (end - session.spent) / left**0.5)
        for requirement in conditions.for_exchange(self.problem) if self.conditions else ():
            self._require(requirement, self.side_work)
        return None

    def _require(self, requirement: Term, most_work: float) -> None:
        if not self._follows(requirement, most_work):
            self.conditions.append(conditions.plainest(requirement))
            self.narrowed = conditions.under(self.problem, self.conditions)

    def _follows(self, requirement: Term, most_work: float) -> bool:
        """Whether the requirement follows. A try that was cut short is repeated with more work.

        Otherwise a condition that is hard to prove would be reported as missing.
        """
        work = self.side_work if is_beyond_tactics(requirement) else _LEAST_WORK
        if self._by_structure(requirement, _STRUCTURE_WORK if is_worked_out(requirement) else work):
            return True
        if self.proving.prove(self._given(), requirement, _LEAST_WORK, most_depth=2):
            return True
        if self.proving.is_exhausted or most_work <= _LEAST_WORK:
            return False
        if self.refute and find_witness(
            replace(self.narrowed, claim=requirement), 1, self.deadline, simplest=False
        ):
            return False
        return bool(
            self.proving.prove(self._given(), requirement, min(most_work, 4 * _SIDE_WORK), most_depth=2)
        )

    def proved(self) -> Result | None:
        if self.conditions and (result := self.by_structure()):
            return result
        session, goal = self.proving.session, statement.goal(self.narrowed)
        session.interlude, end = (session.spent + _FIRST_TRY, self._look_again), session.spent + self.work
        tries = (
            self.proving.prove(given, goal, share * (end - session.spent))
            for given, share in in_focus(self._given(), goal)
            if self.refutation is None
        )
        if (theorem := next(filter(None, tries), None)) is None:
            self.is_hopeless = self.proving.is_exhausted
            return None
        return self._accepted(theorem)

    def _accepted(self, theorem: Theorem) -> Result | None:
        if self.conditions and (
            any(same(c, self.problem.claim) for c in self.conditions)
            or not any(self._has_a_point(self.narrowed, effort) for effort in (1, 5))
        ):
            self.is_hopeless = True
            return None
        return self.result_of(theorem)

    def result_of(self, theorem: Theorem) -> Result:
        statement.accept(self.narrowed, theorem, proofs.statements())
        return Result(
            "conditional" if self.conditions else "proved",
            self.problem,
            conditions=tuple(map(show, self.conditions)),
            rests_on=foundations(theorem),
            used=_used(self.problem, theorem),
            proof=write_proof(theorem, self.narrowed),
        )

    def unknown(self) -> Result:
        proving = self.proving
        tried = ", ".join(["a search for a counterexample"] * self.refute + list(proving.session.tried))
        notes = [dependence_note(self.problem)]
        if self.conditions:
            notes.append(f"it is not known to be defined: that needs {', '.join(map(show, self.conditions))}")
        if proving.goal_left is not None:
            left = show(proving.goal_left)
            notes.append(
                f"left to prove: {left if len(left) <= _LONGEST_GOAL else left[:_LONGEST_GOAL] + '...'}"
            )
        notes.append(tried and f"tried {tried}")
        if not self.is_hopeless:
            notes.append("the time limit ended the search")
        return Result("unknown", self.problem, reason="; ".join(filter(None, notes)))


def foundations(theorem: Theorem) -> tuple[str, ...]:
    lemmas = proofs.behind(step.args[0] for step in theorem.steps() if step.rule == "cite")
    axioms = set(statement.axioms_behind(theorem.steps()))
    return (*lemmas, *sorted(axioms.union(*(proofs.index()[name]["axioms"] for name in lemmas))))
