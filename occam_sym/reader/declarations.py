"""Reads the `% occam:` lines that are in force at a formula."""

import re
from collections.abc import Callable
from dataclasses import replace

from occam_sym.reader.document.directives import Directive
from occam_sym.reader.elaboration.obligation import check_readable
from occam_sym.reader.layout.nodes import Nodes, spell, split_at
from occam_sym.reader.layout.typography import typeset
from occam_sym.reader.meaning import forms
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.facts import Declarations, Definition, Fact, Sort, evidence
from occam_sym.reader.meaning.letters import is_bold, is_capital
from occam_sym.reader.meaning.names import Name, name_of, symbol_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.spaces import space_of
from occam_sym.reader.notation.habits import BUILT_IN_ARITIES, Habits
from occam_sym.reader.notation.parser import Parser
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.notation.usage import Usage, holds_arithmetic
from occam_sym.reader.tex.tokens import Token, Unread, as_text

_NAME = re.compile(r"[^\W\d]\w*")
_LISTING = ("real", "integer", "atom", "fixed", "function")
_LAWS = r"the known laws are \mathrm{Binomial}(m, p) and \mathrm{Bernoulli}(p)"


class Declarer:
    """Reads each run of directives once, however many formulas it bears on."""

    def __init__(self, paper: Usage) -> None:
        self._paper, self._nothing = paper, Declarations()
        self._after: dict[tuple[int, Directive], Declarations] = {}

    def of(self, directives: tuple[Directive, ...]) -> Declarations:
        declared = self._nothing
        for directive in directives:
            key = (id(declared), directive)
            if key not in self._after:
                try:
                    self._after[key] = _Line(declared, directive, self._paper).result
                except Unread as error:
                    raise directive.error(f"{error.cause}: {error.advice}") from None
            declared = self._after[key]
        return declared


class _Line:
    def __init__(self, before: Declarations, directive: Directive, paper: Usage) -> None:
        self.result, self.directive, self.paper = before, directive, paper
        read: Callable[[list[Token]], None] = getattr(self, f"_{directive.keyword}")
        statements = _cut([token for token in directive.tokens or [] if token.text != "$"], ";")
        if not statements:
            raise directive.error("nothing is declared")
        for tokens in statements:
            for part in _cut(tokens, ",") if directive.keyword in _LISTING else [tokens]:
                read(part)

    def _nodes(self, tokens: list[Token]) -> Nodes:
        return typeset(tokens, self.result.notation.numbers)

    def _habits(self, nodes: Nodes) -> Habits:
        usage = Usage().note(nodes)
        return Habits(usage, usage, self.paper, self.result.notation)

    def _tree(self, nodes: Nodes) -> Tree:
        return Parser(self._habits(nodes), self.directive.at).tree(nodes)

    def _said(self, fact: str) -> Evidence:
        return evidence(fact, self.directive.at, "declared")

    def _note(self, **changes: object) -> None:
        self.result = replace(self.result, notation=replace(self.result.notation, **changes))  # type: ignore[arg-type]

    def _name(self, nodes: Nodes) -> Name | None:
        """In a declaration, `f(x)` is a call."""
        tree = self._tree(nodes)
        if tree.kind == "beside" and all(
            b.is_group("(") and not holds_arithmetic(b.node) for b in tree.args[1:]
        ):
            self._note(functions={spell(nodes[:1]): "", **self.result.notation.functions})
        return symbol_in(tree, self._habits(nodes))

    def _symbol(self, nodes: Nodes) -> Name:
        if name := self._name(nodes):
            return name
        raise self._tree(nodes).fault or self.directive.error(
            f"{spell(nodes)} is not one symbol: separate symbols with commas"
        )

    def _free(self, written: str, given: str = "") -> None:
        if given and any(name == given for other, name in self.result.free.items() if other != written):
            raise self.directive.error(f"the name {given} is taken by another atom")
        self.result = replace(
            self.result, free={**self.result.free, written: given or self.result.free.get(written, "")}
        )

    def _free_symbol(self, name: Name, given: str = "") -> None:
        self._free(name.latex, given)
        if name.arguments and all(argument.kind != "number" for argument in name.arguments):
            self.result = replace(self.result, free_families=self.result.free_families | {name.template})

    def _real(self, tokens: list[Token]) -> Nodes:
        tokens, given = _with_tail(tokens, "as")
        if given and not _NAME.fullmatch(given):
            raise self.directive.error(f"{given[:30]!r} is no name: use letters, digits and _")
        nodes = self._nodes(tokens)
        name = self._name(nodes)
        if name is None and nodes and (self.directive.keyword == "atom" or _has_a_meaning(self._tree(nodes))):
            self._compound(nodes, given)
            return nodes
        name = name or self._symbol(nodes)
        self._free_symbol(name, given)
        if len(nodes) == 1:
            self._note(numbers=self.result.notation.numbers | {name.latex})
        if self.directive.keyword != "atom":
            sort = Sort("number", self._said(f"{name.latex} is a number"))
            self.result = replace(self.result, sorts={**self.result.sorts, name.template: sort})
        return nodes

    _atom = _real

    def _compound(self, nodes: Nodes, given: str) -> None:
        """A norm or a mean keeps its meaning, so what is in it becomes free. Anything else becomes one quantity."""
        tree, habits = self._tree(nodes), self._habits(nodes)
        self._free(spell(nodes), given)
        if given or not _has_a_meaning(tree):
            literals = (*self.result.notation.literals, tuple(spell([node]) for node in nodes))
            self._note(literals=tuple(sorted(literals, key=len, reverse=True)))
            return
        for part in tree.subtrees():
            if name := name_of(part, habits) if part.kind == "letter" else symbol_in(part, habits):
                self._free_symbol(name)

    def _integer(self, tokens: list[Token]) -> None:
        nodes = self._real(tokens)
        self._add(
            parsed(spell(nodes) + r" \in \mathbb{Z}", self._habits(nodes), self.directive.at), "integer"
        )

    def _fixed(self, tokens: list[Token]) -> None:
        nodes = self._nodes(tokens)
        is_compound = spell(nodes) in self.result.free or _has_a_meaning(self._tree(nodes))
        name = self._name(nodes) if is_compound else self._symbol(nodes)
        said = self._said(f"{spell(nodes)} is fixed")
        self.result = replace(
            self.result, fixed={**self.result.fixed, name.template if name else spell(nodes): said}
        )

    def _add(self, tree: Tree, property: str = "") -> None:
        fact = Fact(tree, self._habits(tree.nodes), self._said(tree.latex), property=property)
        self.result = replace(self.result, facts=(*self.result.facts, fact))

    def _assume(self, tokens: list[Token]) -> None:
        nodes = self._nodes(tokens)
        tree, habits = self._tree(nodes), self._habits(nodes)
        check_readable(tree, habits, self.result, is_statement=True)
        for clause in forms.clauses_of(tree):
            self._add(clause)
            space = space_of(clause.args[1]) if clause.signs == (r"\in",) else None
            for name in forms.subjects_of(clause, habits) if space else ():
                sort = Sort(space.name, self._said(clause.latex), space.dimensions)  # type: ignore[union-attr]
                self.result = replace(self.result, sorts={**self.result.sorts, name.template: sort})

    def _let(self, tokens: list[Token]) -> None:
        nodes = self._nodes(tokens)
        sides = split_at(nodes, "=", r"\coloneqq")
        if len(sides) != 2:
            raise self.directive.error("write `let SYMBOL = FORMULA`")
        name = self._symbol(sides[0])
        letter = name.letter.text
        if name.is_plain and not (is_bold(letter) or is_capital(letter) or letter in self.paper.arrays):
            self._note(numbers=self.result.notation.numbers | {name.latex})
        value, habits = self._tree(sides[1]), self._habits(nodes)
        check_readable(value, habits, self.result, is_statement=False)
        definition = forms.abbreviation(name, value, habits, self._said(spell(nodes)))
        others = tuple(other for other in self.result.definitions if other.name.latex != name.latex)
        if name.latex in _symbols_behind(value, habits, others, set()):
            raise self.directive.error(f"{name.latex} is defined by itself")
        if definition is None:
            self._add(Tree("relation", nodes, "", (self._tree(sides[0]), value), signs=("=",)))
        else:
            self.result = replace(self.result, definitions=(*others, definition))

    def _random(self, tokens: list[Token]) -> None:
        nodes = self._nodes([t.spelled(r"\sim") if t.text == "~" else t for t in tokens])
        names, *law = split_at(nodes, r"\sim")
        for run in split_at(names, ","):
            self.result = replace(self.result, random=self.result.random | {self._symbol(run).template})
            if law:
                self._law([*run, nodes[len(names)], *law[0]], law[0])

    def _law(self, nodes: Nodes, law: Nodes) -> None:
        name = re.sub(r"\\[a-z]+|[{} ]", "", spell(law[:-1])).lower()
        runs = split_at(law[-1].parts[0], ",") if law and law[-1].is_group("(", "[") else []
        if not name or not {1: "bernoulli", 2: "binomial"}.get(len(runs), "").startswith(name):
            raise self.directive.error(_LAWS)
        habits = self._habits(nodes)
        for run in runs:
            check_readable(self._tree(run), habits, self.result, is_statement=False)
            for part in self._tree(run).subtrees():
                if parameter := symbol_in(part, habits):
                    said = self._said(f"{parameter.latex} is fixed")
                    self.result = replace(self.result, fixed={parameter.template: said, **self.result.fixed})
        self._add(self._tree(nodes), "law")

    def _sample(self, tokens: list[Token]) -> None:
        nodes = self._nodes(tokens)
        self._note(samples=self.result.notation.samples | {spell(nodes), spell(split_at(nodes, r"\sim")[0])})

    def _class(self, tokens: list[Token]) -> None:
        *names, collection = split_at(self._nodes(tokens), r"\in")
        if len(names) != 1 or not collection:
            raise self.directive.error(r"write `class h \in \mathcal{H}`")
        self._note(classes=frozenset([spell(collection)]))
        indices = [self._symbol(nodes).latex for nodes in split_at(names[0], ",")]
        self.result = replace(self.result, indices=frozenset(indices))

    def _function(self, tokens: list[Token]) -> None:
        tokens, meant = _with_tail(tokens, "as")
        nodes = self._nodes(tokens)
        if len(nodes) != 1 or not nodes[0].is_letter or (meant and meant not in BUILT_IN_ARITIES):
            raise self.directive.error(
                f"write `function f`, or `function f as NAME` for one of {', '.join(BUILT_IN_ARITIES)}"
            )
        self._note(functions={**self.result.notation.functions, spell(nodes): meant})

    def _log(self, tokens: list[Token]) -> None:
        base = as_text(tokens).replace("base", "").strip()
        if base not in ("2", "10", "e"):
            raise self.directive.error("write `log 2`, `log 10` or `log e`")
        self._note(log_base=base)


def _has_a_meaning(tree: Tree) -> bool:
    """Whether `tree` is a sum, a mean, a norm or the like, and no plain arithmetic."""
    if any(part.fault or part.kind == "other" for part in tree.subtrees()):
        return False
    base = tree.args[0] if tree.kind == "scripted" else tree
    is_product = tree.kind == "row" and any(part.text == "transpose" for part in tree.subtrees())
    return tree.kind == "operator" or base.is_group(r"\|", r"\langle") or is_product


def _symbols_behind(
    value: Tree, habits: Habits, definitions: tuple[Definition, ...], seen: set[str]
) -> set[str]:
    for part in value.subtrees():
        name = name_of(part, habits) if part.kind == "letter" else symbol_in(part, habits)
        if name and name.latex not in seen:
            seen.add(name.latex)
            for definition in definitions:
                if definition.name.latex == name.latex:
                    _symbols_behind(definition.value, definition.habits, definitions, seen)
    return seen


def _cut(tokens: list[Token], separator: str) -> list[list[Token]]:
    """The runs between separators that stand outside all brackets."""
    runs: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += token.text in ("(", "[", "{", r"\{", r"\langle")
        depth -= token.text in (")", "]", "}", r"\}", r"\rangle")
        if token.text == separator and depth <= 0:
            runs.append([])
        else:
            runs[-1].append(token)
    return [run for run in runs if as_text(run).strip()]


def _with_tail(tokens: list[Token], word: str) -> tuple[list[Token], str]:
    for i in reversed(range(1, len(tokens) - 1)):
        if tokens[i].text == word and tokens[i + 1].text == " ":
            return tokens[:i], as_text(tokens[i + 1 :]).strip()
    return tokens, ""
