"""One sentence with its surroundings, as shared by all the functions that read it."""

from collections import defaultdict
from collections.abc import Set

from occam_sym.reader.document.tree import Formula, Sentence
from occam_sym.reader.meaning.frames import Frame
from occam_sym.reader.meaning.gapping import with_verbs
from occam_sym.reader.meaning.plain_words import plainly
from occam_sym.reader.meaning.readings import Formulas, Reading
from occam_sym.reader.meaning.scope import Region
from occam_sym.reader.meaning.sentences import mentions_in


class Passage:
    def __init__(
        self,
        sentence: Sentence,
        previous: Sentence,
        frame: Frame,
        local: Region,
        formulas: Formulas,
        seen: Set[str],
    ) -> None:
        self.sentence, self.previous, self.words = sentence, previous, sentence.words
        self.frame, self.scope, self.local, self.formulas = frame, frame.scope, local, formulas
        self.began = self.scope.now
        self.seen = seen  # the keys of all earlier formulas
        self.mentions = mentions_in(plainly(list(with_verbs(sentence.parts))), formulas.states)
        self.inline = {
            m.formula: formulas.tree(m.formula) for m in self.mentions if not m.formula.environment
        }
        self.understood: set[tuple[Formula, str]] = set()  # patterns of words that became facts, and of what
        self.steps: dict[Formula, list[Reading]] = defaultdict(list)
