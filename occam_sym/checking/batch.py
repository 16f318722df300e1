"""A file of claims, one JSON object a line."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from occam_sym.checking.api import decide_all
from occam_sym.checking.steps import Step, unread
from occam_sym.checking.workers import Workers
from occam_sym.errors import InputError
from occam_sym.files import read_text
from occam_sym.syntax import parse, read_problem
from occam_sym.terms.problem import Problem
from occam_sym.terms.signature import FORMULA

# The keys that are read, each with the other words that people use for it.
_OTHER_WORDS = {
    "claim": "claims",
    "assume": "assum(e[sd]|ing|ptions?)|givens?|hyps?|hypothes[ie]s|premises?|(side|pre)?conditions?|constraints?"
    "|where|if|when|suppose|suchthat|subjectto|requires|facts",
    "integer": "ints?|integers|(int|integer)var(iable)?s|naturals?",
    "vars": "var|variables?|types|domains|ranges|positive|nonnegative",
    "random": "randoms|randomvar(iable)?s?|rvs?|laws?|distributions?",
}


@dataclass(frozen=True)
class Entry:
    file: str
    line: int
    id: str | int | float | None
    problem: Problem | InputError


def read_batch(path: Path) -> list[Entry]:
    content = read_text(path)
    if re.match(r"\s*\[\s*\{", content):
        raise InputError("this is one JSON array: write one object a line, with no commas between", str(path))
    lines = enumerate(content.split("\n"), 1)
    entries = [_entry(str(path), number, text) for number, text in lines if text.strip()]
    if not entries:
        raise InputError("the file holds no claims", str(path))
    return entries


def check_batch(entries: Sequence[Entry], timeout: float, workers: Workers) -> Iterator[Step]:
    outcomes = decide_all([e.problem for e in entries if isinstance(e.problem, Problem)], timeout, workers)
    for entry in entries:
        outcome = next(outcomes) if isinstance(entry.problem, Problem) else entry.problem
        result = unread(outcome) if isinstance(outcome, InputError) else outcome
        label = "" if entry.id is None else str(entry.id)
        yield Step(
            entry.file, entry.line, result, result.reading, label=label, bad_input=result is not outcome
        )


def _entry(file: str, line: int, text: str) -> Entry:
    name = None
    try:
        fields = _object(text)
        if not isinstance(fields.get("id"), str | int | float | None):
            raise InputError('"id" is text or a number')
        name = fields.get("id")
        return Entry(file, line, name, _problem(fields))
    except InputError as error:
        return Entry(file, line, name, error)


def _object(text: str) -> dict[str, Any]:
    try:
        fields = json.loads(text, parse_constant=str)
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON: {error.msg}", "", text, error.pos) from None
    except (ValueError, RecursionError):
        raise InputError("the JSON is nested too deep, or holds too long a number") from None
    if not isinstance(fields, dict):
        raise InputError('each line is one object, such as {"id": 1, "claim": "x**2 >= 0"}')
    return fields


def _check_keys(fields: dict[str, Any]) -> None:
    """Refuse a key that seems meant for the prover, or the claim would silently lose its assumptions."""
    for key, value in fields.items():
        is_note = key not in _OTHER_WORDS and value and isinstance(value, str | list | dict)
        if is_note and (meant := _meant_by(key, value)):
            raise InputError(f'write "{meant}", not "{key}"; a note of your own needs another name or form')


def _meant_by(key: str, value: Any) -> str | None:
    word = re.sub("[^a-z]", "", key[:100].lower())
    for meant, others in _OTHER_WORDS.items():
        if re.fullmatch(others, word) or get_close_matches(word, [meant], cutoff=0.85):
            return meant
    return "assume" if isinstance(value, list) and all(map(_is_comparison, value)) else None


def _is_comparison(text: Any) -> bool:
    try:
        return isinstance(text, str) and parse(text).sort == FORMULA and bool(parse(text).free)
    except InputError:
        return False


def _problem(fields: dict[str, Any]) -> Problem:
    _check_keys(fields)
    if not isinstance(fields.get("claim"), str):
        raise InputError('"claim" is missing, or is not text')
    kinds, random = fields.get("vars") or {}, fields.get("random")
    if not isinstance(kinds, dict) or any(
        str(kind).lower() not in ("integer", "real") for kind in kinds.values()
    ):
        raise InputError('"vars" gives each name as "integer" or "real", as in {"m": "integer"}')
    if isinstance(random, dict):
        random = [f"{name} ~ {law}" if law else name for name, law in random.items()]
    integers = [name for name, kind in kinds.items() if kind.lower() == "integer"]
    integers += _texts("integer", fields.get("integer"))
    return read_problem(
        fields["claim"], _texts("assume", fields.get("assume")), integers, _texts("random", random)
    )


def _texts(key: str, value: Any) -> list[str]:
    texts = [] if value is None else [value] if isinstance(value, str) else value
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise InputError(f'"{key}" is a list of texts')
    return texts
