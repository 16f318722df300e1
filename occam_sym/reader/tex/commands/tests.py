r"""The tests of the packages ifthen and etoolbox. An outcome of None means that only TeX can tell."""

from collections.abc import Callable

from occam_sym.reader.tex.commands.conditionals import compared, is_odd, is_same, negated
from occam_sym.reader.tex.commands.latex import chosen, is_missing
from occam_sym.reader.tex.commands.quantities import length, number
from occam_sym.reader.tex.expander import UNKNOWN, Expander
from occam_sym.reader.tex.meanings import Doubtful, Macro, primitive
from occam_sym.reader.tex.mouth import is_command, letters_of, written
from occam_sym.reader.tex.reading import FORK, trimmed
from occam_sym.reader.tex.tokens import Token

_NOT, _AND, _OR = (r"\not", r"\NOT", "not"), (r"\and", r"\AND", "and"), (r"\or", r"\OR", "or")
_OPENERS, _CLOSERS = (r"\(", "("), (r"\)", ")")
_DEEPEST = 20


def _switch(tex: Expander, name: str) -> bool | None:
    return is_same(tex, name, r"\iftrue") if tex.is_defined(name) and tex.meaning(name) else None


def _are_equal(tex: Expander) -> bool | None:
    left, right = (list(letters_of(t.text for t in tex.expanded(tex.reading.argument()))) for _ in range(2))
    foreign = (text for text in left + right if is_command(text))
    if any(text in (UNKNOWN, FORK) or (left != right and tex.is_defined(text) is None) for text in foreign):
        return None
    return [*map(written, left)] == [*map(written, right)]


def _of_argument(tex: Expander, test: Callable[[Expander], bool | None]) -> bool | None:
    tex.reading.push([*tex.reading.argument(), Token("}", "", 0, 0)])
    outcome = test(tex)
    tex.reading.group()
    return outcome


def _by_test(tex: Expander) -> bool | None:
    r"""etoolbox's `test {\ifdef{\x}}`: the command is given the two outcomes to choose from."""
    command = tex.reading.argument()
    return {"1": True, "0": False}.get(tex.text([*command, *(Token(digit, "", 0, 0) for digit in "10")]))


_ATOMS: dict[str, Callable[[Expander], bool | None]] = {
    r"\equal": _are_equal,
    r"\boolean": lambda tex: _switch(tex, r"\if" + tex.name()),
    "bool": lambda tex: _switch(tex, r"\if" + tex.name()),
    "togl": lambda tex: _switch(tex, r"\if@toggle@" + tex.name()),
    "test": _by_test,
    r"\isundefined": lambda tex: is_missing(
        tex, "".join(t.text for t in trimmed(tex.reading.argument())[:1])
    ),
    r"\isempty": lambda tex: not tex.reading.argument(),
    r"\isodd": lambda tex: _of_argument(tex, is_odd),
    r"\lengthtest": lambda tex: _of_argument(tex, lambda tex: compared(tex, length)),
}


def _keyword(tex: Expander) -> Token:
    """The next token, with the author's macros expanded."""
    while True:
        token = tex.reading.visible()
        if token.text in (*_ATOMS, *_NOT, *_AND, *_OR, *_OPENERS, *_CLOSERS) or not tex.expand(token):
            return token


def _operand(tex: Expander, depth: int) -> bool | None:
    token = _keyword(tex)
    if depth < _DEEPEST and token.text in _NOT:
        return negated(_operand(tex, depth + 1))
    if depth < _DEEPEST and token.text in _OPENERS:
        outcome = _expression(tex, depth + 1)
        return outcome if any(map(tex.reading.accept, _CLOSERS)) else None
    if token.text in _ATOMS:
        return _ATOMS[token.text](tex)
    tex.reading.back(token)
    return compared(tex, number)


def _expression(tex: Expander, depth: int = 0) -> bool | None:
    """From left to right: `and` binds no tighter than `or`."""
    outcome = _operand(tex, depth)
    while (token := _keyword(tex)).text in (*_AND, *_OR):
        both, deciding = (outcome, _operand(tex, depth)), token.text in _OR
        outcome = deciding if deciding in both else None if None in both else not deciding
    tex.reading.back(token)
    return outcome if token.text in ("}", *_CLOSERS) else None


@primitive(r"\ifthenelse \ifboolexpr \ifboolexpe")
def _if_then_else(tex: Expander, token: Token) -> list[Token]:
    return chosen(tex, _of_argument(tex, _expression), token)


@primitive(r"\@ifmacro \@ifemptymacro", "expandable")
def _if_macro(tex: Expander, token: Token) -> list[Token]:
    name = "".join(part.text for part in tex.reading.argument()[:1])
    meaning = tex.scopes.values.get(name)
    if isinstance(meaning, Macro):
        return chosen(tex, token.text == r"\@ifmacro" or not (meaning.body or meaning.parameters), token)
    is_known = not isinstance(meaning, Doubtful) and tex.is_defined(name) is False
    return chosen(tex, False if is_known else None, token)
