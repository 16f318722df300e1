"""Conventions about letters. They suggest a sort, and never give a proof a value or a range."""

import re
from enum import Flag, auto

from occam_sym.reader.notation.usage import undecorated


class Custom(Flag):
    NONE = 0
    INDEX = auto()  # a subscript that may take other values
    COUNT = auto()  # a whole number, if the paper ever sums up to it
    PARAMETER = auto()  # a number that is chosen before anything is drawn
    COEFFICIENT = auto()  # constant under an integral, though it may be random
    RANDOM = auto()  # not fixed, even where the text gives it a range
    DENSITY = auto()  # `p(x)` and `p(y)` may be two functions
    POSTERIOR = auto()  # as a law, it may depend on the sample
    SMALL = auto()  # if a step needs a range for it, the unit interval is tried first
    POSITIVE = auto()  # a step that needs it to be positive can still be tested
    OF_A_MODEL = auto()  # below a mean, it is mostly the parameter of the law and not what is drawn
    POLICY = auto()  # its values at the actions add up to 1
    SIGN = auto()  # with an index and under a mean, it is a random sign
    ITERATE = auto()  # with a time as its index, it is a point and no rate
    SIGNED_FAMILY = auto()  # with an index, it is as often noise or a dual variable as a positive number
    DATA = auto()  # with an index or an argument, it is a point of the sample or a loss
    NUMBER = auto()  # no vector or matrix, unless nothing else can be one


_TABLE = {
    Custom.INDEX: r"i j k l s t n \ell",
    Custom.COUNT: "n m d k N M K T",
    Custom.PARAMETER: (
        r"n m d k K T c C i j t \alpha \beta \gamma \delta \epsilon \varepsilon \eta \lambda \mu \sigma \tau"
    ),
    Custom.COEFFICIENT: "a b",
    Custom.RANDOM: r"X Y Z U V W S \xi",
    Custom.DENSITY: "p q P Q",
    Custom.POSTERIOR: r"Q \rho",
    Custom.SMALL: r"p q \delta \epsilon \varepsilon \eta \gamma",
    Custom.POSITIVE: (
        r"p q s t c B C D G H L R "
        r"\alpha \beta \gamma \delta \epsilon \varepsilon \eta \kappa \lambda \sigma \tau \Delta"
    ),
    Custom.OF_A_MODEL: r"\theta \mu \nu \pi",
    Custom.POLICY: r"\pi",
    Custom.SIGN: r"\sigma \epsilon \varepsilon",
    Custom.ITERATE: r"w x y z u v \theta",
    Custom.SIGNED_FAMILY: r"t m D G H M R \alpha \beta",
    Custom.DATA: r"x y z X Y Z \ell \phi \psi",
    Custom.NUMBER: r"n m N K T \alpha \gamma \delta \eta \lambda \epsilon \varepsilon \tau",
}
_BY_LETTER: dict[str, Custom] = {}
for _custom, _letters in _TABLE.items():
    for _letter in _letters.split():
        _BY_LETTER[_letter] = _BY_LETTER.get(_letter, Custom.NONE) | _custom

_FONT = re.compile(r"\\(math[a-z]+|vec)\{(.*)\}")
_BARRED = re.compile(r"\\bar\{(.+)\}(_?)")
_CAPITAL = re.compile(r"[A-Z]|\\(var)?[A-Z][a-z]+")
_SET = re.compile(r"\\math(cal|bb|scr|frak)\{.*|\\(Theta|Omega)")


def is_usually(custom: Custom, letter: str) -> bool:
    return bool(_BY_LETTER.get(letter.rstrip("'"), Custom.NONE) & custom)


def stem(letter: str) -> str:
    r"""The `w` of `\hat{\mathbf{w}}'`."""
    text = undecorated(letter)
    return stem(font[2]) if (font := _FONT.fullmatch(text)) else text


def is_capital(letter: str) -> bool:
    return bool(_CAPITAL.fullmatch(stem(letter)))


def is_bold(letter: str) -> bool:
    return bool(re.search(r"\\(mathbf|vec)\{", letter)) and not letter.startswith(r"\nabla")


def is_estimate(letter: str) -> bool:
    """A hat, a bar or a tilde marks what is computed from the sample."""
    return bool(re.search(r"\\(hat|bar|tilde)\{", letter))


def event_under_bar(letter: str) -> str:
    r"""The A of `\bar{A}`, if that may name an event; else "". A barred X is a sample mean."""
    barred = _BARRED.fullmatch(letter)
    plain, inner = (barred[1], barred[1] + barred[2]) if barred else ("", "")
    is_a_variable = is_usually(Custom.RANDOM, stem(plain)) and not plain.startswith(r"\mathcal")
    return inner if plain == r"\xi" or (is_capital(plain) and not is_a_variable) else ""


def is_usually_a_set(letter: str) -> bool:
    return bool(_SET.fullmatch(undecorated(letter)))
