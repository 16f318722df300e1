"""Helpers for your own tests of a bound: an assertion, and Hypothesis strategies that favour extreme inputs."""

from occam_sym.testing._assertions import assert_never_undercuts
from occam_sym.testing._strategies import bin_inv_arguments, kl_inv_arguments

__all__ = ["assert_never_undercuts", "bin_inv_arguments", "kl_inv_arguments"]
