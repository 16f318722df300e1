"""Generalization bounds. From each one's statement come its proof, its value, its safe float and its LaTeX.

Start reading at `catalogue/hoeffding.py`, which is one bound, and then at `bound.py`, which is what users hold.
Numbers come from `evaluating.py`, new bounds from `steps/`, and proofs from `proving.py`. Modules load on first
use, so that `--help` can list the inputs at once.
"""

from typing import TYPE_CHECKING

from occam_sym.bounds.kraft import kraft_holds

if TYPE_CHECKING:
    from occam_sym.bounds.bound import Bound

__all__ = ["get", "kraft_holds", "names"]


def names() -> list[str]:
    """The names of all the bounds."""
    from occam_sym.bounds.registry import entries

    return [bound.name for bound in entries()]


def get(name: str) -> "Bound":
    """The bound of this name, with its `value`, `floats`, `latex`, `derivation`, `sides` and `trusts`."""
    from occam_sym.bounds.registry import named

    return named(name)
