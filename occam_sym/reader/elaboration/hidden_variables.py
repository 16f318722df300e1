r"""The bound variables that a symbol depends on without showing them, as `c` does on i after "let $c = 2i$"."""

from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.place import Place
from occam_sym.reader.meaning.letters import (
    stem,
)
from occam_sym.reader.meaning.names import Name


def hidden_variables(state: Elaborating, name: Name, place: Place) -> list[str]:
    r"""The bound variables that `name` may depend on without showing it, as they are written.

    `w_{ij}` is an entry of a bound W, `f'` goes with a bound f, `c` depends on i if the text says `c = 2i`, and
    the label of `x_{\mathrm{i}}` may be a bound index.
    """
    is_free = state.choices.fixes_parameters and name.is_plain
    behind = (
        set() if is_free and name.key not in defined_keys(state) else _letters_behind(state, name.key, set())
    )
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


def defined_keys(state: Elaborating) -> set[str]:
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


def keys_behind(state: Elaborating, key: str) -> set[str]:
    """What the symbol is defined from, or described with."""
    definitions = (definition for definition in state.situation.definitions if definition.name.key == key)
    return _letters_behind(state, key, set()).union(*(definition.keys for definition in definitions))
