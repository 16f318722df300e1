"""The usual range of a letter, of a denominator and of a logarithm, and the usual length of a vector."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from occam_sym.reader.meaning.facts import Sort, evidence
from occam_sym.reader.meaning.letters import Custom, is_bold, is_capital, is_estimate, is_usually, stem
from occam_sym.reader.meaning.names import Name, free_letters, keys_in, symbol_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.meaning.unsaid.uses import has_a_mean
from occam_sym.reader.notation.syntax import Tree

_ALLOWS_NEGATIVES = re.compile(r"-|\\pm|(<|\\le)0$|\\mathbb\{[RZ]\}$|\breal")


def usual(names: Sequence[Name], situation: Situation) -> Iterator[str]:
    for name in names:
        if _is_a_number(name, situation) and not may_be_negative(
            {name.key, name.template, name.latex}, situation
        ):
            yield from _of_a_symbol(name, situation)
    for part in situation.claim.subtrees():
        signs = list(_of_a_part(part))
        if signs and not may_be_negative(keys_in(part.nodes), situation):
            yield from signs


def with_usual_dimension(situation: Situation) -> Situation:
    """A vector whose norm stands beside a `d` has d entries, unless the text gives it others."""
    claim, habits = situation.claim, situation.habits
    if "d" not in free_letters(claim):
        return situation
    insides = (part.args[0] for part in claim.subtrees() if part.is_group(r"\|") and part.args)
    terms = (term for inside in insides for term in (inside.args if inside.kind == "add" else [inside]))
    sorts = dict(situation.sorts)
    for name in filter(None, (symbol_in(term, habits) for term in terms)):
        known = sorts.get(name.template)
        is_open = known is None or (known.name == "vector" and not known.dimensions)
        if is_open and not is_capital(name.letter.text):
            said = evidence(rf"{name.latex} \in \mathbb{{R}}^d", claim.at, "customary")
            sorts[name.template] = Sort("vector", said, (parsed("d", habits, claim.at),))
    return replace(situation, sorts=sorts)


def _is_a_number(name: Name, situation: Situation) -> bool:
    sort, letter = situation.sorts.get(name.template), name.letter.text
    looks_like_one = not is_bold(letter) and r"\mathcal" not in letter
    return (
        (sort is None or sort.name == "number")
        and looks_like_one
        and name.key not in situation.habits.section.arrays
    )


def may_be_negative(keys: Set[str], situation: Situation) -> bool:
    """Whether one of the symbols is declared, or the text gives it a range with negative values."""
    ranges = (fact for fact in situation.hypotheses if len(fact.keys - fact.variables) == 1)
    said = [fact.evidence.fact for fact in ranges if fact.keys - fact.variables <= keys]
    said += [
        sort.evidence.fact for key, sort in situation.sorts.items() if key in keys and sort.name == "number"
    ]
    return any(map(_ALLOWS_NEGATIVES.search, said)) or not situation.declared.free.keys().isdisjoint(keys)


def _of_a_symbol(name: Name, situation: Situation) -> Iterator[str]:
    letter, symbol = stem(name.letter.text), situation.symbols.get(name.key)
    if name.brackets or (symbol and symbol.is_random):
        if letter in ("N", "T", "n") and name.indices:  # how often an arm is pulled
            yield rf"{name.latex} \ge 0"
    elif name.is_plain and is_usually(Custom.COUNT, letter):
        yield rf"{name.latex} \ge 1"
    elif is_usually(Custom.COUNT | Custom.POSITIVE, letter) and not _may_have_any_sign(name, situation):
        yield f"{name.latex} > 0"
        if is_usually(Custom.SMALL, letter) and not (symbol and symbol.has_range):
            yield f"{name.latex} < 1"


def _may_have_any_sign(name: Name, situation: Situation) -> bool:
    """An estimate may. With an index, so may a letter for noise or a dual variable, or a random sign under a mean."""
    letter = stem(name.letter.text)
    is_a_sign = is_usually(Custom.SIGN, letter) and has_a_mean(situation.claim)
    is_signed = bool(name.indices) and (is_a_sign or is_usually(Custom.SIGNED_FAMILY, letter))
    return is_signed or is_estimate(name.letter.text)


def _of_a_part(part: Tree) -> Iterator[str]:
    """A symbol or a difference below a bar, the logarithm of a count, and the ends of the integral of a tail."""
    if part.kind == "command" and part.text == r"\frac" and len(part.args) == 2:
        below = part.args[1]
        for factor in below.args if below.kind == "row" else [below]:
            inner = factor.args[0] if factor.is_group("(") and factor.args else factor
            if inner.kind in ("letter", "beside") or (inner.kind == "add" and "-" in inner.latex):
                yield f"{inner.latex} > 0"
    elif part.kind == "function" and part.text in ("log", "ln") and not part.sup:
        # A count that is only the limit of a sum says nothing of the sign.
        has_a_sum = any(inner.kind == "operator" for inner in part.subtrees())
        if not has_a_sum and any(is_usually(Custom.COUNT, key.rstrip("_")) for key in keys_in(part.nodes)):
            yield rf"{part.latex} \ge 0"
    elif part.kind == "operator" and part.text == "integral" and part.sup and part.sup.latex == r"\infty":
        variables = (event.args[0] for event in part.args[0].subtrees() if event.signs in ((">",), (r"\ge",)))
        yield from (rf"{end.latex} \ge 0" for end in (*variables, part.sub) if end and end.kind == "letter")
