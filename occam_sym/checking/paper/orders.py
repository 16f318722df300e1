r"""Restates a step with an order, such as `a = O(b)`, as exact statements, each of which implies the step.

The hidden constant becomes a number, times the constants of the earlier orders that the step may use. It therefore
depends on no variable, and the verdict says so. A failed restatement shows nothing, since a larger constant may
do. The *regime* is the limit that the order is about, such as `n \to \infty`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from occam_sym.reader.meaning import orders
from occam_sym.reader.meaning.evidence import Basis, Evidence
from occam_sym.reader.meaning.facts import Fact, Symbol, evidence
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import free_letters
from occam_sym.reader.meaning.orders import Order, Regime
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.situation import Situation

_NUMBERS = ("100", "10000")
_MOST_EARLIER = 3
_HIDDEN = r"\mathfrak{C}"  # with a number below it, the constant of an earlier order
_SMALL = (r"\epsilon", r"\varepsilon", r"\delta", r"\alpha", r"\eta", "h")
_NAMES = {"e", r"\pi", "O", "o", r"\Omega", r"\Theta"}


@dataclass(frozen=True)
class Restatement:
    situation: Situation
    is_uniform: bool = True  # if not, the constant may depend on every variable except the regime's
    needs: tuple[str, ...] = ()  # the limits that were guessed from a letter


def restatements(situation: Situation) -> Iterator[Restatement]:
    """The restatements of the step, with the likeliest to be proved first."""
    claim, regime = situation.claim, _stated_regime(situation)
    order = orders.order_of(claim)
    if claim.signs == (r"\to",) and not regime and (guess := _guessed_regime(situation)):
        stated = restatements(replace(situation, regime=guess))
        yield from (replace(restated, needs=(guess.latex,)) for restated in stated)
        return
    if claim.signs in ((r"\to",), (r"\sim",)) and regime and regime.letter in free_letters(claim):
        a, b = (side.latex for side in claim.args)
        body, value = (a, b) if claim.signs == (r"\to",) else (rf"\frac{{{a}}}{{{b}}}", "1")
        if regime.letter not in free_letters(claim.args[1]) or value == "1":
            yield Restatement(_claiming(situation, rf"\lim_{{{regime.latex}}} \left({body}\right) = {value}"))
        return
    if not (order or orders.with_orders_chosen(claim, "1") or situation.loose_constants):
        return
    if order and regime and _variables(situation) == [regime.letter]:  # a limit is quicker than a search
        yield Restatement(_claiming(situation, order.as_limit(regime)), is_uniform=False)
        regime = None
    else:
        regime = regime or usual_regime(situation)
    if not (order and order.is_little):
        informed, factors = _with_earlier_orders(situation)
        signs = (
            _fact(situation, f"{c} > 0", f"{c} > 0", "customary") for c in sorted(situation.loose_constants)
        )
        informed = replace(informed, hypotheses=(*informed.hypotheses, *signs))
        for limits in _thresholds(situation) if order or not situation.loose_constants else [()]:
            limited = replace(informed, hypotheses=(*informed.hypotheses, *limits))
            guessed = (f.formula for f in limits if f.evidence.basis == "customary" and f.formula)
            needs = tuple(
                tree.latex for tree in guessed if not _is_surely_large(situation, tree.args[0].latex)
            )
            for latex in _with_constants(situation, order, factors):
                yield Restatement(_claiming(limited, latex), needs=needs)
    if order and regime:
        yield Restatement(_claiming(situation, order.as_limit(regime)), is_uniform=False)
    elif order and order.is_little and (guess := _guessed_regime(situation)):
        others = tuple(f"{x} is a constant" for x in _variables(situation) if x != guess.letter)
        yield Restatement(_claiming(situation, order.as_limit(guess)), False, (guess.latex, *others))


def _guessed_regime(situation: Situation) -> Regime | None:
    """For a limit whose variable the text does not name. A proof then has it as a condition."""
    left, right = situation.claim.args
    if situation.claim.signs == (r"\to",):
        letters = frozenset() if left.is_plain_letter else free_letters(left) - free_letters(right)
    else:
        letters = free_letters(situation.claim)
    usual = [Regime(x, r"\infty") for x in "nTNtmk"] + [Regime(x, "0") for x in _SMALL]
    return next((regime for regime in usual if regime.letter in letters), None)


def _claiming(situation: Situation, latex: str) -> Situation:
    conditions = tuple(c for c in situation.conditions if not orders.regime_in([c.nodes]))
    claim = parsed(latex, situation.habits, situation.claim.at)
    return replace(situation, claim=claim, conditions=conditions, remarks=())


def _with_constants(situation: Situation, order: Order | None, factors: Sequence[str]) -> Iterator[str]:
    letters = sorted(situation.loose_constants)
    on_the_left = sorted(situation.loose_constants & free_letters(situation.claim.args[0]))
    factors = [*factors, *on_the_left]
    growth = "".join(rf" \cdot (1 + {factor})" for factor in factors)
    constants = [_NUMBERS[0], _NUMBERS[0] + growth, _NUMBERS[1] + growth]
    if orders.hides_logarithms(situation.claim):
        usual = [x for x in _variables(situation) if _is_large(x) or x == r"\delta"]
        logs = " + ".join(["1", *(rf"\left|\ln({x})\right|" for x in usual)])
        constants[2:] = [rf"{constants[1]} \cdot \left({logs}\right)^{power}" for power in (2, 4)]
    for constant in dict.fromkeys(constants):
        if order:
            yield order.with_constant(constant)
        elif chosen := orders.with_orders_chosen(situation.claim, constant):
            yield chosen
        else:
            for values in islice(product((constant, rf"\frac{{1}}{{{constant}}}"), repeat=len(letters)), 4):
                if latex := orders.with_right_side(situation.claim, orders.letters_as(letters, values)):
                    yield latex


def _fact(situation: Situation, latex: str, words: str, basis: Basis) -> Fact:
    at = situation.claim.at
    return Fact(parsed(latex, situation.habits, at), situation.habits, evidence(words, at, basis))


def _with_earlier_orders(situation: Situation) -> tuple[Situation, list[str]]:
    """Add each earlier order as a fact with a fixed positive constant of its own. Also returns those constants."""
    facts: list[Fact] = []
    constants: list[str] = []
    is_soft = orders.hides_logarithms(situation.claim)
    for fact in situation.orders:
        tree = fact.formula
        if tree is None or len(constants) >= _MOST_EARLIER or (orders.hides_logarithms(tree) and not is_soft):
            continue
        letters = sorted(key for key in fact.keys if situation.symbols.get(key, Symbol()).is_generic)
        order = orders.order_of(tree)
        own = [f"{_HIDDEN}_{len(constants) + n + 1}" for n in range(1 if order else len(letters))]
        if own and not (order and (order.is_little or letters)):
            latex = order.with_constant(own[0]) if order else orders.with_letters(tree, letters, own)
            facts.append(replace(fact, formula=parsed(latex, fact.habits, tree.at)))
            constants += own
    if not constants:
        return situation, []
    signs = [
        _fact(situation, f"{c} > 0", f"its hidden constant {c} is positive", "customary") for c in constants
    ]
    fixed = evidence(
        "a hidden constant is the same at every index and outcome", situation.claim.at, "customary"
    )
    symbols = {**situation.symbols, _HIDDEN + "_": Symbol(fixed, is_introduced=True, has_range=True)}
    results = [fact for fact in facts if not fact.is_hypothesis]
    informed = replace(
        situation,
        hypotheses=(*situation.hypotheses, *(fact for fact in facts if fact.is_hypothesis), *signs),
        results=(*results, *situation.results),
        cited=(*results, *situation.cited),
        symbols=symbols,
    )
    return informed, constants


def _variables(situation: Situation) -> list[str]:
    return sorted(x for x in free_letters(situation.claim) - _NAMES if not x.endswith("}"))


def _stated_regime(situation: Situation) -> Regime | None:
    return situation.regime if situation.regime and situation.regime.letter else None


def usual_regime(situation: Situation) -> Regime | None:
    """An order in a single count, such as n, is about large values of that count."""
    counts = [letter for letter in _variables(situation) if _is_large(letter)]
    is_plain = len(counts) == 1 and _is_surely_large(situation, counts[0])
    return Regime(counts[0], r"\infty") if is_plain else None


def _is_surely_large(situation: Situation, letter: str) -> bool:
    is_unclear = situation.regime is not None and not situation.regime.is_pointwise
    return not is_unclear and (letter in ("n", "N", "T") or letter in situation.habits.paper.counts)


def _is_large(letter: str) -> bool:
    return is_usually(Custom.COUNT, letter) or letter == "t"


def _thresholds(situation: Situation) -> Iterator[tuple[Fact, ...]]:
    """The extra facts to try in turn: first none, and then that the variables are far enough into the regime."""
    yield ()
    regime = _stated_regime(situation)
    if situation.claim.signs[0] in (r"\lesssim", r"\gtrsim", r"\asymp") and not regime:
        return
    if regime and not regime.is_infinite:
        if r"\infty" not in regime.point:
            gap = regime.letter if regime.point == "0" else rf"{regime.letter} - \left({regime.point}\right)"
            gap = {"^+": gap, "^-": rf"-\left({gap}\right)"}.get(regime.side, rf"\left|{gap}\right|")
            near = (rf"{gap} \le \frac{{1}}{{3}}", *[f"{gap} > 0"] * bool(regime.side))
            yield tuple(_fact(situation, latex, f"{latex}, as {regime.latex}", "stated") for latex in near)
        return
    letters = [regime.letter] if regime else _variables(situation)
    limits = [rf"{letter} \ge 3" for letter in letters if regime or _is_large(letter)]
    limits += [rf"{letter} \le \frac{{1}}{{3}}" for letter in letters if letter == r"\delta" and not regime]
    words = f"as {regime.latex}" if regime else "since an order is about a limit"
    basis: Basis = "stated" if regime else "customary"
    if limits:
        yield tuple(_fact(situation, latex, f"{latex}, {words}", basis) for latex in limits)


def about_the_constant(
    situation: Situation, restated: Restatement
) -> tuple[tuple[Evidence, ...], tuple[str, ...]]:
    """What the constant is independent of, and the conditions of a proof whose constant depends on more."""
    variables = [x for x in _variables(situation) if x not in situation.loose_constants]
    if situation.claim.signs in ((r"\to",), (r"\sim",)):
        return (), restated.needs
    needs = list(restated.needs)
    if not restated.is_uniform and (regime := _stated_regime(situation) or usual_regime(situation)):
        others = [x for x in variables if x != regime.letter]
        needs = [f"{x} is a constant" for x in others if not situation.symbols.get(x, Symbol()).fixed]
        variables = [regime.letter]
    but = ", but for logarithms" * orders.hides_logarithms(situation.claim)
    words = f"the constant is independent of {', '.join(variables) or 'every variable'}{but}"
    return (evidence(words, situation.claim.at, "inferred"),), tuple(needs)
