"""Shows that two numbers are equal where their balls can only overlap, as with log(4) and 2*log(2).

A number is written as a polynomial with rational coefficients in atoms: primes, logarithms, exponentials and
whatever else cannot be taken apart. Every step is an identity, so equal forms mean equal numbers. Different
forms mean nothing. The terms must already have been found to be defined.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from flint import fmpq, fmpz

from occam_sym.balls.scope import Scope, key_of
from occam_sym.balls.values import ONE, ZERO, OutOfReach, Undecided, exact_bits
from occam_sym.terms.functions import FUNCTIONS
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import Term

# An atom is (kind, content). Only a positive atom takes an exponent that is no integer, or a logarithm.
Atom = tuple[str, Any]
Monomial = frozenset[tuple[Atom, fmpq]]
Form = frozenset[tuple[Monomial, fmpq]]

_MOST_PRODUCTS = 400
_LARGEST_POWER = 8
_LARGEST_FACTORED_BITS = 2000
_SMOOTH_BITS = 12
_STEP_COST = 20
_UNIT: Monomial = frozenset()


def exact_difference(left: Term, right: Term | None, scope: Scope) -> fmpq | None:
    """The value of `left`, less that of `right` if there is one, where its form shows it to be rational."""
    careful, scope.careful = scope.careful, False
    try:
        taken = _constant(ZERO) if right is None else _scaled(_form(right, scope), -ONE)
        return _as_rational(_collected([*_form(left, scope), *taken]))
    except Undecided:
        return None
    finally:
        scope.careful = careful


def _form(term: Term, scope: Scope) -> Form:
    scope.spend(_STEP_COST + term.size)
    op = term.op
    if op == "var" or op in FREE_FUNCTIONS:
        given = scope[term.name] if op == "var" else scope[key_of(term)].at([*map(scope.of, term.args)])
        if type(given) is Term:
            return _form(given, scope)
    if (value := _ball(term, scope)) is not None and type(value) is fmpq:
        return _constant(value)
    if op in ("E", "pi"):
        return _exp(_constant(ONE)) if op == "E" else _atom(("pi", None))
    if op not in (*FUNCTIONS, "add", "neg", "mul", "div", "pow"):
        raise OutOfReach("no exact form")
    parts = [_form(a, scope) for a in term.args]
    x, y = parts[0], parts[-1]
    match op:
        case "add":
            return _collected(pair for part in parts for pair in part)
        case "neg":
            return _scaled(x, -ONE)
        case "mul":
            return reduce(_times, parts)
        case "div":
            return _quotient(x, y)
        case "exp":
            return _exp(x)
        case "log":
            return _log(x)
        case "log2":
            return _quotient(_log(x), _log(_constant(fmpq(2))))
        case "kl":
            return _collected([*_entropy_part(x, y), *_entropy_part(_complement(x), _complement(y))])
        case "kl_inv" if _as_rational(x) == 0:
            return _complement(_exp(_scaled(y, -ONE)))
        case "pow" if (n := _as_rational(y)) is not None and n.q == 1 and 0 <= n <= _LARGEST_POWER:
            return reduce(_times, [x] * int(n), _constant(ONE))
        case "sqrt" | "pow" if (base := _ball(term.args[0], scope)) is not None and base > 0:
            return _exp(_times(_constant(ONE / 2) if op == "sqrt" else y, _log(x)))
    return _atom((f"{op}()", tuple(parts)))


def _ball(term: Term, scope: Scope) -> Any:
    try:
        return scope.of(term)
    except Undecided:  # it took care to evaluate
        return None


def _collected(pairs: Iterable[tuple[Any, fmpq]]) -> frozenset[tuple[Any, fmpq]]:
    totals: dict[Any, fmpq] = {}
    for key, amount in pairs:
        totals[key] = totals.get(key, ZERO) + amount
        if totals[key].height_bits() > exact_bits():
            raise OutOfReach("too long a number")
    return frozenset(pair for pair in totals.items() if pair[1] != 0)


def _constant(value: fmpq) -> Form:
    return _collected([(_UNIT, value)])


def _atom(atom: Atom) -> Form:
    return _monomial([(atom, ONE)])


def _as_rational(form: Form) -> fmpq | None:
    terms = dict(form)
    return terms.get(_UNIT, ZERO) if terms.keys() <= {_UNIT} else None


def _scaled(form: Form, factor: fmpq) -> Form:
    return _collected((monomial, c * factor) for monomial, c in form)


def _complement(form: Form) -> Form:
    return _collected([(_UNIT, ONE), *_scaled(form, -ONE)])


def _monomial(powers: Iterable[tuple[Atom, fmpq]]) -> Form:
    """Whole powers of integers go into the coefficient, and the square of a root is multiplied out."""
    coefficient, kept, sums = ONE, [], []
    for atom, exponent in _collected(powers):
        kind, content = atom
        whole = exponent.floor() if kind == "integer" or (kind == "positive" and 1 <= exponent < 2) else 0
        if kind == "integer":
            if abs(whole) * content.bit_length() > exact_bits():
                raise OutOfReach("too long a number")
            coefficient *= fmpq(content) ** whole
        elif whole:
            sums.append(content)
        kept.append((atom, exponent - whole))
    return reduce(_times, sums, _collected([(_collected(kept), coefficient)]))


def _times(x: Form, y: Form) -> Form:
    if len(x) * len(y) > _MOST_PRODUCTS:
        raise OutOfReach("too many terms")
    return _collected(pair for a, c in x for b, d in y for pair in _scaled(_monomial([*a, *b]), c * d))


def _quotient(x: Form, y: Form) -> Form:
    if len(y) == 1:
        [(monomial, c)] = y
        return _times(x, _scaled(_monomial((atom, -exponent) for atom, exponent in monomial), 1 / c))
    for monomial, c in y:
        if x == _scaled(y, ratio := dict(x).get(monomial, ZERO) / c):
            return _constant(ratio)
    return _times(x, _atom(("reciprocal", y)))


def _is_positive(atom: Atom) -> bool:
    kind, content = atom
    return kind in ("integer", "positive", "exp", "pi") or (kind == "log" and content[0] == "integer")


def _factors(n: fmpz) -> list[tuple[Atom, fmpq]]:
    found = n.factor_smooth(_SMOOTH_BITS) if n.bit_length() <= _LARGEST_FACTORED_BITS else [(n, 1)]
    return [(("integer", int(factor)), fmpq(count)) for factor, count in found]


def _log(x: Form) -> Form:
    """The logarithm of a number that is known to be positive."""
    powers = [(("positive", x), ONE)]
    if len(x) == 1:
        [(monomial, c)] = x
        if c > 0 and all(_is_positive(atom) for atom, _ in monomial):
            powers = [*monomial, *_factors(c.p), *((atom, -count) for atom, count in _factors(c.q))]
    return _collected((a[1] if a[0] == "exp" else frozenset([(("log", a), ONE)]), e) for a, e in powers)


def _exp(x: Form) -> Form:
    powers = []
    for monomial, c in x:
        logs = [content for (kind, content), exponent in monomial if kind == "log" and exponent == 1]
        powers.append((logs[0] if logs and len(monomial) == 1 else ("exp", monomial), c))
    return _monomial(powers)


def _entropy_part(q: Form, p: Form) -> Form:
    """`q log(q/p)`, for rationals in [0, 1] where it is finite."""
    share, chance = _as_rational(q), _as_rational(p)
    if share is None or chance is None or (share > 0 and chance == 0):
        raise OutOfReach("no exact form")
    return _scaled(_log(_constant(share / chance)), share) if share > 0 else q
