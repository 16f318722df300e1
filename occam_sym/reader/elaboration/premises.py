"""Reads a fact as formulas about the step's own symbols, for every index and outcome if the text means that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from occam_sym.kernel.meaning import defined
from occam_sym.reader.elaboration import differences, distributions, filtrations, independence, laws
from occam_sym.reader.elaboration.arrays import ROW
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.fixed_symbols import sample_letters
from occam_sym.reader.elaboration.place import OUTCOME_AT_HAND, SAMPLE_DRAW, Binding, Draw, Place
from occam_sym.reader.elaboration.statements import binomial_law
from occam_sym.reader.elaboration.subscripts import Range
from occam_sym.reader.meaning import notations
from occam_sym.reader.meaning.contents import MEANS, keys_outside_means
from occam_sym.reader.meaning.facts import (
    COPIES,
    DENSITY,
    DIFFERENCES,
    DISCRETE,
    DISTRIBUTION,
    MEASURABLE,
    Fact,
)
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import free_letters, keys_in
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.binding import bound_over, canonical, for_all_occurring
from occam_sym.terms.binding import replace as substituted
from occam_sym.terms.problem import Law
from occam_sym.terms.signature import NAMED
from occam_sym.terms.term import CLASS, OUTCOME, REALS, SAMPLE, TRUE, Term, all_of, apply, conjuncts, subterms

_MOST_WORLDS, _MOST_VECTORS = 3, 4


def class_indices(state: Elaborating, trees: Sequence[Tree], place: Place) -> tuple[Range | None, Place]:
    """A formula with a free index of the declared class is about every member."""
    letters = sorted(state.declared.indices & frozenset().union(*map(free_letters, trees)))
    span = _for_all(state, letters, place)
    return (span if letters else None), span.place


def _for_all(state: Elaborating, letters: Sequence[str], place: Place) -> Range:
    variables = [(state.fresh(x), CLASS if x in state.declared.indices else REALS) for x in letters]
    bindings = {x: Binding(variable) for x, (variable, _) in zip(letters, variables, strict=True)}
    return Range(tuple(variables), place.binding(bindings))


class Premises:
    def __init__(self, state: Elaborating, claim: Term) -> None:
        self.state, self.claim = state, claim
        self.in_order = list(subterms(claim))
        self.terms = set(self.in_order)
        self.bound = {state.written.get(variable, "") for variable, _ in bound_over(claim)}
        self.bound |= {state.written[term] for term in self.terms if term.name.startswith("part ")}
        self.free = {
            state.written.get(term, term.name)
            for term in self.terms
            if term.op == "var" and term.name in claim.free
        }
        by_labels = {tuple(draw.label for draw in world): world for world in state.worlds}
        self._known_indices: dict[Fact, frozenset[str]] = {}
        self.worlds = list(by_labels.values())[:_MOST_WORLDS]

    def formulas(self, fact: Fact) -> list[Term]:
        tree = fact.formula
        if tree is None:
            return []
        if self.state.choices.spells_out and notations.is_of_densities(fact):
            return []
        has_mean = any(part.text in MEANS for part in tree.subtrees())
        self.state.surveys = has_mean or r"\sim" in tree.signs
        if fact.property == "independent":
            return list(independence.meaning_of(self.state, fact, tree, self.claim))
        if fact.property == COPIES:
            original = keys_in(tree.items()[1].nodes)
            said = (f for f in self.state.situation.hypotheses if f.keys & original and not f.property)
            known = [formula for other in said if other.at_every_outcome for formula in self.formulas(other)]
            return list(independence.of_copies(self.state, fact, tree, self.claim, known))
        if fact.property == "defined":
            return self._defined(fact, tree)
        if fact.property == DIFFERENCES:
            bounds = differences.meaning_of(self.state, tree, self.in_order, Place(fact.habits))
            return [] if fact.guards else list(bounds)
        if fact.property == DENSITY:
            return []  # it decides how its distribution is read
        if fact.property in (DISTRIBUTION, DISCRETE):
            return distributions.meaning_of(self.state, fact, Place(fact.habits))
        if tree.signs == (r"\sim",) and self._has_a_random_parameter(tree.args[1]):
            return []
        is_a_law = tree.signs == (r"\sim",) and not fact.guards
        if is_a_law and (found := list(laws.meaning_of(self.state, tree, self.in_order, Place(fact.habits)))):
            return found
        letters = frozenset().union(*(free_letters(f.formula) for f in (fact, *fact.guards) if f.formula))
        always = letters & self.state.declared.indices
        general = letters & (fact.variables | always) | self._indices(fact, tree)
        found = []
        for world in self._worlds_of(fact, tree, has_mean):
            # The instance at the step's own letters is cheap to use, and is mostly all that is needed.
            instance = self._read(fact, tree, always | (general - self.free), world)
            found.append(instance)
            if (general - always) & self.free and not self._is_covered(instance):
                found.append(self._read(fact, tree, general, world))
            if chosen := self._chosen(fact) & letters:
                found.append(self._read(fact, tree, always | (general - self.free - chosen), world))
        found += [instance for formula in found for instance in self._at_each_vector(formula)]
        return list(
            {canonical(formula): formula for formula in reversed(found) if formula is not TRUE}.values()
        )

    def _has_a_random_parameter(self, law: Tree) -> bool:
        r"""Then `X \sim \mathrm{Bernoulli}(p)` gives only the law of X given p."""
        return law.kind != "letter" and any(self.state.symbol(key).is_random for key in keys_in(law.nodes))

    def _chosen(self, fact: Fact) -> set[str]:
        r"""The variables of a result that the text has given a value, as in "now set $\eta = 1/\sqrt{T}$"."""
        defined = {d.name.latex for d in self.state.situation.definitions if d.name.is_plain}
        return set() if fact.is_hypothesis else (defined & fact.variables) - self.free - self.bound

    def _at_each_vector(self, formula: Term) -> Iterator[Term]:
        r"""Instances of a fact about every vector, such as `A \succeq 0`, at the vectors that the step multiplies."""
        if formula.op != "ForAll" or formula.args[1] is not REALS:
            return
        variable, _, body = formula.args
        entries = [term for term in subterms(body) if term.op == "Entry" and term.args[0] is variable]
        for entry in list(self.state.multiplied)[:_MOST_VECTORS] if entries else ():
            if entry.free - {ROW.name} <= self.claim.free:
                instance = _rewritten(body, {e: substituted(entry, {ROW: e.args[1]}) for e in entries})
                yield from [instance] * (variable.name not in instance.free)

    def _worlds_of(self, fact: Fact, tree: Tree, has_mean: bool) -> list[tuple[Draw, ...]]:
        """Each list of draws at whose every value the fact is read. An empty list stands for the values at hand."""
        state = self.state
        is_conditional = fact.at_every_outcome and filtrations.is_random_itself(tree)
        if fact.property == MEASURABLE:
            return [(OUTCOME_AT_HAND,)] * state.choices.spells_out
        if is_conditional and state.choices.spells_out:
            return [(OUTCOME_AT_HAND,)]
        if not fact.at_every_outcome or r"\sim" in tree.signs:
            return [()]
        if not has_mean:
            return [(), *self.worlds]
        is_drawn = any(state.symbol(key).is_random for key in keys_outside_means(tree))
        return [(), *[(OUTCOME_AT_HAND,)] * (is_drawn and fact.is_hypothesis)]

    def _defined(self, fact: Fact, tree: Tree) -> list[Term]:
        """What the term needs in order to be defined, at the step's own letters. Its sums and means are presupposed."""
        if not fact.variables <= self.free:
            return []
        requirements = conjuncts(defined(self.state.code(self.state.value(tree, Place(fact.habits)))))
        return [part for part in requirements if _is_plain(part)]

    def _is_covered(self, instance: Term) -> bool:
        """Whether the step has no other member of the families that the instance speaks of."""
        members = {term for term in subterms(instance) if term.op == "item"}
        names = {term.name for term in members}
        return bool(names) and all(term in members for term in self.terms if term.name in names)

    def _indices(self, fact: Fact, tree: Tree) -> frozenset[str]:
        if fact not in self._known_indices:
            self._known_indices[fact] = self._free_indices(fact, tree)
        return self._known_indices[fact]

    def _free_indices(self, fact: Fact, tree: Tree) -> frozenset[str]:
        r"""The letters that are free indices: `x_i \ge 0` is said of every i, unless i names one in particular."""
        arguments = {
            letter
            for part in tree.subtrees()
            if part.kind in ("letter", "beside")
            for inner in (part.parts if part.kind == "letter" else part.args[1:])
            if inner is not part.sup or fact.habits.is_index(part.node)
            for letter in free_letters(inner)
        }
        if any(part.is_dots for part in tree.subtrees()):
            return frozenset()
        found = set()
        for letter in arguments & free_letters(tree):
            symbol = self.state.symbol(letter)
            is_declared = fact.evidence.basis == "declared"
            is_index = letter in self.bound and letter not in self.free
            is_index |= (
                is_usually(Custom.INDEX, letter) and letter != "n" and (is_declared or fact.is_hypothesis)
            )
            is_chosen = (
                symbol.is_particular
                or (symbol.is_introduced and fact.is_hypothesis)
                or (not fact.at_every_outcome and fact.is_hypothesis)
            )
            # The z of a bound on the loss at z is any point of the sample Z.
            if (
                letter.upper() in sample_letters(self.state)
                and letter not in self.free
                and fact.is_hypothesis
            ):
                is_index, is_chosen = True, symbol.is_particular or not fact.at_every_outcome
            is_defined = any(
                definition.name.latex == letter for definition in self.state.situation.definitions
            )
            if (
                is_index
                and not is_defined
                and (is_declared or not is_chosen)
                and letter not in fact.habits.paper.counts - self.bound - {"t", "i", "j", "k", "s"}
            ):
                found.add(letter)
        return frozenset(found)

    def _read(self, fact: Fact, tree: Tree, letters: frozenset[str], world: tuple[Draw, ...]) -> Term:
        state = self.state
        span = _for_all(state, sorted(letters), Place(fact.habits))
        place, variables = span.place, list(span.variables)
        for draw in world:
            variable = (
                OUTCOME if draw.variable is OUTCOME else state.fresh(state.written.get(draw.variable, "x"))
            )
            if draw.label in place.bindings and isinstance(own := place.bindings[draw.label].value, Term):
                variable = own
            else:
                variables.append((variable, SAMPLE if variable is OUTCOME else REALS))
            place = place.drawing(replace(draw, variable=variable, held=frozenset()))
        # What is supposed of an index limits the indices of which the fact speaks.
        implicit = letters - fact.variables - state.declared.indices
        limits = [
            other
            for other in (state.situation.hypotheses if implicit else ())
            if other.formula and other is not fact and other.property in ("", "integer", "defined")
            if (free_letters(other.formula) - other.variables)
            & implicit - self._indices(other, other.formula)
        ]
        guards = [
            _of_the_variable(state.formula(guard.formula, replace(place, habits=guard.habits)))
            for guard in (*fact.guards, *limits)
            if guard.formula is not None and self._is_simple(guard)
        ]
        if fact.property == MEASURABLE:
            formula = filtrations.measurable(state, tree, place)
        elif tree.signs == (r"\sim",) and (of_a_member := laws.of_a_member(state, tree, place)) is not None:
            formula = of_a_member
        else:
            formula = state.formula(tree, place)
        if formula is TRUE:
            return TRUE
        guards = [part for guard in guards for part in conjuncts(guard)]
        # A fact about every t, such as `a_t = 1/t`, is meant only where it is defined.
        general = {variable.name for variable, _ in span.variables}
        whole = apply("Implies", all_of(guards), formula) if guards else formula
        if guards := [
            *(part for part in conjuncts(defined(whole)) if part.free & general and _is_plain(part)),
            *guards,
        ]:
            formula = apply("Implies", all_of(guards), formula)
        return for_all_occurring(variables, formula)

    def _is_simple(self, guard: Fact) -> bool:
        """A guard about all indices, or with guards of its own, would be too weak if it were read at one index."""
        tree = guard.formula
        if (
            guard.guards
            or guard.property
            in ("independent", COPIES, DENSITY, DIFFERENCES, DISTRIBUTION, DISCRETE, MEASURABLE)
            or (tree and (guard.variables or self._indices(guard, tree) - self.free - self.bound))
        ):
            raise Unread("a nested condition", "", tree.at if tree else self.state.situation.claim.at)
        return True

    def law(self, fact: Fact, tree: Tree) -> Law:
        state = self.state
        subject, written = tree.args
        state.surveys = False
        arguments = [
            part for part in subject.subtrees() if part.is_plain_letter and part.node is not subject.node
        ]
        span = _for_all(
            state, list(dict.fromkeys(argument.latex for argument in arguments)), Place(fact.habits)
        )
        variable, parameters = (
            state.number(subject, span.place.drawing(SAMPLE_DRAW)),
            binomial_law(state, written, span.place),
        )
        if parameters is None or variable.args != (*(index for index, _ in span.variables), OUTCOME):
            raise Unread("a law", "its variable has plain letters as indices", tree.at)
        return Law(variable, *parameters, span.variables)


def _of_the_variable(guard: Term) -> Term:
    """What holds of each vector in a set holds of each member, since its members are vectors."""
    member = guard.args[0] if guard.op == "In" else guard
    is_recoded = (
        member.op == "Vector" and member.args[2].op == "Entry" and member.args[2].args[1] is member.args[0]
    )
    return guard.with_args([member.args[2].args[0], guard.args[1]]) if is_recoded else guard


def _rewritten(term: Term, by: Mapping[Term, Term]) -> Term:
    """Bound variables are all distinct here, so nothing is captured."""
    return (
        by[term]
        if term in by
        else term.with_args([_rewritten(a, by) for a in term.args])
        if term.args
        else term
    )


def _is_plain(requirement: Term) -> bool:
    return all(
        term.op not in ("Integrable", "HasSup", "HasInf", "Differentiable", "HasLimit", "Eventually", "line")
        for term in subterms(requirement)
    )


def _symbols(*terms: Term) -> set[str]:
    free = {name for term in terms for name in term.free}
    found = (
        t for t in subterms(*terms) if t is CLASS or (t.op in NAMED and t is not SAMPLE and t.op != "var")
    )
    return free | {term.name or "#class" for term in found}


def bearing_on(claim: Term, assumptions: Sequence[Term], laws: Sequence[Law]) -> set[Term]:
    """The assumptions, and the variables of the laws, that are linked to the claim by shared symbols."""
    groups = {formula: _symbols(formula) for formula in assumptions}
    for idle in list(_idle_equations(_symbols(claim), groups)):
        groups.pop(idle, None)
    reached, kept = _symbols(claim), set[Term]()
    while True:
        touching = {
            formula: names
            for formula, names in groups.items()
            if formula not in kept and (names & reached or not names)
        }
        for law in laws:
            if law.variable not in kept and law.variable.name in reached:
                touching[law.variable] = _symbols(law.trials, law.rate)
        if not touching:
            return kept
        kept |= touching.keys()
        reached = reached.union(*touching.values())


def _idle_equations(claimed: set[str], groups: dict[Term, set[str]]) -> Iterator[Term]:
    """The equations that only give a value to a symbol which occurs nowhere else."""
    for formula in groups:
        name = formula.args[0].name if formula.op == "==" and formula.args[0].op == "var" else ""
        is_used = name in claimed or any(
            name in names for other, names in groups.items() if other is not formula
        )
        if name and not is_used and name not in formula.args[1].free:
            yield formula
