"""Walks the document in reading order. It gives each step its role, and keeps the scope up to date."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from occam_sym.reader.document.tree import Block, Formula, Sentence
from occam_sym.reader.layout.vocabulary import DEFINITIONS
from occam_sym.reader.meaning import forms, patterns
from occam_sym.reader.meaning.evidence import Role
from occam_sym.reader.meaning.facts import Fact, Symbol, evidence
from occam_sym.reader.meaning.introductions import Introducer, is_a_parameter, stated
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import Name, free_letters, keys_in
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.meaning.readings import Formulas, Reading
from occam_sym.reader.meaning.scope import Entry, Region, Scope
from occam_sym.reader.meaning.sentences import SUPPOSING, Mention, mentions_in
from occam_sym.reader.notation.syntax import Tree

_DEFINING = (Cue.DEFINE, Cue.EQUATE, Cue.LET, Cue.CHOOSE, Cue.WHERE)
_COMPARING = ("=", "<", ">", r"\le", r"\ge", r"\ne", r"\implies", r"\iff", *DEFINITIONS)
_ORDERS = ({"="}, {"=", r"\le", "<"}, {"=", r"\ge", ">"})
_SUPPOSED_IN_WORDS = re.compile(
    r"\b(assum\w+|suppos\w+|if|when\w*|under|provided|case|enough|sufficiently|as long as)\b"
)
_MOST_GUARDS = 12


@dataclass
class _Frame:
    """A block that is being read."""

    block: Block
    region: Region
    case: Region | None = None  # what "suppose" has opened
    local: Region | None = None  # what "if" or "for all" has opened
    is_on_an_event: bool = False
    is_proving: bool = False  # a proof has begun inside the theorem's own environment
    is_quoted: bool = False  # the theorem has no proof, and the sentence before it cites another work
    is_stating: bool = False  # a theorem has begun in no environment, and its proof has not
    statements: list[tuple[Fact, list[str]]] = field(default_factory=list)  # of a theorem, with their labels
    locals_with_claims: list[Region] = field(default_factory=list)

    @property
    def inner_regions(self) -> list[Region]:
        return [region for region in (self.case, self.local) if region]


class Discourse:
    def __init__(self, root: Block, formulas: Formulas) -> None:
        self.scope, self.formulas = Scope(), formulas
        self.readings: list[Reading] = []
        self.steps: list[Reading] = []
        self.skipped: list[Reading] = []
        self.labelled: dict[str, list[Entry[Fact]]] = defaultdict(list)
        self.theorem_of: dict[Fact, Block] = {}
        self.general_norms: set[int] = set()  # the sections that speak of a norm that need not be Euclidean
        self._frames: list[_Frame] = []
        self._theorems: dict[Block, _Frame] = {}
        self._awaiting_proof: dict[Block, list[Entry[Fact]]] = {}
        self._seen: set[str] = set()  # the keys of all formulas so far
        self._proved = {block.proves for block in root.blocks()}
        self._has_just_cited = False
        self._walk(root)

    @property
    def _frame(self) -> _Frame:
        return self._frames[-1]

    def _walk(self, block: Block) -> None:
        scope = self.scope
        theorem = self._theorems.get(block.proves) if block.proves else None
        # With several claims, each under its own "if", it is unclear which one a line of the proof is about.
        claimed = theorem.locals_with_claims if theorem else []
        reopened = [theorem.region, *claimed[: len(claimed) == 1]] if theorem else []
        for region in reopened:
            scope.open(region)
        frame = _Frame(block, scope.open())
        frame.is_on_an_event = any(
            f.is_on_an_event for f in (theorem, *self._frames[-1:]) if f and f.block.kind != "section"
        )
        frame.is_quoted = self._has_just_cited and block not in self._proved
        self._frames.append(frame)
        for part in _passages(block.parts):
            if isinstance(part, Block):
                if part.kind in ("section", "theorem"):
                    self._end_case()
                if part.kind != "aside":
                    self._end_local()
                self._walk(part)
            else:
                self._read(part)
        self._end_case()
        self._frames.pop()
        for region in (frame.region, *reversed(reopened)):
            scope.close(region)
        if block.kind == "theorem":
            self._state(frame)
        for entry in self._awaiting_proof.pop(block.proves, []) if block.proves else ():
            if scope.holds(entry, scope.now):
                scope.add(entry.value, entry.region)

    def _end_local(self) -> None:
        if self._frame.local:
            self.scope.close(self._frame.local)
        self._frame.local = None

    def _end_case(self) -> None:
        self._end_local()
        if self._frame.case:
            self.scope.close(self._frame.case)
        self._frame.case = None

    def _state(self, theorem: _Frame) -> None:
        """A statement may be referred to from now on. Unasked, it is used only once its proof is over."""
        block, whole = theorem.block, self._frames[0].region
        self._theorems[block] = theorem
        own = {key for key, _ in theorem.region.introduced}
        for fact, labels in theorem.statements:
            guards = (*theorem.region.suppositions, *fact.guards)
            is_understood = all(guard.formula is not None for guard in guards)
            letters = {letter for f in (fact, *guards) if f.formula for letter in free_letters(f.formula)}
            has_definitions = any(generation.definitions for _, generation in theorem.region.introduced)
            # Where words limit the theorem, it is used only by a step that refers to it, and so vouches for them.
            ranged = {key for guard in guards for key in guard.keys}
            indices = {letter for letter in letters if is_usually(Custom.INDEX, letter)}
            if len(guards) > _MOST_GUARDS or has_definitions:
                continue
            general = replace(
                fact,
                guards=tuple(guard for guard in guards if guard.formula is not None),
                variables=fact.variables
                | (letters & own if is_understood else letters & (own & ranged | indices)),
                at_every_outcome=fact.at_every_outcome and is_understood,
            )
            self.theorem_of[general] = block
            entry = self.scope.entry(general, whole, general.keys - own - fact.variables)
            for label in (*block.labels, *labels):
                self.labelled[label].append(entry)
            if is_understood and fact.at_every_outcome and own & fact.keys <= general.variables:
                self._awaiting_proof.setdefault(block, []).append(entry)

    def _read(self, sentence: Sentence) -> None:
        frame, words = self._frame, sentence.words
        if sentence.opens == "item" or patterns.ENDS_A_CASE.search(words.partition(",")[0]):
            self._end_case()
        elif not patterns.GOES_ON.match(words):
            self._end_local()
        frame.local = frame.local or self.scope.open()
        if frame.block.kind == "section" and sentence.opens and not patterns.GOES_ON.match(words):
            frame.is_on_an_event = False
        frame.is_on_an_event |= bool(patterns.ON_AN_EVENT.search(words))
        is_heading = bool(patterns.STATES.match(words)) and (
            len(words.split()) < 4 or ":" in words.split()[:4] or "(" in words.split()[:4]
        )
        frame.is_stating = is_heading or (
            frame.is_stating and not patterns.PROVES.match(words) and sentence.opens != "item"
        )
        frame.is_proving |= bool(patterns.PROVES.match(words))
        self._has_just_cited = sentence.cites
        if patterns.ANY_NORM.search(words):
            self.general_norms.update(formula.section for formula in sentence.formulas)
        self.scope.tick()
        _Passage(self, sentence, mentions_in(sentence.parts, self.formulas.states)).read()
        if "contradict" in words and patterns.ENDS_A_CASE.search(words):
            self._end_case()


def _passages(parts: Sequence[Block | Sentence]) -> Iterator[Block | Sentence]:
    """The parts, with a sentence such as "Here x > 0" joined to the display that it is about."""
    held: Sentence | None = None
    for part in parts:
        if held and isinstance(part, Sentence) and part.opens != "item" and _looks_back(part):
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
    found = patterns.LOOKS_BACK.match(sentence.words) if isinstance(sentence.parts[0], str) else None
    is_new_claim = found is not None and found[1].startswith(("for a", "with")) and len(sentence.parts) > 5
    return found is not None and not is_new_claim and not any(f.environment for f in sentence.formulas)


class _Passage:
    """One sentence. Its suppositions are filed first, then its reasons, and then its claims."""

    def __init__(self, discourse: Discourse, sentence: Sentence, mentions: list[Mention]) -> None:
        self.discourse, self.sentence, self.mentions = discourse, sentence, mentions
        self.scope, self.formulas, self.frame = discourse.scope, discourse.formulas, discourse._frame
        self.local = self.frame.local or self.frame.region
        self.trees = {m.formula: self.formulas.tree(m.formula) for m in mentions if not m.formula.environment}
        self.steps: dict[Formula, list[Reading]] = {}
        self.variables: frozenset[str] = frozenset()

    def read(self) -> None:
        for mention in self.mentions:
            self._settle_cue(mention)
            self._number(mention)
        self._suppose_in_words()
        supposing = [m for m in self.mentions if m.formula not in self.steps or m.formula.environment]
        for mention in sorted(supposing, key=lambda m: m.cue not in (Cue.FOR_ALL, Cue.IF)):
            self._suppose(mention)
        for mention in sorted(
            self.mentions, key=lambda m: m.cue is not Cue.SINCE or bool(m.formula.environment)
        ):
            self._claim(mention)
        for mention in self.mentions:
            self.discourse._seen |= keys_in(self.formulas.nodes(mention.formula))

    def _settle_cue(self, mention: Mention) -> None:
        """Where the words leave it open, the form of an inline formula and the block around it decide."""
        tree, kind = self.trees.get(mention.formula), self.frame.block.kind
        if tree is None:
            return
        habits = self.formulas.habits(mention.formula)
        is_range = all(forms.subjects_of(clause, habits) for clause in forms.clauses_of(tree))
        is_equation = all(forms.equated(clause, habits) for clause in forms.clauses_of(tree))
        is_introduction = is_range or bool(forms.signature_of(tree, habits))
        if mention.cue is not Cue.MENTION and tree.signs[:1] and tree.signs[0] in DEFINITIONS:
            mention.cue = Cue.DEFINE
        elif not self.formulas.states(mention.formula) or (
            mention.is_restricting and mention.cue is not Cue.EXISTS
        ):
            return
        elif (
            mention.cue in (None, Cue.SINCE, Cue.EQUATE) and is_introduction and self._is_apposition(mention)
        ):
            mention.cue = Cue.WHERE
        elif mention.cue is Cue.FOR_ALL and not is_introduction:
            mention.cue = Cue.CHOOSE if is_equation else Cue.IF
        elif mention.cue is Cue.WHERE and kind == "theorem" and not is_equation:
            mention.is_restricting = not is_introduction
        elif mention.cue in (Cue.WHERE, Cue.EXISTS) and not (is_introduction or is_equation):
            mention.cue = Cue.SINCE if mention.cue is Cue.WHERE else Cue.MENTION
        elif mention.cue is Cue.EQUATE and not (is_equation and self._is_new(tree, mention)):
            mention.cue = Cue.THEN if is_equation or not is_range else Cue.MENTION
        elif mention.cue is None:
            is_claim = kind in ("theorem", "proof") or not keys_in(tree.nodes)
            mention.cue = Cue.ASSUME if kind == "assumption" else Cue.THEN if is_claim else Cue.MENTION

    def _is_apposition(self, mention: Mention) -> bool:
        """As in "a step size $\\eta > 0$"."""
        return bool(patterns.DESCRIBED_BEFORE.search(mention.before[-80:])) and not re.search(
            r"\b(that|fact|(in)?equality|bound|assumption|case|point|regime|range|interval) $", mention.before
        )

    def _is_new(self, tree: Tree, mention: Mention) -> bool:
        found = forms.equated(tree, self.formulas.habits(mention.formula))
        if found is None or self._is_declared(found[0], mention):
            return False
        key = found[0].key
        is_derivative = key.startswith(r"\nabla") or (key.endswith("'") and bool(found[0].brackets))
        if (
            self.frame.block.is_proof
            or not mention.formula.environment
            or (not found[0].is_plain and not found[0].points)
        ):
            return key not in self.discourse._seen and not is_derivative
        # Outside a proof, a symbol that has only been named is new enough.
        generation, now = self.scope.generation(key), self.scope.now
        has_a_value = any(self.scope.in_force(generation.definitions, now)) or any(
            self.scope.in_force(generation.results, now)
        )
        return not has_a_value and not is_derivative and key not in keys_in(found[1].nodes)

    def _is_declared(self, name: Name, mention: Mention) -> bool:
        declared = self.formulas.declared(mention.formula)
        return name.latex in declared.free or any(
            d.name.template == name.template for d in declared.definitions
        )

    def _number(self, mention: Mention) -> None:
        formula, discourse = mention.formula, self.discourse
        is_claimed = mention.cue in (Cue.THEN, Cue.SINCE, Cue.GOAL) and self.formulas.states(formula)
        if not (formula.environment or is_claimed or formula.marks):
            return
        readings = self.formulas.readings(formula)
        if not formula.environment:
            readings = [
                r for r in readings if r.tree.signs and r.tree.signs[0] in _COMPARING and _is_whole(r.tree)
            ]
        discourse.skipped += [reading for reading in readings if "skip" in reading.marks]
        readings = [reading for reading in readings if "skip" not in reading.marks]
        discourse.readings += readings
        self.steps[formula] = [reading for reading in readings if reading.is_step]
        for reading in readings:
            reading.within = tuple(frame.block for frame in discourse._frames)
            reading.references = (*self.sentence.references, *formula.references)
            reading.role, reading.time = self._role(reading, mention), self.scope.now
            if reading.is_step:
                reading.number = len(discourse.steps)
                discourse.steps.append(reading)

    def _role(self, reading: Reading, mention: Mention) -> Role:
        block, cue, tree = self.frame.block, mention.cue, reading.tree
        if "cite" in reading.marks:
            return "cited"
        is_first = reading.position == 0 and "expect" not in reading.marks
        is_equation = forms.equated(tree, reading.habits) is not None
        if tree.signs[:1] and tree.signs[0] in DEFINITIONS:
            return "definition"
        if is_first and not reading.is_inline:
            has_words = bool(re.search(r"\w", mention.before)) or mention is not self.mentions[0]
            if cue is Cue.DEFINE or (is_equation and cue in _DEFINING and cue is not Cue.EQUATE):
                return "hypothesis" if mention.is_restricting or tree.signs[:1] != ("=",) else "definition"
            if cue in (Cue.ASSUME, Cue.IF, Cue.LET) or (mention.is_restricting and cue is not Cue.EXISTS):
                return "hypothesis"
            if block.kind in ("definition", "assumption") and cue is not Cue.THEN:
                return (
                    "definition" if block.kind == "definition" and tree.signs[:1] == ("=",) else "hypothesis"
                )
            may_define = cue is Cue.EQUATE or (cue is None and has_words and block.kind != "theorem")
            if may_define and is_equation and self._is_new(tree, mention):
                reading.is_guessed = True
                return "definition"
        if block.kind == "theorem" and not self.frame.is_proving:
            return (
                "cited" if block.title.cites or self.sentence.cites or self.frame.is_quoted else "statement"
            )
        if cue is Cue.GOAL or self.frame.is_stating:
            return "statement"
        is_quoted = self.sentence.cites and reading.chain_length == 1 and cue is not Cue.THEN
        return "cited" if is_quoted and not any(within.is_proof for within in reading.within) else "derived"

    def _suppose_in_words(self) -> None:
        """A condition that no formula spells keeps the sentence's results from being used outside it."""
        runs = [
            m.before for m in self.mentions if not (m.cue in SUPPOSING and self.formulas.states(m.formula))
        ]
        runs.append(self.mentions[-1].after if self.mentions else self.sentence.words)
        found = [match[1] for run in runs for match in _SUPPOSED_IN_WORDS.finditer(run)]
        if (found and self.frame.block.kind != "document") or (found and self.mentions):
            lasts = found[0].startswith(("assum", "suppos", "case")) and self.frame.block.kind in (
                "theorem",
                "proof",
            )
            region = self._region_for(Cue.ASSUME, []) if lasts else self.local
            region.suppositions.append(Fact(None, None, evidence("", self.frame.block.at, "stated")))  # type: ignore[arg-type]

    def _region_for(
        self,
        cue: Cue | None,
        names: Sequence[Name],
        keys: frozenset[str] = frozenset(),
        *,
        is_value_of_numerals: bool = False,
    ) -> Region:
        frame, kind, words = self.frame, self.frame.block.kind, self.sentence.words
        whole = self.discourse._frames[0].region
        if cue is Cue.FOR_ALL or (cue is Cue.IF and not words.startswith("case")):
            return self.local
        if cue in (Cue.CHOOSE, Cue.WHERE) and self.local.suppositions and not self.variables:
            return self.local
        if kind in ("definition", "assumption"):
            is_lasting = cue is Cue.DEFINE or (kind == "assumption" and cue is not Cue.LET)
            return whole if is_lasting else frame.region
        if kind in ("section", "document") and not frame.block.is_proof and not frame.case:
            is_marked = bool(names) and all(
                len(name.latex.lstrip("\\")) > 1 and not name.latex[1:].isalpha() for name in names
            )
            is_lasting = cue is Cue.DEFINE or (cue in (Cue.LET, Cue.WHERE) and is_marked)
            is_usual = (
                is_a_parameter(names) and cue in (Cue.LET, Cue.WHERE) and all(name.is_plain for name in names)
            )
            if is_value_of_numerals:
                is_lasting = is_usual = False  # "let n = 100" begins an example
            if (
                is_lasting
                or is_usual
                or (patterns.FOR_THE_WHOLE_PAPER.search(words) and is_a_parameter(names))
            ):
                return whole
        if cue in (Cue.ASSUME, Cue.IF, Cue.CHOOSE) and kind != "theorem":
            earlier = frame.case.suppositions if frame.case else []
            if (
                frame.case
                and any(fact.keys & keys for fact in earlier)
                and frame.case.spans[-1][0] < self.local.spans[-1][0]
            ):
                self.scope.close(frame.case)  # "now suppose" something else of the same symbols
                frame.case = None
            frame.case = frame.case or self.scope.open()
        return frame.case or frame.region

    def _suppose(self, mention: Mention) -> None:
        formula = mention.formula
        if formula.environment:
            for reading in self.steps[formula]:
                if reading.role in ("definition", "hypothesis") and not reading.tree.fault:
                    self._file(mention, reading.tree, reading)
            return
        tree = self.trees[formula]
        if tree.kind == "quantifier" and tree.text == r"\forall" and mention.cue is Cue.MENTION:
            return
        if tree.nodes and tree.node.is_sign(r"\forall") and tree.fault:  # a range with no statement after it
            from_forall = self.formulas.readings(formula)
            if not from_forall:
                self.local.suppositions.append(Fact(None, self.formulas.habits(formula), stated(tree)))
            return
        if tree.text == r"\forall" and not tree.node.is_sign(r"\forall") and tree.args[0].is_plain_letter:
            tree = tree.args[1]  # its index is free anyway
        for clause in forms.clauses_of(tree) if tree.nodes else ():
            self._file(mention, clause)

    def _file(self, mention: Mention, clause: Tree, reading: Reading | None = None) -> None:
        habits, cue = self.formulas.habits(mention.formula), mention.cue
        signature = forms.signature_of(clause, habits)
        equation = forms.equated(clause, habits) if not mention.is_restricting else None
        defines = reading.role == "definition" if reading else cue in _DEFINING
        if equation and len(clause.signs) > 1:
            clause = Tree(
                "relation",
                clause.nodes[: sum(len(s.nodes) for s in clause.args[:2]) + 1],
                "",
                clause.args[:2],
                signs=clause.signs[:1],
            )
        names = (
            signature[0]
            if signature
            else [equation[0]]
            if equation and defines
            else forms.subjects_of(clause, habits)
        )
        is_statement = self.formulas.states(mention.formula) and not signature
        if not reading and (cue not in (*SUPPOSING, Cue.DEFINE, Cue.EQUATE) or not (names or is_statement)):
            if names and cue is not Cue.MENTION and not is_statement:
                self._describe(self._introducer(mention, clause, None, names), mention, clause, names)
            return
        if reading:
            is_hard = cue in _DEFINING and cue is not Cue.EQUATE and clause.signs[0:1] == ("=",)
            cue = (
                (cue if is_hard and self.frame.block.kind != "definition" else Cue.DEFINE)
                if defines
                else cue
                if cue in SUPPOSING
                else Cue.ASSUME
            )
        elif (
            cue is Cue.FOR_ALL
            and is_a_parameter(names)
            and all(name.is_plain for name in names)
            and not self._claims()
        ):
            cue = Cue.LET  # as in "for any delta > 0, let c = 1/delta"
        introducer = self._introducer(mention, clause, cue, names, reading)
        is_bare = not is_statement and not signature
        is_described = bool(patterns.DESCRIBED_AFTER.match(mention.after))
        if self._renews(
            mention, cue, names, is_defining=bool(equation and defines), is_bare=is_bare and not is_described
        ):
            introducer.renew(names)
            if cue is Cue.FOR_ALL:
                self.variables |= {name.latex for name in names if name.is_plain}
        if signature:
            introducer.signature(*signature, clause.latex)
        elif equation and defines:
            introducer.define(clause, *equation)
        elif is_statement:
            introducer.note_sorts(clause, names)
            introducer.suppose(clause)
            if clause.signs[:1] == (r"\sim",) and patterns.INDEPENDENT.search(mention.before + mention.after):
                introducer.suppose(clause.args[0], property="independent")
        if names and not reading:
            self._describe(introducer, mention, clause, names)

    def _claims(self) -> bool:
        """Whether the sentence does more than to define."""
        defines = any(mention.cue in (Cue.LET, Cue.DEFINE) for mention in self.mentions)
        return not defines or any(
            step.role != "definition" for steps in self.steps.values() for step in steps
        )

    def _renews(
        self, mention: Mention, cue: Cue | None, names: Sequence[Name], *, is_defining: bool, is_bare: bool
    ) -> bool:
        if mention.is_restricting or not names:
            return False
        if is_defining:
            [name] = names
            known = self.scope.in_force(self.scope.generation(name.key).definitions, self.scope.now)
            if any(entry.value.name.latex == name.latex for entry in known):
                return True
            # `x_0 = 0` and `x_{t+1} = x_t + 1` add to a family, and do not replace it.
            forms_known = self.scope.symbol(name.key, self.scope.now).templates
            is_another = bool(forms_known) and name.template not in forms_known
            return cue is not Cue.CHOOSE and not is_another and all(a.is_plain_letter for a in name.arguments)
        if cue is Cue.FOR_ALL:
            return not is_bare or bool(re.search(r"\b(all|any|every|each|arbitrary)\b", mention.before[-40:]))
        if cue is Cue.LET and is_bare:
            return bool(
                re.search(r"\b(let|fix|and) $|, $", mention.before)
                and not re.match(r" (of|in) ", mention.after)
            ) and self._is_subject(mention)
        return cue in (Cue.LET, Cue.EXISTS) and self._is_subject(mention)

    def _is_subject(self, mention: Mention) -> bool:
        """The n of "let X be a sample of size n" is not introduced."""
        return not re.search(
            r"\b(of|on|in|to|from|at|over|with|by|under|than)\b",
            re.split(r"\b(?:let|fix|and|consider|given)\b", mention.before)[-1],
        )

    def _introducer(
        self,
        mention: Mention,
        clause: Tree,
        cue: Cue | None,
        names: Sequence[Name],
        reading: Reading | None = None,
    ) -> Introducer:
        habits, keys = self.formulas.habits(mention.formula), keys_in(clause.nodes)
        if mention.is_restricting and cue is Cue.FOR_ALL:
            cue = Cue.IF
        equation = forms.equated(clause, habits)
        is_example = equation is not None and (
            not keys_in(equation[1].nodes)
            or (
                cue is not Cue.DEFINE
                and is_a_parameter(names)
                and equation[0].is_plain
                and "{" not in equation[0].latex
            )
        )
        region = self._region_for(cue, names, keys, is_value_of_numerals=is_example)
        is_passing = cue is Cue.IF or (region is self.frame.case and self.frame.block.is_proof)
        model = Fact(None, habits, stated(clause, (reading.number,) if reading else ()))
        model = replace(
            model, at_every_outcome=not is_passing and not (self.frame.is_on_an_event and cue is Cue.ASSUME)
        )
        guards = [Fact(tree, habits, stated(tree)) for tree in reading.conditions] if reading else []
        variables = reading.quantified if reading else frozenset()
        if region is not self.local:
            # "For all i in S, assume x_i > 0" outlasts the sentence, and takes the range of i with it.
            used = self.variables & free_letters(clause)
            if cue in (Cue.ASSUME, Cue.LET, Cue.WHERE) and not any(name.latex in used for name in names):
                guards += [
                    fact
                    for fact in self.local.suppositions
                    if fact.keys & used or (not fact.keys & self.variables and fact.formula)
                ]
                variables |= used
        if (reading and reading.role == "definition") or (cue in _DEFINING and forms.equated(clause, habits)):
            guards = [guard for guard in guards if _limits_a_definition(guard, clause, variables)]
        return Introducer(
            self.scope, region, habits, replace(model, guards=tuple(guards), variables=variables)
        )

    def _describe(
        self, introducer: Introducer, mention: Mention, clause: Tree, names: Sequence[Name]
    ) -> None:
        phrase, cue = mention.description, mention.cue
        is_supposed = cue in SUPPOSING or cue is Cue.DEFINE
        subject = (
            clause
            if clause.kind != "relation"
            else next((s for s in clause.args if forms.names_in(s, introducer.habits)), clause)
        )
        if (
            phrase
            and not patterns.DENIAL.search(phrase)
            and subject.kind != "relation"
            and subject.text != ":"
        ):
            introducer.describe(subject, names, phrase, mention.after, with_facts=is_supposed or cue is None)
        if not is_supposed:
            return
        is_plain = set(phrase.split()) <= patterns.PLAIN_WORDS and not re.match(
            r" (be|is|are|denotes?) (\w+ )+(of|on|in|that|which|whose|from) ", mention.after
        )
        if not is_plain or cue is Cue.EXISTS:
            introducer.suppose(None)
        later = (
            self.mentions[self.mentions.index(mention) + 1 :]
            if patterns.DESCRIBED_AFTER.match(mention.after)
            else []
        )
        about = [
            letter
            for m in later[:3]
            if m.formula in self.trees
            for letter in free_letters(self.trees[m.formula])
        ]
        is_particular = cue is Cue.EXISTS or (
            cue is not Cue.FOR_ALL and bool(patterns.SINGLES_OUT.search(phrase))
        )
        for name in names:
            own = {name.latex, *(argument.latex for argument in name.arguments)}
            behind = frozenset(x for x in about if is_usually(Custom.INDEX, x) or name.is_plain) - own
            introducer.note(
                name.key, Symbol(is_particular=is_particular and name.is_plain, depends_on=behind)
            )

    def _claim(self, mention: Mention) -> None:
        steps = self.steps.get(mention.formula, [])
        regions = [
            *(frame.region for frame in self.discourse._frames if frame.block.kind != "section"),
            *self.frame.inner_regions,
        ]
        is_supposed = any(
            fact.formula is None for region in regions[1:] for fact in region.suppositions[-_MOST_GUARDS:]
        )
        is_usable = mention.cue not in (Cue.GOAL, Cue.MENTION, Cue.EXISTS) and not self.frame.is_stating
        for _, links in groupby(enumerate(steps), lambda pair: pair[0] - pair[1].position):
            chain = [reading for _, reading in links]
            for reading in chain:
                reading.time, reading.is_supposed = self.scope.tick(), is_supposed
                if mention.cue is Cue.MENTION and "expect" not in reading.marks:
                    reading.doubt = reading.doubt or "the text does not seem to claim this"
            self.scope.tick()
            usable = [r for r in chain if is_usable and _is_a_result(r)]
            for reading in usable:
                self._file_result(reading.tree, [reading])
            if len(usable) > 1 and usable == chain[-len(usable) :] and (whole := _ends(chain)):
                self._file_result(whole, chain)

    def _file_result(self, tree: Tree, chain: Sequence[Reading]) -> None:
        frame, first = self.frame, chain[0]
        conditions = dict.fromkeys(condition for reading in chain for condition in reading.conditions)
        said = replace(stated(tree, tuple(reading.number for reading in chain)), line=first.at.line)
        local = self.local.suppositions
        guards = [*local, *(Fact(condition, first.habits, stated(condition)) for condition in conditions)]
        introduced = frozenset(key for key, _ in self.local.introduced)
        fact = Fact(
            tree,
            first.habits,
            said,
            tuple(guards),
            (introduced & free_letters(tree)).union(*(reading.quantified for reading in chain)),
            is_hypothesis=False,
            at_every_outcome=not frame.is_on_an_event and not (frame.case and frame.case.suppositions),
        )
        if frame.block.kind == "theorem" and not frame.is_proving:
            frame.statements.append((fact, first.formula.labels))
            if self.local not in frame.locals_with_claims:
                frame.locals_with_claims.append(self.local)
            return
        is_confined = any(guard.formula is None for guard in guards) or len(guards) > _MOST_GUARDS
        is_confined |= any(generation.definitions for _, generation in self.local.introduced)
        if is_confined:
            fact = replace(
                fact, guards=tuple(guards[len(local) :]), variables=first.quantified, at_every_outcome=False
            )
        entry = self.scope.add(fact, self.local if is_confined else frame.case or frame.region)
        for label in first.formula.labels:
            self.discourse.labelled[label].append(entry)


def _is_whole(tree: Tree) -> bool:
    return all(side.nodes for side in tree.args)


def _is_a_result(reading: Reading) -> bool:
    is_claimed = reading.role not in ("definition", "hypothesis") and "expect" not in reading.marks
    return is_claimed and not reading.doubt and not reading.tree.fault and _is_whole(reading.tree)


def _limits_a_definition(guard: Fact, definition: Tree, variables: frozenset[str]) -> bool:
    """With "for x > 0", `f(x) = x` defines f in part. The range of an index or of a parameter limits nothing."""
    formula = guard.formula
    arguments = free_letters(definition.args[0]) if definition.args else frozenset()
    if formula is None or not guard.keys & arguments:
        return formula is not None and not guard.keys & variables
    if formula.signs not in ((r"\in",), ("=",)) or formula.args[0].latex not in arguments:
        return True
    members = formula.args[1]
    is_interval = members.is_group("(", "[") and bool(members.args) and len(members.args[0].items()) == 2
    return is_interval or (formula.signs == ("=",) and members.kind != "list")


def _ends(chain: Sequence[Reading]) -> Tree | None:
    """What a chain says of its first and its last side."""
    signs = {
        "=" if sign in DEFINITIONS else sign for reading in chain for sign in reading.tree.signs or ("",)
    }
    if not any(signs <= order for order in _ORDERS) or not all(
        reading.tree.kind == "relation" for reading in chain
    ):
        return None
    sign = next(s for s in ("<", ">", r"\le", r"\ge", "=") if s in signs)
    first, last = chain[0].tree.args[0], chain[-1].tree.args[1]
    between = replace(chain[0].tree.nodes[len(first.nodes)], text=sign)
    return Tree("relation", [*first.nodes, between, *last.nodes], "", (first, last), signs=(sign,))
