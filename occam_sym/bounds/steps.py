"""The steps that compute one bound from others. Each writes down the new statement and the outline of its proof."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from occam_sym.bounds.entry import Entry, Proof, Step, Use
from occam_sym.bounds.rewriting import (
    AnyEntry,
    Values,
    data_names,
    is_plain,
    random_symbols,
    rewritten,
    smallest_size,
    spelled_out,
    symbols_in,
    symbols_of,
    term_of,
    texts_of,
    tidy,
    with_parameters,
)
from occam_sym.bounds.settings import Setting
from occam_sym.bounds.statement import Promise, Side
from occam_sym.errors import InputError
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import replace as replace_in
from occam_sym.terms.binding import substitute
from occam_sym.terms.term import (
    CLASS,
    ONE,
    ZERO,
    Term,
    all_of,
    apply,
    equal,
    rational_value,
    subterms,
    total,
    var,
)

__all__ = ["AnyEntry", "combined", "mirrored", "specialised", "two_sided", "union"]

DELTA, SIZE = var("delta"), var("m")


def use(bound: Entry, values: Values) -> Use:
    return Use(bound, {show(symbol): show(value) for symbol, value in values.items()})


def derived(bound: AnyEntry, name: str, title: str, claim: Term, *steps: Step, why: str = "") -> AnyEntry:
    return replace(bound, name=name, title=title, claim=show(claim), let={}, proof=Proof(*steps, why=why))


def specialised(bound: AnyEntry, values: Mapping[str, Any], assume: Any) -> AnyEntry:
    given = _parameter_values(bound, values)
    new = with_parameters(rewritten(bound, given), given.values(), texts_of(assume), _said(given))
    step = Step("{claim}", "a special case", (use(bound, given),))
    return derived(new, bound.name, bound.title, tidy(parse(new.claim)), step)


def _parameter_values(bound: Entry, values: Mapping[str, Any]) -> dict[Term, Term]:
    setting = bound.setting
    symbols = {name: parse(text) for name, text in setting.inputs.items()}
    symbols |= {parse(bound.tuned[0]).name: parse(bound.tuned[0])} if bound.tuned else {}
    data = data_names(setting)
    free = [name for name, symbol in symbols.items() if symbol.name not in {*data, "m", "delta"}]
    for name, value in values.items():
        if name not in free:
            raise InputError(f"{name} is no parameter of {bound.name}, which has {', '.join(free) or 'none'}")
        if seen := sorted(data & symbols_in(term_of(value)).keys()):
            raise InputError(f"{name} is fixed before the sample, so it cannot depend on {seen[0]}")
    return {symbols[name]: term_of(value) for name, value in values.items()}


def _said(values: Values) -> str:
    return " ".join(
        f"Here `{show(equal(symbol, value))}` stands in for the parameter."
        for symbol, value in values.items()
    )


def union(
    bound: AnyEntry,
    over: Any = "h",
    weights: Any = None,
    assume: Any = (),
    values: Mapping[str, Any] | None = None,
) -> AnyEntry:
    index, domain = _index(bound, over)
    weight, needs, words = _default_weight(index, domain) if weights is None else (term_of(weights), (), "")
    share = tidy(DELTA * weight)
    given = _parameter_values(bound, values or {})
    parameters = [*given, *[index] * (index.name in bound.setting.parameters)]
    varying = _following(bound, parameters) if parameters else _varying(bound, index)
    renamed = _indexed(bound, varying, index, domain)
    defined = {parse(symbol).name for symbol in bound.setting.let}
    changes = {DELTA: share, **given, **renamed}
    new = rewritten(bound, changes)
    one = tidy(parse(new.claim))
    x, sample, event = one.args[0].args
    claim = Term("Pr", [x, sample, Term("Exists", [index, domain, event])]) <= _risk(bound)
    setting = _for_each(new.setting, index, domain, renamed)
    if weights is None and domain is CLASS:
        setting = setting.further(words, *needs, inputs={"prior": "w(h)"})
        needs, words = (), ""
    new = replace(new, setting=setting.further(_said(given)), claim=show(claim))
    ends = () if domain is CLASS else domain.args
    has_constants = weights is not None and bool(symbols_in(weight).keys() - {index.name})
    conditions = [*map(term_of, texts_of(assume)), *[all_of([weight > 0, weight <= 1])] * has_constants]
    needs += tuple(_for_all(index, domain, condition) for condition in conditions)
    new = with_parameters(new, [weight, *given.values(), *ends], needs, words)
    whole = [*new.setting.integer, *(end.name for end in ends if end.op == "var")]
    new = replace(new, setting=replace(new.setting, integer=tuple(n for n in whole if n != index.name)))
    by = use(bound, {symbol: value for symbol, value in changes.items() if symbol.name not in defined})
    each = Step(show(Term("ForAll", [index, domain, one])), "each gets its share of delta", (by,))
    added = show(Term("integral", [index, domain, one.args[1]]) <= DELTA)
    shares = Step(added, "the shares add up", _series_lemmas(weight, index, domain))
    kind, title = ("anytime", "for all sample sizes") if index is SIZE else ("union", "for all at once")
    name = f"{'occam' if domain is CLASS else kind}-{bound.name}"
    return derived(new, name, f"{bound.title}, {title}", claim, each, shares, why="union bound")


def _series_lemmas(weight: Term, index: Term, domain: Term) -> tuple[str, ...]:
    """The library's sums of the usual infinite series of shares. The search finds any other."""
    if domain is apply("from", 1) and weight is _default_weight(index, domain)[0]:
        return ("shares_of_a_sequence; d := delta",)
    powers = [part for part in subterms(weight) if part.op == "pow" and part.args[0] is index]
    exponent = rational_value(powers[0].args[1]) if len(powers) == 1 and domain.op == "from" else None
    if exponent is None or exponent.denominator == 1:
        return ()
    scale, share = replace_in(DELTA * weight, {powers[0]: ONE}), tidy(DELTA * weight)
    if index.name in scale.free:
        return ()
    values = f"a := {show(domain.args[0])}; r := {abs(exponent)}; c := {show(tidy(scale))}"
    return (f"power_shares; F[{index.name}] := {show(share)}; {values}",)


def _risk(bound: Entry) -> Term:
    if bound.promise.risk is not DELTA:
        raise InputError(f"a step needs a bound that fails with probability delta, and {bound.name} is none")
    return DELTA


def _index(bound: Entry, over: Any) -> tuple[Term, Term]:
    if isinstance(over, str) and over == "m":
        over = ("m", smallest_size(bound), "oo")
    if isinstance(over, str) and over == "h":
        index, domain = var("h"), CLASS
    elif isinstance(over, tuple | list) and len(over) == 3:
        index, domain, _ = parse(f"ForAll(({', '.join(texts_of(over))}), True)").args
    else:
        raise InputError(
            'a union is over the class "h", all sample sizes "m", or a range such as ("j", 1, "J")'
        )
    taken = {*symbols_of(bound), "i", *(a.name for s in symbols_of(bound).values() for a in s.args)} - {"m"}
    taken -= {name for name in bound.setting.parameters if bound.setting.inputs[name] == name != "q"}
    if index.name in taken or any(index is other for other, _ in bound.promise.indices):
        raise InputError(f"{bound.name} has the symbol {index.name} already, so it cannot be a new index")
    return index, domain


def _default_weight(index: Term, domain: Term) -> tuple[Term, tuple[str, ...], str]:
    """The weight, what must be assumed of it, and that in words."""
    if domain is CLASS:
        words = "Weights `w(h) > 0` with `Sum(w(h), h) <= 1` are fixed before the sample."
        return parse("w(h)"), ("w(h) > 0", "Sum(w(h), h) <= 1"), words
    first = domain.args[0]
    if domain.op == "range":
        return 1 / _place(domain.args[1], first), (show(domain.args[1] >= first),) * bool(domain.free), ""
    return 1 / (_place(index, first) * _place(index, first, 2)), (), ""


def _place(term: Term, first: Term, start: int = 1) -> Term:
    """The number of `term` in a count that gives `first` the number `start`."""
    if (value := rational_value(first)) is None:
        return term - first + start
    return term if value == start else term + (start - value) if value < start else term - (value - start)


def _following(bound: Entry, parameters: Iterable[Term]) -> list[Term]:
    """The symbols that are defined in terms of these parameters, and so vary with them."""
    setting, names = bound.setting, {parameter.name for parameter in parameters}
    found = [parse(own[0]) for own in (bound.tuned, bound.least) if own and parse(own[0]).name not in names]
    found += [parse(name) for name, text in setting.let.items() if names & symbols_in(parse(text)).keys()]
    # An assumption such as `Expect(min(L[i], mu)) == a` only gives a name to its left side.
    equations = [term for term in map(parse, setting.assume) if term.op == "=="]
    return found + [term.args[1] for term in equations if names & symbols_in(term.args[0]).keys()]


def _varying(bound: Entry, index: Term) -> list[Term]:
    """The symbols that gain the index. With the sample size, the losses and their law stay as they are."""
    setting, symbols = bound.setting, symbols_of(bound)
    if index is SIZE:
        chosen = [s for s in random_symbols(setting) if var("i") not in s.args]
        chosen += [*map(parse, setting.let), *(parse(own[0]) for own in (bound.tuned, bound.least) if own)]
    else:
        sizes = {parse(text).name for text in setting.inputs.values()} & set(setting.integer)
        fixed = {"delta", *sizes, *(other.name for other, _ in bound.promise.indices), *bound.let}
        chosen = [symbol for name, symbol in symbols.items() if name not in fixed]
    return chosen


def _indexed(bound: Entry, chosen: Iterable[Term], index: Term, domain: Term) -> dict[Term, Term]:
    """Each symbol with the index. The mean `p` of a member `h` of the class is called `e(h)`, as in the catalogue."""
    symbols, renamed = symbols_of(bound), {}
    for symbol in chosen:
        is_call = domain is CLASS and symbol.op == "var"
        name = "e" if is_call and symbol.name == "p" and "e" not in symbols else symbol.name
        renamed[symbol] = Term("call" if is_call else "item", [*symbol.args, index], name)
    return renamed


def _for_all(index: Term, domain: Term, formula: Term) -> str:
    is_open = domain is not CLASS and index.name in formula.free
    return show(Term("ForAll", [index, domain, formula]) if is_open else formula)


def _for_each(setting: Setting, index: Term, domain: Term, renamed: Values) -> Setting:
    """Every assumption about the index holds for each of its values. The class needs no quantifier for that."""
    if domain is CLASS:
        return replace(
            setting,
            name="a class of predictors, from their losses",
            words=f"The following holds for each `h` of a countable class. {setting.words}",
        )
    closed = partial(_for_all, index, domain)
    assumptions = [
        part for part in map(parse, setting.assume) if not (is_plain(part) and index.name in part.free)
    ]
    declarations = []
    for text in setting.random:
        variable, _, law = text.partition(" ~ Binomial(")
        varies = bool(law) and index.name in parse(variable).free
        declarations.append(variable if varies else text)
        assumptions += [parse(f"IsBinomial({variable}, {law}")] if varies else []
    words = (
        f"The following holds for each `{index.name}`. {setting.words}"
        if renamed and index is not SIZE
        else setting.words
    )
    return replace(
        setting,
        words=words
        + " The sample of each size consists of the first examples of one sequence." * (index is SIZE),
        assume=tuple(map(closed, assumptions)),
        random=tuple(declarations),
        cited={closed(parse(text)): source for text, source in setting.cited.items()},
    )


def mirrored(bound: AnyEntry) -> AnyEntry:
    setting, promise = bound.setting, Promise.of(spelled_out(bound))
    if not setting.mirror or len(promise.limits) > 1 or promise.guards or bound.root:
        raise InputError(
            f"{bound.name} has no mirror image: it must be one-sided, with assumptions that fit both sides"
        )
    images = {parse(symbol): parse(image) for symbol, image in setting.mirror.items()}
    defined = {parse(symbol): parse(text) for symbol, text in setting.let.items()}
    values = {symbol: image for symbol, image in images.items() if symbol not in defined}
    [(side, limit)] = promise.limits.items()
    top = images[promise.subject].args[0] if images[promise.subject].op == "add" else ZERO
    rates = {count / SIZE: 1 - count / SIZE for count in random_symbols(setting) if count in images}
    other: Side = "lower" if side == "upper" else "upper"
    claim = promise.claim({other: _reflected(limit, top, {**images, **rates})})
    equalities = [
        Step(
            promise.always(equal(_expanded(defined[symbol], defined, values), image)),
            "for the mirrored losses",
        )
        for symbol, image in images.items()
        if symbol in defined
    ]
    cited = {show(_expanded(parse(text), defined, values)): source for text, source in setting.cited.items()}
    new = replace(bound, setting=replace(setting, cited={**setting.cited, **cited}))
    last = Step("{claim}", "the same bound, for the mirrored losses", (use(bound, values),))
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
    first = term_of(share)
    rest = 1 - first if (value := rational_value(first)) is None else parse(str(1 - value))
    if value is not None and not 0 < value < 1:
        raise InputError("a share of delta is between 0 and 1")
    (left, left_step), (right, right_step) = (
        _with_share(bound, first, "first"),
        _with_share(other, rest, "second"),
    )
    a, b = left.promise, right.promise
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
    level = {DELTA: tidy(_risk(bound) * share)}
    new = rewritten(bound, level)
    why = f"the {which} bound, with its share of delta"
    return new, Step(show(tidy(parse(new.claim))), why, (use(bound, level),))


def _merged(first: Setting, second: Setting) -> Setting:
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
