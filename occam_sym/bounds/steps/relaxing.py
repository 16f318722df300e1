"""A weaker bound with a simpler limit: `Bin_inv` gives way to `kl_inv`, and `kl_inv` to a closed form."""

from dataclasses import replace
from typing import Any

from occam_sym.bounds.entry import Entry, SideFact, Step
from occam_sym.bounds.rewriting import (
    AnyEntry,
    spelled_out,
    symbols_in,
    symbols_of,
    term_of,
    texts_of,
    tidy,
    with_parameters,
)
from occam_sym.bounds.statement import Guarantee
from occam_sym.bounds.steps.common import SIZE, derived, instance_of
from occam_sym.errors import InputError
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import replace as replace_in
from occam_sym.terms.term import Term, subterms, var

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


def relaxed(bound: AnyEntry, rule: Any, assume: Any) -> AnyEntry:
    """The bound with its outermost inverses replaced by `rule`. If it has none, `rule` is the new upper limit."""
    guarantee = Guarantee.of(spelled_out(bound))
    parts = list(subterms(*guarantee.limits.values()))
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
    known = symbols_in(guarantee.limits["upper"], *map(parse, conditions))
    if spare := sorted(symbols_in(weaker).keys() - known.keys()):
        raise InputError(f"the limit of {bound.name} has no {spare[0]}, and nothing is assumed of it")
    step = Step("{claim}", "a weaker limit", (instance_of(bound, {}),))
    new = with_parameters(bound, [weaker], conditions)
    return derived(new, f"{bound.name}-relaxed", bound.title, guarantee.claim({"upper": weaker}), step)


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
    """Replace each inverse by the right side of `claim`, an inequality whose variables are the letters of `names`."""
    guarantee, form = Guarantee.of(spelled_out(bound)), parse(claim).args[1].args[1]
    sharper = Step(show(spelled_out(bound)), "the sharper bound", (instance_of(bound, {}),))
    steps, forms = [sharper], {}
    for inverse in (x for x in inverses if not any(x in subterms(*other.args) for other in inverses)):
        values = dict(zip(map(var, names), inverse.args, strict=True))
        forms[inverse] = tidy(replace_in(form, values))
        side_fact = SideFact(claim, {show(name): show(value) for name, value in values.items()})
        steps.append(Step(guarantee.always(inverse <= forms[inverse]), why, (side_fact,)))
    limits = {side: _simplified(replace_in(limit, forms)) for side, limit in guarantee.limits.items()}
    steps.append(Step("{claim}", "it fails only where the sharper bound does", (sharper,)))
    return derived(bound, f"{bound.name}-{suffix}", bound.title, guarantee.claim(limits), *steps)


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
