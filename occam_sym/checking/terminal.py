"""Results and steps for a person at a terminal. Users' text is never read as markup or as control codes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.text import Text

from occam_sym.checking.result import Result
from occam_sym.checking.steps import REFUTED, SETTLED, Step, exit_status

T = TypeVar("T")

_COLOURS = {
    "proved": "green",
    "refuted": "red",
    "conditional": "yellow",
    "unknown": "yellow",
    "assumed": "blue",
    "unread": "magenta",
}
_INDENT = " " * (max(map(len, _COLOURS)) + 1)
_LONGEST_LINE = 2000


class Output(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit with 1, which means "refuted"."""
        raise BrokenPipeError


def printable(text: str) -> str:
    shown = text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + " ..."
    return "".join(c if c.isprintable() else " " for c in shown)


def write(*lines: Text | str) -> None:
    """Lines are not wrapped, so that a formula can be copied and a place can be clicked."""
    console = Output(highlight=False, soft_wrap=True)
    for line in lines:
        text = line if isinstance(line, Text) else Text(printable(line))
        text.plain = text.plain.encode(console.encoding, "replace").decode(console.encoding)
        console.print(text)


def _headline(verdict: str, text: str, colour: str = "") -> Text:
    style = f"bold {colour or _COLOURS[verdict]}"
    return Text.assemble((verdict, style), _INDENT[len(verdict) :], printable(text))


def rows(findings: Iterable[tuple[str, str]], indent: str = _INDENT) -> Iterator[Text]:
    for word, text in findings:
        for number, line in enumerate(text.splitlines()):
            lead = f"{word}: " if word else ""
            yield Text.assemble(indent, (" " * len(lead) if number else lead, "dim"), printable(line))


def legend(atoms: Mapping[str, str]) -> str:
    return "; ".join(f"{name} is {latex}" for name, latex in atoms.items())


def print_verdict(verdict: str, reading: str, findings: Iterable[tuple[str, str]]) -> None:
    colour = {"accepted": "green", "rejected": "red"}.get(verdict, "")
    write(_headline(verdict, reading, colour), *rows(findings))


def print_result(result: Result) -> None:
    given, rests_on = ("given", "; ".join(result.given)), ("rests on", ", ".join(result.rests_on))
    print_verdict(result.verdict, result.reading, [given, *result.findings(), rests_on])


def print_report(steps: Iterable[Step], total: int) -> int:
    """Each step as it comes, and then the summary. Returns the exit status."""
    seen = []
    for step in with_progress(steps, total):
        seen.append(step)
        print_step(step)
    print_summary(seen)
    return exit_status(step.status for step in seen)


def print_step(step: Step) -> None:
    as_expected = step.expected == "refuted" and step.status == SETTLED
    remark = "as expected" if as_expected else "expected to be refuted" * (step.expected == "refuted")
    title = ": ".join(filter(None, [step.label, step.reason]))
    colour = "cyan" if as_expected else "red" if step.status == REFUTED else ""
    findings = [
        ("source", step.source if step.status != SETTLED and step.source != step.reading else ""),
        ("", step.reading),
        *step.result.findings(),
        ("repair", step.repair),
        ("on trust", "; ".join(step.assumed)),
    ]
    head = "  ".join(filter(None, [step.place, title, remark and f"({remark})"]))
    write(_headline(step.verdict, head, colour), *rows(findings))


def print_summary(steps: Sequence[Step]) -> None:
    counts = Counter(
        "refuted as expected" if step.verdict == step.expected == "refuted" else step.verdict
        for step in steps
    )
    kinds = [*_COLOURS]
    kinds.insert(1, "refuted as expected")
    tally = ", ".join(f"{counts[kind]} {kind}" for kind in kinds if counts[kind])
    missed = sum(step.verdict == "proved" and step.status == REFUTED for step in steps)
    tail = f"; {missed} of those proved should have been refuted" if missed else ""
    write("", f"{len(steps)} step{'s' * (len(steps) != 1)}{tally and ': '}{tally}{tail}")


class ProgressBar:
    """A bar on standard error, if that is a terminal. It has no refreshing thread, as workers are forked under it."""

    def __init__(self, total: int | None) -> None:
        console = Console(stderr=True)
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            console=console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._is_shown, self._task = console.is_terminal, self._bar.add_task("", total=total)

    def show(self, done: int) -> None:
        if self._is_shown:
            self._bar.update(self._task, completed=done)
            self._bar.start()

    def hide(self) -> None:
        if self._is_shown:
            self._bar.stop()


def with_progress(items: Iterable[T], total: int | None) -> Iterator[T]:
    """`items`, with a bar while the next one is awaited."""
    bar = ProgressBar(total)
    try:
        bar.show(0)
        for done, item in enumerate(items, 1):
            bar.hide()
            yield item
            bar.show(done)
    finally:
        bar.hide()
