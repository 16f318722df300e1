"""Nodes to terms: sums, products, powers and brackets. It refuses where a guess could mislead."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

from occam_sym.latex.reader import functions, matrices, operators, reach, sizes, statements, symbols
from occam_sym.latex.reader.atoms import Atoms, Form, Range
from occam_sym.latex.reader.brackets import MAX_NESTING, too_deep
from occam_sym.latex.reader.cursor import Cursor
from occam_sym.latex.reader.nodes import Node, Nodes, spell, split_at, walk
from occam_sym.latex.reader.notation import Habits, Notation
from occam_sym.latex.reader.usage import SEPARATORS, holds_arithmetic
from occam_sym.latex.reader.vocabulary import TIMES
from occam_sym.reader.tex.tokens import Token, Unread
from occam_sym.terms.term import INFINITY, ONE, ZERO, Term, apply, var

MAX_DIGITS = 4000

_LABEL = re.compile(r"[a-eA-E1-9]|(\\mathrm\{)?([IV]+|[iv]+|[a-eA-E])\}?")
_UNITS = re.compile(r"(bit|nat|byte)s?|[kKMGT]B|dB|ms|seconds?|hours?")
_REFUSALS = {
    r"\dots": ("an ellipsis", r"write the terms as a \sum or a \prod"),
    r"\pm": (r"a \pm", "state the two cases, or use an absolute value"),
    r"\mp": (r"a \pm", "state the two cases, or use an absolute value"),
    r"\infty": ("arithmetic on infinity", r"\infty stands only as a limit or as one whole side"),
    **dict.fromkeys(
        (r"\cup", r"\cap", r"\setminus", r"\emptyset", r"\varnothing", r"\bigcup", r"\bigcap"),
        ("a set, tuple or matrix", "only numbers are compared: mark the step `skip`"),
    ),
}


class Parser:
    """Reads the formulas of one display or declaration."""

    def __init__(self, atoms: Atoms, notation: Notation, habits: Habits, at: Token) -> None:
        self.atoms, self.notation, self.habits, self.at = atoms, notation, habits, at
        self.bound: list[str] = []
        self.stretched: list[Node] = []  # the variables whose operator was taken to reach past a plus sign
        self._depth = 0

    def number(self, nodes: Nodes) -> Term:
        for wedge, op in ((r"\land", "min"), (r"\lor", "max")):
            runs = split_at(nodes, wedge)
            is_word = any(node.is_sign(wedge) and not node.at.text.startswith("\\") for node in nodes)
            # With more in a run, the order is unclear.
            if len(runs) > 1 and not is_word and all(len(run) == 1 for run in runs):
                return Term(op, [self.number(run) for run in runs])
        cursor = Cursor(nodes)
        parts: list[Term] = []
        if length := _evaluation_length(nodes):
            parts.append(self.opaque(cursor.skip(length)))
        while cursor.peek() or not parts:
            negative = False
            while sign := cursor.accept("+", "-"):
                negative ^= sign.text == "-"
            part = self._product(cursor)
            parts.append(part if not negative else -part if parts else _negated(part))
        return parts[0] if len(parts) == 1 else Term("add", parts)

    def side(self, nodes: Nodes) -> Term:
        infinite = {r"\infty": INFINITY, r"+\infty": INFINITY, r"-\infty": -INFINITY}
        return (infinite.get(spell(nodes)) if len(nodes) < 3 else None) or self.number(nodes)

    def argument(self, nodes: Nodes) -> Term:
        """What an atom is applied to, which need not be a number."""
        try:
            return self.number(nodes)
        except Unread:
            return self.opaque(nodes)

    def opaque(self, nodes: Nodes, guarantee: Range = "") -> Term:
        """One quantity, known only by how it is written."""
        text = spell(nodes)
        return self.atoms.make(text, Form(text, 0, guarantee), self.mentions(nodes), text)

    def mentions(self, nodes: Nodes) -> list[Term]:
        """Every variable that `nodes` may depend on."""
        found: dict[str, Term] = {}
        for node in walk(nodes):
            if node.fault:
                raise node.fault
            if node.is_letter and not node.is_prefix and not reach.is_expectation_sign(node):
                head = symbols.head_of(node)
                found |= {term.name: term for term in (head, *symbols.wholes(self, node))}
                for form in (node, replace(node, sup=None)) if self.bound and not node.is_plain else ():
                    if any(spell([form]) in name for name in self.bound):  # as under a sum over x_i
                        found[spell([form])] = symbols.indexed(self, form)
        functions.refuse_orders(self, nodes)
        return list(dict.fromkeys(term for _, term in sorted(found.items())))

    @contextmanager
    def binding(self, variables: Sequence[Term] = ()) -> Iterator[None]:
        """One level deeper, with these variables bound."""
        self._depth += 1
        self.bound += [variable.name for variable in variables]
        try:
            if self._depth > MAX_NESTING:
                raise too_deep(Node("sign", "", self.at))
            yield
        finally:
            self._depth -= 1
            del self.bound[len(self.bound) - len(variables) :]

    def _product(self, cursor: Cursor) -> Term:
        factors = [self.factor(cursor)]
        while (node := cursor.peek()) and not node.is_sign("+", "-"):
            if cursor.accept("/"):
                divisor = self._signed_factor(cursor)
                if cursor.starts_factor():
                    raise Unread(
                        "a product after a slash", r"a/bc is ambiguous: use \frac or brackets", node.at
                    )
                factors = [_multiplied(factors) / divisor]
            elif cursor.accept(*TIMES):
                factors.append(self._signed_factor(cursor))
            elif node.kind == "number" and cursor.last.kind == "number" and cursor.last.is_plain:
                raise Unread("two numbers in a row", r"put \cdot between them", node.at)
            else:
                factors.append(self.factor(cursor))
        return _multiplied(factors)

    def _signed_factor(self, cursor: Cursor) -> Term:
        return -self.factor(cursor) if cursor.accept("-") else self.factor(cursor)

    def factor(self, cursor: Cursor) -> Term:
        if not cursor.peek():
            at = cursor.last.at if cursor.nodes else self.at
            raise Unread("a missing operand", "a side or an operand is empty", at)
        start = cursor.position
        with self.binding():
            term = (
                self._literal(cursor)
                or operators.read(self, cursor)
                or functions.read(self, cursor)
                or matrices.read(self, cursor)
                or self._primary(cursor)
            )
            while cursor.last.kind == "group" and (entry := cursor.bracket("[")) and _is_index_list(entry):
                term = self.opaque([*cursor.nodes[start : cursor.position], cursor.take()])
            while mark := cursor.accept("!"):
                if cursor.accept("!"):
                    raise Unread("a double factorial", "write it with single factorials", mark.at)
                term = self.raised(apply("factorial", term), mark)
            return term

    def raised(self, base: Term, node: Node) -> Term:
        """`base` with the scripts of `node`, its last bracket."""
        if node.is_plain:
            return base
        below, above = spell(node.sub or []), spell(node.sup or [])
        if below == "+":
            base = apply("max", base, ZERO)
        elif node.sub:
            parts, template = symbols.indices(self, node.sub)
            form = Form("entry", 1 + len(parts))
            base = self.atoms.make(
                f"(#)_{{{template}}}", form, [base, *parts], spell([replace(node, sup=None)])
            )
        if above == "+":
            return apply("max", base, ZERO)
        if node.sup and (symbols.is_label(node.sup) or matrices.is_inverted(node)):
            return self.atoms.make(
                f"(#)^{{{above}}}", Form("entry", 1), [base, *self.mentions(node.sup)], spell([node])
            )
        return base ** self.number(node.sup) if node.sup else base

    def _literal(self, cursor: Cursor) -> Term | None:
        for pattern in self.notation.literals:
            nodes = list(cursor.ahead(len(pattern)))
            written = [spell([node]) for node in nodes]
            if len(nodes) < len(pattern) or tuple(written[:-1]) != pattern[:-1]:
                continue
            last = nodes[-1]
            if written[-1] != pattern[-1]:
                nodes[-1] = replace(last, sup=None)
            if spell(nodes[-1:]) == pattern[-1]:
                cursor.skip(len(pattern))
                atom = self.literal(nodes)
                return atom if nodes[-1] is last else self.raised(atom, replace(last, sub=None))
        return None

    def literal(self, nodes: Nodes) -> Term:
        """An atom that a declaration made of what the grammar would take apart or refuse."""
        text, letters = spell(nodes), {symbols.head_of(n).name for n in walk(nodes) if n.is_letter}
        return self.atoms.make(text, Form(text, 0), [var(name) for name in sorted(letters)], text)

    def _primary(self, cursor: Cursor) -> Term:
        node = cursor.take()
        if node.kind == "name" and node.is_plain and _UNITS.fullmatch(node.text) and cursor.position > 1:
            raise Unread("a unit", r"put it in a remark, as \quad \text{(bits)}", node.at)
        if node.is_letter:
            return symbols.read(self, node, cursor)
        if node.kind == "number" and node.sub is None and len(node.text) <= MAX_DIGITS:
            return self._numeral(node, cursor)
        if node.kind == "command":
            return self.raised(self._command(node), node)
        if self._depth == 1 and _names_a_term(node, cursor):
            if node.parts[0][0].kind == "number":
                raise Unread("a number or a label", r"drop the brackets, or write \eqref", node.at)
            return self.literal([Node("name", f"term {spell([node])}", node.at)])
        if node.kind == "group":
            return self._group(node, cursor)
        if node.kind == "rows" and node.text == "cases":
            return statements.cases(self, node)
        raise refusal(node)

    def _numeral(self, node: Node, cursor: Cursor) -> Term:
        if (
            re.fullmatch(r"[eE][-+]?[0-9]+", spell(after := cursor.ahead(3)))
            and after[-1].at.column <= after[0].at.column + 2
        ):
            raise Unread(
                "a number with an e",
                r"write 10^{-3} for a power of ten, or \mathrm{e} for Euler's number",
                node.at,
            )
        if node.sup and symbols.is_label(node.sup) and node.sup[-1].kind == "sign":
            raise Unread("a missing operand", "put the whole exponent in braces", node.at)
        number = self.raised(Term("num", value=Fraction(node.text)), node)
        return number / 100 if cursor.accept(r"\%") else number

    def _command(self, node: Node) -> Term:
        if node.text not in (r"\frac", r"\binom", r"\sqrt"):
            return self.opaque([replace(node, sub=None, sup=None)])
        first, *rest = map(self.number, node.parts)
        if node.text == r"\sqrt":
            return first ** (ONE / rest[0]) if rest else apply("sqrt", first)
        return apply("div" if node.text == r"\frac" else "binomial", first, *rest)

    def _group(self, node: Node, cursor: Cursor) -> Term:
        inside, opener = node.parts[0], node.text.split()[0]
        if (
            opener == "|" and not node.sub and matrices.is_bold_capital(inside)
        ):  # a determinant has either sign
            return self.raised(self.opaque([replace(node, sup=None)]), node)
        is_norm = opener == r"\|" or (opener == "|" and (node.sub or matrices.is_vector(self, inside)))
        if spell([node]) in self.habits.paper.tuples:
            raise refusal(node)
        if is_norm or opener == r"\langle":
            parts, template = symbols.arguments(self, inside)
            form = Form("norm", len(parts), "nonnegative") if is_norm else Form("inner", len(parts))
            name = f"{form.stem} {template} {spell(node.sub or [])}"
            letters = self.mentions(node.sub or [])
            atom = self.atoms.make(name, form, [*parts, *letters], spell([replace(node, sup=None)]))
            return self.raised(atom, replace(node, sub=None))
        if opener == "|" and inside and sizes.has_a_size(self, inside):
            return self.raised(self.opaque([replace(node, sup=None)], "nonnegative"), node)
        if opener in ("[", r"\llbracket") and any(n.is_relation for n in inside):
            return self.raised(apply("Indicator", statements.event(self, inside)), node)
        is_singleton = opener == r"\{" and len(inside) == 1 and inside[0].is_letter
        if (
            opener == r"\llbracket"
            or is_singleton
            or any(n.is_sign(*SEPARATORS, ":") or n.is_relation for n in inside)
        ):
            raise refusal(node)
        if node.sup and any(n.is_sign("=") for n in node.sub or []):
            return self.opaque([node])  # a family, as `(x_i)_{i=1}^n` is
        if opener == "[" and node.sub and node.sup and spell(node.sub) != "+" and spell(node.sup) != "2":
            return self.opaque([node])  # it may be taken between two limits
        applied = cursor.peek()
        if opener == "(" and applied and applied.is_group("(") and self._is_point(applied):
            return self.raised(
                self.opaque([node, replace(cursor.take(), sup=None)]), replace(applied, sub=None)
            )
        fence = {"|": "abs", r"\lfloor": "floor", r"\lceil": "ceil"}.get(opener)
        term = self.number(inside)
        return self.raised(apply(fence, term) if fence else term, node)

    def _is_point(self, bracket: Node) -> bool:
        """Whether `bracket` is where a function is taken, as in `(f + g)(x)`."""
        inside = bracket.parts[0]
        if holds_arithmetic(bracket) or not inside or reach.is_expectation_sign(inside[0]):
            return False
        is_number = inside[0].kind != "symbol" or self.habits.display.multiplied[inside[0].text] > 0
        return len(inside) > 2 or not is_number


def refusal(node: Node) -> Unread:
    if node.fault:
        return node.fault
    if node.kind in ("group", "rows"):
        return Unread(*_REFUSALS[r"\cup"], node.at)
    if node.kind in ("text", "remark"):
        return Unread("prose in a formula", "give the quantity a symbol, or declare it an `atom`", node.at)
    other = (
        "an unexpected sign",
        f"{spell([node])[:30]} has no reading here: declare the quantity an `atom`",
    )
    return Unread(*_REFUSALS.get(node.text, other), node.at)


def _evaluation_length(nodes: Nodes) -> int:
    r"""Of a first term such as `f(x) \big|_{x=0}`. After a later term, the bar may cover the earlier ones too."""
    first = split_at(nodes, "+", "-")[0]
    is_evaluated = len(first) > 1 and first[-1].is_sign(r"\mid") and first[-1].sub is not None
    return len(first) if is_evaluated and not any(node.is_sign(r"\mid") for node in first[:-1]) else 0


def _names_a_term(node: Node, cursor: Cursor) -> bool:
    """Whether `node`, just taken, is a label such as `(b)` or `(II)` that stands for a whole term."""
    if not (node.is_group("(") and node.is_plain and len(node.parts[0]) < 5):
        return False
    beside = [*cursor.nodes[max(cursor.position - 2, 0) : cursor.position - 1], *cursor.ahead(1)]
    is_alone = all(other.is_sign("+", "-") for other in beside)
    return is_alone and bool(_LABEL.fullmatch(spell(node.parts[0]).replace(" ", "")))


def _negated(term: Term) -> Term:
    """`-2*n/m` with its sign on the 2, as plain text has it."""
    return term.with_args([_negated(term.args[0]), *term.args[1:]]) if term.op in ("mul", "div") else -term


def _multiplied(factors: list[Term]) -> Term:
    return factors[0] if len(factors) == 1 else Term("mul", factors)


def _is_index_list(bracket: Node) -> bool:
    """As in `(Ax)[i]`."""
    inside = bracket.parts[0]
    return (
        bracket.is_plain
        and bool(inside)
        and all(len(run) == 1 and run[0].kind == "symbol" for run in split_at(inside, ","))
    )
