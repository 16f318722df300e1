r"""Derivatives and gradients of formulas, and of the functions that the text defines.

Entry k of a gradient is the derivative along the k-th axis. What is not given by a formula is left unknown.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from occam_sym.reader.elaboration import sorts, symbols
from occam_sym.reader.elaboration.arrays import COLUMN, ROW, Array, Value
from occam_sym.reader.elaboration.elaborating import Elaborating, rows_of
from occam_sym.reader.elaboration.place import Binding, Draw, Place
from occam_sym.reader.elaboration.subscripts import Unclear
from occam_sym.reader.layout.binding import is_written
from occam_sym.reader.layout.nodes import Node, Nodes, spell
from occam_sym.reader.layout.vocabulary import TIMES
from occam_sym.reader.meaning.facts import Definition, Sort, evidence
from occam_sym.reader.meaning.forms import equated
from occam_sym.reader.meaning.letters import Custom, is_estimate, is_usually
from occam_sym.reader.meaning.names import Name, key_of, keys_in, name_of, symbol_in
from occam_sym.reader.notation.parser import Parser
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.notation.usage import is_derivative
from occam_sym.terms.binding import replace as substituted
from occam_sym.terms.term import ONE, REALS, ZERO, Term, all_of, apply, equal, subterms

_GRADIENT = r"\nabla "
_HIGHEST_ORDER = 4
# A transposed vector that ends its term, or stands before a matrix, makes a row.
_ROW = re.compile(r"(?<![A-Z])(?<![A-Z]\})\^(\{\\top\}|T)($|[-+=]|\\left\(|\(?(\\mathbf\{)?[A-Z])")

Body = Callable[[Place], Term]


def of_defined(state: Elaborating, name: Name, place: Place) -> Value | None:
    r"""The value of `f'(a)`, `f''(a)` or `\nabla f(a)`, if the text defines f by a formula."""
    text = name.letter.text
    plain = text.removeprefix(_GRADIENT) if text.startswith(_GRADIENT) else text.rstrip("'")
    order = 1 if text.startswith(_GRADIENT) else len(text) - len(plain)
    if not 0 < order <= _HIGHEST_ORDER or name.brackets != "(#)" or state.symbol(name.key).is_introduced:
        return None
    if text in place.habits.section.special:
        return None
    letter = replace(name.letter, text=plain)
    head = name.head.replace(text, plain, 1)
    original = replace(name, letter=letter, head=head, nodes=[letter, *name.nodes[1:]])
    definition, guards = _definition(state, original, place)
    if definition is None or definition.name.points[0].latex not in definition.parameters:
        return None
    if not guards and not _is_unfolded(state, definition):
        return None
    [subject], [given] = definition.name.points, name.points
    inner, place = symbols.unfolding(state, definition, original, place), replace(place, in_argument=False)
    body = _reader(state, definition.value)
    try:
        if text.startswith(_GRADIENT) and not _is_a_number(state, given, place):
            return None if guards else _gradient(state, body, subject, state.array(given, place), inner)
        slope = _repeated(state, body, subject, state.number(given, place), order, inner)
    except Unclear:
        return None
    return apply("Piecewise", slope, all_of(state.formula(g, inner) for g in guards)) if guards else slope


def _definition(state: Elaborating, name: Name, place: Place) -> tuple[Definition | None, list[Tree]]:
    """The formula for a function, with its guards. One that holds "for x > 0" gives the derivative only there."""
    if definition := symbols.definition_of(state, name, place):
        return definition, []
    pieces = [
        (fact, *found)
        for fact in state.situation.hypotheses
        if fact.formula
        and (found := equated(fact.formula, fact.habits))
        and found[0].template == name.template
    ]
    if len(pieces) != 1 or name.template in place.unfolding:
        return None, []
    [(fact, own, value)] = pieces
    guards = [guard.formula for guard in fact.guards if guard.formula and _is_a_range(guard.formula)]
    is_general = all(argument.latex in fact.variables for argument in own.arguments)
    if not guards or len(guards) < len(fact.guards) or not is_general or own.key in keys_in(value.nodes):
        return None, []
    return Definition(own, fact.variables, value, fact.habits, fact.evidence), guards


def _is_a_range(guard: Tree) -> bool:
    if guard.signs == (r"\in",):
        return guard.args[1].is_group("(", "[")
    return bool(guard.signs) and set(guard.signs) <= {"<", ">", r"\le", r"\ge", r"\ne"}


def written_out(state: Elaborating, tree: Tree, place: Place) -> Value | None:
    r"""The value of `\frac{d^2}{dx^2} \log x`, `\frac{\partial L}{\partial w_j}` or `\nabla_w \|w\|^2`."""
    sign, *rest = tree.nodes
    is_gradient = sign.is_sign(r"\nabla") and sign.sup is None and len(sign.sub or []) == 1
    if not is_gradient and not is_derivative(sign):
        return None
    letters = sign.sub if is_gradient and sign.sub else _differentials(sign)
    above = [] if is_gradient else sign.parts[0][1:]
    if not letters or bool(above) == bool(rest) or not _has_a_clear_reach(state, tree, rest):
        return None
    parser = Parser(place.habits, tree.at)
    body, subjects = parser.tree(above or rest), [parser.tree([replace(x, gap=0)]) for x in letters]
    try:
        if all(subject.kind == "letter" and subject.sup is None for subject in subjects):
            is_partial = is_gradient or sign.parts[0][0].text != "d"
            return _of_a_formula(
                state, body, subjects, replace(place, in_argument=False), is_partial, is_gradient
            )
    except Unclear:
        is_folded = body.kind == "beside" and _is_explicit(state, body, place)
        if is_gradient and is_folded and _is_a_column(state, subjects[0], place):
            said = evidence(f"{tree.latex} is a vector", tree.at, "inferred")
            state.known.sorts.setdefault(tree.latex, Sort("vector", said))
    return None


def _differentials(fraction: Node) -> list[Node]:
    """The variables below the bar, each as often as its power says."""
    top, bottom = fraction.parts
    found: list[Node] = []
    for sign, letter in zip(bottom[::2], bottom[1::2], strict=False):
        power = spell(letter.sup) if letter.sup else "1"
        if sign.text != top[0].text or not sign.is_plain or not letter.is_letter or power not in list("1234"):
            return []
        found += [replace(letter, sup=None)] * int(power)
    is_whole = (
        len(bottom) % 2 == 0
        and fraction.is_plain
        and str(len(found)) == spell(top[0].sup or []).ljust(1, "1")
    )
    return found if is_whole else []


def _has_a_clear_reach(state: Elaborating, tree: Tree, body: Nodes) -> bool:
    """Whether it is clear what is differentiated. In the middle of a formula, it may be the first factor alone."""
    if any(node.is_sign("+", "-", "/", *TIMES) for node in body):
        return False
    is_one_factor = len(body) < 2 or (len(body) == 2 and (body[0].kind == "name" or body[1].is_group("(")))
    return is_one_factor or any(tree is side for side in state.situation.claim.args)


def _of_a_formula(
    state: Elaborating,
    body: Tree,
    subjects: Sequence[Tree],
    place: Place,
    is_partial: bool,
    is_gradient: bool,
) -> Value:
    bare = (
        d for d in state.situation.definitions if body.kind == "letter" and d.name.nodes[0].text == body.latex
    )
    if definition := next(bare, None):  # the L of `L(w) = ...`, at the arguments that it is defined with
        if not _is_unfolded(state, definition):
            raise Unclear
        state.unfolded[definition] = None
        body, place = definition.value, replace(place, habits=definition.habits)
    stems = [replace(subject.node, sub=None) for subject in subjects]
    if not _is_explicit(state, body, place) or not all(is_written([stem], body.nodes) for stem in stems):
        raise Unclear
    held = _constants(state, body, subjects, place) if is_partial else frozenset()
    read = _reader(state, body)
    is_gradient |= len(subjects) == 1 and _is_a_column(state, subjects[0], place)
    for subject in subjects[: -1 if is_gradient else None]:
        read = _along(state, read, subject, held)
    if not is_gradient:
        return read(place)
    [subject] = subjects
    if _is_a_number(state, subject, place):
        return _along(state, read, subject, held)(place)
    return _gradient(state, read, subject, state.array(subject, place), place, held)


def _is_a_column(state: Elaborating, subject: Tree, place: Place) -> bool:
    """Whether the derivative in `subject` is a gradient. Some authors write the derivative in a vector as a row."""
    name = symbol_in(subject, place.habits)
    sort = sorts.sort_of(state, name, place) if name and not subject.sub else None
    return sort is not None and sort.name == "vector" and not _ROW.search(state.situation.claim.latex)


def _along(state: Elaborating, body: Body, subject: Tree, held: frozenset[str]) -> Body:
    def read(place: Place) -> Term:
        if not subject.sub:
            point = state.value(subject, place)
            if isinstance(point, Array):
                raise Unclear  # the result may be meant as a row or as a column
            return _repeated(state, body, subject, point, 1, place, held)
        if subject.sub.latex not in ("i", "j", "k"):
            raise Unclear  # with a time for its index, later members depend on it
        whole = Tree("letter", [replace(subject.node, sub=None)], subject.text)
        sort = sorts.sort_of(state, name_of(whole, place.habits), place)
        if sort and sort.name == "vector" and sort.dimensions:
            family = state.array(whole, place)
        else:
            member = state.number(subject, place.binding({subject.sub.latex: Binding(ROW, "counter")}))
            family = Array(rows_of(subject.latex), ONE, member)
        return _gradient(state, body, whole, family, place, held).entry(state.number(subject.sub, place), ONE)

    return read


def _reader(state: Elaborating, tree: Tree) -> Body:
    def read(place: Place) -> Term:
        value = state.value(tree, replace(place, in_argument=False))
        if isinstance(value, Array):
            raise Unclear
        return value

    return read


def _moved(place: Place, subject: Tree, value: Value, variable: Term, held: frozenset[str] | None) -> Place:
    """Without `held`, the formula is that of a defined function, whose other letters do not depend on its argument."""
    place = place.binding({subject.latex: Binding(value)})
    return place if held is None else place.drawing(Draw(variable, "moving", subject.latex, held=held))


def _repeated(
    state: Elaborating,
    body: Body,
    subject: Tree,
    point: Term,
    order: int,
    place: Place,
    held: frozenset[str] | None = None,
) -> Term:
    variable = state.fresh(subject.latex)
    term = body(_moved(place, subject, variable, variable, held))
    if subject.latex in state.known.opened or (held is not None and _hides(term, variable)):
        raise Unclear
    for remaining in range(order, 0, -1):
        term = apply(
            "Derivative", Term("random", [variable, REALS, term]), variable if remaining > 1 else point
        )
    return term


def _gradient(
    state: Elaborating,
    body: Body,
    subject: Tree,
    point: Array,
    place: Place,
    held: frozenset[str] | None = None,
) -> Array:
    step, row, column = state.fresh("t"), state.fresh("k"), state.fresh("l")
    shift = step * apply("Indicator", equal(ROW, row))
    shift = shift if point.columns is ONE else shift * apply("Indicator", equal(COLUMN, column))
    term = body(_moved(place, subject, point.with_body(point.body + shift), step, held))
    if _hides(term, step) or step.name not in term.free:
        raise Unclear
    slope = apply("Derivative", Term("random", [step, REALS, term]), ZERO)
    return point.with_body(substituted(slope, {row: ROW, column: COLUMN}))


def _hides(term: Term, variable: Term) -> bool:
    return any(part.name and part.args and variable.name in part.free for part in subterms(term))


def _is_unfolded(state: Elaborating, definition: Definition) -> bool:
    if definition not in state.choices.unfolded:
        state.folded[definition] = None
    return definition in state.choices.unfolded


def _is_a_number(state: Elaborating, tree: Tree, place: Place) -> bool:
    name = symbol_in(tree, place.habits)
    return tree.kind == "number" or (name is not None and sorts.is_number(state, name, place))


def _is_explicit(state: Elaborating, body: Tree, place: Place) -> bool:
    for part in body.subtrees():
        name = symbol_in(part, place.habits) if part.kind == "beside" else None
        is_unknown = name is not None and symbols.definition_of(state, name, place) is None
        if is_unknown or part.kind in ("other", "atom") or (part.kind == "operator" and part.text != "sum"):
            return False
    return True


def _constants(state: Elaborating, body: Tree, subjects: Sequence[Tree], place: Place) -> frozenset[str]:
    """The letters that a partial derivative holds fixed.

    These are all the others, unless the step shows that one depends on the variable: by a derivative of that
    letter, or by a letter that differentiating cannot have brought in.
    """
    situation = state.situation
    behind = [body, *(definition.value for definition in situation.definitions)]
    parts = (part for part in situation.claim.subtrees() if part.nodes)
    slopes = [part for part in parts if part.kind == "other" or part.text == "derivative"]
    stems = [replace(subject.node, sub=None) for subject in subjects]
    if len(slopes) > 1 and not all(is_written(stems, part.nodes[1:]) for part in slopes):
        return frozenset()
    known = {"e", "exp", "log", "ln", "sin", "cos", *(d.name.key for d in situation.definitions)}
    known = known.union(*(keys_in(tree.nodes) for tree in (*behind, *slopes)))
    new = {key.rstrip("_") for key in keys_in(situation.claim.nodes)} - {key.rstrip("_") for key in known}
    if not all(is_usually(Custom.INDEX | Custom.COUNT, letter) for letter in new):
        return frozenset()
    letters = (part for tree in behind for part in tree.subtrees() if part.kind == "letter")
    names = [name_of(letter, place.habits) for letter in letters]
    defined = {definition.name.key for definition in situation.definitions}
    plain = [
        name for name in names if not is_estimate(name.letter.text) and key_of(name.letter) not in defined
    ]
    plain = [name for name in plain if not state.symbol(name.key).is_particular]
    state.note(f"the other letters do not depend on {subjects[0].latex}", body, "customary")
    return frozenset(name.latex for name in plain)
