"""Which input a column's heading stands for: `n_test`, `Test errors`, `accuracy (%)`."""

import re
from typing import NamedTuple

from occam_sym.bounds.inputs import INPUTS

# Beside the inputs, a column may give what the errors leave over.
COMPLEMENTS = {"correct": "k", "accuracy": "q"}

_OWN_NAMES = {name.lower(): name for name in INPUTS} | {"δ": "delta", "errors": "k", "examples": "m"}
# "loss" and "size" are not among these: they are as often a cross-entropy and the size of the model.
_USUAL = {
    "m": ["n", "samples", "sample size", "dataset size", "instances", "observations"],
    "k": ["mistakes", "misclassified", "misclassifications", "wrong", "incorrect"],
    "q": ["error", "err", "error rate", "misclassification rate", "0 1 loss", "zero one loss"],
    "correct": ["correct"],
    "accuracy": ["accuracy", "acc", "top 1 accuracy", "top 1 acc", "top1 accuracy", "top1 acc"],
    "kl": ["kl divergence"],
}
_MEANINGS = _OWN_NAMES | {phrase: name for name, phrases in _USUAL.items() for phrase in phrases}
_SPLITS = {"test": "test", "holdout": "test", "train": "training", "training": "training"} | dict.fromkeys(
    ["val", "valid", "validation"], "validation"
)
_COUNTING = {"n", "num", "number", "no", "count"}
_FILLERS = {"of", "on", "set", "empirical"}
_PERCENT = {"%", "percent", "pct"}


class Heading(NamedTuple):
    meaning: str  # an input, or one of `COMPLEMENTS`
    split: str = ""  # of the data: test, training or validation
    in_percent: bool = False
    is_own_name: bool = False

    @property
    def input(self) -> str:
        return COMPLEMENTS.get(self.meaning, self.meaning)


def read_heading(text: str) -> Heading | None:
    if name := _OWN_NAMES.get(text.lower()):
        return Heading(name, is_own_name=True)
    words = _words(text)
    split = next((_SPLITS[word] for word in words if word in _SPLITS), "")
    core = [word for word in words if word not in {*_SPLITS, *_FILLERS, *_PERCENT}]
    phrase = " ".join([word for word in core if word not in _COUNTING] or core)
    meaning = "m" if split and phrase == "size" else _MEANINGS.get(phrase)
    if meaning is None:
        return None
    if in_percent(text):
        meaning = {"k": "q", "correct": "accuracy"}.get(meaning, meaning)
    elif meaning == "q" and _COUNTING.intersection(core):
        meaning = "k"
    return Heading(meaning, split, in_percent(text))


def in_percent(text: str) -> bool:
    return not _PERCENT.isdisjoint(_words(text))


def may_count_errors(text: str) -> bool:
    """`errors after pruning` is too unusual to be taken, but it casts doubt on a `K` beside it."""
    return any(word != "k" and _MEANINGS.get(word) == "k" for word in _words(text))


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200]).replace("#", " number ")
    return re.findall(r"%|[^\W_]+", spaced.lower())
