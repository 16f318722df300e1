r"""What a formula says merely by being written: the n of `\sum_{i=1}^n` is a count, and a mean that is written exists.

Each is shown with a verdict that used it. None is taken where a step may be about finiteness itself.
"""

from collections.abc import Iterator, Sequence

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.facts import MEASURABLE, evidence
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import key_of
from occam_sym.terms.binding import core_of, for_all_within
from occam_sym.terms.signature import BINDERS, EXTREMA, NAMED_DOMAINS
from occam_sym.terms.term import (
    INFINITY,
    ONE,
    Term,
    all_of,
    apply,
    rational_value,
    subterms,
    unrestricted,
)

Presupposed = Iterator[tuple[Term, Evidence]]


def depends_on_finiteness(claim: Term) -> bool:
    """`x < x + 1` and `x < oo` are false of an infinite x, though the kernel proves them of every real."""
    claim = core_of(claim)
    parts = [part for part in subterms(claim, under_binders=False) if part.op in ("<", ">", "!=")]
    return bool(parts) or any(side in (INFINITY, -INFINITY) for side in claim.args)


def of_claim(state: Elaborating, claim: Term) -> Presupposed:
    """What the claim presupposes: that its sizes are counts, and that its means and suprema exist."""
    at = state.situation.claim.at
    is_about_finiteness = depends_on_finiteness(claim)
    for term, around in places(claim):
        written = state.written.get(term, "")
        if term in state.sizes:
            yield for_all_within(around, term >= 0), evidence(rf"{state.sizes[term]} \ge 0", at, "customary")
        elif term.op == "set" and written == r"\mathbb{N}":
            x = state.fresh("n")
            members = Term("ForAll", [x, term, all_of([apply("Integer", x), x >= 0])])
            yield members, evidence(r"the members of \mathbb{N} are whole and not negative", at, "customary")
        elif term.op == "log":
            for size in _sizes_of_sets(term.args[0]):
                fact = f"{state.written.get(size.args[1], 'the set')} is not empty"
                yield for_all_within(around, size >= 1), evidence(fact, at, "inferred")
        elif term in state.conditioned:
            fact = f"the condition {state.conditioned[term]} has a positive probability"
            yield for_all_within(around, term > 0), evidence(fact, at, "inferred")
        elif term in state.counts and term.op == "item":
            yield for_all_within(around, apply("Integer", term)), state.counts[term]
            yield for_all_within(around, term >= 0), state.counts[term]
        elif any(state.symbol(state.written.get(part, "")).may_be_infinite for part in subterms(term)):
            continue  # the text itself warns that its mean may not exist
        elif (exists := _existence(term, written)) is not None and (
            (term in state.counts and INFINITY not in core_of(claim).args) or not is_about_finiteness
        ):
            yield (
                for_all_within(around, exists),
                evidence(f"{written or 'each sum and mean in it'} exists", at, "inferred"),
            )


def _sizes_of_sets(product: Term) -> Iterator[Term]:
    """Those among its factors."""
    if product.op == "integral" and product.args[1].op == "set" and product.args[2] is ONE:
        yield product
    for factor in product.args if product.op in ("mul", "div") else ():
        yield from _sizes_of_sets(factor)


def of_distributions(state: Elaborating, formulas: Sequence[Term]) -> Presupposed:
    """What a divergence presupposes: its arguments have densities, and it is finite."""
    for formula in formulas if state.implied else ():
        for term, around in places(formula):
            for fact, said in state.implied.get(term, ()):
                yield for_all_within(around, fact), said


def _existence(term: Term, written: str) -> Term | None:
    """The statement that `term` exists, unless the text gives a formula from which that could be decided."""
    if term.op == "Derivative" and any(part.op == "item" for part in subterms(term.args[0])):
        return Term("Differentiable", term.args)
    if term.op == "ExpectGiven":
        return Term("Integrable", term.args[0].args)
    if term.op not in ("integral", *EXTREMA):
        return None
    variable, domain, body = term.args
    kind = unrestricted(domain).op
    is_unknown = any(part.op == "item" and variable.name in part.free for part in subterms(body))
    if term.op == "integral":
        is_open = kind in (*NAMED_DOMAINS, "class") or (kind == "interval" and is_unknown)
        ends = unrestricted(domain).args if kind == "interval" else ()
        exists = Term("Integrable", term.args)
        # The ends may be either way round.
        if any(end.free for end in ends) and INFINITY not in subterms(*ends):
            exists = apply("Implies", ends[0] <= ends[1], exists)
        return exists if is_open else None
    is_unknown |= written.startswith((r"\max", r"\min")) and any(part.op == "item" for part in subterms(body))
    is_open = kind in (*NAMED_DOMAINS, "class") or (is_unknown and domain.op != "range")
    return Term(EXTREMA[term.op], term.args) if is_open else None


def places(term: Term, around: tuple[Term, ...] = ()) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    """Each subterm, the inner ones first, with the binders around it."""
    if term.op in BINDERS:
        yield from places(term.args[1], around)
        yield from places(term.args[2], (*around, term))
    else:
        for arg in term.args:
            yield from places(arg, around)
    yield term, around


def _whole_times(state: Elaborating) -> set[str]:
    """The counts that index a process in the step, as n does in `M_n`. A time t or T may be continuous."""
    situation = state.situation
    processes = {key for fact in situation.hypotheses if fact.property == MEASURABLE for key in fact.keys}
    members = (part for part in situation.claim.subtrees() if part.kind == "letter" and part.sub)
    times = {member.sub.latex for member in members if member.sub and key_of(member.node) in processes}
    return {time for time in times if is_usually(Custom.COUNT, time) and time != "T"}


def of_sizes(state: Elaborating, formulas: Sequence[Term]) -> Presupposed:
    """That limits of sums and dimensions are whole, as are letters up to which the paper sums. A declaration
    overrules this.
    """
    at, habits = state.situation.claim.at, state.situation.habits
    least: dict[Term, int | None] = {}
    for formula in formulas:
        for term, around in places(formula):
            if term.op not in ("range", "from", "binomial", "factorial"):
                continue
            start = rational_value(term.args[0]) if term.op == "range" else None
            for end in term.args:
                counts = [
                    part for part in (end.args if end.op == "add" else (end,)) if part.op in ("var", "item")
                ]
                is_shifted = end.op == "add" and sum(rational_value(part) is None for part in end.args) == 1
                for count in counts if end.op != "add" or is_shifted else ():
                    if all(binder.args[0].name not in count.free for binder in around):
                        is_size = start == 1 and end is count and term.op == "range"
                        least[count] = (
                            1
                            if is_size
                            else least.get(count, 0 if start in (0, 1) or term.op == "binomial" else None)
                        )
                    elif count.op == "item" and formula is formulas[0]:
                        fact = f"{state.written.get(count, '')} is a whole number"
                        yield for_all_within(around, apply("Integer", count)), evidence(fact, at, "inferred")
    for term in subterms(formulas[0]):
        written = state.written.get(term, "")
        is_usual = term.op == "var" and term.name in formulas[0].free and is_usually(Custom.COUNT, written)
        if (
            is_usual
            and written in (habits.section if written in "kdM" else habits.paper).counts
            and not state.symbol(written).has_range
        ):
            least[term] = 1
        elif term.op == "var" and term.name in formulas[0].free and written in _whole_times(state):
            least.setdefault(term, 1)
    for count, bound in least.items():
        written = state.written.get(count) or "the dimension"
        if written in state.declared.free:
            continue
        bound = 1 if count in state.dimensions else None if state.symbol(written).has_range else bound
        fact = f"{written} is a whole number" + (f", at least {bound}" if bound is not None else "")
        yield apply("Integer", count), evidence(fact, at, "inferred")
        if bound is not None:
            yield count >= bound, evidence(fact, at, "inferred")
