"""An instance of a lemma or an axiom, written as text: `markov; F[x] := X[x]**2; D := (_, Sample); t := 1`.

The notation is that of `syntax/schemas.py`, so a random variable has its sample point as a last argument.
`for i := (_, 1, m)` makes the instance hold for every such i; `for h := _` for every h of the class.
`mean_value; F[x] := ...; a := ...; b := ...` gives `F[a] <= F[b]` from the sign of the slope, in the library only.
A named distribution is the domain `(_, Measure(P))`.
"""

from dataclasses import dataclass

from occam_sym.errors import InputError
from occam_sym.kernel.logic import generalise
from occam_sym.kernel.theorem import Rejected, Theorem
from occam_sym.search.core.session import Session, Symbol
from occam_sym.syntax.schemas import parse_schema, parse_symbol
from occam_sym.terms.term import Term


@dataclass(frozen=True)
class Hint:
    name: str
    values: dict[str, Symbol]
    ranges: tuple[tuple[Term, Term], ...]

    def instance(self, session: Session) -> Theorem:
        try:
            theorem = session.use(self.name, **self.values)
            for variable, domain in reversed(self.ranges):
                theorem = generalise(variable, domain, theorem)
        except Rejected as error:
            raise InputError(str(error), f"the hint {self.name}") from None
        return theorem


def is_hint(text: str) -> bool:
    return text.partition(";")[0].strip().isidentifier()


def read_hint(text: str) -> Hint:
    name, *assignments = (part.strip() for part in text.split(";"))
    values: dict[str, Symbol] = {}
    ranges = []
    for assignment in assignments:
        written, sign, value_text = (part.strip() for part in assignment.partition(":="))
        if not sign:
            raise InputError(f"write symbol := value, not {assignment!r}", f"the hint {name}")
        if written.startswith("for "):
            ranges.append((parse_schema(written.removeprefix("for ")), parse_symbol("D", value_text)[1]))
        else:
            symbol, value = parse_symbol(written, value_text)
            values[symbol.name] = (*symbol.args, value) if symbol.args else value
    return Hint(name, values, tuple(ranges))
