r"""Whether a symbol is fixed under a mean, where the text does not say.

There are three questions, and `dependence.py` asks each in its own case:

- `is_fixed_by_custom`: under an ordinary mean. A proof may rest on the answer, so only a firm custom counts.
- `looks_fixed`: the same, for a step that failed and is given the benefit of the doubt. It is never `proved`.
- `may_be_chosen_from`: under a mean over one family, such as `\mathbb{E}_\sigma`, which leaves all else as it is.
"""

from dataclasses import replace

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.hidden_variables import defined_keys, keys_behind
from occam_sym.reader.elaboration.place import Draw
from occam_sym.reader.layout.nodes import Node, spell
from occam_sym.reader.meaning.facts import MEASURABLE, evidence
from occam_sym.reader.meaning.letters import (
    Custom,
    is_capital,
    is_estimate,
    is_usually,
    is_usually_a_set,
    stem,
)
from occam_sym.reader.meaning.names import Name, key_of, keys_in
from occam_sym.reader.meaning.properties import POINTS
from occam_sym.reader.notation.syntax import Tree

_PARAMETERS = Custom.PARAMETER | Custom.COEFFICIENT | Custom.COUNT | Custom.POSITIVE | Custom.OF_A_MODEL


def may_be_chosen_from(state: Elaborating, name: Name, family: str) -> bool:
    """Whether it may be a function of the family, as a maximiser or an estimate is."""
    symbol = state.symbol(name.key)
    is_computed = any(stem(key.rstrip("_")) == family for key in keys_behind(state, name.key))
    is_marked = is_estimate(name.letter.text) or "*" in name.head or r"\star" in name.head
    is_marked |= symbol.may_depend_on_data
    if is_computed or is_marked or (symbol.is_particular and name.key not in defined_keys(state)):
        return True
    # Words can make any letter a function of the signs, so only the sample and the parameters are surely not.
    letter, sort = name.letter.text, state.situation.sorts.get(name.template)
    is_data = bool(name.arguments) and is_usually(Custom.DATA, stem(letter))
    is_a_parameter = is_usually_a_set(letter) or name.key in state.situation.habits.display.sets
    is_a_parameter |= name.is_plain and is_usually(Custom.PARAMETER | Custom.COUNT | Custom.POSITIVE, letter)
    is_given = symbol.fixed is not None or (
        sort is not None and sort.evidence.basis in ("declared", "stated")
    )
    if is_data or is_a_parameter or is_given:
        return False
    return not (state.choices.fixes_parameters and take_as_fixed(state, name))


def looks_fixed(state: Elaborating, name: Name, draw: Draw, is_outside: bool) -> bool:
    """Whether the mean would still be of something if `name` were no part of what it draws."""
    letter, claim = stem(name.letter.text), state.situation.claim
    symbol = state.symbol(name.key)
    behind = (key.rstrip("_") for key in keys_behind(state, name.key))
    if (
        (symbol.is_particular and name.key not in defined_keys(state))
        or symbol.is_random
        or any(is_usually(Custom.RANDOM, stem(key)) for key in behind)
    ):
        return False
    written = {stem(part.text) for part in claim.subtrees() if part.kind == "letter" and part.sub}
    if draw.letters & written:  # what is drawn is written out, so nothing else hides it
        return True
    if is_usually(Custom.RANDOM, letter) and not is_usually_a_set(name.letter.text):
        return False
    is_a_parameter = is_usually_a_set(name.letter.text) or (name.is_plain and is_usually(_PARAMETERS, letter))
    others = (part for part in claim.subtrees() if part.kind == "letter" and part.text != name.letter.text)
    is_another_drawn = any(
        state.symbol(key_of(other.node)).is_random
        or is_usually(Custom.RANDOM, stem(other.text))
        or _is_a_sign(other.node)
        for other in others
    )
    return (
        is_outside
        or is_a_parameter
        or (is_another_drawn and not _is_a_sign(replace(name.letter, text=letter)))
    )


def _is_a_sign(letter: Node) -> bool:
    return letter.sub is not None and is_usually(Custom.SIGN, letter.text)


def take_as_fixed(state: Elaborating, name: Name) -> bool:
    """Note the symbol as fixed. Return False if it stands alone under a mean, and so cannot be."""
    if name.template in state.known.varying:
        return False
    fact = f"{spell(name.nodes[:1])} is fixed"
    if state.in_claim:
        state.sorts_used.setdefault(fact, evidence(fact, name.letter.at, "customary"))
    state.guessed.append(name.template)
    return True


def _has_a_shape(state: Elaborating, name: Name) -> bool:
    """Whether the function is supposed to be convex, Lipschitz or the like."""
    hypotheses = state.situation.hypotheses
    return any(name.key in fact.keys and POINTS["<x>"] in fact.variables for fact in hypotheses)


def _ends_a_family(state: Elaborating, letter: str) -> bool:
    r"""Whether the letter is the last index of a family, as N is in `X_1, \dots, X_N`."""
    guards = (guard.formula for fact in state.situation.hypotheses for guard in fact.guards)
    return any(tree and tree.signs == (r"\le", r"\le") and tree.args[2].latex == letter for tree in guards)


def _is_a_time(state: Elaborating, letter: str) -> bool:
    """Whether it is an index of a process or a filtration in the step."""
    known = {key for fact in state.situation.hypotheses if fact.property == MEASURABLE for key in fact.keys}
    members = (part for part in state.situation.claim.subtrees() if part.kind == "letter" and part.sub)
    return is_usually(Custom.INDEX, letter) and any(
        key_of(member.node) in known and member.sub and member.sub.latex == letter for member in members
    )


def sample_letters(state: Elaborating) -> set[str]:
    """The letters of the families that are said to be independent."""
    stated = (fact.keys for fact in state.situation.hypotheses if fact.property == "independent")
    return {key[:-1] for keys in stated for key in keys if key.endswith("_")}


def _is_the_mean_in(fact: Tree, name: Name) -> bool:
    if fact.signs == (r"\sim",):
        return fact.args[1].latex == rf"\mathrm{{Bernoulli}}({name.latex})"
    return fact.signs == ("=",) and fact.args[0].text == "mean" and fact.args[1].latex == name.latex


def _goes_with_a_sample(state: Elaborating, name: Name) -> bool:
    r"""Whether it is the mean of an independent family, or the \ell or the class of h in `\ell(h, Z_i)`."""
    letter, symbol, situation = name.letter.text, state.symbol(name.key), state.situation
    samples = sample_letters(state)
    is_chosen = symbol.is_particular and letter != r"\ell"
    if not samples or name.indices or is_chosen or letter in samples:
        return False
    if any(_is_the_mean_in(fact.formula, name) for fact in situation.hypotheses if fact.formula):
        return True
    trees = (situation.claim, *(definition.value for definition in situation.definitions))
    calls = [
        call
        for tree in trees
        for call in tree.subtrees()
        if call.kind == "beside" and call.args[0].is_plain_letter and call.args[1].is_group("(")
        if any(key.endswith("_") and key[:-1] in samples for key in keys_in(call.args[1].nodes))
    ]
    if not name.brackets:
        return bool(calls) and letter.startswith(r"\mathcal")
    # A hypothesis may have been chosen from the sample, so only a loss or a function with a signature is fixed.
    signatures = (fact.evidence.fact for fact in situation.hypotheses)
    is_given = letter == r"\ell" or any(said.startswith(f"{letter}:") for said in signatures)
    return is_given and any(call.args[0].latex == letter for call in calls)


def _is_weighted_by_signs(state: Elaborating, name: Name) -> bool:
    r"""Whether it is the x_i of `\sum_i \sigma_i x_i`, where the text says only in which space it lies."""
    symbol, samples = state.symbol(name.key), sample_letters(state)
    is_plain = name.letter.text.islower() and bool(name.indices) and not name.brackets
    is_chosen = symbol.is_random or symbol.is_particular or symbol.may_depend_on_data or symbol.depends_on
    has_only_signs = bool(samples) and all(is_usually(Custom.SIGN, letter) for letter in samples)
    return is_plain and has_only_signs and symbol.is_introduced and symbol.has_range and not is_chosen


def _is_a_stated_bound(state: Elaborating, name: Name) -> bool:
    r"""Whether it is the B of "$|X_t| \le B$, where $B > 0$", of which the text says nothing else."""
    symbol, said = state.symbol(name.key), [f.formula for f in state.situation.hypotheses if f.formula]
    is_chosen = symbol.is_random or symbol.is_particular or symbol.may_depend_on_data or symbol.depends_on
    bounds = [tree for tree in said if tree.signs == (r"\le",) and tree.args[1].latex == name.latex]
    is_of_a_variable = any(
        state.symbol(key).is_random for tree in bounds for key in keys_in(tree.args[0].nodes)
    )
    is_positive = any(tree.signs == (">",) and name.key in keys_in(tree.args[0].nodes) for tree in said)
    return is_of_a_variable and is_positive and is_usually(Custom.POSITIVE, name.latex) and not is_chosen


def is_fixed_by_custom(state: Elaborating, name: Name, draw: Draw, is_outside: bool) -> bool:
    letter, symbol = name.letter.text, state.symbol(name.key)
    is_defined = name.key in defined_keys(state)
    if name.template in state.known.varying or is_estimate(letter):
        return False
    if draw.kind == "named" and is_outside:
        # Outside its mean the drawn variable has no value, so nothing there can depend on it.
        return not (is_usually(Custom.POSTERIOR, letter) and is_capital(draw.label))
    if draw.kind == "sample" and not is_defined and _goes_with_a_sample(state, name):
        return True
    if is_outside and name.brackets and not name.indices and not is_defined and _has_a_shape(state, name):
        return not symbol.is_particular
    is_constant = not name.brackets and all(index.kind == "number" for index in name.indices)
    is_weight = (
        not name.brackets and is_usually(Custom.PARAMETER | Custom.COEFFICIENT, letter) and not is_defined
    )
    if is_weight and is_outside and name.indices and draw.kind == "sample":
        return not is_usually(Custom.RANDOM | Custom.SMALL, letter)
    if draw.kind == "sample" and not is_defined and _is_weighted_by_signs(state, name):
        return True
    if not is_constant or is_defined:
        return False
    if draw.kind == "sample" and _is_a_stated_bound(state, name):
        return True
    is_an_array = name.is_plain and name.template in state.known.opened
    if (
        draw.is_level
        and is_outside
        and (symbol.has_range or is_an_array)
        and not is_usually(Custom.RANDOM, letter)
    ):
        return True  # outside its integral or limit, the variable has no value
    if draw.kind == "moving":
        return is_usually(Custom.PARAMETER | Custom.COEFFICIENT, letter) or symbol.fixed is not None
    if _is_a_time(state, letter) and not symbol.is_particular:
        return True
    if is_weight and state.known.surroundings[name.template] == {frozenset()}:  # only a bound in some fact
        return True
    is_an_optimum = name.head.endswith(("^{*}", r"^{\star}", "^*"))
    is_a_class = letter.startswith(r"\mathcal") or (
        name.key in state.situation.habits.display.sets and letter != "S"  # which is mostly the sample
    )
    if is_outside and (is_a_class or is_an_optimum or _ends_a_family(state, letter)):
        return True
    is_count = (
        (letter.islower() or is_outside)
        and len(letter) == 1
        and name.key in state.situation.habits.section.counts
    )
    is_parameter = is_count or is_usually(Custom.PARAMETER, letter)
    if is_parameter and is_usually(Custom.INDEX | Custom.COUNT, letter):
        return not symbol.is_particular or is_outside
    has_range = symbol.has_range and not is_usually(Custom.RANDOM, letter)
    return (is_outside and (is_parameter or has_range)) or (is_parameter and has_range)
