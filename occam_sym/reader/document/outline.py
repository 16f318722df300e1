"""Builds the tree of a document from its headings, environments, words and formulas, as they come."""

import re

from occam_sym.reader.document.tree import Block, BlockKind, Formula, Sentence
from occam_sym.reader.tex.tokens import Token, as_text

HEADINGS = (r"\part", r"\chapter", r"\section", r"\subsection", r"\subsubsection")
MAX_BLOCK_DEPTH = 50

_KINDS: dict[BlockKind, str] = {
    "theorem": "theorem|thm|theo|lemma|lem|proposition|prop|corollary|cor|coro|claim|fact|observation|restatable",
    "proof": r"\w*proof\w*|pf|solution",
    "definition": "definition|defn|def|defi|notation",
    "assumption": "assumption|assum|asm|ass|condition|hypothesis",
    "aside": "example|remark|rem|exercise|problem|conjecture|note|figure|table|algorithm|wrapfigure|abstract",
}
# A full stop after one of these ends no sentence. Single letters cover "i.e." and "w.r.t.".
_NAMED_LAW = re.compile("Bernoulli|Gaussian|Poisson|Rademacher")  # after "i.i.d." it starts no sentence
_ABBREVIATION = re.compile("[a-z]|eqs?|eqn|cf|resp|al|vs|thm|lem|prop|sec|fig|def|ineq|cor|app|pp")
_STOPS = (".", "!")
_PROOF_HEADING = re.compile(rf"proof of ({_KINDS['theorem']}) ref( \(.*\))?( :)?")


def kind_of(name: str) -> BlockKind | None:
    return next((kind for kind, names in _KINDS.items() if re.fullmatch(names, name.lower())), None)


class Outline:
    def __init__(self, start: Token) -> None:
        self.root = Block("document", "document", start)
        self.sentence = Sentence()
        self._open = [self.root]
        self._interrupted: dict[Block, Sentence] = {}
        self._may_have_ended = False  # the sentence ends here if a capital or a formula comes next

    @property
    def block(self) -> Block:
        return self._open[-1]

    def word(self, text: str) -> None:
        if self._may_have_ended and text[0].isupper() and not _NAMED_LAW.fullmatch(text):
            self.end_sentence()
        self._may_have_ended = False
        self.sentence.parts.append(text.lower())

    def punctuation(self, mark: str) -> None:
        last = self.sentence.parts[-1] if self.sentence.parts else ""
        if mark == "?" and self.sentence.parts:  # a question claims nothing
            self.sentence.parts.append(mark)
            self.end_sentence()
        elif mark not in _STOPS:
            self.sentence.parts.append(mark)
        elif not isinstance(last, str) or not _ABBREVIATION.fullmatch(last):
            self.end_sentence()
        else:
            self._may_have_ended = True

    def formula(self, formula: Formula) -> None:
        self.sentence.parts.append(formula)
        self._may_have_ended = bool(formula.environment)
        if _ends_in_a_full_stop(formula):
            self.end_sentence()

    def end_sentence(self) -> None:
        if self.sentence.parts:
            self.block.parts.append(self.sentence)
            self.sentence = Sentence()
        self._may_have_ended = False

    def paragraph(self, *, is_item: bool = False) -> None:
        self.end_sentence()
        if self.sentence.opens != "item":
            self.sentence.opens = "item" if is_item else "paragraph"

    def heading(self, token: Token, title: Sentence, caption: str) -> None:
        self.end_sentence()
        lower = HEADINGS[HEADINGS.index(token.text) :]
        while self.block is not self.root and (self.block.kind != "section" or self.block.name in lower):
            self._open.pop()
        self.open(Block("section", token.text, token, title, caption))

    def open(self, block: Block, *, interrupts: bool = False) -> None:
        """A footnote `interrupts` its sentence, which goes on after it."""
        if interrupts:
            self._interrupted[block], self.sentence = self.sentence, Sentence()
        self.end_sentence()
        if len(self._open) > MAX_BLOCK_DEPTH:  # environments that are never closed
            self._open.pop()
        self.block.parts.append(block)
        self._open.append(block)

    def close(self, name: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if (block := self._open[depth]).name == name:
                self.end_sentence()
                del self._open[depth:]
                self.sentence = self._interrupted.pop(block, Sentence(opens="paragraph"))
                return

    def finish(self) -> None:
        """Find the theorem of each proof: the one that its title or heading names, or the one just before it."""
        self.end_sentence()
        blocks = list(self.root.blocks())
        theorems = {label: block for block in blocks if block.kind == "theorem" for label in block.labels}
        for block in blocks:
            before: Block | Sentence | None = None
            announced: list[str] = []  # by a heading within the text, such as a paragraph's
            for part in block.parts:
                if isinstance(part, Block) and part.is_proof:
                    is_untitled = part.kind == "proof" and not part.title.parts
                    labels = announced if is_untitled else part.title.references
                    named = [theorems[label] for label in labels if label in theorems]
                    is_next = isinstance(before, Block) and before.kind == "theorem" and part.kind == "proof"
                    if named:
                        part.proves = named[0]
                    elif is_next and isinstance(before, Block) and "of" not in part.title.parts:
                        part.proves = before
                if isinstance(part, Block) or part.formulas:
                    before = part
                if isinstance(part, Sentence) and _PROOF_HEADING.fullmatch(part.words):
                    announced = part.references[:1]
                elif isinstance(part, Block) or part.opens == "item":
                    announced = []


def _ends_in_a_full_stop(formula: Formula) -> bool:
    tail = as_text(token for token in formula.tokens[-12:] if token.text[0] != "\\" or "right" in token.text)
    return re.search(r"(?<!\\right)(?<!\.)\.[\s}]*$", tail) is not None
