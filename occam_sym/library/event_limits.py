"""Continuity of probability: a bound for each of an increasing sequence of events is a bound for their union."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import chance, each

_NOW, _BEFORE = "Holds(A, n, x)", "Holds(A, n - 1, x)"
_NEW = f"And({_NOW}, Not({_BEFORE}))"
_ENTERS = "And(Holds(A, n), Not(Holds(A, n - 1)))"
_STEP = "Holds(P, n, x)"
_PARTIAL_SUMS = "And(W[n] >= 0, Sum(W[i], (i, 1, n)) <= d)"
_NEARLY = "n/(n + 1)*X[x] > Y[x]"


def _every(statement: str) -> str:
    return f"ForAll((n, 1, oo), {statement})"


def _some(statement: str) -> str:
    return f"Exists((n, 1, oo), {statement})"


ENTRIES = [
    # What is false at 0 and true somewhere becomes true at some step.
    lemma(
        "never_entered",
        f"Not(Holds(A, 0)), {_every(f'Not({_ENTERS})')}, Integer(m), m >= 0",
        "Not(Holds(A, m))",
        "ForAll((n, 1, m), Implies(Not(Holds(A, n - 1)), Not(Holds(A, n))))",
        "induction_up_to; Holds(P, n) := Not(Holds(A, n))",
    ),
    lemma(
        "some_entry",
        f"Not(Holds(A, 0)), {_some('Holds(A, n)')}",
        _some(_ENTERS),
        "never_entered; for m := (_, 1, oo)",
        f"Implies({_every(f'Not({_ENTERS})')}, {_every('Not(Holds(A, n))')})",
        "exists; D := (_, 1, oo); Holds(P, n) := Holds(A, n)",
        f"exists; D := (_, 1, oo); Holds(P, n) := {_ENTERS}",
    ),
    # So the union bound over those steps applies, and its sum telescopes.
    lemma(
        "growing_by",
        f"Probability(D), {each('Implies(Holds(P, x), Holds(Q, x))')}",
        f"{chance('And(Holds(Q, x), Not(Holds(P, x)))')} <= {chance('Holds(Q, x)')} - {chance('Holds(P, x)')}",
    ),
    lemma(
        "union_of_increments",
        f"Probability(D), {_every(f'{chance(_STEP)} <= W[n]')}, {_every(_PARTIAL_SUMS)}",
        f"{chance(_some(_STEP))} <= d",
        "series_bounded; a := 1; F[i] := W[i]; c := d",
        f"union_of_shares; C := (_, 1, oo); Holds(P, n, x) := {_STEP}",
    ),
    lemma(
        "bounded_increments",
        f"G[0] >= 0, {_every('And(G[n - 1] <= G[n], G[n] <= d)')}",
        _every("And(G[n] - G[n - 1] >= 0, Sum(G[i] - G[i - 1], (i, 1, n)) <= d)"),
        "telescope; F[i] := G[i] - G[i - 1]; a := 1; for b := (_, 1, oo)",
        _every("Sum(G[i] - G[i - 1], (i, 1, n)) == G[n] - G[0]"),
        _every("Sum(G[i] - G[i - 1], (i, 1, n)) <= d"),
    ),
    lemma(
        "growing_union",
        f"Probability(D), {each('Not(Holds(A, 0, x))')}, {_every(each(f'Implies({_BEFORE}, {_NOW})'))}, "
        + _every(f"{chance(_NOW)} <= d"),
        f"{chance(_some(_NOW))} <= d",
        f"event_inclusion; Holds(P, x) := {_BEFORE}; Holds(Q, x) := {_NOW}; for n := (_, 1, oo)",
        _every(f"And({chance(_BEFORE)} <= {chance(_NOW)}, {chance(_NOW)} <= d)"),
        f"growing_by; Holds(P, x) := {_BEFORE}; Holds(Q, x) := {_NOW}; for n := (_, 1, oo)",
        _every(f"{chance(_NEW)} <= {chance(_NOW)} - {chance(_BEFORE)}"),
        f"some_entry; Holds(A, n) := {_NOW}; for x := (_, D)",
        each(f"Implies({_some(_NOW)}, {_some(_NEW)})"),
        f"bounded_increments; G[n] := {chance(_NOW)}",
        f"union_of_increments; Holds(P, n, x) := {_NEW}; W[n] := {chance(_NOW)} - {chance(_BEFORE)}",
        f"event_inclusion; Holds(P, x) := {_some(_NOW)}; Holds(Q, x) := {_some(_NEW)}",
    ),
    # X exceeds Y exactly if n/(n + 1) times X does for some n.
    lemma(
        "nearly_whole",
        "x > y",
        _some("n/(n + 1)*x > y"),
        f"Implies({_every('Not(n/(n + 1)*x > y)')}, {_every('n*(x - y) <= y')})",
        "archimedes; a := 1; x := x - y; c := y",
        "exists; D := (_, 1, oo); Holds(P, n) := n/(n + 1)*x > y",
    ),
    lemma(
        "limit_of_events",
        f"Probability(D), {each('Y[x] >= 0')}, {_every(f'{chance(_NEARLY)} <= d')}",
        f"{chance('X[x] > Y[x]')} <= d",
        f"growing_union; Holds(A, n, x) := {_NEARLY}",
        "nearly_whole; x := X[x]; y := Y[x]; for x := (_, D)",
        f"event_inclusion; Holds(P, x) := X[x] > Y[x]; Holds(Q, x) := {_some(_NEARLY)}",
    ),
]
