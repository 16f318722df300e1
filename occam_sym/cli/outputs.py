"""Options that name a file to write. Here, for every command, an output is kept from destroying an input."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from copy import copy
from pathlib import Path
from typing import Any, TextIO

import click

from occam_sym.errors import InputError
from occam_sym.files import check_writable, discard_output

# What people write by hand or measure. A paper or a script reads more such files than a command line names.
_USERS_WORK = frozenset(
    ".tex .ltx .sty .cls .def .tikz .bib .bbl .occam .py .ipynb .csv .tsv .xlsx .json .jsonl .npy .pdf".split()  # noqa: SIM905
) | {".zip", ".gz", ".tgz", ".tar"}


class OutputFile(click.Path):
    """The type of each option that names a file to write. `suffixes` are those of what the option writes."""

    def __init__(self, *suffixes: str) -> None:
        super().__init__(dir_okay=False, readable=False, path_type=Path)
        self.suffixes = suffixes


def guarded(command: click.Command) -> click.Command:
    """`command`, which now checks its outputs before any work, and writes them even if a pipe closes."""
    kinds = {p.name: p.type for p in command.params if p.name and isinstance(p.type, OutputFile)}
    work = command.callback
    if not kinds or work is None:
        return command

    def run(**values: Any) -> Any:
        outputs = [name for name in kinds if values[name]]
        for name in outputs:
            _check(values[name], kinds[name], [value for other, value in values.items() if other != name])
        if not outputs:
            return work(**values)
        with redirect_stdout(_MayBeClosed(sys.stdout)), redirect_stderr(_MayBeClosed(sys.stderr)):
            return work(**values)

    command = copy(command)
    command.callback = run
    return command


def _check(output: Path, kind: OutputFile, other_values: list[Any]) -> None:
    check_writable(output)
    if not output.is_file():
        return
    if any(path.exists() and output.samefile(path) for path in _paths(other_values)):
        raise InputError("this is an input, and the output would replace it: name another file", str(output))
    suffix = output.resolve().suffix.lower()
    if suffix in _USERS_WORK and suffix not in kind.suffixes and output.stat().st_size:
        advice = f"name a {kind.suffixes[0]} file, or one that does not exist"
        raise InputError(f"the output would replace this {suffix} file: {advice}", str(output))


def _paths(value: Any) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _paths(part)


class _MayBeClosed:
    """A stream that drops what is written to it once its reader has gone."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            return self._stream.write(text)
        except BrokenPipeError:
            discard_output(self._stream)
            return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except BrokenPipeError:
            discard_output(self._stream)
