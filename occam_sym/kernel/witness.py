"""A counterexample is a finite model with exact values. Only `confirm` can make a verdict "refuted"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any, TypeAlias

from flint import fmpq

from occam_sym.balls.evaluate import MOST_WORK, Undecided, Undefined, decide_closed
from occam_sym.balls.scope import VECTORS, Table, Vectors, key_of
from occam_sym.terms.binding import body_at, bound_over, for_all
from occam_sym.terms.problem import Law, Problem
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import (
    CLASS,
    OUTCOME,
    SAMPLE,
    Term,
    all_of,
    apply,
    conjuncts,
    equal,
    subterms,
    unrestricted,
    var,
)

Exact: TypeAlias = fmpq | Term  # a rational, or a closed term
Index = tuple[fmpq | None, ...]  # None stands for every index that is not listed

_VALUE, _POINT, _DRAW = var("value"), var("#point"), var("#draw")


class Unconfirmed(Exception):
    """The witness is not certainly a counterexample."""


@dataclass(frozen=True)
class Witness:
    """The class is 1..`hypotheses`, and a measure has its masses at 1, 2, ... for each of its parameters' values.

    `tables`, `measures` and `sets` are keyed by `key_of`. A random variable is a table whose last index is the
    outcome. `vectors` gives, for each code, the vector's first index and its entries.
    """

    values: Mapping[str, Exact]
    tables: Mapping[str, Mapping[Index, Exact]] = field(default_factory=dict)
    measures: Mapping[str, Mapping[Index, Sequence[fmpq]]] = field(default_factory=dict)
    hypotheses: int = 1
    sets: Mapping[str, Mapping[Index, Sequence[fmpq]]] = field(default_factory=dict)
    vectors: Mapping[fmpq, tuple[int, Sequence[fmpq]]] = field(default_factory=dict)


def confirm(problem: Problem, witness: Witness, work: int = MOST_WORK) -> dict[str, Any]:
    """Raises `Unconfirmed` unless the assumptions are defined and true, and the claim is defined and false.

    Returns the model, in which `balls.evaluate` gives the value of any part of the problem.
    """
    try:
        assumptions = [*map(_as_formula, problem.laws), *problem.assumptions]
        model = _model([problem.claim, *assumptions], problem.integers, witness)
        for assumption in assumptions:
            _require(decide_closed(assumption, model, work), "an assumption is false")
        _require(_has_every_combination(problem, witness), "a combination of counts has no outcome")
        _require(not decide_closed(instance(problem.claim), model, work), "the claim is true")
        for formula in _perhaps_meant(problem):
            _require(decide_closed(formula, model, work), "the witness rests on two meanings of one name")
        _require(_draws_from_the_class(problem, witness), "a distribution has a point outside the class")
    except (Undefined, Undecided) as error:
        raise Unconfirmed(str(error)) from None
    return model


def instance(claim: Term) -> Term:
    """A claim about all reals, or all of an interval or of the integers from some point on, is broken by one."""
    if claim.op != "ForAll" or unrestricted(claim.args[1]).op not in ("reals", "from", "interval"):
        return claim
    variable, domain, body = claim.args
    if domain.op == "where":
        guarded = apply("Implies", body_at(domain, variable), instance(body))
        return instance(apply("ForAll", variable, domain.args[1], guarded))
    return apply("Implies", apply("In", variable, domain), instance(body))


def _perhaps_meant(problem: Problem) -> Iterator[Term]:
    """The extra assumptions that an author who uses one name in two roles takes for granted.

    No proof may use them, but a witness must meet them. docs/trust.md lists the cases.
    """
    for variable, domain in dict.fromkeys(bound_over(*problem.terms())):
        for part in conjuncts(all_of(problem.assumptions)):
            is_index = any(t.op in FREE_FUNCTIONS and variable in t.args for t in subterms(part))
            if variable.name in part.free and (is_index or domain.op == "measure"):
                yield apply("ForAll", variable, domain, part)
    symbols = [t for t in subterms(*problem.terms()) if t.name]
    for measure in (t for t in symbols if t.op == "measure"):
        namesakes = [t for t in symbols if t.name == measure.name and len(t.args) > len(measure.args)]
        for op in sorted({t.op for t in namesakes} & FREE_FUNCTIONS):
            mass = apply("Pr", _DRAW, measure, equal(_DRAW, _POINT))
            agrees = equal(Term(op, [_POINT], measure.name), mass)  # with parameters, this has no value
            yield apply("ForAll", _POINT, CLASS if _has_a_class(problem) else measure, agrees)


def _has_a_class(problem: Problem) -> bool:
    return CLASS in subterms(*problem.terms(), *map(_as_formula, problem.laws))


def _draws_from_the_class(problem: Problem, witness: Witness) -> bool:
    """Whether all draws lie in the class. Otherwise a fact about every hypothesis could fail for a draw."""
    named = [measure for key, measure in witness.measures.items() if key != key_of(SAMPLE)]
    sizes = [len(masses) for measure in named for masses in measure.values()]
    return max(sizes, default=0) <= witness.hypotheses or not _has_a_class(problem)


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise Unconfirmed(complaint)


def _model(formulas: Sequence[Term], integers: frozenset[str], witness: Witness) -> dict[str, Any]:
    _require(witness.hypotheses >= 1, "the class is empty")
    model: dict[str, Any] = {**witness.values, key_of(CLASS): _space([fmpq(1)] * witness.hypotheses)}
    for name, value in witness.values.items():
        _check_number(value, name in integers)
    for key, symbol in {key_of(t): t for t in subterms(*formulas) if t.name}.items():
        if symbol.op in FREE_FUNCTIONS:
            entries = witness.tables.get(key, {})
            for value in entries.values():
                _check_number(value, symbol.name in integers)
            model[key] = Table(entries)
        elif symbol.op == "measure":
            spaces = Table(dict(_probability_spaces(witness.measures.get(key, {}))))
            model[key] = spaces if symbol.args else spaces.at(())
        elif symbol.op == "set":
            sets = Table({index: _set(points) for index, points in witness.sets.get(key, {}).items()})
            model[key] = sets if symbol.args else sets.at(())
    numbers = [x for code, (_, entries) in witness.vectors.items() for x in (code, *entries)]
    _require(all(type(x) is fmpq for x in numbers), "a vector is not exact")
    return model | {VECTORS: Vectors(witness.vectors)}


def _set(points: Sequence[fmpq]) -> list[tuple[fmpq, fmpq]]:
    is_a_set = all(type(x) is fmpq for x in points) and len(set(points)) == len(points)
    _require(is_a_set, "a set has a point twice, or one that is not exact")
    return [(x, fmpq(1)) for x in points]


def _check_number(value: Exact, is_integer: bool) -> None:
    if not isinstance(value, Term):
        _require(type(value) is fmpq, "a value is not exact")
        _require(value.q == 1 or not is_integer, "an integer has another value")
    else:
        check = apply("Integer", _VALUE) if is_integer else equal(_VALUE, _VALUE)
        _require(decide_closed(check, {_VALUE.name: value}), "an integer has another value")


def _space(masses: Sequence[fmpq]) -> list[tuple[fmpq, fmpq]]:
    return [(fmpq(point), mass) for point, mass in enumerate(masses, 1)]


def _probability_spaces(measure: Mapping[Index, Sequence[fmpq]]) -> Iterator[tuple[Index, Any]]:
    for parameters, masses in measure.items():
        is_probability = all(type(mass) is fmpq and mass >= 0 for mass in masses) and sum(masses) == 1
        _require(is_probability, "a measure is no probability")
        yield parameters, _space(masses)


def _as_formula(law: Law) -> Term:
    formula = apply("Binomial", apply("random", OUTCOME, SAMPLE, law.variable), law.trials, law.rate)
    return for_all(reversed(law.indices), formula)


def _has_every_combination(problem: Problem, witness: Witness) -> bool:
    """An event must be defined whatever the counts are, so even impossible ones need an outcome, of mass 0."""
    if not problem.laws:
        return True
    outcomes = [fmpq(n + 1) for n in range(len(witness.measures[key_of(SAMPLE)][()]))]
    counts: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for law in problem.laws:
        for (*index, outcome), count in witness.tables[key_of(law.variable)].items():
            counts[key_of(law.variable), str(index)][str(outcome)] = str(count)
    columns = [[column.get(str(outcome)) for outcome in outcomes] for column in counts.values()]
    return len(set(zip(*columns, strict=True))) == prod(len(set(column)) for column in columns)
