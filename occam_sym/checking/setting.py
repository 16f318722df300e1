"""What has been declared, assumed and defined so far, from text or SymPy, and the problems stated under it."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from occam_sym.errors import InputError
from occam_sym.syntax import read, show
from occam_sym.syntax.problems import read_integer_names, read_random
from occam_sym.terms.binding import for_all, substitute
from occam_sym.terms.declarations import RandomDeclaration, Source, build_problem, check_size
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import FORMULA, FREE_FUNCTIONS, NUMBER
from occam_sym.terms.term import FALSE, OUTCOME, REALS, SAMPLE, TRUE, Term, subterms, var

if TYPE_CHECKING:
    from occam_sym.symbolic.inward import Reader

Formula: TypeAlias = Any  # text, or a SymPy object

_SOME_POINT = var("#point")


def listed(items: Any) -> list[Any]:
    """The items as a list. A single item, such as a string, becomes a list of one."""
    if items is None:
        return []
    if isinstance(items, set | frozenset):
        return sorted(items, key=str)
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str | bytes) else [items]


def names_in(*terms: Term) -> set[str]:
    """The names of the free variables, the free functions and the distributions."""
    named = {t.name for t in subterms(*terms) if t.op in ("measure", *FREE_FUNCTIONS) and t is not SAMPLE}
    return named.union(*(t.free for t in terms)) - {OUTCOME.name}


def _unfolded(term: Term, symbol: Term, body: Term) -> Term:
    """The sample point of a conditional expectation in `body` is that of the mean it comes to stand in."""
    if OUTCOME.name not in body.free:
        return substitute(term, {symbol: body})
    return _at_the_sample_point(substitute(term, {symbol: substitute(body, {OUTCOME: _SOME_POINT})}))


def _at_the_sample_point(term: Term) -> Term:
    if _SOME_POINT.name not in term.free:
        return term
    return OUTCOME if term is _SOME_POINT else term.with_args(map(_at_the_sample_point, term.args))


def _check_count(name: str, assumed: Iterable[str]) -> None:
    """Refuse a SymPy sign that contradicts a binomial law, since the contradiction would prove any claim."""
    for key in assumed:
        if key not in ("integer", "nonnegative"):
            raise InputError(f"{name} is binomial, so it may be 0 or 1: do not declare its symbol {key}")


class Setting:
    """`proves` decides the small side questions of the SymPy conversion. SymPy loads only if it is used."""

    def __init__(self, proves: Callable[[Problem], bool]) -> None:
        self.assumptions: tuple[Source, ...] = ()
        self.integers: tuple[str, ...] = ()
        self.random: tuple[RandomDeclaration, ...] = ()
        self.definitions: tuple[tuple[Term, Term], ...] = ()  # each as written, in terms of the earlier ones
        self.origin = self  # what this is a copy of
        self._proves = proves
        self._readers: list[Reader] = []  # at most one, shared with every copy
        self._used: set[str] = set()

    def local(self, assume: Any = (), integer: Any = (), place: str = "") -> "Setting":
        """A copy with further assumptions and integers. Later changes to the original do not reach the copy."""
        inner = copy(self)
        inner.declare_integers(integer)
        inner.assume(assume, place)
        return inner

    @property
    def symbols(self) -> Mapping[str, Any]:
        """The user's own SymPy symbols, by name."""
        return self._readers[0].symbols.by_name if self._readers else {}

    def read(self, formula: Formula, place: str, holds: Callable[[Term], bool] | None = None) -> Source:
        """The formula as written. Definitions are not yet expanded."""
        if isinstance(formula, str):
            return read(formula, place)
        if isinstance(formula, bool):
            raise InputError(f"Python has evaluated this to {formula}: write Eq(a, b) for a == b", place)
        from occam_sym.symbolic.inward import Reader

        if not self._readers:
            self._readers.append(Reader())
        try:
            source = Source(self._readers[0].read(formula, holds or self.holds), place)
        except InputError as error:
            raise error.at(place) from None
        check_size(source)
        return source

    def holds(self, formula: Term) -> bool:
        try:
            problem = self.problem(Source(formula))
        except InputError:
            return False
        plain = (a for a in problem.assumptions if not any(t.op in ("integral", "Pr") for t in subterms(a)))
        return self._proves(replace(problem, assumptions=tuple(plain), laws=()))

    def assume(self, formulas: Any, place: str = "") -> None:
        with_sums = []  # how SymPy's Sum is read depends on what the others say of its limits
        for number, formula in enumerate(listed(formulas), 1):
            where, questions = place or f"assumption {number}", list[Term]()
            source = self.read(formula, where, lambda f, asked=questions: bool(asked.append(f)))  # type: ignore[misc]
            if questions:
                with_sums.append((formula, where))
            elif source.term is FALSE and not isinstance(formula, str):
                raise InputError(
                    "SymPy has evaluated this to False, so the assumptions are contradictory", where
                )
            elif source.term is not TRUE:
                self._add(source, formula)
        for formula, where in with_sums:
            self._add(self.read(formula, where), formula)

    def _add(self, assumption: Source, written: Formula) -> None:
        if assumption.term.sort != FORMULA:
            raise assumption.error("this is a number, not a statement: compare it with something")
        assumption = self.expanded(assumption)
        if not isinstance(written, str):
            from occam_sym.symbolic.inward import in_any_order

            assumption = replace(assumption, term=in_any_order(assumption.term))
        self.assumptions += (assumption,)

    def declare_integers(self, names: Any) -> None:
        for name in listed(names):
            declared = read_integer_names(self._as_text(name, "integer declaration"))
            self._refuse_defined(declared)
            self.integers += tuple(declared)

    def declare_random(self, declarations: Any, place: str = "") -> None:
        """Each is `k ~ Binomial(m, p)` or a bare name; or a mapping gives each name its law."""
        if isinstance(declarations, Mapping):
            declarations = [f"{self._as_text(name, place)} ~ {law}" for name, law in declarations.items()]
        for number, written in enumerate(listed(declarations), 1):
            where = place or f"random declaration {number}"
            declared = read_random(self._as_text(written, where), where)
            name = declared.variable.term.name
            self._refuse_defined([name], where)
            if name in self._used:
                raise declared.variable.error(
                    f"a step has used {name} already: declare it random before that"
                )
            if declared.binomial:
                trials, rate = (self.expanded(Source(t, where)).term for t in declared.binomial)
                declared = replace(declared, binomial=(trials, rate))
            self.random += (declared,)

    def _as_text(self, name: Formula, place: str) -> str:
        return name if isinstance(name, str) else show(self.read(name, place).term)

    def _refuse_defined(self, names: Iterable[str], place: str = "") -> None:
        for symbol, _ in self.definitions:
            if symbol.name in names:
                raise InputError(f"{symbol.name} has a definition already", place)

    def symbol(self, name: Formula, place: str) -> Term:
        """`c`, `c(h)` or `c[i]`, as the left side of a definition or a substitution."""
        source = self.read(name, place)
        indices = source.term.args
        if source.term.op not in ("var", *FREE_FUNCTIONS) or len({i for i in indices if i.op == "var"}) < len(
            indices
        ):
            raise source.error("a name is needed here, such as c, c(h) or c[i]")
        return source.term

    def define(self, name: Formula, value: Formula, place: str) -> None:
        symbol, written = self.symbol(name, place), self.read(value, place)
        meaning = self.expanded(written).term
        self._refuse_defined([symbol.name], place)
        declared = [t for d in self.random for t in (d.variable.term, *(d.binomial or ()))]
        earlier = [*(a.term for a in self.assumptions), *declared, *(body for _, body in self.definitions)]
        if symbol.name in {*self._used, *self.integers, *names_in(meaning, *earlier)}:
            raise written.error(f"{symbol.name} is in use already, so it cannot be defined")
        if meaning.sort != NUMBER:
            raise written.error("only a number can be given a name")
        indices = {a.name for t in subterms(meaning) if t.op == "call" for a in t.args} & meaning.free
        for index in sorted(indices - symbol.free):
            raise written.error(f"this depends on {index}, so define {symbol.name}({index})")
        self.definitions += ((symbol, written.term),)

    def expanded(self, source: Source) -> Source:
        for symbol, body in reversed(self.definitions):
            if symbol.name in names_in(source.term):
                source = replace(source, term=_unfolded(source.term, symbol, body))
                check_size(source)
                if symbol.name in names_in(source.term):
                    raise source.error(f"{symbol.name} is defined as {show(symbol)}, and must be written so")
        return source

    def problem(self, claim: Source, *more_assumptions: Source) -> Problem:
        own, integers = self._own_assumptions()
        assumptions = [*own, *self.assumptions, *map(self.expanded, more_assumptions)]
        return build_problem(self.expanded(claim), assumptions, [*self.integers, *integers], self.random)

    def note_use(self, problem: Problem) -> None:
        """Record the names that a step has used, so that no later declaration changes their meaning."""
        self._used.update(names_in(*problem.terms()))

    def _own_assumptions(self) -> tuple[list[Source], list[str]]:
        """The assumptions that the SymPy symbols carry, such as `positive=True`."""
        if not self._readers:
            return [], []
        from occam_sym.symbolic.symbols import facts_about

        laws = {d.variable.term.name: d.binomial for d in self.random}
        facts, integers = {}, []
        for term, assumed in self._readers[0].assumed.items():
            if laws.get(term.name):
                _check_count(term.name, assumed)
                continue
            integers += [term.name] * ("integer" in assumed)
            indices = [var("i" + "'" * n) for n, _ in enumerate(term.args, 1) if term.op == "item"]
            for fact in facts_about(term.with_args(indices) if indices else term, assumed):
                fact = Term("ForAll", [OUTCOME, SAMPLE, fact]) if term.name in laws else fact
                fact = for_all(((index, REALS) for index in reversed(indices)), fact)
                facts[fact] = Source(fact, f"the assumptions of the symbol {term.name}")
        return list(facts.values()), integers
