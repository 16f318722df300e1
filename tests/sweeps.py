"""Long sweeps, of which `make test` runs a sample and `make test-slow` the rest."""

import pytest


def sampled(cases, every, *, spread=False):
    """Parameters for a test, of which all but one in `every` are marked slow. `spread` makes a tuple several."""
    return [
        pytest.param(*(case if spread else [case]), marks=pytest.mark.slow if n % every else ())
        for n, case in enumerate(cases)
    ]
