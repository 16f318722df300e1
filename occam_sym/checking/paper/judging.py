"""Judges one reading of a step. A witness refutes it only if nothing in the text can answer the witness."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from occam_sym.balls.evaluate import decide_closed
from occam_sym.checking.paper import conditions
from occam_sym.checking.paper.benefit_of_doubt import (
    Granted,
    holds_by_another_convention,
    with_benefit_of_doubt,
)
from occam_sym.checking.paper.cache import postponing
from occam_sym.checking.paper.proving import (
    Attempt,
    attempts,
    may_be_undefined,
    with_definedness,
    with_fewest_results,
    with_more_fixed,
    with_own_facts,
)
from occam_sym.checking.paper.records import Finding, Request, finding_of, needing
from occam_sym.checking.paper.searches import check_consistency, decide, decide_step
from occam_sym.checking.paper.slips.closed import fails_on_more_instances
from occam_sym.checking.paper.slips.findings import flag_of
from occam_sym.checking.result import Result
from occam_sym.errors import InputError
from occam_sym.reader.elaboration.obligation import Obligation
from occam_sym.reader.meaning.forms import equated
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import INFINITY, REALS, Term, all_of, apply, subterms

QUICK_TIMEOUT, FULL_TIMEOUT = 1.0, 10.0  # for a step with undeclared symbols, and for one with none
MOST_SEARCHES, SHARES = 5, 3  # a declared step has had its time once, so each later search gets a share


class Judge:
    def __init__(self, request: Request) -> None:
        self.request, self.situation = request, request.situation
        self.plain = list(attempts(self.situation, self.situation.cited))
        self.whole = self.plain[-1]
        self.is_declared = not self.whole.obligation.undeclared
        self.timeout = request.timeout or (FULL_TIMEOUT if self.is_declared else QUICK_TIMEOUT)
        self.searched: list[tuple[Attempt, Result]] = []
        self.informed: list[Attempt] = []  # those with earlier results, once they have been asked for
        self.is_late = False
        self._results: dict[Problem, Result] = {}

    def examined(self) -> Finding:
        finding, setting = self.verdict(), self.request.setting
        if setting is None or finding.tested or finding.result.verdict == "proved":
            return finding
        tried = list(dict.fromkeys([*self.plain, *self.informed, *(attempt for attempt, _ in self.searched)]))
        timeout = self.timeout / SHARES if self.is_declared else self.timeout
        flag = flag_of(self.situation, setting, tried, self.whole, finding.result, timeout)
        may_be_true = finding.result.verdict != "refuted" and not self.is_declared
        if flag and flag.slip.instance and may_be_true and holds_by_another_convention(self.situation):
            flag = None
        # An edit that mends the step shows nothing if the step also holds as its author probably meant it.
        may_be_true &= flag is None or flag.slip.kind == "near-miss"
        granted = with_benefit_of_doubt(self.situation) if may_be_true else None
        if granted and not (flag and setting.introduced and fails_on_more_instances(granted.attempt)):
            return self._granting(granted, finding)
        if flag is None:
            return finding
        context = flag.context if finding.result.verdict == "unknown" else finding.context
        return replace(finding, slip=flag.slip, repair=flag.repair, context=context)

    def _granting(self, granted: Granted, strict: Finding) -> Finding:
        attempt = granted.attempt
        is_no_shorter = 0 < len(strict.result.conditions) <= len(granted.conditions)
        result = Result("unknown") if is_no_shorter else self._search(attempt)
        if result.verdict == "unknown" and strict.result.verdict == "conditional":
            context = tuple(dict.fromkeys([*strict.context, *granted.evidence]))
            return replace(
                strict, context=context, tested=attempt.trial.tested * (not attempt.obligation.needs)
            )
        found = finding_of(attempt.obligation, result, attempt.trial.tested)
        found = replace(found, context=tuple(dict.fromkeys([*found.context, *granted.evidence])))
        if result.verdict == "unknown":
            reason = f"it was tested given that {'; '.join(granted.conditions)}" * bool(granted.conditions)
            return replace(found, result=replace(result, reason=reason or result.reason))
        return needing(found, granted.conditions)

    def verdict(self) -> Finding:
        if self.is_declared and self.whole.obligation.is_exact:
            self.is_late = not self.whole.trial.failure
            with postponing(self.request.is_first_look and self.is_late):
                if finding := self._decided():
                    return finding
        self._check_declarations()
        return self.proof() or self.conditional() or self._open()

    def proof(self) -> Finding | None:
        for attempt in self._worth_a_search():
            result = self._search(attempt)
            if result.verdict == "proved":
                return finding_of(attempt.obligation, result, attempt.trial.tested)
            self.searched.append((attempt, result))
            if len(self.searched) == MOST_SEARCHES:
                break
        return None if self.searched else self._despite_trial()

    def _search(self, attempt: Attempt) -> Result:
        self.is_late, problem = True, attempt.obligation.problem
        if problem not in self._results:
            with postponing(self.request.is_first_look):
                self._results[problem] = self._qualified(attempt, decide_step(problem, self.timeout))
        return self._results[problem]

    def _proved_where_defined(self, lean: Attempt, full: Attempt) -> Attempt | None:
        """A step that may be undefined has no proof from `lean`, but the line before may show it to be defined.

        So that line's definedness is tried first, which spares most steps of a chain one search.
        """
        has_such_facts = any(fact.property == "defined" for fact in self.situation.results)
        defined = has_such_facts and may_be_undefined(full) and with_definedness(self.situation, full)
        if not defined:
            return None
        result = self._search(defined)
        if result.verdict == "unknown":  # with fewer facts, the search would fail too
            self._results[lean.obligation.problem] = replace(result, problem=lean.obligation.problem)
        return defined if result.verdict == "proved" else None

    def _despite_trial(self) -> Finding | None:
        """Search although trial failed, since trial meets a fact about all reals only at a few of them."""
        attempt = self.plain[-1]
        problem, failure = attempt.obligation.problem, attempt.trial.failure
        general = [fact for fact in problem.assumptions if fact.op == "ForAll"]
        kinds = [{t.op for t in subterms(fact)} for fact in general]
        has_moments = any({"exp", "integral"} <= ops or "Pr" in ops for ops in kinds)
        has_shape = any(fact.args[2].op == "ForAll" and fact.args[2].args[1] is REALS for fact in general)
        if failure is None:
            return None
        is_inexact = not failure.is_confirmed and _integrates_a_jump(problem.claim)
        if not (is_inexact or (failure.is_sampled and (has_moments or has_shape))):
            return None
        result = self._qualified(attempt, decide_step(problem, self.timeout))
        return finding_of(attempt.obligation, result) if result.verdict == "proved" else None

    def _check_declarations(self) -> None:
        """Raises `InputError` if the user's own assumptions contradict each other. The text's may, at no cost."""
        obligation, found = self.whole.obligation, self.whole.trial
        problem, sources = obligation.problem, obligation.sources
        declared = tuple(
            a for a in problem.assumptions if all(said.basis == "declared" for said in sources[a])
        )
        # One about every two indices may be meant for two that differ.
        declared = tuple(a for a in declared if a.op != "ForAll" or a.args[2].op != "ForAll")
        if declared and (found.waived or not (found.counted or found.failure)):
            check_consistency(replace(problem, assumptions=declared), self.timeout)

    def _worth_a_search(self) -> Iterator[Attempt]:
        """The attempts that pass their trial. Earlier results come in only where the step fails without them."""
        passing = [attempt for attempt in self.plain if not attempt.trial.failure]
        if passing:
            lean = with_own_facts(self.situation, passing[0])
            defined = self._proved_where_defined(lean or passing[0], passing[0])
            yield from filter(None, (defined, lean))
        for position, attempt in enumerate(_first_and_fullest(passing)):
            yield attempt
            is_conditional = any(result.verdict == "conditional" for _, result in self.searched)
            if position == 0 and is_conditional and (defined := with_definedness(self.situation, attempt)):
                yield defined
        lacks_a_condition = any(result.verdict == "conditional" for _, result in self.searched)
        if len(self.situation.results) > len(self.situation.cited) and (
            lacks_a_condition or not any(a.trial.tested for a in passing)
        ):
            informed = [a for a in attempts(self.situation, self.situation.results) if self._has_more(a)]
            self.informed, self.whole = informed, informed[-1] if informed else self.whole
            passing = [attempt for attempt in informed if not attempt.trial.failure]
            for attempt in _first_and_fullest(passing):
                yield attempt if lacks_a_condition else with_fewest_results(self.situation, attempt)
        has_a_limit = any(
            term.op in ("Limit", "LimitAt") for term in subterms(self.whole.obligation.problem.claim)
        )
        if (
            (has_a_limit or not passing)  # trial passes over a limit that it cannot compute
            and (fixed := with_more_fixed(self.situation, self.plain[-1]))
            and not fixed.trial.failure
        ):
            yield fixed

    def _has_more(self, attempt: Attempt) -> bool:
        return all(attempt.obligation.problem != plain.obligation.problem for plain in self.plain)

    def _qualified(self, attempt: Attempt, result: Result) -> Result:
        """The result with the step's own needs as conditions, or `unknown` if the conditions beside it cannot be
        met.
        """
        obligation = attempt.obligation
        if result.verdict not in ("proved", "conditional"):
            return result
        problem = obligation.problem
        excluded = replace(problem, claim=apply("Not", all_of(obligation.conditions)))
        if obligation.conditions and decide_step(excluded, QUICK_TIMEOUT / 4).verdict == "proved":
            return Result("unknown", problem, reason="the conditions beside it cannot be met")
        is_closed = not conditions.symbols_of(problem.claim)
        # Here the condition would be the very thing that the step claims.
        if result.conditions and (is_closed or INFINITY in problem.claim.args):
            return Result(
                "unknown", problem, reason=f"it is not known that {' and '.join(result.conditions)}"
            )
        needs = (*obligation.needs, *result.conditions)
        return replace(result, verdict="conditional", conditions=needs) if needs else result

    def conditional(self) -> Finding | None:
        found = [pair for pair in self.searched if pair[1].verdict == "conditional"]
        best = min(found, key=lambda pair: len(pair[1].conditions), default=None)
        if best and all(map(_is_plain, best[1].conditions)):
            return finding_of(best[0].obligation, best[1], best[0].trial.tested)
        if self.searched:
            attempt = (best or self.searched[0])[0]
            result = conditions.under_signs(attempt.obligation, self.timeout)
            is_plainer = result is not None and (
                best is None or sum(map(len, result.conditions)) < sum(map(len, best[1].conditions))
            )
            best = (attempt, self._qualified(attempt, result)) if result and is_plainer else best
        else:
            for attempt in dict.fromkeys([self.plain[0], self.whole]):
                if result := conditions.mending(attempt.obligation, self.timeout):
                    best = (attempt, self._qualified(attempt, result))
                    break
        return finding_of(best[0].obligation, best[1], best[0].trial.tested) if best else None

    def _open(self) -> Finding:
        if self.searched:
            attempt, result = max(self.searched, key=lambda pair: bool(pair[0].trial.tested))
            other = next((a for a in (attempt, *self.plain, *self.informed) if a.trial.tested), attempt)
            if other is not attempt:  # it was not among those that are searched
                attempt, result = other, Result("unknown", other.obligation.problem, reason=result.reason)
            return finding_of(attempt.obligation, result, attempt.trial.tested)
        obligation, failure = self.whole.obligation, self.whole.trial.failure
        values, sides = (failure.values, failure.sides) if failure else (None, None)
        reason = (
            obligation.doubt
            or _rounding(obligation.problem.claim, self.situation.claim)
            or "the text may rule these values out"
        )
        if obligation.undeclared:
            reason += f"; if the symbols are free, declare {_declarations(obligation.undeclared)}"
        if found := equated(self.situation.claim, self.situation.habits):
            reason += f"; if this defines {found[0].latex}, write := or declare it with `let`"
        result = Result("unknown", obligation.problem, values, sides, reason=reason)
        return finding_of(obligation, result)

    def _decided(self) -> Finding | None:
        """The finding for a step whose symbols are all declared, which a counterexample therefore refutes."""
        attempt, obligation = self.whole, self.whole.obligation
        try:
            result = decide(obligation.problem, self.timeout)
        except InputError:
            if any(fact.evidence.basis != "declared" for fact in obligation.facts):
                return None
            raise
        if result.verdict in ("proved", "conditional"):
            return finding_of(obligation, self._qualified(attempt, result))
        if result.verdict != "refuted":
            self.timeout /= SHARES
            return None
        if fixed := with_more_fixed(self.situation, attempt):  # the author may mean just that
            with suppress(InputError):
                again = self._qualified(fixed, decide(fixed.obligation.problem, self.timeout))
                if again.verdict != "refuted":
                    return finding_of(fixed.obligation, again)
        if doubt := obligation.doubt or _rounding(obligation.problem.claim, self.situation.claim):
            return finding_of(obligation, replace(result, verdict="unknown", reason=doubt))
        if obligation.remarks and (answer := self._with_remarks(obligation)).verdict != "refuted":
            found = conditions.mending(obligation, self.timeout)
            reason = "a remark beside the step rules this out: `assume` it"
            return finding_of(obligation, found or replace(result, verdict="unknown", reason=reason))
        return finding_of(obligation, answer if obligation.remarks else result)

    def _with_remarks(self, obligation: Obligation) -> Result:
        problem = obligation.problem
        try:
            return decide(
                replace(problem, assumptions=(*problem.assumptions, *obligation.remarks)), self.timeout
            )
        except InputError:  # the remarks contradict each other, as those of two cases do
            return Result("unknown")


def _integrates_a_jump(claim: Term) -> bool:
    """Trial's quadrature can miss the jumps of a probability, so its failure there may be a rounding error."""
    integrands = (t.args[2] for t in subterms(claim) if t.op == "integral" and t.args[1].op == "interval")
    return any(part.op in ("Pr", "Indicator") for part in subterms(*integrands))


def _first_and_fullest(passing: list[Attempt]) -> list[Attempt]:
    """The first and the last attempt, and the last with divergences as atoms: spelling those out may hide a proof."""
    with_atoms = [attempt for attempt in passing if not attempt.choices.spells_out]
    return list(dict.fromkeys([*passing[:1], *with_atoms[-1:], *passing[-1:]]))


def _is_plain(condition: str) -> bool:
    return (
        len(condition.split()) == 3 and "(" not in condition and "*" not in condition and "/" not in condition
    )


def _declarations(undeclared: Mapping[str, str]) -> str:
    kinds = {kind: [latex for latex, own in undeclared.items() if own == kind] for kind in ("real", "atom")}
    return ", ".join(f"`{kind} {', '.join(symbols)}`" for kind, symbols in kinds.items() if symbols)


def _rounding(claim: Term, written: Tree) -> str:
    r"""The advice to write \approx, if an equality of numbers holds only to the printed digits. Otherwise ""."""
    for printed, exact in (claim.args, claim.args[::-1]) if claim.op == "==" and not claim.free else ():
        size = printed.args[0] if printed.op == "neg" else printed
        is_percent = size.op == "div" and size.args[1].value == 100
        decimal = size.args[0] if is_percent else size
        # The digits are counted as they are printed, since `3.00` says more than `3`.
        numerals = [part.text for part in written.subtrees() if part.kind == "number"]
        same = [n for n in numerals if decimal.op == "num" and Fraction(n) == decimal.value]
        digits = min((len(n.partition(".")[2]) for n in same), default=0) + 2 * is_percent
        if same and digits:
            with suppress(ArithmeticError):
                if decide_closed(apply("abs", exact - printed) < Fraction(1, 2 * 10**digits)):
                    return r"it holds to the printed digits, but not exactly: write \approx"
    return ""
