r"""The variables that an operator binds, and their domains, from what is written below and above it.

`\sum_{i=1}^n` says all. Where a subscript leaves the range open, `ranges.py` looks for it elsewhere in the step.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from occam_sym.reader.elaboration import ranges, sets
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.entries import range_of_entries
from occam_sym.reader.elaboration.place import Binding, Place
from occam_sym.reader.layout.binding import is_written
from occam_sym.reader.layout.nodes import spell, walk
from occam_sym.reader.meaning.facts import Sort, evidence
from occam_sym.reader.meaning.letters import Custom, is_usually, stem
from occam_sym.reader.meaning.names import keys_in, symbol_in
from occam_sym.reader.meaning.spaces import space_of
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.term import (
    CLASS,
    INFINITY,
    ONE,
    REALS,
    TRUE,
    Term,
    apply,
    subterms,
    unrestricted,
)

_RISING = ("<", r"\le")
_FALLING = {">": "<", r"\ge": r"\le"}
_WITHIN = ((r"\subset",), (r"\subseteq",))
_OPEN_RANGE = "range of "


class Unclear(Exception):
    """It is unclear which variables an operator binds, so the whole is opaque."""


@dataclass(frozen=True)
class Range:
    """Variables with their domains, outermost first, and the place inside them."""

    variables: tuple[tuple[Term, Term], ...]
    place: Place

    def bind(self, op: str, body: Term) -> Term:
        for variable, domain in reversed(self.variables):
            body = Term(op, [variable, domain, body])
        return body


def range_of(
    state: Elaborating, below: Tree, above: Tree | None, body: Tree, place: Place, *, is_summed: bool
) -> Range:
    r"""The range that an operator has below it: `i = 1`, `x \in S`, `1 \le i < j \le n`, `j \ne i` or `i : p_i > 0`."""
    groups = [
        [one for clause in _clauses(part) for one in _by_factor(_usual_form(clause))]
        for part in _parts(below)
    ]
    listed, clauses = groups[0], [clause for group in groups for clause in group]
    variables: list[tuple[Term, Term]] = []
    own: set[str] = set()
    for clause in clauses:
        is_apart = (
            bool(own) and clause in listed and _has_a_variable_of_its_own(state, clause, own, body, place)
        )
        known = set() if is_apart else own
        subjects, domain, is_condition = _subjects(state, clause, above, known, body, place, is_summed)
        if above is not None and any(other.signs == ("=",) for other in clauses[1:]):
            raise Unclear  # the upper limit of `i = 1, j = 1` may be that of both
        above = None
        for subject in subjects:
            if subject.sup and subject.sup.latex == "2" and _has_plain(body, subject.text):
                raise Unclear  # `\sigma^2 > 0` also moves the `\sigma` in the body
            is_like_a_sum = clause.kind == "relation" or ranges.is_summed_bare(state.situation.claim, subject)
            is_counted = is_summed or (is_like_a_sum and _is_counted(subject, body))
            where = domain or _range_elsewhere(state, subject, below, body, place)
            where = where or _open_range(state, subject, place, is_counted)
            variable, place = bound(state, subject, where, place)
            variables.append((variable, where))
            own.update(letter.latex for letter in letters_of(subject))
        if is_condition:
            if not variables:
                raise Unclear
            variable, where = variables[-1]
            variables[-1] = (variable, restricted(variable, where, state.event(clause, place)))
    return Range(tuple(variables), place)


def _has_a_variable_of_its_own(
    state: Elaborating, clause: Tree, own: set[str], body: Tree, place: Place
) -> bool:
    r"""As the second clause of `a > 0, b > 0` has. That of `i \in A, j \ne i` may bind j or only restrict i."""
    if not clause.signs or clause.signs[0] in ("=", r"\in"):
        return False
    subject = clause.args[len(clause.args) == 3]
    letters = [part for part in subject.subtrees() if part.kind == "letter" and subject.kind != "beside"][:1]
    is_new = bool(letters) and not {letters[0].text, letters[0].latex} & {*own, *place.bindings}
    if not is_new or not is_written(letters[0].nodes, body.nodes):
        return False
    if state.in_claim and ranges.is_free(state.situation.claim, letters[0].text, outside=body):
        return False
    if own.isdisjoint(node.text for node in walk(clause.nodes)):
        return True
    if subject.is_plain_letter:
        raise Unclear
    return False


def _has_plain(body: Tree, letter: str) -> bool:
    return any(node.text == letter and spell(node.sup or []) != "2" for node in walk(body.nodes))


def _usual_form(clause: Tree) -> Tree:
    r"""`n \ge i \ge 1` as `1 \le i \le n`, and the tuple of `(a_1, \dots, a_n) \in A` as one variable."""
    if clause.kind != "relation":
        return clause
    if len(clause.signs) > 1 and all(sign in _FALLING for sign in clause.signs):
        return replace(
            clause, args=clause.args[::-1], signs=tuple(_FALLING[s] for s in reversed(clause.signs))
        )
    subject = ranges.as_one_sequence(clause.args[0]) if clause.signs == (r"\in",) else clause.args[0]
    return clause if subject is clause.args[0] else replace(clause, args=(subject, *clause.args[1:]))


def _by_factor(clause: Tree) -> list[Tree]:
    r"""`(i, j) \in A \times B` as `i \in A` and `j \in B`, and `(i, j) \in [n]^2` likewise."""
    if clause.signs != (r"\in",) or not clause.args[0].is_group("(") or not clause.args[0].args:
        return [clause]
    letters, product = clause.args[0].args[0].items(), clause.args[1]
    is_a_power = product.kind == "scripted" and not product.sub and product.sup is not None
    is_a_power = is_a_power and product.sup is not None and product.sup.latex == str(len(letters))
    factors = product.args * len(letters) if is_a_power else product.args * (product.text == r"\times")
    if len(factors) != len(letters) or not all(letter.is_plain_letter for letter in letters):
        return [clause]
    if len({letter.latex for letter in letters}) < len(letters) or keys_in(product.nodes) & keys_in(
        clause.args[0].nodes
    ):
        return [clause]
    return [replace(clause, args=pair) for pair in zip(letters, factors, strict=True)]


def _range_elsewhere(state: Elaborating, subject: Tree, below: Tree, body: Tree, place: Place) -> Term | None:
    r"""Beside `\sum_{i=1}^n`, a bare `i`, `i : a_i > 0` and `j \ne i` run from 1 to n."""
    is_declared = subject.latex in state.declared.indices
    if not state.in_claim or place.unfolding or is_declared or not subject.is_plain_letter:
        return None
    compared = [side.latex for side in below.args] if subject in below.args and below.signs else []
    is_a_pair = len(compared) == 2 and all(is_usually(Custom.INDEX, letter) for letter in compared)
    if compared and not is_a_pair:
        return None  # the other side may be where another range ends
    for letter in (subject.latex, *compared):
        other = ranges.whole_range(state.situation.claim, letter, below)
        if (
            other
            and other.sub
            and (below is not subject or not other.sub.args[1].latex.startswith(r"\mathcal"))
        ):
            if ranges.may_differ(state.situation, subject, below, body, other):
                limits = other.sub.latex + (f" to {other.sup.latex}" if other.sup else "")
                state.supposed_ranges[f"{subject.latex} alone stands for {limits}"] = None
            outside = Place(place.habits, draws=place.draws)
            span = range_of(state, other.sub, other.sup, other.args[0], outside, is_summed=True)
            state.note(f"{subject.latex} has the range of {other.sub.latex}", subject, "inferred")
            domain = span.variables[0][1]
            if not place.draws:  # the facts leave the same range open
                state.identify(_open_range(state, subject, place, is_summed=True), domain)
            return domain
    return range_of_entries(state, subject, body, place) if subject in below.items() else None


def _parts(below: Tree) -> Sequence[Tree]:
    is_split = below.kind == "list" and below.text in (":", r"\mid", ";")
    return below.args if is_split else (below,)


def _clauses(part: Tree) -> Sequence[Tree]:
    return part.items() if all(member.kind == "relation" for member in part.items()) else (part,)


def _subjects(
    state: Elaborating,
    clause: Tree,
    above: Tree | None,
    own: set[str],
    body: Tree,
    place: Place,
    is_summed: bool,
) -> tuple[Sequence[Tree], Term | None, bool]:
    """The variables that a clause binds, their domain if it gives one, and whether it restricts them further."""

    def are_new(trees: Sequence[Tree]) -> bool:
        found = [letters_of(tree) for tree in trees]
        return (
            all(found)
            and own.isdisjoint(node.text for t in trees for node in walk(t.nodes))
            and (own.isdisjoint(letter.latex for letters in found for letter in letters))
        )

    if clause.kind != "relation":
        if above or (not own and not are_new(clause.items())):
            raise Unclear
        return (clause.items(), None, False) if not own else ((), None, True)
    first, second, *later = clause.args
    is_a_test = (
        is_summed and not own and not above and all(sign in (*_RISING, *_FALLING) for sign in clause.signs)
    )
    index = ranges.index_behind(state.situation.claim, clause) if is_a_test and state.in_claim else None
    if index and index.latex not in place.bindings:
        return (index,), None, True
    if (
        len(later) == 1
        and all(sign in _RISING for sign in clause.signs)
        and are_new(second.items())
        and not above
    ):
        if all(_is_a_dummy(end, body, place) for end in (first, later[0])):
            raise Unclear  # `i < j < k` may bind all three
        if is_summed and any(
            x.sub and not is_usually(Custom.INDEX | Custom.COUNT, x.text) for x in second.items()
        ):
            raise Unclear  # its values need not be whole
        if not is_summed and not all(_is_counted(subject, body) for subject in second.items()):
            return second.items(), REALS, True
        low, high = state.number(first, place), sets.side(state, later[0], place)
        low = low + 1 if clause.signs[0] == "<" else low
        high = high - 1 if clause.signs[1] == "<" and high is not INFINITY else high
        return second.items(), sets.integers(low, high), False
    if len(later) == 2 and all(sign in _RISING for sign in clause.signs) and are_new([second, later[0]]):
        span = sets.integers(state.number(first, place), sets.side(state, later[1], place))
        return (second, later[0]), span, True
    sign, subjects = clause.signs[0], first.items()
    if later or not are_new(subjects):
        letters = [t for t in clause.subtrees() if t.is_plain_letter and is_written(t.nodes, body.nodes)]
        normed = [t for t in letters if first.kind != "letter" and is_written(t.nodes, first.nodes)]
        # In `\sum_{t=1}^n g_t \ge k`, the variables are the terms, and not the plain letters.
        has_many = any(part.is_dots or part.kind == "operator" for part in first.subtrees())
        if above or (not own and (len(normed) != 1 or has_many)):
            raise Unclear
        return (() if own else normed), None, True  # as the x of `\|x\| \le 1`
    if sign == "=" and above:
        return subjects, sets.integers(state.number(second, place), sets.side(state, above, place)), False
    if above:
        raise Unclear
    if sign == "=" and (ends := sets.ends(state, second, place)):
        return subjects, sets.integers(*ends), False
    if own and (sign != r"\in" or any(subject.latex in place.bindings for subject in subjects)):
        return (), None, True
    if sign == r"\in" and not any(subject.latex in place.bindings for subject in subjects):
        _note_sorts(state, subjects, second, place)
        return subjects, sets.domain(state, second, place, is_summed=is_summed), False
    is_counted = is_summed or all(_is_counted(subject, body) for subject in subjects)
    if sign in (r"\ge", ">") and is_counted and second.kind == "number":
        start = state.number(second, place)
        return subjects, apply("from", start + 1 if sign == ">" else start), False
    is_a_limit = (
        is_usually(Custom.COUNT, second.latex)
        and is_usually(Custom.INDEX, first.latex)
        and second.latex != "k"
    )
    is_endless = second.latex in place.bindings and ranges.is_endless(state.situation.claim, second.latex)
    if sign in (r"\ge", ">") and is_counted and (is_a_limit or is_endless):
        start = state.number(second, place)
        return subjects, apply("from", start + 1 if sign == ">" else start), False
    if sign == r"\le" and is_counted and (lowest := _start_elsewhere(state, second)) is not None:
        return subjects, sets.integers(state.number(lowest, place), state.number(second, place)), False
    if sign == r"\le" and is_a_limit and ranges.is_only_an_index(first.latex, body.nodes):
        state.note(f"{first.latex} counts from 1", first, "customary")
        return subjects, sets.integers(ONE, state.number(second, place)), False
    is_pair = not is_a_limit and second.is_plain_letter and second.latex not in place.bindings and is_summed
    are_both_new = is_pair and first.latex not in place.bindings and sign != "="
    if are_both_new and state.in_claim and ranges.runs_over_pairs(state.situation.claim, clause):
        return (first, second), None, True
    if is_pair or sign == "=" or any(subject.latex in place.bindings for subject in subjects):
        raise Unclear  # `i < j` may bind either, or both
    return subjects, None, True


def _is_a_dummy(end: Tree, body: Tree, place: Place) -> bool:
    is_unbound = is_usually(Custom.INDEX, end.latex) and end.latex not in place.bindings
    return is_unbound and is_written(end.nodes, body.nodes)


def _start_elsewhere(state: Elaborating, end: Tree) -> Tree | None:
    r"""Beside `\sum_{i=1}^n`, the `i \le n` of another operator starts at 1 too."""
    limits = (
        part.sub for part in state.situation.claim.subtrees() if part.sup and part.sup.latex == end.latex
    )
    starts = {sub.args[1].latex: sub.args[1] for sub in limits if sub and sub.signs == ("=",)}
    return starts["1"] if starts.keys() == {"1"} else None


def _note_sorts(state: Elaborating, subjects: Sequence[Tree], collection: Tree, place: Place) -> None:
    facts = (fact.formula for fact in state.situation.hypotheses if fact.formula and not fact.guards)
    around = (f.args[1] for f in facts if f.signs in _WITHIN and f.args[0].latex == collection.latex)
    space = space_of(collection) or next(map(space_of, around), None)
    for subject in subjects if space and space.name != "number" else ():
        if space and (name := symbol_in(subject, place.habits)):
            said = evidence(rf"{subject.latex} \in {collection.latex}", subject.at, "stated")
            state.known.sorts.setdefault(name.template, Sort(space.name, said, space.dimensions))


def _is_counted(subject: Tree, body: Tree) -> bool:
    r"""Whether the variable of `\max_{s \le t}` is a whole number, which it is if the body uses it as an index."""
    subscripts = (part.text for node in walk(body.nodes) for part in walk(node.sub or []))
    return is_usually(Custom.INDEX, subject.latex) and subject.latex in subscripts


def _open_range(state: Elaborating, subject: Tree, place: Place, is_summed: bool) -> Term:
    if subject.latex in state.declared.indices:
        return CLASS
    if not is_summed:
        return REALS
    letters = " ".join(stem(letter.text) for letter in letters_of(subject))
    return state.unknown(
        _OPEN_RANGE + letters, [], rf"\text{{range of }}{subject.latex}", f"range {letters}", "set"
    )


def is_open_range(term: Term) -> bool:
    return term.name.startswith(_OPEN_RANGE)


def share_ranges(state: Elaborating, formula: Term) -> None:
    r"""Give `\sum_i a_i` and `\sum_j a_j` one range, because their variables index one family."""
    slots: dict[tuple[str, int], Term] = {}
    for binder in subterms(formula):
        domain = (
            unrestricted(binder.args[1]) if len(binder.args) == 3 and binder.args[1].sort == "d" else None
        )
        for item in subterms(binder.args[2]) if domain and domain.name.startswith(_OPEN_RANGE) else ():
            if domain and item.op == "item" and binder.args[0] in item.args:
                state.identify(domain, slots.setdefault((item.name, item.args.index(binder.args[0])), domain))


def restricted(variable: Term, domain: Term, condition: Term) -> Term:
    return domain if condition is TRUE else Term("where", [variable, domain, condition])


def letters_of(subject: Tree) -> list[Tree]:
    """The letter that `subject` is, or the letters of its tuple. Anything else has none."""
    if subject.is_group("(", r"\langle") and subject.args:
        parts = [letters_of(member) for member in subject.args[0].items()]
        return [letter for part in parts for letter in part] if all(parts) else []
    return [subject] if subject.kind == "letter" else []


def bound(state: Elaborating, subject: Tree, domain: Term, place: Place) -> tuple[Term, Place]:
    """A variable for `subject`. The members of a tuple are unknown functions of it."""
    variable, letters = state.fresh(subject.latex), letters_of(subject)
    is_counter = unrestricted(domain).op in ("range", "from")
    if len(letters) == 1:
        kind = "drawn" if domain.op == "measure" else "counter" if is_counter else "element"
        bindings = {letters[0].latex: Binding(variable, kind)}  # type: ignore[arg-type]
        # Under a sum over x_i, the y_i goes with it.
        for index in letters[0].sub.items() if letters[0].sub else ():
            if index.latex in ("i", "j") and index.latex not in place.bindings:
                bindings[index.latex] = Binding(state.unknown("index", [variable], index.latex, index.latex))
        return variable, place.binding(bindings)
    state.inexact = True
    parts = {
        letter.latex: Binding(
            state.unknown(f"part {position} of {len(letters)}", [variable], letter.latex, letter.latex),
            "drawn" if domain.op == "measure" else "element",
        )
        for position, letter in enumerate(letters)
    }
    return variable, place.binding(parts)
