"""Parses nodes into a syntax tree: sums, products, scripts and brackets. It refuses where a guess could mislead."""

import re
from dataclasses import replace

from occam_sym.reader.layout.binding import is_written
from occam_sym.reader.layout.nodes import Node, Nodes, spell, split_at, walk
from occam_sym.reader.layout.vocabulary import MATRIX_PRODUCTS, TIMES
from occam_sym.reader.notation import functions, operators, reach, statements
from occam_sym.reader.notation.cursor import Cursor
from occam_sym.reader.notation.habits import is_label
from occam_sym.reader.notation.parsing import Parsing, bare
from occam_sym.reader.notation.syntax import Tree, refused
from occam_sym.reader.notation.usage import holds_arithmetic
from occam_sym.reader.tex.tokens import Unread

MAX_DIGITS = 4000

_TERM_LABEL = re.compile(r"[a-eA-E1-9]|(\\mathrm\{)?([IV]+|[iv]+|[a-eA-E])\}?")
_UNITS = re.compile(r"(bit|nat|byte)s?|[kKMGT]B|dB|ms|seconds?|hours?")
_DIFFERENTIAL_OPERATOR = re.compile(r"D|\\mathcal\{[ABDLT]\}")
_LAW = re.compile(r"(\\hat\{)?(P|\\mathbb\{[PG]\})\}?")
_SIGNS = (r"\infty", r"\dots", r"\emptyset", r"\varnothing")


class Parser(Parsing):
    """Parses the formulas of one display, sentence or declaration."""

    def tree(self, nodes: Nodes) -> Tree:
        try:
            return statements.parse(self, nodes)
        except Unread as fault:
            return refused(fault, nodes)

    def expression(self, nodes: Nodes) -> Tree:
        cursor = Cursor(nodes)
        terms: list[Tree] = []
        if length := _evaluation_length(nodes):
            terms.append(Tree("other", cursor.skip(length)))
        while cursor.peek() or not terms:
            start, is_negative = cursor.position, False
            while sign := cursor.accept("+", "-"):
                is_negative ^= sign.text == "-"
            terms.append(self._term(cursor, start, is_negative=is_negative))
        return terms[0] if len(terms) == 1 else Tree("add", nodes, "", tuple(terms))

    def _term(self, cursor: Cursor, start: int, *, is_negative: bool) -> Tree:
        """`start` is the place of its sign. A doubt about one term leaves the others as they are."""
        first = cursor.position
        try:
            term = self._product(cursor)
        except Unread as fault:
            if fault.cause not in reach.WITHIN_A_TERM and fault.cause not in reach.ACROSS_TERMS:
                raise
            cursor.position = first
            if not (confined := self._doubtful(cursor, fault)):  # it may end at any later term
                cursor.skip(len(cursor.nodes))
                return refused(fault, cursor.since(start if is_negative else first))
            term = confined
        return Tree("negative", cursor.since(start), "", (term,)) if is_negative else term

    def _doubtful(self, cursor: Cursor, fault: Unread) -> Tree | None:
        """The rest of a term, if `fault` is sure to end with it."""
        term = cursor.ahead(reach.term_length(self, cursor))
        rest = cursor.nodes[cursor.position + len(term) :]
        if fault.cause == functions.ORDER and len(term) > 1 and term[0].is_letter and term[1].is_plain:
            return refused(fault, cursor.skip(2)) if functions.is_order(self.notation, *term[:2]) else None
        is_confined = fault.cause in reach.WITHIN_A_TERM and not reach.may_reach_on(term, rest)
        return refused(fault, cursor.skip(len(term))) if is_confined else None

    def _product(self, cursor: Cursor) -> Tree:
        start = cursor.position
        product = self._row(cursor)
        while sign := cursor.accept("/", *TIMES, *MATRIX_PRODUCTS):
            if sign.text != "/":
                factors = (product, self._signed(cursor, is_divisor=False))
                product = Tree("times", cursor.since(start), spell([sign]), factors)
                continue
            divisor = self._signed(cursor, is_divisor=True)
            if cursor.starts_factor():
                raise Unread("a product after a slash", r"a/bc is ambiguous: use \frac or brackets", sign.at)
            product = Tree("slash", cursor.since(start), "", (product, divisor))
        return product

    def _signed(self, cursor: Cursor, *, is_divisor: bool) -> Tree:
        start, minus = cursor.position, cursor.accept("-")
        operand = self.factor(cursor) if is_divisor else self._row(cursor)
        return Tree("negative", cursor.since(start), "", (operand,)) if minus else operand

    def _row(self, cursor: Cursor) -> Tree:
        start = cursor.position
        factors = [self._factor_or_doubt(cursor)]
        while (node := cursor.peek()) and not node.is_sign("+", "-", "/", *TIMES, *MATRIX_PRODUCTS):
            if node.kind == "number" and cursor.last.kind == "number" and cursor.last.is_plain:
                raise Unread("two numbers in a row", r"put \cdot between them", node.at)
            factors.append(self._factor_or_doubt(cursor))
        return factors[0] if len(factors) == 1 else Tree("row", cursor.since(start), "", tuple(factors))

    def _factor_or_doubt(self, cursor: Cursor) -> Tree:
        start = cursor.position
        try:
            return self.factor(cursor)
        except Unread as fault:
            cursor.position = start
            if rest := self._doubtful(cursor, fault):
                return rest
            raise

    def factor(self, cursor: Cursor) -> Tree:
        if not cursor.peek():
            at = cursor.last.at if cursor.nodes else self.at
            raise Unread("a missing operand", "a side or an operand is empty", at)
        start = cursor.position
        with self.nested():
            tree = (
                self._declared_atom(cursor)
                or operators.parse(self, cursor)
                or functions.parse(self, cursor)
                or self._action(cursor)
                or self._primary(cursor)
            )
            while cursor.last.kind == "group" and (entry := cursor.bracket("[")) and _is_index_list(entry):
                cursor.take()
                tree = Tree("other", cursor.since(start))
            while mark := cursor.accept("!"):
                if cursor.accept("!"):
                    raise Unread("a double factorial", "write it with single factorials", mark.at)
                tree = self.scripted(Tree("function", [*tree.nodes, bare(mark)], "factorial", (tree,)), mark)
            return tree

    def _declared_atom(self, cursor: Cursor) -> Tree | None:
        for pattern in self.notation.literals:
            *start, last = cursor.ahead(len(pattern))
            if tuple(spell([node]) for node in start) != pattern[:-1]:
                continue
            if spell([last]) == pattern[-1]:
                return Tree("atom", cursor.skip(len(pattern)))
            if spell([base := replace(last, sup=None)]) == pattern[-1]:
                atom = Tree("atom", [*start, base])
                return Tree("scripted", cursor.skip(len(pattern)), "", (atom,), sup=self.script(last.sup))
        return None

    def _action(self, cursor: Cursor) -> Tree | None:
        """A letter that may act on the function after it, as in `D_i f(x)` and `(P_n - P) f`."""
        head, *rest = cursor.ahead(3)
        if not rest or rest[0].kind != "symbol" or head.text in self.notation.numbers:
            return None
        is_called = len(rest) == 2 and rest[1].is_group("(")
        if _DIFFERENTIAL_OPERATOR.fullmatch(head.text) and is_called and self.habits.is_call(*rest):
            return Tree("other", cursor.skip(3))
        if head.text in (r"\Sigma", r"\Pi") and head.sub and is_written(head.sub, rest[:1]):
            return Tree("other", cursor.skip(reach.term_length(self, cursor)))  # it may be a sum or a product
        laws = [n for n in head.parts[0] if not n.is_sign("-")] if head.is_group("(") else [head]
        is_mean = bool(laws) and all(_LAW.fullmatch(law.text) and not law.sup for law in laws)
        if is_mean and rest[0].text in ("f", "g", r"\ell") and rest[0].text not in self.notation.numbers:
            return Tree("other", cursor.skip(reach.term_length(self, cursor)))
        return None

    def _primary(self, cursor: Cursor) -> Tree:
        node = cursor.take()
        if node.kind == "name" and node.is_plain and _UNITS.fullmatch(node.text) and cursor.position > 1:
            raise Unread("a unit", r"put it in a remark, as \quad \text{(bits)}", node.at)
        if node.is_sign(r"\#") and node.is_plain and cursor.starts_factor():
            start, members = cursor.position - 1, self.factor(cursor)
            return Tree("function", cursor.since(start), "size", (members,))
        if node.is_letter or node.is_sign(r"\nabla"):
            return self._symbol(node, cursor)
        if node.kind == "number" and node.sub is None and len(node.text) <= MAX_DIGITS:
            return self._numeral(node, cursor)
        if node.kind == "command" and node.text in (r"\frac", r"\binom", r"\sqrt"):
            parts = tuple(map(self.tree, node.parts))
            return self.scripted(Tree("command", [bare(node)], node.text, parts), node)
        if node.kind == "command" or node.is_matrix:
            return self.scripted(Tree("other", [bare(node)]), node)
        if self.depth == 1 and _names_a_term(node, cursor):
            if node.parts[0][0].kind == "number":
                raise Unread("a number or a label", r"drop the brackets, or write \eqref", node.at)
            return Tree("letter", [Node("name", f"term {spell([node])}", node.at)], f"term {spell([node])}")
        if node.kind == "group":
            if node.is_group("(") and (point := cursor.bracket("(")) and self._is_point(point):
                return self.scripted(Tree("other", [node, bare(cursor.take())]), point)
            return self._group(node)
        if node.kind == "rows" and node.text == "cases":
            return statements.cases(self, node)
        if node.is_sign(*_SIGNS) and node.is_plain:
            return Tree("sign", [node], node.text)
        raise _refusal(node)

    def _symbol(self, node: Node, cursor: Cursor) -> Tree:
        start = cursor.position - 1
        if node.is_sign(r"\nabla") or self._is_increment(node, cursor):
            if not cursor.peek():
                raise Unread("a missing operand", "nothing follows the gradient sign", node.at)
            moved = cursor.take()
            node = replace(moved, kind="symbol", text=f"{spell([node])} {spell([bare(moved)])}", at=node.at)
        letter = Tree("letter", [node], node.text, (), self.script(node.sub), self.script(node.sup))
        if self.habits.is_transpose(node, cursor.peek()):
            base = Tree("letter", [replace(node, sup=None)], node.text, (), letter.sub)
            return Tree("function", [node], "transpose", (base,))
        braces = cursor.bracket(r"\{")
        if braces and braces.gap <= 0 and (node.kind == "name" or node.text in ("P", "Q")):
            cursor.take()  # as in `Q\{x \mid a\}`
            return self.scripted(Tree("other", [node, bare(braces)]), braces)
        if not cursor.bracket("(", "["):
            return letter
        brackets = [self._group(cursor.take())]
        while cursor.last.is_plain and (more := cursor.bracket("(", "[")) and not holds_arithmetic(more):
            brackets.append(self._group(cursor.take()))
        return Tree("beside", cursor.since(start), "", (letter, *brackets))

    def _group(self, node: Node) -> Tree:
        inside = (self.tree(node.parts[0]),) if node.parts[0] else ()
        return self.scripted(Tree("group", [bare(node)], node.text, inside), node)

    def _is_increment(self, node: Node, cursor: Cursor) -> bool:
        r"""Whether `node` and the next letter are one quantity, as in `\Delta\theta` and `dt`."""
        moved = cursor.peek()
        if not (node.is_plain and moved and moved.kind == "symbol" and moved.gap <= 0):
            return False
        if node.text in self.notation.numbers:
            return False
        if node.text == "d":
            is_differential = self.habits.section.differentials and "d" not in self.habits.display.last
            return node.kind == "name" or is_differential
        is_no_factor = self.habits.section.has_increments or node.text not in self.habits.display.last
        return node.text == r"\Delta" and is_no_factor

    def _numeral(self, node: Node, cursor: Cursor) -> Tree:
        after = cursor.ahead(3)
        if re.fullmatch(r"[eE][-+]?[0-9]+", spell(after)) and after[-1].at.column <= after[0].at.column + 2:
            advice = r"write 10^{-3} for a power of ten, or \mathrm{e} for Euler's number"
            raise Unread("a number with an e", advice, node.at)
        if node.sup and is_label(node.sup) and node.sup[-1].kind == "sign":
            raise Unread("a missing operand", "put the whole exponent in braces", node.at)
        number = self.scripted(Tree("number", [bare(node)], node.text), node)
        if percent := cursor.accept(r"\%"):
            return Tree("function", [node, percent], "percent", (number,))
        part, *later = cursor.ahead(2) or [node]
        if _is_mixed_number(node, part) and not any(factor.is_letter for factor in later):
            advice = rf"{spell([node, part])} may be a product or a mixed number: write + or \cdot"
            raise Unread("a mixed number", advice, node.at)
        if part.text == "e" and part.sup is None and later and _is_an_exponent(node, part, later[0]):
            raise Unread("a number as a program prints it", r"write it with \times 10^{...}", node.at)
        return number

    def _is_point(self, bracket: Node) -> bool:
        """Whether `bracket` is where a function is taken, as in `(f + g)(x)`."""
        inside = bracket.parts[0]
        if holds_arithmetic(bracket) or not inside or reach.is_expectation_sign(inside[0]):
            return False
        is_number = inside[0].kind != "symbol" or self.habits.display.multiplied[inside[0].text] > 0
        return len(inside) > 2 or not is_number


def _refusal(node: Node) -> Unread:
    if node.fault:
        return node.fault
    if node.kind == "rows":
        return Unread("a set, tuple or matrix", "only numbers are compared: mark the step `skip`", node.at)
    if node.kind in ("text", "remark"):
        return Unread("prose in a formula", "give the quantity a symbol, or declare it an `atom`", node.at)
    if node.is_sign(r"\pm", r"\mp"):
        return Unread(r"a \pm", "state the two cases, or use an absolute value", node.at)
    advice = f"{spell([node])[:30]} has no reading here: declare the quantity an `atom`"
    return Unread("an unexpected sign", advice, node.at)


def _is_an_exponent(mantissa: Node, e: Node, after: Node) -> bool:
    """Whether the e is that of `1e-3`. In `2e - 1`, it may be Euler's number."""
    is_signed = after.is_sign("-", "+") and (mantissa.text == "1" or "." in mantissa.text or e.kind == "name")
    return is_signed or after.kind == "number" or after.is_group("{")


def _is_mixed_number(whole: Node, part: Node) -> bool:
    halves = [spell(half) for half in part.parts] if part.text == r"\frac" else []
    is_proper = (
        bool(halves) and all(h.isdecimal() and len(h) < 9 for h in halves) and int(halves[0]) < int(halves[1])
    )
    return is_proper and whole.is_plain and part.is_plain and part.gap <= 0


def _evaluation_length(nodes: Nodes) -> int:
    r"""Of a first term such as `f(x) \big|_{x=0}`. After a later term, the bar may cover the earlier ones too."""
    first = split_at(nodes, "+", "-")[0]
    is_evaluated = len(first) > 1 and first[-1].is_sign(r"\mid") and first[-1].sub is not None
    return len(first) if is_evaluated and not any(node.is_sign(r"\mid") for node in first[:-1]) else 0


def _names_a_term(node: Node, cursor: Cursor) -> bool:
    """Whether `node`, just taken, is a label such as `(b)` or `(II)` that stands for a whole term."""
    if not (node.is_group("(") and node.is_plain and len(list(walk(node.parts[0]))) < 5):
        return False
    beside = [*cursor.nodes[max(cursor.position - 2, 0) : cursor.position - 1], *cursor.ahead(1)]
    is_alone = all(other.is_sign("+", "-") for other in beside)
    return is_alone and bool(_TERM_LABEL.fullmatch(spell(node.parts[0]).replace(" ", "")))


def _is_index_list(bracket: Node) -> bool:
    """Whether the brackets hold indices, as in `(Ax)[i]`."""
    runs = split_at(bracket.parts[0], ",")
    return bracket.is_plain and all(len(run) == 1 and run[0].kind == "symbol" for run in runs)
