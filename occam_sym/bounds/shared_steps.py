"""Proofs that several entries of the catalogue share."""

from occam_sym.bounds.entry import Proof, Step


def by_tail(why: str) -> Proof:
    return Proof(
        Step("Pr({failure}) <= Pr(Bin(m, k, p) <= delta)", why),
        Step("Pr(Bin(m, k, p) <= delta) <= delta", "the tail is a p-value"),
    )


def by_union_bound(share: str, why: str) -> Proof:
    """Each classifier may fail with its `share` of delta, for the reason `why`."""
    return Proof(
        Step(f"Pr({{failure}}) <= {share}", why),
        Step(f"Sum({share}, h) <= delta", "the shares add up"),
        why="union bound",
    )


def kraft(length: str) -> Step:
    """The step that proves Kraft's inequality, for a setting that assumes `prefix_free(length)`."""
    lemma = f"disjoint_events; D := U; Holds(P, h, x) := a(h) <= x < b(h); W[h] := {length}"
    return Step(f"Sum({length}, h) <= 1", "disjoint events have total probability at most 1", (lemma,))


AVERAGE_IN_RANGE = Step("Always(0 <= q <= 1)", "so is each loss", ("average_of_losses; X[i, s] := L[i]",))
BY_BERNSTEIN = Step(
    "{claim}", "Chernoff's method, at the best rate", ("bernstein_bound; X[i, s] := L[i]; d := delta",)
)
