"""A step within the whole argument: what its surroundings say of it, where a slip starts, and what it spoils."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from occam_sym.checking.paper.slips.lints import Lints
from occam_sym.checking.paper.slips.setting import Setting
from occam_sym.checking.paper.slips.source import Source
from occam_sym.checking.paper.slips.theorems import EndOfProof, end_of_proof
from occam_sym.checking.paper.slips.union_bounds import overspent
from occam_sym.checking.steps import Slip, Step
from occam_sym.reader.document.tree import Block, Formula, Sentence
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.meaning.results import LIMITED
from occam_sym.reader.paper import Paper

_LOOKBACK = 6  # steps
_CONCLUDES = re.compile(
    r"\b(hence|thus|therefore|so|consequently|equivalently|conclude|impl(y|ies)|gives?|yields?|obtain|get|becomes"
    r"|(combin|rearrang|solv|sett|choos|tak|substitut|plugg|summ|averag|multiply|divid)ing)\b"
)
_TURNS = re.compile(
    r"\b(similar\w*|likewise|analogous\w*|conversely|other|otherwise|instead|improve\w*|symmetr\w+)\b"
)


class Argument:
    def __init__(self, paper: Paper) -> None:
        self.paper, self.formulas = paper, paper.discourse.formulas
        self._lints = Lints(paper)
        self._steps: dict[Block | Formula, list[Reading]] = defaultdict(list)
        for reading in paper.steps:
            self._steps[reading.formula].append(reading)
            for block in reading.within:
                self._steps[block].append(reading)
        self._proofs = {block.proves: block for block in paper.document.root.blocks() if block.proves}

    def setting(self, reading: Reading) -> Setting:
        return Setting(
            Source.of(self.paper, reading),
            reading.is_supposed,
            reading.chain_length == 1,
            self._lints.stray_letters(reading),
            reading.introduced,
            self._line_before(reading),
            self._end_of_proof(reading),
        )

    def reported(self, step: Step, reading: Reading, checked: Mapping[int, Step]) -> Step:
        """The step with the slips that need no trial, and without a slip that only repeats one of the `checked`
        steps.
        """
        if step.tested and _has_a_slip(_premises(step), checked):
            return replace(step, tested=0)
        slip = step.slip or self._overspent.get(reading)
        if slip is None and step.verdict != "proved" and not step.tested and not reading.marks:
            flagged = {(s.file, s.slip.line or s.line) for s in checked.values() if s.slip}
            slip = self._lints.slip(reading, flagged)
        if slip is None or (step.verdict != "refuted" and self._is_a_repeat(slip, step, reading, checked)):
            return replace(step, slip=None, repair="") if step.slip else step
        return replace(step, slip=replace(slip, dependents=self._dependents(reading)))

    def _is_a_repeat(self, slip: Slip, step: Step, reading: Reading, checked: Mapping[int, Step]) -> bool:
        """A wrong line of a chain breaks both its links, and a wrong result contradicts the lines that are right."""
        if slip.kind == "stray-symbol":
            before = (checked.get(other.number) for other in self._steps[reading.formula])
            return any(other and other.slip and other.slip.message == slip.message for other in before)
        premises = _premises(step) if step.slip else []  # a lint rests on none
        return _has_a_slip([*premises, *[reading.number - 1] * bool(reading.position)], checked)

    def _chain(self, reading: Reading) -> list[Reading]:
        """The links of the chain up to `reading`."""
        links = [other for other in self._steps[reading.formula] if other.number <= reading.number]
        return links[-1 - reading.position :]

    def _line_before(self, reading: Reading) -> Evidence | None:
        """The last displayed step, if the sentence draws `reading` from it. Its number is kept as evidence is."""
        if reading.is_inline or reading.chain_length > 1 or reading.formula not in self._conclusions:
            return None
        earlier = self.paper.steps[max(reading.number - _LOOKBACK, 0) : reading.number]
        last = next((step for step in reversed(earlier) if not step.is_inline), None)
        return Evidence(last.latex, last.at.file, last.at.line, "stated", (last.number,)) if last else None

    @cached_property
    def _conclusions(self) -> set[Formula]:
        found = set()
        for sentence in _sentences(self.paper.document.root):
            words: list[str] = []
            for part in sentence.parts:
                if isinstance(part, str):
                    words.append(part)
                elif part.environment:
                    text, words = " ".join(words), []
                    if _CONCLUDES.search(text) and not _TURNS.search(text):
                        found.add(part)
        return found

    def _end_of_proof(self, reading: Reading) -> EndOfProof | None:
        proof = self._proofs.get(reading.within[-1])
        if proof is None or reading.role != "statement" or not self._steps[proof]:
            return None
        last = self._steps[proof][-1]
        formulas = [formula for sentence in _sentences(proof) for formula in sentence.formulas]
        # A later formula, as in "now replace δ by δ/2", may close the gap.
        if formulas[-1:] != [last.formula] or last.doubt not in ("", LIMITED):
            return None
        return end_of_proof(self.paper, reading.tree, self._chain(last))

    @cached_property
    def _overspent(self) -> dict[Reading, Slip]:
        """Each union bound that adds up to too much, at the first step that is claimed with too high a probability."""
        found: dict[Reading, Slip] = {}
        for proof in (block for block in self.paper.document.root.blocks() if block.is_proof):
            if excess := overspent(proof, self.formulas):
                steps = [step for formula in excess.claim.sentence.formulas for step in self._steps[formula]]
                found |= {step: Slip("statement", excess.message) for step in steps[:1]}
        return found

    def _dependents(self, reading: Reading) -> tuple[str, ...]:
        """The theorem whose proof has the step, and those whose proofs refer to that theorem or to the step."""
        own = [block for block in reading.within if block.kind == "theorem"]
        found = dict.fromkeys([*own, *(block.proves for block in reading.within if block.proves)])
        labels = set(reading.formula.labels).union(*(self._labels(theorem) for theorem in found))
        while more := [t for t, cited in self._cited.items() if t not in found and cited & labels]:
            found |= dict.fromkeys(more)
            labels = labels.union(*map(self._labels, more))
        return tuple(theorem.at.place for theorem in found if theorem not in own)

    def _labels(self, theorem: Block) -> set[str]:
        return {*theorem.labels, *(label for step in self._steps[theorem] for label in step.formula.labels)}

    @cached_property
    def _cited(self) -> dict[Block, set[str]]:
        """The labels that the proof of each theorem refers to."""
        cited: dict[Block, set[str]] = defaultdict(set)
        for theorem, proof in self._proofs.items():
            for sentence in _sentences(proof):
                cited[theorem].update(
                    sentence.references, *(formula.references for formula in sentence.formulas)
                )
        return cited


def _premises(step: Step) -> list[int]:
    return [number for said in step.context for number in said.steps]


def _has_a_slip(numbers: list[int], checked: Mapping[int, Step]) -> bool:
    return any(number in checked and checked[number].slip for number in numbers)


def _sentences(block: Block) -> Iterator[Sentence]:
    for part in block.parts:
        yield from _sentences(part) if isinstance(part, Block) else [part]
