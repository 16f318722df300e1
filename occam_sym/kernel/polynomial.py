"""The rule that trusts z3: consequences in propositional logic and real polynomial arithmetic."""

from contextvars import ContextVar
from fractions import Fraction
from typing import Any

import z3

from occam_sym.kernel.ring import Ring
from occam_sym.kernel.theorem import Rejected, Theorem, rule
from occam_sym.terms.binding import canonical
from occam_sym.terms.signature import FORMULA, RELATIONS
from occam_sym.terms.term import Term, apply

_CONNECTIVES = {"And": "and", "Or": "or", "Not": "not", "Implies": "=>", "Equivalent": "="}
_SMT_RELATIONS = {"==": "=", "!=": "distinct"}

# z3's work limit and seed for each try. A proof being replayed gets far more than the search gave it.
_REPLAY_TRIES = [(limit, seed) for limit in (10**6, 10**8) for seed in range(4)]
_REPLAY_SECONDS = 20.0


class NoConsequence(Rejected):
    """z3 did not find the premises to contradict the negated goal. `model` is a hint, never a witness."""

    def __init__(self, model: Any) -> None:
        super().__init__("polynomial: z3 does not confirm this step")
        self.model = model


class Oracle:
    """Writes formulas as SMT-LIB, in which all but polynomials is opaque, and asks z3."""

    def __init__(self) -> None:
        self.tries, self.seconds = _REPLAY_TRIES, _REPLAY_SECONDS
        self.work = 0
        self.names: dict[Term, str] = {}
        self._written: dict[Term, tuple[str, tuple[Term, ...]]] = {}
        self._context: Any = None

    def release(self) -> None:
        """Give z3's memory back. A later question starts it afresh."""
        self._context, self.work = None, 0

    def script(self, formulas: list[Term]) -> str:
        written = [self.written(formula) for formula in formulas]
        atoms = dict.fromkeys(atom for _, used in written for atom in used)
        declared = [
            f"(declare-const {self.names[a]} {'Bool' if a.sort == FORMULA else 'Real'})" for a in atoms
        ]
        return "\n".join([*declared, *(f"(assert {text})" for text, _ in written)])

    def written(self, formula: Term) -> tuple[str, tuple[Term, ...]]:
        """The text of `formula`, and the atoms in it."""
        if formula not in self._written:
            self._written[formula] = self._write(formula)
        return self._written[formula]

    def _name(self, atom: Term) -> str:
        return self.names.setdefault(canonical(atom), f"a{len(self.names)}")

    def _write(self, formula: Term) -> tuple[str, tuple[Term, ...]]:
        if formula.op in ("True", "False"):
            return formula.op.lower(), ()
        if formula.op in _CONNECTIVES:
            parts = [self.written(part) for part in formula.args]
            text = f"({_CONNECTIVES[formula.op]} {' '.join(text for text, _ in parts)})"
            return text, tuple(dict.fromkeys(atom for _, used in parts for atom in used))
        if formula.op not in RELATIONS:
            return self._name(formula), (canonical(formula),)
        difference = formula.args[0] - formula.args[1]
        ring = Ring([difference])
        names = [self._name(atom) for atom in ring.atoms]
        polynomial, _ = ring.quotient(difference)  # over 1, since only numbers count as divisors
        monomials = [
            f"(* 1.0 {_number(c)} {' '.join(name for name, n in zip(names, powers, strict=True) for _ in range(n))})"
            for powers, c in polynomial.terms()
        ]
        relation = _SMT_RELATIONS.get(formula.op, formula.op)
        return f"({relation} (+ 0.0 0.0 {' '.join(monomials)}) 0.0)", tuple(map(canonical, ring.atoms))

    def refute(self, formulas: list[Term]) -> None:
        """Return only if z3 finds that the formulas cannot all hold."""
        self._context = self._context or z3.Context()
        script = self.script(formulas)
        for limit, seed in self.tries:
            solver = z3.Tactic("qfnra-nlsat", self._context).solver()
            solver.set(
                rlimit=limit, timeout=max(1, int(1000 * self.seconds)), seed=seed, shuffle_vars=seed > 0
            )
            solver.from_string(script)
            answer = solver.check()
            self.work = solver.statistics().get_key_value("rlimit count")
            if answer == z3.unsat:
                return
            if answer == z3.sat:
                raise NoConsequence(solver.model())
        raise NoConsequence(None)


def _number(value: Fraction) -> str:
    size = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size


ORACLE: ContextVar[Oracle | None] = ContextVar("oracle", default=None)


def contradiction_for(goal: Term, premises: tuple[Theorem, ...]) -> list[Term]:
    return [*(premise.conclusion for premise in premises), apply("Not", goal)]


@rule("fT*")
def polynomial(goal: Term, *premises: Theorem) -> Term:
    (ORACLE.get() or Oracle()).refute(contradiction_for(goal, premises))
    return goal
