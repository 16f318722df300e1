"""The record of one checked step, from a Python derivation, a LaTeX paper or a batch of claims."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from occam_sym.checking.result import Result, Verdict
from occam_sym.errors import InputError
from occam_sym.reader.meaning.evidence import Evidence, Role

SETTLED, REFUTED, BAD_INPUT, OPEN = 0, 1, 2, 3


SlipKind = Literal["near-miss", "counterexample", "stray-symbol", "sort", "statement", "range"]


@dataclass(frozen=True)
class Slip:
    """Why a step of a paper is probably wrong. All its mathematics is in the author's own notation."""

    kind: SlipKind
    message: str  # one clause, such as "a factor 2 is missing"
    edit: str | None = None  # the source line `line`, mended
    line: int | None = None  # where the fault is, in the step's file; None for the step's own line
    columns: tuple[int, int] | None = None  # the first and the last faulty column of that line, from 1
    is_proved: bool = False  # whether the kernel proved the mended step
    instance: str = ""  # the smallest that fails, such as "n = 2, V = 0: 1.581 against 0.874"
    dependents: tuple[str, ...] = ()  # the places of the statements that rest on the step
    latex: str = ""  # the mended step, with its macros expanded
    is_only_unusual: bool = (
        False  # nothing speaks against the step but that the paper writes it otherwise elsewhere
    )


@dataclass(frozen=True)
class Part:
    """A section, theorem, proof or the like, of a paper."""

    kind: str
    title: str  # such as "proof of Lemma lem:variance"
    file: str
    line: int
    column: int


@dataclass(frozen=True)
class Location:
    """Where a step stands in its paper, as a reader would say."""

    within: tuple[Part, ...] = ()  # outermost first
    equation: str = ""  # its label
    continuation: str = ""  # the LaTeX from its relation sign on, if its left side ends the step before it
    is_gap: bool = False  # it stands for text that could not be followed, which may hold any number of steps

    def __str__(self) -> str:
        part = next((part.title for part in reversed(self.within) if part.kind != "section"), "")
        return ", ".join(filter(None, [part, self.equation and f"equation {self.equation}"]))


@dataclass(frozen=True)
class Step:
    file: str
    line: int
    result: Result
    reading: str = ""  # the step as it was understood, in plain text
    source: str = ""  # the step as its author typed it
    label: str = ""  # its name, such as "Theorem 4.6.1"
    reason: str = ""  # the author's reason in words, or the source that is cited
    expected: Verdict | None = None
    uses: tuple[str, ...] = ()  # the earlier steps that it rests on, by label or place
    assumed: tuple[str, ...] = ()  # the cited steps that it rests on, directly or through others
    assumed_signs: tuple[str, ...] = ()  # of a paper's step: the same, each as file:line:column
    repair: str = ""  # the nearest statement that is proved, in plain text
    bad_input: bool = False  # `unread` by a fault of the input, and not by a limit of the reader
    latex: str = ""  # of a paper's step, with its macros expanded
    atoms: Mapping[str, str] = field(default_factory=dict)  # the LaTeX of each opaque quantity in `reading`
    role: Role = "derived"
    inline: bool = False
    column: int | None = None  # of a paper's relation sign
    context: tuple[Evidence, ...] = ()  # the facts and sorts that the verdict used
    tested: int = 0  # the instances that counted, if it held on all and they were enough to mean something
    slip: Slip | None = None
    location: Location | None = None  # of a paper's step

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def status(self) -> int:
        if self.bad_input:
            return BAD_INPUT
        if self.expected == "refuted" and self.verdict in ("proved", "refuted"):
            return SETTLED if self.verdict == "refuted" else REFUTED
        return status_of(self.verdict)

    @property
    def is_fault(self) -> bool:
        return self.status in (REFUTED, BAD_INPUT)


def status_of(verdict: Verdict) -> int:
    return {"proved": SETTLED, "assumed": SETTLED, "refuted": REFUTED}.get(verdict, OPEN)


def exit_status(statuses: Iterable[int]) -> int:
    """The most serious of the steps' exit statuses."""
    return max(statuses, key=[SETTLED, OPEN, REFUTED, BAD_INPUT].index, default=SETTLED)


def unread(error: InputError) -> Result:
    return Result("unread", reason=str(error))
