"""What papers leave unsaid: a count is at least 1, a rate is positive, weights add up to 1, a sum is not empty.

No proof is given these. They let a step be tested, and be `conditional` on them.
"""

import re
from collections.abc import Iterator

from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.letters import Custom, is_bold, is_usually, stem
from occam_sym.reader.meaning.names import Name, bound_letters, free_letters, keys_in, name_of, symbol_in
from occam_sym.reader.meaning.own_means import fair_signs
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.syntax import Tree

_MAY_BE_NEGATIVE = re.compile(r"-|\\pm|(<|\\le)0$|\\mathbb\{[RZ]\}$|\breal")


def unsaid_facts(situation: Situation) -> list[Fact]:
    """Of the symbols of the step and of the definitions that it names."""
    claim, own = situation.claim, keys_in(situation.claim.nodes)
    trees = [claim, *(definition.value for definition in situation.definitions if definition.name.key in own)]
    defined = {definition.name.key for definition in situation.definitions}
    names = {
        name.latex: name for tree in trees for name in _names(tree, situation) if name.key not in defined
    }
    sums = [part for part in claim.subtrees() if part.kind == "operator" and part.text in ("sum", "product")]
    found = [
        *(latex for name in names.values() for latex in _ranges(name, situation)),
        *(latex for total in sums for latex in _of_a_sum(total, situation)),
    ]
    facts = [_fact(latex, situation) for latex in dict.fromkeys(found)]
    return [*facts, *(fact for name in names.values() for fact in _random_signs(name, situation))]


def _fact(latex: str, situation: Situation) -> Fact:
    at, habits = situation.claim.at, situation.habits
    return Fact(parsed(latex, habits, at), habits, evidence(latex, at, "customary"))


def _of_a_sum(total: Tree, situation: Situation) -> Iterator[str]:
    below, above, free = total.sub, total.sup, free_letters(situation.claim)
    if below is None:
        return
    if below.signs == ("=",) and above and set() < free_letters(above) | free_letters(below.args[1]) <= free:
        yield rf"{above.latex} \ge {below.args[1].latex}"
    if below.signs == (r"\in",) and (members := re.fullmatch(r"\\mathcal\{(\w)\}", below.args[1].latex)):
        size = "K" if members[1] == "A" and "A" not in free else members[1]
        yield from [f"|{members[0]}| = {size}"] * (size in free)
    for name in _names(total.args[0], situation) if total.text == "sum" else ():
        is_summed = any(argument.latex in bound_letters(total) for argument in name.arguments)
        is_over_time = bool(bound_letters(total) & {"t"})
        if is_usually(Custom.DENSITY | Custom.POSTERIOR | Custom.POLICY, stem(name.letter.text)):
            yield from [rf"{name.latex} \ge 0", f"{spell(total.nodes[:1])} {name.latex} = 1"] * (
                is_summed and not is_over_time
            )


def _random_signs(name: Name, situation: Situation) -> Iterator[Fact]:
    """Under a mean, a `\\sigma_i` of which nothing is said is a Rademacher variable."""
    is_described = any(
        name.key in fact.keys for fact in situation.hypotheses if fact.property == "independent"
    )
    is_a_member = len(name.arguments) == 1 and is_usually(
        Custom.INDEX, name.indices[0].latex if name.indices else ""
    )
    has_a_mean = any(part.text in ("mean", "probability") for part in situation.claim.subtrees())
    if has_a_mean and not is_described and is_a_member and is_usually(Custom.SIGN, name.letter.text):
        yield from fair_signs(f"{name.letter.text}_i", situation.claim, situation.habits)


def _names(tree: Tree, situation: Situation, bound: frozenset[str] = frozenset()) -> Iterator[Name]:
    """The symbols that are computed with. One that is only an index or an argument needs no range."""
    bound |= bound_letters(tree)
    name = name_of(tree, situation.habits) if tree.kind == "letter" else symbol_in(tree, situation.habits)
    if name and name.latex not in bound:
        yield name
    parts = tree.parts if name is None else [name.power] if name.power else []
    for part in parts:
        yield from _names(part, situation, bound)


def _ranges(name: Name, situation: Situation) -> Iterator[str]:
    letter, symbol = stem(name.letter.text), situation.symbols.get(name.key)
    sort = situation.sorts.get(name.template)
    said = [f.evidence.fact for f in situation.hypotheses if f.keys - f.variables == {name.key}]
    said += [sort.evidence.fact] if sort else []
    is_a_number = (sort is None or sort.name == "number") and not is_bold(name.letter.text)
    is_a_number &= name.key not in situation.habits.section.arrays and r"\mathcal" not in name.letter.text
    if not is_a_number or name.latex in situation.declared.free or any(map(_MAY_BE_NEGATIVE.search, said)):
        return
    if name.brackets or (symbol and symbol.is_random):
        yield from [rf"{name.latex} \ge 0"] * (
            letter in "NTn" and bool(name.indices)
        )  # how often an arm is pulled
    elif name.is_plain and is_usually(Custom.COUNT, letter):
        yield rf"{name.latex} \ge 1"
    elif is_usually(Custom.COUNT | Custom.POSITIVE, letter) and not (name.indices and letter in _SIGNS):
        yield f"{name.latex} > 0"
        if is_usually(Custom.SMALL, letter) and not (symbol and symbol.has_range):
            yield f"{name.latex} < 1"


# With an index, these are as often random signs, noise or dual variables.
_SIGNS = (r"\sigma", r"\epsilon", r"\varepsilon", r"\alpha", r"\beta", "c", "t", "m", "M", "R", "G", "D", "H")
