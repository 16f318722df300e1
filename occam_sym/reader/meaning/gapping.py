"""Puts in the verb that a description of a symbol leaves out, so that all descriptions have one form.

"Let $x$ be a real number and $n$ [be] an integer". "We denote by $c$ [as] the cost".
"""

import re
from collections.abc import Iterator, Sequence

from occam_sym.reader.document.tree import Formula

_VERBS = ("be", "is", "are", "denote", "denotes")
_ARTICLES = ("a", "an", "the", "its", "their")
_STARTS_A_DESCRIPTION = re.compile(
    "|".join(_ARTICLES)
    + "|another|two|some|any|real|random|deterministic|positive|non(negative)?|convex|concave"
)
_ENDS_THE_LIST = re.compile("then|we|so|thus|hence|therefore|if|when|since|because|[;:]")
_OPENS_A_PHRASE = re.compile("for|in|on|at|with|by|under|between")


def with_verbs(parts: Sequence[str | Formula]) -> Iterator[str | Formula]:
    """The words and formulas of a sentence, with the missing verbs."""
    words = ["", "", *(part if isinstance(part, str) else "$" for part in parts), ""]
    verb = ""  # that of the first member of the current list
    for n, part in enumerate(parts):
        earlier, before, word, after = words[n : n + 4]
        if (earlier, before, word) == ("write", "$", "for") and after in _ARTICLES:
            yield (verb := "as")
            continue
        yield part
        if isinstance(part, str):
            if _ENDS_THE_LIST.fullmatch(word) or (before == "," and _OPENS_A_PHRASE.fullmatch(word)):
                verb = ""
        elif part.environment:
            verb = ""
        elif after in _VERBS:
            verb = after
        elif (earlier, before) == ("denote", "by") and after in _ARTICLES:
            yield (verb := "as")
        elif verb and before in ("and", ",") and _STARTS_A_DESCRIPTION.fullmatch(after):
            yield verb
