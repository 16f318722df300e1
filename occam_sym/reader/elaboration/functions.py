"""Functions and constants that have a fixed meaning."""

import re
from dataclasses import replace
from fractions import Fraction

from occam_sym.reader.elaboration import distributions, divergences, ellipses, products, sets, sorts
from occam_sym.reader.elaboration.arrays import COLUMN, ROW, Array, Value
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning.letters import is_capital
from occam_sym.reader.meaning.names import Name
from occam_sym.reader.notation.functions import unclear_argument
from occam_sym.reader.notation.habits import BUILT_IN_ARITIES, is_label
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.notation.usage import REDEFINED_LOG
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.functions import OPERATOR_NAMES
from occam_sym.terms.term import PI, E, Term, apply, as_term

_SPECIAL_NAMES = {
    "Gamma": "the Gamma function",
    "Phi": "the standard normal distribution function",
    "density": "the standard normal density",
    "tail": "the standard normal tail",
}
_BUILT_IN = {
    r"\mathrm{kl}": "kl",
    r"\mathrm{kl}^{-1}": "kl_inv",
    r"\mathrm{Bin}": "Bin",
    r"\mathrm{Bin}^{-1}": "Bin_inv",
    r"\bar{\mathrm{Bin}}": "Bin_inv",
}
# The base of \log depends on the paper.
_IN_THE_KERNEL = {"ln": "log", **{name: name for name in OPERATOR_NAMES if name != "log"}}


def function(state: Elaborating, tree: Tree, place: Place) -> Value:
    inside = tree.args[0]
    if tree.text == "transpose":
        return transposed(state, inside, place)
    if tree.text == "size":
        return sets.size(state, tree, place)
    if tree.text == "trace":
        return products.trace(state, tree, place)
    if tree.text == "indicator":
        return apply("Indicator", state.event(inside, replace(place, in_argument=False)))
    if tree.text in ("min", "max"):
        return least_or_greatest(state, tree.text, inside.items(), tree, place)
    if tree.signs and len(list(products.factors(inside, place))) > 1:
        raise unclear_argument(tree.text, inside.nodes[-1])
    if tree.text == "det":
        return _determinant(state, tree, place)
    argument = state.value(inside, replace(place, in_argument=False))
    if isinstance(argument, Array):
        return state.opaque(tree, place)
    term = _applied(state, tree, argument, place)
    return term ** state.number(tree.sup, place) if tree.sup else term


def _determinant(state: Elaborating, tree: Tree, place: Place) -> Value:
    """An unknown function of the entries, where its argument is known to be a matrix."""
    try:
        matrix = state.value(tree.args[0], replace(place, in_argument=False))
    except Unread:
        return state.opaque(tree, place)
    if tree.sub or not isinstance(matrix, Array) or matrix.is_vector:
        return state.opaque(tree, place)
    state.same_size([matrix.rows, matrix.columns], tree, may_collapse=False)
    state.inexact = True
    determinant = state.unknown("determinant", [state.code(matrix)], tree.latex, "det")
    return determinant ** state.number(tree.sup, place) if tree.sup else determinant


def diagonal(state: Elaborating, name: Name, place: Place) -> Array | None:
    """The matrix with a vector on its diagonal. Of a matrix, `diag` may mean a vector or a matrix."""
    if name.template.lower() != r"\mathrm{diag}(#)" or place.in_argument:
        return None
    if any(is_capital(letter.text) for letter in sorts.computed_letters(name.points[0])):
        return None
    try:
        vector = state.array(name.points[0], place).as_column()
    except Unread:
        return None
    body = Term("mul", [apply("Indicator", apply("==", ROW, COLUMN)), vector.body])
    return Array(vector.rows, vector.rows, body) if vector.is_vector else None


def transposed(state: Elaborating, tree: Tree, place: Place) -> Value:
    value = state.value(tree, replace(place, in_argument=False))
    is_a_product = isinstance(value, Term) and any(part.text == "transpose" for part in tree.subtrees())
    return value if is_a_product else state.array(tree, place).transposed()


def least_or_greatest(
    state: Elaborating, op: str, members: tuple[Tree, ...], tree: Tree, place: Place
) -> Value:
    if any(member.is_dots for member in members):
        run = ellipses.series(state, members, place)
        parts = [*run.before, run.bound_by("Sup" if op == "max" else "Inf"), *run.after]
        return Term(op, parts) if len(parts) > 1 else parts[0]
    values = [state.value(member, replace(place, in_argument=False)) for member in members]
    numbers = [value for value in values if isinstance(value, Term)]
    return Term(op, numbers) if len(numbers) == len(values) else state.opaque(tree, place)


def _applied(state: Elaborating, tree: Tree, argument: Term, place: Place) -> Term:
    if tree.text == "percent":
        return argument / 100
    if tree.text == "factorial":
        return apply("factorial", argument)
    if tree.sub is None and tree.text in _IN_THE_KERNEL:
        return apply(_IN_THE_KERNEL[tree.text], argument)
    if tree.sub is None and tree.text == "tan":
        return apply("sin", argument) / apply("cos", argument)
    if tree.text != "log" or (tree.sub and tree.sub.latex == "+"):
        name = spell([replace(tree.node, sup=None)])
        state.inexact = True
        index = [state.argument(tree.sub, place)] if tree.sub else []
        return state.unknown(name + "(#)", [argument, *index], tree.latex, name)
    base = _base(state, tree, place)
    if base is E or base is as_term(2):
        return apply("log" if base is E else "log2", argument)
    return apply("log", argument) / apply("log", base)


def _base(state: Elaborating, log: Tree, place: Place) -> Term:
    """A logarithm's base: as written or declared, or else as the display, the section or the paper inverts its logs."""
    if log.sub:
        return E if log.sub.latex == "e" else state.number(log.sub, place)
    habits = place.habits
    base = habits.notation.log_base
    if not base:
        # With exponentials and no \ln, one power of two in another section settles nothing.
        natural = {"e"} if habits.paper.has_exp and not habits.paper.has_ln else set()
        bases = (
            habits.display.log_bases | habits.paper.stated_log_bases
            or habits.section.log_bases
            or habits.paper.log_bases | natural
        )
        if len(bases) > 1 or REDEFINED_LOG in bases:
            advice = "the paper seems to use more than one logarithm: declare `log 2` or `log e`"
            raise Unread("the base of a logarithm", advice, log.at)
        [base] = bases or {"e"}
    return E if base == "e" else as_term(Fraction(base))


def built_in(state: Elaborating, name: Name, place: Place) -> Term | None:
    """The term for `kl`, `Bin`, their inverses, a special function or a divergence. None for any other symbol."""
    written = spell([name.letter])
    meant = place.habits.notation.functions.get(written, _BUILT_IN.get(written, ""))
    if not meant and (special := _special(state, name, place)) is not None:
        return special
    if not meant or len(name.points) != BUILT_IN_ARITIES[meant]:
        return divergences.divergence(state, name, place) or distributions.chance_of_event(state, name, place)
    return Term(meant, [state.number(point, place) for point in name.points])


def _special(state: Elaborating, name: Name, place: Place) -> Term | None:
    """The term for Gamma or a function of the normal law, if the section names it. Gamma need not be named."""
    letter, section = name.letter.text, place.habits.section
    is_defined = any(definition.name.key == letter for definition in state.situation.definitions)
    if name.template != f"{letter}(#)" or letter in place.bindings or is_defined:
        return None
    meaning = section.special.get(letter)
    is_usual = letter == r"\Gamma" and section.computes_under_gamma and letter not in section.bare
    if meaning == "" or (meaning is None and (not is_usual or state.symbol(letter).is_introduced)):
        return None
    x = state.number(name.points[0], place)
    fact = f"{letter} is {_SPECIAL_NAMES[meaning or 'Gamma']}"
    state.note(fact, name.points[0], "stated" if meaning else "customary")
    if meaning == "density":
        return apply("exp", -(x**2) / 2) / apply("sqrt", 2 * PI)
    return apply("Phi", -x) if meaning == "tail" else apply(meaning or "Gamma", x)


def constant(state: Elaborating, tree: Tree, place: Place) -> Term | None:
    r"""The term for `e` or `\pi` with its power, unless the letter is declared, introduced or used as a variable."""
    node, habits = tree.node, place.habits
    if node.text not in ("e", r"\pi") or node.sub or (node.sup and is_label(node.sup)):
        return None
    is_variable = node.text in habits.notation.numbers or node.text in place.bindings
    if node.kind == "symbol" and is_variable:
        return None
    is_introduced = state.symbol(node.text).is_introduced
    if node.text == r"\pi":
        usage = (
            habits.display if habits.display.pi_is_doubled else habits.section if tree.sup else habits.paper
        )
        if (usage.pi_is_a_name or is_introduced) and usage is not habits.display:
            return None
        return PI ** state.number(tree.sup, place) if tree.sup else PI
    is_exponential = tree.sup is not None and not re.fullmatch("[2-9]", tree.sup.latex)
    if node.kind == "symbol" and not (is_exponential and "e" not in habits.display.bare):
        # A bare e may be an error or an edge. It is Euler's number only beside logarithms or factorials, or alone.
        is_alone = habits.display.bare <= {"e"} and not habits.display.called
        is_alone |= (
            habits.display.has_limit or bool(state.situation.regime)
        ) and "e" not in habits.display.multiplied
        is_usual = is_alone or habits.section.has_exp or habits.section.has_ln or habits.display.has_log
        is_usual |= bool(re.search(r"\\binom|!|\\Gamma", state.situation.claim.latex))
        if is_introduced or not is_usual or habits.section.called["e"] or "e" in habits.section.defined:
            return None
        state.note("e is Euler's number", tree, "customary")
        state.undeclared.setdefault("e", "real")
    return apply("exp", state.number(tree.sup, place)) if tree.sup else E
