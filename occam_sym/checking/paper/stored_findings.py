"""Keeps the finding of a whole step, so that an unchanged step in an unchanged context is not even elaborated
again.

An edit moves the lines below it. So a key names a line by its text, and a stored finding is moved to where its
lines now are.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from occam_sym.checking.paper.cache import Cache
from occam_sym.checking.paper.records import Finding, Request
from occam_sym.checking.paper.slips.source import Source
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.paper import Paper
from occam_sym.reader.tex.tokens import Token, Unread

_FAR = 41  # lines; whether a flag is raised may depend on how near a fact stands, up to this distance
_FROM_A_LINE = re.compile(r"\(line (\d+)\)")
_NAMES_A_LINE = re.compile(r"\blines? \d")


class StoredFindings:
    def __init__(self, paper: Paper, cache: Cache) -> None:
        self.cache = cache
        self._lines = {file: _named(lines) for file, lines in paper.document.lines.items()}
        self._steps = _named(f"{s.at.file} {self._line(s.at.file, s.at.line)}" for s in paper.steps)
        self._line_numbers = {
            (file, name): n for file, names in self._lines.items() for n, name in enumerate(names, 1)
        }
        self._step_numbers = {name: n for n, name in enumerate(self._steps)}
        self._digests: dict[int, tuple[object, str]] = {}

    def key(self, request: Request) -> str:
        situation = request.situation
        stated = [
            *(f.evidence for f in situation.hypotheses),
            *(s.evidence for s in situation.sorts.values()),
        ]
        distances = [min(abs(said.line - situation.claim.at.line), _FAR) for said in stated]
        return self.cache.key(self._digest(replace(request, is_first_look=False)), distances)

    def read(self, key: str, at: Token) -> Finding | None:
        """The stored finding, but only if this user's own run stored it, since the kernel is not asked again."""
        stored = self.cache.read(key, must_be_own=True)
        if not isinstance(stored, Finding):
            return None
        return _moved(stored, at, lambda *place: self._line_numbers.get(place, 0), self._step_numbers)

    def write(self, key: str, finding: Finding, at: Token) -> None:
        files = Counter(line for _, line in {(said.file, said.line) for said in finding.context})

        def unless_movable(place: re.Match[str]) -> str:
            """`_moved` can follow a line that a condition names only if one fact of the context has that line."""
            return "" if files[int(place[1])] == 1 else place[0]

        texts = (
            finding.result.reason,
            *(_FROM_A_LINE.sub(unless_movable, need) for need in finding.result.conditions),
            finding.slip.message if finding.slip else "",
        )
        if not any(map(_NAMES_A_LINE.search, texts)):
            self.cache.write(key, _moved(finding, at, self._line, self._steps))

    def _line(self, file: str, line: int) -> int:
        names = self._lines.get(file, ())
        return names[line - 1] if 0 < line <= len(names) else line

    def _digest(self, value: Any) -> str:
        if value is None or type(value) in (str, int, bool, float):
            return repr(value)
        if type(value) is Token:
            return repr(
                (value.text, value.file, self._line(value.file, value.line), value.column, value.within)
            )
        if id(value) not in self._digests:
            text = " ".join([type(value).__name__, *self._parts(value)])
            # The value is kept, or another could take its address.
            self._digests[id(value)] = (
                value,
                hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest(),
            )
        return self._digests[id(value)][1]

    def _parts(self, value: Any) -> list[str]:
        if isinstance(value, list | tuple):
            return list(map(self._digest, value))
        if isinstance(value, set | frozenset):
            return sorted(map(self._digest, value))
        if isinstance(value, Mapping):
            return sorted(f"{self._digest(key)} {self._digest(item)}" for key, item in value.items())
        if isinstance(value, Evidence):
            steps = [self._steps[n] for n in value.steps]
            return [repr((value.fact, value.file, self._line(value.file, value.line), value.basis, steps))]
        if isinstance(value, Unread):
            return list(map(self._digest, value.args))
        if isinstance(value, Source):
            value = replace(value, first_line=self._line(value.sign.file, value.first_line))
        return [self._digest(getattr(value, field.name)) for field in fields(value) if field.init]


def _named(lines: Iterable[str]) -> list[int]:
    """A name for each line, from its text and from how many earlier lines have the same text."""
    seen: Counter[str] = Counter()
    names = []
    for line in lines:
        seen[line] += 1
        digest = hashlib.sha256(f"{seen[line]} {line}".encode(errors="backslashreplace")).digest()
        names.append(int.from_bytes(digest[:16]))
    return names


def _moved(
    finding: Finding, at: Token, line: Callable[[str, int], int], steps: Mapping[int, int] | list[int]
) -> Finding:
    """The finding with its numbers of lines and steps turned into names, or the names back into numbers."""
    context = tuple(
        replace(said, line=line(said.file, said.line), steps=tuple(steps[n] for n in said.steps))
        for said in finding.context
    )
    slip = finding.slip
    if slip and slip.line is not None:
        slip = replace(slip, line=line(at.file, slip.line))
    moved = {old.line: new.line for old, new in zip(finding.context, context, strict=True)}
    conditions = tuple(
        _FROM_A_LINE.sub(lambda place: f"(line {moved[int(place[1])]})", need)
        for need in finding.result.conditions
    )
    return replace(finding, result=replace(finding.result, conditions=conditions), context=context, slip=slip)
