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
    for part in parts:
        if isinstance(part, Formula):
            runs.append([])
        else:
            runs[-1].append(part)
    formulas = [part for part in parts if isinstance(part, Formula)]
    mentions: list[Mention] = []
    governing: Cue | None = None
    for formula, before, after in zip(formulas, runs, runs[1:], strict=False):
        mention = Mention(formula, None, _spaced(before[-_LONGEST_RUN:]), _spaced(after[:_LONGEST_RUN]))
        _find_cue(mention, mentions[-1] if mentions else None, states)
        is_in_a_range = bool(mentions) and mentions[-1].cue is Cue.FOR_ALL
        governing = _governing(mention.before, governing, is_in_a_range)
        if governing and mention.cue in (None, Cue.THEN) and states(formula):
            mention.cue = governing
        if states(formula) and patterns.DOUBTED_AFTER.match(mention.after):
            mention.cue = Cue.MENTION
        mentions.append(mention)
    _find_main_clause([mention for mention in mentions if states(mention.formula)])
    return mentions


def _spaced(words: Sequence[str]) -> str:
    return " " + "".join(word + " " for word in words)


def _last_cue(words: str) -> tuple[Cue | None, int]:
    """The cue that ends last, with where it ends. Of two that end together, the longer counts."""
    found = [
        (m.end(), -m.start(), pattern.cue) for pattern, rule in patterns.CUES for m in rule.finditer(words)
    ]
    end, _, cue = max(found, key=lambda match: match[:2]) if found else (0, 0, None)
    return cue, end


def _governing(words: str, before: Cue | None, is_in_a_range: bool) -> Cue | None:
    """The cue of the that-clause that is still open after `words`, as in "assume that for all x > 0, we have"."""
    opened = [(m.end(), cue) for cue, rule in patterns.THAT_CLAUSES for m in rule.finditer(words)]
    start, cue = max(opened, key=lambda pair: pair[0]) if opened else (0, before)
    rest = words[start:]
    is_spliced = "," in rest and not is_in_a_range and bool(re.search(r"\bwe\b", rest))
    return None if is_spliced or patterns.MAIN_CLAUSE.search(rest) else cue


def _find_cue(mention: Mention, previous: Mention | None, states: Callable[[Formula], bool]) -> None:
    words, inherited = mention.before, previous.cue if previous else None
    cue, end = _last_cue(words)
    if cue in SUPPOSING and _BREAK.search(words, end):  # its clause has ended, as in "for the first term,"
        cue = cue if cue is Cue.ASSUME and "," not in words[end:] else None
    elif cue is None and previous is not None:
        has_a_joint = bool(re.search(r"\w", words)) or not mention.formula.environment
        is_joined = has_a_joint and bool(_JOINT.fullmatch(words))
        goes_on = not (
            states(previous.formula) or _BREAK.search(words.rstrip(": ")) or inherited is Cue.FOR_ALL
        )
        if is_joined or goes_on or inherited in (Cue.GOAL, Cue.DEFINE):
            cue, mention.is_restricting = inherited, previous.is_restricting and is_joined
    is_qualified = (
        words.strip() == "with" and inherited in SUPPOSING and inherited not in (Cue.WHERE, Cue.CHOOSE)
    )
    if is_qualified:
        cue, mention.is_restricting = inherited, True
    elif patterns.SUCH_THAT.search(words, end) and cue not in (Cue.THEN, Cue.GOAL):
        cue = cue if end else inherited
        cue = Cue.WHERE if cue in (Cue.DEFINE, Cue.EQUATE) and "satisfies" not in words else cue
        mention.is_restricting = cue in SUPPOSING
        if not mention.is_restricting:
            cue = Cue.THEN if "satisfies" in words else Cue.MENTION
    mention.cue = Cue.MENTION if patterns.DENIAL.search(_BREAK.split(words.rstrip(":, "))[-1]) else cue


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
