"""The tail of a binomial count, or of a sum of independent losses, where the goal is in Catoni's form or has kl."""

from collections.abc import Iterator

from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.context import Context, Prover
from occam_sym.search.core.forms import names, outside_binders
from occam_sym.search.core.independence import binomial_law
from occam_sym.search.core.session import Symbol
from occam_sym.search.tactics.bounded_variables import known_mean
from occam_sym.terms.binding import body_at
from occam_sym.terms.term import ONE, SAMPLE, Term, subterms

Values = dict[str, Symbol]


def by_kl_tails(context: Context, atom: Term, d: Term, search: Prover) -> Theorem | None:
    s, _ = context.entering(atom)
    event = body_at(atom, s)
    lemmas = list(_lemmas(context, event, s, d)) if context.session.has("kl_tails") else []
    found = _rate(context, event, s) if lemmas and atom.args[1] is SAMPLE and event.op != "Exists" else None
    if found is None or (is_positive := search(context, d > 0)) is None:
        return None
    like_coins, rate = found
    for name, own in lemmas:
        lemma = context.session.use(name, **rate, **own, P=(s, event), d=d)
        if inclusion := search(context, lemma.conclusion.args[0].args[-1]):
            return context.discharged(lemma, [like_coins, is_positive, inclusion])
    return None


def _lemmas(context: Context, event: Term, s: Term, d: Term) -> Iterator[tuple[str, dict[str, Term]]]:
    if "kl_inv" in names(event):
        yield "kl_inv_tail", {}
    elif "kl" in names(event):
        yield from ((name, {}) for name in ("kl_tails", "kl_tail_below", "kl_tail_above"))
    elif "kl" in names(d):
        threshold = next(t for t in subterms(d) if t.op == "kl").args[0]
        yield from ((f"chernoff_hoeffding_{side}", {"z": threshold}) for side in ("below", "above"))
    else:
        fixed = (t for t in outside_binders(event) if t.op == "exp" and s.name not in t.free)
        yield from (("catoni_tail", {"t": context.normal.of(-t.args[0])}) for t in fixed)


def _rate(context: Context, event: Term, s: Term) -> tuple[Theorem, Values] | None:
    """That the event is about a rate with the moments of coins, and the values of the lemmas' Q, m and p."""
    if found := binomial_law(context, event, s):
        law, count = found
        _, m, p = law.conclusion.args
        theorem = context.apply("count_like_coins", law, K=(s, count), m=m, p=p)
        return (theorem, {"Q": (s, count / m), "m": m, "p": p}) if theorem else None
    total = next((t for t in outside_binders(event) if t.op == "integral" and s.name in t.free), None)
    if total is None or total.args[1].op != "range" or total.args[1].args[0] is not ONE:
        return None
    (i, inside), m = context.entering(total), total.args[1].args[1]
    loss = body_at(total, i)
    p = known_mean(inside, Term("integral", [s, SAMPLE, loss]))
    theorem = None if i.name in p.free else context.apply("losses_like_coins", X=(i, s, loss), m=m, p=p)
    return (theorem, {"Q": (s, total / m), "m": m, "p": p}) if theorem else None
