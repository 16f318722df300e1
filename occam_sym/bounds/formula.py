"""A bound's limit as a term in the inputs at hand, with what those inputs must satisfy."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from occam_sym.bounds.entry import Entry
from occam_sym.bounds.inputs import FROM_LOSSES, INPUTS, STAND_INS, about, listed, names_for
from occam_sym.bounds.rewriting import is_computable
from occam_sym.bounds.statement import Side
from occam_sym.errors import InputError
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import replace, substitute
from occam_sym.terms.signature import MIRROR
from occam_sym.terms.term import Term, apply, conjuncts, rational_value, var

_IN_WORDS = {">": "above ", ">=": "at least ", "==": "", "<": "below ", "<=": "at most "}


class Requirement(NamedTuple):
    """A condition that the inputs must meet, with its wording for an error message."""

    name: str  # of the input that is blamed
    condition: Term
    words: str
    is_particular: bool = False  # to one bound


class Formula(NamedTuple):
    """One limit of a bound as a term in the inputs. `least`, `root` and `tuned` are as in `Entry`."""

    limit: Term
    side: Side
    requirements: tuple[Requirement, ...]
    least: tuple[Term, Term] | None
    root: tuple[Term, ...]  # the symbol, and then the arguments
    tuned: tuple[Term, Term] | None


class BadValue(InputError):
    """`name` is the input at fault, and `row` its position in a flattened array."""

    name = ""
    row = 0
    is_particular = False


def bad_value(name: str, value: object, problem: str, is_particular: bool = False) -> BadValue:
    shown = "".join(char for char in str(value).strip() if char.isprintable()) or "nothing"
    error = BadValue(f"{name} = {shown[:40]}{'...' * (len(shown) > 40)}, but {problem}")
    error.name, error.is_particular = name, is_particular
    return error


def given_by_losses(bound: Entry) -> list[str]:
    given = set(FROM_LOSSES) - (set(bound.setting.parameters) - {"q"})
    return [name for name in bound.setting.inputs if name in given] if bound.setting.losses else []


def takes(bound: Entry, names: Iterable[str]) -> list[str]:
    """The inputs among `names` that the bound has a use for. If both q and k are offered, q is taken."""
    offered = set(names)
    ways = ([way for way in _names_for(bound, name) if way in offered] for name in bound.setting.inputs)
    taken = [way for found in ways for way in (found[:1] if found[:1] == ["q"] else found)]
    return list(dict.fromkeys(taken + ["losses"] * ("losses" in offered and bool(bound.setting.losses))))


def missing_inputs(bound: Entry, names: Collection[str]) -> list[str]:
    known = {*bound.defaults, *(given_by_losses(bound) if "losses" in names else ())}
    needed = (name for name in bound.setting.inputs if name not in known)
    return [name for name in needed if not any(way in names for way in _names_for(bound, name))]


def require_inputs(bound: Entry, names: Collection[str]) -> None:
    if "losses" in names and not bound.setting.losses:
        raise InputError(f"losses do not suffice for {bound.name}; it takes {listed(bound.setting.inputs)}")
    for name in given_by_losses(bound) if "losses" in names else ():
        for way in (way for way in _names_for(bound, name) if way in names and way != "losses"):
            raise InputError(f"the losses give {name}, so leave out {way}")
    for name in bound.setting.inputs:
        if len(found := [way for way in _names_for(bound, name) if way in names]) > 1:
            raise InputError(f"{listed(found)} say the same thing: give one of them")
    for name in missing_inputs(bound, names):
        meaning = "" if name in bound.setting.parameters else f": {about(name)}"
        instead = "; or give the losses" * (name != "losses" and name in given_by_losses(bound))
        raise InputError(f"{bound.name} needs {listed(_names_for(bound, name), 'or')}{meaning}{instead}")
    if unused := [name for name in names if name not in takes(bound, names)]:
        raise InputError(
            f"{bound.name} has no use for {listed(unused)}; it takes {listed(bound.setting.inputs)}"
        )


def _names_for(bound: Entry, name: str) -> list[str]:
    return [name] if name in bound.setting.parameters else names_for(name)


def formula_of(bound: Entry, names: Collection[str], side: Side | None = None) -> Formula:
    """One side of the bound in terms of the numbers `names`; the upper side if there is a choice."""
    setting, side = bound.setting, side or bound.sides[-1]
    if side not in bound.sides:
        raise InputError(f"{bound.name} has no {side} side")
    ways = {name: way for name in setting.inputs for way in _names_for(bound, name) if way in names}
    symbols = {
        parse(setting.inputs[name]): var(name) if way == name else parse(STAND_INS[name][way])
        for name, way in ways.items()
    }
    tuned = [parse(bound.tuned[0])] if bound.tuned else []
    symbols |= {symbol: var("#tuned") for symbol in tuned}
    symbols |= {parse(bound.root.symbol): var("#root")} if bound.root else {}
    definitions = {parse(symbol): parse(meaning) for symbol, meaning in bound.let.items()}
    defaults = {parse(setting.inputs[n]): parse(text) for n, text in bound.defaults.items() if n not in names}

    def in_inputs(term: Term) -> Term:
        return replace(substitute(replace(term, defaults), definitions), symbols)

    usual = [name for name in INPUTS if name in names and name not in setting.parameters]
    requirements = [
        Requirement(name, parse(INPUTS[name].condition), INPUTS[name].requirement) for name in usual
    ]
    if "k" in names and "kept" in names:
        requirements.append(Requirement("k", parse("k <= m - kept"), "at most m - kept"))
    whole = [name for name in setting.parameters if parse(setting.inputs[name]).name in setting.integer]
    requirements += [Requirement(name, apply("Integer", var(name)), "a whole number") for name in whole]
    # A stand-in such as 2**-bits is in range by itself, and may be too small for a float to show it.
    own = {"#tuned", *(name for name, way in ways.items() if way == name)}
    for condition in map(in_inputs, _conditions(bound)):
        if is_computable(condition) and condition.free and condition.free <= own:
            requirements.append(_requirement(condition, bound.name, [*setting.inputs, "#tuned"]))
    return Formula(
        in_inputs(bound.guarantee.limits[side]),
        side,
        tuple(requirements),
        (parse(bound.least[0]), in_inputs(parse(bound.least[1]))) if bound.least else None,
        tuple(in_inputs(parse(text)) for text in (bound.root.symbol, *bound.root.arguments))
        if bound.root
        else (),
        (var("#tuned"), in_inputs(parse(bound.tuned[1]))) if bound.tuned else None,
    )


def _conditions(bound: Entry) -> list[Term]:
    """What the statement asks of the numbers at one value of each index."""
    found = [*bound.guarantee.guards, *bound.guarantee.memberships]
    for term in map(parse, [*bound.setting.assume, *bound.setting.consistent]):
        while term.op == "ForAll" and (term.args[0], term.args[1]) in bound.guarantee.indices:
            term = term.args[2]
        found += conjuncts(term)
    return found


def _requirement(condition: Term, bound: str, inputs: list[str]) -> Requirement:
    if condition.op == "Integer":
        return Requirement(min(condition.free), condition, "a whole number")
    if condition.op in MIRROR and rational_value(condition.args[0]) is not None:
        condition = apply(MIRROR[condition.op], *condition.args[::-1])
    if condition.op in _IN_WORDS and condition.args[0].op == "var":
        words = f"{_IN_WORDS[condition.op]}{show(condition.args[1])} for {bound}"
        return Requirement(condition.args[0].name, condition, words, True)
    return Requirement(
        max(condition.free, key=inputs.index), condition, f"such that {show(condition)} for {bound}", True
    )
