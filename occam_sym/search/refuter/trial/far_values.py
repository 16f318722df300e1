"""Values of a formula at huge or tiny arguments, where floats would overflow or cancel. They are estimates."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from flint import arb, fmpq

from occam_sym.balls.evaluate import enclose
from occam_sym.balls.precision import working_precision
from occam_sym.balls.values import integer
from occam_sym.terms.binding import replace
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import Term, subterms, var

FAR = [10 ** (6 * 2**k) for k in range(5)]  # each doubles the logarithm
_PRECISION, _WORK = 1000, 400_000
_ADDED_UP = 32  # the terms at each end of a long sum
_STEEPEST = 300  # the greatest ratio of neighbouring samples that matter
_JUMPING = ("floor", "ceil", "sin", "cos", "Indicator", "Piecewise")

Values = Mapping[str, Any]


def _long_sums(term: Term) -> list[Term]:
    return [t for t in subterms(term, under_binders=False) if t.op == "integral" and t.args[1].op == "range"]


def has_far_values(term: Term) -> bool:
    """Whether it is a formula in plain variables, whose only binders are sums of terms that do not jump."""
    sums = _long_sums(term)
    inside = subterms(*(total.args[2] for total in sums))
    others = (t for t in subterms(term) if t not in sums)
    return not any(t.op in _JUMPING or t.op in BINDERS for t in inside) and not any(
        t.op in BINDERS or t.op in FREE_FUNCTIONS for t in others
    )


def far_value(term: Term, values: Values) -> arb:
    """The value at the current precision. A long sum is right to within about a tenth."""
    names = {total: var(f"#sum{n}") for n, total in enumerate(_long_sums(term))}
    sums = {name.name: _sum(total, values) for total, name in names.items()}
    return arb(enclose(replace(term, names), {**values, **sums}, _WORK))


def _sum(total: Term, values: Values) -> arb:
    index, ends, body = total.args
    first, last = (integer(enclose(end, values, _WORK), "a limit of a sum") for end in ends.args)

    def at(k: int) -> arb:
        return arb(enclose(body, {**values, index.name: fmpq(k)}, _WORK))

    count = last - first + 1
    if count <= 4 * _ADDED_UP:
        return sum((at(k) for k in range(first, last + 1)), arb(0))
    with working_precision(100):
        halves = [
            _half(lambda n: at(first + n - 1), count // 2),
            _half(lambda n: at(last - n + 1), count // 2),
        ]
    found, steep = (a + b for a, b in zip(*halves, strict=True))
    if not steep <= abs(found) / 100:
        raise ArithmeticError("a peak may lie between two samples")
    return found + arb(0, 1) * found / 100


def _half(term: Callable[[int], arb], count: int) -> tuple[arb, arb]:
    """The sum from 1 to `count`, and its steep part. Between two samples, the terms are taken to follow a power."""
    places = [_ADDED_UP << k for k in range((count // _ADDED_UP).bit_length())]
    samples = [(arb(n), term(n)) for n in dict.fromkeys([*places, count])]
    found, steep = sum((term(n) for n in range(1, _ADDED_UP)), samples[0][1] / 2), arb(0)
    for (m, a), (n, b) in pairwise(samples):
        if not (a > 0 and b > 0):
            raise ArithmeticError("the terms are not positive")
        rise = (n * b / (m * a)).log()
        piece = (n / m).log() * ((n * b - m * a) / rise if abs(rise) > 1e-9 else m * a)
        found += piece
        steep += piece if abs(rise) > arb(_STEEPEST).log() else 0
    return found, steep


def far_limit(body: Term, name: str, values: Values, point: Any = None, side: Any = 0) -> float:
    """The limit at infinity or at a point. Raises `ArithmeticError` unless the far values agree."""
    if not has_far_values(body) or _long_sums(body):
        raise ArithmeticError("its far values are not known closely")
    moved = body if point is None else replace(body, {var(name): var("#point") + 1 / var(name)})
    signs = (1, -1) if point is not None and not side else (int(side) or 1,)
    with working_precision(_PRECISION):
        # A limit that is reached only as fast as a logarithm needs the second ladder.
        for ladder in ([fmpq(n) for n in FAR[1:4]], [arb(n).exp() for n in FAR[1:4]]):
            places = [{**values, "#point": point, name: sign * x} for sign in signs for x in ladder]
            found = [arb(enclose(moved, place, _WORK)) for place in places]
            size = max(abs(float(found[-1])), 1e-3)
            if all(abs(value - found[-1]) < 1e-4 * size for value in found) and size < 1e300:
                return 0.0 if abs(float(found[-1])) < 1e-6 * abs(float(found[-3])) else float(found[-1])
    raise ArithmeticError("the values do not settle")
