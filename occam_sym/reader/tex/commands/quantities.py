"""Numbers and registers. A value that only TeX can know, such as a width or the page number, is None."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from string import ascii_lowercase

from occam_sym.reader.tex.commands.definitions import define, target
from occam_sym.reader.tex.expander import UNKNOWN, Expander, made_by
from occam_sym.reader.tex.meanings import RELAX, Macro, Meaning, Number, Passed, Primitive, primitive
from occam_sym.reader.tex.mouth import ACTIVE, OTHER, is_command, plain, written
from occam_sym.reader.tex.tokens import Token

_LARGEST = 2**31 - 1
_RADIXES = {"'": "01234567", '"': "0123456789ABCDEF"}
_POINTS: dict[str, Fraction | int] = {
    "pt": 1,
    "pc": 12,
    "in": Fraction(7227, 100),
    "cm": Fraction(7227, 254),
    "mm": Fraction(7227, 2540),
}
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_UNKNOWN_VALUE = Passed(UNKNOWN)


def characters(text: str, at: Token) -> list[Token]:
    here = made_by(at, "")
    return [here.spelled(plain(character)) for character in text]


def visible(tex: Expander) -> Token:
    while (token := tex.next_expanded()).text == " ":
        pass
    return token


def accept(tex: Expander, keyword: str) -> bool:
    """Take `keyword` if it comes next, after expansion and any spaces."""
    token = visible(tex)
    text = written(token.text)
    found = text.lower().startswith(keyword)
    if not found:
        tex.reading.back(token)
    elif text[len(keyword) :]:
        tex.reading.back(token.spelled(text[len(keyword) :]))
    return found


def _end_number(tex: Expander, token: Token) -> None:
    if token.text != " ":
        tex.reading.back(token)


def _signed(tex: Expander) -> tuple[int, Token]:
    sign = 1
    while (token := visible(tex)).text in ("+", "-"):
        sign = -sign if token.text == "-" else sign
    return sign, token


def number(tex: Expander) -> int | None:
    sign, token = _signed(tex)
    if token.text == "`":
        text = written(tex.reading.single().text)
        value = ord(text[-1]) if len(text.removeprefix("\\")) <= 1 and text else None
        _end_number(tex, tex.next_expanded())
    elif token.text in _RADIXES:
        value = _digits(tex, tex.next_expanded(), _RADIXES[token.text])
    elif is_command(token.text) and not token.text.startswith(r"\fork:") and tex.meaning(token.text) != RELAX:
        value = _internal(tex, tex.meaning(token.text))
    else:
        value = _digits(tex, token, "0123456789")
    return None if value is None or abs(value) > _LARGEST else sign * value


def _digits(tex: Expander, token: Token, digits: str) -> int | None:
    found = ""
    while token.text and written(token.text)[0] in digits:
        found += written(tex.reading.first_of(token).text)
        token = tex.next_expanded()
    _end_number(tex, token)
    goes_on = token.text.startswith((UNKNOWN, r"\fork:start"))
    return int(found, len(digits)) if 0 < len(found) < 100 and not goes_on else None


def _internal(tex: Expander, meaning: Meaning | None) -> int | None:
    if isinstance(meaning, Primitive) and meaning.name == r"\numexpr":
        value = _sum(tex, 0)
        if tex.meaning((end := visible(tex)).text) != RELAX:
            tex.reading.back(end)
        return value
    if isinstance(meaning, Primitive) and meaning.name == r"\catcode":
        character = _character(tex)
        return tex.scopes.catcodes[character] if character else None
    if isinstance(meaning, Primitive) and meaning.name == r"\mathcode":
        _character(tex)
    if isinstance(meaning, Primitive) and meaning.kind == "count":
        meaning = tex.scopes.values.get(_key(tex, meaning.name), Number(0))
    return meaning.value if isinstance(meaning, Number) else None


def _sum(tex: Expander, depth: int) -> int | None:
    return _chain(tex, "+-", lambda: _chain(tex, "*/", lambda: _factor(tex, depth)))


def _factor(tex: Expander, depth: int) -> int | None:
    if depth > 20 or not accept(tex, "("):
        return number(tex)
    value = _sum(tex, depth + 1)
    return value if accept(tex, ")") else None


def _chain(tex: Expander, signs: str, operand: Callable[[], int | None]) -> int | None:
    value = operand()
    while sign := next((sign for sign in signs if accept(tex, sign)), ""):
        value = _calculated(value, sign, operand())
    return value


def _calculated(left: int | None, sign: str, right: int | None) -> int | None:
    r"""`\numexpr` rounds a quotient, and `\divide` cuts it off."""
    if left is None or right is None or (sign in ("/", r"\divide") and not right):
        return None
    if sign in ("/", r"\divide"):
        size = (2 * abs(left) + abs(right) * (sign == "/")) // (2 * abs(right))
        return size if (left < 0) == (right < 0) else -size
    value = left - right if sign == "-" else left * right if sign in ("*", r"\multiply") else left + right
    return value if abs(value) <= _LARGEST else None


def length(tex: Expander) -> Fraction | None:
    """In points, if it is written out in a unit of fixed size."""
    sign, token = _signed(tex)
    digits = ""
    while token.text and token.text in "0123456789.,":
        digits, token = digits + token.text.replace(",", "."), tex.next_expanded()
    token = visible(tex) if token.text == " " else token
    if is_command(token.text):
        return None
    tex.reading.back(token)
    unit = next((unit for unit in (*_POINTS, "em", "ex", "sp", "bp", "mu") if accept(tex, unit)), "")
    _end_number(tex, tex.next_expanded())
    is_known = unit in _POINTS and re.fullmatch(r"\d{1,9}\.?\d{0,4}|\.\d{1,4}", digits)
    return sign * Fraction(digits) * _POINTS[unit] if is_known else None


def _character(tex: Expander) -> str:
    code = number(tex)
    return chr(code) if code is not None and 0 <= code < 0xD800 else ""


def _key(tex: Expander, name: str) -> str:
    r"""The register that a command names. `\count`, `\toks` and `\lccode` take its number."""
    return f"{name[1:]} {number(tex)}" if name[0] == "\\" else name


def _store(tex: Expander, key: str, value: Meaning | int | None) -> None:
    meaning = Number(value) if isinstance(value, int) else value or _UNKNOWN_VALUE
    tex.scopes.set(key, meaning, globally=r"\global" in tex.prefixes)


@primitive(r"\count \lccode \uccode", "count")
def _assign_count(tex: Expander, token: Token) -> None:
    key = _key(tex, token.text)
    accept(tex, "=")
    _store(tex, key, number(tex))


@primitive(r"\toks", "toks")
def _assign_tokens(tex: Expander, token: Token) -> None:
    key = _key(tex, token.text)
    accept(tex, "=")
    start = visible(tex)
    tokens = tex.reading.group() if start.text == "{" else _value_of(tex, start)
    _store(tex, key, Macro(tuple(part.text for part in tokens or [])))


@primitive(r"\newcount \newtoks \countdef \toksdef", "assignment")
def _new_register(tex: Expander, token: Token) -> None:
    name, is_count = target(tex), "count" in token.text
    key = f"register {name}"
    if token.text.endswith("def"):
        accept(tex, "=")
        key = _key(tex, token.text.removesuffix("def"))
    else:
        tex.prefixes = {r"\global"}
        tex.scopes.set(key, None, globally=True)
    define(
        tex,
        name,
        Primitive(key, "count", _assign_count) if is_count else Primitive(key, "toks", _assign_tokens),
    )
    tex.prefixes = set()


@primitive(r"\advance \multiply \divide", "assignment")
def _change(tex: Expander, token: Token) -> None:
    meaning = tex.meaning(visible(tex).text)
    if not isinstance(meaning, Primitive) or meaning.kind != "count":
        accept(tex, "by")
        length(tex)
        return
    key = _key(tex, meaning.name)
    accept(tex, "by")
    _store(
        tex, key, _calculated(_internal(tex, tex.scopes.values.get(key, Number(0))), token.text, number(tex))
    )


@primitive(r"\arraycolsep \tabcolsep \jot")
def _set_length(tex: Expander, token: Token) -> None:
    """Papers set these inside a display, where the `=` would pass for a relation."""
    if tex.reading.accept("="):
        length(tex)
    else:
        tex.emit(token)


@primitive(r"\chardef \mathchardef", "assignment")
def _chardef(tex: Expander, _: Token) -> None:
    name = target(tex)
    accept(tex, "=")
    value = number(tex)
    define(tex, name, Passed(name, is_declared=True) if value is None else Number(value))


@primitive(r"\catcode", "assignment")
def _catcode(tex: Expander, _: Token) -> None:
    character = _character(tex)
    accept(tex, "=")
    code = number(tex)
    if character and code is not None and 0 <= code < 16 and code != 5:
        tex.scopes.set_catcode(character, code)


@primitive(r"\numexpr")
def _expression(tex: Expander, token: Token) -> None:
    """Outside a number that is read here, it belongs to a command that is passed on."""
    tex.emit(token)


def _value_of(tex: Expander, token: Token) -> list[Token]:
    meaning = tex.meaning(token.text)
    if isinstance(meaning, Primitive) and meaning.kind == "toks":
        held = tex.scopes.values.get(_key(tex, meaning.name), Macro())
        if not isinstance(held, Macro):
            return [made_by(token, UNKNOWN)]
        return [made_by(token, str(text)) for text in held.body]
    return _spelled(_internal(tex, meaning), str, token)


def _spelled(value: int | None, spelling: Callable[[int], str], at: Token) -> list[Token]:
    return [made_by(at, UNKNOWN)] if value is None else characters(spelling(value), at)


@primitive(r"\the", "final")
def _the(tex: Expander, token: Token) -> list[Token]:
    quantity = visible(tex)
    return _value_of(tex, token._replace(text=quantity.text)) if quantity.text else []


@primitive(r"\number", "expandable")
def _number(tex: Expander, token: Token) -> list[Token]:
    return _spelled(number(tex), str, token)


@primitive(r"\romannumeral \@Roman", "expandable")
def _roman(tex: Expander, token: Token) -> list[Token]:
    def spelling(value: int) -> str:
        tex.reading.spend(max(value, 0) // 1000)
        text = ""
        for letters, worth in _ROMAN.items():
            count, value = divmod(max(value, 0), worth)
            text += letters * count
        return text.upper() if token.text == r"\@Roman" else text

    return _spelled(number(tex), spelling, token)


@primitive(r"\@alph \@Alph", "expandable")
def _letter(tex: Expander, token: Token) -> list[Token]:
    tex.reading.push([*tex.reading.argument(), token.spelled(" ")])
    value, letters = number(tex), ascii_lowercase if token.text == r"\@alph" else ascii_lowercase.upper()
    tex.reading.accept(" ", over_spaces=False)
    return [] if value == 0 else [made_by(token, letters[value - 1] if value and 0 < value < 27 else UNKNOWN)]


@primitive(r"\@changecounter")
def _change_counter(tex: Expander, token: Token) -> list[Token]:
    r"""`{\advance}{name}{value}`. LaTeX's own counters are not followed: typesetting steps them."""
    operation, counter, value = tex.reading.argument(), rf"\c@{tex.name()}", tex.reading.argument()
    if not isinstance(tex.meaning(counter), Primitive):
        return []
    here = partial(made_by, token)
    return [here(r"\global"), *operation, here(counter), here(r"\numexpr"), *value, here(r"\relax")]


def lose_counter(tex: Expander, name: str) -> None:
    if rf"\c@{name}" in tex.scopes.values:
        tex.scopes.set(rf"\c@{name}", Passed(rf"\c@{name}", is_declared=True), globally=True)


@primitive(r"\@losecounter")
def _lose_counter(tex: Expander, _: Token) -> None:
    lose_counter(tex, tex.name())


@primitive(r"\lowercase \uppercase")
def _change_case(tex: Expander, token: Token) -> list[Token]:
    table, usual = ("lccode", str.lower) if token.text == r"\lowercase" else ("uccode", str.upper)

    def changed(character: str) -> str:
        code = tex.scopes.values.get(f"{table} {ord(character)}")
        if isinstance(code, Number) and 0 <= code.value < 0xD800:
            return chr(code.value) if code.value else character
        return usual(character) if character.isascii() else character

    def converted(part: Token) -> list[Token]:
        if part.text[0] in (OTHER, ACTIVE):
            character = changed(part.text[1])
            return [part.spelled(ACTIVE + character if part.text[0] == ACTIVE else plain(character))]
        if part.is_word and (word := "".join(map(changed, part.text))).isalpha():
            return [part.spelled(word)]
        if part.is_word or (len(part.text) == 1 and plain(part.text) == part.text):
            return [part.spelled(plain(changed(character))) for character in part.text]
        return [part]

    tex.reading.back(visible(tex))
    return [new for part in tex.reading.argument() for new in converted(part)]
