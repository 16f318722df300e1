"""A mean given an event is at least the mean on that event, if it is not negative: the divisor is at most 1."""

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.structure.comparison import Comparison
from occam_sym.search.structure.pairs import polarities
from occam_sym.terms.binding import replace


def without_divisors(c: Comparison) -> Theorem | None:
    """Prove the stronger goal that has `Pr(A and B)` where this one has `Pr(A | B)` on its larger side."""
    rising = {term for term, sign in polarities(c.goal) if sign > 0}
    ratios = [
        t for t in outside_binders(c.goal) if t.op == "div" and t.args[1].op == "Pr" and t.args[0] in rising
    ]
    if not ratios:
        return None
    return c.with_facts([c.onward(c.scope, replace(c.goal, {ratio: ratio.args[0] for ratio in ratios}))])
