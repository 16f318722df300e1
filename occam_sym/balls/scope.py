"""What the symbols stand for during one evaluation, and how much work is left.

A variable's name maps to a rational, a ball or a closed term. A finite model adds, under `key_of`, a `Table`
for each free function, and a `Space` for the class and for each set and measure; and its `Vectors` under `VECTORS`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from flint import ctx, fmpq

from occam_sym.balls.values import OutOfReach, Undecided, Value
from occam_sym.terms.term import Term

Space = Sequence[tuple[fmpq, Value]]  # each point with its mass
Truth = bool | None  # None: certainly defined, but the balls cannot tell

VECTORS = "#vectors"


def key_of(symbol: Term) -> str:
    """Where a free function or a domain is kept. No variable has such a name."""
    return f"#{symbol.op} {symbol.name} {len(symbol.args)}"


class Table:
    """A function of real arguments. In a key, None stands for every number that no key has at that place."""

    def __init__(self, entries: Mapping[tuple[fmpq | None, ...], Any]) -> None:
        self.entries = entries
        # Hashing an fmpq is slow, and its text is as good a name.
        self._by_text = {tuple(map(str, key)): value for key, value in entries.items()}
        self._listed = [set(column) for column in zip(*self._by_text, strict=True)]

    def listed(self, place: int) -> list[fmpq]:
        return [x for key in self.entries if (x := key[place]) is not None]

    def at(self, arguments: Sequence[Value]) -> Any:
        if any(type(x) is not fmpq for x in arguments):
            raise Undecided("an index is not known exactly")
        key = tuple(map(str, arguments))
        if key not in self._by_text:
            key = tuple(x if x in listed else "None" for x, listed in zip(key, self._listed, strict=False))
        if key not in self._by_text:
            raise OutOfReach("a table has no value at this index")
        return self._by_text[key]


class Vectors:
    """Which numbers code which vectors, each given by its first index and its entries. No two share a code."""

    def __init__(self, codes: Mapping[fmpq, tuple[int, Sequence[fmpq]]]) -> None:
        self._vectors = {str(code): vector for code, vector in codes.items()}
        self._codes = {(first, *map(str, entries)): code for code, (first, entries) in codes.items()}

    def code(self, first: int, entries: Sequence[Value]) -> Value:
        if any(type(x) is not fmpq for x in entries):
            raise Undecided("an entry is not known exactly")
        if not entries or (key := (first, *map(str, entries))) not in self._codes:
            raise OutOfReach("a vector has no code")
        return self._codes[key]

    def entry(self, code: Value, index: Value) -> Value:
        if type(code) is not fmpq or type(index) is not fmpq:
            raise Undecided("a vector or an index is not known exactly")
        first, entries = self._vectors.get(str(code), (1, ()))
        if index.q != 1 or not 0 <= index - first < len(entries):
            raise OutOfReach("a vector has no such entry")
        return entries[int(index) - first]


class Scope(dict[str, Any]):
    """With `careful`, overlapping balls are followed by an attempt to show that the values are equal."""

    __slots__ = ("careful", "work")

    def __init__(self, values: Mapping[str, Any], work: int, careful: bool = False) -> None:
        super().__init__(values)
        self.work, self.careful = work, careful

    def __missing__(self, key: str) -> Any:
        raise OutOfReach(f"{key} has no value")

    def spend(self, steps: int) -> None:
        """Called before the work is done. A step costs more at a high precision."""
        steps *= 1 + ctx.prec // 1024
        if steps > self.work:
            raise OutOfReach("this takes too much work to evaluate")
        self.work -= steps

    def of(self, term: Term) -> Any:
        return closure(term)(self)

    @contextmanager
    def binding(self, name: str) -> Iterator[None]:
        """Gives `name` its outer meaning back afterwards."""
        outer = self.get(name)
        try:
            yield
        finally:
            self.pop(name, None)
            if outer is not None:
                self[name] = outer


Closure = Callable[[Scope], Any]


def closure(term: Term) -> Closure:
    """The compiled form of a part of the term that is being evaluated. `evaluate.compiled` prepares every part."""
    prepared: Closure = term.memo["closure"]
    return prepared
