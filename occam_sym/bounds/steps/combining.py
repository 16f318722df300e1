"""The bound on the other side, and two bounds at once with delta split between them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from occam_sym.bounds.entry import Entry, Step
from occam_sym.bounds.rewriting import (
    AnyEntry,
    Values,
    random_symbols,
    rewritten,
    spelled_out,
    term_of,
    texts_of,
    tidy,
    with_parameters,
)
from occam_sym.bounds.settings import Setting
from occam_sym.bounds.statement import Guarantee, Side
from occam_sym.bounds.steps.common import DELTA, SIZE, derived, instance_of, required_delta
from occam_sym.errors import InputError
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import replace as replace_in
from occam_sym.terms.binding import substitute
from occam_sym.terms.term import ZERO, Term, apply, equal, rational_value, total


def mirrored(bound: AnyEntry) -> AnyEntry:
    """The bound on the other side, which is the same bound for the losses `1 - L`."""
    setting, guarantee = bound.setting, Guarantee.of(spelled_out(bound))
    if not setting.mirror or len(guarantee.limits) > 1 or guarantee.guards or bound.root:
        raise InputError(
            f"{bound.name} has no mirror image: it must be one-sided, with assumptions that fit both sides"
        )
    images = {parse(symbol): parse(image) for symbol, image in setting.mirror.items()}
    defined = {parse(symbol): parse(text) for symbol, text in setting.let.items()}
    values = {symbol: image for symbol, image in images.items() if symbol not in defined}
    [(side, limit)] = guarantee.limits.items()
    top = images[guarantee.subject].args[0] if images[guarantee.subject].op == "add" else ZERO
    rates = {count / SIZE: 1 - count / SIZE for count in random_symbols(setting) if count in images}
    other: Side = "lower" if side == "upper" else "upper"
    claim = guarantee.claim({other: _reflected(limit, top, {**images, **rates})})
    equalities = [
        Step(
            guarantee.always(equal(_expanded(defined[symbol], defined, values), image)),
            "for the mirrored losses",
        )
        for symbol, image in images.items()
        if symbol in defined
    ]
    cited = {show(_expanded(parse(text), defined, values)): source for text, source in setting.cited.items()}
    new = replace(bound, setting=replace(setting, cited={**setting.cited, **cited}))
    last = Step("{claim}", "the same bound, for the mirrored losses", (instance_of(bound, values),))
    return derived(new, f"{bound.name}-{other}", f"{bound.title}, {other} side", claim, *equalities, last)


def _expanded(term: Term, defined: Values, values: Values) -> Term:
    for symbol, meaning in reversed(list(defined.items())):
        term = substitute(term, {symbol: meaning})
    return substitute(term, values)


def _reflected(limit: Term, top: Term, images: Values) -> Term:
    """`top - limit` at the mirrored statistics, as `q - radius` if the limit is `q + radius`."""
    if limit.op == "add" and limit.args[0] in images:
        return tidy(total([limit.args[0], *(-replace_in(part, images) for part in limit.args[1:])]))
    return top - replace_in(limit, images) if top is not ZERO else -replace_in(limit, images)


def two_sided(bound: AnyEntry) -> AnyEntry:
    both = combined(mirrored(bound), bound, "1/2", ())
    return replace(both, name=f"{bound.name}-two-sided", title=f"{bound.title}, two-sided")


def combined(bound: AnyEntry, other: Entry, share: Any, assume: Any) -> AnyEntry:
    """Both bounds at once. The first gets `share` of delta, and on each side the tighter limit counts."""
    first = term_of(share)
    rest = 1 - first if (value := rational_value(first)) is None else parse(str(1 - value))
    if value is not None and not 0 < value < 1:
        raise InputError("a share of delta is between 0 and 1")
    (left, left_step), (right, right_step) = (
        _with_share(bound, first, "first"),
        _with_share(other, rest, "second"),
    )
    a, b = left.guarantee, right.guarantee
    if (a.subject, a.indices, a.guards) != (b.subject, b.indices, b.guards):
        raise InputError("two bounds are combined only if they bound the same quantity, for the same indices")
    if all(one.root or one.least or one.tuned for one in (left, right)) and (left.tuned or 0) != right.tuned:
        raise InputError("at most one of two bounds that are combined may lack a closed form")
    limits = {**a.limits, **b.limits}
    for side in a.limits.keys() & b.limits.keys():
        limits[side] = apply("min" if side == "upper" else "max", a.limits[side], b.limits[side])
    claim = tidy(replace(a, risk=DELTA).claim(limits))
    new = replace(
        left,
        setting=_merged(left.setting, right.setting),
        claim=show(claim),
        defaults={**left.defaults, **right.defaults},
        least=left.least or right.least,
        root=left.root or right.root,
        tuned=left.tuned or right.tuned,
    )
    new = with_parameters(new, [first], texts_of(assume))
    name, title = f"{bound.name}-and-{other.name}", f"{bound.title} and {other.title}"
    return derived(new, name, title, claim, left_step, right_step, why="union bound")


def _with_share(bound: AnyEntry, share: Term, which: str) -> tuple[AnyEntry, Step]:
    level = {DELTA: tidy(required_delta(bound) * share)}
    new = rewritten(bound, level)
    why = f"the {which} bound, with its share of delta"
    return new, Step(show(tidy(parse(new.claim))), why, (instance_of(bound, level),))


def _merged(first: Setting, second: Setting) -> Setting:
    """One setting with the assumptions and inputs of both. They must speak of the same random variables."""
    for mine, theirs in ((first.let, second.let), (first.inputs, second.inputs)):
        for name in mine.keys() & theirs.keys():
            if parse(mine[name]) is not parse(theirs[name]):
                raise InputError(f"the two bounds give {name} different meanings")
    if not set(first.random) & set(second.random):
        raise InputError(
            "the two bounds are about different data: start both from losses, or both from a count"
        )

    def once_each(items: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(items))

    sentences = once_each(s.removesuffix(".") for one in (first, second) for s in one.words.split(". "))
    return replace(
        first,
        words=". ".join(sentences) + ".",
        inputs={**first.inputs, **second.inputs},
        let={**first.let, **second.let},
        cited={**first.cited, **second.cited},
        assume=once_each(first.assume + second.assume),
        consistent=once_each(first.consistent + second.consistent),
        random=once_each(first.random + second.random),
        integer=once_each(first.integer + second.integer),
        parameters=once_each(first.parameters + second.parameters),
        mirror={**first.mirror, **second.mirror} if first.mirror and second.mirror else {},
        split=first.split or second.split,
        rescales=first.rescales and second.rescales,
        losses=first.losses
        and second.losses
        and ("real" if first.losses == second.losses == "real" else "bounded"),
    )
