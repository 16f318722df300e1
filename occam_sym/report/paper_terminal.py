"""A paper's findings for a person at a terminal. Silence means that nothing was found against a step."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from occam_sym.checking.steps import Step
from occam_sym.checking.terminal import legend, printable, rows, write
from occam_sym.report import findings
from occam_sym.report.findings import Mark, Sources, mark_of

_COLOURS: dict[Mark, str] = {
    "error": "red",
    "refuted": "red",
    "slip": "yellow",
    "expected": "cyan",
    "proved": "green",
    "conditional": "cyan",
    "tested": "cyan",
    "open": "default",
    "unread": "magenta",
    "assumed": "blue",
}
_MOST_ORIGINS, _MOST_GAPS = 3, 3


class Report:
    """The best findings are printed as they come. The others are held, and printed in order at each `flush`."""

    def __init__(self, sources: Sources, *, lists_all: bool = False) -> None:
        self._sources, self._lists_all = sources, lists_all
        self._held: list[Step] = []
        self._printed: set[tuple[object, ...]] = set()

    def add(self, step: Step) -> None:
        if findings.rank_of(step) == 0:
            self._print_once(step)
        elif not (step.slip and step.slip.is_only_unusual):  # those wait for the close
            self._held.append(step)

    def flush(self) -> None:
        for step in findings.best_first(self._held):
            self._print_once(step)
        self._held.clear()

    def close(self, steps: Sequence[Step], skipped: int = 0) -> None:
        """The counts include the steps of any Python derivation, which prints its own."""
        own = [step for step in steps if step.location]
        for step in findings.best_first(own):
            self._print_once(step)
        gaps = [step for step in own if step.location and step.location.is_gap and step.verdict == "unread"]
        if self._lists_all:
            write(*(line for step in own for line in _listed(step)), "")
        elif gaps:  # any number of steps may be missing from the counts
            write(*(_headline(step, step.result.reason) for step in gaps[:_MOST_GAPS]), "")
        write(closing_line(steps, skipped))

    def _print_once(self, step: Step) -> None:
        identity = (step.file, step.line, step.column, step.latex)
        if identity not in self._printed:
            self._printed.add(identity)
            write(*_finding(step, self._sources), "")


def closing_line(steps: Sequence[Step], skipped: int = 0) -> str:
    counts = ", ".join(words for _, words in findings.counts_of(steps))
    return f"{len(steps)} step{'s' * (len(steps) != 1)}: {counts}" + f"; {skipped} more skipped" * bool(
        skipped
    )


def _headline(step: Step, message: str) -> Text:
    mark, (line, column), location = mark_of(step), findings.position_of(step), str(step.location or "")
    return Text.assemble(
        (mark, f"bold {_COLOURS[mark]}"),
        printable(f"  {step.file}:{line}:{column}"),
        (printable(message and f"  {message}"), "bold"),
        printable(location and f"  ({location})"),
    )


def _finding(step: Step, sources: Sources) -> Iterator[Text | str]:
    yield _headline(step, findings.message_of(step))
    excerpt, slip = findings.excerpt_of(step, sources), step.slip
    before, fault = printable(excerpt.before), printable(excerpt.fault)
    yield _beside(str(excerpt.line), before + fault + printable(excerpt.after))
    yield _beside(
        "", " " * cell_len(before), ("^" * max(1, cell_len(fault)), f"bold {_COLOURS[mark_of(step)]}")
    )
    if slip and excerpt.fix:
        yield _beside("fix", (printable(excerpt.fix), "green"), ("   (proved)" * slip.is_proved, "dim"))
    elif step.repair:
        yield f"  this is proved: {step.repair}"
    if instance := findings.instance_of(step):
        yield f"  {instance}"
    facts = _facts(step, is_brief=True)
    if facts:
        yield f"  using {'; '.join(facts[:_MOST_ORIGINS])}" + "; and more, which --all lists" * (
            len(facts) > _MOST_ORIGINS
        )
    if slip and slip.dependents:
        yield f"  it affects {', '.join(slip.dependents)}"


def _beside(margin: str, *parts: str | tuple[str, str]) -> Text:
    return Text.assemble((f"{margin:>5} | ", "dim"), *parts)


def _facts(step: Step, *, is_brief: bool = False) -> list[str]:
    origins = findings.facts_of(step, is_brief=is_brief)
    return [f"{', '.join(facts)} ({origin})" for origin, facts in origins.items()]


def _listed(step: Step) -> Iterator[Text]:
    yield _headline(step, "refuted, as the author has marked" * (mark_of(step) == "expected"))
    is_tested = step.tested and step.verdict == "unknown"
    details = [
        ("source", step.source.strip() * (step.verdict == "unread")),
        ("", step.reading),
        ("atoms", legend(step.atoms)),
        ("cites", step.reason),
        *step.result.findings(),
        ("repair", step.repair),
        ("using", "; ".join(_facts(step))),
        ("tested", f"on {step.tested} instances" if is_tested else ""),
        ("on trust", "; ".join(step.assumed_signs)),
    ]
    yield from rows(details, indent="    ")
