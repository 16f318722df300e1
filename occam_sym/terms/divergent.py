"""A series of probabilities that does not converge is infinite, and so is an upper bound on anything."""

from occam_sym.terms.term import Term, apply, unrestricted


def unless_infinite(claim: Term) -> Term:
    """A union bound as a claim about the case in which its series converges. Any other claim stays as it is."""
    if claim.op not in ("<=", ">="):
        return claim
    large = claim.args[claim.op == "<="]
    is_a_series = large.op == "integral" and unrestricted(large.args[1]).op in ("from", "class", "set")
    if not is_a_series or large.args[2].op != "Pr":
        return claim
    return apply("Implies", Term("Integrable", large.args), claim)
