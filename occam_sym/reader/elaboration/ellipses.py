r"""Reads `a_1 + \dots + a_n` and the like as one term with a counter."""

from collections.abc import Sequence
from dataclasses import dataclass

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.binding import body_at, replace, same
from occam_sym.terms.signature import BINDERS
from occam_sym.terms.term import Term, apply, as_term, rational_value


@dataclass(frozen=True)
class Series:
    before: list[Term]  # written members that are no part of the run
    counter: Term
    domain: Term
    member: Term
    after: list[Term]

    def bound_by(self, op: str) -> Term:
        return Term(op, [self.counter, self.domain, self.member])


def series(state: Elaborating, members: Sequence[Tree], place: Place, *, are_events: bool = False) -> Series:
    """The series of these members. Those beside the dots must differ in one index, which rises by one each time."""
    dots = [i for i, member in enumerate(members) if member.is_dots]
    refusal = Unread("an ellipsis", r"write the terms as a \sum or a \prod", members[dots[0]].at)
    if len(dots) > 1 or dots[0] in (0, len(members) - 1):
        raise refusal
    read = state.event if are_events else state.number
    before, after = ([read(m, place) for m in part] for part in (members[: dots[0]], members[dots[0] + 1 :]))
    counter, ends = state.fresh("i"), set[tuple[Term, Term]]()
    member = _generalised(before.pop(), after.pop(0), counter, ends)
    if len(ends) != 1:
        raise refusal
    [(first, last)] = ends
    start, end = rational_value(first), rational_value(last)
    is_rising = start is not None and start.denominator == 1 and (end is None or end > start)
    if start is None or not is_rising or not _is_an_index(last):
        raise refusal
    while before and same(before[-1], replace(member, {counter: as_term(start - 1)})):
        start, before = start - 1, before[:-1]
    if (before and _fits(before[-1], member, counter)) or (member is counter and before):
        raise refusal  # the step is not one, as in `a_1 + a_3 + \dots`
    state.note(
        f"{members[dots[0] - 1].latex}, \\dots, {members[dots[0] + 1].latex} counts in ones",
        members[0],
        "inferred",
    )
    return Series(before, counter, apply("range", start, last), member, after)


def between(state: Elaborating, first: Term, last: Term) -> Series | None:
    """The series from `a_1` to `a_n`, where only those two are written."""
    counter, ends = state.fresh("i"), set[tuple[Term, Term]]()
    member = _generalised(first, last, counter, ends)
    if len(ends) != 1 or member is counter or not _is_an_index((limits := ends.pop())[1]):
        return None
    return Series([], counter, apply("range", *limits), member, [])


def _generalised(first: Term, last: Term, counter: Term, ends: set[tuple[Term, Term]]) -> Term:
    if same(first, last):
        return first
    if first.args and _is_alike(first, last):
        first = _with_variable_of(last, first)
        return last.with_args(
            _generalised(a, b, counter, ends) for a, b in zip(first.args, last.args, strict=True)
        )
    ends.add((first, last))
    return counter


def _is_alike(first: Term, last: Term) -> bool:
    """Whether they differ only in numbers. A counter cannot stand for a domain or a statement."""
    if (first.op, first.name, len(first.args)) != (last.op, last.name, len(last.args)):
        return False
    pairs = zip(_with_variable_of(last, first).args, last.args, strict=True)
    return all(a.sort == "n" or _is_alike(a, b) for a, b in pairs)


def _with_variable_of(model: Term, term: Term) -> Term:
    """Each member of a run binds a fresh variable, as the sum behind a norm does."""
    if term.op not in BINDERS or term.args[0] is model.args[0]:
        return term
    return term.with_args([model.args[0], term.args[1], body_at(term, model.args[0])])


def _is_an_index(term: Term) -> bool:
    r"""Whether it has the form `n`, `10` or `n - 1`. In `1 + \dots + 2n` the step may be two."""
    parts = term.args if term.op == "add" else (term,)
    return parts[0].op in ("var", "num") and all(rational_value(part) is not None for part in parts[1:])


def _fits(term: Term, member: Term, counter: Term) -> bool:
    ends: set[tuple[Term, Term]] = set()
    _generalised(term, member, counter, ends)
    return all(other is counter for _, other in ends)
