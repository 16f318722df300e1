"""Inputs near a given one: simpler ones for shrinking, and random ones for climbing."""

from collections.abc import Iterator

from occam_sym.audit.inputs import USUAL_DELTAS, Case, Source

_PLAIN = {"delta": USUAL_DELTAS, "q": (0.0, 1.0, 0.5, 0.1, 0.9), "c": (0.1, 1.0, 0.01), "bits": (0,)}
_COUNTS = ("m", "k")


def complexity(case: Case) -> tuple[float, ...]:
    """Roughly the effort of reading the input; ties go to smaller counts."""
    reals = sum(_length(name, x) for name, x in case.items() if name not in _COUNTS)
    counts = [case[name] for name in _COUNTS if name in case]
    return reals + sum(len(str(n)) + len(str(n).rstrip("0")) / 2 for n in counts), *counts


def _length(name: str, x: float) -> float:
    if x in _PLAIN[name]:
        return _PLAIN[name].index(x) / 10
    figures, power = next(text for n in range(17) if float(text := f"{x:.{n}e}") == x).split("e")
    return len(figures) + abs(int(power)) / 10


def simpler(case: Case) -> Iterator[Case]:
    """Simpler inputs to try, the largest change first. They may lie outside the domain."""
    for name, x in case.items():
        if name not in _COUNTS:
            yield from (case | {name: other} for other in (*_PLAIN[name], *_rounder(x)))
    if "m" in case:
        m, k = int(case["m"]), int(case["k"])
        for size in _smaller(m):
            for errors in dict.fromkeys((k, k * size // m, size - (m - k))):
                yield case | {"m": size, "k": errors}
        yield from (case | {"k": errors} for errors in _smaller(k))


def _rounder(x: float) -> Iterator[float]:
    power = int(f"{x:e}".split("e")[1])
    for other in (power // 2, power * 3 // 4, power + 10, power + 1, power):
        yield float(f"1e{other}")
    yield from (float(f"{x:.{n}e}") for n in (0, 1, 2, 4, 8, 12))
    yield from (float(f"{digit}e{power}") for digit in range(2, 10))
    yield from (float("0." + "9" * n) for n in range(2, 16) if 0.9 < x < 1)


def _smaller(n: int) -> Iterator[int]:
    text = str(n)
    powers = [10**i for i in range(len(text) + 1)]
    cut = [n - n % power for power in reversed(powers)]
    return (x for x in dict.fromkeys([0, 1, 2, *powers, *cut, n // 10, n // 2, n * 3 // 4, n - 1]) if x != n)


def nearby(case: Case, source: Source) -> Case:
    name = source.pick(list(case))
    factor = 2.0 ** ((2 * source.share() - 1) * source.pick((0.01, 0.3, 3.0, 30.0)))
    if name in _COUNTS:
        return case | {name: round(case[name] * factor) + source.integer(-1, 1)}
    x = case[name]
    return case | {name: 1 - (1 - x) * factor if name != "c" and 0.5 < x < 1 else x * factor}
