"""A paper's displays, read into steps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from occam_sym.errors import InputError
from occam_sym.files import read_text
from occam_sym.latex.reader import limits, reach, statements
from occam_sym.latex.reader.atoms import Atoms
from occam_sym.latex.reader.brackets import UNBALANCED
from occam_sym.latex.reader.chains import Chains, Link
from occam_sym.latex.reader.declarations import Declarations, Declarer
from occam_sym.latex.reader.directives import SIDE_SUFFIX, Directive, SideFile
from occam_sym.latex.reader.document import Document, Formula
from occam_sym.latex.reader.grammar import Parser
from occam_sym.latex.reader.naming import Naming
from occam_sym.latex.reader.nodes import Node, Nodes, spell, walk
from occam_sym.latex.reader.notation import Habits
from occam_sym.latex.reader.typography import typeset
from occam_sym.latex.reader.usage import Usage
from occam_sym.latex.reader.vocabulary import DEFINITIONS
from occam_sym.reader.tex.sources import plain_tokens
from occam_sym.reader.tex.tokens import Token, Unread
from occam_sym.terms.declarations import MAX_DEPTH, MAX_SIZE
from occam_sym.terms.signature import FORMULA
from occam_sym.terms.term import TRUE, Term, all_of, apply

_HEDGED = "a remark beside the step may rule this out, and could not be read"


@dataclass
class Reading:
    """One step of a display, or a formula that compares nothing. It has either a `term` or a `fault`."""

    at: Token  # its relation sign
    formula: Formula
    declarations: Declarations
    lines: range  # of the source, from its relation sign to the end of its right side
    latex: str = ""  # with the macros expanded
    term: Term | None = None
    fault: Unread | None = None
    is_step: bool = True
    chain_length: int = 1
    position: int = 0  # in its chain
    is_definition: bool = False
    hints: list[Term] = field(default_factory=list)  # what is said nearby, which a witness must respect
    remarks: list[str] = field(default_factory=list)  # the mathematics in the remarks on its row
    doubt: str = ""  # why no witness counts
    marks: dict[str, str] = field(default_factory=dict)  # `cite`, `expect` or `skip`, to the text after it

    @property
    def claim(self) -> Term | None:
        return self.term if self.term is not None and self.term.sort == FORMULA else None


class Paper:
    """`declarations` is a side file; by default, the one named as the paper is, with the suffix `.occam`."""

    def __init__(self, path: Path, allowed: Sequence[Path] = (), declarations: Path | None = None) -> None:
        beside = declarations or path.with_suffix(SIDE_SUFFIX)
        side = SideFile(read_text(beside), str(beside), path) if declarations or beside.is_file() else None
        self.path, self.atoms = path, Atoms()
        self.document = Document(path, allowed, side)
        self._usage = Usage()
        self._sections: dict[int, Usage] = defaultdict(Usage)
        self._typeset: dict[int, tuple[list[Node], Usage]] = {}
        for formula in self.document.formulas:
            self._note(formula)
        self._tried: dict[tuple[str, str], Directive] = {}
        self._declarer = Declarer(self.atoms, self._usage)
        self.readings = [r for f in self.document.formulas if f.environment for r in self._read(f)]
        in_force = {directive for formula in self.document.formulas for directive in formula.declarations}
        for directive in self.document.directives:  # a mistyped one is an error even where no step follows
            if directive not in in_force:
                self._declarer.of((directive,))

    def plain(self, reading: Reading) -> tuple[Term, dict[str, str]] | None:
        """The reading in plain terms, and the LaTeX of each atom in it."""
        if reading.term is None:
            return None
        naming = Naming(self.atoms, reading.declarations.free, [reading.term])
        term = naming.plain(reading.term)
        atoms = {plain.name: symbol for plain, symbol in naming.symbols.items() if symbol.op != "var"}
        written = {name: self.atoms.latex(atom) for name, atom in (atoms | naming.families).items()}
        return term, {name: latex for name, latex in written.items() if latex != name}

    def excerpt(self, reading: Reading) -> str:
        lines = self.document.lines[reading.at.file]
        return "\n".join(lines[number - 1].rstrip() for number in reading.lines if 0 < number <= len(lines))

    def declared_by(self, *lines: tuple[str, str]) -> Declarations | None:
        """What these keywords, each with its text, come to; None if they cannot be read one after another."""
        at = Token("", str(self.path), 0, 0)
        for keyword, text in lines:
            if (keyword, text) not in self._tried:
                tokens = plain_tokens(text, at.file)
                self._tried[keyword, text] = Directive(keyword, text, at, 0, tokens)
        try:
            return self._declarer.of(tuple(self._tried[line] for line in lines))
        except InputError:
            return None

    def nodes(self, formula: Formula) -> list[Node]:
        return self._typeset[id(formula)][0] if id(formula) in self._typeset else []

    def parser(self, formula: Formula) -> Parser:
        habits = Habits(self._typeset[id(formula)][1], self._sections[formula.section], self._usage)
        return Parser(self.atoms, self._declared(formula).notation, habits, formula.start)

    def _declared(self, formula: Formula) -> Declarations:
        return self._declarer.of(formula.declarations, self._sections[formula.section].transposed)

    def _note(self, formula: Formula) -> None:
        declared = (
            t.text
            for d in formula.declarations
            if d.keyword in ("real", "integer", "atom")
            for t in d.tokens or []
        )
        try:
            nodes = [] if formula.fault else typeset(formula.tokens, set(declared))
        except Unread as fault:
            formula.fault, nodes = fault, []
        usage = Usage().note(nodes)
        self._typeset[id(formula)] = (nodes, usage)
        self._usage.add(usage)
        self._sections[formula.section].add(usage)

    def _read(self, formula: Formula) -> Iterator[Reading]:
        declared = self._declared(formula)
        whole = Reading(formula.start, formula, declared, range(formula.start.line, formula.start.line + 1))
        chains = Chains(self.nodes(formula), formula.environment)
        readings = [replace(whole, fault=formula.fault)] if formula.fault else []
        readings += [self._step(link, whole) for link in chains.links()]
        readings += [self._bare(nodes, whole) for nodes in chains.bare() if spell(nodes) != r"\dots"]
        readings.sort(key=lambda reading: reading.at.line)
        for mark in formula.marks:
            for reading in _marked(mark, readings, formula):
                reading.marks = reading.marks | {mark.keyword: mark.text}
        return (reading for reading in readings if "skip" not in reading.marks)

    def _bare(self, nodes: Nodes, whole: Reading) -> Reading:
        reading = replace(whole, at=nodes[0].at, lines=_lines(nodes[0], nodes), latex=spell(nodes))
        faults = [node.fault for node in walk(nodes) if node.fault]
        # An unknown macro may be a relation, and a stray bracket may hide one.
        reading.is_step = any(fault.cause != UNBALANCED for fault in faults) or bool(
            faults and any(n.is_relation for n in walk(nodes))
        )
        try:
            reading.term = _within_limits(self.parser(whole.formula).number(nodes), nodes[0])
        except Unread as fault:
            reading.fault = faults[0] if faults else fault
        return reading

    def _step(self, link: Link, whole: Reading) -> Reading:
        sign = link.sign
        reading = replace(
            whole,
            at=sign.at,
            lines=_lines(sign, link.right),
            latex=spell([*link.left, sign, *link.right]),
            chain_length=link.length,
            position=link.position,
            is_definition=sign.text in DEFINITIONS,
            doubt=_HEDGED if link.aside.is_hedged else _mixed_number([*link.left, sign, *link.right]),
            remarks=[spell(nodes) for nodes in link.aside.hints],
        )
        parser = self.parser(whole.formula)
        try:
            claim = _claim(parser, link)
        except Unread as fault:
            reading.fault = fault
            return reading
        hypotheses = _conditions(parser, link.aside.conditions, reading)
        reading.hints = _conditions(parser, [*link.aside.hints, *link.hints], reading)
        reading.term = apply("Implies", all_of(hypotheses), claim) if hypotheses else claim
        return reading


def _claim(parser: Parser, link: Link) -> Term:
    if link.faults:
        raise link.faults[0]
    if link.sign.is_connective:
        left, right = statements.formula(parser, link.left), statements.formula(parser, link.right)
        claim = statements.connected(left, link.sign, right)
    elif not link.sign.is_relation:
        claim = statements.formula(parser, [*link.left, link.sign, *link.right])
    else:
        claim = statements.comparison(parser, link.left, link.sign, link.right)
    if claim is TRUE:
        raise Unread("a relation that is no comparison", "it only names a type: mark it `skip`", link.sign.at)
    for letter in parser.stretched:
        if any(reach.is_written([letter], side, exactly=True) for side in (link.left, link.right)):
            advice = f"{spell([letter])} is both bound and free: put the operator's body in brackets"
            raise Unread("the reach of an operator", advice, letter.at)
    return _within_limits(claim, link.sign)


def _within_limits(term: Term, node: Node) -> Term:
    if term.depth > MAX_DEPTH or term.size > MAX_SIZE:
        raise Unread("a long formula", f"a step has at most {MAX_SIZE:,} symbols, {MAX_DEPTH} deep", node.at)
    return term


def _conditions(parser: Parser, found: Sequence[Nodes], reading: Reading) -> list[Term]:
    """Those that can be read. Any other that compares something hedges the step."""
    terms = []
    for nodes in found:
        try:
            if len(nodes) > 2 and nodes[1].is_sign("=") and (ends := limits.enumerated(parser, nodes[2:])):
                terms.append(statements.counted(parser.number(nodes[:1]), *ends))
            else:
                terms.append(_within_limits(statements.formula(parser, nodes), nodes[0]))
        except Unread:
            is_index = len(nodes) == 3 and spell(nodes[2:]) in parser.notation.classes
            if statements.states_something(nodes) and not is_index:
                reading.doubt = _HEDGED
    return [term for term in terms if term is not TRUE]


def _mixed_number(nodes: Nodes) -> str:
    for whole, part in pairwise(walk(nodes)):
        is_fraction = part.text == r"\frac" and all(spell(half).isdecimal() for half in part.parts)
        if whole.kind == "number" and whole.is_plain and is_fraction and part.gap <= 0:
            return (
                rf"{spell([whole, part])} is read as a product, but may be a mixed number: write + or \cdot"
            )
    return ""


def _lines(sign: Node, rest: Nodes) -> range:
    last = max((node.at.line for node in walk(rest) if node.at.file == sign.at.file), default=0)
    return range(sign.at.line, max(sign.at.line, last) + 1)


def _marked(mark: Directive, readings: list[Reading], formula: Formula) -> list[Reading]:
    """The steps on the mark's line; failing that the next one, or the whole display if the mark leads it."""
    on_line = [reading for reading in readings if reading.at.line == mark.line]
    if not on_line and mark.line <= formula.start.line:
        return readings
    later = [reading for reading in readings if reading.at.line > mark.line]
    return (
        on_line
        or [reading for reading in readings if mark.line in reading.lines]
        or later[:1]
        or readings[-1:]
    )
