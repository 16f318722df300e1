"""The slips that show in how a step is written, with no trial."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property

from occam_sym.checking.paper.slips.miscopies import Miscopies
from occam_sym.checking.paper.slips.misprints import misprints_in
from occam_sym.checking.paper.slips.source import Source
from occam_sym.checking.paper.slips.strays import Letters, Stray, idle_operators, strays_in
from occam_sym.checking.steps import Slip
from occam_sym.reader.document.tree import Block, Sentence
from occam_sym.reader.layout.nodes import spell, walk
from occam_sym.reader.meaning.facts import Symbol
from occam_sym.reader.meaning.names import free_letters
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.meaning.results import LIMITED
from occam_sym.reader.paper import Paper

_RECENT, _AHEAD = 6, 3  # formulas around a step in which a mention counts as an introduction


class Lints:
    def __init__(self, paper: Paper) -> None:
        self.paper, self.formulas = paper, paper.discourse.formulas
        self._positions = {formula: n for n, formula in enumerate(paper.document.formulas)}
        self._miscopies = Miscopies(paper)

    def slip(self, reading: Reading, flagged: Collection[tuple[str, int]] = ()) -> Slip | None:
        """The first fault in how a step is written. It is asked only of a step that is neither proved nor tested."""
        faults = self._faults(reading)
        stray = next((s for s in faults if not (s.original and s.original.at[1:3] in flagged)), None)
        return stray and self._slip(stray, reading)

    def stray_letters(self, reading: Reading) -> frozenset[str]:
        """The one letter of the step that nothing introduces, if there is just one."""
        letters = self._letters(reading)
        if stray := next(self._strays(reading, letters), None):
            return frozenset({stray.node.text})
        unique = {x for x in free_letters(reading.tree) if letters.is_unique(x) and not letters.is_known(x)}
        return frozenset(unique if len(unique) == 1 else ())

    def _faults(self, reading: Reading) -> Iterator[Stray]:
        if not reading.tree.fault:
            yield from misprints_in(reading.tree, is_statement=reading.role == "statement")
            yield from self._strays(reading, self._letters(reading))
            yield from self._repeated_hypothesis(reading)
        if reading.role in ("derived", "statement") and not reading.is_inline:
            following = next((link for link in self._chain(reading) if link.number > reading.number), None)
            yield from self._miscopies.in_step(reading, following)

    def _repeated_hypothesis(self, reading: Reading) -> Iterator[Stray]:
        """A theorem concludes just what it supposes, as when a line is copied and then not changed."""
        theorem, at = reading.within[-1], self._positions[reading.formula]
        near = self.paper.steps[max(reading.number - _RECENT, 0) : reading.number + _RECENT]
        claims = [step for step in near if step.role == "statement" and theorem in step.within]
        if theorem.kind == "theorem" and claims == [reading] and _follows_then(reading, theorem):
            for formula in self.paper.document.formulas[max(at - _RECENT, 0) : at]:
                start = formula.start
                is_inside = start.file == theorem.at.file and start.line >= theorem.at.line
                if is_inside and spell(self.formulas.nodes(formula)) == reading.latex:
                    yield Stray(reading.tree.node, f"it concludes just what line {start.line} supposes")

    def _strays(self, reading: Reading, letters: Letters) -> Iterator[Stray]:
        if not reading.is_inline:
            yield from idle_operators(reading.tree, letters)
            if reading.role in ("derived", "statement") and reading.doubt in ("", LIMITED):
                yield from strays_in(reading.tree, [link.tree for link in self._chain(reading)], letters)

    def _chain(self, reading: Reading) -> list[Reading]:
        """The links of the step's chain, without those that are skipped."""
        start = reading.number - reading.position
        near = self.paper.steps[max(start, 0) : start + reading.chain_length]
        return [r for r in near if r.formula is reading.formula and r.number - r.position == start]

    def _slip(self, stray: Stray, reading: Reading) -> Slip:
        source, token = Source.of(self.paper, reading), stray.node.at
        # A stray letter is seldom meant, but another sign or digit often is.
        is_only_unusual = stray.original is not None and not stray.node.is_letter
        slip = Slip(
            "near-miss" if stray.is_mended else "stray-symbol", stray.message, is_only_unusual=is_only_unusual
        )
        if (start := source.offset(token)) < 0:
            return slip
        change = source.retyped(stray.node, stray.meant or "")
        edit = source.mended_line(change) if change and stray.meant is not None else None
        line, columns = source.place(start, change.end if change else start)
        return replace(slip, edit=edit, line=line, columns=columns)

    def _letters(self, reading: Reading) -> Letters:
        at, formulas = self._positions[reading.formula], self.paper.document.formulas
        around = [f for f in formulas[max(at - _RECENT, 0) : at + 1 + _AHEAD] if not f.environment]
        mentioned = {node.text for formula in around for node in walk(self.formulas.nodes(formula))}
        beside = reading.quantified.union(*map(free_letters, (*reading.conditions, *reading.remarks)))
        scope, uses = self.paper.discourse.scope, self._uses[reading.formula.section]

        def is_fixed(letter: str) -> bool:
            symbol = scope.symbol(letter, reading.time)
            return letter in beside or letter in reading.declared.free or symbol.is_introduced

        def is_known(letter: str) -> bool:
            return letter in mentioned or is_fixed(letter) or scope.symbol(letter, reading.time) != Symbol()

        return Letters(is_known, is_fixed, lambda letter: uses[letter] == 1)

    @cached_property
    def _uses(self) -> dict[int, Counter[str]]:
        """In how many formulas of each section a letter stands."""
        uses: dict[int, Counter[str]] = defaultdict(Counter)
        for formula in self.paper.document.formulas:
            uses[formula.section].update({node.text for node in walk(self.formulas.nodes(formula))})
        return uses


def _follows_then(reading: Reading, theorem: Block) -> bool:
    sentences = (part for part in theorem.parts if isinstance(part, Sentence))
    return any(s.words.startswith("then") and reading.formula in s.formulas for s in sentences)
