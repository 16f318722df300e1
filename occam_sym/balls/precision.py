"""FLINT's precision is one setting for the whole process, so only one thread at a time may change it.

Whatever runs in the caller's own process sets it through here. Code that is called within may use `ctx` itself.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flint import ctx

ONE_AT_A_TIME = threading.RLock()


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    with ONE_AT_A_TIME, ctx.workprec(bits):
        yield


@contextmanager
def extra_precision(bits: int) -> Iterator[None]:
    with ONE_AT_A_TIME, ctx.extraprec(bits):
        yield
