"""Files what a supposing clause says: new symbols, their sorts, their ranges and their definitions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from occam_sym.reader.meaning import forms, patterns, processes, properties
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.facts import MEASURABLE, Fact, Sort, SortName, Symbol, evidence
from occam_sym.reader.meaning.letters import Custom, is_capital, is_usually
from occam_sym.reader.meaning.names import Name, free_letters, keys_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.scope import Region, Scope
from occam_sym.reader.meaning.spaces import space_of
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree

_SUBGRADIENT = re.compile(r"(.+)\\in\\partial ?(\\?[A-Za-z]+(?:_\w|_\{\w+\})?)\(([^,()]+)\)")

_DOMAIN = re.compile(r"(?::|\\colon) ?(.+?)\\to|\\in ?(.+)")
_WHOLE_SPACE = re.compile(r"\\mathbb\{R\}(\^[^_+]+)? ?")


class Introducer:
    """Files what one formula introduces. All of it holds in `region`."""

    def __init__(self, scope: Scope, region: Region, habits: Habits, prototype: Fact) -> None:
        """`prototype` is a fact with no formula. Each filed fact copies its guards, variables and place."""
        self.scope, self.region, self.habits, self.prototype = scope, region, habits, prototype

    def renew(self, names: Sequence[Name]) -> None:
        """Give the letters a new meaning. They keep their sorts until the text gives others."""
        for key in dict.fromkeys(name.key for name in names):
            old = self.scope.generation(key)
            if old.region is self.region and any(e.time == self.scope.now for e in old.descriptions):
                continue  # as the second x of "let x > 0 and x < 1"
            sorts = [entry.value for entry in self.scope.in_force(old.sorts, self.scope.now)]
            self.scope.introduce(key, self.region).sorts += [
                self.scope.entry(s, self.region) for s in sorts[::-1]
            ]
            self.note(
                key,
                Symbol(is_introduced=True, templates=frozenset(n.template for n in names if n.key == key)),
            )

    def note(self, key: str, symbol: Symbol) -> None:
        self.scope.generation(key).descriptions.append(self.scope.entry(symbol, self.region))

    def said(self, fact: str) -> Evidence:
        return replace(self.prototype.evidence, fact=fact)

    def suppose(self, formula: Tree | None, property: str = "", *, is_alike: bool = False) -> None:
        fact = replace(
            self.prototype,
            is_alike=is_alike,
            formula=formula,
            evidence=self.said(formula.latex if formula else ""),
            property=property,
        )
        self.region.suppositions.append(fact)
        if formula is not None:
            if not (subgradient := _SUBGRADIENT.fullmatch(formula.latex)):
                self.scope.add(fact, self.region)
            else:
                g, f, x = subgradient.groups()
                self._spell_out(
                    rf"{f}(<y>) \ge {f}({x}) + \langle {g}, <y> - ({x}) \rangle", [], formula, set()
                )

    def give_sort(self, name: Name, sort: SortName, fact: str, dimensions: tuple[Tree, ...] = ()) -> None:
        entry = self.scope.entry((name.template, Sort(sort, self.said(fact), dimensions)), self.region)
        self.scope.generation(name.key).sorts.append(entry)

    def note_deviation(self, law: Tree) -> None:
        r"""The `\sigma` of `N(\mu, \sigma^2)` is positive, unless the text gives it a range of its own."""
        squares = [part for part in law.subtrees() if part.latex == r"\sigma^2"]
        if squares and re.match(r"\\mathcal\{N\}|N\(", law.latex):
            self._give_sign(squares[0].latex, squares)

    def note_sorts(self, clause: Tree, names: Sequence[Name]) -> None:
        r"""File the sorts that `x \in \mathbb{R}^d` or `x > 0` shows, whether it is supposed or claimed."""
        if clause.signs[:1] in forms.MATRIX_ORDERS:
            for name in (name for side in clause.args for name in forms.names_in(side, self.habits)):
                self.give_sort(name, "matrix", clause.latex)
        is_tuple = clause.kind == "relation" and clause.args[0].kind == "group"
        for name in names if clause.kind == "relation" and not is_tuple else ():
            if clause.signs[0] == r"\in" and (space := space_of(clause.args[1])):
                self.give_sort(name, space.name, clause.latex, space.dimensions)
            elif clause.signs[0] in (r"\subset", r"\subseteq"):
                self.give_sort(name, "set", clause.latex)
            is_drawn, where = clause.signs[0] == r"\sim", clause.args[-1]
            is_abstract = (
                clause.signs[0] == r"\in" and bool(forms.names_in(where, self.habits)) and not space_of(where)
            )
            symbol = Symbol(
                is_random=is_drawn, has_law=is_drawn, has_range=not is_drawn, is_abstract=is_abstract
            )
            self.note(
                name.key,
                replace(symbol, may_be_infinite=bool(re.search(r"\\infty(\\right)?(\]|\\\})", where.latex))),
            )

    def signature(self, names: Sequence[Name], arity: int, values: Tree, written: str) -> None:
        space = space_of(values)
        points = [rf"\xi{chr(39) * (position + 3)}" for position in range(min(arity, 4))]
        for name in names:
            self.give_sort(name, "function", written)
            applied = replace(name, brackets=f"({','.join('#' * len(points))})")
            if space:
                self.give_sort(applied, space.name, written, space.dimensions)
            if space and space.name == "number" and values.latex != r"\mathbb{R}":
                fact = parsed(
                    rf"{name.latex}({','.join(points)}) \in {values.latex}", self.habits, name.letter.at
                )
                general = replace(
                    self.prototype, formula=fact, variables=self.prototype.variables.union(points)
                )
                self.scope.add(replace(general, evidence=self.said(written)), self.region)

    def describe(
        self, subject: Tree, names: Sequence[Name], phrase: str, rest: str, *, with_facts: bool
    ) -> list[str] | None:
        """`phrase` is a noun phrase such as "a positive integer", and `rest` has all the words after the symbol.

        Returns the patterns of the words that became facts, or None if the symbol is no number that takes facts.
        """
        traits = [trait for trait, words in patterns.TRAITS if words.search(phrase)]
        sorts = [trait.sort for trait in traits if trait.sort]
        sort = "complex" if "complex" in sorts else sorts[-1] if sorts else None
        fact = f"{subject.latex}: {phrase}"
        is_random = any(trait.is_random for trait in traits)
        is_fixed = any(trait.is_fixed for trait in traits) and not is_random
        is_subject = bool(patterns.DESCRIBED_AFTER.match(rest)) and with_facts
        is_generic = bool(patterns.CHANGING_CONSTANT.search(f"{phrase} {rest}"))
        for name in names:
            known = dict(
                e.value for e in self.scope.generation(name.key).sorts[-3:] if e.time == self.scope.now
            )
            if sort and name.template not in known and not (sort == "function" and name.brackets):
                self.give_sort(name, sort, fact)
            # In "the random walk at time t", the adjective is not about the t.
            is_its_own = is_subject or not is_usually(Custom.INDEX | Custom.COUNT, name.latex)
            symbol = Symbol(
                self.said(fact) if is_fixed else None, is_random and is_its_own, is_generic=is_generic
            )
            is_abstract = not traits and is_capital(name.letter.text) and not patterns.QUANTITY.search(phrase)
            symbol = replace(symbol, is_abstract=is_abstract, has_law=bool(patterns.NAMED_LAW.search(phrase)))
            symbol = replace(symbol, may_be_infinite=bool(patterns.INFINITE.search(f"{phrase} {rest}")))
            self.note(name.key, replace(symbol, is_density=any(trait.is_density for trait in traits)))
        is_a_number = sort in (None, "number")
        traits = [trait for trait in traits if is_a_number or (trait.fact and trait.sort == sort)]
        if not with_facts or not (is_a_number or traits):
            return None
        for trait in traits:
            if (
                trait.fact
                and subject.kind in ("group", "scripted")
                and (process := processes.process_of(subject))
            ):
                latex = trait.fact.replace("#", process.at(processes.TIME))
                self._spell_out(latex, process.times(), subject, {processes.TIME})
            elif trait.fact:
                self.suppose(
                    parsed(
                        trait.fact.replace("#", processes.unbracketed(subject).latex), self.habits, subject.at
                    )
                )
            if trait.fact:
                for name in names:
                    self.note(name.key, Symbol(has_range=True))
        return [trait.words for trait in traits if trait.fact]

    def give_properties(
        self, clause: Tree, names: Sequence[Name], words: str, formulas: Sequence[Tree]
    ) -> list[str]:
        """`words` follow the symbols of `clause`, with `$` for each of the `formulas`.

        Returns the patterns of the words that became facts.
        """
        given = []
        subject = clause.args[0] if clause.text == ":" or clause.signs[:1] == (r"\in",) else clause
        domain = clause.args[1].args[0] if clause.text == ":" and clause.args[1].args else None
        space = space_of(domain) if domain else None
        named = [tree.latex for tree in formulas[:1] if re.match(r"[a-z ]* on \$", words)]
        is_on_the_line = space.name == "number" if space else named == [r"\mathbb{R}"]
        is_a_matrix = bool(re.search(r"\\mathbb\{R\}\^\{.+\\times", clause.latex)) and clause.signs == (
            r"\in",
        )
        is_a_matrix |= bool(re.match(r"[a-z ,]* matri(x|ces) ", words))
        for known, parameters in properties.described(words, formulas):
            parameter, second, *_ = (*parameters, "", "")
            if (known.is_of_matrices and not is_a_matrix) or (known.is_of_functions and not domain):
                continue
            if known.is_global and any(map(self._has_a_domain, (subject.latex, parameter))):
                continue
            for name in names:
                self.note(name.key, Symbol(is_random=known.is_random))
            if known.process:
                self._give_past(known.process, subject, parameter)
            is_of_numbers = known.of_numbers is not None and is_on_the_line
            for name in names if known.of_numbers is not None and domain else ():
                if name.is_plain:  # a function with a signature is not drawn
                    self.note(name.key, Symbol(self.said(f"{name.latex} is a fixed function")))
            templates = (known.of_numbers or ()) if is_of_numbers else known.facts
            has_members = any(properties.members(subject, parameter)) and not known.is_partial
            is_spelled = processes.process_of(subject) if known.process else templates and has_members
            given += [known.words] * bool(
                is_spelled or not (known.facts or known.process or known.of_numbers)
            )
            if known.facts == (r"# \sim @",) and not any(
                r"\sigma" in tree.latex for tree in formulas if tree.signs
            ):
                self.note_deviation(parsed(parameter, self.habits, clause.at))
            if known.is_positive:
                self._give_sign(second or parameter, formulas)
            for template in templates:
                for member, index, limits in properties.members(subject, parameter):
                    ranges = [rf"{index} \in \mathbb{{Z}}", limits] if index else []
                    latex = template.replace("#", member).replace("@", parameter).replace("&", second)
                    kind = known.kind * (template is templates[0])
                    following = properties.following(member, index)
                    if following or "<next>" not in latex:
                        latex = latex.replace("<next>", following)
                        self._spell_out(latex, ranges, clause, {index} - {""}, kind)
        return given

    def _give_sign(self, constant: str, formulas: Sequence[Tree]) -> None:
        """The constant of "$L$-smooth" is positive, unless the text gives it a range of its own."""
        letter = next((tree for tree in formulas if tree.latex == constant and tree.kind == "letter"), None)
        constant = constant.removesuffix("^2")  # the root of a variance is not negative
        letter = letter if re.fullmatch(r"\\?[A-Za-z]+", constant) else None
        ranged = {
            member.latex for tree in formulas if tree.signs for side in tree.args for member in side.items()
        }
        if letter and constant not in ranged and not self.scope.symbol(constant, self.scope.now).has_range:
            sign = parsed(f"{constant} > 0", self.habits, letter.at)
            said = evidence(sign.latex, letter.at, "customary")
            self.scope.add(replace(self.prototype, formula=sign, evidence=said), self.region)

    def _has_a_domain(self, key: str) -> bool:
        """Whether it is a function on, or a point of, a set that may be less than the whole space."""
        generation = self.scope.generation(key)
        said = [e.value[1].evidence.fact for e in self.scope.in_force(generation.sorts, self.scope.now)]
        said += [e.value.evidence.fact for e in self.scope.in_force(generation.hypotheses, self.scope.now)]
        domains = (_DOMAIN.match(fact, len(key)) for fact in said if fact.startswith(key))
        return any(found and not _WHOLE_SPACE.fullmatch(found[1] or found[2]) for found in domains)

    def _give_past(self, kind: str, subject: Tree, filtration: str) -> None:
        """File a process's facts. If its sentence names no filtration, it gets the paper's, or else one of its own."""
        process = processes.process_of(subject)
        past = processes.process_of(parsed(filtration, self.habits, subject.at)) if filtration else None
        if past is None:
            has_one = self._has_a_past(r"\mathcal{F}_")
            past = processes.Process(r"\mathcal{F}" if has_one else processes.UNNAMED_FILTRATION)
        self.note(past.letter + "_", Symbol(is_random=True))
        for said in processes.meaning_of(kind, process, past) if process else ():
            times = {processes.TIME, *[processes.LATER] * (processes.LATER in said.latex)}
            self._spell_out(said.latex, said.guards, subject, times, said.property)

    def _spell_out(
        self, latex: str, ranges: list[str], clause: Tree, indices: set[str], kind: str = ""
    ) -> None:
        variables = indices | {letter for mark, letter in properties.POINTS.items() if mark in latex}
        for mark, letter in properties.POINTS.items():
            latex = latex.replace(mark, f" {letter} ")
        trees = [parsed(text, self.habits, clause.at) for text in (latex, *ranges)]
        guards = (Fact(tree, self.habits, stated(tree)) for tree in trees[1:])
        # The "for all t" of the sentence is not about a fact that has an index of its own.
        idle = self.prototype.variables - free_letters(trees[0]) if indices else frozenset()
        fact = replace(
            self.prototype,
            formula=trees[0],
            evidence=self.said(properties.legible(_in_words(trees[0], kind))),
            guards=(*(guard for guard in self.prototype.guards if not guard.keys & idle), *guards),
            variables=self.prototype.variables - idle | variables,
            property=kind,
        )
        if trees[0].signs == (r"\in",):
            self.note_sorts(trees[0], forms.subjects_of(trees[0], self.habits))
        self.scope.add(fact, self.region)

    def _has_a_shape(self, name: Name) -> bool:
        known = self.scope.in_force(
            self.scope.generation(name.key.removeprefix(r"\nabla ").rstrip("'")).hypotheses, self.scope.now
        )
        return any(properties.POINTS["<y>"] in entry.value.variables for entry in known)

    def _is_a_process(self, name: Name) -> bool:
        return self._has_a_past(name.key) and all(index.kind == "number" for index in name.indices)

    def _has_a_past(self, key: str) -> bool:
        known = self.scope.in_force(self.scope.generation(key).hypotheses, self.scope.now)
        return any(entry.value.property == MEASURABLE for entry in known)

    def define(self, clause: Tree, name: Name, value: Tree) -> None:
        definition = forms.abbreviation(name, value, self.habits, self.said(clause.latex))
        self.note(
            name.key, Symbol(is_introduced=True, is_particular=True, templates=frozenset([name.template]))
        )
        # The start of a process stays a member of it, for the facts about all its members. So does one value of a
        # convex function.
        is_a_start = bool(name.indices) and not keys_in(value.nodes) and self._is_a_process(name)
        is_a_start |= bool(definition and name.points and not definition.parameters) and self._has_a_shape(
            name
        )
        if definition and not self.prototype.guards and clause.signs[0] != r"\gets" and not is_a_start:
            self.scope.define(
                replace(
                    definition, is_passing=self.prototype.is_passing, is_unclear=self.prototype.is_unclear
                ),
                self.region,
            )
            if (
                value.is_group(r"\{")
                and value.args
                and value.args[0].kind in ("list", "relation", "quantifier")
            ):
                self.give_sort(name, "set", clause.latex)
            return
        own = {argument.latex for argument in name.arguments}
        self.note(name.key, Symbol(depends_on=free_letters(value) - own - free_letters(clause.args[0])))
        if clause.signs[0] != r"\gets" and (name.arguments or name.key not in free_letters(value)):
            points = {point.latex for point in name.points if point.is_plain_letter} & free_letters(value)
            fact = replace(self.prototype, formula=clause, evidence=self.said(clause.latex))
            self.scope.add(replace(fact, variables=fact.variables | points), self.region)


def _in_words(formula: Tree, kind: str) -> str:
    subject, *others = (part.latex for part in formula.items())
    if kind == MEASURABLE:
        return f"{subject} is {''.join(others)}-measurable"
    return " on ".join([f"{subject} is a {kind}", *others]) if kind else formula.latex


def stated(tree: Tree, steps: tuple[int, ...] = ()) -> Evidence:
    return evidence(tree.latex, tree.at, "stated", steps)
