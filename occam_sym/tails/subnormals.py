"""Some numeric libraries tell the processor to flush subnormal floats to zero, which would undercut a bound.

The setting belongs to the thread, so it is switched off for one call and then put back.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

from occam_sym.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")

_SMALLEST_NORMAL = sys.float_info.min
_ENVIRONMENT_BYTES = 256  # more than any system's fenv_t
_DENORMAL_CONTROL = 0x03000000  # _MCW_DN of Windows' float.h


def are_flushed() -> bool:
    return _SMALLEST_NORMAL / 4 * 4 != _SMALLEST_NORMAL


def with_subnormals(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        if not are_flushed():
            return function(*args, **kwargs)
        with _not_flushing():
            if are_flushed():
                raise InputError("a library has set flush-to-zero, and it cannot be switched off here")
            return function(*args, **kwargs)

    return guarded


@contextmanager
def _not_flushing() -> Iterator[None]:
    import ctypes

    if sys.platform == "win32":
        control = ctypes.cdll.msvcrt._controlfp
        before = control(0, 0)
        control(0, _DENORMAL_CONTROL)
        try:
            yield
        finally:
            control(before, _DENORMAL_CONTROL)
    else:
        library, saved = ctypes.CDLL(None), ctypes.create_string_buffer(_ENVIRONMENT_BYTES)
        library.fegetenv(saved)
        # C's FE_DFL_ENV is a variable on macOS, and the address -1 on Linux.
        library.fesetenv(library._FE_DFL_ENV if sys.platform == "darwin" else ctypes.c_void_p(-1))
        try:
            yield
        finally:
            library.fesetenv(saved)
