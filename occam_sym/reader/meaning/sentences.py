"""One sentence, read by the patterns: what it makes of each of its formulas."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from occam_sym.reader.document.tree import Formula
from occam_sym.reader.meaning import patterns
from occam_sym.reader.meaning.patterns import Cue

SUPPOSING = (Cue.LET, Cue.CHOOSE, Cue.WHERE, Cue.FOR_ALL, Cue.EXISTS, Cue.ASSUME, Cue.IF)

_OPENING = (Cue.IF, Cue.FOR_ALL, Cue.SINCE, Cue.CHOOSE)  # a clause that opens so awaits a main clause
_JOINT = re.compile(r"[,; ]*(and|i e|that is|namely)?[,:; ]*")
_BREAK = re.compile("[,;:]")
_LONGEST_RUN = 60  # words between two formulas; those further from both say nothing of either


@dataclass
class Mention:
    formula: Formula
    cue: Cue | None  # None where no word says
    before: str  # the words since the last formula, with a space at each end
    after: str
    is_restricting: bool = False  # it follows "such that"

    @property
    def description(self) -> str:
        """The noun phrase that says what the formula's symbol is."""
        after = patterns.DESCRIBED_AFTER.match(self.after)
        before = None if after else patterns.DESCRIBED_BEFORE.search(self.before[-80:])
        found = after or before
        return found["phrase"].strip() if found else ""


def mentions_in(parts: Sequence[str | Formula], states: Callable[[Formula], bool]) -> list[Mention]:
    """`states` says whether a formula is a statement, and not only a symbol or a term."""
    runs: list[list[str]] = [[]]
    formulas = []
    for part in parts:
        if isinstance(part, Formula):
            formulas.append(part)
            runs.append([])
        else:
            runs[-1].append(part)
    mentions: list[Mention] = []
    for formula, before, after in zip(formulas, runs, runs[1:], strict=False):
        mention = Mention(formula, None, _spaced(before[-_LONGEST_RUN:]), _spaced(after[:_LONGEST_RUN]))
        _find_cue(mention, mentions[-1] if mentions else None, states)
        mentions.append(mention)
    for mention in mentions:
        if re.match(
            r" (or|(is|are) (false|not|wrong|impossible)|does not|fails|cannot|iff|if and only if) ",
            mention.after,
        ):
            mention.cue = Cue.MENTION if states(mention.formula) else mention.cue
    _find_main_clause([mention for mention in mentions if states(mention.formula)])
    return mentions


def _spaced(words: Sequence[str]) -> str:
    return " " + "".join(word + " " for word in words)


def last_cue(words: str) -> tuple[Cue, int] | None:
    """The cue that ends last, with where it ends. Of two that end together, the longer counts."""
    found = [
        (m.end(), -m.start(), pattern.cue)
        for pattern, words_of in patterns.CUES
        for m in words_of.finditer(words)
    ]
    end, _, cue = max(found, key=lambda match: match[:2]) if found else (0, 0, None)
    return (cue, end) if cue else None


def _find_cue(mention: Mention, previous: Mention | None, states: Callable[[Formula], bool]) -> None:
    words, inherited = mention.before, previous.cue if previous else None
    cue, end = last_cue(words) or (None, 0)
    if (
        cue is Cue.THEN
        and inherited in (Cue.ASSUME, Cue.IF, Cue.GOAL)
        and re.search(r"(holds?|ha(ve|s)) [: ]*$", words)
    ):
        is_main = inherited is Cue.IF and bool(re.search(r",|then", words))
        cue = Cue.THEN if is_main or re.search(r"\bthen\b", words) else inherited
    elif (
        cue is Cue.THEN and (outer := last_cue(words[: words.rfind(" ", 0, end)])) and _governs(outer, words)
    ):
        cue = outer[0]  # as in "assume that we have"
    if cue in SUPPOSING and _BREAK.search(words, end):
        cue = None if cue is not Cue.ASSUME or "," in words[end:] else cue
    elif cue is None and previous is not None:
        is_joined = bool(_JOINT.fullmatch(words)) and (
            bool(re.search(r"\w", words)) or not mention.formula.environment
        )
        goes_on = (
            not states(previous.formula)
            and not _BREAK.search(words.rstrip(": "))
            and inherited is not Cue.FOR_ALL
        )
        if is_joined or goes_on or inherited in (Cue.GOAL, Cue.DEFINE):
            cue, mention.is_restricting = inherited, previous.is_restricting and is_joined
    if patterns.SUCH_THAT.search(words, end) and cue not in (Cue.THEN, Cue.GOAL):
        cue = cue if end else inherited
        cue = Cue.WHERE if cue in (Cue.DEFINE, Cue.EQUATE) else cue
        cue, mention.is_restricting = (
            (cue, True) if cue in SUPPOSING else (Cue.THEN if "satisfies" in words else Cue.MENTION, False)
        )
    elif words.strip() == "with" and inherited in (Cue.FOR_ALL, Cue.LET, Cue.EXISTS, Cue.IF, Cue.ASSUME):
        cue, mention.is_restricting = inherited, True
    if patterns.DENIAL.search(_BREAK.split(words.rstrip(":, "))[-1]):
        cue = Cue.MENTION
    mention.cue = cue


def _governs(outer: tuple[Cue, int], words: str) -> bool:
    cue, end = outer
    is_one_clause = not re.search(r"[,;]|\b(then|so|and)\b", words[end:]) and len(words[end:].split()) < 6
    return cue in (Cue.ASSUME, Cue.IF, Cue.GOAL, Cue.MENTION) and is_one_clause


def _find_main_clause(statements: list[Mention]) -> None:
    """In "if A, B" and "for x > 0, B", no word says that B is the claim."""
    if any(
        mention.cue is Cue.THEN or (mention.formula.environment and mention.cue is None)
        for mention in statements
    ):
        return
    for mention in reversed(statements[1:]):
        if (
            mention.cue in _OPENING
            and not re.search(r"\w", mention.before)
            and not re.match(r" [, ]*\w", mention.after)
        ):
            mention.cue, mention.is_restricting = Cue.THEN, False
            return
