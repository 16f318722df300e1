"""What many authors take as part of the meaning of a word or a letter. No flag may rest on its being left unsaid."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import free_letters
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.meaning.unsaid.ranges import may_be_negative
from occam_sym.reader.meaning.unsaid.reasons import CENTERED, facts_of_reasons

_ACCURACIES = (r"\epsilon", r"\varepsilon", r"\delta")
_RATES_AND_CONSTANTS = (r"\eta", r"\gamma", r"\sigma", "L")

Range = tuple[str, str, Callable[[float], bool]]  # a letter, its range with `#` for it, and a test of a value


def by_other_conventions(situation: Situation, failure: Mapping[str, float]) -> list[Fact]:
    """The facts that the conventions give, or none if they cannot rule out the values of the `failure`."""
    habits, at = situation.habits, situation.claim.at
    ranges, of_words = list(_ranges(situation)), _of_words(situation)
    if not of_words and all(allows(failure[letter]) for letter, _, allows in ranges if letter in failure):
        return []
    written = (template.replace("#", letter) for letter, template, _ in ranges)
    return [*of_words, *(Fact(parsed(x, habits, at), habits, evidence(x, at, "customary")) for x in written)]


def _of_words(situation: Situation) -> list[Fact]:
    """A sub-Gaussian variable is often centered by definition, and Rademacher variables are independent."""
    facts = [fact.formula.latex for fact in situation.hypotheses if fact.formula]
    reasons = set(situation.reasons & {CENTERED, "independent"})
    if any(r"\lor" in fact and "_" in fact and fact.endswith("=-1") for fact in facts):
        reasons.add("independent")
    if any(fact.property == "independent" for fact in situation.hypotheses):
        reasons.discard("independent")
    if any(fact.startswith(r"\mathbb{E}") and fact.endswith("=0") for fact in facts):
        reasons.discard(CENTERED)
    return list(facts_of_reasons(replace(situation, reasons=frozenset(reasons))))


def _ranges(situation: Situation) -> Iterator[Range]:
    for formula in (fact.formula for fact in situation.hypotheses if fact.formula):
        if formula.signs == (r"\in",) and formula.args[1].latex == r"\mathbb{N}":
            yield from ((x.latex, r"# \ge 1", lambda value: value >= 1) for x in formula.args[0].items())
    for letter in sorted(free_letters(situation.claim) & situation.symbols.keys()):
        symbol = situation.symbols[letter]
        if symbol.is_random or may_be_negative({letter}, situation):
            continue
        if is_usually(Custom.COUNT, letter):
            yield letter, r"# \in \mathbb{N}_+", lambda value: value >= 1 and value.is_integer()
        elif letter in _ACCURACIES and not (symbol.is_introduced or symbol.has_range):
            yield letter, "0 < # < 1", lambda value: 0 < value < 1
        elif letter in _RATES_AND_CONSTANTS:
            yield letter, "# > 0", lambda value: value > 0
