"""Sums and products of numbers, vectors and matrices, with norms and inner products."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from occam_sym.reader.elaboration import divergences, sorts
from occam_sym.reader.elaboration.arrays import COLUMN, ROW, Array, Value, up_to
from occam_sym.reader.elaboration.components import has_entries
from occam_sym.reader.elaboration.elaborating import Elaborating, misfit
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.meaning.facts import evidence
from occam_sym.reader.meaning.letters import Custom, is_capital, is_usually, stem
from occam_sym.reader.meaning.names import name_of, symbol_in
from occam_sym.reader.notation.habits import is_usual_function
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.notation.usage import OF_A_VARIABLE
from occam_sym.terms.term import ONE, ZERO, Term, apply, equal

_FROBENIUS = ("F", r"\mathrm{F}", r"\mathrm{Fro}", r"\mathrm{fro}", r"\mathrm{HS}")


def alike(
    state: Elaborating, trees: Sequence[Tree], place: Place, *, may_collapse: bool = True
) -> list[Value]:
    """The values of trees that are added or compared, and so are all numbers or all arrays of one shape."""
    values = [state.value(tree, place) for tree in trees]
    arrays = [value for value in values if isinstance(value, Array)]
    if not arrays:
        return values
    for tree, value in zip(trees, values, strict=True):
        if isinstance(value, Term) and value is not ZERO:
            if not sorts.can_be_an_array(state, tree, place, is_forced=True) or _is_contracted(value):
                state.collapse(arrays[0].rows)
                state.collapse(arrays[0].columns)
            sorts.learn_array(state, tree, place)
    rows = state.same_size([array.rows for array in arrays], trees[0], may_collapse=may_collapse)
    columns = state.same_size([array.columns for array in arrays], trees[0], may_collapse=may_collapse)
    return [Array(rows, columns, value.body if isinstance(value, Array) else ZERO) for value in values]


def _is_contracted(term: Term) -> bool:
    return term.op == "integral" and term.args[1].op == "range" and term.args[0].name.startswith("k#")


def total(state: Elaborating, terms: Sequence[Tree], place: Place) -> Value:
    values = alike(state, terms, place)
    bodies = [value.body if isinstance(value, Array) else value for value in values]
    # A minus sign in front goes with the first factor, as plain text has it.
    bodies[0] = negated(bodies[0].args[0]) if bodies[0].op == "neg" else bodies[0]
    body = Term("add", bodies) if len(bodies) > 1 else bodies[0]
    return values[0].with_body(body) if isinstance(values[0], Array) else body


def negated(term: Term) -> Term:
    return term.with_args([negated(term.args[0]), *term.args[1:]]) if term.op in ("mul", "div") else -term


def is_call(tree: Tree, place: Place) -> bool:
    head, bracket = tree.args[0].node, tree.nodes[-len(tree.args) + 1]
    binding = place.bindings.get(head.text) if head.is_plain else None
    return (binding is None or binding.kind != "counter") and place.habits.is_call(head, bracket)


def factors(tree: Tree, place: Place, sign: str = "") -> Iterator[tuple[str, Tree]]:
    """Each factor with the sign before it."""
    if tree.kind == "times" and tree.text in (r"\cdot", r"\times", "*"):
        yield from factors(tree.args[0], place, sign)
        yield from factors(tree.args[1], place, tree.text)
    elif tree.kind == "row" or (tree.kind == "beside" and not is_call(tree, place)):
        for position, part in enumerate(tree.args):
            yield from factors(part, place, "" if position else sign)
    else:
        yield sign, tree


def product(state: Elaborating, tree: Tree, signed: Sequence[tuple[str, Tree]], place: Place) -> Value:
    trees = [factor for _, factor in signed]
    if place.in_argument and sum(sorts.may_be_a_matrix(state, factor, place) for factor in trees) > 1:
        return state.opaque(tree, place)
    # A factor of an argument is computed with, so its entries matter.
    values = [state.value(factor, replace(place, in_argument=False)) for factor in trees]
    for factor, value in zip(trees[:-1], values, strict=False):
        is_inverse = (
            factor.sup is not None
            and factor.sup.kind in ("negative", "slash")
            and "-1" in factor.sup.latex[:2]
        )
        is_inverse |= factor.kind == "beside" and factor.latex.endswith(")^{-1}")
        if (
            is_inverse
            and isinstance(value, Term)
            and state.choices.trusts_section
            and sorts.may_be_a_matrix(state, factor, place)
        ):
            # Nobody writes the inverse of a number before its factor so.
            sorts.learn_array(state, factor, place)
    has_arrays = any(isinstance(value, Array) for value in values)
    _note_factors(
        state, [factor for factor, value in zip(trees, values, strict=True) if isinstance(value, Term)], place
    )
    numbers: list[Term] = []
    array: Array | None = None
    for position, ((sign, factor), value) in enumerate(zip(signed, values, strict=True)):
        if isinstance(value, Term):
            if has_arrays and _must_be_an_array(state, factor, sign, array, values[position + 1 :], place):
                sorts.learn_array(state, factor, place)
            numbers.append(value)
        elif array is None:
            array = value
        elif sign in (r"\times", "*") and array.is_vector and value.is_vector:
            return state.opaque(tree, place)  # a cross product or a convolution
        else:
            is_dot = sign in (r"\cdot", "") and array.columns is ONE and value.columns is ONE
            array = _multiplied(state, array.transposed() if is_dot else array, value, tree)
            if array.rows is ONE and array.columns is ONE:
                numbers, array = [*numbers, array.body], None
    parts = [*numbers, *([array.body] if array else [])]
    body = Term("mul", parts) if len(parts) > 1 else parts[0]
    return array.with_body(body) if array else body


def _note_factors(state: Elaborating, factors: Sequence[Tree], place: Place) -> None:
    """Numbers commute. So where two factors may be something else, a verdict says that they were taken for numbers."""
    written = [
        {(name := name_of(letter, place.habits)).latex: name for letter in sorts.computed_letters(factor)}
        for factor in factors
    ]
    names = {latex: name for factor in written for latex, name in factor.items()}
    unsure = [
        name
        for name in names.values()
        if not sorts.is_number(state, name, place) and name.latex not in place.bindings
    ]
    abstract = [
        name.latex
        for name in unsure
        if (symbol := state.symbol(name.key)).is_abstract and not symbol.is_random
    ]
    capitals = [
        name.latex
        for name in unsure
        if is_capital(name.letter.text) and not is_usually(Custom.NUMBER | Custom.RANDOM, name.letter.text)
    ]
    quantities = {name.latex for name in unsure if (s := state.symbol(name.key)).has_range or s.is_random}
    if len(factors) > 1 and state.in_claim:
        state.commuted |= dict.fromkeys(abstract if len(abstract) > 1 else ())
        # In `TV`, a function T may be applied to V.
        leading = [name_of(factor, place.habits) for factor in factors[:-1] if factor.kind == "letter"]
        state.applied |= {
            name.latex: None
            for name in leading
            if (sort := sorts.sort_of(state, name, place)) and sort.name == "function"
        }
        for before, after in combinations(written, 2):
            state.orders |= {(a, b) for a in before for b in after if a != b and {a, b} <= set(capitals)}
        swapped = sorted({a for a, b in state.orders if (b, a) in state.orders} - quantities)
        state.commuted |= dict.fromkeys(swapped if len(swapped) > 1 else ())
        if len(capitals) > 1 and state.situation.claim.signs == ("=",):
            state.note(f"{' and '.join(sorted(capitals))} are numbers", factors[0], "customary")


def _must_be_an_array(
    state: Elaborating, factor: Tree, sign: str, before: Array | None, after: Sequence[Value], place: Place
) -> bool:
    is_followed = any(isinstance(value, Array) for value in after)
    if before and is_followed and factor.kind == "letter" and is_capital(factor.text):
        return sorts.can_be_an_array(state, factor, place, is_forced=True)  # nobody puts a number there
    if (before or is_followed) and sorts.may_be_a_matrix(state, factor, place):
        return before is None or before.columns is not ONE or is_followed
    if before is None or before.columns is ONE:
        return before is not None and sign == r"\cdot" and sorts.can_be_an_array(state, factor, place)
    is_last_chance = before.rows is ONE and not after
    return sorts.can_be_an_array(state, factor, place, is_forced=is_last_chance)


def _multiplied(state: Elaborating, left: Array, right: Array, tree: Tree) -> Array:
    inner = state.same_size([left.columns, right.rows], tree)
    if inner is ONE:
        return Array(left.rows, right.columns, Term("mul", [left.body, right.body]))
    if state.in_claim and left.is_vector != right.is_vector:
        state.multiplied[(left if left.is_vector else right).as_column().body] = None
    k = state.fresh("k")
    term = Term("mul", [left.entry(ROW, k), right.entry(k, COLUMN)])
    return Array(left.rows, right.columns, Term("integral", [k, up_to(inner), term]))


def elementwise(state: Elaborating, tree: Tree, place: Place) -> Array:
    left, right = _same_shape(state, tree.args, tree, place)
    return left.with_body(Term("mul", [left.body, right.body]))


def _same_shape(state: Elaborating, trees: Sequence[Tree], whole: Tree, place: Place) -> list[Array]:
    arrays = [state.array(tree, place).as_column() for tree in trees]
    rows = state.same_size([array.rows for array in arrays], whole)
    columns = state.same_size([array.columns for array in arrays], whole)
    return [Array(rows, columns, array.body) for array in arrays]


def inner_product(state: Elaborating, tree: Tree, place: Place) -> Value:
    sides = tree.args[0].items() if tree.args else ()
    if (
        len(sides) != 2
        or tree.latex in place.habits.paper.tuples
        or any(_is_function(state, s, place) for s in sides)
    ):
        return state.opaque(tree, place)
    are_indices = place.in_argument and all(is_usually(Custom.INDEX, side.latex) for side in sides)
    if are_indices or all(_are_numbers(state, side, place) for side in sides):
        return state.opaque(tree, place)  # a pair
    left, right = _same_shape(state, sides, tree, place)
    return state.over_entries("integral", left, Term("mul", [left.body, right.body]))


def _are_numbers(state: Elaborating, tree: Tree, place: Place) -> bool:
    if tree.kind in ("add", "negative"):
        return all(_are_numbers(state, part, place) for part in tree.args)
    name = symbol_in(tree, place.habits)
    return name is not None and sorts.is_number(state, name, place)


def _is_function(state: Elaborating, tree: Tree, place: Place) -> bool:
    """Whether a letter in `tree` may be a function, whose norms do not compare as those of a vector do."""
    for part in tree.args if tree.kind in ("add", "negative", "row") else (tree,):
        if part is not tree and _is_function(state, part, place):
            return True
        if part.kind == "letter" and (name := symbol_in(part, place.habits)):
            sort = sorts.sort_of(state, name, place)
            is_called = place.habits.section.called[name.key] > 0 and is_usual_function(part.node)
            is_called &= not has_entries(state, name, place)
            is_stated = sort is not None and sort.evidence.basis in ("declared", "stated")
            if sort.name == "function" if sort and is_stated else is_called or stem(part.text) == "f":
                return True
    return False


def norm(
    state: Elaborating, whole: Tree, inside: Tree, kind: str, place: Place, *, is_squared: bool = False
) -> Term:
    """The term for a norm with the subscript `kind`. One with no formula is an unknown function of the entries."""
    if (distance := divergences.distance(state, whole, inside, kind, place)) is not None:
        return distance**2 if is_squared else distance
    is_general = not kind and (state.situation.has_general_norm or place.habits.section.has_dual_norm)
    is_general &= not state.choices.is_euclidean
    # An Orlicz or a weighted norm of a number is no |x|.
    is_plain = kind in ("", "1", "2", r"\infty", *_FROBENIUS)
    is_opaque = not is_plain and (_are_numbers(state, inside, place) or bool(OF_A_VARIABLE.match(kind)))
    if is_opaque or _is_function(state, inside, place) or inside.kind == "list":
        size = state.size(state.opaque(whole, place), whole.latex)
        return size**2 if is_squared else size
    if _are_numbers(state, inside, place):
        size = apply("abs", state.number(inside, place))
        return size**2 if is_squared else size
    array = state.array(inside, place)
    if kind in _FROBENIUS or (array.is_vector and kind in ("", "2") and not is_general):
        if not kind:
            state.note(r"\|\cdot\| is the Euclidean norm", whole, "customary")
        squares = state.over_entries("integral", array, array.body**2)
        return squares if is_squared else apply("sqrt", squares)
    if array.is_vector and kind in ("1", r"\infty"):
        size = state.over_entries("integral" if kind == "1" else "Sup", array, apply("abs", array.body))
    else:
        size = state.size(_unknown_norm(state, whole, array, kind, place), whole.latex)
    return size**2 if is_squared else size


def _unknown_norm(state: Elaborating, whole: Tree, array: Array, kind: str, place: Place) -> Term:
    state.inexact = True
    kind = r"\mathrm{op}" if kind == "o p" else kind
    is_weighted = (
        whole.sub is not None
        and kind != r"\mathrm{op}"
        and any(t.kind == "letter" and t.node.kind == "symbol" for t in whole.sub.subtrees())
    )
    matrix = _weight(state, whole.sub, place) if whole.sub and is_weighted and array.is_vector else None
    weight = (
        [state.code(matrix) if matrix else state.argument(whole.sub, place)]
        if whole.sub and is_weighted
        else []
    )
    name = f"norm {'#' if weight else kind} of a {'vector' if array.is_vector else 'matrix'}"
    size = state.unknown(name, [state.code(array), *weight], whole.latex, "norm " + kind * (not weight))
    if matrix:
        column = array.as_column()
        form = _multiplied(state, _multiplied(state, column.transposed(), matrix, whole), column, whole)
        said = evidence(f"the square of {whole.latex} is a quadratic form", whole.at, "customary")
        state.implied[size].append((equal(size**2, form.body), said))
    return size


def _weight(state: Elaborating, below: Tree, place: Place) -> Array | None:
    """The matrix under a norm. A capital there may also be a space or a convex body, but these have no inverse."""
    name = name_of(below, place.habits) if below.kind == "letter" else None
    sort = sorts.sort_of(state, name, place) if name else None
    is_inverted = (
        below.sup is not None and below.sup.latex == "-1" and sorts.may_be_a_matrix(state, below, place)
    )
    if not is_inverted and (sort is None or sort.name != "matrix"):
        return None
    matrix = state.array(below, place)
    return None if matrix.is_vector else matrix


def trace(state: Elaborating, tree: Tree, place: Place) -> Term:
    value = state.value(tree.args[0], replace(place, in_argument=False))
    if (
        isinstance(value, Term)
        and not sorts.may_be_a_matrix(state, tree.args[0], place)
        and _is_contracted(value)
    ):
        return value
    array = state.array(tree.args[0], place)
    if array.is_vector:
        raise misfit(tree)
    size = state.same_size([array.rows, array.columns], tree, may_collapse=False)
    return state.bind("integral", size, array.entry(ROW, ROW), ROW)


def matrix_power(state: Elaborating, tree: Tree, base: Array, exponent: Tree, place: Place) -> Value:
    """A square is a product. Any other power, an inverse too, is an unknown function of the entries."""
    if base.is_vector:
        return state.opaque(tree, place)
    size = state.same_size([base.rows, base.columns], tree, may_collapse=False)
    if exponent.latex == "2":
        return _multiplied(state, base, base, tree)
    state.inexact = True
    arguments = [state.code(base), state.argument(exponent, place), ROW, COLUMN]
    return Array(size, size, state.unknown("matrix power", arguments, tree.latex, "power"))
