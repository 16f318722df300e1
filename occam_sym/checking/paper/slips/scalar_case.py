"""The value of a formula in the scalar case, for many retypings of it at once.

Every vector and matrix is a number, a mean or an extremum is over one point, and whatever else is not arithmetic is an
arbitrary function of its parts. So any formula has a value, and a step that only rewrites its left side holds.
A step that uses a fact does not, and then the values say nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from random import Random

import numpy as np
from numpy.typing import NDArray

from occam_sym.reader.layout.binding import bound_by, is_written
from occam_sym.reader.layout.nodes import Node, Nodes, spell, split, split_at, walk
from occam_sym.reader.layout.vocabulary import EXPECTATIONS, LIMITS, OPENERS, TIMES, TRANSPOSES
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.tex.tokens import Unread

# The last axis is over the points, and the one before it over the retypings. Each sum adds one in front.
Values = NDArray[np.float64]
Bound = Mapping[str, Values]
Retyping = tuple[Node, str]

_POINTS, _MOST_TERMS, _DEEPEST_SUM = 3, 8, 3
_ONE = np.ones((1, _POINTS))
_SUMS = (r"\sum", r"\prod")
_RESTRICTING = ("<", ">", r"\le", r"\ge", r"\ne", r"\notin", ":")
_ARITHMETIC = ("+", "-", "/", *TIMES)
_MEANS = (*EXPECTATIONS, "E")
_OVER_ONE_POINT = (*_MEANS, *LIMITS, "sup", "inf", "max", "min", "tr", "Tr", "trace", "det")
_FUNCTIONS: dict[str, Callable[[Values], Values]] = {
    **dict.fromkeys(("log", "ln", "logdet"), lambda x: np.log(np.abs(x))),
    **{name: getattr(np, name) for name in ("exp", "sin", "cos", "sinh", "cosh")},
}


class ScalarCase:
    """Row 0 of a value is for the `lines` as they stand, and each later row for one of the `retypings`."""

    def __init__(self, lines: Sequence[Nodes], retypings: Sequence[Retyping], habits: Habits) -> None:
        self.habits, self.rows = habits, len(retypings) + 1
        self._retyped: dict[Node, Values] = {}
        for row, (node, text) in enumerate(retypings, 1):
            self._retyped.setdefault(node, np.full((self.rows, 1), _number(node.text)))[row] = _number(text)
        self._counts = _counts([node for line in lines for node in line])
        self._depth = 0

    def value(self, nodes: Nodes) -> Values:
        with np.errstate(all="ignore"):
            return np.broadcast_to(self._list(nodes, self._counts), (self.rows, _POINTS))

    def _list(self, nodes: Nodes, bound: Bound) -> Values:
        runs, cuts = split(nodes, _separates)
        values = [self._sum(run, bound) for run in runs]
        if len(cuts) == 1 and cuts[0].is_sign("=", "<", ">", r"\le", r"\ge"):
            values = [values[0] - values[1]]
        return _arbitrary("".join(cut.text for cut in cuts), *values) if cuts else values[0]

    def _sum(self, nodes: Nodes, bound: Bound) -> Values:
        if not nodes:
            return _ONE
        total, start = 0 * _ONE, 0
        while start < len(nodes):
            end = _term_end(nodes, start)
            total, start = total + self._product(nodes[start:end], bound), end
        return total

    def _product(self, nodes: Nodes, bound: Bound) -> Values:
        product, position, divides = _ONE, 0, False
        while position < len(nodes):
            node = nodes[position]
            if node.is_sign("/", *TIMES) and position + 1 < len(nodes):
                position, divides = position + 1, node.text == "/"
                continue
            factor, length = self._factor(node, nodes[position + 1 :], bound)
            product = product / factor if divides else product * factor
            position, divides = position + length, False
        return product

    def _factor(self, node: Node, rest: Nodes, bound: Bound) -> tuple[Values, int]:
        """The value of the next factor, and the number of nodes that it takes."""
        bracket = rest[0] if rest and rest[0].is_group(*OPENERS) else None
        if node.is_sign(*_SUMS):
            return self._over_a_range(node, rest, bound), 1 + len(rest)
        if node.text in _MEANS and bracket and not _is_a_list(bracket):
            unconditioned = split_at(bracket.parts[0], r"\mid")[0]
            return self._scripted(self._list(unconditioned, bound), bracket, bound), 2
        if node.text in _OVER_ONE_POINT and rest and not (bracket and _is_a_list(bracket)):
            return _ONE, 1
        if node.kind == "name" and node.text in _FUNCTIONS and rest:
            argument = [rest[0], *(() if bracket else takewhile(_continues_an_argument, rest[1:]))]
            value = _FUNCTIONS[node.text](self._product(argument, bound))
            base = np.log(self._list(node.sub, bound)) if node.sub else _ONE
            return self._power(value / base, node, bound), 1 + len(argument)
        if node.is_letter and bracket and self._is_call(node, bracket):
            arguments = (self._list(part or (), bound) for part in (node.sub, node.sup, bracket.parts[0]))
            return self._scripted(_arbitrary(node.text, *arguments), bracket, bound), 2
        if node.is_letter:
            return self._letter(node, rest, bound), 1
        return self._scripted(self._bare(node, bound), node, bound), 1

    def _letter(self, node: Node, rest: Nodes, bound: Bound) -> Values:
        is_transposed = bool(node.sup) and self.habits.is_transpose(node, rest[0] if rest else None)
        is_an_inverse = len(node.sup or ()) > 1 and spell(node.sup or ()).startswith("-")
        is_index = bool(node.sup) and not (is_transposed or is_an_inverse) and self.habits.is_index(node)
        if node.sub or is_index:
            scripts = (node.sub or (), node.sup if node.sup and is_index else ())
            value = _arbitrary(node.text, *(self._list(script, bound) for script in scripts))
        else:
            value = bound[node.text] if node.text in bound else _constant(node.text)
        return value if is_transposed or is_index else self._power(value, node, bound)

    def _bare(self, node: Node, bound: Bound) -> Values:
        if (node.kind == "number" and node.text.count(".") < 2) or node.is_sign("+", "-"):
            return self._retyped.get(node, _number(node.text)) * _ONE
        if node.is_group(r"\langle") and len(runs := split_at(node.parts[0], ",")) == 2:
            return self._list(runs[0], bound) * self._list(runs[1], bound)
        parts = [self._list(part, bound) for part in node.parts]
        if node.is_group(*OPENERS, "{"):
            return parts[0]
        if node.is_group("|", r"\|"):
            return np.abs(parts[0])
        if node.text == r"\frac" and len(parts) == 2:
            return parts[0] / parts[1]
        if node.text == r"\sqrt" and len(parts) == 1:
            return np.sqrt(np.abs(parts[0]))
        return _arbitrary(node.text, *parts)

    def _scripted(self, value: Values, node: Node, bound: Bound) -> Values:
        if node.sub and not node.is_group("|", r"\|", r"\langle"):
            value = _arbitrary("_", value, self._list(node.sub, bound))
        return value if node.sup and self.habits.is_transpose(node, None) else self._power(value, node, bound)

    def _power(self, base: Values, node: Node, bound: Bound) -> Values:
        if not node.sup or spell(node.sup) in TRANSPOSES:
            return base
        exponent = self._list(node.sup, bound)
        return np.asarray(np.where(exponent % 1 == 0, base, np.abs(base)) ** exponent)

    def _over_a_range(self, sign: Node, body: Nodes, bound: Bound) -> Values:
        letters, below = bound_by(sign), split(sign.sub or (), lambda node: node.is_relation)
        if self._depth == _DEEPEST_SUM:
            return np.nan * _ONE
        steps = np.arange(float(_MOST_TERMS)).reshape(-1, *[1] * (self._depth + 2))
        if sign.sup and len(letters) == 1 and [cut.text for cut in below[1]] == ["="]:
            first = self._list(below[0][1], bound)
            last = _MOST_TERMS - 1 if spell(sign.sup).endswith(r"\infty") else self._list(sign.sup, bound)
            indices, is_in = {letters[0].text: first + steps}, first + steps <= last
        else:
            members = self._list(below[0][-1], bound) if below[1] else _ONE
            indices = {x.text: _arbitrary(str(n), members, steps[:2]) for n, x in enumerate(letters)}
            is_in = steps[:2] < 2
        self._depth += 1
        terms = self._sum(body, {**bound, **indices})
        self._depth -= 1
        padded = np.where(is_in, terms, float(sign.text == r"\prod"))
        return np.asarray(padded.prod(axis=0) if sign.text == r"\prod" else padded.sum(axis=0))

    def _is_call(self, head: Node, bracket: Node) -> bool:
        try:
            return self.habits.is_call(head, bracket)
        except Unread:
            return True


def are_equal(first: Values, second: Values) -> NDArray[np.bool_]:
    """For each row, whether the two values agree at every point."""
    with np.errstate(all="ignore"):
        return np.asarray(
            (np.isclose(first, second, rtol=1e-9, atol=1e-13) & np.isfinite(first)).all(axis=-1)
        )


def what_is_lost(nodes: Nodes) -> set[str]:
    """The operators, restricted ranges, bars and events, which the scalar case treats as less than they are."""
    lost = set()
    for node in walk(nodes):
        is_special_norm = node.is_group(r"\|", r"\langle") and spell(node.sub or ()) not in ("", "2")
        if node.text in _OVER_ONE_POINT or node.is_group("|") or is_special_norm:
            lost.add(node.text + spell(node.sub or ()))
        elif node.is_sign(*_SUMS) and any(inner.is_sign(*_RESTRICTING) for inner in node.sub or ()):
            lost.add(spell(node.sub or ()))
        elif any(inner.is_relation or inner.is_sign(r"\mid") for part in node.parts for inner in part):
            lost.add(spell([node]))
    return lost


def _counts(nodes: Nodes) -> dict[str, Values]:
    """Values for the letters in the limits of sums: small whole numbers, with the smaller ones in lower limits."""
    sums = [node for node in walk(nodes) if node.is_sign(*_SUMS) and node.sup]
    lower = {node.text for sign in sums for node in walk(split_at(sign.sub or (), "=")[-1]) if node.is_letter}
    upper = {node.text for sign in sums for node in walk(sign.sup or ()) if node.is_letter}
    return {
        x: np.array([Random(x).sample((4.0, 5.0, 6.0) if x in upper else (1.0, 2.0, 3.0), _POINTS)])
        for x in lower | upper
    }


def _term_end(nodes: Nodes, start: int) -> int:
    """Where the term at `start` ends. A sum reaches over the later terms that have its letter."""
    ends = [
        n
        for n in range(start + 1, len(nodes))
        if nodes[n].is_sign("+", "-") and not nodes[n - 1].is_sign(*_ARITHMETIC)
    ]
    end, *later = [*ends, len(nodes)]
    letters = [letter for node in nodes[start:end] if node.is_sign(*_SUMS) for letter in bound_by(node)]
    for after in later:
        if not (letters and is_written(letters, nodes[end:after])):
            break
        end = after
    return end


def _separates(node: Node) -> bool:
    is_a_mark = node.is_sign(",", ";", ":", "&", "\\\\", r"\mid", r"\|")
    return is_a_mark or node.kind == "text" or (node.joins and not node.is_sign(*_ARITHMETIC))


def _continues_an_argument(node: Node) -> bool:
    return not (node.is_prefix or node.is_sign(*_ARITHMETIC))


def _is_a_list(bracket: Node) -> bool:
    return any(node.is_sign(",") for node in bracket.parts[0])


def _number(text: str) -> float:
    return float(text + "1" if text in ("+", "-") else text)


def _constant(letter: str) -> Values:
    return np.e * _ONE if letter == "e" else _ONE if letter in ("I", r"\mathbf{I}") else _arbitrary(letter)


def _arbitrary(name: str, *arguments: Values) -> Values:
    """A function that depends on its name alone. Its values are between 0 and 1, where most formulas are defined."""
    phase, slope = _waves(name)
    for argument in arguments:
        phase = 3 * np.sin(phase + slope * argument) + argument
    return np.asarray(0.55 + 0.35 * np.sin(phase))


@lru_cache(maxsize=4096)
def _waves(name: str) -> tuple[Values, float]:
    draws = Random(name)
    return np.array([[draws.uniform(0, 7) for _ in range(_POINTS)]]), draws.uniform(1, 2)
