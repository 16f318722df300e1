"""Finds a wrong rate: the ratio of the two sides of an order keeps growing, so no constant can bound it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, pairwise, product
from typing import Any

from flint import arb

from occam_sym.balls.evaluate import decide_closed, enclose
from occam_sym.balls.precision import working_precision
from occam_sym.checking.paper.conditions import symbols_of
from occam_sym.checking.paper.proving import Attempt, attempts
from occam_sym.checking.paper.slips.flags import Flag
from occam_sym.checking.paper.slips.pinning import has_the_same_symbols
from occam_sym.checking.paper.slips.setting import Setting
from occam_sym.checking.steps import Slip
from occam_sym.reader.meaning import orders
from occam_sym.reader.meaning.facts import Symbol
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.orders import Order, Regime
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.results import LIMITED
from occam_sym.reader.meaning.situation import Situation
from occam_sym.search.refuter.trial.far_values import FAR, far_value, has_far_values
from occam_sym.terms.term import Term, rational_value, subterms

_NEAR = [4**k for k in range(2, 7)]  # for products and the like, which have no far values
_OTHERS = (Fraction(2), Fraction(1), Fraction(1, 4), Fraction(5))
_LEADING = ("T", "n", "m", "N", "t")  # a count such as K or d may well be bounded by these
_VANISHING = (r"\delta", r"\epsilon", r"\varepsilon")
_PRECISION, _WORK, _MOST_POINTS = 4000, 400_000, 16
_LARGEST_NUMERAL, _HIGHEST_POWER = 100, 4  # beyond these, a sum may grow for long before it settles

Values = Mapping[str, Any]


def wrong_rate(situation: Situation, setting: Setting) -> Flag | None:
    """The flag for an order with a wrong rate, or None. Raises `Unread` if its sides have no reading."""
    order = orders.order_of(situation.claim)
    if any(not orders.regime_in([c.nodes]) for c in situation.conditions):
        return None
    if order is None:
        return _with_any_constant(situation, setting)
    if (situation.doubt or setting.is_supposed) and not setting.introduced:
        return None
    for pair in order.pairs:
        claim = parsed(Order((pair,)).with_constant("1"), situation.habits, situation.claim.at)
        *_, attempt = attempts(replace(situation, claim=claim, conditions=(), remarks=()), situation.results)
        if flag := _Ratio(situation, attempt, setting).flag():
            return flag
    return None


def _with_any_constant(situation: Situation, setting: Setting) -> Flag | None:
    r"""For `a \le C b` "for some constant C". The ratio must grow for a tiny and a huge C, wherever it stands."""
    if len(situation.loose_constants) != 1 or situation.claim.signs != (r"\le",):
        return None
    [letter], flags = situation.loose_constants, []
    if situation.doubt not in ("", LIMITED) and not situation.symbols.get(letter, Symbol()).is_generic:
        return None
    # The words that introduce the constant limit no other letter.
    others = tuple(fact for fact in situation.hypotheses if fact.formula and letter not in fact.keys)
    for value in ("1", r"\frac{1}{1000000}", "1000000"):
        latex = orders.with_right_side(
            situation.claim, orders.letters_as([letter], [rf"\left({value}\right)"])
        )
        if latex is None or letter in keys_in(situation.claim.args[0].nodes):
            return None
        claim = parsed(latex, situation.habits, situation.claim.at)
        exact = replace(situation, claim=claim, conditions=(), remarks=(), hypotheses=others, doubt="")
        *_, attempt = attempts(exact, situation.results)
        flags.append(_Ratio(exact, attempt, replace(setting, is_supposed=False)).flag())
    return flags[0] if all(flags) else None


class _Ratio:
    def __init__(self, situation: Situation, attempt: Attempt, setting: Setting) -> None:
        self.situation, self.obligation = situation, attempt.obligation
        self.problem = self.obligation.problem
        symbols = {s for term in (self.problem.claim, *self.problem.assumptions) for s in symbols_of(term)}
        self.is_explicit = all(symbol.op == "var" for symbol in symbols) and self.problem.claim.op == "<="
        self.letters = {
            self.obligation.atoms.get(s.name, s.name): s.name for s in sorted(symbols, key=lambda s: s.name)
        }
        self.is_near = not has_far_values(self.problem.claim)
        self.is_closed = situation.doubt in ("", LIMITED) and all(
            x in setting.introduced and not situation.symbols.get(x, Symbol()).is_particular
            for x in self.letters
        )
        self.is_supposed = bool(situation.doubt or setting.is_supposed)

    def flag(self) -> Flag | None:
        if not self.is_explicit or self.situation.orders or not (self.is_closed or self._is_pinned()):
            return None
        regimes = self._regimes()
        found = [self._outgrown(regime, self._rays(regime)) for regime in regimes]
        if found and all(found):
            return self._flag(regimes[0], found[0])
        for regime in self._lesser_regimes(regimes) if self.is_closed and not self.is_near else ():
            if instance := self._outgrown(regime, self._rays(regime, regimes)):
                return self._flag(regime, instance)
        return None

    def _flag(self, regime: Regime, instance: str) -> Flag:
        course = "grows" if regime.is_infinite else f"tends to {regime.point}"
        message = f"the rate is wrong: no constant does as {regime.letter} {course}"
        used = (said for a in self.problem.assumptions for said in self.obligation.sources[a])
        context = tuple(dict.fromkeys([*self.obligation.reading, *used]))
        return Flag(Slip("counterexample", message, instance=instance), context)

    def _regimes(self) -> list[Regime]:
        if (regime := self.situation.regime) and (regime.letter or not regime.is_pointwise):
            return [regime] if regime.letter in self.letters and regime.point in (r"\infty", "0") else []
        return [Regime(letter, r"\infty") for letter in _LEADING if letter in self.letters]

    def _lesser_regimes(self, leading: Sequence[Regime]) -> Iterator[Regime]:
        r"""That a count such as d grows, or a \delta vanishes, if both sides have that letter."""
        sides = [{symbol.name for symbol in symbols_of(side)} for side in self.problem.claim.args]
        for letter, name in self.letters.items() if self.situation.regime is None else ():
            is_shown = all(name in side for side in sides) and all(
                letter != other.letter for other in leading
            )
            if is_shown and (is_usually(Custom.COUNT, letter) or self._is_kept_from_zero(name)):
                yield Regime(letter, r"\infty")
            elif is_shown and letter in _VANISHING:
                yield Regime(letter, "0")

    def _is_kept_from_zero(self, name: str) -> bool:
        r"""As by `\kappa \ge 2`, which leaves an order only the large values to be about."""
        floors = (
            fact.args[1]
            for fact in self.problem.assumptions
            if fact.op[0] == ">" and fact.args[0].name == name
        )
        return any((rational_value(floor) or 0) > 0 for floor in floors)

    def _is_pinned(self) -> bool:
        """Whether every other letter is a count. A step size, say, may be tied to n in words that were not
        understood.
        """
        situation, claim = self.situation, self.problem.claim
        stated = situation.regime.letter if situation.regime else ""
        others = [letter for letter in self.letters if letter != stated]
        are_counts = all(
            is_usually(Custom.COUNT, letter) and not situation.symbols.get(letter, Symbol()).is_particular
            for letter in others
        )
        has_sums = any(t.op in ("integral", "Product") for t in subterms(claim))
        is_of_one_variable = len(self.letters) == 1 and (bool(stated) or has_sums)
        is_supposed = any(not fact.formula for fact in situation.hypotheses) or self.is_supposed
        return are_counts and not is_supposed and (is_of_one_variable or has_the_same_symbols(claim))

    def _outgrown(self, regime: Regime, rays: Iterator[list[Values]]) -> str:
        """The ratio at the ends of a ray along which it grows without bound, in words."""
        if self.is_near and not _settles_early(self.problem.claim):
            return ""
        for ray in rays:
            try:
                if all(decide_closed(a, values) for values in ray for a in self.problem.assumptions):
                    logs = [self._log_ratio(values) for values in ray]
                    return self._in_words(regime, ray, logs) if self._is_unbounded(logs) else ""
            except (ArithmeticError, ValueError):
                continue
        return ""

    def _rays(self, regime: Regime, leading: Sequence[Regime] = ()) -> Iterator[list[Values]]:
        """The `leading` letters run so far ahead that even their logarithms do, as they may be meant to grow first."""
        moving, ahead = self.letters[regime.letter], [self.letters[other.letter] for other in leading]
        others = [name for name in self.letters.values() if name not in (moving, *ahead)]
        sign = -1 if regime.side == "^-" else 1
        ladder = _NEAR if self.is_near else FAR[: 3 if ahead else None]
        points = [Fraction(n) if regime.is_infinite else Fraction(sign, n) for n in ladder]
        for chosen in islice(product(_OTHERS, repeat=len(others)), _MOST_POINTS):
            fixed = dict(zip(others, chosen, strict=True))
            if all(fixed[name].denominator == 1 for name in self.problem.integers & fixed.keys()):
                yield [
                    {**fixed, moving: point, **dict.fromkeys(ahead, _far_beyond(n))}
                    for n, point in zip(ladder, points, strict=True)
                ]

    def _log_ratio(self, values: Values) -> float:
        with working_precision(200 if self.is_near else _PRECISION):
            small, large = (
                arb(enclose(side, values, _WORK)) if self.is_near else far_value(side, values)
                for side in self.problem.claim.args
            )
            logarithm = (small / large).log()
        if not (small > 0 and logarithm.rad() < 0.05):
            raise ArithmeticError("the ratio is not known to be positive")
        return float(logarithm)

    def _is_unbounded(self, logs: Sequence[float]) -> bool:
        if orders.hides_logarithms(self.situation.claim):
            # Only a power of the variable outgrows every logarithm.
            a, b, c = logs[-3:]
            return not self.is_near and 0 < 1.6 * (b - a) < c - b
        if not self.is_near:
            return all(b - a > 0.2 for a, b in pairwise(logs))
        rises = [math.exp(b - logs[-1]) - math.exp(a - logs[-1]) for a, b in pairwise(logs)]
        return rises[-1] > 0.05 and all(0 <= 0.97 * a <= b for a, b in pairwise(rises))

    def _in_words(self, regime: Regime, ray: Sequence[Values], logs: Sequence[float]) -> str:
        moving = self.letters[regime.letter]
        fixed = "".join(
            f"{x} = {ray[0][name]}, " if ray[0][name] == ray[1][name] else f"with {x} far larger, "
            for x, name in self.letters.items()
            if name != moving
        )
        first, last = (
            f"{_number(logs[n])} at {regime.letter} = {float(ray[n][moving]):.4g}"
            for n in (0, -1 if self.is_near else 2)
        )
        return f"{fixed}the ratio of the sides is {first}, and {last}"


def _far_beyond(n: int) -> arb:
    with working_precision(_PRECISION):
        return arb(n**6).exp()


def _number(logarithm: float) -> str:
    return f"{math.exp(logarithm):.3g}" if abs(logarithm) < 600 else f"exp({logarithm:.3g})"


def _settles_early(claim: Term) -> bool:
    numerals = [value for term in subterms(claim) if (value := rational_value(term)) is not None]
    powers = [rational_value(term.args[1]) or 0 for term in subterms(claim) if term.op == "pow"]
    is_small = all(max(abs(x.numerator), x.denominator) <= _LARGEST_NUMERAL for x in numerals)
    return is_small and all(power <= _HIGHEST_POWER for power in powers)
