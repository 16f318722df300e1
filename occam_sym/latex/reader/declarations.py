"""The declarations in force at a step, read into terms."""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from occam_sym.latex.reader import statements
from occam_sym.latex.reader.atoms import Atoms
from occam_sym.latex.reader.directives import Directive
from occam_sym.latex.reader.functions import ARITIES
from occam_sym.latex.reader.grammar import Parser
from occam_sym.latex.reader.matrices import is_bold
from occam_sym.latex.reader.nodes import Node, Nodes, spell, split_at
from occam_sym.latex.reader.notation import Habits, Notation
from occam_sym.latex.reader.typography import typeset
from occam_sym.latex.reader.usage import Usage
from occam_sym.reader.tex.tokens import Token, Unread, as_text
from occam_sym.terms.binding import canonical
from occam_sym.terms.term import ONE, Term, conjuncts, subterms

_NAME = re.compile(r"[^\W\d]\w*")
_SYMBOLS = ("var", "item", "integral", "Pr", "Product", "ExpectGiven")


class Assumption(NamedTuple):
    formula: Term
    place: str


@dataclass(frozen=True)
class Declarations:
    notation: Notation = field(default_factory=Notation)
    free: Mapping[Term, str] = field(
        default_factory=dict
    )  # each variable or atom, to the name given it, or ""
    integers: frozenset[Term] = frozenset()
    assumptions: tuple[Assumption, ...] = ()
    definitions: Mapping[Term, Term] = field(default_factory=dict)
    fixed: frozenset[Term] = frozenset()
    random: Mapping[Term, tuple[Term, Term] | None] = field(default_factory=dict)  # to its trials and rate
    indices: frozenset[str] = frozenset()  # the variables that range over the class

    def terms(self) -> Iterator[Term]:
        yield from (*self.free, *self.fixed, *self.definitions, *self.definitions.values(), *self.random)
        yield from (assumption.formula for assumption in self.assumptions)
        yield from (term for law in self.random.values() for term in law or ())


class Declarer:
    """Reads each run of directives once, however many displays it bears on."""

    def __init__(self, atoms: Atoms, paper: Usage) -> None:
        self._atoms, self._paper = atoms, paper
        self._nothing = Declarations()
        self._after: dict[tuple[int, Directive, frozenset[str]], Declarations] = {}

    def of(self, directives: tuple[Directive, ...], transposed: Set[str] = frozenset()) -> Declarations:
        """The letters that the display's section transposes are matrices in its declarations too."""
        declared = self._nothing
        for directive in directives:
            tokens = directive.tokens if transposed else None
            matrices = frozenset(token.text for token in tokens or [] if token.text in transposed)
            key = (id(declared), directive, matrices)
            if key not in self._after:
                try:
                    self._after[key] = _Reader(declared, directive, self._atoms, self._paper, matrices).result
                except Unread as error:
                    raise directive.error(f"{error.cause}: {error.advice}") from None
            declared = self._after[key]
        return declared


class _Reader:
    def __init__(
        self, before: Declarations, directive: Directive, atoms: Atoms, paper: Usage, matrices: Set[str]
    ) -> None:
        self.result, self.directive, self.atoms, self.paper = before, directive, atoms, paper
        self.matrices = matrices
        read: Callable[[list[Token]], None] = getattr(self, f"_{directive.keyword}")
        statements = _cut([token for token in directive.tokens or [] if token.text != "$"], ";")
        if not statements:
            raise directive.error("nothing is declared")
        for tokens in statements:
            for part in (
                _cut(tokens, ",")
                if directive.keyword in ("real", "integer", "atom", "fixed", "function")
                else [tokens]
            ):
                read(part)

    def _nodes(self, tokens: list[Token]) -> list[Node]:
        return typeset(tokens, self.result.notation.numbers)

    def _parser(self, nodes: Nodes, *, as_names: bool = False) -> Parser:
        notation = self.result.notation
        if as_names:  # a declaration makes a variable of `e` or `\pi`
            notation = replace(notation, numbers=notation.numbers | {"e", r"\pi"})
        usage = Usage(transposed=set(self.matrices)).note(nodes)
        return Parser(self.atoms, notation, Habits(usage, usage, self.paper), self.directive.at)

    def _note(self, **changes: object) -> None:
        self.result = replace(self.result, notation=replace(self.result.notation, **changes))  # type: ignore[arg-type]

    def _symbol(self, nodes: Nodes, *, may_swallow: bool = False) -> Term:
        parser = self._parser(nodes, as_names=len(nodes) == 1 and nodes[0].is_plain)
        try:
            term = parser.number(nodes)
        except Unread:
            if not may_swallow or not nodes:
                raise
            term = ONE
        if term.op not in _SYMBOLS and term not in self.atoms.written:
            if not may_swallow:
                raise self.directive.error(f"{spell(nodes)} is not one symbol: separate symbols with commas")
            literals = (*self.result.notation.literals, tuple(spell([node]) for node in nodes))
            self._note(literals=tuple(sorted(literals, key=len, reverse=True)))
            return parser.literal(nodes)
        if len(nodes) == 1 and self.directive.keyword in ("real", "integer", "atom"):
            self._note(numbers=self.result.notation.numbers | {spell(nodes)})
        if len(nodes) == 2 and nodes[0].is_letter and nodes[1].is_group("(") and term.op == "item":
            self._note(functions={spell(nodes[:1]): "", **self.result.notation.functions})
        return term

    def _real(self, tokens: list[Token]) -> Term:
        tokens, name = _with_tail(tokens, "as")
        if name and not _NAME.fullmatch(name):
            raise self.directive.error(f"{name[:30]!r} is no name: use letters, digits and _")
        term = self._symbol(self._nodes(tokens), may_swallow=self.directive.keyword == "atom")
        key = canonical(term)
        others = {other: given for other, given in self.result.free.items() if other is not key}
        if name and name in others.values():
            raise self.directive.error(f"the name {name} is taken by another atom")
        self.result = replace(self.result, free=others | {key: name or self.result.free.get(key, "")})
        return term

    _atom = _real

    def _integer(self, tokens: list[Token]) -> None:
        term = self._real(tokens)
        self.result = replace(self.result, integers=self.result.integers | {term})

    def _fixed(self, tokens: list[Token]) -> None:
        term = self._symbol(self._nodes(tokens))
        self.result = replace(self.result, fixed=self.result.fixed | {term})

    def _assume(self, tokens: list[Token]) -> None:
        nodes = self._nodes(tokens)
        parts = conjuncts(statements.formula(self._parser(nodes), nodes))
        more = [Assumption(part, self.directive.at.place) for part in parts]
        self.result = replace(self.result, assumptions=(*self.result.assumptions, *more))

    def _let(self, tokens: list[Token]) -> None:
        nodes = self._nodes(tokens)
        sides = split_at(nodes, "=", r"\coloneqq")
        if len(sides) != 2:
            raise self.directive.error("write `let SYMBOL = FORMULA`")
        symbol = self._symbol(sides[0])
        if symbol.op == "var" and not is_bold(sides[0][0]) and symbol.name not in self.paper.transposed:
            self._note(numbers=self.result.notation.numbers | {symbol.name})
        value = self._parser(nodes).number(sides[1])
        if symbol in subterms(value):
            raise self.directive.error(f"{spell(sides[0])} is defined by itself")
        others = {other: body for other, body in self.result.definitions.items() if other is not symbol}
        self.result = replace(self.result, definitions=others | {symbol: value})

    def _random(self, tokens: list[Token]) -> None:
        names, *law = split_at(
            self._nodes([t.spelled(r"\sim") if t.text == "~" else t for t in tokens]), r"\sim"
        )
        binomial = self._law(law[0]) if law else None
        for nodes in split_at(names, ","):
            symbol = self._symbol(nodes)
            self.result = replace(self.result, random={**self.result.random, symbol: binomial})

    def _law(self, nodes: Nodes) -> tuple[Term, Term]:
        name = re.sub(r"\\[a-z]+|[{} ]", "", spell(nodes[:-1])).lower()
        runs = split_at(nodes[-1].parts[0], ",") if nodes and nodes[-1].is_group("(", "[") else []
        terms = [self._parser(nodes).number(run) for run in runs]
        if len(terms) == 2 and name and "binomial".startswith(name):
            return terms[0], terms[1]
        if len(terms) == 1 and name and "bernoulli".startswith(name):
            return ONE, terms[0]
        raise self.directive.error(r"the known laws are \mathrm{Binomial}(m, p) and \mathrm{Bernoulli}(p)")

    def _sample(self, tokens: list[Token]) -> None:
        nodes = self._nodes(tokens)
        self._note(samples=self.result.notation.samples | {spell(nodes), spell(split_at(nodes, r"\sim")[0])})

    def _class(self, tokens: list[Token]) -> None:
        *names, collection = split_at(self._nodes(tokens), r"\in")
        if len(names) != 1 or not collection:
            raise self.directive.error(r"write `class h \in \mathcal{H}`")
        self._note(classes=frozenset([spell(collection)]))
        indices = [self._symbol(nodes).name for nodes in split_at(names[0], ",")]
        self.result = replace(self.result, indices=frozenset(indices))

    def _function(self, tokens: list[Token]) -> None:
        tokens, meant = _with_tail(tokens, "as")
        nodes = self._nodes(tokens)
        if len(nodes) != 1 or not nodes[0].is_letter or (meant and meant not in ARITIES):
            raise self.directive.error(
                f"write `function f`, or `function f as NAME` for one of {', '.join(ARITIES)}"
            )
        self._note(functions={**self.result.notation.functions, spell(nodes): meant})

    def _log(self, tokens: list[Token]) -> None:
        base = as_text(tokens).replace("base", "").strip()
        if base not in ("2", "10", "e"):
            raise self.directive.error("write `log 2`, `log 10` or `log e`")
        self._note(log_base=base)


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
