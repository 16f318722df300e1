"""`Derivation`: a proof written in Python so that it reads like the paper."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, Unpack

from occam_sym.checking.api import DEFAULT_TIMEOUT, proves_quickly
from occam_sym.checking.claims import SERIALS, Claim, Instance, check_claims
from occam_sym.checking.setting import Formula, Setting, listed
from occam_sym.checking.stating import Link, Options, state
from occam_sym.checking.steps import Step
from occam_sym.checking.terminal import print_report
from occam_sym.checking.workers import Workers
from occam_sym.errors import InputError
from occam_sym.files import BROKEN_PIPE, discard_output

_COLLECTORS: list[list["Derivation"]] = []


class Derivation:
    """Declarations hold for the steps after them. Nothing is checked until `check` or `main` is called.

    A step that cannot be read is reported as `unread`, and hides no other. A bad declaration raises
    `InputError`, since every later step would mean something else without it.
    """

    def __init__(self, title: str = "") -> None:
        self.title = title
        self.entries: list[Claim | Chain] = []
        self.setting = Setting(proves_quickly)
        collect(self)

    def integer(self, *names: Formula) -> None:
        """Declare these variables to be integers. Every other variable is real."""
        with _placed():
            self.setting.declare_integers([name for item in names for name in listed(item)])

    def random(self, *declarations: Formula) -> None:
        """Declare `k ~ Binomial(m, p)`, `k(h) ~ Binomial(m, e(h))`, or a bare name as random. All else is fixed."""
        for declaration in declarations:
            self.setting.declare_random(declaration, _place())

    def assume(self, *assumptions: Formula) -> None:
        self.setting.assume([formula for item in assumptions for formula in listed(item)], _place())

    def let(self, name: Formula, value: Formula) -> None:
        """Let `c`, `c(h)` or `c[i]` stand for `value`."""
        self.setting.define(name, value, _place())

    def step(self, claim: Formula, reason: str = "", **options: Unpack[Options]) -> Claim:
        """One claim, with its reason in words."""
        stated = state(self.setting, _caller(), claim, reason, options)
        self.entries.append(stated)
        return stated

    def chain(self, start: Formula, *, label: str = "", assume: Any = (), integer: Any = ()) -> "Chain":
        """Start a chain, to go on with `.le(next, reason)` and the like. Its conclusion compares its two ends."""
        chain = Chain(
            self.setting, start, {"label": label, "assume": listed(assume), "integer": listed(integer)}
        )
        self.entries.append(chain)
        return chain

    @property
    def claims(self) -> list[Claim]:
        """Every step, link and conclusion, in the order they were stated."""
        parts = (entry.claims if isinstance(entry, Chain) else [entry] for entry in self.entries)
        return sorted((claim for part in parts for claim in part), key=lambda claim: claim.serial)

    def __getitem__(self, label: str) -> Claim:
        for claim in self.claims:
            if claim.label == label:
                return claim
        raise KeyError(label)

    def check(self, timeout: float = DEFAULT_TIMEOUT, jobs: int | None = None) -> list[Step]:
        """Check every step, allowing each `timeout` seconds."""
        with Workers(jobs) as workers:
            return list(check_claims(self.claims, timeout, workers))

    def main(self, timeout: float = DEFAULT_TIMEOUT) -> None:
        """Print the report and exit as `occam-sym check` does. Under that command it does nothing."""
        if _COLLECTORS:
            return
        try:
            with Workers() as workers:
                sys.exit(print_report(check_claims(self.claims, timeout, workers), len(self.claims)))
        except BrokenPipeError:
            discard_output(sys.stdout)
            sys.exit(BROKEN_PIPE)

    def __repr__(self) -> str:
        return f"<Derivation {self.title!r}, of {len(self.claims)} steps>"

    def _repr_markdown_(self) -> str:
        return "\n\n".join(step.result._repr_markdown_() for step in self.check())


class Chain:
    """`a <= b <= c`, one link at a time. Each link takes a reason and the options of a step."""

    def __init__(self, setting: Setting, start: Formula, options: Options) -> None:
        self.label = options["label"]
        self.links: list[Claim] = []
        self._setting, self._options, self._place = setting.local(), options, _caller()
        self._serial = next(SERIALS)  # the conclusion's, though it is made only when asked for
        self._first = self._last = start
        self._signs: set[str] = set()
        self._conclusion: Claim | None = None

    def le(self, to: Formula, reason: str = "", **options: Unpack[Options]) -> Self:
        return self._link("<=", to, reason, options)

    def lt(self, to: Formula, reason: str = "", **options: Unpack[Options]) -> Self:
        return self._link("<", to, reason, options)

    def eq(self, to: Formula, reason: str = "", **options: Unpack[Options]) -> Self:
        return self._link("==", to, reason, options)

    def ge(self, to: Formula, reason: str = "", **options: Unpack[Options]) -> Self:
        return self._link(">=", to, reason, options)

    def gt(self, to: Formula, reason: str = "", **options: Unpack[Options]) -> Self:
        return self._link(">", to, reason, options)

    @property
    def conclusion(self) -> Claim:
        """The first side against the last, which the kernel derives from the links."""
        if self._conclusion is None:
            signs = self._signs
            ends = Link(
                self._first, next((s for s in ("<", ">", "<=", ">=") if s in signs), "=="), self._last
            )
            claim = state(self._setting, self._place, ends, "", {**self._options, "by": self.links})
            if not signs or (signs & {"<", "<="} and signs & {">", ">="}):
                fault = "goes both up and down" if signs else "has no links"
                claim.problem, claim.settled = None, InputError(f"the chain {fault}, so it concludes nothing")
            claim.serial, self._conclusion = self._serial, claim
        return self._conclusion

    @property
    def claims(self) -> list[Claim]:
        """What is reported: the links, and the conclusion unless it adds nothing or is meant to fail."""
        if any(link.expect for link in self.links) or (len(self.links) == 1 and not self.label):
            return self.links
        return [*self.links, self.conclusion]

    @property
    def statement(self) -> Any:
        return self.conclusion.statement

    def at(self, values: Any = None, /, **named: Formula) -> Instance:
        return self.conclusion.at(values, **named)

    def _link(self, sign: str, to: Formula, reason: str, options: Options) -> Self:
        own: Options = {
            **options,
            "assume": self._options["assume"] + listed(options.get("assume")),
            "integer": self._options["integer"] + listed(options.get("integer")),
        }
        self._setting = self._setting.origin.local()
        self.links.append(state(self._setting, _caller(), Link(self._last, sign, to), reason, own))
        self._signs.add(sign)
        self._last, self._conclusion, self._serial = to, None, next(SERIALS)
        return self


def collect(derivation: Derivation) -> Derivation:
    """Count the derivation among those of the file that is being run, if a file is."""
    if _COLLECTORS:
        _COLLECTORS[-1].append(derivation)
    return derivation


@contextmanager
def collecting() -> Iterator[list[Derivation]]:
    """The derivations that are made within the block."""
    _COLLECTORS.append([])
    try:
        yield _COLLECTORS[-1]
    finally:
        _COLLECTORS.pop()


def _caller() -> tuple[str, int]:
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__") in (__name__, "contextlib"):
        frame = frame.f_back
    file = Path(frame.f_code.co_filename)
    return os.path.relpath(file) if file.is_relative_to(Path.cwd()) else str(file), frame.f_lineno


def _place() -> str:
    return "{}:{}".format(*_caller())


@contextmanager
def _placed() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.at(_place()) from None
