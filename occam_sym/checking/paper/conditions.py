"""The conditions that a paper leaves unsaid: signs and usual ranges under which a step is proved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from occam_sym.checking.paper.searches import decide_step, trial
from occam_sym.checking.result import Result
from occam_sym.reader.elaboration.obligation import Obligation
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.syntax import show
from occam_sym.terms.binding import bound_over, core_of, for_all_within, with_core
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import ONE, ZERO, Term, rational_value, subterms

_MOST_SYMBOLS = 12
_MOST_TRIES = 8
_MOST_CONDITIONS = 6  # a longer list is not what the author left unsaid
_NEED_A_SIGN = ("log", "log2", "sqrt", "div", "pow", "range")


def symbols_of(term: Term, around: tuple[Term, ...] = ()) -> dict[Term, tuple[Term, ...]]:
    """The variables and unknown functions that take part in the arithmetic, each with the binders around it."""
    if term.op in BINDERS:
        return symbols_of(term.args[1], around) | symbols_of(term.args[2], (*around, term))
    if term.op == "var" or term.op in FREE_FUNCTIONS:
        return {} if any(term is binder.args[0] for binder in around) else {term: around}
    return {symbol: place for arg in term.args for symbol, place in symbols_of(arg, around).items()}


def under_signs(obligation: Obligation, timeout: float) -> Result | None:
    """For a step that passes its trial: logarithms split only once their symbols are known to be positive."""
    problem = obligation.problem
    needy = [t for t in subterms(problem.claim) if t.op in _NEED_A_SIGN and _needs_a_sign(t)]
    names = {part.name for part in subterms(*needy)}
    signs = [sign for sign in positivity(obligation) if core_of(sign).args[0].name in names]
    has_root_of_log = any(t.op == "sqrt" and any(p.op == "log" for p in subterms(t)) for t in needy)
    conditions = [*signs, *(r for r in usual_ranges(obligation) if has_root_of_log)]
    if not 0 < len(signs) <= _MOST_SYMBOLS or not trial(under(problem, conditions)).tested:
        return None
    return _proved_under(problem, conditions, timeout)


def _needs_a_sign(term: Term) -> bool:
    exponent = rational_value(term.args[1]) if term.op == "pow" else None
    return exponent is None or exponent.denominator > 1 or exponent < 0


def mending(obligation: Obligation, timeout: float) -> Result | None:
    """For a step that fails its trial: as few and as weak conditions as can be found, under which it is proved."""
    problem, signs = obligation.problem, positivity(obligation)
    if len(signs) > _MOST_SYMBOLS or not _says_more_than_a_range(problem.claim):
        return None

    def suffice(conditions: Sequence[Term]) -> bool:
        # An instance counts only if the claim could have failed on it, so a condition that makes it trivial is none.
        return bool(trial(under(problem, conditions)).tested)

    tries = ([*signs, *extra] for extra in islice(_extras(obligation), _MOST_TRIES))
    kept = ample = next((found for found in tries if found and suffice(found)), None)
    if ample is None or kept is None:
        return None
    for condition in reversed(ample):
        at = kept.index(condition)
        for weaker in [[], [_weakened(condition)]] if condition in signs else [[]]:
            if suffice(fewer := [*kept[:at], *weaker, *kept[at + 1 :]]):
                kept = fewer
                break
    found = _proved_under(problem, kept, timeout)
    return found or (_proved_under(problem, ample, timeout) if kept != ample else None)


def under(problem: Problem, conditions: Sequence[Term]) -> Problem:
    return replace(problem, assumptions=(*problem.assumptions, *conditions))


def _proved_under(problem: Problem, conditions: Sequence[Term], timeout: float) -> Result | None:
    result, own = decide_step(under(problem, conditions), timeout), len(problem.assumptions)
    used = [conditions[position - own] for position in result.used if position >= own]
    if result.verdict == "unknown" or not 0 < len(used) <= _MOST_CONDITIONS:
        return None
    order = [core_of(condition).args[0] for condition in conditions]
    needed = [show(condition) for condition in sorted(used, key=lambda c: order.index(core_of(c).args[0]))]
    stated = tuple(position for position in result.used if position < own)
    return replace(
        result, verdict="conditional", problem=problem, conditions=(*needed, *result.conditions), used=stated
    )


def positivity(obligation: Obligation) -> list[Term]:
    """That each symbol is positive, but for events and for symbols that have a lower or a negative upper bound."""
    problem = obligation.problem
    events = {
        t.args[0]
        for t in subterms(problem.claim)
        if t.op == "==" and t.args[1] is ONE and t is not problem.claim
    }
    events |= _compared(problem.claim)
    settled = {law.variable.name for law in problem.laws} | {
        name for a in problem.assumptions for name in _signed(a)
    }
    found = symbols_of(problem.claim)

    return [
        for_all_within(around, symbol > 0)
        for symbol, around in found.items()
        if symbol not in events and symbol.name not in settled
        if obligation.atoms.get(symbol.name)
        not in obligation.arrays  # nobody leaves that unsaid of every entry
    ]


def _compared(claim: Term) -> set[Term]:
    """What an indicator compares with zero. To give it a sign would settle the indicator."""
    tests = [term.args[0] for term in subterms(claim) if term.op == "Indicator"]
    return {side for test in tests if ZERO in test.args for side in test.args}


def _signed(assumption: Term) -> Iterator[str]:
    core = core_of(assumption)
    if core.op in ("<", "<=", ">", ">=", "=="):
        small, large = core.args if core.op[0] == "<" else core.args[::-1]
        low, high = rational_value(small), rational_value(large)
        if low is not None and (low > 0 or (core.op in ("<", ">", "==") and low == 0)):
            yield large.name
        if high is not None and high <= 0:
            yield small.name


def _weakened(sign: Term) -> Term:
    return with_core(sign, core_of(sign).args[0] >= 0)


def usual_ranges(obligation: Obligation, below: str = "<=") -> list[Term]:
    letters = {
        s: obligation.atoms.get(s.name, s.name) for s in symbols_of(obligation.problem.claim) if s.op == "var"
    }
    small = [
        Term(below, [symbol, ONE])
        for symbol, letter in letters.items()
        if is_usually(Custom.SMALL, letter) and symbol.name not in _sizes(obligation.problem.claim)
    ]
    return [*small, *(symbol >= 1 for symbol, letter in letters.items() if is_usually(Custom.COUNT, letter))]


def _extras(obligation: Obligation) -> Iterator[list[Term]]:
    """What to try beside the signs."""
    claim = obligation.problem.claim
    yield []
    if remarks := [
        remark for remark in obligation.remarks if remark.op in RELATIONS and len(symbols_of(remark)) == 1
    ]:
        yield [remark for remark in remarks if remark is not claim]
    if core_of(claim).op != "==":
        yield from (usual_ranges(obligation, below) for below in ("<=", "<"))
    for term in subterms(claim, under_binders=False):
        if term.op in ("mul", "div", "abs", "pow", "max", "min"):
            yield from (
                [part >= 0]
                for part in term.args
                if part.op == "add" and any(a.op == "neg" for a in part.args)
            )
    # With `0 < x <= 1` stated, the condition `x >= 1` would leave one value.
    bounded = {side for a in obligation.problem.assumptions if ONE in a.args for side in a.args}
    for symbol in symbols_of(claim) if core_of(claim).op != "==" else ():
        if (
            symbol.op == "var"
            and symbol.name not in _sizes(claim)
            and symbol not in _compared(claim) | bounded
        ):
            is_small = is_usually(Custom.SMALL, obligation.atoms.get(symbol.name, symbol.name))
            yield from [[symbol <= 1], [symbol >= 1]][: 1 if is_small else 2]


def _sizes(claim: Term) -> set[str]:
    """The limits of its sums. To keep one small would leave no sum."""
    return {name for _, domain in bound_over(claim) for name in domain.free}


def _says_more_than_a_range(claim: Term) -> bool:
    """A condition is never the claim itself, and cannot relate two sides that have no symbol in common."""
    if claim.op not in RELATIONS:
        return True
    left, right = ({symbol.name for symbol in symbols_of(side)} for side in claim.args)
    if left and right:
        return bool(left & right)
    return claim.op != "==" and all(side.op not in ("var", *FREE_FUNCTIONS) for side in claim.args)
