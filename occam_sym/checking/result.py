"""What checking one claim found."""

import json
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from occam_sym.errors import InputError
from occam_sym.files import write_text
from occam_sym.syntax.printing import random_names, show, show_law
from occam_sym.terms.declarations import fixed_under_means
from occam_sym.terms.problem import Problem

Verdict = Literal["proved", "refuted", "conditional", "unknown", "assumed", "unread"]


@dataclass(frozen=True, repr=False)
class Result:
    verdict: Verdict
    problem: Problem | None = None
    witness: dict[str, str] | None = None  # exact values, by the variables' written names
    sides: tuple[str, str] | None = None  # of the broken comparison, at the witness
    conditions: tuple[str, ...] = ()  # in plain text: what a conditional verdict needs
    reason: str = ""  # what was tried and which goal is left, or why a step was not read
    rests_on: tuple[str, ...] = ()  # the names of the axioms and library lemmas that the proof uses
    used: tuple[int, ...] = ()  # of a paper's step: the positions of the assumptions that the proof uses
    proof: dict[str, Any] | None = field(default=None, repr=False)  # `certificate` completes it

    @property
    def reading(self) -> str:
        """The claim as it was understood, in plain text."""
        return show(self.problem.claim) if self.problem else ""

    @property
    def given(self) -> tuple[str, ...]:
        """The declarations and assumptions as they were understood, in plain text."""
        return givens(self.problem) if self.problem else ()

    @property
    def fixed(self) -> tuple[str, ...]:
        """What stands under a mean or a probability of the claim, and was taken not to vary there."""
        return tuple(fixed_under_means(self.problem)) if self.problem else ()

    def findings(self) -> list[tuple[str, str]]:
        """What a person needs beside the verdict, each with a word that introduces it."""
        rows = [
            ("at", ", ".join(f"{name} = {value}" for name, value in (self.witness or {}).items())),
            ("sides", " against ".join(self.sides or ())),
            ("needs", ", ".join(self.conditions)),
            ("taken as fixed", ", ".join(self.fixed)),
            ("note", self.reason),
        ]
        return [(word, text) for word, text in rows if text]

    def certificate(self) -> dict[str, Any]:
        """The proof with every lemma it uses, as JSON data that `occam-sym verify` replays."""
        if self.proof is None:
            raise InputError(f"there is no certificate, because the verdict is {self.verdict}")
        from occam_sym.library import proofs  # late, since `verify` loads no search

        return proofs.certificate(self.proof)

    def save_certificate(self, path: str | PathLike[str]) -> None:
        write_text(Path(path), json.dumps(self.certificate(), separators=(",", ":")) + "\n")

    def __repr__(self) -> str:
        head = ": ".join(filter(None, [self.verdict, self.reading]))
        return "\n".join([head, *(f"  {word}: {text}" for word, text in self.findings())])

    def _repr_markdown_(self) -> str:
        from occam_sym.latex.writer import formula

        claim = f" $\\displaystyle {formula(self.problem.claim)}$" if self.problem else ""
        rows = [("given", "; ".join(self.given))] * bool(self.given) + self.findings()
        # An indented block is never read as markup.
        block = "".join(f"\n    {line}" for word, text in rows for line in f"{word}: {text}".splitlines())
        return f"**{self.verdict}**{claim}\n{block}"


def givens(problem: Problem) -> tuple[str, ...]:
    integers = [f"integer {', '.join(sorted(problem.integers))}"] if problem.integers else []
    random = [f"random {', '.join(names)}"] if (names := random_names(problem)) else []
    return (*integers, *random, *map(show_law, problem.laws), *map(show, problem.assumptions))
