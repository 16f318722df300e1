"""Immutable formulas, kept as written. Equal terms are one object, so `is` and `==` compare structure."""

from collections import deque
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any
from weakref import WeakValueDictionary
from zlib import crc32

from occam_sym.terms.signature import BINDERS, FORMULA, NAMED, SIGNATURES

_INTERNED: "WeakValueDictionary[tuple[Any, ...], Term]" = WeakValueDictionary()
# A search drops a term and builds it again many times. Keeping the newest terms alive keeps their memos too.
_NEWEST: "deque[Term]" = deque(maxlen=20_000)
_NOTHING: frozenset[str] = frozenset()
_NO_VALUE = Fraction(0)


class MalformedTerm(ValueError):
    """An operator was given the wrong number or sort of arguments."""


class Term:
    """An operator of `signature.py` with its arguments.

    A `num` holds a decimal that is not negative, as `value`; -1/3 is `neg` of `div`. `free` names the free
    variables. `key` orders terms the same way in every process, which iterating over a set does not.
    """

    __slots__ = ("__weakref__", "args", "depth", "free", "key", "memo", "name", "op", "size", "sort", "value")

    op: str
    args: tuple["Term", ...]
    name: str
    value: Fraction
    sort: str
    free: frozenset[str]
    depth: int
    size: int
    key: int
    memo: dict[str, Any]  # what pure functions of this term have computed

    def __new__(
        cls, op: str, args: Iterable["Term"] = (), name: str = "", value: Fraction | int = 0
    ) -> "Term":
        args = tuple(args)
        identity = (op, args, name, value.numerator, value.denominator)
        self = _INTERNED.get(identity)
        if self is not None:
            return self
        self = object.__new__(cls)
        self.op, self.args, self.name, self.memo = op, args, name, {}
        self.value = Fraction(value) if value else _NO_VALUE
        self.sort = _checked_sort(self)
        if op in BINDERS:
            self.free = args[1].free | (args[2].free - {args[0].name})
        else:
            self.free = frozenset([name]) if op == "var" else _NOTHING.union(*[a.free for a in args])
        self.depth = 1 + max([a.depth for a in args], default=0)
        self.size = 1 + sum([a.size for a in args])
        self.key = hash((crc32(f"{op} {name}".encode()), *identity[3:], *[a.key for a in args]))
        _INTERNED[identity] = self
        _NEWEST.append(self)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.op, self.args, self.name, self.value)

    def __repr__(self) -> str:
        if self.op in ("num", "var"):
            return self.name or str(self.value)
        return f"{self.name or self.op}({', '.join(map(repr, self.args))})"

    def __bool__(self) -> bool:
        if self.sort == FORMULA:
            raise TypeError("a formula has no truth value until it is proved or evaluated")
        return True

    def with_args(self, args: Iterable["Term"]) -> "Term":
        args = tuple(args)
        return self if args == self.args else Term(self.op, args, self.name, self.value)

    def __add__(self, other: "Like") -> "Term":
        return Term("add", (*(self.args if self.op == "add" else [self]), as_term(other)))

    def __radd__(self, other: "Like") -> "Term":
        return as_term(other) + self

    def __sub__(self, other: "Like") -> "Term":
        return self + -as_term(other)

    def __rsub__(self, other: "Like") -> "Term":
        return as_term(other) - self

    def __neg__(self) -> "Term":
        return Term("neg", [self])

    def __mul__(self, other: "Like") -> "Term":
        return Term("mul", (*(self.args if self.op == "mul" else [self]), as_term(other)))

    def __rmul__(self, other: "Like") -> "Term":
        return as_term(other) * self

    def __truediv__(self, other: "Like") -> "Term":
        return apply("div", self, other)

    def __rtruediv__(self, other: "Like") -> "Term":
        return apply("div", other, self)

    def __pow__(self, other: "Like") -> "Term":
        return apply("pow", self, other)

    def __lt__(self, other: "Like") -> "Term":
        return apply("<", self, other)

    def __le__(self, other: "Like") -> "Term":
        return apply("<=", self, other)

    def __gt__(self, other: "Like") -> "Term":
        return apply(">", self, other)

    def __ge__(self, other: "Like") -> "Term":
        return apply(">=", self, other)


Like = Term | int | Fraction


def _checked_sort(term: Term) -> str:
    if term.op not in SIGNATURES:
        raise MalformedTerm(f"unknown operator {term.op!r}")
    takes, gives = SIGNATURES[term.op]
    if not takes.fullmatch("".join([a.sort for a in term.args])):
        raise MalformedTerm(f"wrong arguments for {term.op}")
    has_wrong_value = term.value is not _NO_VALUE and (term.value < 0 or term.op != "num")
    if bool(term.name) != (term.op in NAMED) or has_wrong_value:
        raise MalformedTerm(f"wrong name or value for {term.op}")
    if term.op in BINDERS and term.args[0].op != "var":
        raise MalformedTerm(f"{term.op} binds a variable")
    return gives


def as_term(value: Like) -> Term:
    """A term for an exact number: an integer, or a quotient of two, with its sign in front."""
    if isinstance(value, Term):
        return value
    top = Term("num", value=abs(value.numerator))
    size = top if value.denominator == 1 else Term("div", [top, Term("num", value=value.denominator)])
    return -size if value < 0 else size


def apply(op: str, *args: Like) -> Term:
    return Term(op, [as_term(a) for a in args])


def var(name: str) -> Term:
    return Term("var", name=name)


def equal(left: Like, right: Like) -> Term:
    return apply("==", left, right)


def _joined(op: str, parts: Iterable[Term], empty: Term) -> Term:
    kept = [part for part in parts if part is not empty]
    return Term(op, kept) if len(kept) > 1 else kept[0] if kept else empty


def total(parts: Iterable[Term]) -> Term:
    return _joined("add", parts, ZERO)


def product(parts: Iterable[Term]) -> Term:
    return _joined("mul", parts, ONE)


def all_of(parts: Iterable[Term]) -> Term:
    return _joined("And", parts, TRUE)


def any_of(parts: Iterable[Term]) -> Term:
    return _joined("Or", parts, FALSE)


def conjuncts(formula: Term) -> list[Term]:
    if formula.op == "And":
        return [part for arg in formula.args for part in conjuncts(arg)]
    return [] if formula is TRUE else [formula]


def larger_and_smaller(comparison: Term) -> tuple[Term, Term]:
    """The sides of `a > b` or of `b < a` as `(a, b)`. An equation is taken as `<=` is."""
    left, right = comparison.args
    return (left, right) if comparison.op[0] == ">" else (right, left)


def subterms(*terms: Term, under_binders: bool = True) -> Iterator[Term]:
    """Each distinct subterm once, a term before its arguments, from left to right."""
    seen: set[Term] = set()
    waiting = list(reversed(terms))
    while waiting:
        term = waiting.pop()
        if term not in seen:
            seen.add(term)
            yield term
            if under_binders or term.op not in BINDERS:
                waiting.extend(reversed(term.args))


def rational_value(term: Term) -> Fraction | None:
    """The value of a literal such as 0.05, -3 or 1/2; None for anything else."""
    if term.op == "num":
        return term.value
    if term.op == "neg":
        size = rational_value(term.args[0])
        return None if size is None else -size
    if term.op == "div":
        top, bottom = map(rational_value, term.args)
        return top / bottom if top is not None and bottom else None
    return None


ZERO, ONE = as_term(0), as_term(1)
TRUE, FALSE = Term("True"), Term("False")
E, PI, INFINITY = Term("E"), Term("pi"), Term("oo")
CLASS, REALS, LINE = Term("class"), Term("reals"), Term("line")

# A random variable is a function of the sample point, which is its last argument and is never written.
# So "fixed before the sample" is plain "this variable is not free in it", and substitution keeps it true.
SAMPLE = Term("measure", name="#sample")
OUTCOME = var("#outcome")
# The measure of this name takes a random variable and a sample point. It is the law of the sample, given that
# the variable is as it is at that point. Only proofs speak of it: a claim has `ExpectGiven`.
GIVEN = "#given"


def unrestricted(domain: Term) -> Term:
    """The domain of which `domain` is a part, and whose measure it has."""
    return unrestricted(domain.args[1]) if domain.op == "where" else domain


def is_outcome(term: Term) -> bool:
    return term.op == "var" and term.name.startswith(OUTCOME.name)
