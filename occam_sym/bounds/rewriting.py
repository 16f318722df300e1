"""A bound's statement with other symbols in it. Nothing here is trusted: each result is proved afresh."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import Any, TypeVar

from occam_sym.balls.evaluate import Undecided, Undefined, decide_closed
from occam_sym.bounds.entry import Entry, Proof, Root
from occam_sym.bounds.settings import Setting
from occam_sym.errors import InputError
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import substitute
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, RELATIONS
from occam_sym.terms.term import ONE, Term, all_of, as_term, conjuncts, product, subterms

AnyEntry = TypeVar("AnyEntry", bound=Entry)
Values = Mapping[Term, Term]


def term_of(formula: Any) -> Term:
    """A term from text, a number or SymPy."""
    if isinstance(formula, str | int | float | Fraction):
        return parse(str(formula))
    from occam_sym.symbolic import from_sympy

    return from_sympy(formula)


def texts_of(formulas: Any) -> tuple[str, ...]:
    items = formulas if isinstance(formulas, list | tuple) else [formulas]
    return tuple(show(term_of(item)) for item in items)


def symbols_in(*terms: Term) -> dict[str, Term]:
    """The free variables and the unknown functions, by name. What is only an index of a function is not counted."""
    found: dict[str, Term] = {}

    def collect(part: Term, free: frozenset[str]) -> None:
        if part.op in FREE_FUNCTIONS or (part.op == "var" and part.name in free):
            found.setdefault(part.name, part)
        else:
            for arg in part.args:
                collect(arg, free)

    for term in terms:
        collect(term, term.free)
    return found


def random_symbols(setting: Setting) -> list[Term]:
    return [parse(text.partition("~")[0]) for text in setting.random]


def symbols_of(bound: Entry) -> dict[str, Term]:
    """The bound's symbols by name, each with the indices of its declaration, as in `k(h)`."""
    setting = bound.setting
    laws = [text.partition("~")[2].replace("Binomial", "max") for text in setting.random if "~" in text]
    defined = {**setting.let, **bound.let}
    written = [parse(text) for text in (bound.claim, *setting.assume, *setting.cited, *laws)]
    parameters = {a.name for symbol in defined for a in parse(symbol).args}
    inner = {n: t for n, t in symbols_in(*map(parse, defined.values())).items() if n not in parameters}
    declared = [*random_symbols(setting), *map(parse, [*defined, *setting.inputs.values()])]
    return inner | symbols_in(*written) | {symbol.name: symbol for symbol in declared}


def smallest_size(bound: Entry) -> int:
    """The least m that the bound allows."""
    parts = [part for text in bound.setting.assume for part in conjuncts(parse(text))]
    floors = [x.args[1] for x in parts if x.op == ">=" and x.args[0].name == "m"]
    floors += [domain.args[0] for index, domain in bound.guarantee.indices if index.name == "m"]
    return max((int(floor.value) for floor in floors), default=1) or 1


def is_plain(term: Term) -> bool:
    """Whether the term has only plain variables: no sum, probability, quantifier or unknown function."""
    return not any(part.op in BINDERS or part.op in FREE_FUNCTIONS for part in subterms(term))


def is_computable(term: Term) -> bool:
    """Whether values for its variables decide it. It may have series, and any binder over a finite range."""
    return not any(
        part.op in FREE_FUNCTIONS
        or (
            part.op in BINDERS
            and part.args[1].op != "range"
            and (part.op, part.args[1].op) != ("integral", "from")
        )
        for part in subterms(term)
    )


def spelled_out(bound: Entry) -> Term:
    """The claim, without the abbreviations of its `let`."""
    return substitute(parse(bound.claim), {parse(name): parse(text) for name, text in bound.let.items()})


def rewritten(bound: AnyEntry, values: Values) -> AnyEntry:
    """The bound with `values` for its symbols, and with no proof yet.

    If `mu` becomes `j/10`, the assumption `0 < mu < 1` is dropped, so the next proof has to show it for `j/10`.
    """
    setting = bound.setting

    def new(text: str) -> str:
        return show(substitute(parse(text), values))

    def new_law(text: str) -> str:
        variable, sign, law = text.partition("~")
        return new(variable) + (f" ~ Binomial({new(law.replace('Binomial', 'max'))[4:-1]})" if sign else "")

    def is_kept(part: Term) -> bool:
        after = substitute(part, values)
        return after is part or part.free == {"delta"} or not is_plain(after)

    kept = [
        all_of(parts) for text in setting.assume if (parts := list(filter(is_kept, conjuncts(parse(text)))))
    ]
    inputs = {name: text if name == "delta" else new(text) for name, text in setting.inputs.items()}
    inputs = {
        name: text for name, text in inputs.items() if _is_symbol(parse(text), parse(setting.inputs[name]))
    }
    return replace(
        bound,
        setting=replace(
            setting,
            words=_in_words(setting.words, values),
            inputs=inputs,
            parameters=tuple(name for name in setting.parameters if name in inputs),
            split=setting.split and new(setting.split),
            rescales=setting.rescales and inputs.keys() == setting.inputs.keys(),
            assume=tuple(show(part) if part.free == {"delta"} else new(show(part)) for part in kept),
            consistent=tuple(map(new, setting.consistent)),
            random=tuple(map(new_law, setting.random)),
            let={new(symbol): new(text) for symbol, text in setting.let.items()},
            cited={new(text): source for text, source in setting.cited.items()},
            mirror={new(symbol): new(text) for symbol, text in setting.mirror.items()},
        ),
        claim=show(substitute(spelled_out(bound), values)),
        let={},
        defaults={name: new(text) for name, text in bound.defaults.items() if name in inputs},
        least=bound.least and (new(bound.least[0]), new(bound.least[1])),
        root=bound.root
        and Root(new(bound.root.symbol), bound.root.find, tuple(map(new, bound.root.arguments))),
        tuned=bound.tuned and (new(bound.tuned[0]), new(bound.tuned[1])),
        proof=Proof(),
    )


def _is_symbol(after: Term, before: Term) -> bool:
    return after.name == before.name


def _in_words(words: str, values: Values) -> str:
    parts = words.split("`")
    parts[1::2] = [show(tidy(substitute(parse(text), values))) for text in parts[1::2]]
    return "`".join(parts)


def with_parameters(
    bound: AnyEntry, terms: Iterable[Term], assume: tuple[str, ...], words: str = ""
) -> AnyEntry:
    """The bound with further assumptions, and with an input for each new symbol in `terms`."""
    setting = bound.setting
    require_assumable(assume, setting)
    known = {parse(text).name for text in [*setting.inputs.values(), *setting.let, *setting.mirror]}
    known |= {bound.guarantee.subject.name, *(symbol.name for symbol in random_symbols(setting))}
    known |= {parse(own[0]).name for own in (bound.tuned, bound.least) if own}
    new = {name: show(symbol) for name, symbol in symbols_in(*terms).items() if name not in known}
    require_new_names(new, setting)
    assumed = f"Assume that {' and '.join(f'`{text}`' for text in assume)}." if assume else ""
    further = setting.further(" ".join(filter(None, [words, assumed])), *assume, inputs=new)
    return replace(bound, setting=replace(further, parameters=(*setting.parameters, *new)))


def data_names(setting: Setting) -> set[str]:
    """The random variables, and the symbols that are defined from them."""
    return {symbol.name for symbol in [*random_symbols(setting), *map(parse, setting.let)]}


def require_assumable(assumptions: Iterable[str], setting: Setting) -> None:
    """Refuse assumptions that are false or that speak of the sample.

    A false assumption would prove any bound. An assumption about the sample would have to hold for every sample.
    """
    for text in assumptions:
        for part in conjuncts(parse(text)):
            with suppress(Undecided, Undefined):
                if part.op in RELATIONS and is_computable(part) and not part.free and not decide_closed(part):
                    raise InputError(f"the assumption {show(part)} is false")
            if is_plain(part) and (seen := sorted(part.free & data_names(setting))):
                raise InputError(f"an assumption is made before the sample, so it cannot be about {seen[0]}")


def require_new_names(names: Iterable[str], setting: Setting) -> None:
    taken = {
        *setting.inputs,
        "i",
        "side",
        "digits",
        "losses",
        "loss_range",
        "path",
        "against",
        "span",
        "target",
    }
    for name in taken.intersection(names):
        raise InputError(f"the name {name} is in use already: choose another")


def tidy(term: Term) -> Term:
    """The term with one fraction bar in each quotient, no factor 1, and logarithms last in a product."""
    term = term.with_args(map(tidy, term.args))
    if term.op == "neg" and term.args[0].op == "neg":
        return term.args[0].args[0]
    if term.op == "add":
        return Term("add", [x for part in term.args for x in (part.args if part.op == "add" else [part])])
    if term.op not in ("mul", "div"):
        return term
    above, below = _factors(term)
    number = prod((x.value for x in above if x.op == "num"), start=Fraction(1))
    divisor = prod((x.value for x in below if x.op == "num"), start=Fraction(1))
    if not divisor:
        return term
    number /= divisor
    top, bottom = (
        product([as_term(size), *sorted((x for x in side if x.op != "num"), key=lambda x: x.op == "log")])
        for size, side in ((number.numerator, above), (number.denominator, below))
    )
    return top if bottom is ONE else top / bottom


def _factors(term: Term) -> tuple[list[Term], list[Term]]:
    """The factors above and below the bar. A rate that other factors follow, as in `2*(k/m)*c`, stays whole."""
    if term.op == "div":
        (a, b), (c, d) = map(_factors, term.args)
        return a + d, b + c
    if term.op != "mul":
        return [term], []
    above: list[Term] = []
    below: list[Term] = []
    for part in term.args:
        is_rate = part.op == "div" and part.args[1].name == "m" and bool(part.args[0].name)
        top, bottom = ([part], []) if is_rate and part is not term.args[-1] else _factors(part)
        above, below = above + top, below + bottom
    return above, below
