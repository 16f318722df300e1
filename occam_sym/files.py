"""Reading users' files, and writing files whole or not at all."""

import codecs
import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

BROKEN_PIPE = 141  # the exit status that a shell gives a program whose reader has gone
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def read_text(path: Path, most_megabytes: int = 200) -> str:
    """A file in UTF-8, UTF-16, cp1252 or Latin-1, with any byte order mark dropped and line ends made `\\n`."""
    return decoded(read_bytes(path, most_megabytes))


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    most = most_megabytes * 10**6
    with path.open("rb") as file:
        # A pipe or a device tells no size, so the reading is limited too.
        if os.fstat(file.fileno()).st_size > most or len(data := file.read(most + 1)) > most:
            raise OSError(f"{path}: too large: such a file has at most {most_megabytes} MB")
    return data


def decoded(data: bytes) -> str:
    from bs4 import UnicodeDammit

    if data in (b"", codecs.BOM_UTF8):  # it would log that it cannot decode these
        return ""
    # It tries these in order. A statistical detector takes a short UTF-8 file with one δ for cp1252.
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_writable(path: Path) -> None:
    if not path.parent.is_dir():
        raise OSError(f"{path}: the folder {path.parent} does not exist")
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(f"{path}: the file is read-only")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place and the mode of `path`, only if the block ends well."""
    check_writable(path)
    if path.exists() and not path.is_file():  # a pipe or device, such as /dev/stdout, cannot be replaced
        yield path
        return
    target = path.resolve()
    scratch = target.with_name(f".{target.stem}.{os.getpid()}{target.suffix}")
    with _removed_at_the_end(scratch):
        if target.exists():  # before any text is in it, since the file may be private
            scratch.touch(mode=0o600)
            shutil.copymode(target, scratch)
        yield scratch
        scratch.replace(target)


@contextmanager
def _removed_at_the_end(scratch: Path) -> Iterator[None]:
    """Also when a signal ends the process, which by default runs no `finally`."""

    def end(number: int, _frame: object) -> None:
        scratch.unlink(missing_ok=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    may_handle = threading.current_thread() is threading.main_thread()
    handled = [n for n in _ENDING_SIGNALS if may_handle and signal.getsignal(n) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, end)
    try:
        yield
    finally:
        scratch.unlink(missing_ok=True)
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def discard_output(stream: TextIO) -> None:
    """Its reader has gone, as `head` does. What is still buffered must not fail again when Python exits."""
    void = os.open(os.devnull, os.O_WRONLY)
    os.dup2(void, stream.fileno())
    os.close(void)
