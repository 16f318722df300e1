"""What all steps share, and the simplest step: giving a parameter a value."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from occam_sym.bounds.entry import Entry, Proof, Step, UseBound
from occam_sym.bounds.rewriting import (
    AnyEntry,
    Values,
    data_names,
    rewritten,
    symbols_in,
    term_of,
    texts_of,
    tidy,
    with_parameters,
)
from occam_sym.errors import InputError
from occam_sym.syntax import parse, show
from occam_sym.terms.term import Term, equal, var

DELTA, SIZE = var("delta"), var("m")


def instance_of(bound: Entry, values: Values) -> UseBound:
    return UseBound(bound, {show(symbol): show(value) for symbol, value in values.items()})


def derived(bound: AnyEntry, name: str, title: str, claim: Term, *steps: Step, why: str = "") -> AnyEntry:
    """The bound with a new claim, and with these steps as the outline of its proof."""
    return replace(bound, name=name, title=title, claim=show(claim), let={}, proof=Proof(*steps, why=why))


def required_delta(bound: Entry) -> Term:
    if bound.guarantee.risk is not DELTA:
        raise InputError(f"a step needs a bound that fails with probability delta, and {bound.name} is none")
    return DELTA


def specialised(bound: AnyEntry, values: Mapping[str, Any], assume: Any) -> AnyEntry:
    given = parameter_values(bound, values)
    new = with_parameters(rewritten(bound, given), given.values(), texts_of(assume), values_in_words(given))
    step = Step("{claim}", "a special case", (instance_of(bound, given),))
    return derived(new, bound.name, bound.title, tidy(parse(new.claim)), step)


def parameter_values(bound: Entry, values: Mapping[str, Any]) -> dict[Term, Term]:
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


def values_in_words(values: Values) -> str:
    return " ".join(
        f"Here `{show(equal(symbol, value))}` stands in for the parameter."
        for symbol, value in values.items()
    )
