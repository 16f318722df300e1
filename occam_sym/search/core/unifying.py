"""Guesses at the values of a lemma's symbols, functions too, for which it speaks of given terms.

`R[x]*F[x]` under a sum meets `r(h)*e(h)` in two ways, and both are offered. A wrong guess costs only time.
"""

from collections.abc import Iterator, Sequence
from itertools import product as choices

from occam_sym.kernel.theorem import Rejected
from occam_sym.search.core.forms import tidied
from occam_sym.terms.binding import body_at, canonical, substitute
from occam_sym.terms.signature import BINDERS, MIRROR, NUMBER
from occam_sym.terms.term import ONE, Term, product, subterms, total, var

Values = dict[str, tuple[Term, ...]]  # for each symbol: its parameters, then its value
Signed = list[tuple[Term, int]]  # factors with their powers 1 and -1, or summands with their signs

_MARK = "?"  # keeps a lemma's symbols apart from those of the claim
_SYMBOLS = ("var", "item", "holds", "domain")
_SAME_KIND = {"Integrable": "integral", "HasSup": "Sup", "<": "<=", ">": ">=", "call": "item"}
_MOST_OPERANDS = 6


def as_pattern(term: Term, bound: frozenset[str] = frozenset()) -> Term:
    if term.op in BINDERS:
        x, domain, body = term.args
        return term.with_args([x, as_pattern(domain, bound), as_pattern(body, bound | x.free)])
    is_symbol = term.op in _SYMBOLS and not (term.op == "var" and term.name in bound)
    args = [as_pattern(arg, bound) for arg in term.args]
    return Term(term.op, args, _MARK + term.name) if is_symbol else term.with_args(args)


def symbols_of(pattern: Term) -> frozenset[str]:
    if "marked" not in pattern.memo:
        pattern.memo["marked"] = frozenset(t.name[1:] for t in subterms(pattern) if t.name[:1] == _MARK)
    known: frozenset[str] = pattern.memo["marked"]
    return known


def filled(pattern: Term, values: Values) -> Term:
    used = {t.name[1:]: t for t in subterms(pattern) if t.name[:1] == _MARK and t.name[1:] in values}
    return substitute(pattern, {t.with_args(values[name][:-1]): values[name][-1] for name, t in used.items()})


def unified(pattern: Term, term: Term, values: Values, bound: tuple[Term, ...] = ()) -> Iterator[Values]:
    """Each extension of `values` that makes `pattern` into `term`, up to the order of sums and products."""
    if pattern.sort != term.sort:
        return
    if symbols_of(pattern) <= values.keys() and not all(t.op in BINDERS for t in (pattern, term)):
        if _alike(filled(pattern, values), term):
            yield values
    elif _is_open(pattern, values):
        hidden = [x for x in bound if x.name in term.free and x not in pattern.args]
        if not hidden and all(arg in bound for arg in pattern.args):
            yield values | {pattern.name[1:]: (*pattern.args, term)}
    elif pattern.name[:1] == _MARK:
        yield from unified(filled(pattern, values), term, values, bound)
    elif pattern.op in ("mul", "div", "neg"):
        yield from _shared_out(_factors(pattern), _factors(term), True, values, bound)
    elif pattern.op == "add":
        yield from _shared_out(_summands(pattern), _summands(term), False, values, bound)
    else:
        yield from _by_arguments(pattern, term, values, bound)


def _is_open(pattern: Term, values: Values) -> bool:
    return pattern.name[:1] == _MARK and pattern.name[1:] not in values


def _alike(a: Term, b: Term) -> bool:
    if canonical(a) is canonical(b):
        return True
    if a.sort != NUMBER or a.free != b.free:
        return False
    try:
        return canonical(tidied(a)) is canonical(tidied(b))
    except Rejected:
        return False


def _kind(op: str) -> str:
    return _SAME_KIND.get(op, op)


def is_like(pattern: Term, term: Term) -> bool:
    """A quick test of whether the pattern may match the term."""
    return pattern.sort == term.sort and (
        pattern.name[:1] == _MARK or _kind(pattern.op) in (_kind(term.op), _kind(MIRROR.get(term.op, "")))
    )


def _by_arguments(pattern: Term, term: Term, values: Values, bound: tuple[Term, ...]) -> Iterator[Values]:
    if term.op in MIRROR and _kind(term.op) != _kind(pattern.op):
        term = Term(MIRROR[term.op], term.args[::-1])
    if (_kind(pattern.op), pattern.name, len(pattern.args)) != (_kind(term.op), term.name, len(term.args)):
        return
    if pattern.op not in BINDERS:
        yield from in_turn(list(zip(pattern.args, term.args, strict=True)), values, bound)
        return
    x = var(f"#bound{len(bound)}")
    for wider in unified(pattern.args[1], term.args[1], values, bound):
        yield from unified(body_at(pattern, x), body_at(term, x), wider, (*bound, x))


def in_turn(pairs: Sequence[tuple[Term, Term]], values: Values, bound: tuple[Term, ...]) -> Iterator[Values]:
    if not pairs:
        yield values
        return
    for wider in unified(*pairs[0], values, bound):
        yield from in_turn(pairs[1:], wider, bound)


def _factors(term: Term, power: int = 1) -> Signed:
    if term.op == "mul":
        return [factor for arg in term.args for factor in _factors(arg, power)]
    if term.op == "div":
        return [*_factors(term.args[0], power), *_factors(term.args[1], -power)]
    if term.op == "neg" and term is not -ONE:
        return [(-ONE, 1), *_factors(term.args[0], power)]
    return [] if term is ONE else [(term, power)]


def _summands(term: Term, sign: int = 1) -> Signed:
    if term.op in ("add", "neg"):
        return [part for arg in term.args for part in _summands(arg, -sign if term.op == "neg" else sign)]
    return [(term, sign)]


def _joined(operands: Signed, is_product: bool) -> Term:
    if not is_product:
        return total(term if sign > 0 else -term for term, sign in operands)
    top, bottom = (product(term for term, power in operands if power == side) for side in (1, -1))
    return top if bottom is ONE else top / bottom


def _shared_out(
    wanted: Signed, offered: Signed, is_product: bool, values: Values, bound: tuple[Term, ...]
) -> Iterator[Values]:
    """Match operands: each compound operand of the pattern takes one of the term's, and bare symbols share the rest."""
    if len(offered) > _MOST_OPERANDS:
        return
    shaped = [pair for pair in wanted if not _is_open(pair[0], values)]
    if not shaped:
        yield from _among_symbols(wanted, offered, is_product, values, bound)
        return
    (first, power), rest = shaped[0], list(wanted)
    rest.remove(shaped[0])
    if first.name[:1] == _MARK:
        spelled = (_factors if is_product else _summands)(filled(first, values), power)
        yield from _shared_out([*spelled, *rest], offered, is_product, values, bound)
        return
    for n, (term, _) in enumerate(offered):
        for wider in unified(first, term, values, bound) if offered[n][1] == power else ():
            yield from _shared_out(rest, offered[:n] + offered[n + 1 :], is_product, wider, bound)


def _among_symbols(
    symbols: Signed, offered: Signed, is_product: bool, values: Values, bound: tuple[Term, ...]
) -> Iterator[Values]:
    """Hand out the leftover operands. An operand goes to a symbol with the same variables and power, if any has."""

    def takers(term: Term, power: int) -> list[int]:
        own = {x for x in bound if x.name in term.free}
        able = [n for n, (symbol, _) in enumerate(symbols) if own <= set(symbol.args)]
        able = [n for n in able if own == set(symbols[n][0].args)] or able
        return [n for n in able if symbols[n][1] == power] or able

    options = list(choices(*(takers(*operand) for operand in offered)))
    for owners in sorted(options, key=lambda owners: -len(set(owners))):
        shares = [
            [(term, own * power) for (term, own), owner in zip(offered, owners, strict=True) if owner == n]
            for n, (_, power) in enumerate(symbols)
        ]
        pairs = [
            (symbol, _joined(share, is_product)) for (symbol, _), share in zip(symbols, shares, strict=True)
        ]
        yield from in_turn(pairs, values, bound)
