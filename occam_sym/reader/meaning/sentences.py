"""One sentence, read by the patterns: what it makes of each of its formulas."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from occam_sym.reader.document.tree import Formula
from occam_sym.reader.meaning import hedges, patterns, scenes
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
    shared: str = ""  # the description of a symbol that is listed with this one
    is_qualified: bool = False  # by words before it, such as "at least one of"
    is_last: bool = False  # in its sentence
    is_in_own_voice: bool = True  # if not, the text reports that others assume it
    is_in_a_scene: bool = False  # its sentence opens with words such as "in the convex setting"
    continues_a_let: bool = False  # it follows "let X be ...", and no main clause has begun since
    describes: bool = False  # it follows the "with" of such a clause

    @property
    def is_understood(self) -> bool:
        """Whether the words around the formula leave it as it stands."""
        after = self.after + "; " * self.is_last  # "for the" is harmless only before a formula
        is_limited = bool(hedges.LIMITING.match(after)) and not hedges.HARMLESS.match(after)
        is_limited |= (self.cue in (Cue.LET, Cue.WHERE, Cue.ASSUME) or self.is_restricting) and bool(
            hedges.BY_CHANCE.match(after)
        )
        return self.is_in_own_voice and not self.is_qualified and not is_limited

    @property
    def is_narrowed_in_words(self) -> bool:
        """As in "for every suboptimal arm a" and "for each j in the support"."""
        if self.cue is not Cue.FOR_ALL:
            return False
        adjectives = re.split(r"\bfor(?: (?:all|any|every|each))?\b", self.before)[-1]
        is_plain = hedges.EVERY_ONE.fullmatch(adjectives) or all(
            map(patterns.PLAIN_WORD.fullmatch, adjectives.split())
        )
        return not (is_plain or self.is_restricting) or bool(hedges.NARROWED.match(self.after))

    @property
    def gives_a_new_meaning(self) -> bool:
        """As in "x now stands for", in "we double x", and in "in the model with p covariates"."""
        is_counted = self.is_in_a_scene and self.before.endswith(" with ") and re.match(r" \w+s ", self.after)
        is_renamed = self.cue not in SUPPOSING and patterns.STANDS_FOR.match(self.after)
        return bool(is_counted or is_renamed or patterns.CHANGED.search(self.before))

    @property
    def is_apposition(self) -> bool:
        r"""Whether a noun phrase names the symbol, as in "a step size $\eta > 0$"."""
        return bool(patterns.DESCRIBED_BEFORE.search(self.before[-80:])) and not patterns.NO_THING.search(
            self.before
        )

    @property
    def is_subject(self) -> bool:
        """Whether the sentence introduces this symbol. It does not introduce the n of "let X be a sample of size n"."""
        return not patterns.PREPOSITION.search(
            re.split(r"\b(?:let|fix|and|consider|given)\b", self.before)[-1]
        )

    @property
    def is_plainly_described(self) -> bool:
        """Whether its description, if it has one, leaves nothing unsaid."""
        is_continued = patterns.DESCRIBED_FURTHER.match(self.after)
        return all(map(patterns.PLAIN_WORD.fullmatch, self.description.split())) and not is_continued

    @property
    def description(self) -> str:
        """The noun phrase that says what the formula's symbol is."""
        is_governed = patterns.GOVERNED.search(self.before[-80:]) and not self.before.endswith(" refer to ")
        after = None if is_governed else patterns.DESCRIBED_AFTER.match(self.after)
        is_another = self.before.endswith(" and ")  # as the t of "let X be a random variable and $t > 0$"
        before = None if after or is_another else patterns.DESCRIBED_BEFORE.search(self.before[-80:])
        found = after or before
        return found["phrase"].strip() if found else self.shared


def mentions_in(parts: Sequence[str | Formula], states: Callable[[Formula], bool]) -> list[Mention]:
    """A mention for each formula of a sentence. `states` tells a statement from a mere symbol or term."""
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
        if mentions:
            _continue_a_let(mention, mentions[-1], states)
        is_in_a_range = bool(mentions) and mentions[-1].cue is Cue.FOR_ALL
        governing = _governing(mention.before, governing, is_in_a_range)
        if governing and mention.cue in (None, Cue.THEN) and states(formula):
            mention.cue = governing
        elif governing is Cue.ASSUME and mention.cue is None and _is_a_further_subject(mention):
            mention.cue, mention.is_in_own_voice = governing, all(m.is_in_own_voice for m in mentions)
        if states(formula) and (hedges.DOUBTED_AFTER.match(mention.after) or runs[-1][-1:] == ["?"]):
            mention.cue = Cue.MENTION
        mention.is_in_a_scene |= bool(mentions and mentions[0].is_in_a_scene and mention.cue is not Cue.WHERE)
        if not mentions and states(formula) and mention.cue not in SUPPOSING:  # as in "at time $t = 0$"
            mention.is_in_a_scene |= bool(re.match(r" (at|in|on|after) (\w+ ){1,3}$", mention.before))
        mentions.append(mention)
    if mentions:
        mentions[-1].is_last = True
    for later, mention in pairwise(reversed(mentions)):  # "a > 0 and b > 0 on average" limits both
        is_conditional = re.fullmatch(" (if|when(ever)?|provided( that)?|as long as) ", later.before)
        mention.is_qualified |= bool(is_conditional) and not states(later.formula)  # as in "if $k$ is even"
        mention.is_qualified |= (
            later.before.strip() == "and" and later.cue is mention.cue and not later.is_understood
        )
    if mentions and re.search(r"\b(one|some|most) of the following\b", mentions[0].before):
        for mention in mentions:
            mention.is_qualified = True
    _share_descriptions(mentions, states)
    if any(mention.is_narrowed_in_words for mention in mentions):
        for mention in mentions:
            mention.is_qualified |= mention.cue is not Cue.FOR_ALL
    _find_main_clause([mention for mention in mentions if states(mention.formula)])
    return mentions


def _is_a_further_subject(mention: Mention) -> bool:
    """As the g of "suppose that f is convex and g is smooth"."""
    return bool(re.search(r"\w and (that )?$", mention.before) and re.match(" (is|are) ", mention.after))


def sets_a_scene(words: str) -> bool:
    """Whether the words before a sentence's first formula say where it holds, as "in the convex setting" does."""
    return any(map(scenes.SCENE.match, scenes.PHRASE_ENDS.split(words.lstrip())))


def _spaced(words: Sequence[str]) -> str:
    return " " + "".join(word + " " for word in words)


@lru_cache(maxsize=4096)  # the same few words stand between most formulas
def _last_cue(words: str) -> tuple[Cue | None, int, int]:
    """The cue that ends last, with where it starts and ends. Of two that end together, the longer counts."""
    found = [
        (m.end(), -m.start(), pattern.cue) for pattern, rule in patterns.CUES for m in rule.finditer(words)
    ]
    end, start, cue = max(found, key=lambda match: match[:2]) if found else (0, 0, None)
    return cue, -start, end


def _governing(words: str, before: Cue | None, is_in_a_range: bool) -> Cue | None:
    """The cue of the that-clause that is still open after `words`, as in "assume that for all x > 0, we have"."""
    opened = [(m.end(), cue) for cue, rule in patterns.THAT_CLAUSES for m in rule.finditer(words)]
    start, cue = max(opened, key=lambda pair: pair[0]) if opened else (0, before)
    rest = words[start:]
    is_spliced = "," in rest and not is_in_a_range and bool(re.search(r"\bwe\b", rest))
    return None if is_spliced or patterns.MAIN_CLAUSE.search(rest) else cue


def _find_cue(mention: Mention, previous: Mention | None, states: Callable[[Formula], bool]) -> None:
    words, inherited = mention.before, previous.cue if previous else None
    cue, start, end = _last_cue(words)
    mention.is_qualified = bool(hedges.QUALIFIES.search(_BREAK.split(words[start:].rstrip(":, "))[-1]))
    mention.is_qualified |= bool(hedges.IN_THOUGHT.search(_BREAK.split(words.rstrip(":, "))[-1]))
    if previous and not states(previous.formula) and not _BREAK.search(words):
        mention.is_qualified |= previous.is_qualified
    mention.is_in_a_scene = previous is None and sets_a_scene(words)
    if cue in (Cue.ASSUME, Cue.CHOOSE, Cue.LET):
        mention.is_in_own_voice = bool(hedges.OWN_VOICE.search(words[:start]))
    elif cue is Cue.WHERE:  # "the situation where x > 0" singles out a case
        mention.is_in_a_scene |= bool(re.search(r"\w $", words[:start])) and not words[:start].endswith(
            " and "
        )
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
            mention.is_qualified |= previous.is_qualified and is_joined
            mention.is_in_own_voice, mention.is_in_a_scene = previous.is_in_own_voice, previous.is_in_a_scene
    is_narrowed = (
        words.strip() == "with" and inherited in SUPPOSING and inherited not in (Cue.WHERE, Cue.CHOOSE)
    )
    if is_narrowed:
        cue, mention.is_restricting = inherited, True
    elif patterns.SUCH_THAT.search(words, end) and cue not in (Cue.THEN, Cue.GOAL):
        cue = cue if end else inherited
        cue = Cue.WHERE if cue in (Cue.DEFINE, Cue.EQUATE) and "satisfies" not in words else cue
        # In "for all n, the sum satisfies", the comma has ended the range.
        mention.is_restricting = cue in SUPPOSING and not re.search(r", (\w+ )+satisfies ", words[end:])
        if not mention.is_restricting:
            cue = Cue.THEN if "satisfies" in words else Cue.MENTION
    clause = _BREAK.split(words.rstrip(":, "))[-1]
    is_a_reason = bool(re.fullmatch(r" (since|because|as) .*", clause)) and words.endswith(", ")
    mention.cue = Cue.MENTION if hedges.DENIAL.search(clause) and not is_a_reason else cue


def _continue_a_let(mention: Mention, previous: Mention, states: Callable[[Formula], bool]) -> None:
    """In "let X be a variable with A and B", A and B are supposed of X."""
    words = mention.before
    is_opened = previous.cue is Cue.LET and previous.is_in_own_voice and re.match(" be ", words)
    is_ended = patterns.MAIN_CLAUSE.search(words) or re.search(r"\b(we|which|who|whose|is|are|it)\b", words)
    mention.continues_a_let = bool(is_opened or previous.continues_a_let) and not is_ended
    mention.continues_a_let &= mention.cue not in (Cue.THEN, Cue.SINCE, Cue.GOAL, Cue.IF, Cue.MENTION)
    if mention.continues_a_let and mention.cue is Cue.WHERE and states(mention.formula):
        is_joined = previous.describes and bool(_JOINT.fullmatch(words))
        mention.describes = bool(re.search(r" with ((mean|rate|parameter|variance) )?$", words)) or is_joined
        mention.is_in_a_scene &= not mention.describes
    elif mention.continues_a_let and mention.cue is None and previous.describes and states(mention.formula):
        mention.describes = bool(re.fullmatch(" (almost surely|a s( \\.)?) (, )?and ", words))
        mention.cue = Cue.WHERE if mention.describes else None


def _share_descriptions(mentions: list[Mention], states: Callable[[Formula], bool]) -> None:
    """Give listed symbols one description, as in "let P and Q be projections" and "vectors u and v"."""
    pairs = [
        (first, second)
        for first, second in pairwise(mentions)
        if re.fullmatch(" (, |, and |and )", second.before)
        and not states(first.formula)
        and not states(second.formula)
    ]
    for first, second in pairwise(mentions):  # "let A be a $d \times d$ matrix"
        if re.fullmatch(r" (be|is|are)( an?| two)? (\w+ )?", first.after) and not states(second.formula):
            first.after += second.after.lstrip()
    for first, second in reversed(pairs):
        is_plural = second.shared or (
            re.match(" (be|are|denote) (?!an? )", second.after)
            and not re.fullmatch(r"the .*[^s]", second.description)
        )
        if is_plural and first.description in ("", "let"):
            first.shared = second.description
    for first, second in pairs:
        if first.description.endswith("s") and not second.description:
            second.shared = first.description


def _find_main_clause(statements: list[Mention]) -> None:
    """Mark B as the claim of "if A, B" or "for x > 0, B", where no word says so."""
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
