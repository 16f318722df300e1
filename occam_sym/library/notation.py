"""Shorthands for writing lemmas: means over any domain D, and over the sample."""


def mean(body: str) -> str:
    return f"Sum({body}, (x, D))"


def has_mean(body: str) -> str:
    return f"Integrable({body}, (x, D))"


def each(statement: str) -> str:
    return f"ForAll((x, D), {statement})"


def total(term: str) -> str:
    return f"Sum({term}, (i, 1, m))"


def chance(event: str) -> str:
    return f"Pr({event}, (x, D))"


def expect(body: str) -> str:
    return f"Sum({body}, (s, Sample))"


def integrable(body: str) -> str:
    return f"Integrable({body}, (s, Sample))"


def always(statement: str) -> str:
    return f"ForAll((s, Sample), {statement})"


def random(term: str) -> str:
    return f"Random({term}, s)"


def given(term: str, past: str) -> str:
    """The mean of `term` given `past`, at the outcome s. Both are written at the outcome s."""
    return f"ExpectGiven({random(term)}, {random(past)}, s)"


def measurable(term: str, past: str) -> str:
    return f"Measurable({random(term)}, {random(past)})"


def every_rate(statement: str) -> str:
    return f"ForAll((t, Reals), Implies(t > 0, {statement}))"
