"""TeX's conditionals. Where a test cannot be decided, every branch is read, in doubt."""

from collections.abc import Callable
from fractions import Fraction

from occam_sym.reader.tex.commands.definitions import meaning_to_copy
from occam_sym.reader.tex.commands.expansion import command_name
from occam_sym.reader.tex.commands.quantities import length, number, visible
from occam_sym.reader.tex.expander import MAX_FORKS, UNKNOWN, Conditional, Expander, undecided
from occam_sym.reader.tex.meanings import RELAX, Doubtful, Macro, Meaning, Passed, Primitive, primitive
from occam_sym.reader.tex.mouth import ACTIVE, OTHER, is_command, letters_of, written
from occam_sym.reader.tex.reading import BRANCH, FORK, JOIN
from occam_sym.reader.tex.stream import END
from occam_sym.reader.tex.tokens import FAULT, Token, fault

_NAMING = (r"\newif", r"\let", r"\def", r"\ifx", r"\ifdefined", r"\newcommand")


def negated(outcome: bool | None) -> bool | None:
    return None if outcome is None else not outcome


def is_same(tex: Expander, first: str, second: str) -> bool | None:
    r"""The test of `\ifx`."""
    if UNKNOWN in (first, second) or FORK in (first, second):
        return None
    if first == second:
        return True
    left, right = meaning_to_copy(tex, first), meaning_to_copy(tex, second)
    answers = {
        _are_same(tex, one or Passed(first), other or Passed(second))
        for one in (left.alternatives if isinstance(left, Doubtful) else [left])
        for other in (right.alternatives if isinstance(right, Doubtful) else [right])
    }
    return answers.pop() if len(answers) == 1 else None


def _are_same(tex: Expander, left: Meaning, right: Meaning) -> bool | None:
    if isinstance(left, Macro) and isinstance(right, Macro):
        bodies = [_letters(macro) for macro in (left, right)]
        tex.reading.spend(sum(map(len, bodies)) // 8)
        if any(text in body for text in (UNKNOWN, FORK) for body in bodies):
            return None
        forms = [(macro.parameters, macro.is_long, macro.is_protected) for macro in (left, right)]
        return bodies[0] == bodies[1] and forms[0] == forms[1]
    if left == right:
        return True
    foreign = [
        m.text for m in (left, right) if isinstance(m, Passed) and not m.is_declared and is_command(m.text)
    ]
    defined = [text[0] != ACTIVE and tex.names.defines(text) for text in foreign]
    if len(foreign) == 2 and True not in defined:
        return None if None in defined else True
    # What LaTeX or a package has defined out of sight may be `\relax`, or empty, or if it is internal, any text.
    other = left if isinstance(right, Passed) else right
    if len(foreign) == 1 and defined[0] is None:
        is_blank = other == RELAX or (isinstance(other, Macro) and ("@" in foreign[0] or not other.body))
        return None if is_blank else False
    return False


def _letters(macro: Macro) -> list[str]:
    texts = (p.text if isinstance(p, Token) else f"#{p}" if isinstance(p, int) else p for p in macro.body)
    return list(letters_of(texts))


def _character(tex: Expander) -> str | None:
    r"""The next token as `\if` sees it: a character, or a backslash for any command."""
    token = tex.reading.first_of(tex.next_expanded())
    meaning = tex.meaning(token.text)
    if token.text in (FORK, BRANCH, JOIN):
        tex.reading.back(token)
        return None
    if isinstance(meaning, Passed) and not is_command(meaning.text):
        return meaning.text
    if not token.text.startswith("\\"):
        return token.text
    is_unknown = token.text == UNKNOWN or isinstance(meaning, Doubtful) or tex.is_defined(token.text) is None
    return None if is_unknown else "\\"


def _category(text: str) -> str:
    if text.isalpha() and text.isascii():
        return "a"
    return text[0] if text[:1] in ("\\", ACTIVE, *"{}$&#^_ ") else OTHER


def _characters_agree(tex: Expander, feature: Callable[[str], str]) -> bool | None:
    left, right = _character(tex), _character(tex)
    return None if left is None or right is None else feature(left) == feature(right)


def compared(tex: Expander, quantity: Callable[[Expander], int | Fraction | None]) -> bool | None:
    left, sign = quantity(tex), visible(tex)
    if sign.text not in ("<", "=", ">"):
        tex.reading.back(sign)
        return None
    right = quantity(tex)
    if left is None or right is None:
        return None
    return {"<": left < right, "=": left == right, ">": left > right}[sign.text]


def is_odd(tex: Expander) -> bool | None:
    value = number(tex)
    return None if value is None else value % 2 == 1


def _is_named(tex: Expander) -> bool | None:
    name = command_name(tex)
    return None if name == UNKNOWN else tex.is_defined(name)


_TESTS: dict[str, Callable[[Expander], bool | None]] = {
    r"\iftrue": lambda _: True,
    r"\iffalse": lambda _: False,
    r"\if": lambda tex: _characters_agree(tex, lambda text: text if text == "\\" else "." + written(text)),
    r"\ifcat": lambda tex: _characters_agree(tex, _category),
    r"\ifx": lambda tex: is_same(tex, tex.reading.single().text, tex.reading.single().text),
    r"\ifnum": lambda tex: compared(tex, number),
    r"\ifdim": lambda tex: compared(tex, length),
    r"\ifodd": is_odd,
    r"\ifdefined": lambda tex: tex.is_defined(tex.reading.single().text),
    r"\ifcsname": _is_named,
    r"\ifmmode": lambda tex: tex.group.mode == "math",
    r"\ifvmode": lambda tex: False if tex.group.formula else None,
    r"\ifhmode": lambda tex: tex.group.mode != "math" if tex.group.formula else None,
    r"\ifinner": lambda tex: True if tex.group.opener == "$" else None,
}


@primitive(" ".join(_TESTS) + r" \ifvoid \ifhbox \ifvbox \ifeof \iffontchar \if@unknown", "conditional")
def _conditional(tex: Expander, token: Token) -> None:
    _decide(tex, token, is_reversed=False)


def _decide(tex: Expander, token: Token, *, is_reversed: bool) -> None:
    tex.conditionals.append(mine := Conditional())
    outcome = _TESTS[token.text](tex) if token.text in _TESTS else None
    outcome = negated(outcome) if is_reversed else outcome
    _choose(tex, token, mine, None if outcome is None else 0 if outcome else -1)


@primitive(r"\ifcase", "conditional")
def _case(tex: Expander, token: Token) -> None:
    tex.conditionals.append(mine := Conditional())
    _choose(tex, token, mine, number(tex))


@primitive(r"\unless", "expandable")
def _unless(tex: Expander, _: Token) -> None:
    test = tex.reading.next()
    meaning = tex.meaning(test.text)
    if isinstance(meaning, Primitive) and meaning.name in _TESTS:
        _decide(tex, test.spelled(meaning.name), is_reversed=True)
    else:
        tex.reading.back(test)


def _choose(tex: Expander, test: Token, mine: Conditional, case: int | None) -> None:
    r"""Go to the branch of that number, or to the `\else` if there is none."""
    mine.state = "taken"
    branches: list[list[Token]] = []
    while len(branches) != case:
        tokens, ending = _skip(tex, test, mine)
        branches.append(tokens)
        if ending == r"\else" and case is not None:
            return None
        if ending == r"\fi":
            break
        if ending == r"\else":
            branches.append(_skip(tex, test, mine, to_end=True)[0])
            return tex.fork(undecided(test), branches)
    if case is None:
        tex.fork(undecided(test), [*branches, []])
    return None


def _skip(tex: Expander, test: Token, mine: Conditional, *, to_end: bool = False) -> tuple[list[Token], str]:
    r"""Pass over one branch of `mine`. Gives its tokens, and the `\or`, `\else` or `\fi` that ends it."""
    tokens: list[Token] = []
    depth = 0
    while (token := tex.reading.take()) is not END:
        if token.text[0] == "\\":
            meaning = tex.meaning(token.text)
            ending = meaning.name if isinstance(meaning, Primitive) and meaning.kind == "branch" else ""
            is_mine = not depth and (not tex.conditionals or tex.conditionals[-1] is mine)
            if ending == r"\fi" and not depth:
                del tex.conditionals[-1:]  # it may end one that the test left open
                if is_mine:
                    return tokens, ending
                continue
            if ending and is_mine and not to_end:
                return tokens, ending
            is_only_named = meaning is None and tokens and tokens[-1].text in _NAMING
            depth += -1 if ending == r"\fi" else not is_only_named and tex.is_conditional(token.text)
        tokens.append(token)
    del tex.conditionals[-1:]
    advice = rf"no \fi was found for {written(test.text)}, so the rest of its file is not read"
    tex.emit(fault("a conditional that is not closed", advice, test))
    return [], r"\fi"


@primitive(r"\else \or \fi", "branch")
def _end_of_branch(tex: Expander, token: Token) -> list[Token]:
    if not tex.conditionals:
        return []
    if tex.conditionals[-1].state == "testing":  # as in `\ifnum 1=1\fi`, where it ends the number
        return [token.spelled(r"\relax"), token]
    if token.text == r"\fi":
        tex.conditionals.pop()
    else:
        _skip(tex, token, tex.conditionals[-1], to_end=True)
    return []


@primitive(FORK)
def _fork(tex: Expander, token: Token) -> None:
    cause = tex.reading.take()
    if not cause.text.startswith(FAULT):
        tex.reading.back(cause)
        cause = undecided(token)
    tex.taint(cause)
    forks = tex.scopes.forks
    # A loop whose end cannot be decided is followed for a few rounds, which leaves all that it changes in doubt.
    if len(forks) >= MAX_FORKS or sum(fork.fault == cause for fork in forks) >= 4:
        dropped = tex.reading.group(FORK, JOIN) or []
        if any(part.text in ("$", r"\[", r"\begin") for part in dropped):
            tex.emit(cause)
    else:
        tex.scopes.fork(cause)


@primitive(f"{BRANCH} {JOIN}")
def _leave_branch(tex: Expander, token: Token) -> None:
    scopes, source = tex.scopes, tex.source
    if len(scopes.forks) > source.forks and token.text == BRANCH:
        scopes.next_branch()
    elif len(scopes.forks) > source.forks:
        scopes.join()
    if source.doubt and len(scopes.forks) == source.forks:  # the file may have ended
        scopes.fork(source.doubt)
        scopes.next_branch()
        source.doubt = None
