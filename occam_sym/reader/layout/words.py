"""Tells names from products of letters, and prose from names."""

import re
from collections.abc import Collection

_FUNCTIONS = frozenset(
    {"ln", "log", "exp", "max", "min", "sup", "inf", "sin", "cos", "tanh", "argmax", "argmin"}
)
_CALLED = frozenset({"KL", "kl", "Pr", "tr", "TV", "VC", "MI", "JS", "sgn", "std", "Var", "Cov", "Bin", "do"})
_LABELS = frozenset({"KL", "TV", "VC", "JS"})
_PROSE = re.compile(
    r"for|if|iff|and|or|where|when|with|then|else|otherwise|by|since|as|so|thus|hence|is|are|in|implies|s\.t\.?"
    r"|(for)?(all|any|every|each|some)|provided|whenever|because|while|whereas|but|therefore|i\.e\.?",
    re.IGNORECASE,
)


def is_prose(word: str) -> bool:
    return bool(_PROSE.fullmatch(word))


def is_abbreviation(run: str, alone: Collection[str]) -> bool:
    """Whether letters before a plain argument are one name, as in `CE(p, q)` and `Enc(m)`."""
    is_initials = re.fullmatch("[A-DF-Z][A-Z]", run) and not any(letter in alone for letter in run)
    return bool(is_initials or (re.fullmatch("[AEIOU][a-z]{2,}", run) and not set(run) <= set(alone)))


def is_name(run: str, alone: Collection[str], *, in_script: bool, is_called: bool) -> bool:
    """Whether italic letters typed with no space, such as `KL(` or `ELBO`, are one name.

    They are a product if each also stands `alone`, or if they look like no word. A wrong "yes" only hides algebra.
    """
    is_a_label = in_script and run in _LABELS and not any(letter in alone for letter in run)
    if run in _FUNCTIONS or is_a_label or (is_called and run in _CALLED):
        return True
    if len(run) < 3 or all(letter in alone for letter in run):
        return False
    if run.isupper():
        return run not in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    has_vowel = bool(re.search("[aeiou]", run)) and run not in "abcdefghijklmnopqrstuvwxyz"
    return has_vowel and (len(run) > 3 or is_called or in_script or run.istitle())
