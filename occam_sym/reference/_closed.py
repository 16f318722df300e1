"""A term without variables, to a number of certified digits."""

from fractions import Fraction

from flint import arb, ctx, fmpq

from occam_sym.balls.evaluate import MOST_WORK, enclose
from occam_sym.balls.precision import working_precision
from occam_sym.balls.values import OutOfReach, Undecided, Undefined, Value
from occam_sym.errors import InputError
from occam_sym.reference._arguments import digit_count
from occam_sym.reference._decimals import round_up
from occam_sym.reference._enclosure import Enclosure, bits_for, enclosure_of, exact_enclosure
from occam_sym.reference._ties import rational_root, rational_tail
from occam_sym.terms.signature import FORMULA
from occam_sym.terms.term import Term, as_term, subterms

_TIES = {"Bin": rational_tail, "Bin_inv": rational_root}
_GUARD_BITS = 32
_MOST_BITS = 1 << 17
_MOST_BITS_WITH_TAILS = 1 << 14
_LONGEST_EXPONENT_BITS = 10_000


def closed_value(term: Term, digits: int) -> Enclosure:
    """Always an enclosure; it has fewer digits than asked only if `is_sharp` says so, as for a hidden 0."""
    digits = digit_count(digits)
    if term.sort == FORMULA:
        raise InputError("this is a claim and not a number; `occam-sym prove` decides claims")
    if term.free:
        raise InputError(f"no value is given for {', '.join(sorted(term.free))}")
    wanted = bits_for(digits)
    has_tails = any(part.op in _TIES for part in subterms(term))
    most = max(2 * (wanted + _GUARD_BITS), _MOST_BITS_WITH_TAILS if has_tails else _MOST_BITS)
    precision, best, doubt = wanted + _GUARD_BITS, None, ""
    while precision <= most:
        try:
            with working_precision(precision):
                # The time for a tail grows faster with the precision than the count of work allows for.
                value = enclose(term, work=MOST_WORK // (1 + has_tails * precision // 1024))
                if has_tails and (settled := _with_ties(term, {})) is not term:
                    value = enclose(term := settled)
        except Undefined as error:
            raise InputError(f"the formula has no value: {error}") from None
        except Undecided as error:
            doubt = str(error)
            if isinstance(error, OutOfReach):
                break
        else:
            best = _enclosure(value, digits)
            if best.exact is not None or (is_sharp(best) and (precision > 2 * wanted or _is_rounded(best))):
                break
        precision *= 2
    if best is None:
        raise InputError(f"the formula cannot be evaluated: {doubt}")
    return best


def is_sharp(value: Enclosure) -> bool:
    """Whether the two ends agree to the digits asked for."""
    with working_precision(bits_for(value.digits)):
        return bool(value.lo == value.hi or ball_around(value).rel_accuracy_bits() >= ctx.prec - 8)


def ball_around(value: Enclosure) -> arb:
    return arb(value.lo).union(arb(value.hi))


def _is_rounded(value: Enclosure) -> bool:
    """Whether no decimal of that many digits lies strictly inside."""
    return round_up(value.lo, value.digits) == round_up(value.hi, value.digits)


def _enclosure(value: Value, digits: int) -> Enclosure:
    if type(value) is fmpq:
        return exact_enclosure(_fraction(value), digits)
    if any(x.man_exp()[1].bit_length() > _LONGEST_EXPONENT_BITS for x in (value.mid(), value.rad())):
        raise InputError("the value's exponent is too long to write down")
    return enclosure_of(value, digits)


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _with_ties(term: Term, done: dict[Term, Term]) -> Term:
    """The term with each `Bin` and `Bin_inv` that is found to be rational replaced by its value."""
    if term not in done:
        done[term] = rebuilt = term.with_args(_with_ties(part, done) for part in term.args)
        if term.op in _TIES and not term.free and (tie := _tie(rebuilt)) is not None:
            done[term] = as_term(tie)
    return done[term]


def _tie(call: Term) -> Fraction | None:
    try:
        values = [enclose(part) for part in call.args]
    except (Undefined, Undecided):  # it stands behind a guard
        return None
    if any(type(value) is not fmpq for value in values):
        return None
    m, k, x = map(_fraction, values)
    if m.denominator == k.denominator == 1 and 0 <= k < m and 0 <= x <= 1:
        return _TIES[call.op](int(m), int(k), x)
    return None
