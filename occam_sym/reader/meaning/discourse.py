"""Walks the document in reading order, sentence by sentence, and keeps the scope up to date."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from occam_sym.reader.document.tree import Block, Sentence
from occam_sym.reader.meaning import asymptotics, chances, continuity, events, results, roles, scenes
from occam_sym.reader.meaning.agreements import Agreements
from occam_sym.reader.meaning.closed import ClosedStatements
from occam_sym.reader.meaning.complements import described_bars
from occam_sym.reader.meaning.data_dependence import note_data_dependence
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.frames import Frame
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import free_letters, keys_in
from occam_sym.reader.meaning.orders import Regime
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.meaning.readings import Formulas, Reading
from occam_sym.reader.meaning.restating import restate
from occam_sym.reader.meaning.scope import Entry, Scope
from occam_sym.reader.meaning.suppositions import Supposer
from occam_sym.reader.meaning.vicinity import Vicinity
from occam_sym.reader.meaning.worded_definitions import file_worded_definitions


class Discourse:
    def __init__(self, root: Block, formulas: Formulas) -> None:
        self.scope, self.formulas = Scope(), formulas
        self.agreements = Agreements(root, formulas)
        formulas.usage.described_bars.update(described_bars(root, formulas))
        self.vicinity = Vicinity()
        self.readings: list[Reading] = []
        self.steps: list[Reading] = []
        self.skipped: list[Reading] = []
        self.labelled: dict[str, list[Entry[Fact]]] = defaultdict(list)
        self.theorem_of: dict[Fact, Block] = {}
        self.regimes: dict[tuple[str, int, int], Regime] = {}  # by the place where a formula starts
        self.described_anew: dict[str, list[int]] = defaultdict(list)  # for each symbol, the times
        self._theorems: dict[Block, Frame] = {}
        self._awaiting_proof: dict[Block, list[Entry[Fact]]] = defaultdict(list)
        self._proved = {block.proves for block in root.blocks()}
        self._seen: set[str] = set()  # the keys of all formulas so far
        self._last, self._closed = Sentence(), ClosedStatements()
        self._walk(root, None)

    def _walk(self, block: Block, outer: Frame | None) -> None:
        scope = self.scope
        theorem = self._theorems.get(block.proves) if block.proves else None
        # With several claims, each under its own "if", it is unclear which one a line of the proof is about.
        reopened = [theorem.region, *theorem.claiming[: len(theorem.claiming) == 1]] if theorem else []
        for region in reopened:
            scope.open(region)
        region = scope.open()
        region.states_a_theorem = block.kind == "theorem"
        frame = Frame(scope, block, region, outer.paper if outer else region, outer)
        frame.is_on_an_event = any(f.is_on_an_event for f in (theorem, outer) if f and not f.is_running_text)
        frame.is_quoted = self._last.cites and block not in self._proved
        for part in _passages(block.parts):
            if isinstance(part, Sentence):
                self._read(part, frame)
                continue
            if part.kind in ("section", "theorem"):
                frame.end_case()
            elif part.kind != "aside":
                frame.end_local()
            self._walk(part, frame)
        frame.end_case()
        for ended in (region, *reversed(reopened)):
            scope.close(ended)
        if block.kind == "theorem":
            self._state(frame)
        for entry in self._awaiting_proof.pop(block.proves, []) if block.proves else ():
            if scope.holds(entry, scope.now):
                scope.add(entry.value, entry.region)

    def _read(self, sentence: Sentence, frame: Frame) -> None:
        """Read one sentence: file its suppositions first, then its reasons, and then its claims."""
        passage = Passage(sentence, self._last, frame, frame.begin(sentence), self.formulas, self._seen)
        events.mark_conditions(passage)
        for mention in passage.mentions:
            roles.settle_cue(passage, mention)
            readings = roles.readings_of(passage, mention)
            self.skipped += [reading for reading in readings if "skip" in reading.marks]
            for reading in (reading for reading in readings if "skip" not in reading.marks):
                self.readings.append(reading)
                if reading.is_step:
                    reading.number = len(self.steps)
                    self.steps.append(reading)
                    passage.steps[mention.formula].append(reading)
        for mention in passage.mentions:
            if mention.formula in passage.inline and continuity.describes_anew(sentence, mention.after):
                self.described_anew[passage.inline[mention.formula].latex].append(self.scope.tick())
        Supposer(passage).file_all()
        file_worded_definitions(passage)
        events.file_events(passage)
        chances.file_confidence(passage)
        note_data_dependence(passage)
        restate(passage)
        self._closed.read(passage)
        self.regimes |= asymptotics.regimes(passage)
        asymptotics.mark_constants(passage)
        for mention in sorted(
            passage.mentions, key=lambda m: m.cue is not Cue.SINCE or bool(m.formula.environment)
        ):
            for entry in results.file_claims(passage, mention):
                for label in mention.formula.labels:
                    self.labelled[label].append(entry)
        self.vicinity.note(passage)
        self._seen.update(*(keys_in(self.formulas.nodes(mention.formula)) for mention in passage.mentions))
        self._last = sentence
        frame.end(sentence)

    def _state(self, theorem: Frame) -> None:
        """File a theorem's statements. A step may refer to them from now on, but gets them unasked only after the
        proof.
        """
        block = theorem.block
        self._theorems[block] = theorem
        own = {key for key, _ in theorem.region.introduced}
        if any(generation.definitions for _, generation in theorem.region.introduced):
            return  # its abbreviations end with it
        for fact, labels in theorem.statements:
            guards = (*theorem.region.suppositions, *fact.guards)
            spelled = tuple(guard for guard in guards if guard.formula is not None)
            letters = {
                letter for part in (fact, *spelled) if part.formula for letter in free_letters(part.formula)
            }
            is_understood = len(spelled) == len(guards)
            # Where words limit the theorem, only a step that refers to it may use it, and so vouches for them.
            ranged = own & {key for guard in spelled for key in guard.keys}
            variables = own if is_understood else ranged | {x for x in letters if is_usually(Custom.INDEX, x)}
            general = replace(
                fact,
                guards=spelled,
                variables=fact.variables | (letters & variables),
                at_every_outcome=fact.at_every_outcome and is_understood,
            )
            if len(guards) <= results.MOST_GUARDS:
                self.theorem_of[general] = block
                entry = self.scope.entry(general, theorem.paper, general.keys - own - general.variables)
                for label in (*block.labels, *labels):
                    self.labelled[label].append(entry)
                if general.at_every_outcome and own & fact.keys <= general.variables:
                    self._awaiting_proof[block].append(entry)


def _passages(parts: Sequence[Block | Sentence]) -> Iterator[Block | Sentence]:
    """The parts, with a sentence such as "Here x > 0" joined to the display that it is about."""
    held: Sentence | None = None
    for part in parts:
        if held and isinstance(part, Sentence) and _looks_back(part):
            references, cites = held.references + part.references, held.cites or part.cites
            held = Sentence([*held.parts, ";", *part.parts], held.opens, references, cites)
            continue
        if held:
            yield held
        held = part if isinstance(part, Sentence) and any(f.environment for f in part.formulas) else None
        if not held:
            yield part
    if held:
        yield held


def _looks_back(sentence: Sentence) -> bool:
    if sentence.opens == "item" or not isinstance(sentence.parts[0], str):
        return False
    found = scenes.LOOKS_BACK.match(sentence.words)
    is_new_claim = found is not None and found[1].startswith(("for a", "with")) and len(sentence.parts) > 5
    return found is not None and not is_new_claim and not any(f.environment for f in sentence.formulas)
