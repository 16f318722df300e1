"""Solving a tail for its deviation and then for the mean, and solving a bound for the sample size."""

from collections.abc import Iterable
from typing import Any

import sympy

from occam_sym.bounds.entry import Entry, SideFact, Step
from occam_sym.bounds.proving import checked
from occam_sym.bounds.rewriting import (
    AnyEntry,
    data_names,
    is_plain,
    rewritten,
    spelled_out,
    symbols_in,
    term_of,
)
from occam_sym.bounds.statement import Guarantee
from occam_sym.bounds.steps.common import DELTA, SIZE, derived, instance_of
from occam_sym.bounds.steps.equations import positive_roots, readable
from occam_sym.bounds.steps.relaxing import relaxed
from occam_sym.errors import InputError
from occam_sym.kernel.certificate import replay
from occam_sym.kernel.logic import discharge
from occam_sym.relaxation.api import Relaxations, relax
from occam_sym.relaxation.forms import Form
from occam_sym.symbolic import to_sympy
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import replace as replace_in
from occam_sym.terms.binding import substitute
from occam_sym.terms.signature import FREE_FUNCTIONS, INEQUALITIES, OPPOSITE
from occam_sym.terms.term import Term, all_of, apply, conjuncts, subterms, total, var

_RANGES = {"q": "0 <= q <= 1", "k": "0 <= k <= m", "sample_variance": "sample_variance >= 0"}


def inverted(tail: AnyEntry, parameter: Any = None) -> AnyEntry:
    """From `Pr(event) <= risk` to an explicit limit that fails with probability delta."""
    risk = parse(tail.claim).args[1]
    if risk is not DELTA:
        unknown = _deviation(tail, parameter)
        roots = _where_delta(risk, unknown)
        if not roots:
            raise InputError(
                f"SymPy finds no closed form for the {unknown.name} at which {show(risk)} is delta"
            )
        new = rewritten(tail, {unknown: roots[0]})
        step = Step(
            "{claim}", f"at this {unknown.name} the tail is delta", (instance_of(tail, {unknown: roots[0]}),)
        )
        tail = derived(new, tail.name, tail.title, parse(new.claim).args[0] <= DELTA, step)
    return explicit(tail)


def _deviation(tail: Entry, parameter: Any) -> Term:
    chance, risk = parse(tail.claim).args
    shared = sorted((chance.free & risk.free) - {"m", "p"})
    if parameter is not None and term_of(parameter).name in shared:
        return term_of(parameter)
    if parameter is not None or len(shared) != 1:
        raise InputError(
            f"name the variable to solve for, which both sides must have: {', '.join(shared) or 'none does'}"
        )
    return var(shared[0])


def _where_delta(risk: Term, unknown: Term) -> list[Term]:
    """The positive values of the unknown at which the risk is delta."""
    symbols = {name: sympy.Symbol(name, positive=True) for name in {*risk.free, "delta"}}
    expression = to_sympy(risk, symbols, evaluate=True)
    scale, _ = expression.as_independent(symbols[unknown.name], as_Add=False)
    return [readable(root, scale) for root in positive_roots(expression - symbols["delta"], symbols, unknown)]


def explicit(bound: AnyEntry) -> AnyEntry:
    """The bound with the mean p alone on one side of the event that fails."""
    chance, subject = parse(bound.claim).args[0], var("p")
    event = chance.args[2]
    if event.op not in INEQUALITIES or subject.name not in event.free:
        raise InputError("the event of a tail is one inequality about the mean p")
    if event.op in "<>" and event.args[0] is subject and subject.name not in event.args[1].free:
        return bound
    holds, steps, breaches = apply(OPPOSITE[event.op], *event.args), [], []
    for is_lower in (True, False):
        found, symbols = _relaxations(bound, holds, subject, is_lower)
        if form := next((form for form in found.forms if form.term.free and not form.requirements), None):
            values = {show(name): show(symbol) for symbol, name in symbols.items()}
            limit = replace_in(form.term, {name: symbol for symbol, name in symbols.items()})
            within = subject >= limit if is_lower else subject <= limit
            steps.append(
                Step(
                    f"Always(Implies({show(holds)}, {show(within)}))", form.route, (_side_fact(form, values),)
                )
            )
            breaches.append(subject < limit if is_lower else subject > limit)
    if not breaches:
        raise InputError(f"no closed form for p was found where {show(holds)}")
    failure = breaches[0] if len(breaches) == 1 else Term("Or", breaches)
    steps.append(Step("{claim}", "solved for p", (instance_of(bound, {}),)))
    return derived(
        bound, bound.name, bound.title, chance.with_args([*chance.args[:2], failure]) <= DELTA, *steps
    )


def _side_fact(form: Form, values: dict[str, str]) -> SideFact:
    theorem = replay(form.result.proof or {})
    given = all_of(sorted(theorem.hypotheses, key=lambda formula: formula.key))
    return SideFact(show(form.claim), values, discharge(given, theorem))


def _relaxations(
    bound: Entry, relation: Term, unknown: Term, is_lower: bool, more: Iterable[Term] = ()
) -> tuple[Relaxations, dict[Term, Term]]:
    """Closed forms for `unknown`, found with each statistic as a plain variable, and the map to those variables."""
    setting = bound.setting
    names = {symbol: var(name) for name, symbol in symbols_in(relation).items()}
    ranges = [
        substitute(parse(text), {var(name): parse(setting.inputs[name])})
        for name, text in _RANGES.items()
        if name in setting.inputs and setting.losses == "bounded"
    ]
    conditions = [*more, *ranges, *_plain_conditions(bound)]
    plain = [replace_in(part, names) for condition in conditions for part in conjuncts(condition)]
    variables = {variable.name for variable in names.values()}
    given = [
        show(part) for part in plain if is_plain(part) and part.free <= variables and part.op != "Integer"
    ]
    found = relax(show(replace_in(relation, names)), unknown.name, given, lower=is_lower)
    return found, {s: v for s, v in names.items() if s.op in FREE_FUNCTIONS or s.name in data_names(setting)}


def _plain_conditions(bound: Entry) -> list[Term]:
    found = []
    for term in map(parse, bound.setting.assume):
        while term.op == "ForAll" and term.args[1].op in ("range", "from"):
            term = term.args[2]
        found.append(term)
    return [*found, SIZE >= 1, *([parse("w(h) <= 1")] if "prior" in bound.setting.inputs else [])]


def sample_size(bound: Entry, gap: Any) -> Any:
    """A formula beyond which m keeps the upper limit within `gap` of the average loss."""
    limit, setting = Guarantee.of(spelled_out(bound)).limits.get("upper"), bound.setting
    if limit is None or bound.root or bound.tuned or bound.least:
        raise InputError(
            f"{bound.name} has no closed upper limit to solve; `smallest_sample` gives the number"
        )
    if not setting.inputs.keys() & {"q", "k"}:
        raise InputError(f"{bound.name} is not stated in terms of the average loss")
    if any(part.op == "Bin_inv" for part in subterms(limit)):
        return sample_size(checked(relaxed(bound, "chernoff", ())), gap)
    average, margin = var("q"), term_of(gap)
    seen = parse(setting.inputs["q"]) if "q" in setting.inputs else parse(setting.inputs["k"]) / SIZE
    limit = replace_in(limit, {seen: average})
    if limit.op == "add" and limit.args[0] is average:
        too_wide = total(limit.args[1:]) > margin
    else:
        too_wide = limit > (average + margin if "q" in limit.free else margin)
    more = [parse("0 <= q <= 1")] * (setting.losses == "bounded") + [margin > 0] * bool(margin.free)
    found, symbols = _relaxations(bound, too_wide, SIZE, False, more)
    for form in (form for form in found.forms if not form.requirements):
        return to_sympy(replace_in(form.term, {name: symbol for symbol, name in symbols.items()}), {})
    raise InputError(
        f"no closed form for m was found; relax {bound.name} first, or ask for its `smallest_sample`"
    )
