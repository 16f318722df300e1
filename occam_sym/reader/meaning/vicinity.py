"""What the text says near a step, or once said of its symbols, whether or not it is in force at the step.

The rules of scope are strict, because a proof must not borrow a fact. An author is not: a hypothesis of an earlier
theorem is silently kept, and a reason is given in the next sentence. A step that needs such a fact is never
`proved`, but it can be tested, and be `conditional` on it.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from occam_sym.reader.document.tree import Block
from occam_sym.reader.layout.nodes import spell, walk
from occam_sym.reader.meaning import forms, hedges, scenes
from occam_sym.reader.meaning.events import named_conditions
from occam_sym.reader.meaning.facts import Definition, Fact
from occam_sym.reader.meaning.glossary import Glossary, Occurrence
from occam_sym.reader.meaning.introductions import stated
from occam_sym.reader.meaning.names import free_letters, keys_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.meaning.results import ends_of
from occam_sym.reader.meaning.scope import Entry, Scope
from occam_sym.reader.meaning.sentences import Mention
from occam_sym.reader.meaning.unsaid.reasons import reasons_in
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree

_SENTENCES_BACK, _FORMULAS_BACK, _FORMULAS_AHEAD = 6, 30, 8
_ENTRIES_BACK, _MOST_OF_A_SYMBOL = 24, 6
_MOST_EVENTS, _MOST_ENTRIES = 3, 4
_WISHED = re.compile(r"\b(need|want|require|wish|whether|suffice)")
_UNCLAIMED = (Cue.GOAL, Cue.MENTION, Cue.EXISTS)
_EXPLAINING = (Cue.SINCE, Cue.WHERE, Cue.FOR_ALL, Cue.IF)


@dataclass(frozen=True)
class _Said:
    tree: Tree
    habits: Habits
    block: Block
    sentence: int
    steps: tuple[int, ...]
    explains: bool  # it is a reason or a condition, which may follow the step that uses it
    variables: frozenset[str]  # the letters after a "for all" of its sentence or its row
    is_local: bool  # it belongs to an "if" or to an example, and so to its own sentence alone


class Vicinity:
    def __init__(self) -> None:
        self._said: list[_Said] = []
        self._places: dict[Reading, tuple[int, int]] = {}  # how much had been said, and in which sentence
        self._beside: dict[Reading, tuple[Tree, ...]] = {}  # in the rows of its chain, up to its own
        self._reasons: list[frozenset[str]] = [frozenset()]  # by sentence, from 1
        self._events: dict[Block, list[tuple[int, Fact]]] = defaultdict(list)  # each with its sentence
        self._sentences = self._steps = 0
        self._glossary = Glossary()

    def note(self, passage: Passage) -> None:
        self._sentences += 1
        self._reasons.append(reasons_in(" ".join(_words(passage))))
        quantified = frozenset(
            name.latex
            for mention in passage.mentions
            if mention.cue is Cue.FOR_ALL and mention.formula in passage.inline
            for name in forms.subjects_of(
                passage.inline[mention.formula], passage.formulas.habits(mention.formula)
            )
        )
        has_an_if = any(m.cue is Cue.IF and " event " not in m.before for m in passage.mentions)
        is_claimed = not (passage.frame.is_stating or scenes.CONTRADICTS.search(passage.words))
        for mention in passage.mentions:
            self._events[passage.frame.block] += [
                (self._sentences, fact) for fact in named_conditions(passage, mention)
            ]
            self._add_to_glossary(passage, mention)
            for tree, steps in self._statements(passage, mention):
                if (
                    is_claimed
                    and mention.cue not in _UNCLAIMED
                    and tree.kind == "relation"
                    and not tree.fault
                ):
                    is_a_value = tree.signs == ("=",) and not keys_in(tree.args[1].nodes)
                    is_local = has_an_if or (is_a_value and tree.args[0].is_plain_letter)
                    variables = quantified.union(*(r.quantified for r in passage.steps[mention.formula]))
                    variables &= free_letters(tree) if mention.cue is not Cue.FOR_ALL else frozenset()
                    explains = mention.cue in _EXPLAINING and not mention.formula.environment
                    habits, block = passage.formulas.habits(mention.formula), passage.frame.block
                    self._said.append(
                        _Said(tree, habits, block, self._sentences, steps, explains, variables, is_local)
                    )

    def _add_to_glossary(self, passage: Passage, mention: Mention) -> None:
        formula, steps = mention.formula, passage.steps[mention.formula]
        inline = forms.clauses_of(passage.inline[formula]) if formula in passage.inline and not steps else ()
        found = [*((tree, ()) for tree in inline), *((step.tree, (step.number,)) for step in steps)]
        if len(steps) > 1 and steps[-1].position == len(steps) - 1 and (whole := ends_of(steps)):
            found.append((whole, tuple(step.number for step in steps)))
        is_unclaimed = mention.cue in (Cue.GOAL, Cue.IF, Cue.EXISTS) or passage.frame.is_stating
        is_unclaimed |= bool(hedges.DENIAL.search(mention.before) or _WISHED.search(mention.before))
        if passage.frame.block.proves:
            self._glossary.proofs_begun.setdefault(passage.frame.block.proves, self._steps)
        for tree, numbers in () if is_unclaimed else found:
            if tree.kind == "relation" and not tree.fault:
                habits, block = passage.formulas.habits(formula), passage.frame.block
                is_stated = any(step.role == "statement" for step in steps)
                entry = Occurrence(
                    forms.first_link(tree), habits, numbers, self._steps, block, formula.section, is_stated
                )
                self._glossary.add(entry)
        self._steps += len(steps)

    def _statements(self, passage: Passage, mention: Mention) -> Iterator[tuple[Tree, tuple[int, ...]]]:
        """The statements of a formula, each with the steps that claim it. It also notes where each step stands."""
        steps = passage.steps[mention.formula]
        if not steps and mention.formula in passage.inline:
            yield from ((clause, ()) for clause in forms.clauses_of(passage.inline[mention.formula]))
        for _, links in groupby(enumerate(steps), lambda pair: pair[0] - pair[1].position):
            chain = [reading for _, reading in links]
            beside: tuple[Tree, ...] = ()
            for reading in chain:
                beside += (*reading.conditions, *reading.remarks) * (not reading.is_inline)
                self._beside[reading] = beside
                self._places[reading] = (len(self._said), self._sentences)
                if reading.role != "statement" and "expect" not in reading.marks:
                    yield reading.tree, (reading.number,)
            if len(chain) > 1 and chain[0].role != "statement" and (whole := ends_of(chain)):
                yield whole, tuple(reading.number for reading in chain)

    def reasons(self, reading: Reading) -> frozenset[str]:
        """The reasons that are named in the step's sentence, in the one before and in the one after."""
        sentence = self._places[reading][1] if reading in self._places else -2
        return frozenset().union(*self._reasons[max(sentence - 1, 0) : sentence + 2])

    def near(self, reading: Reading) -> Iterator[Fact]:
        """Formulas that the step may use, the likeliest first."""
        if reading not in self._places:
            return
        remarks = (tree for tree in self._beside[reading] if tree.kind == "relation" and not tree.fault)
        yield from (
            Fact(tree, reading.habits, stated(tree)) for tree in remarks if tree not in reading.conditions
        )
        position, sentence = self._places[reading]
        events = (fact for since, fact in reversed(self._events[reading.within[-1]]) if since <= sentence)
        yield from islice(events, _MOST_EVENTS)
        yield from islice(self._glossary.about(reading), _MOST_ENTRIES)
        later = self._said[position : position + reading.chain_length + _FORMULAS_AHEAD]
        earlier = self._said[max(0, position - _FORMULAS_BACK) : position]
        for said in (*(said for said in later if said.explains), *reversed(earlier)):
            is_near = -1 <= sentence - said.sentence <= _SENTENCES_BACK and said.block in reading.within[-2:]
            is_later = any(number >= reading.number for number in said.steps) and not said.explains
            # A reason does not follow from what it is the reason for.
            is_near &= (
                (not reading.is_inline or not said.steps) if said.sentence == sentence else not said.is_local
            )
            if is_near and not is_later and reading.number not in said.steps:
                yield Fact(
                    said.tree, said.habits, stated(said.tree, said.steps), (), said.variables, not said.steps
                )


def _words(passage: Passage) -> Iterator[str]:
    """The words of the sentence, with those that stand in its displays, as "(by convexity)" does."""
    yield passage.words
    for formula in passage.sentence.formulas:
        nodes = walk(passage.formulas.nodes(formula)) if formula.environment else ()
        yield from ["independent"] * (r"\perp" in spell(passage.formulas.nodes(formula)))
        for node in (node for node in nodes if node.kind in ("text", "remark", "name")):
            yield from re.findall("[a-z]+", spell([node]).lower())


def lapsed(scope: Scope, key: str, time: int) -> Iterator[Fact | Definition]:
    """What was last supposed of a symbol, if that has ended and the symbol has no new meaning."""
    meaning = scope.generation(key, time) if scope.symbol(key, time).is_introduced else None
    entries = scope.supposed[key]
    end = bisect_right(entries, time, key=lambda entry: entry.time)
    ended = [
        entry
        for entry in reversed(entries[max(0, end - _ENTRIES_BACK) : end])
        if _describes(entry, key)
        and not scope.holds(entry, time)
        and meaning in (None, entry.generations[key])
    ]
    last = next((entry.region for entry in ended if entry.region is not scope.hearsay), None)
    latest = (entry.value for entry in ended if entry.region in (last, scope.hearsay))
    yield from islice(latest, _MOST_OF_A_SYMBOL)


def _describes(entry: Entry[Fact] | Entry[Definition], key: str) -> bool:
    """Whether it says what the symbol is, and not which case or event is at hand."""
    piece = entry.value
    if isinstance(piece, Definition):
        # A bare letter soon means something else.
        is_a_name = not re.fullmatch(r"\\?[A-Za-z]+", piece.name.latex)
        return is_a_name and bool(piece.keys) and not piece.is_passing
    left = piece.formula.args[0] if piece.formula and piece.formula.signs else piece.formula
    is_subject = left is not None and (key in keys_in(left.nodes) or piece.keys - piece.variables == {key})
    is_a_value = piece.formula is not None and piece.formula.signs == ("=",) and len(piece.keys) == 1
    return is_subject and piece.at_every_outcome and not (piece.is_passing or is_a_value)
