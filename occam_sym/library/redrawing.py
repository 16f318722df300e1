"""Shorthands for proofs in which some of m variables are drawn again, at a second or a third outcome."""


def of_vector(entry: str) -> str:
    return f"F[Vector({entry}, (i, 1, m))]"


def case(value: str, condition: str, otherwise: str) -> str:
    return f"Piecewise(({value}, {condition}), ({otherwise}, True))"


def over(outcome: str, body: str) -> str:
    return f"Sum({body}, ({outcome}, Sample))"


def everywhere(outcomes: str, statement: str) -> str:
    """`outcomes` has one letter for each."""
    for outcome in reversed(outcomes):
        statement = f"ForAll(({outcome}, Sample), {statement})"
    return statement


def at_each(outcomes: str) -> str:
    return "".join(f"; for {outcome} := Sample" for outcome in outcomes)


def same_vectors(outcomes: str, one: str, other: str) -> tuple[str, ...]:
    """Two entries are equal, and so are the values of F."""
    return (
        everywhere(outcomes, f"ForAll((i, 1, m), {one} == {other})"),
        f"vector_congruent; A[i] := {one}; B[i] := {other}{at_each(outcomes)}",
        everywhere(outcomes, f"{of_vector(one)} == {of_vector(other)}"),
    )


def averaged(outer: str, outcome: str, one: str, other: str) -> tuple[str, ...]:
    """Two terms that are known to be equal have equal means over `outcome`."""
    return (
        f"sum_congruent; D := Sample; F[{outcome}] := {one}; G[{outcome}] := {other}" + at_each(outer),
        everywhere(outer, f"{over(outcome, one)} == {over(outcome, other)}"),
    )
