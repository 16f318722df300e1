"""The steps that solve for something: a closed form, the radius of a tail, the best rate, or the sample size."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import sympy

from occam_sym.bounds.deriving import checked
from occam_sym.bounds.entry import Aside, Entry, Point, Step
from occam_sym.bounds.rewriting import (
    AnyEntry,
    data_names,
    is_plain,
    rewritten,
    spelled_out,
    symbols_in,
    symbols_of,
    term_of,
    texts_of,
    tidy,
    with_parameters,
)
from occam_sym.bounds.statement import Promise
from occam_sym.bounds.steps import DELTA, SIZE, derived, use
from occam_sym.errors import InputError
from occam_sym.kernel.certificate import replay
from occam_sym.kernel.logic import discharge
from occam_sym.relaxation.api import Relaxations, relax
from occam_sym.relaxation.forms import Form
from occam_sym.symbolic import from_sympy, to_sympy
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import replace as replace_in
from occam_sym.terms.binding import substitute
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import Term, all_of, apply, conjuncts, subterms, total, var

# Each is at least kl_inv(q, c).
RULES = {
    "pinsker": ("q + sqrt(c/2)", "Pinsker's inequality"),
    "refined pinsker": ("q + sqrt(2*q*c) + 2*c", "the refined Pinsker inequality"),
    "sub-gamma": ("q + sqrt(2*q*c) + c", "the sub-gamma bound on kl"),
}
_CHERNOFF = (
    "Implies(And(Integer(m), Integer(k), m >= 1, 0 <= k <= m, 0 < d <= 1), "
    "Bin_inv(m, k, d) <= kl_inv(k/m, log(1/d)/m))"
)
_NEGATED = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}
_RANGES = {"q": "0 <= q <= 1", "k": "0 <= k <= m", "sample_variance": "sample_variance >= 0"}


def relaxed(bound: AnyEntry, rule: Any, assume: Any) -> AnyEntry:
    promise = Promise.of(spelled_out(bound))
    parts = list(subterms(*promise.limits.values()))
    if tails := [part for part in parts if part.op == "Bin_inv"]:
        is_last = rule in (None, "chernoff")
        new = _replaced(bound, tails, "mkd", _CHERNOFF, "the Chernoff bound", "kl")
        new = with_parameters(_with_positive_weights(new, tails), [], texts_of(assume) * is_last)
        return new if is_last else relaxed(new, rule, assume)
    conditions = texts_of(assume)
    if inverses := [part for part in parts if part.op == "kl_inv"]:
        name = "sub-gamma" if rule is None else str(rule).lower()
        form, why = RULES.get(name) or (show(_formula(bound, rule)), "a bound on the inverse of kl")
        claim = f"Implies(And({', '.join(['0 <= q <= 1', 'c >= 0', *conditions])}), kl_inv(q, c) <= {form})"
        constants = [var(name) for name in sorted(parse(form).free - {"q", "c"})]
        new = _replaced(bound, inverses, "qc", claim, why, "relaxed")
        return with_parameters(new, constants, conditions)
    if rule is None or bound.sides != ["upper"]:
        raise InputError(
            f"{bound.name} has no inverse left to relax: give the weaker upper limit as a formula"
        )
    weaker = term_of(rule)
    known = symbols_in(promise.limits["upper"], *map(parse, conditions))
    if spare := sorted(symbols_in(weaker).keys() - known.keys()):
        raise InputError(f"the limit of {bound.name} has no {spare[0]}, and nothing is assumed of it")
    step = Step("{claim}", "a weaker limit", (use(bound, {}),))
    new = with_parameters(bound, [weaker], conditions)
    return derived(new, f"{bound.name}-relaxed", bound.title, promise.claim({"upper": weaker}), step)


def _with_positive_weights(bound: AnyEntry, tails: list[Term]) -> AnyEntry:
    """The exact bound allows a weight of 0, but its relaxations take the weight's log."""
    setting = bound.setting
    for factor in (show(part) for tail in tails if tail.args[2].op == "mul" for part in tail.args[2].args):
        weak, strict = f"{factor} >= 0", f"{factor} > 0"
        assume = tuple(strict if text == weak else text for text in setting.assume)
        setting = replace(setting, assume=assume, words=setting.words.replace(f"`{weak}`", f"`{strict}`"))
    return replace(bound, setting=setting)


def _formula(bound: Entry, rule: Any) -> Term:
    try:
        form = term_of(rule)
    except InputError:
        form = None
    if form is None or "c" not in form.free:
        raise InputError(f"a rule is a formula in q and c, or one of: {', '.join(RULES)}")
    if taken := sorted((form.free - {"q", "c", "m", "delta"}) & symbols_of(bound).keys()):
        raise InputError(
            f"{bound.name} has a symbol {taken[0]} already: give the rule's constant another name"
        )
    return form


def _replaced(
    bound: AnyEntry, inverses: list[Term], names: str, claim: str, why: str, suffix: str
) -> AnyEntry:
    """Each inverse gives way to the right side of the claim. The outer of two nested ones goes first."""
    promise, form = Promise.of(spelled_out(bound)), parse(claim).args[1].args[1]
    sharper = Step(show(spelled_out(bound)), "the sharper bound", (use(bound, {}),))
    steps, forms = [sharper], {}
    for inverse in (x for x in inverses if not any(x in subterms(*other.args) for other in inverses)):
        values = dict(zip(map(var, names), inverse.args, strict=True))
        forms[inverse] = tidy(replace_in(form, values))
        aside = Aside(claim, {show(name): show(value) for name, value in values.items()})
        steps.append(Step(promise.always(inverse <= forms[inverse]), why, (aside,)))
    limits = {side: _simplified(replace_in(limit, forms)) for side, limit in promise.limits.items()}
    steps.append(Step("{claim}", "it fails only where the sharper bound does", (sharper,)))
    return derived(bound, f"{bound.name}-{suffix}", bound.title, promise.claim(limits), *steps)


def _simplified(limit: Term) -> Term:
    """A lower limit `1 - (1 - q + radius)` is `q - radius`."""
    limit = tidy(limit)
    for count in (part for part in subterms(limit) if part.op == "add" and part.args[0] is SIZE):
        limit = (
            replace_in(limit, {count / SIZE: 1 - count.args[1].args[0] / SIZE})
            if count.args[1].op == "neg"
            else limit
        )
    limit = tidy(limit)
    if limit.op == "add" and len(limit.args) == 2 and limit.args[1].op == "neg":
        inner = limit.args[1].args[0]
        if inner.op == "add" and inner.args[0] is limit.args[0] and len(inner.args) > 2:
            return tidy(Term("add", [-part for part in inner.args[1:]]))
    return limit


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
        step = Step("{claim}", f"at this {unknown.name} the tail is delta", (use(tail, {unknown: roots[0]}),))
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
    return [readable(root, scale) for root in _solved(expression - symbols["delta"], symbols, unknown)]


def _solved(expression: Any, symbols: dict[str, Any], unknown: Term) -> list[Any]:
    """The roots that are positive at a typical point. SymPy only proposes them."""
    x = symbols[unknown.name]
    # SymPy may search for minutes where the unknown is both inside and outside a function such as exp.
    functions = [part for part in expression.atoms(sympy.Function) if part.has(x)]
    if any(expression.subs(function, sympy.Dummy()).has(x) for function in functions):
        return []
    try:
        roots = sympy.solve(expression, x, check=False)
    except NotImplementedError:
        return []
    typical = {x: {"delta": 0.05, "m": 1000, "level": 0.003}.get(name, 0.3) for name, x in symbols.items()}
    found = []
    for root in roots:
        value = root.subs(typical).evalf()
        if value.is_real and value > 0 and not root.has(sympy.I, sympy.LambertW):
            found.append((value, root))
    return [root for _, root in sorted(found, key=lambda pair: pair[0])]


def readable(expression: Any, scale: Any = sympy.S.One) -> Term:
    """As papers write it: with `log(scale/delta)` for any log of delta, and with one root in a product."""
    delta, level = sympy.symbols("delta level_", positive=True)
    if any(log.has(delta) for log in expression.atoms(sympy.log)):
        expression = sympy.expand_log(expression.subs(delta, scale * sympy.exp(-level)), force=True)
    expression = min((expression, sympy.simplify(expression), sympy.expand(expression)), key=sympy.count_ops)
    plain = expression.subs({x: sympy.Symbol(x.name) for x in expression.free_symbols}, simultaneous=True)
    top = from_sympy(scale.subs({x: sympy.Symbol(x.name) for x in scale.free_symbols}))
    return tidy(replace_in(_gathered(from_sympy(plain)), {var("level_"): apply("log", top / DELTA)}))


def _gathered(term: Term) -> Term:
    """`sqrt(2)*sqrt(c)/sqrt(m)` is `sqrt(2*c/m)`."""
    term = term.with_args(map(_gathered, term.args))
    if term.op not in ("mul", "div"):
        return term
    expression = to_sympy(
        term, {name: sympy.Symbol(name, positive=True) for name in term.free}, evaluate=True
    )
    factors = sympy.Mul.make_args(expression)
    roots = [x for x in factors if x.is_Pow and x.exp.is_Rational and x.exp.q == 2 and abs(x.exp) < 1]
    if len(roots) < 2:
        return term
    inside = [x for x in factors if x in roots or (x.is_Rational and x > 0)]
    names = {x: sympy.Symbol(x.name) for x in expression.free_symbols}
    square, rest = (
        sympy.Mul(*part).subs(names) for part in ([x**2 for x in inside], set(factors) - set(inside))
    )
    return tidy(from_sympy(rest) * apply("sqrt", from_sympy(square)))


def explicit(bound: AnyEntry) -> AnyEntry:
    """With p alone on one side of the event that fails."""
    chance, subject = parse(bound.claim).args[0], var("p")
    event = chance.args[2]
    if event.op not in _NEGATED or subject.name not in event.free:
        raise InputError("the event of a tail is one inequality about the mean p")
    if event.op in "<>" and event.args[0] is subject and subject.name not in event.args[1].free:
        return bound
    holds, steps, breaches = apply(_NEGATED[event.op], *event.args), [], []
    for is_lower in (True, False):
        found, symbols = _relaxations(bound, holds, subject, is_lower)
        if form := next((form for form in found.forms if form.term.free and not form.requirements), None):
            values = {show(name): show(symbol) for symbol, name in symbols.items()}
            limit = replace_in(form.term, {name: symbol for symbol, name in symbols.items()})
            within = subject >= limit if is_lower else subject <= limit
            steps.append(
                Step(f"Always(Implies({show(holds)}, {show(within)}))", form.route, (_aside(form, values),))
            )
            breaches.append(subject < limit if is_lower else subject > limit)
    if not breaches:
        raise InputError(f"no closed form for p was found where {show(holds)}")
    failure = breaches[0] if len(breaches) == 1 else Term("Or", breaches)
    steps.append(Step("{claim}", "solved for p", (use(bound, {}),)))
    return derived(
        bound, bound.name, bound.title, chance.with_args([*chance.args[:2], failure]) <= DELTA, *steps
    )


def _aside(form: Form, values: dict[str, str]) -> Aside:
    theorem = replay(form.result.proof or {})
    given = all_of(sorted(theorem.hypotheses, key=lambda formula: formula.key))
    return Aside(show(form.claim), values, discharge(given, theorem))


def _relaxations(
    bound: Entry, relation: Term, unknown: Term, is_lower: bool, more: Iterable[Term] = ()
) -> tuple[Relaxations, dict[Term, Term]]:
    """`relax`, with each statistic a plain variable. The second result gives each symbol its variable."""
    setting = bound.setting
    names = {symbol: var(name) for name, symbol in symbols_in(relation).items()}
    ranges = [
        substitute(parse(text), {var(name): parse(setting.inputs[name])})
        for name, text in _RANGES.items()
        if name in setting.inputs and setting.losses == "bounded"
    ]
    conditions = [*more, *ranges, *bound_conditions(bound)]
    plain = [replace_in(part, names) for condition in conditions for part in conjuncts(condition)]
    variables = {variable.name for variable in names.values()}
    given = [
        show(part) for part in plain if is_plain(part) and part.free <= variables and part.op != "Integer"
    ]
    found = relax(show(replace_in(relation, names)), unknown.name, given, lower=is_lower)
    return found, {s: v for s, v in names.items() if s.op in FREE_FUNCTIONS or s.name in data_names(setting)}


def bound_conditions(bound: Entry) -> list[Term]:
    found = []
    for term in map(parse, bound.setting.assume):
        while term.op == "ForAll" and term.args[1].op in ("range", "from"):
            term = term.args[2]
        found.append(term)
    return [*found, SIZE >= 1, *([parse("w(h) <= 1")] if "prior" in bound.setting.inputs else [])]


def sample_size(bound: Entry, gap: Any) -> Any:
    """A formula beyond which m keeps the upper limit within `gap` of the average loss."""
    limit, setting = Promise.of(spelled_out(bound)).limits.get("upper"), bound.setting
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


def at_best_rate(
    bound: AnyEntry, radius: Term, allowed: Term, for_every_rate: tuple[str, ...]
) -> Iterable[AnyEntry]:
    """Candidates for Chernoff's bound at its best rate t: each closed form, and last one that tunes t as a number."""
    rate, level = var("t"), parse("log(1/delta)/m")
    symbols = {name: sympy.Symbol(name, positive=True) for name in {*radius.free, "level"}}
    expression, t = to_sympy(replace_in(radius, {level: var("level")}), symbols, evaluate=True), symbols["t"]
    # In 1/t the condition is often linear in a square, and its root then has no difference below the bar.
    slope = sympy.together(sympy.diff(sympy.simplify(expression.subs(t, 1 / t)), t))
    roots = [1 / root for root in reversed(_solved(sympy.numer(slope), symbols, rate))]

    def in_delta(formula: Any) -> Term:
        return tidy(replace_in(readable(formula), {var("level"): level}))

    others = tuple(text for text in bound.setting.assume if "t" not in parse(text).free)
    for best in roots:
        root, value = in_delta(best), in_delta(sympy.simplify(expression.subs(t, best)))
        new = rewritten(bound, {rate: root})
        new = replace(
            new, setting=replace(new.setting, assume=others + for_every_rate, words=bound.setting.words)
        )
        claim = parse(bound.claim).args[0]
        claim = claim.with_args([*claim.args[:2], var("p") > tidy(var("q") + value)]) <= DELTA
        by = (Point("t", show(root)), use(bound, {rate: root}))
        yield derived(new, bound.name, bound.title, claim, Step("{claim}", "at the best rate", by))
    words = f"{bound.setting.words} The rate `t` is any such number that does not depend on the sample."
    setting = replace(
        bound.setting, assume=(*others, *for_every_rate, *map(show, conjuncts(allowed))), words=words
    )
    new = replace(bound, setting=setting, tuned=("t", show(radius)))
    step = Step("{claim}", "at this rate", (Point("t", "t"), use(bound, {})))
    yield derived(new, bound.name, bound.title, parse(bound.claim), step)
