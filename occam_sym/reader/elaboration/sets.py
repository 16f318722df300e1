"""Sets: what it means to lie in one, and the domain over which a sum or a supremum runs."""

import re
from dataclasses import replace

from occam_sym.reader.elaboration import sorts, symbols
from occam_sym.reader.elaboration.arrays import up_to
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Binding, Place
from occam_sym.reader.meaning.facts import evidence
from occam_sym.reader.meaning.letters import is_usually_a_set
from occam_sym.reader.meaning.names import symbol_in
from occam_sym.reader.meaning.spaces import is_interval, space_of
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.term import CLASS, FALSE, INFINITY, ONE, REALS, TRUE, Term, all_of, any_of, apply, equal

COMPLEMENTS = ("c", r"\mathrm{c}", r"\mathsf{c}", "C", r"\complement")
OPERATIONS = (r"\cup", r"\cap", r"\setminus")

_NUMBER_SET = re.compile(r"\\math(?:bb|bf)\{([NZR])\}(.*)")
_SIGN_MARKS = {"": "", "+": "+", "*": "*", r"\ge1": "1"}
_SIGN_MARKS |= dict.fromkeys(["++", ">0", "+*", "*+"], ">") | dict.fromkeys([r"\ge0", "0"], ">=")


def side(state: Elaborating, tree: Tree, place: Place) -> Term:
    """The term for an end of a range: a number, or infinity with its sign."""
    infinite = {r"\infty": INFINITY, r"+\infty": INFINITY, r"-\infty": -INFINITY}
    return (infinite.get(tree.latex) if len(tree.nodes) < 3 else None) or state.number(tree, place)


def is_set(state: Elaborating, tree: Tree, place: Place) -> bool:
    if (tree.kind == "logic" and tree.text in OPERATIONS) or tree.text in ("union", "intersection"):
        return True
    if tree.kind == "add" and tree.args[-1].kind == "negative" and tree.args[-1].args[0].is_group(r"\{"):
        return is_set(state, tree.args[0], place)  # a difference of sets
    if tree.is_group(r"\{"):
        return not tree.args or tree.args[0].kind in ("list", "letter", "number") or is_a_condition(tree)
    if name := symbol_in(tree, place.habits):
        sort = sorts.sort_of(state, name, place)
        return sort is not None and sort.name in ("set", "event")
    return tree.kind == "sign" and tree.text in (r"\emptyset", r"\varnothing")


def is_a_condition(tree: Tree) -> bool:
    r"""Whether it is an event that is written as its condition in braces, as `\{X > 0, Y > 0\}` is."""
    inside = tree.args[0] if tree.is_group(r"\{") and tree.args else None
    parts = [] if inside is None else inside.args if inside.text in (",", "and", "or") else [inside]
    return bool(parts) and all(part.kind in ("relation", "quantifier") for part in parts)


def has_members(state: Elaborating, tree: Tree, place: Place) -> bool:
    """Whether bars around `tree` count its members."""
    name = symbol_in(tree, place.habits)
    if name is None or sorts.sort_of(state, name, place):
        return is_set(state, tree, place)
    is_ranged_over = not name.brackets and name.letter.text in place.habits.section.sets
    is_combined = name.key + "(" * bool(name.brackets) in place.habits.section.combined
    return is_usually_a_set(name.letter.text) or is_ranged_over or is_combined


def size(state: Elaborating, whole: Tree, place: Place) -> Term:
    inside = whole.args[0]
    name = symbol_in(inside, place.habits)
    is_class = inside.latex in place.habits.notation.classes
    definition = name and symbols.definition_of(state, name, place)
    if (
        name
        and name.template not in state.known.opened
        and not is_class
        and definition not in state.choices.unfolded
    ):
        members = state.argument(inside, place)
        state.undeclared.update({} if whole.latex in state.declared.free else {whole.latex: "atom"})
        count = state.unknown("size", [members], whole.latex, "size")
        state.counts.setdefault(count, evidence(f"{inside.latex} is a finite set", whole.at, "inferred"))
        if any(side.latex.endswith(r"\infty") for side in state.situation.claim.args):
            state.unbounded[count] = whole.latex  # the step asks that very question
        return count
    count = Term("integral", [state.fresh("x"), domain(state, inside, place), ONE])
    state.counts.setdefault(count, evidence(f"{inside.latex} is a finite set", whole.at, "inferred"))
    return count


def ends(state: Elaborating, tree: Tree, place: Place) -> tuple[Term, Term] | None:
    r"""The first and the last of `[n]`, `\{1, \dots, n\}` or `1, \dots, n`."""
    members = tree.args[0].items() if tree.kind == "group" and tree.args else tree.items()
    if tree.is_group("[", r"\llbracket") and len(members) == 1 and members[0].kind != "list":
        return ONE, state.number(members[0], place)
    if tree.is_group(r"\llbracket") and len(members) == 2:
        return state.number(members[0], place), state.number(members[1], place)
    dots = [i for i, member in enumerate(members) if member.is_dots]
    if (
        not (tree.is_group(r"\{") or tree.kind == "list")
        or len(dots) != 1
        or not 0 < dots[0] >= len(members) - 2
    ):
        return None
    start = [member.latex for member in members[: dots[0]]]
    are_numerals = all(text.isdecimal() and len(text) < 9 for text in start)
    if "_" in start[0] or (len(start) > 1 and not (are_numerals and _count_in_ones(start))):
        return None
    return state.number(members[0], place), INFINITY if members[-1].is_dots else side(
        state, members[-1], place
    )


def _count_in_ones(numerals: list[str]) -> bool:
    return [int(text) - i for i, text in enumerate(numerals)] == [int(numerals[0])] * len(numerals)


def counted(x: Term, first: Term, last: Term) -> Term:
    return all_of([apply("Integer", x), first <= x, TRUE if last is INFINITY else x <= last])


def integers(first: Term, last: Term) -> Term:
    return apply("from", first) if last is INFINITY else apply("range", first, last)


def membership(state: Elaborating, element: Tree | Term, tree: Tree, place: Place) -> Term:
    def x(*, is_number: bool = True) -> Term:
        if isinstance(element, Term):
            return element
        return state.number(element, place) if is_number else state.argument(element, place)

    if span := ends(state, tree, place):
        return counted(x(), *span)
    if (space := space_of(tree)) and space.name in sorts.ARRAYS:
        if space.is_whole:
            return TRUE
        if space.dimensions and isinstance(element, Tree) and element.kind == "letter" and _is_a_cube(tree):
            return _in_a_cube(state, element, tree.args[0], place)
    elif (numbers := _NUMBER_SET.fullmatch(tree.latex)) and (
        found := _in_numbers(x(), numbers[1], numbers[2])
    ) is not None:
        return found
    members = tree.args[0].items() if tree.kind == "group" and tree.args else ()
    members = members[0].items(";") if len(members) == 1 else members
    if tree.is_group("(", "[") and len(members) == 2:
        (low, high), (opener, closer) = (side(state, member, place) for member in members), tree.text.split()
        above = TRUE if low is -INFINITY else apply("<=" if opener == "[" else "<", low, x())
        return all_of([above, TRUE if high is INFINITY else apply("<=" if closer == "]" else "<", x(), high)])
    if tree.is_group("(") and len(members) == 1:
        return membership(state, element, members[0], place)
    if builder := _builder(tree):
        variable, outer, test = builder
        inner = place.binding({variable.latex: Binding(x(is_number=False))})
        return all_of([membership(state, element, outer, place) if outer else TRUE, state.event(test, inner)])
    if tree.is_group(r"\{") and all(m.kind not in ("list", "relation", "sign", "other") for m in members):
        return any_of(equal(x(is_number=False), state.argument(member, place)) for member in members)
    if tree.kind == "logic" and tree.text in OPERATIONS:
        first, *rest = (membership(state, element, part, place) for part in tree.args)
        rest = [apply("Not", part) for part in rest] if tree.text == r"\setminus" else rest
        return (any_of if tree.text == r"\cup" else all_of)([first, *rest])
    if tree.kind == "sign" and is_set(state, tree, place):
        return FALSE
    if tree.kind == "letter" and tree.sup and tree.sup.latex in COMPLEMENTS and place.draws:
        # What is drawn lies in the space of which the complement is taken.
        plain = Tree("letter", [replace(tree.node, sup=None)], tree.text, (), tree.sub)
        return apply("Not", membership(state, element, plain, place))
    if unfolded := _unfolded(state, tree, place):
        return membership(state, x(is_number=False), *unfolded)
    named = _named(state, tree, place)
    return TRUE if named is CLASS else apply("In", x(is_number=False), named)


def _lists_numbers(tree: Tree) -> bool:
    return tree.is_group(r"\{") and bool(re.fullmatch(r"\\\{[-+\d,]+\\\}", tree.latex))


def _is_a_cube(tree: Tree) -> bool:
    base = tree.args[0] if tree.args else tree
    return tree.kind == "scripted" and tree.sub is None and (is_interval(base) or _lists_numbers(base))


def _in_a_cube(state: Elaborating, element: Tree, interval: Tree, place: Place) -> Term:
    array = state.array(element, place)
    row, column = state.fresh("i"), ONE if array.is_vector else state.fresh("j")
    inside = membership(state, array.entry(row, column), interval, place)
    inside = inside if column is ONE else Term("ForAll", [column, up_to(array.columns), inside])
    return Term("ForAll", [row, up_to(array.rows), inside])


def _in_numbers(x: Term, letter: str, scripts: str) -> Term | None:
    mark = _SIGN_MARKS.get(re.sub(r"[_^{} ]", "", scripts))
    if mark is None:
        return None
    if letter == "R":
        return {"": TRUE, "*": apply("!=", x, 0), ">": x > 0, "1": x >= 1}.get(mark, x >= 0)
    if letter == "Z" and mark in ("", "*"):
        return all_of([apply("Integer", x), apply("!=", x, 0) if mark else TRUE])
    return all_of([apply("Integer", x), x >= (0 if mark in ("", ">=") else 1)])


def _builder(tree: Tree) -> tuple[Tree, Tree | None, Tree] | None:
    r"""The variable, the set around it and the test of `\{x \in A : P\}`."""
    inside = tree.args[0] if tree.is_group(r"\{") and tree.args else None
    if inside is None or inside.kind != "list" or inside.text not in (":", r"\mid") or len(inside.args) != 2:
        return None
    head, test = inside.args
    variable, outer = head.args if head.signs == (r"\in",) else (head, None)
    return (variable, outer, test) if variable is not None and variable.is_plain_letter else None


def domain(state: Elaborating, tree: Tree, place: Place, *, is_summed: bool = True) -> Term:
    """The domain that a set gives to a binder. A sum needs a countable set, and a supremum may run over reals."""
    if span := ends(state, tree, place):
        return integers(*span)
    if unfolded := _unfolded(state, tree, place):
        return domain(state, *unfolded, is_summed=is_summed)
    builder, x = _builder(tree), state.fresh("x")
    is_part = tree.kind == "logic" and tree.text in OPERATIONS[1:]
    outer = builder[1] if builder else tree.args[0] if is_part else None
    if builder and outer:
        test = state.event(builder[2], place.binding({builder[0].latex: Binding(x)}))
        return Term("where", [x, domain(state, outer, place, is_summed=is_summed), test])
    if outer:
        tests = [membership(state, x, part, place) for part in tree.args[1:]]
        test = all_of(tests if tree.text == r"\cap" else (apply("Not", test) for test in tests))
        return Term("where", [x, domain(state, outer, place, is_summed=is_summed), test])
    if is_summed and tree.kind == "logic" and tree.text == r"\cup":
        return _union(state, tree, place)
    if tree.latex in (r"\mathbb{N}^*", r"\mathbb{N}_+", r"\mathbb{N}^+"):
        return apply("from", ONE)
    if tree.latex == r"\mathbb{N}":  # whether it starts at 0 is the author's choice
        return _named(state, tree, place)
    numerals = [m.latex for m in tree.args[0].items()] if tree.is_group(r"\{") and tree.args else []
    if numerals and all(text.isdecimal() and len(text) < 9 for text in numerals) and _count_in_ones(numerals):
        return apply("range", int(numerals[0]), int(numerals[-1]))
    if is_summed or (symbol_in(tree, place.habits) and not space_of(tree)):
        return _named(state, tree, place)
    test = membership(state, x, tree, place)
    if test.op == "In":
        return test.args[1]
    return REALS if test is TRUE else Term("where", [x, REALS, test])


def _union(state: Elaborating, tree: Tree, place: Place) -> Term:
    """A set of its own, with the facts that define it."""
    union, x = _named(state, tree, place), state.fresh("x")
    said = evidence(f"{tree.latex} is a union", tree.at, "inferred")
    facts = [Term("ForAll", [x, union, membership(state, x, tree, place)])]
    facts += [Term("ForAll", [x, domain(state, part, place), apply("In", x, union)]) for part in tree.args]
    state.implied[union] = [(fact, said) for fact in facts]
    return union


def _unfolded(state: Elaborating, tree: Tree, place: Place) -> tuple[Tree, Place] | None:
    name = symbol_in(tree, place.habits)
    definition = symbols.definition_of(state, name, place) if name else None
    if name is None or definition is None:
        return None
    try:
        if definition in state.choices.unfolded:
            return definition.value, symbols.unfolding(state, definition, name, place)
    except symbols.Captured:
        pass
    state.folded[definition] = None
    return None


def _named(state: Elaborating, tree: Tree, place: Place) -> Term:
    if tree.latex in place.habits.notation.classes:
        return CLASS
    if tree.fault:
        raise tree.fault
    name = symbol_in(tree, place.habits)
    if name is None:
        return state.code(symbols.opaque(state, tree, place, "set"))
    if binding := place.bindings.get(name.latex):
        return state.unknown("members", [state.code(binding.value)], tree.latex, "members", "set")
    if sorts.is_number(state, name, place):
        raise Unread("a set, tuple or matrix", f"{name.latex} is a number, and has no members", tree.at)
    state.known.opened.add(name.template)
    return symbols.unknown(state, replace(name, head=name.head + " as a set"), place, op="set")
