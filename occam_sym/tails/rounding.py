"""The unit of rounding error, and the last step from an enclosure to a safe float."""

U = 2.0**-53
NO_RESULT = -1.0
# The promised excess of 1e-13 is shared between the kernel and the rounding of arguments that are no floats.
MOST_EXCESS = 9.4e-14
MOST_SPREAD = 5e-15
# Below this, underflow could spoil a relative error bound.
TINY = 1e-290


def safe_side(value: float, error: float, upward: bool) -> float:
    """`value` moved past its `error`, or NO_RESULT if the result might not be tight."""
    margin = error + 1.5 * U * value  # the last addition rounds too
    if value > TINY and margin < 0.5 * MOST_EXCESS * value:
        return min(value + margin, 1.0) if upward else value - margin
    return NO_RESULT


def halley_step(newton: float, bend: float) -> float:
    """Newton's step, corrected for the ratio `bend` of second to first derivative where that is safe."""
    correction = 0.5 * bend * newton
    return newton / (1.0 + correction) if abs(correction) < 0.5 else newton
