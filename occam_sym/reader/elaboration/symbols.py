"""Symbols: bound variables, constants, abbreviations, unknown functions, and what is not understood."""

import re
from contextlib import suppress
from dataclasses import replace

from occam_sym.reader.elaboration import components, differences, ranges, sorts
from occam_sym.reader.elaboration.arrays import Array, Value
from occam_sym.reader.elaboration.dependence import draws_of
from occam_sym.reader.elaboration.elaborating import Elaborating, Learnt, rows_of
from occam_sym.reader.elaboration.hidden_variables import hidden_variables
from occam_sym.reader.elaboration.place import SAMPLE_DRAW, Binding, Place
from occam_sym.reader.layout.nodes import Node, spell, walk
from occam_sym.reader.meaning.contents import MEANS
from occam_sym.reader.meaning.facts import Definition, Sort, evidence
from occam_sym.reader.meaning.letters import Custom, is_usually, stem
from occam_sym.reader.meaning.names import Name, name_of, symbol_in
from occam_sym.reader.meaning.properties import POINTS
from occam_sym.reader.notation.functions import refuse_orders
from occam_sym.reader.notation.reach import is_expectation_sign
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.notation.usage import undecorated
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.term import ONE, OUTCOME, SAMPLE, Term

NOT_REAL = "a quantity that is not real"

_DIVERGENCE = re.compile(r"(\\mathrm\{(KL|TV|kl)\}|[Dd]_\{\\mathrm\{(KL|TV|kl)\}\})\(#[^#]+#\)")

_COVARIANCE = re.compile(r"\\mathrm\{[Cc]ov\}[(\[]#,#[)\]]")


class Captured(Exception):
    """A definition takes a mean of its own, and its argument is random: unfolding it would confuse the two."""


def read(state: Elaborating, name: Name, place: Place) -> Value:
    """The value of a symbol, without its power."""
    if name.letter.text == r"\angle" and len(name.points) != 2:
        raise Unread("an angle", r"write \angle(x, y)", name.letter.at)
    if binding := place.bindings.get(name.latex):
        return _bound(state, name, binding, place)
    if definition := definition_of(state, name, place):
        try:
            if definition in state.choices.unfolded:
                inner, sort = unfolding(state, definition, name, place), state.known.sorts.get(name.template)
                is_array = (
                    sort is not None and sort.name in sorts.ARRAYS and name.template in state.known.opened
                )
                return (state.array if is_array else state.value)(definition.value, inner)
        except Captured:
            pass
        state.folded[definition] = None
    elif (covariance := _covariance(state, name, place)) is not None:
        return covariance
    if (entry := _entry_of_a_member(state, name, place)) is not None:
        return entry
    sort = sorts.sort_of(state, name, place)
    if sort is not None and sort.name in sorts.ARRAYS:
        if (constant := sorts.constant_array(state, name, place)) is not None:
            return constant
        if not place.in_argument:
            state.known.opened.add(name.template)
        if name.template in state.known.opened:
            array, indices = sorts.shaped(state, name.template, sort, place)
            return array.with_body(unknown(state, name, place, indices))
    elif (entry := _entry(state, name, place)) is not None:
        return entry
    elif not place.in_argument:
        _note_number(state, name, sort)
    term = unknown(state, name, place)
    if state.symbol(name.key).may_be_infinite:
        state.unbounded[term] = name.latex
    is_usual = (
        is_usually(Custom.DENSITY, stem(name.letter.text))
        and name.letter.text in place.habits.paper.conditioned
    )
    if name.brackets and (is_usual or state.symbol(name.key).is_density):
        return state.size(term, name.latex)
    return state.size(term, name.latex) if _is_divergence(state, name, term) else term


def _covariance(state: Elaborating, name: Name, place: Place) -> Term | None:
    """The covariance of two numbers. That of vectors is a matrix, and stays unknown."""
    if not _COVARIANCE.fullmatch(name.template) or any(draw.kind != "sample" for draw in place.draws):
        return None
    inner = replace(place, in_argument=False).drawing(SAMPLE_DRAW)
    if any(isinstance(state.value(point, inner), Array) for point in name.points):
        return None
    x, y = (state.number(point, inner) for point in name.points)
    x, y = (value - Term("integral", [OUTCOME, SAMPLE, value]) for value in (x, y))
    state.note(f"{name.latex} is the mean of the product of the deviations", name.points[0], "customary")
    return Term("integral", [OUTCOME, SAMPLE, x * y])


def _is_divergence(state: Elaborating, name: Name, term: Term) -> bool:
    """Whether the symbol is a divergence, and so nonnegative by its notation. It may be infinite."""
    if not _DIVERGENCE.fullmatch(name.template):
        return False
    state.unbounded[term] = name.latex
    # Between vectors that need not add up to one, the same formula may be negative.
    sorts_given = (state.situation.sorts.get(point.latex) for point in name.points)
    is_of_any_vector = any(sort and r"\mathbb{R}" in sort.evidence.fact for sort in sorts_given)
    return not (is_of_any_vector or state.situation.habits.paper.has_unnormalised)


def _note_number(state: Elaborating, name: Name, sort: Sort | None) -> None:
    if sort is not None and sort.name in ("set", "complex"):
        kind = "a set" if sort.name == "set" else "complex"
        advice = f"{name.latex} is {kind}, by line {sort.evidence.line}: if it is not, declare it `real`"
        raise Unread(NOT_REAL, advice, name.letter.at)
    if state.in_claim:
        state.known.numbers.add(name.template)


def _bound(state: Elaborating, name: Name, binding: Binding, place: Place) -> Value:
    value = binding.value
    if isinstance(value, Array) or binding.kind == "counter":
        return value
    template = binding.template or name.template
    sort = state.known.sorts.get(template) or (
        None if binding.kind == "parameter" else sorts.sort_of(state, name, place)
    )
    if sort is not None and sort.name in sorts.ARRAYS:
        if not place.in_argument and template not in state.known.opened:
            state.known.opened.add(template)
            raise Learnt
        if template in state.known.opened and not binding.template:
            return sorts.entries_of(state, value, template, sort, place)
    elif not place.in_argument and binding.kind != "parameter":
        _note_number(state, name, sort)
    return value


def _entry(state: Elaborating, name: Name, place: Place) -> Term | None:
    """`x_i` as an entry of the vector x, if the text gives the length of x or x is a parameter."""
    letter = name.letter
    if name.brackets or not name.indices or "^" in name.head or any(i.kind == "number" for i in name.indices):
        return None
    for text in (letter.text, rf"\mathbf{{{letter.text}}}"):
        node = Node("symbol", text, letter.at)
        whole, sort = name_of(Tree("letter", [node], text), place.habits), state.situation.sorts.get(text)
        binding = place.bindings.get(text)
        if binding and (own := state.known.sorts.get(text)) and own.evidence.basis == "stated":
            sort = own  # of a variable that runs over a set of vectors
            state.known.opened.update([text] if len(own.dimensions) == len(name.indices) else [])
        if not (binding or (sort and sort.dimensions)):
            sort = _with_length(state, text, name, place)
        is_given = binding is not None and isinstance(binding.value, Array)
        has_size = (
            sort is not None and len(sort.dimensions) == len(name.indices) and text in state.known.opened
        )
        has_size |= text in state.known.indexed and place.bindings.keys() >= {i.latex for i in name.indices}
        array = read(state, whole, replace(place, in_argument=False)) if is_given or has_size else None
        if isinstance(array, Array) and array.is_vector == (len(name.indices) == 1):
            row, column, *_ = (*(state.argument(index, place) for index in name.indices), ONE)
            return array.entry(row, column)
    return None


def _entry_of_a_member(state: Elaborating, name: Name, place: Place) -> Term | None:
    """`g_{t,j}` as an entry of the vector `g_t`, and `w(i)` as one of w."""
    found = components.vector_of(state, name, place)
    own = state.known.sorts.get(name.template) or state.situation.sorts.get(name.template)
    if found is None or (own and own.name != "number") or place.in_argument:
        return None
    whole, index = found
    if (sort := sorts.sort_of(state, whole, place)) is None or sort.name != "vector":
        return None
    if not isinstance(array := read(state, whole, place), Array):
        return None
    state.note(f"{name.latex} is an entry of {whole.latex}", index, "inferred")
    if (length := _length(state, index, place)) and not sort.dimensions:
        # This lasts for one reading only, since the next may know the symbol to be a vector itself.
        state.same_size([array.rows, state.number(length, Place(place.habits))], index, may_collapse=False)
    return array.entry(state.argument(index, place), ONE)


def _length(state: Elaborating, index: Tree, place: Place) -> Tree | None:
    """The n of the sum from 1 to n that binds `index` in the step."""
    is_summed = state.in_claim and index.latex in place.bindings and not place.unfolding
    total = ranges.whole_range(state.situation.claim, index.latex, index) if is_summed else None
    is_from_one = total is not None and total.sub is not None and total.sub.args[1].latex == "1"
    return total.sup if total and is_from_one and total.sup and total.sup.is_plain_letter else None


def _with_length(state: Elaborating, array: str, entry: Name, place: Place) -> Sort | None:
    r"""Beside the vector x, `\sum_{i=1}^n x_i` runs over its entries, so x has n of them. A matrix has two sizes."""
    sort = state.known.sorts.get(array) or state.situation.sorts.get(array)
    fitting = {1: "vector", 2: "matrix"}.get(len(entry.indices))
    if sort is None or sort.name != fitting or sort.dimensions or array not in state.known.opened:
        return sort
    sizes = [size for index in entry.indices if (size := _length(state, index, place))]
    if len(sizes) < len(entry.indices):
        return sort
    ends = " and ".join(size.latex for size in sizes)
    said = evidence(
        f"the {entry.latex} up to {ends} are the entries of a {sort.name}", entry.letter.at, "inferred"
    )
    state.known.unsized[entry.template] = (array, sort)
    state.known.sorts[array] = Sort(sort.name, said, tuple(sizes))
    raise Learnt


def unknown(
    state: Elaborating, name: Name, place: Place, entry: list[Term] | None = None, op: str = "item"
) -> Term:
    """An unknown function of the symbol's arguments, of the indices of an `entry`, and of all that it may hide."""
    if (whole := differences.call(state, name, place)) is not None:
        return whole
    arguments = [state.argument(argument, place) for argument in name.arguments]
    _share_vectors(state, name, arguments[len(name.indices) :], place)
    if r"\dots" in name.brackets:
        arguments.append(_behind_the_dots(state, name, place))
    label, hidden = name.template, hidden_variables(state, name, place)
    head = replace(name, brackets="", points=(), nodes=name.nodes[:1])
    binding = place.bindings.get(head.latex) if name.brackets else None
    if binding:
        state.known.applied |= {undecorated(name.letter.text), undecorated(binding.template)}
    if binding or (name.brackets and undecorated(name.head) in state.known.applied):
        # The function is itself a value, so `h(x)` and `g(x)` are one thing where h is g.
        function = read(state, head, replace(place, in_argument=True))
        label, arguments = name.brackets, [state.code(function), *arguments[len(name.indices) :]]
        draws, hidden = [], []
        state.stems.setdefault(label, "apply")
    else:
        behind = [state.code(place.bindings[written].value) for written in hidden]
        draws = draws_of(state, name, [*arguments, *behind], place)
    arguments += [*(entry or []), *(state.code(place.bindings[written].value) for written in hidden)]
    label += "[]" * len(entry or []) + "".join(f"@{x}" for x in (*hidden, *(draw.label for draw in draws)))
    _note_use(state, name, place, is_exact=not hidden and label.startswith(name.template))
    if name.brackets:
        state.calls.add(label)
    stem_latex = (
        spell([replace(name.letter, sub=None, sup=None)])
        if "#" in name.head
        else name.head.partition(" as a")[0]
    )
    return state.unknown(label, [*arguments, *(draw.variable for draw in draws)], name.latex, stem_latex, op)


def _behind_the_dots(state: Elaborating, call: Name, place: Place) -> Term:
    r"""One unknown for the arguments that `f(x_1, \dots, x_n)` does not write, which vary with any bound `x_2`."""
    members = [name_of(point, place.habits) for point in call.points if point.kind == "letter"]
    letters = {stem(member.letter.text) for member in members}
    bound = [x for x in sorted(place.bindings) if not members or stem(x.partition("_")[0]) in letters]
    arguments = [
        *(state.argument(index, place) for member in members for index in member.indices),
        *(state.code(place.bindings[x].value) for x in bound),
        *(draw.variable for draw in place.draws),
    ]
    written = (
        ",".join(member.template for member in members) if len(members) == len(call.points) else call.latex
    )
    label = f"the rest of {written}" + "".join(
        f"@{x}" for x in (*bound, *(draw.label for draw in place.draws))
    )
    return state.unknown(label, arguments, r"\dots", "dots")


def _share_vectors(state: Elaborating, name: Name, points: list[Term], place: Place) -> None:
    """A function that is convex or smooth as one of vectors takes a vector wherever it is called."""
    if len(points) != 1:
        return
    function, [point] = name.template.removeprefix(r"\nabla "), name.points
    if points[0].op == "Vector" and point.latex in POINTS.values():
        state.known.on_vectors.add(function)
    if points[0].op == "Vector" and function in state.known.on_vectors:
        sizes = [points[0].args[1].args[1], rows_of(rf"\nabla {function}")]
        with suppress(Unread):
            state.same_size(sizes, point, may_collapse=False)
    elif function in state.known.on_vectors and state.in_claim:
        own = [name_of(letter, place.habits) for letter in sorts.computed_letters(point)]
        is_known = any((sort := sorts.sort_of(state, x, place)) and sort.name == "vector" for x in own)
        is_only_a_point = bool(own) and _stands_only_in_calls(own[-1], state.situation.claim, place)
        if (is_known or is_only_a_point) and sorts.can_be_an_array(state, point, place):
            with suppress(Unread):
                state.array(point, place)


def _stands_only_in_calls(name: Name, tree: Tree, place: Place) -> bool:
    if tree.kind == "beside" and symbol_in(tree, place.habits):
        return True
    is_itself = tree.kind == "letter" and tree.text == name.letter.text
    return not is_itself and all(_stands_only_in_calls(name, part, place) for part in tree.parts)


def _note_use(state: Elaborating, name: Name, place: Place, *, is_exact: bool) -> None:
    declared = state.declared
    is_member = any(argument.latex in place.bindings for argument in name.arguments)
    is_declared = name.latex in declared.free or (is_member and name.template in declared.free_families)
    if not (is_declared or name.template in declared.random or place.in_argument):
        state.undeclared.setdefault(name.latex, "real" if name.is_plain else "atom")
    state.inexact |= not is_exact or (name.template in declared.random and not place.draws)


def definition_of(state: Elaborating, name: Name, place: Place) -> Definition | None:
    if name.template in place.unfolding or spell(name.nodes[:1]) in place.bindings:
        return None
    for definition in state.situation.definitions:
        pairs = zip(definition.name.arguments, name.arguments, strict=False)
        if definition.name.template == name.template and all(
            own.latex in definition.parameters
            or (own.latex == given.latex and own.latex not in place.bindings)
            for own, given in pairs
        ):
            return definition
    return None


def unfolding(state: Elaborating, definition: Definition, name: Name, place: Place) -> Place:
    """The place at which the value of `definition` is read, for this use of it."""
    bindings = {}
    for own, given in zip(definition.name.arguments, name.arguments, strict=True):
        if own.latex in definition.parameters and own.latex != given.latex:
            passed = symbol_in(given, place.habits)
            outer = place.bindings.get(given.latex)
            template = outer.template if outer and outer.template else passed.template if passed else ""
            try:
                value = state.value(given, replace(place, in_argument=passed is not None))
            except Unread:
                value = state.argument(given, place)
            is_counter = outer is not None and outer.kind == "counter"
            bindings[own.latex] = Binding(value, "counter" if is_counter else "parameter", template)
    has_mean = any(t.text in MEANS for t in definition.value.subtrees())
    if has_mean and any(OUTCOME.name in state.argument(given, place).free for given in name.arguments):
        raise Captured
    state.unfolded[definition] = None
    if definition.evidence.basis != "declared":
        state.undeclared.setdefault(name.latex, "real" if name.is_plain else "atom")
    inner = place.binding(bindings)
    return replace(inner, habits=definition.habits, unfolding=place.unfolding | {name.template})


def opaque(state: Elaborating, tree: Tree, place: Place, op: str = "item") -> Value:
    """An unknown for `tree`, named as it is written, and a function of every bound variable that it may depend on."""
    nodes = list(walk(tree.nodes))
    if not nodes:
        raise tree.fault or Unread("a missing operand", "a side or an operand is empty", tree.at)
    if fault := next((node.fault for node in nodes if node.fault), None):
        raise fault
    state.opaque_parts.add(tree)
    if tree.kind != "atom":
        refuse_orders(place.habits.notation, tree.nodes)
    letters = [
        node for node in nodes if node.is_letter and not node.is_prefix and not is_expectation_sign(node)
    ]
    is_prose = any(
        node.kind in ("text", "remark") or " " in node.text for node in nodes if node.kind != "group"
    )
    variables = set(place.bindings if is_prose and any(n.kind != "symbol" for n in nodes) else ())
    for node in letters:
        name = name_of(Tree("letter", [replace(node, sub=None, sup=None)], node.text), place.habits)
        name = replace(name, letter=node, indices=(tree,) if node.sub else (), brackets="(" * (not node.sub))
        variables |= {node.text, spell([replace(node, sup=None)])} & place.bindings.keys()
        variables.update(hidden_variables(state, name, place))
        variables.update(
            w for w in place.bindings if node.kind == "name" and len(node.text) < 3 and w in node.text
        )
    # A free index is an argument too, so that a fact about every index can speak of it.
    indices = {
        n.text: n for node in letters for n in walk(node.sub or []) if n.kind == "symbol" and n.is_plain
    }
    written = sorted(variables | indices.keys())
    arguments = [
        state.code(place.bindings[text].value)
        if text in place.bindings
        else state.argument(Tree("letter", [indices[text]], text), place)
        for text in written
    ]
    fixed = tree.latex in state.declared.fixed
    draws = [d for d in place.draws if not fixed and tree.latex not in d.held]
    if draws and state.in_claim:
        state.worlds[tuple(draws)] = None
    label = tree.latex + "".join(f"@{x}" for x in (*written, *(draw.label for draw in draws)))
    if tree.latex not in state.declared.free:
        state.undeclared.setdefault(tree.latex, "atom")
    if len(tree.nodes) == 1 and tree.node.is_matrix and tree.node.text != "vmatrix" and not place.in_argument:
        state.known.sorts.setdefault(tree.latex, sorts.written_out(tree))
    sort = state.known.sorts.get(tree.latex) if op == "item" else None
    array, entry = sorts.shaped(state, tree.latex, sort, place) if sort else (None, [])
    arguments += [*entry, *(draw.variable for draw in draws)]
    term = state.unknown(label + "[]" * len(entry), arguments, tree.latex, tree.latex, op)
    if any(node.is_prefix or stem(node.text) == "E" for node in tree.nodes) or nodes[-1].is_sign(r"\dots"):
        state.unbounded[term] = tree.latex
    return array.with_body(term) if array else term
