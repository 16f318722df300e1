"""Files what one sentence supposes, each piece in the region in which it lasts.

A clause with a word that is not understood adds no fact. It is noted as a supposition in words, which keeps the
results under it from being used elsewhere.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from occam_sym.reader.meaning import continuity, forms, hedges, patterns, processes, properties, scenes
from occam_sym.reader.meaning.facts import DIFFERENCES, Fact, Symbol, evidence
from occam_sym.reader.meaning.introductions import Introducer, stated
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import Name, free_letters, keys_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.meaning.readings import Reading, parsed
from occam_sym.reader.meaning.roles import DEFINING
from occam_sym.reader.meaning.scope import Region
from occam_sym.reader.meaning.sentences import SUPPOSING, Mention
from occam_sym.reader.notation.syntax import Tree

_MOST_PARAMETERS = 6
_MOST_DESCRIBING_FORMULAS = 3
_PLAINLY_INDEPENDENT = re.compile(
    r" (be|are) (two )?(independent|i i d|iid) ((random|variables|real|valued|copies) )*([.;]|and |with |, then |$)"
)
_CHANGES_LITTLE = re.compile(
    r"\b((where|that) changing (any one|one|any|a single) (argument|coordinate|variable|input) changes \$ by at most"
    r"|(let|suppose|assume)( that)? \$ (has|have|satisf(y|ies)) (the )?bounded differences? (property |condition )?"
    r"with( (constants?|parameters?|bounds?))?) \$ ([.;]|, then|$)"
)
_INDEPENDENT = "(mutually )?independent( and identically distributed)?|i i d|iid"


class Supposer:
    def __init__(self, passage: Passage) -> None:
        self.passage, self.frame, self.scope, self.local = (
            passage,
            passage.frame,
            passage.scope,
            passage.local,
        )
        self.variables: frozenset[str] = frozenset()  # the letters after "for all"

    def file_all(self) -> None:
        passage = self.passage
        self._in_words()
        for mention in sorted(passage.mentions, key=lambda mention: mention.cue not in (Cue.FOR_ALL, Cue.IF)):
            for reading in passage.steps[mention.formula] if mention.formula.environment else ():
                if reading.role in ("definition", "hypothesis") and not reading.tree.fault:
                    self._display(mention, reading)
            tree = passage.inline.get(mention.formula)
            if tree is not None and tree.nodes:
                if (
                    tree.text == r"\forall"
                    and not tree.node.is_sign(r"\forall")
                    and tree.args[0].is_plain_letter
                ):
                    tree = tree.args[1]  # its index is free anyway
                for clause in forms.clauses_of(tree):
                    self._inline(mention, clause)
        for first, second in pairwise(passage.mentions):
            self._bounded_differences(first, second)

    def _bounded_differences(self, first: Mention, second: Mention) -> None:
        passage = self.passage
        function, width = passage.inline.get(first.formula), passage.inline.get(second.formula)
        words = f"{first.before}${first.after}${second.after}"
        if not (function and width and _CHANGES_LITTLE.search(words) and first.is_in_own_voice):
            return
        function = function.args[0] if function.text == ":" else function
        if not function.is_plain_letter or passage.formulas.states(second.formula):
            return
        members = width.items()  # of "c_1, ..., c_n"
        latex = f"{members[0].text}_i" if any(member.is_dots for member in members) else width.latex
        habits, region = passage.formulas.habits(first.formula), self.frame.case or self.frame.region
        introducer = Introducer(self.scope, region, habits, Fact(None, habits, stated(function)))
        introducer.suppose(parsed(f"{function.latex}, {latex}", habits, function.at), property=DIFFERENCES)

    def _in_words(self) -> None:
        passage, states = self.passage, self.passage.formulas.states
        runs = [m.before for m in passage.mentions if not (m.cue in SUPPOSING and states(m.formula))]
        runs.append(passage.mentions[-1].after if passage.mentions else passage.words)
        if found := next(
            (match[1] for run in runs for match in scenes.SUPPOSED_IN_WORDS.finditer(run)), None
        ):
            lasts = bool(scenes.LASTS.match(found)) and not self.frame.is_running_text
            region = self._region(Cue.ASSUME, [], frozenset()) if lasts else self.local
            habits = passage.formulas.no_habits
            region.suppositions.append(Fact(None, habits, evidence("", self.frame.block.at, "stated")))

    def _display(self, mention: Mention, reading: Reading) -> None:
        cue, defines = mention.cue, reading.role == "definition"
        if defines and (cue not in (Cue.LET, Cue.CHOOSE, Cue.WHERE) or self.frame.block.kind == "definition"):
            cue = Cue.DEFINE
        self._file(
            mention, reading.tree, cue if defines or cue in SUPPOSING else Cue.ASSUME, defines, reading
        )

    def _inline(self, mention: Mention, clause: Tree) -> None:
        passage, cue = self.passage, mention.cue
        habits = passage.formulas.habits(mention.formula)
        is_filed = cue in (*SUPPOSING, Cue.DEFINE, Cue.EQUATE) and not passage.steps[mention.formula]
        region, names = self.frame.case or self.frame.region, forms.names_in(clause, habits)
        introducer = Introducer(self.scope, region, habits, Fact(None, habits, stated(clause)))
        if mention.gives_a_new_meaning:
            introducer.renew(names)
        if is_filed:
            self._file(mention, clause, cue, cue in DEFINING, None)
            introducer.region = self.frame.case or self.frame.region
        if names and not is_filed and cue is not Cue.MENTION:
            self._describe(introducer, mention, clause, names, cue)
        if not is_filed and clause.signs[:1] in ((r"\succeq",), (r"\succ",), (r"\preceq",), (r"\prec",)):
            introducer.note_sorts(clause, [])
        if (equation := forms.equated(clause, habits)) and equation[0].is_plain:
            # Whatever the sentence makes of `\eta = 1/t`, the step size may depend on t.
            indices = frozenset(
                letter for letter in free_letters(equation[1]) if is_usually(Custom.INDEX, letter)
            )
            introducer.note(equation[0].key, Symbol(depends_on=indices - {equation[0].latex}))

    def _file(
        self, mention: Mention, clause: Tree, cue: Cue | None, defines: bool, reading: Reading | None
    ) -> None:
        habits = self.passage.formulas.habits(mention.formula)
        signature = forms.signature_of(clause, habits)
        equation = forms.equated(clause, habits) if defines and not mention.is_restricting else None
        clause = forms.first_link(clause) if equation else clause
        names = (
            signature[0] if signature else [equation[0]] if equation else forms.subjects_of(clause, habits)
        )
        is_statement = self.passage.formulas.states(mention.formula) and not signature
        if not (names or is_statement):
            return
        if cue is Cue.FOR_ALL and _are_parameters(names) and self._only_defines():
            cue = Cue.LET  # as in "for any delta > 0, let c = 1/delta"
        introducer = self._introducer(mention, clause, cue, names, equation, reading)
        if self._renews(mention, cue, names, bool(equation), is_bare=not (is_statement or signature)):
            introducer.renew(names)
            self.variables |= {name.latex for name in names if name.is_plain and cue is Cue.FOR_ALL}
        if signature:
            introducer.signature(*signature, clause.latex)
        elif is_statement and not mention.is_understood and not (equation and cue is Cue.DEFINE):
            introducer.suppose(None)
        elif equation:
            introducer.define(clause, *equation)
        elif is_statement:
            introducer.note_sorts(clause, names)
            introducer.suppose(clause)
            if clause.signs[:1] == (r"\sim",) and patterns.INDEPENDENT.search(mention.before + mention.after):
                introducer.suppose(clause.args[0], property="independent")
        if names and not reading:
            self._describe(introducer, mention, clause, names, cue)

    def _only_defines(self) -> bool:
        passage = self.passage
        defines = any(mention.cue in (Cue.LET, Cue.DEFINE) for mention in passage.mentions)
        return defines and all(
            step.role == "definition" for steps in passage.steps.values() for step in steps
        )

    def _renews(
        self, mention: Mention, cue: Cue | None, names: Sequence[Name], defines: bool, *, is_bare: bool
    ) -> bool:
        """Whether the symbols get a new meaning, so that what was said of them is forgotten."""
        scope = self.scope
        if mention.is_restricting or not names:
            return False
        if defines:
            [name] = names
            known = scope.in_force(scope.generation(name.key).definitions, scope.now)
            templates = scope.symbol(name.key, scope.now).templates
            # `x_0 = 0` and `x_{t+1} = x_t + 1` add to a family, and `T_i(t)` is no `T_j`.
            is_added = not all(a.is_plain_letter for a in name.arguments) or bool(
                templates and name.template not in templates
            )
            return any(entry.value.name.latex == name.latex for entry in known) or not (
                is_added or cue is Cue.CHOOSE
            )
        is_bare &= not patterns.DESCRIBED_AFTER.match(mention.after)
        if cue is Cue.FOR_ALL:
            return not is_bare or bool(re.search(r"\b(all|any|every|each|arbitrary)\b", mention.before[-40:]))
        is_named = bool(re.search(r"(\blet|\bfix|\band|,) $", mention.before)) and not re.match(
            " (of|in) ", mention.after
        )
        return (
            cue in (Cue.LET, Cue.EXISTS)
            and mention.is_subject
            and (is_named or not is_bare or cue is Cue.EXISTS)
        )

    def _region(
        self,
        cue: Cue | None,
        names: Sequence[Name],
        keys: frozenset[str],
        *,
        is_passing: bool = False,
        is_standing: bool = False,
    ) -> Region:
        """What `is_passing` belongs to an example or a scene. What `is_standing` outlasts its section."""
        frame, kind, words = self.frame, self.frame.block.kind, self.passage.words
        if cue is Cue.FOR_ALL or (cue is Cue.IF and not words.startswith("case")):
            return self.local
        if cue in (Cue.CHOOSE, Cue.WHERE) and self.local.suppositions and not self.variables:
            return self.local
        if kind in ("definition", "assumption"):
            is_lasting = cue is Cue.DEFINE or (kind == "assumption" and cue is not Cue.LET)
            is_lasting &= not scenes.FOR_A_WHILE.search(frame.block.title.words)
            return frame.paper if is_lasting else frame.region
        if frame.is_running_text and not frame.case and not is_passing:
            is_named = cue in (Cue.LET, Cue.WHERE) and is_standing
            if (
                cue is Cue.DEFINE
                or is_named
                or (scenes.FOR_THE_WHOLE_PAPER.search(words) and _are_parameters(names))
            ):
                return frame.paper
        if (is_passing or cue in (Cue.ASSUME, Cue.IF, Cue.CHOOSE)) and (kind != "theorem" or frame.has_items):
            return frame.case_about(keys)
        return frame.case or frame.region

    def _introducer(
        self,
        mention: Mention,
        clause: Tree,
        cue: Cue | None,
        names: Sequence[Name],
        equation: tuple[Name, Tree] | None,
        reading: Reading | None,
    ) -> Introducer:
        frame, habits, keys = self.frame, self.passage.formulas.habits(mention.formula), keys_in(clause.nodes)
        cue = Cue.IF if mention.is_restricting and cue is Cue.FOR_ALL else cue
        # "Let n = 100" and "with eta = 1/T" pick one value of a parameter, where "let c = 2x" names a new quantity.
        is_a_choice = (
            equation is not None
            and cue is not Cue.DEFINE
            and (not keys_in(equation[1].nodes) or _are_parameters(names))
        )
        sets_the_scene = cue is Cue.WHERE and mention is self.passage.mentions[0]
        is_in_a_scene = mention.is_in_a_scene and clause.kind == "relation"
        is_in_a_scene &= equation is None or is_a_choice or sets_the_scene
        is_example = is_a_choice and frame.is_running_text and all(name.is_plain for name in names)
        is_one_value = is_example or (is_a_choice and not keys - {names[0].key} and frame.block.is_proof)
        # Under a heading of its own, "let r < 1" opens a case, where "let r > 0" only says what r is.
        is_a_case = frame.has_items and not equation and _narrows(clause) and not _are_parameters(names)
        is_a_case |= _narrows(clause) and mention.before.endswith(" consider ")
        is_passing = is_in_a_scene or is_a_case or is_one_value
        region = self._region(
            cue,
            names,
            keys,
            is_passing=is_passing,
            is_standing=_is_standing(clause, names, equation),
        )
        if is_example and region is frame.paper:
            region = frame.region
        has_a_law = any(self.scope.symbol(key, self.scope.now).has_law for key in keys)
        is_an_event = cue is Cue.IF or is_in_a_scene or (region is frame.case and frame.block.is_proof)
        is_an_event |= cue is Cue.ASSUME and (frame.is_on_an_event or has_a_law)
        # An induction hypothesis holds at one index, as an event does at one outcome.
        is_an_event |= cue is Cue.ASSUME and "induct" in f"{self.passage.previous.words} {self.passage.words}"
        guards = [Fact(tree, habits, stated(tree)) for tree in reading.conditions] if reading else []
        variables = reading.quantified if reading else frozenset()
        used = self.variables & free_letters(clause)
        # "For all i in S, assume x_i > 0" outlasts the sentence, and takes the range of i with it.
        if (
            region is not self.local
            and cue in (Cue.ASSUME, Cue.LET, Cue.WHERE)
            and not any(n.latex in used for n in names)
        ):
            guards += [
                f
                for f in self.local.suppositions
                if f.keys & used or (f.formula and not f.keys & self.variables)
            ]
            variables |= used
        if equation:
            guards = [guard for guard in guards if _limits_a_definition(guard, clause, variables)]
        said = stated(clause, (reading.number,) if reading else ())
        is_passing = region is frame.case and (is_passing or cue in (Cue.ASSUME, Cue.IF, Cue.CHOOSE))
        model = Fact(
            None,
            habits,
            said,
            tuple(guards),
            variables,
            at_every_outcome=not is_an_event,
            is_passing=is_passing,
        )
        limits = [mention, *(other for other in self.passage.mentions if other.cue is Cue.FOR_ALL)]
        is_unclear = clause.kind == "relation" and not all(
            continuity.is_left_as_stated(m.after) for m in limits
        )
        return Introducer(self.scope, region, habits, replace(model, is_unclear=is_unclear))

    def _give_properties(
        self, introducer: Introducer, mention: Mention, clause: Tree, names: Sequence[Name]
    ) -> None:
        passage = self.passage
        later = passage.mentions[passage.mentions.index(mention) + 1 :]
        if mention.after == " and " and later and re.match(" (be|are) ", later[0].after):
            mention, *later = later  # as in "let $p$ and $q$ be"
        read = list(takewhile(lambda other: other.formula in passage.inline, later[:_MOST_PARAMETERS]))
        runs = [*(other.before for other in later[: len(read) + 1]), (later or [mention])[-1].after]
        words = "$".join(runs[: len(read) + 1]) + "$ " * (len(read) < len(later))
        formulas = [passage.inline[other.formula] for other in read]
        given = introducer.give_properties(clause, names, words, formulas)
        passage.understood |= {(mention.formula, pattern) for pattern in given}

    def _give_independence(self, introducer: Introducer, mention: Mention, subject: Tree) -> None:
        """Of a list, of a family, or of both in "let $X$ and $Y$ be independent"."""
        passage = self.passage
        if mention.shared and re.fullmatch(" (, |, and |and )", mention.after):
            return
        earlier = passage.mentions[: passage.mentions.index(mention)]
        listed = list(takewhile(lambda other: other.shared, reversed(earlier)))
        other = passage.inline.get(listed[0].formula) if listed else None
        if other is not None and other.kind == subject.kind == "letter":
            if not _PLAINLY_INDEPENDENT.match(mention.after):
                return
            subject = parsed(f"{other.latex}, {subject.latex}", introducer.habits, subject.at)
            listed = listed[1:]
        introducer.suppose(subject, property="independent")
        if subject.kind != "letter" and not listed:
            passage.understood.add((mention.formula, _INDEPENDENT))

    def _describe(
        self, introducer: Introducer, mention: Mention, clause: Tree, names: Sequence[Name], cue: Cue | None
    ) -> None:
        passage, phrase = self.passage, mention.description
        is_supposed = cue in SUPPOSING or cue is Cue.DEFINE
        sides = clause.args if clause.kind == "relation" else (clause,)
        subject = next((side for side in sides if forms.names_in(side, introducer.habits)), None)
        if phrase and subject and not hedges.DENIAL.search(phrase):
            is_told = (
                (is_supposed or cue is None)
                and mention.is_in_own_voice
                and not hedges.QUALIFIES.search(mention.after[:60])
                and f"{phrase} or " not in mention.after
            )
            given = introducer.describe(subject, names, phrase, mention.after, with_facts=is_told)
            passage.understood |= {
                (mention.formula, pattern) for pattern in given or () if mention.after != " and "
            }
            is_limited = " given " in mention.after or "condition" in mention.after
            if is_told and given is not None and patterns.INDEPENDENT.search(phrase) and not is_limited:
                self._give_independence(introducer, mention, subject)
        if is_supposed and mention.is_in_own_voice and properties.is_subject(mention.before):
            self._give_properties(introducer, mention, clause, names)
        if is_supposed and (not mention.is_plainly_described or cue is Cue.EXISTS):
            introducer.suppose(None)
        is_explained = bool(
            patterns.DESCRIBED_AFTER.match(mention.after) or patterns.ABBREVIATES.match(mention.after)
        )
        later = (
            passage.mentions[passage.mentions.index(mention) + 1 :][:_MOST_DESCRIBING_FORMULAS] * is_explained
        )
        about = {
            letter
            for m in later
            if m.formula in passage.inline
            for letter in free_letters(passage.inline[m.formula])
        }
        members = (passage.inline.get(m.formula) for m in later if m.cue is Cue.FOR_ALL)
        subjects = {name.latex for name in names}  # a set does not depend on what runs over it
        about -= {
            t.args[0].latex for t in members if t and t.signs == (r"\in",) and t.args[1].latex in subjects
        }
        said = " ".join(passage.inline[m.formula].latex for m in later if m.formula in passage.inline)
        # Nor does a function depend on the x of "with f(x) > 0".
        about -= {
            x for subject in subjects for x in re.findall(rf"(?<!\w){re.escape(subject)}\((\w)\)", said)
        }
        if processes.process_of(clause):  # the i of "X_1, ..., X_n with X_i > 0" only runs over the family
            trees = [passage.inline[m.formula] for m in later if m.formula in passage.inline]
            about -= processes.indices_in(trees, {name.key for name in names})
        is_particular = cue is Cue.EXISTS or (
            is_supposed and cue is not Cue.FOR_ALL and bool(patterns.SINGLES_OUT.search(phrase))
        )
        for name in names:
            own = {name.latex, *(argument.latex for argument in name.arguments)}
            behind = (
                frozenset(x for x in about if is_usually(Custom.INDEX, x) or (name.is_plain and is_supposed))
                - own
            )
            is_from_data = (
                is_explained
                and bool(patterns.FROM_DATA.search(mention.after))
                and not _is_a_count(name, introducer)
            )
            symbol = Symbol(
                is_random=is_from_data, is_particular=is_particular and name.is_plain, depends_on=behind
            )
            introducer.note(name.key, symbol)


def _is_a_count(name: Name, introducer: Introducer) -> bool:
    return name.latex.islower() and name.key in introducer.habits.paper.counts


def _are_parameters(names: Sequence[Name]) -> bool:
    """Whether these letters usually keep one meaning through a paper."""
    letters = [name.latex for name in names]
    return bool(names) and all(
        letter == "n" or (is_usually(Custom.PARAMETER, letter) and not is_usually(Custom.INDEX, letter))
        for letter in letters
    )


def _narrows(clause: Tree) -> bool:
    """Whether it is one inequality that says more than that something is positive."""
    is_positive = clause.signs in ((">",), (r"\ge",)) and clause.args[1].latex == "0"
    return len(clause.signs) == 1 and clause.signs[0] in ("<", ">", r"\le", r"\ge") and not is_positive


def _is_standing(clause: Tree, names: Sequence[Name], equation: tuple[Name, Tree] | None) -> bool:
    """A letter with a hat or an index is seldom used for something else, and a parameter keeps its usual range."""
    are_decorated = bool(names) and not any(re.fullmatch(r"\\?[A-Za-z]+", name.head) for name in names)
    if equation:
        return are_decorated and bool(keys_in(equation[1].nodes))
    numerals = {part.text for part in clause.subtrees() if part.kind == "number"}
    return (are_decorated or _are_parameters(names)) and numerals <= {"0", "1"}


def _limits_a_definition(guard: Fact, definition: Tree, variables: frozenset[str]) -> bool:
    """With "for x > 0", `f(x) = x` defines f in part. The range of an index or of a parameter limits nothing."""
    formula, arguments = guard.formula, free_letters(definition.args[0])
    if formula is None or not guard.keys & arguments:
        return formula is not None and not guard.keys & variables
    if formula.signs not in ((r"\in",), ("=",)) or formula.args[0].latex not in arguments:
        return True
    members = formula.args[1]
    is_interval = members.is_group("(", "[") and bool(members.args) and len(members.args[0].items()) == 2
    return is_interval or (formula.signs == ("=",) and members.kind != "list")
