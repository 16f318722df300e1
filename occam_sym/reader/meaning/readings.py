"""A paper's formulas as syntax trees, and each relation in them as a step."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from occam_sym.reader.document.directives import Directive
from occam_sym.reader.document.tree import Block, Formula
from occam_sym.reader.layout.binding import is_written
from occam_sym.reader.layout.brackets import UNBALANCED
from occam_sym.reader.layout.chains import Chains, Link
from occam_sym.reader.layout.nodes import Node, Nodes, spell, walk
from occam_sym.reader.layout.typography import typeset
from occam_sym.reader.meaning.evidence import Role
from occam_sym.reader.meaning.facts import Declarations
from occam_sym.reader.notation.habits import Habits, Notation
from occam_sym.reader.notation.parser import Parser
from occam_sym.reader.notation.statements import states_something
from occam_sym.reader.notation.syntax import Tree, refused
from occam_sym.reader.notation.usage import Usage
from occam_sym.reader.tex.tokens import Token, Unread, tokenize

HEDGED = "a remark beside the step may rule this out, and could not be read"


class Chance(NamedTuple):
    """What a sentence says with "with probability at least"."""

    level: str  # the LaTeX after the words; empty for "with high probability"
    sentence: int  # the scope's time at its start
    is_pointwise: bool  # as in "for each h, with probability"


@dataclass(eq=False)
class Reading:
    """One step, or a displayed formula that compares nothing."""

    at: Token  # its relation sign
    formula: Formula
    habits: Habits
    declared: Declarations
    lines: range  # of the source, from its relation sign to the end of its right side
    tree: Tree
    is_step: bool = True
    position: int = 0  # in its chain
    chain_length: int = 1
    conditions: tuple[Tree, ...] = ()  # beside it in its row
    quantified: frozenset[str] = frozenset()
    remarks: tuple[Tree, ...] = ()
    doubt: str = ""  # why no witness counts
    marks: dict[str, str] = field(default_factory=dict)  # `cite`, `expect` or `skip`, to the text after it
    # The fields below are filled in as the text around the step is read.
    role: Role = "derived"
    number: int = -1  # among the paper's steps
    time: int = 0  # by the clock of the `Scope`
    references: tuple[str, ...] = ()
    within: tuple[Block, ...] = ()  # outermost first
    is_guessed: bool = False  # it is taken for a definition, though no word says so
    is_supposed: bool = False  # under a supposition in words, which no fact spells
    introduced: frozenset[str] = frozenset()  # the keys that its statement introduces, if that is closed
    described: frozenset[str] = frozenset()  # the symbols of which the words nearby say something
    scene_began: int = 0  # the scope's time, if its sentence opens a scene, where earlier facts may not hold
    has_ranges_in_words: bool = False  # as in "where the sum runs over all experts"
    chance: Chance | None = None
    existential: frozenset[str] = frozenset()  # the letters of which it alone says "for some constant"
    restated: Tree | None = None  # in the plain notation of probability, if it is written otherwise

    @property
    def is_inline(self) -> bool:
        return not self.formula.environment

    @property
    def latex(self) -> str:
        """With the macros expanded."""
        return self.tree.latex


class Formulas:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        self.usage = Usage()
        self._sections: dict[int, Usage] = defaultdict(Usage)
        self._typeset: dict[Formula, tuple[list[Node], Usage]] = {}
        self.no_habits = Habits(Usage(), Usage(), self.usage, Notation())
        self._usages: dict[tuple[tuple[str, ...], frozenset[str]], Usage] = {}
        self._statements: set[Formula] = set()
        self.declared: Callable[[Formula], Declarations] = lambda formula: Declarations()
        for formula in formulas:
            self._note(formula)

    def _note(self, formula: Formula) -> None:
        declaring = (d for d in formula.declarations if d.keyword in ("real", "integer", "atom"))
        letters = {token.text for directive in declaring for token in directive.tokens or []}
        try:
            nodes = [] if formula.fault else typeset(formula.tokens, letters)
        except Unread as fault:
            formula.fault, nodes = fault, []
        # Most inline formulas come many times, and a `Usage` is large.
        written = (tuple(token.text for token in formula.tokens) if nodes else (), frozenset(letters))
        usage = self._usages.get(written) or self._usages.setdefault(written, Usage().note(nodes))
        self._typeset[formula] = (nodes, usage)
        if states_something(nodes):
            self._statements.add(formula)
        self.usage.add(usage)
        self._sections[formula.section].add(usage)

    def nodes(self, formula: Formula) -> list[Node]:
        return self._typeset[formula][0]

    def states(self, formula: Formula) -> bool:
        return formula in self._statements

    def habits(self, formula: Formula) -> Habits:
        notation = self.declared(formula).notation
        return Habits(self._typeset[formula][1], self._sections[formula.section], self.usage, notation)

    def tree(self, formula: Formula) -> Tree:
        return Parser(self.habits(formula), formula.start).tree(self.nodes(formula))

    def readings(self, formula: Formula) -> list[Reading]:
        start = formula.start
        nothing = refused(formula.fault or Unread("", "", start), [])
        whole = Reading(
            start, formula, self.habits(formula), self.declared(formula), _lines(start, []), nothing
        )
        chains = Chains(self.nodes(formula), formula.environment)
        readings = [whole] if formula.fault else []
        readings += [_step(link, whole) for link in chains.links()]
        if formula.environment:
            readings += [_bare(nodes, whole) for nodes in chains.bare() if spell(nodes) != r"\dots"]
        readings.sort(key=lambda reading: reading.at.line)
        for mark in formula.marks:
            for reading in _marked(mark, readings, formula):
                reading.marks = reading.marks | {mark.keyword: mark.text}
        return readings


def parsed(latex: str, habits: Habits, at: Token) -> Tree:
    """The tree of LaTeX that has no macros, such as the fact that an adjective spells."""
    try:
        return Parser(habits, at).tree(typeset(list(tokenize(latex, at.file, at.line))))
    except Unread as fault:
        return refused(fault, [])


def _bare(nodes: Nodes, whole: Reading) -> Reading:
    faults = [node.fault for node in walk(nodes) if node.fault]
    # An unknown macro may be a relation, and a stray bracket may hide one.
    has_relation = any(node.is_relation for node in walk(nodes))
    is_step = any(fault.cause != UNBALANCED or has_relation for fault in faults)
    tree = refused(faults[0], nodes) if faults else Parser(whole.habits, whole.at).tree(nodes)
    return replace(whole, at=nodes[0].at, lines=_lines(nodes[0].at, nodes), tree=tree, is_step=is_step)


def _step(link: Link, whole: Reading) -> Reading:
    parser, nodes = Parser(whole.habits, link.sign.at), [*link.left, link.sign, *link.right]
    try:
        tree = _claim(parser, link, nodes)
    except Unread as fault:
        tree = refused(fault, nodes)
    return replace(
        whole,
        at=link.sign.at,
        lines=_lines(link.sign.at, link.right),
        tree=tree,
        position=link.position,
        chain_length=link.length,
        conditions=tuple(parser.tree(run) for run in link.aside.conditions if states_something(run)),
        quantified=frozenset(letter.text for letter in link.aside.quantified),
        remarks=tuple(parser.tree(run) for run in (*link.aside.hints, *link.hints) if states_something(run)),
        doubt=HEDGED * link.aside.is_hedged,
    )


def _claim(parser: Parser, link: Link, nodes: Nodes) -> Tree:
    if link.faults:
        raise link.faults[0]
    if link.sign.is_connective or link.sign.is_relation:
        sides = (parser.tree(link.left), parser.tree(link.right))
        if any(
            side.text == "," and not any(member.is_dots for member in side.args)
            for side in sides
            if link.sign.is_relation
        ):
            raise Unread(
                "a decimal comma or a list",
                "write a decimal point, or one relation for each value",
                link.sign.at,
            )
        tree = Tree(
            "relation" if link.sign.is_relation else "logic", nodes, "", sides, signs=(link.sign.text,)
        )
    else:
        tree = parser.tree(nodes)
    for letter in parser.stretched:
        if any(is_written([letter], side, exactly=True) for side in (link.left, link.right)):
            advice = f"{spell([letter])} is both bound and free: put the operator's body in brackets"
            raise Unread("the reach of an operator", advice, letter.at)
    return tree


def _lines(sign: Token, rest: Nodes) -> range:
    last = max((node.at.line for node in walk(rest) if node.at.file == sign.file), default=0)
    return range(sign.line, max(sign.line, last) + 1)


def _marked(mark: Directive, readings: list[Reading], formula: Formula) -> list[Reading]:
    """The steps on the mark's line; failing that the next one, or the whole display if the mark leads it."""
    if mark.stretch:
        return [reading for reading in readings if reading.at.line in mark.stretch]
    on_line = [reading for reading in readings if reading.at.line == mark.line]
    if not on_line and mark.line <= formula.start.line:
        return readings
    around = [reading for reading in readings if mark.line in reading.lines]
    later = [reading for reading in readings if reading.at.line > mark.line]
    return on_line or around or later[:1] or readings[-1:]
