"""The small edits of a claim that undo a slip of the pen."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, NUMBER, RELATIONS
from occam_sym.terms.term import ONE, Term, apply, as_term, is_outcome, product, subterms, total, var

Kind = Literal[
    "sign",
    "constant",
    "factor",
    "relation",
    "strictness",
    "exponent",
    "index",
    "limit",
    "symbol",
    "extra",
    "missing",
]

_TURNED = {"<": ["<=", ">"], "<=": [">=", "<"], ">": [">=", "<"], ">=": ["<=", ">"], "==": ["<=", ">="]}
_SCALED_IN = (*RELATIONS, "add", "neg", "div", "sqrt", "exp", "log", "min", "max")
_OPPOSITES = {"Sup": "Inf", "Inf": "Sup", "min": "max", "max": "min"}


@dataclass(frozen=True)
class Edit:
    """`old` becomes `new` in one place of the claim. `part` is the factor or term that is added or removed, if any."""

    kind: Kind
    claim: Term
    old: Term
    new: Term
    part: Term | None = None
    side: int = 1  # of the comparison
    around: frozenset[str] = frozenset()  # the operations around it, within its side


class Place(NamedTuple):
    """A subterm where it stands in a claim."""

    term: Term
    put: Callable[[Term], Term]  # gives the whole claim
    parent: Term
    side: int
    bound: tuple[Term, ...]  # the variables of the binders around it
    is_index: bool
    around: frozenset[str] = frozenset()  # the operations around it, within its side

    def edit(self, kind: Kind, new: Term, part: Term | None = None) -> Edit:
        return Edit(kind, self.put(new), self.term, new, part, self.side, self.around)


def places_of(claim: Term) -> list[Place]:
    """Every place in the claim. The right side's come first, since the left side was checked a step earlier."""
    places = _places(Place(claim, lambda term: term, claim, -1, (), False))
    return sorted(places, key=lambda place: place.side == 0)


def _places(here: Place) -> Iterator[Place]:
    term = here.term
    if not is_outcome(term):
        yield here
    for n in range(term.op in BINDERS, len(term.args)):

        def put(new: Term, n: int = n) -> Term:
            return here.put(term.with_args([*term.args[:n], new, *term.args[n + 1 :]]))

        side = n if here.side < 0 and term.op in RELATIONS else here.side
        bound = (*here.bound, term.args[0]) if term.op in BINDERS and n == 2 else here.bound
        is_index = term.op in (*FREE_FUNCTIONS, "range", "from") or (
            here.is_index and term.op in ("add", "neg")
        )
        around = here.around | {term.op} if here.side >= 0 else here.around
        yield from _places(Place(term.args[n], put, term, side, bound, is_index, around))


def numbers(places: list[Place]) -> list[Place]:
    return [place for place in places if place.term.op == "num"]


def with_number(place: Place, value: Fraction) -> Edit:
    is_decimal = place.term.value.denominator > 1 and 10**12 % value.denominator == 0 and value > 0
    new = Term("num", value=value) if is_decimal else as_term(value)
    is_exponent = place.parent.op == "pow" and place.parent.args[1] is place.term
    if place.parent.op in ("range", "from"):
        return place.edit("limit", new)
    return place.edit("index" if place.is_index else "exponent" if is_exponent else "constant", new)


def scalable(places: list[Place]) -> list[Place]:
    """The places where a factor may have been lost."""
    return [
        place
        for place in places
        if place.term.sort == NUMBER and place.term.op not in ("num", "neg") and not place.is_index
        if place.parent.op in _SCALED_IN or (place.parent.op == "pow" and place.parent.args[1] is place.term)
    ]


def with_factor(place: Place, factor: Fraction) -> Edit:
    new = apply("mul", factor, place.term)
    return place.edit("sign", -place.term) if factor == -1 else place.edit("factor", new, as_term(factor))


def signs(places: list[Place]) -> Iterator[Edit]:
    for place in places:
        if place.term.op == "neg":
            yield place.edit("index" if place.is_index else "sign", place.term.args[0])
        elif place.parent.op == "add":
            yield place.edit("index" if place.is_index else "sign", -place.term)


def relations(places: list[Place]) -> Iterator[Edit]:
    for place in places:
        for op in _TURNED.get(place.term.op, ()):
            if place.side < 0 or place.term.op != "==":
                yield place.edit(
                    "strictness" if op[0] == place.term.op[0] else "relation", Term(op, place.term.args)
                )


def exponents(places: list[Place]) -> Iterator[Edit]:
    for place in places:
        term = place.term
        if place.is_index or term.sort != NUMBER or term.op in ("num", "neg", "mul"):
            continue
        if term.op == "sqrt" or (term.op == "pow" and term.args[1].op == "num"):
            yield place.edit("exponent", term.args[0])
        if term.op != "pow" and (place.parent.op != "pow" or place.parent.args[0] is not term):
            yield place.edit("exponent", term**2)
        if term.op == "var":
            yield place.edit("exponent", apply("sqrt", term))
        if term.op == "div":
            yield place.edit("exponent", term.with_args(term.args[::-1]))


def symbols(claim: Term, places: list[Place], is_integer: Mapping[str, bool]) -> Iterator[Edit]:
    """Edits that put another letter of the claim in place of one, or shift an index or a limit by one."""
    functions = [part for part in subterms(claim) if part.op in FREE_FUNCTIONS]
    for place in places:
        term = place.term
        if term.op == "var":
            others = [var(name) for name in sorted(claim.free) if not place.is_index or is_integer[name]]
            for other in (*others, *(v for v in place.bound if not is_outcome(v))):
                if other is not term:
                    yield place.edit("index" if place.is_index else "symbol", other)
            if place.is_index and place.parent.op != "add" and (term in place.bound or is_integer[term.name]):
                yield from (place.edit("index", new) for new in (term + 1, term - 1))
        elif term.op in FREE_FUNCTIONS:
            for op, name in dict.fromkeys((f.op, f.name) for f in functions if len(f.args) == len(term.args)):
                if name != term.name:
                    yield place.edit("symbol", Term(op, term.args, name))
        elif term.op in _OPPOSITES:
            yield place.edit("symbol", Term(_OPPOSITES[term.op], term.args))


def extras(places: list[Place]) -> Iterator[Edit]:
    """Edits that remove a term, a factor or a summation sign."""
    for place in places:
        term = place.term
        if term.op in ("add", "mul"):
            for n, part in enumerate(term.args):
                rest = (total if term.op == "add" else product)([*term.args[:n], *term.args[n + 1 :]])
                is_factor = term.op == "mul" and part.op == "num"
                yield place.edit(
                    "index" if place.is_index else "constant" if is_factor else "extra", rest, part
                )
        elif term.op == "div" and term.args[0] is not ONE:
            yield place.edit("constant" if term.args[1].op == "num" else "extra", term.args[0], term.args[1])
        elif (
            term.op == "integral"
            and term.args[1].op == "range"
            and term.args[0].name not in term.args[2].free
        ):
            yield place.edit("extra", term.args[2], term)


def omissions(places: list[Place]) -> Iterator[Edit]:
    """Edits that add a term or a factor from the other side, or the length of the other side's sum."""
    for place in scalable(places):
        opposite = [other for other in places if other.side == 1 - place.side]
        others = [other for other in opposite if not other.is_index or other.parent.op == "range"]
        if place.parent.op in RELATIONS:
            for part in dict.fromkeys(o.term for o in others if o.parent.op == "add" and not o.bound):
                yield place.edit("missing", place.term + part, part)
        letters = (o.term for o in others if o.term.op == "var" and o.term not in o.bound)
        for part in dict.fromkeys(letters) if place.parent.op in (*RELATIONS, "add", "neg", "div") else ():
            yield place.edit("missing", apply("mul", part, place.term), part)
            if place.parent.op != "div":
                yield place.edit("missing", place.term / part, ONE / part)
