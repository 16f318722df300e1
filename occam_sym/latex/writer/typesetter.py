"""A term as a box of LaTeX: in the author's order, with brackets only where they are needed."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import IntEnum
from itertools import pairwise
from math import inf

from occam_sym.errors import InputError
from occam_sym.latex.writer.boxes import (
    SCRIPT_SCALE,
    Box,
    Piece,
    bracketed,
    estimate,
    is_tall,
    width,
    word,
    written,
)
from occam_sym.latex.writer.notation import SLOT, Notation
from occam_sym.latex.writer.tidying import one_fraction, one_root, without_sign
from occam_sym.terms.decimals import decimal_text
from occam_sym.terms.functions import FUNCTIONS, OPERATOR_NAMES
from occam_sym.terms.signature import BINDERS, EXTREMA, FORMULA, NAMED_DOMAINS, RELATIONS
from occam_sym.terms.term import (
    CLASS,
    INFINITY,
    SAMPLE,
    TRUE,
    Term,
    is_outcome,
    rational_value,
    subterms,
    unrestricted,
)


class Precedence(IntEnum):
    """How tightly a piece of LaTeX binds. A piece that binds less tightly than its place needs gets brackets."""

    QUANTIFIED, IMPLIED, JOINED, RELATED, ADDED, SIGNED = range(6)
    OPEN = 6  # a sum or a log without brackets, which would swallow a factor after it
    MULTIPLIED, RAISED, ATOM = 7, 8, 9


class Style(IntEnum):
    DISPLAY, TEXT, SCRIPT = range(3)


Typeset = tuple[Box, Precedence]

# What it costs to break a line at each kind of place.
AT_RELATION, _AT_CONNECTIVE, _AT_COMMA, _AT_PLUS, _AT_TIMES = 1.0, 0.0, 3.0, 4.0, 9.0

_SIGNS = {"<": "<", ">": ">", "==": "=", "!=": r"\ne", "Implies": r"\implies", "Equivalent": r"\iff"}
_FENCES = {"abs": (r"\lvert", r"\rvert"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_WORDS = {
    "oo": r"\infty",
    "True": r"\text{true}",
    "False": r"\text{false}",
    "reals": r"\mathbb{R}",
    "line": r"\mathbb{R}",
}
# A variable may share the short name of these functions, so a user's notation does not apply to them.
_FIXED_SPELLINGS = {op: function.latex for op, function in FUNCTIONS.items() if function.long_name}
_PROPERTIES = {
    "Integer": r" \in \mathbb{Z}",
    "Probability": r" \text{ has mass } 1",
    "Countable": r" \text{ is countable}",
}
_WITHOUT_BRACKETS = {"log2", *OPERATOR_NAMES} - {"exp"}
_SHORT_EXPONENT = 75.0


class Typesetter:
    """Sets `terms` and their parts. A fraction, root or exponent wider than `limit` takes a form that can break."""

    def __init__(self, terms: Iterable[Term], notation: Notation, limit: float = inf) -> None:
        names = sorted({t.name for t in subterms(*terms) if t.name and not is_outcome(t)})
        self.spelled, self.limit = notation.spellings(names), limit
        self._done: dict[tuple[Term, Style], Typeset] = {}

    def box(
        self, term: Term, style: Style = Style.DISPLAY, at_least: Precedence = Precedence.QUANTIFIED
    ) -> Box:
        box, precedence = self._set(term, style)
        return bracketed(box) if precedence < at_least else box

    def sign(self, op: str, cost: float = AT_RELATION) -> Box:
        tex = self.spelled.get(op) or _SIGNS[op]
        return _infix(tex, cost, 16.0 if "text" in tex else 5.6)

    def _set(self, term: Term, style: Style) -> Typeset:
        if (term, style) not in self._done:
            self._done[term, style] = self._set_anew(term, style)
        return self._done[term, style]

    def _set_anew(self, term: Term, style: Style) -> Typeset:
        if term.op in BINDERS:
            return self._binder(term, style)
        if term.sort == FORMULA:
            return self._statement(term, style)
        if term.op in ("mul", "div") and (merged := one_root(term)) is not None:
            return self._set(merged, style)
        if term.op in ("add", "neg", "mul", "div", "pow", "exp", "sqrt"):
            result: Typeset = getattr(self, f"_{term.op}")(term.args, style)
            return result
        if term.op == "num":
            return _number(term)
        if term.op in _WITHOUT_BRACKETS and self._needs_no_brackets(term, style):
            return [*word(self.spelled[term.op], 3.4), *self.box(term.args[0], style)], Precedence.OPEN
        if term.op == "factorial":
            return [*self.box(term.args[0], style, Precedence.ATOM), *word("!")], Precedence.RAISED
        return self._atom(term, style), Precedence.ATOM

    # Arithmetic

    def _add(self, parts: Sequence[Term], style: Style) -> Typeset:
        box = list(self.box(parts[0], style, Precedence.SIGNED))
        for part in parts[1:]:
            negative = part.op == "neg"
            box += _infix("-" if negative else "+", _AT_PLUS, 4.5)
            box += self.box(part.args[0] if negative else part, style, Precedence.OPEN)
        return box, Precedence.ADDED

    def _neg(self, args: Sequence[Term], style: Style) -> Typeset:
        return [*word("-"), *self.box(args[0], style, Precedence.OPEN)], Precedence.SIGNED

    def _mul(self, factors: Sequence[Term], style: Style) -> Typeset:
        if factors[0].op == "neg":
            return self._neg([Term("mul", [factors[0].args[0], *factors[1:]])], style)
        box: Box = []
        for position, factor in enumerate(factors):
            last = position == len(factors) - 1
            if factor.op in _WITHOUT_BRACKETS and not last:
                part = self._call(factor, style)
            else:
                part = self.box(factor, style, Precedence.OPEN if last else Precedence.MULTIPLIED)
            if box:
                times = _times(box[-1].tex, factor, part)
                box.append(Piece(times, 2.0 + 5.3 * ("cdot" in times), False, _AT_TIMES, 0, r"\cdot "))
            box += part
        return box, min(Precedence.MULTIPLIED, max(Precedence.OPEN, self._set(factors[-1], style)[1]))

    def _div(self, args: Sequence[Term], style: Style) -> Typeset:
        top, bottom = args
        if (unsigned := without_sign(top)) is not None:
            return self._neg([Term("div", [unsigned, bottom])], style)
        if style < Style.SCRIPT or max(top.depth, bottom.depth) > 3:
            stacked = self._stacked(r"\frac", top, bottom, style)
            if width(stacked) <= self.limit:
                return stacked, Precedence.MULTIPLIED
        slash = Piece("/", 5.0, cost=_AT_TIMES)
        parts = self.box(top, style, Precedence.MULTIPLIED), self.box(bottom, style, Precedence.RAISED)
        return [*parts[0], slash, *parts[1]], Precedence.OPEN

    def _stacked(self, command: str, top: Term, bottom: Term, style: Style) -> Box:
        inner = Style(min(style + 1, Style.SCRIPT))
        above, below = self.box(top, inner), self.box(bottom, inner)
        size = max(width(above), width(below)) * (SCRIPT_SCALE if style == Style.TEXT else 1.0)
        margin = 2.4 if command == r"\frac" else 15.0
        return [Piece(f"{command}{{{written(above)}}}{{{written(below)}}}", size + margin, True)]

    def _pow(self, args: Sequence[Term], style: Style) -> Typeset:
        base = self.box(args[0], style, Precedence.ATOM)
        if args[0].op in _WITHOUT_BRACKETS and not self._needs_no_brackets(args[0], style):
            base = bracketed(base)  # ln(x)^2 could be the log of a square
        if re.search(r"(\^.|')$", base[-1].tex) or ("^{" in base[-1].tex and len(base) == 1):
            base = bracketed(base)  # the name has a superscript of its own
        return [*base, *self._script("^", self.box(args[1], Style.SCRIPT))], Precedence.RAISED

    def _exp(self, args: Sequence[Term], style: Style) -> Typeset:
        exponent = self.box(args[0], Style.SCRIPT)
        plain = not is_tall(exponent) and width(exponent) < _SHORT_EXPONENT
        if plain and style < Style.SCRIPT and self.spelled["exp"] == r"\exp":
            return [*word(self.spelled["E"]), *self._script("^", exponent)], Precedence.RAISED
        return self._call(Term("exp", args), style), Precedence.ATOM

    def _sqrt(self, args: Sequence[Term], style: Style) -> Typeset:
        inside = self.box(one_fraction(args[0]), style)
        if width(inside) + 10 > self.limit:
            return [*bracketed(inside), *word("^{1/2}")], Precedence.RAISED
        return [Piece(rf"\sqrt{{{written(inside)}}}", width(inside) + 10, is_tall(inside))], Precedence.RAISED

    @staticmethod
    def _script(mark: str, box: Box) -> Box:
        tex = written(box)
        return [Piece(mark + (tex if len(tex) == 1 else f"{{{tex}}}"), width(box) * SCRIPT_SCALE + 0.5)]

    # Names and functions

    def _needs_no_brackets(self, term: Term, style: Style) -> bool:
        [argument] = term.args
        if SLOT.search(self.spelled[term.op]):
            return False
        box, precedence = self._set(argument, style)
        if argument.op == "div":
            return len(box) == 1 and term.op.startswith("log")
        return (
            argument.op in ("var", "num", "pi", "item", "call", "abs", "binomial")
            and precedence == Precedence.ATOM
        )

    def _atom(self, term: Term, style: Style) -> Box:
        op, args = term.op, term.args
        if op in _WORDS:
            return word(_WORDS[op])
        if op in _FENCES:
            return bracketed(self.box(args[0], style), *_FENCES[op])
        if op == "binomial":
            return self._stacked(r"\binom", args[0], args[1], style)
        if op == "Piecewise":
            return self._cases(args)
        if op == "ExpectGiven":
            given = [*self.box(args[0], style), *_infix(r"\mid", _AT_COMMA, 0.0), *self.box(args[1], style)]
            return [*word(self.spelled["Expect"]), *bracketed(given, "[", "]")]
        if op in ("range", "from"):
            ends = [self.box(end, style) for end in args]
            return bracketed(_listed([ends[0], word(r"\dots"), *ends[1:]]), r"\{", r"\}")
        if op == "interval":
            is_open = [end in (INFINITY, -INFINITY) for end in args]
            return bracketed(
                _listed([self.box(end, style) for end in args]), "[("[is_open[0]], "])"[is_open[1]]
            )
        if op in _FIXED_SPELLINGS:
            return [*word(_FIXED_SPELLINGS[op]), *bracketed(self.box(args[0], style))]
        if op == "Entry":
            vector = self.box(args[0], style)
            index = self._script("_", self.box(args[1], Style.SCRIPT))
            return [*(bracketed(vector) if args[0].op != "var" or "_" in written(vector) else vector), *index]
        if op == "LimitAt":
            side = {1: "^+", -1: "^-"}.get(int(rational_value(args[2]) or 0), "")
            point = self.box(args[1], Style.SCRIPT, Precedence.ATOM if side else Precedence.ADDED)
            return bracketed(self._limit(args[0], point + word(side), style))
        if op == "Derivative":
            return self._derivative(args, style)
        if op == "E" and self.spelled["E"] == "e":
            return word(r"\mathrm{e}")  # without an exponent, an italic e would pass for a variable
        return word(self.spelled["Class"]) if term is CLASS else self._call(term, style)

    def _derivative(self, args: Sequence[Term], style: Style) -> Box:
        function, point = args
        x, _, body = function.args
        sign = Piece(rf"\frac{{d}}{{d{written(self.box(x))}}}", 14.0, True)
        box = [sign, *bracketed(self.box(body, style), "[", "]")]
        if point is x:
            return box
        return [*box, *self._script("_", self.box(x) + word("=") + self.box(point, Style.SCRIPT))]

    def _call(self, term: Term, style: Style) -> Box:
        name = term.name or term.op
        head = self.spelled.get(name, r"\omega")  # only the sample point has no spelling
        below = term.op in ("item", *NAMED_DOMAINS)
        args = [self.box(a, Style.SCRIPT if below else style) for a in term.args if not is_outcome(a)]
        if SLOT.search(head):
            return _filled(name, head, args)
        if not args:
            return word(head)
        if below:
            return [*word(f"{{{head}}}" if "_" in head else head), *self._script("_", _listed(args))]
        if term.op == "kl":
            return [*word(head), *bracketed(_listed(args, r" \,\|\, "))]
        return [*word(head), *bracketed(_listed(args), *("[]" if term.op == "Indicator" else "()"))]

    def _cases(self, args: Sequence[Term]) -> Box:
        values = [self.box(value, Style.TEXT) for value in args[::2]]
        conditions = [
            word(r"\text{otherwise}") if test is TRUE else word(r"\text{if } ") + self.box(test, Style.TEXT)
            for test in args[1::2]
        ]
        rows = r" \\ ".join(f"{written(v)} & {written(c)}" for v, c in zip(values, conditions, strict=True))
        size = max(map(width, values)) + max(map(width, conditions)) + 25
        return [Piece(rf"\begin{{cases}} {rows} \end{{cases}}", size, True)]

    # Statements

    def _statement(self, term: Term, style: Style) -> Typeset:
        op, args = term.op, term.args
        links = [term] if op in RELATIONS else args if is_chain(term) else []
        if links:
            box = list(self.box(links[0].args[0], style, Precedence.ADDED))
            for link in links:
                box += self.sign(link.op) + self.box(link.args[1], style, Precedence.ADDED)
            return box, Precedence.RELATED
        if op in ("And", "Or", "Implies", "Equivalent"):
            precedence = Precedence.JOINED if op in ("And", "Or") else Precedence.IMPLIED
            box = list(self.box(args[0], style, Precedence(precedence + 1)))
            for part in args[1:]:
                box += self.sign(op, _AT_CONNECTIVE) + self.box(part, style, Precedence(precedence + 1))
            return box, precedence
        if op == "Not":
            return [*word(r"\lnot"), *bracketed(self.box(args[0], style))], Precedence.RELATED
        if op in _WORDS or op == "holds":
            return self._atom(term, style), Precedence.ATOM
        first, *rest = (self.box(a, style) for a in args)
        if op in _PROPERTIES:
            return first + word(_PROPERTIES[op], 12.0), Precedence.RELATED
        if op == "Differentiable":
            return self._derivative(args, style) + word(r" \text{ exists}", 7.0), Precedence.RELATED
        if op == "Binomial":
            law = word(r"\mathrm{Binomial}") + bracketed(_listed(rest))
            return first + _infix(r"\sim", AT_RELATION, 5.6) + law, Precedence.RELATED
        joints = {"In": r"\in", "Measurable": r"\text{ is a function of }"}
        sign = joints.get(op, r"\text{ is independent of }")
        return first + _infix(sign, AT_RELATION, 12.0) + rest[0], Precedence.RELATED

    # Binders

    def _binder(self, term: Term, style: Style) -> Typeset:
        op, (variable, domain, body) = term.op, term.args
        if op == "random":
            return self._set(body, style)
        if op in ("ForAll", "Exists"):
            which = word(r"\forall" if op == "ForAll" else r"\exists") + self._ranging(
                variable, domain, style
            )
            if domain is SAMPLE:
                which = word(rf"\text{{for {'every' if op == 'ForAll' else 'some'} sample}}", 7.0)
            colon = [*word(" :", 5.6), Piece(" ", 0.0, cost=_AT_COMMA)]
            return [*which, *colon, *self.box(body, style)], Precedence.QUANTIFIED
        if op == "Eventually":
            which = word(r" \text{ for all large }", 7.0) + self._ranging(variable, domain, style)
            return [*bracketed(self.box(body, style)), *which], Precedence.QUANTIFIED
        if op == "Limit":
            return self._limit(term, word(r"\infty"), style), Precedence.OPEN
        if op == "HasLimit":
            return self._limit(term, word(r"\infty"), style) + word(
                r" \text{ exists}", 7.0
            ), Precedence.RELATED
        if op == "Integrable":
            size = Term("integral", [variable, domain, Term("abs", [body])])
            return self._set(size < Term("oo"), style)
        if op == "where":
            points = self._ranging(variable, domain, style) + word(" : ", 5.6) + self.box(body, style)
            return bracketed(points, r"\{", r"\}"), Precedence.ATOM
        if op in EXTREMA.values():
            extremum = self.box(Term(op.removeprefix("Has"), term.args), style)
            return extremum + word(r" \text{ is finite}", 7.0), Precedence.RELATED
        below = self._script("_", self._ranging(variable, domain, Style.SCRIPT))
        if op in EXTREMA:
            sign = Piece(f"\\{op.lower()}{written(below)} ", max(16.0, width(below)) + 3.4, True)
            return [sign, *self.box(body, style, Precedence.OPEN)], Precedence.OPEN
        if op == "Vector":
            return bracketed(self.box(body, style)) + below, Precedence.RAISED
        if op == "IndependentFamily":
            family = bracketed(self.box(body, style)) + below
            return family + word(r" \text{ are independent}", 7.0), Precedence.RELATED
        if op == "Pr" or domain.op == "measure":
            head = word(self.spelled["Pr" if op == "Pr" else "Expect"])
            limits = [] if domain is SAMPLE else below
            return [*head, *limits, *bracketed(self.box(body, style), "[", "]")], Precedence.ATOM
        if op == "integral" and unrestricted(domain).op in ("interval", "line", "space", "measure"):
            return self._integral(term, style), Precedence.OPEN
        return [self._big_sign(term, style), *self.box(body, style, Precedence.OPEN)], Precedence.OPEN

    def _limit(self, binder: Term, end: Box, style: Style) -> Box:
        below = self._script("_", self.box(binder.args[0], Style.SCRIPT) + word(r" \to ", 5.6) + end)
        sign = Piece(rf"\lim{written(below)} ", max(16.0, width(below)) + 3.4, True)
        return [sign, *self.box(binder.args[2], style, Precedence.OPEN)]

    def _integral(self, term: Term, style: Style) -> Box:
        x, domain, body = term.args
        ends = domain.args if domain.op == "interval" else (domain,)
        limits = [
            self._script(mark, self.box(end, Style.SCRIPT))[0] for mark, end in zip("_^", ends, strict=False)
        ]
        sign = Piece(rf"\int{written(limits)} ", 12.0 + max(limit.width for limit in limits), True)
        return [sign, *self.box(body, style, Precedence.OPEN), *word(r"\,d", 1.7), *self.box(x, style)]

    def _ranging(self, variable: Term, domain: Term, style: Style) -> Box:
        if domain.op == "where" and domain.args[0] is variable:
            whole = self._ranging(variable, domain.args[1], style)
            return whole + word(" : ", 5.6) + self.box(domain.args[2], style)
        if domain is CLASS or domain is SAMPLE:
            return self.box(variable, style)
        if domain.op == "reals":
            return self.box(variable, style) + word(r" \in \mathbb{R}", 5.6)
        sign = r" \sim " if domain.op == "measure" else r" \in "
        return self.box(variable, style) + word(sign, 3.0) + self.box(domain, style)

    def _big_sign(self, term: Term, style: Style) -> Piece:
        variable, domain, _ = term.args
        limits = self._script("_", self._ranging(variable, domain, Style.SCRIPT))
        if domain.op in ("range", "from"):
            first, last = (*domain.args, Term("oo"))[:2]
            start = self.box(variable) + word("=") + self.box(first, Style.SCRIPT)
            limits = self._script("_", start) + self._script("^", self.box(last, Style.SCRIPT))
        sign = r"\prod" if term.op == "Product" else r"\int" if domain.op in ("reals", "domain") else r"\sum"
        widest = max(limit.width for limit in limits)
        size = max(14.5, widest) if style == Style.DISPLAY else 10.6 + widest
        return Piece(f"{sign}{written(limits)} ", size + 3.4, True)


def is_chain(term: Term) -> bool:
    """Whether `term` is relations that follow on from each other in one direction, as in `0 < p <= 1`."""
    links = term.args if term.op == "And" else ()
    if not links or any(link.op not in RELATIONS or link.op == "!=" for link in links):
        return False
    directions = {link.op[0] for link in links} - {"="}
    return len(directions) <= 1 and all(a.args[1] is b.args[0] for a, b in pairwise(links))


def _infix(tex: str, cost: float, space: float) -> Box:
    return [Piece(f" {tex} ", estimate(tex) + space, cost=cost)]


def _listed(boxes: Sequence[Box], separator: str = ", ") -> Box:
    box = list(boxes[0])
    for later in boxes[1:]:
        box += [*word(separator, 1.7), Piece("", 0.0, cost=_AT_COMMA), *later]
    return box


def _filled(name: str, template: str, args: Sequence[Box]) -> Box:
    if {int(n) for n in SLOT.findall(template)} - set(range(1, len(args) + 1)):
        raise InputError(f"{name} has {len(args)} argument(s), too few for {template}", "notation")
    tex = SLOT.sub(lambda slot: f"{{{written(args[int(slot[1]) - 1])}}}", template)
    size = estimate(SLOT.sub("", template)) + sum(width(args[int(n) - 1]) for n in SLOT.findall(template))
    return [Piece(tex, size + 10, any(map(is_tall, args)))]


def _times(before: str, factor: Term, box: Box) -> str:
    """What stands between two factors, so that they are read neither as one number or name nor as a call."""
    if re.match(r"[0-9]", box[0].tex) or (before[-1:].isdigit() and box[0].tex.startswith(r"\frac")):
        return r" \cdot "
    if before in ("f", "g", "F", "G") and box[0].tex == "(":
        return r" \cdot "
    words = ("\\math", "\\text")
    is_call = factor.op == "call" and not all(map(is_outcome, factor.args))
    needs_space = before.startswith((*words, r"\sqrt")) or before == "!" or box[0].tex.startswith(words)
    return r"\," if needs_space or (is_call and not before.isdigit()) else ""


def _number(term: Term) -> Typeset:
    text = decimal_text(term.value)
    if "/" in text:
        return word(text), Precedence.ATOM
    value = Decimal(text)
    digits = "".join(map(str, value.as_tuple().digits)).rstrip("0")
    if -6 <= value.adjusted() < len(digits) + 6:
        return word(f"{value:f}"), Precedence.ATOM
    power = f"10^{{{value.adjusted()}}}"
    if digits == "1":
        return word(power), Precedence.RAISED
    return word(rf"{digits[0]}.{digits[1:]}".rstrip(".") + rf" \cdot {power}", 4.5), Precedence.MULTIPLIED
