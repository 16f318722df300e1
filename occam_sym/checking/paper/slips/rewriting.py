"""Ways of making one kind of edit in the author's own LaTeX. Each is only a guess, until it is read again."""

import re
from collections.abc import Iterator
from fractions import Fraction

from occam_sym.checking.paper.slips.edits import Edit
from occam_sym.checking.paper.slips.source import Change
from occam_sym.terms.term import rational_value, subterms

_PIECE = re.compile(
    r"%.*|\\(?:label|tag|text|mbox|begin|end|ref|eqref)\*?\{[^{}]*\}|\\[A-Za-z]+|\\.|\d+(?:\.\d+)?|\S"
)
_RELATIONS = {
    "<=": (r"\le", r"\leq", r"\leqslant"),
    ">=": (r"\ge", r"\geq", r"\geqslant"),
    "<": ("<",),
    ">": (">",),
}
_COMPARISONS = {"=", *(sign for signs in _RELATIONS.values() for sign in signs)}
_FRACTIONS = (r"\frac", r"\tfrac", r"\dfrac", r"\nicefrac")
_LAYOUT = re.compile(
    r"[&%]|\\(left|right|[bB]ig+[lrm]?|q?quad|nonumber|notag|cdot|times|[,;:! \\]|\w+\*?\{.*\})$|%"
)
_OPENERS, _CLOSERS = ("(", "[", "{", r"\{"), (")", "]", "}", r"\}")


def changes_for(edit: Edit, source: str, start: int, end: int) -> Iterator[Change]:
    """The changes of `source`, between `start` and `end`, that may make the edit."""
    text = _Text(source, start, end)
    match edit.kind if text.pieces else None:
        case "sign":
            yield from text.signs()
        case "constant" | "factor":
            yield from text.numbers(edit)
            yield from text.factors(_ratio(edit))
            yield from text.removals()
        case "relation" | "strictness":
            yield from text.relations(edit.new.op)
        case "limit":
            yield from text.numbers(edit)
        case "exponent":
            yield from text.numbers(edit)
            yield from text.exponents()
        case "index" | "symbol":
            yield from text.numbers(edit)
            yield from text.shifts() if "add" in (edit.old.op, edit.new.op) else text.letters(edit)
            yield from text.signs()
        case "extra":
            yield from text.removals()
        case "missing":
            yield from text.copies(edit.part.name if edit.part and len(edit.part.name) == 1 else "")


def _ratio(edit: Edit) -> Fraction:
    """The factor by which the edit multiplies something."""
    part, old, new = (term and rational_value(term) for term in (edit.part, edit.old, edit.new))
    if part:
        return 1 / part if edit.kind == "constant" and edit.old.op == "mul" else part
    return new / old if old and new else Fraction(1)


def _spelled(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else rf"\frac{{{value.numerator}}}{{{value.denominator}}}"


class _Text:
    def __init__(self, source: str, start: int, end: int) -> None:
        self.source, self.start, self.end = source, start, end
        found = [match for match in _PIECE.finditer(source, start, end) if not _LAYOUT.match(match[0])]
        self.pieces, self.spans = [match[0] for match in found], [match.span() for match in found]

    def _at(self, n: int) -> str:
        return self.pieces[n] if 0 <= n < len(self.pieces) else ""

    def _change(self, first: int, last: int, text: str) -> Change:
        """Replace the pieces from `first` to `last`. A script or an argument that grows gets braces."""
        is_bare = self._at(first) != "{" and self._at(first - 1) in ("^", "_", r"\sqrt", *_FRACTIONS)
        is_long = not re.fullmatch(r".?|\\[A-Za-z]+", text)
        return Change(
            self.spans[first][0], self.spans[last][1], f"{{{text}}}" if is_bare and is_long else text
        )

    def _before(self, n: int, text: str) -> Change:
        r"""Insert `text` before a piece, and before the `\left` that may belong to it."""
        start = self.spans[n][0]
        sized = re.search(r"\\(left|[bB]ig+l?)\s*$", self.source[max(start - 8, 0) : start])
        start -= len(sized[0]) if sized else 0
        return Change(start, start, text)

    def _written(self, first: int, last: int) -> str:
        return (
            self.source[self.spans[first][0] : self.spans[last][1]] if first <= last < len(self.spans) else ""
        )

    def _closer(self, n: int) -> int:
        """The last piece of the group that opens at `n`, or `n` itself."""
        depth = 0
        for m in range(n, len(self.pieces)):
            depth += (self.pieces[m] in _OPENERS) - (self.pieces[m] in _CLOSERS)
            if depth <= 0:
                return m
        return min(n, len(self.pieces) - 1)

    def _atom_end(self, n: int) -> int:
        n = self._closer(n)
        while self._at(n + 1) in ("^", "_", "{", "'"):
            n = self._closer(n + 1 + (self._at(n + 1) in "^_"))
            if n == len(self.pieces) - 1:
                break
        return n

    def _term_end(self, n: int) -> int:
        n = self._atom_end(n)
        while self._at(n + 1) not in ("", "+", "-", ",", ".", *_CLOSERS, *_COMPARISONS):
            n = self._atom_end(n + 1)
        return n

    def _term_starts(self) -> list[int]:
        after = ("", "+", "-", *_OPENERS, *_COMPARISONS)
        starts = [n for n in range(len(self.pieces)) if self._at(n - 1) in after and self._at(n - 2) != "_"]
        return [n for n in starts if self.pieces[n] not in ("+", "-", *_COMPARISONS, *_CLOSERS)]

    def signs(self) -> Iterator[Change]:
        for n, piece in enumerate(self.pieces):
            if piece in ("+", "-"):
                is_unary = self._at(n - 1) in ("", *_OPENERS, *_COMPARISONS)
                yield self._change(n, n, "-" if piece == "+" else "" if is_unary else "+")
        yield from (self._before(n, "-") for n in self._term_starts() if self._at(n - 1) not in ("+", "-"))

    def numbers(self, edit: Edit) -> Iterator[Change]:
        old, new, ratio = rational_value(edit.old), rational_value(edit.new), _ratio(edit)
        places = [n for n, piece in enumerate(self.pieces) if piece[0].isdigit()]
        for n in sorted(places, key=lambda n: Fraction(self.pieces[n]) != old):
            value = Fraction(self.pieces[n])
            options = (
                [new] if value == old and new is not None else [value * ratio, value / ratio] * (ratio != 1)
            )
            for number in options:
                if number == 1 and self._at(n - 1) in ("^", "/"):
                    yield self._change(n - 1, n, "")
                elif number == 1 and self._at(n + 1) not in ("", "/", "+", "-", *_CLOSERS, *_COMPARISONS):
                    yield self._change(n, n, "")
                if "." in self.pieces[n] or number.denominator == 1:
                    yield self._change(n, n, f"{float(number):.12g}")
                elif value == old:
                    yield from self._into_the_fraction(n, number)
                    yield self._change(n, n, _spelled(number))

    def _into_the_fraction(self, n: int, number: Fraction) -> Iterator[Change]:
        r"""For a number that is all of a numerator, so that `\frac{2}{a}` becomes `\frac{1}{2a}`."""
        if self._at(n - 2) in _FRACTIONS and [self._at(n + k) for k in (-1, 1, 2)] == ["{", "}", "{"]:
            end = self._closer(n + 2)
            fraction = (
                f"{self.pieces[n - 2]}{{{number.numerator}}}{{{number.denominator}{self._written(n + 3, end)}"
            )
            yield self._change(n - 2, end, fraction)

    def factors(self, ratio: Fraction) -> Iterator[Change]:
        starts = [n for n in self._term_starts() if not self.pieces[n][0].isdigit()] * (ratio != 1)
        for factor in sorted((ratio, 1 / ratio), key=lambda factor: factor.denominator):
            yield from (self._before(n, _spelled(factor) + " " * (factor.denominator > 1)) for n in starts)
        if ratio != 1:  # the whole of a side
            yield Change(
                self.start, self.end, rf"{_spelled(ratio)}\left({self.source[self.start : self.end]}\right)"
            )

    def relations(self, op: str) -> Iterator[Change]:
        signs = _RELATIONS[op]
        for n, piece in enumerate(self.pieces):
            if piece in _COMPARISONS:
                spelling = next((s.index(piece) for s in _RELATIONS.values() if piece in s), 0)
                yield self._change(n, n, signs[min(spelling, len(signs) - 1)])

    def exponents(self) -> Iterator[Change]:
        for n, piece in enumerate(self.pieces[:-1]):
            last = self._closer(n + 1)
            if piece == "^":
                yield self._change(n, last, "")
            elif piece == r"\sqrt" and self._at(n + 1) == "{":
                yield from (
                    self._change(n, last, f"{a}{self._written(n + 2, last - 1)}{b}")
                    for a, b in ("()", ("", ""))[::-1]
                )
            elif piece in _FRACTIONS and self._at(last + 1) == "{":
                end = self._closer(last + 1)
                yield self._change(n + 1, end, self._written(last + 1, end) + self._written(n + 1, last))
        for n, piece in enumerate(self.pieces):
            ends_a_base = self._is_letter(n) or piece in (*_CLOSERS, "|", r"\|") or self._at(n - 1) == "_"
            if ends_a_base and self._at(n + 1) not in ("^", "_", "{") and self._at(n - 1) != "^":
                yield Change(self.spans[n][1], self.spans[n][1], "^2")
        for n in filter(self._is_letter, range(len(self.pieces))):
            if self._at(n - 1) not in ("^", "_") and self._at(n + 1) not in ("^", "_", "{"):
                yield self._change(n, n, rf"\sqrt{{{self.pieces[n]}}}")

    def _is_letter(self, n: int) -> bool:
        piece = self.pieces[n]
        return piece.lstrip("\\").isalpha() and piece not in (
            *_COMPARISONS,
            *_FRACTIONS,
            r"\sqrt",
            r"\sum",
            r"\in",
        )

    def letters(self, edit: Edit) -> Iterator[Change]:
        """Replace one letter by another, starting with the letters that look like the symbols of the edit."""
        places = list(filter(self._is_letter, range(len(self.pieces))))
        letters = list(dict.fromkeys(self.pieces[n] for n in places))
        opposites = [
            (rf"\{a}", rf"\{b}") for pair in (("sup", "inf"), ("max", "min")) for a, b in (pair, pair[::-1])
        ]
        pairs = [(n, other) for n in places for other in letters if other != self.pieces[n]]
        pairs = [(n, b) for n in places for a, b in opposites if self.pieces[n] == a] * (
            not edit.old.name
        ) + pairs
        old, new = ({t.name.split("_")[0] for t in subterms(term)} for term in (edit.old, edit.new))
        pairs.sort(key=lambda p: (self.pieces[p[0]].lstrip("\\") not in old) + (p[1].lstrip("\\") not in new))
        yield from (self._change(n, n, other) for n, other in pairs)

    def shifts(self) -> Iterator[Change]:
        for n, piece in enumerate(self.pieces):
            if piece in ("+", "-") and self._at(n + 1) == "1":
                yield self._change(n, n + 1, "")
        for n in filter(self._is_letter, range(len(self.pieces))):
            if self._at(n - 1) in ("^", "_", "{", ",", "(", "=") and self._at(n + 1) != "=":
                yield from (self._change(n, n, self.pieces[n] + shift) for shift in ("+1", "-1"))

    def removals(self) -> Iterator[Change]:
        for n, piece in enumerate(self.pieces[:-1]):
            if piece in _FRACTIONS and self._at((top := self._closer(n + 1)) + 1) == "{":
                above = self._written(n + 2, top - 1)
                for text in ("", above) if above == "1" else (above, rf"\left({above}\right)"):
                    yield self._change(n, self._closer(top + 1), text)
            elif piece in ("+", "-", "/"):
                yield self._change(n, self._atom_end(n + 1) if piece == "/" else self._term_end(n + 1), "")
        for n in self._term_starts():
            if self._at((last := self._term_end(n)) + 1) == "+":
                yield self._change(n, last + 1, "")
        for n, piece in enumerate(self.pieces):
            if (self._is_letter(n) or piece[0].isdigit() or piece == r"\sum") and self._at(n - 1) not in (
                "^",
                "_",
            ):
                yield self._change(n, self._atom_end(n), "")

    def copies(self, missing: str) -> Iterator[Change]:
        """Insert a letter before a term, or append a copy of a whole term."""
        last = len(self.pieces) - 1 - (self.pieces[-1] in ".,")
        yield from (self._before(n, missing + " ") for n in self._term_starts() if missing)
        for n in self._term_starts():
            term, end = self._written(n, self._term_end(n)), self.spans[last][1]
            yield Change(end, end, f" {'-' if self._at(n - 1) == '-' else '+'} {term}")
        for letter in dict.fromkeys(self.pieces[n] for n in range(last + 1) if self._is_letter(n)):
            yield from (self._before(n, letter + " ") for n in self._term_starts())
