"""The terms of sums, products, extrema, integrals, derivatives and quantifiers."""

from dataclasses import replace

from occam_sym.reader.elaboration import sets, sorts
from occam_sym.reader.elaboration.arrays import Array, Value
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Binding, Draw, Place
from occam_sym.reader.elaboration.subscripts import Range, Unclear, range_of
from occam_sym.reader.layout.binding import is_written
from occam_sym.reader.layout.nodes import walk
from occam_sym.reader.meaning.facts import Sort, evidence
from occam_sym.reader.meaning.names import free_letters, symbol_in
from occam_sym.reader.notation.syntax import Tree
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.binding import body_at
from occam_sym.terms.term import (
    INFINITY,
    REALS,
    Term,
    all_of,
    apply,
    unrestricted,
)


def linear(state: Elaborating, span: Range, body: Tree) -> Value:
    value = state.value(body, replace(span.place, in_argument=False))
    if isinstance(value, Array):
        return value.with_body(span.bind("integral", value.body))
    return span.bind("integral", value)


def sum_or_product(state: Elaborating, tree: Tree, place: Place) -> Value:
    if tree.sub is None:
        raise Unclear
    span = range_of(state, tree.sub, tree.sup, tree.args[0], place, is_summed=True)
    if tree.text == "sum":
        return linear(state, span, tree.args[0])
    value = state.value(tree.args[0], replace(span.place, in_argument=False))
    is_infinite = any(unrestricted(domain).op not in ("range", "set") for _, domain in span.variables)
    if isinstance(value, Array) or is_infinite:
        raise Unclear
    return span.bind("Product", value)


def objective(state: Elaborating, tree: Tree, place: Place) -> tuple[Range, Term]:
    """The range and the body of an extremum."""
    if tree.sub is None:
        raise Unclear
    body = tree.args[0]
    span = range_of(state, tree.sub, tree.sup, body, place, is_summed=False)
    inner = replace(span.place, in_argument=False)
    for variable, _ in span.variables:
        # A term that does not show the variable may hide it. Under `argmin` nothing outside can settle that.
        written = state.written[variable]
        letters = [node for node in walk(tree.sub.nodes) if node.is_letter and node.text in written]
        if tree.text.startswith("arg") or not is_written(letters, body.nodes):
            inner = inner.drawing(Draw(variable, "moving", written))
    return span, state.number(body, inner)


def extremum(state: Elaborating, tree: Tree, place: Place) -> Term:
    span, body = objective(state, tree, place)
    return span.bind("Sup" if tree.text == "sup" else "Inf", body)


def optimality(state: Elaborating, tree: Tree, place: Place) -> tuple[Term, Term, Term]:
    """The variable and the domain of an `argmin` or `argmax`, and the statement that the variable is optimal."""
    span, body = objective(state, tree, place)
    if len(span.variables) != 1:
        raise Unclear
    [(variable, domain)] = span.variables
    rival = state.fresh(state.written[variable])
    other = body_at(Term("Sup", [variable, domain, body]), rival)
    return (
        variable,
        domain,
        Term("ForAll", [rival, domain, body <= other if tree.text == "argmin" else body >= other]),
    )


def integral(state: Elaborating, tree: Tree, place: Place) -> Value:
    body, measure = tree.args
    subject = measure.args[1].args[0] if measure.kind == "beside" and measure.args[1].args else measure
    if subject.kind != "letter" or (tree.sup is not None and tree.sub is None):
        raise Unclear
    name = symbol_in(subject, place.habits)
    if name and tree.sup is not None and name.latex not in free_letters(state.situation.claim):
        # Whatever the letter is in the text, here it runs between two numbers.
        said = evidence(f"{subject.latex} is a number", subject.at, "inferred")
        state.known.sorts.setdefault(name.template, Sort("number", said))
    sort = sorts.sort_of(state, name, place) if name else None
    is_real = (
        subject is measure
        and is_written(subject.nodes, body.nodes)
        and (sort is None or sort.name == "number")
    )
    if is_real and tree.sub and tree.sup and tree.sub.kind != "relation":
        domain = apply("interval", sets.side(state, tree.sub, place), sets.side(state, tree.sup, place))
    elif is_real and tree.sub and tree.sub.latex == r"\mathbb{R}" and tree.sup is None:
        domain = apply("interval", -INFINITY, INFINITY)
    else:
        law = measure.args[0] if measure.kind == "beside" else measure
        parts = [
            part for part in (tree.sub, tree.sup, law if law is not subject or not is_real else None) if part
        ]
        label = "space " + (subject.latex if is_real or law is subject else "") + " #" * len(parts)
        arguments = [state.argument(part, place) for part in parts]
        domain = state.unknown(
            label, arguments, f"the space of d{measure.latex}", f"d{measure.latex}", "space"
        )
        state.inexact = True
    variable = state.fresh(subject.latex)
    draw = Draw(variable, "moving", subject.latex, is_level=is_real)
    inner = place.binding({subject.latex: Binding(variable)}).drawing(draw)
    return linear(state, Range(((variable, domain),), inner), body)


def derivative(state: Elaborating, body: Tree, subject: Tree, point: Term, place: Place) -> Term:
    variable = state.fresh(subject.latex)
    inner = place.binding({subject.latex: Binding(variable)}).drawing(Draw(variable, "moving", subject.latex))
    value = state.value(body, replace(inner, in_argument=False))
    if isinstance(value, Array) or subject.latex in state.known.opened:
        raise Unclear
    return apply("Derivative", Term("random", [variable, REALS, value]), point)


def quantified(state: Elaborating, tree: Tree, place: Place, *, is_event: bool) -> Term:
    r"""The statement of a `\forall`, an `\exists`, or a union or an intersection of events."""
    head, body = tree.args if tree.kind == "quantifier" else (tree.sub, tree.args[0])
    try:
        if head is None:
            raise Unclear
        span = range_of(state, head, tree.sup, body, place, is_summed=tree.kind != "quantifier")
    except Unclear:
        raise Unread("a quantifier", r"write \forall x \in A : ...", tree.at) from None
    is_universal = tree.text in (r"\forall", "intersection")
    statement = (state.event if is_event else state.formula)(body, span.place)
    for variable, domain in reversed(span.variables):
        if domain.op == "where" and domain.args[1] is REALS:
            test, domain = body_at(domain, variable), REALS
            statement = apply("Implies", test, statement) if is_universal else all_of([test, statement])
        statement = Term("ForAll" if is_universal else "Exists", [variable, domain, statement])
    return statement
