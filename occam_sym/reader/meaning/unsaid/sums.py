"""What the way of writing a sum or an extremum suggests of its range, its weights and the letters beside it."""

import re
from collections.abc import Iterator

from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning.letters import Custom, is_usually, stem
from occam_sym.reader.meaning.names import bound_letters, free_letters
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.meaning.unsaid.uses import all_names, computed_with
from occam_sym.reader.notation.syntax import Tree

_MOST_RESULTS = 4  # whose operators are looked at, besides the step's own


def usual(situation: Situation) -> Iterator[str]:
    claim = situation.claim
    results = [
        fact.formula for fact in situation.results[:_MOST_RESULTS] if fact.formula and not fact.property
    ]
    for tree in (claim, *results):
        for operator in (part for part in tree.subtrees() if part.kind == "operator" and part.sub):
            yield from _memberships(operator, situation)
            if tree is claim and operator.text in ("sum", "product"):
                yield from _of_its_range(operator, free_letters(claim))
            if tree is claim and operator.text == "sum":
                yield from _of_its_weights(operator, situation)


def _memberships(operator: Tree, situation: Situation) -> Iterator[str]:
    """A letter that stands where the bound variable stands is in its range, as the k of `x_k` beside a sum of `x_i`."""
    below, above, claim, habits = operator.sub, operator.sup, situation.claim, situation.habits
    if not (below and below.signs and below.args[0].is_plain_letter):
        return
    x, body = below.args[0].latex, operator.args[0]
    places = {
        (name.template, position)
        for name in all_names(body, habits)
        for position, argument in enumerate(name.arguments)
        if argument.latex == x
    }
    members = [
        argument
        for name in all_names(claim, habits)
        for position, argument in enumerate(name.arguments)
        if (name.template, position) in places
    ]
    members += [part.args[0] for part in body.subtrees() if part.signs == ("=",) and part.args[1].latex == x]
    for member in members:
        is_bound = member.is_plain_letter and member.latex not in free_letters(claim)
        if member.kind != "letter" or member.latex == x or is_bound:
            continue
        if below.signs == (r"\in",):
            yield rf"{member.latex} \in {below.args[1].latex}"
        elif below.signs == ("=",) and above and member.latex != above.latex:
            yield rf"{below.args[1].latex} \le {member.latex} \le {above.latex}"
            yield rf"{member.latex} \in \mathbb{{Z}}"


def _of_its_range(total: Tree, free: frozenset[str]) -> Iterator[str]:
    r"""It is not empty. `\mathcal{S}` has S members, and the arms `\mathcal{A}` may have K."""
    below, above = total.sub, total.sup
    if below and below.signs == ("=",) and above:
        if set() < free_letters(above) | free_letters(below.args[1]) <= free:
            yield rf"{above.latex} \ge {below.args[1].latex}"
    elif (
        below
        and below.signs == (r"\in",)
        and (members := re.fullmatch(r"\\mathcal\{(\w)\}", below.args[1].latex))
    ):
        size = "K" if members[1] == "A" and "A" not in free else members[1]
        if size in free:
            yield f"|{members[0]}| = {size}"


def _of_its_weights(total: Tree, situation: Situation) -> Iterator[str]:
    """A letter for a distribution adds up to 1, but not over the rounds t."""
    variables = bound_letters(total)
    for name in computed_with(total.args[0], situation.habits) if "t" not in variables else ():
        is_a_law = is_usually(Custom.DENSITY | Custom.POSTERIOR | Custom.POLICY, stem(name.letter.text))
        if is_a_law and any(argument.latex in variables for argument in name.arguments):
            yield rf"{name.latex} \ge 0"
            yield f"{spell(total.nodes[:1])} {name.latex} = 1"
