"""Reference values to any number of digits, with both ends certified in ball arithmetic.

A float argument means its exact binary value; a string or `Fraction` means itself. Start reading at `_values.py`.
`mp` has the inverses once more, in plain mpmath.
"""

from occam_sym.reference import mp
from occam_sym.reference._enclosure import Enclosure, Probability
from occam_sym.reference._values import bin_inv, bin_inv_lower, bin_tail, kl, kl_inv, kl_inv_lower

__all__ = [
    "Enclosure",
    "Probability",
    "bin_inv",
    "bin_inv_lower",
    "bin_tail",
    "kl",
    "kl_inv",
    "kl_inv_lower",
    "mp",
]
