"""Statements and events: comparisons, memberships, connectives and quantifiers."""

import re
from dataclasses import replace
from itertools import pairwise

from occam_sym.reader.elaboration import binders, ellipses, events, limits, products, sets, symbols
from occam_sym.reader.elaboration.arrays import COLUMN, ROW, Array
from occam_sym.reader.elaboration.elaborating import Elaborating, misfit
from occam_sym.reader.elaboration.place import SAMPLE_DRAW, Place
from occam_sym.reader.elaboration.subscripts import Unclear
from occam_sym.reader.layout.vocabulary import COMPARISONS, DEFINITIONS, INEXACT
from occam_sym.reader.meaning.letters import is_capital, stem
from occam_sym.reader.meaning.names import name_of, symbol_in
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.binding import body_at, same
from occam_sym.terms.binding import replace as substituted
from occam_sym.terms.divergent import unless_infinite
from occam_sym.terms.term import (
    FALSE,
    ONE,
    OUTCOME,
    REALS,
    SAMPLE,
    TRUE,
    ZERO,
    Term,
    all_of,
    any_of,
    apply,
    equal,
)

NO_COMPARISON = "a relation that is no comparison"

_INCLUSIONS = (r"\subset", r"\subseteq", r"\supset", r"\supseteq")
_NEGATED = {r"\nleq": r"\le", r"\ngeq": r"\ge", r"\nless": "<", r"\ngtr": ">", r"\notin": r"\in"}
_NEGATED |= {r"\npreceq": r"\preceq", r"\nsucceq": r"\succeq"}
_LOEWNER = {r"\preceq": "<=", r"\preccurlyeq": "<=", r"\succeq": ">=", r"\succcurlyeq": ">="}
_LOEWNER |= {r"\prec": "<", r"\succ": ">"}
_JOINTS = {"and": "And", r"\land": "And", r"\cap": "And", "or": "Or", r"\lor": "Or", r"\cup": "Or"}


def formula(state: Elaborating, tree: Tree, place: Place, *, is_event: bool) -> Term:
    read = state.event if is_event else state.formula
    if tree.fault:
        raise tree.fault
    if tree.is_group("(", "[", r"\{") and tree.args and tree.args[0].text not in (":", r"\mid"):
        return read(tree.args[0], place)
    if tree.kind == "relation":
        return all_of(_chain(state, tree, place, is_event))
    is_joined = tree.text in ("union", "intersection") and (is_event or sets.is_a_condition(tree.args[0]))
    if tree.kind == "quantifier" or is_joined:
        return binders.quantified(state, tree, place, is_event=is_event)
    if tree.kind == "logic" and tree.signs:
        parts = [read(part, place) for part in tree.args]
        return all_of(connected(a, sign, b) for sign, (a, b) in zip(tree.signs, pairwise(parts), strict=True))
    if tree.kind == "logic" and tree.text == "not":
        return apply("Not", read(tree.args[0], place))
    if tree.kind == "logic" and tree.text == r"\setminus" and is_event:
        return all_of(
            [read(tree.args[0], place), *(apply("Not", read(part, place)) for part in tree.args[1:])]
        )
    if (tree.kind == "logic" and tree.text in _JOINTS) or (tree.kind == "list" and tree.text in (",", ";")):
        op = _JOINTS.get(tree.text, "And")
        if any(part.is_dots for part in tree.args):
            run = ellipses.series(state, tree.args, place, are_events=True)
            parts = [*run.before, run.bound_by("ForAll" if op == "And" else "Exists"), *run.after]
            return (all_of if op == "And" else any_of)(parts)
        return (all_of if op == "And" else any_of)(read(part, place) for part in tree.args)
    if tree.kind == "letter" and tree.text in ("true", "false"):
        return TRUE if tree.text == "true" else FALSE
    if is_event and (named := _named_event(state, tree, place)) is not None:
        return named
    raise Unread("no statement", "a comparison is needed here", tree.at)


def _named_event(state: Elaborating, tree: Tree, place: Place) -> Term | None:
    """An event that only has a name is `A == 1`, with A as its indicator."""
    if plain := events.complemented(state, tree):
        if plain.text != tree.text and plain.kind == tree.kind == "letter":
            state.note(f"{tree.latex} is the complement of {plain.latex}", tree, "customary")
        return apply("Not", state.event(plain, place))
    name = name_of(tree, place.habits) if tree.kind == "letter" else symbol_in(tree, place.habits)
    if name is None or name.power or name.latex in place.bindings or not is_capital(name.letter.text):
        return None  # the k of `Pr(k)` is a value, and names no event by itself
    if definition := symbols.definition_of(state, name, place):
        try:
            if definition in state.choices.unfolded:
                return state.event(definition.value, symbols.unfolding(state, definition, name, place))
        except symbols.Captured:
            pass
        state.folded[definition] = None
    state.known.varying.add(name.template + " as an event")
    return equal(symbols.unknown(state, replace(name, head=name.head + " as an event"), place), ONE)


def connected(left: Term, sign: str, right: Term) -> Term:
    if sign == r"\impliedby":
        return apply("Implies", right, left)
    return apply("Implies" if sign == r"\implies" else "Equivalent", left, right)


def _chain(state: Elaborating, tree: Tree, place: Place, is_event: bool) -> list[Term]:
    found = []
    for sign, (left, right) in zip(tree.signs, pairwise(tree.args), strict=True):
        if sign == "=" and right.kind == "list" and right.text == ",":
            span = sets.ends(state, right, place)
            x = state.number(left, place)
            values = [] if span else [equal(x, state.number(value, place)) for value in right.args]
            found.append(sets.counted(x, *span) if span else any_of(values))
            continue
        if is_event and len(left.items()) > 1:  # in `X, Y > 0` the X may be an event
            raise Unread("a list as a side", "give each quantity its own relation", left.at)
        if any(member.is_dots for member in left.items()):
            run = ellipses.series(state, left.items(), place)
            last = _relation(state, left.items()[-1], sign, right, place)
            general = substituted(last, {state.number(left.items()[-1], place): run.member})
            if run.before or run.after:
                raise Unread("an ellipsis", "give each quantity its own relation", left.at)
            found.append(Term("ForAll", [run.counter, run.domain, general]))
        else:
            found += [_relation(state, a, sign, b, place) for a in left.items() for b in right.items()]
    return found


def _relation(state: Elaborating, left: Tree, sign: str, right: Tree, place: Place) -> Term:
    place = replace(place, in_argument=False)
    sign = "=" if sign in DEFINITIONS else sign
    if sign in _NEGATED:
        return apply("Not", _relation(state, left, _NEGATED[sign], right, place))
    if (
        sign in ("=", r"\in")
        and right.text in ("argmin", "argmax")
        and (found := _optimal(state, left, sign, right, place)) is not None
    ):
        return found
    if sign == r"\in":
        return sets.membership(state, left, right, place)
    if sign in _INCLUSIONS or (
        sign == "=" and any(sets.is_set(state, side, place) for side in (left, right))
    ):
        return _compared_sets(state, *((right, left) if "sup" in sign else (left, right)), sign, place)
    if sign == r"\sim" and (law := _binomial(state, left, right, place)) is not None:
        return law
    if (
        sign in _LOEWNER
        and (order := _as_quadratic_forms(state, left, _LOEWNER[sign], right, place)) is not None
    ):
        return order
    if sign in INEXACT:
        raise Unread(
            "an approximation", f"{sign} states nothing exact: give the error or the constant", right.at
        )
    if sign not in COMPARISONS:
        raise Unread(NO_COMPARISON, f"{sign} does not compare numbers: mark it `skip`", right.at)
    if right.kind == "cases" and any(value.latex.lstrip("+-") == r"\infty" for value in right.args[::2]):
        return _by_cases(state, left, sign, right, place)
    if any(r"\infty" in side.latex[:7] for side in (left, right)):
        return apply(COMPARISONS[sign], sets.side(state, left, place), sets.side(state, right, place))
    if (extreme := limits.of_extreme_limit(state, left, COMPARISONS[sign], right, place)) is not None:
        return extreme
    if sign == "=" and any(
        side.is_group("(", "[") and side.args and side.args[0].kind == "list" for side in (left, right)
    ):
        return equal(state.argument(left, place), state.argument(right, place))
    a, b = products.alike(state, [left, right], place, may_collapse=sign != "=")
    if isinstance(a, Term) and isinstance(b, Term):
        return unless_infinite(apply(COMPARISONS[sign], a, b))
    if (
        not isinstance(a, Array)
        or not isinstance(b, Array)
        or (sign not in ("=", r"\ne") and not a.is_vector)
    ):
        if isinstance(a, Array):
            state.collapse(a.columns)
        raise misfit(right)
    each = state.over_entries(
        "ForAll", a, apply(COMPARISONS["=" if sign == r"\ne" else sign], a.body, b.body)
    )
    return apply("Not", each) if sign == r"\ne" else each


def _by_cases(state: Elaborating, left: Tree, sign: str, cases: Tree, place: Place) -> Term:
    """Infinity is no value of a term, so each case is a comparison of its own."""
    tests = [state.formula(test, place) for test in cases.args[1::2]]
    parts = []
    for row, value in enumerate(cases.args[::2]):
        applies = all_of([*(apply("Not", test) for test in tests[:row]), *tests[row : row + 1]])
        parts.append(apply("Implies", applies, _relation(state, left, sign, value, place)))
    return all_of(parts)


def _as_quadratic_forms(state: Elaborating, left: Tree, op: str, right: Tree, place: Place) -> Term | None:
    r"""`A \preceq B` says that `x^T A x \le x^T B x` for every x. Of anything but matrices it may be any order."""
    sides = [side for side in (left, right) if side.latex not in ("0", r"\mathbf{0}")]
    if (
        op in ("<", ">")
        and len(sides) == 2
        and not any(isinstance(state.value(s, place), Array) for s in sides)
    ):
        return None  # between other capitals it may be a preference
    if not any(_marks_a_matrix(part) for side in sides for part in side.subtrees()):
        return None
    arrays = [state.array(side, place) for side in sides]
    size = state.same_size([n for a in arrays for n in (a.rows, a.columns)], left, may_collapse=False)
    if size is ONE:
        return None
    x = state.fresh("x")
    weights = [apply("Entry", x, index) for index in (ROW, COLUMN)]
    forms = {
        side: state.over_entries(
            "integral", Array(size, size, ONE), Term("mul", [weights[0], a.body, weights[1]])
        )
        for side, a in zip(sides, arrays, strict=True)
    }
    order = apply(op, forms.get(left, ZERO), forms.get(right, ZERO))
    if op in ("<", ">"):
        order = apply("Implies", state.bind("integral", size, weights[0] ** 2, ROW) > 0, order)
    return Term("ForAll", [x, REALS, order])


def _marks_a_matrix(tree: Tree) -> bool:
    is_hessian = tree.text.startswith(r"\nabla^2")
    return tree.text == "transpose" or (tree.kind == "letter" and (is_capital(tree.text) or is_hessian))


def _optimal(state: Elaborating, left: Tree, sign: str, right: Tree, place: Place) -> Term | None:
    """The statement that a point is optimal, or that two objectives have the same optimal points."""
    try:
        if left.text in ("argmin", "argmax") and sign == "=":
            (x, domain, first), (y, other, second) = (
                binders.optimality(state, t, place) for t in (left, right)
            )
            if not same(domain, other):
                return None
            return Term("ForAll", [x, domain, apply("Equivalent", first, substituted(second, {y: x}))])
        if sign == "=" and state.in_claim:  # it would also claim that no other point is optimal
            return None
        x, domain, best = binders.optimality(state, right, place)
    except Unclear:
        return None
    point = state.argument(left, place)
    inside = TRUE if domain is REALS else apply("In", point, domain)
    return all_of([inside, body_at(Term("ForAll", [x, domain, best]), point)])


def _compared_sets(state: Elaborating, small: Tree, large: Tree, sign: str, place: Place) -> Term:
    op = "Equivalent" if sign == "=" else "Implies"
    names = [symbol_in(side, place.habits) for side in (small, large)]
    are_events = all(name and name.template + " as an event" in state.known.varying for name in names)
    if are_events or any(sets.is_a_condition(part) for side in (small, large) for part in side.subtrees()):
        return apply(op, state.event(small, place), state.event(large, place))
    x = state.fresh("x")
    members = (sets.membership(state, x, side, place) for side in (small, large))
    return Term("ForAll", [x, REALS, apply(op, *members)])


def binomial_law(state: Elaborating, law: Tree, place: Place) -> tuple[Term, Term] | None:
    """The trials and the rate of a binomial or Bernoulli law."""
    if law.kind not in ("beside", "row") or not law.nodes[-1].is_group("(", "["):
        return None
    name = re.sub(r"[^a-z]", "", "".join(stem(node.text) for node in law.nodes[:-1]).lower())
    group = next(tree for tree in law.subtrees() if tree.kind == "group" and tree.node.at == law.nodes[-1].at)
    parameters = group.args[0].items() if group.args else ()
    if name and len(parameters) == 2 and "binomial".startswith(name):
        return state.number(parameters[0], place), state.number(parameters[1], place)
    if name and len(parameters) == 1 and "bernoulli".startswith(name):
        return ONE, state.number(parameters[0], place)
    return None


def _binomial(state: Elaborating, variable: Tree, law: Tree, place: Place) -> Term | None:
    from_sample = place.drawing(SAMPLE_DRAW)
    if place.draws or (parameters := binomial_law(state, law, place)) is None:
        return None
    return apply(
        "Binomial", Term("random", [OUTCOME, SAMPLE, state.number(variable, from_sample)]), *parameters
    )
