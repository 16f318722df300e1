r"""The abbreviation `\mathbb{E}_t` for a mean given the past. It is written out if the paper introduces it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from occam_sym.reader.document.tree import Formula, Sentence
from occam_sym.reader.layout.nodes import Node, Nodes, spell, split_at, walk
from occam_sym.reader.layout.typography import typeset
from occam_sym.reader.meaning.readings import Formulas
from occam_sym.reader.tex.tokens import tokenize

_MEAN = r"\mathbb{E}"
_SHORT = r"\\mathbb\{E\}_(?P<time>[a-z]|\{[a-z]-1\})"
_PAST = r"(?P<letter>\\mathcal\{[FGH]\})_(?P<until>[a-z]|\{[a-z]-1\})"
_BY_A_FORMULA = re.compile(
    rf"{_SHORT}\[(?P<body>\\cdot|[A-Z])\](=|\\coloneqq|\\triangleq)\\mathbb\{{E\}}\[(?P=body)(\\mid|\|){_PAST}\][.,]?"
)
_IN_WORDS = re.compile(
    rf"{_SHORT}(\[\\cdot\])? (to )?(is|be|denotes?|for|stands for) (the )?(conditional )?expectation "
    r"(given|conditioned on|conditional on|with respect to) "
    rf"({_PAST}(?= ?($|[.,;]|and))|(the|all) (past|history))"
)
_UNNAMED_PAST = r"\mathcal{G}'''"


def write_out_pasts(sentences: Sequence[Sentence], formulas: Formulas) -> None:
    """Does nothing unless all the sentences that introduce the abbreviation agree."""
    meanings, introducing = set(), set[Formula]()
    for sentence in sentences:
        parts = [part if isinstance(part, str) else _spelled(part, formulas) for part in sentence.parts]
        text = " ".join(parts)
        if _MEAN + "_" in text and (found := _BY_A_FORMULA.search(text) or _IN_WORDS.search(text)):
            meanings.add(_meaning(found))
            introducing |= {f for f in sentence.formulas if _spelled(f, formulas) in found[0]}
    if len(meanings) != 1 or (meaning := meanings.pop()) is None:
        return
    for formula in (f for sentence in sentences for f in sentence.formulas if f not in introducing):
        for mean, body in list(_short_means(formulas.nodes(formula))):
            _write_out(mean, body, *meaning)


def _spelled(formula: Formula, formulas: Formulas) -> str:
    return re.sub(r"\\left|\\right| ", "", spell(formulas.nodes(formula)[:9]))


def _meaning(found: re.Match[str]) -> tuple[str, int] | None:
    """The letter of the filtration, and by how many rounds it lags behind the subscript."""
    if found["letter"] is None:
        return _UNNAMED_PAST, 0
    time, until = (found[name].strip("{}") for name in ("time", "until"))
    lag = len(until) > len(time)
    return (found["letter"], int(lag)) if until == time + "-1" * lag else None


def _short_means(nodes: Nodes) -> Iterator[tuple[Node, Node]]:
    """Each mean whose subscript is a time, with the bracket after it."""
    for run in (nodes, *(part for node in walk(nodes) for part in node.parts)):
        for mean, body in pairwise(run):
            has_a_time = re.fullmatch(r"[ijkstn]([-+]1)?", spell(mean.sub or []))
            is_short = mean.text == _MEAN and has_a_time and mean.sup is None and body.is_group("[", "(")
            if is_short and len(body.parts) == len(split_at(body.parts[0], r"\mid")) == 1:
                yield mean, body


def _write_out(mean: Node, body: Node, letter: str, lag: int) -> None:
    time = spell(mean.sub or [])
    until = time.removesuffix("+1") if lag and time.endswith("+1") else time + "-1" * lag
    condition = tokenize(rf"x \mid {letter}_{{{until}}}", mean.at.file, mean.at.line)
    body.parts[0].extend(typeset(list(condition))[1:])
    mean.sub = None
