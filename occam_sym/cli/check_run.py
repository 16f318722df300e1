"""One run of `occam-sym check`: its files in turn, with each step handed to the outputs as it comes."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import click

from occam_sym.checking import terminal
from occam_sym.checking.steps import Step
from occam_sym.checking.workers import Workers
from occam_sym.errors import InputError
from occam_sym.reader.tex.project import ARCHIVE_SUFFIXES
from occam_sym.report import github, json_lines, paper_terminal

Check = Callable[[Workers], None]


@dataclass
class Run:
    timeout: float | None
    certificates: Path | None
    output: Literal["terminal", "json", "github"]
    lists_all: bool
    no_cache: bool
    steps: list[Step] = field(default_factory=list)
    sources: dict[str, Sequence[str]] = field(default_factory=dict)  # the lines of the papers' files
    skipped: int = 0

    def __post_init__(self) -> None:
        self._report = paper_terminal.Report(self.sources, lists_all=self.lists_all)

    def prepare(
        self, path: Path, allow: Sequence[Path], declarations: Path | None, only: Sequence[str]
    ) -> Check:
        """Reads the file, and returns what will check it."""
        if path.suffix.lower() == ".py" and path.is_file():
            return self._derivation(path)
        if path.suffix.lower() in (".tex", ".ltx", *ARCHIVE_SUFFIXES) or path.is_dir():
            return self._paper(path, allow, declarations, only)
        raise click.UsageError(
            f"{path}: a paper is a .tex file, folder or archive, and a derivation a .py file"
        )

    def close(self, *, lists_open: bool) -> None:
        if self.output == "github":
            for line in github.annotations(self.steps, self.sources, lists_open=lists_open):
                click.echo(line)
        if self.output != "json" and not self.sources:
            terminal.print_summary(self.steps)
        elif self.output == "github":
            terminal.write(paper_terminal.closing_line(self.steps, self.skipped))
        elif self.output == "terminal":
            self._report.close(self.steps, self.skipped)

    def _derivation(self, path: Path) -> Check:
        from occam_sym.checking.api import DEFAULT_TIMEOUT
        from occam_sym.checking.claims import check_claims
        from occam_sym.checking.scripts import load_claims

        claims = load_claims(path)

        def check(workers: Workers) -> None:
            steps = check_claims(claims, self.timeout or DEFAULT_TIMEOUT, workers)
            for step in terminal.with_progress(steps, len(claims)):
                self._record(step)
                if self.output == "terminal":
                    terminal.print_step(step)
            if self.output == "terminal" and self.sources:
                terminal.write("")

        return check

    def _paper(
        self, path: Path, allow: Sequence[Path], declarations: Path | None, only: Sequence[str]
    ) -> Check:
        with _without_collections():
            from occam_sym.checking.paper.cache import Cache
            from occam_sym.checking.paper.steps import check_paper
            from occam_sym.reader.paper import Paper

            paper = Paper(path, allow, declarations)
        readings = paper.steps_at(only) if only else paper.steps
        self.skipped += len(paper.steps_at(only, skipped=True) if only else paper.skipped)
        self.sources.update(paper.document.lines)

        def check(workers: Workers) -> None:
            bar, done = terminal.ProgressBar(len(readings)), set()

            def show(step: Step) -> None:
                done.add((step.file, step.line, step.column))
                bar.hide()
                if self.output == "terminal":
                    self._report.add(step)
                bar.show(len(done))

            cache = None if self.no_cache else Cache.of_user()
            preview = show if self.output == "terminal" else None
            try:
                bar.show(0)
                steps = check_paper(paper, self.timeout, workers, readings, cache=cache, preview=preview)
                for number, step in enumerate(steps):
                    bar.hide()
                    if not number:  # the preview is over, and only the searches for proofs are left
                        self._report.flush()
                    self._record(step)
                    show(step)
            finally:
                bar.hide()
            if cache:
                cache.trim()

        return check

    def _record(self, step: Step) -> None:
        self.steps.append(step)
        if self.certificates and step.verdict == "proved" and step.result.proof:
            _save_certificate(step, self.certificates, len(self.steps))
        if self.output == "json":
            json_lines.print_record(json_lines.step_record(step))


@contextmanager
def _without_collections() -> Iterator[None]:
    """Loading the checker and reading a paper make many objects and little garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


def _save_certificate(step: Step, folder: Path, number: int) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder: {error.strerror}", str(folder)) from None
    step.result.save_certificate(folder / f"{Path(step.file).stem}-line-{step.line}-step-{number}.json")
