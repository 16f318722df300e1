"""The loops compiled by numba, and cached on disk."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numba
from numba.extending import register_jitable

from occam_sym.floats import _loops
from occam_sym.tails import binomial, hazard, kl, rounding, start, stirling

_MODULES = [binomial, hazard, kl, rounding, start, stirling, _loops]
# No fast-math: the error bound counts each rounding as written.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": False}


@cache
def compiled(loop: _loops.Loop, arity: int) -> _loops.Loop:
    _let_numba_call_the_kernels()

    def entry(columns: Any, out: Any, upper: bool) -> None:
        loop(columns, out, upper)

    # numba names the cache files after this, and would not notice a change in the kernels by itself.
    entry.__qualname__ = f"{loop.__name__}_{fingerprint()}"
    column = numba.types.Array(numba.float64, 1, "C", readonly=True)
    signature = numba.void(numba.types.UniTuple(column, arity), numba.float64[::1], numba.boolean)
    try:
        result: _loops.Loop = _through_the_cache(entry, signature)
    except (RuntimeError, OSError):  # nowhere to write the cache
        result = numba.njit(signature, nogil=True, **_OPTIONS)(entry)
    return result


def _through_the_cache(entry: _loops.Loop, signature: Any) -> Any:
    compile_or_load = numba.njit(signature, cache=True, nogil=True, **_OPTIONS)
    try:
        return compile_or_load(entry)
    except Exception:  # a damaged cache file can raise anything as it is unpickled
        numba.njit(cache=True, nogil=True, **_OPTIONS)(entry).recompile()  # which empties the cache's index
        return compile_or_load(entry)


def fingerprint() -> str:
    """A hash of the kernels as they were loaded, since their files may have changed since."""
    parts: list[object] = [_OPTIONS]
    for function in _functions():
        code = function.__code__
        parts += [code.co_code, code.co_names, [x for x in code.co_consts if not inspect.iscode(x)]]
    parts += [x for module in _MODULES for x in vars(module).values() if isinstance(x, int | float | tuple)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def _let_numba_call_the_kernels() -> None:
    for function in _functions():
        register_jitable(**_OPTIONS, forceinline=True)(function)


def _functions() -> Iterator[Callable[..., Any]]:
    for module in _MODULES:
        for value in vars(module).values():
            if inspect.isfunction(value) and value.__module__ == module.__name__:
                yield value
