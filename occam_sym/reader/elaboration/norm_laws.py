"""The laws of a norm and of the operator norm, as facts about those norms of a step that have no formula."""

import re
from collections.abc import Iterator, Sequence

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.facts import evidence
from occam_sym.terms.binding import body_at, canonical, for_all, for_all_within
from occam_sym.terms.signature import BINDERS
from occam_sym.terms.term import REALS, Term, apply, equal, subterms

# The subscripts 0 and p are left out: the first marks no norm, and the second marks one only for p >= 1.
_NORM = re.compile(r"norm (|\*|1|2|\\infty|\\mathrm\{(op|nuc|tr)\}) of a (vector|matrix)")
_OPERATOR_NORM = re.compile(r"norm (2|\\mathrm\{op\}) of a matrix")
_PLAIN_MATRIX_NORM = "norm  of a matrix"


def of_claim(state: Elaborating, claim: Term) -> Iterator[tuple[Term, Evidence]]:
    if state.situation.habits.paper.has_odd_norm:
        return
    at, norms = state.situation.claim.at, list(_norms(claim, ()))
    kinds = {(norm.name, tuple(map(canonical, _ranges(norm.args[0])))): norm for norm, _ in norms}
    for (name, ranges), norm in kinds.items():
        is_computed = any(other.name == name and _entry(other.args[0]).op != "item" for other, _ in norms)
        if is_computed and all(domain.free <= claim.free for domain in ranges):
            said = evidence(f"the bars of {state.written.get(norm, '')} are a norm", at, "customary")
            yield from ((law, said) for law in _laws(state, norm, ranges))
    has_a_product = any(term.op == "integral" for term in subterms(claim))
    for norm, around in norms if has_a_product else ():
        # A plain norm may be that of Frobenius, of which these laws are true as well.
        is_usual = norm.name == _PLAIN_MATRIX_NORM and not state.situation.has_general_norm
        if is_usual or _OPERATOR_NORM.fullmatch(norm.name):
            written = state.written.get(norm, "")
            said = evidence(f"the norm in {written} is submultiplicative", at, "customary")
            is_operator = evidence(f"{written} is the operator norm", at, "customary")
            yield for_all_within(around, _stretch(state, norm)), said if is_usual else is_operator
            yield from ((for_all_within(around, law), said) for law in _of_a_product(norm))


def _norms(term: Term, around: tuple[Term, ...]) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    if term.op == "item" and _NORM.fullmatch(term.name) and term.args[0].op == "Vector":
        yield term, around
    for n, arg in enumerate(term.args):
        yield from _norms(arg, (*around, term) if term.op in BINDERS and n == 2 else around)


def _ranges(code: Term) -> list[Term]:
    return [code.args[1], *_ranges(code.args[2])] if code.op == "Vector" else []


def _entry(code: Term) -> Term:
    return _entry(code.args[2]) if code.op == "Vector" else code


def _laws(state: Elaborating, norm: Term, ranges: Sequence[Term]) -> list[Term]:
    """The triangle inequality and homogeneity."""
    u, v, c = (state.fresh(letter) for letter in "uvc")
    indices = [state.fresh("k") for _ in ranges]

    def at_indices(code: Term) -> Term:
        for index in indices:
            code = apply("Entry", code, index)
        return code

    def of(entry: Term) -> Term:
        for index, domain in reversed(list(zip(indices, ranges, strict=True))):
            entry = Term("Vector", [index, domain, entry])
        return norm.with_args([entry])

    x, y = at_indices(u), at_indices(v)
    return [
        for_all([(u, REALS), (v, REALS)], of(x + y) <= of(x) + of(y)),
        for_all([(c, REALS), (u, REALS)], equal(of(c * x), apply("abs", c) * of(x))),
    ]


def _stretch(state: Elaborating, norm: Term) -> Term:
    """The statement `|A x| <= |A| |x|`, for every vector x."""
    u, i, k = (state.fresh(letter) for letter in "uik")
    rows, columns = _ranges(norm.args[0])
    entry = body_at(body_at(norm.args[0], i), k)
    image = Term("integral", [k, columns, entry * apply("Entry", u, k)])
    before = Term("integral", [k, columns, apply("Entry", u, k) ** 2])
    after = Term("integral", [i, rows, image**2])
    return for_all([(u, REALS)], apply("sqrt", after) <= norm * apply("sqrt", before))


def _of_a_product(norm: Term) -> Iterator[Term]:
    """The statement `|A B| <= |A| |B|`, if the norm is that of a product."""
    code, entry = norm.args[0], _entry(norm.args[0])
    if entry.op != "integral" or entry.args[2].op != "mul" or len(entry.args[2].args) != 2:
        return
    rows, columns, inner = code.args[:2], code.args[2].args[:2], entry.args[:2]
    left, right = entry.args[2].args
    if columns[0].name not in left.free and rows[0].name not in right.free:
        first = norm.with_args([Term("Vector", [*rows, Term("Vector", [*inner, left])])])
        second = norm.with_args([Term("Vector", [*inner, Term("Vector", [*columns, right])])])
        yield norm <= first * second
        yield from (law for factor in (first, second) for law in (factor >= 0, *_of_a_product(factor)))
