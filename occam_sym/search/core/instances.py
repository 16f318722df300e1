"""Which instances of the lemmas to tell z3 about."""

from collections.abc import Iterator
from itertools import combinations, islice, product
from math import gcd

from occam_sym.kernel.algebra import rescale
from occam_sym.kernel.logic import assume, detach, discharge
from occam_sym.kernel.ring import Ring, constant, operands
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core import expansions, numeric, sum_facts
from occam_sym.search.core.facts import Circular, Facts
from occam_sym.search.core.forms import (
    atoms,
    built,
    by_powers_of,
    comparisons,
    expanded,
    outside_binders,
    parts,
    split,
)
from occam_sym.search.core.model import Model, NotInModel
from occam_sym.search.core.session import Lemma, congruence, forwards, left, right
from occam_sym.terms.signature import BINDERS, NUMBER, RELATIONS
from occam_sym.terms.term import Term, all_of, apply, conjuncts, equal

NUMERIC_LEVEL = 5
_MOST_A_ROUND = 5
_MOST_OF_A_KIND = 12  # terms of one function; pairs of them are tried
_MOST_GENERATIONS = 2
_SPECIAL = ("factorial",)
_SUMMED = ("integral", "Product", "Pr")


class Instances:
    """Picks lemma instances for z3. Each function value in the pool, as written or in normal form, is a trigger."""

    def __init__(self, context: Facts, level: int, thorough: bool) -> None:
        self._context, self._level, self._thorough = context, level, thorough
        self._pool: dict[str, dict[Term, int]] = {}  # by function, with how many lemmas lie behind each term
        self._normal_forms: set[Term] = set()
        self._sources: list[tuple[Term, int]] = []
        self._atoms: dict[Term, None] = {}
        self._unexplained: list[Term] = []
        self._comparisons: dict[Term, None] = {}
        self._told: set[Term] = set()

    def add_source(self, normal: Term, *written: Term, generation: int = 0) -> None:
        new = [atom for atom in atoms(normal) if atom not in self._atoms]
        self._atoms.update(dict.fromkeys(new))
        self._unexplained += new
        self._sources += [(formula, generation) for formula in (*written, normal)]
        if generation == 0:
            self._comparisons.update(dict.fromkeys(comparisons(normal)))

    def unconditional(self) -> list[Theorem]:
        """The instances of the level 0 lemmas, for the atoms that are new since the last call."""
        told: list[Theorem] = []
        while self._unexplained:
            atom = self._unexplained.pop(0)
            lemmas = [x for x in self._context.session.by_trigger.get(atom.op, ()) if x.level == 0]
            found = [self._instance(lemma, [atom]) for lemma in lemmas]
            found += numeric.bounds_of_constant(atom) + self._definition(atom)
            told += self._root_equation(atom)
            told += [t for theorem in found for t in self._accepted(theorem, _MOST_GENERATIONS)]
        return told

    def _root_equation(self, atom: Term) -> list[Theorem]:
        """`sqrt(u)**2 == u`, cleared of fractions but otherwise as it stands: its normal form is `0 == 0`."""
        context = self._context
        if atom.op in ("abs", "Indicator") or expansions.root_degree(atom) == 1:
            return []
        try:
            equation = expansions.root_equation(context, atom)
            if equation is None:
                return [context.session.use("sqrt", x=atom.args[0])] if atom.op == "sqrt" else []
            equation = context.normal.then(equation)
            top, bottom = split(right(equation))
            signs = filter(None, (context.sign(factor) for factor, _ in parts(bottom)[1]))
            cleared = rescale(equation.conclusion, (left(equation) * bottom - top) * bottom, *signs)
        except (Circular, Rejected):
            return []
        self.add_source(right(cleared), generation=_MOST_GENERATIONS)
        return [detach(cleared, equation)]

    def _definition(self, atom: Term) -> list[Theorem]:
        a, use = atom.args, self._context.session.use
        if atom.op == "Piecewise":
            return [use("piecewise", x=a[0], P=a[1], y=a[2])]
        if atom.op == "Indicator":
            return [use("indicator", P=a[0])]
        return self.about_binder(atom) if atom.op in BINDERS else []

    def about_binder(self, atom: Term) -> list[Theorem]:
        return sum_facts.facts_about(self._context, atom) if atom.op in _SUMMED else []

    def between_binders(self, model: Model) -> Iterator[Theorem]:
        return sum_facts.relations_between(self._context, [a for a in self._atoms if a.op in _SUMMED], model)

    def broken_by(self, model: Model) -> list[Theorem]:
        """Instances that `model` breaks, of the lowest level that has any."""
        self._fill_pool()
        special = self._special(model) if self._thorough else []
        for level in range(1, self._level + 1):
            if told := self._broken(model, self._candidates(level, model), self._thorough and level > 1):
                return special + told
        return special

    def _special(self, model: Model) -> list[Theorem]:
        """Instances of the lemmas on special functions, of any level, that bring in no new term."""
        levels = range(2, self._level + 1)
        return self._broken(model, (x for level in levels for x in self._triggered(level, _SPECIAL)), False)

    def _broken(
        self, model: Model, candidates: Iterator[tuple[Theorem, int]], with_new_atoms: bool
    ) -> list[Theorem]:
        accepted = (
            self._accepted(theorem, generation + 1)
            for theorem, generation in candidates
            if theorem.conclusion not in self._told
            and self._breaks(model, theorem.conclusion, with_new_atoms)
        )
        return [theorem for group in islice(filter(None, accepted), _MOST_A_ROUND) for theorem in group]

    def _breaks(self, model: Model, formula: Term, with_new_atoms: bool) -> bool:
        self._context.session.spend(0.08)
        try:
            if formula.op == "Implies" and not model.holds(formula.args[0]):
                return False
            try:
                return not model.holds(formula)
            except NotInModel:
                return with_new_atoms
        except (NotInModel, Circular, Rejected):
            return False

    def _accepted(self, theorem: Theorem, generation: int) -> list[Theorem]:
        """`theorem` in normal form, if it is new. Premises that z3 cannot judge, such as `Integer(n)`, are proved
        first.
        """
        formula = theorem.conclusion
        if formula in self._told:
            return []
        self._told.add(formula)
        premises = conjuncts(formula.args[0]) if formula.op == "Implies" else []
        try:
            if any(p.op == "Integer" for p in premises):
                hard = [p for p in premises if p.op == "Integer"]
                proofs = self._context.all_quick(hard)
                if proofs is None:
                    return []
                rest = all_of(p for p in premises if p.op != "Integer")
                theorem = discharge(rest, detach(theorem, *proofs, assume(rest)))
            normal = forwards(self._context.normal.formula(theorem.conclusion), theorem)
        except (Circular, Rejected):
            return []
        self.add_source(normal.conclusion, formula, generation=generation)
        return [normal]

    def _fill_pool(self) -> None:
        sources, self._sources = self._sources, []
        for formula, generation in sources:
            terms = [t for part in outside_binders(formula) for t in _triggers_in(part)]
            if self._thorough and generation == 0:
                terms += [
                    t for c in comparisons(formula) if c in self._comparisons for t in _gathered_logs(c)
                ]
            for term in terms:
                kind = self._pool.setdefault(term.op, {})
                if term in kind or len(kind) >= _MOST_OF_A_KIND:
                    continue
                if not self._thorough and not self._context.normal.is_ready(term):
                    continue
                try:
                    normal = self._context.normal.of(term)
                except (Circular, Rejected):
                    continue
                if constant(normal) is None and normal not in self._normal_forms:
                    self._normal_forms.add(normal)
                    kind[term] = generation

    def _instance(self, lemma: Lemma, terms: list[Term] | tuple[Term, ...]) -> Theorem:
        pairs = zip(lemma.triggers, terms, strict=True)
        values = {x.name: a for trigger, term in pairs for x, a in zip(trigger.args, term.args, strict=True)}
        return self._context.session.use(lemma.name, **values)

    def _candidates(self, level: int, model: Model) -> Iterator[tuple[Theorem, int]]:
        context, pool = self._context, self._pool
        if level == 1:
            yield from ((t, 0) for t in self._congruences(model))
            yield from ((t, 0) for t in numeric.integer_cuts(context, list(self._comparisons), model))
        if level == 2:
            yield from ((t, 0) for t in self.between_binders(model))
        if level == NUMERIC_LEVEL:
            terms = [t for op in ("log", "exp") for t in pool.get(op, ())]
            yield from ((t, _MOST_GENERATIONS) for t in numeric.cuts(context, terms, model))
        yield from self._triggered(level)

    def of_lemmas(self) -> list[Theorem]:
        self._fill_pool()
        return [theorem for level in range(self._level, 0, -1) for theorem, _ in self._triggered(level)]

    def _triggered(self, level: int, only: tuple[str, ...] = ()) -> Iterator[tuple[Theorem, int]]:
        context, pool = self._context, self._pool
        for op in [op for op in pool if op in only or not only]:
            for lemma in context.session.by_trigger.get(op, ()):
                # A term that is not in normal form gets its level 0 lemmas only when the model breaks them.
                if max(lemma.level, 1) != level or lemma.level < 0:
                    continue
                for terms_ in product(*(list(pool.get(trigger.op, ())) for trigger in lemma.triggers)):
                    generation = max(pool[t.op][t] for t in terms_)
                    is_new = len(set(terms_)) == len(terms_) and _agrees(lemma, terms_)
                    if is_new and (generation < _MOST_GENERATIONS or level <= 2):
                        yield self._instance(lemma, terms_), generation

    def _congruences(self, model: Model) -> Iterator[Theorem]:
        for a, b in combinations([atom for atom in model.atoms if atom.args and atom.op not in BINDERS], 2):
            if (a.op, a.name, len(a.args)) != (b.op, b.name, len(b.args)) or model.value(a) == model.value(b):
                continue
            pairs = [
                equal(x, y) for x, y in zip(a.args, b.args, strict=True) if x is not y and x.sort == NUMBER
            ]
            try:
                if pairs and all(map(model.holds, pairs)):
                    yield _congruence(a, b)
            except (NotInModel, Circular, Rejected):
                continue


def _congruence(a: Term, b: Term) -> Theorem:
    numbers = [n for n, x in enumerate(a.args) if x.sort == NUMBER and x is not b.args[n]]

    def shape(*values: Term) -> Term:
        return a.with_args(values[numbers.index(n)] if n in numbers else x for n, x in enumerate(a.args))

    return congruence(shape, *((a.args[n], b.args[n]) for n in numbers))


def _agrees(lemma: Lemma, terms: tuple[Term, ...]) -> bool:
    """Whether a variable that two triggers share has the same value in both."""
    values: dict[Term, Term] = {}
    pairs = zip(lemma.triggers, terms, strict=True)
    return all(
        values.setdefault(x, a) is a and trigger.name == term.name
        for trigger, term in pairs
        for x, a in zip(trigger.args, term.args, strict=True)
    )


def _triggers_in(term: Term) -> list[Term]:
    if term.op == "integral" and term.args[1].op == "range":
        # A sum along a row of Pascal's triangle triggers as `row[n, last]`.
        j, domain, body = term.args
        rows = [t.args[0] for t in outside_binders(body) if t.op == "binomial" and t.args[1] is j]
        return [Term("item", [n, domain.args[1]], "row") for n in rows if j.name not in n.free]
    if (
        term.sort != NUMBER
        or term.op in ("var", *BINDERS)
        or (term.op != "pow" and operands(term) is not None)
    ):
        return []
    a = term.args
    match term.op:
        case "pow" if constant(a[1]) is None or operands(term, a[:1]) is None:
            return [term, apply("exp", a[1] * apply("log", a[0])), apply("log", a[0])]
        case "pow":
            return []
        case "log2":
            return [apply("log", a[0])]
        case "cosh" | "sinh":
            return [apply("exp", a[0]), apply("exp", -a[0])]
    return [term]


def _gathered_logs(comparison: Term) -> list[Term]:
    """`2*m*log(a) - m*log(b)` suggests `log(a**2/b)`."""
    groups: dict[Term, list[tuple[Term, int]]] = {}
    for factor, _ in parts(comparison.args[0])[1] if comparison.op in RELATIONS else []:
        for atom in atoms(factor):
            coefficient = by_powers_of(factor, atom).get(1) if atom.op == "log" else None
            if coefficient is not None:
                first = coefficient.args[0] if coefficient.op == "add" else coefficient
                c = parts(first)[0]
                shape = Ring([coefficient])
                groups.setdefault(expanded(shape, shape.quotient(coefficient)[0] / int(c)), []).append(
                    (atom.args[0], int(c))
                )
    found = []
    for group in groups.values():
        common = gcd(*(n for _, n in group))
        if len(group) > 1 and all(abs(n) <= 6 * common for _, n in group):
            found += [apply("log", built(1, [(u, s * n // common) for u, n in group])) for s in (1, -1)]
    return found
