"""The steps of a derivation before they are checked, and their checking."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal

from occam_sym.checking.api import DEFAULT_TIMEOUT, SHARED_WORKER
from occam_sym.checking.decide import decide
from occam_sym.checking.premises import Premise
from occam_sym.checking.result import Result, Verdict
from occam_sym.checking.setting import Formula, Setting
from occam_sym.checking.steps import Step, unread
from occam_sym.checking.workers import Job, Workers, checked_timeout
from occam_sym.errors import InputError
from occam_sym.library.hints import Hint
from occam_sym.syntax.printing import show, show_law
from occam_sym.terms.declarations import Source
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import TRUE, Term

SERIALS = count()


@dataclass(eq=False, repr=False)
class Claim:
    """One step as its author stated it. `written` and `problem` are None if it could not be read."""

    file: str
    line: int
    setting: Setting
    label: str = ""
    reason: str = ""
    cite: str = ""  # the source of a step that is taken on trust
    expect: Literal["refuted"] | None = None
    text: str = ""
    written: Term | None = None  # with the names that `let` gave
    local: tuple[Term, ...] = ()  # the assumptions of this step alone
    problem: Problem | None = None
    hints: tuple[Hint, ...] = ()  # library lemmas
    premises: tuple[tuple["Claim", Premise], ...] = ()
    settled: Result | InputError | None = None  # what was clear without any search
    serial: int = field(default_factory=lambda: next(SERIALS))  # larger than that of every step it uses
    checked: dict[float, Step] = field(default_factory=dict)  # by timeout

    @property
    def name(self) -> str:
        return self.label or f"{self.file}:{self.line}"

    def at(self, values: Mapping[Formula, Formula] | None = None, /, **named: Formula) -> "Instance":
        """This step with values for its variables, for use in `by=`."""
        return Instance(self, {**(values or {}), **named})

    @property
    def statement(self) -> Any:
        """The claim as a SymPy relation, with definitions expanded. Substituting into it never evaluates it."""
        from occam_sym.symbolic.relations import kept

        if self.written is None:
            raise self._fault()
        return kept(self._in_sympy(self.setting.expanded(Source(self.written)).term))

    @property
    def assumptions(self) -> list[Any]:
        """The assumptions that bear on this step, in SymPy. With `integers` and `laws`, they are what `prove` needs."""
        return [self._in_sympy(assumption) for assumption in self._readable().assumptions]

    @property
    def integers(self) -> list[str]:
        return sorted(self._readable().integers)

    @property
    def laws(self) -> list[str]:
        bare = [show(d.variable.term) for d in self.setting.random if not d.binomial]
        return [*map(show_law, self._readable().laws), *bare]

    @property
    def result(self) -> Result:
        """The result of the last check. A step that has not been checked is checked now."""
        if not self.checked:
            list(check_claims([self], DEFAULT_TIMEOUT, SHARED_WORKER))
        return next(reversed(self.checked.values())).result

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    def _readable(self) -> Problem:
        if self.problem is None:
            raise self._fault()
        return self.problem

    def _fault(self) -> InputError:
        return self.settled if isinstance(self.settled, InputError) else InputError("the step is unread")

    def _in_sympy(self, term: Term) -> Any:
        from occam_sym.symbolic import to_sympy

        return to_sympy(term, self.setting.symbols, holds=self.setting.holds)

    def __repr__(self) -> str:
        return f"<{self.name}: {self.text if self.written is None else show(self.written)}>"

    def _repr_markdown_(self) -> str:
        return self.result._repr_markdown_()


@dataclass(frozen=True)
class Instance:
    claim: Claim
    values: Mapping[Formula, Formula]


def check_claims(claims: Sequence[Claim], timeout: float, workers: Workers) -> Iterator[Step]:
    """A checked step for each of `claims`, in the order they were stated.

    All claims go to the workers at once, as if the steps that they use will hold. A claim that turns out to use a
    failed step is decided again without that step.
    """
    checked_timeout(timeout)
    wanted, ordered = set(claims), with_all_they_use(claims)
    unsettled = dict.fromkeys(c for c in ordered if c.settled is None and timeout not in c.checked)
    outcomes = workers.run(_job(claim, claim.premises, timeout) for claim in unsettled)
    for claim in ordered:
        if timeout not in claim.checked:
            sound = [(c, p) for c, p in claim.premises if c.checked[timeout].verdict in ("proved", "assumed")]
            outcome = next(outcomes) if claim in unsettled else claim.settled
            if claim in unsettled and len(sound) < len(claim.premises):
                [outcome] = workers.run([_job(claim, sound, timeout)])
            claim.checked[timeout] = _step(claim, outcome, [earlier for earlier, _ in sound], timeout)
        if claim in wanted:
            yield claim.checked[timeout]


def with_all_they_use(claims: Sequence[Claim]) -> list[Claim]:
    found, waiting = set(claims), list(claims)
    while waiting:
        new = {earlier for earlier, _ in waiting.pop().premises} - found
        found |= new
        waiting += new
    return sorted(found, key=lambda claim: claim.serial)


def _job(claim: Claim, premises: Sequence[tuple[Claim, Premise]], timeout: float) -> Job[Any]:
    searches = 1 + bool(premises) + sum(premise.obligation is not TRUE for _, premise in premises)
    on_trust = any(earlier.cite for earlier in with_all_they_use([c for c, _ in premises]))
    arguments = claim.problem, [p for _, p in premises], claim.hints, timeout, on_trust
    return Job(_settle, arguments, timeout * searches)


def _settle(
    problem: Problem, premises: Sequence[Premise], hints: Sequence[Hint], timeout: float, on_trust: bool
) -> tuple[Result, list[bool]]:
    """The result, and for each premise whether its obligation was proved."""

    def with_facts(claim: Term, met: Sequence[bool]) -> Problem:
        facts = [premise.fact for premise, is_met in zip(premises, met, strict=True) if is_met]
        return replace(problem, claim=claim, assumptions=tuple(dict.fromkeys([*problem.assumptions, *facts])))

    met = [premise.obligation is TRUE for premise in premises]
    for n, premise in enumerate(premises):  # each may lean on those that are met by then
        met[n] = met[n] or decide(with_facts(premise.obligation, met), timeout).verdict == "proved"
    result = decide(with_facts(problem.claim, met), timeout, hints=hints)
    if result.verdict == "unknown" and any(met):
        # Showing that a witness meets the facts is hard, and needless if they are proved.
        alone = decide(problem, timeout, hints=hints, refute=not on_trust)
        result = result if alone.verdict == "unknown" else alone
    return result, met


def _step(claim: Claim, outcome: Any, sound: list[Claim], timeout: float) -> Step:
    result, met = outcome if isinstance(outcome, tuple) else (outcome, [True] * len(sound))
    bad_input = isinstance(result, InputError)
    used = [earlier for earlier, is_met in zip(sound, met, strict=True) if is_met]
    notes = [
        f"{c.name} was not used, as it is {c.checked[timeout].verdict}"
        for c, _ in claim.premises
        if c not in sound
    ]
    notes += [
        f"{earlier.name} was not used, as its assumptions are not proved for these values"
        for earlier, is_met in zip(sound, met, strict=True)
        if not is_met
    ]
    result = unread(result) if bad_input else result
    result = replace(
        result,
        problem=result.problem or claim.problem,
        reason="; ".join(filter(None, [result.reason, *notes])),
    )
    used = used if result.verdict in ("proved", "conditional") else []
    trusted = [name for c in used for name in ([c.name] if c.cite else c.checked[timeout].assumed)]
    return Step(
        claim.file,
        claim.line,
        result,
        reading=show(claim.problem.claim) if claim.problem else "",
        source=claim.text,
        label=claim.label,
        reason=claim.cite or claim.reason,
        expected=claim.expect,
        uses=tuple(dict.fromkeys(earlier.name for earlier in used)),
        assumed=tuple(dict.fromkeys(trusted)),
        bad_input=bad_input,
    )
