"""What goes without saying about a sample: its random signs are independent of it, and a bare Z is one more point."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.independence import as_much
from occam_sym.reader.elaboration.presuppositions import Presupposed, places
from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.terms.binding import body_at, for_all_within
from occam_sym.terms.signature import BINDERS, INEQUALITIES
from occam_sym.terms.term import OUTCOME, SAMPLE, TRUE, Term, apply, equal, subterms

_SUB_GAUSSIAN = re.compile(r"\\mathbb\{E\}\[\\exp\( ?\\zeta'''")  # as the reader spells that word


def of_claim(state: Elaborating, claim: Term, stated: Sequence[tuple[Term, Fact | None]]) -> Presupposed:
    yield from _centred(state, claim, stated)
    families = {
        formula: fact
        for formula, fact in stated
        if fact and formula.op == "IndependentFamily" and formula.args[1].op == "range"
        if _member(formula).args == (formula.args[0], OUTCOME)
    }
    signs = [family for family in families if is_usually(Custom.SIGN, _letter(state, family))]
    for sample in (family for family in families if family not in signs):
        if families[sample].is_alike:
            yield from _generic_point(state, claim, sample)
        for family in signs:
            if family.args[1] is sample.args[1] and not _are_linked(state, family, sample):
                yield from _with_signs(state, claim, family, sample)


def _centred(state: Elaborating, claim: Term, stated: Sequence[tuple[Term, Fact | None]]) -> Presupposed:
    """Many authors mean "centred" as a part of "sub-Gaussian", as one who bounds a tail with no mean in it may."""
    is_a_bound = claim.op in INEQUALITIES and any(part.op in ("exp", "log") for part in subterms(claim))
    for formula, fact in stated if is_a_bound else ():
        if fact is None or fact.formula is None or not _SUB_GAUSSIAN.match(fact.formula.latex):
            continue
        mean = next(filter(_is_the_mean_of_a_symbol, subterms(formula)), None)
        if mean is None:
            continue
        others = [claim, *(other for other, said in stated if said and said.evidence is not fact.evidence)]
        means = (t for t in subterms(*others) if _is_the_mean_of_a_symbol(t))
        if any(other.args[2].name == mean.args[2].name for other in means) or _compares_two(claim, mean):
            continue
        said = evidence("a sub-Gaussian variable is centred", state.situation.claim.at, "customary")
        yield _with_core(formula, equal(mean, 0)), replace(said, is_disputed=True)


def _is_the_mean_of_a_symbol(term: Term) -> bool:
    return term.op == "integral" and term.args[1] is SAMPLE and term.args[2].op == "item"


def _compares_two(claim: Term, mean: Term) -> bool:
    """Whether the claim subtracts something from the variable, which may be its mean under another name."""
    name = mean.args[2].name
    differences = (t for t in subterms(claim) if t.op == "add" and any(a.op == "neg" for a in t.args))
    return any(part.name == name for part in subterms(*differences))


def _with_core(formula: Term, core: Term) -> Term:
    """`core` under the quantifiers and conditions of `formula` that are about its own variables."""
    if formula.op not in ("ForAll", "Implies"):
        return core
    inner = _with_core(formula.args[-1], core)
    is_idle = formula.op == "ForAll" and formula.args[0].name not in inner.free
    return inner if is_idle else formula.with_args([*formula.args[:-1], inner])


def _member(family: Term) -> Term:
    return family.args[2].args[2]


def _letter(state: Elaborating, family: Term) -> str:
    return state.stems.get(_member(family).name, "")


def _are_linked(state: Elaborating, signs: Term, sample: Term) -> bool:
    """Whether a hypothesis speaks of both, or one of them is defined."""
    keys, situation = {_letter(state, family) + "_" for family in (signs, sample)}, state.situation
    is_defined = any(definition.name.key in keys for definition in situation.definitions)
    return is_defined or any(keys <= fact.keys for fact in situation.hypotheses)


def _calls(term: Term, name: str) -> Iterator[Term]:
    """The applications of unknown functions to a random variable of that name."""
    for part in subterms(term):
        if part.op == "item" and any(arg.name == name and OUTCOME in arg.args for arg in part.args):
            yield part


def _with_signs(state: Elaborating, claim: Term, signs: Term, sample: Term) -> Presupposed:
    """For a Rademacher average. It is finite just if the largest size of a member at each point has a mean."""
    at, letters = state.situation.claim.at, [_letter(state, family) for family in (signs, sample)]
    for largest, around in places(claim):
        calls = set(_calls(largest, _member(sample).name)) if largest.op == "Sup" else set()
        if (
            len(calls) != 1
            or largest.args[1].free
            or all(part.name != _member(signs).name for part in subterms(largest))
        ):
            continue
        vectors = (Term("Vector", [*family.args[:2], _member(family)]) for family in (signs, sample))
        fact = "the signs {} are independent of the sample {}".format(*letters)
        independent = Term("Independent", [Term("random", [OUTCOME, SAMPLE, vector]) for vector in vectors])
        yield independent, evidence(fact, at, "customary")
        for total, _ in places(largest):
            if total.op == "integral" and total.args[1] is sample.args[1] and _is_signed(total, signs, calls):
                size = largest.with_args([*largest.args[:2], apply("abs", *calls)])
                said = evidence("the Rademacher average is finite", at, "inferred")
                yield Term("Exists", [*largest.args[:2], TRUE]), said
                yield for_all_within([*around, total], Term("HasSup", size.args)), said
                yield for_all_within([*around, total], Term("Integrable", [OUTCOME, SAMPLE, size])), said


def _is_signed(total: Term, signs: Term, calls: set[Term]) -> bool:
    """Whether each term of the sum is its sign times the call."""
    sign = body_at(signs, total.args[0]).args[2]
    return total.args[2].op == "mul" and set(total.args[2].args) == {sign, *calls}


def _generic_point(state: Elaborating, claim: Term, sample: Term) -> Presupposed:
    """In `f(Z_i) - E f(Z)`, the Z has the law of each Z_i."""
    letter, (counter, domain, _) = _letter(state, sample), sample.args
    functions = {call.name for call in _calls(claim, _member(sample).name)}
    if state.symbol(letter).is_introduced or any(letter in fact.keys for fact in state.situation.hypotheses):
        return
    for mean, around in places(claim):
        is_a_mean = mean.op in ("integral", "Pr") and mean.args[:2] == (OUTCOME, SAMPLE)
        drawn = [t for t in subterms(mean) if t.op not in BINDERS and OUTCOME in t.args] if is_a_mean else []
        if len(drawn) != 1 or drawn[0].args != (OUTCOME,) or state.written.get(drawn[0]) != letter:
            continue
        if any(call.name in functions for call in _calls(mean, drawn[0].name)):
            each = Term("ForAll", [counter, domain, as_much(mean, drawn[0], _member(sample))])
            fact = f"{letter} has the law of each {letter}_i"
            yield for_all_within(around, each), evidence(fact, state.situation.claim.at, "customary")
