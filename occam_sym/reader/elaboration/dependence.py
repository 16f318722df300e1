"""What a symbol depends on besides its written arguments: draws, and variables behind its definition."""

from collections.abc import Sequence
from dataclasses import replace

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import SAMPLE_DRAW, Draw, Place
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
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.term import Term

_MEANS = ("sample", "named", "unnamed")
_PARAMETERS = Custom.PARAMETER | Custom.COEFFICIENT | Custom.COUNT | Custom.POSITIVE | Custom.OF_A_MODEL


def hidden_variables(state: Elaborating, name: Name, place: Place) -> list[str]:
    r"""The bound variables that `name` may depend on without showing it, as they are written.

    `w_{ij}` is an entry of a bound W, `f'` goes with a bound f, `c` depends on i if the text says `c = 2i`, and
    the label of `x_{\mathrm{i}}` may be a bound index.
    """
    is_free = state.choices.fixes_parameters and name.is_plain
    behind = set() if is_free and name.key not in _defined(state) else _letters_behind(state, name.key, set())
    own, labels = stem(name.letter.text.rpartition(" ")[2]), _label_letters(name)
    found = []
    for written, binding in place.bindings.items():
        is_whole = not name.is_plain and binding.kind != "counter" and "_" not in written
        is_entry = bool(name.indices) and stem(written).lower() == own and not name.brackets
        is_derived = (
            name.letter.text != written and name.letter.text.rpartition(" ")[2].rstrip("'") == written
        )
        is_part = is_whole and (is_entry or (stem(written) == own and (bool(name.indices) or is_derived)))
        # The iterate `w_t` is no entry of the comparator `w^*`.
        is_part &= "*" not in written or "*" in name.head
        is_part &= not (state.choices.fixes_parameters and name.latex.endswith(("_t", "_{t+1}", "_{t-1}")))
        is_derivative = (
            is_derived and name.is_plain and binding.kind == "element" and written in _moving(place)
        )
        if written in behind or written in labels or is_part or is_derivative:
            found.append(written)
    return sorted(found)


def _defined(state: Elaborating) -> set[str]:
    return {definition.name.key for definition in state.situation.definitions}


def _moving(place: Place) -> set[str]:
    return {draw.label for draw in place.draws if draw.kind == "moving"}


def _label_letters(name: Name) -> set[str]:
    scripts = [*(name.letter.sub or []), *(name.letter.sup or [])]
    words = [word for node in scripts if node.kind in ("name", "text") for word in node.text.split()]
    return {letter for word in words if len(word) < 3 for letter in word}


def _letters_behind(state: Elaborating, key: str, seen: set[str]) -> set[str]:
    seen.add(key)
    found = set(state.symbol(key).depends_on)
    for definition in state.situation.definitions:
        if definition.name.key == key:
            found |= definition.free_letters
            for other in definition.keys - seen:
                found |= _letters_behind(state, other, seen) - definition.parameters
    return found


def draws_of(state: Elaborating, name: Name, arguments: Sequence[Term], place: Place) -> list[Draw]:
    """The draws around `name` that it may depend on."""
    if state.surveys:
        state.known.surroundings[name.template].add(_labels(place.draws))
    # The X of `\int \Pr[X > t] dt` is one random variable for every t.
    is_drawn = SAMPLE_DRAW in place.draws and (
        bool(name.brackets) or is_usually(Custom.RANDOM, name.letter.text)
    )
    draws = [draw for draw in place.draws if not (is_drawn and draw.is_level)]
    own = [draw for draw in draws if draw.family == stem(name.letter.text) and not name.brackets]
    found = own or [draw for draw in draws if _may_depend(state, name, arguments, draw)]
    if found and state.in_claim:
        state.worlds[tuple(found)] = None
    return found


def _labels(draws: Sequence[Draw]) -> frozenset[Draw]:
    """The draws without their variables, which are new at each reading."""
    return frozenset(Draw(Term("True"), draw.kind, draw.label) for draw in draws if not draw.is_at_hand)


def _may_depend(state: Elaborating, name: Name, arguments: Sequence[Term], draw: Draw) -> bool:
    letter, symbol = name.letter.text, state.symbol(name.key)
    if name.latex in draw.held:
        return False
    if _is_held(state, name, draw):
        return False
    if draw.family:
        return _may_be_chosen_from(state, name, draw.family)
    if stem(letter) in draw.letters and not name.brackets:
        is_of_the_law = draw.kind == "unnamed" and is_usually(Custom.OF_A_MODEL, stem(letter))
        return not (is_of_the_law and state.choices.fixes_parameters and _taken_for_fixed(state, name))
    if draw.kind in _MEANS and (fixed := state.declared.fixed.get(name.template) or symbol.fixed):
        state.sorts_used.setdefault(fixed.fact, fixed)
        return False
    if name.is_plain and letter in state.declared.indices:
        return False
    is_random = symbol.is_random or name.template in state.declared.random
    if draw.kind in ("named", "moving") and any(draw.variable.name in a.free for a in arguments):
        # Where the variable is written, it is not also hidden. An estimate at `h_S` still depends on S itself.
        return is_estimate(letter) and draw.variable not in arguments
    if draw.kind == "named" and _goes_with_a_copy(state, name, draw):
        fact = f"{name.latex} does not depend on {draw.label}"
        state.sorts_used.setdefault(fact, evidence(fact, name.letter.at, "customary"))
        return False
    is_outside = any(_is_outside(draw, around) for around in state.known.surroundings[name.template])
    is_one_point = draw.kind == "named" and not is_capital(draw.label)  # and no sample, on which much depends
    if is_random and draw.kind in _MEANS and not (is_one_point and is_outside):
        return True
    if name.template in state.choices.fixed:
        return False
    if symbol.may_depend_on_data and draw.kind in _MEANS and not is_one_point:
        if not is_estimate(letter):
            state.loose.setdefault(name.template, name.latex)
        return True
    if _is_guessed_fixed(state, name, draw, is_outside):
        fact = f"{name.latex} is {'constant' if draw.kind == 'moving' else 'fixed'}"
        state.sorts_used.setdefault(
            fact, evidence(fact, name.letter.at, "inferred" if is_outside else "customary")
        )
        state.guessed.append(name.template)
        return False
    if is_estimate(letter):
        return True
    if state.choices.fixes_parameters and _looks_fixed(state, name, draw, is_outside):
        return not _taken_for_fixed(state, name)
    if is_outside or (name.is_plain and is_usually(Custom.PARAMETER | Custom.COEFFICIENT, letter)):
        state.loose.setdefault(name.template, name.latex)
    return True


def _may_be_chosen_from(state: Elaborating, name: Name, family: str) -> bool:
    """Whether it may be a function of the family, as a maximiser or an estimate is."""
    symbol = state.symbol(name.key)
    is_computed = any(stem(key.rstrip("_")) == family for key in _keys_behind(state, name.key))
    is_marked = is_estimate(name.letter.text) or "*" in name.head or r"\star" in name.head
    is_marked |= symbol.may_depend_on_data
    if is_computed or is_marked or (symbol.is_particular and name.key not in _defined(state)):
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
    return not (state.choices.fixes_parameters and _taken_for_fixed(state, name))


def _keys_behind(state: Elaborating, key: str) -> set[str]:
    """What the symbol is defined from, or described with."""
    definitions = (definition for definition in state.situation.definitions if definition.name.key == key)
    return _letters_behind(state, key, set()).union(*(definition.keys for definition in definitions))


def _looks_fixed(state: Elaborating, name: Name, draw: Draw, is_outside: bool) -> bool:
    """Whether the mean would still be of something if `name` were no part of what it draws."""
    letter, claim = stem(name.letter.text), state.situation.claim
    symbol = state.symbol(name.key)
    behind = (key.rstrip("_") for key in _keys_behind(state, name.key))
    if (
        (symbol.is_particular and name.key not in _defined(state))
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


def _taken_for_fixed(state: Elaborating, name: Name) -> bool:
    if name.template in state.known.varying:
        return False
    fact = f"{spell(name.nodes[:1])} is fixed"
    if state.in_claim:
        state.sorts_used.setdefault(fact, evidence(fact, name.letter.at, "customary"))
    state.guessed.append(name.template)
    return True


def _goes_with_a_copy(state: Elaborating, name: Name, draw: Draw) -> bool:
    """Under a draw of S, a function of its copy S' is free of S, and so is a prior under the draw of S'."""
    copy = draw.label + "'"
    if not any(other.label == copy for around in state.known.surroundings[name.template] for other in around):
        return False
    if state.symbol(name.key).is_random or name.template in state.declared.random:
        return False
    laws = (part.args[1] for part in state.situation.claim.subtrees() if part.signs == (r"\sim",))
    is_a_prior = name.latex in ("P", r"\pi") and any(law.latex == name.latex for law in laws)
    return is_a_prior or any(argument.latex == copy for argument in name.arguments)


def _ends_a_family(state: Elaborating, letter: str) -> bool:
    r"""Whether the letter is the last index of a family, as N is in `X_1, \dots, X_N`."""
    guards = (guard.formula for fact in state.situation.hypotheses for guard in fact.guards)
    return any(tree and tree.signs == (r"\le", r"\le") and tree.args[2].latex == letter for tree in guards)


def _is_held(state: Elaborating, name: Name, draw: Draw) -> bool:
    """Whether a draw leaves the symbol fixed. In `E_z[f(z) - E_{z'}[f(z')]]`, the inner mean draws z' alone."""
    letter = name.letter.text
    if not draw.only or letter in draw.only or is_estimate(letter):
        return False
    return any(
        all(other.label != draw.label for other in around)
        for around in state.known.surroundings[name.template]
    )


def _is_outside(draw: Draw, around: frozenset[Draw]) -> bool:
    if draw.kind in ("named", "moving"):
        return all(other.label != draw.label for other in around)
    return all(other.kind == "moving" for other in around)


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


def _is_guessed_fixed(state: Elaborating, name: Name, draw: Draw, is_outside: bool) -> bool:
    letter, symbol = name.letter.text, state.symbol(name.key)
    is_defined = name.key in _defined(state)
    if name.template in state.known.varying or is_estimate(letter):
        return False
    if draw.kind == "named" and is_outside:
        # Outside its mean the drawn variable has no value, so nothing there can depend on it.
        return not (is_usually(Custom.POSTERIOR, letter) and is_capital(draw.label))
    if draw.kind == "sample" and not is_defined and _goes_with_a_sample(state, name):
        return True
    is_constant = not name.brackets and all(index.kind == "number" for index in name.indices)
    is_weight = (
        not name.brackets and is_usually(Custom.PARAMETER | Custom.COEFFICIENT, letter) and not is_defined
    )
    if is_weight and is_outside and name.indices and draw.kind == "sample":
        return not is_usually(Custom.RANDOM | Custom.SMALL, letter)
    if not is_constant or is_defined:
        return False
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
