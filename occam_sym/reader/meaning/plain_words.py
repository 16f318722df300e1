"""Puts the many ways of describing a random variable in the one that the patterns know, and drops idle asides.

"Let $X$ have the Poisson distribution" becomes "let $X$ be a Poisson variable". No formula is moved or dropped.
"""

import re
from collections.abc import Iterator, Sequence

from occam_sym.reader.document.tree import Formula
from occam_sym.reader.tex.tokens import as_text

_LAW = r"(standard )?(normal|gaussian|exponential|poisson|bernoulli|binomial|rademacher)"
_SPACE = r"(the same|a common|a|some|one) (measurable|probability|sample) space"
_MAY_DEPEND = r"(not necessarily independent|possibly (dependent|correlated))"
_REWRITES = [
    (
        rf"(?<=\$ )(have|follow|be distributed according to) (an?|the) ({_LAW}|\$) (distribution|law)",
        r"be a \3 variable",
    ),
    (
        rf"(?<=\$ )(has|follows|is distributed according to) (an?|the) ({_LAW}|\$) (distribution|law)",
        r"is a \3 variable",
    ),
    (r"(?<=\$ )(be|is|are) a (sequence|family|collection) of (?=(\w+ ){0,6}(variables|events) )", r"\1 "),
    (r"(?<=\$ )(be|are) (\$ )?jointly independent", r"\1 \2independent"),
    (r"(?<!of )\$ valued random (variables?)", r"random \1 with values in $"),
    (
        r"random (variables?) (taking|with) values in the (non ?negative|positive) integers",
        r"\3 integer valued random \1",
    ),
    (r"(independent|i i d|iid) (uniform )?random signs", r"\1 rademacher variables"),
    (
        r"(?<=variables )(, )?each (with|having|of) (?=mean|variance)|(?<=\w )having (?=mean|variance)",
        "with ",
    ),
    (r"(?<=and )finite (?=variance \$)|(?<=with )finite (?=(mean|variance) \$)", ""),
    (r"(?<=martingale )whose (increments|differences) satisfy", "with"),
    (rf"(, |\( ){_MAY_DEPEND} (\) |(?=[,.;] |$))", ""),
    (rf"(?<=variables )(defined )?on {_SPACE} (?!\$)", ""),
    (rf"(?:(?<=measures )|(?<=distributions ))(defined )?on ({_SPACE}|the same space) (?!\$)", ""),
    (r"(?:(?<=measures )|(?<=distributions ))on an? (common )?measurable space (?=\$)", "on "),
    (
        r"(suppose|assume|if)( that)? the (events|random variables) (\$( and \$)?) are (independent|i i d|iid)(?! of)",
        r"\1\2 \4 are \6 \3",
    ),
    (r"consider (two )?((independent|i i d|iid) (\w+ ){0,4}variables) (\$( and \$)?)", r"let \5 be \2"),
    (
        r"(bernoulli|poisson) \( \$ \) (distributed )?(random )?(variables? )?",
        r"\1 variables with parameter $ ",
    ),
    (r"(?<= a )measurable set(?= [,.;]| and | $)", "event"),
]
_RULES = [(re.compile(rf"(?<= )(?:{words})"), plain) for words, plain in _REWRITES]
_RANGE = re.compile(r"(\\(?:lambda|sigma|mu|theta)|[pqv])(>0|\\in[(\[]0,1[)\]]|\\in\\mathbb\{R\})")
_CUE = re.compile(
    "variable|events|distribution|law|signs|independent|martingale|measur|having|finite|dependent|bernoulli|poisson"
)


def _with_ranges_of_parameters(parts: Sequence[str | Formula]) -> Iterator[str | Formula]:
    r"""In "let $X \sim \mathrm{Ber}(p)$ for some $p \in [0, 1]$", the "for some" only gives the range of p."""
    texts = [part if isinstance(part, str) else as_text(part.tokens) for part in parts]
    skipped = -1
    for n, part in enumerate(parts):
        if n > 1 and texts[n : n + 2] == ["for", "some"] and texts[0] in ("let", "suppose", "assume"):
            letter = _RANGE.fullmatch("".join(texts[n + 2 : n + 3]).replace(" ", ""))
            is_a_law = r"\sim" in texts[n - 1] or texts[n - 2] in (
                "mean",
                "rate",
                "parameter",
                "variance",
                "proxy",
            )
            if letter and is_a_law and letter[1] in texts[n - 1]:
                yield from (",", "where")
                skipped = n + 1
                continue
        if n != skipped:
            yield part


def plainly(parts: Sequence[str | Formula]) -> list[str | Formula]:
    parts = list(_with_ranges_of_parameters(parts)) if "some" in parts else parts
    text = "".join(f" {part}" if isinstance(part, str) else " $" for part in parts) + " "
    if not _CUE.search(text) or "$" in parts:
        return list(parts)
    for rule, plain in _RULES:
        text = rule.sub(plain, text)
    formulas = (part for part in parts if isinstance(part, Formula))
    return [next(formulas) if word == "$" else word for word in text.split()]
