"""Takes each kind of syntax tree to its value, by calling the other modules of the package."""

import re
from dataclasses import replace
from fractions import Fraction

from occam_sym.reader.elaboration import (
    binders,
    derivatives,
    doubtful,
    ellipses,
    functions,
    limits,
    means,
    products,
    relations,
    sets,
    sorts,
    statements,
    symbols,
)
from occam_sym.reader.elaboration.arrays import Array, Value
from occam_sym.reader.elaboration.elaborating import Elaborating, misfit
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.elaboration.subscripts import Unclear
from occam_sym.reader.layout.vocabulary import TIMES, TRANSPOSES
from occam_sym.reader.meaning.names import name_of, symbol_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.notation.habits import is_label
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.term import ONE, TRUE, ZERO, Term, apply, equal

_FENCES = {"|": "abs", r"\lfloor": "floor", r"\lceil": "ceil"}
_WEDGES = {r"\land": "min", r"\lor": "max"}
_SIGN_FAULTS = {
    r"\dots": ("an ellipsis", r"write the terms as a \sum or a \prod"),
    r"\infty": ("arithmetic on infinity", r"\infty stands only as a limit or as one whole side"),
}
_NO_NUMBER = ("a set, tuple or matrix", "only numbers are compared: mark the step `skip`")


class Elaborator(Elaborating):
    def number(self, tree: Tree, place: Place) -> Term:
        value = self.value(tree, replace(place, in_argument=False) if place.in_argument else place)
        if isinstance(value, Array):
            self.collapse(value.rows)
            self.collapse(value.columns)
            raise misfit(tree)
        return value

    def array(self, tree: Tree, place: Place) -> Array:
        value = self.value(tree, replace(place, in_argument=False))
        if isinstance(value, Term):
            sorts.learn_array(self, tree, place)
        return value

    def argument(self, tree: Tree, place: Place) -> Term:
        inner = replace(place, in_argument=True)
        try:
            if not self._splits_into_cases(tree, inner):
                return self.code(self.value(tree, inner))
        except Unread:
            pass
        return self.code(self.opaque(tree, inner))

    def _splits_into_cases(self, tree: Tree, place: Place) -> bool:
        """`H(max(X, Y))` is not `H(X)` or `H(Y)`: the function may take a whole random variable or vector."""
        for part in tree.subtrees():
            if (
                part.text in ("min", "max", "indicator", *_WEDGES)
                or part.kind == "cases"
                or part.is_group("|")
            ):
                names = [name_of(t, place.habits) for t in part.subtrees() if t.kind == "letter"]
                if not all(sorts.is_number(self, name, place) for name in names):
                    return True
        return False

    def opaque(self, tree: Tree, place: Place) -> Value:
        return symbols.opaque(self, tree, place)

    def formula(self, tree: Tree, place: Place) -> Term:
        may_be_other = tree is self.situation.claim and self.choices.allows_doubtful_parts
        if may_be_other and (found := relations.claim(self, tree, place)) is not None:
            return found
        return statements.formula(self, tree, place, is_event=False)

    def event(self, tree: Tree, place: Place) -> Term:
        try:
            return statements.formula(self, tree, place, is_event=True)
        except Unread:
            if not tree.nodes:
                raise
            indicator = self.opaque(tree, place)
            if isinstance(indicator, Array):
                raise misfit(tree) from None
            event = self.unknown(f"event {indicator.name}", indicator.args, tree.latex, tree.latex)
            return equal(event, ONE)

    def value(self, tree: Tree, place: Place) -> Value:
        try:
            return self._value(tree, place)
        except Unread as fault:
            return doubtful.atom(self, tree, place, fault)

    def _value(self, tree: Tree, place: Place) -> Value:
        if tree.fault:
            raise tree.fault
        if tree.kind in ("function", "logic", "group", "operator") and tree.latex in self.known.sorts:
            return self.opaque(tree, place)  # its use has shown that it is an array
        match tree.kind:
            case "number":
                return Term("num", value=Fraction(tree.text))
            case "letter":
                return self._letter(tree, place)
            case "add":
                return self._total(tree, place)
            case "negative":
                return self._negative(tree, place)
            case "times" if tree.text == r"\odot":
                return products.elementwise(self, tree, place)
            case "times" if tree.text not in TIMES:
                return self.opaque(tree, place)
            case "beside" if products.is_call(tree, place):
                return self._call(tree, place)
            case "row" | "times" | "beside":
                return self._product(tree, place)
            case "slash":
                return self._slash(tree, place)
            case "command":
                return self._command(tree, place)
            case "group":
                return self._group(tree, place)
            case "scripted":
                return self._scripted(tree, place)
            case "function":
                return functions.function(self, tree, place)
            case "operator" if (
                tree.text == "derivative"
                and (slope := derivatives.written_out(self, tree, place)) is not None
            ):
                return slope
            case "operator":
                return self._operator(tree, place)
            case "cases":
                return self._cases(tree, place)
            case "logic" if tree.text in _WEDGES:
                return functions.least_or_greatest(self, _WEDGES[tree.text], tree.args, tree, place)
            case "atom" if tree.node.is_group(r"\|") and len(tree.nodes) == 1:
                return self.size(self.opaque(tree, place), tree.latex)
            case "other" if (slope := derivatives.written_out(self, tree, place)) is not None:
                return slope
            case "other" if (limit := limits.limit(self, tree, place)) is not None:
                return limit
            case "atom" | "other":
                return self.opaque(tree, place)
        raise Unread(*_SIGN_FAULTS.get(tree.text, _NO_NUMBER), tree.at)

    def _letter(self, tree: Tree, place: Place) -> Value:
        if (constant := functions.constant(self, tree, place)) is not None:
            return constant
        name = name_of(tree, place.habits)
        if name.power is None or tree.latex in place.bindings:
            whole = replace(name, nodes=tree.nodes, power=None)
            return symbols.read(self, whole if name.power else name, place)
        return self._raised(
            symbols.read(self, name, replace(place, in_argument=False)), name.power, tree, place
        )

    def _call(self, tree: Tree, place: Place) -> Value:
        letter, *brackets = tree.args
        last = brackets[-1]
        if last.kind == "scripted":
            plain = Tree(
                "beside", [*tree.nodes[:-1], last.args[0].node], "", (letter, *brackets[:-1], last.args[0])
            )
            return self._scripted(Tree("scripted", tree.nodes, "", (plain,), last.sub, last.sup), place)
        name = name_of(letter, place.habits, tuple(brackets))
        if (diagonal := functions.diagonal(self, name, place)) is not None:
            return diagonal
        if (built_in := functions.built_in(self, name, place)) is not None:
            return built_in
        if (slope := derivatives.of_defined(self, name, place)) is not None:
            return slope
        return symbols.read(self, name, place)

    def _total(self, tree: Tree, place: Place) -> Value:
        place = replace(place, in_argument=False)
        if not any(term.is_dots for term in tree.args):
            return products.total(self, tree.args, place)
        run = ellipses.series(self, tree.args, place)
        parts = [*run.before, run.bound_by("integral"), *run.after]
        return Term("add", parts) if len(parts) > 1 else parts[0]

    def _negative(self, tree: Tree, place: Place) -> Value:
        value = self.value(tree.args[0], replace(place, in_argument=False))
        return value.with_body(-value.body) if isinstance(value, Array) else -value

    def _product(self, tree: Tree, place: Place) -> Value:
        signed = list(products.factors(tree, place))
        factors = [factor for _, factor in signed]
        if any(sets.has_members(self, f, place) for f in factors) and any(s == r"\times" for s, _ in signed):
            return self.opaque(tree, place)
        if not any(factor.is_dots for factor in factors):
            return products.product(self, tree, signed, place)
        run = ellipses.series(self, factors, place)
        parts = [*run.before, run.bound_by("Product"), *run.after]
        return Term("mul", parts) if len(parts) > 1 else parts[0]

    def _slash(self, tree: Tree, place: Place) -> Value:
        divisor = tree.args[1].args[0] if tree.args[1].kind == "negative" else tree.args[1]
        if len(list(products.factors(divisor, place))) > 1:
            raise Unread("a product after a slash", r"a/bc is ambiguous: use \frac or brackets", divisor.at)
        return self._quotient(tree, place)

    def _quotient(self, tree: Tree, place: Place) -> Value:
        top, bottom = (self.value(part, replace(place, in_argument=False)) for part in tree.args)
        if isinstance(bottom, Array):
            self.collapse(bottom.columns)
            return self.opaque(tree, place)
        return top.with_body(top.body / bottom) if isinstance(top, Array) else top / bottom

    def _command(self, tree: Tree, place: Place) -> Value:
        if tree.text == r"\frac":
            return self._quotient(tree, place)
        if tree.text == r"\sqrt" and len(tree.args) == 1:
            base = self.value(tree.args[0], replace(place, in_argument=False))
            if isinstance(base, Term):
                return apply("sqrt", base)
            if base.columns is not ONE and base.rows is not ONE:
                return self._raised(base, parsed("1/2", place.habits, tree.at), tree, place)
        first, *rest = (self.number(part, place) for part in tree.args)
        if tree.text == r"\sqrt":
            return first ** (ONE / rest[0]) if rest else apply("sqrt", first)
        return apply("binomial", first, *rest)

    def _group(self, tree: Tree, place: Place) -> Value:
        opener = tree.text.split()[0]
        if not tree.args:
            raise Unread("a missing operand", "the brackets are empty", tree.at)
        inside = tree.args[0]
        if opener in place.habits.paper.redefined_brackets:
            return self.opaque(tree, place)
        if opener == r"\|" and sets.is_set(self, inside, place):
            return self.size(self.opaque(tree, place), tree.latex)
        if opener == r"\|":
            return products.norm(self, tree, inside, "", place)
        if opener == r"\langle":
            return products.inner_product(self, tree, place)
        if opener == "|":
            return self._bars(tree, inside, place)
        if opener in ("[", r"\llbracket") and inside.kind == "relation":
            return apply("Indicator", self.event(inside, place))
        if opener == r"\llbracket" or (opener == r"\{" and inside.kind == "letter"):
            raise Unread(*_NO_NUMBER, tree.at)
        return (
            apply(_FENCES[opener], self.number(inside, place))
            if opener in _FENCES
            else self.value(inside, place)
        )

    def _bars(self, tree: Tree, inside: Tree, place: Place) -> Value:
        """The value of `|x|`: an absolute value, the size of a set, the length of a code, a norm or a determinant."""
        if sets.has_members(self, inside, place):
            return sets.size(self, tree, place)
        name = symbol_in(inside, place.habits)
        is_open = name is not None and not sorts.is_number(self, name, place)
        if name and is_open and name.key in place.habits.section.measured:
            return self.size(self.opaque(tree, place), tree.latex)
        try:
            value = self.value(inside, replace(place, in_argument=False))
        except Unread as fault:
            if fault.cause != symbols.NOT_REAL:
                raise
            return self.size(self.opaque(tree, place), tree.latex)
        if isinstance(value, Term):
            return apply("abs", value)
        return products.norm(self, tree, inside, "", place) if value.is_vector else self.opaque(tree, place)

    def _scripted(self, tree: Tree, place: Place) -> Value:
        base, below, above = tree.args[0], tree.sub, tree.sup
        last = tree.nodes[-1]
        if base.is_group(r"\|") or (base.is_group("|") and below and below.latex != "+"):
            if not base.args or sets.is_set(self, base.args[0], place) or (above and is_label(above.nodes)):
                return self.opaque(tree, place)
            whole = Tree("scripted", [replace(last, sup=None)], "", (base,), below)
            is_squared = above is not None and above.latex == "2"
            size = products.norm(
                self, whole, base.args[0], below.latex if below else "", place, is_squared=is_squared
            )
            return size ** self.number(above, place) if above and not is_squared else size
        if below is not None and below.latex != "+":
            return self._entry(tree, place)
        is_transposed = above is not None and (
            above.latex in TRANSPOSES or place.habits.is_transpose(last, None)
        )
        if (
            above is not None
            and is_transposed
            and above.latex not in (r"\dagger", r"-\top")
            and below is None
        ):
            return functions.transposed(self, base, place)
        if above is not None and (is_transposed or (is_label(above.nodes) and above.latex != "+")):
            return self.opaque(tree, place)
        value = self.value(base, replace(place, in_argument=False))
        if below is not None or (above is not None and above.latex == "+"):
            if isinstance(value, Array):
                return self.opaque(tree, place)
            value = apply("max", value, ZERO)
        return self._raised(value, above, tree, place) if above and above.latex != "+" else value

    def _entry(self, tree: Tree, place: Place) -> Value:
        """`(Ax)_i` is an entry. Other scripts, as in `[F(x)]_a^b` and `(x_i)_{i=1}^n`, are not understood."""
        indices = tree.sub.items() if tree.sub else ()
        if tree.sup is None and tree.args[0].is_group("(", "[") and all(i.is_plain_letter for i in indices):
            value = self.value(tree.args[0], place)
            if isinstance(value, Array) and len(indices) == (1 if value.is_vector else 2):
                row, column, *_ = (*(self.argument(index, place) for index in indices), ONE)
                return (value.as_column() if value.is_vector else value).entry(row, column)
        return self.opaque(tree, place)

    def _raised(self, base: Value, exponent: Tree, tree: Tree, place: Place) -> Value:
        if isinstance(base, Array):
            return products.matrix_power(self, tree, base, exponent, place)
        power = self.value(exponent, replace(place, in_argument=False))
        if isinstance(power, Array) and tree.kind == "letter":
            return self.opaque(tree, place)  # a vector there is a label
        return base ** (power if isinstance(power, Term) else self.number(exponent, place))

    def _operator(self, tree: Tree, place: Place) -> Value:
        try:
            match tree.text:
                case "sum" | "product":
                    value = binders.sum_or_product(self, tree, place)
                case "mean" | "probability" | "variance":
                    value = means.read(self, tree, place)
                case "sup" | "inf":
                    value = binders.extremum(self, tree, place)
                case "integral":
                    value = binders.integral(self, tree, place)
                case "derivative":
                    point = self.value(tree.args[1], replace(place, in_argument=False))
                    if isinstance(point, Array):
                        raise Unclear
                    value = binders.derivative(self, tree.args[0], tree.args[1], point, place)
                case "union" | "intersection":
                    raise Unread(*_NO_NUMBER, tree.at)
                case _:
                    raise Unclear
        except Unclear:
            return self.opaque(tree, place)
        if isinstance(value, Term):
            self.written.setdefault(value, tree.latex)
        return value

    def _cases(self, tree: Tree, place: Place) -> Term:
        pieces = [self._case(t, place) if i % 2 else self.number(t, place) for i, t in enumerate(tree.args)]
        return Term("Piecewise", [*pieces, *[TRUE] * (len(pieces) % 2)])

    def _case(self, condition: Tree, place: Place) -> Term:
        """A condition in words is an unknown event. "With probability 1/2" is none, and may stand twice."""
        is_prose = any(node.kind == "text" for node in condition.nodes)
        is_an_event = is_prose and not re.search(r"prob|w\.?p\b", condition.latex)
        return (self.event if is_an_event else self.formula)(condition, place)
