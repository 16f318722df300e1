"""What one step may take from an earlier one, and which assumptions a step needs at all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from occam_sym.checking.setting import Setting, names_in
from occam_sym.errors import InputError
from occam_sym.kernel.meaning import defined
from occam_sym.kernel.statement import hypotheses
from occam_sym.syntax import show
from occam_sym.terms.binding import bound_over, canonical, for_all, for_all_occurring, substitute
from occam_sym.terms.declarations import Source
from occam_sym.terms.problem import Problem
from occam_sym.terms.term import (
    CLASS,
    OUTCOME,
    REALS,
    SAMPLE,
    TRUE,
    Term,
    all_of,
    apply,
    conjuncts,
    equal,
    subterms,
)

_THE_CLASS = "#class"  # whatever speaks of the class may limit its size


@dataclass(frozen=True)
class Premise:
    """If the earlier step holds, and `obligation` is proved in the later one, then `fact` holds there."""

    fact: Term
    obligation: Term = TRUE


@dataclass(frozen=True)
class Values:
    """Values for the symbols of an earlier step. They may vary with `indices`, which are (variable, domain) pairs."""

    by_symbol: dict[Term, Term]
    indices: tuple[tuple[Term, Term], ...] = ()
    limits: Term = TRUE  # what the assumptions say of those indices


def resolved_values(setting: Setting, claim: Source, written: dict[Term, Source]) -> Values:
    """The values as they are understood beside `claim`, with their indices and sample points."""
    if not written:
        return Values({})
    for source in written.values():
        if source.term.sort != "n":
            raise source.error("a number is needed here, not a statement")
    carrier = Term("ForAll", [OUTCOME, SAMPLE, Term("And", [equal(s.term, 0) for s in written.values()])])
    formula = setting.problem(claim, Source(carrier, claim.place)).assumptions[-1]
    indices, limits = [], TRUE
    while formula.op != "And":
        if formula.op == "ForAll":
            indices.append((formula.args[0], formula.args[1]))
        else:
            limits = formula.args[0]
        formula = formula.args[-1]
    by_symbol = {key: part.args[0] for key, part in zip(written, formula.args, strict=True)}
    return Values(by_symbol, tuple(indices), limits)


def premise(earlier: Problem, values: Values, later: Problem) -> Premise:
    if not set(earlier.laws) <= set(later.laws):
        raise InputError("an index of a random variable ranges over something else in the earlier step")
    needed = [*_integer_facts(earlier), *(part for a in earlier.assumptions for part in conjuncts(a))]
    if values.by_symbol:
        return _instance(earlier, needed, values, later)
    spare = _bound_only(earlier, later)
    counts = later.integers - {variable.name for variable in spare}
    fact, missing = earlier.claim, all_of(_not_given(needed, replace(later, integers=counts)))
    if missing is not TRUE:
        # An assumption holds only where it is defined, so without a guard this fact would narrow the later step.
        fact = apply("Implies", all_of([*conjuncts(defined(missing)), *conjuncts(missing)]), fact)
    return Premise(for_all([(variable, REALS) for variable in spare][::-1], fact))


def _bound_only(earlier: Problem, later: Problem) -> list[Term]:
    """The variables of the earlier claim that the later step has only under "for all" or a sum."""
    spare = earlier.claim.free - names_in(*later.terms())
    return list(dict.fromkeys(x for x, _ in bound_over(*later.terms()) if x.name in spare))


def _integer_facts(problem: Problem) -> list[Term]:
    parameters = [equal(law.trials, law.rate) for law in problem.laws]  # a formula that has their symbols
    everything = all_of([problem.claim, *problem.assumptions, *parameters])
    return hypotheses(Problem(everything, integers=problem.integers))


def _not_given(needed: Iterable[Term], later: Problem) -> list[Term]:
    formulas = list(needed)
    declared = _integer_facts(Problem(all_of(formulas), integers=later.integers))
    given = {canonical(part) for a in (*declared, *later.assumptions) for part in conjuncts(a)}
    return [formula for formula in dict.fromkeys(formulas) if canonical(formula) not in given]


def _instance(earlier: Problem, needed: list[Term], values: Values, later: Problem) -> Premise:
    for symbol, value in values.by_symbol.items():
        _check_replaceable(earlier, symbol, value)
    claim = earlier.claim
    while claim.op == "ForAll" and claim.args[:2] in values.indices and claim.args[1] is not SAMPLE:
        if claim.args[0] in values.by_symbol:
            break
        claim = claim.args[2]  # "for each h", at the very h that the values speak of

    def closed(formula: Term, parameters: Sequence[Term] = ()) -> Term:
        indices = {**dict.fromkeys(parameters, REALS), **dict(values.indices)}
        if any(index.name in formula.free & values.limits.free for index, _ in values.indices):
            formula = apply("Implies", values.limits, formula)
        return for_all_occurring(indices.items(), formula)

    fact = substitute(claim, values.by_symbol)
    obligations = [
        *(
            closed(part, key.args)
            for key, value in values.by_symbol.items()
            for part in conjuncts(defined(value))
        ),
        *(closed(substitute(formula, values.by_symbol)) for formula in needed),
    ]
    if any(symbol.args for symbol in values.by_symbol):  # it may be applied beyond its parameters' domains
        obligations += map(closed, conjuncts(defined(fact)))
    return Premise(closed(fact), all_of(_not_given(obligations, later)))


def _check_replaceable(earlier: Problem, symbol: Term, value: Term) -> None:
    parts = list(subterms(*earlier.terms()))
    uses = [t for t in parts if t.name == symbol.name and t.name in names_in(*earlier.terms())]
    if any(OUTCOME in t.args for t in uses):
        raise InputError(f"{symbol.name} is random, so nothing can be substituted for it")
    if not any((t.op, len(t.args)) == (symbol.op, len(symbol.args)) for t in uses):
        raise InputError(f"the earlier step has no {show(symbol)}")
    for law in earlier.laws:
        if symbol.name in names_in(law.trials, law.rate):
            raise InputError(
                f"nothing can be substituted for {symbol.name}: the law of {law.variable.name} has it"
            )
    if OUTCOME.name in value.free and SAMPLE in parts:
        raise InputError(
            f"{show(value)} depends on the sample, but the earlier step holds only for a fixed {symbol.name}"
        )


def relevant_part(problem: Problem, also: Iterable[Term] = ()) -> Problem:
    """The problem without the assumptions that share no name, however indirectly, with the claim or with `also`."""
    roots = [problem.claim, *also]
    mentioned = names_in(*roots, *problem.assumptions)
    laws = [law for law in problem.laws if law.variable.name in mentioned]
    groups: list[tuple[object, set[str]]] = [(a, _links(a)) for a in problem.assumptions]
    for law in laws:
        own = {index.name for index, _ in law.indices}
        groups.append((law, _links(law.variable, law.trials, law.rate, *(d for _, d in law.indices)) - own))
    reached, kept = _links(*roots), set()
    while touching := [
        (part, names) for part, names in groups if part not in kept and (not names or names & reached)
    ]:
        kept |= {part for part, _ in touching}
        reached = reached.union(*(names for _, names in touching))
    return replace(
        problem,
        assumptions=tuple(a for a in dict.fromkeys(problem.assumptions) if a in kept),
        integers=problem.integers & reached,
        laws=tuple(law for law in laws if law in kept),
    )


def _links(*terms: Term) -> set[str]:
    return names_in(*terms) | ({_THE_CLASS} if CLASS in subterms(*terms) else set())
