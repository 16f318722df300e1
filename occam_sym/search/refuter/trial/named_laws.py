"""Finds the problems whose random variables all have a law in closed form, and so are tried by simulation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from occam_sym.search.refuter.trial.clauses import Clause, clauses_of, symbol_key, symbols_of
from occam_sym.search.refuter.trial.model import Model
from occam_sym.terms.signature import FREE_FUNCTIONS
from occam_sym.terms.term import SAMPLE, Term, subterms

if TYPE_CHECKING:
    from occam_sym.search.refuter.trial.simulation import Simulator


def _variable_of(clause: Clause) -> Term | None:
    """The X of `Pr(X <= c) == Integral(Indicator(value <= c)*weight)` for every c."""
    chance, total = clause.core.args if clause.core.op == "==" else (clause.core, clause.core)
    if chance.op != "Pr" or chance.args[2].op != "<=" or total.op != "integral" or total.args[2].op != "mul":
        return None
    (variable, level), step = chance.args[2].args, total.args[2].args[0]
    is_a_step = step.op == "Indicator" and step.args[0].op == "<=" and step.args[0].args[1] is level
    is_general = variable.op in FREE_FUNCTIONS and all(
        t.name in clause.bound for t in (*variable.args[:-1], level)
    )
    return variable if is_a_step and is_general and total.args[1].op in ("interval", "from") else None


def _is_met_by_a_sample(clause: Clause) -> bool:
    """Whether it says that variables are independent, or that two of them have a mean in common."""
    sides = clause.core.args if clause.core.op == "==" else ()
    are_means = bool(sides) and all(
        side.op in ("integral", "Pr") and side.args[1] is SAMPLE for side in sides
    )
    return are_means or clause.core.op in ("Independent", "IndependentFamily")


def has_named_laws(facts: Sequence[Term]) -> bool:
    return any(_variable_of(clause) is not None for fact in facts for clause in clauses_of(fact))


def simulator_for(model: Model, claim: Term, facts: Sequence[Term]) -> tuple["Simulator | None", list[Term]]:
    """A simulator if one fits, and the facts that the instances have still to be made to meet."""
    clauses = {fact: list(clauses_of(fact)) for fact in facts}
    laws = {c: x for found in clauses.values() for c in found if (x := _variable_of(c)) is not None}
    keys = {symbol_key(variable) for variable in laws.values()}
    about = [c for found in clauses.values() for c in found if c.symbols & keys and c not in laws]
    means = [t for t in subterms(claim) if t.op in ("integral", "Pr") and t.args[1] is SAMPLE] if laws else []
    drawn = {
        symbol_key(t) for m in means for t in subterms(m) if t.op in FREE_FUNCTIONS and m.args[0] in t.args
    }
    is_alone = len(laws) == 1 and all(len(variable.args) == 1 for variable in laws.values())
    is_independent = drawn <= {key for c in about if c.core.op.startswith("Independent") for key in c.symbols}
    if not (
        drawn and drawn <= keys and (is_alone or is_independent) and all(map(_is_met_by_a_sample, about))
    ):
        return None, list(facts)
    from occam_sym.search.refuter.trial.simulation import Simulator  # late, since it loads NumPy

    return Simulator(model, list(laws)), [fact for fact in facts if keys.isdisjoint(symbols_of(fact))]
