"""The draws that a symbol depends on besides its written arguments."""

from collections.abc import Sequence

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.fixed_symbols import (
    is_fixed_by_custom,
    looks_fixed,
    may_be_chosen_from,
    take_as_fixed,
)
from occam_sym.reader.elaboration.place import SAMPLE_DRAW, Draw, Place
from occam_sym.reader.meaning.facts import evidence
from occam_sym.reader.meaning.letters import (
    Custom,
    is_capital,
    is_estimate,
    is_usually,
    stem,
)
from occam_sym.reader.meaning.names import Name
from occam_sym.terms.term import Term

_MEANS = ("sample", "named", "unnamed")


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
        return may_be_chosen_from(state, name, draw.family)
    if stem(letter) in draw.letters and not name.brackets:
        is_of_the_law = draw.kind == "unnamed" and is_usually(Custom.OF_A_MODEL, stem(letter))
        return not (is_of_the_law and state.choices.fixes_parameters and take_as_fixed(state, name))
    said_fixed = None if symbol.may_depend_on_data else symbol.fixed
    if draw.kind in _MEANS and (fixed := state.declared.fixed.get(name.template) or said_fixed):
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
    if is_fixed_by_custom(state, name, draw, is_outside):
        fact = f"{name.latex} is {'constant' if draw.kind == 'moving' else 'fixed'}"
        state.sorts_used.setdefault(
            fact, evidence(fact, name.letter.at, "inferred" if is_outside else "customary")
        )
        state.guessed.append(name.template)
        return False
    if is_estimate(letter):
        return True
    if state.choices.fixes_parameters and looks_fixed(state, name, draw, is_outside):
        return not take_as_fixed(state, name)
    if is_outside or (name.is_plain and is_usually(Custom.PARAMETER | Custom.COEFFICIENT, letter)):
        state.loose.setdefault(name.template, name.latex)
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
