"""A failing instance and a change of the source, in the author's notation."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from occam_sym.checking.paper.slips.edits import Kind
from occam_sym.checking.paper.slips.source import Change
from occam_sym.search.refuter.trial.wording import Entry, Failure

_MOST_SYMBOLS, _MOST_VALUES = 10, 9


def instance_of(failure: Failure, atoms: Mapping[str, str], names: Collection[str]) -> str:
    """Such as `n = 2, x_i = (1, 3): 4 against 8`. A family's values are listed in the order of their indices."""
    families: dict[str, list[Entry]] = defaultdict(list)
    for entry in failure.entries:
        if entry.name in names or entry.name == "Pr":
            families[entry.name].append(entry)
    latex = {"Pr": r"\Pr(\omega)", "dim": r"\text{dimension}", **atoms}
    values = [_family(latex.get(name, name), entries) for name, entries in families.items() if name]
    return at_values(values, failure.sides)


def at_values(values: Sequence[str], sides: Sequence[str] | None) -> str:
    return ": ".join(filter(None, [_listed(values, _MOST_SYMBOLS), " against ".join(sides or ())]))


def _family(latex: str, entries: Sequence[Entry]) -> str:
    if not entries[0].arguments:
        return f"{latex} = {entries[0].value}"
    if len(entries) > 1 and len({entry.value for entry in entries}) == 1:
        return f"{latex} = {entries[0].value} throughout"
    varying = [
        set(column) for column in zip(*(e.arguments for e in entries), strict=False) if len(set(column)) > 1
    ]
    if varying and all(re.fullmatch(r"(omega)?\d+", argument) for column in varying for argument in column):
        return f"{latex} = ({_listed([entry.value for entry in entries], _MOST_VALUES)})"
    if not varying and "(" not in latex:
        return f"{latex} = {entries[0].value}"
    head = re.split(r"\\left\(|\(", latex)[0] or latex
    calls = [f"{head}({', '.join(entry.arguments)}) = {entry.value}" for entry in entries]
    return _listed([call.replace("omega", r"\omega_") for call in calls], _MOST_VALUES // 2)


def _listed(items: Sequence[str], most: int) -> str:
    return ", ".join([*items[:most], *[r"\dots"] * (len(items) > most)])


def message_of(kind: Kind, change: Change, source: str) -> str:
    old, new = " ".join(source[change.start : change.end].split()), " ".join(change.text.split())
    if not new:
        return f"{old} should not be there"
    if old:
        return f"the sign should be {new}" if new in "+-" else f"{old} should be {new}"
    if kind in ("factor", "constant", "missing") and new[0] not in "+-":
        return f"a factor {new} is missing"
    return {"-": "a minus sign is missing", "^2": "a square is missing"}.get(new, f"{new} is missing")
