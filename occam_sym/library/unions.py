"""Lemmas for combining bounds: the failure of the combined bound implies the failure of one of its parts."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, chance, each

_P, _Q, _R = (f"Holds({name}, x)" for name in "PQR")
_RANK = "Pr(X[y] <= X[s], (y, Sample))"


def _some(statement: str) -> str:
    return f"Exists((x, D), {statement})"


ENTRIES = [
    lemma(
        "exists_within",
        each(f"Implies({_P}, Or({_Q}, {_R}))"),
        f"Implies({_some(_P)}, Or({_some(_Q)}, {_some(_R)}))",
        f"Implies(And({each(f'Not({_Q})')}, {each(f'Not({_R})')}), {each(f'Not({_P})')})",
        *(f"exists; Holds(P, x) := {statement}" for statement in (_P, _Q, _R)),
    ),
    lemma(
        "within_one",
        f"Probability(D), {each(f'Implies({_P}, Or({_Q}, {_Q}))')}, {chance(_Q)} <= a, a <= d",
        f"{chance(_P)} <= d",
        each(f"Implies({_P}, {_Q})"),
        "event_inclusion",
    ),
    lemma(
        "within_two",
        f"Probability(D), {each(f'Implies({_P}, Or({_Q}, {_R}))')}, {chance(_Q)} <= a, {chance(_R)} <= b, a + b <= d",
        f"{chance(_P)} <= d",
        f"event_inclusion; Holds(Q, x) := Or({_Q}, {_R})",
        f"union_of_two; Holds(P, x) := {_Q}; Holds(Q, x) := {_R}",
    ),
    lemma(
        "shares_of_a_sequence",
        "d > 0",
        "And(Integrable(d/(n*(n + 1)), (n, 1, oo)), Sum(d/(n*(n + 1)), (n, 1, oo)) <= d)",
    ),
    # A bound that fails only where the observed value is among the least likely ones needs no union bound.
    lemma(
        "rank_bound",
        f"d >= 0, {always(f'Implies(Holds(P, s), {_RANK} <= d)')}",
        "Pr(Holds(P, s), (s, Sample)) <= d",
        f"event_inclusion; D := (_, Sample); Holds(Q, s) := {_RANK} <= d",
        "own_distribution; D := (_, Sample)",
    ),
    lemma(
        "inverted_test",
        f"d >= 0, Integer(c), 0 <= c, c <= n, {always('And(Integer(X[s]), 0 <= X[s], X[s] <= m)')}, "
        "ForAll((j, 0, m), Pr(X[s] <= j, (s, Sample)) == F[j, c]), "
        + always("ForAll((l, 0, n), Implies(l/n > U[s], F[X[s], l] <= d))"),
        "Pr(c/n > U[s], (s, Sample)) <= d",
        always(f"{_RANK} == F[X[s], c]"),
        always("Implies(c/n > U[s], F[X[s], c] <= d)"),
        always(f"Implies(c/n > U[s], {_RANK} <= d)"),
        "rank_bound; Holds(P, s) := c/n > U[s]",
    ),
]
