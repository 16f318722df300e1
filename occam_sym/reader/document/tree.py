"""The parts of a document."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from occam_sym.reader.document.directives import Directive
from occam_sym.reader.tex.tokens import Token, Unread

BlockKind = Literal[
    "document",
    "section",  # a chapter or a subsection too
    "theorem",  # a lemma, a corollary or a claim too
    "proof",
    "definition",
    "assumption",
    "aside",  # an example, a remark, a footnote or a float: what it supposes ends with it
]


@dataclass(eq=False)
class Formula:
    """Mathematics between its delimiters. `environment` is "" for inline mathematics."""

    start: Token
    environment: str
    section: int
    tokens: list[Token] = field(default_factory=list)
    last_line: int = 0
    labels: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)  # the labels that it refers to
    declarations: tuple[Directive, ...] = ()
    marks: list[Directive] = field(default_factory=list)
    fault: Unread | None = None


@dataclass(eq=False)
class Sentence:
    """Words in lower case, punctuation and formulas, in their order."""

    parts: list[str | Formula] = field(default_factory=list)
    opens: Literal["", "paragraph", "item"] = ""
    references: list[str] = field(default_factory=list)
    cites: bool = False  # whether it names another work

    @property
    def formulas(self) -> list[Formula]:
        return [part for part in self.parts if isinstance(part, Formula)]

    @property
    def words(self) -> str:
        return " ".join(part for part in self.parts if isinstance(part, str))


@dataclass(eq=False)
class Block:
    kind: BlockKind
    name: str  # of its environment or heading, such as `lemma` or `\section`
    at: Token
    title: Sentence = field(default_factory=Sentence)
    caption: str = ""  # what a reader calls it, such as "Lemma" or "Lemma (Hoeffding)"
    labels: list[str] = field(default_factory=list)
    parts: list["Block | Sentence"] = field(default_factory=list)
    proves: "Block | None" = None  # of a proof, or of a section called "Proof of ...", if it is known

    @property
    def is_proof(self) -> bool:
        return self.kind == "proof" or (self.kind == "section" and "proof" in self.title.parts)

    def blocks(self) -> Iterator["Block"]:
        """This block and all within it, in the order of the text."""
        yield self
        for part in self.parts:
            if isinstance(part, Block):
                yield from part.blocks()
