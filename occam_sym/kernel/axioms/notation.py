"""Shorthands for writing axioms."""


def summed(body: str, limits: str = "x, D") -> str:
    return f"Sum({body}, ({limits}))"


def converges(body: str, limits: str = "x, D") -> str:
    return f"Integrable({body}, ({limits}))"


def sums_to(body: str, limits: str, value: str) -> str:
    return f"And({converges(body, limits)}, {summed(body, limits)} == {value})"


def alike(body: str, limits: str, other: str, other_limits: str) -> str:
    """The two sums are equal, and each converges if the other does."""
    both_converge = f"Equivalent({converges(body, limits)}, {converges(other, other_limits)})"
    return f"And({summed(body, limits)} == {summed(other, other_limits)}, {both_converge})"


def given(premises: str, conclusion: str) -> str:
    return f"Implies(And({premises}), {conclusion})"


def eventually(statement: str, domain: str = "D") -> str:
    return f"Eventually((x, {domain}), {statement})"


def tends(body: str, value: str, domain: str = "D") -> str:
    return f"And(HasLimit({body}, (x, {domain})), Limit({body}, (x, {domain})) == {value})"
