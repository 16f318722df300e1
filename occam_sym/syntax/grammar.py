"""Plain text to terms. The text is parsed, never run."""

import re
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedCharacters, UnexpectedToken

from occam_sym.errors import InputError
from occam_sym.syntax.calls import BadCall, CallReader, Item, build_call, expect_number
from occam_sym.terms.declarations import MAX_DEPTH, Source, check_size
from occam_sym.terms.signature import DOMAIN
from occam_sym.terms.term import Term, all_of, apply, as_term, var

MAX_LENGTH = 100_000
MAX_DIGITS = 4000
MAX_EXPANDED_EXPONENT = 400  # beyond this, 1e-9999 stays a power of ten

# A raised digit or letter is an exponent to the eye, so it is no part of a name.
_GRAMMAR = r"""
?start: relation
?relation: sum (RELATION sum)*
?sum: term ((PLUS | MINUS) term)*
?term: signed ((TIMES | OVER) signed)*
?signed: power | (PLUS | MINUS) signed -> sign
?power: atom (POWER signed)?
?atom: NUMBER -> number
     | NAME -> name
     | NAME "(" [items] ")" -> call
     | NAME "[" items "]" -> item
     | "(" relation ")" -> brackets
     | "(" relation ("," relation)+ ")" -> tuple
items: relation ("," relation)* ","?
RELATION: "<=" | ">=" | "==" | "!=" | "<" | ">" | "≤" | "≥" | "≠"
PLUS: "+"
MINUS: "-" | "−"
POWER.2: "**" | "^"
TIMES: "*" | "·" | "×"
OVER: "/"
NUMBER: /([0-9]+(_[0-9]+)*(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?/
NAME: /[^\W\d²³¹¼-¾⁰-ⁿ⅐-⅞ʰ-ʸˠ-ˤᴬ-ᵡᶛ-ᶿ][^\W²³¹¼-¾⁰-ⁿ⅐-⅞ʰ-ʸˠ-ˤᴬ-ᵡᶛ-ᶿ]*'*/
%ignore /\s+/
"""

_SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!="}
_CONSTANTS = {name: Term(name) for name in ("E", "pi", "oo", "True", "False")}
_ADVICE = {
    "=": "write == for equality",
    "!": "write factorial(n), or != for 'not equal'",
    "|": "write abs(x), or Or(a, b)",
    "&": "write And(a, b)",
    "\\": "this is plain text, not LaTeX",
    "{": "use round brackets",
    "~": "a law belongs in a random declaration",
}


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


def read(text: str, place: str = "", calls: CallReader = build_call) -> Source:
    """One formula or number, with the place of each name in it."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"a formula has at most {MAX_LENGTH:,} characters", place)
    for offset, depth in enumerate(accumulate((c in "([") - (c in ")]") for c in text)):
        if depth > MAX_DEPTH:
            raise InputError(f"brackets are nested more than {MAX_DEPTH} deep", place, text, offset)
    builder = _Builder(calls)
    try:
        source = Source(builder.term(_parser().parse(text), 0), place, text, builder.offsets)
    except UnexpectedCharacters as error:
        advice = f": {_ADVICE[error.char]}" if error.char in _ADVICE else ""
        raise InputError(f"unexpected {error.char!r}{advice}", place, text, error.pos_in_stream) from None
    except UnexpectedToken as error:
        raise _misplaced(error, text, place) from None
    except BadCall as error:
        raise InputError(str(error), place, text, builder.offset) from None
    if source.term.sort == DOMAIN:
        raise InputError("this is a set, not a number or a statement", place, text, 0)
    check_size(source)
    return source


def parse(text: str, place: str = "") -> Term:
    return read(text, place).term


def _misplaced(error: UnexpectedToken, text: str, place: str) -> InputError:
    token = error.token
    if token.type == "$END":
        unclosed = text.count("(") + text.count("[") > text.count(")") + text.count("]")
        message = "a bracket is not closed" if unclosed else "the formula ends too soon"
        return InputError(
            message if text.strip() else "the formula is empty", place, text, len(text.rstrip())
        )
    advice = ""
    if token in ("and", "or"):
        advice = f": write {token.capitalize()}(a, b)"
    elif token.type in ("NAME", "NUMBER", "LPAR"):
        advice = ": a product needs its *"
    return InputError(f"unexpected {str(token)!r}{advice}", place, text, token.start_pos)


def _number(text: str) -> Term:
    digits, _, exponent = text.replace("_", "").lower().partition("e")
    if len(text) > MAX_DIGITS:
        raise BadCall(f"a number has at most {MAX_DIGITS} digits")
    power = int(exponent or 0)
    if abs(power) <= MAX_EXPANDED_EXPONENT:
        return Term("num", value=Fraction(digits) * Fraction(10) ** power)
    return Term("num", value=Fraction(digits)) * as_term(10) ** power


class _Builder:
    def __init__(self, calls: CallReader) -> None:
        self.calls = calls
        self.offsets: dict[Term, int] = {}
        self.offset = 0  # of the token last looked at

    def term(self, node: Tree[Token] | Token, depth: int) -> Term:
        built = self._item(node, depth)
        if isinstance(built, tuple):
            raise BadCall("a list in brackets does not belong here")
        return built

    def _at(self, token: Tree[Token] | Token) -> str:
        self.offset = getattr(token, "start_pos", self.offset)
        return str(token)

    def _item(self, node: Tree[Token] | Token, depth: int) -> Item:
        if isinstance(node, Token) or depth > 2 * MAX_DEPTH:
            raise BadCall(f"nested more than {MAX_DEPTH} deep")
        parts = node.children
        if node.data == "brackets":
            return self.term(parts[0], depth + 1)
        if node.data in ("tuple", "items"):
            return tuple(self._item(part, depth + (node.data == "tuple")) for part in parts)
        if node.data == "number":
            return _number(self._at(parts[0]))
        if node.data in ("name", "call", "item"):
            return self._named(node, depth)
        if node.data == "sign":
            operand = self.term(parts[1], depth + 1)
            return expect_number(operand) if self._at(parts[0]) == "+" else -expect_number(operand)
        operands = [self.term(part, depth + 1) for part in parts[::2]]
        for position, operand in enumerate(operands):
            self._at(parts[max(1, 2 * position - 1)])
            expect_number(operand)
        return _infix(str(node.data), operands, [str(sign) for sign in parts[1::2]])

    def _named(self, node: Tree[Token], depth: int) -> Term:
        token, *rest = node.children
        inside = self._item(rest[0], depth + 1) if rest and rest[0] is not None else ()
        args = inside if isinstance(inside, tuple) else (inside,)
        name = self._at(token)
        if node.data == "name":
            built = _CONSTANTS[name] if name in _CONSTANTS else var(name)
        elif node.data == "item":
            built = Term("item", map(expect_number, args), name)
        else:
            built = self.calls(name, args)
        self.offsets.setdefault(built, self.offset)
        return built


def _infix(kind: str, operands: list[Term], signs: list[str]) -> Term:
    if kind == "relation":
        links = zip(signs, pairwise(operands), strict=True)
        return all_of(apply(_SPELLINGS.get(sign, sign), *sides) for sign, sides in links)
    if kind == "power":
        return apply("pow", *operands)
    rest = list(zip(signs, operands[1:], strict=True))
    if kind == "sum":
        return Term("add", [operands[0], *(x if sign == "+" else -x for sign, x in rest)])
    factors = operands[:1]
    for sign, operand in rest:
        factors = [_product(factors) / operand] if sign == "/" else [*factors, operand]
    return _product(factors)


def _product(factors: list[Term]) -> Term:
    return factors[0] if len(factors) == 1 else Term("mul", factors)


def is_name(text: str) -> bool:
    """Whether `text` reads back as one variable."""
    return bool(re.fullmatch(_parser().get_terminal("NAME").pattern.value, text)) and text not in _CONSTANTS
