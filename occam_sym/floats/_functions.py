"""The public functions: scalars give a float, and anything with a shape gives an array."""

from typing import Any

from occam_sym.floats._loops import binomial_loop, kl_loop
from occam_sym.floats._scalars import Inverse, scalar
from occam_sym.tails.subnormals import with_subnormals

_BINOMIAL_ARGUMENTS = {"m": 0, "k": 0, "delta": -1, "bits": 1, "nats": 1}
_BIN_INV = Inverse("bin_inv", binomial_loop, True, _BINOMIAL_ARGUMENTS)
_BIN_INV_LOWER = Inverse("bin_inv_lower", binomial_loop, False, _BINOMIAL_ARGUMENTS)
_KL_INV = Inverse("kl_inv", kl_loop, True, {"q": 1, "c": 1})
_KL_INV_LOWER = Inverse("kl_inv_lower", kl_loop, False, {"q": -1, "c": 1})


def bin_inv(m: Any, k: Any, delta: Any, *, bits: Any = 0, nats: Any = 0) -> Any:
    """The largest p with `Bin(m, k, p) >= delta * 2**-bits * exp(-nats)`, never below the truth."""
    return _apply(_BIN_INV, m, k, delta, bits, nats)


def bin_inv_lower(m: Any, k: Any, delta: Any, *, bits: Any = 0, nats: Any = 0) -> Any:
    """`1 - Bin_inv(m, m - k, ...)`, never above the truth."""
    return _apply(_BIN_INV_LOWER, m, k, delta, bits, nats)


def kl_inv(q: Any, c: Any) -> Any:
    """The largest p in [q, 1] with `kl(q, p) <= c`, never below the truth."""
    return _apply(_KL_INV, q, c)


def kl_inv_lower(q: Any, c: Any) -> Any:
    """`1 - kl_inv(1 - q, c)`, never above the truth."""
    return _apply(_KL_INV_LOWER, q, c)


@with_subnormals
def _apply(inverse: Inverse, *arguments: Any) -> Any:
    if all(map(_is_scalar, arguments)):
        return scalar(inverse, arguments)
    from occam_sym.floats._arrays import broadcast

    return broadcast(inverse, arguments)


def _is_scalar(value: Any) -> bool:
    return isinstance(value, str) or not hasattr(value, "__len__") or getattr(value, "ndim", 1) == 0
