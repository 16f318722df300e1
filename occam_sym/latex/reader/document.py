"""Finds a paper's displays, its inline mathematics, and the `% occam:` comments in force at each."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from occam_sym.latex.reader.directives import MARKS, Directive, SideFile, directive_of
from occam_sym.latex.reader.vocabulary import DISPLAYS, WITH_AN_ARGUMENT
from occam_sym.reader.tex.sources import FILE_END, FILE_START, Sources
from occam_sym.reader.tex.stream import Stream
from occam_sym.reader.tex.tokens import DIRECTIVE, PARAGRAPH, Token, Unread, fault_of

_THEOREMS = (
    "theorem thm lemma lem proposition prop corollary cor claim fact conjecture definition defn example remark "
    "exercise problem restatable"
)
_HEADINGS = (r"\part", r"\chapter", r"\section", r"\subsection")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(.*?)\*?\}")
_WORDS_KEPT = 8


@dataclass
class Formula:
    """Mathematics between its delimiters. `environment` is "" for inline mathematics."""

    start: Token
    environment: str
    before: str  # the last words of the sentence that leads to it
    section: int
    theorem: str = ""  # the environment of the theorem, definition or proof around it
    tokens: list[Token] = field(default_factory=list)
    after: str = ""  # the first words and full stops that follow it
    last_line: int = 0
    declarations: tuple[Directive, ...] = ()
    marks: list[Directive] = field(default_factory=list)
    fault: Unread | None = None


@dataclass
class _Scope:
    kind: str  # "file", or an environment
    declarations: list[Directive] = field(default_factory=list)
    displays_before: int = 0


class Document:
    def __init__(self, paper: Path, allowed: Sequence[Path] = (), side: SideFile | None = None) -> None:
        self.formulas: list[Formula] = []
        self.directives: list[Directive] = []
        self._sources, self._side = Sources(paper, allowed), side
        self.lines = self._sources.lines
        self._theorems = set(_THEOREMS.split())
        self._scopes = [_Scope("file")]
        self._awaiting_proof: list[Directive] = []
        self._marks: list[Directive] = []
        self._words: deque[str] = deque(maxlen=_WORDS_KEPT)
        self._section = self._displays = self._documents = 0
        self._stream = Stream(self._sources.tokens(paper))
        self._scan()
        for directive in self.directives + (side.directives if side else []):
            self._expand(directive)

    def _scan(self) -> None:
        while (token := self._stream.take()).text:
            text = token.text
            if token.is_word:
                self._word(text)
            elif text == "$":
                following = self._stream.take()
                if following.text == "$":
                    self._display(token, "$$", "$$")
                else:
                    self._stream.push([following])
                    self._inline(token, "$")
            elif text in (".", PARAGRAPH):
                self._word(".")
                self._words.clear()
            elif text[0] == DIRECTIVE:
                self._directive(token)
            elif text[0] == "\\":
                self._command(token)
                if text == r"\end{document}" and not self._documents:
                    return

    def _word(self, word: str) -> None:
        self._words.append(word.lower())
        if self.formulas and self.formulas[-1].after.count(" ") < _WORDS_KEPT:
            self.formulas[-1].after += word.lower() + " "

    def _command(self, token: Token) -> None:
        text = token.text
        if text == r"\[":
            self._display(token, text, r"\]")
        elif text == r"\(":
            self._inline(token, r"\)")
        elif text in _HEADINGS:
            self._section += 1
        elif text in (r"\newtheorem", r"\declaretheorem"):
            self._stream.accept("*")
            self._stream.optional()
            self._theorems.add(self._stream.name())
        elif text == FILE_START:
            self._scopes.append(_Scope("file", [], self._displays))
        elif text == FILE_END:
            scope = self._close("file")
            if scope and scope.displays_before == self._displays:  # a file of macros and declarations
                self._scopes[-1].declarations += scope.declarations
        elif fault_of(token):
            self.formulas.append(self._formula(token, "text"))
            self.formulas[-1].fault = fault_of(token)
        elif match := _ENVIRONMENT.fullmatch(text):
            self._environment(token, match[2], opens=match[1] == "begin")

    def _environment(self, token: Token, name: str, *, opens: bool) -> None:
        if name == "document":
            self._documents += 1 if opens else -1
            if opens and not self._displays:  # what the preamble lacks, TeX's own distribution may have
                self.formulas.clear()
        elif name in DISPLAYS and opens:
            self._display(token, name, token.text.replace("begin", "end", 1))
        elif name.lower() == "proof" or name in self._theorems or name.lower() in self._theorems:
            is_proof = name.lower() == "proof"
            if opens:
                self._scopes.append(_Scope(name, self._awaiting_proof if is_proof else []))
                self._awaiting_proof = []
            elif (scope := self._close(name)) and not is_proof:
                self._awaiting_proof = scope.declarations

    def _close(self, kind: str) -> _Scope | None:
        for depth in range(len(self._scopes) - 1, 0, -1):
            scope = self._scopes[depth]
            if scope.kind == kind:
                del self._scopes[depth:]
                return scope
        return None

    def _directive(self, token: Token, within: Formula | None = None) -> None:
        directive = directive_of(token)
        last = self.formulas[-1] if self.formulas else None
        if directive.keyword not in MARKS:
            self.directives.append(directive)
            self._scopes[-1].declarations.append(directive)
        elif within:
            within.marks.append(directive)
        elif last and last.environment and (last.start.file, last.last_line) == (token.file, token.line):
            last.marks.append(directive)
        else:
            self._marks.append(directive)

    def _formula(self, start: Token, environment: str) -> Formula:
        theorem = next((scope.kind for scope in reversed(self._scopes) if scope.kind != "file"), "")
        return Formula(
            start, environment, " ".join(self._words), self._section, theorem, last_line=start.line
        )

    def _inline(self, start: Token, closer: str) -> None:
        formula = self._formula(start, "")
        if self._collect(formula, closer):
            self.formulas.append(formula)
            self._words.append("$")

    def _display(self, start: Token, environment: str, closer: str) -> None:
        formula = self._formula(start, environment)
        formula.marks, self._marks = self._marks, []
        if environment in WITH_AN_ARGUMENT or environment == "dmath":
            self._stream.optional()
        if environment in WITH_AN_ARGUMENT:
            self._stream.argument()
        if not self._collect(formula, closer):
            formula.fault = Unread("a display that is not closed", f"end it with {closer}", start)
        beside = self._side.at(start.file, start.line, formula.last_line) if self._side else []
        formula.marks += [d for d in beside if d.keyword in MARKS]
        in_paper = [d for scope in self._scopes for d in scope.declarations]
        formula.declarations = (*(d for d in beside if d.keyword not in MARKS), *in_paper)
        for directive in formula.declarations:
            self._expand(directive)
        self.formulas.append(formula)
        self._displays += 1
        self._words.clear()

    def _collect(self, formula: Formula, closer: str) -> bool:
        """Take the tokens up to `closer`. Without one, give up at the first token that cannot be mathematics."""
        depth = 0
        ends_at_paragraph = not closer.startswith(r"\end")
        for token in self._until_outside():
            text = token.text
            depth += (text == "{") - (text == "}")
            if text == "$" and closer == "$$" and depth <= 0 and self._stream.accept("$"):
                text = "$$"
            if text == closer and (depth <= 0 or closer != "$"):
                formula.last_line = token.line if token.file == formula.start.file else formula.last_line
                return True
            if text == PARAGRAPH and ends_at_paragraph:
                break
            if text[0] == DIRECTIVE:
                self._directive(token, formula)
            elif text in (FILE_START, FILE_END):
                self._command(token)
            else:
                formula.tokens.append(token)
        return False

    def _until_outside(self) -> Iterator[Token]:
        while (token := self._stream.take()).text:
            match = _ENVIRONMENT.fullmatch(token.text) if token.text.startswith(r"\begin") else None
            if (match and match[2] in DISPLAYS) or token.text in (r"\end{document}", r"\[", *_HEADINGS):
                self._stream.push([token])
                return
            yield token

    def _expand(self, directive: Directive) -> None:
        """With the macros of the first display that it bears on, so that it may stand above their definitions."""
        if directive.tokens is None:
            directive.tokens = self._sources.expanded(directive.text, directive.at)
