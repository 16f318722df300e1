"""What a token can mean."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from occam_sym.reader.tex.tokens import Token


class Parameter(NamedTuple):
    """How a macro takes one argument. The kinds are xparse's letters, and `=` is text that must come first."""

    kind: str = "m"
    opener: str = ""
    closer: tuple[str, ...] = ()
    default: tuple[str, ...] = ()
    is_adjacent: bool = False  # no space may come before it
    split_at: str = ""  # it is handed on as a group for each of its parts
    parts: int = 0  # how many, if their number is fixed


@dataclass(frozen=True)
class Macro:
    """A body holds texts, which take the place of the call; numbers of arguments; and tokens that keep their places."""

    body: tuple[str | int | Token, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    is_long: bool = False
    is_protected: bool = False  # `\edef` leaves it alone
    is_layout: bool = False  # a style's own way to set a command of LaTeX's: only formulas follow it


Kind = Literal["command", "assignment", "expandable", "final", "conditional", "branch", "count", "toks"]
# `\edef` does not expand a `final` one's result.
EXPANDABLE = ("expandable", "final", "conditional", "branch")


@dataclass(frozen=True)
class Primitive:
    """Written in Python. `run` gets the expander and the token; tokens that it returns are read next."""

    name: str
    kind: Kind
    run: Callable[[Any, Token], Any] = field(compare=False)


@dataclass(frozen=True)
class Passed:
    r"""A character, or a command that is left to the layers above: `\frac`, or one that nobody is seen to define."""

    text: str
    is_declared: bool = False  # the paper made it, as with `\newlength`


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Doubtful:
    """One of `alternatives`, as something that cannot be followed turns out. None stands for no definition."""

    alternatives: tuple["Meaning | None", ...]
    fault: Token = field(compare=False)


Meaning = Macro | Primitive | Passed | Number | Doubtful
RELAX = Primitive(r"\relax", "command", lambda _expander, _token: None)

_MOST_ALTERNATIVES = 6


def either(meanings: Iterable[Meaning | None], fault: Token) -> Meaning | None:
    distinct: list[Meaning | None] = []
    for meaning in meanings:
        for alternative in meaning.alternatives if isinstance(meaning, Doubtful) else [meaning]:
            if alternative not in distinct:
                distinct.append(alternative)
    return distinct[0] if len(distinct) == 1 else Doubtful(tuple(distinct[-_MOST_ALTERNATIVES:]), fault)


PRIMITIVES: dict[str, Meaning] = {r"\relax": RELAX}
_Run = Callable[[Any, Token], Any]


def primitive(names: str, kind: Kind = "command") -> Callable[[_Run], _Run]:
    r"""Make a function the meaning of each of `names`. It sees that name as its token's text, also through `\let`."""

    def register(run: _Run) -> _Run:
        PRIMITIVES.update({name: Primitive(name, kind, run) for name in names.split()})
        return run

    return register
