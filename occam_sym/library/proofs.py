"""The stored proofs. An ordinary start reads only their index, and cites each lemma by its statement."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from occam_sym.kernel.axioms import axiom
from occam_sym.kernel.certificate import assemble
from occam_sym.kernel.logic import cite
from occam_sym.kernel.theorem import Theorem
from occam_sym.library.entry import Entry
from occam_sym.library.statements import ENTRIES
from occam_sym.search.core.session import Lemma
from occam_sym.syntax.schemas import parse_schema
from occam_sym.terms.term import Term

FOLDER = Path(__file__).with_name("stored")
INDEX = FOLDER / "index.json"


@cache
def index() -> dict[str, dict[str, Any]]:
    """For each stored proof: the `text` that it proves, and the `lemmas` and `axioms` that it uses directly."""
    stored: dict[str, dict[str, Any]] = json.loads(INDEX.read_text(encoding="utf-8"))
    return stored


def stored_proof(name: str) -> dict[str, Any]:
    proof: dict[str, Any] = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    return proof


def certificate(proof: dict[str, Any]) -> dict[str, Any]:
    """`proof`, with the stored proof of every lemma that it rests on."""
    cited = [step[1] for step in proof["steps"] if step[0] == "cite"]
    return assemble(proof, {name: stored_proof(name) for name in behind(cited)})


_trigger = cache(parse_schema)


def as_lemma(entry: Entry) -> Lemma:
    @cache
    def theorem() -> Theorem:
        return axiom(entry.name) if entry.is_axiom else cite(entry.name, entry.statement)

    return Lemma(entry.name, theorem, tuple(map(_trigger, entry.triggers)), entry.level)


@cache
def _proved() -> list[Entry]:
    """An entry whose text has changed since it was proved is not used, nor is any that rests on it."""
    usable: dict[str, Entry] = {}
    for entry in ENTRIES:
        record = index().get(entry.name, {})
        if entry.is_axiom or (record.get("text") == entry.text and usable.keys() >= set(record["lemmas"])):
            usable[entry.name] = entry
    return list(usable.values())


@cache
def lemmas() -> list[Lemma]:
    return [as_lemma(entry) for entry in _proved()]


class _Statements(Mapping[str, Term]):
    """Each is read only when it is asked for."""

    def __init__(self) -> None:
        self._entries = {entry.name: entry for entry in _proved()}

    def __getitem__(self, name: str) -> Term:
        return self._entries[name].statement

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


@cache
def statements() -> Mapping[str, Term]:
    return _Statements()


def behind(cited: Iterable[str]) -> list[str]:
    """The `cited` lemmas and all that their proofs cite, each after those it needs."""
    needed = set(cited)
    for entry in reversed(ENTRIES):
        if entry.name in needed:
            needed.update(index()[entry.name]["lemmas"])
    return [entry.name for entry in ENTRIES if entry.name in needed]
