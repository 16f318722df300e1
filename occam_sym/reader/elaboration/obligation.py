"""One step, with the facts that are chosen for it, as one problem for the kernel."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from occam_sym.reader.elaboration import (
    doubtful,
    filtrations,
    norm_laws,
    premises,
    presuppositions,
    refitting,
    samples,
)
from occam_sym.reader.elaboration.elaborating import MISFIT, Choices, Knowledge, Learnt
from occam_sym.reader.elaboration.elaborator import Elaborator
from occam_sym.reader.elaboration.naming import Naming
from occam_sym.reader.elaboration.place import OUTCOME_AT_HAND, Place
from occam_sym.reader.elaboration.statements import NO_COMPARISON
from occam_sym.reader.elaboration.subscripts import is_open_range, share_ranges
from occam_sym.reader.elaboration.symbols import NOT_REAL
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.facts import Declarations, Definition, Fact
from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.binding import bound_over, for_all
from occam_sym.terms.binding import replace as substituted
from occam_sym.terms.declarations import MAX_DEPTH, MAX_SIZE
from occam_sym.terms.problem import Law, Problem
from occam_sym.terms.term import OUTCOME, SAMPLE, TRUE, Term, all_of, any_of, apply, conjuncts, subterms

_MOST_PASSES, _MOST_DOUBTED = 60, 4


@dataclass(frozen=True)
class Obligation:
    problem: Problem
    # Where each assumption, each `Integer(n)` and each law's variable comes from.
    sources: Mapping[Term, tuple[Evidence, ...]]
    reading: tuple[Evidence, ...]  # the sorts and definitions on which the reading of the claim rests
    atoms: Mapping[str, str]  # the LaTeX of each name in the problem
    facts: tuple[Fact, ...] = ()  # those of the chosen facts that are in the problem
    conditions: tuple[Term, ...] = ()  # of the step's row, which the claim has as its antecedent
    remarks: tuple[Term, ...] = ()
    needs: tuple[str, ...] = ()  # what a proof of the problem leaves to be said in words
    undeclared: Mapping[str, str] = field(default_factory=dict)  # the claim's symbols, to `real` or `atom`
    is_exact: bool = False  # whether every model of the problem is one of the step
    doubt: str = ""  # why no witness counts
    folded: tuple[Definition, ...] = ()  # those that could yet be unfolded
    # Templates that may be meant as fixed, to their LaTeX.
    loose: Mapping[str, str] = field(default_factory=dict)
    may_spell_out: bool = False  # whether it has divergences or conditioning, which `Choices` can spell out
    arrays: frozenset[str] = frozenset()  # the LaTeX of its vectors and matrices


def obligation_of(
    situation: Situation, facts: Sequence[Fact] = (), choices: Choices | None = None
) -> Obligation:
    """The obligation of a step. Raises `Unread` if the step has no safe reading; a fact that has none is left out."""
    choices = choices or Choices()
    try:
        return _with_fitting_sorts(situation, facts, choices)
    except Unread as fault:
        for sorts in refitting.supposed_sorts(situation) if fault.cause == MISFIT else ():
            with suppress(Unread):
                return _settled(situation, facts, replace(choices, sorts=sorts)).obligation()
        if fault.cause in doubtful.CAUSES:
            with suppress(Unread):
                return _with_fitting_sorts(situation, facts, replace(choices, allows_doubtful_parts=True))
        raise


def _with_fitting_sorts(situation: Situation, facts: Sequence[Fact], choices: Choices) -> Obligation:
    faults: list[Unread] = []
    for trusted, chosen in _with_less_trust(situation, choices):
        try:
            return _settled(trusted, facts, chosen).obligation()
        except Unread as fault:
            faults.append(fault)
            if fault.cause not in (MISFIT, NOT_REAL):
                break
    # The later tries leave out stated sorts, so their faults would not match what the text says.
    with_stated_sorts = faults[:2]
    raise with_stated_sorts[-1]


def _with_less_trust(situation: Situation, choices: Choices) -> Iterator[tuple[Situation, Choices]]:
    """The situation, and then versions that drop sorts from far away, since papers reuse letters without a word."""
    doubting = replace(choices, trusts_section=False)
    yield situation, choices
    yield situation, doubting
    letters = {letter.rstrip("_") for letter in keys_in(situation.claim.nodes)}
    remote = [
        template
        for template, sort in situation.sorts.items()
        if sort.name in ("vector", "matrix", "set") and not sort.is_near(situation.claim.at)
        if re.split(r"[_^(\[]", template)[0] in letters
    ]
    for dropped in [*([template] for template in remote[:_MOST_DOUBTED]), *[remote] * (len(remote) > 1)]:
        sorts = {template: sort for template, sort in situation.sorts.items() if template not in dropped}
        yield from ((replace(situation, sorts=sorts), chosen) for chosen in (choices, doubting))


def check_readable(tree: Tree, habits: Habits, declared: Declarations, *, is_statement: bool) -> None:
    """Raises `Unread` unless a declaration's formula can be read."""
    known = Knowledge()
    for _ in range(_MOST_PASSES):
        state = Elaborator(Situation(tree, habits, declared), Choices(), known)
        try:
            (state.formula if is_statement else state.value)(tree, Place(habits))
        except Learnt:
            continue
        return


def _settled(situation: Situation, facts: Sequence[Fact], choices: Choices) -> "_Pass":
    """Reads the step again and again, until a pass learns nothing new of its symbols."""
    known, facts = Knowledge(dict(choices.sorts)), list(facts)
    for _ in range(_MOST_PASSES):
        before = known.size()
        try:
            found = _Pass(Elaborator(situation, choices, known), facts)
        except Learnt:
            continue
        if known.size() == before:
            return found
    raise Unread(MISFIT, "the sorts of its symbols cannot be settled", situation.claim.at)


class _Pass:
    def __init__(self, state: Elaborator, facts: Sequence[Fact]) -> None:
        self.state, self.situation = state, state.situation
        self.doubt = self.situation.doubt
        self.conditions: list[Term] = []
        self.claim = self._claim()
        self.supposed = [sort.evidence.fact for sort in state.choices.sorts.values()]
        self.doubt = state.doubt or self.doubt or "".join(f"it is not said that {s}" for s in self.supposed)
        self.reading = [*state.sorts_used.values(), *(definition.evidence for definition in state.unfolded)]
        self.undeclared, self.loose, self.unbounded = (
            dict(state.undeclared),
            dict(state.loose),
            dict(state.unbounded),
        )
        self.presupposed = [
            *presuppositions.of_claim(state, self.claim),
            *norm_laws.of_claim(state, self.claim),
        ]
        self.assumed: list[tuple[Term, tuple[Evidence, ...], Fact | None]] = []
        self.laws: list[tuple[Law, Evidence]] = []
        state.in_claim = False
        reader = premises.Premises(state, self.claim)
        for fact in facts:
            unfolded, state.unfolded = state.unfolded, {}
            try:
                if fact.property == "law" and fact.formula:
                    self.laws.append((reader.law(fact, fact.formula), fact.evidence))
                else:
                    formulas = reader.formulas(fact)
                    behind = (fact.evidence, *(definition.evidence for definition in state.unfolded))
                    self.assumed += [
                        (formula, behind, fact) for formula in formulas if _is_within_limits(formula)
                    ]
            except Unread:
                if fact.evidence.basis == "declared" and fact.keys & keys_in(self.situation.claim.nodes):
                    self.doubt = self.doubt or f"the assumption {fact.evidence.fact} does not fit this step"
            state.unfolded |= unfolded
        self.remarks = self._readable(self.situation.remarks, Place(self.situation.habits))

    def _claim(self) -> Term:
        state, tree = self.state, self.situation.claim
        indices, place = premises.class_indices(
            state, [tree, *self.situation.conditions], Place(self.situation.habits)
        )
        if not self.situation.is_step:
            return state.code(state.value(tree, place))
        if state.choices.spells_out and filtrations.is_random_itself(tree):
            place = place.drawing(OUTCOME_AT_HAND)
        claim = state.formula(tree, place)
        if claim is TRUE:
            raise Unread(NO_COMPARISON, "it only names a type: mark it `skip`", tree.at)
        for alternatives in _alternatives(self.situation.conditions):
            if len(found := self._readable(alternatives, place)) == len(alternatives) and TRUE not in found:
                self.conditions.append(any_of(found))
        claim = apply("Implies", all_of(self.conditions), claim) if self.conditions else claim
        if not _is_within_limits(claim):
            raise Unread(
                "a long formula", f"a step has at most {MAX_SIZE:,} symbols, {MAX_DEPTH} deep", tree.at
            )
        if OUTCOME.name in claim.free:
            claim = Term("ForAll", [OUTCOME, SAMPLE, claim])
            self.conditions = [part for part in self.conditions if OUTCOME.name not in part.free]
        self.conditions *= not indices
        return indices.bind("ForAll", claim) if indices else claim

    def _readable(self, trees: Sequence[Tree], place: Place) -> list[Term]:
        found = []
        for tree in trees:
            try:
                found.append(self.state.formula(tree, place))
            except Unread:
                self.doubt = self.doubt or "a remark beside the step may rule this out, and could not be read"
        return found

    def obligation(self) -> Obligation:
        state = self.state
        assumed = [*self.assumed, *((formula, (said,), None) for formula, said in self.presupposed)]
        customs = samples.of_claim(state, self.claim, [(formula, fact) for formula, _, fact in self.assumed])
        assumed += [(formula, (said,), None) for formula, said in customs]
        implied = presuppositions.of_distributions(state, [self.claim, *(formula for formula, *_ in assumed)])
        assumed += [(formula, (said,), None) for formula, said in implied]
        formulas = [formula for formula, *_ in assumed]
        assumed += [
            (formula, (said,), None)
            for formula, said in presuppositions.of_sizes(state, [self.claim, *formulas])
        ]
        for formula in (self.claim, *formulas):
            share_ranges(state, formula)
        share_ranges(state, all_of([self.claim, *formulas]) if self.situation.is_step else self.claim)
        same = state.identified()
        claim = substituted(self.claim, same)
        if same:
            state.written |= {
                substituted(term, same): latex for term, latex in state.written.items() if term.args
            }
        parts = [
            (part, said, fact)
            for formula, said, fact in assumed
            for part in conjuncts(substituted(formula, same))
        ]
        kept = premises.bearing_on(claim, [part for part, _, _ in parts], [law for law, _ in self.laws])
        parts = [row for row in parts if row[0] in kept]
        laws = [(law, said) for law, said in self.laws if law.variable in kept]
        remarks = [substituted(remark, same) for remark in self.remarks]
        law_terms = [_law_as_formula(law) for law, _ in laws]
        naming = Naming(state, [claim, *(part for part, _, _ in parts), *law_terms], remarks)
        sources: dict[Term, tuple[Evidence, ...]] = {}
        for part, behind, _ in parts:
            sources.setdefault(naming.plain(part), behind)
        whole = [part for part in sources if part.op == "Integer" and part.args[0].op == "var"]
        plain_laws = {_law_from(naming.plain(_law_as_formula(law))): said for law, said in laws}
        problem = Problem(
            naming.plain(claim),
            tuple(part for part in sources if part not in whole),
            frozenset(part.args[0].name for part in whole),
            tuple(plain_laws),
        )
        needs = [f"{latex} is fixed" for latex in state.choices.fixed.values()] + self.supposed
        if state.commuted and self.situation.claim.signs == ("=",):
            needs.append(f"{' and '.join(state.commuted)} are numbers")
        needs += [f"{name} is a factor" for name in state.applied]
        needs += state.supposed_ranges
        if presuppositions.depends_on_finiteness(claim):
            needs += [f"{latex} is finite" for latex in self.unbounded.values()]
        bound = {state.written.get(variable) for variable, _ in bound_over(claim)}
        is_shadowed = any(
            state.written.get(t) in bound for t in subterms(claim) if t.op == "var" and t.name in claim.free
        )
        # Two ranges that the text leaves open may be the same set.
        has_open_ranges = len({term for term in subterms(claim) if is_open_range(term)}) > 1
        hidden = {
            latex: kind
            for latex, kind in state.undeclared.items()
            if latex == "e" or (kind == "atom" and latex in naming.unexplained)
        }
        return Obligation(
            problem,
            sources | {law.variable: (said,) for law, said in plain_laws.items()},
            tuple(dict.fromkeys(self.reading)),
            naming.atoms,
            tuple(dict.fromkeys(fact for _, _, fact in parts if fact)),
            tuple(naming.plain(substituted(condition, same)) for condition in self.conditions),
            tuple(map(naming.plain, remarks)),
            tuple(needs),
            self.undeclared | hidden,
            not state.inexact and not is_shadowed and not has_open_ranges and not needs,
            self.doubt,
            tuple(state.folded),
            self.loose,
            state.may_spell_out,
            frozenset(latex for term, latex in state.written.items() if "[]" in term.name),
        )


def _is_within_limits(term: Term) -> bool:
    return term.depth <= MAX_DEPTH and term.size <= MAX_SIZE


def _alternatives(conditions: Sequence[Tree]) -> list[list[Tree]]:
    """Group the conditions of which each is enough by itself, as in "for x = 0 and x = 1"."""
    groups: dict[object, list[Tree]] = {}
    for condition in conditions:
        sign = condition.signs[0] if len(condition.signs) == 1 else ""
        direction = {r"\le": "<", r"\ge": ">"}.get(sign, sign)
        is_range = direction in ("<", ">", "=", r"\in") and not keys_in(condition.args[1].nodes)
        groups.setdefault((condition.args[0].latex, direction) if is_range else condition, []).append(
            condition
        )
    return list(groups.values())


def _law_as_formula(law: Law) -> Term:
    """One closed formula, so that a law is named as an assumption is."""
    formula = apply(
        "Binomial", Term("random", [law.variable.args[-1], SAMPLE, law.variable]), law.trials, law.rate
    )
    return for_all(law.indices, formula)


def _law_from(formula: Term) -> Law:
    indices = []
    while formula.op == "ForAll":
        indices.append((formula.args[0], formula.args[1]))
        formula = formula.args[2]
    return Law(formula.args[0].args[2], formula.args[1], formula.args[2], tuple(indices))
