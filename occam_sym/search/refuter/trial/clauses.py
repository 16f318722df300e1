"""Facts taken apart into clauses: for all these variables, under these guards, one plain statement holds."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from occam_sym.balls.scope import key_of
from occam_sym.search.refuter.solving import negation
from occam_sym.terms.binding import body_at, for_all, fresh, replace
from occam_sym.terms.linear_algebra import is_linear_algebra
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS
from occam_sym.terms.term import (
    INFINITY,
    OUTCOME,
    REALS,
    SAMPLE,
    Term,
    all_of,
    apply,
    conjuncts,
    rational_value,
    subterms,
    var,
)

# A term that has a value on an instance exists there, so these ask nothing more of it.
EXISTENCE = frozenset(
    {"Integrable", "HasSup", "HasInf", "Differentiable", "HasLimit", "Eventually", "Probability", "Countable"}
)
UNKNOWNS = FREE_FUNCTIONS | {"set", "space", "measure"}

Quantifiers = tuple[tuple[str, Term], ...]


@dataclass(frozen=True, eq=False)
class Clause:
    variables: Quantifiers
    guards: tuple[Term, ...]
    core: Term

    @cached_property
    def bound(self) -> frozenset[str]:
        return frozenset(name for name, _ in self.variables)

    @cached_property
    def is_universal(self) -> bool:
        return any(domain is REALS for _, domain in self.variables)

    @cached_property
    def parts(self) -> tuple[Term, ...]:
        return (self.core, *self.guards, *(domain for _, domain in self.variables))

    @cached_property
    def symbols(self) -> frozenset[str]:
        return frozenset().union(*map(symbols_of, self.parts)) - self.bound


def symbol_key(term: Term) -> str:
    return term.name if term.op == "var" else key_of(term)


def symbols_of(term: Term) -> frozenset[str]:
    """The keys of its free variables, unknown functions, sets and measures."""
    return term.free | _unknowns(term)


def _unknowns(term: Term) -> frozenset[str]:
    known: frozenset[str] | None = term.memo.get("unknowns")
    if known is None:
        own = frozenset([key_of(term)] if term.op in UNKNOWNS and not is_linear_algebra(term) else [])
        known = term.memo["unknowns"] = own.union(*map(_unknowns, term.args))
    return known


def arguments_in(*terms: Term) -> set[str]:
    """The symbols that say where some unknown function is read."""
    functions = [
        part for part in subterms(*terms) if part.op in FREE_FUNCTIONS and not is_linear_algebra(part)
    ]
    return {key for function in functions for argument in function.args for key in symbols_of(argument)}


def clauses_of(fact: Term, variables: Quantifiers = (), guards: tuple[Term, ...] = ()) -> Iterator[Clause]:
    op, args = fact.op, fact.args
    if op == "Not" and args[0].op == "Exists":
        variable, domain, body = args[0].args
        yield from clauses_of(apply("ForAll", variable, domain, negation(body)), variables, guards)
    elif op == "Not" and negation(args[0]) is not fact:
        yield from clauses_of(negation(args[0]), variables, guards)
    elif op == "And":
        for part in args:
            yield from clauses_of(part, variables, guards)
    elif op == "Implies":
        yield from clauses_of(args[1], variables, (*guards, *_spelled_out(args[0])))
    elif op == "ForAll":
        taken = {*fact.free, *(name for name, _ in variables)}
        taken.update(*(part.free for part in (*guards, *(domain for _, domain in variables))))
        variable = fresh(args[0].name, taken)
        domain, limits = plain_domain(variable, args[1])
        yield from clauses_of(
            body_at(fact, variable), (*variables, (variable.name, domain)), (*guards, *limits)
        )
    elif op == "In" and (parts := _spelled_out(fact)) != [fact]:
        yield from clauses_of(all_of(parts), variables, guards)
    elif op not in EXISTENCE and op != "True":
        yield Clause(variables, guards, fact)


def plain_domain(x: Term, domain: Term) -> tuple[Term, list[Term]]:
    """The reals or a finite domain, and what else `x` must meet to lie in `domain`."""
    if domain.op == "where":
        inner, limits = plain_domain(x, domain.args[1])
        return inner, [*limits, *_spelled_out(body_at(domain, x))]
    if domain.op == "from":
        return REALS, [apply("Integer", x), x >= domain.args[0]]
    if domain.op == "interval":
        low, high = domain.args
        return REALS, [*[x >= low] * (low is not -INFINITY), *[x <= high] * (high is not INFINITY)]
    return domain, []


def _spelled_out(formula: Term) -> list[Term]:
    """Its conjuncts, with comparisons in place of membership where that can be done."""
    if formula.op != "In":
        return [formula] if formula.op != "And" else [p for part in formula.args for p in _spelled_out(part)]
    x = formula.args[0]
    domain, limits = plain_domain(x, formula.args[1])
    if domain.op == "range":
        return [apply("Integer", x), x >= domain.args[0], x <= domain.args[1], *limits]
    return limits if domain is REALS else [apply("In", x, domain), *limits]


def opened(problem: Problem) -> tuple[Term, list[Term]]:
    """The bare claim, and all facts. Its premises become facts, and its real quantifiers become free variables."""
    claim, facts = problem.claim, list(problem.assumptions)
    for law in problem.laws:
        fact = apply("Binomial", apply("random", OUTCOME, SAMPLE, law.variable), law.trials, law.rate)
        fact = all_of([apply("Integer", law.trials), law.trials >= 1, law.rate >= 0, law.rate <= 1, fact])
        facts.append(for_all(reversed(law.indices), fact))
    while True:
        if claim.op == "Implies":
            facts += conjuncts(claim.args[0])
            claim = claim.args[1]
        elif claim.op == "ForAll" and plain_domain(*claim.args[:2])[0] is REALS:
            name = fresh(claim.args[0].name, claim.free.union(*(fact.free for fact in facts))).name
            point = _vector_named(name, shape_of(claim.args[0].name, claim.args[1:]))
            facts += map(entries_taken, plain_domain(point, claim.args[1])[1])
            claim = entries_taken(body_at(claim, point))
        else:
            return claim, facts


def _vector_named(name: str, shape: list[Term]) -> Term:
    indices = [var(f"#entry{n}") for n in range(len(shape))]
    found = Term("item", indices, f"{name}'") if shape else var(name)
    for index, domain in reversed(list(zip(indices, shape, strict=True))):
        found = apply("Vector", index, domain, found)
    return found


def entries_taken(term: Term) -> Term:
    term = term.with_args(map(entries_taken, term.args))
    return body_at(*term.args) if term.op == "Entry" and term.args[0].op == "Vector" else term


def shape_of(name: str, parts: Collection[Term]) -> list[Term]:
    """The range of each index, if the variable is used as a vector or a matrix."""
    inner = list(subterms(*(part for part in parts if name in part.free or part.op == "where")))
    ranges = {t.args[0]: t.args[1] for t in inner if t.op in BINDERS and t.args[1].op == "range"}
    ranges = {
        index: domain for index, domain in ranges.items() if not any(i.name in domain.free for i in ranges)
    }
    shapes: list[list[Term]] = [[]]
    for term in inner:
        indices: list[Term] = []
        while term.op == "Entry":
            term, indices = term.args[0], [term.args[1], *indices]
        if term.op == "var" and term.name == name and all(index in ranges for index in indices):
            shapes.append([ranges[index] for index in indices])
    return max(shapes, key=len)


def slot_of(argument: Term, bound: Collection[str]) -> tuple[str, float] | None:
    """`(t, c)` for the argument `t + c`, or for all the entries of a vector t, where t is one of `bound`."""
    indices = []
    while argument.op == "Vector":
        indices.append(argument.args[0])
        argument = argument.args[2]
    for index in reversed(indices):
        if argument.op != "Entry" or argument.args[1] is not index:
            return None
        argument = argument.args[0]
    parts = argument.args if argument.op == "add" else (argument,)
    shifts = [rational_value(part) for part in parts]
    moving = [part for part, shift in zip(parts, shifts, strict=True) if shift is None]
    if len(moving) == 1 and moving[0].op == "var" and moving[0].name in bound:
        return moving[0].name, float(sum(filter(None, shifts)))
    return None


def is_only_an_index(name: str, term: Term) -> bool:
    """Whether the variable does no more than pick values of unknown functions, or is compared for equality."""
    if name not in term.free:
        return True
    if (term.op in UNKNOWNS and not is_linear_algebra(term)) or term.op in ("==", "!=", "In"):
        return all(slot_of(arg, [name]) or is_only_an_index(name, arg) for arg in term.args)
    return term.op != "var" and all(is_only_an_index(name, arg) for arg in term.args[term.op in BINDERS :])


def values_matching(name: str, pattern: Term, target: Term) -> Iterator[Term]:
    """The values of the variable `name` that make a part of `pattern` match a part of `target`."""
    candidates = [t for t in subterms(target) if t.args]
    for part in subterms(pattern):
        if part.args and name in part.free and part.size > 3:
            for other in candidates:
                if other.op == part.op and other.name == part.name:
                    yield from (x for x in _aligned(name, part, other) if x.free <= target.free)


def _aligned(name: str, pattern: Term, target: Term) -> Iterator[Term]:
    if pattern.op == "var" and pattern.name == name:
        if target.sort == "n":
            yield target
    elif (pattern.op, pattern.name, len(pattern.args)) == (target.op, target.name, len(target.args)):
        for part, other in zip(pattern.args, target.args, strict=True):
            if name in part.free:
                yield from _aligned(name, part, other)


def with_unknown(term: Term, part: Term) -> tuple[Term, str]:
    """`term` with a variable in the place of `part`, and that variable's name."""
    return (term, part.name) if part.op == "var" else (replace(term, {part: var("#unknown")}), "#unknown")
