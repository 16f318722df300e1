"""Infinite sums: the first terms one by one, and the rest from how they grow."""

from flint import arb, ctx, fmpq

from occam_sym.balls.binders import sum_between
from occam_sym.balls.growth import Growth, Tail
from occam_sym.balls.scope import Scope, Truth
from occam_sym.balls.values import ZERO, Undecided, Undefined, Value, integer, tidy
from occam_sym.terms.term import Term, subterms

_FIRST_TERMS = 64
_MOST_TERMS_A_BIT = 128
_BITS_A_COEFFICIENT = 8
_MOST_COEFFICIENTS = 120
_SLACK_BITS = 16


class _Divergent(Undefined):
    pass


def series(term: Term, scope: Scope) -> Value:
    index, domain, body = term.args
    start = integer(scope.of(domain.args[0]), "a limit of a sum")
    length = min(ctx.prec // _BITS_A_COEFFICIENT + 2, _MOST_COEFFICIENTS)
    head, best, count = ZERO, None, _FIRST_TERMS
    while True:
        further = max(start + count, _FIRST_TERMS)
        if best is not None and (further - start) * body.size * (1 + ctx.prec // 1024) > scope.work // 4:
            return best
        head, start = tidy(head + sum_between(term, start, further - 1, scope)), further
        is_last = count >= _MOST_TERMS_A_BIT * ctx.prec
        try:
            tail = Tail(index.name, start, length, scope)
            best = tidy(head + _rest(tail, tail.growth(body)))
        except Undecided:
            if is_last and best is None:
                raise
        if best is not None and (
            is_last or type(best) is fmpq or best.rel_accuracy_bits() > ctx.prec - _SLACK_BITS
        ):
            return best
        count *= 3


def converges(term: Term, scope: Scope) -> Truth:
    try:
        series(term, scope)
    except _Divergent:
        # A series in the body or in the limit may be the one that diverges.
        if any(t.op == "from" for t in subterms(*term.args[1].args, term.args[2])):
            raise Undecided("cannot tell which series diverges") from None
        return False
    return True


def _rest(tail: Tail, x: Growth) -> Value:
    """The sum over i >= `tail.start`."""
    if x.is_zero:
        return ZERO
    g, size = x.g(tail.u), abs(x.rho)
    if x.f == 0 and size == 1:
        if x.s < -1 or (x.s == -1 and x.k < -1):
            return _power_sum(tail, x) if x.k == 0 else _integral_test(tail, x)
        is_large = x.s > -1 or (x.s == -1 and x.k >= -1)
    elif x.f == 0 and 0 < x.rho < 1 and x.s == 0 and x.k == 0:
        return g * tail.scale(x) / (1 - x.rho)
    elif x.f <= 0 and (ratio := tail.ratio(x)) < 1:
        return arb(0, (g * tail.scale(x) / (1 - ratio)).abs_upper())
    else:
        is_large = x.f > 0 or (x.f == 0 and size > 1)
    if is_large and (g > 0 or g < 0):
        raise _Divergent("a series does not converge absolutely")
    raise Undecided("cannot bound the tail of a series")


def _zeta(s: arb, a: arb) -> arb:
    """Arb takes seconds where s is huge. There the first term and the integral after it are close enough."""
    return a**-s * arb(1).union(1 + a / (s - 1)) if s > 2**30 else s.zeta(a)


def _power_sum(tail: Tail, x: Growth) -> arb:
    """The sum by Hurwitz's zeta function, for one power of i at a time."""
    n, total = arb(tail.start), arb(0)
    tail.scope.spend(x.g.length() * ctx.prec // 4)
    for j, c in enumerate(x.g.coeffs()):
        s = arb(j - x.s)
        plain = _zeta(s, n)
        if x.rho == 1:
            total += c * plain
        elif type(x.s) is fmpq:
            alternating = _zeta(s, n / 2) * 2 ** (1 - s) - plain
            total += c.mid() * alternating * (-1) ** (tail.start % 2) + arb(0, c.rad()) * plain
        else:
            total += arb(0, c.abs_upper()) * plain
    return total


def _integral_test(tail: Tail, x: Growth) -> arb:
    """The sum of a falling `i**s log(i)**k` is its integral, plus at most the first term."""
    if type(x.s) is not fmpq or type(x.k) is not fmpq or not tail.falls(x):
        raise Undecided("cannot bound the tail of a series")
    start, rate, order = arb(tail.start).log(), arb(-1 - x.s), arb(x.k + 1)
    integral = -(start**order) / order if x.s == -1 else (rate * start).gamma_upper(order) / rate**order
    return x.g(tail.u) * integral.union(integral + tail.scale(x)) * (1 if x.rho == 1 else arb(0, 1))
