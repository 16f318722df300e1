"""A bound's proof: one kernel theorem from its setting alone, and its steps as a `Derivation`."""

import math
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from occam_sym.bounds.entry import AtValue, Entry, SideFact, Step, UseBound
from occam_sym.bounds.rewriting import AnyEntry, is_plain
from occam_sym.bounds.scope import Scope, Unproved, by_arithmetic
from occam_sym.checking.api import proves_quickly
from occam_sym.checking.claims import Claim
from occam_sym.checking.decide import foundations
from occam_sym.checking.derivation import Derivation, collect
from occam_sym.checking.hinting import hint_in
from occam_sym.checking.premises import Premise
from occam_sym.checking.result import Result
from occam_sym.checking.scripts import load_derivations
from occam_sym.checking.setting import Setting
from occam_sym.errors import InputError
from occam_sym.kernel import statement
from occam_sym.kernel.certificate import write_proof
from occam_sym.kernel.logic import assume, discharge, generalise, instance
from occam_sym.kernel.meaning import asserted, meaning
from occam_sym.kernel.theorem import Theorem
from occam_sym.library import proofs
from occam_sym.search.proving import Proving
from occam_sym.syntax import parse, read, show
from occam_sym.terms.binding import body_at
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import OUTCOME, TRUE, Term, all_of, conjuncts, var

# The wheel carries a copy of derivations/; a checkout has only the original.
_INSTALLED, _ORIGINAL = Path(__file__).with_name("derivations"), Path(__file__).parents[2] / "derivations"
_LONGEST_GOAL = 300


class Proved(NamedTuple):
    step: Step
    problem: Problem  # its assumptions are the setting's, and what that cites
    theorem: Theorem

    @property
    def result(self) -> Result:
        proof = write_proof(self.theorem, self.problem)
        return Result("proved", self.problem, rests_on=foundations(self.theorem), proof=proof)


_PROVED: WeakKeyDictionary[Entry, list[Proved]] = WeakKeyDictionary()


def proved_steps(bound: Entry) -> list[Proved]:
    """Each step as the kernel has accepted it. The last is the claim. A step that stays open raises InputError."""
    if bound not in _PROVED:
        _PROVED[bound] = _Prover(bound).steps()
    return _PROVED[bound]


def checked(bound: AnyEntry) -> AnyEntry:
    proved_steps(bound)
    return bound


class _Prover:
    def __init__(self, bound: Entry) -> None:
        self.bound, self.setting = bound, _setting(bound)
        self.cited = [read(text) for text in bound.setting.cited]
        self.claims: dict[str, Term] = {}

    def steps(self) -> list[Proved]:
        scope, found = Scope(), []
        scope.learn(*map(assume, statement.hypotheses(self._problem(self.bound.claim))))
        for step in _written_steps(self.bound):
            problem = self._problem(step.claim)
            try:
                scope.learn(self._established(scope, problem.claim, step))
                theorem = scope.prove(statement.goal(problem))
            except Unproved as error:
                raise _open_step(step, error.goal) from None
            problem = replace(problem, assumptions=self._problem(self.bound.claim).assumptions)
            statement.accept(problem, theorem, proofs.statements())
            found.append(Proved(step, problem, theorem))
        return found

    def _problem(self, claim: str) -> Problem:
        return self.setting.problem(read(claim), *self.cited)

    def _established(self, scope: Scope, claim: Term, step: Step) -> Theorem:
        """The step's claim, with its reasons applied inside the quantifiers and conditions that it starts with."""
        if claim.op == "ForAll" and step.by:
            point, inner = scope.entering(claim)
            return generalise(point, claim.args[1], self._established(inner, body_at(claim, point), step))
        if claim.op == "Implies" and step.by:
            condition = meaning(claim.args[0])
            return discharge(condition, self._established(scope.supposing(condition), claim.args[1], step))
        known, inner = [], Scope(scope)
        for reason in step.by:
            if isinstance(reason, AtValue):
                inner.add_point(reason.name, self._term(reason.value))
            elif isinstance(reason, Step):
                known += conjuncts(asserted(self._problem(_filled(self.bound, reason).claim).claim))
            else:
                inner.learn(theorem := inner.applied(self._rule(reason)))
                known += conjuncts(theorem.conclusion)
        return inner.prove(asserted(claim), known)

    def _rule(self, reason: UseBound | SideFact | str) -> Theorem:
        if isinstance(reason, str):
            hint = replace(hint_in(self.setting, reason), ranges=())
            return instance(hint.instance(Proving(proofs.lemmas(), math.inf).session), var("s"), OUTCOME)
        if isinstance(reason, SideFact):
            symbols = list(map(parse, reason.values))
            if not (theorem := reason.theorem or by_arithmetic(_with_definedness(parse(reason.claim)))):
                raise Unproved(parse(reason.claim))
        else:
            _, problem, theorem = proved_steps(reason.bound)[-1]
            theorem = discharge(all_of(statement.hypotheses(problem)), theorem)
            symbols = [_at_the_outcome(parse(text), _setting(reason.bound)) for text in reason.values]
        values = map(self._term, reason.values.values())
        return instance(theorem, *(term for pair in zip(symbols, values, strict=True) for term in pair))

    def _term(self, text: str) -> Term:
        return meaning(_at_the_outcome(self.setting.expanded(read(text)).term, self.setting))


def _open_step(step: Step, goal: Term) -> InputError:
    advice = "; if that is a condition of the bound, give it as `assume`" * (
        is_plain(goal) and goal.op in RELATIONS
    )
    return InputError(
        f'the step "{step.why}" is not proved; left to prove: {show(goal)[:_LONGEST_GOAL]}{advice}'
    )


def _with_definedness(implication: Term) -> Term:
    return implication.with_args(map(asserted, implication.args))


def _at_the_outcome(term: Term, setting: Setting) -> Term:
    """The term as the kernel writes it, with the outcome as the last argument of each random variable."""
    args = [_at_the_outcome(arg, setting) for arg in term.args]
    if term.op in ("var", *FREE_FUNCTIONS) and any(d.variable.term.name == term.name for d in setting.random):
        return Term("call" if term.op == "var" else term.op, [*args, OUTCOME], term.name)
    return term.with_args(args)


def _filled(bound: Entry, step: Step) -> Step:
    if "{failure}" in step.claim:
        step = step._replace(claim=step.claim.replace("{failure}", show(bound.guarantee.failure)))
    return step._replace(claim=step.claim.replace("{claim}", bound.claim))


def _written_steps(bound: Entry) -> list[Step]:
    steps = [_filled(bound, step) for step in bound.proof.steps]
    if steps and parse(steps[-1].claim) is parse(bound.claim):
        return steps
    return [*steps, Step(bound.claim, bound.proof.why, tuple(steps))]


def _setting(bound: Entry) -> Setting:
    setting = Setting(proves_quickly)
    setting.declare_integers(bound.setting.integer)
    setting.declare_random(bound.setting.random)
    for symbol, value in {**bound.setting.let, **bound.let}.items():
        setting.define(symbol, value, symbol)
    setting.assume(bound.setting.assume)
    return setting


def declared(bound: Entry) -> Derivation:
    """The bound's setting, with no steps yet."""
    found = Derivation(bound.title)
    found.setting = _setting(bound)
    return found


def derivation(bound: Entry) -> Derivation:
    if bound.proof.file:
        path = (_INSTALLED if _INSTALLED.is_dir() else _ORIGINAL) / bound.proof.file
        return collect(next(d for d in derivations_in(path) if any(c.label == bound.name for c in d.claims)))
    found = Derivation(bound.title)
    _add_steps(found, bound, {}).label = bound.name
    for number, claim in enumerate(found.claims, 1):
        claim.file, claim.line = bound.name, number  # a place in this module would tell the reader nothing
    return found


def _add_steps(found: Derivation, bound: Entry, added: dict[Entry, Claim]) -> Claim:
    """Add the bound's steps, after the steps of the bounds that it uses, each in its own setting."""
    steps = proved_steps(bound)
    parents = [reason.bound for proved in steps for reason in proved.step.by if isinstance(reason, UseBound)]
    for parent in (parent for parent in parents if parent not in added):
        added[parent] = _add_steps(found, parent, added)
    found.setting = _setting(bound)
    earlier = [found.step(text, label=source, cite=source) for text, source in bound.setting.cited.items()]
    for proved in steps:
        claim = found.step(proved.step.claim, proved.step.why)
        claim.settled = proved.result
        used = [*(added[parent] for parent in parents), *earlier] if proved is steps[-1] else []
        claim.premises = tuple((step, Premise(TRUE)) for step in used)
        earlier.append(claim)
    return earlier[-1]


def derivations_in(path: Path) -> list[Derivation]:
    """The derivations that the file makes, if it runs to its end."""
    derivations, failure = load_derivations(path)
    if failure:
        raise failure[1].at(f"{path}:{failure[0]}")
    return derivations
