"""Facts about every index, and the indices worth trying them on."""

from collections.abc import Iterator

from occam_sym.kernel.ring import constant
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core.forms import tidied
from occam_sym.terms.binding import bound_over
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import CLASS, SAMPLE, Term

Slot = tuple[str, int]  # a function's name, and a position among its arguments


def _arguments(term: Term) -> tuple[tuple[Slot, Term], ...]:
    """Each argument of a free function in `term` that mentions no variable bound in `term`."""
    if "arguments" not in term.memo:
        found = [pair for arg in term.args for pair in _arguments(arg)]
        if term.op in FREE_FUNCTIONS or term.op == "holds":
            found += [((term.name, position), arg) for position, arg in enumerate(term.args)]
        elif term.op in BINDERS:
            found = [(slot, arg) for slot, arg in found if term.args[0].name not in arg.free]
        term.memo["arguments"] = tuple(dict.fromkeys(found))
    known: tuple[tuple[Slot, Term], ...] = term.memo["arguments"]
    return known


class Universals:
    def __init__(self, parent: "Universals | None") -> None:
        self.facts: list[Theorem] = list(parent.facts) if parent else []
        self._seen: dict[tuple[Slot, Term], int] = dict(parent._seen) if parent else {}
        self._points: list[tuple[Term, Term]] = list(parent._points) if parent else []
        self._used: set[tuple[Theorem, Term]] = set(parent._used) if parent else set()
        self._names: frozenset[str] = parent._names if parent else frozenset()  # of the free variables seen
        self.is_changed = False

    def add(self, theorem: Theorem) -> None:
        self.facts.append(theorem)
        self.is_changed = True

    def enter(self, point: Term, domain: Term) -> None:
        self._points.append((point, domain))
        self.is_changed = True

    def points_in(self, domain: Term) -> list[Term]:
        return [point for point, where in self._points if (where.op, where.name) == (domain.op, domain.name)]

    def points_for(self, universal: Term) -> list[Term]:
        return list(dict.fromkeys(point for point, _ in self._candidates(universal)))

    def notice(self, term: Term, generation: int = 0) -> None:
        if not term.free <= self._names:
            self._names |= term.free
            self.is_changed = True
        for pair in _arguments(term):
            pair = pair[0], tidied(pair[1])
            age = generation if pair[1].op != "var" else 0
            if age < self._seen.get(pair, age + 1):
                self._seen[pair] = age
                self.is_changed = True

    def new_instances(self) -> Iterator[tuple[Theorem, Term, int]]:
        """Each fact, with a point that it has not been tried on, and the generation of the resulting instance."""
        while self.is_changed:
            self.is_changed = False
            for theorem in list(self.facts):
                for point, generation in self._candidates(theorem.conclusion):
                    # Only the first generation is used, or a recurrence would unroll for ever.
                    if (theorem, point) not in self._used and generation == 0:
                        self._used.add((theorem, point))
                        yield theorem, point, generation + 1

    def _candidates(self, universal: Term) -> list[tuple[Term, int]]:
        x, domain, body = universal.args
        patterns = [(slot, arg) for slot, arg in _arguments(body) if x.name in arg.free]
        found = [(point, 0) for point, where in self._points if where is domain]
        if domain in (CLASS, SAMPLE) or not patterns:
            found = [(point, 0) for point in self.points_in(domain)]
        # A variable of the same name outside is most likely meant. With none, only a cheap fact is tried.
        is_numeric = domain.op in ("range", "from", "reals")
        if not patterns and is_numeric and (x.name in self._names or not bound_over(body)):
            found.append((x, 0))
        if not patterns and domain.op == "reals":
            found += [(point, 0) for point, _ in self._points if point.name.partition("·")[0] == x.name]
        for slot, pattern in patterns:
            offset = _offset(pattern, x)
            if offset is not None:
                found += [(tidied(t - offset), g) for (s, t), g in self._seen.items() if s == slot]
        return found


def _offset(pattern: Term, x: Term) -> int | None:
    """The whole number c, if `pattern` is `x + c`."""
    if pattern is x:
        return 0
    if pattern.op == "add" and len(pattern.args) == 2 and pattern.args[0] is x:
        c = constant(pattern.args[1])
        return int(c) if c is not None and c.denominator == 1 else None
    return None
