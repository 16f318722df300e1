"""A macro's arguments, taken before they are expanded."""

from collections.abc import Callable

from occam_sym.reader.tex.meanings import Macro, Parameter
from occam_sym.reader.tex.reading import Reading, braced, split, trimmed, unbraced
from occam_sym.reader.tex.stream import END
from occam_sym.reader.tex.tokens import Token

NO_VALUE, TRUE, FALSE = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"
OPTIONAL = frozenset("odtge")  # the kinds of parameter that may be left out


def arguments_of(macro: Macro, reading: Reading, here: Callable[[str], Token]) -> list[list[Token]] | None:
    """None if the text does not fit the macro. Its arguments so far are then put back, so that nothing is lost."""
    arguments: list[list[Token]] = []
    embellishments: dict[str, list[Token]] = {}
    for parameter in macro.parameters:
        given: list[Token] | None
        if parameter.kind == "m":
            given = reading.argument()
        elif parameter.kind == "e":
            _take_embellishments(reading, parameter, embellishments)
            given = embellishments.get(parameter.opener)
        else:
            given = _argument(reading, parameter, here, is_long=macro.is_long)
        if given is None and parameter.kind in "=urb":
            reading.push([token for argument in arguments for token in argument])
            return None
        if given is None:
            given = [*map(here, parameter.default)]
        if parameter.split_at and [token.text for token in given] != [NO_VALUE]:
            given = _in_parts(given, parameter, here)
        if parameter.kind != "=":
            arguments.append(given)
    return arguments


def _in_parts(argument: list[Token], parameter: Parameter, here: Callable[[str], Token]) -> list[Token]:
    parts = [*map(trimmed, split(argument, parameter.split_at))]
    parts += [[here(NO_VALUE)]] * (parameter.parts - len(parts))
    return [token for part in parts for token in braced(unbraced(part), here(""))]


def _argument(
    reading: Reading, parameter: Parameter, here: Callable[[str], Token], *, is_long: bool
) -> list[Token] | None:
    kind, opener, closer = parameter[:3]
    if kind == "=":
        return [] if all(reading.accept(text, over_spaces=False) for text in closer) else None
    if kind == "u":
        tokens = reading.until(closer, is_long=is_long)
        return tokens and unbraced(tokens)
    over_spaces = not parameter.is_adjacent
    if kind == "t":
        return [here(TRUE if reading.accept(opener, over_spaces=over_spaces) else FALSE)]
    if kind == "g":
        return reading.argument() if reading.peek(over_spaces=over_spaces) == "{" else None
    if kind == "b":
        tokens = reading.body(opener)
        return tokens and trimmed(tokens)
    if reading.peek(over_spaces=over_spaces) != opener:
        return None
    start = reading.visible()
    # Brackets nest in xparse's arguments (`d`, `r`), and not in LaTeX's own optional one (`o`).
    tokens = reading.until(closer, "" if kind == "o" else opener)
    reading.back(start if tokens is None else END)
    return tokens and unbraced(tokens)


def _take_embellishments(reading: Reading, parameter: Parameter, found: dict[str, list[Token]]) -> None:
    """`_a^b` and `^b_a` are the same to `e{^_}`."""
    while (mark := reading.peek()) in parameter.closer and mark not in found:
        reading.visible()
        found[mark] = reading.argument()
