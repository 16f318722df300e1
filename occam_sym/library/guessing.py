"""The instance of a lemma that a claim most likely needs, so that a hint may be a bare name.

The lemma's conclusion is matched against the claim, and its premises against the facts. The values that match
the most parts are taken. A wrong guess costs only time.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from typing import NamedTuple

from occam_sym.library.hints import Hint
from occam_sym.search.core.forms import outside_binders
from occam_sym.search.core.unifying import Values, as_pattern, is_like, symbols_of, unified
from occam_sym.terms.binding import replace
from occam_sym.terms.signature import NUMBER
from occam_sym.terms.term import REALS, TRUE, Term

Binders = tuple[tuple[Term, Term], ...]

_BEAM, _MOST_WAYS, _LEAST_SIZE = 6, 4, 4
_ARITHMETIC = ("add", "mul", "div", "neg", "var", "num")


class _Part(NamedTuple):
    """A comparison or an atom, with the "for all"s around it."""

    binders: Binders
    term: Term


class _Guess(NamedTuple):
    score: int
    values: Values
    ranges: Binders


def _parts(formula: Term, binders: Binders = ()) -> Iterator[_Part]:
    if formula.op == "ForAll":
        yield from _parts(formula.args[2], (*binders, (formula.args[0], formula.args[1])))
    elif formula.op in ("And", "Implies"):
        yield from (part for arg in formula.args[::-1] for part in _parts(arg, binders))
    else:
        for term in outside_binders(formula):
            if term.size >= _LEAST_SIZE and (term.sort != NUMBER or term.op not in _ARITHMETIC):
                yield _Part(tuple(binder for binder in binders if binder[0].name in term.free), term)


def _fits(anchor: _Part, target: _Part, values: Values) -> Iterator[Values]:
    for chosen in permutations(target.binders, len(anchor.binders)):
        options = [values]
        for (_, wanted), (_, domain) in zip(anchor.binders, chosen, strict=True):
            options = options if domain is REALS else [v for o in options for v in unified(wanted, domain, o)]
        points = tuple(x for x, _ in chosen)
        pattern = replace(anchor.term, {x: y for (x, _), y in zip(anchor.binders, points, strict=True)})
        for option in options:
            yield from unified(pattern, target.term, option, points)


def _extended(guess: _Guess, anchor: _Part, targets: Sequence[_Part]) -> Iterator[_Guess]:
    is_settled = symbols_of(anchor.term) <= guess.values.keys()
    ways = ((values, target) for target in targets for values in _fits(anchor, target, guess.values))
    for values, target in islice(ways, 1 if is_settled else _MOST_WAYS):
        known = {x for x, _ in guess.ranges}
        ranges = (*guess.ranges, *(binder for binder in target.binders if binder[0] not in known))
        yield _Guess(guess.score + anchor.term.size, values, ranges)
    yield guess


def guessed(name: str, statement: Term, claim: Term, facts: Sequence[Term]) -> Hint | None:
    pattern = as_pattern(statement)
    premises, conclusion = pattern.args if pattern.op == "Implies" else (TRUE, pattern)
    own = list(dict.fromkeys(_parts(claim)))
    everything = list(dict.fromkeys([*own, *(part for fact in facts[::-1] for part in _parts(fact))]))
    beam = [_Guess(0, {}, ())]
    for formula, targets in ((conclusion, own), (premises, everything)):
        for anchor in sorted(dict.fromkeys(_parts(formula)), key=lambda part: -part.term.size):
            alike = [target for target in targets if is_like(anchor.term, target.term)]
            guesses = sorted(
                (g for guess in beam for g in _extended(guess, anchor, alike)), key=lambda g: -g.score
            )
            beam = list({frozenset(g.values.items()): g for g in guesses[::-1]}.values())
            beam = sorted(beam, key=lambda g: -g.score)[:_BEAM]
    _, values, ranges = beam[0]
    used = {
        name for *parameters, value in values.values() for name in value.free - {p.name for p in parameters}
    }
    return Hint(name, dict(values), tuple(b for b in ranges if b[0].name in used)) if values else None
