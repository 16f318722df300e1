r"""Definitions that are given in words: "let $\bar X$ be their average", "let $\hat h$ minimize $L$ over $H$"."""

import re

from occam_sym.reader.document.tree import Formula
from occam_sym.reader.meaning import forms
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.introductions import Introducer, stated
from occam_sym.reader.meaning.letters import is_estimate, stem
from occam_sym.reader.meaning.names import free_letters
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.meaning.processes import process_of
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.sentences import Mention
from occam_sym.reader.notation.syntax import Tree

_END = r"(?=\Z|[;:] |, then |(, )?and (let|\$|suppose|assume|fix) |, \$ be )"
_OF_A_FAMILY = re.compile(
    r" (be|denote) (?P<article>their|the) (?P<kind>(sample|empirical|arithmetic) )?(?P<noun>mean|average|sum) "
    rf"(?P<of>of ((the|i i d|iid|independent|random|variables|numbers) )*\$ (with mean \$ )?)?{_END}"
)
_OTHER_PLURAL = re.compile(
    r"(?!(variable|number|real|sample|copie|observation|value|point|draw|vector)s$)\w{3,}[^su]s"
)
_OPTIMISES = re.compile(
    r" ((?P<verb>min|max)imi[sz]e|be (an?|the|any) (?P<noun>min|max)imi[sz]er of) \$ "
    rf"(over|on|in) \$ {_END}"
)


def file_worded_definitions(passage: Passage) -> None:
    if any(fact.formula for fact in passage.local.suppositions):
        return  # the definition would hold only under that condition
    for position, mention in enumerate(passage.mentions):
        subject, later = passage.inline.get(mention.formula), passage.mentions[position + 1 :]
        is_introduced = mention.cue is Cue.LET and mention.is_in_own_voice and not mention.is_in_a_scene
        if subject is None or subject.kind != "letter" or not is_introduced:
            continue
        words = "$".join([mention.after, *(other.after for other in later)])
        formulas = [passage.inline.get(other.formula) for other in later]
        if found := _OF_A_FAMILY.match(words):
            listed = formulas[:1] if found["of"] else _formulas_before(passage, mention)
            _file(passage, mention, subject, _summary(subject, found, listed))
        elif found := _OPTIMISES.match(words):
            _file(passage, mention, subject, _optimality(subject, found, formulas))


def _formulas_before(passage: Passage, mention: Mention) -> list[Tree | None]:
    """The formulas that "their" may refer to, or none if the words since them name other things in the plural."""
    parts = [
        *passage.previous.parts,
        *passage.sentence.parts[: passage.sentence.parts.index(mention.formula)],
    ]
    if any(isinstance(part, str) and _OTHER_PLURAL.fullmatch(part) for part in parts):
        return []
    formulas = (part for part in parts if isinstance(part, Formula) and not part.environment)
    return [passage.formulas.tree(formula) for formula in formulas]


def _summary(subject: Tree, words: re.Match[str], listed: list[Tree | None]) -> str:
    """The equation that defines a sum or an average, or "" if it is not clear of what."""
    families = {process_of(tree) for tree in listed if tree} - {None}
    family = families.pop() if len(families) == 1 else None
    if family is None or family.first != "1" or not family.last or family.last in ("i", subject.latex):
        return ""
    # "Their mean" may be the expectation, and "the sum" of anything.
    is_a_statistic = words["noun"] != "mean" or words["kind"] or is_estimate(subject.text)
    is_of_them = words["of"] or words["article"] == "their" or stem(subject.text) == family.letter
    total = rf"\sum_{{i=1}}^{{{family.last}}} {family.at('i')}"
    value = total if words["noun"] == "sum" else rf"\frac{{1}}{{{family.last}}} {total}"
    return f"{subject.latex} = {value}" if is_a_statistic and is_of_them else ""


def _optimality(subject: Tree, words: re.Match[str], formulas: list[Tree | None]) -> str:
    r"""The membership in an `\arg\min`, or "" if the objective or its domain is not a name."""
    (objective, domain), point = formulas[:2], stem(subject.text)
    if not (objective and domain) or objective.kind != "letter" or domain.kind == "relation":
        return ""
    if point in {subject.latex, *free_letters(objective), *free_letters(domain)}:
        return ""  # the variable of the objective needs a letter of its own
    operator = rf"\arg\{words['verb'] or words['noun']}"
    return rf"{subject.latex} \in {operator}_{{{point} \in {domain.latex}}} {objective.latex}({point})"


def _file(passage: Passage, mention: Mention, subject: Tree, latex: str) -> None:
    if not latex:
        return
    habits, frame = passage.formulas.habits(mention.formula), passage.frame
    clause = parsed(latex, habits, subject.at)
    introducer = Introducer(
        passage.scope, frame.case or frame.region, habits, Fact(None, habits, stated(clause))
    )
    if equation := forms.equated(clause, habits):
        introducer.define(clause, *equation)
    else:
        introducer.suppose(clause)
