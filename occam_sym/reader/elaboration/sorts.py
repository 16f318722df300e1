"""The sort of a symbol: as declared or stated, as its use shows, or as is customary."""

import re
from collections.abc import Sequence
from typing import NoReturn

from occam_sym.reader.elaboration.arrays import COLUMN, ROW, Array, Value
from occam_sym.reader.elaboration.components import vector_of
from occam_sym.reader.elaboration.elaborating import Elaborating, Learnt, columns_of, misfit, rows_of
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.layout.nodes import spell, walk
from occam_sym.reader.layout.vocabulary import TRANSPOSES
from occam_sym.reader.meaning.evidence import Basis
from occam_sym.reader.meaning.facts import Sort, SortName, evidence
from occam_sym.reader.meaning.letters import Custom, is_bold, is_capital, is_usually, stem
from occam_sym.reader.meaning.names import Name, name_of, symbol_in
from occam_sym.reader.meaning.properties import POINTS
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.term import ONE, Term, apply

ARRAYS = ("vector", "matrix")
_LINEAR_OPERATORS = ("sum", "mean", "integral")
_OF_ARRAYS = re.compile(r"\\(\||langle|top|nabla|mathbf|vec)")
_HESSIAN = re.compile(r"\\nabla\^2")


def sort_of(state: Elaborating, name: Name, place: Place) -> Sort | None:
    template = name.template
    sort = state.known.sorts.get(template) or state.declared.sorts.get(template)
    sort = sort or state.situation.sorts.get(template)
    if sort is None and (sort := _usual_sort(state, name, place)):
        state.known.sorts[template] = sort
    return sort


def _usual_sort(state: Elaborating, name: Name, place: Place) -> Sort | None:
    letter, section = name.letter.text, place.habits.section
    if name.latex in POINTS.values() and _is_about_random_numbers(state):
        return Sort("number", evidence("the function takes numbers", state.situation.claim.at, "inferred"))
    if letter.startswith(r"\nabla"):
        values = state.situation.sorts.get(name.template.partition(" ")[2])
        is_matrix = bool(_HESSIAN.match(letter)) or (values is not None and values.name in ARRAYS)
        return _guess(name, "matrix" if is_matrix else "vector", "customary")
    is_entry = (len(name.indices) > 1 and is_capital(letter)) or name.brackets.startswith("[")
    is_entry |= not is_bold(letter) and vector_of(state, name, place) is not None
    if is_bold(letter) and not is_entry and not (name.brackets and is_capital(letter)):
        return _guess(name, "matrix" if is_capital(letter) else "vector", "customary")
    is_a_number = name.key in section.scalars or is_usually(Custom.NUMBER, letter)
    is_an_array = name.key in (place.habits.display if is_a_number else section).arrays
    if state.choices.trusts_section and not name.brackets and is_an_array and not is_entry:
        return _guess(name, "matrix" if is_capital(letter) else "vector", "inferred")
    return None


def _is_about_random_numbers(state: Elaborating) -> bool:
    """Whether the step has a mean and no sign of a vector, so that a convex function in it is one of numbers."""
    claim, sorts = state.situation.claim, state.situation.sorts
    has_arrays = _OF_ARRAYS.search(claim.latex) or any(sort.name in ARRAYS for sort in sorts.values())
    return not has_arrays and any(part.text == "mean" for part in claim.subtrees())


def _guess(name: Name, sort: SortName, basis: Basis) -> Sort:
    letter = name.letter.text
    is_open = sort == "matrix" and not is_bold(letter) and not letter.startswith(r"\nabla")
    return Sort(sort, evidence(f"{name.latex} is a {sort}", name.letter.at, basis), (), is_open)


def written_out(matrix: Tree) -> Sort:
    """The sort of a written-out array. One column of small letters or numbers is a vector; capitals may be blocks."""
    entries = matrix.node.parts[0]
    is_column = not any(node.is_sign("&") or is_capital(node.text) for node in entries)
    if is_column and not any(spell(node.sup or []) in ("T", *TRANSPOSES) for node in walk(entries)):
        return Sort("vector", evidence("what is written out in a column is a vector", matrix.at, "inferred"))
    said = evidence("what is written out in rows is a matrix", matrix.at, "inferred")
    return Sort("matrix", said, (), may_be_a_vector=True)


def shaped(state: Elaborating, template: str, sort: Sort, place: Place) -> tuple[Array, list[Term]]:
    """An array of this sort with no entries yet, and the indices that its entries take."""
    state.sorts_used.setdefault(template, sort.evidence)
    sizes = [_size(state, size, Place(place.habits)) for size in sort.dimensions]
    is_vector = sort.name == "vector"
    rows = sizes[0] if sizes else rows_of(template)
    columns = ONE if is_vector else sizes[1] if len(sizes) > 1 else columns_of(template)
    state.dimensions |= {rows, columns} - {ONE}
    return Array(rows, columns, ONE), [ROW] if is_vector else [ROW, COLUMN]


def _size(state: Elaborating, size: Tree, place: Place) -> Term:
    r"""The entries of a vector in `\mathbb{R}^V` are indexed by the set V, whose size is not given."""
    name = symbol_in(size, place.habits)
    sort = sort_of(state, name, place) if name else None
    return rows_of(size.latex) if sort and sort.name != "number" else state.number(size, place)


def entries_of(state: Elaborating, code: Term, template: str, sort: Sort, place: Place) -> Array:
    """The array that a bound variable stands for."""
    array, indices = shaped(state, template, sort, place)
    for index in indices:
        code = apply("Entry", code, index)
    return array.with_body(code)


def is_number(state: Elaborating, name: Name, place: Place) -> bool:
    """Whether the symbol is surely a number."""
    sort, binding = sort_of(state, name, place), place.bindings.get(name.latex)
    is_counter = binding is not None and binding.kind == "counter"
    return is_counter or (sort is not None and sort.name == "number")


def may_be_a_matrix(state: Elaborating, tree: Tree, place: Place) -> bool:
    """Whether a factor that was read as a number has a capital in it that nothing shows to be one."""
    if tree.kind in ("letter", "beside"):
        name = symbol_in(tree, place.habits) or name_of(tree.args[0] if tree.args else tree, place.habits)
        letter = name.letter.text
        is_usual = is_usually(Custom.NUMBER, letter) or name.key in place.habits.paper.counts
        is_entry = len(name.indices) > 1
        return is_capital(letter) and not (is_usual or is_entry or is_number(state, name, place))
    parts = _carriers(tree) if tree.kind != "row" else tree.args
    return any(may_be_a_matrix(state, part, place) for part in parts)


def computed_letters(tree: Tree) -> list[Tree]:
    """The letters that `tree` adds and multiplies, without those in its functions and indices."""
    return (
        [tree]
        if tree.kind == "letter"
        else [letter for part in _carriers(tree) for letter in computed_letters(part)]
    )


def _carriers(tree: Tree) -> Sequence[Tree]:
    """The parts that are arrays if `tree` is one; of a product, the parts of which at least one is."""
    if tree.kind == "scripted" and tree.sub is not None and tree.sub.latex != "+":
        return ()  # `(A)_k` is not understood, so it has a sort of its own
    if tree.kind in ("add", "negative", "row", "times", "scripted") or tree.is_group("(", "[", "{"):
        return tree.args
    if (
        tree.kind == "slash"
        or tree.text == r"\frac"
        or (tree.kind == "operator" and tree.text in _LINEAR_OPERATORS)
    ):
        return tree.args[:1]
    return ()


def can_be_an_array(state: Elaborating, tree: Tree, place: Place, *, is_forced: bool = False) -> bool:
    """Whether `tree` may be an array. `is_forced` says that nothing else can be one, so that even λ may."""
    if name := _name_in(tree, place):
        letter = name.letter.text
        is_usual = is_usually(Custom.NUMBER, letter) and not is_forced
        is_a_power = name.power is not None and not is_capital(letter)
        return not (is_usual or is_a_power or is_number(state, name, place))
    if tree.kind == "beside":
        return any(can_be_an_array(state, part, place, is_forced=is_forced) for part in tree.args)
    if parts := _carriers(tree):
        found = (can_be_an_array(state, part, place, is_forced=is_forced) for part in parts)
        return all(found) if tree.kind == "add" else any(found)
    is_elementwise = tree.kind == "function" and tree.text not in ("indicator", "trace", "det", "factorial")
    is_point = tree.text.startswith("arg") or tree.is_group("|") or tree.kind == "logic"
    is_labelled = tree.kind == "scripted" and tree.args[0].is_group("(", "[")
    return tree.kind in ("other", "atom") or (is_forced and (is_elementwise or is_point or is_labelled))


def learn_array(state: Elaborating, tree: Tree, place: Place) -> NoReturn:
    """Record which symbols make `tree` an array, and raise `Learnt`. Raises `Unread` if none can."""
    before = state.known.size()
    _mark(state, tree, place)
    if state.known.size() == before:
        _mark_opaque(state, tree)
    raise Learnt if state.known.size() > before else misfit(tree)


def _mark(state: Elaborating, tree: Tree, place: Place) -> None:
    if name := _name_in(tree, place):
        _mark_symbol(state, name, place)
    elif tree.kind in ("row", "times", "beside"):
        for is_forced in (False, True):
            if able := [
                part for part in tree.args if can_be_an_array(state, part, place, is_forced=is_forced)
            ]:
                return _mark(state, able[-1], place)
    elif parts := _carriers(tree):
        for part in parts:
            _mark(state, part, place)
    elif can_be_an_array(state, tree, place, is_forced=True):
        _mark_whole(state, tree)
    return None


def _mark_opaque(state: Elaborating, tree: Tree) -> None:
    r"""Mark an opaque part such as `a \otimes b` as an array itself, since its symbols are not looked at."""
    if tree not in state.opaque_parts:
        for part in _carriers(tree):
            _mark_opaque(state, part)
    elif not tree.latex.startswith(r"\|") and tree.text not in ("det", "probability"):
        _mark_whole(state, tree)


def _mark_whole(state: Elaborating, tree: Tree) -> None:
    has_matrix = any(node.is_matrix for node in tree.nodes[:1]) or any(
        is_capital(node.text) or (node.is_sign(r"\nabla") and node.sup) for node in tree.nodes
    )
    sort: SortName = "matrix" if has_matrix and not tree.text.startswith("arg") else "vector"
    said = evidence(f"{tree.latex} is a {sort}", tree.at, "inferred")
    state.known.sorts.setdefault(tree.latex, Sort(sort, said, (), sort == "matrix"))


def _mark_symbol(state: Elaborating, name: Name, place: Place) -> None:
    binding, sort = place.bindings.get(name.latex), sort_of(state, name, place)
    template = binding.template if binding and binding.template else name.template
    sort = state.known.sorts.get(template, sort)
    if sort is not None and sort.name in ARRAYS:
        state.known.opened.add(template)
        state.known.sorts.setdefault(template, sort)
    elif sort is None and (state.in_claim or template not in state.known.numbers):
        # If the x_i are vectors, their number is not the length of x.
        state.known.sorts.update(filter(None, [state.known.unsized.pop(template, None)]))
        state.known.sorts.setdefault(
            template, _guess(name, "matrix" if is_capital(name.letter.text) else "vector", "inferred")
        )


def _name_in(tree: Tree, place: Place) -> Name | None:
    return name_of(tree, place.habits) if tree.kind == "letter" else symbol_in(tree, place.habits)


def constant_array(state: Elaborating, name: Name, place: Place) -> Value | None:
    """The identity matrix, or a vector of ones or zeros, unless the text gives the letter another meaning."""
    letter = stem(name.letter.text)
    if letter not in ("I", "0", "1") or name.brackets or state.symbol(name.key).is_introduced:
        return None
    is_sized = len(name.indices) == 1 and is_usually(Custom.COUNT, name.indices[0].latex)
    if name.indices and not is_sized:
        return None
    size = state.number(name.indices[0], place) if is_sized else rows_of(state.fresh(letter).name)
    state.dimensions.add(size)
    meaning = {"I": "the identity matrix", "0": "the vector of zeros", "1": "the vector of ones"}[letter]
    state.sorts_used.setdefault(
        name.template, evidence(f"{name.latex} is {meaning}", name.letter.at, "customary")
    )
    if letter == "I":
        return Array(size, size, apply("Indicator", apply("==", ROW, COLUMN)))
    return Array(size, ONE, Term("num", value=int(letter)))
