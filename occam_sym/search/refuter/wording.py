"""A confirmed witness as text: each value under its written name, and both sides of what it breaks."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from flint import arb, ctx, fmpq

from occam_sym.balls.evaluate import MOST_WORK, PRECISIONS, decide_closed, enclose
from occam_sym.balls.scope import key_of
from occam_sym.balls.values import Undefined, Value
from occam_sym.kernel.witness import Exact, Index, Witness, instance
from occam_sym.syntax import show
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import CLASS, INFINITY, SAMPLE, Term, is_outcome, subterms

# A side is written as a fraction if it is tiny, if both are short, or if it is a probability of moderate length.
_TINY_BITS, _SHORT_BITS, _PROBABILITY_BITS = 7, 14, 256
_DIGITS = 6


def named_values(problem: Problem, witness: Witness, with_joint_law: bool) -> dict[str, str]:
    parts = list(subterms(*problem.assumptions, *problem.terms()))
    names = _Names(witness, CLASS in parts or any(d is CLASS for law in problem.laws for _, d in law.indices))
    symbols = {key_of(t): t for t in parts if t.op in (*FREE_FUNCTIONS, "measure", "set")}
    laws = {key_of(law.variable) for law in problem.laws}
    order = [t.name for t in parts if t.op == "var"]
    found = {
        name: names.value(witness.values[name]) for name in dict.fromkeys(order) if name in witness.values
    }
    for key, symbol in symbols.items():
        if key in witness.tables and key not in laws:
            entries = sorted(witness.tables[key].items(), key=lambda e: [(x is None, x or 0) for x in e[0]])
            found |= {names.entry(symbol, index): names.value(value) for index, value in entries}
        elif key in witness.measures and not (symbol is SAMPLE and laws):
            found |= dict(names.masses(symbol))
        for index, points in witness.sets.get(key, {}).items():
            found[names.entry(symbol, index)] = "{" + ", ".join(map(names.value, points)) + "}"
    if with_joint_law:
        found |= dict(names.joint_law([law.variable for law in problem.laws]))
    if CLASS in parts and not any(
        symbol.op == "call" and symbol.name in name for symbol in symbols.values() for name in found
    ):
        found["Sum(1, h)"] = str(witness.hypotheses)
    return found


def _exact(value: Exact) -> str:
    if isinstance(value, Term):
        return show(value)
    # Past this many zeros, an exponent is easier to read and as exact.
    if match := re.fullmatch(r"(-?\d+?)(0{30,})|(-?\d+)/1(0{30,})", str(value)):
        return f"{match[1]}e{len(match[2])}" if match[1] else f"{match[3]}e-{len(match[4])}"
    return str(value)


class _Names:
    def __init__(self, witness: Witness, has_class: bool) -> None:
        self.witness, self.has_class = witness, has_class

    def value(self, x: Exact) -> str:
        if isinstance(x, Term) or x not in self.witness.vectors:
            return _exact(x)
        return "(" + ", ".join(map(self.value, self.witness.vectors[x][1])) + ")"

    def _point(self, x: fmpq | None, is_member: bool) -> str:
        if x is None or not (is_member and self.has_class):
            return "other" if x is None else self.value(x)
        return "h" if self.witness.hypotheses == 1 else f"h{x}"

    def entry(self, symbol: Term, index: Index, with_outcome: bool = True) -> str:
        is_random = bool(symbol.args) and is_outcome(symbol.args[-1])
        own = [self._point(x, symbol.op == "call") for x in index[: len(symbol.args) - is_random]]
        outcome = [f"omega{index[-1]}"] if is_random and with_outcome and index[-1] is not None else []
        subscripts, arguments = ([], own + outcome) if symbol.op == "call" else (own, outcome)
        return (
            symbol.name
            + f"[{', '.join(subscripts)}]" * bool(subscripts)
            + f"({', '.join(arguments)})" * bool(arguments)
        )

    def masses(self, measure: Term) -> Iterator[tuple[str, str]]:
        for index, masses in self.witness.measures[key_of(measure)].items():
            for n, mass in enumerate(masses, 1):
                own = f"{self.entry(measure, index)}({self._point(fmpq(n), True)})"
                yield f"Pr(omega{n})" if measure is SAMPLE else own, str(mass)

    def joint_law(self, variables: list[Term]) -> Iterator[tuple[str, str]]:
        events: dict[Any, list[str]] = {}
        for variable in variables:
            for index, count in self.witness.tables[key_of(variable)].items():
                events.setdefault(index[-1], []).append(f"{self.entry(variable, index, False)} == {count}")
        for n, mass in enumerate(self.witness.measures[key_of(SAMPLE)][()], 1):
            if mass > 0:
                yield f"Pr(And({', '.join(events[fmpq(n)])}))", str(mass)


def sides(problem: Problem, model: Mapping[str, Any]) -> tuple[str, str] | None:
    """Both sides of the comparison at which the claim breaks, to as many digits as tell them apart."""
    try:
        relation, values = _culprit(instance(problem.claim), model, False)
        if relation.op not in RELATIONS:
            return None
        for precision in PRECISIONS[1:]:
            with ctx.workprec(precision):
                left, right = (_side(side, values) for side in relation.args)
                if isinstance(left, str) or isinstance(right, str) or left != right or left == right:
                    break
    except ArithmeticError:
        return None
    with ctx.workprec(precision):
        digits = _DIGITS
        if not isinstance(left, str) and not isinstance(right, str) and left != right:
            while digits < precision // 3 and any(
                _decimal(left, n) == _decimal(right, n) for n in (digits - 1, digits)
            ):
                digits += 1
        are_short = all(isinstance(x, fmpq) and x.height_bits() <= _SHORT_BITS for x in (left, right))
        first, second = (
            _number(x, digits, _PROBABILITY_BITS if are_short or side.op == "Pr" else _TINY_BITS)
            for x, side in zip((left, right), relation.args, strict=True)
        )
        return first, second


def _culprit(formula: Term, values: Mapping[str, Any], truth: bool) -> tuple[Term, Mapping[str, Any]]:
    """The comparison that gives `formula` this truth value, and the values of the variables bound around it."""
    op, args = formula.op, formula.args
    if op == "Not":
        return _culprit(args[0], values, not truth)
    options = [(part, values) for part in (reversed(args) if op != "And" else args)]
    if op in ("ForAll", "Exists") and args[1].op == "range":
        first, last = (int(enclose(end, values)) for end in args[1].args)
        options = [(args[2], {**values, args[0].name: fmpq(i)}) for i in range(first, last + 1)]
    elif op in ("ForAll", "Exists") and key_of(args[1]) in values and not args[1].args:
        options = [(args[2], {**values, args[0].name: x}) for x, _ in values[key_of(args[1])]]
    elif op not in ("And", "Or", "Implies", "Equivalent"):
        options = []
    for part, where in options:
        if decide_closed(part, where) is truth:
            return _culprit(part, where, truth)
    return formula, values


def _side(term: Term, values: Mapping[str, Any]) -> Value | str:
    try:
        return enclose(term, values, MOST_WORK)
    except Undefined:  # the claim is defined, so this side is infinite
        return "-oo" if term is -INFINITY else "oo"


def _decimal(x: Value, digits: int) -> str:
    ball = arb(x)
    text: str = ball.mid().str(min(digits, max(ball.rel_accuracy_bits() * 3 // 10, 1)), radius=False)
    return "0" if ball.contains(0) else text


def _number(x: Value | str, digits: int, longest: int) -> str:
    if isinstance(x, str) or (type(x) is fmpq and x.height_bits() <= longest):
        return str(x)
    return _decimal(x, digits)
