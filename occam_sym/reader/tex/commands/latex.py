r"""LaTeX's and xparse's ways to define commands and environments."""

from collections.abc import Sequence
from dataclasses import replace

from occam_sym.reader.tex.arguments import NO_VALUE
from occam_sym.reader.tex.commands.conditionals import is_same
from occam_sym.reader.tex.commands.definitions import body_of, define, meaning_to_copy
from occam_sym.reader.tex.commands.quantities import lose_counter
from occam_sym.reader.tex.expander import UNKNOWN, Expander, made_by, undecided
from occam_sym.reader.tex.meanings import (
    RELAX,
    Doubtful,
    Macro,
    Meaning,
    Parameter,
    Passed,
    either,
    primitive,
)
from occam_sym.reader.tex.mouth import is_command, letters_of, written
from occam_sym.reader.tex.reading import braced, split, trimmed, unbraced
from occam_sym.reader.tex.tokens import Token, as_text, fault


def is_missing(tex: Expander, name: str) -> bool | None:
    r"""Undefined as LaTeX sees it, to which `\relax` is undefined too."""
    answers = {is_same(tex, name, r"\relax"), is_same(tex, name, r"\@undefined")}
    return True if True in answers else None if None in answers else False


def _declare(tex: Expander, definer: str, name: str, meaning: Meaning) -> bool:
    """`new` and `provide` leave a command that exists as it is. Says whether the definition was made."""
    verb = definer[1:].lower()
    if verb.startswith(("new", "provide")):
        old = tex.scopes.values.get(name)
        if isinstance(old, Doubtful) and is_missing(tex, name) is None and verb.startswith("provide"):
            others = [meaning if m in (None, RELAX) else m for m in old.alternatives]
            meaning = either(others, old.fault) or meaning
        # Accents such as `\v` have no use in a formula, so a paper that takes their names means its own macros.
        elif is_missing(tex, name) is False and (old or verb.startswith("provide") or len(name) > 2):
            return False
    define(tex, name, meaning)
    return True


def _command(tex: Expander) -> str:
    tokens = trimmed(tex.reading.argument())
    if len(tokens) > 1 and tokens[0].text == r"\csname":
        return "\\" + tex.text(tokens[1:-1])
    return tokens[0].text if tokens else ""


def _texts(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)


def _latex_parameters(tex: Expander) -> tuple[Parameter, ...]:
    digits = tex.text(tex.reading.optional())
    count, default = int(digits) if digits in list("123456789") else 0, tex.reading.optional()
    if default is None or not count:
        return (Parameter(),) * count
    return (Parameter("o", "[", ("]",), _texts(default)), *[Parameter()] * (count - 1))


@primitive(r"\newcommand \renewcommand \providecommand \DeclareRobustCommand \newrobustcmd \renewrobustcmd")
@primitive(r"\providerobustcmd")
def _new_command(tex: Expander, token: Token) -> None:
    has_overlay = tex.reading.accept("<") and tex.reading.accept(">")  # beamer's `\newcommand<>`
    is_long, name, parameters = not tex.reading.accept("*"), _command(tex), _latex_parameters(tex)
    if has_overlay:
        return _new_overlay_command(tex, token, name, parameters)
    is_protected = "robust" in token.text.lower() or any(p.kind == "o" for p in parameters)
    _declare(tex, token.text, name, Macro(body_of(tex.reading.argument()), parameters, is_long, is_protected))
    return None


def _new_overlay_command(tex: Expander, token: Token, name: str, parameters: tuple[Parameter, ...]) -> None:
    """The overlay stands before or after the other arguments. It is numbered last, and keeps its brackets."""
    overlay, count = Parameter("d", "<", (">",), ("1", "-")), len(parameters)
    body: list[str | int] = []
    for part in body_of(tex.reading.argument()):
        if part == count:
            body += ["<", 0, ",", count + 1, ">"]
        else:
            body.append(part + 1 if isinstance(part, int) else part)
    _declare(tex, token.text, name, Macro(tuple(body), (overlay, *parameters, overlay), True, True))


@primitive(r"\newcommandtwoopt \renewcommandtwoopt \providecommandtwoopt")
def _new_command_with_two_options(tex: Expander, token: Token) -> None:
    tex.reading.accept("*")
    name, parameters, second = _command(tex), list(_latex_parameters(tex)), tex.reading.optional()
    parameters[1:2] = [Parameter("o", "[", ("]",), _texts(second or []))]
    _declare(tex, token.text, name, Macro(body_of(tex.reading.argument()), tuple(parameters), True, True))


@primitive(r"\newcommandx \renewcommandx \providecommandx")
def _new_command_with_defaults(tex: Expander, token: Token) -> None:
    """The package xargs: `[3][1=a, 3=b]`."""
    tex.reading.accept("*")
    name, digits = _command(tex), tex.text(tex.reading.optional())
    settings = _settings(tex.reading.optional() or [])
    parameters = tuple(
        Parameter("o", "[", ("]",), _texts(settings[n])) if n in settings else Parameter()
        for n in "123456789"[: int(digits) if digits in list("123456789") else 0]
    )
    _declare(tex, token.text, name, Macro(body_of(tex.reading.argument()), parameters, True, True))


def _settings(tokens: Sequence[Token]) -> dict[str, list[Token]]:
    pairs = (split(item, "=") for item in split(tokens, ","))
    return {as_text(key).strip(): unbraced(trimmed(rest[0])) if rest else [] for key, *rest in pairs}


@primitive(r"\newenvironment \renewenvironment \provideenvironment")
def _new_environment(tex: Expander, token: Token) -> None:
    tex.reading.accept("*")
    name, parameters = tex.name(), _latex_parameters(tex)
    begin, end = body_of(tex.reading.argument()), body_of(tex.reading.argument())
    if _declare(tex, token.text, "\\" + name, Macro(begin, parameters, is_long=True)):
        define(tex, r"\end" + name, Macro(end, is_long=True))


@primitive(r"\NewEnviron \RenewEnviron")
def _new_environ(tex: Expander, token: Token) -> None:
    name, parameters = tex.name(), _latex_parameters(tex)
    code, end = body_of(tex.reading.argument()), body_of(tex.reading.optional() or [])
    body = (r"\@keep", r"\BODY", "{", len(parameters), "}", *code)
    if _declare(tex, token.text, "\\" + name, Macro(body, (*parameters, Parameter("b", name)), is_long=True)):
        define(tex, r"\end" + name, Macro(end))


@primitive(r"\@keep", "assignment")
def _keep(tex: Expander, _: Token) -> None:
    """Defines a command as some text of the paper, which keeps its places."""
    name = _command(tex)
    tex.scopes.set(name, Macro(tuple(tex.reading.argument())), globally=r"\global" in tex.prefixes)


def _signature(tex: Expander, environment: str = "") -> tuple[Parameter, ...] | None:
    """The parameters that xparse's letters stand for. None if one of them is not followed here."""
    reading = tex.reading
    reading.push([*reading.argument(), Token("}", "", 0, 0)])

    def text() -> tuple[str, ...]:
        return _texts(reading.argument())

    parameters: list[Parameter] = []
    is_followed, manner = True, Parameter()
    while (letter := reading.first_of(reading.visible()).text) not in ("}", ""):
        if letter == "!":
            manner = manner._replace(is_adjacent=True)
        elif letter == ">" and (splitting := _splitting(reading.argument())):
            manner = manner._replace(split_at=splitting[0], parts=splitting[1])
        elif letter in ("o", "O", "d", "D", "r", "R"):
            opener, closer = ("[", "]") if letter in "oO" else ("".join(text()), "".join(text()))
            default = text() if letter.isupper() else (NO_VALUE,)
            parameters.append(Parameter("r" if letter in "rR" else "d", opener, (closer,), default))
        elif letter in ("s", "t"):
            parameters.append(Parameter("t", "*" if letter == "s" else "".join(text())))
        elif letter in ("g", "G"):
            parameters.append(Parameter("g", default=text() if letter == "G" else (NO_VALUE,)))
        elif letter in ("e", "E"):
            marks = tuple(mark for mark in letters_of(iter(text())) if mark != " ")
            defaults = _groups(reading.argument()) if letter == "E" else []
            defaults += [(NO_VALUE,)] * len(marks)
            parameters += [
                Parameter("e", mark, marks, default) for mark, default in zip(marks, defaults, strict=False)
            ]
        elif letter in ("m", "b"):
            parameters.append(Parameter(letter, environment if letter == "b" else ""))
        elif letter == "u" and (ending := tuple(letters_of(iter(text())))):
            parameters.append(Parameter("u", closer=ending))
        elif letter != "+":
            is_followed = False
            reading.back(Token("}", "", 0, 0) if reading.group() is not None else Token(" ", "", 0, 0))
        if parameters and letter.isalpha():
            parameters[-1] = parameters[-1]._replace(
                is_adjacent=manner.is_adjacent, split_at=manner.split_at, parts=manner.parts
            )
            manner = Parameter()
    is_followed &= not any("#" in parameter.default for parameter in parameters)
    return tuple(parameters) if is_followed else None


def _splitting(processor: list[Token]) -> tuple[str, int] | None:
    r"""The separator and the number of parts that `\SplitArgument{1}{|}` or `\SplitList{;}` asks for."""
    match _groups(processor):
        case [(r"\SplitArgument",), (cuts,), (separator,)] if (
            cuts in list("12345678") and not separator.isalpha()
        ):
            return separator, int(cuts) + 1
        case [(r"\SplitList",), (separator,)] if not separator.isalpha():
            return separator, 0
        case [(r"\TrimSpaces",)]:
            return "", 0
    return None


def _groups(tokens: list[Token]) -> list[tuple[str, ...]]:
    groups: list[list[Token]] = []
    depth = 0
    for token in tokens:
        if depth:
            groups[-1].append(token)
        elif token.text != " ":
            groups.append([token])
        depth += (token.text == "{") - (token.text == "}")
    return [_texts(unbraced(group)) for group in groups]


def _unfollowed(name: str, token: Token) -> Macro:
    advice = f"the arguments of {written(name)}, as {token.place} specifies them, are not followed"
    return Macro(
        (r"\@taint", fault("a macro that cannot be followed", advice, token).text), is_protected=True
    )


@primitive(r"\@taint")
def _taint(tex: Expander, _: Token) -> None:
    """Passes on the fault that follows it, in a formula or before what may be one."""
    cause = tex.reading.take()
    if tex.group.formula:
        tex.taint(cause)
    elif tex.reading.peek() in ("{", "["):
        tex.emit(cause)


_VERBS = ("New", "Renew", "Provide", "Declare")


@primitive(" ".join(rf"\{verb}{kind}DocumentCommand" for verb in _VERBS for kind in ("", "Expandable")))
def _document_command(tex: Expander, token: Token) -> None:
    name, parameters, body = _command(tex), _signature(tex), body_of(tex.reading.argument())
    is_protected = "Expandable" not in token.text
    macro = _unfollowed(name, token) if parameters is None else Macro(body, parameters, True, is_protected)
    _declare(tex, token.text, name, macro)


@primitive(" ".join(rf"\{verb}DocumentEnvironment" for verb in _VERBS))
def _document_environment(tex: Expander, token: Token) -> None:
    name = tex.name()
    parameters, begin, end = (
        _signature(tex, name),
        body_of(tex.reading.argument()),
        body_of(tex.reading.argument()),
    )
    # The end sees the arguments too, so the beginning defines it.
    body = (r"\@keep", r"\end" + name, "{", *end, "}", *begin)
    macro = _unfollowed(name, token) if parameters is None else Macro(body, parameters, is_long=True)
    if _declare(tex, token.text, "\\" + name, macro):
        define(tex, r"\end" + name, Macro())


@primitive(r"\@ifundefined", "expandable")
def _if_undefined(tex: Expander, token: Token) -> list[Token]:
    name = "\\" + tex.name()
    return chosen(tex, None if UNKNOWN in name else is_missing(tex, name), token)


def chosen(tex: Expander, outcome: bool | None, test: Token) -> list[Token]:
    """The first of the next two arguments, or the second. If there is no telling, both are read, in doubt."""
    yes, no = tex.reading.argument(), tex.reading.argument()
    if outcome is None:
        tex.fork(undecided(test), [yes, no])
    return [] if outcome is None else yes if outcome else no


@primitive(r"\newif")
def _new_switch(tex: Expander, _: Token) -> None:
    name = _command(tex)
    define(tex, name, tex.built_in[r"\iffalse"])
    for value in ("true", "false"):
        define(tex, f"\\{name[3:]}{value}", Macro((r"\let", name, rf"\if{value}")))


@primitive(r"\@append \@prepend", "assignment")
def _extend(tex: Expander, token: Token) -> None:
    """Adds to the body of a macro. What is added to a command of LaTeX's own is layout."""
    name, added = _command(tex), tex.reading.argument()
    old = meaning_to_copy(tex, name)

    def extended(macro: Meaning | None) -> Meaning | None:
        if not isinstance(macro, Macro):
            return Macro(_texts(added)) if is_missing(tex, name) is True or name.endswith("@hook") else macro
        body = body_of(added) if macro.parameters else _texts(added)
        tex.reading.spend(len(macro.body) // 8)
        return replace(macro, body=macro.body + body if token.text == r"\@append" else body + macro.body)

    new = (
        either([*map(extended, old.alternatives)], old.fault) if isinstance(old, Doubtful) else extended(old)
    )
    if new != old or isinstance(new, Macro):
        define(tex, name, new)


@primitive(r"\patchcmd")
def _patch(tex: Expander, token: Token) -> list[Token]:
    tex.reading.optional()
    name = _command(tex)
    search, replacement = (body_of(tex.reading.argument()) for _ in range(2))
    macro = tex.scopes.values.get(name)
    if not isinstance(macro, Macro):
        return chosen(tex, True, token)
    body, wanted = _spelled_out(macro.body), _spelled_out(search)
    tex.reading.spend(len(body) * len(wanted) // 64)
    start = next((i for i in range(len(body)) if body[i : i + len(wanted)] == wanted), None)
    if start is not None:
        define(tex, name, replace(macro, body=(*body[:start], *replacement, *body[start + len(wanted) :])))
    return chosen(tex, start is not None, token)


def _spelled_out(body: Sequence[str | int | Token]) -> list[str | int | Token]:
    return [one for part in body for one in (part if isinstance(part, str) and part.isalpha() else [part])]


@primitive(r"\newtheorem")
def _new_theorem(tex: Expander, token: Token) -> list[Token]:
    """It is passed on. Its environment counts as defined, and a counter that it shares is no longer followed."""
    star = [token.spelled("*")] if tex.reading.accept("*") else []
    name, counter = tex.reading.argument(), tex.reading.optional()
    command = "\\" + tex.text(name)
    tex.scopes.set(command, Passed(command, is_declared=True), globally=True)
    lose_counter(tex, tex.text(counter))
    tex.emit(token)
    shared = [] if counter is None else [token.spelled("["), *counter, token.spelled("]")]
    return [*star, *braced(name, token), *shared]


@primitive(r"\declaretheorem")
def _declare_theorem(tex: Expander, token: Token) -> list[Token]:
    before, names, after = tex.reading.optional(), tex.reading.argument(), tex.reading.optional()
    settings = _settings(before or after or [])
    title = next((settings[key] for key in ("name", "title", "heading") if key in settings), None)
    lose_counter(tex, tex.text(settings.get("sibling") or settings.get("numberlike")))
    return [
        part
        for name in map(trimmed, split(names, ","))
        if name and not is_command(name[0].text)
        for part in (
            made_by(token, r"\newtheorem"),
            *braced(name, token),
            *braced(title or [name[0].spelled(name[0].text.capitalize()), *name[1:]], token),
        )
    ]


@primitive(r"\@restate")
def _restate(tex: Expander, _: Token) -> None:
    """Defines the command that prints a theorem again. The labels stay with the first printing."""
    name = "\\" + tex.name()
    body = [r"\@gobble" if token.text == r"\label" else token.text for token in tex.reading.argument()]
    tex.scopes.set(name, Macro(tuple(body), (Parameter("t", "*"),), is_protected=True), globally=True)
