"""Check, evaluate and typeset generalization bounds.

Names load on first use, so the command line starts without SymPy.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "InputError": "errors",
    "prove": "checking.api",
    "Derivation": "checking.derivation",
    "relax": "relaxation.api",
    **dict.fromkeys(["kl", "kl_inv", "Bin", "Bin_inv", "NormalCDF"], "symbolic.functions"),
    **dict.fromkeys(["Pr", "Exists", "SumOver", "Expect", "ExpectGiven", "ForAll"], "symbolic.binders"),
    **dict.fromkeys(["Always", "Indicator", "Independent", "Integrable", "Measurable"], "symbolic.binders"),
    **dict.fromkeys(["Sup", "Inf"], "symbolic.binders"),
}
_MODULES = ["bounds", "derive", "reference", "floats", "testing"]

__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
