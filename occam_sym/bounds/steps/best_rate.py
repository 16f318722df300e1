"""Chernoff's method holds at every rate t. This step chooses the rate that makes the bound smallest."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import sympy

from occam_sym.bounds.entry import AtValue, Step
from occam_sym.bounds.rewriting import AnyEntry, rewritten, tidy
from occam_sym.bounds.steps.common import DELTA, derived, instance_of
from occam_sym.bounds.steps.equations import positive_roots, readable
from occam_sym.symbolic import to_sympy
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import replace as replace_in
from occam_sym.terms.term import Term, conjuncts, var


def at_best_rate(
    bound: AnyEntry, radius: Term, allowed: Term, for_every_rate: tuple[str, ...]
) -> Iterable[AnyEntry]:
    """Candidates for Chernoff's bound at its best rate t: each closed form, and last one that tunes t as a number."""
    rate, level = var("t"), parse("log(1/delta)/m")
    symbols = {name: sympy.Symbol(name, positive=True) for name in {*radius.free, "level"}}
    expression, t = to_sympy(replace_in(radius, {level: var("level")}), symbols, evaluate=True), symbols["t"]
    # In 1/t the condition is often linear in a square, and its root then has no difference below the bar.
    slope = sympy.together(sympy.diff(sympy.simplify(expression.subs(t, 1 / t)), t))
    roots = [1 / root for root in reversed(positive_roots(sympy.numer(slope), symbols, rate))]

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
        by = (AtValue("t", show(root)), instance_of(bound, {rate: root}))
        yield derived(new, bound.name, bound.title, claim, Step("{claim}", "at the best rate", by))
    words = f"{bound.setting.words} The rate `t` is any such number that does not depend on the sample."
    setting = replace(
        bound.setting, assume=(*others, *for_every_rate, *map(show, conjuncts(allowed))), words=words
    )
    new = replace(bound, setting=setting, tuned=("t", show(radius)))
    step = Step("{claim}", "at this rate", (AtValue("t", "t"), instance_of(bound, {})))
    yield derived(new, bound.name, bound.title, parse(bound.claim), step)
