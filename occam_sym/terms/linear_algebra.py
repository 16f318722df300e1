"""The names under which a paper's step has the functions of vectors and matrices that no formula spells.

To the kernel they are unknown functions of the entries. Only trial gives them their usual values.
"""

from occam_sym.terms.term import Term

MATRIX_POWER = "MatrixPower"  # of a matrix, an exponent, a row and a column
DETERMINANT = "Determinant"
# Of a vector. A weighted norm also takes the matrix or the number that stands in its subscript.
NORM, DUAL_NORM, WEIGHTED_NORM = "Norm", "DualNorm", "WeightedNorm"
# Of a matrix. The first three are mostly one norm, but a paper may keep them apart.
MATRIX_NORM, SPECTRAL_NORM, OPERATOR_NORM = "MatrixNorm", "SpectralNorm", "OperatorNorm"
NUCLEAR_NORM = "NuclearNorm"
LEAST_EIGENVALUE, GREATEST_EIGENVALUE = "LeastEigenvalue", "GreatestEigenvalue"
LEAST_SINGULAR_VALUE, GREATEST_SINGULAR_VALUE = "LeastSingularValue", "GreatestSingularValue"

_ARITIES = {
    MATRIX_POWER: 4,
    WEIGHTED_NORM: 2,
    **dict.fromkeys((DETERMINANT, NORM, DUAL_NORM), 1),
    **dict.fromkeys((MATRIX_NORM, SPECTRAL_NORM, OPERATOR_NORM, NUCLEAR_NORM), 1),
    **dict.fromkeys(
        (LEAST_EIGENVALUE, GREATEST_EIGENVALUE, LEAST_SINGULAR_VALUE, GREATEST_SINGULAR_VALUE), 1
    ),
}


def is_linear_algebra(term: Term) -> bool:
    return term.op == "item" and _ARITIES.get(term.name) == len(term.args) and term.args[0].op == "Vector"
