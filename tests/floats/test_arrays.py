import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from occam_sym import InputError, floats
from occam_sym.floats import _arrays


def test_broadcasting_over_blocks_and_layouts():
    m, k = np.array([[200], [5000], [10**9]]), np.arange(6000)[::-1] % 200
    table = floats.bin_inv(m, k, 0.05, bits=np.asfortranarray(np.ones((3, 6000), np.float32)))
    assert table.shape == (3, 6000)
    for row, column in [(0, 0), (1, 2191), (1, 2192), (2, 5999)]:
        assert table[row, column] == floats.bin_inv(int(m[row, 0]), int(k[column]), 0.05, bits=1)


def test_scalars_give_a_float_and_empty_arrays_stay_empty():
    assert type(floats.bin_inv(np.int32(10), np.array(3), np.float32(0.05))) is float
    assert floats.kl_inv(np.empty((0, 3)), 0.1).shape == (0, 3)


def test_conversion_never_changes_a_number():
    big = 2**53 + 1
    assert floats.bin_inv_lower(big, np.array([big - 1]), 0.5)[0] == floats.bin_inv_lower(big, big - 1, 0.5)
    assert floats.kl_inv([0.1, "0.1"], 0).tolist() == [0.1, 0.1]
    assert floats.kl_inv_lower([0.1, "0.1"], 0).tolist() == [0.1, np.nextafter(0.1, 0)]
    with pytest.raises(InputError, match=f"k = {big}"):
        floats.bin_inv(2**53, [1.0, big], 0.5)
    with pytest.raises(InputError, match="k must be an integer"):
        floats.bin_inv(2**53, 2**52 + Fraction(1, 2), 0.5)


def test_a_level_given_as_text_stays_on_the_fast_path(monkeypatch):
    monkeypatch.setattr(_arrays, "by_reference", lambda *_: pytest.fail("fell back on the reference"))
    values = floats.bin_inv(10**6, np.arange(0, 10**6, 1000), "0.05")
    assert np.allclose(values, floats.bin_inv(10**6, np.arange(0, 10**6, 1000), 0.05), rtol=1e-14, atol=0)


def test_the_callers_arrays_are_left_as_they_were():
    q = np.linspace(0, 1, 10)
    floats.kl_inv(q, 0.1)
    assert q.flags.writeable
    assert q.tolist() == np.linspace(0, 1, 10).tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: floats.bin_inv(10, 11, 0.05), "k = 11, but k must be between 0 and m = 10"),
        (lambda: floats.bin_inv(10, [1, 2, 11], 0.05), "at index [2]: k = 11"),
        (lambda: floats.bin_inv([[10], [10.5]], [1, 2], 0.05), "at index [1, 0]: m = 10.5"),
        (lambda: floats.bin_inv(10, 1, np.r_[np.ones(20_000), np.nan]), "at index [20000]: delta = nan"),
        (lambda: floats.bin_inv(10, 10, [1.5]), "at index [0]: delta = 1.5"),
        (lambda: floats.bin_inv(10, 1, 1 + Fraction(1, 10**30)), "delta must be a number in [0, 1]"),
        (lambda: floats.bin_inv(10, 1, 0.5, nats=[0, "-1e-400"]), "at index [1]: nats = '-1e-400'"),
        (lambda: floats.bin_inv([np.inf], 1, 0.5), "m = inf"),
        (lambda: floats.kl_inv([0.1, None], 1), "at index [1]: q = None"),
        (lambda: floats.kl_inv(np.array([1j]), 1), "q = 1j"),
        (lambda: floats.kl_inv([0.1, 0.2], [1, 2, 3]), "q (2,), c (3,)"),
        (lambda: floats.kl_inv([[0.1], [0.1, 0.2]], 1), "q is not a rectangular array"),
        (lambda: floats.kl_inv(np.ma.array([0.1], mask=[True]), 1), "q has masked entries"),
    ],
)
def test_bad_arguments_are_named_with_their_index(call, message):
    with pytest.raises(InputError) as raised:
        call()
    assert message in str(raised.value)


def test_without_numba_the_same_code_is_interpreted(monkeypatch):
    q = np.linspace(0, 1, 6000)
    compiled = floats.kl_inv(q, 0.1)
    monkeypatch.setattr(_arrays, "_numba_loads", lambda: False)
    assert floats.kl_inv(q, 0.1).tolist() == compiled.tolist()


def test_the_disk_cache_follows_the_kernel_that_is_loaded(monkeypatch):
    compiler = pytest.importorskip("occam_sym.floats._compiled")
    seen = {compiler.fingerprint()}
    monkeypatch.setattr(compiler.hazard, "_FAR", 3.0)
    seen.add(compiler.fingerprint())
    monkeypatch.setattr(compiler.start.kl_guess, "__code__", (lambda q, r, rate: rate).__code__)
    assert len(seen | {compiler.fingerprint()}) == 3


def test_a_scalar_loads_no_heavy_library():
    code = "import sys, occam_sym.floats as f; f.bin_inv(100, 3, 0.05); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "occam_sym.floats" in loaded
    assert not {"numba", "numpy", "mpmath", "sympy", "flint"} & set(loaded)
