"""Steps as small trees, and their truth on small instances. Nothing here comes from the product."""

import math
import operator
from dataclasses import dataclass, field
from itertools import product

import numpy as np

INSTANCES = 300
OUTCOMES = list(product(range(2), range(3)))
NUMBERS = {
    "real": (-7, -2, -1, -0.5, -0.125, 0, 0.125, 0.5, 1, 2, 7),
    "nonnegative": (0, 0.015625, 0.25, 0.5, 1, 2, 7, 30),
    "positive": (0.015625, 0.25, 0.5, 1, 2, 7, 30),
    "fraction": (0, 0.015625, 0.25, 0.5, 0.75, 0.984375, 1),
    "large": (1, 1.125, 2, 7, 30),
}


@dataclass(frozen=True)
class Tree:
    op: str
    args: tuple = ()  # subtrees
    tag: object = None  # a number, a letter, an index, an exponent or the kind of a norm

    def __add__(self, other):
        return node("+", self, other)

    def __radd__(self, other):
        return node("+", other, self)

    def __sub__(self, other):
        return node("-", self, other)

    def __rsub__(self, other):
        return node("-", other, self)

    def __mul__(self, other):
        return node("*", self, other)

    def __rmul__(self, other):
        return node("*", other, self)

    def __truediv__(self, other):
        return node("/", self, other)

    def __rtruediv__(self, other):
        return node("/", other, self)

    def __pow__(self, exponent):
        return node("power", self, tag=exponent)

    def walk(self):
        yield self
        for arg in self.args:
            yield from arg.walk()


def node(op, *args, tag=None):
    return Tree(op, tuple(Tree("number", tag=arg) if isinstance(arg, int) else arg for arg in args), tag)


@dataclass(frozen=True)
class Sort:
    shape: str  # number, sequence, random, vector or matrix
    kind: str = "real"  # a key of NUMBERS; or `weights` for a sequence, or `symmetric` for a matrix


@dataclass(frozen=True)
class Step:
    """`claim` is a relation. Sums and maxima run from 1 to n."""

    claim: Tree
    sorts: dict = field(default_factory=dict)
    independent: bool = False  # of its two random variables


class Meaningless(Exception):
    """The shapes do not fit."""


def truth(step, random):
    """False if an instance breaks the step, and true if none does. None if it is not always defined."""
    holds = True
    for _ in range(INSTANCES):
        try:
            holds &= _holds(step.claim, _instance(step, random))
        except (Meaningless, ArithmeticError, ValueError):
            return None
    return holds


def _holds(claim, values):
    left, right = (evaluate(side, values) for side in claim.args)
    if np.shape(left) != np.shape(right) or (np.ndim(left) and claim.op != "="):
        raise Meaningless
    rounding = 1e-9 * (1 + np.max(np.abs(left)) + np.max(np.abs(right)))
    excess = {"=": np.max(np.abs(left - right)), "<=": left - right, ">=": right - left}[claim.op]
    return bool(excess <= rounding)


def _instance(step, random):
    n, dimension = random.randint(1, 5), random.randint(2, 3)

    def numbers(kind, count):
        if kind == "weights":
            masses = [random.choice((0.01, 1, 1, 3)) for _ in range(count)]
            return [mass / sum(masses) for mass in masses]
        return [float(random.choice(NUMBERS[kind])) for _ in range(count)]

    # The space is a product of two, so that variables of one coordinate each are independent.
    rows, columns = numbers("weights", 2), numbers("weights", 3)
    values = {"n": n, "chances": {(i, j): rows[i] * columns[j] for i, j in OUTCOMES}}
    coordinates = iter((0, 1))
    for letter, sort in step.sorts.items():
        match sort.shape:
            case "number":
                (value,) = numbers(sort.kind, 1)
            case "sequence":
                value = numbers(sort.kind, n)
            case "random" if step.independent:
                table, coordinate = numbers(sort.kind, 3), next(coordinates)
                value = {outcome: table[outcome[coordinate]] for outcome in OUTCOMES}
            case "random":
                value = dict(zip(OUTCOMES, numbers(sort.kind, len(OUTCOMES)), strict=True))
            case "vector":
                value = np.reshape(numbers("real", dimension), (dimension, 1))
            case "matrix":
                value = np.reshape(numbers("real", dimension**2), (dimension, dimension))
                value = value + value.T if sort.kind == "symmetric" else value
        values[letter] = value
    return values


_OF_NUMBERS = {"sqrt": math.sqrt, "exp": math.exp, "log": math.log, "abs": abs, "max": max, "min": min}


def evaluate(tree, values):
    """A float, a column or a square matrix."""
    match tree.op:
        case "number":
            return float(tree.tag)
        case "letter" if isinstance(values[tree.tag], dict):
            if "outcome" not in values:
                raise Meaningless
            return values[tree.tag][values["outcome"]]
        case "letter":
            return values[tree.tag]
        case "entry":
            if tree.tag not in values:
                raise Meaningless
            return values[tree.args[0].tag][values[tree.tag]]
        case "sum" | "greatest":
            terms = [_number(evaluate(tree.args[0], values | {tree.tag: i})) for i in range(values["n"])]
            return sum(terms) if tree.op == "sum" else max(terms)
        case "mean" | "variance":
            chances = values["chances"]
            draws = {at: _number(evaluate(tree.args[0], values | {"outcome": at})) for at in chances}
            mean = sum(chances[at] * draws[at] for at in chances)
            return mean if tree.op == "mean" else sum(chances[at] * (draws[at] - mean) ** 2 for at in chances)
    return _apply(tree.op, tree.tag, *(evaluate(arg, values) for arg in tree.args))


def _apply(op, tag, *args):
    first, last = args[0], args[-1]
    is_column = np.shape(first)[1:] == (1,)
    is_square = np.ndim(first) == 2 and first.shape[0] == first.shape[1]
    match op:
        case "+" | "-" if np.shape(first) == np.shape(last):
            return (operator.add if op == "+" else operator.sub)(first, last)
        case "*" if np.ndim(first) and np.ndim(last):
            value = first @ last
            return value.item() if value.size == 1 else value
        case "*":
            return first * last
        case "/":
            return first * (1 / _number(last))
        case "power":
            return np.linalg.matrix_power(first, tag) if is_square else _number(first) ** tag
        case "transpose" if np.ndim(first):
            return first.T
        case "trace" if is_square:
            return float(np.trace(first))
        case "inner" if is_column and np.shape(first) == np.shape(last):
            return (first.T @ last).item()
        case "norm" if is_square if tag == "F" else is_column:
            return float(np.linalg.norm(first.ravel(), {"1": 1, "2": 2, "F": 2, "max": np.inf}[tag]))
        case _ if op in _OF_NUMBERS:
            return _OF_NUMBERS[op](*map(_number, args))
    raise Meaningless


def _number(value):
    if np.ndim(value):
        raise Meaningless
    return value
