"""Which formula a `cite`, `expect` or `skip` that stands outside every formula is meant for."""

from occam_sym.reader.document.directives import Directive
from occam_sym.reader.document.tree import Formula, Sentence
from occam_sym.reader.layout.vocabulary import RELATIONS, SPELLINGS
from occam_sym.reader.tex.tokens import without_unicode


class Marks:
    """A mark belongs to the formulas that end on its line, or else to the next one.

    Inline mathematics that compares nothing takes no mark. A `cite` or an `expect` passes over all inline
    mathematics on its way to a display, since the words that lead up to one often hold a range.
    """

    def __init__(self, lines: dict[str, list[str]]) -> None:
        self._lines = lines
        self._waiting: list[Directive] = []
        self._ending: list[Formula] = []  # the last formulas, which all end on one line
        self._reached = "", 0  # as the last formula ended
        self._sentence = Sentence()  # that it stands in
        self._lent: list[Directive] = []  # to inline formulas, unless their sentence goes on into a display

    def meet(self, mark: Directive) -> None:
        at = mark.at
        ending = [formula for formula in self._ending if _takes_marks(formula)]
        # A macro's call may go on below the last line of the display that it makes.
        is_after_call = (at.file, at.line) == self._reached and bool(
            self._lines[at.file][at.line - 1][: at.column - 1].strip()
        )
        if not ending or not (is_after_call or _end(ending[-1]) == (at.file, at.line)):
            self._waiting.append(mark)
            return
        displays = [formula for formula in ending if formula.environment]
        for formula in displays[-1:] or ending:
            formula.marks.append(mark)
        if not displays and mark.keyword != "skip":
            self._lent.append(mark)

    def hand_to(self, formula: Formula, sentence: Sentence, reached: tuple[str, int]) -> None:
        if self._lent and (formula.environment or sentence is not self._sentence):
            if sentence is self._sentence:
                self._take_back(sentence)
            self._lent = []
        if self._waiting and _takes_marks(formula):
            waiting, is_inline = self._waiting, not formula.environment
            formula.marks[:0] = [mark for mark in waiting if not is_inline or mark.keyword == "skip"]
            self._waiting = [mark for mark in waiting if is_inline and mark.keyword != "skip"]
        if self._ending and _end(self._ending[-1]) != _end(formula):
            self._ending = []
        self._ending.append(formula)
        self._reached, self._sentence = reached, sentence

    def _take_back(self, sentence: Sentence) -> None:
        for inline in sentence.formulas:
            inline.marks = [mark for mark in inline.marks if mark not in self._lent]
        self._waiting += self._lent


def _end(formula: Formula) -> tuple[str, int]:
    return formula.start.file, formula.last_line


def _takes_marks(formula: Formula) -> bool:
    texts = (token.text for token in without_unicode(formula.tokens))
    return bool(formula.environment) or any(SPELLINGS.get(text, text) in RELATIONS for text in texts)
