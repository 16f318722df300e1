"""For a step that fails, the nearest statement that the kernel proves."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice
from math import ceil, floor, isfinite, prod
from typing import Any

from flint import arb

from occam_sym.balls.evaluate import enclose
from occam_sym.checking.decide import decide
from occam_sym.checking.paper.conditions import symbols_of
from occam_sym.checking.paper.screen import Screen
from occam_sym.checking.result import Result
from occam_sym.search.conditions import plainest, requirements
from occam_sym.search.refuter.sampling import Sampler
from occam_sym.syntax import show
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import BINDERS, RELATIONS
from occam_sym.terms.term import ONE, Term, as_term, equal, product, rational_value

_TURNED = {"<": [">", ">="], "<=": [">="], ">": ["<", "<="], ">=": ["<="], "==": ["<=", ">="]}
_WEAKER = {"<": "<=", ">": ">="}
_STRICTER = {weak: strict for strict, weak in _WEAKER.items()}
_MOST_EDITS = 250
_MOST_PROOFS = 3

Edit = Callable[[Term], Term]  # puts a term in one place of a claim


def nearest_proved(problem: Problem, timeout: float) -> Result | None:
    screen, proofs = Screen(), 0
    for claim, is_identity in _candidates(problem):
        trial = replace(problem, claim=claim)
        if is_identity and not screen.passes(replace(problem, claim=equal(*claim.args))):
            continue
        if screen.passes(trial):
            result = decide(trial, timeout)
            if result.verdict in ("proved", "conditional"):
                return replace(result, problem=trial, conditions=_shortened(trial, result.conditions))
            proofs += 1
            if proofs == _MOST_PROOFS:
                break
    return None


def _shortened(problem: Problem, conditions: tuple[str, ...]) -> tuple[str, ...]:
    obvious = {show(plainest(requirement)) for requirement in requirements(problem)}
    rest = tuple(condition for condition in conditions if condition not in obvious)
    return rest if rest == conditions else (*rest, "it is defined")


def _candidates(problem: Problem) -> Iterator[tuple[Term, bool]]:
    """Each with whether it must be an identity. The likeliest come first."""
    claim = problem.claim
    places = list(_places(claim, lambda term: term))
    for part, put in places:
        if part.op in _WEAKER or (part.op in _STRICTER and part is not claim):
            yield put(Term((_WEAKER | _STRICTER)[part.op], part.args)), False
    for part, put in places:  # a constant that was rounded the wrong way
        if part.op == "num" and claim.op != "==" and part.value.denominator > 1:
            yield from (
                (put(_literal(part.value + sign * _last_digit(part.value))), False) for sign in (1, -1)
            )
    edits = list(islice(chain(_constants(problem, places), _factors(places)), _MOST_EDITS))
    edits.sort(key=lambda edit: edit.args[0] is not claim.args[0])  # the left side was checked a step earlier
    rearranged = list(islice(_rearrangements(claim, places), _MOST_EDITS))
    if claim.op in ("<=", ">=") and claim.free and not problem.laws:
        yield from ((edit, True) for edit in edits)
    elif not problem.laws:
        edits, rearranged = edits + rearranged, []
    turned = [put(Term(op, part.args)) for part, put in places for op in _TURNED.get(part.op, [])]
    if claim.op == "Equivalent":
        turned += [Term("Implies", claim.args), Term("Implies", claim.args[::-1])]
    is_turned_first = claim.op != "==" and bool(claim.free) and not problem.laws
    yield from ((edit, False) for edit in turned if is_turned_first)
    yield from ((edit, True) for edit in rearranged if is_turned_first and claim.op in RELATIONS)
    yield from ((edit, False) for edit in (edits if is_turned_first else [*edits, *turned]))


def _places(term: Term, put: Edit) -> Iterator[tuple[Term, Edit]]:
    """Each subterm with a way to replace it there. A right side comes first, since the left was checked before."""
    yield term, put
    positions = range(term.op in BINDERS, len(term.args))
    for i in reversed(positions) if term.op in (*RELATIONS, "Implies", "Equivalent") else positions:

        def put_here(new: Term, i: int = i) -> Term:
            return put(term.with_args([*term.args[:i], new, *term.args[i + 1 :]]))

        yield from _places(term.args[i], put_here)


def _constants(problem: Problem, places: list[tuple[Term, Edit]]) -> Iterator[Term]:
    numbers = [(part.value, _literal, put) for part, put in places if part.op == "num"]
    point = _point(problem)
    coefficients = [(*split, put) for part, put in places if (split := _coefficient(part))]
    for value, build, put in [*numbers, *coefficients] if point is not None else ():
        for exact in _balancing(lambda c: put(build(c)), value, point or {}):  # noqa: B023
            if exact != value and (build is not _literal or exact.denominator == 1 or value.denominator > 1):
                yield _tidied(put(build(exact)))
    for scale, shift in ((2, 0), (Fraction(1, 2), 0), (1, 1), (1, -1), (4, 0)):
        for value, _, put in numbers:
            changed = value * scale + shift
            if changed > 0 and (changed.denominator == 1 or value.denominator > 1):
                yield _tidied(put(_literal(changed)))


def _coefficient(term: Term) -> tuple[Fraction, Callable[[Fraction], Term]] | None:
    """The 2/5 of `2*x/5` or the 1 of `x*y`, and a way to put another number in its place."""
    if term.op not in ("mul", "div") or (term.op == "div" and not rational_value(term.args[1])):
        return None
    top, bottom = term.args if term.op == "div" else (term, ONE)
    factors = top.args if top.op == "mul" else (top,)
    value = prod(
        (f.value for f in factors if f.op == "num"), start=1 / (rational_value(bottom) or Fraction(1))
    )
    rest = [factor for factor in factors if factor.op != "num"]
    return value, lambda c: product([as_term(c.numerator), *rest]) / c.denominator


def _factors(places: list[tuple[Term, Edit]]) -> Iterator[Term]:
    for part, put in places:
        for i, term in enumerate(
            part.args if part.op in (*RELATIONS, "add", "div", "sqrt", "exp", "log") else ()
        ):
            if symbols_of(term):
                for scaled in (
                    Term("mul", [as_term(2), *(term.args if term.op == "mul" else [term])]),
                    term / 2,
                ):
                    yield put(part.with_args([*part.args[:i], scaled, *part.args[i + 1 :]]))


def _rearrangements(claim: Term, places: list[tuple[Term, Edit]]) -> Iterator[Term]:
    """A wrong sign, a lost square, a fraction upside down. These make too many inequalities true by accident."""
    for part, put in places:
        if part.op == "add":
            for i, term in enumerate(part.args):
                turned = term.args[0] if term.op == "neg" else -term
                yield put(part.with_args([*part.args[:i], turned, *part.args[i + 1 :]]))
        elif part.op == "neg":
            yield put(part.args[0])
    for part, put in places:
        if part.op == "var" and part.name in claim.free:
            yield put(part**2)
        elif part.op == "div" and part.free:
            yield put(part.with_args(part.args[::-1]))


def _last_digit(value: Fraction) -> Fraction:
    return next((Fraction(1, 10**n) for n in range(30) if (value * 10**n).denominator == 1), Fraction(1))


def _literal(value: Fraction) -> Term:
    is_decimal = 10**30 % value.denominator == 0 and value.denominator > 4
    return Term("num", value=value) if is_decimal and value > 0 else as_term(value)


def _tidied(term: Term) -> Term:
    """Without a factor, a divisor or an exponent of 1."""
    args = [_tidied(arg) for arg in term.args]
    if term.op == "mul":
        return product(args)
    return args[0] if term.op in ("div", "pow") and args[1] is ONE else term.with_args(args)


def _point(problem: Problem) -> Mapping[str, Any] | None:
    """Ordinary values that meet the assumptions, if the claim is one comparison that they give a value."""
    terms = list(problem.terms())
    if problem.claim.op not in RELATIONS or any(s.op != "var" for term in terms for s in symbols_of(term)):
        return None
    sampler = Sampler(
        problem.assumptions, sorted({name for term in terms for name in term.free}), problem.integers
    )
    for _ in range(20):
        with suppress(ArithmeticError):
            point = sampler.draw("typical")
            if point and _gap(problem.claim, point.values):
                return point.values
    return None


def _gap(claim: Term, point: Mapping[str, Any]) -> float:
    return float(arb(enclose(claim.args[0] - claim.args[1], point, 20_000)))


def _balancing(put: Callable[[Fraction], Term], value: Fraction, point: Mapping[str, Any]) -> list[Fraction]:
    """Short numbers near the one that, put in the place of `value`, makes both sides equal at `point`."""
    try:
        old, new = float(value), float(value) * 1.1 + 0.01
        old_gap = _gap(put(value), point)
        for _ in range(12):
            gap = _gap(put(Fraction(new)), point)
            if gap == old_gap or not isfinite(gap):
                break
            old, old_gap, new = new, gap, new - gap * (new - old) / (gap - old_gap)
        exact = Fraction(new)
    except (ArithmeticError, ValueError):
        return []
    simple = exact.limit_denominator(1000)
    if abs(simple - exact) < abs(exact) / 10**9:
        return [simple] if 0 < simple < 10**9 else []
    unit = _last_digit(value)
    rounded = [ceil(exact / unit) * unit, floor(exact / unit) * unit]
    return [number for number in rounded if 0 < number < 10**9] if not put(value).free else []
