"""The union bound: over a class, over a range of integers, or over all sample sizes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from occam_sym.bounds.entry import Entry, Step
from occam_sym.bounds.rewriting import (
    AnyEntry,
    Values,
    is_plain,
    random_symbols,
    rewritten,
    smallest_size,
    symbols_in,
    symbols_of,
    term_of,
    texts_of,
    tidy,
    with_parameters,
)
from occam_sym.bounds.settings import Setting
from occam_sym.bounds.steps.common import (
    DELTA,
    SIZE,
    derived,
    instance_of,
    parameter_values,
    required_delta,
    values_in_words,
)
from occam_sym.errors import InputError
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import replace as replace_in
from occam_sym.terms.term import CLASS, ONE, Term, all_of, apply, rational_value, subterms, var


def union(
    bound: AnyEntry,
    over: Any = "h",
    weights: Any = None,
    assume: Any = (),
    values: Mapping[str, Any] | None = None,
) -> AnyEntry:
    """The bound at every value of an index at once. Each value gets its weight's share of delta."""
    index, domain = _index(bound, over)
    weight, needs, words = _default_weight(index, domain) if weights is None else (term_of(weights), (), "")
    share = tidy(DELTA * weight)
    given = parameter_values(bound, values or {})
    parameters = [*given, *[index] * (index.name in bound.setting.parameters)]
    varying = _depending_on(bound, parameters) if parameters else _varying(bound, index)
    renamed = _indexed(bound, varying, index, domain)
    defined = {parse(symbol).name for symbol in bound.setting.let}
    changes = {DELTA: share, **given, **renamed}
    new = rewritten(bound, changes)
    one = tidy(parse(new.claim))
    x, sample, event = one.args[0].args
    claim = Term("Pr", [x, sample, Term("Exists", [index, domain, event])]) <= required_delta(bound)
    setting = _for_each(new.setting, index, domain, renamed)
    if weights is None and domain is CLASS:
        setting = setting.further(words, *needs, inputs={"prior": "w(h)"})
        needs, words = (), ""
    new = replace(new, setting=setting.further(values_in_words(given)), claim=show(claim))
    ends = () if domain is CLASS else domain.args
    has_constants = weights is not None and bool(symbols_in(weight).keys() - {index.name})
    conditions = [*map(term_of, texts_of(assume)), *[all_of([weight > 0, weight <= 1])] * has_constants]
    needs += tuple(_for_all(index, domain, condition) for condition in conditions)
    new = with_parameters(new, [weight, *given.values(), *ends], needs, words)
    whole = [*new.setting.integer, *(end.name for end in ends if end.op == "var")]
    new = replace(new, setting=replace(new.setting, integer=tuple(n for n in whole if n != index.name)))
    by = instance_of(
        bound, {symbol: value for symbol, value in changes.items() if symbol.name not in defined}
    )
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
    if index.name in taken or any(index is other for other, _ in bound.guarantee.indices):
        raise InputError(f"{bound.name} has the symbol {index.name} already, so it cannot be a new index")
    return index, domain


def _default_weight(index: Term, domain: Term) -> tuple[Term, tuple[str, ...], str]:
    """The weight, what must be assumed of it, and that in words."""
    if domain is CLASS:
        words = "Weights `w(h) > 0` with `Sum(w(h), h) <= 1` are fixed before the sample."
        return parse("w(h)"), ("w(h) > 0", "Sum(w(h), h) <= 1"), words
    first = domain.args[0]
    if domain.op == "range":
        return 1 / _position(domain.args[1], first), (show(domain.args[1] >= first),) * bool(domain.free), ""
    return 1 / (_position(index, first) * _position(index, first, 2)), (), ""


def _position(term: Term, first: Term, start: int = 1) -> Term:
    """The position of `term` in a range whose `first` value has the position `start`."""
    if (value := rational_value(first)) is None:
        return term - first + start
    return term if value == start else term + (start - value) if value < start else term - (value - start)


def _depending_on(bound: Entry, parameters: Iterable[Term]) -> list[Term]:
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
        fixed = {"delta", *sizes, *(other.name for other, _ in bound.guarantee.indices), *bound.let}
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
