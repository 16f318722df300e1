"""What "martingale", "adapted" and their kin say of a sequence of random variables, by definition."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from occam_sym.reader.meaning.facts import MEASURABLE
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import free_letters, key_of
from occam_sym.reader.notation.syntax import Tree

TIME, LATER = r"\iota'''", r"\iota''''"
UNNAMED_FILTRATION = r"\mathcal{F}'''"
_DRIFTS = {"martingale": "=", "supermartingale": r"\le", "submartingale": r"\ge"}
_ALL_TIMES = re.compile(r"[a-z](\\in\\mathbb\{[NZR]\}.*)?")


class Process(NamedTuple):
    """A sequence of random variables. `first` and `last` are its times, or "" where the text gives none."""

    letter: str
    first: str = ""
    last: str = ""

    def at(self, time: str) -> str:
        return f"{self.letter}_{{{time}}}"

    def times(self, earliest: str = TIME, latest: str = TIME) -> list[str]:
        return [rf"{self.first} \le {earliest}"] * bool(self.first) + [rf"{latest} \le {self.last}"] * bool(
            self.last
        )


class SpelledFact(NamedTuple):
    latex: str
    guards: list[str]
    property: str = ""


def unbracketed(subject: Tree) -> Tree:
    r"""The `M_t` of `(M_t)` or of `\{M_t\}_{t \ge 0}`."""
    inner = subject.args[0] if subject.kind == "scripted" else subject
    return inner.args[0] if inner.kind == "group" and inner.args else inner


def process_of(subject: Tree) -> Process | None:
    r"""The process that `M_t`, `(M_t)`, `\{M_t\}_{t \ge 0}`, `(M_t)_{t=1}^n` or `M_0, \dots, M_n` names."""
    first, *rest = unbracketed(subject).items()
    if first.kind != "letter" or first.sub is None or first.sup:
        return None
    if rest:
        is_one_family = all(m.is_dots or (m.text == first.text and m.sub and not m.sup) for m in rest)
        if not is_one_family or first.sub.kind != "number" or not any(m.is_dots for m in rest):
            return None
        return Process(first.text, first.sub.latex, rest[-1].sub.latex if rest[-1].sub else "")
    if not is_usually(Custom.INDEX, first.sub.latex):
        return None
    below, above = (subject.sub, subject.sup) if subject.kind == "scripted" else (None, None)
    if below is None or _ALL_TIMES.fullmatch(below.latex):
        return Process(first.text)
    if below.signs not in ((r"\ge",), ("=",)) or below.args[0].latex != first.sub.latex:
        return None
    return Process(first.text, below.args[1].latex, above.latex if above and above.latex != r"\infty" else "")


def indices_in(trees: list[Tree], keys: set[str]) -> set[str]:
    """The letters that run over these families, or over a whole sequence such as `(F_t)`."""
    members = [part for tree in trees for part in tree.subtrees() if part.kind == "letter" and part.sub]
    own = [member for member in members if key_of(member.node) in keys]
    found = {letter for member in own if member.sub for letter in free_letters(member.sub)}
    return found.union(*(free_letters(tree) for tree in trees if tree.kind != "letter" and process_of(tree)))


def _grows(past: Process) -> SpelledFact:
    return SpelledFact(f"{past.at(TIME)}, {past.at(LATER)}", [rf"{TIME} \le {LATER}"], MEASURABLE)


def meaning_of(kind: str, process: Process, past: Process) -> Iterator[SpelledFact]:
    """The facts that make `process` one of this `kind`, such as a martingale, for the filtration `past`."""
    if kind == "filtration":
        yield _grows(process)
        return
    now, before = process.at(TIME), f"{TIME}-1"
    yield _grows(past)
    yield SpelledFact(
        f"{now}, {past.at(before if kind == 'predictable' else TIME)}", process.times(), MEASURABLE
    )
    expected = rf"\mathbb{{E}}[{now} \mid {past.at(before)}]"
    if kind == "differences":
        yield SpelledFact(f"{expected} = 0", process.times())
    elif kind in _DRIFTS:
        yield SpelledFact(rf"\mathbb{{E}}[{now}] < \infty", process.times())
        yield SpelledFact(f"{expected} {_DRIFTS[kind]} {process.at(before)}", process.times(earliest=before))
