"""A step in the plain notation of probability, where the text says a part of it in words or in subscripts."""

import re
from collections.abc import Sequence

from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.readings import Reading, parsed
from occam_sym.reader.meaning.sentences import Mention
from occam_sym.reader.notation.syntax import Tree

_LEVEL = r"with probability (of )?(at least|no less than) \$ "
_OVER = r"(over the (random )?(draw of the |choice of the )?(training )?(sample|data) )?"
_FOR_ALL = r"(simultaneously )?for (all|every|any|each) \$ "
_FILLER = r"(, |: |we have |it holds |that |the following holds |holds )*"
# Other words before it, such as "conditionally on" or "simultaneously", may change what the probability is of.
_OPENING = re.compile(
    r"(.* then|.* \.)? (, |hence |thus |therefore |so |and |we have |it holds |that "
    r"|for (any |all |every |each )?\$ |\$ "
    r"|(\w+ ){1,4}(inequality|bound|lemma|theorem) (gives|yields|implies|shows|states|says) "
    r"|by (\w+ ){0,4}(inequality|bound|lemma|theorem) )*"
)
# The claim stands as `@`, and every other formula as `$`.
_FORMS = [
    re.compile(rf" {_LEVEL}{_OVER}{_FILLER}({_FOR_ALL}{_FILLER})?@ (\. )?$"),
    re.compile(rf" {_LEVEL}{_OVER}{_FILLER}@ {_FILLER}{_FOR_ALL}(simultaneously )?(\. )?$"),
    re.compile(rf" @ {_FILLER}{_LEVEL}{_OVER}(\. )?$"),
]
_SAMPLE = r"(S(\\sim ?(\\mathcal\{[DP]\}|[DP])\^[mn])?)"
_SIGNS = r"(\\sigma|\\epsilon|\\varepsilon)"
_OVER_BOTH = re.compile(
    rf"\\mathbb\{{E\}}_(\{{({_SAMPLE},{_SIGNS}|{_SIGNS},{_SAMPLE})\}}|\{{?{_SAMPLE}\}}?\\mathbb\{{E\}}_\{{{_SIGNS}\}})"
)
_OVER_THE_SAMPLE = re.compile(rf"\\mathbb\{{E\}}_(S|\{{{_SAMPLE}\}})")


def restate(passage: Passage) -> None:
    for mention in passage.mentions:
        for reading in passage.steps[mention.formula]:
            is_alone = reading.chain_length == 1 and not (reading.conditions or reading.quantified)
            latex = _over_the_sample(reading.tree) or (is_alone and _as_a_chance(passage, mention, reading))
            reading.restated = parsed(latex, reading.habits, reading.at) if latex else None


def _as_a_chance(passage: Passage, claim: Mention, reading: Reading) -> str:
    r"""For "with probability at least 1-\delta, A", it is `\Pr(A) \ge 1-\delta`."""
    if "probability" not in passage.words or len(passage.steps[claim.formula]) != 1:
        return ""
    marks = "".join(mention.before + "$@"[mention is claim] for mention in passage.mentions)
    found = next(filter(None, (form.search(marks + passage.mentions[-1].after) for form in _FORMS)), None)
    if found is None or not _OPENING.fullmatch(found.string[: found.start() + 1]):
        return ""
    others = [mention for mention in passage.mentions if mention is not claim][-found[0].count("$") :]
    level, *members = (passage.formulas.tree(mention.formula) for mention in others)
    if level.signs or not _name_members(members):
        return ""
    passage.understood.add((claim.formula, _LEVEL.rstrip()))
    quantifiers = "".join(rf"\forall {member.latex} : " for member in members)
    return rf"\Pr({quantifiers}{reading.tree.latex}) \ge {level.latex}"


def _name_members(trees: Sequence[Tree]) -> bool:
    return all(tree.signs == (r"\in",) and tree.args[0].is_plain_letter for tree in trees)


def _over_the_sample(claim: Tree) -> str:
    r"""Where `\mathbb{E}_S` is compared with `\mathbb{E}_{S,\sigma}`, each draws all that is random in it."""
    if len(claim.args) != 2 or not _OVER_BOTH.search(claim.latex):
        return ""
    sides = [side.latex for side in claim.args]
    if any(re.search(_SIGNS + "_", side) and not _OVER_BOTH.search(side) for side in sides):
        return ""
    return _OVER_THE_SAMPLE.sub(r"\\mathbb{E} ", _OVER_BOTH.sub(r"\\mathbb{E} ", claim.latex))
