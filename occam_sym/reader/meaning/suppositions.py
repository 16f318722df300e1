"""Files what one sentence supposes, each piece in the region in which it lasts.

A clause with a word that is not understood adds no fact. It is noted as a supposition in words, which keeps the
results under it from being used elsewhere.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from occam_sym.reader.meaning import forms, patterns, scenes
from occam_sym.reader.meaning.descriptions import describe, note_bounded_differences
from occam_sym.reader.meaning.facts import MEASURABLE, Fact, Symbol, evidence
from occam_sym.reader.meaning.introductions import Introducer, stated
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.lifetimes import are_parameters, introducer_for, region_for
from occam_sym.reader.meaning.names import Name, free_letters, keys_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.meaning.readings import Reading, parsed
from occam_sym.reader.meaning.roles import DEFINING
from occam_sym.reader.meaning.sentences import SUPPOSING, Mention
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import as_text

_SIGMA_ALGEBRAS = r"(sub )?\$ (algebra|field)s"
_ANY_NUMBER = re.compile(r"\b(for|all|any|every|each) ((fixed|real|numbers?|constants?|integers?) )*$")
_ANY_DRAW = re.compile(r"\b(random( variables?)?|stopping times?) $")
_MAY_BE_DRAWN = re.compile(r" ?[,(] (possibly|which may be) random ")
_ARE_DRAWN = re.compile(r" (be|are) (\w+ ){0,3}random variables ")
_MAY_DEPEND = re.compile(r" (, )?((that|which) (may )?depends?|(possibly )?depending) on ")
_NOTHING_MORE = re.compile(r" ?(, )?(\$|$|(we (have|get|obtain)|it holds that|one has) )")
_OWN_ENTRIES = re.compile(r"([a-z])=\(\1_1,(?:\1_2,)?\\dots,\1_([a-zA-Z])\)")


def _give_each_its_law(introducer: Introducer, clause: Tree, names: Sequence[Name]) -> bool:
    r"""Spell `X_1, \dots, X_n \sim P` out for each member, if P is a law that has a name."""
    is_a_family = clause.signs == (r"\sim",) and any(member.is_dots for member in clause.args[0].items())
    return is_a_family and bool(
        introducer.give_properties(clause.args[0], names, " is $ distributed ; ", clause.args[1:])
    )


def _are_drawn_independently(mention: Mention) -> bool:
    r"""Whether the words around `X_i \sim P` say so, or a label on its sign."""
    is_labelled = re.search(
        r"\\(overset|stackrel)\W*(\\\w+ ?\{)?i\.? ?i\.? ?d", as_text(mention.formula.tokens)
    )
    return bool(is_labelled or patterns.DRAWN_INDEPENDENTLY.search(f"{mention.before}${mention.after}"))


def _is_any_number(mention: Mention, clause: Tree) -> bool:
    r"""Whether it only calls numbers real or bounds them by a numeral, as in "for all $s, t \ge 0$"."""
    is_a_bound = clause.signs in ((">",), (r"\ge",)) and clause.args[1].kind == "number"
    is_a_bound |= clause.signs == (r"\in",) and clause.args[1].latex == r"\mathbb{R}"
    is_bare = _ANY_NUMBER.search(mention.before) and _NOTHING_MORE.match(mention.after)
    return bool(is_a_bound and is_bare) and not mention.is_restricting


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
                for clause in forms.clauses_of(
                    self._as_an_equation(mention, tree) or self._as_a_vector(mention, tree)
                ):
                    self._inline(mention, clause)
        for first, second in pairwise(passage.mentions):
            note_bounded_differences(passage, first, second)

    def _as_an_equation(self, mention: Mention, tree: Tree) -> Tree | None:
        r"""Read "let $S$ denote $\sum_i X_i$" as "let $S = \sum_i X_i$"."""
        passage = self.passage
        later = passage.mentions[passage.mentions.index(mention) + 1 :]
        value = (
            passage.inline.get(later[0].formula) if later and mention.after in (" denote ", " be ") else None
        )
        if value is None or mention.cue is not Cue.LET or tree.kind != "letter" or value.signs:
            return None
        is_whole = re.match(r" ([.;] |(, )?and let |$)", later[0].after)
        if not is_whole or not any(part.text == "sum" for part in value.subtrees()):
            return None
        return parsed(f"{tree.latex} = {value.latex}", passage.formulas.habits(mention.formula), tree.at)

    def _as_a_vector(self, mention: Mention, tree: Tree) -> Tree:
        r"""In "let $p = (p_1, \dots, p_n)$ be a probability vector", the equation only gives the length."""
        listed = _OWN_ENTRIES.fullmatch(tree.latex)
        if not (
            listed
            and re.match(" (and |be (an? )?probability vector)", mention.after)
            and "probability vector" in self.passage.words
        ):
            return tree
        habits = self.passage.formulas.habits(mention.formula)
        return parsed(rf"{listed[1]} \in \mathbb{{R}}^{listed[2]}", habits, tree.at)

    def _in_words(self) -> None:
        """Note a supposition that only words state, such as "by symmetry", so that results under it stay there."""
        passage, states = self.passage, self.passage.formulas.states
        runs = [m.before for m in passage.mentions if not (m.cue in SUPPOSING and states(m.formula))]
        runs.append(passage.mentions[-1].after if passage.mentions else passage.words)
        if found := next(
            (match[1] for run in runs for match in scenes.SUPPOSED_IN_WORDS.finditer(run)), None
        ):
            lasts = bool(scenes.LASTS.match(found)) and not self.frame.is_running_text
            region = region_for(passage, self.variables, Cue.ASSUME, [], frozenset()) if lasts else self.local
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
            describe(self.passage, introducer, mention, clause, names, cue)
        if not is_filed and clause.signs[:1] in forms.MATRIX_ORDERS:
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
        if equation and mention.describes and equation[0].points:
            # The "with f(0) = 0" of "let f be convex with f(0) = 0" is one more fact about f.
            mention.is_restricting = not any(point.is_plain_letter for point in equation[0].points)
            equation = None if mention.is_restricting else equation
        clause = forms.first_link(clause) if equation else clause
        names = (
            signature[0] if signature else [equation[0]] if equation else forms.subjects_of(clause, habits)
        )
        is_statement = self.passage.formulas.states(mention.formula) and not signature
        if not (names or is_statement):
            return
        if cue is Cue.FOR_ALL and are_parameters(names) and self._only_defines():
            cue = Cue.LET  # as in "for any delta > 0, let c = 1/delta"
        introducer = introducer_for(
            self.passage, self.variables, mention, clause, cue, names, equation, reading
        )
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
            if self._is_of_sigma_algebras(mention, clause):
                for side in clause.args:
                    introducer.note(side.text, Symbol(is_random=True))
                pair = parsed(", ".join(side.latex for side in clause.args), habits, clause.at)
                introducer.suppose(pair, property=MEASURABLE)
                self.passage.understood.add((mention.formula, _SIGMA_ALGEBRAS))
            elif not _give_each_its_law(introducer, clause, names):
                introducer.suppose(clause)
            for name in names if cue is Cue.FOR_ALL and _is_any_number(mention, clause) else ():
                is_random = self.scope.symbol(name.key, self.scope.tick()).is_random
                if name.is_plain and len(name.latex) == 1 and name.latex.islower() and not is_random:
                    introducer.note(name.key, Symbol(introducer.said(f"{name.latex} is fixed")))
            for name in names if self._is_called_random(mention) else ():
                introducer.note(name.key, Symbol(is_random=True))
            for name in names if cue is Cue.FOR_ALL and _MAY_DEPEND.match(mention.after) else ():
                introducer.note(name.key, Symbol(may_depend_on_data=True))
            if clause.signs[:1] == (r"\sim",) and not self._is_given_a_range(r"\sigma"):
                introducer.note_deviation(clause.args[1])
            if clause.signs[:1] == (r"\sim",) and _are_drawn_independently(mention):
                introducer.suppose(clause.args[0], property="independent")
                self.passage.understood.add((mention.formula, "independent(ly)?|i i d|iid"))
        if names and not reading:
            describe(self.passage, introducer, mention, clause, names, cue)

    def _is_called_random(self, mention: Mention) -> bool:
        """As in "any random $s > 0$" and "let $s > 0$ and $X$ be random variables", but not "and $X, Y$ be"."""
        mentions = self.passage.mentions
        later = mentions[mentions.index(mention) + 1 :] if mention.after == " and " else ()
        if later and _ARE_DRAWN.match(later[0].after):
            other = self.passage.inline.get(later[0].formula)
            return other is not None and len(other.latex) == 1
        is_said = _ANY_DRAW.search(mention.before) or _MAY_BE_DRAWN.match(mention.after)
        return mention.cue is Cue.FOR_ALL and bool(is_said)

    def _is_of_sigma_algebras(self, mention: Mention, clause: Tree) -> bool:
        r"""As in "let $G \subseteq F$ be $\sigma$-algebras", where the smaller is a function of the larger."""
        later = self.passage.mentions[self.passage.mentions.index(mention) + 1 :]
        is_nested = clause.signs in ((r"\subset",), (r"\subseteq",)) and all(
            a.kind == "letter" for a in clause.args
        )
        words = f"{later[0].before}${later[0].after}" if later else ""
        return is_nested and bool(re.match(rf" be (two )?{_SIGMA_ALGEBRAS} ", words))

    def _is_given_a_range(self, letter: str) -> bool:
        trees = [tree for tree in self.passage.inline.values() if tree.signs]
        return any(member.latex == letter for tree in trees for side in tree.args for member in side.items())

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
        earlier = self.passage.mentions[: self.passage.mentions.index(mention)]
        said = [self.passage.inline[m.formula] for m in earlier if m.formula in self.passage.inline]
        if cue is Cue.LET and not is_bare and any(names[0].key in keys_in(tree.nodes) for tree in said):
            return False  # as in "let X_1, ..., X_n be independent, and let n > 1"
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
