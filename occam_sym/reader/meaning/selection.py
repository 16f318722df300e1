"""Picks, of all that is in scope at a step, what may bear on it."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, takewhile

from occam_sym.reader.meaning import definedness
from occam_sym.reader.meaning.asymptotics import holds_in, place_of
from occam_sym.reader.meaning.chances import add_up_to
from occam_sym.reader.meaning.contents import functions_in, uses_in
from occam_sym.reader.meaning.discourse import Discourse
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.facts import Declarations, Definition, Fact, Sort, evidence
from occam_sym.reader.meaning.forms import equated
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import Name, keys_in
from occam_sym.reader.meaning.notations import customary_facts, definitions_of_duals
from occam_sym.reader.meaning.orders import order_of
from occam_sym.reader.meaning.own_means import facts_of_subscripts
from occam_sym.reader.meaning.properties import POINTS
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.meaning.relevance import by_relevance
from occam_sym.reader.meaning.results import LIMITED
from occam_sym.reader.meaning.scope import Entry
from occam_sym.reader.meaning.situation import Piece, Situation
from occam_sym.reader.meaning.vicinity import lapsed
from occam_sym.reader.notation.syntax import Tree

MOST_HYPOTHESES, MOST_RESULTS, MOST_DEFINITIONS = 24, 6, 16
_MOST_LEMMAS, _MOST_CITED, _MOST_OF_A_SYMBOL, _MOST_NEW_SYMBOLS = 2, 6, 4, 4
_MOST_IN_DOUBT = 10
_GENERIC = "a constant in it may change from one place to the next"


def situation_of(discourse: Discourse, reading: Reading) -> Situation:
    selection = _Selection(discourse, reading)
    strict = selection.situation()
    strict = replace(strict, by_chance=_by_chance(discourse, reading, strict))
    is_checked = reading.role in ("derived", "statement") and reading.is_step
    if is_checked and reading.restated:
        restated = _Selection(discourse, replace(reading, tree=reading.restated)).situation()
        strict = replace(strict, restated=restated)
    return replace(strict, lenient=selection.lenient(strict)) if is_checked else strict


def _by_chance(discourse: Discourse, reading: Reading, situation: Situation) -> frozenset[Evidence]:
    stated = (fact.evidence for fact in situation.results if fact.evidence.steps and not fact.property)
    premises = {said: chance for said in stated if (chance := discourse.steps[said.steps[0]].chance)}
    is_sure = reading.chance is None or add_up_to(list(premises.values()), reading.chance)
    return frozenset(() if is_sure else premises)


class _Selection:
    def __init__(self, discourse: Discourse, reading: Reading) -> None:
        self.discourse, self.reading = discourse, reading
        self.scope, self.time, self.declared = discourse.scope, reading.time, reading.declared
        self.definitions: dict[Definition, None] = {}
        self.keys: dict[str, None] = {}
        self.constrained = _constrained(self.declared)
        self.in_doubt: set[Evidence] = set()
        self._uses: set[tuple[str, bool]] = set()

    def situation(self) -> Situation:
        reading = self.reading
        self._reach([reading.tree, *reading.conditions])
        own, own_definitions = set(self.keys), list(self.definitions)
        cited = list(islice(self._cited(), _MOST_CITED))
        found = [
            *customary_facts(reading.tree, reading.habits),
            *self._results(own)[:MOST_RESULTS],
            *self._lemmas(own),
        ]
        self._reach(_formulas([*cited, *found]))
        hypotheses = [*self._hypotheses(own), *definitions_of_duals(reading.tree, reading.habits)]
        hypotheses += facts_of_subscripts(reading.tree, reading.habits)
        symbols = {key: self.scope.symbol(key, self.time) for key in self.keys}
        generic = {key for key, symbol in symbols.items() if symbol.is_generic}
        sure = [fact for fact in hypotheses if fact.evidence not in self.in_doubt]
        defined = [*definedness.of_the_chain(reading, self.discourse.steps)]
        defined += [*definedness.of_definitions(own_definitions), *self._defined_earlier(own, sure)]
        results = [*cited, *defined, *found]
        unguarded = {fact: _without_guards(fact, sure) for fact in results if not fact.keys & generic}
        regime = self.discourse.regimes.get(place_of(reading.tree.at))
        orders = (
            _without_guards(fact, sure)
            for fact in dict.fromkeys([*results, *hypotheses])
            if fact.formula and not fact.property and (order_of(fact.formula) or _bounds_with(fact, generic))
            if holds_in(self.discourse.regimes.get(place_of(fact.formula.at)), regime)
        )
        loose = (generic | reading.existential) & own
        return Situation(
            reading.tree,
            reading.habits,
            self.declared,
            reading.conditions,
            tuple(hypotheses),
            tuple(unguarded.values()),
            tuple(unguarded[fact] for fact in dict.fromkeys(cited) if fact in unguarded),
            tuple(self.definitions),
            self._sorts(),
            symbols,
            reading.remarks,
            frozenset(self.in_doubt - {fact.evidence for fact in cited}),
            reading.doubt or _GENERIC * bool(generic & own) or self._doubt_of_declared(own),
            self.discourse.agreements.has_general_norm(reading.formula.section),
            reading.is_step,
            regime,
            tuple(orders),
            frozenset(letter for letter in loose if _is_only_positive(letter, hypotheses)),
            reading.has_ranges_in_words,
        )

    def lenient(self, strict: Situation) -> Situation:
        own = keys_in(strict.claim.nodes)
        known = {
            (f.evidence.fact, f.variables) for f in (*strict.hypotheses, *strict.results) if not f.guards
        }
        old = [piece for key in sorted(own) for piece in lapsed(self.scope, key, self.time)]
        defined = {definition.name.template for definition in strict.definitions}
        definitions = [d for d in old if isinstance(d, Definition) and d.name.template not in defined]
        own = own.union(*(definition.keys for definition in definitions))
        near = self.discourse.vicinity.near(self.reading)
        facts = {
            fact.evidence.fact: replace(fact, guards=tuple(g for g in fact.guards if g.formula))
            for group in (near, [piece for piece in old if isinstance(piece, Fact)])
            for fact in islice(
                (f for f in group if _bears_on(f, own) and (f.evidence.fact, f.variables) not in known),
                _MOST_IN_DOUBT,
            )
            if self._is_usable(fact)
        }
        self.definitions |= dict.fromkeys(definitions)
        self._reach([*_formulas(facts.values()), *(definition.value for definition in definitions)])
        return replace(
            strict,
            hypotheses=(*strict.hypotheses, *(fact for fact in facts.values() if fact.is_hypothesis)),
            results=(*strict.results, *(fact for fact in facts.values() if not fact.is_hypothesis)),
            definitions=tuple(self.definitions),
            reasons=self.discourse.vicinity.reasons(self.reading),
            sorts=self._sorts(),
            symbols={key: self.scope.symbol(key, self.time) for key in self.keys},
            in_doubt=frozenset(
                [
                    *strict.in_doubt,
                    *self.in_doubt,
                    *(fact.evidence for fact in facts.values()),
                    *(d.evidence for d in definitions),
                ]
            ),
        )

    def _doubt_of_declared(self, own: set[str]) -> str:
        """To declare a symbol real does not deny what the words say of it. To assume something of it does."""
        is_open = self.reading.described & own - self.constrained and "expect" not in self.reading.marks
        return LIMITED * bool(is_open)

    def _reach(self, trees: Iterable[Tree]) -> None:
        """Adds the symbols of the trees, and through their definitions those behind them."""
        waiting = deque(trees)
        while waiting:
            tree = waiting.popleft()
            self.keys |= dict.fromkeys(sorted(keys_in(tree.nodes)))
            for key, is_called in sorted(uses_in(tree) - self._uses):
                self._uses.add((key, is_called))
                self.keys[key] = None
                for definition in self._definitions_of(key):
                    is_declared = definition.evidence.basis == "declared"
                    if bool(definition.name.brackets) == is_called and (
                        is_declared or len(self.definitions) < MOST_DEFINITIONS
                    ):
                        self.definitions[definition] = None
                        waiting.append(definition.value)

    def _definitions_of(self, key: str) -> list[Definition]:
        declared = [d for d in reversed(self.declared.definitions) if d.name.key == key]
        overruled = (
            {d.name.template for d in declared} | self.declared.free_families | self.declared.free.keys()
        )
        entries = self.scope.in_force(self.scope.generation(key, self.time).definitions, self.time)
        stated = (self._weighed(e) for e in entries if self.reading.number not in e.value.evidence.steps)
        return [
            *declared,
            *islice((d for d in stated if d.name.template not in overruled), _MOST_OF_A_SYMBOL),
        ]

    def _hypotheses(self, own: set[str]) -> list[Fact]:
        """First those about the step's own symbols, and then the ranges of the symbols that have come in."""
        found = dict.fromkeys(self.declared.facts)
        self._reach(_formulas(fact for fact in found if fact.keys & self.keys.keys()))
        for most_new_symbols in (_MOST_NEW_SYMBOLS, 0):
            near = {}
            for key in own if most_new_symbols else list(self.keys):
                entries = self.scope.in_force(self.scope.generation(key, self.time).hypotheses, self.time)
                for entry in islice(
                    (e for e in entries if self._is_usable(e.value) and not self._is_replaced(e)),
                    2 * _MOST_OF_A_SYMBOL,
                ):
                    new_symbols = entry.value.keys - entry.value.variables - self.keys.keys()
                    if len(new_symbols) <= most_new_symbols and entry.value not in found:
                        near[self._weighed(entry)] = (
                            len(new_symbols),
                            -entry.time,
                            entry.value.evidence.fact,
                        )
            chosen = sorted(near, key=near.__getitem__)[: MOST_HYPOTHESES // 2]
            found |= dict.fromkeys(chosen)
            self._reach(_formulas(chosen))
        return list(found)

    def _is_usable(self, fact: Fact) -> bool:
        subjects = {key for key in fact.keys if not is_usually(Custom.INDEX, key) or key in self.constrained}
        is_overruled = bool(subjects) and subjects <= self.constrained
        return self.reading.number not in fact.evidence.steps and not is_overruled

    def _is_replaced(self, entry: Entry[Fact]) -> bool:
        """A second rule for `x_{t+1}` is that of another method, and does not hold beside the first."""
        if (name := _rule_for(entry.value)) is None:
            return False
        generation, steps = self.scope.generation(name.key, self.time), self.discourse.steps
        others = self.scope.in_force(generation.hypotheses, self.time)
        # The running text of a later section may give its rule with no word that makes it a definition.
        claimed = (
            other
            for other in self.scope.in_force(generation.results, self.time)
            if other.region.spans[0][0] > entry.time
            if not any(block.is_proof for block in steps[other.value.evidence.steps[0]].within)
        )
        later = (
            _rule_for(other.value)
            for other in chain(takewhile(lambda o: o.time > entry.time, others), claimed)
        )
        return any(rule and rule.latex == name.latex for rule in later)

    def _weighed(self, entry: Entry[Piece]) -> Piece:
        """Return the entry's value, and note it if it is in doubt."""
        if self._is_in_doubt(entry):
            self.in_doubt.add(entry.value.evidence)
        return entry.value

    def _is_in_doubt(self, entry: Entry[Piece]) -> bool:
        """Whether the prose may have left the entry behind.

        A supposition of a case is in doubt after any sentence that is not understood. If the step's own sentence
        opens a scene, as "for a fractional solution" does, every bound outside its theorem is in doubt too.
        """
        piece, formula = entry.value, entry.value.formula if isinstance(entry.value, Fact) else None
        is_left = piece.is_passing and self.scope.is_broken(entry.time, self.time)
        if formula and entry.time < self.reading.scene_began and not entry.region.states_a_theorem:
            is_left |= not _only_says_what_it_is(formula) or bool(piece.evidence.steps)
        if isinstance(piece, Fact) and POINTS["<x>"] in piece.variables:  # it says what shape a function has
            times = (time for key in piece.keys for time in self.discourse.described_anew.get(key, ()))
            is_left |= any(entry.time < time < self.time for time in times)
        if isinstance(piece, Fact) and _is_about_a_law(piece):
            is_left |= self.scope.is_law_changed(entry.time, self.time)
        return is_left or piece.is_unclear or self.scope.is_renamed(entry.time, self.time)

    def _sorts(self) -> dict[str, Sort]:
        found: dict[str, Sort] = {}
        wholes = [
            form for key in self.keys if key.endswith("_") for form in (key[:-1], rf"\mathbf{{{key[:-1]}}}")
        ]
        applied = [key.partition(" ")[2] for key in self.keys if key.startswith(r"\nabla")]
        for key in (*self.keys, *wholes, *applied):
            for entry in self.scope.in_force(self.scope.generation(key, self.time).sorts, self.time):
                found.setdefault(*entry.value)
        claim = self.reading.tree
        if "|" in claim.latex and not re.search(r"\\(\||langle|top|nabla)", claim.latex):
            # A step that has only absolute values takes a Lipschitz function for one of numbers.
            said = evidence("the function takes numbers", claim.at, "inferred")
            found |= {point: Sort("number", said) for point in POINTS.values() if point in self.keys}
        return found

    def _cited(self) -> Iterator[Fact]:
        """What the step refers to, and the lines that the user has marked `cite`."""
        proving = {block.proves for block in self.reading.within} | set(self.reading.within)
        for label in self.reading.references:
            for entry in reversed(self.discourse.labelled.get(label, [])):
                if self.scope.holds(entry, self.time) and self.discourse.theorem_of.get(
                    entry.value
                ) not in proving - {None}:
                    yield entry.value
        steps = self.discourse.steps
        for entry in self._near(self.keys):
            if all("cite" in steps[number].marks for number in entry.value.evidence.steps):
                yield entry.value

    def _defined_earlier(self, own: set[str], sure: list[Fact]) -> Iterator[Fact]:
        """From the earlier results of the same proof or section, unless they are in doubt."""
        steps, block = self.discourse.steps, self.reading.within[-1]
        entries = (
            entry
            for entry in self._near(sorted(own))
            if all(
                steps[n].within[-1] is block and n < self.reading.number for n in entry.value.evidence.steps
            )
        )
        facts = (_without_guards(entry.value, sure) for entry in entries if not self._is_in_doubt(entry))
        return definedness.of_results(self.reading, own, facts)

    def _near(self, keys: Iterable[str]) -> list[Entry[Fact]]:
        found = (
            self.scope.in_force(self.scope.generation(key, self.time).results, self.time) for key in keys
        )
        return sorted(
            {entry for entries in found for entry in entries}, key=lambda e: (-e.time, e.value.evidence.steps)
        )

    def _results(self, own: set[str]) -> list[Fact]:
        return [self._weighed(entry) for entry in by_relevance(self.reading, own, self._near(sorted(own)))]

    def _lemmas(self, own: set[str]) -> Iterator[Fact]:
        """Results about any numbers, such as a bound on a logarithm, whose functions the step has."""
        functions = functions_in(self.reading.tree)
        for entry in islice(
            (
                entry
                for entry in self.scope.in_force(self.scope.general, self.time)
                if entry.value.formula is not None
                and entry.value.keys - entry.value.variables <= own | {"e"}
                and set() < functions_in(entry.value.formula) <= functions
            ),
            _MOST_LEMMAS,
        ):
            yield self._weighed(entry)


def _bears_on(fact: Fact, own: frozenset[str]) -> bool:
    keys = fact.keys - fact.variables
    return bool(keys & own) and len(keys - own) <= 1 + len(keys & own) // 2


def _constrained(declared: Declarations) -> set[str]:
    """The symbols of which the user has assumed something, so that the text's ranges for them no longer count."""
    return {key for fact in declared.facts if fact.property != "integer" for key in fact.keys}


def _is_about_a_law(fact: Fact) -> bool:
    parts = fact.formula.subtrees() if fact.formula else ()
    return fact.property == "independent" or any(p.text == "mean" or p.signs == (r"\sim",) for p in parts)


def _bounds_with(fact: Fact, constants: set[str]) -> bool:
    return bool(fact.keys & constants and fact.keys - constants)


def _is_only_positive(letter: str, hypotheses: Iterable[Fact]) -> bool:
    """Whether any positive number may be chosen for it."""
    said = (fact.formula.latex for fact in hypotheses if fact.formula and letter in fact.keys)
    return all(re.fullmatch(r"(\\?[A-Za-z]+'*,?)+>0", latex) for latex in said)


def _rule_for(fact: Fact) -> Name | None:
    equation = equated(fact.formula, fact.habits) if fact.formula and not fact.guards else None
    return equation[0] if equation and equation[0].indices else None


def _formulas(facts: Iterable[Fact]) -> Iterator[Tree]:
    return (part.formula for fact in facts for part in (fact, *fact.guards) if part.formula is not None)


def _without_guards(fact: Fact, hypotheses: list[Fact]) -> Fact:
    """Without the guards that are hypotheses of the step anyway."""
    met = [guard for guard in fact.guards if guard in hypotheses and not guard.keys & fact.variables]
    holds_always = fact.at_every_outcome and all(guard.at_every_outcome for guard in met)
    return replace(fact, guards=tuple(g for g in fact.guards if g not in met), at_every_outcome=holds_always)


def _only_says_what_it_is(formula: Tree) -> bool:
    """Whether it gives a sign, a space, or the range of the confidence parameter."""
    is_a_sign = formula.args[-1].latex == "0" and formula.signs != ("=",) if formula.signs else True
    is_a_space = r"\mathbb" in formula.latex and formula.signs == (r"\in",)
    return is_a_sign or is_a_space or keys_in(formula.nodes) == {r"\delta"}
