"""From formulas as users write them to a `Problem`: what is an index, what is random, what holds for all."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from occam_sym.errors import InputError
from occam_sym.terms.binding import bound_over, for_all
from occam_sym.terms.functions import FUNCTIONS
from occam_sym.terms.lookalikes import advice_on_call, advice_on_entry
from occam_sym.terms.problem import Law, Problem
from occam_sym.terms.signature import BINDERS, FORMULA, FREE_FUNCTIONS, NAMED_DOMAINS, RELATIONS
from occam_sym.terms.term import (
    CLASS,
    INFINITY,
    OUTCOME,
    REALS,
    SAMPLE,
    Term,
    all_of,
    conjuncts,
    is_outcome,
    rational_value,
    subterms,
    var,
)

MAX_DEPTH = 100
MAX_SIZE = 20_000

# The operators that are defined wherever their arguments are.
_TOTAL = frozenset(
    {*RELATIONS, "And", "Or", "Not", "Implies", "Equivalent", "ForAll", "Exists", "Integer", "Indicator"}
    | {"var", "add", "neg", "mul", *(op for op, function in FUNCTIONS.items() if function.is_total)}
)
_MEANS = ("integral", "Pr")


@dataclass(frozen=True)
class Source:
    """A term with where it came from. `offsets` gives the first place of a subterm in `text`."""

    term: Term
    place: str = ""
    text: str = ""
    offsets: Mapping[Term, int] = field(default_factory=dict)

    def error(self, message: str, subterm: Term | None = None) -> InputError:
        return InputError(
            message, self.place, self.text, None if subterm is None else self.offsets.get(subterm)
        )


@dataclass(frozen=True)
class RandomDeclaration:
    """A variable that depends on the sample; with `binomial`, its number of trials and its rate."""

    variable: Source
    binomial: tuple[Term, Term] | None = None


def build_problem(
    claim: Source,
    assumptions: Sequence[Source] = (),
    integers: Iterable[str] = (),
    random: Sequence[RandomDeclaration] = (),
) -> Problem:
    for source in (claim, *assumptions):
        if source.term.sort != FORMULA:
            raise source.error("this is a number, not a statement: compare it with something")
    scope = _Scope(claim, assumptions, random)
    formula, *assumed = map(scope.statement, (claim, *assumptions))
    integers = frozenset(integers)
    # Being an integer also restricts an index. That burdens the search, so it is left out where it changes nothing.
    whole = frozenset[str]() if _has_whole_subscripts([formula, *assumed], integers) else integers
    limits = {
        part: source
        for source, assumption in zip(assumptions, assumed, strict=True)
        for part in conjuncts(scope.closed(assumption, {}, frozenset()))
        if part.free & scope.numeric_indices
    }
    return Problem(
        scope.closed(formula, limits, whole),
        tuple(scope.closed(a, limits, whole) for a in assumed),
        integers,
        tuple(scope.law(d.variable, *d.binomial) for d in random if d.binomial),
    )


def check_size(source: Source) -> None:
    if source.term.depth > MAX_DEPTH:
        raise source.error(f"nested more than {MAX_DEPTH} deep")
    if source.term.size > MAX_SIZE:
        raise source.error(f"more than {MAX_SIZE:,} symbols in one formula")


def fixed_under_means(problem: Problem) -> list[str]:
    """The names under the claim's means and probabilities that do not vary there. A law shows its own parameters."""
    names: set[str] = set()
    for mean in subterms(problem.claim):
        if mean.op in _MEANS and mean.args[1].op == "measure":
            variable, domain, body = mean.args
            names |= (body.free & problem.claim.free) - {variable.name}
            names |= {
                t.name
                for t in subterms(body)
                if t.op in FREE_FUNCTIONS
                and OUTCOME not in t.args
                and (domain is SAMPLE or variable.name not in t.free)
            }
    parameters = subterms(*(term for law in problem.laws for term in (law.trials, law.rate)))
    return sorted(names - {t.name for t in parameters})


def _has_whole_subscripts(formulas: Sequence[Term], integers: frozenset[str]) -> bool:
    """The first of the formulas is the claim, whose free variables are no counters."""
    bound = bound_over(*formulas)
    counters = {variable.name for variable, domain in bound if domain.op in ("range", "from", "class")}
    others = {variable.name for variable, domain in bound if domain.op not in ("range", "from", "class")}
    names = (integers - others) | (counters - others - formulas[0].free)

    def is_whole(term: Term) -> bool:
        if term.op in ("add", "neg", "mul"):
            return all(map(is_whole, term.args))
        value = rational_value(term)
        return term.name in names or is_outcome(term) or (value is not None and value.denominator == 1)

    return all(is_whole(index) for t in subterms(*formulas) if t.op == "item" for index in t.args)


def _is_total(term: Term) -> bool:
    """Whether the term is defined wherever its arguments are."""
    if term.op == "div":
        return bool(rational_value(term.args[1]))
    if term.op == "pow":
        base, exponent = map(rational_value, term.args)
        return (base is not None and base > 0) or (exponent is not None and exponent == abs(int(exponent)))
    return term.op in _TOTAL or term.op in FREE_FUNCTIONS


class _Scope:
    def __init__(
        self, claim: Source, assumptions: Sequence[Source], random: Sequence[RandomDeclaration]
    ) -> None:
        self.random: set[str] = set()
        self.shapes: dict[str, tuple[str, int]] = {}
        self.indices: dict[str, Term] = {}
        for source in (claim, *assumptions):
            check_size(source)
        formulas = [source.term for source in (claim, *assumptions)]
        for declaration in random:
            self._declare(declaration.variable)
        bound = bound_over(*formulas)
        subscripts = {a.name for t in subterms(*formulas) if t.op == "item" for a in t.args}
        for variable, domain in bound:
            # The claim's own free variable stands for one value, whatever a sum calls its counter.
            if variable.name not in claim.term.free and variable.name in subscripts:
                self.indices.setdefault(variable.name, REALS)
            if domain.op == "measure" and domain is not SAMPLE:
                self.indices[variable.name] = REALS
        self.indices |= {variable.name: CLASS for variable, domain in bound if domain is CLASS}
        self.numeric_indices = {name for name, domain in self.indices.items() if domain is REALS}
        self.call_indices = {v.name for v, domain in bound if domain.op in ("class", "measure")}
        self.call_indices |= {name for name, domain in self.indices.items() if domain is CLASS}

    def _declare(self, source: Source) -> None:
        variable = source.term
        if variable.op not in ("var", *FREE_FUNCTIONS) or any(a.op != "var" for a in variable.args):
            raise source.error("a random variable is a name, such as k, k(h) or X[i]", variable)
        if len(set(variable.args)) < len(variable.args):
            raise source.error("an index is repeated", variable)
        if variable.name in self.random:
            raise source.error(f"{variable.name} is declared random twice", variable)
        self.random.add(variable.name)
        self._check_shape(source, variable)
        if variable.op == "call":
            self.indices |= {index.name: CLASS for index in variable.args}

    def statement(self, source: Source) -> Term:
        return self._resolved(source, source.term, frozenset())

    def closed(self, formula: Term, limits: Mapping[Term, Source], integers: frozenset[str]) -> Term:
        """`formula` for every value of its free indices that the `limits`, such as `1 <= i`, allow."""
        subscripts = {a.name for t in subterms(formula) if t.op in FREE_FUNCTIONS for a in t.args}
        general = set(formula.free & subscripts & self.indices.keys())
        # After `i <= j` and `j <= n`, the limits of j are limits of i too.
        while (
            more := {j for x in limits if x.free & general for j in x.free & self.numeric_indices} - general
        ):
            general |= more
        guards = [limit for limit in limits if limit.free & general]
        for guard in guards:
            self._check_total(limits[guard], guard)
        guards = [
            *(Term("Integer", [var(i)]) for i in sorted(general & integers & self.numeric_indices)),
            *guards,
        ]
        if guards:
            formula = Term("Implies", [all_of(guards), formula])
        return for_all(((var(name), self.indices[name]) for name in sorted(general)), formula)

    def _check_total(self, source: Source, limit: Term) -> None:
        """Refuse a limit on an index that may be undefined.

        An assumption holds only where it is defined, so "for all i with log(i) > 0" would be a contradiction.
        """
        for part in subterms(limit):
            if (moving := part.free & self.numeric_indices) and not _is_total(part):
                index = min(moving)
                advice = f"say where they hold, as in ForAll(({index}, 1, n), ...), or rename {index} here"
                message = f"other assumptions hold for each {index} that meets this, which may be undefined"
                raise source.error(f"{message}: {advice}", part)

    def law(self, source: Source, trials: Term, rate: Term) -> Law:
        own = {index.name for index in source.term.args}
        for part in subterms(trials, rate):
            if part.name in self.random:
                raise source.error(
                    f"a law's parameters are fixed before the sample, but {part.name} is random", part
                )
            if (
                part.op == "var"
                and part.name in self.indices.keys() - own
                and part.name in trials.free | rate.free
            ):
                raise source.error(
                    f"the law depends on {part.name}, so write {source.term.name}({part.name})", part
                )
        return Law(
            self._resolved(source, source.term, frozenset([OUTCOME.name])),
            self._resolved(source, trials, frozenset()),
            self._resolved(source, rate, frozenset()),
            tuple((index, self.indices.get(index.name, REALS)) for index in source.term.args),
        )

    def _resolved(self, source: Source, term: Term, bound: frozenset[str]) -> Term:
        """`term` with a sample point for each random variable, after checking how it uses its names."""
        if term is INFINITY:
            raise source.error(
                "oo stands only as the limit of a sum or an integral, or as one whole side", term
            )
        if term.op in BINDERS:
            variable, domain, body = term.args
            if variable.name in self.random:
                raise source.error(f"{variable.name} is random, so it cannot be a bound variable", variable)
            if self.indices.get(variable.name) is CLASS and domain.op in ("range", "from"):
                raise source.error(f"{variable.name} ranges over the class elsewhere: rename it", variable)
            inner = self._resolved(source, body, bound | {variable.name})
            if domain.op == "measure" and term.op in (*_MEANS, "random"):
                self._check_varies(source, term)
            return term.with_args([variable, self._resolved(source, domain, bound), inner])
        if term.op == "var" or term.op in FREE_FUNCTIONS:
            return self._symbol(source, term, bound)
        if term.op in NAMED_DOMAINS and term.name in self.random:
            return self._random_measure(source, term, bound)
        if term.op == "ExpectGiven" and OUTCOME.name not in bound:
            raise source.error(
                "a conditional expectation is random: it needs a Pr or an Expect around it", term
            )
        whole_sides = (INFINITY, -INFINITY) if term.op in (*RELATIONS, "interval") else ()
        return term.with_args(
            [a if a in whole_sides else self._resolved(source, a, bound) for a in term.args]
        )

    def _check_varies(self, source: Source, mean: Term) -> None:
        """Refuse a mean of nothing random.

        With X taken as fixed, `Expect(X**2) <= Expect(X)**2` would be true, and not what its author meant.
        """
        variable, domain, body = mean.args
        symbols = [
            t for t in subterms(body) if t.op in (*FREE_FUNCTIONS, *NAMED_DOMAINS) or t.name in body.free
        ]
        symbols = [t for t in symbols if t.name and t is not SAMPLE and t is not OUTCOME]
        if not symbols or any(t.name in self.random for t in symbols):
            return
        indices = {index for t in symbols for index in t.args}
        name, symbol = min(  # capitals come first, since random variables mostly have them
            ((t.name, t) for t in symbols if t not in indices), key=lambda pair: pair[0]
        )
        if domain is SAMPLE:
            places = ", ".join(a.name if a.op == "var" else "i" for a in symbol.args)
            written = name + (f"({places})" if symbol.op == "call" else f"[{places}]" if places else "")
            advice = f"declare what is, as in --random '{written}' or random=\"{written}\""
            raise source.error(f"nothing under this mean or probability is random: {advice}", mean)
        if variable.name not in body.free:
            advice = f"show what does, as in {name}({variable.name})"
            raise source.error(
                f"nothing under this mean or probability depends on {variable.name}: {advice}", mean
            )

    def _symbol(self, source: Source, term: Term, bound: frozenset[str]) -> Term:
        if term.op == "var" and self.indices.get(term.name) is CLASS:
            raise source.error(f"{term.name} is an index of the class, and takes no part in arithmetic", term)
        if term.op == "var" and (term.name in bound or is_outcome(term)):
            return term
        if term.op == "call":
            if not all(a.op == "var" and a.name in self.call_indices for a in term.args):
                raise source.error(
                    f"unknown function {term.name}: write {term.name}*(...) for a product, "
                    f"or {term.name}[...] for a sequence",
                    term,
                )
            of_a_number = any(self.indices.get(a.name) is not CLASS for a in term.args)
            if of_a_number and (advice := advice_on_call(term.name)):
                raise source.error(advice, term)
            args = term.args
        else:
            if term.args and (advice := advice_on_entry(term.name)):
                raise source.error(advice, term)
            on_class = [a for a in term.args if a.op == "var" and self.indices.get(a.name) is CLASS]
            args = tuple(a if a in on_class else self._resolved(source, a, bound) for a in term.args)
        self._check_shape(source, term)
        if term.name not in self.random:
            return term.with_args(args)
        if OUTCOME.name not in bound:
            raise source.error(f"{term.name} is random, but stands outside any Pr or Expect", term)
        return Term("call" if term.op == "var" else term.op, [*args, OUTCOME], term.name)

    def _random_measure(self, source: Source, measure: Term, bound: frozenset[str]) -> Term:
        """A distribution that is declared random, such as a posterior, depends on the sample point too."""
        written = Term("item" if measure.args else "var", measure.args, measure.name)
        return measure.with_args(self._symbol(source, written, bound).args)

    def _check_shape(self, source: Source, term: Term) -> None:
        shape = (term.op, len(term.args))
        if self.shapes.setdefault(term.name, shape) != shape:
            raise source.error(f"{term.name} is written with different indices in different places", term)
