"""What was understood of a paper's text, as the lines of a side file for its user to correct."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from occam_sym.errors import InputError
from occam_sym.reader.document.directives import Directive
from occam_sym.reader.elaboration.obligation import obligation_of
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.readings import Reading, parsed
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.paper import Paper
from occam_sym.reader.tex.tokens import Token, Unread, tokenize


@dataclass(frozen=True)
class Line:
    keyword: str  # none for a fact that no declaration can say, which is written as a comment
    text: str
    keys: frozenset[str]  # of the symbols that it speaks of
    source: str = ""

    def __str__(self) -> str:
        text = f"% occam: {self.keyword} {self.text}" if self.keyword else f"% understood: {self.text}"
        return text + f"  % {self.source}" * bool(self.source)


@dataclass
class _Stretch:
    line: Line
    file: str
    first: int
    last: int


def propose(paper: Paper, *, free: bool = False) -> list[str]:
    """Each line is confined to the steps at which it holds. With `free`, every other symbol is declared too."""
    stretches: list[_Stretch] = []
    going_on: dict[str, dict[Line, _Stretch]] = defaultdict(dict)  # by each symbol that the line speaks of
    groups = list(_on_the_same_lines(paper.steps))
    for readings in groups:
        file, first = readings[0].formula.start.file, readings[0].formula.start.line
        situations = [paper.situation(reading) for reading in readings]
        lines = _lines_for(paper, situations, free)
        for key in {key for situation in situations for key in situation.symbols}:
            for ended in [
                line for line, stretch in going_on[key].items() if line not in lines or stretch.file != file
            ]:
                for other in ended.keys:
                    del going_on[other][ended]
        for line in lines:
            stretch = next((going_on[key][line] for key in line.keys if line in going_on[key]), None)
            if stretch is None or first < stretch.last:
                stretches.append(stretch := _Stretch(line, file, first, first))
                for key in line.keys:
                    going_on[key][line] = stretch
            stretch.last = max(reading.formula.last_line for reading in readings)
    output = []
    for (file, first, last), same in groupby(stretches, lambda s: (s.file, s.first, s.last)):
        output += ["", f"% occam: at {os.path.relpath(file, paper.path.parent)}:{first}-{last}"]
        output += [str(stretch.line) for stretch in same]
    return output[2:] if len(groups) == 1 else output[1:]


def _on_the_same_lines(steps: Sequence[Reading]) -> Iterator[list[Reading]]:
    """Group the steps that share source lines, since a declaration applies to every formula on its lines."""
    group: list[Reading] = []
    for step in steps:
        start, last = step.formula.start, group[-1].formula if group else None
        if last and not (start.file == last.start.file and last.start.line <= start.line <= last.last_line):
            yield group
            group = []
        group.append(step)
    if group:
        yield group


def _lines_for(paper: Paper, situations: list[Situation], free: bool) -> list[Line]:
    """The declarations that hold at every one of these steps that has their symbols."""
    understood = [dict.fromkeys(_understood(paper, situation)) for situation in situations]
    pairs = list(zip(situations, understood, strict=True))
    lines = [
        line
        for line in dict.fromkeys(line for found in understood for line in found)
        if all(line in found or not line.keys <= situation.symbols.keys() for situation, found in pairs)
    ]
    defined = {definition.name.latex for situation in situations for definition in situation.definitions}
    for situation in situations if free else ():
        with suppress(Unread):
            for latex, kind in obligation_of(situation).undeclared.items():
                keys = keys_in(parsed(latex, situation.habits, situation.claim.at).nodes)
                lines += [Line(kind, latex, keys)] * (latex not in defined)
    lines = sorted(dict.fromkeys(lines), key=lambda line: line.keyword not in ("real", "atom"))
    return lines if _are_readable(paper, lines) else [replace(line, keyword="") for line in lines]


def _understood(paper: Paper, situation: Situation) -> Iterator[Line]:
    for definition in reversed(situation.definitions):
        said, name = definition.evidence, definition.name
        if said.basis == "stated":
            # A `let` takes every argument for a parameter, and lets a witness refute a step about its symbol alone.
            is_general = all(argument.latex in definition.parameters for argument in name.arguments)
            is_safe = (
                is_general
                and said not in situation.in_doubt
                and bool(definition.keys)
                and not any(paper.steps[n].is_guessed for n in said.steps)
            )
            yield Line(
                "let" * is_safe,
                f"{name.latex} = {definition.value.latex}",
                frozenset([name.key]),
                _place(paper, said.file, said.line),
            )
    for fact in situation.hypotheses:
        said = fact.evidence
        if said.basis == "stated":
            text = said.fact + " are independent" * (fact.property == "independent")
            is_safe = _is_declarable(fact) and said not in situation.in_doubt
            yield Line("assume" * is_safe, text, fact.keys, _place(paper, said.file, said.line))


def _is_declarable(fact: Fact) -> bool:
    """Whether `assume` would say no more than the text does. It holds for every index and at every outcome."""
    has_index = any(is_usually(Custom.INDEX, key) and key != "n" for key in fact.keys) and any(
        "_" in key for key in fact.keys
    )
    is_plain = not (fact.guards or fact.variables or fact.property or fact.evidence.steps or has_index)
    return (
        is_plain and fact.at_every_outcome and fact.formula is not None and r"\sim" not in fact.formula.signs
    )


def _place(paper: Paper, file: str, line: int) -> str:
    return f"{os.path.relpath(file, paper.path.parent)}:{line}"


def _are_readable(paper: Paper, lines: list[Line]) -> bool:
    at = Token("", str(paper.path), 0, 0)
    directives = (
        Directive(line.keyword, line.text, at, 0, list(tokenize(line.text, at.file)))
        for line in lines
        if line.keyword
    )
    try:
        paper.declarer.of(tuple(directives))
    except InputError:
        return False
    return True
