"""A step with its matrix products multiplied out and its integrals opened, so that their algebra shows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise

from occam_sym.checking.paper.extrema import over_new_body
from occam_sym.checking.paper.integrals import as_weighted_sum
from occam_sym.checking.paper.multiplying import TRANSPOSED, Monomial, Multiplier, NotMultiplied
from occam_sym.checking.paper.patterns import nodes_of, runs_of, sides_of
from occam_sym.checking.paper.places import into_parts, parts_of
from occam_sym.checking.paper.symbols import declared_numbers, is_capital
from occam_sym.latex.reader import Paper, Reading
from occam_sym.latex.reader.atoms import norm_index
from occam_sym.latex.reader.nodes import Nodes, spell, split_at, walk
from occam_sym.reader.tex.tokens import Unread, as_text
from occam_sym.terms.declarations import MAX_SIZE
from occam_sym.terms.signature import BINDERS
from occam_sym.terms.term import Term, rational_value, subterms, total

RULE = "the linearity of matrix products and integrals"
_WORTH_TRYING = re.compile(r"\\int(?![a-z])|\\top|\^T|\\odot|\\langle|\\mathbf|\\vec")
_BOLD = re.compile(r"\\mathbf\{[a-z]")
_NUMBERS = frozenset({r"\alpha", r"\gamma", r"\eta", r"\lambda", "n", "m", "N"})


def expansions_of(paper: Paper, reading: Reading, claim: Term) -> Iterator[Term]:
    """As it stands, and with the definitions of its factors put in. Each is equivalent to `claim`."""
    if not _WORTH_TRYING.search(reading.latex):
        return
    lets = (sides_of(as_text(d.tokens or [])) for d in reading.formula.declarations if d.keyword == "let")
    found = {claim}
    for values in ({}, {spell(symbol): value for symbol, value in filter(None, lets)}):
        expanded = _Expansion(paper, reading, claim, values).of(claim, ())
        if expanded not in found and expanded.size <= MAX_SIZE:
            found.add(expanded)
            yield expanded


def _acted_on(nodes: Nodes) -> set[str]:
    r"""The letters that follow a matrix or a row, as the `\lambda` of `A^\top \lambda` does, and so are no numbers."""
    return {
        letter.text
        for run in runs_of(nodes)
        for before, letter in pairwise(run)
        if before.kind == "symbol" or before.is_group("(", "[")
        if any(spell(n.sup or []) in TRANSPOSED or is_capital(n.text) for n in walk([before]))
    }


class _Expansion:
    def __init__(self, paper: Paper, reading: Reading, claim: Term, values: Mapping[str, Nodes]) -> None:
        self._parser, self._atoms, self._claim = paper.parser(reading.formula), paper.atoms, claim
        habits, notation = self._parser.habits, self._parser.notation
        nodes, declared = nodes_of(reading.latex), reading.declarations
        turned = {node.text for node in walk(nodes) if spell(node.sup or []) in TRANSPOSED}
        letters = {node.text for node in walk(nodes) if node.kind == "symbol"}
        # Beside bold vectors, a small italic letter is a number.
        italics = (
            {x for x in letters if x.islower() and x.isalpha()} if any(map(_BOLD.match, letters)) else set()
        )
        numbers = (_NUMBERS | italics) - habits.section.normed | declared_numbers(declared)
        numbers -= turned | (_acted_on(nodes) - italics - {symbol.name for symbol in declared.free})
        self._multiplier = Multiplier(
            numbers - values.keys(), values, lambda head, bracket: habits.is_call(head, bracket, notation)
        )
        has_dual = any(norm_index(term) == "*" for term in subterms(claim))  # then a plain norm may be any
        has_inner_products = bool(turned) or r"\langle" in reading.latex
        self._euclidean = (["2"] if has_dual else ["", "2"]) if has_inner_products else []

    def of(self, term: Term, bound: tuple[Term, ...]) -> Term:
        if term.op in BINDERS:
            variable, domain, body = term.args
            return term.with_args([variable, domain, self.of(body, (*bound, variable))])
        if term in self._atoms.extrema:
            return over_new_body(term, self._atoms, lambda body, own: self.of(body, (*bound, *own)))
        with suppress(NotMultiplied, Unread):
            return self._integral(term, bound) or self._sum(self._monomials(term, bound), bound)
        count = self._atoms.forms[term.name].arguments if term.op == "item" else len(term.args)
        inside = term.with_args([*(self.of(arg, bound) for arg in term.args[:count]), *term.args[count:]])
        if term in self._atoms.written:
            self._atoms.written.setdefault(inside, self._atoms.written[term])
        return inside

    def _integral(self, term: Term, bound: tuple[Term, ...]) -> Term | None:
        nodes = nodes_of(self._atoms.latex(term)) if term.name.startswith(r"\int") else []
        if not nodes or self._read(nodes, bound) is not term:
            return None
        with self._parser.binding(bound):
            weighted = as_weighted_sum(self._parser, nodes)
        return weighted and self.of(self._in_parts(weighted, bound), bound)

    def _monomials(self, term: Term, bound: tuple[Term, ...]) -> list[Monomial]:
        is_square = term.op == "pow" and rational_value(term.args[1]) == 2
        atom = term.args[0] if is_square and norm_index(term.args[0]) in self._euclidean else term
        nodes = nodes_of(self._atoms.latex(atom)) if atom.op == "item" else []
        if not nodes or self._read(nodes, bound) is not atom:
            raise NotMultiplied
        multiplier = self._multiplier.binding(" ".join(variable.name for variable in bound))
        if atom is not term:
            if not all(m.is_column for m in multiplier.expanded(nodes[0].parts[0])):  # a spectral norm
                raise NotMultiplied
            return multiplier.inner(nodes[0].parts[0], nodes[0].parts[0])
        if len(nodes) == 1 and nodes[0].is_group(r"\langle") and nodes[0].is_plain:
            runs = split_at(nodes[0].parts[0], ",")
            if len(runs) == 2:
                return multiplier.inner(*runs)
        if self._atoms.forms[atom.name].stem != spell(nodes):  # it has arguments, and is no product
            raise NotMultiplied
        return multiplier.expanded(nodes)

    def _sum(self, monomials: Sequence[Monomial], bound: tuple[Term, ...]) -> Term:
        for monomial in monomials:
            has_an_order = sum(not factor.is_vector for factor in monomial.factors) > 1
            if has_an_order and self._read(nodes_of(monomial.word), bound).op != "item":
                raise NotMultiplied
        return total(self._read(nodes_of(str(monomial)), bound) for monomial in monomials)

    def _read(self, nodes: Nodes, bound: tuple[Term, ...]) -> Term:
        with self._parser.binding(bound):
            return self._in_parts(self._parser.number(nodes), bound)

    def _in_parts(self, term: Term, bound: tuple[Term, ...]) -> Term:
        for variable in bound:
            term = into_parts(term, parts_of(variable, self._claim, self._atoms), self._atoms)
        return term
