"""What other libraries and threads do to the process changes no value."""

import ctypes
import os
import platform
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from flint import ctx

from occam_sym import floats, reference
from occam_sym.balls.precision import working_precision
from occam_sym.floats import _arrays
from occam_sym.tails.subnormals import are_flushed

_MXCSR, _FLUSH_TO_ZERO, _DENORMALS_ARE_ZERO = 7, 0x8000, 0x40


@contextmanager
def flushing(bits):
    library, saved = ctypes.CDLL(None), (ctypes.c_uint32 * 8)()
    library.fegetenv(saved)
    changed = (ctypes.c_uint32 * 8)(*saved)
    changed[_MXCSR] |= bits
    library.fesetenv(changed)
    try:
        yield
    finally:
        library.fesetenv(saved)


@pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="sets an x86 register")
@pytest.mark.parametrize("bits", [_FLUSH_TO_ZERO, _DENORMALS_ARE_ZERO, _FLUSH_TO_ZERO | _DENORMALS_ARE_ZERO])
def test_flush_to_zero_changes_no_value(bits):
    tiny, small = 1e-310, np.array([1e-40], dtype=np.float32)

    def values():
        return [
            floats.kl_inv(0.0, tiny),
            floats.kl_inv(0.5, tiny),
            floats.kl_inv_lower(tiny, 0.0),
            floats.kl_inv(0.0, small)[0],
            floats.bin_inv_lower(1, 1, [tiny])[0],
            floats.above("x*x", x=1e-155),
            reference.kl_inv(0.0, tiny).float_above,
        ]

    expected = values()
    with flushing(bits):
        found, is_put_back = values(), are_flushed()
    assert found == expected
    assert found[0] >= tiny
    assert is_put_back


def test_a_numba_that_fails_to_import_leaves_the_plain_loop(monkeypatch):
    def broken(name):
        raise OSError("libllvmlite.so: cannot open shared object file")

    monkeypatch.setattr(_arrays, "import_module", broken)
    monkeypatch.setattr(_arrays, "_numba_loads", _arrays._numba_loads.__wrapped__)
    monkeypatch.setattr(_arrays, "_WORTH_COMPILING", 0)
    monkeypatch.setitem(sys.modules, "occam_sym.floats._compiled", None)
    assert floats.kl_inv([0.1], 0.2)[0] == floats.kl_inv(0.1, 0.2)


CACHED = """
import pathlib, sys, numba
from occam_sym.floats._compiled import _through_the_cache

def double(x):
    return 2 * x

def loaded():
    function = _through_the_cache(double, numba.float64(numba.float64))
    return function(2.0), sum(function.stats.cache_hits.values())

loaded()
for kind in ("nbi", "nbc"):
    for damage in (b"", b"damaged"):
        [file] = pathlib.Path("cache").rglob(f"*.{kind}")
        file.write_bytes(damage)
        assert (loaded(), loaded()) == ((4.0, 0), (4.0, 1))
"""


def test_a_damaged_cache_is_made_anew(tmp_path):
    pytest.importorskip("numba")
    (tmp_path / "script.py").write_text(CACHED)
    more = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": str(Path(__file__).parents[2])}
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, env=os.environ | more)
    assert done.returncode == 0


def test_decimals_wait_for_a_thread_that_has_set_the_precision():
    value = reference.kl_inv(0.1, 0.2)
    other = threading.Thread(target=value.decimals)
    with working_precision(1234):
        other.start()
        other.join(0.2)
        assert (other.is_alive(), ctx.prec) == (True, 1234)
    other.join()
