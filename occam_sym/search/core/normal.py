"""Normal forms of terms and formulas, each with the proof that it equals what was written."""

from collections.abc import Iterator
from contextlib import contextmanager

from occam_sym.kernel.algebra import identity, rescale
from occam_sym.kernel.logic import chain, instance, rewrite
from occam_sym.kernel.ring import Ring, constant, operands, small_exponent
from occam_sym.kernel.theorem import Theorem
from occam_sym.search.core import expansions, linearity
from occam_sym.search.core.facts import Circular, Facts, NormalForms
from occam_sym.search.core.forms import (
    CONNECTIVES,
    atoms,
    built,
    by_powers_of,
    factored,
    names,
    outside_binders,
    parts,
    power,
)
from occam_sym.search.core.session import joined, left, right
from occam_sym.terms.binding import same
from occam_sym.terms.signature import BINDERS, FORMULA, MIRROR, NUMBER, RELATIONS
from occam_sym.terms.term import TRUE, ZERO, Term, apply, product, total, var

Entry = tuple[Theorem, tuple[Term, ...]]


_ANY = var("#any")


class Normaliser(NormalForms):
    """Computes normal forms, and collects their missing conditions.

    A missing condition is not known to hold, and would let the normal form go further. For example, `log(x*y)` stays
    whole while `x > 0` is missing. `tactics/cases.py` splits on such conditions.
    """

    def __init__(self, context: Facts, parent: "Normaliser | None") -> None:
        self.context = context
        self._final: dict[Term, Entry] = dict(parent._final) if parent else {}
        self._provisional: dict[Term, Entry] = {}
        self._borrowed: dict[Term, Entry] = {}
        self._open: set[Term] = set()
        self._missing: list[list[Term]] = [[]]

    def borrow(self, other: "Normaliser") -> None:
        """Take over the other normaliser's provisional forms, since no fact here would change them."""
        self._borrowed = other._borrowed | other._provisional

    def forget(self, mentioning: str = "") -> None:
        """Drop what new knowledge may change, and every normal form with this name or operator in it."""
        self._provisional = {}
        if mentioning:
            self._borrowed = {}
            self._final = {t: e for t, e in self._final.items() if mentioning not in names(right(e[0]))}

    def note_missing(self, condition: Term = TRUE) -> None:
        self._missing[-1].append(condition)

    @contextmanager
    def aside(self) -> Iterator[list[Term]]:
        self._missing.append([])
        try:
            yield self._missing[-1]
        finally:
            self._missing.pop()

    def is_ready(self, term: Term) -> bool:
        return term in self._final or term in self._provisional

    def with_missing(self, term: Term) -> Entry:
        entry = self._final.get(term) or self._provisional.get(term) or self._borrowed.get(term)
        if entry is None:
            if term in self._open:
                raise Circular
            self._open.add(term)
            try:
                with self.aside() as missing:
                    theorem = self._formula(term) if term.sort == FORMULA else self._term(term)
            finally:
                self._open.discard(term)
            entry = theorem if left(theorem) is term else chain(term, theorem), tuple(dict.fromkeys(missing))
            (self._provisional if missing else self._final)[term] = entry
            if not missing and right(theorem) not in self._final:
                self._final[right(theorem)] = chain(right(theorem)), ()
        return entry

    def term(self, term: Term) -> Theorem:
        theorem, missing = self.with_missing(term)
        self._missing[-1] += missing
        return theorem

    def formula(self, formula: Term) -> Theorem:
        return self.term(formula)

    def of(self, term: Term) -> Term:
        return right(self.term(term))

    def then(self, equation: Theorem) -> Theorem:
        """Extend `equation` so that its right side is in normal form."""
        if left(equation).op in BINDERS:
            self.context.notice(right(equation))
        return joined(equation, self.term(right(equation)))

    def equality(self, a: Term, b: Term) -> Theorem | None:
        """A proof that two terms are equal, if their normal forms show it."""
        first, second = self.term(a), self.term(b)
        return chain(a, first, second) if same(right(first), right(second)) else None

    def _inside(self, term: Term, pieces: list[Term] | tuple[Term, ...]) -> Theorem:
        equations = [self.term(piece) for piece in pieces]
        return rewrite(term, *(equation for equation in equations if left(equation) is not right(equation)))

    def _term(self, term: Term) -> Theorem:
        self.context.session.spend(0.15)
        if term in self.context.definitions:
            return self.then(self.context.definitions[term])
        if term.op == "var":
            return chain(term)
        if self._operands(term) is not None:
            return self._arithmetic(term)
        if term.op in BINDERS:
            return linearity.normal_binder(self.context, term)
        step = self._inside(term, [a for a in term.args if a.sort == NUMBER])
        if right(step) is not term:
            return self.then(step)
        expansion = expansions.expand(self.context, term)
        return self.then(expansion) if expansion else step

    def _operands(self, term: Term) -> tuple[Term, ...] | None:
        """The kernel's `operands`, after finding out whether a divisor can be 0."""
        divisor = _divisor(term)
        if divisor is None:
            return operands(term)
        return (
            operands(term, [divisor]) if self._signs(self.of(divisor), everywhere=True) is not None else None
        )

    def _signs(self, normal: Term, everywhere: bool) -> list[Theorem] | None:
        """A strict sign for each factor of the denominator, or for all."""
        c, factors = parts(normal)
        signs = []
        for factor in [f for f, n in factors if everywhere or n < 0]:
            if (sign := self.context.sign(factor)) is None:
                self.note_missing(apply("!=", factor, ZERO))
                return None
            signs.append(sign)
        return signs if c or not everywhere else None

    def _arithmetic(self, term: Term) -> Theorem:
        leaves: dict[Term, None] = {}
        divisors: dict[Term, None] = {}
        waiting = [term]
        while waiting:
            piece = waiting.pop()
            inner = self._operands(piece)
            divisor = _divisor(piece)
            if inner is None:
                leaves[piece] = None
            elif divisor is not None:
                divisors[divisor] = None
                waiting += piece.args[:1] if piece.op == "div" else ()
            else:
                waiting += inner
        step = self._inside(term, [*leaves, *divisors])
        signs = [sign for leaf in leaves for sign in self._signs(self.of(leaf), everywhere=False) or ()]
        signs += [
            sign for divisor in divisors for sign in self._signs(self.of(divisor), everywhere=True) or ()
        ]
        signs = list(dict.fromkeys(signs))
        ring = Ring([right(step)], {left(sign) for sign in signs})
        top, bottom = ring.quotient(right(step))
        self.context.session.spend((len(top) + len(bottom)) / 15)
        normal = factored(ring, top, bottom)
        # Factors of a denominator are factors of the divisors, so their signs are at hand.
        step = step if normal is right(step) else joined(step, identity(right(step), normal, *signs))
        reduction = self._roots_reduced(normal, signs)
        return self.then(joined(step, reduction)) if reduction else step

    def _roots_reduced(self, normal: Term, signs: list[Theorem]) -> Theorem | None:
        """Replace the square of a square root, and the like, by what is under the root."""
        c, factors = parts(normal)
        for atom in atoms(normal):
            degree = expansions.root_degree(atom)
            if degree == 1:
                continue
            whole, pieces = atom**degree, []
            for factor, n in factors:
                if factor is atom:
                    count = abs(n) // degree * (1 if n > 0 else -1)
                    pieces += [power(whole, count)] * bool(count) + [built(1, [(atom, n - count * degree)])]
                elif n > 0 and atom in atoms(factor):
                    terms = by_powers_of(factor, atom).items()
                    spelled = [a * built(1, [(whole, k // degree), (atom, k % degree)]) for k, a in terms]
                    pieces.append(power(total(spelled), n))
                else:
                    pieces.append(power(factor, n))
            spelled_out = product([built(c, []), *pieces])
            if whole in outside_binders(*(p for p in pieces if atom in atoms(p))) and (
                root := expansions.root_equation(self.context, atom)
            ):
                return joined(identity(normal, spelled_out, *signs), rewrite(spelled_out, root))
        return None

    def _formula(self, formula: Term) -> Theorem:
        if formula.op in (*CONNECTIVES, "Integer"):
            return self._inside(formula, formula.args)
        if formula.op not in RELATIONS:
            return chain(formula)
        a, b = formula.args
        difference = self.term(a if b is ZERO else a - b)
        c, factors = parts(right(difference))
        signs, kept, orientation = [], [], (c > 0) - (c < 0)
        for factor, n in factors:
            # A lone factor stays, so that a fact does not dissolve in its own sign.
            sign = self.context.sign(factor) if n < 0 else None
            if n > 0 and len(factors) > 1:
                sign = self.context.sign(factor) if factor.op == "exp" else self.context.known_sign(factor)
            relation = sign.conclusion.op if sign else ""
            signs += [sign] if sign else []
            orientation *= -1 if relation == "<" and n % 2 else 1
            if not relation or (relation == "!=" and n % 2):
                kept.append((factor, 1 if relation else n))
        steps = [] if b is ZERO else [rescale(formula, a - b)]
        steps.append(rewrite(Term(formula.op, [left(difference), ZERO]), difference))
        steps.append(rescale(right(steps[-1]), built(orientation, kept), *signs))
        if orientation < 0 and kept:
            positive = built(1, kept)
            turned = apply("Equivalent", right(steps[-1]), Term(MIRROR[formula.op], [positive, ZERO]))
            steps.append(self._turned(turned, positive))
        return joined(*steps)

    def _turned(self, equivalence: Term, positive: Term) -> Theorem:
        """`-p < 0` as `p > 0`, so that a comparison has one normal form whichever way round it is written."""
        negative, relation = equivalence.args[0].args[0], equivalence.args[0].op
        law = apply("Equivalent", Term(relation, [-_ANY, ZERO]), Term(MIRROR[relation], [_ANY, ZERO]))
        general = instance(self.context.session.glue(law, []), _ANY, positive)
        return chain(equivalence.args[0], rescale(Term(relation, [negative, ZERO]), -positive), general)


def _divisor(term: Term) -> Term | None:
    if term.op == "div" and constant(term.args[1]) is None:
        return term.args[1]
    is_reciprocal = term.op == "pow" and (small_exponent(term) or 0) < 0 and constant(term) is None
    return term.args[0] if is_reciprocal else None
