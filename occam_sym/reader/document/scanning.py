"""Scans a paper's tokens for its structure, its formulas, and the `% occam:` comments in force at each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from occam_sym.reader.document.continuations import next_part
from occam_sym.reader.document.directives import MARKS, Directive, directive_of, side_file_of
from occam_sym.reader.document.marks import Marks
from occam_sym.reader.document.outline import HEADINGS, Outline, kind_of
from occam_sym.reader.document.strays import ONLY_IN_FORMULAS, Strays, bare_comparison
from occam_sym.reader.document.tree import Block, BlockKind, Formula, Sentence
from occam_sym.reader.layout.nodes import ROW
from occam_sym.reader.layout.vocabulary import REFERENCES, WITH_AN_ARGUMENT
from occam_sym.reader.tex.sources import FILE_END, FILE_START, Sources
from occam_sym.reader.tex.stream import Stream
from occam_sym.reader.tex.tokens import DIRECTIVE, PARAGRAPH, Token, Unread, fault_of
from occam_sym.reader.tex.vocabulary import DISPLAYS, GREEK

_ENVIRONMENT = re.compile(r"\\(begin|end)\{(.*?)\*?\}")
# A number before one of these words is its constant, as in "1-Lipschitz".
_TAKE_A_CONSTANT = ("Lipschitz", "strongly", "smooth", "sub", "subgaussian", "subGaussian")
_PUNCTUATION = frozenset(".?!,;:()")
_NOTES = (r"\footnote", r"\footnotetext", r"\caption", r"\marginpar", r"\todo")
_BREAKS = (PARAGRAPH, r"\vfill", r"\medskip", r"\bigskip")
_NEW_TOPICS = (r"\item", r"\paragraph", r"\newpage", r"\clearpage", r"\eject", r"\begin{frame}")
# The argument of these is not printed as text.
_SILENT = (
    r"\index",
    r"\vspace",
    r"\hspace",
    r"\color",
    r"\textcolor",
    r"\includegraphics",
    r"\url",
    r"\href",
)
_LONGEST_TITLE = 80


@dataclass
class _Reach:
    """A file, theorem or proof, with the declarations that end with it."""

    name: str  # "file", or an environment
    declarations: tuple[Directive, ...] = field(default_factory=tuple)
    displays_before: int = 0


class Document:
    """`paper` is a root file, a folder or an archive, and `declarations` a side file other than its own."""

    def __init__(self, paper: Path, allowed: Sequence[Path] = (), declarations: Path | None = None) -> None:
        self.formulas: list[Formula] = []
        self.directives: list[Directive] = []
        self._sources = Sources(paper, allowed)
        self.project, self.lines = self._sources.project, self._sources.lines
        self._side = side = side_file_of(self.project, declarations)
        self._outline = Outline(Token("", str(self.project.root), 0, 0))
        self.root = self._outline.root
        # The paper's own environments, with their captions.
        self._theorems: dict[str, tuple[BlockKind, str]] = {}
        self._reaches = [_Reach("file")]
        self._awaiting_proof: tuple[Directive, ...] = ()
        self._marks, self._strays = Marks(self.lines), Strays()
        self._section = self._displays = self._documents = 0
        self._stream = Stream(self._sources.tokens())
        self._scan()
        self._outline.finish()
        for directive in self.directives + (side.directives if side else []):
            self._expand(directive)

    def _scan(self) -> None:
        while (token := self._stream.take()).text:
            text = token.text
            if text == " ":
                continue
            if token.is_word:
                self._outline.word(text)
            elif text.isdecimal():
                self._numeral(token)
            elif text == "$":
                following = self._stream.take()
                if following.text == "$":
                    self._display(token, "$$", "$$")
                else:
                    self._stream.push([following])
                    self._inline(token, "$")
            elif text in _PUNCTUATION:
                self._outline.punctuation(text)
            elif text[0] == DIRECTIVE:
                self._directive(token)
            elif text[0] == "\\":
                self._command(token)
                if text == r"\end{document}" and not self._documents:
                    return

    def _numeral(self, first: Token) -> None:
        """A number in the prose. The point of "0.5" or "Theorem 3.2" ends no sentence."""
        digits = [first]
        while True:
            ahead = [self._stream.take()]
            if ahead[0].text in (".", "-"):
                ahead.append(self._stream.take())
            if ahead[0].text == "-" or not ahead[-1].text.isdecimal():
                break
            digits += ahead
        self._stream.push(ahead)
        is_whole = self._outline.sentence.parts[-1:] in (["be"], ["is"], ["are"], ["a"], ["and"])  # no "3/2"
        if is_whole and ahead[0].text == "-" and ahead[1].text in _TAKE_A_CONSTANT:
            self.formulas.append(Formula(first, "", self._section, digits, first.line))
            self._outline.formula(self.formulas[-1])
        else:
            # With `_` for its point, the patterns take the number for one word.
            self._outline.word("".join(token.text for token in digits).replace(".", "_"))

    def _command(self, token: Token) -> None:
        text = token.text
        if text == r"\[":
            self._display(token, text, r"\]")
        elif text == r"\(":
            self._inline(token, r"\)")
        elif text in HEADINGS:
            self._section += text != HEADINGS[-1]
            self._stream.accept("*")
            self._stream.optional()
            heading = self._stream.argument()
            self._outline.heading(token, _title(heading), _printed(heading))
        elif text in _BREAKS or text in _NEW_TOPICS:
            self._outline.paragraph(is_item=text in _NEW_TOPICS)
            self._strays.paragraph()
        elif text in _NOTES:
            self._stream.optional()
            self._stream.push([*self._stream.argument(), token.spelled(rf"\end{{{text}}}")])
            self._outline.open(Block("aside", text, token), interrupts=True)
        elif text in (r"\newtheorem", r"\declaretheorem"):
            self._new_theorem(text)
        elif text == FILE_START:
            self._reaches.append(_Reach("file", (), self._displays))
        elif text == FILE_END:
            reach = self._close("file")
            if reach and reach.displays_before == self._displays:  # a file of macros and declarations
                self._reaches[-1].declarations += reach.declarations
        elif fault := fault_of(token):
            self._report(fault)
        elif text in ONLY_IN_FORMULAS:
            self._report(self._strays.fault(token))
        elif match := _ENVIRONMENT.fullmatch(text):
            self._environment(token, match[2], opens=match[1] == "begin")
        else:
            self._cross_reference(text)

    def _report(self, fault: Unread | None) -> None:
        if fault:
            self._add(Formula(fault.at, "text", self._section, last_line=fault.at.line, fault=fault))

    def _cross_reference(self, text: str) -> None:
        if text == r"\label":
            self._outline.block.labels.append(self._stream.name())
        elif text in REFERENCES:
            self._outline.word("ref")
            self._outline.sentence.references += _labels(self._stream.name())
        elif text.startswith(r"\cite") or text in _SILENT:
            self._stream.accept("*")
            self._stream.optional()
            self._stream.optional()
            self._stream.argument()
            self._outline.sentence.cites |= text not in _SILENT

    def _new_theorem(self, command: str) -> None:
        self._stream.accept("*")
        self._stream.optional()
        caption = name = self._stream.name()
        if command == r"\newtheorem":
            self._stream.optional()
            caption = " ".join(token.text for token in self._stream.argument() if token.is_word)
        self._theorems[name] = (kind_of(caption) or kind_of(name) or "theorem", caption)

    def _environment(self, token: Token, name: str, *, opens: bool) -> None:
        kind, caption = self._theorems.get(name, (kind_of(name), name))
        if name == "document":
            self._documents += 1 if opens else -1
            if opens and not self._displays:  # what the preamble lacks, TeX's own distribution may have
                self.formulas.clear()
                self._outline.end_sentence()
                self.root.parts.clear()
        elif name in DISPLAYS and opens:
            self._display(token, name, token.text.replace("begin", "end", 1))
        elif not opens:
            if not name.startswith("\\"):  # the end of a footnote
                self._strays.end()
            self._outline.close(name)
            if kind and (reach := self._close(name)) and kind != "proof":
                self._awaiting_proof = reach.declarations
        else:
            self._strays.begin(token)
            if kind:
                self._open(Block(kind, name, token, caption=caption.capitalize()))
            elif not self._sources.knows(name) and (sign := bare_comparison(self._stream)):
                self._report(self._strays.fault(sign))

    def _open(self, block: Block) -> None:
        title = self._stream.optional() or []
        if any(token.text in (PARAGRAPH, r"\[") or token.text.startswith(r"\begin{") for token in title):
            self._stream.push(title)  # no title, but text that starts like `[0, 1)`
            title = []
        if block.name == "restatable":
            block.caption = self._stream.name().capitalize()
            self._stream.argument()
        elif block.kind == "proof" and self._stream.peek() == "{" and "of" in block.name.lower()[5:]:
            title = self._stream.argument()
        block.title = _title(title)
        words = _printed(title)
        if block.kind == "theorem" and words and not block.title.cites and len(words) < _LONGEST_TITLE:
            block.caption += f" ({words})"
        self._outline.open(block)
        self._reaches.append(_Reach(block.name, self._awaiting_proof if block.kind == "proof" else ()))
        self._awaiting_proof = ()

    def _close(self, name: str) -> _Reach | None:
        for depth in range(len(self._reaches) - 1, 0, -1):
            reach = self._reaches[depth]
            if reach.name == name:
                del self._reaches[depth:]
                return reach
        return None

    def _directive(self, token: Token, within: Formula | None = None) -> None:
        directive = directive_of(token)
        if directive.keyword not in MARKS:
            self.directives.append(directive)
            self._reaches[-1].declarations += (directive,)
        elif within:
            within.marks.append(directive)
        else:
            self._marks.meet(directive)

    def _add(self, formula: Formula, reached: tuple[str, int] | None = None) -> None:
        """`reached` is where the source stood as the formula ended, if the scan has looked further since."""
        self._marks.hand_to(formula, self._outline.sentence, reached or self._sources.reached)
        beside = (
            self._side.at(formula.start.file, formula.start.line, formula.last_line) if self._side else []
        )
        formula.marks += [d for d in beside if d.keyword in MARKS]
        in_paper = [d for reach in self._reaches for d in reach.declarations]
        formula.declarations = (*(d for d in beside if d.keyword not in MARKS), *in_paper)
        for directive in formula.declarations if formula.environment else ():
            self._expand(directive)
        self.formulas.append(formula)
        self._outline.formula(formula)

    def _inline(self, start: Token, closer: str) -> None:
        formula = Formula(start, "", self._section, last_line=start.line)
        if self._stream.peek() == "}":  # as in a table's column `>{$}c<{$}`
            return
        if self._collect(formula, closer):
            self._add(formula)
        else:
            self._report(Unread("a formula that is not closed", f"end it with {closer}", start))

    def _display(self, start: Token, environment: str, closer: str) -> None:
        formula = Formula(start, environment, self._section, last_line=start.line)
        if environment in WITH_AN_ARGUMENT or environment == "dmath":
            self._stream.optional()
        if environment in WITH_AN_ARGUMENT:
            self._stream.argument()
        while is_closed := self._collect(formula, closer):
            reached = self._sources.reached
            if not (later := next_part(self._stream, formula.tokens)):
                break
            closer = later
            formula.tokens.append(formula.tokens[-1].spelled(ROW))
        if not is_closed:
            reached = self._sources.reached
            formula.fault = Unread("a display that is not closed", f"end it with {closer}", start)
        formula.references = _title(formula.tokens).references
        self._add(formula, reached)
        self._displays += 1

    def _collect(self, formula: Formula, closer: str) -> bool:
        """Take the tokens up to `closer`. Without one, give up at the first token that cannot be mathematics."""
        depth = 0
        ends_at_paragraph = not closer.startswith(r"\end")
        while text := (token := self._stream.take()).text:
            if text[0] not in "\\{}$%":
                formula.tokens.append(token)
                continue
            if _is_outside(text):
                self._stream.push([token])
                break
            depth += (text == "{") - (text == "}")
            if text == "$" and closer == "$$" and depth <= 0 and self._stream.accept("$"):
                text = "$$"
            if text == closer and (depth <= 0 or closer != "$"):
                # A closer that a macro makes stands where the call begins, above its arguments.
                parts = (*formula.tokens, token) if token.within else (token,)
                lines = (part.line for part in parts if part.file == formula.start.file)
                formula.last_line = max(lines, default=formula.last_line)
                return True
            if text == PARAGRAPH and ends_at_paragraph:
                break
            if text[0] == DIRECTIVE:
                self._directive(token, formula)
            elif text in (FILE_START, FILE_END):
                self._command(token)
            elif text == r"\label":
                formula.labels.append(self._stream.name())
            else:
                formula.tokens.append(token)
        return False

    def _expand(self, directive: Directive) -> None:
        """With the macros of the first display that it bears on, so that it may stand above their definitions."""
        if directive.tokens is None:
            directive.tokens = self._sources.expanded(directive.text, directive.at)


def _is_outside(text: str) -> bool:
    match = _ENVIRONMENT.fullmatch(text) if text.startswith(r"\begin") else None
    return bool(match and match[2] in DISPLAYS) or text in (r"\end{document}", r"\[") or text in HEADINGS


def _title(tokens: list[Token]) -> Sentence:
    """The words, references and citations among `tokens`. Mathematics in a title states nothing."""
    title, stream = Sentence(), Stream(tokens)
    while (token := stream.take()).text:
        if token.text in REFERENCES:
            title.references += _labels(stream.name())
        elif token.is_word:
            title.parts.append(token.text.lower())
        title.cites |= token.text.startswith(r"\cite")
    return title


def _printed(tokens: list[Token]) -> str:
    """A title as plain text, for a report."""
    shown = (
        token.text.lstrip("\\") if token.text in GREEK else token.text.replace("~", " ") for token in tokens
    )
    text = "".join(part for part in shown if part[0] not in "\\$" + DIRECTIVE)
    return " ".join(text.replace("{", "").replace("}", "").split())


def _labels(text: str) -> list[str]:
    return [label.strip() for label in text.split(",")]
