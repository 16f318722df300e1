"""A failing instance as a reader sees it: the values that the claim depends on, and its two sides."""

from typing import NamedTuple

from occam_sym.balls.scope import key_of
from occam_sym.search.refuter.trial.clauses import symbols_of
from occam_sym.search.refuter.trial.floats import Coded, simple_fraction
from occam_sym.search.refuter.trial.judging import Outcome
from occam_sym.search.refuter.trial.planning import Plan
from occam_sym.terms.signature import NAMED_DOMAINS
from occam_sym.terms.term import SAMPLE, Term, is_outcome, subterms

_DIGITS = 4


class Entry(NamedTuple):
    name: str  # of the variable, function, set or measure; "Pr" for the mass of an outcome
    arguments: tuple[str, ...]
    value: str


class Failure(NamedTuple):
    entries: tuple[Entry, ...]
    sides: tuple[str, str] | None
    is_confirmed: bool = False  # in exact or ball arithmetic, or on fresh samples of its laws
    is_sampled: bool = False  # whether a few points stood in for an infinite domain
    is_tie: bool = False  # whether a strict inequality fails only because its sides are equal

    @property
    def values(self) -> dict[str, str]:
        return {name + f"[{', '.join(at)}]" * bool(at): value for name, at, value in self.entries}

    @property
    def size(self) -> int:
        return sum(2 + len(entry.value) for entry in self.entries)


def failure_of(claim: Term, plan: Plan, outcome: Outcome) -> Failure:
    """Describe the current instance, on which the claim has just failed."""
    model = plan.model
    keys = plan.behind(symbols_of(claim))
    parts = list(subterms(claim, *(clause.core for clause in (*plan.checked, *plan.built_in))))
    random = {key_of(part) for part in parts if part.name and part.args and is_outcome(part.args[-1])}
    entries = [Entry(name, (), written(x)) for name, x in outcome.at if not name.startswith("#")]
    for key, symbol in sorted(model.symbols.items(), key=lambda pair: pair[0].startswith("#")):
        for at, x in sorted(symbol.values.items()) if key in keys and not symbol.is_weight else ():
            names = [written(y) for y in at]
            names[len(names) - (key in random) :] = [f"omega{names[-1]}"] if key in random else []
            entries.append(Entry(symbol.name, tuple(names), written(x)))
    domains = {key_of(part): part for part in parts if part.op in NAMED_DOMAINS and key_of(part) in keys}
    for domain in domains.values():
        for at, space in model.spaces(domain).items():
            if domain.op == "set":
                members = ", ".join(written(x) for x, _ in space)
                entries.append(Entry(domain.name, tuple(map(written, at)), f"{{{members}}}"))
            elif domain is SAMPLE:
                entries += [Entry("Pr", (f"omega{written(x)}",), written(mass)) for x, mass in space]
            else:
                entries += [
                    Entry(domain.name, tuple(map(written, (*at, x))), written(mass)) for x, mass in space
                ]
    sides = _apart(*outcome.sides) if outcome.sides else None
    return Failure(tuple(entries), sides, is_sampled=model.is_sampled, is_tie=outcome.slack == 0)


def written(x: float, digits: int = _DIGITS) -> str:
    if type(x) is Coded:
        return f"({', '.join(map(written, x.entries))})"
    decimal, exact = f"{x + 0.0:.{digits}g}", simple_fraction(x) if not x - x else None
    if exact is not None and float(decimal) != float(exact) and (exact.q <= 12 or exact.q == 1):
        return str(exact)
    return str(int(x)) if x % 1 == 0 and abs(x) < 1e7 else decimal


def _apart(left: float, right: float) -> tuple[str, str]:
    digits = next((n for n in range(_DIGITS, 17) if f"{left:.{n - 1}g}" != f"{right:.{n - 1}g}"), _DIGITS)
    return written(left, digits), written(right, digits)
