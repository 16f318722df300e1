"""What holds where. Everything is filed with the time from which it holds, so any earlier place can be asked about."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from typing import Any, Generic, TypeVar

from occam_sym.reader.meaning.facts import Definition, Fact, Sort, Symbol
from occam_sym.reader.meaning.names import bound_letters, free_letters
from occam_sym.reader.notation.syntax import Tree

T = TypeVar("T")

_FURTHEST_BACK = 80  # entries of one kind about one symbol; this keeps a long paper linear
_NEARBY = 30  # ticks of the time, of which a sentence takes about four


@dataclass(eq=False)
class Region:
    """A stretch of text: a sentence, a case, a proof or a section. The region of a theorem opens again for its
    proof.
    """

    spans: list[tuple[int, float]] = field(default_factory=list)
    introduced: list[tuple[str, "Generation"]] = field(default_factory=list)
    suppositions: list[Fact] = field(default_factory=list)
    states_a_theorem: bool = False

    def is_open(self, time: int) -> bool:
        return any(start <= time < end for start, end in self.spans)


@dataclass(frozen=True, eq=False)
class Entry(Generic[T]):
    value: T
    time: int
    region: Region
    generations: Mapping[str, "Generation"] = field(default_factory=dict)  # of the symbols that it speaks of


@dataclass(eq=False)
class Generation:
    """One meaning of a letter. To introduce the letter again hides all that was said of it."""

    region: Region | None = None
    hypotheses: list[Entry[Fact]] = field(default_factory=list)
    results: list[Entry[Fact]] = field(default_factory=list)
    definitions: list[Entry[Definition]] = field(default_factory=list)
    sorts: list[Entry[tuple[str, Sort]]] = field(default_factory=list)  # each with its template
    descriptions: list[Entry[Symbol]] = field(default_factory=list)


class Scope:
    def __init__(self) -> None:
        self.now = 0
        self.general: list[Entry[Fact]] = []  # results that hold for every value of some letters
        self.hypotheses: list[Entry[Fact]] = []
        self.definitions: list[Entry[Definition]] = []
        # All that was ever supposed of each key, in any of its meanings.
        self.supposed: dict[str, list[Entry[Fact] | Entry[Definition]]] = defaultdict(list)
        # This region is never open. It holds what a sentence says of a symbol without supposing it.
        self.hearsay = Region()
        self.breaks: list[int] = []  # when each sentence began that may have left a case
        self.renamings: list[int] = []  # those that may have given some letter another meaning
        self.changes_of_law: list[int] = []  # when each sentence ended that may have changed a law
        self._stacks: dict[str, list[Generation]] = defaultdict(lambda: [Generation()])
        self._history: dict[str, list[tuple[int, Generation]]] = defaultdict(list)

    def tick(self) -> int:
        self.now += 1
        return self.now

    def open(self, region: Region | None = None) -> Region:
        region = region or Region()
        region.spans.append((self.tick(), inf))
        for key, generation in region.introduced:
            self._push(key, generation)
        return region

    def close(self, region: Region) -> None:
        region.spans[-1] = (region.spans[-1][0], self.tick())
        for key in {key for key, _ in region.introduced}:
            self._stacks[key] = [g for g in self._stacks[key] if g.region is not region]
            self._history[key].append((self.now, self._stacks[key][-1]))

    def introduce(self, key: str, region: Region) -> Generation:
        generation = Generation(region)
        region.introduced.append((key, generation))
        self._push(key, generation)
        return generation

    def _push(self, key: str, generation: Generation) -> None:
        stack = self._stacks[key]
        if len(stack) > 1 and stack[-1].region is generation.region:
            stack.pop()
        stack.append(generation)
        self._history[key].append((self.now, generation))

    def generation(self, key: str, time: int | None = None) -> Generation:
        history = self._history[key]
        position = bisect_right(history, self.now if time is None else time, key=lambda change: change[0])
        return history[position - 1][1] if position else self._stacks[key][0]

    def entry(self, value: T, region: Region, keys: Iterable[str] = ()) -> Entry[T]:
        return Entry(value, self.now, region, {key: self.generation(key) for key in keys})

    def add(self, fact: Fact, region: Region) -> Entry[Fact]:
        keys = fact.keys.union(*(guard.keys for guard in fact.guards)) - fact.variables
        own = _searched_over(fact.formula) if fact.formula else frozenset()
        entry = self.entry(fact, region, keys - own)
        for key in fact.keys - fact.variables - own:
            generation = entry.generations[key]
            (generation.hypotheses if fact.is_hypothesis else generation.results).append(entry)
            if fact.is_hypothesis:
                self.supposed[key].append(entry)
        if fact.is_hypothesis:
            self.hypotheses.append(entry)
        elif fact.variables:
            self.general.append(entry)
        return entry

    def define(self, definition: Definition, region: Region) -> None:
        key = definition.name.key
        self.definitions.append(self.entry(definition, region, [key]))
        self.generation(key).definitions.append(self.definitions[-1])
        self.supposed[key].append(self.definitions[-1])

    def holds(self, entry: Entry[Any], time: int) -> bool:
        return (
            entry.time <= time
            and entry.region.is_open(time)
            and all(self.generation(key, time) is generation for key, generation in entry.generations.items())
        )

    def is_broken(self, since: int, until: int) -> bool:
        return bisect_right(self.breaks, since) < bisect_right(self.breaks, until)

    def is_renamed(self, since: int, until: int) -> bool:
        """Whether a letter may have been given another meaning between two times, within a few sentences of both."""
        return _falls_between(self.renamings, since, until)

    def is_law_changed(self, since: int, until: int) -> bool:
        """As `is_renamed`, for a sentence that sorts random variables or conditions on an event."""
        return _falls_between(self.changes_of_law, since, until)

    def in_force(self, entries: list[Entry[T]], time: int) -> Iterator[Entry[T]]:
        """The entries that hold at `time`, the latest first."""
        end = bisect_right(entries, time, key=lambda entry: entry.time)
        latest = islice((entries[i] for i in reversed(range(end))), _FURTHEST_BACK)
        return (entry for entry in latest if self.holds(entry, time))

    def symbol(self, key: str, time: int) -> Symbol:
        found = Symbol()
        for entry in self.in_force(self.generation(key, time).descriptions, time):
            found |= entry.value
        return found


def _falls_between(times: list[int], since: int, until: int) -> bool:
    count = bisect_right(times, until)
    return count > 0 and max(since, until - _NEARBY) < times[count - 1] < since + _NEARBY


def _searched_over(formula: Tree) -> frozenset[str]:
    r"""The x of `w = \arg\min_x f(x)`. The fact outlasts any new meaning of that letter."""
    optimisers = (side for side in formula.args if side.text in ("argmin", "argmax"))
    bound = frozenset().union(*map(bound_letters, optimisers))
    return bound and bound - free_letters(formula)
